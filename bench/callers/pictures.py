from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIZES = {"0.3": (640, 480), "2": (1920, 1080), "24": (6000, 4000)}


@dataclass
class Picture:
    pixels: NDArray[np.uint8]
    jpeg: Path


class Pictures:
    """One photo at each size, with a sensor's grain."""

    def __init__(self, photo: Path, folder: Path) -> None:
        self.photo = Image.open(photo).convert("RGB")
        self.folder = folder
        self.made: dict[str, Picture] = {}

    def of_size(self, size: str) -> Picture:
        if size not in self.made:
            pixels = np.minimum(self.photo.resize(SIZES[size], Image.Resampling.BILINEAR), np.uint8(249))
            pixels += np.random.default_rng(0).integers(0, 7, (*pixels.shape[:2], 1), np.uint8)
            path = self.folder / size / "photo.jpg"
            path.parent.mkdir()
            Image.fromarray(pixels).save(path, quality=90, subsampling="4:4:4")
            self.made[size] = Picture(pixels, path)
        return self.made[size]

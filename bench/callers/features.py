"""What there is to time through each interface: the same two photos, with one feature in use."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import evenlight
import numpy as np
from PIL import Image

from . import raw
from .pictures import Picture
from .timing import Trial

PHOTOS = 2
SPOT = "50%,30%"
STROKE = "warmer 3% 10%,20% 30%,25% 60%,40%"


@dataclass
class Feature:
    name: str
    folder: Path
    options: dict[str, str] = field(default_factory=dict)
    work: Literal["files", "estimate", "bytes"] = "files"

    @property
    def out(self) -> Path:
        return self.folder.parent / "out"

    @property
    def is_matched(self) -> bool:
        return bool({"match", "like"} & self.options.keys())

    @property
    def photos(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if path.suffix in (".jpg", ".dng"))

    def afresh(self, trial: Trial) -> Trial:
        """Outputs are removed, or a second run would skip them."""

        def once() -> float:
            seconds = trial()
            shutil.rmtree(self.out, ignore_errors=True)
            return seconds / PHOTOS

        return once


#: Gives None if the interface lacks the feature.
Caller = Callable[[Feature], Trial | None]


def features_of(picture: Picture, folder: Path) -> Iterator[Feature]:
    plain, edited, raws = (folder / name for name in ("plain", "edited", "raw"))
    for each in plain, edited, raws:
        each.mkdir(parents=True)
    raw.write_dng(((np.arange(256, dtype=np.float32) / 255) ** 2.2 / 2)[picture.pixels], folder / "raw.dng")
    for i in range(PHOTOS):
        name = f"{i}.jpg"
        moved = np.roll(picture.pixels, i * len(picture.pixels) // 20, axis=1)
        Image.fromarray(moved).save(plain / name, quality=90)
        (edited / name).hardlink_to(plain / name)
        evenlight.edit(edited / name, brighten=1, neutral=SPOT, brush=STROKE)
        (raws / f"{i}.dng").hardlink_to(folder / "raw.dng")
    yield Feature("Plain", plain)
    yield Feature("Match", plain, {"match": "true"})
    yield Feature("Like", plain, {"like": str(plain / "0.jpg")})
    yield Feature("Brighten", plain, {"brighten": "1"})
    yield Feature("Spot", plain, {"neutral": SPOT})
    yield Feature("Stroke", plain, {"brush": STROKE})
    yield Feature("Edit file", edited)
    yield Feature("Resize", plain, {"resize": str(picture.pixels.shape[1] // 3)})
    yield Feature("Raw", raws)
    yield Feature("DNG", raws, {"format": "dng"})
    yield Feature("Estimate", plain, work="estimate")
    yield Feature("Bytes", plain, work="bytes")

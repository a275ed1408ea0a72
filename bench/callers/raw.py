"""A raw file to JPEG, beside LibRaw's own develop."""

from pathlib import Path

import numpy as np
import rawpy
import tifffile
from numpy.typing import NDArray
from PIL import Image

WHITE = 16383
XYZ_TO_SRGB = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])
#: From linear sRGB. As in real cameras, the filters overlap, and green is the most sensitive.
SENSOR = np.array([[0.30, 0.15, 0.03], [0.10, 0.75, 0.15], [0.02, 0.18, 0.50]])


def write_dng(linear: NDArray[np.floating], path: Path, is_finished: bool = False) -> None:
    """Linear sRGB as a Bayer sensor sees it. A finished picture gets no tone curve."""
    mosaic = np.empty(linear.shape[:2], np.uint16)
    for y, x in np.ndindex(2, 2):
        mosaic[y::2, x::2] = (linear[y::2, x::2] @ SENSOR[y + x] * WHITE).round()

    def ratios(values: NDArray[np.float64]) -> list[int]:
        return [part for value in values.flat for part in (round(value * 10000), 10000)]

    tags = [
        (33421, "H", 2, (2, 2)),
        (33422, "B", 4, (0, 1, 1, 2)),
        (50706, "B", 4, (1, 4, 0, 0)),
        (50708, "s", 0, "Bench Sensor"),
        (50717, "H", 1, WHITE),
        (50721, "2i", 9, ratios(SENSOR @ XYZ_TO_SRGB)),
        (50728, "2I", 3, ratios(SENSOR.sum(axis=1))),
        (50778, "H", 1, 21),
        (50879, "H", 1, int(is_finished)),
    ]
    tifffile.imwrite(path, mosaic, photometric="cfa", extratags=tags, metadata=None)


def develop(raw: Path, jpeg: Path) -> None:
    with rawpy.imread(str(raw)) as opened:
        Image.fromarray(opened.postprocess()).save(jpeg, quality=95, subsampling="4:4:4")

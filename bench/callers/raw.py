"""A raw file to JPEG, beside LibRaw's own develop."""

from pathlib import Path

import numpy as np
import rawpy
import tifffile
from PIL import Image

from .pictures import Picture


def write_dng(picture: Picture, path: Path) -> None:
    """The picture as a Bayer sensor with sRGB's primaries would see it."""
    levels = ((np.arange(256) / 255) ** 2.2 * 8000).astype(np.uint16)
    mosaic = levels[picture.pixels[..., 1]]
    mosaic[::2, ::2] = levels[picture.pixels[::2, ::2, 0]]
    mosaic[1::2, 1::2] = levels[picture.pixels[1::2, 1::2, 2]]
    from_xyz = [3241, -1537, -499, -969, 1876, 42, 56, -204, 1057]
    tags = [
        (33421, "H", 2, (2, 2)),
        (33422, "B", 4, (0, 1, 1, 2)),
        (50706, "B", 4, (1, 4, 0, 0)),
        (50708, "s", 0, "Bench Sensor"),
        (50717, "H", 1, 16383),
        (50721, "2i", 9, [part for value in from_xyz for part in (value, 1000)]),
        (50778, "H", 1, 21),
    ]
    tifffile.imwrite(path, mosaic, photometric="cfa", extratags=tags, metadata=None)


def develop(raw: Path, jpeg: Path) -> None:
    with rawpy.imread(str(raw)) as opened:
        Image.fromarray(opened.postprocess()).save(jpeg, quality=95, subsampling="4:4:4")

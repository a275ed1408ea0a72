"""Pixels in memory, beside OpenCV's grey world."""

from collections.abc import Iterator

import cv2
import evenlight

from .library import compiled, on_pixels
from .pictures import Pictures
from .timing import Row, against, medians, milliseconds, print_table, timed

ESTIMATES = {
    "`field`'s estimate": {"method": "field"},
    "`blend`'s estimate": {"method": "blend"},
    "With `--no-quick`": {"method": "blend", "quick": "false"},
}


def rows(pictures: Pictures) -> Iterator[Row]:
    pixels = pictures.of_size("24").pixels
    out = pixels.copy()
    peer = timed(cv2.xphoto.createGrayworldWB().balanceWhite, pixels, out)
    yield against("24 MP array, Python", *medians([timed(evenlight.correct, pixels, out), peer], 1.5))
    for name, options in ESTIMATES.items():
        (seconds,) = medians([compiled("cpp_light", options, pixels.ctypes, *pixels.shape[1::-1])], 0.7)
        yield [name, milliseconds(seconds), "", ""]


def print_methods(pictures: Pictures, sizes: list[str]) -> None:
    table = {method: [f"`{method}`"] for method in evenlight.methods()}
    for size in sizes:
        pixels = pictures.of_size(size).pixels
        out = pixels.copy()
        for method, row in table.items():
            row += map(milliseconds, medians(on_pixels(pixels, out, method), 0.15))
    head = [f"{name}, {size} MP" for size in sizes for name in ("Python", "C++", "C")]
    print_table("Methods in memory, ms", ["", *head], table.values())

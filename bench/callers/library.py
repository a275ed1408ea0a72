"""The library, from Python, C++ and C."""

import ctypes
import os
from typing import Any

import evenlight
import numpy as np
from numpy.typing import NDArray

from .features import Feature
from .timing import BUILD, Trial, timed

Pixels = NDArray[np.uint8]


def compiled(function: str, options: dict[str, str], *arguments: object) -> Trial:
    words = [word.encode() for pair in options.items() for word in pair]
    found = ctypes.CDLL(BUILD / "lib/libevenlight_callers.so")[function]
    return timed(found, (ctypes.c_char_p * (len(words) + 1))(*words), *arguments)


def cpp(feature: Feature) -> Trial:
    return compiled(f"cpp_{feature.work}", feature.options, *map(os.fsencode, [feature.folder, feature.out]))


def c(feature: Feature) -> Trial | None:
    if feature.is_matched or feature.work == "estimate":
        return None
    return compiled(f"c_{feature.work}", feature.options, *map(os.fsencode, [feature.folder, feature.out]))


def python(feature: Feature) -> Trial:
    options: dict[str, Any] = feature.options

    def estimate() -> object:
        shoot = evenlight.Shoot(feature.folder, **options)
        return [shoot.estimate(photo).kelvin for photo in shoot.photos]

    def files() -> None:
        for result in evenlight.Shoot(feature.folder, feature.out, **options).correct():
            if result.error:
                raise result.error

    def in_memory() -> object:
        return [evenlight.correct(photo.read_bytes(), **options) for photo in feature.photos]

    return timed({"files": files, "estimate": estimate, "bytes": in_memory}[feature.work])


def on_pixels(pixels: Pixels, out: Pixels, method: str) -> list[Trial]:
    """Python, C++ and C."""
    arguments = pixels.ctypes, pixels.shape[1], pixels.shape[0], out.ctypes
    others = [compiled(name, {"method": method}, *arguments) for name in ("cpp_pixels", "c_pixels")]
    return [timed(evenlight.correct, pixels, out, method=method), *others]

"""Keyword arguments as the library's settings."""

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias, TypedDict

import numpy as np

from . import _core
from ._light import Light
from ._pixels import FileName, Picture, view_of

Spot: TypeAlias = Sequence[float] | str  #: (x, y) in pixels, or "40%,60%".


class LightOptions(TypedDict, total=False):
    """The command line's options that decide the light. None stands for the default."""

    method: str | None
    weights: FileName | None
    presets: str | None
    judge: bool | None
    ensemble: bool | None
    solver: bool | None
    consensus: str | None
    selector: FileName | None
    norm: float | None
    sigma: float | None
    light: Light | FileName | None
    strength: float | None
    local: float | None
    keep_warmth: float | None
    temperature: float | None
    tint: float | None
    neutral: Spot | Iterable[Spot] | None
    protect: Picture | None


class Options(LightOptions, total=False):
    """With those that decide how a file is written."""

    format: str | None
    quality: int | None
    subsampling: str | None
    depth: int | None
    overwrite: bool | None


def text_of(value: object) -> bytes:
    if isinstance(value, bool | np.bool_):
        return b"true" if value else b"false"
    return os.fsencode(value if isinstance(value, os.PathLike) else str(value))


def corrector_of(options: Mapping[str, Any]) -> _core.Corrector:
    settings = _core.Settings()
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name}; choose from {', '.join(Options.__annotations__)}")
        if value is None:
            continue
        if name == "light" and isinstance(value, Light):
            settings.set_light(value._file)
        elif name == "protect":
            is_boolean = isinstance(value, np.ndarray) and value.dtype == bool
            settings.set_mask(view_of(value * np.uint8(255) if is_boolean else value, {}))
        elif name == "neutral":
            spots = [value] if isinstance(value, str) else list(value)
            is_one_pair = len(spots) == 2 and isinstance(spots[0], Real)
            for spot in [spots] if is_one_pair else spots:
                settings.set(name, b",".join(map(text_of, np.atleast_1d(spot))))
        else:
            settings.set(name.replace("_", "-"), text_of(value))
    return _core.Corrector(settings)

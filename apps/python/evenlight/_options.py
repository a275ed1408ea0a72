"""Keyword arguments as the library's settings."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias, TypedDict

import numpy as np

from . import _core
from ._errors import InvalidArgumentError
from ._light import Light
from ._pixels import FileName, Picture, check_file, view_of

Spot: TypeAlias = Sequence[float] | str  #: (x, y) in pixels, or as "40%,60%" or "40%,60%,all".


class LightOptions(TypedDict, total=False):
    """The command line's options that decide the light. None stands for the default."""

    method: str | None
    weights: FileName | None
    presets: str | None
    judge: bool | None
    ensemble: bool | None
    quick: bool | None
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
    brush: str | Iterable[str] | None
    brighten: float | None


class Options(LightOptions, total=False):
    """With those that decide how files are matched and written."""

    match: bool | None
    like: FileName | None
    group: str | None
    edits: bool | None
    resize: int | None
    srgb: bool | None
    format: str | None
    quality: int | None
    subsampling: str | None
    depth: int | None
    overwrite: bool | None


FILE_OPTIONS = ("light", "like", "protect", "selector", "weights")


def text_of(value: object) -> bytes:
    if isinstance(value, bool | np.bool_):
        return b"true" if value else b"false"
    return os.fsencode(value if isinstance(value, os.PathLike) else str(value))


def text_of_spot(spot: Spot) -> bytes:
    text = spot.encode() if isinstance(spot, str) else b",".join(map(text_of, spot))
    place = text.split(b",")[:2]
    if b"." in b"".join(place) and all(re.fullmatch(rb"0?\.\d+|[01](\.0*)?", number) for number in place):
        shares = ",".join(f"{100 * float(number):g}%" for number in place)
        raise InvalidArgumentError(
            f'neutral counts pixels, so {spot!r} is the top left corner; write shares as "{shares}"'
        )
    return text


def texts_of(name: str, value: Any) -> list[bytes]:
    """An option's values as the command line would have them, or none for the default."""
    if name not in Options.__annotations__:
        raise TypeError(f"there is no option {name}; choose from {', '.join(Options.__annotations__)}")
    if value is None:
        return []
    if name in FILE_OPTIONS:
        check_file(value)
    if name not in ("neutral", "brush"):
        return [text_of(value)]
    values: list[Any] = [value] if isinstance(value, str) else list(value)
    if name == "brush":
        return list(map(text_of, values))
    is_one_spot = bool(values) and isinstance(values[0], Real)
    return list(map(text_of_spot, [tuple(values)] if is_one_spot else values))


def settings_of(options: Mapping[str, Any]) -> _core.Settings:
    settings = _core.Settings()
    for name, value in options.items():
        if name == "light" and isinstance(value, Light):
            settings.set_light(value._file)
        elif name == "protect" and not isinstance(value, str | os.PathLike | None):
            is_boolean = isinstance(value, np.ndarray) and value.dtype == bool
            settings.set_mask(view_of(value * np.uint8(255) if is_boolean else value, {}))
        else:
            for text in texts_of(name, value):
                settings.set(name.replace("_", "-"), text)
    return settings

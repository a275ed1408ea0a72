"""The options that are kept beside a photo."""

import json
import os
from typing import Any, Unpack

from . import _core
from ._options import Options, texts_of
from ._pixels import FileName, check_file


def edit(photo: FileName, *, reset: bool = False, **options: Unpack[Options]) -> None:
    """Keeps options beside a photo, as `evenlight edit` does.

    They join those that are there, unless `reset` removes these first. None removes one option.
    `protect` and `light` take paths here.
    """
    check_file(photo)
    changed = _core.Edit() if reset else _core.Edit.open(photo)
    for name, value in options.items():
        texts = texts_of(name, value)
        changed.reset(name.replace("_", "-"))
        for text in texts:
            if name == "like":
                changed.set_like(photo, os.fsdecode(text))
            else:
                changed.set(name.replace("_", "-"), text)
    changed.save(photo)


def read_edit(photo: FileName) -> dict[str, Any]:
    """The options that are kept beside a photo, as its edit file has them."""
    check_file(photo)
    held = json.loads(_core.Edit.open(photo).json())["options"]
    return {name.replace("-", "_"): value for name, value in held.items()}

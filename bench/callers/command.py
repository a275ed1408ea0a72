"""A JPEG from file to file in a new process, beside re-saving it."""

import contextlib
from collections.abc import Iterator

from .pictures import Picture, Pictures
from .timing import COMMAND, Interface, Part, beside, run, timed


@contextlib.contextmanager
def started(pictures: Pictures) -> Iterator[Part]:
    out = pictures.folder / "out.jpg"

    def measure(picture: Picture, methods: list[str]) -> tuple[list[float], list[float]]:
        ours = [COMMAND, "correct", picture.jpeg, "-o", out, "--overwrite", "--method"]
        peer = timed(run, "vips", "copy", picture.jpeg, f"{out}[Q=90]")
        return beside(peer, [timed(run, *ours, method) for method in methods])

    yield Part([Interface("The command, JPEG to JPEG", "vips copy", measure)], [])

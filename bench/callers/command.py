"""The command, in a new process."""

import subprocess
from collections.abc import Iterator

from .features import Feature
from .pictures import Pictures
from .timing import COMMAND, Row, Trial, against, medians, run, timed


def rows(pictures: Pictures) -> Iterator[Row]:
    source, output = pictures.of_size("0.3").jpeg, pictures.folder / "out.jpg"
    ours = timed(run, COMMAND, "correct", source, "-o", output, "--overwrite")
    yield against("Cold start, 0.3 MP", *medians([ours, timed(run, "vips", "copy", source, output)], 0.5))


def call(feature: Feature) -> Trial:
    options = [f"--{name}={value}" for name, value in feature.options.items()]

    def pipe() -> None:
        for photo in feature.photos:
            words = [COMMAND, "correct", "-", "-o", "-", *options]
            subprocess.run(words, input=photo.read_bytes(), check=True, capture_output=True)

    return {
        "files": timed(run, COMMAND, "correct", feature.folder, "-o", feature.out, *options),
        "estimate": timed(run, COMMAND, "estimate", feature.folder, *options),
        "bytes": timed(pipe),
    }[feature.work]

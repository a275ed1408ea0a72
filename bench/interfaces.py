"""Times pixels, video and the page beside their peers, and each feature through each interface.

Run it as bench/run.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests/apps")]

from callers import cluster, command, library, memory, page, video  # noqa: E402
from callers.features import Caller, Feature, features_of  # noqa: E402
from callers.pictures import Pictures  # noqa: E402
from callers.timing import medians, milliseconds, print_table  # noqa: E402

SIZES = ["0.3", "24"]
PEERS = {"memory": memory, "start": command, "ffmpeg": video, "page": page}
CALLERS: dict[str, Caller] = {
    "Command": command.call,
    "Python": library.python,
    "C++": library.cpp,
    "C": library.c,
    "Page": page.call,
}


def print_features(pictures: Pictures, with_ray: bool) -> None:
    features = {
        size: list(features_of(pictures.of_size(size), pictures.folder / "features" / size)) for size in SIZES
    }
    names = [feature.name for feature in features[SIZES[0]]]
    times: dict[str, list[list[float | None]]] = {size: [[] for _ in names] for size in SIZES}

    def seconds(call: Caller, feature: Feature) -> float | None:
        trial = call(feature)
        return medians([feature.afresh(trial)], 0.05)[0] if trial else None

    def add_column(call: Caller) -> None:
        seconds(call, features[SIZES[0]][0])  # loads libraries, and starts workers
        for size in SIZES:
            for feature, row in zip(features[size], times[size], strict=True):
                row.append(seconds(call, feature))

    def span(row: list[float | None]) -> str:
        taken = [seconds for seconds in row[: len(CALLERS)] if seconds]
        return f"{1000 * min(taken):.0f}\N{EN DASH}{1000 * max(taken):.0f}"

    for call in CALLERS.values():
        add_column(call)
    if with_ray:  # last, since its processes are never quite idle
        with cluster.started() as call:
            add_column(call)
    for size in SIZES:
        cells = ([milliseconds(taken) if taken else "" for taken in row] for row in times[size])
        table = [[name, *row] for name, row in zip(names, cells, strict=True)]
        print_table(f"Features at {size} MP, ms a photo", ["", *CALLERS, *["Ray"] * with_ray], table)
    table = [[name, *map(span, rows)] for name, *rows in zip(names, *times.values(), strict=True)]
    print_table("Features", ["", *(f"{size} MP, ms" for size in SIZES)], table)


def main() -> None:
    parts = [*PEERS, "features", "ray"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=[*parts, "flicker", "methods"], default=parts)
    parser.add_argument("--photo", type=Path, default=ROOT / "examples/room.jpg")
    arguments = parser.parse_args()
    if "EVENLIGHT_OFFLINE" not in os.environ:
        os.environ["EVENLIGHT_OFFLINE"] = "1"
        os.execv(ROOT / "scripts/offline", ["offline", sys.executable, *sys.argv])

    with tempfile.TemporaryDirectory() as folder:
        pictures = Pictures(arguments.photo, Path(folder))
        if rows := [row for name in PEERS if name in arguments.parts for row in PEERS[name].rows(pictures)]:
            print_table("Pixels", ["", "evenlight, ms", "Peer, ms", "Ratio"], rows)
        if "flicker" in arguments.parts:
            video.print_flicker(pictures)
        if "methods" in arguments.parts:
            memory.print_methods(pictures, SIZES)
        if {"features", "ray"} & {*arguments.parts}:
            print_features(pictures, "ray" in arguments.parts)


if __name__ == "__main__":
    main()

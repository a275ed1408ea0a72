import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"
COMMAND = BUILD / "bin/evenlight"

Trial = Callable[[], float]  # does the work once, and gives its seconds
Row = list[str]


def timed(work: Callable[..., object], *arguments: object, **options: object) -> Trial:
    def trial() -> float:
        start = time.perf_counter()
        work(*arguments, **options)
        return time.perf_counter() - start

    return trial


def run(*words: object) -> None:
    subprocess.run(list(map(str, words)), check=True, capture_output=True)


def medians(trials: Sequence[Trial], seconds: float = 0.25) -> list[float]:
    """Runs the trials in turn, so that all meet the same machine, for about so long each.

    The first run warms up, and counts only if it has used all that time.
    """
    times = [[trial()] for trial in trials]
    while wanting := [i for i, own in enumerate(times) if sum(own) < seconds and len(own) < 100]:
        for i in wanting:
            times[i].append(trials[i]())
    return [statistics.median(own[1:] or own) for own in times]


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.{1 if seconds < 0.02 else 0}f}"


def against(name: str, ours: float, peer: float) -> Row:
    return [name, milliseconds(ours), milliseconds(peer), f"{ours / peer:.2f}×"]


def print_table(title: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"### {title}\n")
    for row in head, ["---"] * len(head), *rows:
        print("| " + " | ".join(row) + " |")
    print(flush=True)

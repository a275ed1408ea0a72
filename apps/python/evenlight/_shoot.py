"""Many photos at once."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self, TypeAlias, TypeVar, Unpack

from . import _core
from ._errors import Error, InvalidArgumentError
from ._light import Estimate
from ._options import Options, settings_of
from ._pixels import FileName, open_photo

T = TypeVar("T")
Stage: TypeAlias = Literal["looking", "matching", "correcting"]


@dataclass(frozen=True)
class Result:
    """What became of one photo."""

    input: Path
    output: Path
    status: Literal["corrected", "unchanged", "skipped", "planned", "failed", "cancelled"]
    error: Error | None  #: If it failed.
    group: int  #: Matched photos share a number, from 1. One that stands alone has 0.
    confidence: float | None
    doubtful: bool  #: Its confidence is low, so it is worth a look.
    dropped: tuple[str, ...]  #: What the input holds and the output does not, such as "depth map".

    @classmethod
    def _of(cls, its: _core.Result) -> Self:
        paths = path_of(its.input), path_of(its.output)
        return cls(*paths, its.status, its.error, its.group, its.confidence, its.doubtful, tuple(its.dropped))


@dataclass(frozen=True)
class Progress:
    stage: Stage
    done: int
    total: int
    result: Result | None  #: While correcting: of the photo that was just done.


OnProgress: TypeAlias = Callable[[Progress], object]


def path_of(name: bytes) -> Path:
    return Path(os.fsdecode(name))


def absolute_paths(inputs: FileName | Iterable[FileName]) -> list[Path]:
    return [Path(path).absolute() for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]


def run(work: "Callable[[_core.Report], T]", progress: OnProgress | None) -> T:
    """Runs the work on another thread, since Python hears Ctrl-C only while its main thread is free."""
    stop = threading.Event()
    raised: list[BaseException] = []

    def report(stage: Stage, done: int, total: int, result: _core.Result | None) -> bool:
        try:
            step = Progress(stage, done, total, Result._of(result) if result else None)
            if progress and not raised and progress(step) is False:
                stop.set()
        except BaseException as error:
            raised.append(error)
            stop.set()
        return not stop.is_set()

    with ThreadPoolExecutor(1) as thread:
        try:
            outcome = thread.submit(work, report).result()
        finally:
            stop.set()
    if raised:
        raise raised[0]
    return outcome


class Shoot:
    """The photos in some files and folders, on their way to the folder `output`.

    It takes the options of `evenlight correct`, and gives the same files.
    """

    def __init__(
        self,
        inputs: FileName | Iterable[FileName],
        output: FileName | None = None,
        **options: Unpack[Options],
    ) -> None:
        settings, paths = settings_of(options), absolute_paths(inputs)
        self._output = None if output is None else Path(output).absolute()
        plan = _core.Plan.make(paths, self._output, settings) if self._output else _core.Plan.find(paths)
        self._shoot = _core.Shoot(plan, settings)
        self.photos = tuple(path_of(job.input) for job in plan.jobs())  #: As absolute paths.
        self._places = {photo: place for place, photo in enumerate(self.photos)}
        self._is_matched = False

    def match(self, progress: OnProgress | None = None) -> dict[Path, int] | None:
        """Each photo's group, as in `Result`, or None if `progress` cancelled the run."""
        groups = run(self._shoot.match, progress)
        self._is_matched |= groups is not None
        return None if groups is None else dict(zip(self.photos, groups, strict=True))

    def estimate(self, photo: FileName) -> Estimate:
        """The light that `correct` takes out of this photo, with its edit and its last match."""
        place = self._place_of(photo)
        if not self._is_matched:
            self.match()
        return Estimate._of_photo(open_photo(photo), self._shoot.corrector(place))

    def correct(
        self,
        progress: OnProgress | None = None,
        *,
        only: FileName | Iterable[FileName] | None = None,
        dry_run: bool = False,
        jobs: int | None = None,
    ) -> list[Result]:
        """Matches, corrects and saves. A photo that fails does not stop the others.

        `progress` is called from any thread, one call at a time. If it returns False or raises, and at
        Ctrl-C, the photos in hand are finished and no other is started. `jobs` limits those in hand.
        """
        if not self._output:
            raise InvalidArgumentError("this shoot has no output folder")
        if jobs is not None and jobs < 1:
            raise InvalidArgumentError(f"a run needs at least one job, not {jobs}")
        places = None if only is None else sorted(set(map(self._place_of, absolute_paths(only))))
        results = run(lambda report: self._shoot.correct(report, places, dry_run, jobs or 0), progress)
        return list(map(Result._of, results))

    def _place_of(self, photo: FileName) -> int:
        place = self._places.get(Path(photo).absolute())
        if place is None:
            raise InvalidArgumentError(f"{photo}: is not among the shoot's photos")
        return place

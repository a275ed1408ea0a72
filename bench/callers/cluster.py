"""A Ray cluster of two workers that has started."""

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

import evenlight.ray
import ray.data

from .features import Caller, Feature
from .timing import Trial, timed

WORKERS = 2


def call(feature: Feature) -> Trial | None:
    options: dict[str, Any] = feature.options

    def correct() -> None:
        jobs = evenlight.ray.plan(feature.folder, feature.out, format=options.get("format"))
        rows = evenlight.ray.correct(jobs, **options).take_all()
        assert {row["status"] for row in rows} == {"corrected"}, rows

    return timed(correct) if feature.work == "files" and not feature.is_matched else None


@contextlib.contextmanager
def started() -> Iterator[Caller]:
    with evenlight.ray.local_cluster(WORKERS):
        logging.getLogger("ray.data").setLevel(logging.WARNING)
        ray.data.DataContext.get_current().enable_progress_bars = False
        yield call

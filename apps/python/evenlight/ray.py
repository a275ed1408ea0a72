"""A stage for Ray Data, for archives that are too large for one machine."""

import math
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Unpack

import pyarrow as pa
import ray.data

from . import _core
from ._errors import Error, InvalidArgumentError
from ._options import Options, corrector_of
from ._pixels import FileName

__all__ = ["correct", "plan"]

FILE_OPTIONS = ("light", "protect", "selector", "weights")
LARGEST_BLOCK = 128  # files; a killed worker's block is looked at again


def column_of(paths: list[bytes]) -> pa.Array:
    """Text, unless a name is not UTF-8."""
    column = pa.array(paths, pa.binary())
    try:
        return column.cast(pa.string())
    except pa.ArrowInvalid:
        return column


def as_text(message: bytes) -> str:
    return message.decode(errors="backslashreplace")


def blocks_of(count: int, cores: int) -> Iterator[list[int]]:
    """Large ones first, since a worker idles between blocks; small ones last, so that all end together."""
    start = 0
    while start < count:
        size = min(LARGEST_BLOCK, math.ceil((count - start) / (cores + 1)))
        yield list(range(start, start + size))
        start += size


def plan(
    inputs: FileName | Iterable[FileName], output: FileName, *, format: str | None = None
) -> ray.data.Dataset:
    """A row of `input` and `output` for each photo that `evenlight correct INPUTS -o OUTPUT/` would take.

    A third column, `error`, says why a row cannot be done, if that is known beforehand.
    """
    paths = [
        Path(path).absolute() for path in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    ]
    jobs = _core.plan(paths, Path(output).absolute(), corrector_of({"format": format})) if paths else []
    if not jobs:
        raise InvalidArgumentError("there are no pictures in the input")
    table = pa.table(
        {
            "input": column_of([job[0] for job in jobs]),
            "output": column_of([job[1] for job in jobs]),
            "error": pa.array([as_text(job[2]) or None for job in jobs], pa.string()),
        }
    )
    cores = int(ray.cluster_resources().get("CPU", 0)) if ray.is_initialized() else os.cpu_count()
    return ray.data.from_arrow([table.take(rows) for rows in blocks_of(len(jobs), cores or 1)])


def correct(
    jobs: ray.data.Dataset, *, workers: int | None = None, **options: Unpack[Options]
) -> ray.data.Dataset:
    """Corrects each row's `input` file into its `output` file, which every machine must be able to reach.

    Each row gains a `status` of "corrected", "skipped" (finished before) or "failed", an `error`, and the
    method's `confidence`.
    """
    corrector_of(options)  # a bad option fails here, and not once for each file
    # Workers start in other folders.
    sent: dict[str, Any] = {
        name: Path(value).absolute()
        if name in FILE_OPTIONS and isinstance(value, str | os.PathLike)
        else value
        for name, value in options.items()
    }

    def evenlight(batch: pa.Table) -> pa.Table:  # Ray's progress shows this name
        return correct_batch(batch, sent)

    return jobs.map_batches(
        evenlight,
        batch_size=None,
        batch_format="pyarrow",
        compute=ray.data.TaskPoolStrategy(size=workers),
    )


def correct_batch(batch: pa.Table, options: dict[str, Any]) -> pa.Table:
    _core.set_threads(1)  # Ray has given this task one core
    corrector = corrector_of(options)
    known = ["input", "output", *({"error"} & {*batch.column_names})]
    statuses, errors, confidences = [], [], []
    for row in batch.select(known).to_pylist():
        status, error, confidence = "failed", row.get("error"), None
        if not (row["input"] and row["output"]):
            error = error or "the row lacks an input or an output"
        elif not error:
            try:
                ran, confidence = corrector.run_job(row["input"], row["output"])
                status = "corrected" if ran else "skipped"
            except (Error, MemoryError) as failure:
                error = as_text(os.fsencode(str(failure)))
        statuses.append(status)
        errors.append(error)
        confidences.append(confidence)
    added = {
        "status": pa.array(statuses, pa.string()),
        "error": pa.array(errors, pa.string()),
        "confidence": pa.array(confidences, pa.float64()),
    }
    return pa.table({name: batch[name] for name in batch.column_names if name not in added} | added)

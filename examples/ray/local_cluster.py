"""A Ray cluster on this machine that talks to no other. Import this before Ray."""

import contextlib
import os
import site
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

if "ray" in sys.modules:
    raise ImportError("import local_cluster before ray, which reads its settings when it is imported")
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # keeps every service on loopback, on Linux too
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"

import ray

# What follows was checked against the source of this version: see docs/python.md.
KNOWN_VERSION = "2.61.0"


@contextlib.contextmanager
def local_cluster(workers: int | None = None) -> Iterator[None]:
    if ray.__version__ != KNOWN_VERSION:
        raise RuntimeError(f"this example needs ray=={KNOWN_VERSION}, not {ray.__version__}")
    with tempfile.TemporaryDirectory(prefix="ray-", ignore_cleanup_errors=True) as home:
        # Even with its dashboard and statistics off, Ray asks cloud metadata services where it
        # runs, unless this file in the home folder tells it. It asks them about a TPU, too.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        with mock.patch.dict(os.environ, HOME=home, PYTHONUSERBASE=site.getuserbase()):
            try:
                ray.init(
                    address="local",
                    num_cpus=workers,
                    resources={"TPU": 0},
                    include_dashboard=False,
                    _temp_dir=home,
                )
                yield
            finally:
                ray.shutdown()

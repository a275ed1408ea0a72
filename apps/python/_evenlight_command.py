"""Starts the command. It lies outside the package so that the command does not wait for NumPy."""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the command would inherit that
    command = os.path.join(os.path.dirname(__file__), "evenlight", "bin", "evenlight")  # noqa: PTH118, PTH120
    os.execv(command, [command, *sys.argv[1:]])

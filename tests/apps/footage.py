"""Frames through ffmpeg, and how much their correction wavers: for the tests and the benchmark."""

import os
import subprocess

import numpy as np

UNSMOOTHED = "1|1|0|0.5|0.5|0"
FRAMES = 40
BLOCK = 32


def filtered(prefix, frames, parameters="", complaint=""):
    frames = np.array(frames)
    raw = ["-f", "rawvideo", "-pix_fmt", "rgb24"]
    size = f"{frames.shape[2]}x{frames.shape[1]}"
    chain = "frei0r=evenlight" + (parameters and f":{parameters}")
    done = subprocess.run(
        ["ffmpeg", "-v", "error", *raw, "-s", size, "-i", "-", "-vf", chain, *raw, "-"],
        input=frames.tobytes(),
        capture_output=True,
        check=True,
        env=os.environ | {"FREI0R_PATH": str(prefix / "lib/frei0r-1")},
    )
    lines = done.stderr.decode().splitlines()
    assert [complaint in line for line in lines] == ([True] if complaint else [])
    return np.frombuffer(done.stdout, np.uint8).reshape(frames.shape)


def blocks(frame):
    """The mean of each block in linear light."""
    rows, columns = frame.shape[0] // BLOCK, frame.shape[1] // BLOCK
    linear = (np.arange(256) / 255) ** 2.2 + 1e-4
    return (
        linear[frame[: rows * BLOCK, : columns * BLOCK]].reshape(rows, BLOCK, columns, BLOCK, 3).mean((1, 3))
    )


def flicker(picture, correct, speed=0):
    """The most that the correction of the same things changes from one frame to the next, in degrees.

    The camera pans across the picture at so many pixels a frame, with noise of 4 code values.
    """
    travel = speed * FRAMES
    width = picture.shape[1] - travel
    lefts = [speed * i for i in range(FRAMES)]
    random = np.random.default_rng(1)
    frames = [
        np.uint8(np.clip(random.normal(picture[:, left : left + width], 4) + 0.5, 0, 255)) for left in lefts
    ]
    gains = []
    for left, before, after in zip(lefts, frames, correct(frames), strict=True):
        always_seen = np.s_[:, travel - left : width - left]
        ratio = blocks(after[always_seen]) / blocks(before[always_seen])
        gains.append(ratio / np.linalg.norm(ratio, axis=-1, keepdims=True))
    return np.degrees(np.linalg.norm(np.diff(gains, axis=0), axis=-1)).mean((1, 2)).max()

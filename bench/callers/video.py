"""The frei0r filter in ffmpeg, beside ffmpeg's own grey world. Frames come and go as YUV 4:2:0."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from footage import UNSMOOTHED, filtered, flicker

from .pictures import Picture, Pictures
from .timing import BUILD, Row, Trial, against, medians, print_table, run, timed

FRAMES = 120


def make_pan(picture: Picture, frames: int, path: Path) -> None:
    height, width, _ = picture.pixels.shape
    chain = f"scale={width + 4 * frames}:{height},format=yuv420p,loop=-1:1,"
    chain += f"crop={width}:{height}:4*n:0,noise=alls=6:allf=t"
    run("ffmpeg", "-y", "-i", picture.jpeg, "-vf", chain, "-frames", frames, path)


def through(clip: Path, name: str) -> Trial:
    return timed(run, "ffmpeg", "-i", clip, "-vf", f"{name},format=yuv420p", "-f", "null", "-")


def rows(pictures: Pictures) -> Iterator[Row]:
    os.environ["FREI0R_PATH"] = str(BUILD / "lib/frei0r-1")
    clip = pictures.folder / "pan.y4m"
    make_pan(pictures.of_size("2"), FRAMES, clip)
    trials = [through(clip, name) for name in ("frei0r=evenlight", "format=rgba", "grayworld")]
    ours, floor, peer = (seconds / FRAMES for seconds in medians(trials, 4))
    clip.unlink()
    yield against("1080p frame, ffmpeg", ours, peer)
    yield against("Its conversions alone", floor, peer)


def print_flicker(pictures: Pictures) -> None:
    picture = np.array(pictures.photo.resize((960, 540)))

    def degrees(speed: int) -> list[str]:
        ways = (partial(filtered, BUILD, parameters=given) for given in ("", UNSMOOTHED))
        return [f"{flicker(picture, way, speed):.3f}°" for way in ways]

    table = [["Noisy and still", *degrees(0)], ["A pan of 6 pixels a frame", *degrees(6)]]
    print_table("The largest change from frame to frame", ["", "Smoothed", "Not"], table)

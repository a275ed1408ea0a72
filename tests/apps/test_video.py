"""The frei0r filter, installed, in ffmpeg."""

import os
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import pixels_by_command, room

UNSMOOTHED = "1|1|0|0.5|0.5|0"


@pytest.fixture
def ffmpeg(prefix):
    def filtered(frames, parameters="", complaint=""):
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

    return filtered


def noisy(frames):
    frames = np.array(frames)
    return np.clip(np.rint(frames + np.random.default_rng(1).normal(0, 4, frames.shape)), 0, 255).astype(
        np.uint8
    )


def gains(before, after):
    """What the filter did to each block of 32×32 pixels, as a unit vector in linear light."""

    def blocks(frames):
        count, height, width, _ = frames.shape
        return ((frames / 255) ** 2.2).reshape(count, height // 32, 32, width // 32, 32, 3).mean((2, 4))

    ratio = blocks(after) / blocks(before)
    return ratio / np.linalg.norm(ratio, axis=-1, keepdims=True)


def steps(directions):
    """The mean angle from each frame to the next, in degrees."""
    return np.degrees(np.linalg.norm(np.diff(directions, axis=0), axis=-1)).mean((1, 2))


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ("", ""),
        (
            "0.5|0.25|0.75|0.625|0.25",
            "--strength 0.5 --local 0.25 --keep-warmth 0.75 --temperature 1000 --tint -50",
        ),
        (f"{UNSMOOTHED}|grey-edge", "--method grey-edge"),
        (f"{UNSMOOTHED}|blend", "--method blend"),
    ],
)
def test_a_frame_gets_the_commands_pixels(ffmpeg, photo, parameters, words):
    assert_array_equal(ffmpeg([room()], parameters)[0], pixels_by_command(photo, *words.split()))


def test_a_noisy_still_scene_holds_still(ffmpeg):
    frames = noisy([room(384, 256)] * 20)
    assert steps(gains(frames, ffmpeg(frames))).max() < 0.1


def test_a_pan_does_not_pump(ffmpeg):
    wide = room(640, 256)
    lefts = range(0, 160, 4)
    frames = noisy([wide[:, left : left + 384] for left in lefts])

    def pumping(result):
        # The same piece of wall, which is in every frame.
        def followed(video):
            return np.array(
                [frame[:, 160 - left : 384 - left] for frame, left in zip(video, lefts, strict=True)]
            )

        return steps(gains(followed(frames), followed(result))).max()

    assert pumping(ffmpeg(frames)) < pumping(ffmpeg(frames, UNSMOOTHED)) / 2


def test_a_cut_starts_anew(ffmpeg):
    other = room(seed=5)[:, ::-1]
    assert_array_equal(ffmpeg([room()] * 3 + [other])[3], ffmpeg([other])[0])


def test_an_unknown_method_is_named_once_and_spoils_no_frame(ffmpeg):
    assert_array_equal(ffmpeg([room()] * 3, f"{UNSMOOTHED}|magic", "no method magic"), [room()] * 3)

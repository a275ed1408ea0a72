"""Scores the demosaic against LibRaw's AHD, on photos that are made into mosaics: demosaic.py PHOTO..."""

import argparse
import statistics
import tempfile
from pathlib import Path

import numpy as np
import rawpy
import tifffile
from callers import raw
from callers.timing import COMMAND, print_table, run
from numpy.typing import NDArray
from PIL import Image

Values = NDArray[np.float64]
# In linear sRGB, and dim enough that nothing counts as clipped.
LIGHTS = {"daylight": (0.4, 0.4, 0.4), "tungsten": (0.7, 0.34, 0.11)}
BORDER = 8  # where AHD gives way to plain averages


def to_linear(codes: Values) -> Values:
    return np.where(codes > 0.04045, ((codes + 0.055) / 1.055) ** 2.4, codes / 12.92)


def to_codes(linear: Values) -> Values:
    values = linear.clip(0, 1)
    return np.where(values > 0.0031308, 1.055 * values ** (1 / 2.4) - 0.055, values * 12.92)


def scores(photo: Path, light: Values, folder: Path, kept: Path | None) -> tuple[float, float]:
    """At half its size, each channel of a photo has detail that its camera did not interpolate.

    AHD is told the light's true colour, and evenlight is not.
    """
    truth = np.asarray(Image.open(photo).convert("RGB").reduce(2)) / 255
    dng, tiff = folder / "in.dng", folder / "out.tif"
    raw.write_dng(to_linear(truth) * light, dng, is_finished=True)
    run(COMMAND, "correct", dng, "-o", tiff, "--overwrite", "--method", "none", "--srgb", "--depth", 16)
    ours = to_codes(to_linear(tifffile.imread(tiff) / 65535) / light)
    white = raw.SENSOR @ light
    gains = white.max() / white
    with rawpy.imread(str(dng)) as opened:
        balanced = opened.postprocess(
            demosaic_algorithm=rawpy.DemosaicAlgorithm.AHD,
            user_wb=[*gains, gains[1]],
            output_color=rawpy.ColorSpace.raw,
            output_bps=16,
            gamma=(1, 1),
            no_auto_bright=True,
            adjust_maximum_thr=0,
        )
    ahd = to_codes(balanced / 65535 / gains @ np.linalg.inv(raw.SENSOR).T / light)
    if kept:
        Image.fromarray((np.hstack([truth, ours, ahd]) * 255).round().astype(np.uint8)).save(kept)

    def psnr(found: Values) -> float:
        return float(-10 * np.log10(np.mean((found - truth)[BORDER:-BORDER, BORDER:-BORDER] ** 2)))

    return psnr(ours), psnr(ahd)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="+", type=Path)
    parser.add_argument(
        "--keep", type=Path, help="a folder for each photo beside evenlight's result and AHD's"
    )
    parser.add_argument("--light", choices=LIGHTS, default="daylight")
    arguments = parser.parse_args()
    light = np.array(LIGHTS[arguments.light])
    with tempfile.TemporaryDirectory() as folder:
        found = [
            (
                photo.name,
                *scores(photo, light, Path(folder), arguments.keep and arguments.keep / f"{photo.stem}.png"),
            )
            for photo in arguments.photos
        ]
    found.append(("Mean", statistics.mean(row[1] for row in found), statistics.mean(row[2] for row in found)))
    rows = [[name, f"{ours:.2f}", f"{ahd:.2f}", f"{ours - ahd:+.2f}"] for name, ours, ahd in found]
    print_table("Demosaic, PSNR of sRGB values", ["", "evenlight, dB", "AHD, dB", "Gain"], rows)


if __name__ == "__main__":
    main()

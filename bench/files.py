"""Times the command on files of every format and on batches, beside re-saving them. Run it as bench/run."""

import argparse
import os
import resource
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pillow_heif
from callers import raw
from callers.pictures import Pictures
from callers.timing import COMMAND, Row, Trial, against, medians, print_table, run, timed
from numpy.typing import NDArray
from PIL import ExifTags, Image

ROOT = Path(__file__).parents[1]
CORES = len(os.sched_getaffinity(0))


def correct(source: Path, output: Path, *options: str) -> list[object]:
    return [COMMAND, "correct", source, "-o", output, "--overwrite", *options]


def peak(words: list[object]) -> str:
    run("/usr/bin/time", "-f", "%M", "-o", "peak", *words)
    return f"{int(Path('peak').read_text()) * 1024 / 1e6:.0f}"


def compare(name: str, words: list[object], peer: Trial, floor: float | None = None) -> Row:
    trial = timed(run, *words)
    ours, theirs = medians([trial, peer], min(max(2, 5 * trial()), 12))
    least = f"{floor / theirs:.2f}×" if floor else ""
    return [*against(name, ours, theirs), least, peak(words)]


def jpeg_floor(source: Path, sampling: str) -> float:
    """What libjpeg-turbo alone takes to decode and encode, if all cores shared that perfectly."""

    def processor_time(program: str, *words: object) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        run(ROOT / ".deps/build/bin" / program, *words)
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before

    processor_time("djpeg", "-outfile", "in.ppm", source)
    encoding = ["-quality", 90, "-sample", sampling]
    seconds = medians(
        [
            lambda: processor_time("djpeg", "-memsrc", "-outfile", os.devnull, source),
            lambda: processor_time("cjpeg", *encoding, "-outfile", os.devnull, "in.ppm"),
        ],
        1,
    )
    Path("in.ppm").unlink()
    return sum(seconds) / CORES


def mirrored(photo: Image.Image, width: int, height: int) -> NDArray[np.uint8]:
    """Unlike scaling, this keeps a camera's detail per pixel. The offset leaves its JPEG's blocks behind."""
    pixels = np.asarray(photo)[3 : height + 3, 3 : width + 3]
    return np.pad(pixels, ((0, height - pixels.shape[0]), (0, width - pixels.shape[1]), (0, 0)), "symmetric")


def camera_jpeg(pixels: NDArray[np.uint8], coding: str, restarts: bool = False) -> Iterator[Row]:
    source, output = Path("in.jpg"), Path("out.jpg")
    Image.fromarray(pixels).save(source, quality=90, subsampling=coding, restart_marker_rows=int(restarts))
    mode, sampling = ("on", "2x2") if coding == "4:2:0" else ("off", "1x1")
    saved = f"{output}[Q=90,subsample-mode={mode}]"
    megapixels = pixels.size // 3_000_000
    name = f"{megapixels} MP JPEG, {coding}" + ", restart markers" * restarts
    peer = timed(run, "vips", "copy", source, saved)
    yield compare(name, correct(source, output), peer, jpeg_floor(source, sampling))
    if megapixels == 24 and not restarts:
        peer = timed(run, "vips", "thumbnail", source, saved, 2048)
        yield compare("The same to 2048 px", correct(source, output, "--resize", "2048"), peer)


def made_heic(pixels: NDArray[np.uint8]) -> Path:
    """In tiles and on its side, as a phone stores it."""
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    picture = pillow_heif.from_pillow(Image.fromarray(pixels))
    picture.save("in.heic", quality=50, tile_size=512, exif=exif, enc_params={"preset": "ultrafast"})
    return Path("in.heic")


def heic_to_jpeg(name: str, source: Path) -> Row:
    peer = timed(run, "vips", "copy", source, "out.jpg[Q=95]")
    return compare(f"{name} to JPEG", correct(source, Path("out.jpg")), peer)


def made_raws(pixels: NDArray[np.uint8]) -> dict[str, Path]:
    plain, packed = Path("in.dng"), Path("packed.dng")
    raw.write_dng((pixels / np.float32(255)) ** 2.2 / 2, plain)
    run(*correct(plain, packed))
    return {"24 MP raw": plain, "24 MP compressed raw": packed}


def raw_to_jpeg(name: str, source: Path) -> Row:
    output = Path("out.jpg")
    return compare(f"{name} to JPEG", correct(source, output), timed(raw.develop, source, output))


def cameras(pictures: Pictures, heic: Path | None, raw_file: Path | None) -> Iterator[Row]:
    pixels = mirrored(pictures.photo, 6000, 4000)
    yield from camera_jpeg(pixels, "4:2:0")
    yield from camera_jpeg(pixels, "4:2:0", restarts=True)
    yield from camera_jpeg(pixels, "4:4:4")
    for coding in "4:2:0", "4:4:4":
        yield from camera_jpeg(np.tile(pixels, (5, 2, 1)), coding)
    yield heic_to_jpeg(heic.name if heic else "12 MP HEIC", heic or made_heic(pixels[:3024, :4032]))
    for name, source in ({raw_file.name: raw_file} if raw_file else made_raws(pixels)).items():
        yield raw_to_jpeg(name, source)


def resized(pictures: Pictures, megapixels: float, name: str, options: str = "") -> Path:
    """Pixels are left out, not averaged, so that all sizes have grain."""
    whole = pictures.of_size("24").jpeg
    run("vips", "resize", whole, name + options, (megapixels / 24) ** 0.5, "--kernel", "nearest")
    return Path(name)


def jpegs(pictures: Pictures) -> Iterator[Row]:
    for megapixels, coding, method in [
        (1, "4:4:4", "field"),
        (24, "progressive", "field"),
        (12, "4:4:4", "blend"),
        (24, "4:4:4", "gan"),
    ]:
        source = resized(pictures, megapixels, "in.jpg", f"[Q=90,interlace={int(coding == 'progressive')}]")
        peer = timed(run, "vips", "copy", source, "out.jpg[Q=90]")
        words = correct(source, Path("out.jpg"), "--method", method)
        yield compare(f"{megapixels} MP JPEG, {coding}, `{method}`", words, peer)


def formats(pictures: Pictures) -> Iterator[Row]:
    for name, source, saved, output in [
        ("PNG", "in.png", "", "out.png"),
        ("16-bit PNG", "in.png", "[bitdepth=16]", "out.png[bitdepth=16]"),
        ("TIFF", "in.tif", "", "out.tif"),
        ("TIFF, Deflate", "in.tif", "[compression=deflate]", "out.tif[compression=deflate]"),
        ("TIFF, LZW", "in.tif", "[compression=lzw]", "out.tif[compression=lzw]"),
        ("WebP", "in.webp", "[Q=90]", "out.webp[Q=90]"),
        ("AVIF", "in.avif", "[Q=80,effort=0,bitdepth=8]", "out.avif[Q=80,effort=1,bitdepth=8]"),
        ("HEIF in one tile to JPEG", "in.heic", "[Q=50,bitdepth=8]", "out.jpg[Q=95]"),
    ]:
        words = correct(resized(pictures, 6, source, saved), Path(output.split("[")[0]))
        yield compare(f"6 MP {name}", words, timed(run, "vips", "copy", source, output))


def batches(pictures: Pictures) -> Iterator[Row]:
    sizes = [0.1] * 6 + [0.3] * 6 + [1] * 4 + [2, 2, 6, 12]
    sources = {size: resized(pictures, size, f"{size}.jpg", "[Q=90]") for size in set(sizes)}

    def fill(folder: str, count: int, mix: list[float]) -> Path:
        Path(folder).mkdir()
        for i in range(count):
            os.link(sources[mix[i % len(mix)]], f"{folder}/{i}.jpg")
        return Path(folder)

    Path("out").mkdir()
    copies = [
        "xargs",
        f"-P{CORES}",
        "-I{}",
        "vips",
        "copy",
        "mixed/{}",
        "out/{}[Q=90]",
    ]
    peer = timed(run, "sh", "-c", "ls mixed | " + shlex.join(copies))
    yield compare("1,000 JPEGs of 0.1 to 12 MP", correct(fill("mixed", 1000, sizes), Path("out")), peer)
    for count in 100, 10_000:
        shutil.rmtree("out")
        words = correct(fill(str(count), count, [0.1]), Path("out"))
        yield [f"{count:,} JPEGs of 0.1 MP", "", "", "", "", peak(words)]


def main() -> None:
    parts: dict[str, Callable[[Pictures], Iterator[Row]]] = {
        "cameras": lambda pictures: cameras(pictures, arguments.heic, arguments.raw),
        "jpegs": jpegs,
        "formats": formats,
        "batches": batches,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--photo", type=Path, default=ROOT / "examples/room.jpg")
    for kind in "heic", "raw":
        parser.add_argument(
            f"--{kind}", type=lambda name: Path(name).resolve(), help="in place of a made one"
        )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        pictures = Pictures(arguments.photo, Path(folder))
        os.chdir(folder)
        rows = [row for name in arguments.parts for row in parts[name](pictures)]
    print_table("Files", ["", "evenlight, ms", "Peer, ms", "Ratio", "Floor", "Peak MB"], rows)


if __name__ == "__main__":
    main()

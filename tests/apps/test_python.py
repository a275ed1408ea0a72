import io
import json
import multiprocessing
import os
import pickle
import shlex
import sys
import threading
import tracemalloc
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import evenlight
import numpy as np
import pytest
import tifffile
from evenlight import _core, _options
from numpy.testing import assert_array_equal
from PIL import Image, ImageCms
from support import BUILD, COMMAND, load, mean_difference, pixels_by_command, room, run, save


@pytest.mark.parametrize("method", evenlight.methods())
def test_every_method_gives_the_commands_pixels(photo, method):
    assert_array_equal(evenlight.correct(room(), method=method), pixels_by_command(photo, "--method", method))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"strength": 0.6, "local": 0.5, "keep_warmth": 0.25},
            "--strength 0.6 --local 0.5 --keep-warmth 0.25",
        ),
        ({"temperature": -500, "tint": np.float32(8)}, "--temperature -500 --tint 8"),
        ({"neutral": [(20, 30), "80%,10%"]}, "--neutral 20,30 --neutral 80%,10%"),
        ({"neutral": (20, 30)}, "--neutral 20,30"),
        ({"neutral": (20, 30, "all")}, "--neutral 20,30,all"),
        ({"brush": "warmer 9% 10%,20% 50%,25%"}, "--brush 'warmer 9% 10%,20% 50%,25%'"),
        ({"method": "blend", "presets": "tds", "solver": False}, "--method blend --presets tds --no-solver"),
        ({"method": "shades-of-grey", "norm": 3, "sigma": None}, "--method shades-of-grey --norm 3"),
    ],
)
def test_options_mean_what_the_commands_do(photo, options, words):
    result = evenlight.correct(room(), **options)
    assert_array_equal(result, pixels_by_command(photo, *shlex.split(words)))
    assert mean_difference(result, evenlight.correct(room())) > 0


def test_brightens_as_the_command_does(tmp_path):
    dim = save(tmp_path / "dim.png", room() // 2)
    result = evenlight.correct(room() // 2, brighten=1)
    assert_array_equal(result, pixels_by_command(dim, "--brighten"))
    assert result.mean() > 1.2 * load(dim).mean()


def test_the_typed_options_are_the_librarys():
    flag, number, whole, file = 0, 1, 2, 4  # of OptionInfo::Kind
    types = {flag: bool, number: float, whole: int, file: str}
    table = {option.name.replace("-", "_"): option for option in _core.options()}
    typed = evenlight.Options.__annotations__
    assert typed.keys() == table.keys()
    for name, option in table.items():
        assert types.get(option.kind, type(None)) in typing.get_args(typed[name]), name
        assert option.repeats == ("Iterable" in str(typed[name])), name
    assert set(_options.FILE_OPTIONS) == {name for name, option in table.items() if option.kind == file}


def test_bytes_come_back_as_bytes(photo, tmp_path):
    result = evenlight.correct(photo.read_bytes(), format="webp", resize=96)
    assert result[8:12] == b"WEBP"
    assert_array_equal(
        load(io.BytesIO(result)), pixels_by_command(photo, "--format", "webp", "--resize", "96")
    )
    assert evenlight.estimate(bytearray(photo.read_bytes())).rgb == evenlight.estimate(photo).rgb
    buffer = io.BytesIO()
    evenlight.correct(photo, buffer)
    evenlight.correct(memoryview(photo.read_bytes()), tmp_path / "out.png")
    for written in buffer, tmp_path / "out.png":
        assert_array_equal(load(written), pixels_by_command(photo))


def test_a_jpeg_that_shrinks_gets_the_commands_pixels_by_every_way(tmp_path):
    photo = save(tmp_path / "room.jpg", room(600, 400))
    buffer = io.BytesIO()
    evenlight.correct(photo, buffer, resize=100)
    evenlight.correct(photo.read_bytes(), tmp_path / "out.jpg", resize=100)
    for written in (
        buffer,
        tmp_path / "out.jpg",
        io.BytesIO(evenlight.correct(photo.read_bytes(), resize=100)),
    ):
        assert_array_equal(load(written), pixels_by_command(photo, "--resize", "100"))


def test_a_raw_file_gets_the_commands_light_and_pixels(tmp_path):
    rows, columns = np.indices((400, 600))
    mosaic = np.uint16(60000 * (room(600, 400) / 255) ** 2.2)[rows, columns, rows % 2 + columns % 2]
    xyz_to_srgb = [3240, -1537, -499, -969, 1876, 42, 56, -204, 1057]
    tags = {
        "CFARepeatPatternDim": ("H", 2, (2, 2)),
        "CFAPattern": ("B", 4, (0, 1, 1, 2)),
        "DNGVersion": ("B", 4, (1, 4, 0, 0)),
        "ColorMatrix1": ("2i", 9, [part for value in xyz_to_srgb for part in (value, 1000)]),
        "AsShotNeutral": ("2I", 3, (1,) * 6),
    }
    raw = tmp_path / "raw.dng"
    extra = [(name, *value, True) for name, value in tags.items()]
    tifffile.imwrite(raw, mosaic, photometric="cfa", extratags=extra)
    printed = json.loads(run(COMMAND, "estimate", raw, "--json"))
    assert evenlight.estimate(raw).rgb == pytest.approx(printed["rgb"], abs=1e-6)
    assert_array_equal(
        evenlight.correct(raw, depth=8), pixels_by_command(raw, "--format", "png", "--depth", "8")
    )


def test_a_file_comes_back_as_an_array_or_a_file(photo, tmp_path):
    expected = pixels_by_command(photo)
    assert_array_equal(evenlight.correct(photo), expected)
    assert evenlight.correct(str(photo), tmp_path / "out.tif").status == "corrected"
    assert_array_equal(load(tmp_path / "out.tif"), expected)


def test_sixteen_bits_and_floats(tmp_path):
    deep = room() * np.uint16(257)
    tifffile.imwrite(tmp_path / "deep.tif", deep)
    run(COMMAND, "correct", tmp_path / "deep.tif", "-o", tmp_path / "out.tif")
    expected = tifffile.imread(tmp_path / "out.tif")
    assert_array_equal(evenlight.correct(deep), expected, strict=True)
    assert_array_equal(evenlight.correct(deep.astype(">u2")), expected)
    floats = evenlight.correct(np.float32(deep / 65535))
    assert floats.dtype == np.float32
    assert mean_difference(floats * 65535, expected) < 2


def test_linear_floats():
    codes = room() / 255
    result = evenlight.correct(np.float32(((codes + 0.055) / 1.055) ** 2.4), linear=True)
    assert mean_difference(255 * (1.055 * result ** (1 / 2.4) - 0.055), evenlight.correct(room())) < 0.5


@pytest.mark.parametrize("scale", [1e-3, 0.25, 7, 65535])
def test_the_scale_of_linear_floats_changes_nothing(scale):
    linear = np.float32((room() / 255) ** 2.2)
    scaled = linear * np.float32(scale)
    expected = evenlight.estimate(linear, linear=True).rgb
    assert evenlight.estimate(scaled, linear=True).rgb == pytest.approx(expected, abs=2e-3)
    assert (
        mean_difference(
            evenlight.correct(scaled, linear=True) / scale, evenlight.correct(linear, linear=True)
        )
        < 1e-3
    )


def test_doubles_keep_their_type_and_their_alpha():
    doubles = np.dstack([room() / 255, np.full((128, 192), 0.9)])
    singles = np.float32(doubles)
    result = evenlight.correct(doubles)
    assert result.dtype == np.float64
    assert_array_equal(np.float32(result), evenlight.correct(singles))
    assert_array_equal(result[..., 3], doubles[..., 3])
    assert evenlight.estimate(doubles).rgb == evenlight.estimate(singles).rgb
    assert evenlight.correct(doubles, doubles) is doubles
    assert_array_equal(doubles, result)


LAYOUTS = {
    "crop": lambda a: a[10:-10, 20:-20],
    "upside down": lambda a: a[::-1],
    "mirrored": lambda a: a[:, ::-1],
    "every other": lambda a: a[::2, ::2],
    "channels reversed": lambda a: a[..., ::-1],
    "transposed": lambda a: a.transpose(1, 0, 2),
    "planes": lambda a: np.ascontiguousarray(a.transpose(2, 0, 1)).transpose(1, 2, 0),
    "three of four": lambda a: np.dstack([a, a[..., 0]])[..., :3],
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_strides(layout):
    view = layout(room())
    expected = evenlight.correct(view.copy(order="C"))
    assert_array_equal(evenlight.correct(view), expected)
    assert_array_equal(view, layout(room()))
    assert evenlight.estimate(view).kelvin == evenlight.estimate(view.copy(order="C")).kelvin
    assert evenlight.correct(view, view) is view
    assert_array_equal(view, expected)


def test_read_only_repeated_and_overlapping_rows():
    repeated = np.broadcast_to(room()[60], (128, 192, 3))
    assert_array_equal(evenlight.correct(repeated), evenlight.correct(repeated.copy()))
    pixels = room()
    expected = evenlight.correct(pixels[:-5])
    assert_array_equal(evenlight.correct(pixels[:-5], pixels[5:]), expected)


def test_bgr_alpha_and_grey():
    expected = evenlight.correct(room())
    assert_array_equal(evenlight.correct(room()[..., ::-1].copy(), bgr=True)[..., ::-1], expected)
    alpha = np.full((128, 192), 255, np.uint8)
    assert_array_equal(evenlight.correct(np.dstack([room(), alpha])), np.dstack([expected, alpha]))
    assert_array_equal(evenlight.correct(room()[..., 1]), room()[..., 1], strict=True)


def test_makes_no_copy():
    pixels = room(1200, 800)[100:, 100:]
    tracemalloc.start()
    evenlight.correct(pixels, pixels)
    in_place = tracemalloc.get_traced_memory()[1]
    evenlight.correct(pixels)
    to_new = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert in_place < pixels.nbytes / 20
    assert to_new < 1.1 * pixels.nbytes


def test_pillow_keeps_profile_and_orientation(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    path = save(tmp_path / "turned.png", room(), exif=exif, icc_profile=icc)
    with Image.open(path) as image:
        result = evenlight.correct(image)
    assert_array_equal(np.array(result), pixels_by_command(path))
    assert (result.info["icc_profile"], result.getexif()[274]) == (icc, 6)
    assert evenlight.correct(Image.fromarray(room()).quantize()).mode == "RGB"


def test_protects_by_a_boolean_mask():
    mask = np.zeros((128, 192), bool)
    mask[:, :96] = True
    result = evenlight.correct(room(), method="grey-world", protect=mask)
    assert_array_equal(result[:, :90], room()[:, :90])
    assert mean_difference(result[:, 100:], room()[:, 100:]) > 1


def test_estimate_agrees_with_the_command(photo):
    found = evenlight.estimate(photo)
    printed = json.loads(run(COMMAND, "estimate", photo, "--json"))
    assert found.rgb == pytest.approx(printed["rgb"], abs=1e-3)
    assert found.kelvin == pytest.approx(printed["kelvin"], abs=1)
    assert len(found.lights) == len(printed["lights"])
    assert found.confidence == pytest.approx(printed["confidence"])
    assert evenlight.estimate(photo, method="grey-world").confidence is None
    assert found.draw(photo, 60).shape == (40, 60, 3)


def test_a_light_is_a_value(photo, tmp_path):
    light = evenlight.estimate(room())
    light.save(tmp_path / "room.light")
    expected = pixels_by_command(photo, "--light", tmp_path / "room.light")
    loaded = evenlight.Light.load(tmp_path / "room.light")
    for copy in light, loaded, pickle.loads(pickle.dumps(light)), tmp_path / "room.light":
        assert_array_equal(evenlight.correct(room(), light=copy), expected)
    assert_array_equal(loaded.cells, light.cells)
    assert not light.cells.flags.writeable


@pytest.mark.parametrize(
    ("image", "options", "error", "cause"),
    [
        (room().astype(int), {}, ValueError, "int64"),
        (room().astype(float), {}, ValueError, "divide by 255"),
        (room(), {"neutral": (0.5, 0.5)}, ValueError, '"50%,50%"'),
        (room(), {"neutral": [(20, 30), np.float32([0.25, 1])]}, ValueError, '"25%,100%"'),
        (room(), {"resize": 50}, ValueError, "resize"),
        (room(), {"like": __file__}, ValueError, "on disk"),
        (room(), {"protect": "missing.png"}, FileNotFoundError, "missing.png"),
        (b"no picture", {}, evenlight.UnsupportedError, "not"),
        (".", {}, OSError, "Shoot"),
        (np.float32(room()), {}, ValueError, "divide by 255"),
        (room().transpose(2, 0, 1), {}, ValueError, "shape"),
        (room()[:0], {}, ValueError, "shape"),
        (room(), {"method": "magic"}, evenlight.InvalidArgumentError, "no method magic"),
        (room(), {"strength": 9}, evenlight.InvalidArgumentError, "strength"),
        (room(), {"strenght": 1}, TypeError, "no option strenght"),
        (room(), {"output": room()[1:]}, ValueError, "output"),
        ([[1, 2]], {}, TypeError, "not list"),
        ("missing.jpg", {}, FileNotFoundError, "missing.jpg"),
        ("missing.jpg", {"bgr": True}, ValueError, "describe an array"),
        (__file__, {}, evenlight.UnsupportedError, "test_python.py"),
        (Image.new("CMYK", (9, 9)), {}, evenlight.UnsupportedError, "CMYK"),
    ],
)
def test_errors_name_the_cause(image, options, error, cause):
    with pytest.raises(error, match=cause):
        evenlight.correct(image, **options)


def test_files_are_kept(photo, tmp_path):
    other = save(tmp_path / os.fsdecode(b"caf\xe9.png"), room(seed=1))
    with pytest.raises(FileExistsError) as refusal:
        evenlight.correct(photo, other)
    assert str(other) in str(refusal.value)
    with pytest.raises(FileExistsError, match="never replaced"):
        evenlight.correct(photo, photo, overwrite=True)
    with pytest.raises(FileExistsError):
        evenlight.correct(photo, other, protect=other, overwrite=True)
    assert_array_equal(load(other), room(seed=1))
    other.write_bytes(photo.read_bytes()[:200])
    with pytest.raises(evenlight.DamagedError):
        evenlight.correct(other, tmp_path / "out.png")
    assert not (tmp_path / "out.png").exists()


def test_releases_the_gil():
    pixels = room(1500, 1000)
    seen = threading.Event()

    def work():
        for _ in range(200):
            if not seen.is_set():
                evenlight.correct(pixels, pixels)

    worker = threading.Thread(target=work)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that this thread runs only when the other lets go
    try:
        worker.start()
        ran_meanwhile = worker.is_alive()
        seen.set()
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile


def test_threads_and_forks_give_the_same_pixels():
    rooms = [room(640, 480, seed) for seed in range(4)]
    expected = [evenlight.correct(pixels) for pixels in rooms]
    with ThreadPoolExecutor(4) as threads:
        assert_array_equal(list(threads.map(evenlight.correct, rooms)), expected)
    with multiprocessing.get_context("fork").Pool(2, evenlight.set_threads, [1]) as processes:
        assert_array_equal(processes.map_async(evenlight.correct, rooms).get(60), expected)


def test_the_wheel_stands_alone_in_a_new_environment(photo, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    python = tmp_path / "env/bin/python"
    run(
        sys.executable,
        "-m",
        "uv",
        "pip",
        "install",
        "--python",
        python,
        "--offline",
        "--no-deps",
        *BUILD.glob("wheel/*.whl"),
    )
    run(tmp_path / "env/bin/evenlight", "correct", photo, "-o", "out.png", cwd=tmp_path)
    assert_array_equal(load(tmp_path / "out.png"), pixels_by_command(photo))

    (tmp_path / "numpy").symlink_to(Path(np.__file__).parent.resolve())
    script = (
        "import evenlight; evenlight.correct('room.png', 'api.png'); print(open('/proc/self/maps').read())"
    )
    loaded = [
        line
        for line in run(python, "-c", script, cwd=tmp_path).decode().splitlines()
        if "libevenlight" in line or "libraw" in line
    ]
    assert loaded
    assert all(str(tmp_path / "env") in line for line in loaded)
    assert_array_equal(load(tmp_path / "api.png"), pixels_by_command(photo))
    assert list(tmp_path.glob("env/lib/*/site-packages/evenlight/py.typed"))

"""The installed package and the Debian one, as C programs and users meet them."""

import io
import os
import subprocess

import pytest
from numpy.testing import assert_array_equal
from support import BUILD, ROOT, load, pixels_by_command, room, run, save


def with_pkg_config(prefix, folder):
    found = os.environ | {"PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
    flags = run("pkg-config", "--cflags", "--libs", "evenlight", env=found).decode().split()
    libraries = run("pkg-config", "--variable=libdir", "evenlight", env=found).decode().strip()
    strict = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"]
    run(
        "cc",
        *strict,
        ROOT / "examples/c/correct_ppm.c",
        *flags,
        f"-Wl,-rpath,{libraries}",
        "-o",
        folder / "correct_ppm",
    )


def with_cmake(prefix, folder):
    run("cmake", "-S", ROOT / "examples/c", "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)


@pytest.mark.parametrize("build", [with_pkg_config, with_cmake])
def test_the_c_example_gives_the_commands_pixels(prefix, photo, tmp_path, build):
    build(prefix, tmp_path)
    ppm = save(tmp_path / "room.ppm", room()).read_bytes()
    result = run(tmp_path / "correct_ppm", "strength", "0.8", input=ppm)
    assert_array_equal(load(io.BytesIO(result)), pixels_by_command(photo, "--strength", "0.8"))
    refused = subprocess.run([tmp_path / "correct_ppm", "method", "magic"], input=ppm, capture_output=True)
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"no method magic" in refused.stderr


def test_the_debian_package_corrects_a_photo(photo, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (package,) = tmp_path.glob("evenlight_*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    usr = tmp_path / "root/usr"
    run(usr / "bin/evenlight", "correct", photo, "-o", tmp_path / "out.png")
    assert_array_equal(load(tmp_path / "out.png"), pixels_by_command(photo))
    assert (usr / "lib/frei0r-1/evenlight.so").is_file()

    # Every library that it links is in the package, or in one that the package depends on.
    fields = run("dpkg-deb", "--field", package, "Depends").decode()
    depends = set(fields.replace(",", " ").split())
    shipped = [path for path in usr.rglob("*.so*") if not path.is_symlink()]
    lines = run("objdump", "-p", usr / "bin/evenlight", *shipped).decode().splitlines()
    for library in {line.split()[1] for line in lines if "NEEDED" in line}:
        if not any(usr.rglob(library)):
            owners = run("dpkg-query", "--search", f"*/{library}").decode().splitlines()
            assert depends & {owner.split(":")[0] for owner in owners}, library
    assert not [line for line in lines if "PATH" in line and str(ROOT) in line]

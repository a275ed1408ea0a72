"""The installed package, the archive and the Debian package, as programs and users meet them."""

import io
import os
import shutil
import subprocess

import pytest
from numpy.testing import assert_array_equal
from support import BUILD, PINNED, ROOT, load, needs, pixels_by_command, room, run, save

CC = PINNED / "bin/x86_64-conda-linux-gnu-gcc"
STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
# The distribution's own may be older than the default one, and then brings an older C++ library.
COMPILERS = sorted({shutil.which("g++"), shutil.which("/usr/bin/g++")} - {None})

# Catches one of the library's errors, and counts the threads that a correction within a limit has started.
CALLER = """
#include <evenlight/evenlight.h>
#include <tbb/global_control.h>
#include <iostream>

int main() {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, 1);
  try {
    evenlight::Photo::open("gone.png");
  } catch (const evenlight::Error& error) {
    std::cout << error.what() << ", " << std::uncaught_exceptions() << ", ";
  }
  evenlight::Photo photo = evenlight::Photo::open("room.png");
  photo.correct(evenlight::Estimator());
  photo.save("out.png");
  std::cout << std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}
"""


def with_pkg_config(prefix, folder):
    found = os.environ | {"PKG_CONFIG_PATH": str(next(prefix.rglob("pkgconfig")))}
    flags = run("pkgconf", "--cflags", "--libs", "evenlight", env=found).decode().split()
    libraries = run("pkgconf", "--variable=libdir", "evenlight", env=found).decode().strip()
    run(
        CC,
        "-std=c23",
        *STRICT,
        ROOT / "examples/c/correct_ppm.c",
        *flags,
        f"-Wl,-rpath,{libraries}",
        "-o",
        folder / "correct_ppm",
    )


def with_cmake(prefix, folder):
    run(
        "cmake",
        "-S",
        ROOT / "examples/c",
        "-B",
        folder,
        "-GNinja",
        f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_C_COMPILER={CC}",
    )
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


@pytest.mark.parametrize(
    ("language", "standard", "header"), [("c", "c99", "evenlight_c.h"), ("c++", "c++20", "evenlight.h")]
)
def test_the_headers_need_no_later_standard_than_is_promised(prefix, language, standard, header):
    words = [f"-x{language}", f"-std={standard}", *STRICT, "-fsyntax-only", f"-I{prefix}/include", "-"]
    run(CC, *words, input=f"#include <evenlight/{header}>\n".encode())


@needs("g++")
@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_program_on_the_systems_cpp_library_shares_errors_and_threads(prefix, photo, tmp_path, compiler):
    (tmp_path / "caller.cpp").write_text(CALLER)
    (tmp_path / "tbb").symlink_to(PINNED / "include/tbb")
    (tmp_path / "oneapi").symlink_to(PINNED / "include/oneapi")
    libraries = [prefix / "lib/libevenlight.so", prefix / "lib/evenlight/libtbb.so.12"]
    search = [f"-Wl,-rpath,{library.parent}" for library in libraries]
    run(compiler, "-std=c++20", "-I.", f"-I{prefix}/include", "caller.cpp", *libraries, *search, cwd=tmp_path)
    assert run("./a.out", cwd=tmp_path) == b"gone.png: No such file or directory, 0, 1"
    assert_array_equal(load(tmp_path / "out.png"), pixels_by_command(photo))


def test_the_archive_runs_from_wherever_it_is_unpacked(unpacked, photo, tmp_path):
    for name in ("out.png", "out.avif", "out.dng", "out.jpg", "out.tif", "out.webp"):
        run(unpacked / "bin/evenlight", "correct", photo, "-o", tmp_path / name, env={})
        run(unpacked / "bin/evenlight", "estimate", tmp_path / name, env={})
    assert_array_equal(load(tmp_path / "out.png"), pixels_by_command(photo))
    for name in ("bin/evenlight", "lib/libevenlight.so", "lib/frei0r-1/evenlight.so"):
        loaded = [line.split(" => ") for line in run("ldd", unpacked / name, env={}).decode().splitlines()]
        foreign = {line[0].strip() for line in loaded if line[1:] and not line[1].startswith(str(unpacked))}
        assert {name.split(".")[0] for name in foreign} <= {
            "libc",
            "libdl",
            "libgcc_s",
            "libm",
            "libpthread",
            "librt",
        }


@needs("dpkg-shlibdeps")
@needs("file")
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

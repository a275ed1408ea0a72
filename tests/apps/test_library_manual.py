"""The manual's programs in C and C++, built against an installation that is made as the manual says."""

import os

import pytest
from code_blocks import code_blocks
from numpy.testing import assert_array_equal
from support import files_in, load, needs, pixels_by_command, room, run, save

# What the C++ examples leave out. The pixels come from standard input, and go to standard output.
AROUND = """
#include <evenlight/evenlight.h>
#include <iostream>

int main() {
  constexpr int width = 192, height = 128;
  static char pixels[width * height * 3];
  std::cin.read(pixels, sizeof pixels);
  EXAMPLES
  std::cout.write(pixels, sizeof pixels);
}
"""
PROJECT = "cmake_minimum_required(VERSION 4.4)\nproject(p CXX)\nadd_executable(my_program program.cpp)\n"


@pytest.fixture
def after_installing(prefix, tmp_path):
    """Runs commands in the shell that has followed the steps to install, of which `prefix` is the first."""
    first, *others = "".join(code_blocks("install.md", "sh")).splitlines()
    assert first == "scripts/package --prefix ~/.local"
    (tmp_path / ".local").symlink_to(prefix)
    home = os.environ | {"HOME": str(tmp_path)}
    return lambda commands: run("bash", "-ec", "\n".join([*others, commands]), cwd=tmp_path, env=home)


@needs("cc")
@needs("pkg-config")
def test_the_c_program_gives_the_commands_pixels(after_installing, tmp_path):
    photo = save(tmp_path / "room.jpg", room())
    (tmp_path / "program.c").write_text(*code_blocks("library.md", "c"))
    after_installing(*code_blocks("library.md", "sh"))
    run("./a.out", cwd=tmp_path)
    assert_array_equal(load(tmp_path / "even.jpg"), pixels_by_command(photo, "--keep-warmth", "0.3"))


@needs("g++")
def test_the_cpp_examples_give_the_commands_pixels(after_installing, photo, shoot, tmp_path):
    jpeg = save(tmp_path / "room.jpg", room())
    examples = "".join(code_blocks("library.md", "cpp"))
    (tmp_path / "program.cpp").write_text(AROUND.replace("EXAMPLES", examples))
    (tmp_path / "CMakeLists.txt").write_text(PROJECT + "".join(code_blocks("library.md", "cmake")))
    after_installing("cmake -B build -GNinja -DCMAKE_CXX_COMPILER=g++ && cmake --build build")
    pixels = run("build/my_program", cwd=tmp_path, input=room().tobytes())
    assert pixels == pixels_by_command(photo, "--strength", "0.8").tobytes()
    wanted = pixels_by_command(jpeg, "--keep-warmth", "0.3", "--quality", "92")
    assert_array_equal(load(tmp_path / "even.jpg"), wanted)
    assert files_in(tmp_path / "delivered") == files_in(shoot)

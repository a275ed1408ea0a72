"""The manual's commands run, its links resolve, and its reference agrees with the program."""

import json
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from browser import serving
from support import COMMAND, ROOT, room, run, save

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
# Their commands need an installation, an editor or ffmpeg, as the tests of those interfaces have.
OF_INTERFACES = {"editors", "install", "library", "python", "video"}
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page, language):
    return [text for name, text in FENCED.findall(page.read_text()) if name == language]


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    found = [re.match(r"(?:evenlight|\./run) (.*?)(?: +#.*)?$", line) for line in lines]
    return [match[1] for match in found if match]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def desk(tmp_path):
    """A folder with small versions of the files that the manual names."""
    photos = ["room", "examples/room", "bracket-1", "bracket-2", "shoot/a", "shoot/b", "kitchen/a"]
    for name in [*photos, "portfolio/a", "my-pairs/before/a", "my-pairs/after/a"]:
        save(tmp_path / f"{name}.jpg", room())
    # Its black level is 2048, which Pillow's 8 bits reach only as a multiple of 257.
    (tmp_path / "cube-plus").mkdir()
    linear = save(tmp_path / "linear.png", (10 + room(64, 64) // 6).astype(np.uint8))
    run(COMMAND, "correct", linear, "-o", tmp_path / "cube-plus/1.PNG", "--method", "none", "--depth", "16")
    (tmp_path / "cube-plus/cube+_gt.txt").write_text("0.3 0.4 0.3\n")
    (tmp_path / "runs/field").mkdir(parents=True)
    shutil.copy(ROOT / "models/field.safetensors", tmp_path / "runs/field/weights.safetensors")
    return tmp_path


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.stem not in OF_INTERFACES and commands(page)],
    ids=lambda page: page.name,
)
def test_each_command_runs(page, desk):
    for command in commands(page):
        if command.startswith("serve "):
            with serving(COMMAND, *command.split()[1:], cwd=desk):
                continue
        done = subprocess.run(
            ["bash", "-c", f'"$EVENLIGHT" {command}'],
            cwd=desk,
            env={**os.environ, "EVENLIGHT": str(COMMAND)},
            capture_output=True,
            timeout=120,
        )
        assert done.returncode == 0, f"{command}: {done.stderr.decode()}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_resolves(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", FENCED.sub("", page.read_text())):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_table_of_options_is_the_help():
    run(sys.executable, ROOT / "scripts/manual-options", "--check")


def test_the_manual_names_each_option_and_no_other():
    def options_in(*texts):
        return set(re.findall(r"(?<![\w-])--[a-z][\w-]*", " ".join(texts)))

    def options_of(*names):
        return options_in(*(run(COMMAND, name, "--help").decode() for name in names))

    pages = ["guide", "commands", "formats", "methods", "papers"]
    named = options_in(*((ROOT / f"docs/{page}.md").read_text() for page in pages))
    assert options_of("correct", "edit", "estimate") - named == set()
    unlisted = {"--rooms", "--judge"}  # the trainer's, and a default that the help leaves out
    assert named - options_of("correct", "edit", "estimate", "eval", "serve") == unlisted


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.stem != "CHANGELOG"], ids=lambda page: page.name
)
def test_each_script_and_source_that_is_named_exists(page):
    folders = "apps|bench|cmake|scripts|src|tests|toolchain|training"
    named = re.findall(rf"(?:`|^)((?:{folders})/[\w./-]+)", page.read_text(), re.MULTILINE)
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_all_that_can_be_dropped_is_listed():
    names = re.findall(r'k\w+ = "(.+)";', (ROOT / "src/io/extras.h").read_text())
    formats = (ROOT / "docs/formats.md").read_text()
    assert names
    assert [name for name in names if f"`{name}`" not in formats] == []


def test_the_edit_file_that_is_shown_opens(photo):
    (shown,) = blocks(ROOT / "docs/formats.md", "json")
    photo.with_name(f"{photo.name}.evenlight").write_text(shown)
    assert json.loads(run(COMMAND, "edit", photo))["options"] == json.loads(shown)["options"]

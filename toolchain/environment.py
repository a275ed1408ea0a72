"""Installs or pins sections of packages.ini. Run it as scripts/install."""

import argparse
import asyncio
import configparser
import os
import re
import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path

import rattler

PACKAGES = Path(__file__).with_name("packages.ini")
ROOT = PACKAGES.parents[1]
CHANNELS = ["conda-forge"]
PLATFORMS = [rattler.Subdir("linux-64"), rattler.Subdir("noarch")]
OLDEST_GLIBC = "2.28"

Section = configparser.SectionProxy


def lines(text: str) -> list[str]:
    return text.strip().splitlines()


def name_of(spec: str) -> str:
    return re.split(r"[ <>=\[]", spec)[0]


async def pin(section: Section) -> None:
    system = [
        rattler.GenericVirtualPackage(
            rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
        )
        for name, version in [("__glibc", OLDEST_GLIBC), ("__linux", "4.18"), ("__unix", "0")]
    ]

    async def solved(specs: list[str]) -> dict[str, rattler.RepoDataRecord]:
        solution = await rattler.solve(CHANNELS, specs, platforms=PLATFORMS, virtual_packages=system)
        return {record.name.normalized: record for record in solution}

    wanted = lines(section["wanted"])
    unreached = await solved(wanted)
    for name in section.get("newest", "").split():
        unreached[name] = (await solved([name]))[name]
    unused = section.get("without", "").split()
    names = [name_of(spec) for spec in wanted]
    pins = []
    while names:
        if record := unreached.pop(names.pop(), None):
            pins.append(f"  {record.name.normalized} {record.version} {record.build}\n")
            names += [
                name for name in map(name_of, record.depends) if not any(fnmatch(name, u) for u in unused)
            ]
    old = re.compile(rf"(^\[{section.name}\]\n(?:.+\n)*?pinned =\n)(?:  .+\n)*", re.MULTILINE)
    PACKAGES.write_text(old.sub(lambda found: found[1] + "".join(sorted(pins)), PACKAGES.read_text()))


async def install(section: Section) -> None:
    prefix = ROOT / ".deps" / section.name
    pins = lines(section["pinned"])
    # Packages have their folder's path written into them, so a checkout that has moved needs them anew.
    stamp = prefix / "pinned"
    state = "\n".join([str(prefix), *pins])
    if stamp.exists() and stamp.read_text() == state:
        return

    print(f"Installing {len(pins)} packages in .deps/{section.name}", file=sys.stderr)
    specs = ["{} =={} {}".format(*pin.split()) for pin in pins]
    found = await rattler.Gateway().query(CHANNELS, PLATFORMS, specs, recursive=False)
    records = {f"{one.name.normalized} {one.version} {one.build}": one for some in found for one in some}
    if missing := [pin for pin in pins if pin not in records]:
        sys.exit(f"conda-forge does not have {', '.join(missing)}")
    if prefix.exists():
        shutil.rmtree(prefix)
    if section.name == "build":
        forget_builds()
    await rattler.install([records[pin] for pin in pins], prefix, show_progress=False)
    escape_spaces(prefix)
    keep_licences(prefix)
    stamp.write_text(state)


def forget_builds() -> None:
    """Packages keep the dates on which they were made, so Ninja would not see that they have changed."""
    for build in ("build", "build/python", "build-lint", "build-sanitise"):
        for name in ("CMakeCache.txt", ".ninja_log"):
            (ROOT / build / name).unlink(missing_ok=True)
        for name in ("CMakeFiles", "lib"):
            shutil.rmtree(ROOT / build / name, ignore_errors=True)


def escape_spaces(prefix: Path) -> None:
    """GCC and pkg-config would take a space in the checkout's path for the path's end."""
    plain = bytes(prefix)
    for path in [*prefix.glob("lib/gcc/*/*/specs"), *prefix.glob("*/pkgconfig/*.pc")]:
        if plain in (text := path.read_bytes()):
            path.write_bytes(text.replace(plain, plain.replace(b" ", rb"\ ")))


def keep_licences(prefix: Path) -> None:
    for path in prefix.glob("conda-meta/*.json"):
        package = rattler.PrefixRecord.from_path(path)
        licences = Path(package.extracted_package_dir or "") / "info/licenses"
        if not licences.is_dir():
            licences = prefix / "share/licenses/gcc"  # GCC's packages have theirs in common
        if licences.is_dir():
            shutil.copytree(licences, prefix / "licences" / package.name.normalized)


def main() -> None:
    packages = configparser.ConfigParser()
    packages.read(PACKAGES)
    parser = argparse.ArgumentParser(prog="scripts/install", description=__doc__)
    parser.add_argument("sections", nargs="+", choices=packages.sections())
    parser.add_argument("--pin", action="store_true", help="choose the newest versions, and install nothing")
    arguments = parser.parse_args()
    for name in arguments.sections:
        asyncio.run((pin if arguments.pin else install)(packages[name]))
    os._exit(0)  # rattler's threads may abort a Python that is shutting down


if __name__ == "__main__":
    main()

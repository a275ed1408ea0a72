"""Replaces each table of a page with the one that a benchmark printed under the same heading."""

import re
import sys
from pathlib import Path

TABLE = re.compile(r"^(#+ (?P<title>.+)\n\n)(?P<table>(?:\|.*\n)+)", re.MULTILINE)


def main() -> None:
    printed, page = map(Path, sys.argv[1:])
    tables = {found["title"]: found["table"] for found in TABLE.finditer(printed.read_text())}
    page.write_text(TABLE.sub(lambda old: old[1] + tables[old["title"]], page.read_text()))


if __name__ == "__main__":
    main()

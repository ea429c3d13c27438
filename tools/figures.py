#!/usr/bin/env python3
"""Regenerates every table, picture and piece of code in the README and docs/.

A page marks each place with `<!-- figure NAME -->` or `<!-- code REQUEST -->`, and `<!-- end -->`.
excerpts.py explains a request. A figure named `profile ARGUMENTS` is a run of hotspots.py.
"""

import argparse
import os
import re
import shutil
import sys
from pathlib import Path

import chart
import mechanisms
import runs
from excerpts import excerpt
from instructions import output, program
from markdown import block
from measure import WORKLOADS, measure
from tables import tables
from tour import Tour


def show(boards: str, *options: str) -> str:
    return program("show", "--svg", *options, given=boards)


def pictures_of_boards(tour: Tour) -> dict[str, str]:
    pictures = {
        "solution": show(Path("examples/board.txt").read_text()),
        "tour-solution": show(tour.text),
        "tour-tree": mechanisms.tree(tour),
        "tour-batch": mechanisms.batch(tour),
        "tour-flood": mechanisms.flood(tour),
        "tour-runs": runs.draw(tour.text),
    }
    records = Path("docs/hardest.md").read_text()
    for side, rows in re.findall(r"```text\n(\d+) \1\n(.*?)```", records, re.DOTALL):
        pictures[f"hardest-{side}"] = show(rows, "--moves", "")
    return pictures


def profiles(pages: list[Path]) -> dict[str, str]:
    """Each profile that a page asks for, under its command."""
    figures = {}
    for page in pages:
        for arguments in re.findall(r"<!-- figure profile (.*) -->", page.read_text()):
            printed = output("tools/hotspots.py", *arguments.split())
            command = f"```sh\ntools/hotspots.py {arguments}\n```"
            figures[f"profile {arguments}"] = f"{command}\n\n{block(printed.splitlines())}"
    return figures


def filled(page: str, figures: dict[str, str], is_timed: bool) -> str:
    def fill(place: re.Match[str]) -> str:
        start, kind, name, end = place.groups()
        may_be_missing = name.startswith("avx512") or not (is_timed or name.startswith("tour-"))
        # A figure that this run has not made keeps its old text, so it must have some.
        has_old_text = place[0] != start + end
        if kind == "figure" and name not in figures and may_be_missing and has_old_text:
            return place[0]
        return f"{start}\n{excerpt(name) if kind == 'code' else figures[name]}\n\n{end}"

    return re.sub(
        r"(<!-- (figure|code) ([^\n]+) -->\n).*?(<!-- end -->)", fill, page, flags=re.DOTALL
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--untimed", action="store_true", help="leave the measured figures alone")
    parser.add_argument("--check", action="store_true", help="fail if anything untimed is stale")
    options = parser.parse_args()
    is_timed = not (options.untimed or options.check)
    if is_timed and not shutil.which("valgrind"):
        sys.exit("valgrind is needed to count instructions")
    os.chdir(Path(__file__).resolve().parents[1])

    pages, tour = [Path("README.md"), *Path("docs").rglob("*.md")], Tour()
    figures, pictures = tour.figures(), pictures_of_boards(tour)
    if is_timed:
        results = measure()
        figures |= tables(results) | profiles(pages)
        ladder = results.speedups["ladder"]
        speedups = {w: {row: ladder[row][w] for row in results.ideas} for w in WORKLOADS}
        pictures["ladder"] = chart.ladder(results.ideas, speedups, results.machine)

    files = {Path(f"docs/img/{name}.svg"): picture for name, picture in pictures.items()}
    for page in pages:
        files[page] = filled(page.read_text(), figures, is_timed)
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    for path in stale:
        if options.check:
            print(f"{path} is stale: run tools/figures.py --untimed", file=sys.stderr)
        else:
            path.write_text(files[path])
    return 1 if options.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())

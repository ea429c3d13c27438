#!/usr/bin/env python3
"""Profiles a row of `cargo bench` by source line, or shows the machine code of one line.

Valgrind counts each instruction by its address, and addr2line gives the chain of inlined calls that
led to it. The innermost line of this crate gets the count, and not the intrinsic that it calls.
"""

import argparse
import os
import re
from collections import Counter
from linecache import getline
from pathlib import Path

from instructions import Counts, bench, by_address, output

BOARDS = 2000
# The instructions that are shown before and after a line's hottest.
AROUND = 6


def source_lines(addresses: list[int]) -> dict[int, list[tuple[str, int]]]:
    """For each address, this crate's lines in its chain, from the innermost on."""
    chains = output("addr2line", "-aie", bench(), given="\n".join(map(hex, addresses)))
    own = re.compile(rf"^{re.escape(os.getcwd())}/(src/\S+):([1-9]\d*)", re.MULTILINE)
    lines = ([(path, int(n)) for path, n in own.findall(it)] for it in chains.split("\n0x"))
    return dict(zip(addresses, lines))


def print_profile(costs: dict[int, Counts], options: argparse.Namespace) -> None:
    instructions: Counter[str] = Counter()
    mispredictions: Counter[str] = Counter()
    for address, lines in source_lines(list(costs)).items():
        place = "other code, such as memset"
        for path, line in lines[:1]:
            place = path if options.files else f"{path}:{line}  {getline(path, line).strip()[:48]}"
        instructions.update({place: costs[address].instructions})
        mispredictions.update({place: costs[address].mispredictions})
    row = "{:12,.0f}  {:14.1f}  {}".format
    print("instructions  mispredictions")
    print(row(instructions.total(), mispredictions.total(), "per board"))
    for place, _ in (mispredictions if options.misses else instructions).most_common(options.top):
        print(row(instructions[place], mispredictions[place], place))


def print_code(costs: dict[int, Counts], text: str) -> None:
    chains = source_lines(list(costs))
    own = [at for at in costs if any(text in getline(*line) for line in chains[at])]
    if not own:
        raise SystemExit(f"no line with {text!r} was run")
    hottest = max(own, key=lambda at: (costs[at].mispredictions, costs[at].instructions))
    around = [at for at in sorted(costs) if abs(at - hottest) < 16 * AROUND]
    around = around[max(0, around.index(hottest) - AROUND) :][: 2 * AROUND + 1]
    span = [f"--start-address={around[0]}", f"--stop-address={around[-1] + 16}"]
    listing = output("objdump", "-d", "-Mintel", "--no-show-raw-insn", *span, bench())
    for address, code in re.findall(r"^ +(\w+):\t([^<#\n]*)", listing, re.MULTILINE):
        if (at := int(address, 16)) in around:
            print(">" if at in own else " ", code.rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("row", help="such as naive, avx2 or batch-avx2")
    parser.add_argument("workload", choices=["random", "deep", "wide", "mixed", "large"])
    parser.add_argument("--misses", action="store_true", help="sort by mispredictions")
    parser.add_argument("--files", action="store_true", help="add up each file's lines")
    parser.add_argument("--top", type=int, default=5, help="how many lines to list")
    parser.add_argument(
        "--code", metavar="TEXT", help="show the machine code of the line with TEXT"
    )
    options = parser.parse_args()
    os.chdir(Path(__file__).resolve().parents[1])
    # Source lines need debug information. It changes no instruction, but would undo other builds.
    os.environ.update(CARGO_PROFILE_BENCH_DEBUG="line-tables-only", CARGO_TARGET_DIR="target/lines")
    costs = by_address(options.row, options.workload, BOARDS)
    if options.code:
        print_code(costs, options.code)
    else:
        print_profile(costs, options)


if __name__ == "__main__":
    main()

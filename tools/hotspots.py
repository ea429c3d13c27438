#!/usr/bin/env python3
"""Profiles a row of `cargo bench` or of a racing example by source line, or shows the machine code
of one line.

Valgrind counts each instruction by its address, and addr2line gives the chain of inlined calls that
led to it. The innermost line of this crate gets the count, and not the intrinsic that it calls. In
an example, a line also gets the cost of its calls into libraries.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from linecache import getline

from crates import ROOT, write_racing_crate
from instructions import Profile, boards_file, built, of_row, output, run_counted

BOARDS = 2000
# The instructions that are shown before and after a line's hottest.
AROUND = 6
# The rows of the examples, and the workloads whose boards they take.
EXAMPLES = {"mine": ["random", "deep", "wide"], "example": ["random", "deep", "wide", "mixed"]}

# For each address, the lines in its chain that are of interest, from the innermost on.
Chains = dict[int, list[tuple[str, int]]]


def source_lines(profile: Profile, folder: str) -> Chains:
    addresses = list(profile.own)
    chains = output("addr2line", "-aie", profile.program, given="\n".join(map(hex, addresses)))
    root = re.escape(os.getcwd())
    own = re.compile(rf"^{root}/(?:tools/\.\./)?({folder}/\S+):([1-9]\d*)", re.MULTILINE)
    lines = ([(path, int(n)) for path, n in own.findall(it)] for it in chains.split("\n0x"))
    return dict(zip(addresses, lines))


def print_profile(profile: Profile, chains: Chains, options: argparse.Namespace) -> None:
    costs = [(address, cost) for address, cost in profile.own.items() if chains[address]]
    if options.row in EXAMPLES:
        # A function with lines of the example is counted by those, and not at its call.
        with_lines = {profile.functions[address] for address, _ in costs}
        for (address, callee), cost in profile.calls.items():
            if chains.get(address) and callee not in with_lines:
                costs.append((address, cost))

    instructions: Counter[str] = Counter()
    mispredictions: Counter[str] = Counter()
    for address, cost in costs:
        path, line = chains[address][0]
        place = path if options.files else f"{path}:{line}  {getline(path, line).strip()[:48]}"
        instructions.update({place: cost.instructions})
        mispredictions.update({place: cost.mispredictions})
    rest, every = "other code, such as memset", profile.own.values()
    instructions.update({rest: sum(it.instructions for it in every) - instructions.total()})
    mispredictions.update({rest: sum(it.mispredictions for it in every) - mispredictions.total()})

    row = "{:12,.0f}  {:14.1f}  {}".format
    print("instructions  mispredictions")
    print(row(instructions.total(), mispredictions.total(), "per board"))
    for place, _ in (mispredictions if options.misses else instructions).most_common(options.top):
        print(row(instructions[place], mispredictions[place], place))


def print_code(profile: Profile, chains: Chains, text: str) -> None:
    costs = profile.own
    own = [at for at in costs if any(text in getline(*line) for line in chains[at])]
    if not own:
        raise SystemExit(f"no line with {text!r} was run")
    hottest = max(own, key=lambda at: (costs[at].mispredictions, costs[at].instructions))
    around = [at for at in sorted(costs) if abs(at - hottest) < 16 * AROUND]
    around = around[max(0, around.index(hottest) - AROUND) :][: 2 * AROUND + 1]
    span = [f"--start-address={around[0]}", f"--stop-address={around[-1] + 16}"]
    listing = output("objdump", "-d", "-Mintel", "--no-show-raw-insn", *span, profile.program)
    for address, code in re.findall(r"^ +(\w+):\t([^<#\n]*)", listing, re.MULTILINE):
        if (at := int(address, 16)) in around:
            print(">" if at in own else " ", code.rstrip())


def measure(row: str, workload: str) -> Profile:
    # Source lines need debug information. It changes no instruction, but would undo other builds.
    os.environ.update(CARGO_PROFILE_BENCH_DEBUG="line-tables-only", CARGO_TARGET_DIR="target/lines")
    print("Building with line tables, and then running under valgrind.", file=sys.stderr)
    if row not in EXAMPLES:
        return of_row(row, workload, BOARDS)
    crate = write_racing_crate("counted", ROOT / "tools" / "counted.rs", debug="line-tables-only")
    program = built("bin", "build", "--release", *crate)
    return run_counted(program, row, boards_file(program, workload, BOARDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "row",
        help="mine for examples/race.rs, example for examples/batch.rs, or a rung such as naive",
    )
    parser.add_argument("workload", choices=["random", "deep", "wide", "mixed", "13x13", "large"])
    parser.add_argument("--misses", action="store_true", help="sort by mispredictions")
    parser.add_argument("--files", action="store_true", help="add up each file's lines")
    parser.add_argument("--top", type=int, default=5, help="how many lines to list")
    parser.add_argument(
        "--code", metavar="TEXT", help="show the machine code of the line with TEXT"
    )
    options = parser.parse_args()
    if options.workload not in EXAMPLES.get(options.row, [options.workload]):
        parser.error(f"{options.row} does not take the boards of {options.workload}")
    for tool in ["valgrind", "addr2line", "objdump"]:
        if not shutil.which(tool):
            sys.exit(f"{tool} is missing: install valgrind and binutils")
    os.chdir(ROOT)
    try:
        profile = measure(options.row, options.workload)
    except subprocess.CalledProcessError:
        # The command has said why.
        sys.exit(1)
    chains = source_lines(profile, "examples" if options.row in EXAMPLES else "src")
    if options.code:
        print_code(profile, chains, options.code)
    else:
        print_profile(profile, chains, options)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Prints examples/race.rs as it is after an exercise of the write-up, or races all the solutions.

A solution is a patch in examples/exercises, as `diff -u` writes it. Only the last is kept whole, so
the others come from undoing patches, whatever you have done to your own file.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from crates import ROOT, write_racing_crate
from instructions import output

PATCHES = sorted((ROOT / "examples" / "exercises").glob("*.patch"))
SOURCE = ROOT / "target" / "exercises" / "src"


def solution(exercise: int) -> str:
    with TemporaryDirectory() as folder:
        file = Path(folder, "examples", "race.rs")
        file.parent.mkdir()
        shutil.copy(ROOT / "examples" / "exercises" / "finished.rs", file)
        for patch in reversed(PATCHES[exercise:]):
            output("git", "apply", "--reverse", patch, folder=folder)
        return file.read_text(encoding="utf-8")


def write_source() -> None:
    """A program that pairs each solution with the one before."""
    SOURCE.mkdir(parents=True, exist_ok=True)
    modules, pairs = "", ""
    for exercise in range(len(PATCHES) + 1):
        (SOURCE / f"step_{exercise}.rs").write_text(solution(exercise), encoding="utf-8")
        modules += f"#[allow(dead_code)] mod step_{exercise};\n"
        if exercise > 0:
            solvers = f"step_{exercise - 1}::my_solver, step_{exercise}::my_solver"
            pairs += f'println!("{{}}", marble_escape::ladder::race_pair({solvers}).unwrap());\n'
    (SOURCE / "main.rs").write_text(f"{modules}fn main() {{\n{pairs}}}\n")


def gains() -> dict[str, list[float]]:
    """Each solution's speed over the one before, on each workload. A wrong answer is an error."""
    write_source()
    crate = write_racing_crate("exercises", SOURCE / "main.rs")
    rows = re.findall(r"^mine .*", output("cargo", "run", "--release", *crate), re.MULTILINE)
    return {
        patch.stem: [float(ratio) for ratio in re.findall(r"([\d.]+)x", row)]
        for patch, row in zip(PATCHES, rows, strict=True)
    }


def race() -> None:
    measured = gains()
    print(f"{'over the exercise before':26}  random    deep    wide")
    for exercise, ratios in measured.items():
        print(f"{exercise:26}" + "".join(f"{ratio:7.2f}x" for ratio in ratios))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group(required=True)
    exercises = range(len(PATCHES) + 1)
    choice.add_argument("exercise", nargs="?", type=int, choices=exercises, help="0 is the start")
    choice.add_argument("--race", action="store_true", help="check and time every solution")
    options = parser.parse_args()
    if options.race:
        race()
    else:
        sys.stdout.buffer.write(solution(options.exercise).encode())


if __name__ == "__main__":
    main()

"""Runs the benchmarks and valgrind, and holds what they measured."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import exercises
from commands import time_commands
from instructions import Counts, bench, count, output, scratch

WORKLOADS = ["random", "deep", "wide"]
COUNTED_BOARDS = 10_000
# Each kernel has a row for each back end, whose name follows one of these prefixes.
TREE = "tree-"
BATCH = "batch-"
# The row that many CPUs cannot run, nor valgrind.
AVX512 = "batch-avx512"
# The group that has the steps of examples/batch.rs.
SMALL_KERNEL = "teaching-kernel"

# By group, row and column.
Cells = dict[str, dict[str, dict[str, float]]]


@dataclass
class Results:
    machine: str
    # The idea of each row of the ladder, from the bottom up.
    ideas: dict[str, str]
    nanoseconds: Cells
    # The median of the paired ratios to `naive`, in the groups that have it.
    speedups: Cells
    # By workload: see `facts` in benches/solve/figures.rs.
    facts: dict[str, Any]
    # On `random`, for each row of the ladder and of the small kernel that valgrind can run.
    counts: dict[str, Counts]
    # By interface, call and figure.
    bindings: Cells
    # By exercise: its solution's gain on each workload.
    exercises: dict[str, list[float]]


def in_python() -> Any:
    environment = scratch("venv")
    output(sys.executable, "-m", "venv", "--clear", environment)
    output(environment / "bin/pip", "install", "--quiet", "./bindings/python")
    library = "--release --lib --no-default-features --features capi --crate-type cdylib"
    output("cargo", "rustc", "--quiet", *library.split())
    benchmark = ["bindings/python/benchmark.py", "target/release/libmarble_escape.so"]
    return json.loads(output(environment / "bin/python", *benchmark))


def in_javascript() -> Any:
    output("bindings/js/build")
    # Within its own folder, a package can be imported by its name.
    benchmark = Path("bindings/js/benchmark.mjs").read_text()
    return json.loads(output("node", "--input-type=module", given=benchmark, folder="target/npm"))


def measure() -> Results:
    criterion = scratch("criterion")
    everything = ["cargo", "bench", "--", ".", "--discard-baseline"]
    subprocess.run(everything, env=os.environ | {"CRITERION_HOME": str(criterion)}, check=True)
    run = json.loads((criterion / "speed-ups.json").read_text())
    facts = json.loads(output(bench(), "--print-facts"))

    def cells(key: str) -> Cells:
        groups: Cells = {}
        for case in run["cases"]:
            row = groups.setdefault(case["group"], {}).setdefault(case["row"], {})
            row[case["column"]] = case[key]
        return groups

    ideas = {rung["name"]: rung["idea"] for rung in facts["rungs"]}
    print("Counting under valgrind")
    times, speedups = cells("ns"), cells("speed_up")
    rows = {*ideas, *times[SMALL_KERNEL]} - {AVX512}
    counts = {row: count(row, "random", COUNTED_BOARDS) for row in rows}
    print("Timing the packages and the program")
    bindings = {"python": in_python(), "javascript": in_javascript(), "commands": time_commands()}
    machine = f"{run['cpu']} with the back end {run['backend']}, {run['compiler']}"
    print("Timing the exercises")
    gains = exercises.gains()
    return Results(machine, ideas, times, speedups, facts["workloads"], counts, bindings, gains)

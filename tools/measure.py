"""Runs the benchmarks and valgrind, and holds what they measured."""

import json
import platform
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from instructions import Counts, count, output, scratch

WORKLOADS = ["random", "deep", "wide"]
COUNTED_BOARDS = 10_000
# The row that many CPUs cannot run, nor valgrind.
AVX512 = "batch-avx512"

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
    # By row and workload, where valgrind can run the row.
    counts: dict[str, dict[str, Counts]]
    # By language, call and figure.
    bindings: Cells


def machine() -> str:
    cpu, cpuinfo = platform.processor(), Path("/proc/cpuinfo")
    pairs = re.findall(
        r"^(.+?)\s*: (.*)$", cpuinfo.read_text() if cpuinfo.exists() else "", re.MULTILINE
    )
    if "model name" in (fields := dict(pairs)):
        # A virtual machine hides the model's number, but not its family.
        cpu = f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
    return f"{cpu}, {' '.join(output('rustc', '--version').split()[:2])}"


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
    scratch("results.json").unlink(missing_ok=True)
    subprocess.run(["cargo", "bench"], check=True)
    run = json.loads(scratch("results.json").read_text())

    def cells(key: str) -> Cells:
        groups: Cells = {}
        for time in run["times"]:
            row = groups.setdefault(time["group"], {}).setdefault(time["row"], {})
            row[time["column"]] = time[key]
        return groups

    ideas = {rung["name"]: rung["idea"] for rung in run["rungs"]}
    for row in cells("ns")["ladder"]:
        ideas.setdefault(row, "the batch kernel: many boards in a call")
    print("Counting under valgrind")
    counts = {
        row: {workload: count(row, workload, COUNTED_BOARDS) for workload in WORKLOADS}
        for row in ideas
        if row != AVX512
    }
    print("Timing the packages")
    bindings = {"python": in_python(), "javascript": in_javascript()}
    return Results(machine(), ideas, cells("ns"), cells("x"), run["workloads"], counts, bindings)

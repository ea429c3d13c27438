"""Runs the benchmarks and valgrind, and holds what they measured."""

import json
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WORKLOADS = ["random", "deep", "wide"]


@dataclass
class Results:
    machine: str
    # The idea of each rung, from the bottom up.
    ideas: dict[str, str]
    # Nanoseconds, by group, row and column.
    times: dict[str, dict[str, dict[str, float]]]
    # By workload: see `facts` in benches/solve/summary.rs.
    facts: dict[str, Any]
    # By rung and workload, for each board. None where valgrind cannot run the rung.
    instructions: dict[str, dict[str, float | None]]

    def speedup(self, rung: str, workload: str) -> float:
        return self.times["ladder"]["naive"][workload] / self.times["ladder"][rung][workload]


def output(*command: str | Path, given: str = "") -> str:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def machine() -> str:
    cpu, cpuinfo = platform.processor(), Path("/proc/cpuinfo")
    pairs = re.findall(
        r"^(.+?)\s*: (.*)$", cpuinfo.read_text() if cpuinfo.exists() else "", re.MULTILINE
    )
    if "model name" in (fields := dict(pairs)):
        # A virtual machine hides the model's number, but not its family.
        cpu = f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"
    return f"{cpu}, {' '.join(output('rustc', '--version').split()[:2])}"


def instructions(bench: Path, folder: Path, rung: str, workload: str) -> float | None:
    if rung == "avx512":
        return None
    texts = json.loads((folder / f"{workload}.json").read_text())
    texts = texts[:40] if rung == "brute-force" else texts
    sample, profile = folder / "sample.json", folder / "callgrind.out"
    sample.write_text(json.dumps(texts))
    callgrind = [
        "--tool=callgrind",
        "--toggle-collect=*counted_pass*",
        f"--callgrind-out-file={profile}",
    ]
    output("valgrind", "--quiet", *callgrind, bench, "--count-instructions", rung, sample)
    return int(profile.read_text().split("\ntotals:")[1]) / len(texts)


def measure() -> Results:
    subprocess.run(["cargo", "bench"], check=True)
    built = output("cargo", "bench", "--no-run", "--quiet", "--message-format=json")
    artifacts = [line for line in map(json.loads, built.splitlines()) if line.get("executable")]
    bench = next(
        Path(line["executable"]) for line in artifacts if "bench" in line["target"]["kind"]
    )
    folder = bench.parents[2] / "tmp"
    run = json.loads((folder / "results.json").read_text())

    times: dict[str, dict[str, dict[str, float]]] = {}
    for time in run["times"]:
        times.setdefault(time["group"], {}).setdefault(time["row"], {})[time["column"]] = time["ns"]
    ideas = {rung["name"]: rung["idea"] for rung in run["rungs"]}
    print("Counting instructions under valgrind")
    counts = {
        rung: {workload: instructions(bench, folder, rung, workload) for workload in WORKLOADS}
        for rung in ideas
    }
    return Results(machine(), ideas, times, run["workloads"], counts)

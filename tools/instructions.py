"""Counts instructions and simulated mispredictions under valgrind, which gives the same figures on
a quiet and a busy machine. It hides AVX-512 from the program, so the default back end is AVX2."""

import json
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

NO_LIMIT = 2**32 - 1


def output(*command: str | Path, given: str = "", folder: str = ".") -> str:
    return subprocess.run(
        command, input=given, cwd=folder, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def program(*arguments: str | Path, given: str = "") -> str:
    """As `cargo test` builds it. Nothing that it does here is measured."""
    return output("cargo", "run", "--profile=test", "--quiet", "--", *arguments, given=given)


@cache
def bench() -> Path:
    """Builds the program of `cargo bench`."""
    built = output("cargo", "bench", "--no-run", "--quiet", "--message-format=json")
    artifacts = [line for line in map(json.loads, built.splitlines()) if line.get("executable")]
    return next(Path(line["executable"]) for line in artifacts if "bench" in line["target"]["kind"])


def scratch(name: str) -> Path:
    folder = bench().parents[2] / "tmp"
    folder.mkdir(exist_ok=True)
    return folder / name


@cache
def boards_file(workload: str, boards: int) -> Path:
    path = scratch(f"{workload}-{boards}.txt")
    path.write_text(output(bench(), "--print-boards", workload, str(boards)))
    return path


@dataclass
class Counts:
    """Means for one board."""

    instructions: float
    mispredictions: float


def count(row: str, workload: str, boards: int, limit: int = 10) -> Counts:
    """Runs a row of `cargo bench` on the first boards of a workload."""
    profile = scratch("callgrind.out")
    callgrind = [
        "--tool=callgrind",
        "--branch-sim=yes",
        "--toggle-collect=*counted_pass*",
        f"--callgrind-out-file={profile}",
    ]
    case = ["--count-instructions", row, str(limit), str(boards_file(workload, boards))]
    items = int(output("valgrind", "--quiet", *callgrind, bench(), *case))
    fields = dict(line.split(":", 1) for line in profile.read_text().splitlines() if ":" in line)
    events = dict(zip(fields["events"].split(), map(int, fields["totals"].split())))
    mispredictions = events.get("Bcm", 0) + events.get("Bim", 0)
    return Counts(events.get("Ir", 0) / items, mispredictions / items)

"""Counts instructions and simulated mispredictions under valgrind, which gives the same figures on
a quiet and a busy machine. It hides AVX-512 from the program, so the default back end is AVX2."""

import json
import subprocess
from collections import defaultdict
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

    instructions: float = 0
    mispredictions: float = 0


def by_address(row: str, workload: str, boards: int, limit: int = 10) -> dict[int, Counts]:
    """Runs a row of `cargo bench` on the first boards of a workload. Shared libraries are at 0."""
    profile = scratch("callgrind.out")
    callgrind = [
        "--tool=callgrind",
        "--branch-sim=yes",
        "--toggle-collect=*counted_pass*",
        # A line for each instruction, with nothing abbreviated.
        "--dump-instr=yes",
        "--dump-line=no",
        "--compress-pos=no",
        "--compress-strings=no",
        f"--callgrind-out-file={profile}",
    ]
    case = ["--count-instructions", row, str(limit), str(boards_file(workload, boards))]
    items = int(output("valgrind", "--quiet", *callgrind, bench(), *case))
    costs: defaultdict[int, Counts] = defaultdict(Counts)
    is_own, lines = False, iter(profile.read_text().splitlines())
    for line in lines:
        if line.startswith("ob="):
            is_own = line.endswith(bench().name)
        elif line.startswith("calls="):
            next(lines)  # The whole call's cost, which its own lines have too.
        elif line.startswith("0x"):
            address, *events = (int(word, 0) for word in line.split())
            cost = costs[address if is_own else 0]
            # Instructions, then branches and their misses: the conditional, and the indirect.
            cost.instructions += sum(events[:1]) / items
            cost.mispredictions += sum(events[2::2]) / items
    return costs


def count(row: str, workload: str, boards: int, limit: int = 10) -> Counts:
    costs = by_address(row, workload, boards, limit).values()
    return Counts(sum(it.instructions for it in costs), sum(it.mispredictions for it in costs))

"""Counts instructions under valgrind, which gives the same figures on a quiet and a busy machine.

Valgrind hides AVX-512 from the program, so the default back end is AVX2 here.
"""

import json
import subprocess
from pathlib import Path

NO_LIMIT = 2**32 - 1


def output(*command: str | Path, given: str = "") -> str:
    return subprocess.run(
        command, input=given, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


class Counter:
    """Builds the benchmarks, and counts their rows on the first `boards` of a workload."""

    def __init__(self, boards: int) -> None:
        built = output("cargo", "bench", "--no-run", "--quiet", "--message-format=json")
        artifacts = [line for line in map(json.loads, built.splitlines()) if line.get("executable")]
        self.bench = next(
            Path(line["executable"]) for line in artifacts if "bench" in line["target"]["kind"]
        )
        self.folder = self.bench.parents[2] / "tmp"
        self.folder.mkdir(exist_ok=True)
        self.boards = boards
        self.files: dict[str, Path] = {}

    def per_board(self, row: str, workload: str, limit: int = 10) -> float:
        profile = self.folder / "callgrind.out"
        callgrind = [
            "--tool=callgrind",
            "--toggle-collect=*counted_pass*",
            f"--callgrind-out-file={profile}",
        ]
        case = ["--count-instructions", row, str(limit), str(self.file(workload))]
        boards = output("valgrind", "--quiet", *callgrind, self.bench, *case)
        return int(profile.read_text().split("\ntotals:")[1]) / int(boards)

    def file(self, workload: str) -> Path:
        if workload not in self.files:
            self.files[workload] = self.folder / f"{workload}.txt"
            text = output(self.bench, "--print-boards", workload, str(self.boards))
            self.files[workload].write_text(text)
        return self.files[workload]

#!/usr/bin/env python3
"""Times the program's commands on one file of boards, and prints JSON: ns for a board, by command.

The commands take turns, their output goes to a file, and each figure is the median CPU time of its
rounds. The tests check what the commands print.
"""

import json
import os
import resource
import statistics
import subprocess
from pathlib import Path

from instructions import built, output, scratch

BOARDS = 50_000
ROUNDS = 5
COMMANDS = ["solve --threads 1", "show", "show --svg", "analyze", "analyze --format json"]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_commands() -> dict[str, dict[str, float]]:
    program, boards = built("bin", "build", "--release"), scratch("boards-for-commands.txt")
    boards.write_text(output(program, "generate", "--size", "10x10", "--count", str(BOARDS)))

    def nanoseconds(command: str) -> float:
        start = cpu_seconds_of_children()
        with scratch("output-of-commands.txt").open("wb") as file:
            subprocess.run([program, *command.split(), boards], stdout=file, check=True)
        return (cpu_seconds_of_children() - start) * 1e9 / BOARDS

    rounds = [[nanoseconds(command) for command in COMMANDS] for _ in range(ROUNDS)]
    return {
        command: {"ns": round(statistics.median(times))}
        for command, times in zip(COMMANDS, zip(*rounds))
    }


if __name__ == "__main__":
    os.chdir(Path(__file__).resolve().parents[1])
    print(json.dumps(time_commands()))

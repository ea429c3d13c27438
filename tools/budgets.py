#!/usr/bin/env python3
"""Fails when a production path takes more instructions than its budget. Needs valgrind and AVX2.

A budget is about a tenth above the count, which leaves room for another compiler. A count far
below its budget fails too: that budget no longer guards anything, or nothing was counted.
"""

import os
import sys
from pathlib import Path

from instructions import NO_LIMIT, Counter

BOARDS = 2000
LEAST_SHARE = 0.75

# The row of `cargo bench`, the workload, the limit, and the instructions for a board.
BUDGETS = [
    ("parse_and_solve", "random", 10, 1000),
    ("parse_and_solve", "deep", 10, 1800),
    ("parse_and_solve", "wide", 10, 2140),
    ("parse_and_solve", "random", NO_LIMIT, 2630),
    ("parse_and_solve", "large", NO_LIMIT, 5270),
    ("parse, then min_tilts", "random", 10, 1050),
    ("parse, then moves", "random", 10, 1150),
    ("Reader, then min_tilts", "random", 10, 1280),
    ("general", "random", 10, 3320),
    ("general", "wide", 10, 11300),
]


def main() -> int:
    os.chdir(Path(__file__).resolve().parents[1])
    os.environ.pop("MARBLE_ESCAPE_BACKEND", None)
    counter, failures = Counter(BOARDS), 0
    for row, workload, limit, budget in BUDGETS:
        count = counter.per_board(row, workload, limit)
        verdict = "OVER" if count > budget else "FAR UNDER" if count < LEAST_SHARE * budget else "ok"
        failures += verdict != "ok"
        case = f"{row}, {workload}" + (", no limit" if limit == NO_LIMIT else "")
        print(f"{case:50} {count:7,.0f} of {budget:6,}  {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

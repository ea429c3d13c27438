#!/usr/bin/env python3
"""Fails when a production path takes more instructions than its budget. Needs valgrind and AVX2.

A budget is about a tenth above the count, which leaves room for another compiler. A count far
below its budget fails too: that budget no longer guards anything, or nothing was counted.
"""

import os
import sys
from pathlib import Path

from instructions import NO_LIMIT, count

BOARDS = 2000
LEAST_SHARE = 0.75

# The row of `cargo bench`, the workload, the limit, and the instructions for a board.
BUDGETS = [
    ("parse_and_solve", "random", 10, 1010),
    ("parse_and_solve", "deep", 10, 1770),
    ("parse_and_solve", "wide", 10, 2080),
    ("parse_and_solve", "mixed", 10, 1240),
    ("parse_and_solve", "random", NO_LIMIT, 1700),
    ("parse_and_solve", "13x13", NO_LIMIT, 8130),
    ("parse_and_solve", "large", NO_LIMIT, 3070),
    ("parse_and_solve, no size", "random", 10, 1100),
    ("parse, then min_tilts", "random", 10, 1040),
    ("parse, then moves", "random", 10, 1170),
    # Valgrind counts an instruction for each byte of the buffer that is zeroed: 140 a board here.
    ("Reader, then min_tilts", "random", 10, 1380),
    ("parse_and_solve_into", "random", 10, 520),
    ("parse_and_solve_into", "deep", 10, 1140),
    ("parse_and_solve_into", "wide", 10, 1070),
    ("parse_and_solve_into", "mixed", 10, 440),
    ("parse_and_solve_into", "random", NO_LIMIT, 840),
    ("parse_and_solve_into", "deep", NO_LIMIT, 2120),
    ("parse_and_solve_into", "13x13", 10, 1980),
    ("parse_and_solve_into", "13x13", NO_LIMIT, 3680),
    ("parse_and_solve_into", "large", NO_LIMIT, 2630),
    ("min_tilts_grids", "random", 10, 505),
    ("32 in a call", "random", 10, 970),
    ("64 in a call", "random", 10, 710),
    ("min_tilts_into", "random", 10, 425),
    ("moves_into", "random", 10, 515),
    ("step_grids", "random", 10, 465),
    ("move_values_grids", "random", 10, 2420),
    ("from_masks, then place", "random", 10, 190),
    ("to_string", "random", 10, 1970),
    ("any board", "random", 10, 1940),
    ("bitboard", "random", 10, 3180),
    ("bitboard", "wide", 10, 10500),
    ("prepare a layout", "random", 10, 33500),
]


def main() -> int:
    os.chdir(Path(__file__).resolve().parents[1])
    os.environ.pop("MARBLE_ESCAPE_BACKEND", None)
    failures = 0
    for row, workload, limit, budget in BUDGETS:
        spent = count(row, workload, BOARDS, limit).instructions
        verdict = (
            "OVER" if spent > budget else "FAR UNDER" if spent < LEAST_SHARE * budget else "ok"
        )
        failures += verdict != "ok"
        case = f"{row}, {workload}" + (", no limit" if limit == NO_LIMIT else "")
        print(f"{case:50} {spent:7,.0f} of {budget:6,}  {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

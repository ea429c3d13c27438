"""Times the installed package against the library alone, and prints the figures as JSON.

Usage: python benchmark.py path/to/libmarble_escape.so

Each call gets its nanoseconds per board, and its ratio to the library alone. That baseline is the C
function `marble_escape_min_tilts_grids`, which adds only null checks to the Rust batch solver.

In each round, every call runs in turn for the same CPU time. Ratios are taken within a round, so
that a change in the machine's speed cancels out. Each figure is the median over the rounds.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from ctypes import CDLL, c_char_p, c_size_t, c_uint32, c_void_p

import numpy as np

import marble_escape as me

BOARDS = 1_000_000
TEXTS = 100_000
ROUNDS = 9
SLICE_SECONDS = 0.2


def nanoseconds(call: Callable[[], object], boards: int) -> float:
    """Repeats `call` for one slice of CPU time, and returns the nanoseconds per board."""
    start, passes = time.process_time(), 0
    while (spent := time.process_time() - start) < SLICE_SECONDS:
        call()
        passes += 1
    return spent * 1e9 / (passes * boards)


def main() -> None:
    library = CDLL(sys.argv[1])
    c_batch, c_single = library.marble_escape_min_tilts_grids, library.marble_escape_min_tilts
    c_batch.argtypes = [c_void_p, c_size_t, c_size_t, c_size_t, c_uint32, c_void_p]
    c_single.argtypes = [c_char_p, c_size_t, c_uint32]

    grids = me.generate(10, 10, BOARDS, seed=13460)
    directions = np.random.default_rng(1).integers(4, size=BOARDS)
    texts = [str(board) for board in me.to_boards(grids[:TEXTS])]
    encoded, tilts = [text.encode() for text in texts], np.zeros(BOARDS, np.int32)

    def library_alone() -> object:
        return c_batch(grids.ctypes.data, 10, 10, BOARDS, 10, tilts.ctypes.data)

    def through_ctypes() -> list[int]:
        return [c_single(text, len(text), 10) for text in encoded]

    def one_by_one() -> list[str | None]:
        return [me.solve(text, 10) for text in texts]

    # Check that the calls agree with each other before timing them.
    library_alone()
    assert np.array_equal(me.min_tilts_batch(grids, 10, 1), tilts)
    lengths = [len(moves) if moves else -1 for moves in one_by_one()]
    assert lengths == through_ctypes() == tilts[:TEXTS].tolist()
    assert np.array_equal(
        me.step(grids, directions)[1] == 1,
        me.move_values(grids)[np.arange(BOARDS), directions] == 1,
    )
    is_solvable = me.min_tilts_batch(grids[:TEXTS]) > 0
    assert np.array_equal(me.count_solutions(grids[:TEXTS]) > 0, is_solvable)

    calls: dict[str, tuple[Callable[[], object], int]] = {
        "the library alone": (library_alone, BOARDS),
        "min_tilts_batch": (lambda: me.min_tilts_batch(grids, 10, 1), BOARDS),
        "min_tilts_batch, list of texts": (lambda: me.min_tilts_batch(texts, 10, 1), TEXTS),
        "step": (lambda: me.step(grids, directions, 1), BOARDS),
        "move_values, no limit": (lambda: me.move_values(grids[:TEXTS], 1), TEXTS),
        "count_solutions": (lambda: me.count_solutions(grids[:TEXTS], 1), TEXTS),
        "solve_batch": (lambda: me.solve_batch(grids[:TEXTS], 10, 1), TEXTS),
        "solve": (one_by_one, TEXTS),
        "one call through ctypes": (through_ctypes, TEXTS),
    }
    rounds = [[nanoseconds(*call) for call in calls.values()] for _ in range(ROUNDS)]
    figures = {
        name: {
            "ns": round(statistics.median(times[row] for times in rounds), 1),
            "ratio": round(statistics.median(times[row] / times[0] for times in rounds), 2),
        }
        for row, name in enumerate(calls)
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()

"""Bad input raises an exception that says what and where, and loses nothing."""

import io
import os
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest

import marble_escape as me

GOOD, BAD = "3 5\n#####\n#BOR#\n#####\n", "3 5\n#####\n#BXR#\n#####\n"
ONE = me.to_grids(GOOD)
ENDLESS = np.broadcast_to(ONE, (10**17, 3, 5))


class Unreadable:
    def __iter__(self):
        raise OSError("the disk is gone")


class Unplugged(io.RawIOBase):
    def readinto(self, _):
        raise OSError("the disk is gone")


@pytest.mark.parametrize(
    "call",
    [
        me.min_tilts_batch,
        me.move_values,
        me.count_solutions,
        me.solve_batch,
        me.to_boards,
        me.to_grids,
        me.to_text,
        lambda batch: me.step(batch, [2] * len(batch)),
        lambda batch: me.end_cells(batch, [2] * len(batch)),
    ],
)
@pytest.mark.parametrize("index", [1, 4096, 5000])
@pytest.mark.parametrize("as_list", [False, True])
def test_the_first_bad_board_is_named_and_the_results_before_it_are_kept(
    grids, call, index, as_list
):
    grids[[index, index + 1, 8000], 2, 3] = ord("?")
    with pytest.raises(
        me.BoardError, match=rf"^board {index}, line 3, column 4: '\?' is"
    ) as caught:
        call(list(grids) if as_list else grids)
    error = caught.value
    assert isinstance(error, ValueError)
    assert (error.index, error.line, error.column) == (index, 3, 4)
    np.testing.assert_equal(error.partial, call(grids[:index]))


def test_lines_count_through_a_whole_text_and_the_error_can_be_pickled():
    with pytest.raises(me.BoardError) as caught:
        me.min_tilts_batch(GOOD + GOOD + BAD + GOOD)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.index, error.line, error.column, error.partial.tolist()) == (2, 11, 3, [1, 1])


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: me.solve(BAD), me.BoardError, "^line 3, column 3: 'X'"),
        (lambda: me.solve(GOOD + GOOD), me.BoardError, "a second board"),
        (lambda: me.solve(b"\xff\x00"), me.BoardError, "no board"),
        (lambda: me.solve("\ud800"), ValueError, "surrogates"),
        (lambda: me.solve(None), TypeError, "a board must be a str.*not NoneType"),
        (lambda: me.solve(ONE), ValueError, r"shape \(rows, columns\), not \(1, 3, 5\)"),
        (lambda: me.solve(GOOD, -1), ValueError, "limit must be 0 or more, not -1"),
        (lambda: me.solve(GOOD, 1.5), TypeError, "float"),
        (lambda: me.Board(BAD), me.BoardError, "line 3"),
        (lambda: me.Board(GOOD).tilt("LR"), ValueError, "L, R, U, D or 0 to 3, not 'LR'"),
        (lambda: me.Board(GOOD).tilt(256), ValueError, "not 256"),
        (lambda: me.min_tilts_batch(ONE.astype(np.int64)), TypeError, "uint8, not int64"),
        (
            lambda: me.min_tilts_batch(ONE[0, 0]),
            ValueError,
            r"\(count, rows, columns\), not \(5,\)",
        ),
        (lambda: me.min_tilts_batch(ONE[:, :0]), ValueError, "size 0x5: .* at least 3"),
        (lambda: me.min_tilts_batch(np.zeros((1, 259, 5), "u1")), ValueError, "size 259x5"),
        (lambda: me.min_tilts_batch(ONE, threads=0), ValueError, "threads must be 1 or more"),
        (lambda: me.min_tilts_batch(7), TypeError, "a batch must be .* not int"),
        (lambda: me.min_tilts_batch([GOOD, 7]), TypeError, "^board 1: a board must be"),
        (lambda: me.min_tilts_batch([GOOD, "\ud800"]), ValueError, "^board 1: .*surrogates"),
        (lambda: me.min_tilts_batch("boards.txt"), me.BoardError, "no board"),
        (lambda: me.min_tilts_batch(ENDLESS), MemoryError, "allocate"),
        (lambda: me.solve_batch(ENDLESS), MemoryError, "allocation"),
        (lambda: me.to_grids([]), ValueError, "empty"),
        (lambda: me.to_grids([BAD]), me.BoardError, "^board 0, line 3"),
        (lambda: me.to_grids([GOOD, "3 6 ###### #B.OR# ######"]), ValueError, "board 1 is 3x6"),
        (lambda: me.step(ONE, [4]), ValueError, "direction 0 must be 0 to 3.* not 4"),
        (lambda: me.step(ONE, [256]), ValueError, "not 256"),
        (lambda: me.step(ONE, [-1]), ValueError, "not -1"),
        (lambda: me.step(ONE, [2**63]), ValueError, f"not {2**63}"),
        (lambda: me.step(ONE, [1.0]), TypeError, "integers, not float64"),
        (lambda: me.step(ONE, [0, 1]), ValueError, r"shape \(1,\), not \(2,\)"),
        (lambda: me.step([GOOD] * 2, 0), ValueError, r"shape \(2,\), not \(1,\)"),
        (lambda: me.step(ONE, [[0]]), ValueError, r"one axis, not \(1, 1\)"),
        (lambda: me.step(ONE, ["LD"]), ValueError, "direction 0 must be L, R, U, D.* not 'LD'"),
        (lambda: me.review(GOOD, "LX"), ValueError, "'X' is not L, R, U or D"),
        (lambda: me.Board(["#####", "#BXR#", "#####"]), me.BoardError, "^line 2, column 3: 'X'"),
        (lambda: me.Board(["#####", 7]), TypeError, "a row must be a str.* not int"),
        (lambda: me.min_tilts_batch(["", GOOD]), me.BoardError, "^board 0, .*no board"),
        (lambda: me.end_cells(ONE, [4]), ValueError, "direction 0 must be 0 to 3.* not 4"),
        (lambda: me.min_tilts_batch(Unreadable()), OSError, "^the disk is gone$"),
        (lambda: me.min_tilts_batch(Unplugged()), OSError, "^the disk is gone$"),
        (lambda: me.min_tilts_batch(Path("no such file")), FileNotFoundError, "no such file"),
        (lambda: me.generate(5, 5, 1, seed=1.0), TypeError, "float"),
        (lambda: me.generate(2, 5, 1), ValueError, "rows must be 3 or more"),
        (lambda: me.generate(14, 14, 1), ValueError, "size 14x14"),
        (lambda: me.generate(5, 5, -1), ValueError, "count must be 0 or more"),
        (lambda: me.generate(5, 5, 10**17), MemoryError, "allocate"),
        (lambda: me.generate(5, 5, 1, seed=2**64), ValueError, "seed must be from 0 to"),
        (lambda: me.generate(5, 5, 1, tilts=2**32 + 1), ValueError, "tilts must be from 0 to"),
        (lambda: me.generate(5, 5, 1, tilts=(5, 4)), ValueError, "most tilts must be from 5"),
        (lambda: me.generate(5, 5, 1, tilts=range(2)), TypeError, r"tuple \(fewest, most\)"),
        (lambda: me.generate(5, 5, 1, tilts=[3, 5, 8]), TypeError, "2 items .* not 3"),
        (lambda: me.generate(5, 5, 1, tilts=[3, 5.0]), TypeError, "float"),
        (lambda: me.Board([range(10**15)]), TypeError, "a row must be a str.* not range"),
        (lambda: me.to_text(ENDLESS), MemoryError, "allocation"),
        (lambda: me.to_boards(ENDLESS), MemoryError, "allocation"),
        (lambda: me.generate(5, 5, 1, walls=101), ValueError, "walls must be from 0 to 100"),
        (lambda: me.generate(5, 5, 1, walls=0.2), TypeError, "float"),
        (lambda: me.generate(5, 5, 1, holes=0), ValueError, "holes must be 1 or more"),
        (lambda: me.generate(5, 5, 1, tilts=2, unsolvable=True), ValueError, "neither"),
        (lambda: me.generate(5, 5, 1, holes=8), me.GenerateError, "5x5 board with 8 holes"),
    ],
)
def test_bad_arguments(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/zero")
def test_a_file_is_refused_without_waiting_for_its_end():
    with open("/dev/zero") as text, open("/dev/zero", "rb") as data:
        for endless in [Path("/dev/zero"), text, data]:
            with pytest.raises(me.BoardError, match="longer than 16 MiB"):
                me.min_tilts_batch(endless)
    source, sink = os.pipe()
    with open(source, "rb") as pipe, open(sink, "wb", buffering=0) as writer:
        writer.write((GOOD + BAD).encode())
        with pytest.raises(me.BoardError, match="^board 1, line 7"):
            me.min_tilts_batch(pipe)


def test_generate_keeps_what_it_found_when_it_gives_up():
    with pytest.raises(me.GenerateError, match="gave up after 6 of 7") as caught:
        me.generate(3, 5, 7)
    assert len(set(me.to_boards(caught.value.partial))) == 6

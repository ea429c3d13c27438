"""Answers against the naive solver's, for each form that a batch may have."""

import io
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import marble_escape as me


def column(cases, name):
    return [case[name] for case in cases]


@pytest.mark.parametrize("threads", [None, 1, 3])
@pytest.mark.parametrize("limit", [None, 0, 3, 10, 2**40])
def test_counts_and_moves(cases, grids, limit, threads):
    within = [case["tilts"] > 0 and (limit is None or case["tilts"] <= limit) for case in cases]
    moves = [case["moves"] if fits else None for case, fits in zip(cases, within)]
    tilts = me.min_tilts_batch(grids, limit, threads)
    assert tilts.dtype == np.int32
    assert tilts.tolist() == np.where(within, column(cases, "tilts"), -1).tolist()
    assert me.solve_batch(grids, limit, threads) == moves
    assert [me.solve(case["text"], limit) for case in cases] == moves


def test_move_values(cases, grids):
    values = me.move_values(grids)
    assert (values.dtype, values.tolist()) == (np.int32, column(cases, "values"))


@pytest.mark.parametrize("dtype", [np.int8, np.uint8, np.int64, np.uint64, ">i4"])
def test_step(cases, grids, dtype):
    directions, before = np.random.default_rng(1).integers(4, size=len(cases)), grids.copy()
    after, outcomes = me.step(grids, directions[::-1].astype(dtype)[::-1])
    expected = [case["steps"][direction] for case, direction in zip(cases, directions)]
    assert (after.shape, outcomes.dtype) == (grids.shape, np.int8)
    assert after.tobytes().decode() == "".join(column(expected, "grid"))
    assert outcomes.tolist() == column(expected, "outcome")
    assert np.array_equal(grids, before)


@pytest.mark.parametrize("direction", range(4))
def test_end_cells(naive, cases, grids, direction):
    mixed = naive["every size"]
    for boards, batch in [(cases, grids), (mixed, column(mixed, "text"))]:
        directions = (np.arange(len(boards)) + direction) % 4
        steps = [case["steps"][way] for case, way in zip(boards, directions)]
        ends = me.end_cells(batch, directions)
        assert (ends.dtype, ends.tolist()) == (np.int32, column(steps, "ends"))
        kinds = {(step["outcome"], step["ends"][:2] == step["ends"][2:]) for step in steps}
        assert kinds == {(0, False), (1, False), (-1, False), (-1, True)}


def test_count_solutions(naive, cases, grids):
    counts, mixed = me.count_solutions(grids), naive["every size"]
    assert (counts.dtype, counts.tolist()) == (np.uint64, column(cases, "solutions"))
    assert me.count_solutions(column(mixed, "text")).tolist() == column(mixed, "solutions")


def test_review(naive):
    for case in naive["10x10"] + naive["every size"]:
        found = me.review(case["text"], case["player"])
        fields = [found.outcome, found.played, found.fewest, found.detour, found.dead_end]
        assert fields == case["review"]
    assert pickle.loads(pickle.dumps(found)) == found
    assert me.review(case["text"], ["LRUD".index(letter) for letter in case["player"]]) == found


def test_one_board_in_any_form_is_a_batch_of_one(cases):
    for case in cases[:50]:
        board, rows = me.Board(case["text"]), case["text"].split()[2:]
        grid, cells = np.asarray(board), [list(row) for row in rows]
        assert (grid.shape, grid.tobytes().decode()) == ((10, 10), case["grid"])
        for one in [case["text"], board, grid, rows, tuple(rows), cells]:
            assert me.Board(one) == board
            assert me.move_values(one).tolist() == [case["values"]]
            assert me.solve_batch([one, one]) == [case["moves"]] * 2
            for down in [3, "D", ["d"], np.array(["D"])]:
                assert me.step(one, down)[0].tobytes().decode() == case["steps"][3]["grid"]
    assert np.asarray(board, float).dtype == float


def test_a_notebook_gets_the_picture_that_the_program_draws(cases, cargo_run, tmp_path):
    (tmp_path / "board").write_text(cases[0]["text"])
    shown = cargo_run("--", "show", "--svg", str(tmp_path / "board"))
    picture = ElementTree.fromstring(me.Board(cases[0]["text"])._repr_svg_())
    shapes = [part.attrib for part in ElementTree.fromstring(shown).iter()]
    assert len(picture) == 7
    assert all(part.attrib in shapes and "id" not in part.attrib for part in picture)


def test_a_seed_is_anything_with_an_index():
    class Seven:
        def __index__(self):
            return 7

    for seed, number in [(Seven(), 7), (np.int8(7), 7), (np.uint64(2**63 + 1), 2**63 + 1)]:
        assert np.array_equal(me.generate(6, 6, 9, seed), me.generate(6, 6, 9, number))


def test_boards_of_every_size(naive):
    cases = naive["every size"]
    texts = column(cases, "text")
    assert me.min_tilts_batch(texts).tolist() == column(cases, "tilts")
    assert me.solve_batch(texts) == column(cases, "moves")
    assert me.move_values(texts).tolist() == column(cases, "values")
    for case in cases:
        grids = me.to_grids(case["text"])
        assert grids.shape == (1, case["rows"], case["columns"])
        assert (grids.tobytes().decode(), me.solve(grids[0])) == (case["grid"], case["moves"])
        for direction, step in enumerate(case["steps"]):
            board, outcome = me.Board(case["text"]).tilt("LRUD"[direction])
            assert (me.to_grids([board]).tobytes().decode(), outcome) == (
                step["grid"],
                step["outcome"],
            )
            assert me.Board(grids[0]).tilt(np.int8(direction)) == (board, outcome)


@pytest.mark.parametrize(
    "view",
    [
        lambda grids: grids[::-2],
        lambda grids: grids[:, ::-1, ::-1],
        lambda grids: grids.transpose(0, 2, 1),
        lambda grids: np.asfortranarray(grids),
        lambda grids: np.repeat(grids, 2, axis=2)[:, :, ::2],
        lambda grids: np.broadcast_to(grids[7], grids.shape),
    ],
)
def test_any_strides(grids, view):
    strided = view(grids)
    assert not strided.flags.c_contiguous
    copy, directions = np.ascontiguousarray(strided), np.arange(len(strided)) % 4
    assert np.array_equal(me.to_grids(strided), copy)
    assert np.array_equal(me.move_values(strided), me.move_values(copy))
    assert np.array_equal(me.step(strided, directions)[0], me.step(copy, directions)[0])


def test_every_form_of_a_batch(cases, grids, tmp_path):
    texts = column(cases, "text")
    whole, path = "".join(texts), tmp_path / "boards.txt"
    path.write_text("My boards\n" + whole, encoding="utf-16", newline="\r\n")
    forms = [
        lambda: grids,
        lambda: list(grids),
        lambda: texts,
        lambda: (text.encode() for text in texts),
        lambda: np.array(texts),
        lambda: np.array(texts, dtype=object),
        lambda: me.to_boards(grids),
        lambda: whole,
        lambda: "\ufeff" + whole,
        lambda: whole.encode(),
        lambda: io.StringIO(whole),
        lambda: path,
    ]
    for form in forms:
        assert me.min_tilts_batch(form()).tolist() == column(cases, "tilts")
        assert me.to_text(form()) == whole
        assert np.array_equal(me.to_grids(form()), grids)


def test_empty_batches(grids):
    for empty in [grids[:0], []]:
        assert me.min_tilts_batch(empty).shape == (0,)
        assert me.move_values(empty).shape == me.end_cells(empty, []).shape == (0, 4)
        assert (me.solve_batch(empty), me.to_boards(empty), me.to_text(empty)) == ([], [], "")
    assert [part.shape for part in me.step(grids[:0], [])] == [(0, 10, 10), (0,)]
    assert me.generate(5, 6, 0).shape == (0, 5, 6)


def test_a_board_is_a_value(cases):
    text = cases[0]["text"]
    board = me.Board(text)
    assert str(board) == text
    copies = [pickle.loads(pickle.dumps(board)), eval(repr(board), vars(me)), me.Board(board)]
    assert {board, *copies} == {board}
    assert board not in [me.Board(cases[1]["text"]), text]
    with pytest.raises(AttributeError):
        board.red = (1, 1)


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, "--seed 0"),
        ({"seed": 2**64 - 1, "tilts": 6}, f"--seed {2**64 - 1} --tilts 6"),
        ({"seed": 3, "tilts": (4, 9), "unique": True}, "--seed 3 --tilts 4-9 --unique"),
        ({"tilts": [4, 9]}, "--tilts 4-9"),
        ({"tilts": (9, None), "threads": 1}, "--seed 0 --tilts 9-"),
        (
            {"unsolvable": True, "walls": 30, "holes": 2},
            "--seed 0 --unsolvable --walls 30 --holes 2",
        ),
    ],
)
def test_generate_gives_the_boards_of_the_program(cargo_run, options, flags):
    printed = cargo_run("--", "generate", "--size=8x9", "--count=2500", *flags.split())
    assert me.to_text(me.generate(8, 9, 2500, **options)) == printed

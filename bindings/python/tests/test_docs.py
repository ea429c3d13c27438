"""The examples in the docstrings and in the manual are true."""

import doctest
import importlib.metadata
import re
from pathlib import Path

import numpy as np
import pytest

import marble_escape as me

EXEMPT = {"__version__", "GenerateError"}


@pytest.mark.parametrize("name", ["", *sorted(set(me.__all__) - EXEMPT), "Board.tilt"])
def test_docstring(name):
    item = eval(f"me.{name}") if name else me
    test = doctest.DocTestParser().get_doctest(item.__doc__, dict(vars(me)), name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


def examples_on(page):
    text = (Path(__file__).resolve().parents[1] / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


def test_the_readme():
    (example,) = examples_on("PYPI.md")
    exec(example, {})  # noqa: S102
    assert example in importlib.metadata.distribution("marble-escape").read_text("METADATA")


def test_the_first_calls_of_the_manual():
    page = Path(__file__).resolve().parents[3] / "docs/linking/python.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (failed, attempted) == (0, 3)


def images(rows):
    for _ in range(4):
        rows = tuple(map("".join, zip(*reversed(rows))))
        yield from (rows, rows[::-1])


# On 7×7, many layouts are images of each other.
@pytest.mark.parametrize("side", [10, 7])
def test_the_data_set(side, tmp_path, monkeypatch):
    recipe, _ = examples_on("../../docs/linking/python.md")
    monkeypatch.chdir(tmp_path)
    exec(recipe.replace("generate(10, 10,", f"generate({side}, {side},"), {})  # noqa: S102
    data = np.load("boards.npz")
    grids, tilts, is_test = data["grids"], data["tilts"], data["is_test"]
    assert grids.shape[1:] == (side, side)
    assert np.array_equal(me.min_tilts_batch(data["after"]), np.maximum(tilts - 1, 1))
    assert np.bincount(tilts).tolist() == [0] + 12 * [1000]
    assert all(50 < count < 150 for count in np.bincount(tilts[is_test])[1:])

    layouts = [tuple(re.sub("[RB]", ".", row.tobytes().decode()) for row in grid) for grid in grids]
    training = {layout for layout, held_out in zip(layouts, is_test) if not held_out}
    held_out = [layout for layout, held_out in zip(layouts, is_test) if held_out]
    assert len(set(layouts)) > 11_900 if side == 10 else len(training) < np.sum(~is_test)
    assert training.isdisjoint(image for layout in held_out for image in images(layout))


def test_the_labels_are_right_for_any_board(tmp_path, monkeypatch):
    recipe, _ = examples_on("../../docs/linking/python.md")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(recipe.replace("seed=1, tilts=n", "seed=n"), names)  # noqa: S102
    tilts, best, moves = names["tilts"], names["best"], names["moves"]
    assert np.any(tilts == -1) and np.array_equal(best.any(axis=1), tilts != -1)
    assert np.array_equal(best[np.arange(len(best)), moves], tilts != -1)


def test_the_rollout():
    _, rollout = examples_on("../../docs/linking/python.md")
    names = {}
    exec("import numpy as np, marble_escape as me\n" + rollout, names)  # noqa: S102
    assert 0 < names["wins"] and 0 < names["losses"] and 0 < names["dead_ends"]
    assert np.all(me.min_tilts_batch(names["grids"]) > 0)
    ended = names["outcomes"] != 0
    assert ended.any() and np.array_equal(names["grids"][ended], names["start"][ended])

"""The examples in the docstrings and in the manual are true."""

import doctest
import re
from pathlib import Path

import numpy as np
import pytest

import marble_escape as me

EXEMPT = {"__version__", "GenerateError"}
PAGES = ["README.md", "../../docs/linking/python.md"]


@pytest.mark.parametrize("name", ["", *sorted(set(me.__all__) - EXEMPT), "Board.tilt"])
def test_docstring(name):
    item = eval(f"me.{name}") if name else me
    test = doctest.DocTestParser().get_doctest(item.__doc__, dict(vars(me)), name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES)
def test_page(page, tmp_path, monkeypatch):
    text = (Path(__file__).resolve().parents[1] / page).read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})  # noqa: S102
    for saved in tmp_path.glob("*.npz"):
        data = np.load(saved)
        assert np.array_equal(me.min_tilts_batch(data["after"]), np.maximum(data["tilts"] - 1, 1))

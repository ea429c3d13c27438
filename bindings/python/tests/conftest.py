import json
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def cargo_run():
    def run(*arguments):
        command = ["cargo", "run", "--quiet", "--profile=test", *arguments]
        return subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    return run


@pytest.fixture(scope="session")
def naive(cargo_run):
    return json.loads(cargo_run("--example", "naive-answers"))


@pytest.fixture
def cases(naive):
    return naive["10x10"]


@pytest.fixture
def grids(cases):
    cells = bytearray("".join(case["grid"] for case in cases), "ascii")
    return np.frombuffer(cells, np.uint8).reshape(-1, 10, 10)

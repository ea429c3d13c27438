"""A fast solver for the two-marble tilt puzzle.

The goal is to tilt a board until the red marble drops into a hole and the blue marble does not.

>>> grids = generate(10, 10, 1000, tilts=(5, 15))
>>> labels = min_tilts_batch(grids)
>>> grids.shape, labels.shape
((1000, 10, 10), (1000,))

A *grid* is a board as a ``uint8`` array of the bytes ``#.ORB`` (wall, floor, hole, red, blue),
including its border. A function that takes a *board* accepts a text, a list of rows, a `Board` or
one grid. A function that takes a *batch* accepts one board, or any of these:

- a ``uint8`` array of grids, of shape (count, rows, columns), with any strides;
- a list or other iterable of boards;
- a ``str``, ``bytes``, open file or ``pathlib.Path`` that holds any number of boards as text.

In arrays, the directions L, R, U, D are 0, 1, 2, 3, and -1 stands for no win. ``limit=None`` means
no limit on the number of tilts, and ``threads=None`` lets a call use every core.
"""

# Import NumPy here, so that the slow import does not run inside the Rust module. At exit, Python
# ends a daemon thread by unwinding its stack. If that thread were still importing NumPy from Rust,
# unwinding through the Rust frames would abort the process.
import numpy as _numpy  # noqa: F401

from ._native import *
from ._native import __all__ as __all__
from ._native import __version__ as __version__

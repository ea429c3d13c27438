"""A fast solver for the two-marble tilt puzzle: tilt until red drops into the hole and blue does not.

>>> grids = generate(10, 10, 1000, tilts=(5, 15))
>>> labels = min_tilts_batch(grids)
>>> grids.shape, labels.shape
((1000, 10, 10), (1000,))

A *grid* is a board as bytes of ``#.ORB``, its border included. A *board* is a text, a list of rows,
a `Board` or one grid. A *batch* is one board, or any of these:

- a ``uint8`` array of grids, of shape (count, rows, columns), with any strides;
- a list or other iterable of boards;
- a ``str``, ``bytes``, open file or ``pathlib.Path`` that holds any number of boards as text.

In arrays, the directions L, R, U, D are 0, 1, 2, 3, and -1 stands for no win. ``limit=None`` means
no limit, and ``threads=None`` every core.
"""

# NumPy is imported here, and not from Rust. Python ends a daemon thread at exit by unwinding its
# stack, which aborts the process if the long import has Rust's frames under it.
import numpy as _numpy  # noqa: F401

from ._native import *
from ._native import __all__ as __all__
from ._native import __version__ as __version__

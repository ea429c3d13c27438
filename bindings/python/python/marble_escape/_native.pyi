# Type stubs for the native module. The docstrings are in the Rust source, in bindings/python/src.

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = [
    "Board",
    "BoardError",
    "GenerateError",
    "Review",
    "__version__",
    "count_solutions",
    "end_cells",
    "generate",
    "min_tilts_batch",
    "move_values",
    "review",
    "solve",
    "solve_batch",
    "step",
    "to_boards",
    "to_grids",
    "to_text",
]
__version__: str

_Grids: TypeAlias = NDArray[np.uint8]
_Board: TypeAlias = str | bytes | Board | _Grids | Sequence[Sequence[str]]
_Batch: TypeAlias = _Board | Iterable[_Board] | IO[str] | IO[bytes] | Path
_Number: TypeAlias = SupportsIndex | None

class BoardError(ValueError):
    index: int
    line: int
    column: int
    partial: Any

class GenerateError(ValueError):
    partial: _Grids

class Review(NamedTuple):
    outcome: int
    played: int
    fewest: int | None
    detour: int | None
    dead_end: int | None

@final
class Board:
    def __new__(cls, board: _Board) -> Board: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def red(self) -> tuple[int, int]: ...
    @property
    def blue(self) -> tuple[int, int]: ...
    def tilt(self, direction: str | SupportsIndex) -> tuple[Board, Literal[-1, 0, 1]]: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> _Grids: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def solve(text: _Board, limit: _Number = None) -> str | None: ...
def solve_batch(
    grids: _Batch, limit: _Number = None, threads: _Number = None
) -> list[str | None]: ...
def min_tilts_batch(
    grids: _Batch, limit: _Number = None, threads: _Number = None
) -> NDArray[np.int32]: ...
def move_values(grids: _Batch, threads: _Number = None) -> NDArray[np.int32]: ...
def count_solutions(grids: _Batch, threads: _Number = None) -> NDArray[np.uint64]: ...
def review(board: _Board, moves: ArrayLike) -> Review: ...
def step(
    grids: _Batch, directions: ArrayLike, threads: _Number = None
) -> tuple[_Grids, NDArray[np.int8]]: ...
def end_cells(
    grids: _Batch, directions: ArrayLike, threads: _Number = None
) -> NDArray[np.int32]: ...
def generate(
    rows: SupportsIndex,
    columns: SupportsIndex,
    count: SupportsIndex,
    seed: SupportsIndex = 0,
    tilts: SupportsIndex | Sequence[_Number] | None = None,
    *,
    unique: bool = False,
    unsolvable: bool = False,
    walls: _Number = None,
    holes: SupportsIndex = 1,
    threads: _Number = None,
) -> _Grids: ...
def to_boards(batch: _Batch) -> list[Board]: ...
def to_grids(batch: _Batch) -> _Grids: ...
def to_text(batch: _Batch) -> str: ...

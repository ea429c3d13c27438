"""Solves a batch by calling the C library through ctypes, without the Python package.

Usage: python3 solve.py path/to/libmarble_escape.so
"""

import sys
from ctypes import CDLL, c_char_p, c_int32, c_size_t, c_uint32

library = CDLL(sys.argv[1])


def min_tilts(boards: list[bytes], limit: int = 10) -> list[int]:
    """Returns, for each board, the fewest tilts, -1 for no win, or an error code below -1."""
    count = len(boards)
    texts, lens, results = (c_char_p * count)(), (c_size_t * count)(), (c_int32 * count)()
    texts[:], lens[:] = list(boards), list(map(len, boards))
    library.marble_escape_min_tilts_batch(texts, lens, c_size_t(count), c_uint32(limit), results)
    return results[:]


print(min_tilts([b"4 6\n######\n#.B.R#\n##O###\n######\n", b"3 5\n#####\n#OBR#\n#####\n"]))

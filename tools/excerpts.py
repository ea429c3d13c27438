"""Takes the write-up's pieces of code from the source, so that they cannot drift."""

import textwrap
from pathlib import Path


def excerpt(request: str) -> str:
    """`FILE :: FIRST :: LAST` is from the only line that holds FIRST to the next that holds LAST.

    Without LAST it is that line's whole block or statement. A `+N` after LAST adds N lines.
    """
    path, first, *last = request.split(" :: ")
    lines = Path(path).read_text().splitlines()
    starts = [number for number, line in enumerate(lines) if first in line]
    if len(starts) != 1:
        raise SystemExit(f"{path} has {len(starts)} lines with {first!r}, not one")
    lines = lines[starts[0] :]
    if last:
        text, _, more = last[0].partition(" +")
        ends = [number + int(more or 0) for number, line in enumerate(lines) if text in line]
    else:
        indent = len(lines[0]) - len(lines[0].lstrip())
        ends = [number for number, line in enumerate(lines) if closes(line, indent)]
    if not ends:
        raise SystemExit(f"{path} has no end for {request!r}")
    shown = lines[: ends[0] + 1]
    # A whole program is shown as it is.
    if "fn main() {" not in shown:
        shown = [line for line in shown if "inline(always)" not in line and "observer.count" not in line]
    return f"```rust\n// {path}\n{textwrap.dedent(chr(10).join(shown))}\n```"


def closes(line: str, indent: int) -> bool:
    is_level = len(line) - len(line.lstrip()) == indent
    return is_level and line.endswith(("}", ";"))

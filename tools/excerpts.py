"""Takes the write-up's pieces of code from the source, so that they cannot drift."""

import textwrap
from itertools import takewhile
from pathlib import Path


def excerpt(request: str) -> str:
    """`FILE :: FIRST :: LAST` is from the only line that holds FIRST to the next that holds LAST.

    Without LAST it is that line's whole block or statement. A `+N` after LAST adds N lines. The
    doc comment above the first line is included.
    """
    path, first, *last = request.split(" :: ")
    lines = Path(path).read_text().splitlines()
    starts = [number for number, line in enumerate(lines) if first in line]
    if len(starts) != 1:
        raise SystemExit(f"{path} has {len(starts)} lines with {first!r}, not one")
    above, lines = lines[: starts[0]], lines[starts[0] :]
    if last:
        text, _, more = last[0].partition(" +")
        ends = [number + int(more or 0) for number, line in enumerate(lines) if text in line]
    else:
        indent = len(lines[0]) - len(lines[0].lstrip())
        ends = [number for number, line in enumerate(lines) if closes(line, indent)]
    if not ends:
        raise SystemExit(f"{path} has no end for {request!r}")
    comment = takewhile(lambda line: line.lstrip().startswith(("///", "#[")), reversed(above))
    shown = [*reversed(list(comment)), *lines[: ends[0] + 1]]
    # A whole program is shown as it is. Other pieces lose their attributes and instrumentation.
    if "fn main() {" not in shown:
        noise = ["inline(always)", "#[derive", "observer"]
        shown = [line for line in shown if not any(word in line for word in noise)]
    return f"```rust\n// {path}\n{textwrap.dedent(chr(10).join(shown))}\n```"


def closes(line: str, indent: int) -> bool:
    is_level = len(line) - len(line.lstrip()) == indent
    return is_level and line.endswith(("}", ";"))

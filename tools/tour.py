"""The write-up's worked example: what each engine holds while it solves examples/tour.txt."""

import json
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from instructions import output, program
from markdown import block

BOARD = Path("examples/tour.txt")
LIMIT = 5
AXES = ["↔", "↕"]

Seen = dict[str, Any]


def state(seen: Seen) -> str:
    """In octal, a cell's number is its row and its column."""
    return "{:02o}/{:02o}".format(*seen["marbles"])


class Tour:
    def __init__(self) -> None:
        self.text = BOARD.read_text()
        self.moves = json.loads(program("analyze", "--format", "json", BOARD))["moves"]
        # They share the batch kernel's lanes with it.
        others = program("generate", "--size", "10x10", "--count", "3", "--tilts", str(LIMIT))
        with NamedTemporaryFile("w") as boards:
            print(self.text + others, file=boards, flush=True)
            bench = ["cargo", "test", "--quiet", "--bench=solve", "--"]
            self.run = json.loads(output(*bench, "--tour", str(LIMIT), boards.name))
        self.rows = [row[1:-1] for row in self.text.splitlines()[2:-1]]

    def grids(self, panels: dict[str, Callable[[int], str]], width: int = 2) -> str:
        """Side by side, each with a text for every cell's number."""
        columns = range(len(self.rows[0]))
        lines = [[title] for title in panels]
        for panel, text in zip(lines, panels.values()):
            for row in range(len(self.rows)):
                panel.append(" ".join(f"{text(8 * row + column):>{width}}" for column in columns))
        widths = [max(map(len, panel)) + 4 for panel in lines]
        return block("".join(map(str.ljust, line, widths)) for line in zip(*lines))

    def cell(self, number: int) -> str:
        return self.rows[number // 8][number % 8]

    def masks(self) -> str:
        def bits(name: str) -> Callable[[int], str]:
            return lambda cell: str(self.run[name] >> cell & 1)

        panels = {"board": self.cell, "walls": bits("walls"), "holes": bits("holes")}
        return self.grids(panels, width=1)

    def slides(self) -> str:
        def targets(table: list[int]) -> Callable[[int], str]:
            return lambda cell: "#" if self.cell(cell) == "#" else f"{table[cell]:02o}"

        names = ["left (octal)", "right", "up", "down"]
        return self.grids(dict(zip(names, map(targets, self.run["slides"]))))

    def queue(self, engine: str, with_axis: bool) -> str:
        entries = [seen for group in self.run[engine] for seen in group]
        return block(
            f"depth {depth}   "
            + "  ".join(state(seen) + AXES[seen["axis"]] * with_axis for seen in level)
            for depth, level in groupby(entries, lambda seen: seen["depth"])
        )

    def stops(self) -> str:
        """The tree kernel's tables for a sideways tilt. An entry's line is its lowest three bits."""

        def entries(table: list[int]) -> Callable[[int], str]:
            return lambda cell: "" if cell % 2 else str(table[cell % 8 // 2 * 8 + cell // 8] & 7)

        back, forward = map(entries, self.run["stops"])
        return self.grids(
            {"board": self.cell, "column, left": back, "column, right": forward}, width=1
        )

    def bound(self) -> str:
        def fewest(axis: int) -> Callable[[int], str]:
            def text(cell: int) -> str:
                steps = enumerate(self.run["viable"], start=1)
                tilts = next((str(n) for n, masks in steps if masks[axis] >> cell & 1), ".")
                return self.cell(cell) if self.cell(cell) in "#O" else tilts

            return text

        return self.grids({"first tilt ↔": fewest(0), "first tilt ↕": fewest(1)}, width=1)

    def look_up(self) -> str:
        """The two shuffles of AVX2, for the reds of depth 3 in the tree that began up or down."""
        table = self.run["stops"][0]
        low = table[:16]
        low_xor_high = [one ^ other for one, other in zip(table[:16], table[16:])]
        columns = []
        for number, seen in enumerate(self.run["tree"][3][16:][:8]):
            line, position = divmod(seen["marbles"][0], 8)
            lane = position << 4 | (position & 2) << 2 | line
            first, second = low[lane % 16], low_xor_high[lane % 16] if lane >= 64 else 0
            stop = first ^ second
            if 8 * (stop >> 4) + stop % 8 != self.run["slides"][0][seen["marbles"][0]]:
                raise SystemExit("the traced look-up is not the bitboard engine's")
            columns.append(
                {
                    "lane": number,
                    "red's cell (octal)": f"{line}{position}",
                    "its byte (decimal)": lane,
                    "its bits 0 to 3": lane % 16,
                    "the byte minus 64": lane - 64,
                    "first shuffle": first,
                    "second shuffle": second,
                    "XOR of both": stop,
                    "as a cell (octal)": f"{stop >> 4}{stop % 8}",
                }
            )
        return block(
            f"{name:20}" + "".join(f"{it[name]:>5}" for it in columns) for name in columns[0]
        )

    def lanes(self) -> str:
        """The slides of one tilt to the left, for depth 1 of the tree that began up or down."""
        states = [seen["marbles"] for seen in self.run["tree"][1][16:][:2]]
        left = self.run["slides"][0]
        rows = {
            "red": [red for red, _ in states],
            "blue": [blue for _, blue in states],
            "red's end": [left[red] for red, _ in states],
            "blue's end": [left[blue] for _, blue in states],
        }
        header = f"{'cells in octal':16}lane 0  lane 1"
        lines = (
            f"{name:16}{first:02o}      {second:02o}" for name, (first, second) in rows.items()
        )
        return block([header, *lines])

    def can_rest(self, row: int, column: int, axis: int) -> bool:
        cells = [self.rows[row], "".join(line[column] for line in self.rows)][axis]
        return "#" in f"##{cells}##"[[column, row][axis] :][:5]

    def figures(self) -> dict[str, str]:
        return {
            "tour-board": self.grids(
                {"board": self.cell, "cell numbers (octal)": lambda cell: f"{cell:02o}"}
            ),
            "tour-naive": self.queue("naive", with_axis=False),
            "tour-masks": self.masks(),
            "tour-slides": self.slides(),
            "tour-bitboard": self.queue("bitboard", with_axis=True),
            "tour-stops": self.stops(),
            "tour-look-up": self.look_up(),
            "tour-lanes": self.lanes(),
            "tour-bound": self.bound(),
        }

"""The picture of the search by runs: one shuffle on the example board, with the program's numbers."""

import json
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from chart import BLUE, CENTRED, DEAD, FAINT, MARGIN, RED, WHITE, box, line, picture, text
from instructions import program

Cell = tuple[int, int]
Runs = dict[str, list[Cell]]

SIDE, PITCH, LEFT = 30, 60, 300


def runs_of(rows: list[str], step: Cell, names: str) -> Runs:
    runs: list[list[Cell]] = []
    for row, column in product(range(len(rows)), range(len(rows[0]))):
        if rows[row][column] not in "#O":
            before = (row - step[0], column - step[1])
            if not any(before in run for run in runs):
                runs.append([])
            next((run for run in runs if before in run), runs[-1]).append((row, column))
    return dict(zip(names, runs))


def name_at(runs: Runs, cell: Cell) -> str:
    return next((name for name, cells in runs.items() if cell in cells), "")


def vertical_entry(rows: list[str], red: Cell, blue: Cell) -> str:
    """The fewest tilts if the first is up or down."""
    cells = [list(row.replace("R", ".").replace("B", ".")) for row in rows]
    cells[red[0]][red[1]], cells[blue[0]][blue[1]] = "R", "B"
    after = json.loads(
        program("analyze", "--format", "json", given="\n".join(map("".join, cells)))
    )["after"]
    return str(min(filter(None, [after["U"], after["D"]]), default="–"))


def tile(x: float, y: float, words: str, colour: str) -> list[str]:
    style = f'fill="{colour}" stroke="{DEAD}"'
    return [box(x, y, SIDE, SIDE, style), text(x + SIDE / 2, y + 20, words, CENTRED)]


def board(x: float, title: str, rows: list[str], runs: Runs, red: Cell) -> list[str]:
    parts = [text(x, 62, title)]
    for row, column in product(range(1, len(rows) - 1), range(1, len(rows[0]) - 1)):
        name, kind = name_at(runs, (row, column)), rows[row][column]
        colour = FAINT if kind == "#" else RED if name == name_at(runs, red) else WHITE
        words = "◯" if kind == "O" else name
        parts += tile(x + SIDE * (column - 1), 42 + SIDE * row, words, colour)
    return parts


def draw(given: str) -> str:
    rows = given.splitlines()[1:]
    sideways = runs_of(rows, (0, 1), ascii_lowercase)
    upright = runs_of(rows, (1, 0), ascii_uppercase)
    start = next((y, row.index("R")) for y, row in enumerate(rows) if "R" in row)
    red_run = name_at(sideways, start)
    red = sideways[red_run][0]
    stop = name_at(upright, red)
    parts = board(MARGIN, "Horizontal runs", rows, sideways, red)
    parts += board(LEFT, "Vertical runs", rows, upright, red)

    # A lane for each run of blue, and one more for blue above red in red's own.
    lanes = {"swapped": upright[stop][0]} | {name: cells[-1] for name, cells in upright.items()}
    entries = {name: vertical_entry(rows, red, blue) for name, blue in lanes.items()}
    for place, name in enumerate(lanes):
        x = LEFT + PITCH * place
        parts += [text(x + SIDE / 2, 262, name, CENTRED), *tile(x, 270, entries[name], RED)]
    for place, (name, cells) in enumerate(sideways.items()):
        x, blue = LEFT + PITCH * place, cells[1 if name == red_run else 0]
        lane = (
            "swapped" if name_at(upright, blue) == stop and blue < red else name_at(upright, blue)
        )
        falls = rows[blue[0]][blue[1] - 1] == "O"
        parts += [text(x + SIDE / 2, 426, name, CENTRED)]
        parts += tile(x, 380, "–" if falls else entries[lane], BLUE)
        if not falls:
            source = LEFT + PITCH * list(lanes).index(lane)
            parts.append(line((source + SIDE / 2, 300), (x + SIDE / 2, 380)))
    labels = {
        262: "blue's vertical run",
        290: f"row {stop}: tilts to win, starting ↕",
        345: "one shuffle, by where blue stops",
        400: f"row {red_run}: tilts to win after going left",
        426: "blue's horizontal run",
    }
    parts += [text(MARGIN, y, words) for y, words in labels.items()]
    return picture(f"Going left takes red from run {red_run} into run {stop}", 446, parts)

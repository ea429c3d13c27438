"""Pictures of the vector kernels at work on the worked example."""

from itertools import product

from chart import (
    BATCH,
    CENTRED,
    DEAD,
    FAINT,
    GOLD,
    GREEN,
    INK,
    MARGIN,
    RED,
    WHITE,
    WIDTH,
    box,
    legend,
    line,
    picture,
    text,
)
from tour import AXES, LIMIT, Seen, Tour, state

LEFT = 130
PITCH = (WIDTH - LEFT - MARGIN) / 16


def lane(x: float, y: float, label: str, colour: str) -> list[str]:
    """Centred on `x`."""
    style = f'font-size="11.5" {CENTRED} fill="{FAINT if colour == DEAD else INK}"'
    shape = box(x - PITCH / 2 + 1, y, PITCH - 3, 22, f'rx="3" fill="{colour}"')
    return [shape, text(x, y + 15, label, style)]


def is_lost(tour: Tour, half: int, depth: int, number: int) -> bool:
    """Whether blue has fallen on the way to a state of the tree. The kernel lets a fallen marble
    roll on, so such a state's cells mean nothing."""
    if depth == 0:
        return False
    _, blue = tour.run["tree"][depth - 1][16 * half + number // 2]["marbles"]
    direction = 2 * ((half + depth - 1) % 2) + number % 2
    falls = tour.cell(tour.run["slides"][direction][blue]) == "O"
    return falls or is_lost(tour, half, depth - 1, number // 2)


def tree(tour: Tour) -> str:
    levels = tour.run["tree"]
    winning_half = int(tour.moves[0] in "UD")
    parts = legend(
        58,
        {"alive": RED, "the way to the win": GOLD, "dead: after a no-op tilt or a lost game": DEAD},
    )
    for half, (depth, level) in product(range(2), enumerate(levels)):
        y, span = 90 + 56 * depth + 300 * half, 16 * PITCH / 2**depth
        parts.append(text(MARGIN, y + 15, f"depth {depth}, next {AXES[(half + depth) % 2]}"))
        winner = sum((move in "RD") << bit for bit, move in enumerate(tour.moves[:depth][::-1]))
        for number, seen in enumerate(level[16 * half :][: 2**depth]):
            x, wins = LEFT + span * (number + 0.5), (half, number) == (winning_half, winner)
            if depth > 0:
                parent = LEFT + span * (number // 2 * 2 + 1)
                parts.append(line((parent, y - 21), (x, y), FAINT, 3 if wins else 0.7))
            label = "lost" if is_lost(tour, half, depth, number) else state(seen)
            parts += lane(x, y, label, GOLD if wins else RED if seen["alive"] else DEAD)
            parts.append(
                text(x, y + 33, f"lane {number}", f'font-size="10" {CENTRED} fill="{FAINT}"')
            )
    return picture(
        "Our board's two trees of moves, with each state as red/blue in octal", 670, parts
    )


def batch(tour: Tour) -> str:
    """For each tree, the kernel's vectors at depths 2 and 3, and the children between them."""

    def vector(depth: int, axis: int) -> list[Seen]:
        return [it for it in tour.run["batch"] if (it["depth"], it["axis"]) == (depth, axis)]

    def name(seen: Seen) -> tuple[int, str]:
        return seen["board"], state(seen)

    colours = [RED, *(f"hsl({hue}, 55%, 80%)" for hue in (45, 140, 215))]
    names = ["our board", "board 1", "board 2", "board 3", "dead"]
    parts = legend(58, dict(zip(names, [*colours, DEAD])))
    for axis, (first_tilt, ways) in enumerate(
        [("left or right", ["left", "right"]), ("up or down", ["up", "down"])]
    ):
        parents, kept = vector(2, axis), vector(3, 1 - axis)
        back, forward = ([parent["children"][way] for parent in parents] for way in range(2))
        for child in back + forward:
            child["alive"] &= name(child) in map(name, kept)
        if [name(child) for child in back + forward if child["alive"]] != list(map(name, kept)):
            raise SystemExit("the picture of the batch is not what the kernel kept")

        top = 96 + 190 * axis
        parts.append(text(MARGIN, top, f"The trees that start {first_tilt}", 'font-weight="bold"'))
        rows = {"depth 2": parents, f"tilted {ways[0]}": back, f"tilted {ways[1]}": forward}
        for row, (title, states) in enumerate({**rows, "compressed": kept}.items()):
            y = top + 12 + 30 * row + 10 * (row > 0) + 10 * (row > 2)
            parts.append(text(MARGIN, y + 15, title))
            for number in range(16):
                x = LEFT + PITCH * (number + 0.5)
                if number < len(states) and states[number]["alive"]:
                    parts += lane(x, y, state(states[number]), colours[states[number]["board"]])
                else:
                    parts += lane(x, y, "", DEAD)
    title = f"One level of four boards with a limit of {LIMIT}, each state as red/blue in octal"
    return picture(title, 450, parts)


def flood(tour: Tour) -> str:
    side, left, pitch, top, gap = 18, 110, 156, 100, 130
    rows, steps = tour.rows, tour.run["viable"]
    width, height = side * len(rows[0]), side * len(rows)

    parts = legend(
        58,
        {
            "goals: the hole, and viable cells on which a tilt can leave red": BATCH,
            "the rest of their runs": GREEN,
        },
    )
    for axis, (step, masks) in product(range(2), enumerate(steps)):
        x, y = left + pitch * step, top + gap * axis
        if step == 0:
            parts.append(text(MARGIN, y + height / 2, f"first tilt {AXES[axis]}"))
        else:
            parts.append(
                line(
                    (x - pitch + width + 4, top + gap * (1 - axis) + height / 2),
                    (x - 4, y + height / 2),
                )
            )
        if axis == 0:
            parts.append(text(x + width / 2, y - 10, f"{step + 1} tilt{'s' * (step > 0)}", CENTRED))
        before = steps[step - 1][1 - axis] if step > 0 else 0
        for row, column in product(range(len(rows)), range(len(rows[0]))):
            kind, cell = rows[row][column], 8 * row + column
            is_goal = kind == "O" or (before >> cell & 1 and tour.can_rest(row, column, axis))
            colour = (
                INK
                if kind == "#"
                else BATCH
                if is_goal
                else GREEN
                if masks[axis] >> cell & 1
                else WHITE
            )
            corner = (x + side * column, y + side * row)
            parts.append(box(*corner, side, side, f'fill="{colour}" stroke="{DEAD}"'))
            if kind == "O":
                parts.append(
                    text(corner[0] + side / 2, corner[1] + 14, "O", f'{CENTRED} fill="{WHITE}"')
                )
    return picture(
        "The flood: the viable cells for each number of tilts", top + gap + height + 20, parts
    )

"""Draws the write-up's SVG charts. Each has its own background, so it suits any page."""

from collections.abc import Mapping
from html import escape
from math import log10

WIDTH, MARGIN = 880, 20
INK, FAINT, PAPER, DEAD = "#27303f", "#5d6778", "#f3efe6", "#ddd8cc"
STEP, BITBOARD, TREE, BATCH = "#8d99ae", "#2b7de9", "#e5383b", "#2a9d6f"
RED, BLUE, GREEN, GOLD, WHITE = "#f6a9a9", "#a8cdf7", "#a9dfc2", "#f3d68b", "#ffffff"
CENTRED, SMALL = 'text-anchor="middle"', 'font-size="11"'

Point = tuple[float, float]


def rounded(ratio: float, digits: int) -> str:
    """A ratio of about 1 or more, to so many significant digits."""
    decimals = digits - len(str(int(ratio)))
    return f"{round(ratio, decimals):,.{max(decimals, 0)}f}"


def times(ratio: float) -> str:
    """A speed-up, with as many digits as the noise allows."""
    if ratio < 0.1:
        return f"1/{rounded(1 / ratio, 2)}"
    return f"{ratio:.1f}×" if ratio < 10 else f"{ratio:.0f}×"


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def box(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{height:.0f}" {style}/>'


def line(start: Point, end: Point, colour: str = INK, width: float = 1) -> str:
    path = "M{:.0f} {:.0f} L{:.0f} {:.0f}".format(*start, *end)
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def legend(y: float, colours: Mapping[str, str]) -> list[str]:
    parts, x = [], float(MARGIN)
    for name, colour in colours.items():
        parts += [box(x, y - 11, 13, 13, f'fill="{colour}"'), text(x + 19, y, name)]
        x += 45 + 7 * len(name)
    return parts


def picture(title: str, height: int, parts: list[str]) -> str:
    start = [
        f"<title>{escape(title)}</title>",
        box(0, 0, WIDTH, height, f'rx="10" fill="{PAPER}"'),
        text(MARGIN, 32, title, 'font-size="18" font-weight="bold"'),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" font-size="13" fill="{INK}" '
        'font-family="system-ui, Helvetica, Arial, sans-serif">\n'
        + "\n".join(start + parts)
        + "\n</svg>\n"
    )


def ladder(ideas: dict[str, str], speedups: dict[str, dict[str, float]], machine: str) -> str:
    """`ideas` has a line for each rung; `speedups` is by workload, then by rung."""
    labels, row_height, top = 355, 27, 132
    height = top + row_height * len(ideas) + 36
    panel = (WIDTH - labels - MARGIN) / len(speedups)
    decade = (panel - 46) / log10(max(max(ratios.values()) for ratios in speedups.values()))
    engines = {"bitboard engine": BITBOARD, "tree kernel": TREE, "batch kernel": BATCH}
    setting = "10×10 boards, a limit of 10 tilts, text in and answer out, one thread"
    parts = [
        text(MARGIN, 52, setting, f'fill="{FAINT}"'),
        *legend(78, {"a step for teaching": STEP, **engines}),
        text(MARGIN, height - 14, machine, f'font-size="11" fill="{FAINT}"'),
    ]
    for column, workload in enumerate(speedups):
        parts.append(text(labels + column * panel, top - 24, workload, 'font-weight="bold"'))
        for power in range(3):
            x = labels + column * panel + power * decade
            parts.append(line((x, top - 4), (x, top + row_height * len(ideas) - 6), DEAD))
            parts.append(text(x, top - 8, f"{10**power}×", f'{SMALL} {CENTRED} fill="{FAINT}"'))
    for row, (rung, idea) in enumerate(ideas.items()):
        y = top + row * row_height
        colour = next((colour for name, colour in engines.items() if name in idea), STEP)
        parts.append(text(MARGIN, y + 13, rung, 'font-weight="bold"'))
        parts.append(text(MARGIN + 112, y + 13, idea, f'font-size="10.5" fill="{FAINT}"'))
        for column, ratios in enumerate(speedups.values()):
            x, length = labels + column * panel, max(log10(ratios[rung]), 0) * decade
            parts.append(box(x, y, length, 17, f'fill="{colour}"'))
            parts.append(text(x + length + 5, y + 13, times(ratios[rung])))
    return picture("Times as fast as the textbook BFS, on a logarithmic scale", height, parts)

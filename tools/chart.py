"""Draws the ladder as an SVG bar chart. It has its own background, so it suits any page."""

from html import escape

WIDTH, LABELS, ROW, BAR, TOP, MARGIN = 880, 320, 27, 17, 92, 20
INK, FAINT, PAPER = "#27303f", "#5d6778", "#f3efe6"
STEP, ENGINE, KERNEL = "#8d99ae", "#2b7de9", "#e5383b"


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


def ladder(ideas: dict[str, str], speedups: dict[str, dict[str, float]], machine: str) -> str:
    """`ideas` has a line for each rung; `speedups` is by workload, then by rung."""
    height = TOP + ROW * len(ideas) + 36
    panel = (WIDTH - LABELS - MARGIN) / len(speedups)
    scale = (panel - 46) / max(max(ratios.values()) for ratios in speedups.values())
    title = "Times as fast as the textbook BFS"
    parts = [
        f"<title>{title}</title>",
        f'<rect width="{WIDTH}" height="{height}" rx="10" fill="{PAPER}"/>',
        text(MARGIN, 32, title, 'font-size="18" font-weight="bold"'),
        text(MARGIN, 52, "10×10 boards, text in and answer out, one thread", f'fill="{FAINT}"'),
        text(MARGIN, height - 14, machine, f'font-size="11" fill="{FAINT}"'),
    ]
    for column, workload in enumerate(speedups):
        parts.append(text(LABELS + column * panel, TOP - 10, workload, 'font-weight="bold"'))
    for row, (rung, idea) in enumerate(ideas.items()):
        y = TOP + row * ROW
        colour = KERNEL if "kernel" in idea else ENGINE if rung == "general" else STEP
        parts.append(text(MARGIN, y + 13, rung, 'font-weight="bold"'))
        parts.append(text(MARGIN + 92, y + 13, idea, f'font-size="10.5" fill="{FAINT}"'))
        for column, ratios in enumerate(speedups.values()):
            x, length = LABELS + column * panel, ratios[rung] * scale
            size = f'width="{length:.1f}" height="{BAR}"'
            parts.append(f'<rect x="{x:.0f}" y="{y}" {size} fill="{colour}"/>')
            parts.append(text(x + length + 5, y + 13, times(ratios[rung])))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" font-size="13" fill="{INK}" '
        'font-family="system-ui, Helvetica, Arial, sans-serif">\n' + "\n".join(parts) + "\n</svg>\n"
    )

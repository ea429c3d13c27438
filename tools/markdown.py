"""Tables, blocks of text and numbers as the pages show them."""

from collections.abc import Iterable

from chart import rounded


def table(header: list[str], rows: Iterable[list[str]], text_columns: int = 1) -> str:
    """The columns after the first `text_columns` are numbers, and are aligned right."""
    alignments = ["---"] * text_columns + ["---:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, alignments, *rows])


def number(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def gain(ratio: float) -> str:
    return f"**{rounded(ratio, 2)}×**" if ratio >= 10 else f"**{ratio:.2f}×**"


def block(lines: Iterable[str]) -> str:
    return "\n".join(["```text", *(line.rstrip() for line in lines), "```"])

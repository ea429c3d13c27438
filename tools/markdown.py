"""Tables and numbers as the pages show them."""

from collections.abc import Iterable


def table(header: list[str], rows: Iterable[list[str]], text_columns: int = 1) -> str:
    """The columns after the first `text_columns` are numbers, and are aligned right."""
    alignments = ["---"] * text_columns + ["---:"] * (len(header) - text_columns)
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, alignments, *rows])


def number(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"

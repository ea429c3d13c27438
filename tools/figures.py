#!/usr/bin/env python3
"""Regenerates every table, chart and picture in the README and docs/. Needs valgrind.

A page marks the place of a table with `<!-- figure NAME -->` and `<!-- end -->`.
"""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

import chart
from chart import rounded, times
from measure import WORKLOADS, Results, measure, output

KERNELS = ["avx2", "avx512", "neon"]


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def number(value: float | None) -> str:
    if value is None:
        return "not counted"
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def engine_name(rung: str) -> str:
    if rung in KERNELS:
        return f"vector kernel, `{rung}`"
    return "general engine" if rung == "general" else "naive version"


def against_naive(group: dict[str, dict[str, float]]) -> str:
    """The production engines of a group, in ns and as speed-ups."""
    naive = group["naive"]
    rows = [
        [engine_name(rung), *(f"{number(ns[c])} ns, **{times(naive[c] / ns[c])}**" for c in naive)]
        for rung, ns in group.items()
        if rung == "general" or rung in KERNELS
    ]
    baseline = [engine_name("naive"), *(f"{number(ns)} ns" for ns in naive.values())]
    return table(["per board", *naive], [baseline, *rows])


def rung_table(results: Results, rungs: list[str], below: str | None) -> str:
    ladder, rows = results.times["ladder"], []
    for rung in rungs:
        for workload in WORKLOADS:
            ns, work = ladder[rung][workload], results.facts[workload]["work"][rung]
            counts = [work["states"], work["tilts"], results.instructions[rung][workload]]
            gain = [f"**{rounded(ladder[below][workload] / ns, 3)}×**"] if below else []
            rows.append([f"`{rung}`, {workload}", number(ns), *gain, *map(number, counts)])
    gain = [f"speed over `{below}`"] if below else []
    return table(["per board", "ns", *gain, "states", "tilts", "instructions"], rows)


def flattery(results: Results) -> str:
    rows = []
    for rung, repeated in results.times["repeated"].items():
        unparsed = results.times["count"].get(rung, {}).get("random")
        honest = results.times["ladder"][rung]["random"]
        cheap = [f"{number(ns)} ns" if ns else "" for ns in [honest, repeated["random"], unparsed]]
        straw_man = results.times["ladder"]["brute-force"]["random"] / honest
        rows.append([engine_name(rung), *cheap, f"{rounded(straw_man, 2)}×"])
    header = ["distinct boards", "each board 100 times", "parsing left out", "over brute force"]
    return table(["`random`", *header], rows)


def figures(results: Results) -> dict[str, str]:
    def column(group: str, header: list[str]) -> str:
        return table(
            header, ([row, number(ns["random"])] for row, ns in results.times[group].items())
        )

    def facts(label: str, key: str, form: str) -> list[str]:
        return [label, *(format(results.facts[workload][key], form) for workload in WORKLOADS)]

    count, layouts = results.times["count"], results.times["layouts"]
    moves = [
        [engine_name(rung), *(f"{number(count[rung][w])} → {number(ns[w])} ns" for w in WORKLOADS)]
        for rung, ns in results.times["moves"].items()
    ]
    one_by_one = layouts["solve one by one"]["random"]
    placements = [
        [row, number(ns["random"]), times(one_by_one / ns["random"])] for row, ns in layouts.items()
    ]
    boards = [
        facts("no answer within 10 tilts", "no_answer", ".0%"),
        facts("no answer within 6 tilts", "reach_depth_6", ".0%"),
        facts("on those, live lanes of the 128 at depth 6", "live_at_depth_6", ".0f"),
    ]
    steps = [rung for rung in results.ideas if rung not in KERNELS]
    kernels = [rung for rung in results.ideas if rung in KERNELS]
    return {
        "machine": f"Measured on {results.machine}.",
        "headline": against_naive(results.times["ladder"]),
        "uses": against_naive(results.times["uses"]),
        "moves": table(["count → moves, from a parsed board", *WORKLOADS], moves),
        "stages": column("stages", ["stage, on `random`", "ns per board"]),
        "short": column("limit 2", ["`random`, with a limit of 2", "ns per board"]),
        "calls": column("calls", ["call, on `random`", "ns per board"]),
        "layouts": table(
            ["every placement of a 10×10 layout", "ns per placement", "speed"], placements
        ),
        "boards": table(["boards", *WORKLOADS], boards),
        "flattery": flattery(results),
        "kernel": rung_table(results, kernels, steps[-1]),
        **{rung: rung_table(results, [rung], below) for below, rung in zip([None, *steps], steps)},
    }


def draw_pictures(results: Results) -> None:
    def show(boards: str, *options: str) -> str:
        return output(
            "cargo", "run", "--release", "--quiet", "--", "show", "--svg", *options, given=boards
        )

    speedups = {w: {rung: results.speedup(rung, w) for rung in results.ideas} for w in WORKLOADS}
    pictures = {
        "ladder": chart.ladder(results.ideas, speedups, results.machine),
        "solution": show(Path("examples/board.txt").read_text()),
    }
    for side, rows in re.findall(
        r"```text\n(\d+) \1\n(.*?)```", Path("docs/hardest.md").read_text(), re.DOTALL
    ):
        pictures[f"hardest-{side}"] = show(rows, "--moves", "")
    for name, picture in pictures.items():
        Path(f"docs/img/{name}.svg").write_text(picture)


def main() -> None:
    if not shutil.which("valgrind"):
        sys.exit("valgrind is needed to count instructions")
    os.chdir(Path(__file__).resolve().parents[1])
    results = measure()
    made = figures(results)
    for page in [Path("README.md"), *Path("docs").glob("*.md")]:
        marked = r"(<!-- figure (\S+) -->\n).*?(<!-- end -->)"
        filled = re.sub(
            marked, lambda m: f"{m[1]}\n{made[m[2]]}\n\n{m[3]}", page.read_text(), flags=re.DOTALL
        )
        page.write_text(filled)
    draw_pictures(results)


if __name__ == "__main__":
    main()

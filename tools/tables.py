"""The tables of measured figures."""

from chart import rounded, times
from markdown import gain, number, table
from measure import AVX512, BATCH, TREE, WORKLOADS, Results
from steps import step_tables


def engine_name(row: str) -> str | None:
    if row.startswith(TREE):
        return f"tree kernel, `{row.removeprefix(TREE)}`"
    if row.startswith(BATCH):
        return f"batch kernel, `{row.removeprefix(BATCH)}` (a batch)"
    return {"bitboard": "bitboard engine", "naive": "naive version"}.get(row)


def against_naive(results: Results, rows: list[str], columns: list[tuple[str, str]]) -> str:
    """The engines among the rows, in ns and as speed-ups. A column is its group and its name."""

    def cell(row: str, group: str, column: str) -> str:
        time = f"{number(results.nanoseconds[group][row][column])} ns"
        speedup = times(results.speedups[group][row][column])
        return time if row == "naive" else f"{time}, **{speedup}**"

    cells = [
        [name, *(cell(row, *column) for column in columns)]
        for row in rows
        if (name := engine_name(row))
    ]
    return table(["per board", *(column for _, column in columns)], cells)


def with_avx512(results: Results, columns: list[tuple[str, str]]) -> dict[str, str]:
    """These name their own machine, so that a run on a CPU without AVX-512 can leave them alone."""
    if AVX512 not in results.ideas:
        return {}
    ns = results.nanoseconds
    gains = [ns[group]["batch-avx2"][name] / ns[group][AVX512][name] for group, name in columns]
    header = ["a batch", *(name for _, name in columns)]
    rows = table(header, [["`avx512`, over `avx2`", *(f"{ratio:.1f}×" for ratio in gains)]])
    headline = against_naive(results, list(results.ideas), columns[:4])
    return {
        "avx512": f"{rows}\n\nMeasured on {results.machine}.",
        "avx512-headline": f"{headline}\n\nMeasured on {results.machine}.",
    }


def change(time: float | None, base: float) -> str:
    return "" if time is None else f"{time / base - 1:+.0%}".replace("-", "−")


def flattery(results: Results) -> str:
    columns = {"repeated": "each board 100 times", "parsed": "parsing left out"}
    speedups, rows = results.speedups["ladder"], []
    for rung, ns in results.nanoseconds["misleading-methods"].items():
        cheap = [change(ns.get(column), ns["distinct"]) for column in columns]
        straw_man = speedups[rung]["random"] / speedups["brute-force"]["random"]
        rows.append([engine_name(rung) or rung, *cheap, f"{rounded(straw_man, 2)}×"])
    return table(["time on `random`", *columns.values(), "speed over brute force"], rows)


def moves(results: Results) -> str:
    """The rows come in pairs: the count, and then the moves."""
    ns = list(results.nanoseconds["count-or-moves"].items())
    rows = []
    for (name, count), (_, with_moves) in zip(ns[::2], ns[1::2]):
        engine = engine_name(name.split(",")[0]) or "batch kernel"
        rows.append([engine, *(change(with_moves[it], count[it]) for it in WORKLOADS)])
    return table(["time for the moves too", *WORKLOADS], rows)


def binding(calls: dict[str, dict[str, float]]) -> str:
    has_ratios = all("ratio" in figures for figures in calls.values())
    rows = (
        [call, f"{number(figures['ns'])} ns", *([f"{figures['ratio']:.2f}"] if has_ratios else [])]
        for call, figures in calls.items()
    )
    return table(["call, per board", "time", *["over the first row"] * has_ratios], rows)


def tables(results: Results) -> dict[str, str]:
    def group(name: str, title: str) -> str:
        rows = results.nanoseconds[name]
        columns = list(next(iter(rows.values())))
        cells = ([row, *(f"{number(ns[c])} ns" for c in columns)] for row, ns in rows.items())
        return table([title, *columns], cells)

    def relative(name: str, title: str) -> str:
        """Against the first row, whose own time stands elsewhere."""
        base, *_ = (rows := results.nanoseconds[name]).values()
        cells = ([row, *(change(ns.get(c), base[c]) for c in base)] for row, ns in rows.items())
        return table([title, *base], list(cells)[1:])

    def ablation(name: str) -> str:
        """The production kernel without one idea and with it, where that was timed."""
        rows = results.nanoseconds["kernel-ablations"]
        without, whole = rows[name], rows["all ideas"]
        cells = [
            [name, *(f"{number(without[it])} ns" for it in without)],
            ["the whole kernel", *(f"{number(whole[it])} ns" for it in without)],
            ["gain", *(gain(without[it] / whole[it]) for it in without)],
        ]
        return table(["per board", *without], cells)

    def facts(*rows: tuple[str, str, str]) -> str:
        cells = (
            [label, *(format(results.facts[workload][key], form) for workload in WORKLOADS)]
            for label, key, form in rows
        )
        return table(["boards", *WORKLOADS], cells)

    main_job = [("ladder", workload) for workload in WORKLOADS]
    other_columns = results.nanoseconds["limits-and-sizes"]["naive"]
    other_uses = [("limits-and-sizes", column) for column in other_columns]
    rungs = [row for row in results.ideas if row != AVX512]
    return {
        "machine": f"Measured on {results.machine}.",
        "uses": against_naive(results, rungs, other_uses[:3]),
        **with_avx512(results, main_job + other_uses[:3]),
        "moves": moves(results),
        "stages": group("parse-tables-search", "stage, per board"),
        "wide-vectors": ablation("16 lanes"),
        "templates": ablation("no templates"),
        "graph-search": ablation("no graph search"),
        "large-boards": against_naive(results, rungs, other_uses[3:]),
        "short": relative("short-searches", "time, against `bitset`"),
        "calls": group("library-calls", "call, per board"),
        "lengths": group("batch-lengths", "grids, per board"),
        "layouts": group("prepared-layouts", "10×10, with no limit"),
        "retrograde": group("retrograde-searches", "time to solve a whole layout"),
        "play": group("game-calls", "call, per board"),
        "conversions": group("board-conversions", "call"),
        "generation": group("board-generation", "per board, on one thread"),
        "boards": facts(
            ("not won within 6 tilts", "reach_depth_6", ".0%"),
            ("on those boards, live states among the 128 at depth 6", "live_at_depth_6", ".0f"),
        ),
        "batch-boards": facts(
            ("won within 3 tilts", "won_within_3", ".0%"),
            ("not won within 10 tilts", "no_answer", ".0%"),
            ("with no limit, left to the third stage", "graph_searched", ".0%"),
        ),
        "flattery": flattery(results),
        **{language: binding(calls) for language, calls in results.bindings.items()},
        **step_tables(results),
    }

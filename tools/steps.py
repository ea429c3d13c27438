"""The write-up's tables of steps. Each compares a solver with the one before it. Both are
in one group of benchmarks, and so were timed in turns, in the same run."""

from dataclasses import dataclass
from itertools import pairwise

from chart import times
from markdown import gain, number, table
from measure import BATCH, SMALL_KERNEL, TREE, WORKLOADS, Results

EXAMPLE_IDEAS = {
    "example, lanes": "a lane for each of 16 boards",
    "example, packing": "stream compaction across boards",
    "example, look-ahead": "wins are found before compressing",
    "example, bound": "the bound, in vectors",
}


@dataclass
class Step:
    group: str
    before: str
    row: str

    def gain(self, results: Results, workload: str) -> str:
        speedups = results.speedups[self.group]
        return gain(speedups[self.row][workload] / speedups[self.before][workload])


def all_steps(results: Results) -> dict[str, Step]:
    """By the name of the step's figure."""
    rows = list(results.ideas)
    tree = next(row for row in rows if row.startswith(TREE))
    batch = next(row for row in rows if row.startswith(BATCH))
    rungs = rows[: rows.index(tree) + 1]
    steps = {row: Step("ladder", before, row) for before, row in pairwise(rungs)}
    steps["tree"] = steps.pop(tree)
    steps["bound"] = Step("ladder", "words", "bound")
    for before, row in zip([tree, *EXAMPLE_IDEAS], [*EXAMPLE_IDEAS, batch]):
        steps["batch" if row == batch else row] = Step(SMALL_KERNEL, before, row)
    return steps


def step_table(results: Results, step: Step) -> str:
    tilts = {row: work["tilts"] for row, work in results.facts["random"]["work"].items()}
    # The small kernel does not count its tilts.
    has_tilts = step.before in tilts and step.row in tilts

    def line(row: str) -> list[str]:
        ns, counts = results.nanoseconds[step.group][row], results.counts[row]
        work = [tilts[row]] if has_tilts else []
        counted = map(number, [*work, counts.instructions, counts.mispredictions])
        return [f"`{row}`", *(f"{number(ns[it])} ns" for it in WORKLOADS), *counted]

    counted = [*["tilts tried"] * has_tilts, "instructions", "mispredictions"]
    gains = ["gain", *(step.gain(results, it) for it in WORKLOADS), *[""] * len(counted)]
    return table(["per board", *WORKLOADS, *counted], [line(step.before), line(step.row), gains])


def summary(results: Results, steps: list[Step]) -> str:
    ideas = results.ideas | EXAMPLE_IDEAS
    rows = (
        [
            f"`{step.row}`",
            ideas[step.row],
            f"`{step.before}`",
            step.gain(results, "random"),
            times(results.speedups[step.group][step.row]["random"]),
        ]
        for step in steps
    )
    return table(["step", "idea", "compared with", "gain", "over `naive`"], rows, text_columns=3)


def exercises(results: Results, numbers: str) -> str:
    rows = (
        [name.replace("-", ". ", 1).replace("-", " "), *(f"{ratio:.2f}×" for ratio in gains)]
        for name, gains in results.exercises.items()
        if name[0] in numbers
    )
    return table(["our solution's gain over the one before", *WORKLOADS], rows)


def step_tables(results: Results) -> dict[str, str]:
    steps = all_steps(results)
    tree, batch = steps["tree"].row, steps["batch"]
    comparisons = {
        "small-kernel-over-tree": Step(SMALL_KERNEL, tree, batch.before),
        "batch-over-tree": Step(SMALL_KERNEL, tree, batch.row),
    }
    return {
        **{name: step_table(results, step) for name, step in (steps | comparisons).items()},
        "all-steps": summary(results, list(steps.values())),
        "scalar-exercises": exercises(results, "12345"),
        "vector-exercises": exercises(results, "67"),
    }

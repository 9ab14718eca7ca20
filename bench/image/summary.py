"""Geometric means, minima and scaling, from whatever CPU times the results hold."""

import re
from collections.abc import Callable, Iterable
from statistics import geometric_mean
from typing import Any

from bench.figures import Figure
from bench.image.workloads import WORKLOADS
from bench.results import Cell, Goal, Results

BUILDS = "Compile time"
MEANS = "CPU, geometric means"
SCALING = "CPU, all threads against one"
# For each peer, the goals for the geometric mean and for the lowest ratio.
PEERS = {
    "Halide": (Goal("at least", 1.1, 1.5), Goal("at least", 0.7, 1)),
    "OpenCV": (Goal("at least", 3, 5), Goal("at least", 0.8, 1)),
}
COMPUTE_BOUND = [WORKLOADS[name].title for name in ("bilateral", "nl_means")]


def table_name(size: str, threads: int) -> str:
    return f"CPU, {size}, {threads} thread{'s' if threads > 1 else ''}"


def settings(results: Results) -> list[tuple[str, int]]:
    """The sizes and thread counts that were raced."""
    found = (re.fullmatch(r"CPU, (\w+), (\d+) threads?", name) for name in results.table_names())
    return sorted((match[1], int(match[2])) for match in found if match)


def mean_of(cells: list[Cell]) -> Figure:
    """The geometric means of the medians, of the lowest samples and of the highest."""
    columns = [(min(cell.samples), cell.figure.median, max(cell.samples)) for cell in cells]
    return Figure([geometric_mean(column) for column in zip(*columns, strict=True)])


def extreme(pick: Callable[..., Any], cells: Iterable[Cell]) -> Cell:
    cell: Cell = pick(cells, key=lambda cell: cell.figure.median)
    return cell


def record_ratios(results: Results, peer: str) -> None:
    everything = []
    for setting in settings(results):
        table = table_name(*setting)
        if cells := results.column(table, f"Over {peer}"):
            results.record(MEANS, table.removeprefix("CPU, "), f"Over {peer}", mean_of(cells), "x")
            everything += cells
    if everything:
        mean_goal, lowest_goal = PEERS[peer]
        row, count = f"CPU against {peer}", f"{len(everything)} cases"
        results.record_goal(f"{row}, geometric mean", mean_of(everything), "x", mean_goal, count)
        lowest = extreme(min, everything)
        where = lowest.row + lowest.table.removeprefix("CPU")
        results.record_goal(f"{row}, the lowest", lowest.figure, "x", lowest_goal, where)


def record_scaling(results: Results) -> None:
    most = max((threads for _, threads in settings(results)), default=1)
    for size in (size for size, threads in settings(results) if threads == most > 1):
        alone = results.table(table_name(size, 1))
        for title, cells in results.table(table_name(size, most)).items():
            for name in ("hsc", *PEERS):
                if name in cells and name in alone.get(title, {}):
                    one = alone[title][name].figure.median
                    gain = Figure([one / seconds for seconds in cells[name].samples])
                    results.record(SCALING, title, f"{name}, {size}", gain, "x")
    rows = results.table(SCALING)
    bound = [cell for title in COMPUTE_BOUND for cell in rows.get(title, {}).values()]
    if ours := [cell for cell in bound if cell.column.startswith("hsc")]:
        goal = Goal("at least", most * 12 / 16, most * 15 / 16)
        note = " and ".join(dict.fromkeys(cell.row for cell in ours))
        results.record_goal(
            f"{most} threads against 1, compute-bound", mean_of(ours), "x", goal, note
        )


def record_goals(results: Results) -> None:
    with results.saved_once():
        for peer in PEERS:
            record_ratios(results, peer)
        record_scaling(results)

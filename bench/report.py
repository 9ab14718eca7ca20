"""Prints results as Markdown tables. Several files are merged, and the later one wins."""

import argparse
import sys
from pathlib import Path

from bench.figures import describe
from bench.image import summary
from bench.results import GOALS, Cell, Results


def markdown(head: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (head, *rows)]
    return "\n".join([lines[0], "|---" * len(head) + "|", *lines[1:]])


def goals_table(results: Results) -> str:
    rows = []
    for cell in results.column(GOALS, "Measured"):
        assert cell.goal
        unit = cell.unit if cell.unit in "x%" else f" {cell.unit}"
        measured = describe(cell.figure, cell.unit, unit) + (f" ({cell.note})" if cell.note else "")
        aim = "" if cell.goal.aim is None else f"{cell.goal.aim:g}{unit}"
        needed = f"{cell.goal.bound} {cell.goal.needed:g}{unit}"
        rows.append([cell.row, measured, needed, aim, cell.goal.verdict(cell.shown)])
    return markdown(["", "Measured", "Needed", "Aim", ""], rows)


def table(results: Results, name: str, is_brief: bool) -> str:
    def text(cell: Cell | None) -> str:
        if not cell:
            return ""
        figure = cell.figure if cell.unit == "x" or not is_brief else cell.figure.middle()
        shown = describe(figure, cell.unit, "" if cell.unit == "x" else f" {cell.unit}")
        return shown + (f" ({cell.note})" if cell.note and not is_brief else "")

    rows = results.table(name)
    columns = list(dict.fromkeys(column for cells in rows.values() for column in cells))
    lines = [[row, *(text(cells.get(column)) for column in columns)] for row, cells in rows.items()]
    return markdown(["", *columns], lines)


def document(results: Results, is_brief: bool) -> str:
    parts = ["\n".join(f"- {name}: {value}" for name, value in results.facts.items())]
    for name in results.table_names():
        if name != GOALS:
            parts += [f"## {name}", table(results, name, is_brief)]
    return "\n\n".join([*parts, f"## {GOALS}", goals_table(results)])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.report", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="RESULTS.json")
    parser.add_argument("--chart", type=Path, help="also draw the CPU chart, as .svg or .png")
    parser.add_argument("--brief", action="store_true", help="no notes, and spreads only of ratios")
    arguments = parser.parse_args()
    results = Results()
    for path in arguments.files:
        try:
            results.merge(path)
        except (OSError, ValueError, KeyError, TypeError) as error:
            parser.error(f"cannot read results from {path}: {error}")
    summary.record_goals(results)
    print(document(results, arguments.brief))
    if arguments.chart:
        if not summary.settings(results):
            parser.error("there are no CPU times to draw")
        from bench import chart  # needs matplotlib, which the tables do not

        chart.draw(results, arguments.chart)
    return 0


if __name__ == "__main__":
    sys.exit(main())

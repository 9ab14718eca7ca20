"""What the sections measured, kept as one JSON file from which the tables and the chart are drawn.

A result is a cell of a named table. The file is rewritten for each, so a run that is cut short
keeps what it had, and a later run replaces only the cells that it measures again.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.figures import SCALES, Figure

GOALS = "Goals"


@dataclass
class Goal:
    bound: str  # "at least" or "at most"
    needed: float  # in the unit shown, like `aim`
    aim: float | None = None

    def verdict(self, value: float) -> str:
        sign = 1 if self.bound == "at least" else -1
        if sign * value < sign * self.needed:
            return "MISSED"
        return "aim met" if self.aim is not None and sign * value >= sign * self.aim else "met"


@dataclass
class Cell:
    table: str
    row: str
    column: str
    samples: list[float]
    unit: str  # a key of SCALES
    note: str = ""
    goal: Goal | None = None

    @property
    def figure(self) -> Figure:
        return Figure(self.samples)

    @property
    def shown(self) -> float:
        return self.figure.median * SCALES[self.unit]


class Results:
    def __init__(self, path: Path | None = None) -> None:
        """Starts from what `path` holds, and saves there."""
        self.path = path
        self.facts: dict[str, str] = {}  # the machine, and the peers' versions
        self.cells: dict[tuple[str, str, str], Cell] = {}
        self.lock = threading.Lock()
        if path and path.exists():
            self.merge(path)

    def merge(self, path: Path) -> None:
        stored = json.loads(path.read_text())
        self.facts |= stored["facts"]
        for fields in stored["cells"]:
            cell = Cell(**fields | {"goal": fields["goal"] and Goal(**fields["goal"])})
            self.cells[cell.table, cell.row, cell.column] = cell

    def record(
        self, table: str, row: str, column: str, figure: Figure, unit: str, note: str = ""
    ) -> None:
        self.store(Cell(table, row, column, list(figure.samples), unit, note))

    def record_goal(self, row: str, figure: Figure, unit: str, goal: Goal, note: str = "") -> None:
        """Adds a line to the final table, which all sections share."""
        self.store(Cell(GOALS, row, "Measured", list(figure.samples), unit, note, goal))

    def record_fact(self, name: str, value: str) -> None:
        with self.lock:
            self.facts[name] = value
            self.save()

    def store(self, cell: Cell) -> None:
        with self.lock:
            self.cells[cell.table, cell.row, cell.column] = cell
            self.save()

    def forget(self, table: str, row: str) -> None:
        """So that a row which is measured again keeps no cell from before."""
        with self.lock:
            self.cells = {key: cell for key, cell in self.cells.items() if key[:2] != (table, row)}

    @contextmanager
    def saved_once(self) -> Iterator[None]:
        path, self.path = self.path, None
        try:
            yield
        finally:
            self.path = path
            self.save()

    def table_names(self) -> list[str]:
        return list(dict.fromkeys(cell.table for cell in self.cells.values()))

    def column(self, table: str, name: str) -> list[Cell]:
        return [cells[name] for cells in self.table(table).values() if name in cells]

    def table(self, name: str) -> dict[str, dict[str, Cell]]:
        """The cells by row and then column, in the order in which they were first recorded."""
        rows: dict[str, dict[str, Cell]] = {}
        for cell in self.cells.values():
            if cell.table == name:
                rows.setdefault(cell.row, {})[cell.column] = cell
        return rows

    def save(self) -> None:
        if not self.path:
            return
        stored = {"facts": self.facts, "cells": list(self.cells.values())}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".draft")
        draft.write_text(json.dumps(stored, default=vars))
        draft.replace(self.path)

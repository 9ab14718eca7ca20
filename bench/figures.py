"""Repeated measurements, and how they are printed."""

import statistics
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

SCALES = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9, "ps": 1e12}
SCALES |= {"MB": 1e-6, "G/s": 1e-9, "GB/s": 1e-9, "B": 1.0, "%": 100.0, "x": 1.0}


@dataclass
class Figure:
    samples: list[float]  # in seconds, bytes, operations a second, or as plain ratios

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    def middle(self) -> "Figure":
        return Figure([self.median])

    def over(self, other: "Figure") -> "Figure":
        """The ratios of the measurements that were taken in the same round."""
        return Figure([a / b for a, b in zip(self.samples, other.samples, strict=True)])


def constant(value: float) -> Figure:
    return Figure([value])


def quartiles(samples: Iterable[float]) -> Figure:
    """Stands for very many samples, whose extremes would say nothing."""
    return Figure(statistics.quantiles(samples, n=4))


def interleave(measures: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, Figure]:
    """Takes each measurement once a round, so that a slow spell of the machine falls on all."""
    figures = {name: Figure([]) for name in measures}
    for _ in range(rounds):
        for name, measure in measures.items():
            figures[name].samples.append(measure())
    return figures


def describe(figure: Figure, unit: str, suffix: str = "") -> str:
    """The median, then `suffix`, then the spread if there is one."""
    values = [v * SCALES[unit] for v in (figure.median, min(figure.samples), max(figure.samples))]
    places = 2 if values[0] < 10 else 1 if values[0] < 100 else 0
    median, low, high = (f"{value:,.{places}f}" for value in values)
    return median + suffix + (f" [{low}, {high}]" if len(figure.samples) > 1 else "")


def show(label: str, figure: Figure, unit: str, note: str = "") -> None:
    values = [v * SCALES[unit] for v in (figure.median, min(figure.samples), max(figure.samples))]
    median, low, high = (f"{value:.{2 if values[0] < 100 else 0}f}" for value in values)
    spread = f"[{low}, {high}]" if len(figure.samples) > 1 else ""
    print(f"  {label:<38}{median:>9} {unit:<4}{spread:<20}{note}".rstrip(), flush=True)


def show_goal(label: str, figure: Figure, unit: str, bound: str, goal: float) -> None:
    """`bound` is "at least" or "at most", and `goal` is in the unit shown."""
    value = figure.median * SCALES[unit]
    is_met = value >= goal if bound == "at least" else value <= goal
    show(label, figure, unit, f"goal {bound} {goal:g} {unit}: {'met' if is_met else 'MISSED'}")

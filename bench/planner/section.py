"""The section: a program's first run, with no flags but its devices, against every forced split.

The input is made up, as for `hsc tune`. The program has no history. It has the machine's platform
and model, if `hsc tune` has made them.
"""

import os
import re
import shutil
import statistics
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bench.figures import Figure, constant, interleave, show
from bench.frames import Size
from bench.gpu import choose_device
from bench.image import workloads
from bench.image.workloads import Workload
from bench.planner.probe import Probe
from bench.programs import Failure, Workbench
from bench.results import Goal

TABLE = "The planner, after 100 batches"
LOAD_TABLE = "The planner, with a competing load on every core"
OF_BEST, OF_BETTER = "Speed / the best split", "Speed / the better device"
FIRST = "The first run's speed / the best split"
NOISE = "The best split's speed / its own"
DECIDING, OVERHEAD = "The longest decision", "Deciding / the run"
SIZES = {"360p": (640, 360), "1080p": (1920, 1080), "4K": (3840, 2160)}
TUNING_FILES = ("platform.xml", "models/*")
SWEEP_SECONDS, RUN_SECONDS, LOAD_SECONDS = 0.015, 0.06, 1.0


class Section:
    def __init__(self, bench: Workbench, device: str) -> None:
        self.bench = bench
        self.device = device
        self.both = f"cpu,{device}"

    def split(self, percent: int) -> str:
        return f"cpu={100 - percent},{self.device}={percent}"

    def note(self, table: str, row: str, column: str, figure: Figure, unit: str) -> None:
        show(column, figure, unit)
        self.bench.results.record(table, row, column, figure, unit)

    def race(self, planned: Probe, probe: Probe, row: str, size: Size) -> None:
        """The least of a sweep is too low, so the best split is timed again, beside the run.

        The run has a process of its own, since forced splits would both teach and reset its plan.
        """
        print(f"\n{row}")
        go_on = partial(planned.seconds, size, self.both, 2 * RUN_SECONDS)
        first = go_on()
        sweep = {p: probe.seconds(size, self.split(p), SWEEP_SECONDS) for p in range(0, 101, 10)}
        best = min(sweep, key=sweep.__getitem__)
        better = min((0, 100), key=sweep.__getitem__)
        rivals = {
            str(p): partial(probe.seconds, size, self.split(p), RUN_SECONDS) for p in (best, better)
        }
        again = rivals[str(best)]
        times = interleave({**rivals, "live": go_on, "again": again}, self.bench.repeats or 5)
        live = times["live"]
        note = partial(self.note, TABLE, row)
        note(FIRST, constant(times[str(best)].median / first), "%")
        note("Live", live, "us")
        note("The best split's share on the device", constant(best / 100), "%")
        for column, percent in ((OF_BEST, best), (OF_BETTER, better)):
            note(column, Figure([t / live.median for t in times[str(percent)].samples]), "%")
        note(NOISE, constant(times[str(best)].median / times["again"].median), "%")

    def time_decisions(self, workload: Workload) -> None:
        size = workloads.SIZES["1080p"]
        command = [*workload.command(self.bench, size), "--devices", self.both, "--stats"]
        report = subprocess.run([*command, "--bench=100"], capture_output=True, check=False).stderr
        found = re.search(rb"in (\S+) ms.*deciding took (\S+) us, at most (\S+) us", report, re.S)
        if not found:
            raise Failure(f"{workload.title} gave no plan: {report!r}")
        run, total, longest = map(float, found.groups())
        row = f"{workload.title}, 1080p"
        self.note(TABLE, row, DECIDING, constant(longest * 1e-6), "us")
        self.note(TABLE, row, OVERHEAD, constant(total / run * 1e-3), "%")

    def follow_load(self, probe: Probe, row: str, size: Size) -> None:
        print(f"\n{row}, with a competing load")
        note = partial(self.note, LOAD_TABLE, row)
        note("Before", constant(probe.seconds(size, self.both, LOAD_SECONDS / 2)), "us")
        with competing_load():
            note("Under load", constant(probe.seconds(size, self.both, LOAD_SECONDS)), "us")
            for column, percent in (("Under load, half each", 50), ("Under load, the device", 100)):
                seconds = probe.seconds(size, self.split(percent), LOAD_SECONDS / 4)
                note(column, constant(seconds), "us")
        note("After", constant(probe.seconds(size, self.both, LOAD_SECONDS)), "us")


@contextmanager
def competing_load() -> Iterator[None]:
    spinners = [
        subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in os.sched_getaffinity(0)
    ]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def summarise(bench: Workbench) -> None:
    print()
    for column, title, goal in (
        (FIRST, "A first run against the best forced split", Goal("at least", 97)),
        (OF_BEST, "A live run against the best forced split", Goal("at least", 97)),
        (OF_BETTER, "A live run against the better device", Goal("at least", 95)),
        (DECIDING, "The planner's longest decision", Goal("at most", 100)),
        (OVERHEAD, "The planner's part of a run", Goal("at most", 1)),
    ):
        cells = bench.results.column(TABLE, column)
        worst = (min if goal.bound == "at least" else max)(cells, key=lambda cell: cell.shown)
        bench.results.record_goal(f"{title}, worst", worst.figure, worst.unit, goal, worst.row)
        if goal.bound == "at least":
            mean = constant(statistics.geometric_mean(cell.figure.median for cell in cells))
            bench.results.record_goal(
                f"{title}, geometric mean", mean, "%", goal, f"of {len(cells)}"
            )


def copy_tuning(bench: Workbench) -> None:
    cache = Path(os.environ["XDG_CACHE_HOME"], "hsc")
    found = (
        [path for name in TUNING_FILES for path in bench.tuned.glob(name)] if bench.tuned else []
    )
    for path in found:
        copy = cache / path.relative_to(bench.tuned or "")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    names = ", ".join(path.name for path in found) or "nothing"
    print(f"From hsc tune: {names}")
    bench.results.record_fact("From hsc tune", names)


def run(bench: Workbench) -> None:
    copy_tuning(bench)
    chosen = workloads.chosen(bench)
    with ThreadPoolExecutor(workloads.core_count()) as pool:
        programs = list(pool.map(lambda workload: workload.build(bench), chosen))
    section = Section(bench, choose_device(programs[0], bench.device).name)
    for workload, program in zip(chosen, programs, strict=True):
        if workload.scale != (1, 1):
            continue  # its options depend on the size
        with Probe([program]) as planned, Probe([program]) as forced:
            for label in bench.sizes or SIZES:
                section.race(planned, forced, f"{workload.title}, {label}", SIZES[label])
    for workload in chosen[:1] + chosen[-1:]:
        section.time_decisions(workload)
    with Probe(programs[:1]) as probe:
        section.follow_load(probe, f"{chosen[0].title}, 1080p", SIZES["1080p"])
    summarise(bench)

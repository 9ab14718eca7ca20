"""The section: what `hsc --explain` predicts, against a program's first run on real frames.

As in the planner's section, there is no history, and the machine's platform and model are used if
`hsc tune` has made them. With no GPU the runs are on the CPU.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from bench.figures import Figure, constant, show
from bench.image import workloads
from bench.image.workloads import Workload
from bench.planner.section import SIZES, copy_tuning
from bench.programs import Command, Failure, Workbench, execute, passes_filling, seconds_per_frame
from bench.results import Goal

TABLE = "Predictions"
ERROR, WAIT = "Error of the prediction", "hsc --explain, with no cached build"
LATER_ERROR = "The same, after the program has run"
RUN_SECONDS = 0.25


def forget(section: str) -> None:
    shutil.rmtree(Path(os.environ["XDG_CACHE_HOME"], "hsc", section), ignore_errors=True)


def first_shares(command: Command) -> dict[str, int] | None:
    """What --stats says of the first choice; None if each segment had a device."""
    stats = subprocess.run([*command, "--stats", "--bench=1"], capture_output=True, check=True)
    plan = re.search(r"^plan: by .*? rates, (.*?);", stats.stderr.decode(), re.MULTILINE)
    way = plan[1] if plan else "cpu alone"
    if way.endswith("alone"):
        return {way.split()[0]: 100}
    return {name: int(share) for name, share in re.findall(r"(\w+)=(\d+)", way)} or None


def compare(bench: Workbench, workload: Workload, label: str) -> None:
    size, row = SIZES[label], f"{workload.title}, {label}"
    print(f"\n{row}")

    def note(column: str, figure: Figure, unit: str) -> None:
        show(column, figure, unit)
        bench.results.record(TABLE, row, column, figure, unit)

    devices = [f"--devices=cpu,{bench.device}"] if bench.device else []
    sized = f"--size={size[0]}x{size[1]}"
    defined = [f"-D={option.removeprefix('--')}" for option in workload.options(size)]
    forget("history")
    forget("builds")
    start = time.monotonic()
    asked: Command = [workload.source, sized, *devices, *defined]
    report: dict[str, Any] = json.loads(execute([bench.hsc, "--explain=json", *asked]))
    note(WAIT, constant(time.monotonic() - start), "ms")

    command = [*workload.command(bench, size), *devices]
    command += [f"--variant={report['variant']}"] if report["variant"] else []
    shares = first_shares(command)
    if shares and any(abs(shares.get(name, 0) - s) > 1 for name, s in report["shares"].items()):
        raise Failure(f"{row} starts with {shares}, and the report says {report['shares']}")
    forget("history")
    passes = passes_filling(RUN_SECONDS, seconds_per_frame(command, 1))
    measured = Figure([seconds_per_frame(command, passes) for _ in range(bench.repeats or 3)])
    note("Predicted", constant(report["predicted_seconds"]), "us")
    note("Measured", measured, "us")
    note(ERROR, constant(abs(report["predicted_seconds"] / measured.median - 1)), "%")
    program, _, *flags = command
    later = json.loads(execute([program, "--explain=json", sized, *flags]))["predicted_seconds"]
    note(LATER_ERROR, constant(abs(later / seconds_per_frame(command, passes) - 1)), "%")


def run(bench: Workbench) -> None:
    copy_tuning(bench)
    chosen = workloads.chosen(bench)
    with ThreadPoolExecutor(workloads.core_count()) as pool:
        list(pool.map(lambda workload: workload.build(bench), chosen))
    for workload in chosen:
        for label in bench.sizes or workloads.SIZES:
            compare(bench, workload, label)
    print()
    for column, when in ((ERROR, "before any run"), (LATER_ERROR, "after the program has run")):
        errors = [cell.figure.median for cell in bench.results.column(TABLE, column)]
        median = constant(statistics.median(errors))
        title = f"The median error of predicted time, {when}"
        bench.results.record_goal(title, median, "%", Goal("at most", 20), f"of {len(errors)}")
    slowest = max(bench.results.column(TABLE, WAIT), key=lambda cell: cell.shown)
    bench.results.record_goal(
        "The wait for a report, worst", slowest.figure, "ms", Goal("at most", 1000), slowest.row
    )

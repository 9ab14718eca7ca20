"""What the two sections share: whole processes are timed in turn, start-up included."""

import fcntl
import mmap
import os
import shlex
import statistics
import subprocess
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from bench.figures import Figure, constant, interleave, show
from bench.programs import Command, Failure, Workbench, execute
from bench.results import Goal

ROUNDS = 3
PIPE_BYTES = 1 << 20
RATIO = "Peer / hsc"


def build(bench: Workbench, source: str, top: str) -> Path:
    program = bench.folder / f"{source}-{top}"
    if not program.exists():
        execute([bench.hsc, Path(__file__).parent / f"{source}.hs", "--top", top, "-o", program])
    return program


def seconds_to_drain(command: Command) -> float:
    """Reads all that a command writes. hsc would enlarge its pipe, so every command gets that."""
    buffer = mmap.mmap(-1, PIPE_BYTES)  # some processors copy slowly to memory that is not aligned
    reading, writing = os.pipe()
    fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=writing) as process:
        os.close(writing)
        while os.readv(reading, [buffer]):
            pass
    seconds = time.perf_counter() - start
    os.close(reading)
    if process.returncode != 0:
        raise Failure(f"`{shlex.join(map(str, command))}` ended with status {process.returncode}")
    return seconds


def race(
    bench: Workbench,
    place: tuple[str, str, str],
    own: Command,
    forms: Mapping[str, Command],
    frames: int = 1,
) -> None:
    """Times hsc against the fastest of a peer's forms. `place` is the table, row and peer."""
    table, row, peer = place
    best = next(iter(forms))
    if len(forms) > 1:
        best = min(forms, key=lambda form: seconds_to_drain(forms[form]))
    measures = {"hsc": partial(seconds_to_drain, own), peer: partial(seconds_to_drain, forms[best])}
    times = interleave(measures, bench.repeats or ROUNDS)
    print(f"\n{row}")
    for name, figure in times.items():
        each = Figure([seconds / frames for seconds in figure.samples])
        note = best if name == peer else ""
        show(name, each, "ms", note)
        bench.results.record(table, row, name, each, "ms", note)
    show(RATIO, times[peer].over(times["hsc"]), "x")
    bench.results.record(table, row, RATIO, times[peer].over(times["hsc"]), "x")


def summarise(bench: Workbench, table: str, peer: str, goal: Goal | None) -> None:
    cells = [row[RATIO] for row in bench.results.table(table).values() if RATIO in row]
    if not cells:
        return
    mean = constant(statistics.geometric_mean(cell.figure.median for cell in cells))
    worst = min(cells, key=lambda cell: cell.shown)
    note = f"of {len(cells)}; the least is {worst.shown:.2f}x, for {worst.row}"
    title = f"{table} against {peer}, geometric mean"
    print()
    show(title, mean, "x", note)
    if goal:
        bench.results.record_goal(title, mean, "x", goal, note)

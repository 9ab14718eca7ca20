"""Time and peak memory for a pixel, on one thread, at 1080p and at ten times as many pixels."""

import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from bench.figures import constant, describe, interleave
from bench.frames import FULL_HD, Size
from bench.image import summary
from bench.image.contest import RUN_SECONDS, frame_seconds, hsc_timer
from bench.image.workloads import Workload, chosen, core_count, input_file
from bench.programs import Command, Workbench, execute
from bench.results import Goal

TABLE = "Ten times the frame size, for each pixel"
LARGE = (6072, 3416)
HELD = 2  # frames in the large input, which overflow the caches as the eight small ones do
ROUNDS = 2
# Runs differ by more than a few per cent, so growth below this cannot be told from none.
NO_GROWTH = Goal("at most", 1.1, 1)
# A child's peak counts its parent's memory at the fork, so the parent must be small.
PEAK = """import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss)
sys.exit(status != 0)"""


def tiled_input(bench: Workbench, pixel: str, size: Size) -> Path:
    """Repeats the 1080p frames, so that the detail for each pixel stays the same."""
    path = bench.folder / f"tiled-{pixel}-{size[0]}.npy"
    if not path.exists():
        frames = np.load(input_file(bench, pixel, FULL_HD), mmap_mode="r")[:HELD]
        more = [(0, 0), (0, size[1] - FULL_HD[1]), (0, size[0] - FULL_HD[0]), (0, 0)]
        np.save(path, np.pad(frames, more[: frames.ndim], "wrap"))
    return path


def on_one_thread(bench: Workbench, work: Workload, size: Size, frames: Path) -> Command:
    return [work.build(bench), frames, *work.options(size), "--devices=cpu", "--threads=1"]


def bytes_per_pixel(bench: Workbench, work: Workload, size: Size) -> float:
    command = on_one_thread(bench, work, size, tiled_input(bench, work.takes, size))
    output = execute([sys.executable, "-IS", "-c", PEAK, *command, "--bench", "1"])
    return 1024 * int(output.split()[-1]) / (size[0] * size[1])


def measure(bench: Workbench, work: Workload, memory: list[float]) -> None:
    small = on_one_thread(bench, work, FULL_HD, input_file(bench, work.takes, FULL_HD))
    large = on_one_thread(bench, work, LARGE, tiled_input(bench, work.takes, LARGE))
    time_small = hsc_timer(small, RUN_SECONDS / 8, 2)
    frames = max(round(RUN_SECONDS / (10 * time_small())), 1)
    measures = {
        "small": lambda: time_small() / (FULL_HD[0] * FULL_HD[1]),
        "large": lambda: frame_seconds(large, frames, HELD) / (LARGE[0] * LARGE[1]),
    }
    times = interleave(measures, bench.repeats or ROUNDS)
    cells = {
        "Time, 1080p": (times["small"], "ps"),
        "Time, large": (times["large"], "ps"),
        "Growth of time": (times["large"].over(times["small"]), "x"),
        "Memory, 1080p": (constant(memory[0]), "B"),
        "Memory, large": (constant(memory[1]), "B"),
        "Growth of memory": (constant(memory[1] / memory[0]), "x"),
    }
    for column, (figure, unit) in cells.items():
        bench.results.record(TABLE, work.title, column, figure, unit)
    shown = (f"{describe(figure, unit)} {unit}" for figure, unit in cells.values())
    print(f"  {work.name:<10}", "{}, then {}: {};  {}, then {}: {}".format(*shown), flush=True)


def run(bench: Workbench) -> None:
    print(f"For each pixel, at 1080p and then at {LARGE[0]}x{LARGE[1]}: time; peak memory")
    workloads, sizes = chosen(bench), (FULL_HD, LARGE)
    with ThreadPoolExecutor(core_count()) as pool:  # nothing is timed here
        for size in sizes:
            list(pool.map(partial(tiled_input, bench, size=size), {w.takes for w in workloads}))
        peaks = list(pool.map(lambda w: [bytes_per_pixel(bench, w, s) for s in sizes], workloads))
    for work, memory in zip(workloads, peaks, strict=True):
        measure(bench, work, memory)
    for what in ("time", "memory"):
        worst = summary.extreme(max, bench.results.column(TABLE, f"Growth of {what}"))
        row = f"Growth of {what} for each pixel at ten times the size, the most"
        bench.results.record_goal(row, worst.figure, "x", NO_GROWTH, worst.row)

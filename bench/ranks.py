"""Two MPI ranks against one, each with one thread, on video that takes long to compute."""

import os
import shutil
from functools import partial

from bench.figures import interleave, show, show_goal
from bench.frames import as_y4m
from bench.image.workloads import core_count
from bench.programs import Command, Failure, Unavailable, Workbench, execute
from bench.results import Goal
from bench.startup import wall_time

PIPELINE = "NlMeans<uchar>"
SIZE = (640, 360)
SECONDS = 8  # of work for one rank, so that starting MPI counts for little
GOAL = 1.8


def run(bench: Workbench) -> None:
    if not shutil.which("mpirun"):
        raise Unavailable("mpirun is not installed")
    if core_count() < 2:
        raise Unavailable("two ranks need two cores")
    program = bench.folder / "shared-out"
    execute([bench.hsc, "--mpi", "-e", PIPELINE, "-o", program])
    frames = bench.footage.colour(SIZE)
    source = bench.write("ranks.y4m", as_y4m(frames))
    work: Command = [program, "--threads=1", "--devices=cpu", source]
    copies = round(SECONDS / wall_time([*work, os.devnull])) or 1
    bench.write(source.name, as_y4m(frames * copies))

    launcher = ["mpirun", *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]
    outputs = {ranks: bench.folder / f"ranks-{ranks}.y4m" for ranks in (1, 2)}
    measures = {
        f"mpirun -n {ranks}": partial(wall_time, [*launcher, "-n", str(ranks), *work, output])
        for ranks, output in outputs.items()
    }
    figures = interleave(measures, bench.repeats or 5)
    if outputs[1].read_bytes() != outputs[2].read_bytes():
        raise Failure("two ranks give other bytes than one")
    print(f"{PIPELINE} on {copies * len(frames)} frames of {SIZE[0]}x{SIZE[1]}, from start to exit")
    for label, figure in figures.items():
        show(label, figure, "s")
    one, two = figures.values()
    show_goal("two ranks' speed over one's", one.over(two), "x", "at least", GOAL)
    row = "Two one-thread MPI ranks against one"
    bench.results.record_goal(row, one.over(two), "x", Goal("at least", GOAL))

"""The section: one RGB picture from a file to a file, against libvips's command line.

The files are PPM, so that no codec hides the difference. Starting the process is a large part of
each time, so the row "Copy" shows what each takes to do nothing.
"""

import math
import shutil
from pathlib import Path

import numpy as np

from bench.files.races import build, race, summarise
from bench.frames import Size, as_pnm
from bench.image import workloads
from bench.image.workloads import Frames, Tolerance
from bench.programs import Command, Unavailable, Workbench, execute

TABLE = "File to file"

# The operation, its arguments, and how near it comes: libvips's fast paths have few bits.
OPERATIONS = {
    "sobel": ("sobel", "", Tolerance(2)),
    "median": ("rank", "3 3 4", Tolerance()),
    "box": ("convsep", "{folder}/box.mat --precision=integer", Tolerance(3)),
    "recursive": ("gaussblur", "10 --min-ampl=0.011", Tolerance(2)),
    "gaussian": ("gaussblur", "1.5 --min-ampl=0.003", Tolerance(3, 0.001)),
    "unsharp": ("conv", "{folder}/unsharp.mat --precision=integer", Tolerance(2)),
    # It does not take the darkest level's count off, which moves the shadows.
    "equalise": ("hist_equal", "", Tolerance(16)),
    # It has three lobes, and widens them when it shrinks.
    "lanczos": ("resize", str(2 / 3), Tolerance(3, 0.02, 4)),
}


def write_matrix(bench: Workbench, name: str, weights: Frames) -> None:
    lines = [f"{weights.shape[1]} {weights.shape[0]} {weights.sum()} 0"]
    lines += [" ".join(map(str, row)) for row in weights]
    bench.write(name, "\n".join([*lines, ""]).encode())


def write_matrices(bench: Workbench) -> None:
    write_matrix(bench, "box.mat", np.ones((1, 17), int))
    blur = np.exp(-0.5 * np.arange(-3, 4) ** 2)
    sharpen = -1.5 * np.outer(blur, blur) / blur.sum() ** 2
    sharpen[3, 3] += 2.5
    write_matrix(bench, "unsharp.mat", np.rint(4096 * sharpen).astype(int))


def read_picture(path: Path, size: Size) -> Frames:
    pixels = path.read_bytes()[-3 * math.prod(size) :]
    return np.frombuffer(pixels, np.uint8).reshape(1, size[1], size[0], 3)


def run(bench: Workbench) -> None:
    if not shutil.which("vips"):
        raise Unavailable("vips is not installed")
    bench.results.record_fact("libvips", execute(["vips", "--version"]).decode().strip())
    write_matrices(bench)
    ours, theirs = bench.folder / "hsc.ppm", bench.folder / "vips.ppm"
    for size_name, size in workloads.chosen_sizes(bench).items():
        picture = bench.write("picture.ppm", as_pnm(bench.footage.colour(size)[:1]))
        own: Command = [build(bench, "stills", "copy"), picture, ours]
        peer: Command = ["vips", "copy", picture, theirs]
        race(bench, (f"{TABLE}, no filter", f"Copy, {size_name}", "libvips"), own, {"copy": peer})
        for workload in workloads.chosen(bench):
            if workload.name not in OPERATIONS:
                continue
            operation, arguments, tolerance = OPERATIONS[workload.name]
            own = [build(bench, "stills", workload.name), picture, ours, *workload.options(size)]
            words = [word.format(folder=bench.folder) for word in arguments.split()]
            peer = ["vips", operation, picture, theirs, *words]
            execute(own)
            execute(peer)
            results = (read_picture(path, workload.output_size(size)) for path in (theirs, ours))
            tolerance.check(f"libvips's {operation} for {workload.name}", *results)
            row = f"{workload.title}, {size_name}"
            race(bench, (TABLE, row, "libvips"), own, {operation: peer})
    summarise(bench, TABLE, "libvips", None)

"""The section: a library against --bench, and hsrt.h against OpenCL that is overlapped by hand."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from bench.figures import Figure, constant, interleave, show
from bench.frames import Size
from bench.gpu import choose_device
from bench.image import workloads
from bench.image.workloads import WORKLOADS, Workload
from bench.programs import (
    ROOT,
    Command,
    Failure,
    Workbench,
    execute,
    passes_filling,
    seconds_per_frame,
)
from bench.results import Goal

HERE, EXAMPLES = Path(__file__).parent, ROOT / "examples/kernels"
LIBRARY_TABLE, KERNEL_TABLE = "A library, with borrowed buffers", "A hand-written median"
RATIO = "Time over the peer's"
USUAL_WORKLOADS = ("sobel", "median", "edges", "bilateral")
COMPILER: Command = ["cc", "-O2", "-D_GNU_SOURCE", "-DCL_TARGET_OPENCL_VERSION=120", f"-I{ROOT}"]
RUNTIME_NEEDS = ["-lm", "-ldl", "-pthread"]


def output_of(command: Command, frames: Path) -> bytes:
    with frames.open("rb") as stream:
        process = subprocess.run(command, stdin=stream, capture_output=True, check=False)
    if process.returncode != 0:
        raise Failure(f"{command[0]} failed: {process.stderr!r}")
    return process.stdout


def seconds_of(command: Command, frames: Path) -> float:
    report = re.search(rb"bench: (\d+) items in (\S+) s", output_of(command, frames))
    if not report:
        raise Failure(f"{command[0]} reported no time")
    return float(report[2]) / int(report[1])


def noise(bench: Workbench, size: Size, frames: int = 1) -> Path:
    """Enough for pixels of four bytes."""
    data = np.random.default_rng(0).bytes(4 * size[0] * size[1] * frames)
    return bench.write(f"noise-{size[0]}-{frames}.raw", data)


def record(bench: Workbench, table: str, row: str, times: dict[str, Figure]) -> None:
    print(f"\n{row}")
    own, peer = times.values()
    ratio = Figure([a / b for a, b in zip(own.samples, peer.samples, strict=True)])
    for column, figure in (times | {RATIO: ratio}).items():
        unit = "x" if column == RATIO else "us"
        show(column, figure, unit)
        bench.results.record(table, row, column, figure, unit)


def build_borrower(bench: Workbench, workload: Workload) -> Path:
    folder = bench.folder / f"library-{workload.name}"
    workload.build(bench)
    execute([bench.hsc, "--library", workload.source, "-o", folder / "timed"])
    sources = [HERE / "borrower.c", HERE / "timed_frames.c", folder / "libtimed.a"]
    execute([*COMPILER, f"-I{folder}", *sources, *RUNTIME_NEEDS, "-o", folder / "borrower"])
    return folder / "borrower"


def race_library(bench: Workbench, workload: Workload, borrower: Path, device: str) -> None:
    for label, size in workloads.chosen_sizes(bench).items():
        command = [*workload.command(bench, size), f"--devices={device}"]
        passes = passes_filling(0.4, seconds_per_frame(command, 1))
        embedded: Command = [borrower, *map(str, size), device]
        sides = {
            "Library": partial(seconds_of, embedded, noise(bench, size)),
            "--bench": partial(seconds_per_frame, command, passes),
        }
        times = interleave(sides, bench.repeats or 3)
        record(bench, LIBRARY_TABLE, f"{workload.title}, {label}", times)


def build_medians(bench: Workbench, frames: Path) -> list[Path]:
    """With hsrt.h, and by hand."""
    home = bench.hsc.parent / "lib/hsc"
    hosts: dict[str, Command] = {
        "hsrt": [f"-I{home}/include", EXAMPLES / "median.c", home / "libhsrt.a", *RUNTIME_NEEDS],
        "by-hand": [HERE / "median_by_hand.c", "-lOpenCL"],
    }
    programs = [bench.folder / f"{name}-{frames.stem}" for name in hosts]
    for program, words in zip(programs, hosts.values(), strict=True):
        execute([*COMPILER, frames, *words, "-o", program])
    return programs


def code_lines(path: Path) -> int:
    lines = (line.strip() for line in path.read_text().splitlines())
    return sum(bool(line) and not line.startswith("//") for line in lines)


def race_median(bench: Workbench, device: str) -> None:
    own, peer = build_medians(bench, EXAMPLES / "frames.c")
    clip = noise(bench, (322, 201), 9)
    if output_of([own, "322", "201", device], clip) != output_of([peer, "322", "201"], clip):
        raise Failure("the two medians differ")
    own, peer = build_medians(bench, HERE / "timed_frames.c")
    for label, size in workloads.chosen_sizes(bench).items():
        sides = {
            "hsrt.h": partial(seconds_of, [own, *map(str, size), device], noise(bench, size)),
            "By hand": partial(seconds_of, [peer, *map(str, size)], noise(bench, size)),
        }
        record(bench, KERNEL_TABLE, label, interleave(sides, bench.repeats or 3))
    lines = code_lines(EXAMPLES / "median.c"), code_lines(HERE / "median_by_hand.c")
    bench.results.record_goal(
        "Host code of a median with hsrt.h, over that by hand",
        constant(lines[0] / lines[1]),
        "%",
        Goal("at most", 50),
        f"{lines[0]} lines and {lines[1]}",
    )


def run(bench: Workbench) -> None:
    chosen = [WORKLOADS[name] for name in bench.workloads or USUAL_WORKLOADS]
    chosen = [workload for workload in chosen if workload.scale == (1, 1)]
    with ThreadPoolExecutor(workloads.core_count()) as pool:
        borrowers = list(pool.map(partial(build_borrower, bench), chosen))
    device = choose_device(chosen[0].program(bench), bench.device).name
    for workload, borrower in zip(chosen, borrowers, strict=True):
        race_library(bench, workload, borrower, device)
    race_median(bench, device)
    for table, title in (
        (LIBRARY_TABLE, "A library's time over that of --bench, worst"),
        (KERNEL_TABLE, "A median's time with hsrt.h over that by hand, worst"),
    ):
        worst = max(bench.results.column(table, RATIO), key=lambda cell: cell.shown)
        bench.results.record_goal(title, worst.figure, "x", Goal("at most", 1.05), worst.row)

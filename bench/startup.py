"""The costs besides throughput: building a program, one small picture, a cached run, and memory."""

import re
import struct
import subprocess
import time
import zlib
from functools import partial
from pathlib import Path

from bench.figures import interleave, show, show_goal
from bench.frames import Image, as_pnm
from bench.programs import ROOT, Command, Failure, Workbench, execute

SHORT_PASSES = 40  # enough to fill every ring
PIPELINES = (
    "Gray | Gaussian(1.5) | Canny(50, 150)",
    "Resize(96, 96) | Median(1) | Unsharp | Gamma(0.8) | Gray | Equalize | Gaussian(1.5)"
    " | Canny(50, 150) | Dilate(1) | Invert",
)


def as_png(frame: Image) -> bytes:
    """Each row is coded against the one above, so that the decoder has a filter to undo."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    differences = frame.copy()
    differences[1:] -= frame[:-1]
    header = struct.pack(">IIBBBBB", frame.shape[1], frame.shape[0], 8, 2, 0, 0, 0)
    rows = zlib.compress(b"".join(b"\2" + row.tobytes() for row in differences))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def wall_time(command: Command) -> float:
    start = time.perf_counter()
    execute(command)
    return time.perf_counter() - start


def peak_memory(program: Path, stream: bytes, passes: int) -> float:
    """The peak resident bytes of a program that has had a stream piped in `passes` times.

    They are read just before the pipe closes. The figure that wait4 gives afterwards would count
    this Python process, from which the program was forked.
    """
    command: Command = [program, "--devices=cpu"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin
        for _ in range(passes):
            process.stdin.write(stream)
        process.stdin.flush()
        peak = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    if process.returncode != 0 or not peak:
        raise Failure(f"{program} ended with status {process.returncode}, and no peak was read")
    return 1024.0 * int(peak[1])


def measure_build(bench: Workbench, program: Path) -> None:
    command: Command = [bench.hsc, ROOT / "programs/edges.hs", "-o", program]
    [figure] = interleave({"build": partial(wall_time, command)}, bench.repeats or 5).values()
    print("Building edges.hs")
    show_goal("hsc and the C compiler", figure, "s", "at most", 2)


def measure_one_picture(bench: Workbench, program: Path) -> None:
    frame = bench.footage.colour((512, 512))[0]
    ppm = bench.write("small.ppm", as_pnm([frame]))
    png = bench.write("small.png", as_png(frame))
    if execute([program, ppm]) != execute([program, png, "--output-format=pgm"]):
        raise Failure("the PPM and the PNG of one picture give different edges")
    measures = {
        "PPM to PGM": partial(wall_time, [program, ppm, bench.folder / "edges.pgm"]),
        "PNG to PNG": partial(wall_time, [program, png, bench.folder / "edges.png"]),
    }
    print("\nOne 512x512 picture, from start to exit")
    for label, figure in interleave(measures, bench.repeats or 31).items():
        show_goal(label, figure, "ms", "at most", 30)


def measure_cached_run(bench: Workbench) -> None:
    picture = bench.write("tiny.ppm", as_pnm([bench.footage.colour((64, 64))[0]]))
    files: Command = [picture, bench.folder / "tiny.pgm"]
    commands: dict[str, Command] = {
        "hsc run edges.hs": [bench.hsc, "run", ROOT / "programs/edges.hs", *files],
        **{
            f"hsc run -e, {pipeline.count('|') + 1} filters": [
                bench.hsc,
                "run",
                "-e",
                pipeline,
                *files,
            ]
            for pipeline in PIPELINES
        },
    }
    for command in commands.values():
        execute(command)
    measures = {label: partial(wall_time, command) for label, command in commands.items()}
    print("\nA cached run on a 64x64 picture, from start to exit")
    for label, figure in interleave(measures, bench.repeats or 31).items():
        show_goal(label, figure, "ms", "at most", 50)


def measure_memory(bench: Workbench, program: Path) -> None:
    frames = bench.footage.colour((640, 360))
    stream = as_pnm(frames)
    measures = {
        f"{passes * len(frames)} frames": partial(peak_memory, program, stream, passes)
        for passes in (SHORT_PASSES, 20 * SHORT_PASSES)
    }
    figures = interleave(measures, bench.repeats or 3)
    print("\nPeak memory on the CPU, with 640x360 frames piped in")
    for label, figure in figures.items():
        show(label, figure, "MB")
    short, long = figures.values()
    show("  the long stream over the short", long.over(short), "x")


def run(bench: Workbench) -> None:
    program = bench.folder / "edges"
    measure_build(bench, program)
    measure_one_picture(bench, program)
    measure_cached_run(bench)
    measure_memory(bench, program)

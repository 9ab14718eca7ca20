"""How near the best the choice of variants comes, as a program learns at random sizes."""

import random
import re
import subprocess
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np

from bench.figures import Figure, interleave
from bench.frames import as_pnm
from bench.gpu import choose_device
from bench.programs import Command, Failure, Workbench, execute
from bench.results import Goal

# Counting wins on wide pictures, and the histogram where the border is much of the work.
PIPELINE = "Median(7)"
SIZES = ((64, 512), (128, 384), (256, 256), (512, 256), (1024, 256), (2048, 384))
FRAMES = 16
TRAINING_RUNS, SETTLING_RUNS, SCORED_RUNS = 50, 20, 30


def run_once(program: Path, clip: Path, *flags: str) -> tuple[str, str, float]:
    """The variant, the reason for it, and the run's seconds."""
    command: Command = [program, clip, "/dev/null", "--output-format=raw", "--stats", *flags]
    stats = subprocess.run(command, capture_output=True, check=False).stderr.decode()
    found = re.search(r" out, in (\S+) ms.*^variant (\S+): ([^\n]*)", stats, re.M | re.S)
    if not found:
        raise Failure(f"{program} named no variant: {stats!r}")
    return found[2], found[3], float(found[1]) / 1e3


def seconds_of(program: Path, clip: Path, devices: str, variant: str) -> float:
    return run_once(program, clip, devices, f"--variant={variant}")[2]


def score(bench: Workbench, program: Path, clips: list[Path], devices: str, runs: int) -> float:
    """The mean part of the best speed that is chosen, after so many runs on these devices."""
    names = execute([program, "--list-variants"]).decode().split()
    order = random.Random(0).choices(clips, k=runs + SCORED_RUNS)
    flag = f"--devices={devices}"
    choices = [(clip, *run_once(program, clip, flag)[:2]) for clip in order][runs:]
    scored = [(clip, name) for clip, name, _ in choices]

    # Forced runs teach the program too, so they come last.
    times: dict[Path, dict[str, float]] = {}
    for clip, (width, height) in zip(clips, SIZES, strict=True):
        forced = {name: partial(seconds_of, program, clip, flag, name) for name in names}
        figures = interleave(forced, bench.repeats or 3)
        times[clip] = {name: figure.median for name, figure in figures.items()}
        shown = ", ".join(f"{name} {1e3 * time:.2f} ms" for name, time in times[clip].items())
        print(f"{width}x{height}: {shown}")
        for chosen_clip, name, reason in choices:
            if chosen_clip == clip and times[clip][name] > min(times[clip].values()):
                print(f"  chose {name}: {reason}")

    def speed(choices: list[tuple[Path, str]]) -> float:
        return fmean(min(times[file].values()) / times[file][name] for file, name in choices)

    for name in names:
        print(f"Always {name}: {speed([(file, name) for file, _ in scored]):.1%} of the best speed")
    print(f"Chosen after {runs} runs on {devices}: {speed(scored):.1%} of the best speed")
    return speed(scored)


def run(bench: Workbench) -> None:
    source = f"import image; uchar[][] -> uchar[][] pipeline Top {{ add {PIPELINE}; }}"
    program = bench.folder / "variants"
    execute([bench.hsc, bench.write("variants.hs", source.encode()), "-o", program])
    noise = np.random.default_rng(0)
    clips = [
        bench.write(
            f"{width}.pgm", as_pnm(list(noise.integers(0, 256, (FRAMES, height, width), np.uint8)))
        )
        for width, height in SIZES
    ]

    def record(when: str, devices: str, runs: int) -> None:
        speed = Figure([score(bench, program, clips, devices, runs)])
        row = f"Variant choice {runs} runs after {when}, part of the best speed"
        bench.results.record_goal(row, speed, "%", Goal("at least", 98))

    record("the first", "cpu", TRAINING_RUNS)
    record("a device is added", f"cpu,{choose_device(program, bench.device).name}", SETTLING_RUNS)

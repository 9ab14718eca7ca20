"""How near the best the choice of variants comes, as a program learns at random sizes."""

import random
import re
import subprocess
from pathlib import Path
from statistics import fmean

import numpy as np

from bench.figures import Figure
from bench.frames import as_pnm
from bench.gpu import choose_device
from bench.programs import Command, Failure, Workbench, execute, seconds_per_item
from bench.results import Goal

# Counting wins on wide pictures, and the histogram where the border is much of the work.
PIPELINE = "Median(7)"
SIZES = ((64, 512), (128, 384), (256, 256), (512, 256), (1024, 256), (2048, 384))
TRAINING_RUNS, SETTLING_RUNS, SCORED_RUNS = 50, 20, 30


def choice_of(program: Path, picture: Path, devices: str) -> str:
    command: Command = [
        program,
        picture,
        "/dev/null",
        "--output-format=raw",
        f"--devices={devices}",
        "--stats",
    ]
    process = subprocess.run(command, capture_output=True, check=False)
    chosen = re.search(rb"^variant (\S+):", process.stderr, re.MULTILINE)
    if not chosen:
        raise Failure(f"{program} named no variant: {process.stderr!r}")
    return chosen[1].decode()


def score(bench: Workbench, program: Path, pictures: list[Path], devices: str, runs: int) -> float:
    """The mean part of the best speed that is chosen, after so many runs on these devices."""
    names = execute([program, "--list-variants"]).decode().split()
    order = random.Random(0).choices(pictures, k=runs + SCORED_RUNS)
    scored = [(picture, choice_of(program, picture, devices)) for picture in order][runs:]

    # Forced runs teach the program too, so they come last.
    times: dict[Path, dict[str, float]] = {picture: {} for picture in pictures}
    for picture, (width, height) in zip(pictures, SIZES, strict=True):
        for name in names * (bench.repeats or 3):
            command: Command = [program, picture, f"--devices={devices}", "--variant", name]
            seconds = seconds_per_item(command, 3, 1)
            times[picture][name] = min(seconds, times[picture].get(name, seconds))
        shown = ", ".join(f"{name} {1e3 * time:.2f} ms" for name, time in times[picture].items())
        print(f"{width}x{height}: {shown}")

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
    pictures = [
        bench.write(f"{width}.pgm", as_pnm([noise.integers(0, 256, (height, width), np.uint8)]))
        for width, height in SIZES
    ]

    def record(when: str, devices: str, runs: int) -> None:
        speed = Figure([score(bench, program, pictures, devices, runs)])
        row = f"Variant choice {runs} runs after {when}, part of the best speed"
        bench.results.record_goal(row, speed, "%", Goal("at least", 98))

    record("the first", "cpu", TRAINING_RUNS)
    record("a device is added", f"cpu,{choose_device(program, bench.device).name}", SETTLING_RUNS)

"""One OpenCL device, from host memory to host memory: bytes, overlap, and splitting with the CPU.

Every process pays most of a second to start the driver, so this section starts few of them.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from bench import trace
from bench.figures import Figure, constant, interleave, show, show_goal
from bench.frames import COUNT, FULL_HD, ULTRA_HD, as_pnm, as_y4m
from bench.programs import (
    Command,
    Failure,
    Unavailable,
    Workbench,
    execute,
    passes_filling,
    seconds_per_frame,
)

ROUNDS = 3
RUN_SECONDS = 0.2
SWEEP = (30, 45, 60, 70, 85)  # the device's share


@dataclass
class Device:
    name: str
    automatic: list[str]  # the flags that let a program choose between it and the CPU

    def share(self, percent: int) -> str:
        rest = f"cpu={100 - percent}," if percent < 100 else ""
        return f"--split={rest}{self.name}={percent}"


def choose_device(program: str | Path, wanted: str | None) -> Device:
    for line in execute([program, "--list-devices"]).decode().splitlines():
        name = line.split()[0]
        if name == wanted or (not wanted and line.endswith("(gpu)")):
            print(f"Device: {' '.join(line.split())}")
            return Device(name, [f"--devices=cpu,{name}"] if wanted else [])
    if wanted:
        raise Failure(f"there is no device {wanted}")
    raise Unavailable("there is no GPU; BENCH_FLAGS='--device cl0' names another OpenCL device")


def compare_bytes(bench: Workbench, device: Device, command: Command) -> str:
    """Returns a line of the report. On a short stream the automatic split may rightly stay on the
    CPU, so the line says what it did, and a forced split is compared as well."""
    name = Path(command[0]).name
    timeline = bench.folder / f"{name}.json"
    expected = execute([*command, "--devices=cpu"])
    automatic: Command = [f"--devices=cpu,{device.name}", "--trace", timeline]
    for flags in ([device.share(100)], [device.share(60)], automatic):
        if not expected or execute([*command, *flags]) != expected:
            raise Failure(f"{name}.hs with {flags[0]} does not give the CPU's bytes")
    launches = {span.launch for span in trace.read_spans(timeline, device.name)}
    return (
        f"  {name + '.hs':<14}{len(expected):>10} bytes equal; "
        f"the automatic split made {len(launches)} launches on {device.name}"
    )


def measure_overlap(bench: Workbench, device: Device, command: Command) -> int:
    """Returns how many passes over the frames fill a run."""
    alone = [*command, device.share(100)]
    passes = passes_filling(RUN_SECONDS, seconds_per_frame(alone, 2))
    timeline = bench.folder / "overlap.json"
    seconds_per_frame([*alone, "--trace", timeline], passes)
    traced = trace.analyse(trace.read_spans(timeline, device.name), passes * COUNT)
    untraced = Figure([seconds_per_frame(alone, passes) for _ in range(bench.repeats or ROUNDS)])
    in_turn = seconds_per_frame([*alone, "--no-overlap"], max(passes // 2, 1))

    for phase, figure in traced.phases.items():
        show(phase, figure, "us", "with quartiles")
    show("time with two or three running", constant(traced.two_at_once), "%")
    show("time with all three running", constant(traced.three_at_once), "%")
    for label, figure in (("frame, traced", constant(traced.frame)), ("frame", untraced)):
        show(label, figure, "us")
        ratio = Figure([seconds / traced.longest for seconds in figure.samples])
        show_goal("  over the longest of the three", ratio, "x", "at most", 1.15)
    show("frame with --no-overlap", constant(in_turn), "us")
    return passes


def measure_split(bench: Workbench, device: Device, command: Command, passes: int) -> None:
    on_cpu = [*command, "--devices=cpu"]
    cpu_passes = passes_filling(RUN_SECONDS, seconds_per_frame(on_cpu, 2))
    passes = max(passes, min(cpu_passes, 4 * passes))
    automatic = f"automatic, with {' '.join(device.automatic) or 'no flags'}"
    measures = {
        "CPU alone": partial(seconds_per_frame, on_cpu, cpu_passes),
        "device alone": partial(seconds_per_frame, [*command, device.share(100)], passes),
        automatic: partial(seconds_per_frame, [*command, *device.automatic], passes),
    }
    times = interleave(measures, bench.repeats or ROUNDS)
    for label, figure in times.items():
        show(label, figure, "us")
    better = min(times["CPU alone"], times["device alone"], key=lambda figure: figure.median)
    show_goal("  speed over the better one", better.over(times[automatic]), "x", "at least", 1.2)
    for percent in SWEEP:
        seconds = seconds_per_frame([*command, device.share(percent)], passes)
        show(device.share(percent), constant(seconds), "us", f"{better.median / seconds:.2f} x")


def run(bench: Workbench) -> None:
    sobel = bench.build("sobel")
    device = choose_device(sobel, bench.device)

    colour = bench.footage.colour(FULL_HD)
    grey = bench.write("grey.pgm", as_pnm(frame[..., 1] for frame in colour))
    signal = np.random.default_rng(0).uniform(-1, 1, 1_000_003).astype("<f4")
    inputs = {
        "edges": bench.write("colour.ppm", as_pnm(colour)),
        "equalize": grey,
        "motion": grey,
        "soften": bench.write("video.y4m", as_y4m(colour)),
        "bands": bench.write("signal.raw", signal.tobytes()),
    }
    print("\nThe CPU's bytes against the device's alone, a forced split's and the automatic one's")
    with ThreadPoolExecutor() as pool:  # nothing is timed here
        programs = dict(zip(inputs, pool.map(bench.build, inputs), strict=True))
        commands = [[programs[name], path] for name, path in inputs.items()]
        print("\n".join(pool.map(partial(compare_bytes, bench, device), commands)), flush=True)

    large = bench.footage.colour(ULTRA_HD)
    print("\nedges.hs at 1080p, on the device alone")
    measure_overlap(bench, device, [programs["edges"], inputs["edges"]])
    print("\nedges.hs at 4K, on the device alone")
    measure_overlap(bench, device, [programs["edges"], bench.write("large.ppm", as_pnm(large))])
    print("\nsobel.hs at 4K, on the device alone")
    command = [sobel, bench.write("large.pgm", as_pnm(frame[..., 1] for frame in large))]
    passes = measure_overlap(bench, device, command)
    print("\nsobel.hs at 4K, a frame split between the CPU and the device")
    measure_split(bench, device, command, passes)

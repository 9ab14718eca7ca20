"""The section: the rates that no program on this machine can pass."""

import os
import shlex
from pathlib import Path

from bench.figures import Figure, show
from bench.gpu import choose_device
from bench.image.workloads import core_count
from bench.programs import ROOT, Command, Unavailable, Workbench, execute

HERE = Path(__file__).parent
TABLE = "Limits"


def build(bench: Workbench, name: str, *more: str | Path) -> Path:
    program = bench.folder / f"limits-{name}"
    compiler = shlex.split(os.environ.get("CC", "cc"))
    flags = ["-O2", "-march=native", "-ffp-contract=fast", "-D_GNU_SOURCE", "-pthread", f"-I{ROOT}"]
    execute([*compiler, *flags, HERE / f"{name}.c", *more, "-o", program])
    return program


def measure(bench: Workbench, command: Command, rows: dict[str, str]) -> None:
    lines = [line.split() for line in execute(command).decode().splitlines()]
    for key, row in rows.items():
        figure = Figure([float(rate) for name, rate in lines if name == key])
        unit, note = ("G/s", "float operations, two to an FMA") if key == "fma" else ("GB/s", "")
        show(row, figure, unit, note)
        bench.results.record(TABLE, row, "Rate", figure, unit, note)


def run(bench: Workbench) -> None:
    host = build(bench, "host")
    for count, label in {core_count(): "all threads", 1: "one thread"}.items():
        rows = {"memcpy": f"memcpy, {label}", "fma": f"Peak FMA, {label}"}
        measure(bench, [host, str(count)], rows)
    try:
        device = choose_device(bench.build("sobel"), bench.device)
    except Unavailable as reason:
        print(f"The link is not measured: {reason}.")
        return
    loader = ROOT / "rt/device/opencl_api.c"
    program = build(bench, "device", "-DCL_TARGET_OPENCL_VERSION=120", loader, "-ldl")
    rows = {
        "up": "Link, up",
        "down": "Link, down",
        "both": "Link, each way with both at once",
        "fma": "Peak FMA, GPU",
    }
    measure(bench, [program, device.name.removeprefix("cl"), (HERE / "fma.cl").read_text()], rows)

"""Signal programs on one core, against OpenBLAS, VOLK, FFTW and GNU Radio."""

import importlib.util
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.figures import Figure, interleave, show, show_goal
from bench.programs import Command, Failure, Unavailable, Workbench, execute, seconds_per_item
from bench.results import Goal
from bench.signal.cases import BANDS, FFT, FIR, FOLDER, ITEMS, RECEIVER, Case, noise, timer

ROUNDS = 5
RUN_SECONDS = 0.25
TOLERANCE = 1e-4  # of the largest value
MATRIX_SIZE = 2048
BANDS_OPERATIONS = 8 * 64 * 2  # a sample, leaving out the mixing
# OpenBLAS falls back to an old kernel on a CPU that it does not know, so these are tried as well.
BLAS_KERNELS = {"Haswell": {"avx2", "fma"}, "SkylakeX": {"avx512f", "avx512dq", "avx512vl"}}


def floats_from(command: Command) -> NDArray[np.float32]:
    return np.frombuffer(execute(command), np.float32)


def compare(what: str, actual: NDArray[Any], expected: NDArray[Any]) -> None:
    if actual.shape != expected.shape:
        raise Failure(f"{what}: {actual.size} values against {expected.size}")
    error = abs(actual - expected).max() / abs(expected).max()
    if not error <= TOLERANCE:
        raise Failure(f"{what}: the results differ by {error:.1e} of the largest")
    print(f"  {what}: the results agree within {error:.1e} of the largest")


def on_one_thread(bench: Workbench, case: Case) -> tuple[Command, Path]:
    command, data = case.prepare(bench)
    return [*command, "--devices=cpu", "--threads=1"], data


def build_peer(bench: Workbench, name: str, library: str, header: str) -> Path:
    cc = os.environ.get("CC", "cc").split()
    try:
        execute([*cc, "-E", bench.write("probe.c", f"#include <{header}>\n".encode())])
    except Failure as failure:
        raise Unavailable(f"{header} is missing; `make setup bench` installs it") from failure
    peer = bench.folder / name
    execute([*cc, "-O2", "-march=native", FOLDER / f"{name}.c", "-o", peer, f"-l{library}", "-lm"])
    return peer


def version_of(peer: Command) -> str:
    return execute([*peer, "--version"]).decode().strip()


def profile_volk(bench: Workbench, kernel: str, length: int) -> list[str]:
    """Returns the start of a command under which VOLK uses its fastest form of a kernel."""
    if not shutil.which("volk_profile"):
        print("  volk_profile is missing, so VOLK chooses its kernels without measuring")
        return []
    folder = bench.folder / f"volk-{length}"
    (folder / "volk").mkdir(parents=True)
    options = ["-R", kernel, "-v", str(length), "-i", "200000"]
    execute(["volk_profile", *options, "-p", folder / "volk"])
    return ["env", f"VOLK_CONFIGPATH={folder}"]


def fastest(commands: list[Command], items: int = ITEMS, passes: int = 4) -> Command:
    return min(
        commands, key=lambda way: min(seconds_per_item(way, passes, items) for _ in range(3))
    )


def race(bench: Workbench, name: str, peer: Command, ours: Command) -> tuple[Figure, Figure]:
    """Shows and returns the peer's time for a sample, and hsc's."""
    measures = {name: timer(peer, RUN_SECONDS), "hsc": timer(ours, RUN_SECONDS)}
    times = interleave(measures, bench.repeats or ROUNDS)
    for label, figure in times.items():
        show(label, figure, "ns")
    return times[name], times["hsc"]


def meet(bench: Workbench, row: str, figure: Figure, unit: str, goal: Goal) -> None:
    show_goal(f"  {row.partition(', ')[2]}", figure, unit, goal.bound, goal.needed)
    bench.results.record_goal(row, figure, unit, goal)


def bands_in_numpy(samples: NDArray[np.float32]) -> NDArray[np.float64]:
    k, band = np.arange(64), np.arange(8)[:, None]
    weights = np.cos(2 * np.pi * (band + 0.5) / 16 * k) * (1 - np.cos(2 * np.pi * (k + 0.5) / 64))
    return np.correlate(samples, (weights / 64 / (band + 1)).sum(axis=0))


def measure_bands(bench: Workbench) -> None:
    sgemm = build_peer(bench, "openblas_sgemm", "openblas", "openblas_config.h")
    matrix = noise(MATRIX_SIZE**2).reshape(MATRIX_SIZE, -1)
    arguments = [sgemm, bench.write("matrix.raw", matrix.tobytes())]
    features = set(Path("/proc/cpuinfo").read_text().split())
    forced = [[f"OPENBLAS_CORETYPE={k}"] for k, needs in BLAS_KERNELS.items() if needs <= features]
    peer = fastest(
        [["env", "OPENBLAS_NUM_THREADS=1", *kernel, *arguments] for kernel in [[], *forced]],
        matrix.size,
        passes=1,
    )
    ours, data = on_one_thread(bench, BANDS)
    corner = floats_from(peer).reshape(matrix.shape)[-8:]
    compare("sgemm and NumPy", corner, matrix[-8:].astype(float) @ matrix)
    compare("hsc and NumPy", floats_from(ours), bands_in_numpy(np.fromfile(data, np.float32)))

    name = version_of(peer[:-1])
    their_time, our_time = timer(peer, RUN_SECONDS, matrix.size), timer(ours, RUN_SECONDS)
    measures = {
        name: lambda: 2 * MATRIX_SIZE / their_time(),
        "hsc": lambda: BANDS_OPERATIONS / our_time(),
    }
    rates = interleave(measures, bench.repeats or ROUNDS)
    for label, figure in rates.items():
        show(label, figure, "G/s", "floating-point operations")
    part = rates["hsc"].over(rates[name])
    meet(bench, "bands.hs, part of sgemm's rate", part, "%", Goal("at least", 40))


def measure_fir(bench: Workbench) -> None:
    volk = build_peer(bench, "volk_fir", "volk", "volk/volk.h")
    ours, data = on_one_thread(bench, FIR)
    profiled = profile_volk(bench, "volk_32f_x2_dot_prod_32f", 64)
    peer = fastest([[volk, data], [*profiled, volk, data]])
    compare("hsc and VOLK", floats_from(ours), floats_from(peer))
    theirs, own = race(bench, version_of([volk]), peer, ours)
    meet(bench, "A 64-tap FIR, speed over VOLK's", theirs.over(own), "x", Goal("at least", 5))


def measure_fft(bench: Workbench) -> None:
    fftw = build_peer(bench, "fftw_fft", "fftw3f", "fftw3.h")
    ours, data = on_one_thread(bench, FFT)
    planned = ["env", f"WISDOM={bench.folder}/wisdom"]
    peer = fastest([[*planned, fftw, data], [*planned, "COPY=1", fftw, data]], passes=20)
    compare("hsc and FFTW", floats_from(ours), floats_from(peer))
    theirs, own = race(bench, version_of([fftw]), peer, ours)
    meet(bench, "Fft(1024), time over FFTW's", own.over(theirs), "x", Goal("at most", 2))


def measure_receiver(bench: Workbench) -> None:
    if not importlib.util.find_spec("gnuradio"):
        raise Unavailable(f"{sys.executable} has no GNU Radio (gnuradio)")
    ours, data = on_one_thread(bench, RECEIVER)
    # GNU Radio keeps its preferences and FFTW's plans in the home folder.
    flowgraph = [
        "env",
        f"HOME={bench.folder}",
        sys.executable,
        "-m",
        "bench.signal.gnuradio_receiver",
    ]
    profiled = profile_volk(bench, "32f_dot_prod_32fc|32f_x2_dot_prod_32f", 128)
    ways: list[tuple[list[str], str]] = [([], "direct"), (profiled, "direct"), ([], "fft")]
    peer = fastest([[*start, *flowgraph, data, f"--method={method}"] for start, method in ways])
    # The de-emphasis filters start differently, and each side stops at its own last whole block.
    settled = slice(100, ITEMS // 50 - 1000)
    compare("hsc and GNU Radio", floats_from(ours)[settled], floats_from(peer)[settled])
    theirs, own = race(bench, f"{version_of(flowgraph)}, {peer[-1]}", peer, ours)
    speed = theirs.over(own)
    meet(bench, "fm_receiver.hs, speed over GNU Radio's", speed, "x", Goal("at least", 3))


@contextmanager
def one_core() -> Iterator[None]:
    """Confines this process, and so every thread of the processes that it starts."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run(bench: Workbench) -> None:
    print("On one core. A time is that of one input sample.")
    with one_core():
        for case, measure in (
            (BANDS, measure_bands),
            (FIR, measure_fir),
            (FFT, measure_fft),
            (RECEIVER, measure_receiver),
        ):
            print(f"\n{case.title}", flush=True)
            try:
                measure(bench)
            except Unavailable as reason:
                print(f"  Not measured: {reason}.")

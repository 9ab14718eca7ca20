"""One workload at one size: checking the peers' results against hsc's, and racing them."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from bench.figures import Figure, interleave
from bench.frames import COUNT, Size
from bench.image import halide
from bench.image.serving import Server, peer_python
from bench.image.workloads import PIXELS, Frames, Tolerance, Workload, core_count, input_file
from bench.programs import Command, Failure, Workbench, execute

ROUNDS = 3
RUN_SECONDS = 0.06
HEAT_SECONDS = 0.015  # for each form, to find those worth a run
HOPELESS = 3  # a form that takes this many times the best one's CPU time gets no heat
CLOSE = 1.15  # the second in the heats runs too, if it is within this of the first
# Where OpenCV's definition is not quite hsc's. docs/performance.md gives the reasons.
OPENCV_TOLERANCES = {
    "recursive": Tolerance(2),
    "edges": Tolerance(0, outliers=0.01),
    "nl_means": Tolerance(1, margin=6),
    "camera": Tolerance(16, outliers=0.03),
}


def frame_seconds(command: Command, frames: int, held: int = COUNT) -> float:
    """hsc's time for a frame, from a run of at least `frames`, where the input holds `held`."""
    passes = math.ceil(frames / held)
    limit = ["-i", str(frames)] if frames < held else []
    frames = frames if limit else passes * held
    output = execute([*command, "--bench", str(passes), *limit])
    report = re.search(rb"bench: (\d+) items in (\S+) s", output)
    if not report or int(report[1]) != frames:
        raise Failure(f"{command[0]} should report {frames} items, but printed {output!r}")
    return float(report[2]) / int(report[1])


def hsc_timer(command: Command, guess: float, fewest: int) -> Callable[[], float]:
    """Each run's length follows from the one before. One that was far too short is repeated."""

    def measure() -> float:
        nonlocal guess
        while True:
            frames = max(math.ceil(RUN_SECONDS / guess), fewest)
            guess = frame_seconds(command, frames)
            if frames * guess > RUN_SECONDS / 3:
                return guess

    return measure


def finalists(heats: dict[str, float]) -> list[str]:
    first, *others = sorted(heats, key=heats.__getitem__)
    return [first, *(form for form in others[:1] if heats[form] < CLOSE * heats[first])]


@dataclass
class Peer:
    command: Command
    tolerance: Tolerance
    forms: list[str] | None  # None until the process has named them
    server: Server | None = None
    rough: dict[str, float] = field(default_factory=dict)  # the CPU time of each form that agrees

    def hopefuls(self) -> list[str]:
        best = min(self.rough.values(), default=0)
        return [form for form, seconds in self.rough.items() if seconds <= HOPELESS * best]


def with_bands(form: str, threads: int) -> list[str]:
    """Most hand schedules are told at run time into how many tasks to cut a frame."""
    if not form.startswith("hand"):
        return [form]
    return [f"{form}/{bands}" for bands in ((threads, 3 * threads) if threads > 1 else (1,))]


class Contest:
    def __init__(self, bench: Workbench, workload: Workload, size: Size) -> None:
        self.bench, self.workload, self.size = bench, workload, size
        self.frames = input_file(bench, workload.takes, size)
        self.ours = [*workload.command(bench, size), "--devices=cpu"]
        self.peers: dict[str, Peer] = {}
        self.faults: list[str] = []

    def enter_opencv(self) -> None:
        name = self.workload.name
        command: Command = [peer_python(), "-m", "bench.image.opencv", name, self.frames]
        tolerance = OPENCV_TOLERANCES.get(name, self.workload.tolerance)
        self.peers["OpenCV"] = Peer(command, tolerance, None)

    def enter_halide(self, folder: halide.Folder, schedules: list[str]) -> None:
        work = self.workload
        command = [folder.path / "driver", folder.path / work.name, self.frames, str(COUNT)]
        for pixel, size in ((work.takes, self.size), (work.gives, work.output_size(self.size))):
            sample, lanes = PIXELS[pixel]
            command += [str(size[0] * lanes * np.dtype(sample).itemsize), str(size[1])]
        command.append("hysteresis" if work.name == "canny" else "plain")
        self.peers["Halide"] = Peer([str(word) for word in command], work.tolerance, schedules)

    def check(self) -> None:
        """Starts the peers. A form that fails or disagrees is not timed, and is a fault unless an
        autoscheduler made it."""
        count = 6 if self.workload.name == "temporal" else 2
        raw = execute([*self.ours, "--output-format=raw", "-i", str(count)])
        expected = self.workload.parse(raw, self.size)
        for name, peer in self.peers.items():
            peer.server = Server(name, peer.command)
            for form in peer.server.greeting.split() if peer.forms is None else peer.forms:
                try:
                    peer.rough[form] = self.check_form(peer, form, expected)
                except Failure as failure:
                    fault = f"{self.workload.name} at {self.size}, {form}: {failure}"
                    if form in halide.AUTOSCHEDULERS:
                        print(f"Left out: {fault}")
                    else:
                        self.faults.append(fault)
                    peer.server.close()
                    peer.server = Server(name, peer.command)

    def check_form(self, peer: Peer, form: str, expected: Frames) -> float:
        assert peer.server
        path = self.bench.folder / f"{self.workload.name}.raw"
        seconds = peer.server.ask("write", with_bands(form, core_count())[-1], len(expected), path)
        actual = self.workload.parse(path.read_bytes(), self.size)
        path.unlink()
        peer.tolerance.check(f"{peer.server.name}, {form}", actual, expected)
        return seconds

    def race(self, threads: int) -> dict[str, tuple[Figure, str]]:
        """The times of hsc and of each peer's fastest form, with that form's name."""
        measures: dict[str, Callable[[], float]] = {}
        guess = RUN_SECONDS
        for name, peer in self.peers.items():
            forms = [way for form in peer.hopefuls() for way in with_bands(form, threads)]
            if not peer.server or not forms:
                continue
            peer.server.ask("threads", "-", threads)
            if len(forms) > 1:
                heats = {form: peer.server.ask("time", form, HEAT_SECONDS) for form in forms}
                forms = finalists(heats)
            guess = min(guess, min(peer.rough.values()) / threads)
            for form in forms:
                measures[f"{name} {form}"] = partial(peer.server.ask, "time", form, RUN_SECONDS)
        ours = [*self.ours, f"--threads={threads}"]
        measures["hsc "] = hsc_timer(ours, max(guess, 1e-5), 2 if threads == 1 else COUNT)
        times = interleave(measures, self.bench.repeats or ROUNDS)
        best: dict[str, tuple[Figure, str]] = {}
        for label in sorted(times, key=lambda label: times[label].median):
            name, form = label.split(" ")
            best.setdefault(name, (times[label], form))
        return best

    def close(self) -> None:
        for peer in self.peers.values():
            if peer.server:
                peer.server.close()

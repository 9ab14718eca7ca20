"""The section: hsc on one GPU against its peers, from host memory to host memory.

Everything is first built, compiled and checked, in parallel. Then one thing at a time is timed.
Each run of hsc pays most of a second to start the driver, so there is one for each figure unless
--repeats asks for more.
"""

import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bench import trace
from bench.figures import Figure, constant, show
from bench.frames import COUNT, Size
from bench.gpu import Device, choose_device
from bench.gpu_peers.peers import PEERS, Peer
from bench.gpu_peers.serving import Server
from bench.image import workloads
from bench.image.workloads import Frames, Workload
from bench.programs import (
    Failure,
    Unavailable,
    Workbench,
    execute,
    passes_filling,
    seconds_per_frame,
)
from bench.results import Goal

PEER_SECONDS = 0.05
PEER_ROUNDS = 3
RUN_SECONDS = 0.15
KOMODA = ("sobel", "median", "box", "recursive")

PEERS_TABLE = "GPU, host memory to host memory"
OVERLAP_TABLE = "GPU, overlap"
SHARING_TABLE = "CPU and GPU together"
BEST_PEER = "Best peer / hsc"
OVER_LONGEST = "Frame / longest"
OF_PERFECT = "Gain / perfect gain"
OVER_BETTER = "Speed / the better alone"
OF_SUM = "Speed / their sum"
LINK_LIMITS = "the link limits"


@dataclass
class Case:
    workload: Workload
    size_name: str
    size: Size
    forms: dict[str, list[str]] = field(default_factory=dict)  # of each peer, those that agree
    estimate: float | None = None  # hsc's seconds a frame, once its bytes have been checked

    @property
    def row(self) -> str:
        return f"{self.workload.title}, {self.size_name}"


class Section:
    def __init__(self, bench: Workbench, device: Device) -> None:
        self.bench = bench
        self.device = device
        self.failures: list[str] = []
        self.servers: dict[str, dict[str, Server]] = {}
        for peer in PEERS:
            self.attempt(peer.name, partial(self.enlist, peer))

    def enlist(self, peer: Peer) -> None:
        self.servers[peer.name] = peer.servers(self.bench)

    def attempt(self, what: str, action: Callable[[], object]) -> None:
        """One failure does not stop the rest."""
        try:
            action()
        except Unavailable as reason:
            print(f"{what} is left out: {reason}.", flush=True)
        except Failure as failure:
            print(f"FAILED: {what}: {failure}", flush=True)
            self.failures.append(what)

    def peers_of(self, case: Case) -> list[Peer]:
        name = case.workload.name
        return [peer for peer in PEERS if peer.name in self.servers and peer.forms[name]]

    def ask(self, verb: str, case: Case, peer: Peer, form: str, detail: object) -> float:
        frames = workloads.input_file(self.bench, case.workload.takes, case.size)
        server = self.servers[peer.name][case.workload.name]
        return server.ask(verb, case.workload.name, form, *case.size, frames, detail)

    def file_for(self, case: Case, *words: str) -> Path:
        return self.bench.folder / "-".join((case.workload.name, case.size_name, *words))

    def note(
        self, table: str, case: Case, column: str, figure: Figure, unit: str, remark: str = ""
    ) -> None:
        show(column, figure, unit, remark)
        self.bench.results.record(table, case.row, column, figure, unit, remark)

    # ---- Checking ----

    def check_hsc(self, case: Case) -> None:
        command = [*case.workload.command(self.bench, case.size), "--output-format=raw"]
        expected = execute([*command, "--devices=cpu"])
        self.file_for(case).write_bytes(case.workload.parse(expected, case.size)[-1].data)
        timeline = self.file_for(case, "trace")
        if execute([*command, self.device.share(100), "--trace", timeline]) != expected:
            raise Failure("the device does not give the CPU's bytes")
        case.estimate = trace.analyse(trace.read_spans(timeline, self.device.name), COUNT).longest

    def run_form(self, case: Case, peer: Peer, form: str) -> None:
        self.ask("check", case, peer, form, self.file_for(case, peer.name, form))

    def last_frame(self, case: Case, *words: str) -> Frames:
        return case.workload.parse(self.file_for(case, *words).read_bytes(), case.size)

    def compare_form(self, case: Case, peer: Peer, form: str) -> None:
        if self.file_for(case).exists() and self.file_for(case, peer.name, form).exists():
            unlike = peer.unlike.get(case.workload.name)
            tolerance = unlike.tolerance if unlike else case.workload.tolerance
            if tolerance:
                tolerance.check(
                    "result", self.last_frame(case, peer.name, form), self.last_frame(case)
                )
            case.forms.setdefault(peer.name, []).append(form)

    def check(self, cases: list[Case]) -> None:
        forms = [
            (f"{case.row}, {peer.name}, {form}", (case, peer, form))
            for case in cases
            for peer in self.peers_of(case)
            for form in peer.forms[case.workload.name]
        ]
        # These threads only wait, each for its turn at a peer's process.
        with ThreadPoolExecutor(len(forms) + 1) as askers:
            for what, arguments in forms:
                askers.submit(self.attempt, what, partial(self.run_form, *arguments))
            with ThreadPoolExecutor(workloads.core_count()) as pool:
                list(pool.map(lambda w: w.build(self.bench), workloads.chosen(self.bench)))
                list(pool.map(lambda c: self.attempt(c.row, partial(self.check_hsc, c)), cases))
        with ThreadPoolExecutor(workloads.core_count()) as pool:
            list(pool.map(lambda f: self.attempt(f[0], partial(self.compare_form, *f[1])), forms))

    # ---- Timing ----

    def time_peer(self, case: Case, peer: Peer, times: list[Figure]) -> None:
        """The fastest form is measured again."""
        measure = partial(self.ask, "time", case, peer, detail=PEER_SECONDS)
        first, form = min((measure(form), form) for form in case.forms[peer.name])
        rounds = self.bench.repeats or PEER_ROUNDS
        figure = Figure([first, *(measure(form) for _ in range(rounds - 1))])
        unlike = peer.unlike.get(case.workload.name)
        self.note(PEERS_TABLE, case, peer.name, figure, "us", unlike.note if unlike else "")
        if not unlike or unlike.tolerance:
            times.append(figure)

    def time_hsc(self, case: Case, estimate: float, *flags: str | Path) -> Figure:
        command = [*case.workload.command(self.bench, case.size), *flags]
        passes = passes_filling(RUN_SECONDS, estimate)
        return Figure([seconds_per_frame(command, passes) for _ in range(self.bench.repeats or 1)])

    def time_alone(self, case: Case, estimate: float) -> tuple[Figure, trace.Pipelining]:
        """A trace slows the driver, so the frame's time is from a run without one."""
        timeline = self.file_for(case, "trace")
        frame = self.time_hsc(case, estimate, self.device.share(100))
        self.time_hsc(case, estimate, self.device.share(100), "--trace", timeline)
        frames = COUNT * passes_filling(RUN_SECONDS, estimate)
        traced = trace.analyse(trace.read_spans(timeline, self.device.name), frames)
        self.note(PEERS_TABLE, case, "hsc", frame, "us")
        for phase, figure in traced.phases.items():
            self.note(OVERLAP_TABLE, case, phase.capitalize(), figure, "us")
        self.note(OVERLAP_TABLE, case, OVER_LONGEST, divided(frame, traced.longest), "x")
        return frame, traced

    def time_in_turn(self, case: Case, frame: Figure, traced: trace.Pipelining) -> None:
        """Perfect overlap would leave only the longest of the phases, as long as it takes alone."""
        timeline = self.file_for(case, "trace")
        estimate = sum(figure.median for figure in traced.phases.values())
        flags = [self.device.share(100), "--no-overlap", "--trace"]
        in_turn = self.time_hsc(case, estimate, *flags, timeline)
        frames = COUNT * passes_filling(RUN_SECONDS, estimate)
        apart = trace.analyse(trace.read_spans(timeline, self.device.name), frames)
        perfect = sum(figure.median for figure in apart.phases.values()) / apart.longest
        gain = in_turn.over(frame)
        self.note(OVERLAP_TABLE, case, "Gain over --no-overlap", gain, "x")
        self.note(OVERLAP_TABLE, case, "Perfect gain", constant(perfect), "x")
        self.note(OVERLAP_TABLE, case, OF_PERFECT, divided(gain, perfect), "%")

    def time_together(self, case: Case, device: Figure, traced: trace.Pipelining) -> None:
        cpu = self.time_hsc(case, device.median, "--devices=cpu")
        pairs = list(zip(cpu.samples, device.samples, strict=True))
        better = Figure([min(pair) for pair in pairs])
        ideal = Figure([a * b / (a + b) for a, b in pairs])
        both = self.time_hsc(case, better.median, f"--devices=cpu,{self.device.name}")
        remark = LINK_LIMITS if traced.phases["kernel"].median < traced.longest else ""
        for column, figure in (("CPU", cpu), ("GPU", device), ("Both", both)):
            self.note(SHARING_TABLE, case, column, figure, "us")
        self.note(SHARING_TABLE, case, OVER_BETTER, better.over(both), "x", remark)
        self.note(SHARING_TABLE, case, OF_SUM, ideal.over(both), "%", remark)

    def time(self, case: Case) -> None:
        print(f"\n{case.row}")
        times: list[Figure] = []
        for peer in self.peers_of(case):
            if peer.name in case.forms:
                self.attempt(f"{case.row}, {peer.name}", partial(self.time_peer, case, peer, times))
        if case.estimate is None:
            return
        frame, traced = self.time_alone(case, case.estimate)
        if times:
            best = min(times, key=lambda figure: figure.median)
            self.note(PEERS_TABLE, case, BEST_PEER, divided(best, frame.median), "x")
        if case.workload.name in KOMODA:
            self.time_in_turn(case, frame, traced)
        self.time_together(case, frame, traced)

    def close(self) -> None:
        for name, servers in self.servers.items():
            title = max(server.title for server in servers.values())
            if title:
                print(f"{name}: {title}")
                self.bench.results.record_fact(name, title)
        with ThreadPoolExecutor() as pool:
            distinct = {id(s): s for servers in self.servers.values() for s in servers.values()}
            list(pool.map(Server.stop, distinct.values()))


def divided(figure: Figure, divisor: float) -> Figure:
    return Figure([sample / divisor for sample in figure.samples])


def summarise(bench: Workbench) -> None:
    """Sums up the tables, which may hold the cases of earlier runs too."""

    def goal(title: str, table: str, column: str, how: str, unit: str, wanted: Goal) -> None:
        cells = [row[column] for row in bench.results.table(table).values() if column in row]
        cells = [cell for cell in cells if table != SHARING_TABLE or cell.note == LINK_LIMITS]
        if not cells:
            return
        if how == "worst":
            pick = min if wanted.bound == "at least" else max
            worst = pick(cells, key=lambda cell: cell.shown)
            figure, note = worst.figure, worst.row
        else:
            figure = constant(statistics.geometric_mean(cell.figure.median for cell in cells))
            note = f"of {len(cells)}"
        show(f"{title}, {how}", figure, unit, note)
        bench.results.record_goal(f"{title}, {how}", figure, unit, wanted, note)

    print()
    mean, least = "geometric mean", "at least"
    title = "GPU against the best GPU peer"
    goal(title, PEERS_TABLE, BEST_PEER, mean, "x", Goal(least, 1.2, 2))
    goal(title, PEERS_TABLE, BEST_PEER, "worst", "x", Goal(least, 0.8))
    for how in (mean, "worst"):
        title = "GPU frame over the longest of upload, kernel and download"
        goal(title, OVERLAP_TABLE, OVER_LONGEST, how, "x", Goal("at most", 1.1, 1.03))
        title = "Komoda's four filters, share of the perfect gain over --no-overlap"
        goal(title, OVERLAP_TABLE, OF_PERFECT, how, "%", Goal(least, 90, 97))
        title = "CPU and GPU against the better alone, where the link limits"
        goal(title, SHARING_TABLE, OVER_BETTER, how, "x", Goal(least, 1.3))
    title = "CPU and GPU against their sum, where the link limits (an aim)"
    goal(title, SHARING_TABLE, OF_SUM, mean, "%", Goal(least, 95))


def run(bench: Workbench) -> None:
    chosen = workloads.chosen(bench)
    section = Section(bench, choose_device(chosen[0].build(bench), bench.device))
    sizes = workloads.chosen_sizes(bench)
    cases = [Case(workload, name, size) for name, size in sizes.items() for workload in chosen]
    try:
        section.check(cases)
        for case in cases:
            section.attempt(case.row, partial(section.time, case))
    finally:
        section.close()
    summarise(bench)
    if section.failures:
        raise Failure("; ".join(section.failures))

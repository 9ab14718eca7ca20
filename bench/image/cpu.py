"""The image workloads on the CPU, against Halide and OpenCV, on one thread and on all."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from bench.figures import constant, describe
from bench.image import halide, summary
from bench.image.contest import Contest
from bench.image.serving import peer_python
from bench.image.workloads import SIZES, Workload, chosen, chosen_sizes, core_count
from bench.programs import Failure, Unavailable, Workbench, execute
from bench.results import Goal

MOST_AT_ONCE = 16  # contests whose peers hold their frames


def build_all(bench: Workbench) -> None:
    def seconds_to_build(workload: Workload) -> float:
        start = time.perf_counter()
        execute([bench.hsc, workload.source, "-o", workload.program(bench)])
        return time.perf_counter() - start

    # Most cores stay idle, so that each build takes what it would alone.
    with ThreadPoolExecutor(max(core_count() // 4, 1)) as pool:
        times = dict(zip(chosen(bench), pool.map(seconds_to_build, chosen(bench)), strict=True))
    for workload, seconds in times.items():
        bench.results.record(summary.BUILDS, workload.title, "Build", constant(seconds), "s")
    print("Seconds to build:", ", ".join(f"{work.name} {t:.2f}" for work, t in times.items()))
    slowest = summary.extreme(max, bench.results.column(summary.BUILDS, "Build"))
    bench.results.record_goal(
        "Compile time, the longest", slowest.figure, "s", Goal("at most", 5, 1), slowest.row
    )


class Section:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.faults: list[str] = []
        self.has_opencv = self.find_opencv()
        self.halide = self.find_halide()
        # Those still in the running. What is hopeless at one size is not tried at the next.
        self.schedules = {
            work.name: self.halide.schedules(work.name) if self.halide else []
            for work in chosen(bench)
        }

    def find_opencv(self) -> bool:
        try:
            version = execute([peer_python(), "-c", "import cv2; print(cv2.__version__)"])
        except Failure:
            print("OpenCV is not measured: it is missing; `make setup bench` installs it.")
            return False
        self.bench.results.record_fact("OpenCV", version.decode().strip())
        return True

    def find_halide(self) -> halide.Folder | None:
        names = [work.name for work in chosen(self.bench)]
        try:
            folder = halide.prepare(self.bench.halide, names, self.bench.folder)
        except Unavailable as reason:
            print(f"Halide is not measured: {reason}.")
            return None
        self.bench.results.record_fact("Halide", "{version}, {target}".format(**folder.index))
        return folder

    def open(self, stack: ExitStack, label: str, workload: Workload) -> Contest:
        contest = Contest(self.bench, workload, SIZES[label])
        stack.callback(contest.close)
        if self.has_opencv:
            contest.enter_opencv()
        if self.halide:
            contest.enter_halide(self.halide, self.schedules[workload.name])
        contest.check()
        return contest

    def record_schedules(self, contest: Contest, label: str) -> None:
        peer, work = contest.peers["Halide"], contest.workload
        self.schedules[work.name] = peer.hopefuls()
        if not self.halide or label != next(iter(chosen_sizes(self.bench))):
            return
        table = f"Halide's schedules, {label}, CPU time of one frame"
        for form in sorted(peer.rough, key=lambda form: (form[0] != "h", -peer.rough[form])):
            column = "By hand" if form.startswith("hand") else form
            note = self.halide.note(work.name, form)
            self.bench.results.record(
                table, work.title, column, constant(peer.rough[form]), "us", note
            )

    def race(self, contest: Contest, label: str, threads: int) -> None:
        times = contest.race(threads)
        table, title = summary.table_name(label, threads), contest.workload.title
        self.bench.results.forget(table, title)
        record = partial(self.bench.results.record, table, title)
        ours = times["hsc"][0]
        record("hsc", ours, "us")
        line = f"  {contest.workload.name:<10}{label:>6}{threads:>4}{ours.median * 1e6:>9.0f}"
        for name in summary.PEERS:
            if name in times:
                theirs, form = times[name]
                record(name, theirs, "us", form)
                record(f"Over {name}", theirs.over(ours), "x")
                line += f"{theirs.median * 1e6:>9.0f} {describe(theirs.over(ours), 'x'):<22}"
            else:
                line += " " * 32
        print(line + (times["Halide"][1] if "Halide" in times else ""), flush=True)

    def measure(self, label: str, workloads: list[Workload]) -> None:
        with ExitStack() as stack:
            with ThreadPoolExecutor(len(workloads)) as pool:  # nothing is raced meanwhile
                openings = [pool.submit(self.open, stack, label, work) for work in workloads]
            for opening in openings:
                try:
                    contest = opening.result()
                    self.faults += contest.faults
                    if self.halide:
                        self.record_schedules(contest, label)
                    for threads in sorted(set(self.bench.threads or (1, core_count()))):
                        self.race(contest, label, threads)
                    contest.close()
                except Failure as failure:
                    self.faults.append(str(failure))
                summary.record_goals(self.bench.results)


def run(bench: Workbench) -> None:
    build_all(bench)
    section = Section(bench)
    print("\nMicroseconds a frame, and hsc's speed over the peer's")
    heads = "".join(f"{name:>9}{'':<23}" for name in summary.PEERS)
    print(f"  {'threads':>20}{'hsc':>9}{heads}Halide's schedule", flush=True)
    workloads, group = chosen(bench), min(core_count(), MOST_AT_ONCE)
    for label in chosen_sizes(bench):
        for first in range(0, len(workloads), group):
            section.measure(label, workloads[first : first + group])
    if section.faults:
        raise Failure("\n".join(section.faults))

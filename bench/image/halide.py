"""The folder of compiled Halide peers: what goes in it, and making it.

`python3 -m bench.image.halide FOLDER --target TARGET --cores N` fills one for another machine,
which then needs no Halide: `make bench BENCH_FLAGS='--halide FOLDER'`.
"""

import argparse
import hashlib
import json
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bench.image.serving import peer_python
from bench.image.workloads import WORKLOADS, core_count
from bench.programs import ROOT, Failure, Unavailable, execute

SOURCES = Path(__file__).parent / "halide_peers"
AUTOSCHEDULERS = ("Adams2019", "Mullapudi2016", "Li2018")
SEARCH_SECONDS = 40  # of CPU time, for one autoscheduler on one workload
DIRECT = [{"rows": rows, "is_direct": 1} for rows in (1, 2, 4)]
ROWS = [{"rows": 1}, {"rows": 2}]
# Each workload's module, and its hand schedules as the arguments of its function there.
BY_HAND: dict[str, tuple[str, list[dict[str, int]]]] = {
    "sobel": ("gradients", [*DIRECT, {"rows": 4}]),
    "median": ("blurs", [*DIRECT, {"rows": 2}]),
    "box": ("blurs", [{}, {"running": 34}, {"running": 68}]),
    "recursive": ("blurs", [{"span": 16, "side": 4}, {"span": 16, "side": 8}, {"span": 32}]),
    "gaussian": ("blurs", [*ROWS, {"rows": 4}]),
    "edges": ("gradients", ROWS),
    "unsharp": ("blurs", [*ROWS, {"rows": 4}]),
    "harris": ("gradients", ROWS),
    "canny": ("gradients", ROWS),
    "bilateral": ("denoisers", [{}]),
    "nl_means": ("denoisers", [{"width": 640, "height": 23}, {"width": 384, "height": 17}]),
    "equalise": ("tone", [{"ways": 2}, {"ways": 4}]),
    "lanczos": ("blurs", [{"rows": 8}, {"side": 8}, {"side": 16}]),
    "camera": ("tone", [{"vectors": 1}, {"vectors": 2}]),
    "temporal": ("denoisers", ROWS),
}


@dataclass
class Job:
    file: str
    arguments: list[str]  # for compile.py
    sources: list[str]

    def key(self, settings: Iterable[object]) -> str:
        texts = [(SOURCES / name).read_text() for name in ("compile.py", *self.sources)]
        return hashlib.sha256(repr([*settings, self.arguments, texts]).encode()).hexdigest()[:16]


def jobs_of(name: str, cores: int) -> list[Job]:
    module, variants = BY_HAND[name]
    schedules = {
        "-".join(["hand", *(f"{key}{value}" for key, value in variant.items())]): [
            f"--variant={json.dumps(variant)}"
        ]
        for variant in variants
    }
    schedules |= {way: [f"--autoscheduler={way}", f"--cores={cores}"] for way in AUTOSCHEDULERS}
    return [
        Job(f"{name}.{schedule}.so", [f"{module}.{name}", *flags], ["design.py", f"{module}.py"])
        for schedule, flags in schedules.items()
    ]


@cache
def installed() -> tuple[str, str]:
    """Halide's version, and its name for this machine."""
    script = "import halide, importlib.metadata as m\n"
    script += "print(m.version('halide'), halide.get_host_target().to_string())"
    try:
        version, target = execute([peer_python(), "-c", script]).decode().split()
    except Failure as failure:
        raise Unavailable("there is no Halide; `make setup bench` installs it") from failure
    return version, target


def compile_job(job: Job, folder: Path, target: str) -> str:
    """Returns what a reader should know of the result. An autoscheduler may give none."""
    (folder / job.file).unlink(missing_ok=True)
    command = [peer_python(), "-m", "bench.image.halide_peers.compile", target]
    command += [str(folder / job.file), *job.arguments]
    if not any(way in job.file for way in AUTOSCHEDULERS):
        execute(command)
        return ""
    command.append(f"--seconds={SEARCH_SECONDS}")
    for flags in ([], ["--greedy"]) if "Adams2019" in job.file else ([],):
        process = subprocess.run([*command, *flags], cwd=ROOT, capture_output=True, check=False)
        if process.returncode == 0:
            return "greedy" if flags else ""
        if process.returncode != -signal.SIGXCPU:
            return "failed"
    return "out of time"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.index: dict[str, Any] = {"keys": {}, "notes": {}}
        if (path / "index.json").exists():
            self.index = json.loads((path / "index.json").read_text())

    def schedules(self, name: str) -> list[str]:
        files = (job.file for job in jobs_of(name, 1))
        return [file.split(".")[1] for file in files if (self.path / file).exists()]

    def note(self, name: str, schedule: str) -> str:
        return str(self.index["notes"].get(f"{name}.{schedule}.so", "not compiled"))

    def fill(self, names: Iterable[str], target: str, cores: int, workers: int) -> None:
        """Compiles what is missing or out of date, the hand schedules first."""
        settings = {"version": installed()[0], "target": target}
        self.index |= settings
        self.path.mkdir(parents=True, exist_ok=True)
        jobs = [Job("driver", [], ["driver.c", "hysteresis.h"])]
        jobs += [job for name in names for job in jobs_of(name, cores)]
        keys = {job.file: job.key(settings.values()) for job in jobs}
        jobs = [job for job in jobs if self.index["keys"].get(job.file) != keys[job.file]]
        jobs.sort(key=lambda job: [way in job.file for way in AUTOSCHEDULERS])
        if jobs:
            print(f"Compiling {len(jobs)} Halide pipelines into {self.path}", flush=True)
        with ThreadPoolExecutor(workers) as pool:
            notes = pool.map(lambda job: compile_job(job, self.path, target), jobs)
            for job, note in zip(jobs, notes, strict=True):
                self.index["keys"][job.file], self.index["notes"][job.file] = keys[job.file], note
                (self.path / "index.json").write_text(json.dumps(self.index, indent=1))


def prepare(given: Path | None, names: list[str], scratch: Path) -> Folder:
    """A folder that was given is used as it is. Otherwise this machine's is brought up to date."""
    if not given:
        folder = Folder(ROOT / "build/bench/halide")
        folder.fill(names, installed()[1], core_count(), core_count())
        return folder
    if not (given / "index.json").exists():
        raise Failure(f"{given} holds no Halide peers")
    # Its files may have lost their modes on the way here.
    folder = Folder(shutil.copytree(given, scratch / "halide", dirs_exist_ok=True))
    (folder.path / "driver").chmod(0o755)
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.image.halide", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--target", help="as in x86-64-linux-avx512_sapphirerapids (this machine)")
    parser.add_argument("--cores", type=int, default=core_count(), help="for the autoschedulers")
    parser.add_argument("--jobs", type=int, default=core_count(), help="compilers to run at once")
    arguments = parser.parse_args()
    try:
        target = arguments.target or installed()[1]
        Folder(arguments.folder).fill(WORKLOADS, target, arguments.cores, arguments.jobs)
    except (Failure, Unavailable) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

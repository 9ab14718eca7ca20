"""Building and running the programs under measurement."""

import math
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bench.frames import COUNT, Footage
from bench.results import Results

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


class Failure(Exception):
    """A program failed, or two results that should agree do not."""


class Unavailable(Exception):
    """This machine lacks what a section needs."""


def execute(command: Command, cc: str | None = None) -> bytes:
    """Returns the standard output of a command, which must succeed."""
    words = [str(word) for word in command]
    try:
        process = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            cwd=ROOT,
            env=os.environ | {"CC": cc} if cc else None,
            timeout=300,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(str(error)) from error
    if process.returncode != 0:
        message = process.stderr.decode(errors="replace")
        raise Failure(f"`{shlex.join(words)}` ended with status {process.returncode}\n{message}")
    return process.stdout


def seconds_per_item(command: Command, passes: int, items: int) -> float:
    """Runs a built program, or a peer that reports in the same way, under --bench."""
    output = execute([*command, "--bench", str(passes)])
    report = re.search(rb"bench: (\d+) items in (\S+) s", output)
    if not report or int(report[1]) != passes * items:
        raise Failure(f"{command[0]} should report {passes * items} items, but printed {output!r}")
    return float(report[2]) / int(report[1])


def seconds_per_frame(command: Command, passes: int) -> float:
    return seconds_per_item(command, passes, COUNT)


def passes_filling(seconds: float, frame_seconds: float) -> int:
    return math.ceil(seconds / (frame_seconds * COUNT))


@dataclass
class Workbench:
    hsc: Path
    folder: Path
    footage: Footage
    device: str | None
    repeats: int | None
    results: Results = field(default_factory=Results)
    tuned: Path | None = None  # the cache that `hsc tune` would have written to
    halide: Path | None = None  # a folder of compiled Halide peers
    # What the command line selected. An empty list selects everything.
    workloads: list[str] = field(default_factory=list)
    sizes: list[str] = field(default_factory=list)
    threads: list[int] = field(default_factory=list)

    def build(self, name: str, cc: str | None = None) -> Path:
        program = self.folder / (f"{name}-{cc}" if cc else name)
        execute([self.hsc, ROOT / f"programs/{name}.hs", "-o", program], cc)
        return program

    def write(self, name: str, data: bytes) -> Path:
        path = self.folder / name
        path.write_bytes(data)
        return path

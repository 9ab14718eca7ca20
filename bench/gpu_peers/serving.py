"""How the benchmark talks to a GPU peer, which stays alive so that it starts and compiles once.

The peer prints a line that names it and its device. Each request is a line of fields between tabs:

    check WORKLOAD FORM WIDTH HEIGHT INPUT OUTPUT    streams the frames, and writes the last result
    time WORKLOAD FORM WIDTH HEIGHT INPUT SECONDS    streams them over and over for about that long

The answer is a line with the seconds a frame, or 0 for a check. A peer that fails exits.
"""

import contextlib
import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from bench.image.workloads import Frames
from bench.programs import ROOT, Command, Failure

PATIENCE_SECONDS = 90


class Stream(Protocol):
    """One form of a workload, on one input."""

    def check(self) -> Frames:
        """The last result of one pass over the frames, from a fresh start."""

    def send(self) -> int:
        """Starts some frames on their way, and returns how many."""

    def finish(self) -> None:
        """Waits until every result is in host memory."""


def seconds_per_frame(stream: Stream, seconds: float) -> float:
    frames, start = 0, time.perf_counter()
    while frames == 0 or time.perf_counter() - start < seconds:
        frames += stream.send()
    stream.finish()
    return (time.perf_counter() - start) / frames


def serve(title: str, stream_for: Callable[[str, str, str], Stream]) -> None:
    """The peer's side. `stream_for` takes the workload, the form and the input."""
    answers = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # libraries print too
    print(title, file=answers)
    for line in sys.stdin:
        verb, workload, form, _, _, path, detail = line.rstrip("\n").split("\t")
        stream = stream_for(workload, form, path)
        if verb == "check":
            Path(detail).write_bytes(stream.check().data)
            print(0, file=answers)
        else:
            seconds_per_frame(stream, 0)
            print(seconds_per_frame(stream, float(detail)), file=answers)


@dataclass
class Server:
    """The benchmark's side. The peer starts on the first request, and again after a failure."""

    command: Command
    log: Path
    environment: dict[str, str] = field(default_factory=dict)
    title: str = ""
    process: subprocess.Popen[str] | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)

    def ask(self, *fields: object) -> float:
        with self.lock:
            if not self.process:
                self.start()
            return float(self.answer("\t".join(map(str, fields)) + "\n"))

    def start(self) -> None:
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=ROOT,
                env=os.environ | self.environment,
                text=True,
                bufsize=1,
            )
        self.title = self.answer("").strip()

    def answer(self, request: str) -> str:
        assert self.process and self.process.stdin and self.process.stdout
        with contextlib.suppress(BrokenPipeError):
            self.process.stdin.write(request)
        if not select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0]:
            self.stop()
            raise Failure(f"no answer in {PATIENCE_SECONDS} s")
        line: str = self.process.stdout.readline()
        if not line:
            self.stop()
            raise Failure(self.log.read_text(errors="replace").strip()[-1000:] or "it crashed")
        return line

    def stop(self) -> None:
        if self.process:
            with contextlib.suppress(BrokenPipeError), self.process:
                self.process.kill()
        self.process = None

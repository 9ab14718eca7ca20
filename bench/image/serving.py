"""A CPU peer's process, which holds one workload's frames and answers requests, a line for each.

It starts on one thread, and first prints a line. A form is one way of doing the work.

    write FORM COUNT PATH   filters the first frames into a file; answers the last one's CPU seconds
    time FORM SECONDS       warms up, filters for so long; answers the seconds a frame
    threads - COUNT         answers 0; the count must not go down
"""

import os
import subprocess
import sys
from pathlib import Path

from bench.programs import ROOT, Command, Failure

# The peers allocate temporaries for each frame. These keep that memory mapped, and on huge pages.
ALLOCATOR = ("mmap_max=0", f"trim_threshold={1 << 32}", "hugetlb=1")


def peer_python() -> str:
    """The Python with the current Halide and OpenCV, if `make setup bench` has made one."""
    own = Path(os.environ.get("PEER_PYTHON", ROOT / "build/bench/venv/bin/python"))
    return str(own) if own.exists() else sys.executable


class Server:
    def __init__(self, name: str, command: Command) -> None:
        self.name = name
        tunables = ":".join(f"glibc.malloc.{setting}" for setting in ALLOCATOR)
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=ROOT,
            env=os.environ | {"GLIBC_TUNABLES": tunables, "OPENBLAS_NUM_THREADS": "1"},
        )
        self.greeting = self.answer("starting")

    def answer(self, request: str) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise Failure(f"{self.name} ended with status {self.close()} on `{request}`")
        return line.decode()

    def ask(self, *words: object) -> float:
        assert self.process.stdin
        request = " ".join(map(str, words))
        try:
            self.process.stdin.write(f"{request}\n".encode())
        except BrokenPipeError as error:
            raise Failure(f"{self.name} ended with status {self.close()}") from error
        answer = self.answer(request)
        try:
            return float(answer)
        except ValueError as error:
            raise Failure(f"{self.name} said: {answer.strip()}") from error

    def close(self) -> int:
        for pipe in (self.process.stdin, self.process.stdout):
            if pipe:
                pipe.close()
        return self.process.wait()

"""A built program that keeps its devices open between timings; rt/app/probe.h has the protocol."""

import subprocess
from types import TracebackType

from bench.frames import Size
from bench.programs import Command, Failure


class Probe:
    def __init__(self, command: Command) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            [*command, "--hs-probe"], stdin=pipe, stdout=pipe, text=True
        )

    def __enter__(self) -> "Probe":
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self.process.communicate()

    def seconds(self, size: Size, devices: str, duration: float) -> float:
        """The time for an item. `devices` is a value of --split, or of --devices."""
        assert self.process.stdin and self.process.stdout
        print(f"{size[0]}x{size[1]} {devices} {duration}", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer.startswith("seconds="):
            raise Failure(f"the probe answered {answer!r}")
        return float(answer.split()[0].removeprefix("seconds="))

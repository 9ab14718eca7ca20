"""What every kind of test shares. A job is a function that returns a list of Results."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
ROOT = TESTS.parent
SHOWN_LINES = 60

OPENCL_ENVIRONMENT = {
    "POCL_DEVICES": "pthread pthread",
    "POCL_WORK_GROUP_SPECIALIZATION": "0",  # or it compiles a kernel for each grid
}
# Most of a test's time would go to PoCL's optimiser.
if not os.getenv("HSC_TEST_LARGE"):
    OPENCL_ENVIRONMENT["POCL_EXTRA_BUILD_FLAGS"] = "-cl-opt-disable"


@dataclass
class Result:
    name: str
    failure: str = ""  # empty for a pass


@dataclass
class Process:
    """A command that has ended."""

    command: list
    status: int | None  # None if it ran out of time
    stdout: str
    stderr: str

    def describe(self):
        if self.status is None:
            ending = "ran out of time"
        elif self.status < 0:
            ending = f"was killed by {signal.Signals(-self.status).name}"
        else:
            ending = f"ended with status {self.status}"
        return f"`{shlex.join(self.command)}` {ending}\n{shorten(self.stderr)}"


def shorten(text):
    """Keeps both ends of a long text."""
    lines = text.splitlines()
    if len(lines) > SHOWN_LINES:
        half = SHOWN_LINES // 2
        lines[half:-half] = [f"... {len(lines) - SHOWN_LINES} lines left out ..."]
    return "\n".join(lines)


def name_of(path):
    return str(path.relative_to(ROOT))


def kill_group(process):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)


class Session:
    """One run of the tests: their selection, environment and child processes."""

    def __init__(self, hsc, scratch, words):
        self.hsc = hsc
        self.scratch = scratch
        self.words = words
        self.left_out = []
        self.running = set()
        self.stopped = False
        self.environment = os.environ | {
            "HSC": str(hsc),
            "HSC_TEST_SCRATCH": str(scratch),
            "XDG_CACHE_HOME": str(scratch / "cache"),
            **OPENCL_ENVIRONMENT,
            "PYTHONPATH": os.pathsep.join(filter(None, [str(TESTS), os.getenv("PYTHONPATH")])),
        }
        # Tests that call make must not join the make that runs them.
        for name in ("MAKEFLAGS", "MFLAGS", "MAKELEVEL"):
            self.environment.pop(name, None)

    def selects(self, name):
        is_chosen = not self.words or any(word in name for word in self.words)
        return is_chosen and not any(words in name for words in self.left_out)

    def new_folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def run(self, command, folder=ROOT, timeout=120):
        """Runs a command with no input. When its time is up, its children die with it."""
        command = [str(word) for word in command]
        if self.stopped:
            return Process(command, -signal.SIGINT, "", "")
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            return Process(command, 127, "", str(error))
        self.running.add(process)
        try:
            streams = process.communicate(timeout=timeout)
            status = process.returncode
        except subprocess.TimeoutExpired:
            kill_group(process)
            streams = process.communicate()
            status = None
        self.running.discard(process)
        return Process(command, status, *(data.decode(errors="replace") for data in streams))

    def stop(self):
        self.stopped = True
        for process in list(self.running):
            kill_group(process)

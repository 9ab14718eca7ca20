"""What the tests of faults and of long runs share."""

import itertools
import os
import shutil
from pathlib import Path

import numpy as np

import support
from commands.harness import FolderTest

HERE = Path(__file__).resolve().parent
RAISE = HERE / "raise.hs"
FRAME = support.picture(24, 16)
STILL = support.encode_pnm([FRAME])
RAISED = support.encode_pnm([FRAME + np.uint8(1)])
NO_OPENCL = {"OCL_ICD_VENDORS": "/nonexistent"}


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


class EnduranceTest(FolderTest):
    """Each test also has a cache and a TMPDIR of its own."""

    def setUp(self):
        super().setUp()
        self.folder = self.folder.resolve()
        self.cache = self.folder / "cache/hsc"
        (self.folder / "tmp").mkdir()
        self.environment = {
            "XDG_CACHE_HOME": str(self.cache.parent),
            "TMPDIR": str(self.folder / "tmp"),
            "POCL_CACHE_DIR": str(support.scratch() / "enduring-kernels"),
            "POCL_DEVICES": "pthread",
        }

    def call(self, *command, environment=None, **options):
        return super().call(*command, environment=self.environment | (environment or {}), **options)

    def start(self, *command, **options):
        return super().start(*command, env=os.environ | self.environment, **options)

    def fail_at(self, step, kind, place, *command, **options):
        """Runs a command under faults.c. `fault` says what failed, or is empty if nothing did.

        If $HSC_TEST_FAULTS names a file, each fault is also listed there.
        """
        log = self.write("faults.log", "")
        environment = {
            # The C compiler loads it too.
            "LD_PRELOAD": str(support.layer(HERE / "faults.c", "-fno-sanitize=all")),
            "FAULT_KIND": kind,
            "FAULT_STEP": str(step),
            "FAULT_PLACE": str(place),
            "FAULT_LOG": str(log),
        }
        process = self.call(*command, status=None, environment=environment, **options)
        process.fault = log.read_text().strip()
        if process.fault and os.environ.get("HSC_TEST_FAULTS"):
            with open(os.environ["HSC_TEST_FAULTS"], "a") as tally:
                print(self.id(), kind, process.fault, file=tally)
        return process

    def each_fault(self, kind, place, *command, prepare=lambda: None, **options):
        """Yields a process for each step that can fail. A last run, with no fault, must succeed."""
        for step in itertools.count(1):
            prepare()
            process = self.fail_at(step, kind, place, *command, **options)
            if not process.fault:
                self.assertEqual(process.returncode, 0, process.stderr)
                self.assertGreater(step, 1, "nothing was written")
                return
            yield process

    def clear(self, folder):
        shutil.rmtree(folder, ignore_errors=True)

"""Builds programs with --mpi, and runs them on this machine's shared memory."""

import os
import tempfile
import unittest
from pathlib import Path

from support import build, run

HERE = Path(__file__).resolve().parent
# An mpirun that ends removes the folder in which another is just making its own.
SESSIONS = tempfile.TemporaryDirectory()
# Naming the transport also spares the time that Open MPI takes to look for others.
MPIRUN = (
    *("mpirun", "--allow-run-as-root", "--oversubscribe"),
    *("--mca", "orte_tmpdir_base", SESSIONS.name),
    *("--mca", "pml", "ob1", "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"),
)
# mpirun otherwise waits for seconds after a rank has failed.
PROMPTLY = ("--mca", "odls_base_sigkill_timeout", "0")
# Open MPI leaks in plugins that it has unloaded by then, which no suppression can name.
os.environ["LSAN_OPTIONS"] = "detect_leaks=0"


def program(top, *flags):
    return build(HERE / "streams.hs", "--mpi", "--top", top, *flags)


def mpirun(ranks, *command, **options):
    return run(*MPIRUN, *PROMPTLY, "-n", ranks, *command, **options)


def ranks_of(launcher):
    """The launcher's children, by their ranks."""
    ranks = {}
    for children in Path(f"/proc/{launcher}/task").glob("*/children"):
        for child in children.read_text().split():
            for entry in Path(f"/proc/{child}/environ").read_bytes().split(b"\0"):
                if entry.startswith(b"OMPI_COMM_WORLD_RANK="):
                    ranks[int(entry.partition(b"=")[2])] = int(child)
    return ranks


class RanksTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return path

    def files(self, folder=""):
        """The content of each file, hidden ones too."""
        paths = (self.folder / folder).iterdir()
        return {path.name: path.read_bytes() for path in paths if path.is_file()}

    def check(self, app, source, output, *options, ranks=(3,)):
        """Fails unless the ranks write and say what a lone process does. Returns its files."""
        results = []
        for count in (0, *ranks):
            folder = Path(tempfile.mkdtemp(dir=self.folder))
            command = (app, source, output, *options)
            process = (
                mpirun(count, *command, folder=folder) if count else run(*command, folder=folder)
            )
            results.append((self.files(folder), process.stdout, process.stderr))
            self.assertTrue(results[-1] == results[0], f"{count} ranks differ in {output}")
        return results[0][0]

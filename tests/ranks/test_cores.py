"""Which cores a rank may use."""

import os
import subprocess

from launching import MPIRUN, RanksTest, program, ranks_of
from support import TIMEOUT


class Binding(RanksTest):
    def cores(self, launch=()):
        """Of a lone rank, once it has opened its input."""
        pipe = self.folder / "in.raw"
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
        command = [*MPIRUN, *launch, "-n", "1", program("Toggles"), pipe, os.devnull]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as job:
            with open(pipe, "wb") as feed:
                feed.write(b"bits")
                cores = os.sched_getaffinity(ranks_of(job.pid)[0])
            self.assertEqual(job.wait(TIMEOUT), 0)
        return cores

    def test_the_default_binding_is_undone(self):
        self.assertEqual(self.cores(), os.sched_getaffinity(0))

    def test_a_binding_that_is_asked_for_stays(self):
        self.assertEqual(len(self.cores(launch=("--bind-to", "hwthread"))), 1)

"""A job that fails says why once, and leaves the folder as it was."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np

from launching import MPIRUN, RanksTest, mpirun, program, ranks_of
from support import TIMEOUT, encode_pnm, encode_y4m, layer, picture, run


def clip(count):
    """The luma of frame n is n."""
    return encode_y4m([[np.full((40, 60), n, np.uint8)] for n in range(count)], "mono")


class FailureTest(RanksTest):
    def setUp(self):
        super().setUp()
        self.app = program("Planes")
        self.write("in.y4m", clip(12))
        self.write("out.y4m", b"earlier")

    def fails(self, message, *command, status=1, ranks=3):
        before = self.files()
        process = mpirun(ranks, *command, status=status, folder=self.folder)
        self.assertEqual(process.stderr.decode().count(message), 1, process.stderr)
        self.assertEqual(self.files(), before)


class Faults(FailureTest):
    def test_a_fault_in_any_rank(self):
        for frame, output in ((1, "out.y4m"), (11, "out.y4m"), (6, "f%d.pgm"), (6, "out.avi")):
            self.fails("a bad frame", self.app, "in.y4m", output, "--bad", frame)
        self.fails("a bad frame", self.app, "in.y4m", "out.y4m", "--bad", 11, ranks=1)

    def test_an_mpi_without_threads(self):
        library = layer(Path(__file__).with_name("single_thread.c"))
        command = ("-x", f"LD_PRELOAD={library}", self.app, "in.y4m", "out.y4m")
        self.fails("without MPI_THREAD_SERIALIZED", *command, ranks=1)

    def test_the_other_ranks_stop(self):
        self.write("in.y4m", clip(200))
        options = ("--bad", 100, "--effort", 30000000, "--threads", 1, "--trace", "trace.json")
        mpirun(2, self.app, "in.y4m", "out.y4m", *options, status=1, folder=self.folder)
        self.assertLess(self.files().get("trace.json", b"").count(b'"write"'), 100)
        self.assertEqual(self.files()["out.y4m"], b"earlier")

    def test_an_input_that_is_cut_off(self):
        self.write("in.y4m", clip(12)[:-1])
        self.fails("ends inside frame 12", self.app, "in.y4m", "out.y4m")

    def test_a_failed_write(self):
        limited = ("prlimit", f"--fsize={20 << 20}:{resource.getrlimit(resource.RLIMIT_FSIZE)[1]}")
        self.write("in.y4m", encode_y4m([[np.zeros((1024, 1024), np.uint8)]] * 8, "mono"))
        self.fails("File too large", *limited, self.app, "in.y4m", "out.ppm")

    def test_a_change_of_size_between_two_ranks(self):
        self.write("in.pgm", encode_pnm([picture(8, 6)] * 3 + [picture(6, 8)] * 3))
        self.fails("item 4 differs in size", self.app, "in.pgm", "out.y4m", ranks=2)

    def test_a_numbered_file_with_two_frames(self):
        for number in range(4):
            self.write(f"{number}.pgm", encode_pnm([picture(8, 6)] * (2 if number == 1 else 1)))
        self.fails("each file holds one frame", self.app, "%d.pgm", "out.y4m", ranks=2)


class Usage(FailureTest):
    def test_errors_are_given_once(self):
        self.fails("--effrot", self.app, "in.y4m", "out.y4m", "--effrot", 1, status=2)
        self.fails("cannot open none.y4m", self.app, "none.y4m", "out.y4m")
        self.write("in.raw", bytes(4000))
        options = ("--input-rate", "8k", "--gain", 0)
        self.fails(
            "gain must be positive", program("Sound"), "in.raw", "out.raw", *options, status=None
        )

    def test_a_pipe_suits_only_one_rank(self):
        self.fails("3 ranks cannot share standard input", self.app, "-", "out.y4m", status=2)
        mpirun(1, self.app, "-", "piped.y4m", stdin=clip(12), folder=self.folder)
        self.assertEqual(self.files()["piped.y4m"], run(self.app, stdin=clip(12)).stdout)

    def test_help_is_given_once(self):
        self.assertEqual(mpirun(2, self.app, "--help").stdout, run(self.app, "--help").stdout)

    def test_ranks_with_different_options(self):
        command = (self.app, "in.y4m", "out.y4m")
        self.fails(
            "rank 1 has another", *command, ":", "-n", 1, *command, "--effort", 1, status=2, ranks=1
        )

    def test_ranks_that_see_different_files(self):
        command = (self.app, "in.y4m", "out.y4m")
        elsewhere = (":", "-n", 1, "-wdir", self.folder / "other", *command)
        self.write("other/in.y4m", clip(12).replace(b"\5\5", b"\5\6", 1))
        self.fails("in.y4m is not the same for rank 1", *command, *elsewhere, ranks=1)
        self.write("other/in.y4m", clip(12))
        self.fails("the folder . is not the same for rank 1", *command, *elsewhere, ranks=1)
        self.assertEqual(list(self.files("other")), ["in.y4m"])


class Signals(FailureTest):
    def interrupt(self, number, rank):
        """Signals a rank, or mpirun for None, once the last rank has begun to write."""
        self.write("in.y4m", clip(240))
        before = self.files()
        command = [*MPIRUN, "-n", "2", self.app, "in.y4m", "out.y4m", "--effort", "100000000"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as job:
            self.addCleanup(job.terminate)
            while not any(p.stat().st_size > 120 * 2400 for p in self.folder.glob(".*.part")):
                self.assertIsNone(job.poll())
                time.sleep(0.02)
            os.kill(job.pid if rank is None else ranks_of(job.pid)[rank], number)
            self.assertNotEqual(job.wait(TIMEOUT), 0)
        self.assertEqual(self.files(), before)

    def test_the_first_rank_is_killed(self):
        self.interrupt(signal.SIGKILL, 0)

    def test_the_last_rank_is_asked_to_end(self):
        self.interrupt(signal.SIGTERM, 1)

    def test_mpirun_is_interrupted(self):
        self.interrupt(signal.SIGINT, None)

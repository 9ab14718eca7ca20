"""Large items on their way into a pipe, which is handed pages in place of copies."""

import fcntl
import os
import re
import signal
from pathlib import Path

import numpy as np

import support
from harness import GREY, FolderTest, built

WIDTH, HEIGHT, FRAMES = 1001, 703, 12
PIPE_BYTES = 1 << 20


class LargeOutput(FolderTest):
    def setUp(self):
        super().setUp()
        frames = np.random.default_rng(0).integers(0, 256, (FRAMES, HEIGHT, WIDTH), np.uint8)
        header = f"P5\n{WIDTH} {HEIGHT}\n255\n".encode()
        self.data = b"".join(header + frame.tobytes() for frame in frames)
        self.command = [*built(GREY), self.write("in.pgm", self.data)]

    def pipe(self):
        ends = os.pipe()
        reading, writing = os.fdopen(ends[0], "rb", 0), os.fdopen(ends[1], "wb", 0)
        self.addCleanup(reading.close)
        self.addCleanup(writing.close)
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
        return reading, writing

    def test_pages_that_the_reader_passes_on_keep_their_bytes(self):
        process = self.start(*self.command)
        kept = []
        for _ in range(4):
            reading, writing = self.pipe()
            kept.append((reading, os.splice(process.stdout.fileno(), writing.fileno(), PIPE_BYTES)))
        rest = process.stdout.readall()
        self.assertEqual(process.wait(support.TIMEOUT), 0)
        first = b"".join(reading.read(count) for reading, count in kept)
        self.assertTrue(first + rest == self.data)

    def test_pages_are_handed_over(self):
        if not Path("/sys/kernel/mm/transparent_hugepage").exists():
            self.skipTest("the system has no huge pages")
        process = self.start(*self.command)
        self.receive(process, PIPE_BYTES)
        counts = Path(f"/proc/{process.pid}/io")
        if not counts.exists():
            self.skipTest("the system does not count what is written")
        self.assertLess(int(re.search(r"wchar: (\d+)", counts.read_text())[1]), PIPE_BYTES)

    def test_a_pipe_that_does_not_block(self):
        reading, writing = self.pipe()
        os.set_blocking(writing.fileno(), False)
        process = self.start(*self.command, stdout=writing)
        writing.close()
        self.assertTrue(reading.readall() == self.data)
        self.assertEqual(process.wait(support.TIMEOUT), 0)

    def test_a_signal_leaves_whole_frames(self):
        process = self.start(*self.command)
        data = self.receive(process, 1000)
        process.send_signal(signal.SIGINT)
        data += process.stdout.readall()
        self.assertEqual(len(data) % (len(self.data) // FRAMES), 0)
        self.assertTrue(self.data.startswith(data))

    def test_a_closed_pipe_ends_the_run_quietly(self):
        process = self.start(*self.command)
        self.receive(process, 1000)
        process.stdout.close()
        self.assertEqual(process.wait(support.TIMEOUT), 0)
        self.assertEqual(process.stderr.read(), b"")

    def test_the_wrong_end_of_a_pipe_is_an_error(self):
        reading, writing = self.pipe()
        writing.write(b"unread")
        process = self.start(*self.command, stdout=reading)
        self.assertEqual(process.wait(support.TIMEOUT), 1)
        self.assertIn(b"cannot write standard output", process.stderr.read())
        self.assertEqual(reading.read(100), b"unread")

"""The stills of `-o DIR`, which overlap, and the progress bar."""

import os
import pty
import select
import signal

import cv2

import support
from harness import COLOUR, GREY, FolderTest, built, integers, interpreted, limit_files
from support import encode_pnm, picture

CLEAR = b"\r\x1b[K"


def encoded(extension, image):
    return cv2.imencode(extension, image)[1].tobytes()


class Stills(FolderTest):
    def make(self, count):
        names = [f"{i:02}{('.png', '.jpg', '.ppm')[i % 3]}" for i in range(count)]
        for i, name in enumerate(names):
            self.write(name, encoded(name[2:], picture(1 + 37 * i % 90, 60 - i, 3, seed=i)))
        return names

    def outputs(self, folder):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_overlap_changes_no_byte_and_no_message(self):
        names = self.make(40)
        self.write("03.png", self.read("03.png")[:-200])
        self.write("04.jpg", "no picture")
        self.write("05.ppm", self.read("05.ppm") * 3)
        self.write("08.ppm", self.read("08.ppm") + self.read("08.ppm")[:-1])
        (self.folder / "20.ppm").unlink()
        command = (*built(COLOUR), "--devices=cpu", *names)
        alone = self.call(*command, "--threads=1", "-o", "alone", status=1)
        together = self.call(*command, "--threads=4", "-o", "together", status=1)
        self.assertEqual(together.stderr, alone.stderr)
        self.assertEqual(together.stderr.count(b"error: "), 4)
        outputs = self.outputs("together")
        self.assertEqual(outputs, self.outputs("alone"))
        self.assertEqual(set(names) - set(outputs), {"03.png", "04.jpg", "20.ppm"})
        self.assertEqual(outputs["05.ppm"], self.read("05.ppm"))
        for name in names[6::3]:
            pictures = [cv2.imread(str(self.folder / at / name)) for at in ("together", ".")]
            support.assert_same(*pictures)

    def test_a_failed_write_is_reported_and_keeps_the_earlier_file(self):
        for name, side in (("a.pgm", 9), ("b.pgm", 99), ("c.pgm", 9)):
            self.write(name, encode_pnm([picture(side, side)]))
        self.write("out/b.pgm", "earlier")
        arguments = ("--threads=2", "-o", "out", "a.pgm", "b.pgm", "c.pgm")
        process = self.start(*interpreted(GREY), *arguments, preexec_fn=limit_files)
        self.assertIn(b"out/b.pgm", process.communicate(timeout=support.TIMEOUT)[1])
        self.assertEqual(process.returncode, 1)
        expected = {"a.pgm": self.read("a.pgm"), "b.pgm": b"earlier", "c.pgm": self.read("c.pgm")}
        self.assertEqual(self.outputs("out"), expected)

    def test_a_signal_leaves_whole_files_and_counts_the_rest(self):
        """The program prints more for each picture than a pipe holds, so it waits for the test."""
        self.write(
            "talk.hs",
            "uchar3[][] -> uchar3[][] filter Talk { work pop 1 push 1 {"
            " for (int i = 0; i < 50000; i++) println(i); push(pop()); } }",
        )
        names = self.make(12)
        command = (support.HSC, "run", "--interpret", "talk.hs", "--threads=3", "-o", "out")
        process = self.start(*command, *names)
        self.receive(process, 300000)
        process.send_signal(signal.SIGINT)
        message = process.communicate(timeout=support.TIMEOUT)[1]
        self.assertIn(b"10 of 12 files left, from 02.ppm", message)
        self.assertEqual((process.returncode, sorted(self.outputs("out"))), (1, names[:2]))
        self.assertIsNotNone(cv2.imread(str(self.folder / "out/01.jpg")))


class Progress(FolderTest):
    """Each run is held up by a pipe until the test has seen the bar."""

    def start_on_terminal(self, *command):
        self.terminal, other = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.screen = b""
        process = self.start(
            *command, stderr=other, env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
        )
        os.close(other)
        return process

    def watch(self, words=None):
        """Reads the terminal until it shows `words`, or else until it closes."""
        while words is None or words not in self.screen:
            self.assertTrue(select.select([self.terminal], [], [], support.TIMEOUT)[0])
            try:
                self.screen += os.read(self.terminal, 4096)
            except OSError:
                self.assertIsNone(words, self.screen)
                return

    def test_a_list_shows_its_files_and_clears_the_bar_for_a_message(self):
        self.write("a.pgm", encode_pnm([picture(3, 3)]))
        os.mkfifo(self.folder / "b.pgm")
        process = self.start_on_terminal(*interpreted(GREY), "-o", "out", "a.pgm", "b.pgm")
        self.watch(b" 50% [###############...............] 1 of 2 files")
        self.write("b.pgm", "no picture")
        self.watch()
        self.assertEqual(process.wait(), 1)
        self.assertIn(CLEAR + b"streams: error: b.pgm", self.screen)

    def test_a_long_file_shows_its_share_and_leaves_no_bar(self):
        data = encode_pnm([picture(400, 400)] * 40)
        self.write("long.pgm", data)
        process = self.start_on_terminal(*interpreted(GREY), "long.pgm")
        self.watch(b" left")
        self.assertEqual(process.communicate(timeout=support.TIMEOUT)[0], data)
        self.watch()
        self.assertRegex(self.screen, rb"^\r +\d+% \[#*\.+\] \d+ items, \d+:\d\d left")
        self.assertTrue(self.screen.endswith(CLEAR))

    def test_what_the_program_prints_clears_the_bar(self):
        os.mkfifo(self.folder / "in.raw")
        process = self.start_on_terminal(*interpreted("Echo"), "in.raw")
        with open(self.folder / "in.raw", "wb", buffering=0) as feed:
            feed.write(integers(*range(100)))
            self.watch(b"100 items")
            feed.write(integers(777))
        self.watch()
        self.assertEqual(process.wait(), 0)
        self.assertIn(CLEAR + b"777\r\n", self.screen)

"""Frames that overlap across host steps, or go whole to devices, still come out as if in turn."""

import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

import support

FRAMES = 36
WAYS = (
    ("--devices", "cpu", "--threads", "1"),
    ("--devices", "cpu", "--threads", "5"),
    ("--devices", "cpu,cl0"),
    ("--split", "cl0=100"),
    support.THREE_WAYS,
)

# Trace's serial loop takes longer on some frames, so later ones end first. Trail carries a stencil
# from frame to frame. Frame number `bad` faults in the serial loop.
PROGRAM = """
uchar[][] -> uchar[][] filter Trace(int bad) {
  int seen;
  work pop 1 push 1 {
    auto src = pop();
    int[256] count;
    forall (y, x : src) count[src[y][x]] += 1;
    int number = src[0][0];
    uint walk = 1;
    for (int k = 0; k < (number % 3 == 0 ? 60000 : 100); k++)
      walk = walk * 31 + count[number == bad && k == 50 ? 256 : walk >> 24];
    seen = seen * 3 + (int)(walk & 255);
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(src[y][x] + seen + count[x & 255]);
    push(dst);
  }
}
uchar[][] -> uchar[][] filter Trail {
  float[][] before;
  work pop 1 push 1 {
    auto src = pop();
    float[src.height][src.width] next;
    if (before.height == 0) before = next;
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      next[y][x] = 0.3 * (clamped(before)[y - 1][x] + clamped(before)[y + 1][x]) + 0.4 * src[y][x];
      dst[y][x] = (uchar)next[y][x];
    }
    before = next;
    push(dst);
  }
}
uchar[][] -> uchar[][] pipeline Main(int bad = -1) { add Trace(bad); add Trail; }
"""


def numbered_frames():
    frames = [support.picture(160, 110, seed=number).copy() for number in range(FRAMES)]
    for number, frame in enumerate(frames):
        frame[0, 0] = number
    return frames


class Overlap(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        source = Path(folder.name, "overlap.hs")
        source.write_text(PROGRAM)
        cls.frames = numbered_frames()
        cls.data = support.encode_pnm(cls.frames)
        cls.expected = support.interpret(source, stdin=cls.data).stdout
        cls.frame_bytes = len(cls.expected) // FRAMES
        cls.program = support.build(source)

    def test_state_moves_on_in_order(self):
        for way in WAYS:
            with self.subTest(way):
                self.assertTrue(
                    support.run(self.program, *way, stdin=self.data).stdout == self.expected
                )

    def test_a_fault_delivers_the_frames_before_it_and_no_more(self):
        for way in WAYS:
            with self.subTest(way):
                result = support.run(self.program, *way, "--bad", "31", stdin=self.data, status=1)
                self.assertRegex(result.stderr.decode(), r"overlap.hs:11\b")
                self.assertEqual(len(result.stdout), 31 * self.frame_bytes)
                self.assertTrue(self.expected.startswith(result.stdout))

    def test_a_limit_stops_before_a_frame_that_would_fault(self):
        for way in WAYS:
            with self.subTest(way):
                result = support.run(self.program, *way, "--bad", "20", "-i", "20", stdin=self.data)
                self.assertTrue(result.stdout == self.expected[: 20 * self.frame_bytes])

    def test_a_live_frame_does_not_wait_for_the_next(self):
        pipe = subprocess.PIPE
        with subprocess.Popen([self.program, *WAYS[1]], stdin=pipe, stdout=pipe) as process:
            watchdog = threading.Timer(support.TIMEOUT, process.kill)
            watchdog.start()
            self.addCleanup(watchdog.cancel)
            for number, frame in enumerate(self.frames[:10]):
                process.stdin.write(support.encode_pnm([frame]))
                process.stdin.flush()
                wanted = self.expected[number * self.frame_bytes :][: self.frame_bytes]
                self.assertTrue(process.stdout.read(self.frame_bytes) == wanted)
            process.stdin.close()

"""Memory and descriptors do not grow with a stream's length, or with the pace of its two ends."""

import fcntl
import os
import resource
import select
import struct
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import support
from enduring import RAISE, RAISED, STILL, EnduranceTest

MILLION = 1_000_000
LONG = MILLION if support.LARGE else 50_000
BLOCK = 500  # frames
# The least that malloc can leak is 32 bytes a frame, which this finds in 20,000 frames.
SLACK = 512 * 1024


def usage_of(process):
    """Bytes of private memory that are resident, mappings, descriptors and threads."""
    folder = Path(f"/proc/{process.pid}")
    status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
    return (
        1024 * int(status["RssAnon"].split()[0]),
        len((folder / "maps").read_text().splitlines()),
        len(list((folder / "fd").iterdir())),
        int(status["Threads"]),
    )


def bytes_in(pipe):
    return struct.unpack("i", fcntl.ioctl(pipe, termios.FIONREAD, bytes(4)))[0]


def feed(process, data, times):
    with open(process.stdin.fileno(), "wb", closefd=False) as pipe:
        for _ in range(times):
            pipe.write(data)


def small_frames(sizes):
    """A block of frames, and what they become."""
    frames = [support.picture(*sizes[k % len(sizes)], seed=k % 7) for k in range(BLOCK)]
    return support.encode_pnm(frames), support.encode_pnm([each + np.uint8(1) for each in frames])


class LongRuns(EnduranceTest):
    parallel = True

    def check(self, count, data, expected, *command, heads=(b"", b"")):
        """Compares a running program after a fifth of the frames with itself after all."""
        process = self.start(*command)
        process.stdin.write(heads[0])
        usages = []
        with ThreadPoolExecutor(1) as pool:
            self.addCleanup(process.kill)
            for blocks in (count // BLOCK // 5, 4 * count // BLOCK // 5):
                pool.submit(feed, process, data, blocks)
                try:
                    if not usages:
                        self.assertEqual(self.receive(process, len(heads[1])), heads[1])
                    for _ in range(blocks):
                        self.assertTrue(self.receive(process, len(expected)) == expected)
                except AssertionError:
                    process.kill()
                    raise
                usages.append(usage_of(process))
        self.assertEqual(process.communicate(b"", support.TIMEOUT), (b"", b""))
        memory, mappings, descriptors, threads = np.subtract(usages[1], usages[0])
        self.assertLess(memory, SLACK, usages)
        self.assertLessEqual(mappings, 8, usages)
        self.assertEqual((descriptors, threads), (0, 0), usages)

    def test_frames_of_one_size(self):
        self.check(LONG, *small_frames([(8, 8)]), support.build(RAISE), "--devices=cpu")

    def test_frames_of_many_sizes(self):
        sizes = [(1 + k % 23, 1 + k % 17) for k in range(BLOCK)]
        self.check(LONG, *small_frames(sizes), support.build(RAISE), "--devices=cpu")

    def test_a_sequence_of_files_and_a_folder_of_them(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32))

        count, program = 20_000 if support.LARGE else 200, support.build(RAISE)
        names = [f"in/{number}.pgm" for number in range(count)]
        for name in names:
            self.write(name, STILL)
        for arguments in (["-o", "out", *names], ["out/%d.pgm", "tmp/%d.pgm"]):
            process = self.start(
                program, "--threads=2", "--devices=cpu", *arguments, preexec_fn=limit
            )
            self.assertEqual(process.communicate(b"", support.TIMEOUT), (b"", b""))
        self.assertEqual(
            [path.read_bytes() for path in self.folder.glob("out/*")], count * [RAISED]
        )
        self.assertEqual(len(os.listdir(self.folder / "tmp")), count)

    if support.LARGE:

        def test_with_no_flags(self):
            self.check(MILLION, *small_frames([(8, 8)]), support.build(RAISE))

        def test_on_a_split(self):
            command = (support.build(RAISE), "--split=cpu=50,cl0=50")
            self.check(MILLION, *small_frames([(8, 8)]), *command)

        def test_with_the_planner_choosing_among_devices(self):
            command = (support.build(RAISE), "--devices=cpu,cl0")
            self.check(MILLION, *small_frames([(8, 8), (9, 5)]), *command)

        def test_with_a_trace(self):
            command = (support.build(RAISE), "--devices=cpu", "--trace=/dev/null")
            self.check(MILLION, *small_frames([(8, 8)]), *command)

        def test_interpreted(self):
            self.check(MILLION, *small_frames([(4, 2)]), support.HSC, "run", "--interpret", RAISE)

        def test_video(self):
            frames = [support.picture(8, 8, seed=k) for k in range(BLOCK)]
            clips = [
                support.encode_y4m([[each + np.uint8(more)] for each in frames], "mono")
                for more in (0, 1)
            ]
            (head, data), (_, expected) = (clip.split(b"\n", 1) for clip in clips)
            self.check(MILLION, data, expected, support.build(RAISE), heads=2 * [head + b"\n"])

        def test_png_files_in_a_row(self):
            png = self.call(
                support.build(RAISE), "--amount=0", "--output-format=png", stdin=STILL
            ).stdout
            self.check(
                MILLION, BLOCK * png, BLOCK * RAISED, support.build(RAISE), "--output-format=pgm"
            )


class Pace(EnduranceTest):
    def test_a_slow_reader_holds_back_the_input_and_gets_it_all(self):
        frame = support.picture(256, 256)
        data, expected = (support.encode_pnm([frame + np.uint8(more)]) for more in (0, 1))
        for flags in (["--devices=cpu"], ["--split=cpu=50,cl0=50"]):
            process = self.start(support.build(RAISE), *flags)
            os.set_blocking(process.stdin.fileno(), False)
            sent, received = 0, 0
            for _ in range(3):
                # A program that is merely slow also passes, so the wait decides no failure.
                while select.select([], [process.stdin], [], 0.1)[1]:
                    sent += process.stdin.write(data[sent % len(data) :]) or 0
                    self.assertLess(sent // len(data) - received, 1000)
                self.assertTrue(self.receive(process, len(expected)) == expected)
                received += 1
            rest = process.communicate(data[sent % len(data) :], support.TIMEOUT)
            self.assertTrue(rest == ((sent // len(data) + 1 - received) * expected, b""))

    def test_a_slow_writer_may_pause_at_any_byte(self):
        program, frame = support.build(RAISE), support.picture(3, 2)
        stills = 2 * support.encode_pnm([frame])
        formats = ("pgm", "png", "y4m", "npy", "mjpeg")
        for name in formats:
            with self.subTest(name):
                count = ["-i1"] if name == "png" else []
                make = (program, "--amount=0", "--output-format", name, *count)
                data = self.call(*make, stdin=stills).stdout
                expected = self.call(program, "--output-format=raw", stdin=data).stdout
                if name != "mjpeg":
                    self.assertEqual(expected, (2 - len(count)) * (frame + np.uint8(1)).tobytes())
                process = self.start(program, "--output-format=raw")
                for byte in data:
                    process.stdin.write(bytes([byte]))
                    # Telling a format looks at a few bytes of the pipe without taking them.
                    for _ in range(20):
                        if bytes_in(process.stdin):
                            time.sleep(0.0001)
                self.assertEqual(process.communicate(b"", support.TIMEOUT), (expected, b""))

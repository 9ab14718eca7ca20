"""Outputs, under kills at each step of writing and a full disk."""

import io
import os
import signal
import wave

import numpy as np

import support
from commands.harness import GREY, built, ffmpeg
from enduring import RAISE, RAISED, STILL, EnduranceTest, files_in
from support import HSC

FRAMES = np.array([support.picture(48, 32, seed=seed) for seed in range(3)])
CLIP = support.encode_pnm(FRAMES)
SAMPLES = np.random.default_rng(0).integers(-30000, 30000, 12000, np.int16)
EARLIER = b"earlier"


def wav_samples(data):
    with wave.open(io.BytesIO(data)) as file:
        assert len(data) == 44 + 2 * file.getnframes(), "the header miscounts"
        return np.frombuffer(file.readframes(file.getnframes()), "<i2")


def whole_lines(data):
    assert data.endswith(b"\n")
    return np.array(data.split(), np.int16)


class OutputTest(EnduranceTest):
    parallel = True

    def setUp(self):
        super().setUp()
        self.out = self.folder / "out"
        self.out.mkdir()


class FullDisk(OutputTest):
    def check(self, name, decode, items, *command, stdin):
        """The file is the earlier one, or holds the first items. Returns how many it held."""
        counts = set()
        for process in self.each_fault(
            "full",
            self.out,
            *command,
            "-",
            self.out / name,
            stdin=stdin,
            prepare=lambda: self.write(f"out/{name}", EARLIER),
        ):
            with self.subTest(name, fault=process.fault):
                self.assertEqual(process.returncode, 1)
                self.assertIn(b"No space left", process.stderr)
                self.assertEqual(files_in(self.out), [name])
                data = self.read(f"out/{name}")
                kept = items[:0] if data == EARLIER else np.asarray(decode(data))
                self.assertTrue(len(kept) or data == EARLIER)
                support.assert_same(kept, items[: len(kept)])
                counts.add(len(kept))
        (self.out / name).unlink()
        return counts

    def test_pictures(self):
        for name, decode in [
            ("a.pgm", support.decode_pnm),
            ("a.y4m", lambda data: [planes[0] for planes in support.decode_y4m(data)]),
            ("a.npy", lambda data: np.load(io.BytesIO(data)).reshape(-1, 32, 48)),
            ("a.raw", lambda data: np.frombuffer(data, np.uint8).reshape(-1, 32, 48)),
        ]:
            self.assertEqual(self.check(name, decode, FRAMES, *built(GREY), stdin=CLIP), {0, 1, 2})
        for name in ("a.png", "a.jpg", "a.bmp"):
            self.assertEqual(self.check(name, None, FRAMES, *built(GREY), stdin=STILL), {0})

    def test_numbers(self):
        command = (*built("Copy<short>"), "--input-rate=8k", "--batch=5000")
        for name, decode in [
            ("a.wav", wav_samples),
            ("a.csv", whole_lines),
            ("a.npy", lambda data: np.load(io.BytesIO(data))),
            ("a.raw", lambda data: np.frombuffer(data, "<i2")),
            (
                "a.flac",
                lambda data: np.frombuffer(
                    ffmpeg("-xerror", "-i", "-", "-f", "s16le", "-", stdin=data), "<i2"
                ),
            ),
        ]:
            counts = self.check(name, decode, SAMPLES, *command, stdin=SAMPLES.tobytes())
            self.assertGreater(len(counts), 1, name)

    def test_a_sequence_keeps_the_files_that_were_not_replaced(self):
        def prepare():
            for number in (1, 2, 3):
                self.write(f"out/{number}.pgm", EARLIER)

        counts = set()
        command = (*built(GREY), "-", "out/%d.pgm")
        for process in self.each_fault("full", self.out, *command, stdin=CLIP, prepare=prepare):
            files = [self.read(f"out/{name}") for name in files_in(self.out)]
            count = 3 - files.count(EARLIER)
            self.assertEqual(
                b"".join(files), support.encode_pnm(FRAMES[:count]) + (3 - count) * EARLIER
            )
            self.assertEqual(process.returncode, 1)
            counts.add(count)
        self.assertEqual(counts, {0, 1, 2})

    def test_traces_reports_and_code_are_whole_or_as_they_were(self):
        self.write("in.pgm", STILL)
        for command in [
            (*built(GREY), "in.pgm", "/dev/null", "--trace"),
            (*built(GREY), "--explain=html", "-o"),
            (HSC, "--emit=c", RAISE, "-o"),
        ]:
            self.write("out/a", EARLIER)
            for process in self.each_fault("full", self.out, *command, "out/a"):
                self.assertIn(b"error: cannot write out/a: No space left", process.stderr)
                self.assertEqual((files_in(self.out), self.read("out/a")), (["a"], EARLIER))
                self.assertEqual(process.returncode, 1)

    def test_a_library_s_files_change_together(self):
        command = (HSC, "--library", "-O0", RAISE, "-o", "out/lift")
        self.call(*command, "-Damount=5")
        before = {name: self.read(f"out/{name}") for name in files_in(self.out)}
        process = self.fail_at(8, "full", self.out, *command)
        self.assertIn(b"No space left", process.stderr)
        self.assertTrue({name: self.read(f"out/{name}") for name in files_in(self.out)} == before)


class Kills(OutputTest):
    def test_the_earlier_file_stays_and_drafts_do_not_pile_up(self):
        for name in ("a.pgm", "é" * 120 + ".pgm"):
            self.write(f"out/{name}", EARLIER)
            command = (*built(GREY), "-", f"out/{name}")
            for process in self.each_fault("kill", self.out, *command, stdin=CLIP):
                self.assertEqual(process.returncode, -signal.SIGKILL)
                self.assertEqual(self.read(f"out/{name}"), EARLIER)
                self.assertLessEqual(len(files_in(self.out)), 2)
            self.assertEqual((files_in(self.out), self.read(f"out/{name}")), ([name], CLIP))
            (self.out / name).unlink()

    def test_the_drafts_of_running_programs_are_spared(self):
        """Each has opened its output once it has taken more than a pipe holds."""
        count = 2 * (1 << 20) // len(STILL)
        runs = [self.start(support.build(RAISE), "-", "out/a.pgm") for _ in range(3)]
        for process in runs:
            with open(os.dup(process.stdin.fileno()), "wb") as feed:
                feed.write(count * STILL)
        runs[1].kill()
        runs[1].wait()
        self.call(*built(GREY), "-", "out/a.pgm", stdin=CLIP)
        self.assertEqual(self.read("out/a.pgm"), CLIP)
        for process in runs[::2]:
            self.assertEqual(process.communicate(b"", support.TIMEOUT), (b"", b""))
            self.assertTrue(self.read("out/a.pgm") == count * RAISED)
        self.call(*built(GREY), "-", "out/a.pgm", stdin=CLIP)
        self.assertEqual(files_in(self.out), ["a.pgm"])

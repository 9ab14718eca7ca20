"""Ranks write the bytes that a lone process does: streams of numbers."""

import io
import os
import re
import wave

import numpy as np

from launching import RanksTest, mpirun, program
from support import assert_same, run


def noise(count):
    return np.random.default_rng(count).uniform(-1, 1, count).astype(np.float32)


def sound(count):
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, 18000, 0, "NONE", ""))
        file.writeframes((noise(count) * 32767).astype("<i2").tobytes())
    return stream.getvalue()


class Signals(RanksTest):
    def test_rates_delays_counters_and_finish(self):
        source = self.write("in.wav", sound(50021))
        options = ("--shift", -1234.5, "--gain", 9)  # which clips, for a warning to count
        files = self.check(program("Sound"), source, "out.wav", *options, ranks=(1, 2, 3, 7))
        self.assertGreater(len(files["out.wav"]), 44000)

    def test_inputs_about_as_short_as_the_overlap(self):
        for count in (0, 20, 75, 140):
            self.check(program("Sound"), self.write("in.wav", sound(count)), "out.npy", ranks=(4,))

    def test_a_limit_on_steady_states(self):
        self.check(program("Sound"), self.write("in.wav", sound(9000)), "out.raw", "-i", 100)

    def test_differences_against_numpy(self):
        samples = noise(2002).view(np.complex64)
        source = self.write("in.cf32", samples.tobytes())
        process = mpirun(7, program("Differences"), source, self.folder / "out.cf32")
        assert_same(np.fromfile(self.folder / "out.cf32", np.complex64), np.diff(samples))
        self.assertEqual(process.stdout, b"starting\n")

    def test_ranks_may_run_different_variants(self):
        items = np.arange(1001, dtype=np.int32) ** 2
        command = (program("Ramps"), self.write("in.raw", items.tobytes()), self.folder / "out.raw")
        others = (":", "-n", 3, *command, "--variant", "RampInSteps", ":", "-n", 1, *command)
        mpirun(2, *command, "--variant", "plain", *others)
        expected = items[:-1] + items[1:] + np.arange(1000, dtype=np.int32)
        assert_same(np.fromfile(self.folder / "out.raw", np.int32), expected)


class Formats(RanksTest):
    def test_coded_sound_and_text(self):
        source = self.write("in.wav", sound(30011))
        for name in ("a.flac", "b.txt"):
            source = self.write(name, self.check(program("Sound"), source, name)[name])
        self.check(program("Sound"), source, "c.wav", "--input-rate", "8k", "--output-depth", 8)

    def test_bits(self):
        source = self.write("in.raw", noise(251).tobytes())
        self.assertEqual(len(self.check(program("Toggles"), source, "out.raw")["out.raw"]), 1004)

    def test_output_that_is_not_kept(self):
        source = self.write("in.raw", bytes(100))
        process = mpirun(2, program("Toggles"), source, os.devnull, "--stats")
        self.assertEqual(sorted(re.findall(rb"(\d+) items in", process.stderr)), [b"400", b"401"])

    def test_output_to_a_pipe(self):
        source = self.write("in.cu8", noise(500).tobytes())
        run(program("Differences"), source, self.folder / "alone.cs16")
        os.mkfifo(self.folder / "pipe.cs16")
        reader = os.open(self.folder / "pipe.cs16", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        mpirun(3, program("Differences"), source, self.folder / "pipe.cs16")
        self.assertEqual(os.read(reader, 1 << 16), self.files()["alone.cs16"])

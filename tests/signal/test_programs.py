"""The signal programs in programs/, from file to file, on recordings of real speech."""

import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image
from scipy import fft, signal
from scipy.io import wavfile

import support

SOUNDS = Path("/usr/share/sounds/alsa")  # from alsa-utils
RATE = 48000


def speech(name="Front_Center"):
    rate, samples = wavfile.read(SOUNDS / f"{name}.wav")
    assert rate == RATE
    return samples / 32768


def read_sound(path):
    rate, samples = wavfile.read(path)
    return rate, samples / 32768 if samples.dtype == np.int16 else samples


def broadcast(sound, rate, offset=0):
    """A transmitter: 15 kHz of sound, pre-emphasis of 75 us, the stereo pilot, and modulation."""
    frequencies = fft.rfftfreq(len(sound), 1 / RATE)
    boosted = fft.rfft(sound) * (frequencies < 15000) * (1 + 2j * np.pi * frequencies * 75e-6)
    count = int(len(sound) * Fraction(rate, RATE))
    time = np.arange(count) / rate
    message = fft.irfft(boosted, count) * count / len(sound) + 0.09 * np.sin(38000 * np.pi * time)
    return np.exp(2j * np.pi * (offset * time + 75000 / rate * np.cumsum(message)))


def signal_to_noise(heard, sound):
    """In decibels, at the best delay, which need not be a whole number of samples."""
    lag = np.argmax(signal.correlate(sound, heard)) - (len(heard) - 1)
    spectrum, frequencies = fft.rfft(sound), fft.rfftfreq(len(sound))
    errors = [
        np.var(fft.irfft(spectrum * np.exp(2j * np.pi * frequencies * d))[: len(heard)] - heard)
        for d in lag + np.linspace(-1, 1, 41)
    ]
    return 10 * np.log10(np.var(sound) / min(errors))


class ProgramCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class ReceiverTest(ProgramCase):
    SOURCE = support.PROGRAMS / "fm_receiver.hs"
    LEAST_DECIBELS = 40

    def check_reception(self, recording, rate, sound, *flags):
        output = self.folder / "sound.wav"
        support.run(support.build(self.SOURCE, *flags), "--input-rate", rate, recording, output)
        output_rate, heard = read_sound(output)
        self.assertEqual(output_rate, RATE)
        self.assertAlmostEqual(len(heard), len(sound), delta=100)
        self.assertGreater(signal_to_noise(heard, sound), self.LEAST_DECIBELS)

    def test_a_dongle_recording_with_noise_and_another_station(self):
        sound, other, rate = speech()[:RATE], speech("Rear_Left")[:RATE], 2_400_000
        air = 0.4 * (broadcast(sound, rate) + broadcast(other, rate, 400_000))
        parts = air.view(float) + np.random.default_rng(0).normal(0, 0.02, 2 * len(air))
        np.rint(127.5 + 127.5 * parts).astype(np.uint8).tofile(self.folder / "air.cu8")
        self.check_reception(self.folder / "air.cu8", rate, sound)

    def test_a_station_off_centre_at_a_rate_that_is_no_multiple(self):
        sound, rate = speech()[:RATE], 1_024_000
        broadcast(sound, rate, -250_000).astype("<c8").tofile(self.folder / "air.cf32")
        flags = ("-D", f"rate={rate}", "-D", "offset=-250000")
        self.check_reception(self.folder / "air.cf32", rate, sound, *flags)

    def test_every_batch_size_and_split_gives_the_same_bytes(self):
        stdin = support.encode_raw(broadcast(speech()[4800:6000], 2_400_000).astype(np.complex64))
        expected = support.interpret(self.SOURCE, "--input-rate=2400000", stdin=stdin).stdout
        self.assertGreater(len(expected), 4 * 1100)
        for flags in (("--batch", 1), ("--batch", 77), ("--threads", 1), support.THREE_WAYS):
            with self.subTest(flags):
                command = (support.build(self.SOURCE), "--input-rate=2400000", *flags)
                self.assertEqual(support.run(*command, stdin=stdin).stdout, expected)

    def test_another_rate_is_refused_with_advice(self):
        command = (support.build(self.SOURCE), "--input-rate=1920000")
        self.assertIn(b"-D rate=", support.run(*command, stdin=bytes(8000), status=1).stderr)


class EqualiserTest(ProgramCase):
    def equalise(self, rate, sound, *options):
        source, result = self.folder / "in.wav", self.folder / "out.wav"
        wavfile.write(source, rate, sound.astype(np.float32))
        support.run(support.build(support.PROGRAMS / "equaliser.hs"), *options, source, result)
        result_rate, samples = read_sound(result)
        self.assertEqual((result_rate, samples.shape), (rate, sound.shape))
        return samples

    def test_flat_settings_change_nothing(self):
        sound = np.stack([speech("Front_Left")[:RATE], speech("Front_Right")[:RATE]], axis=1)
        np.testing.assert_array_equal(self.equalise(RATE, sound), sound)

    def test_each_band_has_its_gain_at_the_rate_of_the_file(self):
        rate = 22050
        for band, frequency, part in (
            ("bass", 100, 0.5),
            ("low", 300, 1),
            ("middle", 1000, 1),
            ("high", 3000, 1),
            ("treble", 8000, 0.5),
            ("volume", 500, 1),
        ):
            with self.subTest(band):
                tone = np.sin(2 * np.pi * frequency / rate * np.arange(2 * rate))
                sound = np.outer(tone, [0.2, -0.1])
                gains = self.equalise(rate, sound, f"--{band}=8")[rate:].std(0) / sound.std(0)
                np.testing.assert_allclose(20 * np.log10(gains), 8 * part, atol=0.01)


class SpectrogramTest(ProgramCase):
    def check_picture(self, span, *options):
        program, path = support.build(support.PROGRAMS / "spectrogram.hs"), self.folder / "a.png"
        support.run(program, *options, SOUNDS / "Front_Center.wav", path)
        padded = np.pad(speech(), (0, 1023))
        spectra = signal.stft(padded, nperseg=1024, noverlap=896, boundary=None, padded=False)[2]
        peaks = np.maximum.reduceat(2 * abs(spectra), range(0, spectra.shape[1], span), axis=1)
        level = 1 + 20 * np.log10(peaks[::-1] + 1e-10) / 110
        red_and_green = 255 * np.stack([2 * level, 2.5 * level - 1.25], axis=-1).clip(0, 1)
        np.testing.assert_allclose(np.asarray(Image.open(path))[..., :2], red_and_green, atol=1)

    def test_a_column_for_each_hop(self):
        self.check_picture(1)

    def test_a_long_sound_is_narrowed(self):
        self.check_picture(8, "--width", 100)

"""Each filter of the signal library against SciPy, in the interpreter.

An error is the largest difference, as a part of the largest expected value.
"""

import unittest

import numpy as np
from scipy import fft, signal

import support

RATE = 48000
TOLERANCE = 2e-6
RECURSIVE_TOLERANCE = 1e-5  # feedback magnifies the rounding of coefficients and of state
TYPES = {"float": np.float32, "complex": np.complex64}
WINDOWS = {
    "RECTANGULAR": "boxcar",
    "HANN": "hann",
    "HAMMING": "hamming",
    "BLACKMAN": "blackman",
    "BLACKMAN_HARRIS": "blackmanharris",
}


def program(types, body):
    text = f"import signal;\n{types} pipeline Main {{\n{body}\n}}\n"
    return support.make_once("main.hs", text, lambda path: path.write_text(text))


def noise(type_name, count=600):
    real, imaginary = np.random.default_rng(count).uniform(-1, 1, (2, count))
    return (real if type_name == "float" else real + 1j * imaginary).astype(TYPES[type_name])


def blocks(x, size):
    return x[: len(x) // size * size].reshape(-1, size)


def tone(frequency, count):
    return np.exp(2j * np.pi * frequency / RATE * np.arange(count))


class FilterCase(unittest.TestCase):
    def assert_close(self, actual, expected, tolerance=TOLERANCE):
        self.assertEqual(len(actual), len(expected))
        self.assertLessEqual(abs(actual - expected).max(), tolerance * abs(expected).max())

    def check_on(self, x, stream, reference, tolerance=TOLERANCE, before=""):
        """Holds `add stream;` to reference(x), whose type also decides the output's."""
        expected = np.ravel(reference(x.astype(np.result_type(x, np.float64))))
        source, result = ("complex" if np.iscomplexobj(v) else "float" for v in (x, expected))
        with self.subTest(stream, type=source):
            path = program(f"{source} -> {result}", f"{before} add {stream};")
            output = support.interpret(path, stdin=support.encode_raw(x)).stdout
            self.assert_close(support.decode_raw(output, TYPES[result]), expected, tolerance)

    def check(self, stream, reference, types=TYPES, **options):
        for type_name in types:
            self.check_on(noise(type_name), stream, reference, **options)


class SampleTest(FilterCase):
    def test_delay(self):
        self.check("Delay(7)", lambda x: np.pad(x, (7, 0)), tolerance=0)
        self.check("Delay(0)", lambda x: x, tolerance=0)

    def test_padding(self):
        self.check("PadEnd(7)", lambda x: np.pad(x, (0, 7)), tolerance=0)

    def test_parts(self):
        self.check("Conjugate", np.conj, ["complex"], tolerance=0)
        self.check("Power", lambda x: abs(x) ** 2)
        self.check("ToComplex", lambda x: x + 0j, ["float"], tolerance=0)
        self.check("RealPart", np.real, ["complex"], tolerance=0)
        self.check("ImaginaryPart", np.imag, ["complex"], tolerance=0)
        self.check("Phase", np.angle, ["complex"])
        self.check("Magnitude", np.abs)

    def test_levels(self):
        self.check("Gain(-2.5)", lambda x: -2.5 * x)
        self.check("Decibels", lambda x: 20 * np.log10(abs(x)))
        self.check_on(np.float32([0, 1e-9, -10]), "Decibels(-90)", lambda _: [-90, -90, 20])

    def test_agc_with_one_time_constant(self):
        pole = np.exp(-1 / (0.002 * RATE))
        self.check(
            f"Agc({RATE}, 0.5, 0.002, 0.002, 5)",
            lambda x: x * np.minimum(0.5 / signal.lfilter([1 - pole], [1, -pole], abs(x)), 5),
        )

    def test_agc_attacks_at_once_and_releases_slowly(self):
        x = np.repeat(np.float32([0, 0.01, 4, 1]), 200)
        falling = 1 + 3 * np.exp(-np.arange(1, 201) / (0.1 * RATE))
        expected = np.concatenate([np.zeros(200), np.ones(400), 1 / falling])
        self.check_on(x, f"Agc(rate = {RATE})", lambda _: expected)

    def test_mixer(self):
        for frequency in (1234.5, -7000, RATE / 2):
            self.check(f"Mixer({frequency}, {RATE})", lambda x, f=frequency: x * tone(f, len(x)))

    def test_oscillator_does_not_drift(self):
        path = program("void -> complex", f"add Oscillator(1001, {RATE}, 0.5);")
        output = support.decode_raw(support.interpret(path, "-i", 100_000).stdout, np.complex64)
        self.assert_close(output, 0.5 * tone(1001, 100_000))

    def test_fm(self):
        message = noise("float")
        x = np.exp(2j * np.pi * 5000 / RATE * np.cumsum(message, dtype=float)).astype(np.complex64)
        self.check_on(x, f"FmDemodulator({RATE}, 5000)", lambda _: message[1:])
        silence = np.complex64([0, -1 - 1j, 0, 0])
        self.check_on(silence, f"FmDemodulator(rate = {RATE})", lambda _: np.zeros(3))

    def test_am(self):
        b, a = signal.butter(1, 50, "highpass", fs=RATE)
        self.check(
            f"AmDemodulator({RATE}, 50)",
            lambda x: signal.lfilter(b, a, abs(x)),
            ["complex"],
            tolerance=RECURSIVE_TOLERANCE,
        )


class FirTest(FilterCase):
    def check_taps(self, stream, h, step=1, **options):
        self.check(stream, lambda x: signal.convolve(x, h, "valid")[::step], **options)

    def test_given_taps(self):
        before = "float[4] h = {1, -2, 0.5, 3};"
        self.check_taps("Fir(4, h)", [1, -2, 0.5, 3], before=before)
        self.check_taps("Fir(4, h, 3)", [1, -2, 0.5, 3], 3, before=before)
        self.check_taps("Fir(4, h, 10)", [1, -2, 0.5, 3], 10, before=before)

    def test_low_pass(self):
        self.check_taps(f"LowPass(3000, rate = {RATE})", signal.firwin(65, 3000, fs=RATE))
        for name, window in WINDOWS.items():
            h = signal.firwin(32, 5000, window=window, fs=RATE)
            self.check_taps(f"LowPass(5000, {RATE}, 32, {name}, 4)", h, 4, types=["float"])

    def test_high_pass(self):
        h = signal.firwin(65, 3000, pass_zero=False, fs=RATE)
        self.check_taps(f"HighPass(3000, rate = {RATE})", h)

    def test_band_pass(self):
        for taps in (40, 41):
            h = signal.firwin(taps, [3000, 9000], pass_zero=False, window="hann", fs=RATE)
            self.check_taps(f"BandPass(3000, 9000, {RATE}, {taps}, HANN)", h)

    def test_band_stop(self):
        h = signal.firwin(65, [3000, 9000], fs=RATE)
        self.check_taps(f"BandStop(3000, 9000, {RATE})", h)

    def test_moving_average(self):
        self.check_taps("MovingAverage(9)", np.full(9, 1 / 9))

    def test_changing_the_rate_without_filtering(self):
        self.check("Downsample(3)", lambda x: x[::3], tolerance=0)
        self.check("Upsample(3)", lambda x: np.kron(x, [1, 0, 0]), tolerance=0)

    def check_resampler(self, stream, up, down, lobes=10, window="hamming"):
        taps = 2 * lobes * max(up, down) + 1
        h = up * signal.firwin(taps, 1 / max(up, down), window=window)
        history = (taps - 1) // up

        def reference(x):
            firings = (len(x) - history - 1 - (up - 1) * down // up) // down + 1
            return signal.upfirdn(h, x, up)[history * up :: down][: firings * up]

        self.check(stream, reference)

    def test_resamplers(self):
        self.check_resampler("Decimate(5)", 1, 5)
        self.check_resampler("Interpolate(3, 4, BLACKMAN)", 3, 1, 4, "blackman")
        self.check_resampler("Resample(2, 3)", 2, 3)
        self.check_resampler("Resample(48000, 44100, 3)", 160, 147, 3)
        self.check("Resample(7, 7)", lambda x: x, tolerance=0)


def cookbook(kind, frequency, decibels, q):
    """The coefficients in Robert Bristow-Johnson's Audio EQ Cookbook, which SciPy lacks."""
    a, angle = 10 ** (decibels / 40), 2 * np.pi * frequency / RATE
    cosine, alpha = np.cos(angle), np.sin(angle) / (2 * q)
    if kind == "Peaking":
        return [[1 + alpha * g, -2 * cosine, 1 - alpha * g] for g in (a, 1 / a)]
    sign, slope = {"LowShelf": 1, "HighShelf": -1}[kind], 2 * np.sqrt(a) * alpha

    def side(s):
        ends = a + 1 - s * (a - 1) * cosine
        return np.array([ends + slope, 2 * s * (a - 1 - s * (a + 1) * cosine), ends - slope])

    return a * side(sign), side(-sign)


class IirTest(FilterCase):
    def check_design(self, stream, design, types=("float",)):
        self.check(
            stream, lambda x: signal.lfilter(*design, x), types, tolerance=RECURSIVE_TOLERANCE
        )

    def test_given_coefficients(self):
        self.check_design(
            "Biquad(0.2, 0.3, -0.1, -0.9, 0.4)", ([0.2, 0.3, -0.1], [1, -0.9, 0.4]), TYPES
        )

    def test_butterworth(self):
        self.check_design(f"BiquadLowPass(900, rate = {RATE})", signal.butter(2, 900, fs=RATE))
        high = signal.butter(2, 900, "highpass", fs=RATE)
        self.check_design(f"BiquadHighPass(900, rate = {RATE})", high, TYPES)
        self.check_design(
            f"DcBlocker(rate = {RATE})", signal.butter(1, 10, "highpass", fs=RATE), TYPES
        )

    def test_a_low_cutoff_keeps_its_accuracy(self):
        design = signal.butter(2, 20, "highpass", fs=192000)
        x = noise("float", 20_000) + 1
        self.check_on(x, "BiquadHighPass(20, 192000)", lambda x: signal.lfilter(*design, x), 1e-4)

    def test_resonances(self):
        warped = 2 * RATE * np.tan(np.pi * 5000 / RATE)
        for name, numerator in {
            "BiquadLowPass": [1],
            "BiquadHighPass": [1, 0, 0],
            "BiquadBandPass": [1 / 4, 0],
            "Notch": [1, 0, 1],
            "AllPass": [1, -1 / 4, 1],
        }.items():
            design = signal.bilinear(*signal.lp2lp(numerator, [1, 1 / 4, 1], warped), RATE)
            self.check_design(f"{name}(5000, {RATE}, 4)", design)

    def test_equalisers(self):
        for kind in ("Peaking", "LowShelf", "HighShelf"):
            for decibels in (9, -5):
                design = cookbook(kind, 2000, decibels, 0.9)
                self.check_design(f"{kind}(2000, {decibels}, {RATE}, 0.9)", design)

    def test_deemphasis(self):
        impulse = signal.unit_impulse(400, dtype=np.float32).tobytes()
        for rate, tau in ((48000, 75e-6), (48000, 50e-6), (240000, 75e-6), (48000, 0)):
            with self.subTest(rate=rate, tau=tau):
                path = program("float -> float", f"add Deemphasis({rate}, {tau});")
                h = support.decode_raw(support.interpret(path, stdin=impulse).stdout, np.float32)
                frequencies = np.linspace(0, 0.31 * rate, 50)
                analogue = signal.freqs([1], [tau, 1], 2 * np.pi * frequencies)[1]
                digital = signal.freqz(h, worN=frequencies, fs=rate)[1]
                self.assertLess(abs(20 * np.log10(abs(digital / analogue))).max(), 0.2)


class BlockTest(FilterCase):
    def test_cutting(self):
        windows = np.lib.stride_tricks.sliding_window_view
        self.check("Frames(8, 3)", lambda x: windows(x, 8)[::3], tolerance=0)
        self.check("Frames(3, 8)", lambda x: blocks(x, 8)[:, :3], tolerance=0)
        self.check("Slice(7, 2, 4)", lambda x: blocks(x, 7)[:, 2:6], tolerance=0)

    def test_windows(self):
        for name, window in WINDOWS.items():
            weights = signal.get_window(window, 25)
            self.check(f"Window(25, {name})", lambda x, w=weights: blocks(x, 25) * w, ["float"])

    def test_fourier(self):
        for size in (1, 2, 16, 60, 74, 512):
            self.check(f"Fft({size})", lambda x, n=size: fft.fft(blocks(x, n)))
            self.check(f"InverseFft({size})", lambda x, n=size: fft.ifft(blocks(x, n)), ["complex"])

    def test_cosines(self):
        for size in (1, 8, 65, 128):
            self.check(
                f"Dct({size})", lambda x, n=size: fft.dct(blocks(x, n), norm="ortho"), ["float"]
            )
            self.check(
                f"InverseDct({size})",
                lambda x, n=size: fft.idct(blocks(x, n), norm="ortho"),
                ["float"],
            )

    def test_stft(self):
        def reference(x):
            options = {"return_onesided": False, "boundary": None, "padded": False}
            spectra = signal.stft(x, nperseg=64, noverlap=40, **options)[2]
            return spectra.T * signal.get_window("hann", 64).sum()

        self.check("Stft(64, 24)", reference)


class StereoTest(FilterCase):
    def check_stereo(self, stream, reference):
        x = noise("float").reshape(-1, 2)
        path = program("float2 -> float2", f"add {stream};")
        output = support.decode_raw(support.interpret(path, stdin=x.tobytes()).stdout, np.float32)
        self.assert_close(output.reshape(-1, 2), reference(x.astype(float)))

    def test_channels_are_filtered_apart(self):
        h = signal.firwin(9, 5000, fs=RATE)
        self.check_stereo(f"LowPass(5000, {RATE}, 9)", lambda x: signal.lfilter(h, 1, x, 0)[8:])
        b, a = signal.butter(2, 5000, fs=RATE)
        self.check_stereo(f"BiquadLowPass(5000, {RATE})", lambda x: signal.lfilter(b, a, x, 0))

    def test_channels_share_the_gain(self):
        self.check_stereo(f"Agc({RATE}, release = 0)", lambda x: x / abs(x).max(1, keepdims=True))


class ParameterTest(unittest.TestCase):
    def test_a_bad_parameter_is_reported_at_its_add(self):
        for stream, message in {
            "LowPass(30000, rate = 48000)": "cutoff must be",
            "LowPass(3000, window = 9, rate = 48000)": "window must be",
            "HighPass(3000, 48000, 64)": "taps must be odd",
            "BandPass(3000, 2000, rate = 48000)": "low < high",
            "Decimate(0)": "factor must be",
            "Resample(0, 0)": "up and down must be",
            "Resample(48000, 44101)": "lowest terms",
            "Biquad(1, 0, 0, -2.5, 1)": "unstable",
            "Peaking(1000, 3, 48000, 0)": "q must be",
            "DcBlocker(rate = 0)": "cutoff must be",
            "Agc(level = 0, rate = 48000)": "level must be",
            "Mixer(30000, 48000)": "frequency must be",
            "Delay(-1)": "samples must not",
            "Slice(8, 6, 3)": "within the block",
            "Fft(0)": "size must be",
            "Stft(64, 0)": "hop must be",
        }.items():
            with self.subTest(stream):
                path = program("complex -> complex", f"add {stream};")
                errors = support.interpret(path, status=1).stderr.decode()
                self.assertRegex(errors.splitlines()[0], rf"main\.hs:3:.*{message}")

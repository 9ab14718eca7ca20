"""The parts that test_examples.py takes on trust: the emulated fma, and bands.hs's cosines."""

import ctypes
import unittest

import numpy as np

import cases
import references
import support

BANDS = support.PROGRAMS / "bands.hs"


def interpret_bands(signal, *flags):
    command = [support.HSC, "run", "--interpret", *flags, BANDS]
    process = support.run(*command, stdin=support.encode_raw(signal))
    return support.decode_raw(process.stdout, np.float32)


class Fma(unittest.TestCase):
    def test_agrees_with_the_c_library(self):
        fmaf = ctypes.CDLL("libm.so.6").fmaf
        fmaf.restype = ctypes.c_float
        fmaf.argtypes = [ctypes.c_float] * 3
        operands = np.random.default_rng(1).normal(size=(3, 5000)).astype(np.float32)
        # This product lies halfway between two floats, and the addend is lost in a float64 sum.
        operands[:, 0] = [1 + 2.0**-12, 1 + 2.0**-12, 2.0**-80]
        expected = np.float32([fmaf(*triple) for triple in operands.T.tolist()])
        support.assert_same(references.fma(*operands), expected)


class Bands(unittest.TestCase):
    def test_is_close_to_the_reference(self):
        # Two cosines, each off by 2 ulp, move a weight by up to 6 * 2^-24 / taps. So a band moves
        # by 3.6e-7 for samples within [-1, 1], and the mix, whose gain is 2.72, by 1e-6.
        signal = cases.signal(1021)
        expected = references.bands(signal)
        self.assertGreater(abs(expected).max(), 0.1)
        np.testing.assert_allclose(interpret_bands(signal), expected, rtol=0, atol=1e-6)

    def test_one_band_is_exact_given_its_weights(self):
        impulse = np.zeros(127, np.float32)
        impulse[63] = 1
        weights = interpret_bands(impulse, "-D", "bands=1")[::-1]
        signal = cases.signal(1021)
        expected = references.fir(signal, weights)
        support.assert_same(interpret_bands(signal, "-D", "bands=1"), expected)

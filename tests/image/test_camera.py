"""programs/camera.hs recovers a photograph from what a simulated sensor makes of it."""

import unittest

import cv2
import numpy as np

import support
from harness import CPU, SPLIT, photo
from test_colour import malvar, mosaic

PHOTO = "chelsea.png"


def expose(image, pattern, black, full, gains, matrix):
    """The raw frame of a sensor for which `gains` and `matrix` are the right corrections."""
    coded = image / 255
    light = np.where(coded > 0.04045, ((coded + 0.055) / 1.055) ** 2.4, coded / 12.92)
    sensed = light @ np.linalg.inv(matrix).T / gains
    raw = np.empty(image.shape[:2])
    for (y, x), colour in zip(np.ndindex(2, 2), pattern, strict=True):
        raw[y::2, x::2] = sensed[y::2, x::2, "RGB".index(colour)]
    return (black + raw * (full - black)).round().astype(np.uint16)


def developed(raw, pattern, black, full, gains, matrix):
    """The same steps in SciPy and NumPy, for a sensor without bad pixels."""
    gain = mosaic(np.broadcast_to(gains, (*raw.shape, 3)), pattern)
    balanced = ((raw.astype(float) - black) / (full - black) * gain).clip(0, 1)
    y, x = {"GRBG": (0, 0), "RGGB": (0, 1), "BGGR": (1, 0), "GBRG": (1, 1)}[pattern]
    colour = malvar(np.pad(balanced, 4, "reflect")[y:, x:])[4 - y : -4, 4 - x : -4]
    light = (colour.clip(0, 1) @ np.transpose(matrix)).clip(0, 1)
    return 255 * np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)


def develop(raw, *options, devices=CPU):
    program = support.build(support.PROGRAMS / "camera.hs")
    output = support.run(program, *devices, *options, stdin=support.encode_pnm([raw])).stdout
    return support.decode_pnm(output)[0]


def usual_raw():
    matrix = [[1.6, -0.5, -0.1], [-0.2, 1.5, -0.3], [0, -0.5, 1.5]]
    return expose(photo(PHOTO), "RGGB", 4096, 65535, (2, 1, 1.5), matrix)


class Camera(unittest.TestCase):
    def check_recovered(self, result):
        """Only demosaicing loses anything: done with SciPy in doubles, it leaves 32.9 dB."""
        self.assertGreater(cv2.PSNR(photo(PHOTO), result), 32.5)

    def test_defaults(self):
        result = develop(usual_raw())
        self.check_recovered(result)
        if support.LARGE:
            support.assert_same(develop(usual_raw(), devices=SPLIT), result, "a split")

    def test_another_sensor(self):
        matrix = [[1.3, -0.1, -0.2], [-0.3, 1.4, -0.1], [0.1, -0.4, 1.3]]
        options = "--black 256 --full 16383 --red_gain 1.4 --blue_gain 2.2 --margin 65535"
        options += " --rg -0.1 --rb -0.2 --gr -0.3 --gb -0.1 --br 0.1 --bg -0.4"
        for number, pattern in enumerate(("RGGB", "GRBG", "GBRG", "BGGR")):
            with self.subTest(pattern):
                sensor = (pattern, 256, 16383, (1.4, 1, 2.2), matrix)
                raw = expose(photo(PHOTO), *sensor)
                result = develop(raw, "--pattern", number, *options.split())
                self.check_recovered(result)
                np.testing.assert_allclose(result, developed(raw, *sensor), 0, 1)

    def test_hot_pixels(self):
        raw = usual_raw()
        raw[::17, 1::23] = 65535
        self.assertLess(cv2.PSNR(photo(PHOTO), develop(raw, "--margin", 65535)), 30)
        self.check_recovered(develop(raw, "--margin", 512))

    def test_contrast(self):
        plain = develop(usual_raw()) / 255
        expected = 255 * (3 * plain**2 - 2 * plain**3)
        # Half a level in `plain` at a slope of up to 1.5, and half a level of rounding.
        self.assertLessEqual(abs(develop(usual_raw(), "--contrast", 1) - expected).max(), 1.25)

"""The binary family against OpenCV."""

import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import Case, Family, program_text, white_of

BYTES = ("uchar", "uchar3", "uchar4")
INTEGERS = (*BYTES, "ushort", "ushort3", "ushort4")
FLOATS = ("float", "float3", "float4")


def grey(image):
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)


def threshold(level_of):
    def reference(image):
        white = white_of(image)
        result = cv2.threshold(image, level_of(white), white, cv2.THRESH_BINARY)[1]
        if image.shape[2:] == (4,):
            result[..., 3] = image[..., 3]
        return result

    return reference


def otsu(image):
    return cv2.threshold(grey(image), 0, white_of(image), cv2.THRESH_OTSU)[1]


def float_otsu(image):
    bins = (grey(image) / grey(image).max() * 65535).round().astype(np.uint16)
    return bins > cv2.threshold(bins, 0, 1, cv2.THRESH_OTSU)[0]


def adaptive(radius, offset):
    return lambda image: cv2.adaptiveThreshold(
        grey(image), 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 2 * radius + 1, offset
    )


def deep_adaptive(radius, offset):
    """OpenCV's adaptiveThreshold takes only 8 bits."""

    def reference(image):
        side = 2 * radius + 1
        mean = cv2.blur(np.float64(grey(image)), (side, side), borderType=cv2.BORDER_REPLICATE)
        mean = mean if image.dtype.kind == "f" else mean.round()
        return (grey(image) > mean - offset * white_of(image)) * white_of(image)

    return reference


def morphology(operation, radius):
    square = np.ones((2 * radius + 1,) * 2, np.uint8)
    return lambda image: cv2.morphologyEx(image, operation, square, borderType=cv2.BORDER_REPLICATE)


def darkest(image):
    return np.broadcast_to(image.min(axis=(0, 1)), image.shape)


class Binary(Family):
    cases = (
        Case("Threshold", threshold(lambda white: white / 2), quick=()),
        Case("Threshold(0.3 * {white})", threshold(lambda white: 0.3 * white)),
        Case("Threshold(-0.5)", threshold(lambda _: -0.5), quick=()),
        Case("Threshold(70000)", threshold(lambda _: 70000), quick=()),
        Case("Otsu", otsu, types=INTEGERS),
        # A float's grey may differ from OpenCV's in its last bit.
        Case("Otsu", float_otsu, types=FLOATS, quick=(), outliers=1e-4),
        Case("AdaptiveThreshold(1, 2.5)", adaptive(1, 2.5), types=BYTES),
        Case("AdaptiveThreshold", adaptive(5, 0), types=BYTES, quick=()),
        Case(
            "AdaptiveThreshold(9, {white} / 64.0)",
            deep_adaptive(9, 1 / 64),
            0,
            outliers=1e-4,
            quick=(),
        ),
        Case("Erode", morphology(cv2.MORPH_ERODE, 1)),
        Case("Erode(0)", morphology(cv2.MORPH_ERODE, 0), quick=()),
        Case("Erode(2147483647)", darkest, quick=()),
        Case("Dilate(23)", morphology(cv2.MORPH_DILATE, 23)),
        Case("Dilate(70)", morphology(cv2.MORPH_DILATE, 70), quick=()),
        Case("Open", morphology(cv2.MORPH_OPEN, 1)),
        Case("Open(3)", morphology(cv2.MORPH_OPEN, 3), quick=()),
        Case("Close", morphology(cv2.MORPH_CLOSE, 1)),
        Case("Integral", lambda image: cv2.integral(image, sdepth=cv2.CV_64F)),
    )


class Parameters(unittest.TestCase):
    def test_bad_ones_are_refused(self):
        for call, message in (
            ("Threshold(sqrt(-1.0))", "level must be a number"),
            ("AdaptiveThreshold(0)", "radius must be at least 1"),
            ("AdaptiveThreshold(1, sqrt(-1.0))", "offset must be a number"),
            ("Erode(-1)", "radius must not be negative"),
            ("Dilate(-1)", "radius must not be negative"),
            ("Open(-1)", "radius must not be negative"),
            ("Close(-1)", "radius must not be negative"),
        ):
            with self.subTest(call), tempfile.TemporaryDirectory() as folder:
                Path(folder, "bad.hs").write_text(program_text("uchar", [Case(call, None)]))
                result = support.run(support.HSC, "--check", "bad.hs", status=1, folder=folder)
                self.assertIn(message, result.stderr.decode())

"""The tone family against OpenCV, scikit-image and NumPy."""

import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import Case, Family, white_of
from refusing import refusal

BYTES = ("uchar", "uchar3", "uchar4")
WORDS = ("ushort", "ushort3", "ushort4")
FLOATS = ("float", "float3", "float4")
CURVE = (0, 0.1, 0.5, 0.95, 0.8)
SHUFFLED = np.random.default_rng(1).permutation(256).astype(np.uint8)


def exposure():
    """Imported late, so that the cases can be listed where scikit-image is missing."""
    import skimage.exposure

    return skimage.exposure


def keeping_alpha(function):
    def reference(image):
        if image.shape[2:] == (4,):
            return np.dstack([function(image[..., :3].copy()), image[..., 3]])
        return function(image)

    return reference


def each_colour(function):
    def on_planes(image):
        planes = [function(plane) for plane in cv2.split(image)]
        return np.dstack(planes).reshape(image.shape)

    return keeping_alpha(on_planes)


def rounded(pixel):
    """For a reference that is not rounded: half a level, and the error of float arithmetic."""
    return 0.501 if pixel.startswith("uchar") else 0.52


def gamma(power):
    return keeping_alpha(lambda a: exposure().adjust_gamma(a / white_of(a), power) * white_of(a))


@keeping_alpha
def levels(image):
    white = white_of(image)
    fraction = exposure().rescale_intensity(image / white, (0.125, 0.75), (0.0, 1.0))
    return white * (0.875 - 0.625 * fraction**1.5)


@keeping_alpha
def curve(image):
    white = white_of(image)
    return white * np.interp(image / white, np.linspace(0, 1, len(CURVE)), CURVE)


def normalized(low, high):
    def reference(image):
        white = white_of(image)
        return cv2.normalize(image.astype(float), None, low * white, high * white, cv2.NORM_MINMAX)

    return keeping_alpha(reference)


def histogram(bins):
    def reference(image):
        top = 1 if image.dtype.kind == "f" else white_of(image) + 1
        counts = [np.histogram(p.astype(float), bins, (0, top))[0] for p in cv2.split(image)]
        return np.stack(counts, axis=1).squeeze()

    return reference


@each_colour
def equalized_deep(plane):
    """OpenCV's definition, which it has only for 8 bits."""
    words = np.rint(plane * np.float32(65535 / white_of(plane))).astype(np.uint16)
    share = exposure().equalize_hist(words)
    return (share - share.min()) / (1 - share.min()) * white_of(plane)


def clahe(limit, tiles):
    return each_colour(lambda plane: cv2.createCLAHE(limit, tiles).apply(plane))


def clahe_of_bytes(image):
    return clahe(2, (8, 8))(np.rint(image.astype(float) * 255).astype(np.uint8)) / 255


def lut(values):
    return "Lut({" + ", ".join(values) + "})"


class Tone(Family):
    cases = (
        Case("Invert", keeping_alpha(lambda image: white_of(image) - image)),
        Case("Gamma", gamma(2.2), rounded),
        Case("Gamma(0.45)", gamma(0.45), rounded, quick=()),
        Case("Levels", lambda image: image, quick=()),
        Case(
            "Levels(0.125 * {white}, 0.75 * {white}, 1.5, 0.875 * {white}, 0.25 * {white})",
            levels,
            rounded,
        ),
        Case(lut([f"{level} * {{white}}" for level in CURVE]), curve, rounded, quick=()),
        Case(lut([*map(str, SHUFFLED)]), keeping_alpha(lambda a: cv2.LUT(a, SHUFFLED)), 0, BYTES),
        Case("Normalize", normalized(0, 1), rounded, quick=()),
        Case("Normalize(0.25 * {white}, 0.5 * {white})", normalized(0.25, 0.5), rounded),
        Case("Histogram", histogram(256)),
        Case("Histogram(10)", histogram(10), types=BYTES + WORDS, quick=()),
        Case("Equalize", each_colour(cv2.equalizeHist), types=BYTES),
        Case("Equalize", equalized_deep, rounded, WORDS + FLOATS, quick=()),
        Case("Clahe", clahe(2, (8, 8)), types=BYTES),
        Case("Clahe(0, 1, 5)", clahe(0, (1, 5)), types=BYTES, quick=()),
        Case("Clahe(40, 3, 2)", clahe(40, (3, 2)), types=BYTES + WORDS, quick=()),
        # Floats are not rounded to 8 bits, as OpenCV's tables and results both are.
        Case("Convert<uchar> | Convert<float> | Clahe", clahe_of_bytes, 258, ("float",), ()),
    )


class Special(unittest.TestCase):
    def result(self, stream, image, pixel="uchar"):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "a.hs")
            source.write_text(
                f"import image; {pixel}[][] -> {pixel}[][] pipeline A {{ add {stream}; }}"
            )
            output = support.interpret(source, stdin=support.encode_pnm([image])).stdout
        return support.decode_pnm(output)[0]

    def test_flat_image(self):
        flat = np.full((3, 4), 77, np.uint8)
        support.assert_same(self.result("Equalize", flat), cv2.equalizeHist(flat))
        expected = cv2.normalize(flat, None, 9, 200, cv2.NORM_MINMAX)
        support.assert_same(self.result("Normalize(9, 200)", flat), expected)

    def test_normalize_skips_what_is_not_finite(self):
        image = np.float32([[-3, np.inf, -2, np.nan, 1, -np.inf]])
        np.testing.assert_array_equal(self.result("Normalize", image, "float"), (image + 3) / 4)

    def test_clahe_with_tiles_that_fit(self):
        for size in (16, 12), (16, 13), (3, 2):
            image = support.picture(*size)
            support.assert_same(self.result("Clahe(30, 4)", image), clahe(30, (4, 4))(image))

    def test_bad_parameters(self):
        refusals = {
            "Gamma(0)": "gamma must be positive",
            "Levels(9, 9)": "low must be less than high",
            "Levels(gamma = -1)": "gamma must be positive",
            lut(["1"]): "at least two entries",
            "Normalize(2, 1)": "low must not be more than high",
            "Histogram(0)": "bins must be from 1 to 65536",
            "Clahe(-1)": "clip_limit must not be negative",
            "Clahe(2, 0, 1)": "columns must be from 1 to 256",
            "Clahe(rows = 257)": "rows must be from 1 to 256",
        }
        for stream, message in refusals.items():
            with self.subTest(stream):
                self.assertIn(message, refusal("uchar", stream))

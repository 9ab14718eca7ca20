"""The detail family against OpenCV."""

import math
import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import ALL, CPU, PHOTOS, SPLIT, Case, Family, photo, white_of
from interpreted import check_interpreted

EDGE = {"borderType": cv2.BORDER_REPLICATE}
BYTES = ("uchar", "uchar3", "uchar4")
DEEP = tuple(pixel for pixel in ALL if pixel not in BYTES)
KERNEL = [[0.25, -0.5, 0.125, 0], [1, 0.5, -0.25, 0.125]]  # lopsided, and of even sizes
SHARPEN = [[0, -1, 0], [-1, 5, -1], [0, -1, 0]]
ACROSS, DOWN = [0.1, 0.2, 0.4, 0.3, -0.1], [0.75, 0.25]


def saturated(values, image):
    return values if image.dtype.kind == "f" else values.round().clip(0, white_of(image))


def with_alpha_of(image, result):
    if image.shape[2:] == (4,):
        result[..., 3] = image[..., 3]
    return result


def gradient(derivative, scale=1):
    def reference(image):
        gx, gy = (derivative(image, cv2.CV_64F, *order, **EDGE) for order in ((1, 0), (0, 1)))
        return with_alpha_of(image, saturated(scale * (abs(gx) + abs(gy)), image))

    return reference


def laplacian(size=1, scale=1, offset=0):
    def reference(image):
        values = cv2.Laplacian(image.astype(float), -1, None, size, scale, offset, **EDGE)
        return with_alpha_of(image, saturated(values, image))

    return reference


def convolve(kernel, offset=0):
    return lambda image: cv2.filter2D(image, -1, np.float32(kernel), delta=offset, **EDGE)


def separable(across, down, offset=0):
    kernels = np.float32(across), np.float32(down)
    return lambda image: cv2.sepFilter2D(image, -1, *kernels, delta=offset, **EDGE)


def unsharp(sigma, amount, threshold=0):
    def reference(image):
        side = 2 * math.ceil(3 * sigma) + 1
        soft = cv2.GaussianBlur(image, (side, side), sigma, **EDGE)
        sharp = cv2.addWeighted(image, 1 + amount, soft, -amount, 0)
        return np.where(cv2.absdiff(image, soft) < threshold, image, sharp)

    return reference


def canny_of_derivatives(image):
    """OpenCV's Canny takes no deep pixels, but it takes their derivatives, with 13 bits."""
    scale = 255 * 16 / white_of(image)
    gx, gy = (cv2.Sobel(image, cv2.CV_64F, *order, **EDGE) for order in ((1, 0), (0, 1)))
    if image.shape[2:] == (4,):  # it takes only 1 or 3 lanes of them
        steepest = (abs(gx) + abs(gy)).argmax(axis=2)[..., None]
        gx, gy = (np.take_along_axis(g, steepest, axis=2) for g in (gx, gy))
    edges = cv2.Canny(*(np.int16((g * scale).round()) for g in (gx, gy)), 50 * 16, 150 * 16)
    return edges / 255 * white_of(image)


def harris(block, k):
    def reference(image):
        grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) if image.ndim == 3 else image
        return cv2.cornerHarris(np.float32(grey / white_of(image)), block, 3, k, **EDGE)

    return reference


def braces(values):
    return str(values).replace("[", "{").replace("]", "}")


def exact_for_integers(pixel):
    return 1 if pixel.startswith("float") else 0


def case(pipeline, reference, tolerance=0, quick=("uchar",), **options):
    return Case(pipeline, reference, tolerance, quick=quick, **options)


class Detail(Family):
    cases = (
        case("Sobel", gradient(cv2.Sobel), exact_for_integers),
        case("Scharr(0.25)", gradient(cv2.Scharr, 0.25), exact_for_integers),
        case("Laplacian", laplacian(), exact_for_integers),
        case("Laplacian(3, 0.5, 9)", laplacian(3, 0.5, 9), exact_for_integers, quick=()),
        case("Convolve", convolve(SHARPEN), exact_for_integers, quick=()),
        case(f"Convolve({braces(KERNEL)}, 3)", convolve(KERNEL, 3), 1),
        case(f"Separable({braces(ACROSS)}, {braces(DOWN)}, 2)", separable(ACROSS, DOWN, 2), 1),
        case("Unsharp", unsharp(1, 1), 1, quick=()),
        case("Unsharp(0.6, 1.5, 4)", unsharp(0.6, 1.5, 4), types=BYTES),
        case("Canny", lambda image: cv2.Canny(image, 50, 150), types=BYTES),
        case("Canny(300.5, 10.7)", lambda image: cv2.Canny(image, 300.5, 10.7), 0, (), types=BYTES),
        # Rounding the reference's derivatives breaks some ties the other way.
        case("Canny", canny_of_derivatives, quick=(), types=DEEP, outliers=0.003),
        case("Harris", harris(3, 0.04), 0.01, quick=()),
        case("Harris(2, 0.06)", harris(2, 0.06), 0.01),
    )

    def test_other_types_in_the_interpreter(self):
        check_interpreted(self, ("uchar4", "float"))


def winding_band(size):
    """A faint band that snakes over the whole picture, and is bright only at one end."""
    image = np.zeros((size, size), np.uint8)
    for turn, y in enumerate(range(4, size - 12, 8)):
        image[y : y + 4, 4:-4] = 20
        image[y : y + 12, slice(4, 8) if turn % 2 else slice(-8, -4)] = 20
    image[4:8, 4:40] = np.linspace(60, 20, 36)
    return image


class Hysteresis(unittest.TestCase):
    def test_frames_of_many_sizes(self):
        band = winding_band(600)
        self.assertGreater(np.count_nonzero(cv2.Canny(band, 50, 150)), 80000)
        frames = [band, band.T, band[::-1], np.minimum(band, 20), band[:1, :1]]
        frames += [cv2.cvtColor(photo(name), cv2.COLOR_RGB2GRAY) for name in PHOTOS]
        frames += [np.random.default_rng(1).integers(0, 48, (65, 97), np.uint8)]
        text = "import image;\nuchar[][] -> uchar[][] pipeline Edges { add Canny(50, 150); }\n"
        source = support.make_once("canny.hs", text, lambda path: path.write_text(text))
        expected = [cv2.Canny(frame, 50, 150) for frame in frames]
        for flags in (CPU, SPLIT) if support.LARGE else (CPU,):
            output = support.run(support.build(source), *flags, stdin=support.encode_pnm(frames))
            support.assert_same_frames(support.decode_pnm(output.stdout), expected)


class Parameters(unittest.TestCase):
    def test_bad_ones_are_refused(self):
        for call, message in (
            ("Sobel(0)", "scale must be above 0"),
            ("Scharr(-1)", "scale must be above 0"),
            ("Laplacian(2)", "size must be 1 or 3"),
            ("Convolve(empty)", "the kernel must not be empty"),
            ("Separable(down = none)", "must not be empty"),
            ("Unsharp(0)", "sigma must be"),
            ("Unsharp(amount = -1)", "amount must not be negative"),
            ("Unsharp(threshold = -1)", "threshold must not be negative"),
            ("Canny(-1, 5)", "must not be negative"),
            ("Harris(0)", "block must be at least 1"),
            ("Harris(k = 0.3)", "k must be from 0 to 0.25"),
        ):
            with self.subTest(call), tempfile.TemporaryDirectory() as folder:
                Path(folder, "bad.hs").write_text(
                    "import image;\nuchar[][] -> void pipeline Bad {\n"
                    f'  float[0][3] empty; float[0] none; add {call}; add FileWriter("a.npy");\n}}'
                )
                result = support.run(support.HSC, "--check", "bad.hs", status=1, folder=folder)
                self.assertIn(message, result.stderr.decode())

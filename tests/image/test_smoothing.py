"""The smoothing family against OpenCV and SciPy."""

import math
import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import ndimage

import support
from harness import CPU, Case, Family, program_text, white_of

EDGE = {"borderType": cv2.BORDER_REPLICATE}
BYTES = ("uchar", "uchar3", "uchar4")


def exact_in_bytes(pixel):
    return 0 if pixel in BYTES else 1


def exact_in_integers(pixel):
    return 0.01 if pixel.startswith("float") else 0


def by_lane(function):
    def reference(image):
        lanes = np.atleast_3d(image).transpose(2, 0, 1)
        return np.dstack([function(lane.copy()) for lane in lanes]).reshape(image.shape)

    return reference


def padded(image, margin):
    return np.pad(image, [(margin, margin)] * 2 + [(0, 0)] * (image.ndim - 2), "edge")


def on_padded(function, margin):
    """For an OpenCV function that has no clamped border."""
    return lambda image: function(padded(image, margin))[margin:-margin, margin:-margin]


def gaussian(sigma):
    side = 2 * math.ceil(3 * sigma) + 1
    return lambda image: cv2.GaussianBlur(image, (side, side), sigma, **EDGE)


def true_gaussian(sigma):
    return by_lane(
        lambda lane: ndimage.gaussian_filter(lane, sigma, output=float, mode="nearest", truncate=6)
    )


def recursive_tolerance(pixel):
    return 1 if pixel in BYTES else 0.0005 * 65535


def box(radius):
    def reference(lane):
        mean = ndimage.uniform_filter(lane.astype(float), 2 * radius + 1, mode="nearest")
        return mean if lane.dtype.kind == "f" else mean.round()

    return by_lane(reference)


def median(radius):
    return by_lane(lambda lane: ndimage.median_filter(lane, 2 * radius + 1, mode="nearest"))


def bilateral(sigma_space, sigma_color, side):
    """OpenCV takes 1 or 3 lanes. A fourth is met by NumPy."""

    def reference(image):
        sigma = sigma_color * white_of(image)
        if image.shape[2:] != (4,):
            return cv2.bilateralFilter(image.astype(np.float32), side, sigma, sigma_space, **EDGE)
        radius = side // 2 or round(1.5 * sigma_space)
        windows = sliding_window_view(padded(image, radius), (2 * radius + 1,) * 2, (0, 1))
        apart = np.sum(np.mgrid[-radius : radius + 1, -radius : radius + 1] ** 2, axis=0)
        unlike = abs(windows - image[..., None, None].astype(float)).sum(axis=2, keepdims=True)
        weights = np.exp(-(apart / sigma_space**2 + (unlike / sigma) ** 2) / 2)
        weights *= apart <= radius**2
        return (weights * windows).sum(axis=(3, 4)) / weights.sum(axis=(3, 4))

    return reference


def guided(radius, epsilon):
    """The definition in doubles. OpenCV mirrors the edge, and its floats are 2 / 65535 off."""

    def mean(lane):
        return ndimage.uniform_filter(lane, 2 * radius + 1, mode="nearest")

    def reference(lane):
        unit = np.float64(lane) / white_of(lane)
        variance = mean(unit**2) - mean(unit) ** 2
        slope = variance / (variance + epsilon)
        return (mean(slope) * unit + mean((1 - slope) * mean(unit))) * white_of(lane)

    return by_lane(reference)


def nl_means(strength, patch, search):
    """The definition, since OpenCV and scikit-image both approximate the weights."""

    def reference(image):
        wide = padded(np.atleast_3d(image).astype(float), patch + search)
        shifts = sliding_window_view(wide, (2 * search + 1,) * 2, (0, 1))
        squares = ((shifts - shifts[..., search, search, None, None]) ** 2).mean(2, keepdims=True)
        distance = ndimage.uniform_filter(squares, (2 * patch + 1,) * 2 + (1,) * 3)
        weights = np.exp(-distance / (strength * white_of(image)) ** 2)
        weights[weights < 0.001] = 0
        means = (weights * shifts).sum(axis=(3, 4)) / weights.sum(axis=(3, 4))
        return means[patch:-patch, patch:-patch].reshape(image.shape)

    return reference


class Smoothing(Family):
    cases = (
        Case("Gaussian(1.5)", gaussian(1.5), exact_in_bytes),
        Case("Gaussian(7)", gaussian(7), exact_in_bytes, quick=()),
        Case("RecursiveGaussian(0.8)", true_gaussian(0.8), recursive_tolerance, quick=()),
        Case("RecursiveGaussian(30)", true_gaussian(30), recursive_tolerance),
        Case("Box", box(1), exact_in_integers, quick=()),
        Case("Box(45)", box(45), exact_in_integers),
        Case("Box(200)", box(200), exact_in_integers, quick=()),
        Case("Median", median(1)),
        Case("Median(2)", median(2)),
        Case("Median(4)", median(4)),
        Case("Bilateral", bilateral(2, 0.1, 0), 1, quick=()),
        Case("Bilateral(3, 0.2 * {white}, 2)", bilateral(3, 0.2, 5), 1),
        Case("Guided", guided(4, 0.01), 1),
        Case(
            "Guided(6, 400)",
            by_lane(lambda lane: cv2.ximgproc.guidedFilter(lane, lane, 6, 400)),
            1,
            types=BYTES if hasattr(cv2, "ximgproc") else (),
            quick=(),
            margin=12,
        ),
        # A weight that is within rounding of 0.001 may be kept or dropped.
        Case("NlMeans(0.05 * {white}, 2, 2)", nl_means(0.05, 2, 2), 1, outliers=1e-4),
        Case(
            "NlMeans(10, 3, 4)",
            on_padded(lambda image: cv2.fastNlMeansDenoising(image, None, 10, 7, 9), 7),
            1,
            types=BYTES,
            quick=(),
        ),
    )


def filtered(pipelines, pixel, image):
    """Each pipeline's result for one image, from the interpreter, or compiled in a large run."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "extremes.hs")
        source.write_text(program_text(pixel, [Case(text, None) for text in pipelines]))
        np.save(Path(folder, "in.npy"), image[None])
        command = [support.HSC, "run", "--interpret", source]
        if support.LARGE:
            command = [support.build(source), *CPU]
        support.run(*command, "in.npy", folder=folder)
        return [np.load(Path(folder, f"{number}.npy"))[0] for number in range(len(pipelines))]


class Extremes(unittest.TestCase):
    def test_windows_larger_than_the_image(self):
        random = np.random.default_rng(1)
        images = {
            "uchar": random.integers(0, 256, (5, 7), np.uint8),
            "ushort": random.integers(0, 65536, (5, 7), np.uint16),
            "float": random.normal(size=(5, 7)).astype(np.float32),
        }
        for pixel, image in images.items():
            for radius in (0, 1, 2, 3, 5, 7, 8, 130):
                with self.subTest(pixel=pixel, radius=radius):
                    windows = sliding_window_view(padded(image, radius), (2 * radius + 1,) * 2)
                    means, medians = filtered([f"Box({radius})", f"Median({radius})"], pixel, image)
                    np.testing.assert_array_equal(medians, np.median(windows, axis=(2, 3)))
                    expected = windows.mean(axis=(2, 3), dtype=float)
                    expected = np.float32(expected) if pixel == "float" else expected.round()
                    np.testing.assert_array_equal(means, expected)

    def test_sums_of_white_do_not_overflow(self):
        boxes = [f"Box({radius})" for radius in (127, 128, 2047, 2048, 2**31 - 1)]
        for pixel, white in (("uchar", np.uint8(255)), ("ushort", np.uint16(65535))):
            for result in filtered(boxes, pixel, np.full((3, 4), white)):
                np.testing.assert_array_equal(result, white)

    def test_box_keeps_small_floats_beside_large_ones(self):
        image = np.random.default_rng(2).uniform(1e-9, 2e-9, (30, 40)).astype(np.float32)
        image[3, 4:6], image[20, 9], image[11, 30] = 3e38, np.inf, np.nan
        expected = sliding_window_view(padded(image, 3), (7, 7)).mean(axis=(2, 3), dtype=float)
        np.testing.assert_allclose(filtered(["Box(3)"], "float", image)[0], expected, rtol=1e-7)


class Parameters(unittest.TestCase):
    def test_bad_ones_are_refused(self):
        for call, message in (
            ("Gaussian(0)", "sigma must be"),
            ("Gaussian(-2)", "sigma must be"),
            ("Gaussian(1e30)", "sigma must be"),
            ("RecursiveGaussian(0)", "sigma must be"),
            ("Box(-1)", "radius must not be negative"),
            ("Median(-1)", "radius must be from"),
            ("Bilateral(0)", "sigma_space must be"),
            ("Bilateral(sigma_color = 0)", "sigma_color must be"),
            ("Bilateral(radius = -1)", "radius must be from"),
            ("Guided(-1)", "radius must not be negative"),
            ("Guided(epsilon = 0)", "epsilon must be"),
            ("NlMeans(0)", "strength must be"),
            ("NlMeans(patch_radius = -1)", "patch_radius must be"),
            ("NlMeans(search_radius = 51)", "search_radius must be"),
        ):
            with self.subTest(call), tempfile.TemporaryDirectory() as folder:
                Path(folder, "bad.hs").write_text(program_text("uchar", [Case(call, None)]))
                result = support.run(support.HSC, "--check", "bad.hs", status=1, folder=folder)
                self.assertIn(message, result.stderr.decode())

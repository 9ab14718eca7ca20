"""The geometry family against OpenCV and NumPy."""

import math
import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import SIZE, Case, Family, frame, white_of

METHODS = {
    "NEAREST": cv2.INTER_NEAREST,
    "BILINEAR": cv2.INTER_LINEAR,
    "BICUBIC": cv2.INTER_CUBIC,
    "AREA": cv2.INTER_AREA,
    "LANCZOS": cv2.INTER_LANCZOS4,
}
BORDERS = {
    "CLAMPED": cv2.BORDER_REPLICATE,
    "MIRRORED": cv2.BORDER_REFLECT_101,
    "WRAPPED": cv2.BORDER_WRAP,
    "PADDED": cv2.BORDER_CONSTANT,
}
AFFINE = (0.83, 0.31, -12.7, -0.23, 1.13, 9.4)
HOMOGRAPHY = (1.07, 0.213, -8.3, -0.051, 1.19, 4.1, 0.00071, 0.00153, 1)
QUICK, LARGE_ONLY = ("uchar3",), ()
WIDTH, HEIGHT = SIZE


def exact_in_8_bits(pixel):
    return 0 if pixel.startswith("uchar") else 1


def exact_in_integers(pixel):
    return 1 if pixel.startswith("float") else 0


def tolerance_of(method):
    return {"NEAREST": 0, "BILINEAR": exact_in_8_bits}.get(method, 1)


def edge(image, border):
    return {"borderMode": BORDERS[border], "borderValue": (white_of(image),) * 4}


def resize(width, height, method, quick=LARGE_ONLY):
    return Case(
        f"Resize({width}, {height}, {method})",
        lambda image: cv2.resize(image, (width, height), interpolation=METHODS[method]),
        exact_in_8_bits if method == "LANCZOS" else tolerance_of(method),
        quick=quick,
    )


def pad(border, quick=LARGE_ONLY):
    return Case(
        f"Pad(3, 0, 7, 12, {border}, {{white}})",
        lambda image: cv2.copyMakeBorder(
            image, 3, 0, 7, 12, BORDERS[border], value=(white_of(image),) * 4
        ),
        quick=quick,
    )


def warp(matrix, method, border, quick=LARGE_ONLY):
    name = "WarpAffine" if len(matrix) == 6 else "WarpPerspective"
    function = cv2.warpAffine if len(matrix) == 6 else cv2.warpPerspective
    rows = np.reshape(matrix, (-1, 3))
    literal = str(rows.tolist()).replace("[", "{").replace("]", "}")
    return Case(
        f"{name}({literal}, 83, 29, {method}, {border}, {{white}})",
        lambda image: function(image, rows, (83, 29), flags=METHODS[method], **edge(image, border)),
        tolerance_of(method),
        quick=quick,
    )


def rotated(image, degrees, expand=False, border="CLAMPED", method=cv2.INTER_LINEAR):
    old = new = np.array(image.shape[1::-1])
    matrix = cv2.getRotationMatrix2D(((old - 1) / 2).tolist(), degrees, 1)
    if expand:
        new = np.array([math.ceil(side) for side in abs(matrix[:, :2]) @ old])
        matrix[:, 2] += (new - old) / 2
    return cv2.warpAffine(image, matrix, new.tolist(), flags=method, **edge(image, border))


class Geometry(Family):
    cases = (
        resize(21, 310, "NEAREST"),
        resize(181, 13, "BILINEAR", QUICK),
        resize(181, 23, "BICUBIC"),
        resize(181, 23, "LANCZOS"),
        resize(47, 20, "AREA"),
        resize(450, 17, "AREA"),
        Case(
            "Resize(height = 61)",
            lambda image: cv2.resize(image, (int(WIDTH * 61 / HEIGHT + 0.5), 61)),
            exact_in_8_bits,
            quick=LARGE_ONLY,
        ),
        Case(
            "Crop(0, 0, 80, 60) | Resize(40, 0, AREA)",
            lambda image: cv2.resize(image[:60, :80], (40, 30), interpolation=cv2.INTER_AREA),
            exact_in_8_bits,
            quick=LARGE_ONLY,
        ),
        Case(
            "PyrDown",
            lambda image: cv2.pyrDown(image, borderType=cv2.BORDER_REPLICATE),
            exact_in_integers,
        ),
        Case("PyrUp", cv2.pyrUp, exact_in_integers),
        Case(
            "Pad(9) | Crop(11, 5, 50, 9999)",
            lambda image: cv2.copyMakeBorder(image, 9, 9, 9, 9, cv2.BORDER_REPLICATE)[5:, 11:61],
        ),
        pad("MIRRORED"),
        pad("WRAPPED"),
        pad("PADDED"),
        Case("Flip", lambda image: cv2.flip(image, 1)),
        Case("Flip(VERTICAL)", lambda image: cv2.flip(image, 0), quick=LARGE_ONLY),
        Case("Flip(BOTH)", lambda image: cv2.flip(image, -1), quick=LARGE_ONLY),
        Case("Transpose", cv2.transpose),
        Case("Rotate", lambda image: cv2.rotate(image, cv2.ROTATE_90_COUNTERCLOCKWISE)),
        Case(
            "Rotate(-33.3, true, border = PADDED, fill = {white})",
            lambda image: rotated(image, -33.3, True, "PADDED"),
            exact_in_8_bits,
            quick=LARGE_ONLY,
        ),
        warp(AFFINE, "BILINEAR", "CLAMPED", QUICK),
        warp(AFFINE, "NEAREST", "WRAPPED"),
        warp(AFFINE, "LANCZOS", "MIRRORED"),
        warp(HOMOGRAPHY, "BILINEAR", "MIRRORED", QUICK),
        warp(HOMOGRAPHY, "BICUBIC", "PADDED"),
    )


class Parameters(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.image = frame("coffee.png", "uchar3", (23, 14))
        np.save(self.folder / "in.npy", self.image[None])

    def source(self, stream, options=""):
        path = self.folder / "program.hs"
        path.write_text(
            f"import image;\nuchar3[][] -> uchar3[][] pipeline P({options}) {{ add {stream}; }}\n"
        )
        return path

    def result(self, source, *options):
        support.interpret(source, *options, "in.npy", "out.npy", folder=self.folder)
        return np.load(self.folder / "out.npy")[0]

    def test_the_angle_is_an_option(self):
        source = self.source("Rotate(degrees)", "double degrees")
        for turns in (-1, 0, 2, 3, 5):
            actual = self.result(source, f"--degrees={90 * turns}")
            support.assert_same(actual, np.rot90(self.image, turns).copy(), f"{turns} turns")
        support.assert_same(self.result(source, "--degrees=17.3"), rotated(self.image, 17.3))

    def test_the_method_is_an_option(self):
        for stream, methods, reference in (
            (
                "Resize(31, 9, method)",
                METHODS.values(),
                lambda method: cv2.resize(self.image, (31, 9), interpolation=method),
            ),
            (
                "Rotate(25, method = method, border = MIRRORED)",
                (cv2.INTER_NEAREST, cv2.INTER_CUBIC, cv2.INTER_LANCZOS4),
                lambda method: rotated(self.image, 25, border="MIRRORED", method=method),
            ),
        ):
            for method in methods:  # the names have OpenCV's numbers
                with self.subTest(stream, method=method):
                    actual = self.result(self.source(stream, "int method"), f"--method={method}")
                    np.testing.assert_allclose(actual, reference(method).astype(int), atol=1)

    def test_a_size_of_0_keeps_the_shape(self):
        source = self.source("Resize(w, h)", "int w = 0, int h = 0")
        for options, size in (((), (23, 14)), (("--w=40",), (40, 24)), (("--h=5",), (8, 5))):
            support.assert_same(self.result(source, *options), cv2.resize(self.image, size))

    def test_the_matrix_may_hold_options(self):
        source = self.source("WarpAffine({{1, 0, dx}, {0, 1, -2}}, border = WRAPPED)", "int dx")
        support.assert_same(self.result(source, "--dx=5"), np.roll(self.image, (-2, 5), (0, 1)))

    def test_the_fill_is_a_colour(self):
        actual = self.result(self.source("Pad(2, border = PADDED, fill = float3(9, 80, 255))"))
        expected = cv2.copyMakeBorder(self.image, *[2] * 4, cv2.BORDER_CONSTANT, value=(9, 80, 255))
        support.assert_same(actual, expected)

    def test_a_crop_outside_the_picture_is_an_error(self):
        source = self.source("Crop(23, 0)")
        process = support.interpret(source, "in.npy", "out.npy", folder=self.folder, status=1)
        self.assertIn(b"outside the picture", process.stderr)

    def test_bad_parameters_are_refused(self):
        for stream, message in (
            ("Resize(-1, 5)", "must not be negative"),
            ("Resize(5, 5, 7)", "method must be"),
            ("Crop(-1)", "x and y must"),
            ("Crop(0, 0, -1)", "width and height must"),
            ("Pad(1, -1)", "margin must"),
            ("Pad(border = 4)", "border must be"),
            ("Flip(2)", "direction must be"),
            ("Rotate(30, method = AREA)", "method must be"),
            ("WarpAffine({{1, 2, 0}, {2, 4, 0}})", "have an inverse"),
            ("WarpAffine(border = -1)", "border must be"),
            ("WarpPerspective({{1, 0, 0}, {0, 1, 0}, {0, 0, 0}})", "have an inverse"),
        ):
            with self.subTest(stream):
                process = support.run(support.HSC, "--check", self.source(stream), status=1)
                self.assertIn(message, process.stderr.decode())

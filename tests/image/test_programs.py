"""The image programs in programs/, from file to file, against OpenCV and NumPy."""

import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import CPU, PHOTOS, SIZE, SPLIT, frame


def expand(image, like):
    return cv2.pyrUp(image)[: like.shape[0], : like.shape[1]]


def gaussian_pyramid(image, levels):
    pyramid = [image]
    while len(pyramid) < levels:
        pyramid.append(cv2.pyrDown(pyramid[-1], borderType=cv2.BORDER_REPLICATE))
    return pyramid


def laplacian_pyramid(image, levels):
    blurs = gaussian_pyramid(image.astype(np.float64), levels)
    return [blurs[k] - expand(blurs[k + 1], blurs[k]) for k in range(levels - 1)] + blurs[-1:]


def blended(left, right, seam, levels):
    """The textbook's way, with a pyramid for each picture and one for the mask."""
    mask = np.zeros(left.shape)
    mask[:, : round(seam * left.shape[1])] = 1
    pyramids = [laplacian_pyramid(image, levels) for image in (left, right)]
    masks = gaussian_pyramid(mask, levels)
    bands = [m * a + (1 - m) * b for a, b, m in zip(*pyramids, masks, strict=True)]
    result = bands.pop()
    for band in reversed(bands):
        result = band + expand(result, band)
    return result.clip(0, 255)


class Programs(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def save(self, name, *frames):
        (self.folder / name).write_bytes(support.encode_pnm(frames))

    def test_pyramid_blend(self):
        levels = 6 if support.LARGE else 3
        program = support.build(support.PROGRAMS / "pyramid_blend.hs", "-D", f"levels={levels}")
        left, right = (frame(name, "uchar3", SIZE) for name in PHOTOS[:2])
        self.save("left.ppm", left)
        self.save("right.ppm", right)
        arguments = ("--right", "right.ppm", "--seam", "0.4", "left.ppm")
        output = support.run(program, *CPU, *arguments, folder=self.folder).stdout
        [actual] = support.decode_pnm(output)
        np.testing.assert_allclose(actual, blended(left, right, 0.4, levels), rtol=0, atol=0.501)
        if support.LARGE:
            split = support.run(program, *SPLIT, *arguments, folder=self.folder).stdout
            support.assert_same_frames(support.decode_pnm(split), [actual])

        self.save("right.ppm", right[1:])
        process = support.run(program, *CPU, *arguments, folder=self.folder, status=1)
        self.assertIn(b"must have the same size", process.stderr)

    def test_statistics(self):
        frames = [frame(name, "uchar", SIZE) for name in PHOTOS]
        frames += [np.full((1, 1), 255, np.uint8), np.array([[0, 9]], np.uint8)]
        self.save("in.pgm", *frames)
        program = support.build(support.PROGRAMS / "statistics.hs")
        support.run(program, *CPU, "in.pgm", "out.csv", folder=self.folder)
        expected = []
        for number, image in enumerate(frames):
            shares = np.unique(image, return_counts=True)[1] / image.size
            ranks = np.quantile(image, (0, 0.5, 1), method="lower")
            expected.append((number, *ranks, image.mean(), image.std(), -shares @ np.log2(shares)))
        actual = np.loadtxt(self.folder / "out.csv", delimiter=",")
        np.testing.assert_allclose(actual, expected, rtol=1e-6)

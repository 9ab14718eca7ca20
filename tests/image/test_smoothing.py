"""The smoothing family against OpenCV and SciPy."""

import math

import cv2

from harness import Case, Family

EDGE = {"borderType": cv2.BORDER_REPLICATE}


def gaussian(sigma):
    side = 2 * math.ceil(3 * sigma) + 1
    return lambda image: cv2.GaussianBlur(image, (side, side), sigma, **EDGE)


def exact_in_bytes(pixel):
    return 0 if pixel.startswith("uchar") else 1


class Smoothing(Family):
    cases = (
        Case("Gaussian(1.5)", gaussian(1.5), exact_in_bytes),
        Case("Gaussian(7)", gaussian(7), exact_in_bytes),
    )

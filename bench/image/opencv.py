"""The workloads as OpenCV calls, and the process that runs them. serving.py gives the protocol.

A form takes the shape of a frame, allocates every image that it needs, and returns the function
that filters one frame. Where there are several ways, each is a form, and the fastest counts.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import cv2
import numpy as np

from bench.image.workloads import WORKLOADS, Frames

Shape = tuple[int, ...]
Result = Any  # an array, in OpenCV's own loose types
Filter = Callable[[Frames], Result]
EDGE = {"borderType": cv2.BORDER_REPLICATE}


def images(count: int, shape: Shape, sample: type = np.uint8) -> list[Frames]:
    return [np.zeros(shape, sample) for _ in range(count)]


def one_call(
    function: Callable[..., Result], sample: type = np.uint8, **options: object
) -> Callable[[Shape], Filter]:
    return lambda shape: partial(function, dst=np.zeros(shape, sample), **options)


def sobel(shape: Shape, is_joint: bool) -> Filter:
    first, second = images(2, shape)
    across, down = images(2, shape, np.int16)

    def apply(frame: Frames) -> Result:
        if is_joint:
            cv2.spatialGradient(frame, across, down, **EDGE)
            cv2.convertScaleAbs(across, dst=first)
            cv2.convertScaleAbs(down, dst=second)
        else:
            cv2.convertScaleAbs(cv2.Sobel(frame, cv2.CV_16S, 1, 0, dst=across, **EDGE), dst=first)
            cv2.convertScaleAbs(cv2.Sobel(frame, cv2.CV_16S, 0, 1, dst=across, **EDGE), dst=second)
        return cv2.add(first, second, dst=first)

    return apply


def edges(shape: Shape, is_joint: bool) -> Filter:
    grey, smooth = images(2, shape[:2])
    gradient = sobel(shape[:2], is_joint)

    def apply(frame: Frames) -> Result:
        cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY, dst=grey)
        length = gradient(cv2.GaussianBlur(grey, (5, 5), 0, dst=smooth, **EDGE))
        return cv2.threshold(length, 40, 255, cv2.THRESH_BINARY, dst=length)[1]

    return apply


def blurs(sigma: float, side: int) -> dict[str, Callable[[Shape], Filter]]:
    kernel = cv2.getGaussianKernel(side, sigma, cv2.CV_32F)
    options = {"ksize": (side, side), "sigmaX": sigma, **EDGE}
    forms = {
        "GaussianBlur": one_call(cv2.GaussianBlur, **options),
        "sepFilter2D": one_call(cv2.sepFilter2D, ddepth=-1, kernelX=kernel, kernelY=kernel, **EDGE),
    }
    if hasattr(cv2, "ALGO_HINT_APPROX"):
        forms["approximate"] = one_call(cv2.GaussianBlur, hint=cv2.ALGO_HINT_APPROX, **options)
    return forms


def unsharp(shape: Shape, make_blur: Callable[[Shape], Filter]) -> Filter:
    blur = make_blur(shape)

    def apply(frame: Frames) -> Result:
        soft = blur(frame)
        return cv2.addWeighted(frame, 2.5, soft, -1.5, 0, dst=soft)

    return apply


def canny(shape: Shape) -> Filter:
    return partial(cv2.Canny, threshold1=50, threshold2=150, edges=np.zeros(shape, np.uint8))


def lanczos(shape: Shape) -> Filter:
    width, height = WORKLOADS["lanczos"].output_size((shape[1], shape[0]))
    small = np.zeros((height, width, 3), np.uint8)
    return partial(cv2.resize, dsize=(width, height), dst=small, interpolation=cv2.INTER_LANCZOS4)


def camera(shape: Shape) -> Filter:
    """OpenCV lacks Malvar's demosaicing, so its cheaper bilinear one stands in."""
    least, greatest = images(2, shape, np.uint16)
    linear, mixed = images(2, (*shape, 3), np.uint16)
    coded = np.zeros((*shape, 3), np.uint8)
    ring = np.zeros((5, 5), np.uint8)
    ring[::2, ::2] = 1
    ring[2, 2] = 0
    gains = np.tile(np.array([[8, 4], [4, 6]], np.uint16), (shape[0] // 2, shape[1] // 2))
    matrix = np.array([[1.6, -0.5, -0.1], [-0.2, 1.5, -0.3], [0, -0.5, 1.5]], np.float32)
    light = np.arange(65536) / 65535
    srgb = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    curve = np.rint(255 * srgb).astype(np.uint8)
    try:
        cv2.LUT(mixed[:1], curve)
        look_up: Filter = partial(cv2.LUT, lut=curve, dst=coded)
    except cv2.error:  # older versions take only 8-bit indexes
        look_up = partial(np.take, curve, out=coded, mode="wrap")
    level: Any = (4096.0, 0, 0, 0)

    def apply(frame: Frames) -> Result:
        cv2.subtract(cv2.erode(frame, ring, dst=least), level, dst=least)
        cv2.add(cv2.dilate(frame, ring, dst=greatest), level, dst=greatest)
        cv2.min(cv2.max(frame, least, dst=least), greatest, dst=least)
        cv2.subtract(least, level, dst=least)
        cv2.multiply(least, gains, dst=least, scale=65535 / 61439 / 4)
        cv2.cvtColor(least, cv2.COLOR_BayerBG2RGB, dst=linear)
        return look_up(cv2.transform(linear, matrix, dst=mixed))

    return apply


def temporal(shape: Shape) -> Filter:
    """OpenCV has no such filter, so it is put together from whole-image arithmetic."""
    average, now, gap = images(3, shape, np.float32)
    change, kept, taken = images(3, shape[:2], np.float32)
    result = np.zeros(shape, np.uint8)
    # The mean over nine pixels of this weighting is the share to keep, before it is clamped.
    weighting = np.array([[-0.08 / 3] * 3 + [1.6]], np.float32)
    one: Any = (1.0, 0, 0, 0)
    is_first = True

    def apply(frame: Frames) -> Result:
        nonlocal is_first
        np.copyto(now, frame)  # the bindings lack convertTo
        if is_first:
            np.copyto(average, now)
            is_first = False
        cv2.transform(cv2.absdiff(now, average, dst=gap), weighting, dst=change)
        cv2.blur(change, (3, 3), dst=kept, **EDGE)
        cv2.threshold(kept, 0.8, 0, cv2.THRESH_TRUNC, dst=kept)
        cv2.threshold(kept, 0, 0, cv2.THRESH_TOZERO, dst=kept)
        cv2.blendLinear(average, now, kept, cv2.subtract(one, kept, dst=taken), dst=average)
        return cv2.convertScaleAbs(average, dst=result)

    return apply


def gradients(make: Callable[[Shape, bool], Filter]) -> dict[str, Callable[[Shape], Filter]]:
    return {
        "Sobel": lambda shape: make(shape, False),
        "spatialGradient": lambda shape: make(shape, True),
    }


FORMS: dict[str, dict[str, Callable[[Shape], Filter]]] = {
    "sobel": gradients(sobel),
    "median": {"medianBlur": one_call(cv2.medianBlur, ksize=3)},
    "box": {"blur": one_call(cv2.blur, ksize=(17, 17), **EDGE)},
    "recursive": blurs(10, 61),
    "gaussian": blurs(1.5, 11),
    "edges": gradients(edges),
    "unsharp": {name: partial(unsharp, make_blur=blur) for name, blur in blurs(1, 7).items()},
    "harris": {
        "cornerHarris": one_call(cv2.cornerHarris, np.float32, blockSize=3, ksize=3, k=0.04, **EDGE)
    },
    "canny": {"Canny": canny},
    "bilateral": {
        "bilateralFilter": one_call(cv2.bilateralFilter, d=7, sigmaColor=25, sigmaSpace=2, **EDGE)
    },
    "nl_means": {
        "fastNlMeansDenoising": one_call(
            cv2.fastNlMeansDenoising, h=10, templateWindowSize=7, searchWindowSize=7
        )
    },
    "equalise": {"equalizeHist": one_call(cv2.equalizeHist)},
    "lanczos": {"resize": lanczos},
    "camera": {"calls": camera},
    "temporal": {"calls": temporal},
}


def serve(name: str, path: str) -> None:
    cv2.setNumThreads(1)
    cv2.ocl.setUseOpenCL(False)
    frames = np.load(path)
    filters: dict[str, Filter] = {}
    done = 0
    print(*FORMS[name], flush=True)
    for line in sys.stdin:
        verb, form, amount, *output = line.rstrip("\n").split(" ", 3)
        seconds = 0.0
        if verb == "threads":
            cv2.setNumThreads(int(amount))
        elif verb == "write":
            apply = FORMS[name][form](frames[0].shape)
            with open(output[0], "wb") as file:
                for frame in frames[: int(amount)]:
                    start = time.thread_time()
                    result = apply(frame)
                    seconds = time.thread_time() - start
                    file.write(result.data)
        else:
            if form not in filters:
                filters[form] = FORMS[name][form](frames[0].shape)
                filters[form](frames[done % len(frames)])
                done += 1
            first, start = done, time.perf_counter()
            while done == first or time.perf_counter() - start < float(amount):
                filters[form](frames[done % len(frames)])
                done += 1
            seconds = (time.perf_counter() - start) / (done - first)
        print(seconds, flush=True)


if __name__ == "__main__":
    serve(*sys.argv[1:])

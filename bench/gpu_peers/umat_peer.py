"""OpenCV's UMat as a peer, which answers the requests that serving.py describes.

A UMat's transfers block, so the only overlap is between threads. A form is a number of them.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from typing import Any

import cv2
import numpy as np

from bench.gpu_peers.serving import serve
from bench.image.workloads import WORKLOADS, Frames

Image = Any  # a UMat, which the bindings' types mix with arrays
Filter = Callable[[Image], Image]
EDGE: dict[str, Any] = {"borderType": cv2.BORDER_REPLICATE}


def sobel(frame: Image) -> Image:
    across, down = (cv2.Sobel(frame, cv2.CV_16S, x, 1 - x, **EDGE) for x in (1, 0))
    return cv2.add(cv2.convertScaleAbs(across), cv2.convertScaleAbs(down))


def edges(frame: Image) -> Image:
    smooth = cv2.GaussianBlur(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), (5, 5), 0, **EDGE)
    return cv2.threshold(sobel(smooth), 40, 255, cv2.THRESH_BINARY)[1]


def blur(sigma: float, side: int) -> Filter:
    kernel = cv2.getGaussianKernel(side, sigma, cv2.CV_32F)
    return partial(cv2.sepFilter2D, ddepth=-1, kernelX=kernel, kernelY=kernel, **EDGE)


def unsharp(_: Frames) -> Filter:
    soft = blur(1, 7)
    return lambda frame: cv2.addWeighted(frame, 2.5, soft(frame), -1.5, 0)


def lanczos(first: Frames) -> Filter:
    size = WORKLOADS["lanczos"].output_size((first.shape[1], first.shape[0]))
    return partial(cv2.resize, dsize=size, interpolation=cv2.INTER_LANCZOS4)


def temporal(first: Frames) -> Filter:
    average = cv2.UMat(first.astype(np.float32))

    def apply(frame: Image) -> Image:
        nonlocal average
        gap = cv2.subtract(average, frame, dtype=cv2.CV_32F)
        red, green, blue = cv2.split(cv2.absdiff(gap, (0.0,) * 4))
        change = cv2.addWeighted(cv2.add(red, green), -0.08 / 3, blue, -0.08 / 3, 1.6)
        kept = cv2.threshold(cv2.blur(change, (3, 3), **EDGE), 0.8, 0, cv2.THRESH_TRUNC)[1]
        kept = cv2.cvtColor(cv2.threshold(kept, 0, 0, cv2.THRESH_TOZERO)[1], cv2.COLOR_GRAY2RGB)
        average = cv2.add(cv2.multiply(kept, gap), frame, dtype=cv2.CV_32F)
        return cv2.convertScaleAbs(average)

    return apply


def plain(function: Callable[..., Image], **options: object) -> Callable[[Frames], Filter]:
    return lambda _: partial(function, **options)


MAKERS: dict[str, Callable[[Frames], Filter]] = {
    "sobel": plain(sobel),
    "median": plain(cv2.medianBlur, ksize=3),
    "box": plain(cv2.blur, ksize=(17, 17), **EDGE),
    "recursive": plain(blur(10, 61)),
    "gaussian": plain(blur(1.5, 11)),
    "edges": plain(edges),
    "unsharp": unsharp,
    "harris": plain(cv2.cornerHarris, blockSize=3, ksize=3, k=0.04, **EDGE),
    "canny": plain(cv2.Canny, threshold1=50, threshold2=150),
    "bilateral": plain(cv2.bilateralFilter, d=7, sigmaColor=25, sigmaSpace=2, **EDGE),
    "nl_means": plain(cv2.fastNlMeansDenoising, h=10, templateWindowSize=7, searchWindowSize=7),
    "equalise": plain(cv2.equalizeHist),
    "lanczos": lanczos,
    "temporal": temporal,
}


@cache
def threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count)


class Stream:
    def __init__(self, name: str, form: str, path: str) -> None:
        self.frames = load(path)
        self.pool = threads(int(form.removesuffix("-threads")))
        self.apply = MAKERS[name](self.frames[0])

    def through(self, frame: Frames) -> Frames:
        return np.asarray(self.apply(cv2.UMat(frame)).get())

    def check(self) -> Frames:
        return list(self.pool.map(self.through, self.frames))[-1]

    def send(self) -> int:
        return sum(1 for _ in self.pool.map(self.through, self.frames))

    def finish(self) -> None:
        pass


@lru_cache(maxsize=1)
def load(path: str) -> list[Frames]:
    return list(np.load(path))


if __name__ == "__main__":
    if not cv2.ocl.useOpenCL():
        sys.exit(f"OpenCV finds no OpenCL device {os.environ.get('OPENCV_OPENCL_DEVICE')}")
    serve(f"OpenCV {cv2.__version__} on {cv2.ocl.Device.getDefault().name()}", Stream)

"""The peer of programs/edges.hs: the same steps as OpenCV calls, on one thread.

It reads RGB frames from a .npy file. Like a built program, it writes their edges as PGM to
standard output, or under --bench N reports the time of N passes.
"""

import argparse
import sys
import time

import cv2
import numpy as np

from bench.frames import Image, as_pnm

LEVEL = 40


class Edges:
    """Holds every intermediate image, so that no call allocates its result."""

    def __init__(self, height: int, width: int) -> None:
        self.first, self.second = (np.zeros((height, width), np.uint8) for _ in range(2))
        self.gradient = np.zeros((height, width), np.int16)

    def __call__(self, frame: Image) -> Image:
        # Three buffers serve all steps, which keeps as much as possible in the cache.
        first, second, gradient = self.first, self.second, self.gradient
        border = cv2.BORDER_REPLICATE
        cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY, dst=first)
        cv2.GaussianBlur(first, (5, 5), 0, dst=second, borderType=border)
        cv2.Sobel(second, cv2.CV_16S, 1, 0, dst=gradient, borderType=border)
        cv2.convertScaleAbs(gradient, dst=first)
        cv2.Sobel(second, cv2.CV_16S, 0, 1, dst=gradient, borderType=border)
        cv2.convertScaleAbs(gradient, dst=second)
        cv2.add(first, second, dst=first)
        cv2.threshold(first, LEVEL, 255, cv2.THRESH_BINARY, dst=first)
        return first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames")
    parser.add_argument("--bench", type=int)
    parser.add_argument("--version", action="version", version=f"OpenCV {cv2.__version__}")
    arguments = parser.parse_args()

    cv2.setNumThreads(1)
    cv2.ocl.setUseOpenCL(False)
    frames = list(np.load(arguments.frames))
    edges = Edges(*frames[0].shape[:2])
    output = as_pnm(map(edges, frames))  # this is the warm-up too
    if not arguments.bench:
        sys.stdout.buffer.write(output)
        return
    start = time.perf_counter()
    for frame in frames * arguments.bench:
        edges(frame)
    seconds = time.perf_counter() - start
    print(f"bench: {len(frames) * arguments.bench} items in {seconds:.6f} s")


if __name__ == "__main__":
    main()

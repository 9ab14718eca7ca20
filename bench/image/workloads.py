"""The image workloads, their inputs, and how closely a peer's result must agree with hsc's."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.frames import FULL_HD, ULTRA_HD, Image, Size
from bench.programs import ROOT, Command, Failure, Workbench, execute

Frames = NDArray[Any]  # frame, row, column, and lane if a pixel has several

SIZES = {"1080p": FULL_HD, "4K": ULTRA_HD}
# Each kind of pixel's sample type and lanes.
PIXELS: dict[str, tuple[type, int]] = {
    "uchar": (np.uint8, 1),
    "uchar3": (np.uint8, 3),
    "uchar4": (np.uint8, 4),
    "ushort": (np.uint16, 1),
    "float": (np.float32, 1),
}


@dataclass(frozen=True)
class Tolerance:
    error: float = 0  # the most by which a sample may differ
    outliers: float = 0  # the share of the samples that may differ by more
    margin: int = 0  # pixels along each edge that are not compared

    def check(self, what: str, actual: Frames, expected: Frames) -> float:
        """Returns the share of the samples that are within `error`, or raises Failure."""
        if actual.shape != expected.shape or not actual.size:
            raise Failure(f"{what}: the shape is {actual.shape}, and should be {expected.shape}")
        inner = slice(self.margin, -self.margin or None)
        close = count = 0
        for one, other in zip(actual[:, inner, inner], expected[:, inner, inner], strict=True):
            close += np.count_nonzero(np.maximum(one, other) - np.minimum(one, other) <= self.error)
            count += one.size
        if count - close > self.outliers * count:
            raise Failure(
                f"{what}: {1 - close / count:.4%} of the samples differ by more than {self.error:g}"
            )
        return close / count


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    takes: str  # a key of PIXELS
    gives: str
    tolerance: Tolerance = Tolerance()  # for a peer that has the same definition
    scale: tuple[int, int] = (1, 1)  # the output's size over the input's

    @property
    def source(self) -> Path:
        own = Path(__file__).parent / f"programs/{self.name}.hs"
        return own if own.exists() else ROOT / f"programs/{self.name}.hs"

    def output_size(self, size: Size) -> Size:
        above, below = self.scale
        width = size[0] * above // below
        return width, (size[1] * width + size[0] // 2) // size[0]

    def options(self, size: Size) -> list[str]:
        """What the built program is told, besides its input and devices."""
        return [] if self.scale == (1, 1) else [f"--width={self.output_size(size)[0]}"]

    def output_shape(self, size: Size) -> tuple[int, ...]:
        width, height = self.output_size(size)
        lanes = PIXELS[self.gives][1]
        return (height, width, lanes) if lanes > 1 else (height, width)

    def parse(self, raw: bytes, size: Size) -> Frames:
        """The frames in what the program writes with --output-format=raw."""
        return np.frombuffer(raw, PIXELS[self.gives][0]).reshape(-1, *self.output_shape(size))

    def program(self, bench: Workbench) -> Path:
        return bench.folder / f"image-{self.name}"

    def build(self, bench: Workbench) -> Path:
        program = self.program(bench)
        if not program.exists():
            execute([bench.hsc, self.source, "-o", program])
        return program

    def command(self, bench: Workbench, size: Size) -> Command:
        """The built program with its input and options. The caller adds the devices."""
        return [self.build(bench), input_file(bench, self.takes, size), *self.options(size)]


ROUNDING = Tolerance(1)
WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("sobel", "Sobel", "uchar", "uchar"),
        Workload("median", "Median 3x3", "uchar4", "uchar4"),
        Workload("box", "Box, radius 8", "uchar4", "uchar4", ROUNDING),
        Workload("recursive", "Recursive Gaussian", "uchar4", "uchar4", ROUNDING),
        Workload("gaussian", "Gaussian", "uchar3", "uchar3", ROUNDING),
        Workload("edges", "edges.hs", "uchar3", "uchar"),
        # A blur that is rounded the other way is multiplied by 1.5.
        Workload("unsharp", "Unsharp", "uchar3", "uchar3", Tolerance(2)),
        # A strong corner gives 0.01.
        Workload("harris", "Harris", "uchar", "float", Tolerance(1e-7)),
        Workload("canny", "Canny", "uchar", "uchar"),
        Workload("bilateral", "Bilateral", "uchar3", "uchar3", ROUNDING),
        Workload("nl_means", "Non-local means", "uchar", "uchar", ROUNDING),
        Workload("equalise", "Equalise", "uchar", "uchar", ROUNDING),
        Workload("lanczos", "Lanczos resize", "uchar3", "uchar3", ROUNDING, scale=(2, 3)),
        Workload("camera", "Camera pipeline", "ushort", "uchar3", ROUNDING),
        Workload("temporal", "Temporal denoiser", "uchar3", "uchar3", ROUNDING),
    )
}


def chosen(bench: Workbench) -> list[Workload]:
    return [WORKLOADS[name] for name in bench.workloads or WORKLOADS]


def chosen_sizes(bench: Workbench) -> dict[str, Size]:
    return {name: SIZES[name] for name in bench.sizes or SIZES}


# ---- Inputs ----


def grey(colour: Image) -> Image:
    weighted = colour[..., 0] * np.float32(0.299) + colour[..., 1] * np.float32(0.587)
    return np.asarray(weighted + colour[..., 2] * np.float32(0.114) + 0.5, np.uint8)


def with_alpha(colour: Image) -> Image:
    """The alpha is a picture too, so that no lane is flat."""
    return np.dstack([colour, grey(colour)[::-1, ::-1]])


def mosaic(colour: Image) -> NDArray[np.uint16]:
    """What an RGGB sensor would see, with the black level and gains that camera.hs expects."""
    light = (np.arange(256) / 255) ** 2.2
    raw = np.empty(colour.shape[:2], np.uint16)
    for y, x, lane, gain in ((0, 0, 0, 2), (0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 2, 1.5)):
        raw[y::2, x::2] = (4096 + light / gain * 61439).astype(np.uint16)[colour[y::2, x::2, lane]]
    return raw


FROM_COLOUR: dict[str, Callable[[Image], Frames]] = {
    "uchar": grey,
    "uchar4": with_alpha,
    "ushort": mosaic,
}
INPUT_LOCKS: dict[Path, threading.Lock] = {}


def input_file(bench: Workbench, pixel: str, size: Size) -> Path:
    """A .npy file of the rotating frames, made on first use. Threads may call this together."""
    path = bench.folder / f"{pixel}-{size[0]}x{size[1]}.npy"
    with INPUT_LOCKS.setdefault(path, threading.Lock()):
        if not path.exists():
            if pixel == "uchar3":
                frames = bench.footage.colour(size)
            else:
                colour = np.load(input_file(bench, "uchar3", size), mmap_mode="r")
                frames = [FROM_COLOUR[pixel](frame) for frame in colour]
            np.save(path, np.stack(frames))
    return path


def core_count() -> int:
    return len(os.sched_getaffinity(0))

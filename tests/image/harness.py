"""Runs library filters on photographs: against a reference, and on several splits.

The cases of a family that take one pixel type share one program, with a branch for each.
"""

import functools
import os
import tempfile
import unittest
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

import support

DTYPES = {"uchar": np.uint8, "ushort": np.uint16, "float": np.float32}
WHITES = {"uchar": 255, "ushort": 65535, "float": 1}
GREY = tuple(DTYPES)
COLOUR = tuple(f"{scalar}{lanes}" for scalar in DTYPES for lanes in (3, 4))
ALL = GREY + COLOUR
PHOTOS = ("astronaut.png", "coffee.png", "chelsea.png", "motorcycle_left.png")
SIZE = (397, 293) if support.LARGE else (163, 122)
SMALL_SIZES = ((1, 1), (2, 3), (37, 2), (5, 19))
CPU = ("--devices", "cpu")
SPLIT = ("--split", os.environ["HSC_SPLIT"]) if "HSC_SPLIT" in os.environ else support.THREE_WAYS


@dataclass(frozen=True)
class Case:
    """`pipeline` is as `A(1) | B`. `{white}` in it stands for the type's white, `{T}` for the type.

    `reference` takes a frame, or under `is_temporal` the list of all four, and gives the same.
    An integer result may be `tolerance` off, and a float one that many 65535ths of 1. `margin`
    pixels at each edge are not compared with the reference, nor is the fraction `outliers` of the
    rest. `quick` are the types that every run tests; `make test-large` takes all `types`.
    """

    pipeline: str
    reference: Callable
    tolerance: float | Callable[[str], float] = 0
    types: tuple[str, ...] = ALL
    quick: tuple[str, ...] = ("uchar3",)
    is_temporal: bool = False
    margin: int = 0
    outliers: float = 0
    takes_small: bool = True  # it accepts frames of any size, down to 1x1


def scalar_of(pixel):
    return pixel.rstrip("34")


def white_of(image):
    return 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max


@functools.cache
def photo(name):
    """One of scikit-image's photographs, as RGB. HSC_PHOTOS names another folder that has them."""
    folder = os.environ.get("HSC_PHOTOS")
    if not folder:
        import skimage

        folder = Path(skimage.__file__).parent / "data"
    return cv2.cvtColor(cv2.imread(str(Path(folder, name))), cv2.COLOR_BGR2RGB)


def frame(name, pixel, size):
    """The photograph, scaled as floats so that deep types use all their bits."""
    colour = cv2.resize(photo(name).astype(np.float32) / 255, size, interpolation=cv2.INTER_AREA)
    grey = colour.mean(axis=2)
    by_lanes = {"3": colour, "4": np.dstack([colour, grey[::-1, ::-1]])}
    image = by_lanes.get(pixel[-1], grey).clip(0, 1) * WHITES[scalar_of(pixel)]
    return (image if scalar_of(pixel) == "float" else image.round()).astype(
        DTYPES[scalar_of(pixel)]
    )


def program_text(pixel, cases):
    branches = ""
    for number, case in enumerate(cases):
        text = case.pipeline.replace("{T}", pixel).replace("{white}", str(WHITES[scalar_of(pixel)]))
        adds = "".join(f"add {part.strip()}; " for part in text.split("|"))
        branches += f'  add pipeline {{ {adds}add FileWriter("{number}.npy"); }}\n'
    return (
        f"import image;\n{pixel}[][] -> void splitjoin Cases {{\n"
        f"  split duplicate;\n{branches}  join roundrobin(0);\n}}\n"
    )


@functools.cache
def outputs(pixel, cases, size, flags):
    """Each case's frames. `flags` are the program's, or None for the interpreter."""
    text = program_text(pixel, cases)
    source = support.make_once("cases.hs", text, lambda path: path.write_text(text))
    command = [support.HSC, "run", "--interpret", source]
    if flags is not None:
        command = [support.build(source, "--variant=plain"), *flags]
    with tempfile.TemporaryDirectory() as folder:
        np.save(Path(folder, "in.npy"), np.stack([frame(name, pixel, size) for name in PHOTOS]))
        support.run(*command, "in.npy", folder=folder)
        return [np.load(Path(folder, f"{number}.npy")) for number in range(len(cases))]


def check_reference(case, pixel, actual, size=SIZE):
    frames = [frame(name, pixel, size) for name in PHOTOS]
    expected = np.array(
        case.reference(frames) if case.is_temporal else [*map(case.reference, frames)]
    )
    if actual.shape != expected.shape:
        raise AssertionError(f"the shape is {actual.shape}, not {expected.shape}")
    error = abs(actual.astype(np.float64) - expected)
    if case.margin:
        error = error[:, case.margin : -case.margin, case.margin : -case.margin]
    tolerance = case.tolerance(pixel) if callable(case.tolerance) else case.tolerance
    wrong = ~(error <= (tolerance / 65535 if actual.dtype.kind == "f" else tolerance))
    if wrong.mean() > case.outliers:
        raise AssertionError(
            f"{wrong.sum()} of {wrong.size} values are off by up to {error.max()};"
            f" the first is at {np.argwhere(wrong)[0]}"
        )


class Family(unittest.TestCase):
    """A subclass lists its `cases`, and gets a test for each pixel type."""

    parallel = True
    cases = ()

    def __init_subclass__(cls):
        super().__init_subclass__()
        for pixel in ALL:
            chosen = tuple(c for c in cls.cases if pixel in (c.types if support.LARGE else c.quick))
            if chosen:
                setattr(cls, f"test_{pixel}", functools.partialmethod(cls.check, pixel, chosen))

    def check(self, pixel, cases):
        for number, case in enumerate(cases):
            actual = outputs(pixel, cases, SIZE, CPU)[number]
            with self.subTest("the reference", pipeline=case.pipeline):
                check_reference(case, pixel, actual)
            with self.subTest("the same bytes", pipeline=case.pipeline):
                support.assert_same(outputs(pixel, cases, SIZE, SPLIT)[number], actual, "a split")
                self.check_small(pixel, tuple(c for c in cases if c.takes_small), case)

    def check_small(self, pixel, cases, case):
        for size in SMALL_SIZES if case.takes_small else ():
            expected = outputs(pixel, cases, size, None)[cases.index(case)]
            for flags in (CPU, SPLIT) if support.LARGE else (CPU,):
                actual = outputs(pixel, cases, size, flags)[cases.index(case)]
                support.assert_same(actual, expected, f"the output at {size}")

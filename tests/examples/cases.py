"""Inputs for the example programs, each with the output that the references give."""

import pickle
from dataclasses import dataclass

import numpy as np

import references
import support

# Sizes are (width, height). A vector holds 4 to 64 pixels, so widths lie around those.
TINY = [(1, 1), (1, 37), (37, 1), (2, 2), (3, 2), (2, 5), (5, 3), (1, 300), (300, 1)]
HEIGHTS = [3, 5, 7, 11, 13, 17, 4, 23]
AWKWARD = [(width, HEIGHTS[width % 8]) for width in (7, 15, 16, 17, *range(31, 68), 128, 129)]
PRIME = [(127, 131), (131, 127), (257, 61), (61, 257)]
SMALL = [*TINY, *AWKWARD, *PRIME, (640, 480)]
# A video keeps its size, so each of these costs a process.
SMALL_VIDEO = [*TINY[:5], (31, 7), (33, 13), (64, 5), (67, 47), (127, 131), (257, 61), (640, 480)]
LARGE = [(1920, 1080), (3840, 2160)]


@dataclass
class Case:
    name: str
    arguments: list
    input: bytes
    expected: list  # arrays: images, or the planes of all frames, or one signal
    format: str = "pnm"

    def check(self, output):
        if self.format == "y4m":
            actual = [plane for frame in support.decode_y4m(output) for plane in frame]
        elif self.format == "raw":
            actual = [support.decode_raw(output, np.float32)]
        else:
            actual = support.decode_pnm(output)
        support.assert_same_frames(actual, self.expected)


def stills(reference, images, **options):
    arguments = [f"--{name}={value}" for name, value in options.items()]
    expected = [reference(image, **options) for image in images]
    return Case(f"stills {arguments}", arguments, support.encode_pnm(images), expected)


def pictures(large, lanes=1):
    return [support.picture(*size, lanes) for size in (LARGE if large else SMALL)]


def edges(large):
    images = pictures(large, lanes=3)
    yield stills(references.edges, images)
    if not large:
        # Outside 0..254 the comparison has one answer, however narrow its lanes are.
        for level in (-1, 0, 110, 254, 255, 296):
            yield stills(references.edges, images[-4:-2], level=level)


def sobel(large):
    yield stills(references.sobel, pictures(large))


def equalize(large):
    # A flat frame puts every pixel into one bin, more than 16 bits can count.
    flat = [np.full((263, 257), value, np.uint8) for value in (0, 255)]
    yield stills(references.equalize, [image // 2 + 40 for image in pictures(large)] + flat)


def drifting(width, height, count):
    scene = support.picture(width + 2 * count, height + count)
    return [scene[i : i + height, 2 * i : 2 * i + width] for i in range(count)]


def motion_case(frames, **options):
    arguments = [f"--{name}={value}" for name, value in options.items()]
    expected = references.motion(frames, **options)
    return Case(f"{frames[0].shape} {arguments}", arguments, support.encode_pnm(frames), expected)


def motion(large):
    for width, height in LARGE if large else SMALL_VIDEO:
        yield motion_case(drifting(width, height, 5 if width >= 640 else 12))
    if not large:
        yield motion_case(drifting(67, 31, 3))
        yield motion_case(drifting(67, 31, 40), rate=0.3, level=4.5)
        # With level 0 the mask shows the step at which the background's last bit settles.
        settling = [support.picture(67, 31, seed=seed) for seed in [1] * 3 + [2] * 30]
        yield motion_case(settling, rate=0.7, level=0)


def soften_case(width, height, colour, count):
    shapes = support.plane_shapes(width, height, colour)
    frames = [
        [support.picture(w, h, seed=3 * frame + plane) for plane, (h, w) in enumerate(shapes)]
        for frame in range(count)
    ]
    expected = [plane for frame in frames for plane in references.soften(frame)]
    data = support.encode_y4m(frames, colour)
    return Case(f"{width}x{height} {colour}", [], data, expected, "y4m")


def soften(large):
    for width, height in LARGE if large else SMALL_VIDEO:
        yield soften_case(width, height, "420jpeg", 1 if width >= 640 else 3)
    if not large:
        yield soften_case(35, 9, "422", 2)
        yield soften_case(35, 9, "444", 2)


def signal(length):
    return np.random.default_rng(length).uniform(-1, 1, length).astype(np.float32)


def bands(large):
    """The reference has another cos, so exact bytes come from the interpreter here.

    test_references.py holds the interpreter to the reference. A short signal is a slice of the
    long one, and a very long one repeats it, so the interpreter runs only once.
    """
    period = 4099
    samples = np.resize(signal(period), period + 63)
    process = support.interpret(support.PROGRAMS / "bands.hs", stdin=support.encode_raw(samples))
    output = support.decode_raw(process.stdout, np.float32)
    assert len(output) == period
    for count in [1_000_003] if large else [0, 1, 2, 15, 17, 64, 131, 1021, period]:
        data = support.encode_raw(np.resize(samples[:period], count + 63))
        yield Case(f"{count + 63} samples", [], data, [np.resize(output, count)], "raw")


PROGRAMS = {make.__name__: make for make in (edges, sobel, equalize, motion, soften, bands)}


def of(program, large=False):
    """The cases of a program, made once for all the processes of a test run."""

    def make(path):
        path.write_bytes(pickle.dumps(list(PROGRAMS[program](large))))

    return pickle.loads(support.make_once("cases", (program, large), make).read_bytes())

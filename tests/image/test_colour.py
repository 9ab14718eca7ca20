"""The colour family against OpenCV, scikit-image, SciPy and NumPy."""

import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

import support
from harness import ALL, COLOUR, CPU, DTYPES, SPLIT, Case, Family, frame, scalar_of, white_of
from refusing import refusal

BYTES = ("uchar3", "uchar4")
WORDS = ("ushort3", "ushort4")
FLOATS = ("float3", "float4")
INTEGERS = tuple(pixel for pixel in ALL if not pixel.startswith("float"))
PATTERNS = {
    "RGGB": cv2.COLOR_BayerBG2RGB,
    "GRBG": cv2.COLOR_BayerGB2RGB,
    "GBRG": cv2.COLOR_BayerGR2RGB,
    "BGGR": cv2.COLOR_BayerRG2RGB,
}


def color():
    """Imported late, so that the cases can be listed where scikit-image is missing."""
    import skimage.color

    return skimage.color


def rgb(image):
    return np.dstack([image] * 3) if image.ndim == 2 else image[..., :3].copy()


def keeping_alpha(function):
    return lambda image: np.dstack([function(rgb(image)), image[..., 3:]])


def opencv(code):
    return keeping_alpha(lambda image: cv2.cvtColor(image, code))


def gray(image):
    return image if image.ndim == 2 else cv2.cvtColor(rgb(image), cv2.COLOR_RGB2GRAY)


def converted(pixel):
    """Not rounded, so a tolerance of half a level asks for the nearest."""

    def reference(image):
        fraction = image.astype(float) / white_of(image)
        alpha = fraction[..., 3] if image.shape[2:] == (4,) else np.ones(image.shape[:2])
        by_lanes = {"3": rgb(fraction), "4": np.dstack([rgb(fraction), alpha])}
        result = by_lanes.get(pixel[-1], rgb(fraction) @ (0.299, 0.587, 0.114))
        return result * white_of(np.zeros(1, DTYPES[scalar_of(pixel)]))

    return reference


@keeping_alpha
def hsv_of_words(image):
    hsv = color().rgb2hsv(image) * (65536, 65535, 65535)
    hsv[..., 0] = (hsv[..., 0] + 0.5) % 65536 - 0.5
    return hsv


def from_hsv(turn):
    @keeping_alpha
    def reference(image):
        hsv = image / np.array([turn, white_of(image), white_of(image)])
        hsv[..., 0] %= 1
        return color().hsv2rgb(hsv) * white_of(image)

    return reference


def lab_coding(image):
    if image.dtype.kind == "f":
        return 1, 0
    unit = white_of(image) / 255
    return np.array([2.55, 1, 1]) * unit, np.array([0, 128, 128]) * unit


@keeping_alpha
def lab(image):
    scale, offset = lab_coding(image)
    return color().rgb2lab(image) * scale + offset


@keeping_alpha
def from_lab(image):
    scale, offset = lab_coding(image)
    return cv2.cvtColor(np.float32((image - offset) / scale), cv2.COLOR_Lab2RGB) * 255


def mosaic(image, pattern):
    raw = np.empty(image.shape[:2], image.dtype)
    for (y, x), colour in zip(np.ndindex(2, 2), pattern, strict=True):
        raw[y::2, x::2] = rgb(image)[y::2, x::2, "RGB".index(colour)]
    return raw


def bilinear(pattern):
    return lambda image: cv2.cvtColor(mosaic(image, pattern), PATTERNS[pattern])


def bilinear_of_floats(image):
    return bilinear("RGGB")(np.rint(image * 65535).astype(np.uint16)) / 65535


def malvar(image):
    """For GRBG, with the kernels in eighths. Each is given by its top left quarter."""
    raw = mosaic(image, "GRBG").astype(float)

    def estimate(quarter):
        kernel = np.pad(np.array(quarter), (0, 2), "reflect") / 8
        return ndimage.correlate(raw, kernel, mode="mirror")

    green = estimate([[0, 0, -1], [0, 0, 2], [-1, 2, 4]])
    beside = estimate([[0, 0, 0.5], [0, -1, 0], [-1, 4, 5]])
    upright = estimate([[0, 0, -1], [0, -1, 4], [0.5, 0, 5]])
    opposite = estimate([[0, 0, -1.5], [0, 2, 0], [-1.5, 0, 6]])
    cell = (
        (beside, raw, upright),
        (raw, green, opposite),
        (opposite, green, raw),
        (upright, raw, beside),
    )
    result = np.empty((*raw.shape, 3))
    for (y, x), planes in zip(np.ndindex(2, 2), cell, strict=True):
        result[y::2, x::2] = np.dstack(planes)[y::2, x::2]
    return result if image.dtype.kind == "f" else np.floor(result + 0.5).clip(0, white_of(image))


def exact_in_integers(pixel):
    return 0.1 if pixel.startswith("float") else 0


def split(images):
    return [plane for image in images for plane in cv2.split(image)]


THREE = tuple(pixel for pixel in COLOUR if pixel.endswith("3"))


class Colour(Family):
    cases = (
        Case("Gray", gray, exact_in_integers),
        # OpenCV's integer weights are up to 2e-5 from BT.601's.
        Case("Convert<uchar>", converted("uchar"), 0.505),
        Case("Convert<ushort>", converted("ushort"), 1.6, quick=()),
        Case("Convert<float>", converted("float"), 0.02, quick=()),
        Case("Convert<uchar3>", converted("uchar3"), 0.5, quick=()),
        Case("Convert<ushort4>", converted("ushort4"), 0.5, quick=()),
        Case("Convert<float3>", converted("float3"), 0.01, quick=()),
        Case("Channel(1)", lambda image: image[..., 1], types=COLOUR),
        Case("SplitChannels", split, is_temporal=True, quick=()),
        Case("SplitChannels | MergeChannels", lambda image: image, types=THREE),
        Case("Convert<ushort4> | SplitChannels | MergeChannels4", converted("ushort4"), 0.5),
        Case("RgbToHsv", opencv(cv2.COLOR_RGB2HSV), types=BYTES),
        Case("RgbToHsv(256)", opencv(cv2.COLOR_RGB2HSV_FULL), types=BYTES, quick=()),
        Case("RgbToHsv", hsv_of_words, 0.52, WORDS, quick=()),
        Case(
            "RgbToHsv",
            keeping_alpha(lambda image: color().rgb2hsv(image.astype(float)) * (360, 1, 1)),
            0.0001 * 65535,  # three of a float's steps near 360
            FLOATS,
            quick=(),
        ),
        Case("HsvToRgb", from_hsv(180), 0.501, BYTES),
        Case("HsvToRgb", from_hsv(65536), 0.55, WORDS, quick=()),
        Case("RgbToHsv | HsvToRgb", lambda image: image, 0.1, FLOATS, quick=()),
        Case("RgbToLab", opencv(cv2.COLOR_RGB2Lab), types=BYTES),
        # scikit-image's white differs from OpenCV's in the fifth digit, which is 0.01 in a* or b*.
        Case("RgbToLab", lab, 0.01 * 257 + 0.5, WORDS, quick=()),
        Case("RgbToLab", lab, 0.01 * 65535, FLOATS, quick=()),
        Case("LabToRgb", from_lab, 1, BYTES),
        Case("RgbToLab | LabToRgb", lambda image: image, 2, FLOATS, quick=()),
        # 16 bits hold a* and b* to 0.002, and sRGB magnifies that where a channel is dark.
        Case("RgbToLab | LabToRgb", lambda image: image, 40, WORDS, quick=()),
        Case("Mosaic(GBRG)", lambda image: mosaic(image, "GBRG"), quick=()),
        *(
            Case(f"Mosaic({name}) | Demosaic({name})", bilinear(name), 0, INTEGERS, quick)
            for name, quick in zip(PATTERNS, ((), (), ("uchar3",), ()), strict=True)
        ),
        Case("Mosaic | Demosaic", bilinear_of_floats, 1, ("float", *FLOATS), quick=()),
        Case("Mosaic(GRBG) | Demosaic(GRBG, true)", malvar, exact_in_integers, quick=()),
    )


# ---- Planes ----

# The standards' matrices, for Y from 0 to 1, and Pb and Pr from -0.5 to 0.5.
MATRICES = {
    601: [[0.299, 0.587, 0.114], [-0.168736, -0.331264, 0.5], [0.5, -0.418688, -0.081312]],
    709: [[0.2126, 0.7152, 0.0722], [-0.114572, -0.385428, 0.5], [0.5, -0.454153, -0.045847]],
    2020: [[0.2627, 0.678, 0.0593], [-0.139630, -0.360370, 0.5], [0.5, -0.459786, -0.040214]],
}
BLOCKS = {444: (1, 1), 422: (1, 2), 420: (2, 2), 411: (1, 4)}
CODINGS = (
    (601, False, 420),
    (601, True, 422),
    (709, False, 444),
    (709, True, 420),
    (2020, False, 411),
)
PLANES_PROGRAM = """import image;
{pixel}[][] -> {pixel}[][] pipeline Planes(int standard, boolean full, int subsampling) {{
  add RgbToYuv{deep}(standard, full, subsampling);
  add SplitPlanes{deep};
  add splitjoin {{
    split duplicate;
    add Identity;
    add FileWriter("planes.pgm");
    join roundrobin(1, 0);
  }}
  add MergePlanes{deep};
  add Yuv{deep}ToRgb(standard, full);
}}
"""


def yuv_levels(white, is_full):
    unit = (white + 1) // 256
    gain = np.full(3, white) if is_full else np.array([219, 224, 224]) * unit
    return gain, np.array([0 if is_full else 16, 128, 128]) * unit


def planes_of(image, standard, is_full, subsampling):
    white = white_of(image)
    gain, offset = yuv_levels(white, is_full)
    samples = (image / white @ np.transpose(MATRICES[standard]) * gain + offset).clip(0, white)
    down, across = BLOCKS[subsampling]
    height, width = image.shape[:2]
    whole = np.pad(samples, ((0, -height % down), (0, -width % across), (0, 0)), "edge")
    means = whole.reshape(len(whole) // down, down, -1, across, 3).mean(axis=(1, 3))
    return samples[..., 0], means[..., 1], means[..., 2]


def rgb_of(planes, standard, is_full, subsampling):
    white = white_of(planes[0])
    gain, offset = yuv_levels(white, is_full)
    height, width = planes[0].shape
    chroma = [np.kron(p, np.ones(BLOCKS[subsampling]))[:height, :width] for p in planes[1:]]
    fractions = (np.dstack([planes[0], *chroma]) - offset) / gain
    return (fractions @ np.linalg.inv(MATRICES[standard]).T).clip(0, 1) * white


def source_of(text):
    return support.make_once("planes.hs", text, lambda path: path.write_text(text))


class Planes(unittest.TestCase):
    def convert(self, command, images, standard, is_full, subsampling):
        """The planes of all the images, and the images that are made of those again."""
        options = (
            "--standard",
            standard,
            f"--full={is_full}".lower(),
            "--subsampling",
            subsampling,
        )
        with tempfile.TemporaryDirectory() as folder:
            run = support.run(*command, *options, stdin=support.encode_pnm(images), folder=folder)
            planes = support.decode_pnm(Path(folder, "planes.pgm").read_bytes())
        return planes, support.decode_pnm(run.stdout)

    def check(self, pixel, deep, is_compiled):
        """Each sample is the nearest, allowing for matrices that have six digits."""
        source = source_of(PLANES_PROGRAM.format(pixel=pixel, deep=deep))
        command = (support.HSC, "run", "--interpret", source)
        if is_compiled:
            command = (support.build(source), *CPU)
        sizes = ((163, 121) if is_compiled else (16, 12), (1, 1), (2, 3), (5, 19), (38, 2))
        images = [frame("astronaut.png", pixel, size) for size in sizes]
        tolerance = 0.5 + 2e-6 * white_of(images[0])
        for coding in CODINGS:
            planes, results = self.convert(command, images, *coding)
            self.assertEqual((len(planes), len(results)), (3 * len(images), len(images)))
            for number, image in enumerate(images):
                own = planes[3 * number : 3 * number + 3]
                expected = (*planes_of(image, *coding), rgb_of(own, *coding))
                for actual, wanted in zip((*own, results[number]), expected, strict=True):
                    np.testing.assert_allclose(actual, wanted, 0, tolerance, err_msg=str(coding))
            if is_compiled and support.LARGE:
                again = self.convert((command[0], *SPLIT), images, *coding)
                support.assert_same_frames(again[0] + again[1], planes + results)

    def test_8_bits(self):
        self.check("uchar3", "", is_compiled=True)

    def test_16_bits(self):
        self.check("ushort3", "16", is_compiled=support.LARGE)

    def decode(self, video):
        source = source_of("import image; yuv -> uchar3[][] pipeline A { add YuvToRgb; }")
        run = support.interpret(source, "--output-format", "ppm", stdin=video)
        return support.decode_pnm(run.stdout)[0]

    def test_defaults_are_opencvs_i420(self):
        packed = cv2.cvtColor(frame("coffee.png", "uchar3", (32, 24)), cv2.COLOR_RGB2YUV_I420)
        actual = self.decode(support.encode_y4m([(packed[:24], packed[24:])]))
        np.testing.assert_allclose(actual, cv2.cvtColor(packed, cv2.COLOR_YUV2RGB_I420) * 1.0, 0, 1)

    def test_no_chroma_is_grey(self):
        actual = self.decode(support.encode_y4m([(np.uint8([[0, 16, 89, 235, 255]]),)], "mono"))
        support.assert_same(actual, rgb(np.uint8([[0, 0, 85, 255, 255]])))


class Refusals(unittest.TestCase):
    def test_bad_parameters(self):
        refusals = (
            ("uchar3", "Channel(3)", "one of the image's channels"),
            ("uchar3", "MergeChannels", "must be grey"),
            ("uchar3", "RgbToYuv(600)", "standard must be"),
            ("uchar3", "RgbToYuv16(subsampling = 0)", "subsampling must be"),
            ("uchar3", "RgbToHsv(360)", "turn must be at most"),
            ("float3", "HsvToRgb(0)", "turn must be at least"),
            ("uchar", "RgbToHsv", "needs a colour image"),
            ("uchar", "RgbToLab", "needs a colour image"),
            ("float", "LabToRgb", "needs a colour image"),
            ("uchar3", "Mosaic(-1)", "pattern must be"),
            ("ushort", "Demosaic(4)", "pattern must be"),
        )
        for pixel, stream, message in refusals:
            with self.subTest(stream):
                self.assertIn(message, refusal(pixel, stream))

    def test_sizes_that_do_not_match(self):
        planes = support.encode_pnm([np.zeros((2, width), np.uint8) for width in (8, 5, 5)])
        for adds, message in (
            ("add MergeChannels;", b"must have the same size"),
            ("add MergePlanes; add YuvToRgb;", b"the chroma planes must have"),
        ):
            source = source_of(f"import image; uchar[][] -> uchar3[][] pipeline A {{ {adds} }}")
            self.assertIn(message, support.interpret(source, stdin=planes, status=1).stderr)

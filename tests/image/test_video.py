"""The video family against OpenCV, SciPy and NumPy."""

import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage

import support
from harness import CPU, SPLIT, Case, Family, frame, white_of
from interpreted import check_interpreted


def pairs(frames):
    return zip(frames[::2], frames[1::2], strict=True)


def blend(weight):
    return lambda frames: [cv2.addWeighted(a, 1 - weight, b, weight, 0) for a, b in pairs(frames)]


def laid_over(under, over, x, y, opacity):
    """Porter and Duff's rule, on premultiplied colours."""
    white, size, shift = white_of(under), under.shape[1::-1], np.float64([[1, 0, x], [0, 1, y]])
    covered = cv2.warpAffine(np.ones(over.shape[:2]), shift, size)[..., None]
    top = np.atleast_3d(cv2.warpAffine(over / white, shift, size))
    bottom = np.atleast_3d(under / white)
    has_alpha = top.shape[2] == 4
    above = opacity * covered * (top[..., 3:] if has_alpha else 1)
    below = (1 - above) * (bottom[..., 3:] if has_alpha else 1)
    result = np.divide(above * top + below * bottom, above + below, bottom.copy(), where=above > 0)
    result[..., 3:] = above + below
    return white * result.reshape(under.shape)


def overlay(x, y, opacity):
    return lambda frames: [laid_over(a, b, x, y, opacity) for a, b in pairs(frames)]


def differences(frames):
    results = [*map(cv2.absdiff, frames, frames[:1] + frames[:-1])]
    for result, image in zip(results, frames, strict=True):
        np.atleast_3d(result)[..., 3:] = np.atleast_3d(image)[..., 3:]
    return results


def background(rate):
    def reference(frames):
        average = frames[0].astype(float)
        return [cv2.accumulateWeighted(image, average, rate).copy() for image in frames]

    return reference


def denoise(strength, threshold):
    """`threshold` is a fraction of white."""

    def reference(frames):
        results = [np.atleast_3d(frames[0]).astype(float)]
        for image in map(np.atleast_3d, frames[1:]):
            change = abs(image - results[-1])[..., :3].mean(axis=2) / white_of(image)
            motion = ndimage.uniform_filter(change, 3, mode="nearest")
            kept = np.interp(motion, (threshold / 2, threshold), (strength, 0))[..., None]
            results.append(kept * results[-1] + (1 - kept) * image)
        return [result.reshape(frames[0].shape) for result in results]

    return reference


def deinterlace(field, adaptive):
    def reference(frames):
        results = []
        for number, image in enumerate(frames):
            values = image.astype(float)
            mean = ndimage.convolve1d(values, (0.5, 0, 0.5), axis=0, mode="mirror")
            result = mean if image.dtype.kind == "f" else np.ceil(mean)
            if adaptive and number:
                change = abs(values - frames[number - 1])
                motion = ndimage.maximum_filter1d(change, 3, axis=0, mode="mirror")
                result = result.clip(values - motion, values + motion)
            result[field::2] = image[field::2]
            results.append(result)
        return results

    return reference


def exact_for_integers(pixel):
    return 1 if pixel.startswith("float") else 0


def case(pipeline, reference, tolerance, quick=("uchar",)):
    return Case(pipeline, reference, tolerance, quick=quick, is_temporal=True)


ROUNDING = 0.52  # where the reference is not rounded


class Video(Family):
    cases = (
        case("Blend(0.3)", blend(0.3), 1),
        case("Overlay", overlay(0, 0, 1), ROUNDING, quick=()),
        case("Overlay(30, -20, 0.8)", overlay(30, -20, 0.8), ROUNDING),
        case("FrameDifference", differences, 0),
        case("Background(0.2)", background(0.2), ROUNDING),
        case("TemporalDenoise", denoise(0.8, 20 / 255), ROUNDING, quick=()),
        case("TemporalDenoise(0.7, 0.3 * {white})", denoise(0.7, 0.3), ROUNDING),
        case("Deinterlace", deinterlace(0, True), exact_for_integers),
        case("Deinterlace(1, false)", deinterlace(1, False), exact_for_integers, quick=()),
    )

    def test_other_types_in_the_interpreter(self):
        check_interpreted(self, ("uchar4", "float3"))


class ChangingSizes(unittest.TestCase):
    TEXT = """import image;
uchar[][] -> uchar[][] splitjoin Each {
  split duplicate;
  add FrameDifference; add Background; add TemporalDenoise; add Deinterlace;
  add Blend; add Overlay(-2, 3, 0.5);
  join roundrobin(2, 2, 2, 2, 1, 1);
}
"""

    def test_history_starts_afresh(self):
        sizes = ((40, 30), (40, 31), (9, 50), (64, 48), (40, 30))
        clips = [[frame("coffee.png", "uchar", size)] for size in sizes]
        for clip, length in zip(clips, (3, 2, 2, 2, 3), strict=True):
            clip += [np.roll(clip[0], step, axis=1) for step in range(1, length)]
        frames = [image for clip in clips for image in clip]
        source = support.make_once("sizes.hs", self.TEXT, lambda path: path.write_text(self.TEXT))
        data = support.encode_pnm(frames)
        output = support.run(support.build(source), *CPU, stdin=data).stdout
        if support.LARGE:
            self.assertEqual(support.run(support.build(source), *SPLIT, stdin=data).stdout, output)

        references = differences, background(0.05), denoise(0.8, 20 / 255), deinterlace(0, True)
        branches = [[image for clip in clips for image in each(clip)] for each in references]
        expected = []
        for number, (a, b) in enumerate(pairs(frames)):
            expected += [image for each in branches for image in each[2 * number : 2 * number + 2]]
            expected += [laid_over(a, b, 0, 0, 0.5), laid_over(a, b, -2, 3, 0.5)]
        for actual, wanted in zip(support.decode_pnm(output), expected, strict=True):
            np.testing.assert_allclose(actual, wanted, rtol=0, atol=ROUNDING)


class Parameters(unittest.TestCase):
    def test_bad_ones_are_refused(self):
        for call, message in (
            ("Blend(1.5)", "weight must be from 0 to 1"),
            ("Overlay(opacity = -1)", "opacity must be from 0 to 1"),
            ("Background(2)", "rate must be from 0 to 1"),
            ("TemporalDenoise(1.1)", "strength must be from 0 to 1"),
            ("TemporalDenoise(threshold = 0)", "threshold must be above 0"),
            ("Deinterlace(2)", "field must be 0 or 1"),
        ):
            with self.subTest(call), tempfile.TemporaryDirectory() as folder:
                text = f"import image;\nuchar[][] -> uchar[][] pipeline Bad {{ add {call}; }}\n"
                Path(folder, "bad.hs").write_text(text)
                result = support.run(support.HSC, "--check", "bad.hs", status=1, folder=folder)
                self.assertIn(message, result.stderr.decode())

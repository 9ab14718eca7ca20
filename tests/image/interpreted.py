"""Checks a family on pixel types that are not worth a build in every run."""

import numpy as np

from harness import PHOTOS, frame, outputs

SIZE = (36, 27)


def check_interpreted(family, pixels):
    """Compares each case, run on thumbnails in the interpreter, with its reference."""
    for pixel in pixels:
        cases = tuple(case for case in family.cases if pixel in case.types)
        frames = [frame(name, pixel, SIZE) for name in PHOTOS]
        for case, actual in zip(cases, outputs(pixel, cases, SIZE, None), strict=True):
            with family.subTest(case.pipeline, pixel=pixel):
                expected = np.array(
                    case.reference(frames) if case.is_temporal else [*map(case.reference, frames)]
                )
                family.assertEqual(actual.shape, expected.shape)
                tolerance = case.tolerance(pixel) if callable(case.tolerance) else case.tolerance
                unit = 1 / 65535 if actual.dtype.kind == "f" else 1
                is_right = abs(actual.astype(float) - expected) <= tolerance * unit
                family.assertLessEqual(1 - is_right.mean(), case.outliers)

"""Checks a family on pixel types that are not worth a build in every run."""

from harness import check_reference, outputs

SIZE = (36, 27)


def check_interpreted(family, pixels):
    """Compares each case, run on thumbnails in the interpreter, with its reference."""
    for pixel in pixels:
        cases = tuple(case for case in family.cases if pixel in case.types)
        for case, actual in zip(cases, outputs(pixel, cases, SIZE, None), strict=True):
            with family.subTest(case.pipeline, pixel=pixel):
                check_reference(case, pixel, actual, SIZE)

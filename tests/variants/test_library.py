"""The library's variants give their interfaces' bytes, or come close where they approximate."""

import unittest

import numpy as np
from scipy import ndimage

import support


def source_of(pixel, call):
    text = f"import image; import signal; {pixel}[][] -> {pixel}[][] pipeline Top {{ add {call}; }}"
    return support.make_once("top.hs", text, lambda path: path.write_text(text))


def names_of(pixel, call, *flags):
    result = support.run(
        support.HSC, "--check", "--variant=?", *flags, source_of(pixel, call), status=2
    )
    return result.stderr.decode().rpartition(": ")[2].strip().split(", ")


def outputs(program, images, *flags):
    return support.decode_pnm(support.run(program, *flags, stdin=support.encode_pnm(images)).stdout)


def window(image, radius):
    return (2 * radius + 1, 2 * radius + 1, 1)[: image.ndim]


def box(image, radius):
    return ndimage.uniform_filter(image.astype(float), window(image, radius), mode="nearest")


class Library(unittest.TestCase):
    parallel = True

    def check(self, variant, call, reference=None):
        """With no reference, the interpreter runs the plain filter, on less."""
        sizes = [(150, 70) if reference else (70, 9), (3, 2)]
        for lanes in (1, 3, 4) if support.LARGE else (1,):
            source = source_of(f"uchar{lanes if lanes > 1 else ''}", call)
            images = [support.picture(*size, lanes) for size in sizes]
            images.append(np.full_like(images[1], 255))
            if reference:
                expected = [np.uint8(reference(image)) for image in images]
            else:
                expected = outputs(support.HSC, images, "run", "--interpret", source)
            program = support.build(source, "--variant", variant)
            for flags in ((), support.THREE_WAYS) if support.LARGE else ((),):
                support.assert_same_frames(outputs(program, images, *flags), expected)

    def test_median(self):
        for radius in (3, 7) if support.LARGE else (4,):
            self.check(
                "MedianByCounting",
                f"Median({radius})",
                lambda image, r=radius: ndimage.median_filter(
                    image, window(image, r), mode="nearest"
                ),
            )

    def test_box(self):
        for radius in (91, 600) if support.LARGE else (600,):
            self.check(
                "BoxSliding", f"Box({radius})", lambda image, r=radius: box(image, r).round()
            )

    def test_gaussian(self):
        for sigma in (16, 200) if support.LARGE else (16,):
            self.check("GaussianSparse", f"Gaussian({sigma})")

    def test_box_in_floats(self):
        image = support.picture(90, 50, dtype=np.float32)
        program = support.build(
            source_of("float", "Box(4)"), "--fast-math", "--variant=BoxInFloats"
        )
        np.testing.assert_allclose(outputs(program, [image])[0], box(image, 4), atol=1e-6)

    def test_usual_uses_have_no_variants(self):
        for pixel in ("uchar", "float3"):
            for call in ("Box(8)", "Median(1)", "Gaussian(1.5)"):
                self.assertEqual(names_of(pixel, call), ["plain"])

    def test_blas_joins_only_when_it_is_allowed_and_linked(self):
        for flags in (["--fast-math"], ["-lopenblas"], ["--fast-math", "-lm"]):
            self.assertEqual(names_of("float", "MatrixProduct()", *flags), ["plain"])

    def test_matrix_product(self):
        random = np.random.default_rng(0)
        left, right = (
            np.float32(random.normal(size=(37, 20))),
            np.float32(random.normal(size=(20, 51))),
        )
        program = support.build(source_of("float", "MatrixProduct()"), "--fast-math", "-lopenblas")
        for name in ("plain", "MatrixProductBlas"):
            (product,) = outputs(program, [left, right], "--variant", name)
            np.testing.assert_allclose(product, left.astype(float) @ right, atol=2e-5)
            for unfit in (right[:19], left):
                stdin = support.encode_pnm([left, unfit])
                result = support.run(program, "--variant", name, stdin=stdin, status=1)
                self.assertIn("matrix.hs", result.stderr.decode())

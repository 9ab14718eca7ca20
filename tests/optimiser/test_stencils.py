"""Plainly written stencils share work between pixels, and get the instructions that suit them."""

import re
import unittest

from test_shapes import image_filter, segments

AVX512 = "--target=x86-64-v4"
FLOATS = "float[h][w] f; forall (y, x : f) f[y][x] = s[y][x] * 0.3 + y; auto t = clamped(f);"


def stencil(statements, *arguments, before="", **options):
    body = f"auto s = clamped(src); {before} forall (y, x : dst) {{ {statements} }}"
    return image_filter(body, *arguments, **options)


def square(radius):
    return (
        f"for (int j = -{radius}; j <= {radius}; j++) for (int i = -{radius}; i <= {radius}; i++)"
    )


def loads(ir):
    return len(re.findall(r"= \S+\[%\d+\]\[%\d+\]", ir))


def box(radius):
    return f"int sum; {square(radius)} sum += s[y + j][x + i]; dst[y][x] = (uchar)(sum >> 8);"


class Windows(unittest.TestCase):
    def test_a_wide_box_slides_down_and_goes_along_in_groups(self):
        ir = stencil(box(8))
        self.assertEqual(segments(ir), [3])
        self.assertLess(loads(ir), 12)
        self.assertIn("first_row", stencil(box(8), "c", AVX512).split("__kernel")[0])

    def test_a_square_minimum_is_separated(self):
        body = f"uchar m = 255; {square(3)} m = min(m, s[y + j][x + i]); dst[y][x] = m;"
        self.assertEqual(loads(stencil(body)), 14)

    def test_a_float_sum_that_rounds_keeps_its_order(self):
        body = f"float sum; {square(2)} sum += 0.1 * s[y + j][x + i]; dst[y][x] = (uchar)sum;"
        self.assertGreaterEqual(loads(stencil(body)), 25)

    def test_the_default_radius_has_a_copy_without_loops(self):
        special, general = stencil(box("radius")).split("} else {")
        self.assertNotIn("loop", special)
        self.assertIn("loop", general)


class Neighbours(unittest.TestCase):
    def test_the_weight_between_two_pixels_is_found_once(self):
        body = f"""float sum;
        {square(1)} sum += s[y + j][x + i] * sqrt(radius * 0.37 * abs(t[y + j][x + i] - t[y][x]));
        dst[y][x] = (uchar)sum;"""
        self.assertLessEqual(stencil(body, before=FLOATS).count("= sqrt"), 5)

    def test_channels_that_mix_are_parted_once(self):
        body = f"""int3 sum;
        {square(1)} sum += s[y + j][x + i].g * s[y + j][x - i];
        dst[y][x] = (uchar3)sum;"""
        self.assertEqual(stencil(body, pixel="uchar3").count("keeps plane"), 3)


class Narrowing(unittest.TestCase):
    COLUMNS = """float[h][w] columns;
    forall (y, x : columns) columns[y][x] = %s * (s[y - 1][x] + s[y + 1][x]) + 0.5 * s[y][x];
    auto c = %s(columns);"""
    ROWS = "dst[y][x] = (uchar)(0.25 * (c[y][x - 2] + c[y][x + 2]) + 0.5 * c[y][x]);"

    def test_floats_that_are_exact_become_shorts(self):
        ir = stencil(self.ROWS, before=self.COLUMNS % ("0.25", "clamped"))
        self.assertNotIn("float", ir)
        self.assertRegex(ir, r"keeps columns\S+ of ushort")

    def test_floats_that_round_stay(self):
        ir = stencil(self.ROWS, before=self.COLUMNS % ("0.3", "clamped"))
        self.assertRegex(ir, r"keeps columns\S+ of float")

    def test_a_line_buffer_has_an_apron_unless_it_wraps(self):
        for view, count in (("clamped", 1), ("mirrored", 1), ("wrapped", 0)):
            with self.subTest(view):
                code = stencil(self.ROWS, "c", before=self.COLUMNS % ("0.25", view))
                self.assertEqual(code.count("hs_fill_apron("), count)


class Instructions(unittest.TestCase):
    def test_each_idiom_is_one_instruction(self):
        for expression, function in (
            ("(a + b + 1) / 2", "mean_up_u8"),
            ("min(a + b, 255)", "saturated_sum_u8"),
            ("(28 * a + 55 * b) >> 7", "dot_u8"),
            ("(a + b) / 3", "high_product_u16"),
            ("(a * 128 * 20000 + 16384) >> 15", "rounded_product_i16"),
        ):
            with self.subTest(expression):
                body = f"auto a = s[y][x], b = s[y + 1][x]; dst[y][x] = (uchar)({expression});"
                self.assertIn(f"hs_{function}(", stencil(body, "c", AVX512))

    def test_enlarging_gathers_nothing(self):
        code = stencil("dst[y][x] = max(s[y / 2][x / 2], s[y / 2][x / 2 + x % 2]);", "c", AVX512)
        self.assertNotIn("hs_gather", code)

    def test_a_resampled_row_is_picked_from_registers(self):
        body = "int i = x * 2 / 3; dst[y][x] = (uchar)(t[y][i] + t[y][i + 1] + t[y][i + 2]);"
        self.assertIn("hs_gather_run(", stencil(body, "c", AVX512, before=FLOATS))

    def test_a_lone_stage_prefetches(self):
        self.assertIn("hs_look_ahead(", stencil("dst[y][x] = s[y][x + 1];", "c"))

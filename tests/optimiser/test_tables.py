"""Tables replace repeated arithmetic, and scattered loads take the fastest way that fits."""

import re
import tempfile
import unittest
from pathlib import Path

import support

COMPILED = Path(__file__).resolve().parent.parent / "compiled"
AVX2 = "--target=x86-64-v3"


def emitted(source, kind="ir", *flags):
    return support.run(support.HSC, f"--emit={kind}", *flags, source).stdout.decode()


def image_filter(body, *arguments, pixel="uchar"):
    """Compiles statements that fill `dst` from `src`, both of h rows and w columns."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "table.hs")
        source.write_text(
            f"{pixel}[][] -> {pixel}[][] filter Table(float gamma = 2) {{ work pop 1 push 1 {{\n"
            f"auto src = pop(); int h = src.height, w = src.width; {pixel}[h][w] dst;\n"
            f"{body}\npush(dst); }} }}\n"
        )
        return emitted(source, *arguments)


def last_stage(ir):
    return ir[ir.rindex("launch") :]


class Tabulation(unittest.TestCase):
    def test_a_curve_is_one_remembered_table_for_all_channels(self):
        body = "forall (y, x : dst) dst[y][x] = saturate<uchar3>(pow(src[y][x], 1 / gamma));"
        stage = last_stage(image_filter(body, pixel="uchar3"))
        self.assertEqual(len(re.findall(r"reads state \S+\[1\]\[256\] of uchar", stage)), 1)
        self.assertNotIn("float", stage)

    def test_a_difference_of_floats_that_hold_bytes_is_a_key(self):
        body = """forall (y, x : dst) {
          float d = (float)src[y][x] - (float)clamped(src)[y][x + 1];
          dst[y][x] = (uchar)(x * pow(d * d, gamma));
        }"""
        self.assertRegex(last_stage(image_filter(body)), r"reads state \S+\[1\]\[511\] of float")

    def test_cheap_arithmetic_stays(self):
        body = "forall (y, x : dst) dst[y][x] = (uchar)(255 - src[y][x] * 3 + x);"
        self.assertNotIn("tabulated", image_filter(body))

    def test_a_column_is_divided_once(self):
        body = "forall (y, x : dst) dst[y][x] = src[y][x * h / (h + 1)];"
        self.assertNotIn("divide", last_stage(image_filter(body)))

    def test_a_table_that_a_program_fills_in_work_is_remembered(self):
        body = """uchar[256] curve;
        for (int v = 0; v < 256; v++) curve[v] = saturate<uchar>(pow(v, gamma));
        forall (y, x : dst) dst[y][x] = curve[src[y][x]];"""
        self.assertIn("reads state curve", image_filter(body))

    def test_a_row_loads_its_own_entry_once(self):
        body = """int[h] least;
        forall (y, x : src) least[y] = min(least[y], src[y][x] - 255);
        forall (y, x : dst) dst[y][x] = (uchar)(src[y][x] - least[y]);"""
        self.assertRegex(last_stage(image_filter(body)), r"= least.*\n *forall")

    def test_the_compiled_program_has_tables_of_each_kind(self):
        ir = emitted(COMPILED / "tabulated.hs")
        for shape in (r"\[1\]\[256\]", r"\[1\]\[%\d+\]", r"\[%\d+\]\[%\d+\]", r"\[%\d+\]\[1\]"):
            self.assertRegex(ir, rf"reads state tabulated\.\d+{shape}")


class Gathers(unittest.TestCase):
    def test_small_tables_are_shuffled_and_histograms_have_copies(self):
        code = emitted(COMPILED / "look_ups.hs", "c", AVX2)
        for function in ("u8", "u16", "u32"):
            self.assertIn(f"hs_look_up_{function}(", code)
        self.assertEqual(code.count("hs_add_tallies("), 2)

    def test_bytes_are_looked_up_in_the_lanes_of_floats(self):
        body = """uchar[64] curve;
        for (int v = 0; v < 64; v++) curve[v] = (uchar)(h ^ v);
        forall (y, x : dst) dst[y][x] = sqrt(curve[(int)src[y][x] & 63] * src[y][x] + x);"""
        code = image_filter(body, "c", AVX2, pixel="float")
        self.assertIn("hs_look_up_u8_as_u32(", code)

    def test_the_compiled_program_fetches_in_each_way(self):
        code = emitted(COMPILED / "neighbours.hs", "c", AVX2)
        for function in ("gather_words", "gather_near", "patch"):
            self.assertIn(f"hs_{function}(", code)

    def test_two_pixels_are_one_fetch(self):
        body = """forall (y, x : dst) {
          int i = src[y][x].r;
          dst[y][x] = max(clamped(src)[x][i], clamped(src)[x][i + 1]);
        }"""
        code = image_filter(body, "c", AVX2, pixel="uchar3")
        self.assertEqual(len(set(re.findall(r"(\w+)_\d+ = hs_gather", code))), 1)

"""The optimiser gives programs the shape that makes them fast, as `--emit` shows it."""

import re
import tempfile
import unittest
from pathlib import Path

import support


def emitted(source, kind="ir", *flags):
    return support.run(support.HSC, f"--emit={kind}", *flags, source).stdout.decode()


def example(name, *arguments):
    return emitted(support.PROGRAMS / f"{name}.hs", *arguments)


def image_filter(body, *arguments):
    """Compiles statements that fill `dst` from `src`, both of h rows and w columns."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "shape.hs")
        source.write_text(
            "uchar[][] -> uchar[][] filter Shape(int radius = 1) { work pop 1 push 1 {\n"
            "auto src = pop(); int h = src.height, w = src.width; uchar[h][w] dst;\n"
            f"{body}\npush(dst); }} }}\n"
        )
        return emitted(source, *arguments)


def segments(ir):
    """The number of stages in each segment."""
    bodies = re.findall(r"^( *)launch .*?\n(.*?)^\1}", ir, re.MULTILINE | re.DOTALL)
    return [len(re.findall(rf"^{indent}  forall", body, re.MULTILINE)) for indent, body in bodies]


class Fusion(unittest.TestCase):
    def test_four_filters_are_one_segment_and_the_pointwise_one_is_inlined(self):
        self.assertEqual(segments(example("edges")), [4])

    def test_nothing_fuses_without_optimisation(self):
        self.assertEqual(segments(example("edges", "ir", "-O0")), [1] * 5)
        self.assertNotIn("hs_u16", example("edges", "c", "-O0"))

    def test_planes_pass_through_a_splitjoin_without_a_stage(self):
        ir = example("soften")
        self.assertEqual((ir.count("routine work"), segments(ir)), (1, [1]))

    def test_a_reduction_ends_a_segment(self):
        ir = example("equalize")
        self.assertEqual(segments(ir), [1, 1])
        self.assertIn("reduces into count", ir)

    def test_a_transposed_stencil_is_not_recomputed_for_each_band(self):
        ir = image_filter("""
            uchar[h][w] squared;
            forall (y, x : squared) squared[y][x] = (uchar)(src[y][x] * src[y][x]);
            auto s = clamped(squared);
            forall (y, x : dst) dst[y][x] = max(s[x][y], s[x + 1][y]);""")
        self.assertEqual(segments(ir), [1, 1])


class Analyses(unittest.TestCase):
    def test_sums_of_bytes_are_kept_and_computed_as_shorts(self):
        self.assertRegex(example("edges"), r"keeps columns\S+ of ushort")
        self.assertNotIn("hs_u32", example("edges", "c"))

    def test_stencils_and_firings_need_no_checks(self):
        for name in ("edges", "equalize", "bands"):
            self.assertNotIn(".may_fault = 1", example(name, "c"), name)

    def test_a_subscript_that_may_be_outside_keeps_its_check(self):
        code = image_filter("forall (y, x : dst) dst[y][x] = src[y][x + radius];", "c")
        self.assertIn(".may_fault = 1", code)

    def test_a_small_local_array_lives_in_registers(self):
        ir = image_filter("""
            auto s = clamped(src);
            forall (y, x : dst) {
              uchar[3] window;
              for (int i = 0; i < 3; i++) window[i] = s[y][x + i - 1];
              dst[y][x] = max(window[0], min(window[1], window[2]));
            }""")
        self.assertNotIn("window", ir)

    def test_only_a_divergent_loop_gets_a_mask(self):
        loop = """
            auto s = clamped(src);
            forall (y, x : dst) for (int i = 0; i < %s; i++) dst[y][x] += s[y][x + i];"""
        self.assertNotIn("hs_any", image_filter(loop % "radius", "c"))
        self.assertIn("hs_any", image_filter(loop % "src[y][x]", "c"))


class Sharing(unittest.TestCase):
    def test_instances_that_differ_only_in_constants_share_a_kernel(self):
        code = emitted(support.ROOT / "tests/compiled/filter_bank.hs", "c")
        self.assertEqual(code.count("static const hs_segment segment"), 1)


class Races(unittest.TestCase):
    def test_masked_lanes_write_back_only_elements_that_are_surely_their_own(self):
        own = "forall (y, x : dst) if (src[y][x] > 9) dst[y][x] = 1;"
        self.assertIn("hs_select", image_filter(own, "c"))
        flat = """
            uchar[h * w + 99] flat;
            forall (y : h, x : w + 99) if (x < w) flat[y * w + x] = 1;
            dst[0][0] = flat[radius];"""
        self.assertNotIn("hs_select", image_filter(flat, "c"))


class Copies(unittest.TestCase):
    def test_choosing_an_image_in_a_forall_copies_none(self):
        code = emitted(support.ROOT / "tests/compiled/weave.hs", "c")
        self.assertNotIn("hs_reserve", code)

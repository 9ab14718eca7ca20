"""The optimiser gives programs the shape that makes them fast, as `--emit` shows it."""

import re
import tempfile
import unittest
from pathlib import Path

import support

BLEND = r"hs_(select|blend|choose)\("


def emitted(source, kind="ir", *flags):
    return support.run(support.HSC, f"--emit={kind}", *flags, source).stdout.decode()


def example(name, *arguments):
    return emitted(support.PROGRAMS / f"{name}.hs", *arguments)


def image_filter(body, *arguments, pixel="uchar"):
    """Compiles statements that fill `dst` from `src`, both of h rows and w columns."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "shape.hs")
        source.write_text(
            f"{pixel}[][] -> {pixel}[][] filter Shape(int radius = 1) {{ work pop 1 push 1 {{\n"
            f"auto src = pop(); int h = src.height, w = src.width; {pixel}[h][w] dst;\n"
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
        self.assertEqual((ir.count("routine work"), segments(ir)), (1, [2]))

    def test_a_local_image_of_vectors_is_stored_as_planes(self):
        body = """float3[h][w] wide;
        forall (y, x : wide) wide[y][x] = float3(1, 2, 3) * sqrt((float)src[y][x]);
        auto view = clamped(wide);
        forall (y, x : dst) { float3 v = view[y][x - 1] + view[y][x + 1];
          dst[y][x] = (uchar)(v.x + v.y + v.z); }"""
        self.assertNotIn("hs_load_blocks(", image_filter(body, "c"))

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
        self.assertRegex(image_filter(own, "c"), BLEND)
        flat = """
            uchar[h * w + 99] flat;
            forall (y : h, x : w + 99) if (x < w) flat[y * w + x] = 1;
            dst[0][0] = flat[radius];"""
        self.assertNotRegex(image_filter(flat, "c"), BLEND)


class Copies(unittest.TestCase):
    def test_choosing_an_image_in_a_forall_copies_none(self):
        code = emitted(support.ROOT / "tests/compiled/weave.hs", "c")
        self.assertNotIn("hs_reserve", code)


PARTS = """
float -> float filter Fir(int taps, float c) {
  float[taps] h;
  init { for (int k = 0; k < taps; k++) h[k] = sin(c * k); }
  work peek taps pop 1 push 1 {
    float sum;
    for (int k = 0; k < taps; k++) sum += h[k] * peek(k);
    push(sum);
    pop();
  }
}
float -> float filter Gain(float g) { work pop 1 push 1 { push(g * pop()); } }
float -> float filter Keep(int n) {
  work pop n push 1 { push(pop()); for (int k = 1; k < n; k++) pop(); }
}
float -> float filter Total(int n) {
  work pop n push 1 { float sum; for (int k = 0; k < n; k++) sum += pop(); push(sum); }
}
float -> float splitjoin Gains(int n) {
  split roundrobin;
  for (int k = 0; k < n; k++) add Gain(k + 2);
  join roundrobin;
}
"""


def chain(body, *arguments):
    """Compiles a pipeline of the filters in PARTS."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "chain.hs")
        source.write_text(f"{PARTS}float -> float pipeline Chain {{ {body} }}")
        return emitted(source, *arguments)


class Streams(unittest.TestCase):
    def test_a_bank_and_its_mixer_are_one_tiled_stage(self):
        self.assertEqual(segments(example("bands")), [1])
        self.assertIn("hs_tile_load(input_tile", example("bands", "c"))

    def test_a_region_does_not_grow_with_its_branches(self):
        few, many = (chain(f"add Gains({n}); add Total({n});") for n in (100, 2000))
        self.assertEqual(*(ir.partition("routine work")[2].count("\n") for ir in (few, many)))
        self.assertEqual(segments(many), [1])

    def test_a_splitjoin_that_can_deliver_part_of_a_round_stays_apart(self):
        self.assertEqual(chain("add Gains(3);").count("routine work"), 3)
        self.assertEqual(chain("add Gains(3); add Total(3);").count("routine work"), 1)

    def test_firings_whose_items_are_dropped_do_not_run(self):
        ir = chain("add Fir(64, 0.1); add Keep(10);")
        self.assertEqual((ir.count(" loop "), ir.count("= fma")), (1, 1))

    def test_neighbouring_items_need_no_tile(self):
        self.assertNotIn("hs_tile_load(", chain("add Gain(2); add Fir(3, 0.1);", "c"))

    def test_a_count_of_firings_keeps_a_filter_parallel(self):
        template = (
            "add float -> float filter {{ int n; work pop 1 push 1 {{ push(pop() * n); {} }} }}"
        )
        self.assertEqual(segments(chain(template.format("n = (n + 3) % 10;"))), [1])
        self.assertEqual(segments(chain(template.format("n = n * 3 + 1;"))), [])

    def test_kernels_say_how_far_to_unroll_each_loop_on_floats(self):
        kernel = chain("add Fir(64, 0.1);", "opencl").partition("__kernel void")[2]
        self.assertRegex(kernel, r"#pragma unroll \d+\n *for \(")

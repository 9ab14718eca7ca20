"""Loops along the lines of an image run side by side, with no gathers and no wasted memory."""

import unittest

from test_shapes import image_filter

ROW_SCAN = """forall (y : h) {
  int sum = 0;
  for (int x = 0; x < w; x++) { sum += src[y][x]; dst[y][x] = (uchar)sum; }
}"""
COLUMNS_BOTH_WAYS = """float[h][w] down;
forall (x : w) {
  down[0][x] = src[0][x];
  for (int y = 1; y < h; y++) down[y][x] = 0.5 * down[y - 1][x] + src[y][x];
  float up = 0;
  for (int y = h - 1; y >= 0; y--) { up = 0.5 * up + down[y][x]; dst[y][x] = (uchar)up; }
}"""


class Lines(unittest.TestCase):
    def test_rows_are_transposed_in_and_out(self):
        code = image_filter(ROW_SCAN, "c")
        self.assertEqual((code.count("hs_load_rows("), code.count("hs_store_rows(")), (1, 1))
        self.assertNotIn("hs_gather", code)

    def test_a_transposing_nest_uses_a_tile(self):
        body = "uchar[w][h] turned; forall (y, x : src) turned[x][y] = src[y][x]; dst = turned;"
        self.assertIn("hs_load_rows(", image_filter(body, "c"))

    def test_columns_fetch_ahead_and_keep_what_they_carry_in_a_tile(self):
        code = image_filter(COLUMNS_BOTH_WAYS, "c")
        self.assertIn("hs_fetch_strip(", code)
        self.assertRegex(code, r"down_v\d+_at = hs_take_tile")

    def test_an_array_that_is_filled_line_by_line_needs_no_zeros(self):
        for body in (ROW_SCAN, COLUMNS_BOTH_WAYS):
            self.assertNotIn("updates", image_filter(body))

    def test_one_that_is_read_first_or_left_in_part_does(self):
        for loop in (
            "for (int x = 1; x < w; x++) dst[y][x] = src[y][x];",
            "for (int x = 0; x < w - 1; x++) dst[y][x] = src[y][x];",
            "for (int x = 0; x < w; x++) dst[y][x] += src[y][x];",
            "for (int x = 0; x < w; x++) if (src[y][x] > 9) dst[y][x] = 1;",
            "for (int x = 0; x < w; x++) { if (src[y][x] > 9) break; dst[y][x] = 1; }",
        ):
            with self.subTest(loop):
                self.assertIn("updates dst", image_filter(f"forall (y : h) {loop}"))

    def test_a_loop_around_a_forall_of_columns_moves_into_it(self):
        loop = "for (int y = 1; y < h; y++) forall (x : w) dst[y][x] = (uchar)(%s + src[y][x]);"
        self.assertRegex(image_filter(loop % "dst[y - 1][x]"), r"(?m)^  launch")
        self.assertRegex(image_filter(loop % "dst[y - 1][w - 1 - x]"), r"(?m)^    launch")

    def test_channels_that_never_mix_go_down_as_samples(self):
        body = (
            "forall (x : w) for (int y = 1; y < h; y++) dst[y][x] = max(dst[y - 1][x], src[y][x]);"
        )
        self.assertIn("samples = last * 3L", image_filter(body, "c", pixel="uchar3"))

    def test_a_device_has_a_work_item_for_each_channel_of_a_line(self):
        for before, items in (("p", 3), ("uchar3(p.b, p.g, p.r)", 1)):
            body = f"""forall (y : h) for (int x = 1; x < w; x++) {{
              auto p = dst[y][x - 1];
              dst[y][x] = max({before}, src[y][x]);
            }}"""
            self.assertIn(f".row_items = {items}", image_filter(body, "c", pixel="uchar3"))


class Searches(unittest.TestCase):
    SEARCH = """auto s = clamped(src);
forall (y, x : dst) {
  int best = 1000000;
  for (int d = 1; d < 9; d++) {
    int sad = 0;
    for (int j = -2; j <= 2; j++) for (int i = -2; i <= 2; i++) sad += abs(%s);
    best = min(best, sad * d);
  }
  dst[y][x] = (uchar)best;
}"""

    def test_the_offsets_move_out_and_the_window_is_separated(self):
        ir = image_filter(self.SEARCH % "s[y + j][x + i] - s[y + j][x + i - d]")
        self.assertRegex(ir, r"(?m)^  loop .* below 8")
        self.assertIn("keeps sad", ir)

    def test_they_stay_if_neighbours_share_nothing(self):
        ir = image_filter(self.SEARCH % "s[y][x] - s[y + j][x + i - d]")
        self.assertEqual(ir.count("launch"), 1)

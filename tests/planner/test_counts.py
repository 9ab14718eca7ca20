"""The features that are compiled into a program, against counts that are worked out by hand."""

import functools
import tempfile
import unittest
from pathlib import Path

import support

WIDTH, HEIGHT = 200, 120
PIXELS = WIDTH * HEIGHT

# One build serves all: `part` picks the filter's work.
PROGRAM = """
uchar[][] -> float[][] filter Main(int part = 0, int trips = 7) {
  work pop 1 push 1 {
    auto src = pop();
    float[src.height][src.width] dst;
    if (part == 0) {
      forall (y, x : dst) dst[y][x] = sqrt(src[y][x] * 0.3 + y);
    } else if (part == 1) {
      forall (y, x : dst) {
        float sum = src[y][x];
        for (int k = 0; k < trips; k++) sum = sum * 0.3 + k;
        dst[y][x] = sum;
      }
    } else if (part == 2) {
      forall (y, x : dst) {
        float z = src[y][x] + 0.1 * x;
        while (z > 1) z = z * 0.7;
        dst[y][x] = z;
      }
    } else if (part == 3) {
      forall (y, x : dst) dst[y][x] = src[src[y][x] % src.height][x];
    } else if (part == 5) {
      forall (y, x : dst) dst[y][x] = sin(src[y][x] * (float)trips + x);
    } else {
      int[256] bins;
      forall (y, x : src) bins[src[y][x]] += 1;
      int most = 0;
      for (int k = 0; k < 256; k++) most = bins[k] > bins[most] ? k : most;
      forall (y, x : dst) dst[y][x] = src[y][x] - most;
    }
    push(dst);
  }
}
"""


@functools.cache
def program():
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "counted.hs")
        source.write_text(PROGRAM)
        return support.build(source)


def ask(request, *options):
    return support.run(program(), "--hs-probe", *options, stdin=request.encode()).stdout.decode()


def counts(part, *options):
    answer = ask(f"{WIDTH}x{HEIGHT} cpu=100 0.001\n", f"--part={part}", *options)
    return {name: float(value) for name, value in (word.split("=") for word in answer.split())}


class Counts(unittest.TestCase):
    def assert_near(self, actual, expected):
        self.assertAlmostEqual(actual / expected, 1, delta=0.02)

    def test_a_pointwise_filter(self):
        found = counts(0)
        for name in ("loads", "stores", "slow_operations", "work_items", "split_bytes_up"):
            self.assert_near(found[name], PIXELS)
        self.assertEqual(found["split_bytes_down"], 4 * PIXELS)
        self.assertEqual(found["launches"], 1)
        for name in ("branches", "scattered_accesses", "replicated_bytes_up", "waits"):
            self.assertEqual(found[name], 0, name)

    def test_a_loop_that_an_option_bounds_is_counted_at_run_time_and_does_not_diverge(self):
        few, many = (counts(1, f"--trips={trips}") for trips in (100, 300))
        self.assert_near(many["operations"], 3 * few["operations"])
        self.assert_near(few["branches"], 100 * PIXELS)
        self.assertEqual((few["divergent_branches"], few["unknown_loops"]), (0, 0))

    def test_a_loop_on_data_diverges_and_counts_as_a_hundred_trips(self):
        found = counts(2)
        self.assert_near(found["unknown_loops"], PIXELS)
        self.assertGreaterEqual(found["divergent_branches"], 99 * PIXELS)
        self.assertEqual(found["divergent_branches"], found["branches"])

    def test_vector_code_has_a_root_for_each_register_and_a_chain_for_each_trip(self):
        found = counts(0)
        lanes = round(PIXELS / found["vector_divisions"])
        self.assertIn(lanes, (4, 8, 16))
        self.assertEqual((found["lane_accesses"], found["chained_steps"]), (0, 0))
        # Each fused product and sum waits for the last, in up to four registers side by side.
        found = counts(1, "--trips=300")
        self.assert_near(found["vector_instructions"], 300 * PIXELS / lanes)
        self.assertIn(round(found["vector_instructions"] / found["chained_steps"]), (1, 2, 4))

    def test_a_gather_counts_by_lanes_unless_only_huge_numbers_reach_it(self):
        self.assertGreaterEqual(counts(3)["lane_accesses"], 0.98 * PIXELS)
        self.assertEqual(counts(5)["lane_accesses"], 0)

    def test_an_array_that_data_indexes_is_replicated(self):
        found = counts(3)
        self.assertEqual((found["replicated_bytes_up"], found["split_bytes_up"]), (PIXELS, 0))
        self.assert_near(found["scattered_accesses"], PIXELS)

    def test_a_histogram_goes_to_the_host_and_the_picture_goes_up_once(self):
        found = counts(4)
        self.assert_near(found["atomic_updates"], PIXELS)
        self.assertEqual(found["split_bytes_up"], PIXELS)
        self.assertEqual(found["reduced_bytes_down"], 4 * 256)
        self.assertEqual((found["launches"], found["waits"]), (2, 1))

    def test_a_bad_request_gets_an_error_and_the_next_an_answer(self):
        requests = ["", "0x5 cpu=100 0.01", "99999x99999 cpu=100 0.01", "9x9 cl9=100 0.01"]
        lines = ask("\n".join([*requests, "9x9 cpu=100 0.001\n"])).splitlines()
        self.assertEqual([line.split("=")[0] for line in lines], 4 * ["error"] + ["seconds"])

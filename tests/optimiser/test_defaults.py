"""A run that leaves its array options alone gets code that has them as constants."""

import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy import ndimage

import support

WEIGH = """
uchar[][] -> uchar[][] filter Weigh(int[][] weights = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}},
                                    int shift = 4, int rows = weights.height) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.height][src.width] dst;
    forall (y, x : dst) {
      int sum = 0;
      for (int i = 0; i < rows; i++)
        for (int j = 0; j < 3; j++) sum += weights[i][j] * src[y + i - 1][x + j - 1];
      dst[y][x] = (uchar)(sum >> shift);
    }
    push(dst);
  }
}"""
PICTURE = support.picture(70, 9)


class Defaults(unittest.TestCase):
    def setUp(self):
        self.source = Path(self.enterContext(tempfile.TemporaryDirectory()), "top.hs")

    def build(self, text):
        self.source.write_text(text)
        return support.build(self.source)

    def test_each_run_gets_its_own_values(self):
        program = self.build(WEIGH)
        usual = np.outer([1, 2, 1], [1, 2, 1])
        for flags, weights, shift in (
            ((), usual, 4),
            (("--shift=5",), usual, 5),
            (("--rows=2",), usual * [[1], [1], [0]], 4),
            (("--weights=0,1,2/3,4,0/1,1,3",), [[0, 1, 2], [3, 4, 0], [1, 1, 3]], 4),
        ):
            sums = ndimage.correlate(PICTURE.astype(int), weights, mode="nearest")
            for devices in ((), support.THREE_WAYS):
                run = support.run(program, *flags, *devices, stdin=support.encode_pnm([PICTURE]))
                self.assertEqual(run.stdout, support.encode_pnm([(sums >> shift).astype("u1")]))

    def test_a_run_that_gives_no_array_has_the_code_that_fixing_it_gives(self):
        program = self.build(WEIGH.replace("i < rows", "i < 3"))
        usual = "weights=1,2,1/2,4,2/1,2,1"

        def work_of(*command):
            run = support.run(*command, "--explain=text", stdin=support.encode_pnm([PICTURE]))
            return re.search(rb"\n  work .*", run.stdout).group()

        fixed = work_of(support.build(self.source, f"-D{usual}"))
        self.assertEqual(work_of(program), fixed)
        self.assertEqual(work_of(program, "--shift=5"), fixed)
        self.assertEqual(work_of(support.HSC, self.source), fixed)
        self.assertNotEqual(work_of(program, f"--{usual}"), fixed)

    def test_structs_and_arrays_of_vectors_reach_every_device(self):
        program = self.build("""struct Curve { uchar floor; float gain; }
            Curve usual() { Curve curve; curve.floor = 9; curve.gain = 0.5; return curve; }
            uchar[][] -> uchar[][] filter Top(Curve curve = usual(),
                                              int2[] steps = {int2(1, 2), int2(3, 4)}) {
              work pop 1 push 1 {
                auto src = pop();
                uchar[src.height][src.width] dst;
                forall (y, x : dst)
                  dst[y][x] = (uchar)(curve.floor + (int)(src[y][x] * curve.gain)
                                      + steps[src[y][x] % steps.length].y);
                push(dst);
              }
            }""")
        for flags, floor, divisor, steps in (
            ((), 9, 2, [2, 4]),
            (("--curve=30,0.25",), 30, 4, [2, 4]),
            (("--steps=0,10/0,20/0,30",), 9, 2, [10, 20, 30]),
        ):
            expected = floor + PICTURE // divisor + np.array(steps, "u1")[PICTURE % len(steps)]
            for devices in ((), support.THREE_WAYS):
                run = support.run(program, *flags, *devices, stdin=support.encode_pnm([PICTURE]))
                self.assertEqual(run.stdout, support.encode_pnm([expected]))

    def test_a_default_that_does_not_compile_leaves_the_option_usable(self):
        program = self.build("""void -> int filter Top(int[] some = {1}) {
            init { assert(some.length == 2); }
            work push 1 { push(some[some.length - 1]); }
        }""")
        run = support.run(program, "--some=5,6", "-i", 1)
        self.assertEqual(support.decode_raw(run.stdout, np.int32).tolist(), [6])
        self.assertIn(b"assert", support.run(program, "-i", 1, status=1).stderr)

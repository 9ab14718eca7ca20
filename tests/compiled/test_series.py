"""A host loop that updates the same rows again and again is run a block of rows at a time."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

WAYS = (
    ("--devices", "cpu", "--threads", "1"),
    ("--devices", "cpu", "--threads", "3"),
    support.THREE_WAYS,
)

# The order of the updates shows in the result. `stray` makes the second loop fault.
PROGRAM = """
uchar[][] -> ushort[][] filter Main(int outer = 1, int inner = 1, int stray = 0) {
  work pop 1 push 1 {
    auto src = pop();
    uint[src.height][src.width] state;
    for (int j = 0; j < outer; j++) {
      for (int i = 0; i < inner; i++) {
        int[src.height][src.width] gap;
        forall (y, x : gap) gap[y][x] = clamped(src)[y + j][x - i] * src[y][x] % 251;
        forall (y, x : state)
          state[y][x] = state[y][x] * 3 + clamped(gap)[y - 1][x] + clamped(gap)[y + 2][x];
      }
    }
    int[4] table = {5, 7, 11, 13};
    for (int k = 0; k < outer; k++)
      forall (y, x : state) state[y][x] = state[y][x] * table[k % 4 + stray * (y & 4)] + k;
    ushort[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (ushort)(state[y][x] >> 9);
    push(dst);
  }
}
"""


def shifted(image, down, across):
    rows, columns = (np.arange(size) for size in image.shape)
    return image[(rows + down).clip(0, rows[-1])][:, (columns + across).clip(0, columns[-1])]


def expected(image, outer, inner):
    image = image.astype(np.uint32)
    state = np.zeros_like(image)
    for j, i in np.ndindex(outer, inner):
        gap = shifted(image, j, -i) * image % 251
        state = state * 3 + shifted(gap, -1, 0) + shifted(gap, 2, 0)
    for k in range(outer):
        state = state * (5, 7, 11, 13)[k % 4] + k
    return (state >> 9).astype(np.uint16)


class Series(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.source = Path(folder.name, "series.hs")
        cls.source.write_text(PROGRAM)
        cls.program = support.build(cls.source)

    def test_the_loop_is_one_series(self):
        self.assertIn(b"hs_launch_series", support.run(support.HSC, "--emit=c", self.source).stdout)

    def test_results_are_those_of_one_launch_after_another(self):
        # Several blocks of rows; more launches than a series holds; none; and a tiny picture.
        for size, outer, inner in (
            ((1500, 1201), 2, 3),
            ((300, 200), 9, 15),
            ((300, 200), 3, 0),
            ((5, 3), 2, 2),
        ):
            image = support.picture(*size)
            options = ("--outer", outer, "--inner", inner)
            for way in WAYS:
                with self.subTest(size=size, outer=outer, inner=inner, way=way):
                    run = support.run(
                        self.program, *way, *options, stdin=support.encode_pnm([image])
                    )
                    (actual,) = support.decode_pnm(run.stdout)
                    support.assert_same(actual, expected(image, outer, inner))

    def test_a_fault_is_reported(self):
        data = support.encode_pnm([support.picture(300, 200)])
        for way in WAYS:
            with self.subTest(way):
                run = support.run(
                    self.program, *way, "--outer=3", "--stray=1", stdin=data, status=1
                )
                self.assertRegex(run.stderr.decode(), r"series.hs:16\b")
                self.assertEqual(run.stdout, b"")

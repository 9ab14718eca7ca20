"""More items than 32 bits can count, in one queue or in one stream. Some take 7 GB of memory."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

MANY = 2_300_000_000
FILTERS = f"""
uchar -> uchar filter Flood {{ work pop 1 push * {{
  int first = pop();
  for (long i = 0; i < {MANY}; i++) push((uchar)(i % 251 + first));
}} }}
uchar -> uchar filter Next {{ work peek 2 pop 1 push 1 {{ push((uchar)(peek(1) + 1)); pop(); }} }}
uchar -> uchar filter Top8 {{ work pop 1 push 1 {{ push((uchar)(pop() + (iter() >> 24))); }} }}
uchar -> long filter Sum {{
  long sum, count;
  work pop 1 {{ sum += pop() * (count++ % 7); }}
  finish push 2 {{ push(sum); push(count); }}
}}
uchar -> long filter Drain {{
  work pop * {{ while (pop() != 255) {{}} }}
  finish push 2 {{
    push(remaining());
    long count;
    for (; remaining() > 0; count++) pop();
    push(count);
  }}
}}
"""


def weights_below(count):
    """The sum of i % 7."""
    return count // 7 * 21 + sum(range(count % 7))


class LargeCounts(unittest.TestCase):
    def output(self, body, feeder="printf '\\001'"):
        source = Path(self.enterContext(tempfile.TemporaryDirectory()), "a.hs")
        source.write_text(f"{FILTERS}\nuchar -> long pipeline Top {{ {body} }}")
        command = ("sh", "-c", f'{feeder} | "$0" --input-format=raw', support.build(source))
        return np.frombuffer(support.run(*command).stdout, np.int64).tolist()

    def test_firings(self):
        run = 1 << 24
        ends = [*range(0, MANY, run), MANY]
        total = sum(
            index * (weights_below(ends[index + 1]) - weights_below(ends[index]))
            for index in range(len(ends) - 1)
        )
        self.assertEqual(
            self.output("add Top8; add Sum;", f"head -c {MANY} /dev/zero"), [total, MANY]
        )

    if support.LARGE:

        def test_pushes_of_one_firing(self):
            count, period = MANY - 1, [((i + 1) % 251 + 2) * (i % 7) for i in range(251 * 7)]
            total = count // len(period) * sum(period) + sum(period[: count % len(period)])
            self.assertEqual(self.output("add Flood; add Next; add Sum;"), [total, count])

        def test_items_that_remain_for_a_finish(self):
            self.assertEqual(self.output("add Flood; add Drain;"), [2**31 - 1, MANY])

"""Feedback, dynamic rates, messages, finish and further files, where an input ends."""

import functools
import itertools
import tempfile
import unittest
from pathlib import Path

import numpy as np

from support import build, decode_raw, encode_raw, interpret, run

# Each branch sees the whole input, and writes a file of its own.
BRANCHES = """
int -> int filter Add { work pop 2 push 1 { push(pop() + pop()); } }

int -> int filter RunLengths {
  work pop * push 2 {
    int item = pop();
    int length = 1;
    for (; peek(0) == item; length++) pop();
    push(length);
    push(item);
  }
  finish push 2 { if (remaining() > 0) { push(remaining()); push(pop()); } }
}

int -> int filter Blocks {
  work pop 3 push 1 { push(pop() + pop() + pop()); }
  finish push 1 { if (remaining() > 0) push(pop() + (remaining() > 0 ? pop() : 0)); }
}

int -> int filter Scale {
  int by = 1;
  handler set(int value) { by = value; }
  work pop 1 push 1 { push(by * pop()); }
}

int -> int filter Foresee(portal<Scale> target) {
  work pop 1 push 1 { target.set(peek(0)) [-2 : -2]; push(pop()); }
}

int -> void splitjoin Main(String other, String folder = ".") {
  portal<Scale> ahead;
  split duplicate;
  add pipeline { add RunLengths; add FileWriter<int>(folder + "/runs.raw"); }
  add pipeline { add Blocks; add Blocks; add FileWriter<int>(folder + "/blocks.raw"); }
  add pipeline {
    add feedbackloop { join roundrobin; body Add; split duplicate; enqueue (int)input_rate(); }
    add FileWriter<int>(folder + "/totals.raw");
  }
  add pipeline {
    add Foresee(ahead);
    add Scale to ahead;
    add FileWriter<int>(folder + "/ahead.raw");
  }
  add pipeline {
    add splitjoin {
      split roundrobin(1, 0);
      add Identity;
      add FileReader<int>(other);
      join roundrobin;
    }
    add Add;
    add FileWriter<int>(folder + "/sums.raw");
  }
  join roundrobin(0);
}
"""


def block_sums(items):
    return [sum(items[start : start + 3]) for start in range(0, len(items), 3)]


def expected_files(items, other, rate):
    runs = [(len(list(group)), item) for item, group in itertools.groupby(items)]
    # An item is scaled by the one two places on. The last two keep the last factor.
    last = len(items) - 1
    return {
        "runs": [number for pair in runs for number in pair],
        "blocks": block_sums(block_sums(items)),
        "totals": [rate + total for total in itertools.accumulate(items)],
        "ahead": [item * items[min(at + 2, last)] for at, item in enumerate(items)],
        "sums": [one + two for one, two in zip(items, other, strict=False)],
    }


class Branches(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.source = self.folder / "branches.hs"
        self.source.write_text(BRANCHES)

    def check(self, runner):
        random = np.random.default_rng(1)
        for count, other_count in ((1, 5), (2, 1), (20, 7), (5000, 6000)):
            items = random.integers(1, 4, count).tolist()
            other = random.integers(100, size=other_count).tolist()
            (self.folder / "other.raw").write_bytes(encode_raw(np.array(other, np.int32)))
            runner(
                *("--input-format", "raw", "--input-rate", 8000),
                *("--other", self.folder / "other.raw", "--folder", self.folder),
                stdin=encode_raw(np.array(items, np.int32)),
            )
            for name, expected in expected_files(items, other, 8000).items():
                written = decode_raw((self.folder / f"{name}.raw").read_bytes(), np.int32)
                self.assertEqual(written.tolist(), expected, f"{name} of {count} items")

    def test_interpreted(self):
        self.check(functools.partial(interpret, self.source))

    def test_compiled(self):
        program = build(self.source)
        for batch in ((), ("--batch", 1)):
            self.check(functools.partial(run, program, *batch))

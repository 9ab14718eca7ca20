"""Feedback, dynamic rates, messages, finish and further files, where an input ends."""

import functools
import itertools
import select
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

from support import HSC, TIMEOUT, build, decode_raw, encode_raw, interpret, run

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


class Interpreter(unittest.TestCase):
    def write(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        source = Path(folder.name, "program.hs")
        source.write_text(text)
        return source

    def test_a_waiting_firing_does_not_hold_up_earlier_output(self):
        source = self.write("""int -> int filter Sums {
          work pop * push 1 {
            int sum = 0;
            for (int left = pop(); left > 0; left--) sum += pop();
            push(sum);
          }
        }""")
        formats = ("--input-format", "txt", "--output-format", "txt")
        command = [HSC, "run", "--interpret", source, *formats]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            process.stdin.write(b"2\n10\n20\n3\n1\n")
            process.stdin.flush()
            self.assertTrue(select.select([process.stdout], [], [], TIMEOUT)[0])
            self.assertEqual(process.stdout.readline(), b"30\n")
            self.assertEqual(process.communicate(b"2\n3\n9\n")[0], b"6\n")

    def test_native_functions_take_scalars_and_arrays(self):
        source = self.write("""
          native C { double ldexp(double x, int power); void bzero(uchar[] bytes, ulong count); }
          void -> void filter Main {
            double twelve = C.ldexp(1.5, 3);
            work {
              uchar[3] bytes = {1, 2, 3};
              C.bzero(bytes, 2);
              println(twelve + " " + bytes[1] + " " + bytes[2]);
            }
          }""")
        self.assertEqual(interpret(source, "-i", 1).stdout, b"12.000000 0 3\n")

    def test_a_slow_setup_can_still_decide_a_rate(self):
        source = self.write("""
          void -> int filter Main {
            int count;
            init { for (int k = 0; k < 1200000; k++) if (k % 400000 == 0) count++; }
            work push count { for (int k = 0; k < count; k++) push(k); }
          }""")
        output = interpret(source, "-i", 1, "--output-format", "raw").stdout
        self.assertEqual(decode_raw(output, np.int32).tolist(), [0, 1, 2])

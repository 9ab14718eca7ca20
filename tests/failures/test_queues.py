"""A long queue takes about the memory of its items, and one that never stops growing is named."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

# It leaves 200 MB for a queue.
CAP = ("sh", "-c", 'ulimit -v 800000 && MALLOC_ARENA_MAX=1 exec "$@"', "capped")
FILTERS = """
int -> int filter Add(int k) { work pop 1 push 1 { push(pop() + k); } }
int -> int filter Late(int n) {
  prework push n { for (int i = 0; i < n; i++) push(-i); }
  work pop 1 push 1 { push(pop()); }
}
int -> int filter Odd { work pop 1 push * { int v = pop(); if (v % 2 != 0) push(v); } }
int -> int filter Wide(int k) { work pop 1 push 64 {
  int v = pop();
  for (int i = 0; i < 64; i++) push(v + i * k);
} }
int -> int[] filter Frame(int n) { work pop 1 push 1 { int[n] a; a[0] = pop() + 1; push(a); } }
int -> int[] filter NoFrame { work pop 1 push * { int[1] a; if (pop() == 1) push(a); } }
int[] -> int filter Length { work pop 1 push 1 { push(pop().length); } }
int -> int filter Listen {
  long4 heard;
  handler hear(long4 news) { heard += news; }
  work pop 1 push 1 { push(pop() + (int)heard.x); }
}
int -> int filter Shout(portal<Listen> target) { work pop 1 push 1 {
  while (peek(0) == 0) target.hear(1);
  push(pop());
} }
"""


def beside(*branches):
    adds = " ".join(f"add {branch};" for branch in branches)
    return f"add splitjoin {{ split duplicate; {adds} join roundrobin; }}"


def alone(work, kind="int"):
    return f"add {kind} -> int filter {{ work pop * push * {{ {work} }} }}"


QUEUE = r"the queue from \w+ to \w+ has grown to \d+ MB, which "
ANY_QUEUE = r"a queue has grown to \d+ items"
FIRING = r"the items of one firing of \w+ have grown to \d+ MB"
PRINTS = r"the prints of one firing of \w+ have grown"
# On zeros. Each has its flags and its message.
ENDLESS = {
    "items": (beside("Add(1)", "Odd"), (), QUEUE + "is half"),
    "a trickle of items": (beside("Wide(1)", "Odd"), ("--batch=1",), QUEUE + "is half"),
    "several queues": (
        beside(*(f"Wide({k})" for k in range(5)), "Odd"),
        (),
        QUEUE + "with the others",
    ),
    "tiny frames": (beside("Frame(1)", "NoFrame") + " add Length;", (), QUEUE + "is half"),
    "pops": (alone("while (pop() == 0) {} push(1);"), (), FIRING),
    "pops of frames": (
        "add Frame(50000);" + alone("while (pop()[0] == 1) {} push(1);", "int[]"),
        (),
        FIRING,
    ),
    "pushes": (alone("while (peek(0) == 0) push(1); pop();"), (), FIRING),
    "prints": (alone(f'while (pop() == 0) print("{"x" * 5000}");'), (), PRINTS),
    "messages": (
        "portal<Listen> p; add Shout(p); add Listen to p;",
        (),
        r"the messages that wait for Listen have grown to \d+ MB",
    ),
}


class QueueTest(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.source = self.folder / "a.hs"

    def write(self, body):
        self.source.write_text(f"{FILTERS}\nint -> int pipeline Top {{ {body} }}")

    def build(self, body):
        self.write(body)
        support.run(support.HSC, self.source, "-o", self.folder / "a")
        return self.folder / "a"

    def check_delay(self, delay, runs, cap=()):
        """Add's results wait for `delay` firings."""
        program = self.build(beside("Add(7)", f"Late({delay})"))
        items = np.random.default_rng(1).integers(-9999, 9999, 2 * delay + 77, np.int32)
        late = np.concatenate([-np.arange(delay, dtype=np.int32), items])
        expected = np.stack([items + 7, late[: len(items)]], 1).ravel()
        for flags in runs:
            with self.subTest(flags):
                command = (*cap, program, "--input-format=raw", *flags.split())
                output = support.run(*command, stdin=items.tobytes()).stdout
                support.assert_same(np.frombuffer(output, np.int32), expected)


class Merging(QueueTest):
    def test_items_keep_their_order_wherever_they_were_made(self):
        places = ("--devices=cpu", "--split=cl0=1", "--split=cpu=1,cl0=1,cl1=1")
        self.check_delay(1500, [f"{place} --batch={n}" for place in places for n in (1, 7)])


class UnderACap(QueueTest):
    def refusal(self, *command):
        files = ("--input-format=raw", "--output-format=raw", "/dev/zero", "/dev/null")
        quiet = ("sh", "-c", 'exec "$@" >/dev/null', "quiet")
        return support.run(*CAP, *quiet, *command, *files, status=1).stderr.decode()

    def test_a_long_delay_with_one_item_in_a_batch(self):
        self.check_delay(300_000, ["--devices=cpu --threads=2 --batch=1"], CAP)

    def test_growth_without_end(self):
        for name, (body, flags, message) in ENDLESS.items():
            with self.subTest(name):
                command = (self.build(body), "--devices=cpu", "--threads=2", *flags)
                self.assertRegex(self.refusal(*command), message)

    def test_growth_without_end_in_the_interpreter(self):
        for name, (body, _, _) in ENDLESS.items():
            with self.subTest(name):
                self.write(body)
                message = self.refusal(support.HSC, "run", "--interpret", self.source)
                self.assertRegex(message, PRINTS if name == "prints" else ANY_QUEUE)

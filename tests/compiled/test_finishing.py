"""What a finish pushes meets loops and messages alike in the interpreter and in compiled code."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

HELD = """
int -> int filter Speak(portal<Listen> target) {
  work pop 1 push 1 { target.hear(peek(0)); push(pop()); }
}
int -> int filter Flush {
  work pop 1 push 1 { push(pop()); }
  finish push 3 { push(-1); push(-2); push(-3); }
}
int -> int filter Listen {
  int heard;
  handler hear(int news) { heard = news; }
  work pop 1 push 1 { push(1000 * heard + pop()); }
}
int -> int pipeline Top {
  portal<Listen> target;
  add Speak(target); add Flush; add Listen to target;
}"""

# To fill Window, Twice and Thrice fire once each, which is no whole firing of the two as one.
FUSED = """
int -> int filter Twice { work pop 1 push 2 { push(peek(0)); push(pop() + 100); } }
int -> int filter Thrice {
  work pop 1 push 3 { for (int k = 0; k < 3; k++) push(10 * peek(0) + k); pop(); }
}
int -> int filter Left {
  work pop 1 push 1 { push(pop()); }
  finish push 3 { for (int k = 0; k < 3; k++) push(remaining()); }
}
int -> int filter Window { work peek 3 pop 1 push 1 { push(pop()); } }
int -> int pipeline Top { add Twice; add Thrice; add Left; add Window; }"""

# After the last item, the joiner still takes one from Key.
KEYED = """
int -> int filter Pair { int n; work pop 1 push 2 { push(peek(0)); n += pop(); push(n); } }
void -> int filter Key { work push 1 { push(-7); } }
int -> int filter Scale(int k) { work pop 1 push 1 { push(k * pop()); } }
int -> int filter Last { work pop 1 push 1 { push(pop()); } finish push 1 { push(99); } }
int -> int pipeline Top {
  add Pair;
  add splitjoin {
    split roundrobin(0, 1, 1); add Key; add Scale(10); add Scale(100); join roundrobin;
  }
  add Last;
}"""

# Only the finish breaks the rule that a program with no input runs whole steady states.
ODD_ONE = """
void -> int filter Ones { int n; work push 1 { push(++n); } }
int -> int filter Last { work pop 1 push 1 { push(pop()); } finish push 1 { push(99); } }
int -> int filter Scale(int k) { work pop 1 push 1 { push(k * pop()); } }
void -> int pipeline Top {
  add Ones; add Last;
  add splitjoin { split roundrobin; add Scale(10); add Scale(100); join roundrobin; }
}"""

DRY = """
int -> int filter Late {
  work pop 1 { pop(); }
  finish push 9 { for (int i = 0; i < 9; i++) push(i); }
}
int -> int filter Greedy { work pop * push * { push(peek(5)); pop(); } }
int -> int pipeline Top {
  add Late;
  add feedbackloop { join roundrobin; body Greedy; split duplicate; }
}"""

# The receiver waits for items that only its own results could bring round the loop.
KNOT = """
int -> int filter Late { work pop 1 { pop(); } finish push 2 { push(7); push(8); } }
int -> int filter Speak(portal<Listen> target) {
  work pop 1 push 1 { target.hear() [-7 : -7]; push(pop()); }
}
int -> int filter Listen { handler hear() {} work pop 1 push 1 { push(pop()); } }
int -> int pipeline Top {
  add Late;
  add feedbackloop {
    join roundrobin;
    body Identity<int>;
    loop pipeline { portal<Listen> target; add Speak(target); add Listen to target; }
    split roundrobin;
    enqueue 1;
    enqueue 2;
  }
}"""


# Each receiver waits for a sender that waits for the other. The loop is sound.
CROSSED = """
int -> int filter Listen { handler hear() {} work pop 1 push 1 { push(pop()); } }
int -> int filter Speak(portal<Listen> target, int latency) {
  work pop 1 push 1 { target.hear() [latency : latency]; push(pop()); }
}
int -> int pipeline Top {
  portal<Listen> first;
  portal<Listen> second;
  add Listen to first;
  add Speak(second, -2);
  add Listen to second;
  add Speak(first, 0);
  add feedbackloop {
    join roundrobin;
    body Identity<int>;
    loop Identity<int>;
    split roundrobin;
    enqueue 1;
  }
}"""


# The last item on the back edge would bring the joiner in the body no nearer to a firing.
SHORT = """
int -> int filter Take(int window, int taken, int given) {
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) push(peek(window - 1));
    for (int k = 0; k < taken; k++) pop();
  }
}
int -> int filter Vague { work pop * push * { push(peek(1)); pop(); } }
void -> int filter Burst { work push * { for (int left = iter() % 3; left > 0; left--) push(1); } }
int -> int feedbackloop Top {
  join roundrobin;
  body pipeline {
    add Take(8, 3, 2);
    add splitjoin {
      split roundrobin(1, 0, 2);
      add Take(6, 1, 1);
      add Burst;
      add Take(2, 1, 1);
      join roundrobin(1, 1, 2);
    }
  }
  loop pipeline { add Vague; add Take(160, 160, 63); }
  split duplicate;
  for (int i = 0; i < 20; i++) enqueue i;
}"""


# Five items could never make Rest fire, but its finish would count them.
LEAKY = """
int -> int filter Add { work pop 2 push 1 { push(pop() + pop()); } }
int -> int filter Leak { work pop 1 push * { int item = pop(); if (iter() < 2) push(item); } }
int -> int filter Rest {
  work pop 100 { for (int i = 0; i < 100; i++) pop(); }
  finish push 1 { push(remaining()); }
}
int -> int pipeline Top {
  add feedbackloop { join roundrobin; body Add; loop Leak; split duplicate; enqueue 0; }
  add Rest;
}"""


SUMS = """
int -> int feedbackloop Top {
  join roundrobin;
  body int -> int filter { work pop 2 push 1 { push(pop() + pop()); } }
  loop int -> int filter { work pop 1 push 1 { push(pop()); } finish push 1 { push(100); } }
  split duplicate;
  enqueue 0;
}"""


PAIRS = """
int -> int filter Top {
  work pop * push 1 { push(pop() + pop()); }
  finish push 1 { push(remaining()); }
}"""


# Nothing but its finish would get an item out of Total, however far Count went.
UNFED = """
void -> int filter Count { work push 1 { push(iter()); } }
int -> int filter Total { int sum; work pop 1 { sum += pop(); } finish push 1 { push(sum); } }
int -> int filter Greedy { work pop * push * { push(peek(5)); pop(); } }
int -> int splitjoin Top {
  split roundrobin(1, 0);
  add feedbackloop { join roundrobin; body Greedy; split duplicate; }
  add pipeline { add Count; add Total; }
  join roundrobin;
}"""


BESIDE = """
void -> int filter Count { work push 1 { push(iter()); } }
int -> int filter Triple { work pop 1 push 1 { push(3 * pop()); } }
int -> int filter Odd { work pop 1 push * { int item = pop(); if (item % 2 == 1) push(item); } }
int -> int splitjoin Top {
  split roundrobin(1, 0);
  add Identity<int>;
  add pipeline { add Count; add Triple; add Odd; }
  join roundrobin;
}"""


class Finishing(unittest.TestCase):
    def outcomes(self, text, *arguments, status=0, items=5):
        source = Path(self.enterContext(tempfile.TemporaryDirectory()), "top.hs")
        source.write_text(text)
        stdin = support.encode_raw(np.arange(1, items + 1, dtype=np.int32))
        for command in ([support.HSC, "run", "--interpret", source], [support.build(source)]):
            yield support.run(*command, *arguments, stdin=stdin, status=status)

    def test_a_receiver_waits_for_a_sender_that_only_a_limit_has_stopped(self):
        whole = [1001, 2002, 3003, 4004, 5005, 4999, 4998, 4997]
        for arguments, expected in (([], whole), (["-i", "2"], whole[:2])):
            for result in self.outcomes(HELD, *arguments):
                self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), expected)

    def test_fusion_leaves_a_finish_no_more_items_under_a_limit(self):
        for result in self.outcomes(FUSED, "-i", "1"):
            expected = [10, 11, 12, 1010, 1011, 1012, 20, 21, 1]
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), expected)

    def test_a_source_among_fused_filters_gives_its_last_item(self):
        for result in self.outcomes(KEYED, items=2):
            expected = [-7, 10, 100, -7, 20, 300, -7, 99]
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), expected)

    def test_fused_filters_pass_on_a_part_of_a_round_from_a_finish(self):
        for result in self.outcomes(ODD_ONE, "-i", "1", "--output-format=raw"):
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), [10, 200, 990])

    def test_a_loop_that_would_ask_for_ever_more_ends_with_them(self):
        for result in self.outcomes(KNOT):
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), [7, 8])

    def test_a_loop_that_runs_dry_on_them_has_stalled(self):
        for result in self.outcomes(DRY, status=1):
            self.assertIn(b"has stalled", result.stderr)

    def test_messages_that_wait_for_each_other_have_stalled_beside_a_loop(self):
        for result in self.outcomes(CROSSED, status=1):
            self.assertRegex(result.stderr, rb"top.hs:\d+:\d+: error: the program has stalled")

    def test_a_loop_with_too_few_items_left_has_stalled(self):
        for result in self.outcomes(SHORT, status=1, items=700):
            self.assertIn(b"has stalled", result.stderr)

    def test_a_stall_that_only_a_finish_would_show_is_reported_at_its_loop(self):
        for result in self.outcomes(LEAKY, status=1):
            self.assertIn(b"top.hs:9:3: error: the program has stalled", result.stderr)

    def test_a_loop_that_runs_dry_on_its_last_item_has_ended(self):
        for result in self.outcomes(LEAKY, items=3):
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), [3])

    def test_a_finish_in_a_loop_lets_no_input_past_the_limit(self):
        for result in self.outcomes(SUMS, "-i", "2"):
            self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), [1, 3])

    def test_a_limit_ends_the_input_of_a_dynamic_filter_after_its_last_pop(self):
        for items, expected in ((5000, [3, 7, 0]), (3, [3, 1])):
            for result in self.outcomes(PAIRS, "-i", "2", items=items):
                self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), expected)

    def test_a_stall_is_reported_beside_a_source_that_only_a_finish_would_pass_on(self):
        for result in self.outcomes(UNFED, status=1):
            self.assertIn(b"top.hs:7:3: error: the program has stalled", result.stderr)

    def test_a_source_beside_a_short_input_runs_little_further_than_is_needed(self):
        source = Path(self.enterContext(tempfile.TemporaryDirectory()), "top.hs")
        source.write_text(BESIDE)
        stdin = support.encode_raw(np.arange(1, 4, dtype=np.int32))
        result = support.run(support.build(source), "--split=cl0=1", "--stats", stdin=stdin)
        self.assertEqual(support.decode_raw(result.stdout, np.int32).tolist(), [1, 3, 2, 9, 3, 15])
        device = next(line for line in result.stderr.splitlines() if line.startswith(b"cl0"))
        self.assertIn(int(device.split()[-1]), range(24, 1000))  # the bytes that came down

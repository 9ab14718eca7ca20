"""Programs with input, and options that are fixed at compile time, in the interpreter."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

from support import HSC, decode_raw, encode_raw, interpret, run

RAW = ("--input-format", "raw", "--output-format", "raw")
FILTERS = """
int->int filter Sum(int n) {
  work peek n pop 1 push 1 {
    int sum = 0;
    for (int k = 0; k < n; k++) sum += peek(k);
    push(sum);
    pop();
  }
}
int->int filter Scale(int by) { work pop 1 push 1 { push(by * pop()); } }
int->int filter Pairs { work pop 2 push 1 { push(pop() + pop()); } }
"""


class ProgramTest(unittest.TestCase):
    def write(self, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        source = Path(folder.name, "program.hs")
        source.write_text(FILTERS + text)
        return source


class EndOfInput(ProgramTest):
    def stream(self, body, items, *arguments, status=0):
        """Runs a pipeline's body over ints. Returns its items, and the words that it printed."""
        source = self.write(f"int->int pipeline Main {{ {body} }}")
        data = encode_raw(np.array(items, np.int32))
        process = interpret(source, *RAW, *arguments, stdin=data, status=status)
        return decode_raw(process.stdout, np.int32).tolist(), process.stderr.decode().split()

    def test_a_window_shortens_the_stream(self):
        output, _ = self.stream("add Sum(64);", range(1000))
        self.assertEqual(output, np.convolve(range(1000), np.ones(64, int), "valid").tolist())

    def test_a_firing_that_runs_out_has_no_effect(self):
        self.assertEqual(self.stream("add Pairs;", [1, 2, 3, 4, 5])[0], [3, 7])

    def test_a_partial_round_is_delivered(self):
        body = """add splitjoin {
          split roundrobin(2, 3); add Scale(1); add Scale(-1); join roundrobin(2, 3);
        }"""
        self.assertEqual(self.stream(body, range(1, 9))[0], [1, 2, -3, -4, -5, 6, 7, -8])

    def test_a_joiner_stops_at_the_first_branch_that_is_dry(self):
        body = "add splitjoin { split duplicate; add Scale(1); add Sum(3); join roundrobin; }"
        self.assertEqual(self.stream(body, [1, 2, 3, 4])[0], [1, 6, 2, 9, 3])

    def test_another_source_fires_only_as_far_as_needed(self):
        body = """add splitjoin {
          split roundrobin(0, 1);
          add void->int filter { work push 1 { println(iter()); push(100 * iter()); } }
          add Scale(1);
          join roundrobin;
        }
        add Pairs;"""
        self.assertEqual(self.stream(body, [1, 2, 3]), ([1, 102, 203], ["0", "1", "2"]))

    def test_a_printing_sink_gets_all_it_can(self):
        body = """add splitjoin {
          split duplicate;
          add Sum(3);
          add int->void filter { work pop 1 { println(pop()); } }
          join roundrobin(1, 0);
        }
        add Pairs;"""
        self.assertEqual(self.stream(body, range(5)), ([9], ["0", "1", "2", "3", "4"]))

    def test_iterations_limit_a_program_with_input(self):
        self.assertEqual(self.stream("add Sum(2); add Pairs;", range(99), "-i", 2)[0], [4, 12])

    def test_items_before_a_fault_are_delivered(self):
        body = """add int->int filter { work pop 1 push 2 { push(0); push(12 / pop()); } }
        add Scale(2);"""
        output, printed = self.stream(body, [3, 4, 0, 6], status=1)
        self.assertEqual(output, [0, 8, 0, 6])
        self.assertIn("division by zero", " ".join(printed))


class FixedOptions(ProgramTest):
    def is_fixed(self, body):
        """Whether `n`, which has no default, must be known at compile time."""
        source = self.write(f"int->int pipeline Main(int n) {{ {body} }}")
        process = run(HSC, "--check", source, status=None)
        if process.returncode != 0:
            self.assertIn(b"-D n=", process.stderr)
            run(HSC, "--check", "-D", "n=2", source)
        return process.returncode != 0

    def test_options_that_decide_the_graph(self):
        for body in [
            "add Sum(n);",
            "int m = 1; if (n > 1) m = 2; add Sum(m);",
            "if (n > 1) add Pairs; add Pairs;",
            "for (int k = 0; k < 4; k++) { add Pairs; if (k == n) break; }",
            "for (int k = 0; k < 4; k++) { if (k == n) continue; add Pairs; }",
            "int m = 1; for (;; m++) if (m >= n) break; add Sum(m);",
            "int[2] a = {1, 1}; a[n % 2] = 3; add Sum(a[1]);",
            "int[n] a; add Sum(a.length);",
            "add splitjoin { split roundrobin(n); add Pairs; join roundrobin; }",
            "add int->int[n] filter { work pop 1 push 1 { int[n] a; pop(); push(a); } }"
            "add int[n]->int filter { work pop 1 push 1 { push(pop()[0]); } }",
        ]:
            with self.subTest(body):
                self.assertTrue(self.is_fixed(body))

    def test_options_that_do_not(self):
        for body in [
            "add Scale(n);",
            'assert(n > 0, "positive"); add Pairs;',
            "int m = n; m = 3; add Sum(m);",
            "int m; for (int k = 0; k < n; k++) m += k; add Scale(m);",
            "for (int k = 0; k < 4; k++) { add Sum(k + 1); if (k == n) continue; println(k); }",
            "int[2] a; a[0] = n; add Sum(a.length);",
        ]:
            with self.subTest(body):
                self.assertFalse(self.is_fixed(body))

    def test_bad_definitions(self):
        source = self.write("int->int pipeline Main(uchar level = 1) { add Scale(level); }")
        for definition, words in [
            ("levle=2", b"did you mean 'level'"),
            ("level=256", b"not a value of type uchar"),
            ("level=-1", b"not a value of type uchar"),
            ("level=2x", b"not a value of type uchar"),
        ]:
            with self.subTest(definition):
                process = run(HSC, "--check", "-D", definition, source, status=None)
                self.assertNotEqual(process.returncode, 0)
                self.assertIn(words, process.stderr)

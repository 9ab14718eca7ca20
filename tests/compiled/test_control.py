"""Each program in control/ writes the interpreter's files and prints its lines, when compiled.

A program takes ints and writes its files into `--folder`, one for each thing that it tries, so that
no joiner hides an item too many or too few. Lines with one first word keep their order. A comment
line `// arguments: ...` makes a run with those.
"""

import re
import shlex
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

# The input's length, and more arguments.
RUNS = [
    (1, []),
    (44, ["--batch", "1"]),
    (301, []),
    (302, ["--batch", "3", "--threads", "1"]),
    (300, ["-i", "0"]),
    (300, ["-i", "2"]),
]


def results(command, length):
    items = np.random.default_rng(length).integers(-(10**6), 10**6, length, np.int32)
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["--folder", folder, "--input-format", "raw"]
        printed = support.run(*command, *arguments, stdin=support.encode_raw(items)).stdout
        files = {path.name: np.fromfile(path, np.int32).tolist() for path in Path(folder).iterdir()}
    return files, sorted(printed.decode().splitlines(), key=lambda line: line.split()[0])


class Control(unittest.TestCase):
    parallel = True

    def check(self, source):
        builds = [[]] + ([["-O0"]] if support.LARGE else [])
        programs = [support.build(source, *flags) for flags in builds]
        for line in re.findall(r"^// arguments: (.*)$", source.read_text(), re.MULTILINE) or [""]:
            for length, more in RUNS:
                arguments = [*shlex.split(line), *more]
                interpreter = [support.HSC, "run", "--interpret", source, *arguments]
                files, lines = results(interpreter, length)
                if length > 300:
                    self.assertTrue(files and all(len(set(items)) > 9 for items in files.values()))
                for program in programs:
                    actual_files, actual_lines = results([program, *arguments], length)
                    for name in files | actual_files:
                        with self.subTest(name, length=length, arguments=arguments):
                            self.assertEqual(actual_files[name], files[name])
                    with self.subTest("lines", length=length, arguments=arguments):
                        self.assertEqual(actual_lines, lines)


class Code(unittest.TestCase):
    def write(self, name, text):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, name)
        path.write_text(text)
        return path

    def serial_functions(self, source):
        code = support.run(support.HSC, "--emit=c", source).stdout.decode()
        return re.findall(r"^static int hs_work.*?^}", code, re.MULTILINE | re.DOTALL)

    def test_a_thousand_instances_share_a_function_that_needs_no_runtime(self):
        text = """
        float->float filter Ring(float weight) {
          float[40] ring;
          int at;
          work peek 20 pop 1 push 1 {
            ring[at] += weight * pop(); at = (at + 1) % 40; push(ring[at]);
          }
        }
        float->float pipeline Main { for (int k = 0; k < 1000; k++) add Ring(k + 0.5); }"""
        [function] = self.serial_functions(self.write("many.hs", text))
        self.assertNotIn("context", function)

    def test_an_echo_is_one_serial_function(self):
        text = """
        float->float feedbackloop Echo {
          join roundrobin;
          body float->float filter { work pop 2 push 1 { push(pop() + 0.5 * pop()); } }
          split duplicate;
          for (int k = 0; k < 4410; k++) enqueue 0.0;
        }"""
        source = self.write("echo.hs", text)
        self.assertEqual(len(self.serial_functions(source)), 1)
        self.assertNotIn(b"HS_JOIN", support.run(support.HSC, "--emit=c", source).stdout)

    def test_native_functions_take_rows_and_may_have_any_name(self):
        program = """
        native C { void fill(int[] items, int count, boolean adds); long start(uchar x); }
        void->void filter Main {
          int[4] kept;
          int[3][2] rows;
          init { C.fill(kept, 4, true); }
          work {
            int[5] own;
            C.fill(own, 5, false);
            C.fill(rows[1], 2, true);
            println(own[4] + kept[3] + " " + rows[1][1] + " " + C.start(7));
          }
        }"""
        functions = """
        void fill(int *items, int count, _Bool adds) {
          for (int i = 0; i < count; i++) items[i] += i + 100 * adds;
        }
        long start(unsigned char x) { return 1000L * x; }"""
        sources = [self.write("native.hs", program), self.write("functions.c", functions)]
        built = sources[0].with_name("native")
        support.run(support.HSC, *sources, "-o", built)
        self.assertEqual(support.run(built, "-i", "2").stdout, b"107 101 7000\n107 202 7000\n")


for path in sorted(Path(__file__).resolve().parent.glob("control/*.hs")):
    setattr(Control, f"test_{path.stem}", lambda self, source=path: self.check(source))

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


for path in sorted(Path(__file__).resolve().parent.glob("control/*.hs")):
    setattr(Control, f"test_{path.stem}", lambda self, source=path: self.check(source))

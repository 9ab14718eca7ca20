"""Random programs print the same checksums from the interpreter, the CPU and a three-way split.

HSC_SEEDS=FIRST:LAST chooses other programs than the few that always run. Each seed also picks one
of the C compilers and vector targets. `generator.generate(seed)` gives a failing program's text.
"""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

sys.path.insert(0, str(Path(__file__).resolve().parent))
from generator import generate

SIZES = [(1, 1), (3, 2), (70, 5), (149, 11), (2, 40)]
SEEDS = range(*map(int, os.environ.get("HSC_SEEDS", "0:16" if support.LARGE else "0:4").split(":")))
SPLIT = ("--split", os.environ["HSC_SPLIT"]) if "HSC_SPLIT" in os.environ else support.THREE_WAYS


def input_of(kind, seed):
    if kind == "signal":
        return np.random.default_rng(seed).bytes(3001)
    return support.encode_pnm(support.picture(*size, 3, np.dtype("u1"), seed) for size in SIZES)


class RandomPrograms(unittest.TestCase):
    parallel = True

    def check(self, seed):
        kind, text = generate(seed)
        data = input_of(kind, seed)
        targets = ["native", *support.runnable_targets()]
        compiler = "clang" if seed % 5 == 4 and shutil.which("clang") else "gcc"
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, f"random{seed}.hs")
            source.write_text(text)
            # Lines from different filters come in any order.
            expected = sorted(support.interpret(source, stdin=data).stdout.splitlines())
            self.assertTrue(expected)
            target = targets[seed // 4 % len(targets)]
            program = support.build(source, f"--target={target}", cc=compiler)
            for flags in (("--devices", "cpu"), SPLIT):
                with self.subTest(flags=flags, target=target, compiler=compiler):
                    actual = sorted(support.run(program, *flags, stdin=data).stdout.splitlines())
                    self.assertEqual(actual, expected)


for number in SEEDS:
    setattr(RandomPrograms, f"test_seed_{number}", lambda self, seed=number: self.check(seed))

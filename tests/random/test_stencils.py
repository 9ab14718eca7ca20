"""Random chains of stencils give the interpreter's pixels on the CPU and on a three-way split.

HSC_SEEDS=FIRST:LAST chooses other programs. `stencils.generate(seed)` gives a failing one's text.
"""

import os
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

sys.path.insert(0, str(Path(__file__).resolve().parent))
from stencils import generate

SIZES = [(1, 1), (3, 2), (64, 3), (151, 7), (66, 37)]
SEEDS = range(*map(int, os.environ.get("HSC_SEEDS", "0:16" if support.LARGE else "0:4").split(":")))
SPLIT = ("--split", os.environ["HSC_SPLIT"]) if "HSC_SPLIT" in os.environ else support.THREE_WAYS


def pictures(seed):
    """One is only black and white, which takes sums to the ends of their ranges."""
    frames = [support.picture(*size, 3, np.dtype("u1"), seed) for size in SIZES]
    blocks = np.random.default_rng(seed).integers(0, 2, (2, 10, 3), np.uint8) * 255
    return support.encode_pnm([*frames, blocks.repeat(5, 0).repeat(14, 1)])


class RandomStencils(unittest.TestCase):
    parallel = True

    def check(self, seed):
        data = pictures(seed)
        targets = ["native", "native", *support.runnable_targets()]
        target = targets[seed % len(targets)]
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, f"stencils{seed}.hs")
            source.write_text(generate(seed))
            program = support.build(source, f"--target={target}")
            for options in ((), ("--radius", str(seed % 4 * 3 - 1 if seed % 4 else 0))):
                expected = support.interpret(source, *options, stdin=data).stdout.splitlines()
                self.assertTrue(expected)
                for flags in (("--devices", "cpu"), SPLIT):
                    with self.subTest(flags=flags, target=target, options=options):
                        actual = support.run(program, *flags, *options, stdin=data).stdout
                        self.assertEqual(actual.splitlines(), expected)


for number in SEEDS:
    setattr(RandomStencils, f"test_seed_{number}", lambda self, seed=number: self.check(seed))

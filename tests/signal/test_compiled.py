"""The library gives the interpreter's bytes when compiled, whatever the batch size and split."""

import unittest
from pathlib import Path

import numpy as np

import support

SOURCE = Path(__file__).with_name("everything.hs")


class CompiledTest(unittest.TestCase):
    def test_same_bytes(self):
        noise = np.random.default_rng(0).uniform(-1, 1, 2 * 4001).astype(np.float32)
        stdin, option = support.encode_raw(noise), ("--cutoff", 0.15)
        interpreted = support.interpret(SOURCE, *option, stdin=stdin)
        expected = support.decode_raw(interpreted.stdout, np.float32)
        self.assertGreater(len(expected), 3.8 * len(noise))
        program = support.build(SOURCE)
        for flags in (
            ("--devices", "cpu"),
            ("--devices", "cpu", "--batch", 1),
            ("--devices", "cpu", "--batch", 19, "--threads", 3),
            support.THREE_WAYS,
        ):
            with self.subTest(flags):
                output = support.run(program, *option, *flags, stdin=stdin).stdout
                support.assert_same(support.decode_raw(output, np.float32), expected)

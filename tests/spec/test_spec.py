"""The examples in the README and the reference compile. A block marked `hs` is a program."""

import re
import tempfile
import unittest
from pathlib import Path

import support


class SpecTest(unittest.TestCase):
    def test_examples_compile(self):
        examples = [
            (f"{page.stem}-{number}.hs", text)
            for page in [support.ROOT / "README.md", *sorted((support.ROOT / "spec").glob("*.md"))]
            for number, text in enumerate(re.findall(r"```hs\n(.*?)```", page.read_text(), re.S), 1)
        ]
        self.assertTrue(examples)
        with tempfile.TemporaryDirectory() as folder:
            for name, text in examples:
                with self.subTest(name):
                    (Path(folder) / name).write_text(text)
                    checked = support.run(support.HSC, "--check", name, folder=folder)
                    self.assertEqual(checked.stderr.decode(), "")

"""Files that earlier releases stored are still understood."""

import json
import os
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import support
from support import HSC

HERE = Path(__file__).resolve().parent
STORED = HERE / "stored"
PLATFORM, PROFILE = STORED / "platform-1.xml", STORED / "profile-1.xml"


def build_reader(path):
    flags = ("-D_GNU_SOURCE", "-DCL_TARGET_OPENCL_VERSION=120", f"-I{support.ROOT}")
    inputs = (HERE / "read_state.c", HSC.parent / "lib/hsc/libhsrt.a", "-lm", "-ldl", "-pthread")
    support.run(*shlex.split(os.environ.get("CC", "cc")), *flags, *inputs, "-o", path)


class Stored(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.cache = Path(folder.name)

    def install(self, name, section):
        shutil.copytree(STORED / name, self.cache / "hsc" / section, dirs_exist_ok=True)

    def output(self, *command):
        environment = {"XDG_CACHE_HOME": str(self.cache)}
        return support.run(*command, environment=environment).stdout.decode()

    def state(self, *arguments):
        return self.output(support.make_once("read_state", "", build_reader), *arguments)

    def test_platform(self):
        table = self.output(HSC, "devices", "--platform", PLATFORM)
        lines = [" ".join(line.split()) for line in table.splitlines()]
        for line in [
            "cl0 NVIDIA H100 80GB HBM3: GPU, 132 units, driver 580.178.04",
            "Measured cpu cl0 cl1",
            "Cache of a core 2 MiB 48 KiB 2 MiB",
            "Memory traffic 107 GB/s 2.99 TB/s 208 GB/s",
            "Float operations* 5.35 G/s 32.8 T/s 101 G/s",
            "Start 125 us 352 ms 215 ms",
        ]:
            self.assertIn(line, lines)
        self.assertRegex(table, r"Upload +55.4 GB/s")

    def test_profile(self):
        root = ElementTree.parse(PROFILE).getroot()
        splits = [split.get("shares") for split in root.iter("split")]
        seconds = np.array([each.text.split() for each in root.iterfind("case/seconds")], float)
        for strategy, split in [("cpu", "cpu=100"), ("gpu", "cl0=100")]:
            line = self.output(
                HSC, "tune", "--evaluate", "--profile", PROFILE, "--strategy", strategy
            )
            score = np.mean(seconds.min(axis=1) / seconds[:, splits.index(split)])
            self.assertEqual(line.split(), [strategy, f"{score:.1%}"])

    def test_models(self):
        explain = (HSC, "--explain=json", HERE / "interfaces/brighten.hs", "--platform", PLATFORM)
        for name in ("model-1", "model-2"):
            with self.subTest(name):
                self.install(name, "models")
                expected = (STORED / f"{name}.expected").read_text()
                self.assertEqual(self.state("model", PLATFORM), expected)
                report = json.loads(self.output(*explain))
                self.assertEqual(report["segments"][0]["decided_by"], "model")

    def test_history(self):
        self.install("history-1", "history")
        self.assertEqual(self.state("history"), "3 0.25\n1 8\n1 0.5\n0 0\n")

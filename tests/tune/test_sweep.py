"""`hsc devices`, and the sweep of `hsc tune`."""

import itertools
import math
import os
import shlex
import signal
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import stand_in
import support
from support import HSC

EXAMPLE = Path(__file__).with_name("platform.xml")
SIZES = [str(2**power) for power in range(8)]
SQUARE = """// Sizes: {}
float[] -> float[] filter Square {{
  work pop 1 push 1 {{
    auto numbers = pop();
    float[numbers.length] squares;
    forall (i : squares) squares[i] = numbers[i] * numbers[i];
    push(squares);
  }}
}}
"""


def read_profile(path):
    """Maps each program and size to its operations, and its seconds by split."""
    root = ElementTree.parse(path).getroot()
    splits = [split.get("shares") for split in root.iter("split")]
    return {
        (case.get("program"), case.get("size")): (
            float(case.find("counts").get("operations")),
            dict(zip(splits, map(float, case.findtext("seconds").split()), strict=True)),
        )
        for case in root.iter("case")
    }


def all_splits(*names):
    return {
        ",".join(f"{name}={share}" for name, share in zip(names, shares, strict=True) if share)
        for shares in itertools.product(range(0, 101, 10), repeat=len(names))
        if sum(shares) == 100
    }


class TuningTest(unittest.TestCase):
    """Each test has a cache, a suite and a temporary folder of its own, and one OpenCL device."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="hsc-tune-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.suite = self.folder / "suite"
        self.suite.mkdir()
        (self.folder / "tmp").mkdir()
        self.cache = self.folder / "cache/hsc"
        self.profile = self.cache / "profiles/suite.xml"
        self.environment = {
            "XDG_CACHE_HOME": str(self.cache.parent),
            "TMPDIR": str(self.folder / "tmp"),
            "POCL_CACHE_DIR": str(support.scratch() / "tuning-kernels"),
            "POCL_DEVICES": "pthread",
        }

    def call(self, *command, status=0):
        process = support.run(*command, status=status, environment=self.environment)
        return process.stdout.decode(), process.stderr.decode()

    def script(self, text):
        path = self.folder / "compiler"
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o700)
        return path

    def tune(self, *options, compiler=None, devices="cpu,cl0", status=0):
        """Runs the part of hsc that tunes, with another compiler. Returns its messages."""
        words = shlex.join([sys.executable, "-S", stand_in.__file__])
        compiler = compiler or self.script(f'exec {words} "$@"')
        (self.suite / "requests").write_text("")
        command = HSC.parent / "lib/hsc/hsc-tune", compiler, "tune", "--suite", self.suite
        return self.call(*command, "--devices", devices, *options, status=status)[1]

    def add(self, name, behaviour=""):
        (self.suite / f"{name}.hs").write_text(f"// Sizes: 1..128\n{behaviour}\n")

    def requests(self, name):
        lines = map(str.split, (self.suite / "requests").read_text().splitlines())
        return [(size, split) for source, size, split in lines if source == f"{name}.hs"]

    def sizes(self, name):
        return {size for program, size in read_profile(self.profile) if program == name}


class Usage(TuningTest):
    def test_a_recorded_platform_is_shown_and_not_installed(self):
        table, _ = self.call(HSC, "devices", "--platform", EXAMPLE)
        lines = [" ".join(line.split()) for line in table.splitlines()]
        for line in [
            "cpu Tea & <Cake>: 6 cores",
            "cl0 Kettle: GPU, 40 units, driver 1.2",
            "Guessed cpu cl0",
            "Cache of a core 512 KiB 48 KiB",
            "Float operations* 6 G/s 4 T/s",
            "Start 300 us 750 ms",
            "Download 13 GB/s",
        ]:
            self.assertIn(line, lines)
        self.assertFalse(self.cache.exists())

    def test_help_lists_each_command_s_own_options(self):
        devices, tune = (self.call(HSC, command, "--help")[0] for command in ("devices", "tune"))
        self.assertIn("--platform FILE", devices)
        self.assertNotIn("--budget", devices)
        self.assertIn("--budget SECONDS", tune)

    def test_mistakes_are_named(self):
        for status, words, *arguments in [
            (2, "did you mean '--budget'", "tune", "--budgte", "5"),
            (2, "--budget needs a number of seconds", "tune", "--budget", "5m"),
            (2, "--budget needs a number of seconds", "tune", "--budget=0"),
            (2, "'cuda' is not a device", "tune", "--devices", "cpu,cuda"),
            (2, "two or more", "tune", "--devices", "cl0"),
            (2, "--strategy goes with --evaluate", "tune", "--strategy", "default"),
            (2, "cannot be combined with --evaluate", "tune", "--evaluate", "--budget", "5"),
            (2, "takes only options", "devices", "all"),
            (2, "go after that word", "-O0", "tune"),
            (1, "has no program to time", "tune", "--suite", self.suite),
            (1, "cannot read", "tune", "--suite", self.folder / "absent"),
            (1, "cannot read", "devices", "--platform", self.folder),
            (1, f"{__file__}: line 1: not well-formed", "devices", "--platform", __file__),
        ]:
            with self.subTest(arguments):
                self.assertIn(words, self.call(HSC, *arguments, status=status)[1])

    def test_with_no_gpu_tuning_stops_at_the_platform(self):
        self.environment["OCL_ICD_VENDORS"] = str(self.suite)
        self.assertIn("There is no GPU", self.call(HSC, "tune")[1])
        root = ElementTree.parse(self.cache / "platform.xml").getroot()
        self.assertEqual([part.get("name") for part in root], ["cpu"])
        self.assertFalse(self.profile.exists())


class Sweep(TuningTest):
    def test_devices_are_measured_shown_and_saved(self):
        table, messages = self.call(HSC, "devices")
        self.assertNotIn("warning", messages)
        path = self.cache / "platform.xml"
        self.assertEqual(table, self.call(HSC, "devices", "--platform", path)[0])
        root = ElementTree.parse(path).getroot()
        self.assertEqual(root.get("rates"), "measured")
        cores = int(root.find("component[@name='cpu']/cores").get("count"))
        self.assertLessEqual(cores, len(os.sched_getaffinity(0)))
        self.assertIsNotNone(root.find("link[@to='cl0']"))
        for element in root.iterfind("*/*"):
            for name, value in element.items():
                self.assertGreater(float(value), 0, f"{name} of {element.tag}")

    def test_the_least_time_is_kept_and_failures_are_skipped(self):
        for name in ["babbling", "crashing", "refusing", "unbuildable"]:
            self.add(name, name)
        self.add("sound&<well>")
        (self.suite / "sizeless.hs").write_text("")
        self.profile.parent.mkdir(parents=True)
        self.profile.write_text('<profile version="1"><plat')
        (self.cache / "platform.xml").write_bytes(b"\0\xff")
        messages = self.tune()
        for words in [
            "starting afresh",
            "babbling is skipped: its answer has 'hello'",
            "crashing is skipped: it was ended by a signal",
            "refusing is skipped at 128: that is too large",
            "unbuildable is skipped: a fault in the source\n",
            "sizeless.hs is skipped: it has no line such as // Sizes",
        ]:
            self.assertEqual(messages.count(words), 1, messages)
        self.assertEqual(self.sizes("sound&<well>"), set(SIZES))
        self.assertEqual(self.sizes("refusing"), set(SIZES[:-1]))
        for (_, size), (operations, times) in read_profile(self.profile).items():
            self.assertEqual(operations, 5 * int(size))
            self.assertEqual(set(times), all_splits("cpu", "cl0"))
            for split, seconds in times.items():
                self.assertTrue(math.isclose(seconds, stand_in.true_seconds(size, split)))
        first_case = self.requests("refusing")[1:23]
        self.assertEqual(len(set(first_case)), 11)
        self.assertEqual(first_case[:11], first_case[11:])
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])
        ElementTree.parse(self.cache / "platform.xml")

    def test_a_failed_build_is_seen_where_children_are_ignored(self):
        self.add("unbuildable")
        compiler = self.script("echo a fault in the source; exit 1")
        command = HSC.parent / "lib/hsc/hsc-tune", compiler, "tune", "--suite", self.suite
        start = "env", "--ignore-signal=CHLD"
        messages = self.call(*start, *command, "--devices", "cpu,cl0", status=None)[1]
        self.assertIn("unbuildable is skipped: a fault in the source", messages)

    def test_a_sweep_goes_on_after_a_kill_and_an_interrupt(self):
        self.add("first")
        self.add("second", "SIGKILL")
        self.add("third")
        self.tune(status=-signal.SIGKILL)
        self.assertEqual(self.sizes("first"), set(SIZES))

        self.add("second")
        self.add("third", "SIGINT")
        self.assertIn("interrupted", self.tune(status=1))
        self.assertEqual(self.sizes("second"), set(SIZES))
        kept = self.sizes("third")
        self.assertEqual(len(kept), 2)

        self.add("second", "changed")
        self.add("third")
        self.assertIn("second has changed", self.tune())
        self.assertEqual(len(self.requests("first")), 1)
        self.assertEqual({size for size, _ in self.requests("third")[1:]}, set(SIZES) - kept)
        self.assertEqual(
            {case: operations for case, (operations, _) in read_profile(self.profile).items()},
            {
                (name, size): factor * int(size)
                for name, factor in [("first", 5), ("second", 7), ("third", 5)]
                for size in SIZES
            },
        )

    def test_a_cache_that_cannot_be_written_fails_nothing(self):
        self.add("sound")
        self.cache.parent.write_text("Permissions do not stop root, but a file here does.")
        messages = self.tune()
        self.assertIn("warning: the rates are not saved", messages)
        self.assertIn("warning: the timings will not be saved", messages)
        self.assertEqual({size for size, _ in self.requests("sound")}, set(SIZES))

    def test_a_real_program_is_swept_on_three_devices(self):
        """Its requests are cut short on their way, since a sweep would use its whole budget."""
        (self.suite / "square.hs").write_text(SQUARE.format("4000..4000"))
        self.environment["POCL_DEVICES"] = "pthread pthread"
        shorten = """#!/bin/sh\nsed -u 's/ [^ ]*$/ 0.0001/' | "$0.real" "$@" """
        compiler = self.script(
            f'{shlex.quote(str(HSC))} "$3" -o "$2.real" && '
            f'echo {shlex.quote(shorten)} >"$2" && chmod +x "$2"'
        )
        self.assertNotIn("skipped", self.tune(compiler=compiler, devices="cpu,cl0,cl1"))
        operations, times = read_profile(self.profile)["square", "4000"]
        self.assertGreaterEqual(operations, 3 * 4000)  # a load, a product and a store for each
        self.assertEqual(set(times), all_splits("cpu", "cl0", "cl1"))
        self.assertGreater(min(times.values()), 0)

    if support.LARGE:

        def test_hsc_sweeps_a_suite_by_itself(self):
            (self.suite / "square.hs").write_text(SQUARE.format("100..12800"))
            self.call(HSC, "tune", "--suite", self.suite, "--devices", "cpu,cl0", "--budget", 60)
            self.assertEqual(self.sizes("square"), {str(100 * 2**k) for k in range(8)})

        def test_another_machine_s_named_profile_is_left_alone(self):
            self.add("sound")
            path = self.folder / "theirs.xml"
            text = f'<profile version="1">{EXAMPLE.read_text().split("?>")[1]}</profile>'
            path.write_text(text)
            self.assertIn("on another machine", self.tune("--profile", path, status=1))
            self.assertEqual(path.read_text(), text)

        def test_the_budget_ends_a_program_that_never_answers(self):
            self.add("silent", "silent")
            self.assertIn("give a larger --budget", self.tune("--budget", 10, status=1))
            self.assertEqual(list((self.folder / "tmp").iterdir()), [])

"""What a run's first choice rests on, and `hsc tune` for one program, on three devices."""

import re
import tempfile
import unittest
from pathlib import Path

import support

DEVICES = ("--devices", "cpu,cl0,cl1")
NO_OPENCL = {"OCL_ICD_VENDORS": "/nonexistent"}
# The turn between the two blurs keeps them in separate segments.
PROGRAM = """
uchar[][] -> uchar[][] filter BlurAndTurn(int weight) {
  work pop 1 push 1 {
    auto src = clamped(pop());
    uchar[src.width][src.height] dst;
    forall (x, y : dst) dst[x][y] = (uchar)((src[y][x - 1] + weight * src[y][x]) / (weight + 1));
    push(dst);
  }
}
uchar[][] -> uchar[][] pipeline Main { add BlurAndTurn(3); add BlurAndTurn(7); }
"""


class Evidence(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.source = Path(folder.name, "turns.hs")
        cls.source.write_text(PROGRAM)
        cls.program = support.build(cls.source)
        frames = [support.picture(320, 200, seed=seed) for seed in range(3)]
        cls.frames = 20 * support.encode_pnm(frames)
        cls.expected = 20 * support.interpret(cls.source, stdin=support.encode_pnm(frames)).stdout

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.cache = Path(folder.name)
        self.environment = {"XDG_CACHE_HOME": folder.name}

    def run_program(self, *flags):
        """Checks the bytes, and returns what the first choice rested on."""
        run = support.run(
            self.program, "--stats", *flags, stdin=self.frames, environment=self.environment
        )
        self.assertTrue(run.stdout == self.expected)
        plan = re.search(r"^plan: by ([a-z ]+),", run.stderr.decode(), re.MULTILINE)
        return plan and plan[1]

    def test_history_replaces_the_cost_model_unless_it_is_damaged(self):
        self.assertIn(self.run_program(*DEVICES), ("cost model", "first timings"))
        self.assertIsNone(self.run_program("--split", "cpu=34,cl0=33,cl1=33"))
        self.assertEqual(self.run_program(*DEVICES), "history")
        files = [path for path in self.cache.glob("hsc/history/*") if path.is_file()]
        self.assertTrue(files)
        for path in files:
            path.write_bytes(path.read_bytes()[:-3])
        self.assertIn(self.run_program(*DEVICES), ("cost model", "first timings"))

    def test_a_platform_that_is_built_in_counts_only_on_its_kind_of_cpu(self):
        support.run(support.HSC, "devices", environment=self.environment | NO_OPENCL)
        own = (self.cache / "hsc/platform.xml").rename(self.cache / "own.xml")
        other = self.cache / "other.xml"
        other.write_text(own.read_text().replace('model="', 'model="Another '))
        for platform, rates in ((own, b"measured rates"), (other, b"guessed rates")):
            program = support.build(self.source, "-O0", "--platform", platform)
            run = support.run(
                program,
                "--stats",
                *DEVICES[:1],
                "cpu,cl0",
                stdin=self.frames,
                environment=self.environment,
            )
            self.assertIn(rates, run.stderr)
        refused = support.run(
            support.HSC, "--check", "--platform", self.source, self.source, status=1
        )
        self.assertIn(b"turns.hs", refused.stderr)

    def test_a_short_run_on_the_cpu_leaves_the_cache_alone(self):
        self.assertIsNone(self.run_program())
        self.assertEqual(list(self.cache.iterdir()), [])

    def test_tuning_reports_its_stages_and_leaves_history(self):
        tune = ("--hs-tune=1", "--hs-tune-all", "--size=320x200", *DEVICES)
        report = support.run(self.program, *tune, environment=self.environment).stdout.decode()
        self.assertEqual(re.findall(r"^(\d)\. ", report, re.MULTILINE), list("12345"))
        self.assertIn("Costed 9 of 9 placements", report)
        self.assertRegex(report, r"5\. Measured [1-9] of 9 placements")
        self.assertEqual(len(re.findall(r"^ +(?:cpu|cl0|cl1) +BlurAndTurn$", report, re.M)), 2)
        self.assertEqual(self.run_program(*DEVICES), "history")

    def test_hsc_tune_builds_the_program_and_checks_its_options(self):
        tune = (support.HSC, "tune", self.source)
        for wrong, status, message in (
            (("--evaluate",), 2, "cannot be combined with a program"),
            (("--size", "big"), 2, "--size"),
            (("missing.hs",), 1, "cannot read missing.hs"),
        ):
            run = support.run(*tune, *wrong, status=status, environment=self.environment)
            self.assertIn(message, run.stderr.decode())
        if support.LARGE:
            run = support.run(*tune, "--budget=1", "--size=64x64", *DEVICES)
            self.assertIn("1. Each device alone: cpu", run.stdout.decode())


# It says that it implements Halve, but rounds the other way once `bias` is 1.
VARIANTS = """
int -> int filter Halve(int bias) { work pop 1 push 1 { push(pop() / 2); } }
int -> int filter Shift(int bias) implements Halve {
  work pop 1 push 1 { push((pop() + bias) >> 1); }
}
int -> int pipeline Main(int bias = 0) { add Halve(bias); }
"""


class Variants(unittest.TestCase):
    def test_tuning_checks_that_variants_give_the_same_bytes(self):
        source = Path(self.enterContext(tempfile.TemporaryDirectory()), "halve.hs")
        source.write_text(VARIANTS)
        tune = (support.build(source, "-O0"), "--hs-tune=1", "--size=5000", "--devices=cpu")
        self.assertRegex(support.run(*tune).stdout.decode(), "Variant Shift .* the same bytes")
        refused = support.run(*tune, "--bias=1", status=1)
        self.assertIn(b"the variant Shift gives other bytes than plain", refused.stderr)

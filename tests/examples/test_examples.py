"""Each example program gives the reference's bytes, however it is built and wherever it runs."""

import json
import tempfile
import unittest
from pathlib import Path

import cases
import support

CPU = ("--devices", "cpu")


class Example:
    parallel = support.LARGE  # else making the references again for each test costs the most
    program = None

    @property
    def source(self):
        return support.PROGRAMS / f"{self.program}.hs"

    def check_command(self, *command, large=False, environment=None):
        chosen = cases.of(self.program)
        if large or support.LARGE:
            chosen += cases.of(self.program, large=True)
        for case in chosen:
            with self.subTest(case.name):
                options = {"stdin": case.input, "environment": environment}
                case.check(support.run(*command, *case.arguments, **options).stdout)

    def check(self, *arguments, flags=(), cc="gcc", **options):
        self.check_command(support.build(self.source, *flags, cc=cc), *arguments, **options)

    def test_interpreter(self):
        self.check_command(support.HSC, "run", "--interpret", self.source)

    def test_one_thread(self):
        self.check(*CPU, "--threads", "1", large=True)

    def test_five_threads(self):
        self.check(*CPU, "--threads", "5", large=True)

    def test_batch_of_one(self):
        self.check(*CPU, "--batch", "1")

    def test_unoptimised(self):
        self.check(*CPU, flags=["-O0"])

    def test_clang(self):
        self.check(*CPU, cc="clang")

    def test_targets(self):
        for cc in ["gcc", "clang"] if support.LARGE else ["gcc"]:
            for target in support.runnable_targets():
                with self.subTest(cc=cc, target=target):
                    self.check(*CPU, flags=[f"--target={target}"], cc=cc)

    def test_split_to_one_device(self):
        self.check("--split", "cl0=100")

    def test_split_two_ways(self):
        self.check("--split", "cpu=50,cl0=50")

    def test_split_three_ways(self):
        self.check(*support.THREE_WAYS, large=True)

    def test_split_unevenly(self):
        self.check("--split", "cpu=1,cl0=92,cl1=7", "--batch", "3")

    def test_split_without_overlap(self):
        self.check("--split", "cl0=45,cl1=55", "--no-overlap")

    def test_split_automatically(self):
        self.check("--devices", "cpu,cl0,cl1", large=True)

    def test_split_puts_every_device_to_work(self):
        """Equal bytes would prove nothing if the devices were left idle."""
        case = max(cases.of(self.program), key=lambda case: len(case.input))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "trace.json"
            program = support.build(self.source, cc="gcc")
            support.run(program, *support.THREE_WAYS, "--trace", path, stdin=case.input)
            trace = json.loads(path.read_text())
        events = trace["traceEvents"] if isinstance(trace, dict) else trace
        busy = {e["args"]["device"] for e in events if e.get("cat") in ("kernel", "cpu")}
        self.assertEqual(busy, {"cpu", "cl0", "cl1"})

    def test_no_opencl_driver(self):
        with tempfile.TemporaryDirectory() as empty:
            environment = {"OCL_ICD_VENDORS": empty, "OCL_ICD_FILENAMES": ""}
            program = support.build(self.source, cc="gcc")
            listing = support.run(program, "--list-devices", environment=environment).stdout
            self.assertIn(b"cpu", listing)
            self.assertNotIn(b"cl0", listing)
            self.check(environment=environment)


class Edges(Example, unittest.TestCase):
    program = "edges"


class Sobel(Example, unittest.TestCase):
    program = "sobel"


class Equalize(Example, unittest.TestCase):
    program = "equalize"


class Motion(Example, unittest.TestCase):
    program = "motion"


class Soften(Example, unittest.TestCase):
    program = "soften"


class Bands(Example, unittest.TestCase):
    program = "bands"

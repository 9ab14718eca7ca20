"""Each program in programs/suite gives what its reference in workloads.py does.

That is checked in the interpreter. The large form also builds each program, and wants the
interpreter's bytes from the CPU, from one OpenCL device and from a three-way split.
"""

import io
import json
import re
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support
from workloads import WORKLOADS

SUITE = support.PROGRAMS / "suite"
NPY = ("--input-format", "npy", "--output-format", "npy")
ONE_DEVICE = ("--split", "cl0=100")
WAYS = (("--devices", "cpu"), ONE_DEVICE, support.THREE_WAYS)


def noise(dtype, shape, random):
    if dtype.kind == "f":
        return random.random(shape, dtype)
    limits = np.iinfo(dtype)
    values = random.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    # Wide integers come in every length.
    return values >> random.integers(0, 32, shape, dtype) if dtype.itemsize == 4 else values


def extremes(dtype, shape, random):
    if dtype.kind == "f":
        values = [np.nan, np.inf, -np.inf, 3e38, -3e38, 1e-45, 0, -1, 1]
    else:
        values = [np.iinfo(dtype).min, np.iinfo(dtype).max, 0, 1]
    return random.choice(np.array(values, dtype), shape)


def stream(workload, shape, fill=noise, items=2):
    return fill(workload.dtype, (items, *shape, *workload.lanes), np.random.default_rng(shape))


def through(command, items):
    file = io.BytesIO()
    np.save(file, items)
    return np.load(io.BytesIO(support.run(*command, *NPY, stdin=file.getvalue()).stdout))


def interpreter(name):
    return support.HSC, "run", "--interpret", SUITE / f"{name}.hs"


def shapes_of(workload):
    """The awkward shape, the least one, and for two dimensions a tall one and a single row."""
    if len(workload.shape) == 1:
        return [workload.shape, (1,)]
    return [workload.shape, (1, 1), (5, 2), (1, 3)]


class Suite(unittest.TestCase):
    parallel = support.LARGE  # otherwise importing SciPy for each test would take most of the time

    def test_every_program_has_a_reference_and_a_row_in_the_readme(self):
        names = [path.stem for path in SUITE.glob("*.hs")]
        self.assertCountEqual(names, WORKLOADS)
        readme = (SUITE / "README.md").read_text()
        self.assertCountEqual(names, re.findall(r"^\| `(\w+)` \|", readme, re.MULTILINE))

    def test_every_program_names_sizes_of_its_rank(self):
        for name, workload in WORKLOADS.items():
            with self.subTest(name):
                text = (SUITE / f"{name}.hs").read_text()
                [sizes] = re.findall(r"^// Sizes: (\S+)\.\.(\S+)$", text, re.MULTILINE)
                small, large = (np.array(size.split("x"), int) for size in sizes)
                self.assertEqual([len(small), len(large)], [len(workload.shape)] * 2)
                self.assertTrue(all(small > 0) and all(small < large))

    def check_reference(self, workload, item, actual):
        expected = workload.reference(item.astype(float) if item.dtype.kind == "f" else item)
        if not workload.tolerance:
            support.assert_same(actual, expected)
            return
        self.assertEqual((actual.dtype, actual.shape), (np.float32, expected.shape))
        allowed = workload.tolerance * max(1, abs(expected).max())
        self.assertLessEqual(abs(actual - expected).max(), allowed)

    def check_built(self, name, items, expected):
        program = support.build(SUITE / f"{name}.hs")
        for way in WAYS:
            with self.subTest(way=way):
                actual = through([program, *way], items)
                if actual.dtype.kind == "f":  # which NaN comes out is up to the device
                    actual[np.isnan(actual)] = expected[np.isnan(expected)] = np.nan
                support.assert_same(actual, expected)

    def check_no_forall_needs_the_cpu(self, name, items):
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder) / "trace.json"
            through([support.build(SUITE / f"{name}.hs"), *ONE_DEVICE, "--trace", trace], items)
            categories = {
                event.get("cat") for event in json.loads(trace.read_text())["traceEvents"]
            }
        self.assertIn("kernel", categories)
        self.assertNotIn("cpu", categories)

    def check(self, name):
        workload = WORKLOADS[name]
        for shape in shapes_of(workload):
            with self.subTest(shape=shape):
                items = stream(workload, shape)
                results = through(interpreter(name), items)
                for item, actual in zip(items, results, strict=True):
                    self.check_reference(workload, item, actual)
                if support.LARGE:
                    self.check_built(name, items, results)
        with self.subTest("extreme values"):
            items = stream(workload, workload.shape, extremes, items=1)
            results = through(interpreter(name), items)
            self.assertEqual(len(results), 1)
            if support.LARGE:
                self.check_built(name, items, results)
        if support.LARGE:
            self.check_no_forall_needs_the_cpu(name, stream(workload, workload.shape))


for program in WORKLOADS:
    setattr(Suite, f"test_{program}", lambda self, name=program: self.check(name))

"""Hand-written OpenCL kernels, through hsrt.h."""

import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from scipy import ndimage

import support
from building import EXAMPLES, HERE, flags_of, program


def with_runtime(*sources):
    return program(*sources, *flags_of(support.HSC.parent / "lib/pkgconfig", "hsrt"))


def example(name):
    return with_runtime(EXAMPLES / f"kernels/{name}.c", EXAMPLES / "kernels/frames.c")


def devices_of(stats, kernel):
    return set(re.findall(rf"^(\w+) .* {kernel}$", stats.decode(), re.MULTILINE))


class Graphs(unittest.TestCase):
    def run_graph(self, *devices):
        return support.run(with_runtime(HERE / "kernels.c"), "graph", *devices).stdout

    def test_one_device(self):
        self.assertEqual(devices_of(self.run_graph(), "halve"), {"cl0"})

    def test_only_kernels_with_footprints_are_split(self):
        for split in ("cl0=60,cl1=40", "cl0=15,cl1=85"):
            stats = self.run_graph(split)
            for kernel in ("mix_rows", "halve", "reverse"):
                self.assertEqual(devices_of(stats, kernel), {"cl0", "cl1"}, kernel)
            self.assertEqual(len(devices_of(stats, "count")), 1)

    def test_the_planner_chooses_between_two_devices(self):
        self.assertLessEqual(devices_of(self.run_graph("cl0,cl1"), "halve"), {"cl0", "cl1"})

    def test_mistakes_are_named(self):
        support.run(with_runtime(HERE / "kernels.c"), "mistakes")


class Examples(unittest.TestCase):
    def test_median(self):
        frames = np.stack([support.picture(61, 45, 4, seed=seed) for seed in range(20)])
        expected = ndimage.median_filter(frames, size=(1, 3, 3, 1), mode="nearest")
        for devices in ((), ("cl0,cl1",)):
            result = support.run(example("median"), 61, 45, *devices, stdin=frames.tobytes())
            self.assertEqual(result.stdout, expected.tobytes())

    def test_with_no_driver_it_says_so(self):
        nothing = {"OCL_ICD_VENDORS": str(HERE / "none"), "OCL_ICD_FILENAMES": ""}
        result = support.run(example("median"), 4, 4, environment=nothing, status=1)
        self.assertIn(b"there is no OpenCL device", result.stderr)

    def test_two_inputs_end_with_the_shorter(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        videos = np.random.default_rng(0).integers(0, 256, (2, 9, 50, 70), np.uint8)
        (folder / "a").write_bytes(videos[0].tobytes())
        (folder / "b").write_bytes(videos[1, :7].tobytes())
        sums = ndimage.convolve(videos[:, :7].astype(int), np.ones((1, 1, 3, 3)), mode="nearest")
        expected = np.where(abs(sums[0] - sums[1]) > 9 * 16, 255, 0).astype(np.uint8)
        result = support.run(example("changes"), 70, 50, "a", "b", "cl0=50,cl1=50", folder=folder)
        self.assertEqual(result.stdout, expected.tobytes())
        self.assertEqual(devices_of(result.stderr, "differ"), {"cl0", "cl1"})

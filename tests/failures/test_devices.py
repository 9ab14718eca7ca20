"""OpenCL calls fail in turn. A run then gives the interpreter's bytes, or says what was lost.

A few calls of each function are tried, or under `make test-large` up to 60.
"""

import re
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

HERE = Path(__file__).resolve().parent
SOURCE = HERE / "programs.hs"
FRAMES = support.encode_pnm(support.picture(256, 140, seed=seed) for seed in range(16))
SAMPLES = np.random.default_rng(0).bytes(60000)
COMMANDS = ("NDRangeKernel", "ReadBuffer", "WriteBuffer", "CopyBuffer", "FillBuffer")
# Their failure takes no work from the device.
HARMLESS = re.compile(
    "(Program|WorkGroup|Profiling)Info|WithBinary|BuildProgram|Unmap|Finish|MapBuffer|CreateBuffer"
)


class Victim:
    def __init__(self, top, split, frames=FRAMES):
        self.data = SAMPLES if top == "Signal" else frames
        self.flags = ("--split", split, *(("--batch", 5000) if top == "Signal" else ()))
        self.program = support.build(SOURCE, "--top", top)
        self.expected = support.run(
            support.HSC, "run", "--interpret", "--top", top, SOURCE, stdin=self.data
        ).stdout

    def run(self, choice="", cache=None, lack=""):
        """Returns the process, and the layer's counts."""
        with tempfile.TemporaryDirectory() as folder:
            counts = Path(folder, "counts")
            layer = support.layer(HERE / "failing_layer.c")
            environment = {"LD_PRELOAD": str(layer), "FAIL": choice, "COUNTS": str(counts)}
            environment |= {"LACK": lack}
            environment |= {"XDG_CACHE_HOME": cache} if cache else {}
            result = support.run(
                self.program, *self.flags, stdin=self.data, environment=environment, status=None
            )
            lines = counts.read_text().splitlines() if counts.exists() else []
        return result, {name: int(count) for name, count in map(str.split, lines)}


def calls_to_try(count, quick):
    most = 60 if support.LARGE else quick
    return sorted(
        {round(n) for n in np.linspace(1, count, most + 2)[(most < count) : -1]} | {count}
    )


class Failures(unittest.TestCase):
    parallel = True

    def judge(self, victim, choice, may_lose, cache=None):
        result, counts = victim.run(choice, cache)
        lines = result.stderr.decode().splitlines()
        if result.returncode != 0:
            self.assertTrue(may_lose and result.returncode == 1, (result.returncode, lines))
            self.assertRegex(lines[-1], "error: cl. failed in .*, and held the only copy of")
            self.assertTrue(victim.expected.startswith(result.stdout))
            return
        self.assertTrue(result.stdout == victim.expected, "the bytes differ")
        self.assertTrue(all("warning: cl" in line for line in lines), lines)
        function, _, mode = choice.split()
        if mode == "dead" and "cl1" in victim.flags[1]:
            self.assertLessEqual(len(lines), 2, lines)
        elif counts["failed"] and not HARMLESS.search(function):
            self.assertEqual(len(lines), 1, lines)
        else:
            self.assertLessEqual(len(lines), counts["failed"], lines)

    def sweep(self, top, split, functions="", loses_in=(), quick=1):
        victim = Victim(top, split)
        victim.run()
        result, counts = victim.run()
        self.assertTrue(result.stdout == victim.expected and not result.stderr)
        del counts["failed"]
        for function, count in counts.items():
            if not count or not (support.LARGE or re.search(functions, function)):
                continue
            modes = ["once", "dead", *(["event"] if function.endswith(COMMANDS) else [])]
            for call in calls_to_try(count, quick):
                for mode in modes:
                    with self.subTest(f"{function} {call} {mode}"):
                        self.judge(victim, f"{function} {call} {mode}", mode in loses_in)

    def test_every_function(self):
        self.sweep("Levels", "cpu=40,cl0=60")

    def test_two_devices(self):
        self.sweep("Levels", "cl0=50,cl1=50", "Kernel$|Read")

    def test_results_of_earlier_frames(self):
        self.sweep("Window", "cl0=100", "Enqueue|CreateBuffer")

    def test_a_signal_with_state_on_the_host(self):
        self.sweep("Signal", "cpu=20,cl0=80", "Enqueue")

    def test_state_on_the_device(self):
        self.sweep("Trail", "cl0=100", "Enqueue", loses_in=("dead", "event"))

    def test_an_input_that_is_changed_in_place(self):
        self.sweep("InPlace", "cpu=30,cl0=70", "Enqueue|EventInfo", loses_in=("dead", "event"))

    def test_state_that_is_lost_is_named(self):
        result, _ = Victim("Trail", "cl0=100").run("EnqueueReadBuffer 14 dead")
        self.assertEqual(result.returncode, 1)
        self.assertIn(b"held the only copy of", result.stderr)

    def test_a_failure_beside_the_last_result_is_reported(self):
        victim = Victim("Invert", "cl0=100", support.encode_pnm([support.picture(256, 140)]))
        _, counts = victim.run()
        self.assertGreater(counts["Flush"], 0)
        for call in range(1, counts["Flush"] + 1):
            with self.subTest(call):
                self.judge(victim, f"Flush {call} slow", False)

    def test_building_from_source(self):
        victim = Victim("Invert", "cl0=100")
        for function in ("CreateProgramWithSource", "BuildProgram", "GetProgramInfo"):
            with self.subTest(function), tempfile.TemporaryDirectory() as cache:
                self.judge(victim, f"{function} 1 once", False, cache)


class LesserDevices(unittest.TestCase):
    def test_one_that_cannot_serve_is_named_and_left_out(self):
        victim = Victim("Invert", "cl0=100")
        flaws = {"version": "older than OpenCL 1.2", "compiler": "no compiler", "endian": "endian"}
        flaws |= {"presence": "not available", "longs": "no 64-bit integers"}
        for lack, cause in flaws.items():
            with self.subTest(lack):
                result, counts = victim.run(lack=lack)
                self.assertTrue(result.stdout == victim.expected and not counts)
                self.assertRegex(result.stderr.decode(), f"^[^\n]*warning: cl0 .*{cause}.*\n$")

    def test_groups_keep_within_the_longest_sides(self):
        for top in ("Levels", "Signal"):
            victim = Victim(top, "cl0=100")
            result, counts = victim.run(lack="sides")
            self.assertTrue(result.stdout == victim.expected and not result.stderr)
            self.assertGreater(counts["EnqueueNDRangeKernel"], 0)

    def test_pocl_s_two_devices_share_no_kernel(self):
        """Older versions abort now and then if they do."""
        cache = self.enterContext(tempfile.TemporaryDirectory())
        victim = Victim("Levels", "cl0=50,cl1=50")
        for split in ("cl0=100", "cl1=100"):
            victim.flags = ("--split", split)
            result, counts = victim.run(cache=cache)
            self.assertTrue(result.stdout == victim.expected)
            self.assertEqual(counts["CreateProgramWithSource"], 1)

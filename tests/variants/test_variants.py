"""Which variants a program gets, where they run, and how one is chosen."""

import re
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

import support

HERE = Path(__file__).resolve().parent
SMOOTH = HERE / "smooth.hs"
FLAGS = () if support.LARGE else ("-O0",)  # which builds much sooner
IMAGE = support.picture(200, 120)
DEVICE = ("--devices", "cpu,cl0")
NUMBERS = np.arange(6, dtype=np.int32)


def smoothed(image, radius=2):
    wide = np.pad(image, [(0, 0), (radius, radius)], "edge")
    sums = sliding_window_view(wide, 2 * radius + 1, 1).sum(axis=2)
    return np.uint8(sums // (2 * radius + 1))[:, ::-1]


def devices_of(stats, segment):
    return set(re.findall(rf"^(\w+) .*\d  \S*{segment}", stats, re.MULTILINE))


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command, **options):
        environment = {"XDG_CACHE_HOME": str(self.folder / "cache")} | options.pop("more", {})
        return support.run(*command, environment=environment, folder=self.folder, **options)


class Rules(InFolder):
    def source(self, body, parameters=""):
        text = f'import "{HERE}/rules.hs"; int -> int pipeline Top({parameters}) {{ {body} }}'
        (self.folder / "top.hs").write_text(text)
        return "top.hs"

    def names(self, body, *flags, parameters=""):
        source = self.source(body, parameters)
        result = self.call(support.HSC, "--check", "--variant=?", *flags, source, status=2)
        return result.stderr.decode().rpartition(": ")[2].strip().split(", ")

    def output(self, *command):
        result = self.call(*command, stdin=support.encode_raw(NUMBERS))
        return support.decode_raw(result.stdout, np.int32), result.stderr.decode()

    def interpreted(self, body, *flags):
        return self.output(support.HSC, "run", "--interpret", *flags, self.source(body))[0]

    def test_asserts_say_where_a_variant_applies(self):
        self.assertEqual(self.names("add Add();"), ["plain", "AddSmall"])
        self.assertEqual(self.names("add Add(3);"), ["plain", "AddSmall", "AddInSteps"])
        self.assertEqual(self.names("add Add(9);"), ["plain", "AddInSteps"])

    def test_no_variant_depends_on_an_option_or_fixes_one(self):
        self.assertEqual(self.names("add Add(n);", parameters="int n = 3"), ["plain"])
        self.assertEqual(len(self.names("add Add(n);", "-Dn=3", parameters="int n")), 3)

    def test_approximations_need_fast_math(self):
        self.assertEqual(self.names("add Add();", "--fast-math")[2:], ["AddRoughly"])

    def test_combinations_are_all_built_only_while_they_are_few(self):
        self.assertEqual(len(self.names("add Add(); add Negate();")), 6)
        singles = ["plain", "AddSmall", "AddInSteps", "NegateHere", "NegateThere"]
        self.assertEqual(self.names("add Add(3); add Negate();"), singles)

    def test_pins_narrow_the_choice(self):
        self.assertEqual(self.names("add Negate() on cpu;"), ["NegateHere"])
        self.assertEqual(self.names("add Add() on gpu;"), ["plain", "AddSmall"])

    def test_the_interpreter_runs_the_plain_stream_or_the_pinned_one(self):
        support.assert_same(self.interpreted("add Add(); add Negate();"), -NUMBERS - 1)
        support.assert_same(self.interpreted("add Negate() on gpu;"), -NUMBERS - 2)

    def test_a_variant_takes_each_add_that_it_applies_to(self):
        body = "add Add(); add Add(9); add Add(2);"
        support.assert_same(self.interpreted(body, "--variant=AddSmall"), NUMBERS + 212)
        support.assert_same(self.interpreted(body, "--variant=AddInSteps"), NUMBERS + 111)

    def test_what_cannot_be_done_gets_a_warning(self):
        for body, words in (
            ("add Copy();", "'CopyPairs' is left out"),
            ("add Total() on gpu;", "no work that a GPU can do"),
        ):
            result = self.call(support.HSC, "--check", self.source(body))
            self.assertIn(words, result.stderr.decode())

    def test_pinned_streams_run_on_their_devices(self):
        source = self.source("add Negate() on cpu; add Add(9) on gpu;")
        self.call(support.HSC, "--variant=NegateHere", source, "-o", "pinned")
        for flags in (DEVICE, ("--split", "cpu=90,cl0=10")):
            output, stats = self.output("./pinned", "--stats", *flags)
            support.assert_same(output, 8 - NUMBERS)
            self.assertNotIn("cl0", devices_of(stats, "NegateHere"))
            self.assertEqual(devices_of(stats, "Add"), {"cl0"})
        no_drivers = {"OCL_ICD_VENDORS": str(self.folder / "none"), "OCL_ICD_FILENAMES": ""}
        for flags, words in (((), "there is none"), (("--devices", "cpu"), "leaves it none")):
            result = self.call("./pinned", *flags, status=1, more=no_drivers)
            self.assertRegex(result.stderr.decode(), f"'Add on gpu' needs a GPU, and .*{words}")


class Choosing(InFolder):
    def setUp(self):
        super().setUp()
        self.program = support.build(SMOOTH, *FLAGS)
        (self.folder / "in.pgm").write_bytes(support.encode_pnm([IMAGE]))

    def run_once(self, *flags, program=None, radius=2, **options):
        """Checks the output. Returns the variant, the reason for it, and all of --stats."""
        command = [program or self.program, "in.pgm", "--stats", f"--radius={radius}", *flags]
        result = self.call(*command, **options)
        support.assert_same(support.decode_pnm(result.stdout)[0], smoothed(IMAGE, radius))
        stats = result.stderr.decode()
        return *re.search(r"^variant (\S+): (.*)", stats, re.MULTILINE).groups(), stats

    def tried(self, *flags, **options):
        name, reason, _ = self.run_once(*flags, **options)
        return name if reason.startswith("not yet timed") else None

    def test_each_can_be_listed_and_forced(self):
        names = self.call(self.program, "--list-variants").stdout.decode().split()
        both = "MeanSliding+MirrorScattering"
        self.assertEqual(names, ["plain", "MeanSliding", "MirrorScattering", both])
        for name in names:
            self.assertEqual(self.run_once("--variant", name)[:2], (name, "forced by --variant"))
        stats = self.run_once("--variant", both, "--split", "cpu=50,cl0=50")[2]
        self.assertEqual(devices_of(stats, "MeanSliding"), {"cpu"})
        self.assertEqual(devices_of(stats, "MirrorScattering"), {"cl0"})
        error = self.call(self.program, "--variant", "MeanSlidng", status=2).stderr.decode()
        self.assertIn("did you mean 'MeanSliding'", error)

    def test_each_is_tried_and_then_the_least_time_wins(self):
        cpu = ("--devices", "cpu")
        self.assertEqual([self.tried(*cpu), self.tried(*cpu)], ["plain", "MeanSliding"])
        name, reason, stats = self.run_once(*cpu)
        times = {
            name: float(time) for time, name in re.findall(r"(\S+) ms expected of (\w+)", stats)
        }
        self.assertEqual(
            (times[name], reason), (min(times.values()), "the fastest in earlier runs")
        )
        self.assertEqual(self.tried(*cpu, radius=9), "plain")
        self.assertEqual(len({self.tried(*DEVICE) for _ in range(4)} - {None}), 4)
        self.assertIsNone(self.tried(*cpu))

    def test_each_still_is_a_job_of_its_own(self):
        images = [support.picture(64, 48, seed=seed) for seed in range(3)]
        for number, image in enumerate(images):
            (self.folder / f"{number}.pgm").write_bytes(support.encode_pnm([image]))
        result = self.call(self.program, "--stats", "-o", "out", "0.pgm", "1.pgm", "2.pgm")
        self.assertEqual(
            re.findall(rb"variant (\S+):", result.stderr)[:2], [b"plain", b"MeanSliding"]
        )
        for number, image in enumerate(images):
            output = support.decode_pnm((self.folder / f"out/{number}.pgm").read_bytes())
            support.assert_same(output[0], smoothed(image))

    def test_streams_keep_every_item_and_their_errors(self):
        frames = [IMAGE, IMAGE[:50, :70], IMAGE]
        for _ in range(2):
            result = self.call(self.program, stdin=support.encode_pnm(frames))
            support.assert_same_frames(support.decode_pnm(result.stdout), [*map(smoothed, frames)])
        result = self.call(self.program, stdin=support.encode_pnm(frames)[:-9], status=1)
        self.assertEqual(len(support.decode_pnm(result.stdout)), 2)
        result = self.call(self.program, "in.pgm", "--bench=3", "--stats", "--devices=cpu")
        self.assertIn(b"bench: 3 items", result.stdout)

    def test_no_cache_means_the_plain_program(self):
        for _ in range(2):
            self.assertEqual(self.tried(more={"XDG_CACHE_HOME": "/dev/null"}), "plain")

    def test_a_size_chooses_at_compile_time_once_all_are_timed(self):
        def build_for(size):
            self.call(support.HSC, *FLAGS, "--size", size, SMOOTH, "-o", "sized")
            return self.call("./sized", "--list-variants").stdout.decode().split()

        self.run_once()
        self.assertEqual(len(build_for("200x120")), 4)
        for _ in range(4):
            self.run_once()
        (kept,) = build_for("100x100..300x200")
        result = self.run_once(program="./sized")
        self.assertEqual(result[:2], (kept, "chosen when the program was built"))

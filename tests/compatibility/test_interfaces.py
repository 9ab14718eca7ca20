"""Programs and scripts that were written for earlier releases still work."""

import json
import os
import re
import shlex
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support
from support import HSC

FROZEN = Path(__file__).resolve().with_name("interfaces")
BRIGHTEN = FROZEN / "brighten.hs"
LISTS = FROZEN / "lists.hs"
PLATFORM = FROZEN.with_name("stored") / "platform-1.xml"
CC = (*shlex.split(os.environ.get("CC", "cc")), "-std=c11", "-Wall", "-Werror")


def text_of(*command, **options):
    return support.run(*command, **options).stdout.decode()


def frozen_lines(name):
    return (FROZEN / name).read_text().splitlines()


def signatures():
    """Each library filter, as `LIBRARY Name(parameters)`."""
    for line in text_of(HSC, "list").splitlines():
        if heading := re.fullmatch(r"\S.* \((?:import (\w+);|no import)\)", line):
            library = heading[1] or "prelude"
        elif re.match(r"  \S", line):
            yield f"{library} {line.strip()}"


def flags():
    """Each option, as `COMMAND --name`."""
    helps = {"hsc": [HSC], "devices": [HSC, "devices"], "tune": [HSC, "tune"]}
    for name, command in (helps | {"program": [support.build(BRIGHTEN)]}).items():
        for flag in re.findall(r"^  (-[-\w]+)", text_of(*command, "--help"), re.MULTILINE):
            yield f"{name} {flag}"


def keys_in(value, path=""):
    """The path and the type of each value. Keys that are devices' names are left out."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys_in(inner, f"{path}.{re.sub(r'^(cpu|cl[0-9]+)$', '*', key)}")
    elif isinstance(value, list):
        for inner in value:
            yield from keys_in(inner, f"{path}[]")
    elif value is not None:
        yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"


def report_keys():
    for arguments in [(BRIGHTEN, "--split", "cpu=50,cl0=50"), (FROZEN / "language.hs",)]:
        report = text_of(HSC, "--explain=json", "--platform", PLATFORM, *arguments)
        yield from keys_in(json.loads(report))


class Language(unittest.TestCase):
    def test_programs_print_the_same(self):
        for name, steady_states in [
            ("language.hs", 6),
            ("streamit.str", 3),
            ("image_filters.hs", 1),
            ("signal_filters.hs", 8),
        ]:
            source = FROZEN / name
            for way in (["--interpret"], ["-O0"], *([[]] if support.LARGE else [])):
                with self.subTest(name, way=way):
                    printed = text_of(HSC, "run", *way, source, "-i", steady_states)
                    self.assertEqual(printed, source.with_suffix(".expected").read_text())

    def test_filters_keep_their_parameters_and_may_gain_optional_ones(self):
        current = "\n".join(signatures())
        for line in frozen_lines("filters.txt"):
            start = re.escape(line.removesuffix(")"))
            self.assertRegex(current, rf"(?m)^{start}(\)|(\(|, )\w+ = .*)?$")


class Commands(unittest.TestCase):
    def test_flags_remain(self):
        self.assertEqual(set(frozen_lines("flags.txt")) - set(flags()), set())

    def test_a_command_line_keeps_its_meaning(self):
        frames = np.uint8([[[1, 2, 250], [4, 5, 6]]] * 3)
        arguments = (
            "--amount=0x14 --size 3x2 --input-format raw --output-format=y4m -i 2"
            " --input-rate 30000/1001 --devices cpu --split cpu=100 --hs-threads 2"
            " --batch 1 --no-overlap -- - -"
        )
        clip = support.run(
            support.build(BRIGHTEN), *arguments.split(), stdin=frames.tobytes()
        ).stdout
        self.assertIn(b" F30000:1001 ", clip)
        self.assertEqual(np.array(support.decode_y4m(clip)).tolist(), [[[[21, 22, 255]] * 2]] * 2)

    def test_arrays_and_structs_are_written_as_before(self):
        arguments = (
            "--taps 10,20,30 --grid 1,2,3/4,5,6 --cube 1,2,3//4,5,60 --colours 1,2,3/4,5,-600"
            " --spot 7,1,0.5 -i 1 --output-format raw"
        )
        items = support.run(support.build(LISTS), *arguments.split()).stdout
        self.assertEqual(np.frombuffer(items, np.int32).tolist(), [30, 2, 4, 2, 60, -600, 7, 5])

    def test_the_report_keeps_its_keys_and_their_types(self):
        self.assertEqual(set(frozen_lines("report_keys.txt")) - set(report_keys()), set())


class Headers(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, source, package, where):
        environment = {"PKG_CONFIG_PATH": str(where), "LD_LIBRARY_PATH": str(where)}
        words = text_of("pkg-config", "--cflags", "--libs", package, environment=environment)
        support.run(*CC, FROZEN / source, *shlex.split(words), "-o", self.folder / "user")
        return text_of(self.folder / "user", environment=environment)

    def test_a_library(self):
        support.run(HSC, "--library", BRIGHTEN, "-o", self.folder / "brighten")
        self.assertEqual(self.output("library_user.c", "brighten", self.folder), "done\n")

    def test_a_library_with_arrays_and_structs_for_parameters(self):
        support.run(HSC, "--library", LISTS, "-o", self.folder / "lists")
        self.assertEqual(self.output("lists_user.c", "lists", self.folder), "done\n")

    def test_hand_written_kernels(self):
        printed = self.output("kernel_user.c", "hsrt", HSC.parent / "lib/pkgconfig")
        self.assertEqual(printed, "3 steps are right\n")

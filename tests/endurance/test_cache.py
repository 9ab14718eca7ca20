"""The cache, under kills at each step of writing, a full disk, and many programs at once."""

import os
import re
import resource
import shlex
import signal
import sys
import time
from xml.etree import ElementTree

import numpy as np

import support
from enduring import FRAME, NO_OPENCL, RAISE, RAISED, STILL, EnduranceTest, files_in
from support import HSC

KEY = "[0-9a-f]{32}"
ENTRY = re.compile(rf"platform\.xml|profiles/suite\.xml|\w+/{KEY}")
RUN = (HSC, "run", "-O0", RAISE)
SPLIT = ("--split", "cpu=50,cl0=50")


class CacheTest(EnduranceTest):
    parallel = True

    def strays(self):
        return [name for name in files_in(self.cache) if not ENTRY.fullmatch(name)]

    def sections(self):
        return {name.partition("/")[0] for name in files_in(self.cache)}

    def forget(self, section):
        """Removes the entries of a section, but nothing that a kill has left there."""
        for name in files_in(self.cache):
            if name.startswith(section) and ENTRY.fullmatch(name):
                (self.cache / name).unlink()

    def kill_at_each_step(self, section, *command, check=lambda: None, fresh=True, **options):
        """Nothing tidies between the kills. Returns the calls that were hit."""
        calls = set()
        prepare = (lambda: self.forget(section)) if fresh else (lambda: None)
        place = self.cache / section
        for process in self.each_fault("kill", place, *command, prepare=prepare, **options):
            self.assertEqual(process.returncode, -signal.SIGKILL)
            self.assertLessEqual(len(self.strays()), 1, process.fault)
            calls.add(process.fault.split()[0])
            check()
        self.assertLessEqual({"create", "write", "rename"}, calls)
        self.assertEqual(self.strays(), [])

    def assert_runs(self, *command):
        process = self.call(*command, stdin=STILL)
        self.assertEqual((process.stdout, process.stderr), (RAISED, b""))


class Programs(CacheTest):
    def test_kills_while_a_build_is_stored(self):
        for section in ("builds", "requests"):
            self.kill_at_each_step(section, *RUN, stdin=STILL)
            self.assert_runs(*RUN)
        self.assertEqual(self.sections(), {"builds", "requests"})
        self.assertEqual(files_in(self.folder / "tmp"), [])

    def test_kills_while_kernels_are_stored(self):
        command = (support.build(RAISE), *SPLIT)
        self.kill_at_each_step("kernels", *command, stdin=STILL)
        self.assertIn("kernels", self.sections())
        self.assert_runs(*command)

    def test_kills_while_history_is_stored_lose_none_of_the_earlier(self):
        program, devices = support.build(RAISE), ("--devices", "cpu,cl0")
        clip = 60 * support.encode_pnm([support.picture(320, 200)])
        understood = set()

        def check():
            [path] = self.cache.glob("history/" + 32 * "?")
            if path.read_bytes() not in understood:
                report = self.call(program, "--explain=json", "--size=320x200", *devices).stdout
                self.assertIn(b'"decided_by": "history"', report)
                understood.add(path.read_bytes())

        self.call(program, *SPLIT, stdin=clip)
        self.kill_at_each_step("history", program, *SPLIT, stdin=clip, check=check, fresh=False)

    def test_a_full_disk_fails_no_run(self):
        """Steps are counted anew once hsc has become the program, so each has its turn."""
        hit, options = set(), {"stdin": 60 * STILL, "prepare": lambda: self.clear(self.cache)}
        for command in (RUN, (support.build(RAISE), *SPLIT)):
            for process in self.each_fault("full", self.cache, *command, **options):
                self.assertEqual((process.returncode, process.stderr), (0, b""), process.fault)
                self.assertEqual((process.stdout, self.strays()), (60 * RAISED, []))
                hit.add(process.fault.split("/")[1])
        self.assertEqual(hit, {"builds", "requests", "kernels", "history"})

    def test_a_limit_on_files_is_an_error_and_not_a_signal(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        self.assert_runs(*RUN)
        for command in [
            RUN,
            (HSC, "--emit=c", RAISE, "-o", "a.c"),
            (support.build(RAISE), "--explain", "-o", "a.txt"),
        ]:
            process = self.start(*command, preexec_fn=limit)
            self.assertIn(b"File too large", process.communicate(b"", support.TIMEOUT)[1])
            self.assertEqual((process.returncode, self.names()), (1, ["cache", "tmp"]))

    def test_twenty_at_once(self):
        """They build two programs, and some also store the same kernels and history."""
        amounts = [1 + index % 2 for index in range(20)]
        splitting = 20 if support.LARGE else 4
        self.write("in.pgm", 60 * STILL)
        self.write("two.hs", RAISE.read_text().replace("amount = 1", "amount = 2"))
        runs = [
            self.start(*RUN[:3], source, "in.pgm", *(SPLIT if index < splitting else ()))
            for index, source in enumerate(10 * [RAISE, "two.hs"])
        ]
        for amount, process in zip(amounts, runs, strict=True):
            expected = 60 * support.encode_pnm([FRAME + np.uint8(amount)])
            self.assertEqual(process.communicate(b"", support.TIMEOUT), (expected, b""))
        self.assertEqual((self.strays(), files_in(self.folder / "tmp")), ([], []))
        builds = {path: path.stat().st_ino for path in self.cache.glob("builds/*")}
        self.assertEqual(len(builds), 2)
        self.assert_runs(*RUN, *SPLIT)
        self.assertEqual({path: path.stat().st_ino for path in builds}, builds)

    def test_the_folder_of_a_killed_build_goes_after_a_day(self):
        temporary = self.folder / "tmp"
        for _ in range(2):
            killed = self.fail_at(2, "kill", temporary, HSC, RAISE, "-o", "app")
            self.assertEqual(killed.returncode, -signal.SIGKILL)
        old, recent = temporary.iterdir()
        foreign = self.write("tmp/hsc-sources/kept", "").parent
        for folder in (old, foreign):
            os.utime(folder, (0, time.time() - 25 * 60 * 60))
        self.assert_runs(*RUN)
        self.assertEqual(set(temporary.iterdir()), {recent, foreign})


class Measurements(CacheTest):
    def test_the_platform_survives_kills_and_a_full_disk(self):
        self.environment |= NO_OPENCL
        self.call(HSC, "devices")
        path = self.cache / "platform.xml"
        first = path.read_bytes()

        def check():
            self.assertEqual(path.read_bytes(), first)

        self.kill_at_each_step("", HSC, "devices", check=check, fresh=False)
        first = path.read_bytes()
        process = self.fail_at(2, "full", self.cache, HSC, "devices")
        self.assertRegex(process.stderr, b"warning: cannot write .*platform.xml: No space left")
        self.assertEqual((process.returncode, self.strays()), (0, []))
        check()
        self.kill_at_each_step("platforms", support.build(RAISE), "--explain")

    def tuning(self):
        """A command that sweeps two programs, whose answers are made up."""
        for name in "ab":
            self.write(f"suite/{name}.hs", "// Sizes: 1..2\n")
        words = shlex.join([sys.executable, "-S", str(support.ROOT / "tests/tune/stand_in.py")])
        compiler = self.write("compiler", f'#!/bin/sh\nexec {words} "$@"\n')
        compiler.chmod(0o700)
        tuner = HSC.parent / "lib/hsc/hsc-tune"
        return tuner, compiler, "tune", "--suite", self.folder / "suite", "--devices", "cpu,cl0"

    def cases(self):
        return len(ElementTree.parse(self.cache / "profiles/suite.xml").findall("case"))

    if support.LARGE:

        def test_kills_while_the_model_is_stored(self):
            command = self.tuning()
            self.call(*command)
            [path] = self.cache.glob("models/*")
            first = path.read_bytes()

            def check():
                self.assertEqual(path.read_bytes(), first)

            self.kill_at_each_step("models", *command, check=check, fresh=False)

        def test_kills_while_the_profile_is_stored(self):
            def check():
                if (self.cache / "profiles/suite.xml").exists():
                    self.assertLessEqual(self.cases(), 4)

            self.kill_at_each_step("profiles", *self.tuning(), check=check)
            self.assertEqual(self.cases(), 4)

        def test_a_full_disk_while_tuning_is_named(self):
            command = self.tuning()
            for process in self.each_fault(
                "full", self.cache, *command, prepare=lambda: self.clear(self.cache)
            ):
                self.assertRegex(process.stderr, b"warning: .*(No space left|cannot be written)")
                self.assertEqual((process.returncode, self.strays()), (0, []), process.stderr)

        def test_a_named_profile_keeps_its_link_and_its_mode(self):
            command = self.tuning()
            self.call(*command, "--profile", "real.xml")
            (self.folder / "real.xml").chmod(0o644)
            (self.folder / "link.xml").symlink_to("real.xml")
            self.write("suite/c.hs", "\ufeff// Sizes: 1..2\r\n")
            self.write('suite/d"\\<&é.hs', "// old\r// Sizes: 1..2\r")
            self.write(os.fsdecode(b"suite/e\xe9.hs"), "// Sizes: 1..2\n")
            messages = self.call(*command, "--profile", "link.xml").stderr
            self.assertIn(b"is skipped: its name is not printable UTF-8", messages)
            cases = ElementTree.parse(self.folder / "real.xml").findall("case")
            self.assertEqual({case.get("program") for case in cases}, {*"abc", 'd"\\<&é'})
            self.assertEqual((self.folder / "real.xml").stat().st_mode & 0o777, 0o644)

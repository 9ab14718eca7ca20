"""hsc's own command line."""

import os
import re
import shutil

import support
from harness import NUMBERS, STREAMS, FolderTest, integers
from support import HSC

SCALE = """
int -> int filter Scale(int factor = 2) {
  work pop 1 push 1 { push(factor * pop()); }
}
"""
MAIN = "int -> int pipeline Main { add Scale(3); add Scale(5); }\n"


class Usage(FolderTest):
    def test_help_and_version(self):
        text = self.call(HSC, "--help").stdout.decode()
        for option in ("run", "--check", "--emit", "-D", "--top", "-I", "-O0", "--target"):
            self.assertIn(option, text)
        self.assertRegex(self.call(HSC, "--version").stdout, rb"^hsc \d+\.\d+\.\d+\n$")
        self.assertIn(b"Usage", self.call(HSC, status=2).stderr)

    def test_wrong_usage(self):
        self.write("a.hs", SCALE)
        for arguments, words in [
            ("--chekc a.hs", "did you mean '--check'?"),
            ("-check a.hs", "did you mean '--check'?"),
            ("rnu a.hs", "did you mean 'run'?"),
            ("--emit=opncl a.hs", "did you mean 'opencl'?"),
            ("--target=nativ --check a.hs", "did you mean 'native'?"),
            ("a.hs", "-o FILE"),
            ("a.hs -o", "needs a value"),
            ("--check", "no source file"),
            ("--check=yes a.hs", "takes no value"),
            ("--check --emit=c a.hs", "cannot be combined"),
            ("--interpret a.hs", "hsc run --interpret"),
            ("--check -D factor a.hs", "NAME=VALUE"),
            ("--check -D facter=2 a.hs", "did you mean 'factor'?"),
            ("--check -D factor=1.5 a.hs", "not a value of type int"),
            ("--check -D factor= a.hs", "not a value of type int"),
            ("--check --size 0x4 a.hs", "--size"),
            ("--check --size 9x9..4x4 a.hs", "small to large"),
        ]:
            with self.subTest(arguments):
                self.refuse(2, words, HSC, *arguments.split())

    def test_a_source_is_never_overwritten(self):
        self.write("a.hs", SCALE)
        self.write("b.hs", MAIN)
        os.link(self.folder / "a.hs", self.folder / "alias")
        for output in ("a.hs", "./alias", "b.hs"):
            self.refuse(2, "overwrite a source", HSC, "a.hs", "-o", output)
        self.assertEqual(self.read("a.hs").decode(), SCALE)

    def test_check(self):
        self.write("a.hs", SCALE)
        process = self.call(HSC, "a.hs", "--size=640x480..1920x1080", "--check")
        self.assertEqual((process.stdout, process.stderr), (b"", b""))
        self.write("bad.hs", SCALE.replace("pop()", "missing"))
        self.refuse(1, "bad.hs:3:", HSC, "--check", "bad.hs")
        self.refuse(1, "absent.hs", HSC, "--check", "absent.hs")
        self.assertEqual(self.names(), ["a.hs", "bad.hs"])

    def test_emit(self):
        edges = support.PROGRAMS / "edges.hs"
        self.assertIn(b"int main(", self.call(HSC, "--emit=c", edges).stdout)
        self.assertIn(b"kernel", self.call(HSC, "--emit", "opencl", edges).stdout)
        printed = self.call(HSC, "--emit=ir", edges).stdout
        self.assertEqual(self.call(HSC, "--emit=ir", edges, "-o", "edges.ir").stdout, b"")
        self.assertEqual(self.read("edges.ir"), printed)
        self.assertTrue(printed)


class Building(FolderTest):
    def test_files_share_a_namespace_and_nothing_is_left_behind(self):
        self.write("my scale.hs", SCALE)
        self.write("-main.hs", MAIN)
        (self.folder / "scratch").mkdir()
        environment = {"TMPDIR": str(self.folder / "scratch")}
        self.call(HSC, "-o", "my app", "--", "my scale.hs", "-main.hs", environment=environment)
        self.assertEqual(self.call("./my app", stdin=integers(1, 2)).stdout, integers(15, 30))
        self.assertEqual(self.names(), ["-main.hs", "my app", "my scale.hs", "scratch"])
        self.assertEqual(os.listdir(self.folder / "scratch"), [])

    def test_definitions_imports_and_the_top(self):
        self.write("library/scale.hs", SCALE)
        self.write("main.hs", 'import "scale.hs";\n' + MAIN)
        flags = ("-Ilibrary", "--top", "Scale", "-Dfactor=7", "-O0", "--target=portable")
        self.call(HSC, *flags, "main.hs", "-o", "app")
        self.assertEqual(self.call("./app", stdin=integers(2)).stdout, integers(14))
        self.refuse(2, "fixed at compile time to 7", "./app", "--factor", "8")

    def test_an_error_inside_the_library_names_the_use_that_caused_it(self):
        self.write(
            "a.hs", "import signal;\nuchar[][] -> uchar[][] pipeline P { add LowPass(1, 8); }"
        )
        self.refuse(1, "a.hs:2:41: note: in 'LowPass<uchar[][]>'", HSC, "--check", "a.hs")

    def test_a_missing_or_failing_compiler(self):
        self.write("a.hs", SCALE)
        self.write("app", "earlier")
        command = (HSC, "a.hs", "-o", "app")
        self.refuse(1, "C compiler 'no-such-cc'", *command, environment={"CC": "no-such-cc -g"})
        environment = {"CC": "sh -c 'echo private words; exit 1'", "TMPDIR": str(self.folder)}
        message = self.refuse(1, "internal error", *command, environment=environment).stderr
        self.assertNotIn(b"private words", message)
        self.assertEqual(
            self.read(re.search(r"see (\S+)", message.decode())[1]), b"private words\n"
        )
        self.assertEqual(self.read("app"), b"earlier")

    def test_an_installed_tree_can_move(self):
        prefix = self.folder / "a prefix"
        shutil.copytree(HSC.parent / "lib", prefix / "lib")
        (prefix / "bin").mkdir()
        shutil.copy(HSC, prefix / "bin")
        (self.folder / "link").symlink_to(prefix / "bin/hsc")
        self.call("./link", "--top", NUMBERS, STREAMS, "-o", "app")
        shutil.rmtree(prefix / "lib")
        self.assertEqual(self.call("./app", stdin=integers(4)).stdout, integers(4))
        self.refuse(1, "lib/hsc", "./link", "--check", STREAMS)


class Running(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("scale.hs", SCALE)
        compiler = os.environ.get("CC", "cc")
        self.write("count-cc", f'#!/bin/sh\necho >>builds\nexec {compiler} "$@"\n').chmod(0o755)
        self.environment = {"XDG_CACHE_HOME": str(self.folder / "cache"), "CC": "./count-cc"}

    def scale(self, *arguments):
        """Returns what becomes of the number 1."""
        process = self.call(HSC, "run", *arguments, stdin=integers(1), environment=self.environment)
        return int.from_bytes(process.stdout, "little")

    def test_the_cache_is_used_until_the_program_changes_or_is_damaged(self):
        self.assertEqual((self.scale("scale.hs"), self.scale("scale.hs", "--factor=9")), (2, 9))
        self.assertEqual(len(self.read("builds")), 1)
        for path in (self.folder / "cache/hsc/builds").iterdir():
            path.write_bytes(path.read_bytes()[:5000])
        self.assertEqual((self.scale("scale.hs"), self.scale("scale.hs")), (2, 2))
        self.assertEqual(len(self.read("builds")), 2)
        self.write("scale.hs", SCALE.replace("= 2", "= 4"))
        self.assertEqual(self.scale("scale.hs"), 4)

    def test_the_cache_follows_every_file_that_the_program_reads_or_might(self):
        def replace(name, text):
            """Keeps the time of change, as a quick second edit may."""
            before = (self.folder / name).stat()
            os.utime(self.write(name, text), ns=(before.st_atime_ns, before.st_mtime_ns))

        self.write("app/main.hs", 'import "part.hs";\nint -> int pipeline Main { add Scale; }\n')
        self.write("far/part.hs", SCALE)
        command = ("-O0", "-Ifar", "app/main.hs")
        self.assertEqual((self.scale(*command), self.scale(*command)), (2, 2))
        replace("far/part.hs", SCALE.replace("= 2", "= 3"))
        self.assertEqual(self.scale(*command), 3)
        self.write("app/part.hs", SCALE)
        self.assertEqual(self.scale(*command), 2)
        replace("app/part.hs", "broken")
        self.refuse(1, "part.hs:1:", HSC, "run", *command, environment=self.environment)

    def test_the_cache_tells_options_apart(self):
        for factor in (5, 6, 5):
            self.assertEqual(self.scale("-O0", f"-Dfactor={factor}", "scale.hs"), factor)
        self.assertEqual(len(self.read("builds")), 2)

    def test_an_unusable_cache(self):
        self.write("cache", "a file, not a folder")
        self.assertEqual(self.scale("scale.hs"), 2)

    def test_runs_at_once(self):
        environment = os.environ | self.environment
        runs = [self.start(HSC, "run", "scale.hs", env=environment) for _ in range(3)]
        for process in runs:
            self.assertEqual(process.communicate(integers(4), support.TIMEOUT), (integers(8), b""))

    def test_what_follows_the_sources_is_the_program_s(self):
        self.write("main.hs", MAIN)
        self.assertEqual(self.scale("--interpret", "scale.hs", "main.hs", "-", "-"), 15)
        self.assertEqual(self.scale("--interpret", "-D", "factor=6", "scale.hs"), 6)
        text = self.call(HSC, "run", "--interpret", "scale.hs", "--help").stdout
        self.assertIn(b"Usage: scale ", text)
        self.refuse(2, "scale: error: unknown", HSC, "run", "--interpret", "scale.hs", "-O0")

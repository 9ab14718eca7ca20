"""make install and make uninstall, and hsc where they put it. clean_root.sh goes further."""

import json
import shlex
import tempfile
import unittest
from pathlib import Path

import support
from installing import installed, make
from support import ROOT, run


def contents(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*")}


class InFolder(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)


class Installing(InFolder):
    def test_uninstall_leaves_what_was_there_or_came_later(self):
        places = [f"DESTDIR={self.folder}/a stage", 'PREFIX=/opt/it\'s "mine"']
        prefix = self.folder / 'a stage/opt/it\'s "mine"'
        (prefix / "share/man/man1").mkdir(parents=True)
        (prefix / "bin").mkdir()
        (prefix / "bin/other").touch()
        before = contents(prefix)
        make("install", *places)
        self.assertIn(b"hsc", run(prefix / "bin/hsc", "--version").stdout)
        (prefix / "lib/hsc/stdlib/mine.hs").touch()
        make("uninstall", *places)
        later = {"lib", "lib/hsc", "lib/hsc/stdlib", "lib/hsc/stdlib/mine.hs"}
        self.assertEqual(contents(prefix), before | later)

    def test_a_second_install_replaces_the_first(self):
        run("cp", "-a", f"{installed()}/.", self.folder)
        (self.folder / "lib/hsc/dropped.hs").touch()
        with open(self.folder / "share/hsc/manifest", "a") as manifest:
            manifest.write("lib/hsc/dropped.hs\n")
        make("install", f"PREFIX={self.folder}")
        self.assertEqual(contents(self.folder), contents(installed()))
        make("uninstall", f"PREFIX={self.folder}")
        self.assertEqual(contents(self.folder), set())

    def test_wrong_places(self):
        (self.folder / "file").touch()
        for goal, prefix, message in [
            ("install", "here", b"must be an absolute path"),
            ("install", self.folder / "file", b"cannot write to"),
            ("uninstall", self.folder, b"has put nothing in"),
        ]:
            self.assertIn(message, make(goal, f"PREFIX={prefix}", status=2).stderr)
        self.assertEqual(contents(self.folder), {"file"})

    def test_everything_is_there_and_readable(self):
        prefix = installed()
        self.assertEqual(contents(prefix / "lib/hsc"), contents(support.HSC.parent / "lib/hsc"))
        for name in ("README.md", "docs/install.md", "spec/types.md", "programs/edges.hs"):
            copy = prefix / "share/doc/hsc" / name
            self.assertEqual(copy.read_bytes(), (ROOT / name).read_bytes())
        header = "include/hsrt.h"
        self.assertEqual((prefix / header).exists(), (prefix / "lib/hsc" / header).exists())
        for path in prefix.rglob("*"):
            self.assertEqual(path.stat().st_mode & 0o026, 0o004, path)
            self.assertTrue(path.resolve().is_relative_to(prefix.resolve()), path)


class Moved(InFolder):
    def hsc(self, *words):
        cache = {"XDG_CACHE_HOME": str(self.folder)}
        return run(installed() / "bin/hsc", *words, folder=self.folder, environment=cache).stdout

    def test_builds_and_runs(self):
        source, photograph = (
            installed() / "share/hsc/programs/sobel.hs",
            ROOT / "docs/astronaut.png",
        )
        arguments = [photograph, "--output-format", "pgm"]
        expected = support.interpret(source, *arguments).stdout
        self.assertTrue(expected.startswith(b"P5"))
        self.assertEqual(self.hsc("run", source, *arguments, "--devices", "cpu"), expected)
        self.hsc(source, "-o", "sobel")
        self.assertEqual(run(self.folder / "sobel", *arguments).stdout, expected)

    def test_lists_through_a_link(self):
        (self.folder / "hsc").symlink_to(installed() / "bin/hsc")
        self.assertIn(b"Canny(", run(self.folder / "hsc", "list").stdout)

    def test_explains_and_shows_devices(self):
        shared = installed() / "share/hsc"
        platform = ["--platform", shared / "platforms/xeon-h100.xml"]
        self.assertIn(b"H100", self.hsc("devices", *platform))
        report = json.loads(self.hsc("--explain=json", shared / "programs/edges.hs", *platform))
        self.assertIn("Gradient", [entry["name"] for entry in report["filters"]])

    def test_pkg_config(self):
        def ask(*words):
            path = {"PKG_CONFIG_PATH": str(installed() / "lib/pkgconfig")}
            return shlex.split(run("pkg-config", *words, environment=path).stdout.decode())

        flags = ask("--cflags", "--libs", "hsrt")
        self.assertEqual(ask("--cflags", "--libs", "hsc"), flags)
        (compiler,) = ask("--variable=hsc", "hsc")
        self.assertTrue(Path(compiler).samefile(installed() / "bin/hsc"))
        self.assertEqual(ask("--modversion", "hsc"), self.hsc("--version").decode().split()[1:])
        (self.folder / "main.c").write_text(
            '#include "rt/program.h"\n'
            "int hs_core_count(void);\n"
            "int main(void) { return hs_core_count() < 1; }\n"
        )
        run("cc", "main.c", "-o", "main", *flags, folder=self.folder)
        run(self.folder / "main")

"""The manual page and the completion of each shell, as installed, against --help."""

import os
import re
import shlex
import tempfile
import unittest
from pathlib import Path

import support
from installing import installed, options_in_help
from support import run

PROGRAM = ("run", "--interpret", support.PROGRAMS / "edges.hs")

# The start of a command line, and the command whose --help has the options that may follow.
PLACES = {
    "hsc": (),
    "hsc run": (),
    "hsc devices": ("devices",),
    "hsc tune": ("tune",),
    "hsc run blur.hs": PROGRAM,
    "hsc run -e Gray": PROGRAM,
}

# A line, and the word that Tab makes of its last.
COMPLETIONS = {
    "hsc tu": "tune",
    "hsc --lib": "--library",
    "hsc --emit op": "opencl",
    "hsc --emit=op": "--emit=opencl",
    "hsc --explain=ht": "--explain=html",
    "hsc --explain bl": "blur.hs",
    "hsc --target por": "portable",
    "hsc --platform ma": "machine.xml",
    "hsc list Can": "Canny",
    "hsc list --mark": "--markdown",
    "hsc run -e Can": "Canny",
    "hsc run -e 'Gray | Can": "Gray | Canny",
    "hsc run blur.hs ph": "photo one.png",
    "hsc run blur.hs --no-ov": "--no-overlap",
    "hsc tune --fast": "--fast-math",
}


class Manual(unittest.TestCase):
    def test_has_every_option(self):
        page = installed() / "share/man/man1/hsc.1"
        process = run("groff", "-man", "-Tascii", "-ww", "-P-cbou", page)
        self.assertEqual(process.stderr, b"")
        text = process.stdout.decode()
        self.assertNotIn("@", text)
        self.assertIn("hsc run -e PIPELINE [arguments]", text)
        for heading, command in [
            ("OPTIONS", ()),
            ("   hsc devices", ("devices",)),
            ("   hsc tune", ("tune",)),
            ("BUILT PROGRAMS", PROGRAM),
        ]:
            section = re.search(rf"^{heading}\n(.*?)^ {{0,3}}\S", text, re.M | re.S)[1]
            listed = set(re.findall(r"^ {4,7}(-[\w-]+)", section, re.M))
            self.assertLessEqual(options_in_help(*command), listed, heading)


class Completion(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name in ("blur.hs", "machine.xml", "photo one.png"):
            (self.folder / name).touch()

    def shell(self, *command):
        environment = {
            "PATH": f"{installed()}/bin:{os.environ['PATH']}",
            "SHARE": str(installed() / "share"),
            "TERM": "dumb",
        }
        for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
            environment[name] = str(self.folder / ".home")
        process = run(*command, folder=self.folder, environment=environment)
        self.assertEqual(process.stderr, b"")
        return process.stdout.decode().splitlines()

    def check_options(self, offered):
        for start, command in PLACES.items():
            self.assertLessEqual(options_in_help(*command), set(offered(start)), start)
        self.assertNotIn("--emit", offered("hsc run blur.hs"))

    def check_typing(self, shell, setup):
        """Types each line and a Tab at a terminal, and notes the last word that results."""
        note = 'note() { for last; do :; done; echo "$last" >>noted; }'
        keys = "".join(f"{line}\t\x01note \n" for line in COMPLETIONS)
        (self.folder / "setup").write_text(f"{setup}\n{note}\nPS1=rea''dy\n")
        terminal = (
            f"zmodload zsh/zpty; zpty shell {shell}; zpty -w shell '. ./setup'\n"
            "zpty -r shell seen '*ready*'; zpty -wn shell $1; zpty -r shell seen '*the-end*'"
        )
        self.shell("zsh", "-fc", terminal, "zsh", f"{keys}echo the-''end\n")
        noted = (self.folder / "noted").read_text().splitlines()
        self.assertEqual(dict(zip(COMPLETIONS, noted, strict=True)), COMPLETIONS)

    def test_bash(self):
        setup = '. "$SHARE/bash-completion/completions/hsc"'
        ask = 'COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _hsc; printf "%s\\n" "${COMPREPLY[@]}"'
        self.check_options(
            lambda start: self.shell("bash", "-c", f"{setup}; {ask}", "bash", *start.split(), "-")
        )
        self.check_typing("bash --norc -i", setup)

    def test_zsh(self):
        setup = 'fpath=("$SHARE/zsh/site-functions" $fpath)'
        ask = '_arguments() { print -l -- "$@" }; autoload _hsc; words=("$@"); CURRENT=$#; _hsc'

        def offered(start):
            specs = self.shell("zsh", "-fc", f"{setup}; {ask}", "zsh", *start.split(), "-")
            return re.findall(r"^\*(-[\w-]+)", "\n".join(specs), re.M)

        self.check_options(offered)
        self.check_typing("zsh -f -i", f"{setup}; bindkey -e; autoload compinit; compinit -u -D")

    def test_fish(self):
        def complete(line):
            ask = "set fish_complete_path $SHARE/fish/vendor_completions.d; complete -C $argv[1]"
            return [offer.split("\t")[0] for offer in self.shell("fish", "-Nc", ask, line)]

        self.check_options(lambda start: complete(f"{start} -"))
        for line, word in COMPLETIONS.items():
            self.assertEqual(complete(line), [word], line)

    def test_the_offered_values_are_taken(self):
        text = (installed() / "share/bash-completion/completions/hsc").read_text()
        for target in shlex.split(re.search(r"\[--target\]='choice (.*)'", text)[1]):
            if target in ("native", "portable") or os.uname().machine == "x86_64":
                run(support.HSC, "--check", "--target", target, PROGRAM[-1])
        for depth in shlex.split(re.search(r"\[--output-depth\]='choice (.*)'", text)[1]):
            run(support.HSC, *PROGRAM, "--output-depth", depth, "--version")

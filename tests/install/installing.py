"""What the tests of an installed hsc share."""

import os
import re

import support
from support import ROOT, run


def make(*words, **options):
    """Runs make on the build that is being tested, and rebuilds nothing."""
    build = os.path.relpath(support.HSC.parent, ROOT)
    fresh = {"MAKEFLAGS": "", "DESTDIR": ""}
    command = ["make", "--silent", "--old-file=all", f"BUILD={build}", *words]
    return run(*command, folder=ROOT, environment=fresh, **options)


def installed():
    """A prefix that was installed, then moved to a path with spaces. Tests only read it."""

    def install(path):
        make("install", f"PREFIX={path.parent}/first")
        (path.parent / "first").rename(path)

    return support.make_once("moved to here", "installed", install)


def options_in_help(*words):
    text = run(support.HSC, *words, "--help").stdout.decode()
    options = set(re.findall(r"^  (-[\w-]+)", text[text.index("\nOptions") :], re.MULTILINE))
    assert "--help" in options, text
    return options

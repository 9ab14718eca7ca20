"""Builds libraries, and C programs that embed hsc, as their documentation says."""

import os
import shlex
from pathlib import Path

import support

HERE = Path(__file__).resolve().parent
EXAMPLES = support.ROOT / "examples"
STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
CC = shlex.split(os.environ.get("CC", "cc"))
CXX = shlex.split(os.environ.get("CXX", "c++"))


def library(name, source, *flags):
    """Returns the folder that holds its four files."""
    return support.make_once(
        "with space",
        (name, source, flags),
        lambda folder: support.run(support.HSC, "--library", *flags, source, "-o", folder / name),
    )


def flags_of(folder, package, *options):
    environment = {"PKG_CONFIG_PATH": str(folder)}
    words = support.run(
        "pkg-config", "--cflags", "--libs", *options, package, environment=environment
    )
    return shlex.split(words.stdout.decode())


def program(*words, compiler=CC):
    return support.make_once(
        "host", (words, compiler), lambda path: support.run(*compiler, *STRICT, *words, "-o", path)
    )

"""Tests that are a program, NAME.hs or NAME.str, beside its expected result, NAME.expected.

Comment lines at the top of a language test may give:

  // arguments: -i 3 --level 2    the program's
  // flags: -D n=2                hsc's
  // fault: LINE: words           it ends with status 1 and this message; NAME.expected is optional

A file that only other tests import has no expected result of its own.
"""

import difflib
import re
import shlex
from functools import partial

from runner.jobs import TESTS, Result, name_of, shorten

MODES = ("interpreted", "compiled", "split")
SPLIT = ["--split", "cpu=30,cl0=40,cl1=30"]


def text_of(path):
    return path.read_bytes().decode(errors="replace")


def directives_of(source):
    header = re.match(r"(\s*//.*\n)*", text_of(source)).group()
    return dict(re.findall(r"^// (arguments|flags|fault): *(.*)$", header, re.MULTILINE))


def difference(source, actual):
    """Says how the text differs from the one beside the source; empty if it does not."""
    path = source.with_suffix(".expected")
    if not path.exists():
        return f"{name_of(path)} is missing; the result was:\n{shorten(actual)}"
    expected = text_of(path)
    if actual == expected:
        return ""
    lines = difflib.unified_diff(
        expected.split("\n"), actual.split("\n"), path.name, "actual", lineterm=""
    )
    return shorten("\n".join(lines))


def judge_run(source, fault, process):
    if not fault:
        return process.describe() if process.status != 0 else difference(source, process.stdout)
    line, _, words = (part.strip() for part in fault.partition(":"))
    place = f"{source.name}:{line}"
    named = re.search(rf"{re.escape(place)}(?!\d)", process.stderr)
    if process.status != 1 or not named or words not in process.stderr:
        return f"wanted status 1, {place} and '{words}', but {process.describe()}"
    return difference(source, process.stdout) if source.with_suffix(".expected").exists() else ""


def run_language_test(session, source, modes):
    directives = directives_of(source)
    flags = shlex.split(directives.get("flags", ""))
    arguments = shlex.split(directives.get("arguments", ""))
    run = partial(session.run, folder=source.parent)
    processes = {}

    if "interpreted" in modes:
        command = [session.hsc, "run", "--interpret", *flags, source.name, *arguments]
        processes["interpreted"] = run(command)

    placements = {"compiled": []} if "compiled" in modes else {}
    if "split" in modes and re.search(r"\bforall\s*\(", text_of(source)):
        placements["split"] = SPLIT
    if placements:
        program = session.new_folder() / source.stem
        build = run([session.hsc, *flags, source.name, "-o", program])
        for mode, placement in placements.items():
            # A fault in code that is folded at compile time ends the build instead of the run.
            processes[mode] = run([program, *placement, *arguments]) if build.status == 0 else build
        program.unlink(missing_ok=True)

    return [
        Result(f"{name_of(source)} ({mode})", judge_run(source, directives.get("fault"), process))
        for mode, process in processes.items()
    ]


def run_error_test(session, source):
    flags = shlex.split(directives_of(source).get("flags", ""))
    process = session.run([session.hsc, "--check", *flags, source.name], folder=source.parent)
    if process.status != 1:
        return [Result(name_of(source), f"wanted status 1, but {process.describe()}")]
    return [Result(name_of(source), difference(source, process.stderr))]


def tests_under(session, folder):
    sources = sorted(path for path in (TESTS / folder).rglob("*") if path.suffix in (".hs", ".str"))
    imported = {
        (source.parent / name).resolve()
        for source in sources
        for name in re.findall(r'\bimport\s+"([^"\0]+)"', text_of(source))
    }
    return [
        source
        for source in sources
        if session.selects(name_of(source))
        and (source not in imported or source.with_suffix(".expected").exists())
    ]


def find(session, modes):
    language = tests_under(session, "language")
    errors = tests_under(session, "errors")
    return [
        *(partial(run_language_test, session, source, modes) for source in language),
        *(partial(run_error_test, session, source) for source in errors),
    ]

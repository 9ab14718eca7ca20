"""cmocka programs. Each of their cases counts as one test."""

import re
from functools import partial

from runner.jobs import TESTS, Result, name_of, shorten


def run(session, source):
    name = name_of(source)
    process = session.run([session.hsc.parent / name.removesuffix(".c")], timeout=300)
    passes = re.findall(r"^\[ +OK \] (.*)$", process.stdout, re.MULTILINE)
    results = [Result(f"{name} {case}") for case in passes]
    if process.status != 0 or not passes:
        rest = re.sub(r"^\[ RUN +\] .*\n\[ +OK \] .*\n", "", process.stdout, flags=re.MULTILINE)
        results.append(Result(name, f"{process.describe()}\n{shorten(rest)}"))
    return results


def find(session):
    sources = sorted(TESTS.glob("unit/*/*_test.c"))
    return [partial(run, session, source) for source in sources if session.selects(name_of(source))]

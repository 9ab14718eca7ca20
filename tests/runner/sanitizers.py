"""Runs the tests under a sanitizer, for `make test-address` and `make test-thread`.

hsc and the unit tests come built with $HSC_TEST_SANITIZER's flags. Here all the C that the tests
compile gets them too, and each report is a failure even if its process was expected to fail.
"""

import os
import re
import shlex
import shutil

from runner.jobs import TESTS, Result, shorten

FLAGS = os.getenv("HSC_TEST_SANITIZER", "")
# The runtime library is built by gcc, and one program cannot hold two compilers' sanitizers.
COMPILERS = {"cc": "gcc", "gcc": "gcc", "clang": "gcc", "c++": "g++", "g++": "g++"}
OPTIONS = {
    # PoCL replaces the signal stack. Some tests preload a library.
    "ASAN_OPTIONS": "use_sigaltstack=0:verify_asan_link_order=0",
    "LSAN_OPTIONS": f"print_suppressions=0:suppressions={TESTS}/runner/foreign_leaks.txt",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    # When hsc forks, its only other thread is waiting for the one that does.
    "TSAN_OPTIONS": f"die_after_fork=0:suppressions={TESTS}/runner/tsan_suppressions.txt",
}
COROUTINES = re.compile(r".*WARNING: ASan doesn't fully support makecontext.*\n")
LEFT_OUT = {
    "overstated_sizes_test.c": "it caps the address space",
    "test_queues.py UnderACap": "it caps the address space",
    "test_library.py Examples.test_python": "Python itself has no sanitizer",
    "test_a_short_run_on_the_cpu_leaves_the_cache_alone": "the run is no longer short",
}
if "thread" in FLAGS:
    LEFT_OUT["test_a_later_signal_ends_a_run"] = "TSan runs no handler during open()"


def prepare(session):
    for folder in ("compilers", "reports"):
        (session.scratch / folder).mkdir()
    for name, real in COMPILERS.items():
        script = session.scratch / "compilers" / name
        script.write_text(f'#!/bin/sh\nexec {shlex.quote(shutil.which(real))} -g {FLAGS} "$@"\n')
        script.chmod(0o755)
    session.environment["PATH"] = f"{session.scratch}/compilers:{os.environ['PATH']}"
    session.environment["CC"] = "cc"  # the caller's own might not be one of these
    for name, options in OPTIONS.items():
        common = f"allocator_may_return_null=1:log_path={session.scratch}/reports/{name[:-8]}"
        session.environment[name] = f"{options}:{common}"
    for words, reason in LEFT_OUT.items():
        session.left_out.append(words)
        print(f"left out: {words}, since {reason}")


def reports(session):
    """ASan warns once in each process that uses a coroutine, whatever it does."""
    paths = sorted((session.scratch / "reports").iterdir())
    texts = {path.name: COROUTINES.sub("", path.read_text(errors="replace")) for path in paths}
    return [Result(f"report {name}", shorten(text)) for name, text in texts.items() if text]

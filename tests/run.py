#!/usr/bin/env python3
"""Runs the tests on all cores. `make test` builds what they need and then calls this.

  tests/unit/PART/NAME_test.c   cmocka programs, found in the build folder that holds hsc
  tests/language/**/NAME.hs     programs whose standard output is NAME.expected
  tests/errors/**/NAME.hs       programs whose diagnostics are NAME.expected
  tests/*/test_*.py             unittest files; a skipped test counts as a failure

$HSC names the compiler (build/hsc), and $PYTHON a Python that has NumPy.
"""

import argparse
import os
import sys
import tempfile
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from runner import file_tests, python_tests, sanitizers, unit_tests
from runner.jobs import ROOT, Result, Session


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("words", nargs="*", help="run only tests whose path holds one of these")
    parser.add_argument(
        "--mode",
        action="append",
        choices=file_tests.MODES,
        help="run language tests only in this way; may be repeated",
    )
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("-v", "--verbose", action="store_true", help="list passes and times too")
    return parser.parse_args()


def timed(job):
    start = time.monotonic()
    return job(), time.monotonic() - start


def report(results, seconds, verbose):
    for result in results:
        if result.failure:
            print(f"FAILED {result.name}\n{textwrap.indent(result.failure.rstrip(), '    ')}\n")
        elif verbose:
            print(f"ok     {result.name}")
    if verbose and results:
        print(f"       {seconds:.1f} s for {len(results)} up to {results[-1].name}")
    sys.stdout.flush()


def run_all(session, jobs, arguments):
    results = []
    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            for future in as_completed([pool.submit(timed, job) for job in jobs]):
                finished, seconds = future.result()
                report(finished, seconds, arguments.verbose)
                results += finished
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            session.stop()
    return results


def main():
    arguments = parse_arguments()
    hsc = Path(os.environ.get("HSC", ROOT / "build/hsc")).resolve()
    with tempfile.TemporaryDirectory(prefix="hsc-tests-") as scratch:
        session = Session(hsc, Path(scratch), arguments.words)
        if sanitizers.FLAGS:
            sanitizers.prepare(session)
        # The long jobs come first, so that the cores finish together.
        jobs = [
            *python_tests.find(session),
            *unit_tests.find(session),
            *file_tests.find(session, arguments.mode or file_tests.MODES),
        ]
        results = run_all(session, jobs, arguments)
        if sanitizers.FLAGS:
            reports = sanitizers.reports(session)
            report(reports, 0, verbose=False)
            results += reports
    if not results:
        results = [Result("selection", f"no test's path holds any of {arguments.words}")]
        report(results, 0, verbose=False)

    failed = sorted(result.name for result in results if result.failure)
    for name in failed:
        print(f"failed: {name}")
    print(f"{len(results) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

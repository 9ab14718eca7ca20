"""unittest files. Each class is a job; one that sets `parallel = True` makes a job of each test."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from runner.jobs import TESTS, Result, name_of, shorten

WORKER = TESTS / "runner/python_worker.py"
TIMEOUT = 3600 if os.getenv("HSC_TEST_LARGE") or os.getenv("HSC_TEST_SANITIZER") else 400


def python_with_numpy(session):
    if os.getenv("PYTHON"):
        return os.environ["PYTHON"]
    candidates = ["/usr/bin/python3", sys.executable]
    usable = (path for path in candidates if session.run([path, "-c", "import numpy"]).status == 0)
    return next(usable, sys.executable)


def ask_worker(session, python, path, tests):
    """Returns the worker's process, and the records that it wrote before it ended."""
    records = session.new_folder() / "records"
    records.touch()
    process = session.run([python, WORKER, records, path, *tests], timeout=TIMEOUT)
    return process, [json.loads(line) for line in records.read_text().splitlines()]


def run(session, python, path, tests):
    process, records = ask_worker(session, python, path, tests)
    failures = dict(records)
    for test in tests:
        failures.setdefault(test, f"did not finish: {process.describe()}")
    return [Result(f"{name_of(path)} {test}", shorten(text)) for test, text in failures.items()]


def jobs_of(session, python, path):
    process, groups = ask_worker(session, python, path, [])
    if process.status != 0 or not groups:
        failure = Result(name_of(path), f"found no tests: {process.describe()}")
        return [lambda: [failure]] if session.selects(failure.name) else []
    chosen = (
        [test for test in group if session.selects(f"{name_of(path)} {test}")] for group in groups
    )
    return [partial(run, session, python, path, tests) for tests in chosen if tests]


def files_to_open(session):
    """Opening a file imports it, which is slow. A word with a slash can only be in a path."""
    paths = sorted(TESTS.glob("*/test_*.py"))
    if not session.words or not all("/" in word.split(" ")[0] for word in session.words):
        return paths
    return [path for path in paths if any(w.split(" ")[0] in name_of(path) for w in session.words)]


def find(session):
    python = python_with_numpy(session)
    paths = files_to_open(session)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        found = pool.map(partial(jobs_of, session, python), paths)
        return [job for jobs in found for job in jobs]

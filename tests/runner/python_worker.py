"""python_worker.py RECORDS FILE [Class.test...]: the child process of python_tests.py.

It writes lines of JSON to RECORDS. With no test named, each lists tests that must share a process.
Otherwise it runs the tests, and each line is [test, failure].
"""

import importlib
import json
import sys
import unittest
from pathlib import Path


def name_of(test):
    return test.id().partition(".")[2]


class Recorder(unittest.TestResult):
    """Writes each result at once, so that a later crash or time-out loses none."""

    def __init__(self, write):
        super().__init__()
        self.write = write

    def take_problems(self):
        problems = [f"{test}\n{text}" for test, text in self.failures + self.errors]
        problems += [f"skipped: {reason}" for _, reason in self.skipped]
        problems += [f"marked as failing\n{text}" for _, text in self.expectedFailures]
        self.failures, self.errors, self.skipped, self.expectedFailures = [], [], [], []
        return "\n".join(problems)

    def stopTest(self, test):
        super().stopTest(test)
        self.write([name_of(test), self.take_problems()])


def groups_of(module):
    for suite in unittest.defaultTestLoader.loadTestsFromModule(module):
        tests = list(suite)
        if tests and getattr(tests[0], "parallel", False):
            yield from ([name_of(test)] for test in tests)
        elif tests:
            yield [name_of(test) for test in tests]


def main(records_path, path, *tests):
    sys.path[0] = str(Path(path).parent)
    module = importlib.import_module(Path(path).stem)
    with open(records_path, "w") as records:

        def write(record):
            print(json.dumps(record), file=records, flush=True)

        if not tests:
            for group in groups_of(module):
                write(group)
            return
        recorder = Recorder(write)
        unittest.defaultTestLoader.loadTestsFromNames(tests, module).run(recorder)
        if problems := recorder.take_problems():
            write([tests[0].partition(".")[0] + " (set-up or tear-down)", problems])


if __name__ == "__main__":
    main(*sys.argv[1:])

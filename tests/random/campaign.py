#!/usr/bin/env python3
"""Compares generated programs with the interpreter, and shrinks each that differs.

For each failing seed it writes the program, its input and the command to a folder.
"""

import argparse
import dataclasses
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
import support
from comparison import SANITIZERS, Plan, compare
from runner.jobs import OPENCL_ENVIRONMENT
from shrinking import shrink
from subjects import of_lone_graph, subject_of


def shrunk(subject, difference, folder):
    """A small subject that differs in the same way, on the same occasion."""
    alone = dataclasses.replace(subject, occasions=[difference.occasion])

    def still_differs(text):
        try:
            found = compare(dataclasses.replace(alone, text=text), [difference.way], folder)
        except subprocess.TimeoutExpired:
            return False
        return found is not None and (found.way, found.what) == (difference.way, difference.what)

    return dataclasses.replace(alone, text=shrink(subject.text, still_differs))


def keep(folder, subject, difference):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "program.hs").write_text(subject.text)
    (folder / "stdin").write_bytes(difference.occasion.stdin)
    (folder / "in.raw").write_bytes(difference.occasion.file or b"")
    (folder / "difference.txt").write_text(f"{difference}\n")


def try_seed(seed, plan, arguments):
    """Whether the program is the same in every way."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            subject = (of_lone_graph if arguments.lone else subject_of)(seed, folder)
            difference = compare(subject, plan.ways(seed), folder)
        except subprocess.TimeoutExpired as error:
            print(f"seed {seed}: {error}", flush=True)
            return False
        if not difference:
            return True
        print(f"seed {seed}: {str(difference)[:400]}", flush=True)
        keep(arguments.keep / str(seed), subject, difference)
        if difference.way and arguments.shrink:
            support.TIMEOUT = 20  # an edit may make a loop endless
            keep(arguments.keep / str(seed), shrunk(subject, difference, folder), difference)
        return False


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", help="FIRST:END")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--seconds", type=float, help="start no program after this long")
    parser.add_argument("--devices", default="cl0,cl1", help="those that splits use; may be empty")
    parser.add_argument("--repeats", type=int, default=1, help="runs with random threads")
    parser.add_argument("--every-build", action="store_true", help="for each program")
    parser.add_argument("--sanitizer", choices=SANITIZERS, help="$HSC must be built with it too")
    parser.add_argument("--oclgrind", action="store_true", help="run the kernels under it")
    parser.add_argument("--lone", action="store_true", help="single graphs, most of which stall")
    parser.add_argument("--no-shrink", dest="shrink", action="store_false")
    parser.add_argument("--keep", type=Path, default=support.ROOT / "build/differences")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    devices = tuple(filter(None, arguments.devices.split(",")))
    plan = Plan(
        devices, arguments.every_build, arguments.sanitizer, arguments.oclgrind, arguments.repeats
    )
    end = time.monotonic() + (arguments.seconds or float("inf"))

    def outcome(seed):
        return try_seed(seed, plan, arguments) if time.monotonic() < end else None

    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(arguments.jobs) as pool:
        os.environ.update(OPENCL_ENVIRONMENT | {"XDG_CACHE_HOME": cache})
        outcomes = list(pool.map(outcome, range(*map(int, arguments.seeds.split(":")))))
    print(f"{outcomes.count(True)} programs agreed, {outcomes.count(False)} did not")
    return int(False in outcomes)


if __name__ == "__main__":
    sys.exit(main())

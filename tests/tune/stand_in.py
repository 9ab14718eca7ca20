"""Stands in for hsc, and for the probes that it builds, so that a sweep's answers are known.

`stand_in.py -o PROGRAM SOURCE` writes a program that runs `stand_in.py SOURCE`. Words in the source
say how it behaves, and it adds each request to a file named `requests` beside the source.
"""

import collections
import os
import shlex
import signal
import sys


def true_seconds(size, split):
    shares = dict(share.split("=") for share in split.split(","))
    return int(size) * (200 - int(shares.get("cpu", 0))) / 1e6


def build(program, source, words):
    if "unbuildable" in words:
        sys.exit("a fault in the source\nand its line")
    with open(program, "w") as file:
        file.write(f"#!/bin/sh\nexec {shlex.join([sys.executable, '-S', __file__, source])}\n")
    os.chmod(program, 0o700)


def serve(source, words):
    folder, name = os.path.split(source)
    asked = collections.Counter()
    with open(f"{folder}/requests", "a", buffering=1) as log:
        for number, line in enumerate(sys.stdin):
            size, split, _ = line.split()
            print(name, size, split, file=log)
            if "silent" in words:
                signal.pause()
            if number == 100:  # in the third case
                if "crashing" in words:
                    os.kill(os.getpid(), signal.SIGKILL)
                for word in words & {"SIGINT", "SIGKILL"}:
                    os.kill(os.getppid(), signal.Signals[word])
            asked[size, split] += number > 0
            # Only the second pass is undisturbed.
            seconds = true_seconds(size, split) * (1 if asked[size, split] == 2 else 3)
            if "refusing" in words and size == "128":
                print("error=that is too large", flush=True)
            elif "babbling" in words:
                print("hello there", flush=True)
            else:
                operations = int(size) * (7 if "changed" in words else 5)
                print(f"seconds={seconds} operations={operations} novelty=1", flush=True)


if __name__ == "__main__":
    with open(sys.argv[-1]) as text:
        behaviour = set(text.read().split())
    if sys.argv[1] == "-o":
        build(sys.argv[2], sys.argv[3], behaviour)
    else:
        serve(sys.argv[1], behaviour)

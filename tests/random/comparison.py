"""Compares a generated program, built and run in several ways, with the interpreter."""

import os
import random
import re
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import support
from subjects import Occasion, interpreter, observe

SANITIZERS = {
    "address": "-fsanitize=address,undefined -fno-sanitize-recover=undefined",
    "thread": "-fsanitize=thread",
}
# A forced split sends even the few items of each trip round a loop to a device and back. With
# millions of trips, PoCL takes over 100 times as long as the interpreter.
SPLIT_SLOWDOWN = 400
# It cannot run all that its own optimiser makes.
OCLGRIND = ("oclgrind", "--data-races", "--check-api", "--build-options", "-cl-opt-disable")


def oclgrind():
    """The command that runs a program under it."""
    layer = support.layer(Path(__file__).with_name("oclgrind_layer.c"))
    return (*OCLGRIND, "env", f"LD_PRELOAD={layer}:liboclgrind-rt.so")


@dataclass(frozen=True)
class Way:
    compiler: str
    flags: tuple  # hsc's
    options: tuple = ()  # the program's
    wrapper: tuple = ()  # a command that runs it

    def __str__(self):
        run = " ".join(map(str, (*self.wrapper, "./program", *self.options)))
        return f"CC='{self.compiler}' hsc {' '.join(self.flags)}; {run}"


@dataclass(frozen=True)
class Difference:
    way: Way | None  # None if the interpreter fails
    occasion: Occasion
    what: str
    detail: str

    def __str__(self):
        arguments = " ".join(map(str, self.occasion.arguments))
        return f"{self.what} with {self.way or 'the interpreter'} {arguments}\n{self.detail}"


@dataclass(frozen=True)
class Plan:
    devices: tuple = ("cl0", "cl1")
    has_every_build: bool = False  # else each seed takes -O0 or not, and one target and compiler
    sanitizer: str | None = None
    under_oclgrind: bool = False
    repeats: int = 1  # of the run with random threads, since a race shows only now and then

    def builds(self, chance):
        compilers = [name for name in ("gcc", "clang") if shutil.which(name)]
        targets = [f"--target={name}" for name in ("native", *support.runnable_targets())]
        builds = [(compiler, (target,)) for compiler in compilers for target in targets]
        plain = (chance.choice(compilers), ("-O0",))
        if self.sanitizer:
            return [(f"gcc -g {SANITIZERS[self.sanitizer]}", chance.choice([*builds, plain])[1])]
        if self.has_every_build:
            return [*builds, plain]
        return [chance.choice(builds), *[plain] * (chance.random() < 0.25)]

    def split(self, chance):
        weights = {name: chance.choice([0, 1, 3, 10, 10]) for name in ("cpu", *self.devices)}
        weights[chance.choice(self.devices)] += 3
        return ",".join(f"{name}={weight}" for name, weight in weights.items())

    def ways(self, seed):
        chance = random.Random(f"ways {seed}")
        builds = self.builds(chance)
        if self.under_oclgrind:
            # It does not promise exact floats.
            flags = (*builds[0][1], "--fast-math")
            return [Way(builds[0][0], flags, ("--split", "cpu=1,cl0=3"), oclgrind())]

        def batch():
            return ("--batch", chance.choice([1, 2, 3, 7, 64, 500]))

        ways = []
        for build in builds:
            ways.append(Way(*build, ("--devices", "cpu")))
            for _ in range(self.repeats):
                threads = ("--threads", chance.choice([1, 2, 3, 5]))
                ways.append(Way(*build, ("--devices", "cpu", *threads, *batch())))
            # Only -O0 changes the kernels.
            if self.devices and (build == builds[0] or "-O0" in build[1]):
                ways.append(
                    Way(*build, ("--split", self.split(chance), *chance.choice([(), batch()])))
                )
        return ways


def first_difference(expected, actual):
    for key in expected | actual:
        one, other = expected.get(key), actual.get(key)
        if one == other:
            continue
        if isinstance(one, list) and isinstance(other, list):
            pairs = zip([*one, None], [*other, None], strict=False)
            one, other = next(pair for pair in pairs if pair[0] != pair[1])
        elif isinstance(one, bytes) and isinstance(other, bytes):
            at = len(os.path.commonprefix([one, other]))
            one, other = (
                f"{len(data)} bytes, {data[at : at + 8].hex()} at {at}" for data in (one, other)
            )
        return key, f"expected {one}, and got {other}"
    return None


def compare(subject, ways, folder):
    """The first Difference, or None."""
    source = folder / "program.hs"
    source.write_text(subject.text)
    expected = []
    for occasion in subject.occasions:
        start = time.monotonic()
        seen, messages = observe(interpreter(source), subject, occasion, folder)
        if seen["status"] != 0 and "stall" not in seen:
            return Difference(None, occasion, "a failure", messages)
        expected.append((seen, time.monotonic() - start))
    built = None
    for way in ways:
        if built != (way.compiler, way.flags):
            command = (support.HSC, *way.flags, source, "-o", folder / "program")
            result = support.run(*command, environment={"CC": way.compiler}, status=None)
            if result.returncode != 0:
                return Difference(way, subject.occasions[0], "no build", result.stderr.decode())
            built = (way.compiler, way.flags)
        for occasion, (wanted, seconds) in zip(subject.occasions, expected, strict=True):
            command = (*way.wrapper, folder / "program", *way.options)
            more_time = SPLIT_SLOWDOWN * seconds if "--split" in way.options else 0
            seen, messages = observe(command, subject, occasion, folder, more_time)
            # A device's failure would be hidden by the CPU, and Oclgrind only reports.
            if re.search("warning: cl|\tKernel:|Oclgrind - |OCLGRIND", messages):
                return Difference(way, occasion, "a complaint", messages[:2000])
            if "--fast-math" in way.flags:
                seen = wanted | {"status": seen["status"]}
            if found := first_difference(wanted, seen):
                return Difference(
                    way, occasion, f"another {found[0]}", f"{found[1]}\n{messages[:2000]}"
                )
    return None

"""Each program in this folder gives the interpreter's bytes on the CPU and on a three-way split.

Comment lines at a program's top say how to run it:

  // input: uchar3 image      a type, and image (frames of many sizes), video or signal; or none
  // output: pfm              a format that holds the result exactly: pam, pfm or raw
  // arguments: --radius 3    the program's; each such line makes a run
  // fault: LINE: words       the last input ends with status 1 and this message
"""

import re
import shlex
import unittest
from pathlib import Path

import numpy as np

import support

SIZES = [(1, 1), (2, 2), (1, 9), (19, 1), (5, 3), (64, 4), (33, 17), (67, 7), (131, 53), (31, 5)]
VIDEO_SIZES = [(1, 1), (35, 3), (131, 37)]
LENGTHS = [100, 3001]
if support.LARGE:
    SIZES += [(257, 127), (640, 101)]
    VIDEO_SIZES += [(2, 61), (640, 101)]
    LENGTHS += [1, 64, 100_003]
FRAMES = 9
SCALARS = {"uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "float": "f4"}
CPU = ("--devices", "cpu")


def signal(length, dtype):
    random = np.random.default_rng(length)
    if dtype.kind == "f":
        return random.uniform(-1, 1, length).astype(dtype)
    return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, length, dtype, endpoint=True)


def yuv_video(width, height):
    shapes = list(enumerate(support.plane_shapes(width, height, "420")))
    return support.encode_y4m(
        [[support.picture(w, h, seed=3 * t + i) for i, (h, w) in shapes] for t in range(FRAMES)]
    )


def inputs_of(kind):
    """Returns the streams to run a program on, by name."""
    if kind == "none":
        return {"no input": b""}
    if kind == "yuv video":
        return {size: yuv_video(*size) for size in VIDEO_SIZES}
    scalar, lanes, form = re.fullmatch(r"([a-z]+)(\d?) (image|video|signal)", kind).groups()
    dtype = np.dtype(SCALARS[scalar])
    if form == "signal":
        return {length: support.encode_raw(signal(length, dtype)) for length in LENGTHS}

    def frames(sizes):
        return support.encode_pnm(
            support.picture(*size, int(lanes or 1), dtype, seed) for seed, size in enumerate(sizes)
        )

    if form == "video":
        return {size: frames([size] * FRAMES) for size in VIDEO_SIZES}
    return {"stills": frames(SIZES)}


def commands_for(source):
    """Returns the ways to run a program's compiled code, by name."""
    program = support.build(source)
    commands = {"cpu": [program, *CPU], "split": [program, *support.THREE_WAYS]}
    if support.LARGE:
        commands["one by one"] = [program, *CPU, "--threads", "1", "--batch", "1"]
        commands["seven threads"] = [program, *CPU, "--threads", "7"]
        commands["cl0"] = [program, "--split", "cl0=100"]
        commands["-O0"] = [support.build(source, "-O0"), *CPU]
        commands["clang"] = [support.build(source, cc="clang"), *CPU]
        for target in support.runnable_targets():
            commands[target] = [support.build(source, f"--target={target}"), *CPU]
    return commands


def assert_same_bytes(actual, expected):
    if re.match(rb"P[5-7Ff]\s", expected):
        support.assert_same_frames(support.decode_pnm(actual), support.decode_pnm(expected))
    support.assert_same(np.frombuffer(actual, np.uint8), np.frombuffer(expected, np.uint8))


class Programs(unittest.TestCase):
    parallel = True

    def check_output(self, source, inputs, arguments):
        """Returns the byte values that occur in the output."""
        commands = commands_for(source)
        values = set()
        for name, data in inputs.items():
            expected = support.interpret(source, *arguments, stdin=data).stdout
            values.update(expected)
            for way, command in commands.items():
                with self.subTest(way, input=name, arguments=arguments):
                    actual = support.run(*command, *arguments, stdin=data).stdout
                    assert_same_bytes(actual, expected)
        return values

    def check_fault(self, source, data, fault):
        line, words = fault.split(": ")
        interpreter = [support.HSC, "run", "--interpret", source]
        for way, command in ({"interpreter": interpreter} | commands_for(source)).items():
            with self.subTest(way):
                message = support.run(*command, stdin=data, status=1).stderr.decode()
                self.assertRegex(message, rf"{source.name}:{line}\b.*{words}")

    def check(self, source):
        def directives(name):
            return re.findall(rf"^// {name}: (.*)$", source.read_text(), re.MULTILINE)

        [kind] = directives("input")
        inputs = inputs_of(kind)
        if faults := directives("fault"):
            self.check_fault(source, list(inputs.values())[-1], *faults)
            return
        [output] = directives("output")
        values = set()
        for line in directives("arguments") or [""]:
            arguments = ["--output-format", output, *shlex.split(line)]
            values |= self.check_output(source, inputs, arguments)
        self.assertGreater(len(values), 64, "so dull an output would hide errors")


for path in sorted(Path(__file__).resolve().parent.glob("*.hs")):
    setattr(Programs, f"test_{path.stem}", lambda self, source=path: self.check(source))

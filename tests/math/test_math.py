"""The math functions against NumPy's in a wider type, held to the errors that the spec states.

Run as `PYTHONPATH=tests tests/math/test_math.py ROWS` to print the errors over more arguments.
"""

import functools
import itertools
import re
import sys
import unittest
from pathlib import Path

import numpy as np

import support

SOURCE = Path(__file__).with_name("functions.hs")
TYPES = {"float": np.float32, "double": np.float64}
WIDER = {np.float32: np.float64, np.float64: np.longdouble}
ROWS = 60_000
INTERPRETED_ROWS = 4_000

# For each function: NumPy's, and the span in which most of its behaviour lies.
FUNCTIONS = {
    "exp": (np.exp, 750),
    "exp2": (np.exp2, 1100),
    "log": (np.log, 4),
    "log2": (np.log2, 4),
    "log10": (np.log10, 12),
    "pow": (np.power, 12),
    "sin": (np.sin, 1e6),
    "cos": (np.cos, 1e6),
    "tan": (np.tan, 1e6),
    "asin": (np.arcsin, 1),
    "acos": (np.arccos, 1),
    "atan": (np.arctan, 10),
    "atan2": (np.arctan2, 10),
    "sinh": (np.sinh, 720),
    "cosh": (np.cosh, 720),
    "tanh": (np.tanh, 20),
    "hypot": (np.hypot, 10),
    "cbrt": (np.cbrt, 10),
    "trunc": (np.trunc, 100),
    "fmod": (np.fmod, 1000),
}


def special_values(dtype):
    info = np.finfo(dtype)
    odd = 2.0 ** (info.nmant + 1) - 1
    values = [0, 0.5, 1, 2, 2.5, 3, odd, odd + 1, info.smallest_subnormal, info.tiny, info.max]
    return np.array([*values, np.inf, *(-value for value in values), -0.0, -np.inf, np.nan], dtype)


def exact_cases(name, dtype):
    """Arguments at which the true result is representable, and people expect to get it."""
    tens = range(11 if dtype is np.float32 else 23)
    limit = 2 ** (np.finfo(dtype).nmant + 1)
    powers = itertools.product(range(-12, 40), range(1, 24))
    cases = {
        "exp": [(0, 1)],
        "exp2": [(n, 2.0**n) for n in range(-149, 128)],
        "log": [(1, 0)],
        "log2": [(2.0**n, n) for n in range(-149, 128)],
        "log10": [(10.0**n, n) for n in tens],
        "pow": [(x, y, x**y) for x, y in powers if abs(x**y) <= limit]
        + [(2, n, 2.0**n) for n in range(-149, 128)]
        + [(n * n, 0.5, n) for n in range(200)],
        "cos": [(0, 1)],
        "acos": [(1, 0)],
        "cosh": [(0, 1)],
        "hypot": [(3 * n, 4 * n, 5 * n) for n in range(200)],
        "cbrt": [(n**3, n) for n in range(-250, 250)],
    }
    return np.array(cases.get(name, []), dtype).reshape(-1, FUNCTIONS[name][0].nin + 1)


def random_values(random, dtype, span, count):
    """A mixture of any bits, values at every scale within the span, and values near 1."""
    signs = random.choice([-1, 1], count)
    kinds = [
        np.frombuffer(random.bytes(count * np.dtype(dtype).itemsize), dtype),
        random.uniform(-span, span, count),
        random.uniform(-2, 2, count),
        signs * span * 2 ** random.uniform(-16, 0, count),
        signs * (1 + random.uniform(-1, 1, count) * 2 ** random.uniform(-20, 0, count)),
    ]
    return np.choose(random.integers(len(kinds), size=count), [k.astype(dtype) for k in kinds])


def arguments_for(name, dtype, rows):
    """A row for each call: the exact cases, the special values, and then random ones."""
    function, span = FUNCTIONS[name]
    random = np.random.default_rng(list(name.encode()))
    values = random_values(random, dtype, span, rows * function.nin).reshape(rows, -1)
    hard = values[::4]
    if name in ("sin", "cos", "tan"):  # next to multiples of pi/2, where nearly all bits cancel
        quarters = np.rint(2 ** random.uniform(0, 34, len(hard)))
        hard[:, 0] = quarters * 2 * np.arctan(np.longdouble(1))
    if name == "pow":  # results all over the range, which magnify the logarithm's error
        hard[:, 0] = abs(hard[:, 0])
        reach = np.finfo(dtype).maxexp * 1.2
        hard[:, 1] = random.uniform(-reach, reach, len(hard)) / np.log2(hard[:, 0])
    special = list(itertools.product(special_values(dtype), repeat=function.nin))
    return np.concatenate([exact_cases(name, dtype)[:, :-1], special, values])[:rows]


@functools.cache
def arguments(dtype, rows):
    with np.errstate(all="ignore"):
        return {name: arguments_for(name, dtype, rows) for name in FUNCTIONS}


def evaluate(command, dtype, rows, used_rows=None):
    """Runs the program, and returns a column for each function."""
    table = np.hstack(list(arguments(dtype, rows).values()))[:used_rows]
    output = support.run(*command, stdin=support.encode_raw(table)).stdout
    results = support.decode_raw(output, dtype).reshape(len(table), len(FUNCTIONS))
    return np.where(np.isnan(results), dtype("nan"), results)


def executable(type_name):
    return support.build(SOURCE, "--top", f"Functions<{type_name}>")


def interpreted(type_name, rows, used_rows):
    command = [support.HSC, "run", "--interpret", "--top", f"Functions<{type_name}>", SOURCE]
    return evaluate(command, TYPES[type_name], rows, used_rows)


def errors(name, inputs, results):
    """In ulp. A wrong NaN, infinity or sign of zero counts as infinite."""
    dtype = results.dtype.type
    info = np.finfo(dtype)
    with np.errstate(all="ignore"):
        # Widening quietens a signalling NaN, which libm's pow and hypot would treat differently.
        true = FUNCTIONS[name][0](*(inputs.astype(WIDER[dtype]) * 1).T)
        beyond = np.ldexp(WIDER[dtype](1), info.maxexp)
        bounded = np.clip(true, -beyond, beyond)
        exponent = np.clip(np.frexp(bounded)[1] - 1, info.minexp, info.maxexp - 1)
        exponent[true == 0] = info.minexp
        distance = abs(np.clip(results.astype(WIDER[dtype]), -beyond, beyond) - bounded)
        error = np.ldexp(distance, info.nmant - exponent).astype(np.float64)
    error[np.signbit(results) != np.signbit(true)] = np.inf
    error[((true == 0) | np.isinf(true)) & (results != true)] = np.inf
    error[np.isnan(results) != np.isnan(true)] = np.inf
    error[np.isnan(results) & np.isnan(true)] = 0
    return error


def stated_errors(type_name):
    page = (support.ROOT / "spec/math.md").read_text()
    rows = re.findall(r"^\| `(\w+)\(.*?\| ([\d.]+) \| ([\d.]+) \|", page, re.MULTILINE)
    return {row[0]: float(row[1 + list(TYPES).index(type_name)]) for row in rows}


class MathTest(unittest.TestCase):
    def check_accuracy(self, type_name, results):
        dtype, stated = TYPES[type_name], stated_errors(type_name)
        for (name, inputs), column in zip(arguments(dtype, ROWS).items(), results.T, strict=True):
            with self.subTest(name):
                error = errors(name, inputs[: len(column)], column)
                worst = error.argmax()
                self.assertLessEqual(error[worst], stated[name], (inputs[worst], column[worst]))
                expected = exact_cases(name, dtype)[:, -1]
                np.testing.assert_array_equal(column[: len(expected)], expected)

    def check_type(self, type_name):
        dtype = TYPES[type_name]
        reference = interpreted(type_name, ROWS, INTERPRETED_ROWS)
        self.check_accuracy(type_name, reference)
        on_cpu = evaluate([executable(type_name), "--devices", "cpu"], dtype, ROWS)
        support.assert_same(on_cpu[:INTERPRETED_ROWS], reference, "the CPU's output")
        self.check_accuracy(type_name, on_cpu)
        on_device = evaluate([executable(type_name), "--split", "cl0=100"], dtype, ROWS)
        support.assert_same(on_device, on_cpu, "OpenCL's output")

    def test_float(self):
        self.check_type("float")

    def test_double(self):
        self.check_type("double")


def print_errors(rows):
    for type_name, dtype in TYPES.items():
        results = evaluate([executable(type_name)], dtype, rows)
        for (name, inputs), column in zip(arguments(dtype, rows).items(), results.T, strict=True):
            error = errors(name, inputs, column)
            print(f"{type_name:6} {name:5} {error.max():.3f} ulp at {inputs[error.argmax()]}")


if __name__ == "__main__":
    print_errors(int(sys.argv[1]))

"""Programs at each limit of spec/limits.md work, and those past it are refused within 2 GB."""

import tempfile
import unittest
from pathlib import Path

import numpy as np

import support

# A sanitizer reserves terabytes.
CAP = () if support.IS_SANITIZED else ("sh", "-c", 'ulimit -v 2000000 && exec "$@"', "capped")
ADD = "int -> int filter Add(int k) { work pop 1 push 1 { push(pop() + k); } }\n"
NUMBERS = np.arange(-3, 400, dtype=np.int32)
PRIMES = (101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151, 157)


def work(body):
    return f"int -> int filter Top {{ work pop 1 push 1 {{ int v = pop(); {body} push(v); }} }}"


def top(body, more=""):
    return f"{ADD}{more}\nint -> int pipeline Top {{ {body} }}"


def choices(count):
    return work("".join(f"if (v == {i}) v = {-i}; else " for i in range(count)) + "v = 7;")


def nested(depth):
    inner = "int -> int pipeline Nest(int n) { add Add(1); if (n > 1) add Nest(n - 1); }"
    return top(f"add Nest({depth});", inner)


DEEP_ITEM = """
    struct Cube { int[][][] cells; }
    int -> Cube[] filter Make { work pop 1 push 1 { Cube[pop()] cubes; push(cubes); } }
    Cube[] -> int filter Count { work pop 1 push * { push(pop().length); } }
    int -> int pipeline Top { add Make; add Count; }
"""


class Limits(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def build(self, text, status=0):
        (self.folder / "a.hs").write_text(text)
        command = (*CAP, support.HSC, "--top=Top", "a.hs", "-o", "a")
        return support.run(*command, folder=self.folder, status=status).stderr.decode()

    def output(self, text):
        self.build(text)
        return np.frombuffer(
            support.run(self.folder / "a", stdin=NUMBERS.tobytes()).stdout, np.int32
        )

    def test_what_is_within_them_works(self):
        for text, expected in (
            (work("v = " + "(" * 900 + "v + 1" + ")" * 900 + ";"), NUMBERS + 1),
            (choices(300), np.where((NUMBERS >= 0) & (NUMBERS < 300), -NUMBERS, 7)),
            (nested(900), NUMBERS + 900),
            (top("for (int i = 0; i < 2000; i++) add Add(i);"), NUMBERS + 1999 * 1000),
        ):
            with self.subTest(text[:120]):
                support.assert_same(self.output(text), expected.astype(np.int32))

    def test_a_very_long_body(self):
        expected = NUMBERS.copy()
        for i in range(4500):
            expected = expected * np.int32(i % 7 + 2) ^ (expected >> i % 5 + 1)
        lines = (f"v = (v * {i % 7 + 2}) ^ (v >> {i % 5 + 1});" for i in range(4500))
        support.assert_same(self.output(work("\n".join(lines))), expected)

    def test_what_is_past_them_is_refused(self):
        thin = "int -> int filter Thin(int n) { work pop n push 1 { push(peek(0)); "
        thin += "for (int i = 0; i < n; i++) pop(); } }"
        for text, words in (
            (work("v = " + "(" * 100000 + "v" + ")" * 100000 + ";"), "too deeply"),
            (work("v = v" + " + v" * 100000 + ";"), "too deeply"),
            (work("{" * 100000 + "}" * 100000), "too deeply"),
            (choices(5000), "too deeply"),
            (nested(100000), "1000"),
            (top("while (true) add Add(1);"), "more than 1000000 streams"),
            (top("".join(f"add Thin({prime});" for prime in PRIMES), thin), "steady state is too"),
            (top("int[100000][100000] t; add Add(t[1][1]);"), "too large"),
            (DEEP_ITEM, "more than 3 dimensions"),
            (top('String s = "a"; while (true) s = s + s;'), "at most 16777216 bytes"),
        ):
            with self.subTest(text[-60:]):
                self.assertIn(words, self.build(text, status=1).splitlines()[0])

    def test_a_frame_that_is_too_large_for_a_device(self):
        """With 1 GB, PoCL gives no block over 256 MB."""
        self.build("""
            uchar[][] -> ulong filter Top { work pop 1 push 1 {
              auto src = pop();
              ulong[6000][6000] large;
              forall (y, x : large)
                large[y][x] = (ulong)src[y % src.height][x % src.width] << 28;
              ulong sum;
              forall (y, x : large) sum += large[x][y];
              for (int i = 0; i < 6000; i++) sum += large[i][src[0][0] % 2];
              push(sum);
            } }""")
        image = support.picture(6, 4)
        expected = int(image.sum()) * 1000 * 1500 + int(image[:, image[0, 0] % 2].sum()) * 1500
        result = support.run(
            self.folder / "a",
            "--split=cl0=100",
            "--output-format=txt",
            stdin=support.encode_pnm([image]),
            environment={"POCL_MEMORY_LIMIT": "1"},
        )
        self.assertEqual(int(result.stdout), expected << 28)
        self.assertEqual(result.stderr.count(b"cl0 has too little memory"), 1)

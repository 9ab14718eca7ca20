"""Generated graphs, on inputs of any length. HSC_SEEDS=FIRST:LAST runs more of them."""

import os
import random
import re
from fractions import Fraction

import numpy as np

from launching import RanksTest
from support import build

FIRST, LAST = map(int, os.environ.get("HSC_SEEDS", "0:4").split(":"))
# Each has its fields, and what a firing does with them and with `sum`.
MEMORIES = (
    ("", ""),
    ("int last = 5;", "int now = sum; sum += 3 * last; last = now;"),
    ("int near, far;", "int now = sum; sum += far ^ near; far = near * 7; near = now;"),
    ("int count = 1;", "sum += count; count = (count + 2) % 5;"),
    ("short count = 9;", "count -= 4097; sum ^= count;"),
    ("int count, old;", "sum += old; old = count; count += step;"),
    ("", "sum += iter();"),
    ("int last;", "int now = sum; if (iter() > 0) sum += 1000 / last; last = now | 1;"),
)


def hashing(window, pop, push, middle=""):
    """A body in which every item that is pushed depends on the whole window."""
    return f"""{{
        int sum = 1;
        for (int k = 0; k < {window}; k++) sum = 31 * sum + peek(k);
        {middle}
        for (int k = 0; k < {pop}; k++) pop();
        for (int k = 0; k < {push}; k++) push(sum + k);
    }}"""


def make_filter(dice, pop, push):
    fields, middle = dice.choice(MEMORIES)
    peek = pop + dice.choice((0, 0, 1, 6))
    text = f"{fields} work peek {peek} pop {pop} push {push} {hashing(peek, pop, push, middle)}"
    if dice.random() < 0.4:
        pop, push = dice.choice((0, 0, 1, 7)), dice.choice((0, 1, 9))
        peek = pop + dice.choice((0, 0, 12))
        text += f" prework peek {peek} pop {pop} push {push} {hashing(peek, pop, push)}"
    if dice.random() < 0.2:
        reads = "".join(f"sum += {name};" for name in re.findall(r"(?:\w|,) ([a-z]+)", fields))
        text += f" finish push 2 {hashing('remaining()', 0, 2, reads)}"
    return f"add int -> int filter {{ {text} }}\n"


def make_stream(dice, depth):
    """Returns its text, and its output items for each one of input."""
    kind = dice.choice(("filter", "pipeline", "splitjoin")) if depth else "filter"
    if kind == "filter":
        pop, push = dice.randint(1, 3), dice.randint(1, 3)
        return make_filter(dice, pop, push), Fraction(push, pop)
    (one, first), (other, second) = make_stream(dice, depth - 1), make_stream(dice, depth - 1)
    if kind == "pipeline":
        return f"add pipeline {{ {one} {other} }}\n", first * second
    left, right = dice.randint(1, 3), dice.randint(1, 3)
    split, taken = f"roundrobin({left}, {right})", left + right
    if dice.random() < 0.5:
        split, left, right, taken = "duplicate", 1, 1, 1
    ratio = left * first / (right * second)
    join = f"roundrobin({ratio.numerator}, {ratio.denominator})"
    gain = (left * first + right * second) / taken
    return f"add splitjoin {{ split {split}; {one} {other} join {join}; }}\n", gain


class Graphs(RanksTest):
    def test_ranks_give_the_items_of_one_process(self):
        for seed in range(FIRST, LAST):
            dice = random.Random(seed)
            body = make_stream(dice, 2)[0] + make_stream(dice, 1)[0]
            text = f"int -> int pipeline Main(int step = 1) {{ {body} }}"
            app = build(self.write(f"seed{seed}.hs", text.encode()), "--mpi")
            limit = ("-i", dice.randint(0, 12))
            for most, options in ((200, ()), (3000, ()), (3000, limit)):
                items = np.random.default_rng(seed).integers(0, 1000, dice.randint(most // 8, most))
                source = self.write("in.raw", items.astype("<i4").tobytes())
                output = f"seed{seed}.raw"
                self.check(app, source, output, "--step", 77, *options, ranks=(dice.randint(2, 5),))

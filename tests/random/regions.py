"""Random graphs of static filters, which fuse into regions."""

import math
import random
from fractions import Fraction
from pathlib import Path

PARTS = Path(__file__).resolve().with_name("parts.hs")
TYPES = ["int", "float", "float2", "short", "double", "uchar", "int3", "long"]


class Graph:
    """Each method returns an `add` and the items that it pushes for each that it pops."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.item = TYPES[seed % len(TYPES)]
        self.may_peek = self.random.random() < 0.6

    def leaf(self):
        choose = self.random.choice
        seed = self.random.randrange(12)
        kind = choose(["Mix"] * 4 + ["Move"] * 3 + ["Sum"] * 3 + ["Pick", "Scale", "Other"])
        if kind == "Other":
            kind = choose(["Count", "Count", "Remember"])
        if kind == "Sum":
            step = choose([1, 1, 2, 5])
            taps = choose([2, 7, 16, 45]) if self.may_peek else step
            return f"add Sum<{self.item}>({taps}, {step}, {seed});", Fraction(1, step)
        if kind in ("Scale", "Remember"):
            gain = seed / 16 + 0.25 if kind == "Scale" else ""
            return f"add {kind}<{self.item}>({gain});", Fraction(1)
        ins = choose([1, 2, 3, 4, 8, 36])
        outs = choose([ins, ins, ins, 2 * ins, (ins + 1) // 2])
        return f"add {kind}<{self.item}>({ins}, {outs}, {seed});", Fraction(outs, ins)

    def pipeline(self, depth):
        parts = [self.stream(depth - 1) for _ in range(self.random.randint(2, 3))]
        return "add pipeline {\n" + "\n".join(text for text, _ in parts) + "\n}", math.prod(
            ratio for _, ratio in parts
        )

    def siblings(self):
        size = self.random.choice([2, 4, 40])
        kind = self.random.choice(["Mix", "Pick", "Sum"])
        outs = 1 if kind == "Sum" else size
        return [
            (f"add {kind}<{self.item}>({size}, {outs}, {seed});", Fraction(1))
            for seed in range(self.random.choice([3, 11]))
        ]

    def splitjoin(self, depth):
        if self.random.random() < 0.3:
            parts = self.siblings()
        else:
            parts = [self.stream(depth - 1) for _ in range(self.random.randint(2, 3))]
        duplicates = self.random.random() < 0.5
        splits = [1 if duplicates else self.random.choice([1, 2, 4]) for _ in parts]
        pushed = [split * ratio for split, (_, ratio) in zip(splits, parts, strict=True)]
        rounds = math.lcm(*(count.denominator for count in pushed))
        joins = [int(count * rounds) for count in pushed]
        adds = [text for text, _ in parts]
        extra = 1 if duplicates else self.random.random()
        if extra < 0.3:
            at = self.random.choice([0, len(adds)])
            adds.insert(at, f"add Keys<{self.item}>(2, {len(adds)});")
            splits.insert(at, 0)
            joins.insert(at, 2)
        elif extra < 0.45:
            adds.append(f"add Drop<{self.item}>();")
            splits.append(1)
            joins.append(0)
        split = "duplicate" if duplicates else f"roundrobin({str(splits)[1:-1]})"
        lines = [f"split {split};", *adds, f"join roundrobin({str(joins)[1:-1]});"]
        text = "add splitjoin {\n" + "\n".join(lines) + "\n}"
        whole = rounds * (1 if duplicates else sum(splits))
        if whole <= 12 and self.random.random() < 0.3:  # it often gets whole steady states
            text = f"add pipeline {{\nadd Lag<{self.item}>({24 * whole});\n{text}\n}}"
        if self.random.random() < 0.6:
            text = (
                f"add pipeline {{\n{text}\nadd Mix<{self.item}>({sum(joins)}, {sum(joins)}, 1);\n}}"
            )
        return text, Fraction(sum(joins), whole)

    def stream(self, depth):
        while True:
            chance = self.random.random()
            if depth == 0 or chance < 0.25:
                return self.leaf()
            text, ratio = self.pipeline(depth) if chance < 0.6 else self.splitjoin(depth)
            if max(ratio.numerator, ratio.denominator) <= 24:
                return text, ratio

    def program(self):
        text, _ = self.pipeline(self.random.randint(1, 3))
        if self.random.random() < 0.4:  # what -i leaves in the channel comes out too
            step, taps = self.random.choice([1, 1, 3]), self.random.choice([1, 2, 3, 7])
            text += f"\nadd Rest<{self.item}>({step});\nadd Sum<{self.item}>({taps}, 1, 1);"
        return f"short -> {self.item} pipeline Top {{\nadd Enter<{self.item}>();\n{text}\n}}\n"


def generate(seed):
    return PARTS.read_text() + Graph(seed).program()

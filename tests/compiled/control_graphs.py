"""Random graphs of feedback loops, dynamic rates, messages and finish blocks, all on ints."""

import random
from fractions import Fraction

PARTS = """
int -> int filter Mix(int peeks, int pops, int pushes) {
  work peek peeks pop pops push pushes {
    int sum = 0;
    for (int i = 0; i < peeks; i++) sum = sum * 3 + peek(i);
    for (int i = 0; i < pushes; i++) push((sum + i) & 1023);
    for (int i = 0; i < pops; i++) pop();
  }
}

int -> int filter Sum(int pops) {
  int total;
  work pop pops push 1 {
    for (int i = 0; i < pops; i++) total = (total * 5 + pop()) & 1023;
    push(total);
  }
}

int -> int filter Lead(int pops, int pushes) {
  prework pop pops push pushes {
    for (int i = 0; i < pops; i++) pop();
    for (int i = 0; i < pushes; i++) push(i);
  }
  work pop 1 push 1 { push(pop()); }
}

int -> int filter Block(int pops) {
  work pop pops push 1 { push(peek(pops - 1)); for (int i = 0; i < pops; i++) pop(); }
  finish push 2 { push(remaining()); if (remaining() > 0) push(pop()); }
}

int -> int filter Repeat(int most) {
  work pop 1 push * {
    int item = pop();
    for (int i = 0; i < item % (most + 1); i++) push(item + i);
  }
}

int -> int filter Gather(int most) {
  int total;
  work pop * push 1 {
    for (int left = pop() % most; left > 0; left--) total = (total + pop() + peek(1)) & 1023;
    push(total);
  }
}

int -> int filter Unpack(int most) {
  int seen;
  work pop * push * { for (int left = pop() % most; left > 0; left--) push(pop() + ++seen % 7); }
  finish push 2 { push(seen); push(remaining()); }
}

int -> int filter Shy(int pops, int pushes) {
  work pop * push * {
    int sum = 0;
    for (int i = 0; i < pops; i++) sum += pop();
    for (int i = 0; i < pushes; i++) push((sum + i) & 1023);
  }
}

int -> int filter Shift(int pops, int pushes) {
  int by;
  handler set(int value) { by = (by * 3 + value) & 1023; }
  work pop pops push pushes {
    for (int i = 0; i < pushes; i++) push((peek(0) + by) & 1023);
    for (int i = 0; i < pops; i++) pop();
  }
}

int -> int filter Tell(portal<Shift> target, int pops, int latency) {
  work pop pops push 1 {
    if (peek(0) % 3 == 0) target.set(peek(0)) [latency : latency];
    push(peek(0));
    for (int i = 0; i < pops; i++) pop();
  }
}

void -> int filter Noise(int seed) {
  int last = seed;
  work push 1 { last = last * 1664525 + 1013904223; push((last >> 16) & 1023); }
}
"""


def pipeline(streams):
    return "pipeline { " + " ".join(f"add {stream};" for stream in streams) + " }"


class Generator:
    """Each kind of stream is a method that returns its text and its ratio of output to input."""

    def __init__(self, seed, finishes):
        self.random = random.Random(seed)
        self.finishes = finishes
        self.portals = 0

    def number(self, low, high):
        return self.random.randint(low, high)

    def static_filter(self):
        pops, pushes = self.number(1, 3), self.number(1, 3)
        return self.random.choice(
            [
                (f"Mix({pops + self.number(0, 4)}, {pops}, {pushes})", Fraction(pushes, pops)),
                (f"Sum({pops})", Fraction(1, pops)),
                (f"Lead({self.number(0, 3)}, {self.number(0, 5)})", Fraction(1)),
            ]
        )

    def dynamic_filter(self):
        names = ["Repeat", "Gather"] + ["Unpack", "Block"] * self.finishes
        return f"{self.random.choice(names)}({self.number(2, 4)})", None

    def chain(self, depth, is_static):
        links = [self.stream(depth - 1, is_static) for _ in range(self.number(1, 3))]
        ratio = Fraction(1)
        for _, own in links:
            ratio = ratio and own and ratio * own
        return pipeline(text for text, _ in links), ratio

    def splitjoin(self, depth, is_static):
        branches = [self.stream(depth - 1, is_static) for _ in range(2)]
        duplicates = self.random.random() < 0.5
        shares = [1 if duplicates else self.number(1, 3) for _ in branches]
        if all(ratio for _, ratio in branches):
            outputs = [share * ratio for share, (_, ratio) in zip(shares, branches, strict=True)]
            weights = (outputs[0] / outputs[1]).as_integer_ratio()
            ratio = sum(outputs) / (1 if duplicates else sum(shares))
        else:
            # Neither branch then ties the splitter's rate to the joiner's.
            branches = [(pipeline([text, "Shy(1, 1)"]), None) for text, _ in branches]
            weights, ratio = (self.number(1, 2), self.number(1, 2)), None
        split = "duplicate" if duplicates else f"roundrobin{tuple(shares)}"
        adds = " ".join(f"add {text};" for text, _ in branches)
        return f"splitjoin {{ split {split}; {adds} join roundrobin{weights}; }}", ratio

    def loop(self, depth, is_static):
        taken, back, given = self.number(1, 3), self.number(1, 2), self.number(1, 3)
        pops, pushes = taken + back, given + back
        is_dynamic = not is_static and self.random.random() < 0.4
        body = f"Shy({pops}, {pushes})" if is_dynamic else f"Mix({pops}, {pops}, {pushes})"
        ways = ["Sum(1)", "Mix(3, 1, 1)", "Identity<int>"]
        if depth > 0:
            ways.append(
                "feedbackloop { join roundrobin; body Sum(2); split duplicate; enqueue 1; }"
            )
        text = (
            f"feedbackloop {{ join roundrobin({taken}, {back}); body {body};"
            f" loop {self.random.choice(ways)}; split roundrobin({given}, {back});"
            f" for (int i = 0; i < {back + self.random.choice([2, 3, 40])}; i++) enqueue i; }}"
        )
        return text, None if is_dynamic else Fraction(given, taken)

    def conversation(self, depth, _):
        self.portals += 1
        portal = f"portal{self.portals}"
        between, ratio = self.stream(depth - 1, True)
        pops, pushes, heard = self.number(1, 2), self.number(1, 2), self.number(1, 2)
        is_upstream = self.random.random() < 0.5
        latency = self.random.choice([0, 1, 5, 100] if is_upstream else [-3, -1, 0, 0, 2])
        streams = [
            f"Tell({portal}, {heard}, {latency})",
            between,
            f"Shift({pops}, {pushes}) to {portal}",
        ]
        text = pipeline(reversed(streams) if is_upstream else streams)
        return text.replace("{", f"{{ portal<Shift> {portal};", 1), ratio * pushes / pops / heard

    def beside_a_source(self, depth, is_static):
        source, _ = self.stream(0, is_static)
        if "Unpack" in source or "Block" in source:
            source = "Sum(2)"
        weight = self.number(1, 2)
        text = (
            f"splitjoin {{ split roundrobin(1, 0); add Identity<int>;"
            f" add {pipeline([f'Noise({depth})', source])}; join roundrobin(1, {weight}); }}"
        )
        return text, Fraction(1 + weight)

    def stream(self, depth, is_static=False):
        if depth <= 0:
            is_dynamic = not is_static and self.random.random() < 0.4
            return self.dynamic_filter() if is_dynamic else self.static_filter()
        kinds = [self.chain, self.splitjoin, self.loop, self.conversation, self.beside_a_source]
        return self.random.choices(kinds, [3, 2, 2, 2, 1])[0](depth, is_static)


def program(seed, branches, has_input):
    """A program whose branches all see the same items, and each write `folder`/N.raw."""
    generator = Generator(seed, finishes=seed % 3 > 0)
    lines = [
        f"{'int' if has_input else 'void'} -> void pipeline Main(String folder) {{",
        "" if has_input else "  add Noise(1);",
        "  add splitjoin {",
        "    split duplicate;",
    ]
    for number in range(branches):
        text, _ = generator.stream(generator.number(1, 3))
        writer = f'FileWriter<int>(folder + "/{number}.raw")'
        lines.append(f"    add {pipeline([text, writer])};")
    return "\n".join([PARTS, *lines, "    join roundrobin(0);", "  }", "}", ""])

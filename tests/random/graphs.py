"""Makes random graphs of int streams that mix all kinds of rates, loops and messages.

Each filter hashes what it sees, so that an item that is lost, repeated or misplaced shows.
"""

import math
import random
from dataclasses import dataclass
from fractions import Fraction

FILTERS = """
int mix(int hash, int item) { return (hash * 31 + item + 7) % 10007; }

void -> int filter Count(int rate) {
  int next = 1;
  work push rate { for (int k = 0; k < rate; k++) push(next++); }
}

void -> int filter Burst {
  work push * { for (int left = iter() % 3; left > 0; left--) push(iter() + left); }
}

void -> int feedbackloop Circle {
  join roundrobin(0, 1);
  body Map(2, 1, 1);
  split duplicate;
  enqueue 1;
  enqueue 2;
}

int -> void filter Drop(int rate) { work pop rate { for (int k = 0; k < rate; k++) pop(); } }

int -> int filter Map(int window, int taken, int given) {
  work peek window pop taken push given {
    int hash = peek(window - 1);
    for (int k = 0; k < taken; k++) hash = mix(hash, pop());
    for (int k = 0; k < given; k++) push(mix(hash, k));
  }
}

int -> int filter Shuffle(int window, int taken, int given) {
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) push(peek(window - 1 - k % window));
    for (int k = 0; k < taken; k++) pop();
  }
}

int -> int filter Numbered(int window, int taken, int given) {
  int phase;
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) push(mix(peek(k % window), phase + iter()));
    for (int k = 0; k < taken; k++) pop();
    phase = (phase + 2) % 5;
  }
}

int -> int filter Remember(int window, int taken, int given) {
  int hash;
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) { hash = mix(hash, peek(window - 1)); push(hash); }
    for (int k = 0; k < taken; k++) hash = mix(hash, pop());
  }
}

int -> int filter Primed(int window, int taken, int given) {
  prework peek window pop taken push given {
    for (int k = 0; k < given; k++) push(window > 0 ? mix(k, peek(window - 1)) : k);
    for (int k = 0; k < taken; k++) pop();
  }
  work pop 1 push 1 { push(pop()); }
}

int -> int filter Flushed(int window, int taken, int given) {
  int firings;
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) push(mix(k, peek(window - 1)));
    for (int k = 0; k < taken; k++) pop();
    firings++;
  }
  finish push 3 {
    push(firings);
    push(remaining());
    if (remaining() > 0) push(pop());
  }
}

int -> int filter Summary {
  int hash;
  work pop 1 { hash = mix(hash, pop()); }
  finish push 2 { push(hash); push(1); }
}

int -> int filter Report(int tag) {
  work pop 1 push 1 { println(tag + " " + peek(0)); push(pop()); }
}

// Declares dynamic rates, but keeps to fixed ones.
int -> int filter Vague(int window, int taken, int given) {
  work pop * push * {
    for (int k = 0; k < given; k++) push(mix(k, peek(window - 1)));
    for (int k = 0; k < taken; k++) pop();
  }
}

int -> int filter Swell(int most) {
  work pop 1 push * {
    for (int left = pop() % (most + 1); left > 0; left--) push(mix(left, iter()));
  }
}

int -> int filter Gulp(int most, int tag) {
  int hash;
  work pop * push 2 {
    push(hash);
    if (tag > 0) println(tag + " " + hash);
    for (int left = pop() % (most + 1); left > 0; left--) hash = mix(hash, pop());
    push(peek(hash % 2));
  }
}

int -> int filter Sip(int most) {
  int[2] hashes;
  prework pop 1 push 2 { push(pop()); push(5); }
  work pop * push * {
    hashes[0]++;
    for (int left = pop() % (most + 1); left > 0; left--) {
      hashes[1] = mix(hashes[1], pop());
      if (hashes[1] % 2 == 0) push(hashes[1]);
    }
  }
  finish push * {
    push(hashes[0]);
    push(hashes[1]);
    while (remaining() > 0) push(pop());
  }
}

int -> int filter Listen(int window, int taken, int given) {
  int heard;
  handler hear(int news) { heard = mix(heard, news); }
  work peek window pop taken push given {
    for (int k = 0; k < given; k++) push(mix(heard, peek(window - 1)));
    for (int k = 0; k < taken; k++) pop();
  }
}

int -> int filter Speak(portal<Listen> target, int latency, int window, int taken, int given) {
  work peek window pop taken push given {
    if (peek(0) % 3 == 0) target.hear(peek(window - 1)) [latency : latency];
    if (peek(0) % 5 == 0) target.hear(1) [latency + 2 : latency + 2];
    for (int k = 0; k < given; k++) push(mix(k, peek(window - 1)));
    for (int k = 0; k < taken; k++) pop();
  }
}
"""


@dataclass(frozen=True)
class Stream:
    text: str  # what follows `add`
    gain: Fraction | None  # items out for each item in, where that is fixed


@dataclass(frozen=True)
class Rules:
    """What a stream may hold."""

    depth: int
    vague: bool = True  # dynamic rates that keep a fixed gain
    varying: bool = True  # those that do not
    goals: bool = True  # filters that print or finish

    def inside(self, **changes):
        return Rules(**(vars(self) | {"depth": self.depth - 1} | changes))


def pipeline(streams, head=""):
    gains = [stream.gain for stream in streams]
    adds = " ".join(f"add {stream.text}" for stream in streams)
    return Stream(f"pipeline {{ {head}{adds} }}", None if None in gains else math.prod(gains))


def whole_numbers(fractions):
    """The least integers in the same ratios."""
    scale = math.lcm(*(Fraction(value).denominator for value in fractions))
    numbers = [int(value * scale) for value in fractions]
    return [number // math.gcd(*numbers) for number in numbers]


def listed(weights):
    return ", ".join(map(str, weights))


class Maker:
    """Its loops and messages may stall, so not every graph runs."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0

    def number(self):
        self.names += 1
        return self.names

    def rated(self, name, first="", last=""):
        taken, given = (self.random.choice((1, 1, 1, 2, 3, 4)) for _ in range(2))
        window = taken + self.random.choice((0, 0, 0, 1, 5))
        return Stream(f"{name}({first}{window}, {taken}, {given}){last};", Fraction(given, taken))

    def filter(self, rules):
        pick = self.random.randint
        names = ["Map", "Map", "Shuffle", "Numbered", "Remember", "Primed", "Identity"]
        names += ["Vague"] * rules.vague + ["Flushed", "Report"] * rules.goals
        names += ["Swell", "Gulp"] * rules.varying + ["Sip"] * (rules.varying and rules.goals)
        if rules.varying and rules.goals and self.random.random() < 0.02:
            return Stream("Summary;", None)
        match name := self.random.choice(names):
            case "Primed":
                taken = pick(0, 3)
                return Stream(f"Primed({taken + pick(0, 2)}, {taken}, {pick(0, 4)});", Fraction(1))
            case "Identity":
                return Stream("Identity<int>;", Fraction(1))
            case "Report":
                return Stream(f"Report({self.number()});", Fraction(1))
            case "Swell" | "Sip":
                return Stream(f"{name}({pick(2, 4)});", None)
            case "Gulp":
                return Stream(f"Gulp({pick(1, 4)}, {self.number() * pick(0, rules.goals)});", None)
        return self.rated(name)

    def splitjoin(self, rules, held=None):
        pick = self.random.randint
        branches = [self.stream(rules.inside()) for _ in range(pick(2, 3))]
        if held:
            branches[pick(0, 1)] = held
        duplicates = self.random.random() < 0.4
        split = [1 if duplicates else pick(1, 3) for _ in branches]
        flows = [w * (branch.gain or 1) for w, branch in zip(split, branches, strict=True)]
        join = whole_numbers(flows)
        rounds = Fraction(flows[0], join[0])  # of the joiner, for each of the splitter's
        rows = [(s, branch.text, j) for s, branch, j in zip(split, branches, join, strict=True)]
        if self.random.random() < 0.25:
            tail = self.stream(rules.inside(goals=False))
            head = self.random.choice(("Count(1);", "Count(3);", "Circle;", "Burst;"))
            source = pipeline([Stream(head, None), tail])
            rows.insert(pick(0, len(rows)), (0, source.text, pick(1, 2)))
        if self.random.random() < 0.2:
            rows.insert(pick(0, len(rows)), (pick(1, 2), f"Drop({pick(1, 3)});", 0))
        if not duplicates and self.random.random() < 0.15:
            rows.insert(pick(0, len(rows)), (0, "Map(1, 1, 1);", 0))
        split, texts, join = zip(*rows, strict=True)
        splitter = "duplicate" if duplicates else f"roundrobin({listed(split)})"
        adds = " ".join(f"add {text}" for text in texts)
        gain = rounds * sum(join) / (1 if duplicates else sum(split))
        return Stream(
            f"splitjoin {{ split {splitter}; {adds} join roundrobin({listed(join)}); }}",
            gain if any(branch.gain for branch in branches) else None,
        )

    def feedback(self, rules, held=None):
        pick = self.random.randint
        inner = rules.inside(varying=False, goals=rules.goals and self.random.random() < 0.3)
        body, loop = self.stream(inner), self.stream(inner)
        body = held or body
        outside, back = pick(1, 3), pick(1, 2)
        split = None if self.random.random() < 0.5 else (pick(1, 2), pick(1, 2))
        forward = (outside + back) * body.gain
        out, around = (forward * w / sum(split) for w in split) if split else (forward, forward)
        given, taken = whole_numbers([back, around * loop.gain])
        loop = pipeline([loop, Stream(f"Map({taken}, {taken}, {given});", None)])
        splitter = f"roundrobin({listed(split)})" if split else "duplicate"
        enqueued = self.random.choice((1, 2, 3, 5, 9, 20, 70, 300))
        return Stream(
            f"feedbackloop {{ join roundrobin({outside}, {back}); body {body.text} "
            f"loop {loop.text} split {splitter}; "
            f"for (int e{self.number()} = 0; e{self.names} < {enqueued}; e{self.names}++) "
            f"enqueue e{self.names}; }}",
            out / outside,
        )

    def perhaps_nested(self, stream, rules):
        nest = self.random.choice((None, None, None, self.splitjoin, self.feedback))
        return nest(rules.inside(), stream) if nest else stream

    def messages(self, rules):
        pick = self.random.randint
        portal = f"p{self.number()}"
        fixed = rules.inside(vague=False, varying=False)
        is_upstream = self.random.random() < 0.5
        latencies = (0, 0, 1, 4, 30) if is_upstream else (-7, -1, 0, 0, 1, 3)
        senders = [
            self.rated("Speak", f"{portal}, {self.random.choice(latencies)}, ")
            for _ in range(pick(2, 4) // 2)
        ]
        receivers = [self.rated("Listen", "", f" to {portal}") for _ in range(pick(2, 4) // 2)]
        streams = [self.perhaps_nested(end, fixed) for end in senders + receivers]
        streams.insert(len(senders), self.stream(fixed))
        return pipeline(streams[::-1] if is_upstream else streams, f"portal<Listen> {portal}; ")

    def stream(self, rules):
        kinds = ["filter"] * 4 + ["pipeline"] * 3 + ["splitjoin"] * 2 + ["feedback", "messages"]
        kind = self.random.choice(kinds) if rules.depth > 0 else "filter"
        if kind == "pipeline":
            return pipeline([self.stream(rules.inside()) for _ in range(self.random.randint(2, 3))])
        return getattr(self, kind)(rules)

    def graph(self, depth=2):
        return pipeline([self.stream(Rules(depth)) for _ in range(2)])

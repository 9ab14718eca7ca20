"""Random chains of the stencils that people write, which the passes over images rewrite.

Each step reads the image before it. The last is printed as checksums, one for each row.
"""

import random

PRELUDE = """\
short scaled(short a, short b) { return (short)((a * b + 16384) >> 15); }
"""


class Chain:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = lambda *choices: self.random.choice(choices)
        self.lanes = self.pick(1, 1, 3, 3, 4, 2)
        self.scalar = "uchar"
        self.lines = []
        self.count = 0

    def type(self, scalar):
        return scalar + (str(self.lanes) if self.lanes > 1 else "")

    def lane(self, text):
        return f"({text})[{self.random.randrange(self.lanes)}]" if self.lanes > 1 else f"({text})"

    def radius(self):
        return self.pick("0", "1", "1", "2", "2", "3", "5", "9", "radius", "radius")

    def sum_type(self):
        return self.type("float" if self.scalar == "float" else self.pick("int", "int", "float"))

    # ---- Steps: each gives statements that leave a pixel in `value`, and perhaps a size ----

    def taps(self):
        kind = self.sum_type()
        step = self.pick(1, 1, 1, 2)
        across, down = self.pick((4, 0), (0, 4), (1, 1), (2, 2), (7, 0), (2, 1))
        places = [(j, i) for j in range(-down, down + 1) for i in range(-across, across + 1)]
        side = [self.pick(0, 1, 1, 2, 3, -1, 6, 28, 55, -70) for _ in range(8)]
        is_separable = self.pick(True, False)
        unit = self.pick("", " / 256.0", " / 16.0", " * 0.1") if "float" in kind else ""
        terms = []
        for j, i in places:
            weight = side[abs(i)] * (3 - abs(j)) if is_separable else self.pick(*side)
            terms.append(f"({weight}{unit}) * ({kind})s[{step} * y + {j}][{step} * x + {i}]")
        body = f"{kind} value = 0; " + " ".join(f"value += {term};" for term in terms)
        return body, f"[(h + {step - 1}) / {step}][(w + {step - 1}) / {step}]"

    def window(self):
        kind, down, across = self.sum_type(), self.radius(), self.radius()
        here, other = f"({kind})s[y + j][x + i]", f"({kind})s[y + j - 1][x + i + 2]"
        term = self.pick(here, here, f"{here} * {here}", f"abs({here} - {other})")
        start, update = self.pick(
            *[("0", f"value + {term}")] * 3,
            (f"({kind})s[y][x]", f"min(value, {term})"),
            ("0", f"max(value, {term})"),
        )
        loops = [f"for (int j = -{down}; j <= {down}; j++)"]
        loops.append(f"for (int i = -{across}; i < {across} + {self.pick(1, 1, 2)}; i++)")
        self.random.shuffle(loops)
        mean = self.pick("", f"value /= (2 * {down} + 1) * (2 * {across} + 1);")
        return f"{kind} value = {start}; {' '.join(loops)} value = {update}; {mean}", "[h][w]"

    def likeness(self):
        kind, radius = self.type("int"), self.pick("1", "2", "radius")
        gap = self.lane(f"({kind})s[y + j][x + i] - ({kind})s[y][x]")
        weight = self.pick(
            f"255 - min(abs({gap}), 255)",
            f"(int)(100 * exp(-0.01 * {gap} * {gap}))",
            f"scaled((short)(min(abs({gap}), 99) * 164), 32704)",
            f"scaled((short)({gap} * 256), (short)({gap} * 256))",
        )
        loops = f"for (int j = -1; j <= 1; j++) for (int i = -{radius}; i <= {radius}; i++)"
        return f"{kind} value; {loops} value += ({weight}) * ({kind})s[y + j][x + i];", "[h][w]"

    def search(self):
        kind, radius = self.type("int"), self.pick("2", "2", "radius")
        gap = self.lane(f"({kind})s[y + j][x + i] - ({kind})s[y + j][x + i - d]")
        window = f"for (int j = -2; j <= 2; j++) for (int i = -{radius}; i <= {radius}; i++)"
        trial = f"int sad; {window} sad += abs({gap}); if (sad < best) {{ best = sad; at = d; }}"
        loop = f"for (int d = 1; d < {self.pick('3', '6', '2 + radius')}; d++) {{ {trial} }}"
        return f"int best = 1 << 30, at; {loop} {kind} value = best + at;", "[h][w]"

    def enlarge(self):
        kind, shift = self.sum_type(), self.pick(0, 0, 1, 3)
        near = f"(x + {shift}) / 2" if shift else "x / 2"
        far = f"{near} + (x % 2) * 2 - 1"
        value = f"3 * ({kind})s[y / 2][{near}] + s[y / 2 + (y & 1)][{far}] + (x & 3)"
        return f"{kind} value = {value};", f"[h + 1][2 * w - {self.pick(0, 1)}]"

    def resample(self):
        kind, taps = self.sum_type(), self.pick(2, 4, 8)
        above, below = self.pick((3, 2), (2, 3), (5, 2), (9, 5))
        first = f"x * {above} / {below} - {taps // 2}"
        terms = " + ".join(f"({k + 1} - x % 3) * ({kind})s[y][{first} + {k}]" for k in range(taps))
        return f"{kind} value = {terms};", f"[h][w * {below} / {above} + 1]"

    def mosaic(self):
        kind = self.sum_type()
        order = self.pick("<", "<=", "==", "!=")
        choice = f"{self.lane('s[y][x]')} {order} {self.lane('s[y][x + 1]')}"
        site = f"(2 * (y & 1) + ((x + {self.pick(0, 1, 'radius')}) & 1)) ^ radius"
        ends = f"({choice}) ? ({kind})s[y - 1][x] : ({kind})s[y][x - 2]"
        return f"{kind} value = ({site}) == 1 ? ({kind})s[y][x + 2] : {ends};", "[h][w]"

    def add_stencil(self):
        steps = [self.taps] * 4 + [self.window] * 3 + [self.likeness, self.search]
        body, size = self.pick(*steps, self.enlarge, self.resample, self.mosaic)()
        self.scalar = self.pick("uchar", "uchar", "short", "ushort", "int", "float", "float")
        kind = self.type(self.scalar)
        stored = self.pick(f"({kind})value", f"saturate<{kind}>(value)")
        if self.scalar != "float":
            stored = self.pick(stored, f"saturate<{kind}>((value + 8) / 16)")
        return f"{kind}{size} next; forall (y, x : next) {{ {body} next[y][x] = {stored}; }}"

    def add_scan(self):
        kind = self.type(self.scalar)
        lines, steps, at = self.pick(("y : h", "w", "[y][k]"), ("x : w", "h", "[k][x]"))
        walk = f"level = level * 0.5 + s{at}; ahead{at} = level;"
        back = f"level = level * 0.25 + ahead{at}; next{at} = ({kind})level;"
        return (
            f"{kind}[h][w] next; {self.type('float')}[h][w] ahead; "
            f"forall ({lines}) {{ {self.type('float')} level; "
            f"for (int k = 0; k < {steps}; k++) {{ {walk} }} "
            f"for (int k = {steps} - 1; k >= 0; k--) {{ {back} }} }}"
        )

    def add_filter(self):
        self.count += 1
        takes = self.type(self.scalar)
        view = self.pick(*["clamped(src)"] * 4, "mirrored(src)", "wrapped(src)", "padded(src, 3)")
        work = self.add_scan() if self.random.random() < 0.12 else self.add_stencil()
        self.lines.append(
            f"{takes}[][] -> {self.type(self.scalar)}[][] filter Step{self.count}(int radius) {{\n"
            f"  work pop 1 push 1 {{\n    auto src = pop(); auto s = {view};\n"
            f"    int h = src.height, w = src.width;\n    {work}\n    push(next);\n  }}\n}}"
        )


def generate(seed):
    """A program that takes RGB pictures, and has the option --radius."""
    chain = Chain(seed)
    first = chain.type("uchar")
    pixel = {1: "p.g", 2: "uchar2(p.r, p.b)", 3: "p", 4: "uchar4(p.r, p.g, p.b, p.r ^ p.b)"}
    for _ in range(chain.pick(1, 2, 2, 3)):
        chain.add_filter()
    sample = "image[y][x]" + ("[c]" if chain.lanes > 1 else "")
    # Zeros of both signs must come out as they should, and any NaN is as good as another.
    number = "v != v ? 1 : (ulong)bits(v)" if chain.scalar == "float" else "(ulong)v"
    steps = " ".join(f"add Step{k + 1}(radius);" for k in range(chain.count))
    return f"""{PRELUDE}
uchar3[][] -> {first}[][] filter Start {{
  work pop 1 push 1 {{
    auto src = pop();
    {first}[src.height][src.width] dst;
    forall (y, x : dst) {{ auto p = src[y][x]; dst[y][x] = {pixel[chain.lanes]}; }}
    push(dst);
  }}
}}
{chr(10).join(chain.lines)}
{chain.type(chain.scalar)}[][] -> void filter Show {{
  work pop 1 {{
    auto image = pop();
    for (int y = 0; y < image.height; y++) {{
      ulong sum;
      for (int x = 0; x < image.width; x++)
        for (int c = 0; c < {chain.lanes}; c++) {{
          auto v = {sample};
          sum = sum * 31 + ({number});
        }}
      println(image.width + " " + y + " " + sum);
    }}
  }}
}}
uchar3[][] -> void pipeline Stencils(int radius = {chain.pick(1, 2, 4)}) {{
  add Start; {steps} add Show;
}}
"""

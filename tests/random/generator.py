"""Random valid programs that strain the back end: types, lanes, masks, views, fusion, reductions.

Each case of a program prints checksums of what it computed, so a difference names its case.
"""

import itertools
import random
from dataclasses import dataclass

INTEGERS = ["char", "uchar", "short", "ushort", "int", "uint", "long", "ulong"]
COMMON = ["uchar"] * 4 + ["short", "ushort", "int", "int", "float", "float"]
FLOATS = ["float", "double"]
CONSTANTS = [0, 1, 2, 3, 4, 5, 7, 8, 16, 31, 100, 127, 128, 255, 256, 1000, 32767, 65535, 1 << 24]

PRELUDE = """\
ulong mix(ulong sum, long value) { return sum * 31 + (ulong)value; }
ulong mix_real(ulong sum, double value) { return value != value ? sum : sum * 31 + bits(value); }
int first_above(int a, int b, int limit) {
  for (int k = 0; k < 5; k++) {
    if (a + k * b > limit) return k;
    if (a == b) break;
  }
  return -1;
}
"""


@dataclass
class Image:
    name: str
    scalar: str
    lanes: int
    is_view: bool = False


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = 0
        self.leaves = []  # (text or function that makes it, scalar type)
        self.variables = []
        self.loops = 0

    def name(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def scalar(self):
        return self.random.choice(INTEGERS + FLOATS if self.chance(0.25) else COMMON)

    # ---- Expressions ----

    def leaf(self):
        if self.chance(0.15):
            return f"({self.pick('', '', '-')}{self.random.choice(CONSTANTS)})", "int"
        text, scalar = self.random.choice(self.leaves + self.variables * 2)
        return text() if callable(text) else text, scalar

    def condition(self, depth):
        if depth > 0 and self.chance(0.25):
            left, right = self.condition(depth - 1), self.condition(depth - 1)
            return self.pick(f"({left} && {right})", f"({left} || {right})", f"(!{left})")
        scalar = self.pick("int", "int", "int", "float", self.scalar())
        operator = self.pick("<", "<=", ">", ">=", "==", "!=")
        return f"({self.value(scalar, depth - 1)} {operator} {self.value(scalar, depth - 1)})"

    def integer_operation(self, scalar, depth):
        a, b = self.value(scalar, depth - 1), self.value(scalar, depth - 1)
        constant = self.random.choice(CONSTANTS[1:])
        return self.pick(
            *[f"{a} {operator} {b}" for operator in "++--*&|^"],
            f"{a} * {self.pick(2, 3, 6, 77, -3)}",
            f"{a} {self.pick('/', '%')} {constant}",
            f"{a} {self.pick('/', '%')} ({b} | 1)",
            f"{a} {self.pick('<<', '>>', '>>')} {self.pick(1, 2, 4, 8, 9, 17, 33)}",
            f"{a} {self.pick('<<', '>>')} {b}",
            f"{self.pick('min', 'max')}({a}, {b})",
            f"{self.pick('abs', '-', '~')}({a})",
            f"first_above((int){a}, (int){b}, 300)" if self.chance(0.3) else f"{a} + {constant}",
        )

    def float_operation(self, scalar, depth):
        a, b = self.value(scalar, depth - 1), self.value(scalar, depth - 1)
        return self.pick(
            *[f"{a} {operator} {b}" for operator in "+-*/"],
            f"{a} * {self.pick(0.1, 0.37, -2.5)} {self.pick('+', '-')} {b}",
            f"{self.pick('min', 'max')}({a}, {b})",
            f"{self.pick('abs', '-', 'sqrt', 'floor', 'ceil', 'rint', 'round')}({a})",
        )

    def value(self, scalar, depth=3):
        if depth <= 0 or self.chance(0.12):
            text, _ = self.leaf()
        elif self.chance(0.1):
            then, otherwise = self.value(scalar, depth - 1), self.value(scalar, depth - 1)
            text = f"{self.condition(depth - 1)} ? {then} : {otherwise}"
        else:
            own = self.pick(scalar, scalar, "int", "int", self.scalar())
            operation = self.float_operation if own in FLOATS else self.integer_operation
            text = operation(own, depth)
        return f"saturate<{scalar}>({text})" if self.chance(0.2) else f"(({scalar})({text}))"

    # ---- Statements ----

    def declaration(self):
        scalar, name = self.scalar(), self.name("v")
        text = f"{scalar} {name} = {self.value(scalar, 2)};"
        self.variables.append((name, scalar))
        return text

    def block(self, depth, *leaves):
        variables, outer = len(self.variables), len(self.leaves)
        self.leaves += leaves
        text = "\n".join(self.statement(depth - 1) for _ in range(self.pick(1, 2, 2)))
        del self.variables[variables:], self.leaves[outer:]
        return f"{{\n{text}\n}}"

    def loop(self, depth):
        k = self.name("k")
        head = self.pick(
            f"int {k} = 0; {k} < {self.pick(2, 3, 40)}; {k}++",
            f"int {k} = -radius; {k} <= radius; {k}++",
            f"int {k} = 6; {k} > radius; {k} -= 2",
            f"int {k} = 0; {k} < ({self.value('int', 1)} & 7); {k}++",
            f"int {k} = {self.value('int', 1)} & 3; {k} < 9; {k} += 3",
        )
        self.loops += 1
        body = self.block(depth if self.loops < 2 else 0, (k, "int"), *self.near(k))
        self.loops -= 1
        return f"for ({head}) {body}"

    def local_array(self):
        scalar, name = self.scalar(), self.name("t")
        lines = [f"{scalar}[4] {name};"]
        for _ in range(3):
            index = self.pick("0", "1", "3", f"{self.value('int', 1)} & 3")
            lines.append(f"{name}[{index}] = {self.value(scalar, 1)};")
        index = self.pick("1", f"{self.value('int', 1)} & 3")
        self.leaves.append((f"{name}[{index}]", scalar))
        return "\n".join(lines)

    def statement(self, depth):
        roll = self.random.random()
        if not self.variables or roll < 0.15:
            return self.declaration()
        if depth > 0 and roll < 0.4:
            text = f"if {self.condition(2)} {self.block(depth)}"
            return text + (f" else {self.block(depth)}" if self.chance(0.4) else "")
        if depth > 0 and roll < 0.6:
            return self.loop(depth)
        if roll < 0.65:
            return self.local_array()
        if self.loops and roll < 0.75:
            return f"if {self.condition(1)} {self.pick('break', 'continue')};"
        name, scalar = self.random.choice(self.variables)
        return f"{name} {self.pick('=', '+=', '+=', '-=')} {self.value(scalar, 2)};"

    def statements(self):
        return [self.statement(2) for _ in range(self.pick(0, 0, 1, 3, 4))]

    def near(self, _counter):
        return []

    def checksum(self, scalar, value):
        return f"sum = {'mix_real' if scalar in FLOATS else 'mix'}(sum, " + (
            f"{value});" if scalar in FLOATS else f"(long){value});"
        )


class ImageGenerator(Generator):
    def __init__(self, seed):
        super().__init__(seed)
        self.images = []

    def subscript(self, own, other, size):
        if self.chance(0.7):
            return self.pick(own, own, f"{own} - 1", f"{own} + 1", f"{own} + 2", f"{own} - radius")
        return self.pick(
            f"2 * {own} - 3",
            f"{size} - 1 - {own}",
            f"{own} / 2",
            f"(int)({own} * 0.7 + 0.5)",
            f"3 * {own} + 1",
            other,
            f"{own} + src[y][x].g % 5",
            f"{own} + 70",
            "0",
        )

    def read(self, image, row=None, column=None):
        place = "[y][x]"
        if image.is_view:
            row = row or self.subscript("y", "x", "h")
            place = f"[{row}][{column or self.subscript('x', 'y', 'w')}]"
        lane = f"[{self.random.randrange(image.lanes)}]" if image.lanes > 1 else ""
        return image.name + place + lane

    def near(self, counter):
        offset = self.pick((f"y + {counter}", "x"), ("y", f"x + {counter}"))
        return [(self.read(i, *offset), i.scalar) for i in self.images[-3:] if i.is_view] * 3

    def begin_body(self):
        self.variables = []
        self.leaves = [("x", "int"), ("y", "int"), ("radius", "int"), ("gain", "float")]
        for image in self.images[-2:] + [self.random.choice(self.images)]:
            self.leaves += [(lambda image=image: self.read(image), image.scalar)] * 5

    def stores(self, image):
        lines = []
        for lane in range(image.lanes):
            place = f"{image.name}[y][x]" + (f"[{lane}]" if image.lanes > 1 else "")
            lines.append(f"{place} = {self.value(image.scalar)};")
        if image.lanes > 1 and self.chance(0.6):
            values = ", ".join(self.value(image.scalar, 2) for _ in range(image.lanes))
            lines = [f"{image.name}[y][x] = {image.scalar}{image.lanes}({values});"]
        return [f"if {self.condition(1)} {{", *lines, "}"] if self.chance(0.15) else lines

    def stage(self):
        image = Image(self.name("a"), self.scalar(), self.pick(1, 1, 1, 1, 2, 3, 4))
        element = image.scalar + (str(image.lanes) if image.lanes > 1 else "")
        self.begin_body()
        lines = [f"{element}[h][w] {image.name};", f"forall (y, x : {image.name}) {{"]
        lines += [*self.statements(), *self.stores(image), "}"]
        if self.chance(0.15):
            self.begin_body()
            self.leaves += [(self.read(image), image.scalar)] * 5
            lines += [f"forall (y, x : {image.name}) {{", *self.stores(image), "}"]
        self.images.append(image)
        if self.chance(0.6):
            view = Image(self.name("s"), image.scalar, image.lanes, True)
            edge = self.pick("clamped", "clamped", "mirrored", "wrapped", "padded")
            padding = f", ({element})9" if edge == "padded" else ""
            lines.append(f"auto {view.name} = {edge}({image.name}{padding});")
            self.images[-1] = view
        return lines

    def reduction(self):
        scalar, name = self.scalar(), self.name("r")
        self.begin_body()
        size, index = self.pick((0, ""), (0, ""), ("h", "y"), ("w", "x"), (8, "src[y][x].b & 7"))
        target = f"{name}[{index}]" if size else name
        lines = [f"{scalar}{f'[{size}]' if size else ''} {name};", "forall (y : h, x : w) {"]
        lines += self.statements()
        value = self.value(scalar, 2)
        update = self.pick(
            f"{target} += {value};",
            f"{target} = {self.pick('min', 'max')}({target}, {value});",
            f"{target} {'+' if scalar in FLOATS else self.pick('^', '|')}= {value};",
        )
        lines += [f"if {self.condition(1)} {update}" if self.chance(0.3) else update, "}"]
        if size:
            return [
                *lines,
                f"for (int i = 0; i < {size}; i++) " + self.checksum(scalar, f"{name}[i]"),
            ]
        return [*lines, self.checksum(scalar, name)]

    def case(self, number):
        self.images = [Image("src", "uchar", 3), Image("edge", "uchar", 3, True)]
        lines = ["{", "ulong sum = 0;"]
        for _ in range(self.pick(1, 2, 3)):
            lines += self.stage()
        if self.chance(0.3):
            lines += self.reduction()
        else:
            last = self.images[-1]
            lines.append("for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {")
            for lane in range(last.lanes):
                element = f"{last.name}[y][x]" + (f"[{lane}]" if last.lanes > 1 else "")
                lines.append(self.checksum(last.scalar, element))
            lines.append("}")
        return [*lines, f'println("case {number}, " + w + "x" + h + ": " + sum);', "}"]

    def program(self, cases):
        lines = ["uchar3[][] -> void filter Cases(int radius = 2, float gain = 1.25) {"]
        lines += ["work pop 1 {", "auto src = pop();", "auto edge = clamped(src);"]
        lines.append("int h = src.height, w = src.width;")
        for number in range(cases):
            lines += self.case(number)
        return PRELUDE + "\n".join([*lines, "}", "}", ""])


class SignalGenerator(Generator):
    def near(self, counter):
        return [(f"peek(({counter} + 8) % {self.window})", self.input)] * 3

    def filter(self, name, source, result):
        pop, push = self.pick(1, 1, 2, 3, 4, 9), self.pick(1, 1, 2, 3, 4, 5)
        self.input, self.window = source, pop + self.pick(0, 0, 1, 6)
        self.variables = []
        self.leaves = [(f"peek({i})", source) for i in range(self.window)] * 3
        self.leaves += [("radius", "int"), ("gain", "float")]
        is_stateful = self.chance(0.15)
        lines = [f"{source} -> {result} filter {name}(int radius, float gain) {{"]
        if is_stateful:
            lines.append("int memory;")
            self.variables.append(("memory", "int"))
        lines += [f"work peek {self.window} pop {pop} push {push} {{", *self.statements()]
        lines += [f"push({self.value(result)});" for _ in range(push)]
        return [*lines, f"for (int i = 0; i < {pop}; i++) pop();", "}", "}"]

    def program(self, cases):
        lines, branches = [], []
        for number in range(cases):
            types = ["uchar", *(self.scalar() for _ in range(self.pick(1, 2, 3)))]
            adds = []
            for source, result in itertools.pairwise(types):
                name = self.name("F")
                lines += self.filter(name, source, result)
                adds.append(f"add {name}(radius, gain);")
            lines += [
                f"{types[-1]} -> void filter Sum{number} {{ ulong sum; int seen; work pop 1 {{",
                self.checksum(types[-1], "pop()"),
                f'if (++seen % 16 == 0) println("case {number}, " + seen + ": " + sum);',
                "} }",
            ]
            branches.append(f"add pipeline {{ {' '.join(adds)} add Sum{number}; }}")
        lines.append("uchar -> void splitjoin Cases(int radius = 2, float gain = 1.25) {")
        lines += ["split duplicate;", *branches, "join roundrobin(0);", "}", ""]
        return PRELUDE + "\n".join(lines)


class IdiomGenerator(Generator):
    """The expressions that have their own instructions, on samples at their ranges' ends."""

    SOURCES = (
        ("uchar", 0, 255),
        ("uchar2", 0, 255),
        ("uchar3", 0, 255),
        ("uchar4", 0, 255),
        ("char", -128, 127),
        ("ushort", 0, 65535),
        ("ushort", 0, 1020),
        ("ushort2", 0, 65535),
        ("ushort3", 0, 65535),
        ("ushort4", 0, 32767),
        ("short", -32768, 32767),
        ("short3", -255, 255),
        ("int", -(1 << 20), 1 << 20),
        ("int2", -(1 << 31), (1 << 31) - 1),
        ("int3", 0, 70000),
        ("int4", -9, 9),
    )
    WEIGHTS = (1, 1, 1, 2, 3, 4, 6, 29, 63, 64, 65, 127, 128, 129, 255, 4096, 32767, 32768)
    DIVISORS = (2, 3, 7, 9, 10, 16, 25, 49, 255, 273, 1000, 65535)
    REALS = ("0.5", "0.25", "0.375", "3.0", "0.1", "0.299", "1.2", "(-0.7)", "257.0", "1e9", "gain")

    def sample(self):
        number = self.random.choice(self.sources)
        element = self.SOURCES[number][0]
        lane = f"[{self.random.randrange(int(element[-1]))}]" if element[-1].isdigit() else ""
        column = f"{self.step}x + {self.pick(0, 0, 1, 1, 2, 3)}"
        return f"s{number}[y + {self.pick(0, 0, 1)}][{column}]{lane}"

    def operand(self):
        if self.chance(0.85):
            return self.sample()
        return self.pick(f"({self.idiom()})", f"({self.idiom()})", "(x & 63)", "(radius & 127)")

    def weight(self, heaviest):
        if self.chance(0.1):
            return self.pick("(radius & 63)", "(char)radius", "(short)radius", self.sample())
        return str(self.random.choice(self.WEIGHTS[:heaviest]))

    def sum(self):
        heaviest = self.pick(3, 7, 12, 15, len(self.WEIGHTS))
        signs = self.pick("+", "++-")
        terms = [
            f"{self.random.choice(signs)} {self.weight(heaviest)} * {self.operand()}"
            for _ in range(self.pick(1, 2, 2, 3, 4, 5, 9))
        ]
        return f"({self.pick(0, 0, 1, 128, -300)} {' '.join(terms)})"

    def real(self):
        def constant():
            return self.random.choice(self.REALS)

        a, b = self.pick(self.sum, self.operand)(), self.operand()
        return self.pick(
            f"{a} / {self.random.choice(self.DIVISORS)}.0 + {self.pick(0, 0.5)}",
            f"{a} * {constant()} + {constant()}",
            f"{a} * {constant()} - ({b} * {constant()})",
            f"clamp({a} * {constant()}, {self.pick(0, -7.5, 16)}, {self.pick(235, 255, 99.5)})",
            f"{self.pick('floor', 'ceil', 'rint', 'round')}({a} * {constant()})",
            f"(double){a} * {constant()}",
            f"(float){a} / {b}",
            f"sqrt((float){a})",
            f"{self.pick('exp', 'exp2', 'log')}({a} * {self.pick(0.01, -0.0003, 1e-6)} + 1) * 99",
            f"pow({a} / 255.0, {self.pick(2.2, 0.45, 'gain')}) * 255",
        )

    def idiom(self):
        if self.loops > 2:
            return self.sample()
        self.loops += 1
        a, b = self.operand(), self.operand()
        narrow = self.pick("uchar", "uchar", "char", "ushort", "short", "int")
        shift = self.pick(1, 4, 7, 8, 12, 15, 16, 18)
        limit = self.pick("radius", "radius", "gain", 0, 255, 256, self.sample())
        comparison = self.pick("<", "<=", ">", ">=", "==", "!=")
        text = self.pick(
            self.sum,
            lambda: f"{self.sum()} >> {shift}",
            lambda: f"saturate<{narrow}>(({self.sum()} + {1 << shift >> 1}) >> {shift})",
            lambda: f"saturate<{narrow}>({a} {self.pick('+', '-')} {self.pick(b, b, 1, 200)})",
            lambda: f"clamp({self.sum()}, {self.pick(0, -128, 16)}, {self.pick(127, 255, 65535)})",
            lambda: f"abs({a} - {b})",
            lambda: f"({a} + {b} + {self.pick(0, 1)}) {self.pick('>> 1', '/ 2')}",
            lambda: f"({a} * {self.pick(b, self.weight(99))}) >> {shift}",
            lambda: f"({a} * {self.pick(b, self.weight(99))} + {1 << shift >> 1}) >> {shift}",
            lambda: f"{self.pick(a, self.sum())} {self.pick(*'//%')} {self.pick(*self.DIVISORS)}",
            lambda: (
                f"{self.pick(a, self.sum())} {self.pick(*'//%')} ({self.pick('radius', b)} | 1)"
            ),
            lambda: (
                f"{a} {comparison} {limit} ? {self.pick(b, 255)} : {self.pick(0, self.sample())}"
            ),
            lambda: f"saturate<{narrow}>({self.real()})",
            lambda: f"({narrow})({self.real()})",
        )()
        self.loops -= 1
        return text

    def case(self, number):
        self.sources = [self.pick(0, 0, 0, 5, *range(len(self.SOURCES)))] * 5
        self.sources += self.random.choices(range(len(self.SOURCES)), k=self.pick(0, 0, 1))
        self.step = self.pick("", "", "", "2 * ")
        scalar = self.pick("uchar", "uchar", "uchar", "char", "ushort", "short", "int", "float")
        lanes = self.pick(1, 1, 1, 2, 3, 4)
        element = scalar + (str(lanes) if lanes > 1 else "")
        make = self.real if scalar == "float" else self.idiom
        values = ", ".join(f"({scalar})({make()})" for _ in range(lanes))
        value = f"{element}({values})" if lanes > 1 else values
        lines = [
            "{",
            "ulong sum = 0;",
            f"{element}[h][w] a;",
            f"forall (y, x : a) a[y][x] = {value};",
        ]
        lines.append("for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {")
        for lane in range(lanes):
            lines.append(self.checksum(scalar, f"a[y][x][{lane}]" if lanes > 1 else "a[y][x]"))
        return [*lines, "}", f'println("case {number}, " + radius + ": " + sum);', "}"]

    def program(self, cases):
        lines = [
            "uchar3[][] -> void filter Cases {",
            "int[5] radii = {2, -1, 255, 256, -70000}; float[5] gains = {1.25, -3, 0, 1e30, 0.5};",
            "int frame; uint noise;",
            "long draw(long low, long high) { noise = noise * 1664525 + 1013904223;",
            "long any = low + (long)(noise * 2654435761 >> 7) * 129 % (high - low + 1);",
            "return noise >> 30 == 0 ? low : noise >> 30 == 1 ? high : clamp(any, low, high); }",
            "work pop 1 {",
            "int h = 3 + pop().height % 2, w = 133 + frame, radius = radii[frame % 5];",
            "float gain = gains[frame++ % 5];",
        ]
        for number, (element, low, high) in enumerate(self.SOURCES):
            scalar = element.rstrip("234")
            draws = [f"({scalar})draw({low}, {high})"] * int(element[len(scalar) :] or 1)
            value = f"{element}({', '.join(draws)})" if len(draws) > 1 else draws[0]
            lines += [
                f"{element}[h + 1][2 * w + 3] s{number};",
                "for (int y = 0; y <= h; y++) for (int x = 0; x < 2 * w + 3; x++)",
                f"s{number}[y][x] = {value};",
            ]
        for number in range(cases):
            lines += self.case(number)
        return PRELUDE + "\n".join([*lines, "}", "}", ""])


def generate(seed, cases=4):
    """Returns the kind of input, image or signal, and the program."""
    if seed % 4 == 3:
        return "signal", SignalGenerator(seed).program(cases)
    if seed % 4 == 1:
        return "image", IdiomGenerator(seed).program(4 * cases)
    return "image", ImageGenerator(seed).program(cases)

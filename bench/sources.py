"""How hsc's own time grows with a program's text. The C compiler's time is left out."""

from collections.abc import Callable
from functools import partial

from bench.figures import interleave, show
from bench.programs import Workbench
from bench.startup import wall_time

TABLE = "hsc --emit=c, for ten times the lines"
FEW, MANY = 1000, 10000


def lines(count: int, pattern: str) -> str:
    return "".join(
        pattern.replace("#", str(i + 1)).replace("@", str(i)) + "\n" for i in range(count)
    )


def filter_of(body: str, members: str = "") -> str:
    work = f"work pop 1 push 1 {{ int v0 = pop(); {body} push(v0); }}"
    return f"int -> int filter F {{ {members} {work} }}"


def graph_of(count: int, form: str) -> str:
    each = "int -> int filter F# { int a; work pop 1 push 1 { a += pop() ^ #; push(a); } }"
    return lines(count, each) + "int -> int " + form.replace("#", lines(count, "add F#;"))


SHAPES: dict[str, Callable[[int], str]] = {
    "Statements": lambda n: filter_of(lines(n, "v0 = (v0 ^ #) * 5;")),
    "Branches": lambda n: filter_of(lines(n, "if (v0 % # == 0) v0 += #;")),
    "Local variables": lambda n: filter_of(lines(n, "int v# = v@ * 3 + #;") + f"v0 = v{n};"),
    "Functions": lambda n: (
        lines(n, "int f#(int x) { return (x ^ #) * 3; }") + filter_of(lines(n, "v0 = f#(v0);"))
    ),
    "Constant fields": lambda n: filter_of(lines(n, "v0 ^= v#;"), lines(n, "int v# = #;")),
    "Changing fields": lambda n: filter_of(lines(n, "v# += v0; v0 ^= v#;"), lines(n, "int v#;")),
    "Filters in a pipeline": lambda n: graph_of(n, "pipeline Top { # }"),
    "Filters in a splitjoin": lambda n: graph_of(
        n, "splitjoin Top { split duplicate; # join roundrobin; }"
    ),
}


def run(bench: Workbench) -> None:
    for name, shape in SHAPES.items():
        sources = {str(n): bench.write(f"{n}.hs", shape(n).encode()) for n in (FEW, MANY)}
        measures = {
            n: partial(wall_time, [bench.hsc, "--emit=c", path]) for n, path in sources.items()
        }
        times = interleave(measures, bench.repeats or 3)
        growth = times[str(MANY)].over(times[str(FEW)])
        show(name, growth, "x", f"{times[str(MANY)].median:.2f} s for {MANY}")
        bench.results.record(TABLE, name, f"Time for {MANY} / for {FEW}", growth, "x")

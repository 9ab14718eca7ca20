"""A seed's program, from one of four generators, with the inputs that it is tried on."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

import numpy as np

import generator
import graphs
import regions
import stencils
import support

GRAPHS = 5  # in each program of that family, since compiling is what takes time
PATIENCE = 10  # seconds
STALL = re.compile(r"(:\d+:\d+: )?error: the program has stalled.*")


@dataclass(frozen=True)
class Occasion:
    arguments: tuple = ()
    stdin: bytes = b""
    file: bytes | None = None  # in.raw


@dataclass
class Subject:
    text: str
    occasions: list[Occasion] = field(default_factory=list)
    prints: bool = True
    may_stall: bool = False  # then only the message counts, since the schedule decides what got out


def printer_of(line):
    """Different filters' lines come in any order. Each filter's begin alike."""
    return line.partition(b"," if b"," in line else b" ")[0]


def observe(command, subject, occasion, folder, more_time=0):
    """All that a run gives: its status and messages, its output, and the files that it wrote."""
    for old in folder.glob("*.raw"):
        old.unlink()
    if occasion.file is not None:
        (folder / "in.raw").write_bytes(occasion.file)
    result = support.run(
        *command,
        *occasion.arguments,
        stdin=occasion.stdin,
        folder=folder,
        status=None,
        more_time=more_time,
    )
    if subject.may_stall and (stall := STALL.search(result.stderr.decode())):
        return {"status": result.returncode, "stall": stall.group()}, result.stderr.decode()
    output = result.stdout
    if subject.prints:
        output = sorted(output.splitlines(), key=printer_of)
    files = {path.name: path.read_bytes() for path in sorted(folder.glob("[0-9]*.raw"))}
    return {"status": result.returncode, "output": output, **files}, result.stderr.decode()


def interpreter(source):
    return (support.HSC, "run", "--interpret", source)


# ---- The families ----


def pictures(sizes, seed):
    return [support.picture(*size, 3, np.dtype("u1"), seed) for size in sizes]


def of_filters(seed, _folder):
    kind, text = generator.generate(seed)
    if kind == "signal":
        return Subject(text, [Occasion(stdin=np.random.default_rng(seed).bytes(3001))])
    frames = pictures([(1, 1), (3, 2), (70, 5), (149, 11), (2, 40)], seed)
    return Subject(text, [Occasion(stdin=support.encode_pnm(frames))])


def of_stencils(seed, _folder):
    """One picture is only black and white, which takes sums to the ends of their ranges."""
    frames = pictures([(1, 1), (3, 2), (64, 3), (151, 7), (66, 37)], seed)
    blocks = np.random.default_rng(seed).integers(0, 2, (2, 10, 3), np.uint8) * 255
    data = support.encode_pnm([*frames, blocks.repeat(5, 0).repeat(14, 1)])
    radius = ("--radius", seed % 4 * 3 - 1 if seed % 4 else 0)
    return Subject(stencils.generate(seed), [Occasion(stdin=data), Occasion(radius, data)])


def of_regions(seed, _folder):
    data = np.random.default_rng(seed).integers(-999, 999, 20011, np.int16).tobytes()
    occasions = [Occasion(stdin=data), Occasion(stdin=data[:1202]), Occasion(("-i", 2), data)]
    return Subject(regions.generate(seed), occasions, prints=False)


def graph_program(bodies, is_endless):
    """Each graph has a source or a reader, and a writer. The first may use the top level's.
    A lone graph is the top level."""
    source = "Count(2)" if is_endless else 'FileReader<int>("in.raw")'
    branches = [
        f'add pipeline {{ add {source}; add {body} add FileWriter<int>("{index}.raw"); }}'
        for index, body in enumerate(bodies)
    ]
    if not is_endless:
        branches[0] = f"add {bodies[0]}"
    side = "void" if is_endless else "int"
    lines = "\n  ".join(["split roundrobin;", *branches, "join roundrobin;"])
    top = f"{side} -> {side} splitjoin Main {{\n  {lines}"
    if len(bodies) == 1:
        top = f"{side} -> int pipeline Main {{\n  {'add Count(2); ' * is_endless}add {bodies[0]}"
    text = f"{graphs.FILTERS}\n{top}\n}}\n"
    if is_endless:
        output = ("0.raw",) * (len(bodies) == 1)
        return Subject(text, [Occasion((*output, "-i", count)) for count in (0, 1, 7)])
    items = np.random.default_rng(0).integers(1000, size=700, dtype=np.int32)
    files = ("in.raw", "0.raw")
    lengths = ((1, files), (13, files), (700, files), (700, (*files, "-i", 2)))
    return Subject(
        text, [Occasion(words, file=items[:count].tobytes()) for count, words in lengths]
    )


def fate_of(subject, folder):
    """A graph "stalls" if a loop has too few items or messages conflict. It is of no use if that
    shows when compiling, or if -i waits in vain for an item."""
    source = Path(folder, "trial.hs")
    source.write_text(subject.text)
    command = ("timeout", "-s", "KILL", PATIENCE, *interpreter(source))
    runs = [observe(command, subject, each, folder) for each in subject.occasions[2:]]
    if any(seen["status"] < 0 or "cannot start" in text for seen, text in runs):
        return "useless"
    return "stalls" if any(STALL.search(text) for _, text in runs) else "runs"


def bodies_that(fate, seed, folder):
    maker = graphs.Maker(seed)
    while True:
        body = maker.graph().text
        if fate_of(graph_program([body], seed % 4 == 3), folder) == fate:
            yield body


def of_graphs(seed, folder):
    return graph_program(list(islice(bodies_that("runs", seed, folder), GRAPHS)), seed % 4 == 3)


def of_lone_graph(seed, folder):
    """One graph as the top level. Two in three stall, unless a short input or -i ends them."""
    body = next(bodies_that("stalls" if seed % 3 else "runs", seed, folder))
    return replace(graph_program([body], seed % 4 == 3), may_stall=True)


FAMILIES = (of_filters, of_stencils, of_regions, of_graphs)


def subject_of(seed, folder):
    return FAMILIES[seed % len(FAMILIES)](seed // len(FAMILIES), folder)

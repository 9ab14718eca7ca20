"""Compiled programs against the interpreter, on random graphs. HSC_SEEDS=FIRST:LAST runs more."""

import os
import tempfile
import unittest
from pathlib import Path

import numpy as np

from graphs import FILTERS, Maker
from support import HSC, decode_raw, encode_raw, run

FIRST, LAST = map(int, os.environ.get("HSC_SEEDS", "0:4").split(":"))
GRAPHS = 5  # in each program, since compiling is what takes time
BATCHES = ((), ("--batch", 1), ("--batch", 3))


def program_text(graphs, is_endless):
    """Each graph has a source or a reader, and a writer. The first may use the top level's."""
    source = "Count(2)" if is_endless else 'FileReader<int>("in.raw")'
    branches = [
        f'add pipeline {{ add {source}; add {graph} add FileWriter<int>("{index}.raw"); }}'
        for index, graph in enumerate(graphs)
    ]
    if not is_endless:
        branches[0] = f"add {graphs[0]}"
    side = "void" if is_endless else "int"
    lines = "\n  ".join(["split roundrobin;", *branches, "join roundrobin;"])
    return f"{FILTERS}\n{side} -> {side} splitjoin Main {{\n  {lines}\n}}\n"


def cases(is_endless):
    """Pairs of an input's length and further arguments."""
    if is_endless:
        return [(0, ("-i", count)) for count in (0, 1, 7)]
    files = ("in.raw", "0.raw")
    return [(1, files), (13, files), (700, files), (700, (*files, "-i", 2))]


def results(command, folder, count, case):
    """The items that each graph wrote, then the lines printed, in order for each filter."""
    length, arguments = case
    items = np.random.default_rng(length).integers(1000, size=length, dtype=np.int32)
    (folder / "in.raw").write_bytes(encode_raw(items))
    lines = run(*command, *arguments, folder=folder).stdout.decode().splitlines()
    files = [folder / f"{index}.raw" for index in range(count)]
    written = [decode_raw(file.read_bytes(), np.int32).tolist() for file in files]
    return [*written, sorted(lines, key=lambda line: line.split()[0])]


def does_stall(graph, folder, is_endless):
    """Whether a loop has too few items, or messages conflict. Any other failure is raised."""
    (folder / "trial.hs").write_text(program_text([graph], is_endless))
    try:
        for case in cases(is_endless)[2:]:
            results((HSC, "run", "--interpret", "trial.hs"), folder, 1, case)
    except AssertionError as failure:
        if "cannot start" not in str(failure) and "has stalled" not in str(failure):
            raise
        return True
    return False


def make_graphs(seed, folder, is_endless):
    maker = Maker(seed)
    graphs = []
    while len(graphs) < GRAPHS:
        graph = maker.graph().text
        if not does_stall(graph, folder, is_endless):
            graphs.append(graph)
    return graphs


class Graphs(unittest.TestCase):
    parallel = True

    def compare(self, seed):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = Path(scratch.name)
        is_endless = seed % 4 == 3
        graphs = make_graphs(seed, folder, is_endless)
        (folder / "graphs.hs").write_text(program_text(graphs, is_endless))
        run(HSC, "graphs.hs", "-o", "graphs", folder=folder)
        for case in cases(is_endless):
            expected = results((HSC, "run", "--interpret", "graphs.hs"), folder, GRAPHS, case)
            for batch in BATCHES:
                actual = results((folder / "graphs", *batch), folder, GRAPHS, case)
                for what, one, other in zip([*graphs, "prints"], actual, expected, strict=True):
                    self.assertTrue(
                        one == other,
                        f"{case} {batch}: {len(one)} items for {len(other)}, from {what}",
                    )


for number in range(FIRST, LAST):
    setattr(Graphs, f"test_seed_{number}", lambda self, seed=number: self.compare(seed))

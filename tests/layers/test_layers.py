"""Dependencies between folders point one way, as docs/architecture.md says."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUFFIXES = {".c", ".h", ".in", ".re", ".y"}

# What each folder may include from, together with all that those may.
USES = {
    "lang/base": [],
    "lang/syntax": ["lang/base"],
    "lang/check": ["lang/syntax"],
    "lang/eval": ["lang/check"],
    "lang/graph": ["lang/eval"],
    "codegen/ir": ["lang/graph"],
    "codegen/analysis": ["codegen/ir"],
    "codegen/lower": ["codegen/ir"],
    "codegen/opt": ["codegen/analysis"],
    "codegen/emit": ["codegen/opt"],
    "codegen/outline": ["codegen/lower", "codegen/emit"],
    "codegen": ["codegen/outline"],
    "codegen/support": [],
    "rt": [],
    "rt/io": ["rt"],
    "rt/device": ["rt"],
    "rt/plan": ["rt/device"],
    "rt/engine": ["rt/plan", "rt/io"],
    "rt/embed": ["rt/engine"],
    "rt/custom": ["rt/embed"],
    "rt/app": ["rt/engine"],
    "rt/explain": ["rt/app"],
    "rt/main": ["rt/explain"],
    "rt/ranks": ["rt/main"],
    "rt/ranks/glue": ["rt/ranks"],
    "cli": ["codegen", "rt/ranks"],
    "tune": ["rt/explain"],
}

# The back end sees the runtime only through the headers that describe a compiled program.
DESCRIPTIONS = {"rt/interface.h", "rt/outline.h", "rt/program.h"}


def folder_of(path):
    return path.rpartition("/")[0]


def sources():
    for top in sorted({folder.partition("/")[0] for folder in USES}):
        for path in sorted((ROOT / top).rglob("*")):
            if path.suffix in SUFFIXES:
                yield path.relative_to(ROOT).as_posix()


def includes():
    """Pairs of a source and a header. Generated headers, which have no folder, are left out."""
    for source in sources():
        text = (ROOT / source).read_text()
        for header in re.findall(r'^\s*#\s*include "(.+/.+?)"', text, re.M):
            yield source, header


def within_reach(folder):
    return {folder}.union(*map(within_reach, USES[folder]))


def is_allowed(source, header):
    if source.startswith("codegen/") and header in DESCRIPTIONS:
        return True
    return folder_of(header) in within_reach(folder_of(source))


class LayersTest(unittest.TestCase):
    def test_the_layers_have_no_cycle(self):
        graphlib.TopologicalSorter(USES).prepare()

    def test_each_folder_has_a_layer(self):
        self.assertEqual({folder_of(source) for source in sources()}, set(USES))

    def test_includes_point_down(self):
        self.assertEqual({pair for pair in includes() if not is_allowed(*pair)}, set())

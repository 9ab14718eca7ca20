"""The editors' files know the compiler's words, and tell hsc from Haskell."""

import json
import re
import tempfile
import unittest
from pathlib import Path

import support
from installing import installed
from support import ROOT, run

VIM, VSCODE = ROOT / "editors/vim", ROOT / "editors/vscode"

HASKELL = [
    "",
    "module Main (main) where",
    "module Pair(first, second) where {",
    "{-# LANGUAGE Arrows #-}",
    "-- a -> b filter things",
    "#!/usr/bin/env runghc",
    "import Data.List",
    "import qualified Data.Map as Map",
    "import Data.Char;",
    "keep :: (a -> Bool) -> [a] -> [a]",
    "evens = \\xs -> filter even xs",
    "helper x = x",
    "static = 3",
    "data Stream a = Cons a (Stream a)",
    "main = interact id",
]
HSC = [
    "\n\n// A comment.",
    "/* A comment. */",
    "import image;",
    'import "other.hs";',
    "struct Pair {",
    "static {",
    "native C {",
    "float -> float filter Gain(float by = 2) {",
    "T[][]->T[][] pipeline Twice<T> {",
    "int -> int stateful filter Sum {",
    "float square(float x) { return x * x; }",
    "T[] first<T>(T[] all,",
]

# Text, and the kind of its first character.
SAMPLES = {
    "// filter": "comment",
    "/* filter */": "comment",
    '"a \\" // filter"': "string",
    "'\"'": "string",
    "1.5e-3f": "constant",
    "0xFF": "constant",
    "filters": None,
    "int5": None,
    "max = 1": None,
}


def found(pattern, path):
    words = re.findall(pattern, (ROOT / path).read_text())
    assert words, f"{path} no longer has {pattern}"
    return words


def words_of_the_language():
    """Each as it is written in code."""
    keywords = found(r'(?:KEYWORD|SYMBOL)\("([a-z]+)"', "lang/syntax/token.c")
    scalars = re.findall(r"[a-z]{3,}", "".join(found(r"_type = (.*);", "lang/syntax/lexer.re")))
    vectors = ["uchar3", "ushort4", "uint2", "ulong2", "float4", "double2"]
    derived = re.findall(r"\w+", found(r"names\[\] = \{([^}]*)", "lang/syntax/classify.c")[0])
    structs = found(r"struct (\w+) \{", "stdlib/prelude.hs")
    functions = found(r'\{"(\w+)", \d, \d,', "lang/check/builtins.c")
    functions += found(r"\| `(\w+)\(", "spec/math.md")
    return [
        *keywords,
        *scalars,
        *vectors,
        *structs,
        *(f"{name}<T>" for name in derived),
        *(f"{name}(x)" for name in functions),
    ]


class Editors(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, kind, texts):
        paths = [self.folder / f"{kind}{index}.hs" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text + "\n")
        return paths

    def sources(self):
        return [*self.write("hsc", HSC), *sorted(support.PROGRAMS.glob("*.hs"))]

    def vim(self, commands, *files):
        """Returns the list `out` that the commands leave, in Vim with the installed package."""
        (self.folder / "vimrc").write_text(
            "let &packpath = escape($VIMFILES, ',')\nfiletype plugin on\nsyntax on\nlet out = []\n"
        )
        run(
            *("vim", "-es", "-N", "-n", "-i", "NONE", "-u", "vimrc", "-c", commands),
            *("-c", "call writefile(out, 'out')", "-c", "qall!", *files),
            folder=self.folder,
            environment={"VIMFILES": str(installed() / "share/vim/vimfiles")},
        )
        return (self.folder / "out").read_text().splitlines()

    def test_vim_tells_the_languages_apart(self):
        (self.folder / "old.str").touch()
        expected = dict.fromkeys([*self.sources(), self.folder / "old.str"], "hsc hsc")
        expected |= dict.fromkeys(self.write("haskell", HASKELL), "haskell haskell")
        note = "for f in argv() | execute 'edit' fnameescape(f) | "
        note += "call add(out, &filetype . ' ' . b:current_syntax) | endfor"
        self.assertEqual(dict(zip(expected, self.vim(note, *expected), strict=True)), expected)

    def test_vim_marks_each_word(self):
        words = words_of_the_language()
        (path,) = self.write("words", ["\n".join([*SAMPLES, *words])])
        note = "let out = map(range(1, line('$')), 'synIDattr(synID(v:val, 1, 1), \"name\")')"
        groups = self.vim(note, path)
        kinds = {"hscComment": "comment", "hscString": "string", "hscCharacter": "string"}
        kinds |= {"hscNumber": "constant", "": None}
        self.assertEqual([kinds[group] for group in groups[: len(SAMPLES)]], [*SAMPLES.values()])
        for word, group in zip(words, groups[len(SAMPLES) :], strict=True):
            self.assertNotIn(group, kinds, word)

    def test_vscode_tells_the_languages_apart(self):
        sources = self.sources()
        script = Path(__file__).with_name("open_in_vscode.js")
        claimed = run("node", script, VSCODE, *sources, *self.write("haskell", HASKELL)).stdout
        self.assertEqual(claimed.decode().splitlines(), [f"hsc {path}" for path in sources])

    def test_vscode_marks_each_word(self):
        rules = json.loads((VSCODE / "hsc.tmLanguage.json").read_text())["patterns"]

        def kind(text):
            fitting = (rule for rule in rules if re.match(rule.get("match") or rule["begin"], text))
            return next((rule["name"].split(".")[0] for rule in fitting), None)

        self.assertEqual({text: kind(text) for text in SAMPLES}, SAMPLES)
        for word in words_of_the_language():
            self.assertIn(kind(word), ("keyword", "storage", "constant", "support"), word)

    def test_vscode_manifest(self):
        manifest = json.loads((VSCODE / "package.json").read_text())
        self.assertEqual([manifest["version"]], found(r'HS_VERSION "(.*)"', "rt/version.h"))
        (language,) = manifest["contributes"]["languages"]
        self.assertNotIn(".hs", language["extensions"])
        self.assertIn("comments", json.loads((VSCODE / language["configuration"]).read_text()))
        self.assertTrue((VSCODE / manifest["contributes"]["grammars"][0]["path"]).exists())

    def test_no_keyword_is_left_over(self):
        known = {re.match(r"\w+", word)[0] for word in words_of_the_language()} | {"String"}
        in_vim = found(r"syntax keyword hsc(?!Todo)\w+ (.*)", VIM / "syntax/hsc.vim")
        in_vscode = found(r'"\\\\b\(([\w|]+)\)\\\\b"', VSCODE / "hsc.tmLanguage.json")
        self.assertLessEqual(set(re.findall(r"\w+", " ".join(in_vim + in_vscode))), known)

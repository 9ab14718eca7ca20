"""`hsc run -e` and `hsc list`."""

import os
import re
import signal

import numpy as np

import support
from harness import FolderTest
from support import HSC, decode_pnm, encode_pnm, picture

INTERPRET = (HSC, "run", "--interpret", "-e")
PICTURES = {
    "grey.pgm": picture(7, 5),
    "colour.ppm": picture(4, 6, 3),
    "deep.ppm": picture(3, 2, 3, np.uint16),
    "alpha.pam": picture(5, 5, 4),
    "more grey.pgm": picture(2, 9),
}
MINE = """
T[][] -> T[][] filter Add<T>(int amount = 0, String note = "") {
  init { println(note); }

  work pop 1 push 1 {
    auto src = pop();
    T[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (T)(src[y][x] + amount);
    push(dst);
  }
}

yuv -> uchar[][] filter Blueness {
  work pop 1 push 1 { push(pop().u); }
}
"""


def negative(image):
    result = np.iinfo(image.dtype).max - image
    if image.ndim == 3:
        result[..., 3:] = image[..., 3:]
    return result


class Pipelines(FolderTest):
    def setUp(self):
        super().setUp()
        for name, image in PICTURES.items():
            self.write(name, encode_pnm([image]))

    def assert_image(self, data, expected):
        support.assert_same_frames(decode_pnm(data), [expected])

    def test_the_type_is_the_input_s_in_a_file_or_a_pipe(self):
        for name, image in PICTURES.items():
            with self.subTest(name):
                self.assert_image(self.call(*INTERPRET, "Invert", name).stdout, negative(image))
                piped = self.call(*INTERPRET, "Invert|Transpose", stdin=self.read(name)).stdout
                self.assert_image(piped, negative(image).swapaxes(0, 1))

    def test_a_named_type_converts_the_file(self):
        data = self.call(*INTERPRET, "Invert<ushort>", "grey.pgm").stdout
        self.assert_image(data, negative(PICTURES["grey.pgm"].astype(np.uint16) * 257))

    def test_arguments_and_filters_of_one_s_own(self):
        self.write("mine.hs", MINE)
        pipeline = 'Add(note = "a | b)", amount = (1 | 2)) | Convolve({{0, 1, 0}}) | Add(1 | 4)'
        process = self.call(*INTERPRET, pipeline, "mine.hs", "grey.pgm")
        self.assert_image(process.stdout, PICTURES["grey.pgm"] + np.uint8(8))
        self.assertIn(b"a | b)\n", process.stderr)

    def test_a_first_filter_that_is_not_generic_decides(self):
        self.write("mine.hs", MINE)
        planes = [picture(*shape[::-1]) for shape in support.plane_shapes(8, 6, "420jpeg")]
        arguments = ("Blueness | Invert", "mine.hs", "--output-format=pgm")
        process = self.call(*INTERPRET, *arguments, stdin=support.encode_y4m([planes]))
        self.assert_image(process.stdout, negative(planes[1]))

    def test_signals(self):
        self.write("in.txt", "1\n2\n3\n4\n")
        process = self.call(*INTERPRET, "Downsample(2) | Delay(1)", "in.txt")
        self.assertEqual([float(word) for word in process.stdout.split()], [0, 1, 3])

    def test_a_folder_of_several_types(self):
        self.write("bad.png", "not a picture")
        self.refuse(1, "bad.png", *INTERPRET, "Invert", "bad.png", *PICTURES, "-o", "out")
        self.assertEqual(sorted(os.listdir(self.folder / "out")), sorted(PICTURES))
        for name, image in PICTURES.items():
            self.assert_image(self.read(f"out/{name}"), negative(image))

    def test_outputs_of_different_types_cannot_share_a_name(self):
        self.write("other/grey.pgm", self.read("colour.ppm"))
        self.refuse(
            2, "two outputs", *INTERPRET, "Invert", "-o", "out", "grey.pgm", "other/grey.pgm"
        )
        self.assertNotIn("out", self.names())

    def test_a_signal_leaves_the_later_types_undone(self):
        os.mkdir(self.folder / "out")
        os.mkfifo(self.folder / "out/grey.pgm")
        self.write("grey.pgm", encode_pnm([picture(1500, 1000)]))
        process = self.start(*INTERPRET, "Identity", "-o", "out", "grey.pgm", "colour.ppm")
        with open(self.folder / "out/grey.pgm", "rb") as output:
            first = output.read(1)
            process.send_signal(signal.SIGTERM)
            self.assertEqual(first + output.read(), self.read("grey.pgm"))
        self.assertEqual(process.wait(support.TIMEOUT), 1)
        self.assertIn(b"1 of 2 files left, from colour.ppm", process.stderr.read())

    def test_built_and_cached_for_each_type(self):
        compiler = os.environ.get("CC", "cc")
        self.write("count-cc", f'#!/bin/sh\necho >>builds\nexec {compiler} "$@"\n').chmod(0o755)
        environment = {"XDG_CACHE_HOME": str(self.folder / "cache"), "CC": "./count-cc"}
        for name in ("grey.pgm", "colour.ppm", "more grey.pgm", "colour.ppm"):
            command = (HSC, "run", "-e", "Invert // */", "-O0", "--devices", "cpu", name)
            process = self.call(*command, environment=environment)
            self.assert_image(process.stdout, negative(PICTURES[name]))
        self.assertEqual(len(self.read("builds")), 2)

    def test_a_program_can_be_built(self):
        self.call(HSC, "-O0", "-e", "Invert", "-o", "app")
        self.assert_image(self.call("./app", "colour.ppm").stdout, negative(PICTURES["colour.ppm"]))

    def test_errors_point_into_the_text(self):
        for pipeline, column, words in [
            ("Gray | Gausian(2)", 8, "did you mean 'Gaussian'?"),
            ("gray", 1, "did you mean 'Gray'?"),
            ("Gray | Gaussian(sgima = 2)", 17, "did you mean 'sigma'?"),
            ("Gray | Gaussian(-1)", 8, "sigma"),
            ("Gray | Gaussian(1 2)", 19, "expected ',' or ')'"),
            ("Gray | Gaussian(2", 18, "expected ')'"),
            ("Gray | Gaussian(2); add Invert", 19, "expected '|'"),
            ("Gray | Gaussian 2", 17, "in parentheses"),
            ("Gray | | Invert", 8, "a filter's name"),
            ("Gray |", 7, "a filter's name"),
            ("Gray<pixel>", 6, "unknown type"),
            ("Gray | Dct(8)", 8, "takes float"),
        ]:
            with self.subTest(pipeline):
                process = self.refuse(1, words, *INTERPRET, pipeline, "colour.ppm", "out.png")
                lines = process.stderr.decode().splitlines()
                self.assertTrue(lines[0].startswith(f"-e:1:{column}: error: "), lines[0])
                self.assertEqual((lines[1], lines[2].index("^")), (f"  {pipeline}", column + 1))

    def test_wrong_usage(self):
        for arguments, words in [
            ("run -e", "needs a value"),
            ("run -e Gray -e Invert grey.pgm", "twice"),
            ("run -e Gray grey.pgm --thraeds 2", "did you mean '--threads'?"),
            ("run -e Gray grey.pgm a.jpg --quality 101", "from 1 to 100"),
            ("run --top Gray -e Gray", "cannot be combined"),
            ("-e Gray grey.pgm out.pgm", "hsc run -e"),
            ("list one two", "one word"),
            ("--markdown", "goes with list"),
        ]:
            with self.subTest(arguments):
                self.refuse(2, words, HSC, *arguments.split())


class Listing(FolderTest):
    def listed(self, *arguments):
        return self.call(HSC, "list", *arguments).stdout.decode()

    def entries(self, *arguments):
        return dict(re.findall(r"^  (\w+).*\n {6}(.*)$", self.listed(*arguments), re.MULTILINE))

    def test_every_public_filter_is_listed_with_a_summary(self):
        kinds = "filter|pipeline|splitjoin|feedbackloop"
        no_variant = "(?!.* (?:implements|approximates) )"
        header = re.compile(rf"^\S.*->.* (?:{kinds})\s+{no_variant}(\w+)", re.M)
        declared = {
            name
            for library in ("image", "signal")
            for path in (support.ROOT / "stdlib" / library).rglob("*.hs")
            for name in header.findall(path.read_text())
            if not name.endswith("_")
        }
        entries = self.entries("image") | self.entries("signal")
        self.assertEqual(set(entries), declared)
        self.assertEqual([name for name in entries if not entries[name].endswith(".")], [])
        self.assertLess(declared, set(self.entries()))

    def test_words(self):
        self.assertIn("Tone (import image;)\n", self.listed("tone"))
        self.assertIn("  Downsample(factor)\n      Keeps one sample", self.listed("downs"))
        self.assertIn("  DcBlocker(rate, cutoff = 10)\n", self.listed("signal"))
        self.assertIn("Gaussian", self.entries("smoothing"))
        self.assertIn("Invert", self.entries("NEGATIVE"))
        self.assertNotIn("Gray", self.entries("NEGATIVE"))
        self.refuse(1, "did you mean 'Gaussian'?", HSC, "list", "Gaussain")

    def test_a_name_gives_the_whole_documentation(self):
        text = self.listed("Invert")
        for words in ("Invert<T>", "T[][] -> T[][]", "Alpha stays", "hsc run -e 'Invert'"):
            self.assertIn(words, text)

    def test_every_example_is_valid_and_has_its_picture_in_the_reference(self):
        examples = [line.split(" ", 1) for line in self.listed("--examples").splitlines()]
        self.assertIn(["Invert.png", "Invert"], examples)
        reference = self.listed("--markdown")
        for name, pipeline in examples:
            with self.subTest(name):
                self.assertIn(f"](pictures/{name})", reference)
                self.assertEqual(self.call(HSC, "--check", "-e", pipeline).stderr, b"")

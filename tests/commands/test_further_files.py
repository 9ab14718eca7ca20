"""FileReader and FileWriter, String options, and C code for native blocks."""

import os

import numpy as np
from scipy.io import wavfile

import support
from harness import FolderTest, integers
from support import HSC

# The first path's every other sample goes to the second, and its rate to the third.
TAP = """
float -> float filter Halve {
  work pop 2 push 1 { push(pop()); pop(); }
}

float -> double filter Constant(float value) {
  work pop 1 push 1 { pop(); println("item"); push(value); }
}

void -> void pipeline Tap(String from, String half = "half.wav", String rates = half + ".txt") {
  add FileReader<float>(from);
  add splitjoin {
    split duplicate;
    add pipeline { add Halve; add FileWriter<float>(half); }
    add pipeline { add Constant(input_rate()); add FileWriter<double>(rates); }
    join roundrobin(0);
  }
}
"""
BITS = """
void->void pipeline Bits {
  add FileReader<bit>("in.wav");
  add bit->bit filter { work pop 2 push 1 { push(pop()); pop(); } }
  add FileWriter<bit>("out.csv");
}
"""
MIX = """
int -> int pipeline Mix(String other, String log) {
  add splitjoin {
    split duplicate;
    add Identity<int>;
    add FileWriter<int>(log);
    join roundrobin(1, 0);
  }
  add splitjoin {
    split roundrobin(1, 0);
    add Identity<int>;
    add FileReader<int>(other);
    join roundrobin;
  }
}
"""
NATIVE = """
native Outside { int triple(int value); }

int -> int filter Triple {
  work pop 1 push 1 { push(Outside.triple(pop())); }
}
"""
SAMPLES = np.int16([100, 200, -300, 400])


def source(name, text):
    return support.make_once(name, text, lambda path: path.write_text(text))


def both_ways(path):
    return [[HSC, "run", "--interpret", path], [support.build(path)]]


class FurtherFiles(FolderTest):
    def setUp(self):
        super().setUp()
        wavfile.write(self.folder / "in.wav", 8000, SAMPLES)
        self.commands = both_ways(source("tap.hs", TAP))

    def test_paths_formats_and_rates(self):
        for command, name in zip(self.commands, ("a.wav", 'b "%s".wav'), strict=True):
            self.assertEqual(
                self.call(*command, "--from=in.wav", "--half", name).stdout, b"item\n" * 4
            )
            rate, samples = wavfile.read(self.folder / name)
            self.assertEqual((rate, samples.tolist()), (4000, [100, -300]))
            self.assertEqual(self.read(f"{name}.txt"), b"8000\n" * 4)

    def test_string_options(self):
        for command in self.commands:
            text = self.call(*command, "--help").stdout.decode()
            self.assertRegex(text, r"--from TEXT +required\n +--half TEXT +default: 'half.wav'")
            self.refuse(2, "--from is required", *command)
            self.refuse(2, "path of a FileReader is empty", *command, "--from=")

    def test_standard_input_and_output(self):
        for command in self.commands:
            arguments = ("--from=-", "--half=-", "--rates=/dev/null")
            process = self.call(*command, *arguments, stdin=self.read("in.wav"))
            self.assertEqual(
                (process.stdout[:4], process.stdout[44:]), (b"RIFF", SAMPLES[::2].tobytes())
            )
            self.assertEqual(process.stderr, b"item\n" * 4)

    def test_nothing_is_lost(self):
        original = self.read("in.wav")
        self.write("half.wav", "earlier")
        self.write("in.raw", bytes(8))
        for command in self.commands:
            for status, words, arguments in [
                (2, "also an input", "--from in.wav --half ./in.wav"),
                (2, "two outputs", "--from in.wav --rates half.wav"),
                (2, "give --input-rate", "--from in.raw"),
                (1, "absent.wav: No such file", "--from absent.wav"),
                (1, "absent/rates.txt", "--from in.wav --rates absent/rates.txt"),
            ]:
                self.refuse(status, words, *command, *arguments.split())
            self.assertEqual(self.names(), ["half.wav", "in.raw", "in.wav"])
            self.assertEqual((self.read("in.wav"), self.read("half.wav")), (original, b"earlier"))

    def test_whole_items_come_before_a_cut(self):
        self.write("cut.wav", self.read("in.wav")[:-1])
        for command, name in zip(self.commands, ("a.txt", "b.txt"), strict=True):
            self.refuse(1, "cut.wav is cut off", *command, "--from=cut.wav", "--rates", name)
            self.assertEqual(self.read(name), b"8000\n" * 3)

    def test_beside_the_top_level_s_files(self):
        self.write("a.txt", "1\n2\n")
        self.write("b.csv", "count\n7\n8\n")
        for command in both_ways(source("mix.hs", MIX)):
            output = self.call(*command, "a.txt", "--other=b.csv", "--log=log.raw").stdout
            self.assertEqual((output, self.read("log.raw")), (b"1\n7\n2\n8\n", integers(1, 2)))
            for words, arguments in [
                ("also an input", "a.txt b.csv --other=b.csv --log=log.raw"),
                ("also an input", "a.txt --other=b.csv --log=a.txt"),
                ("two inputs", "--other=- --log=log.raw"),
                ("two outputs", "a.txt --other=b.csv --log=-"),
                ("two outputs", "-o out a.txt b.csv --other=b.csv --log=log.raw"),
            ]:
                self.refuse(2, words, *command, *arguments.split())

    def test_streamit_s_files_have_no_headers(self):
        self.write("in.wav", self.read("in.wav") + b"\xff")
        expected = np.packbits(np.unpackbits(np.frombuffer(self.read("in.wav"), np.uint8))[::2])
        for command in both_ways(source("bits.str", BITS)):
            self.write("out.csv", "earlier")
            self.call(*command)
            self.assertEqual(self.read("out.csv"), expected.tobytes())


class NativeCode(FolderTest):
    def setUp(self):
        super().setUp()
        self.write("main.hs", NATIVE)
        self.write("headers/factor.h", "#define FACTOR 3\n")
        self.write(
            "triple.c", "#include <factor.h>\nint triple(int value) { return FACTOR * value; }\n"
        )

    def test_a_source(self):
        for flags in ((), ("--interpret",)):
            command = (HSC, "run", *flags, "-Iheaders", "main.hs", "triple.c")
            self.assertEqual(self.call(*command, stdin=integers(5)).stdout, integers(15))

    def test_a_library_is_found_again(self):
        (self.folder / "a, b").mkdir()
        compiler = os.environ.get("CC", "cc").split()
        self.call(*compiler, "-Iheaders", "-shared", "-fPIC", "triple.c", "-o", "a, b/libtriple.so")
        self.call(HSC, "main.hs", "-L", "a, b", "-ltriple", "-o", "app")
        self.assertEqual(support.run(self.folder / "app", stdin=integers(2)).stdout, integers(6))

    def test_what_is_missing_is_named(self):
        for words, arguments in [
            ("nothing defines the C function 'triple'", ""),
            ("cannot find the library -labsent", "-labsent"),
            ("cannot read absent.o", "absent.o"),
            ("factor.h", "triple.c"),
        ]:
            process = self.refuse(1, words, HSC, "main.hs", *arguments.split(), "-o", "app")
            self.assertNotIn(b"internal", process.stderr)
        self.refuse(2, "overwrite a source", HSC, "main.hs", "triple.c", "-o", "triple.c")

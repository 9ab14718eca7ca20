"""hsc --library: its files, and programs in C, C++ and Python that use them."""

import os
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

import support
from building import CC, CXX, EXAMPLES, HERE, flags_of, library, program

SPLIT = os.environ.get("HSC_SPLIT", support.THREE_WAYS[1])
TOPS = ("Turn", "Rise", "Sums", "Probe", "Thirds")
EDGES = support.PROGRAMS / "edges.hs"


def folders():
    return {top.lower(): library(top.lower(), HERE / "streams.hs", "--top", top) for top in TOPS}


def archives_in_one_program():
    words = [word for name, at in folders().items() for word in (f"-I{at}", at / f"lib{name}.a")]
    return program(HERE / "libraries.c", *words, "-lm", "-ldl", "-pthread")


class Calls(unittest.TestCase):
    def test_on_the_cpu_and_on_a_split(self):
        cases = [
            "strides",
            "loans",
            "threads",
            "all_input_first",
            "signals",
            "fault",
            "structs",
            "mistakes",
        ]
        for case in cases:
            for split in ((), (SPLIT,)):
                with self.subTest(case, split=split):
                    result = support.run(archives_in_one_program(), case, *split)
                    self.assertEqual(result.stdout + result.stderr, b"")

    def test_a_program_with_no_input(self):
        result = support.run(archives_in_one_program(), "source")
        self.assertEqual(result.stdout, b'a "label"\nnone\n')


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def hsc(self, *words, **options):
        return support.run(support.HSC, *words, folder=self.folder, **options).stderr.decode()

    def test_only_its_own_names_are_exported(self):
        at = folders()["rise"]
        for listing in (("-D", at / "librise.so"), ("-g", at / "librise.a")):
            lines = support.run("nm", "--defined-only", *listing).stdout.decode().splitlines()
            names = [line.split()[2] for line in lines if len(line.split()) == 3]
            self.assertIn("rise_create", names)
            self.assertEqual([name for name in names if not name.startswith("rise_")], [])

    def test_array_and_complex_parameters(self):
        (self.folder / "show.hs").write_text(
            """void -> float filter Show(short[] any, complex z = 2i, int k = 1,
                                         int[2] two = {5, 6}, int[][] grid = {{0}, {0}}) {
              work push 1 { push(any[any.length - 1] + z.imag + k + two[1] + grid[1][0]); }
            }"""
        )
        (self.folder / "main.c").write_text(
            """#include "show.h"
            int main(void) {
              int16_t any[] = {1, 2, -300};
              show_options options = show_defaults();
              show_instance *show = 0;
              if (show_create(&options, 0, &show) != SHOW_MISUSED) return 1;
              show_destroy(show);
              options.any = any, options.any_length = 3, options.z[1] += 0.5f;
              options.two = (int32_t[]){1, 2, 3}, options.two_length = 3;
              if (show_create(&options, 0, &show) != SHOW_MISUSED) return 2;
              show_destroy(show);
              options.two = 0;
              options.grid = (int32_t[]){1, 2, 3, 40, 5, 6};
              options.grid_height = 2, options.grid_width = 3;
              if (show_create(&options, 0, &show) != SHOW_OK) return 3;
              any[2] = 0;
              float out = 0;
              if (show_restart(show) || show_pull(show, &(show_output){.data = &out, .count = 1}))
                return 4;
              show_destroy(show);
              return out != -300 + 2.5f + 1 + 6 + 40;
            }"""
        )
        self.hsc("--library", "show.hs", "-o", "./show")
        support.run("cc", "main.c", "./libshow.so", "-o", "main", folder=self.folder)
        support.run("./main", folder=self.folder, environment={"LD_LIBRARY_PATH": "."})

    def test_struct_parameters_and_arrays_of_any_kind(self):
        (self.folder / "show.hs").write_text(
            """struct Spot { uchar kind; float[2] at; }
            void -> float filter Show(Spot spot, short3[] colours, int[][][] cube = {{{0}}},
                                      int k = 1) {
              work push 1 { push(spot.kind + spot.at[1] + colours[1].z + cube[1][0][2] + k); }
            }"""
        )
        (self.folder / "main.c").write_text(
            """#include "show.h"
            int main(void) {
              show_options options = {5};
              options.spot = &(show_Spot_item){7, {1, 0.5f}};
              options.colours = (int16_t[]){1, 2, 3, 4, 5, -600}, options.colours_length = 2;
              options.cube = (int32_t[]){1, 2, 3, 4, 5, 60};
              options.cube_sizes[0] = 2, options.cube_sizes[1] = 1, options.cube_sizes[2] = 3;
              show_instance *show = 0;
              float out = 0;
              if (show_create(&options, 0, &show)) return 2;
              if (show_pull(show, &(show_output){.data = &out, .count = 1})) return 3;
              show_destroy(show);
              return out != 7 + 0.5f - 600 + 60 + 5;
            }"""
        )
        self.hsc("--library", "show.hs", "-o", "./show")
        support.run("cc", "main.c", "./libshow.so", "-o", "main", folder=self.folder)
        support.run("./main", folder=self.folder, environment={"LD_LIBRARY_PATH": "."})

    def test_shared_libraries_serve_cpp_through_pkg_config(self):
        source = self.folder / "main.cpp"
        source.write_text(
            "".join(f"#include <{name}.h>\n" for name in folders())
            + """int main() {
                  sums_options options = sums_defaults();
                  options.has_new = options.has_twice = true;
                  options.twice = 7;
                  sums_instance *sums;
                  const int32_t in[] = {20, 15};
                  int64_t out = 0;
                  sums_input input = {in, 2, 0};
                  sums_output output = {&out, 1, 0};
                  sums_create(&options, nullptr, &sums);
                  sums_push(sums, &input);
                  sums_pull(sums, &output);
                  sums_destroy(sums);
                  return int(out) + turn_defaults().weights[2];
                }"""
        )
        flags = [flag for name, at in folders().items() for flag in flags_of(at, name)]
        host = program("-std=c++11", source, *flags, compiler=CXX)
        places = {"LD_LIBRARY_PATH": ":".join(map(str, folders().values()))}
        support.run(host, environment=places, status=45)

    def test_native_code_and_variants_are_inside(self):
        (self.folder / "triple.c").write_text("int triple(int x) { return 3 * x; }")
        (self.folder / "a.hs").write_text("""
            native C { int triple(int x); }
            int -> int filter Thrice { work pop 1 push 1 { push(C.triple(pop())); } }
            int -> int filter Other implements Thrice { work pop 1 push 1 { push(4 * pop()); } }
            int -> int pipeline Top { add Thrice(); }""")
        (self.folder / "main.c").write_text("""#include "deep/er/a.h"
            int main(int argc, char **argv) {
              int32_t value = 5;
              a_instance *a;
              a_create(NULL, &(a_settings){.variant = argv[argc > 1 ? 1 : argc]}, &a);
              a_push(a, &(a_input){.data = &value, .count = 1});
              a_pull(a, &(a_output){.data = &value, .count = 1});
              a_destroy(a);
              return value;
            }""")
        self.hsc("--library", "--top=Top", "a.hs", "triple.c", "-o", "deep/er/a")
        at = self.folder / "deep/er"
        (at / "liba.so").unlink()
        host = program(self.folder / "main.c", *flags_of(at, "a", "--static"))
        support.run(host, status=15)
        support.run(host, "Other", status=20)

    def test_refusals(self):
        (self.folder / "own.h").write_text("int mine;\n")
        (self.folder / "files.hs").write_text(
            'void -> int pipeline Top { add FileReader<int>("in.raw"); }'
        )
        (self.folder / "lacks.hs").write_text(
            "native C { int absent(int x); }"
            "int -> int filter F { work pop 1 push 1 { push(C.absent(pop())); } }"
        )
        for status, words, arguments in (
            (2, "-o DIR/NAME", [EDGES]),
            (2, "not 'my-lib'", [EDGES, "-o", "my-lib"]),
            (2, "kept for hsc's runtime", [EDGES, "-o", "hs"]),
            (2, "cannot be combined", [EDGES, "--mpi", "-o", "a"]),
            (1, "no FileReader", ["files.hs", "-o", "a"]),
            (1, "absent", ["lacks.hs", "-o", "a"]),
            (2, "hsc did not write it", [EDGES, "-o", "own"]),
        ):
            with self.subTest(words):
                self.assertIn(words, self.hsc("--library", *arguments, status=status))
        left = sorted(path.name for path in self.folder.iterdir())
        self.assertEqual(left, ["files.hs", "lacks.hs", "own.h"])
        self.assertEqual((self.folder / "own.h").read_text(), "int mine;\n")

    # No processor of the last ten years has both.
    def test_a_cpu_that_lacks_the_instructions_is_told_so(self):
        compiler = {"CC": " ".join([*CC, "-mxop", "-mavx512f"])}
        source = support.PROGRAMS / "sobel.hs"
        self.hsc("--target=x86-64-v3", source, "-o", "app", environment=compiler)
        message = support.run(self.folder / "app", status=1).stderr.decode()
        self.assertRegex(message, r"lacks instructions .*(XOP|AVX512F).*--target=portable")

        self.hsc("--library", source, "-o", "a", environment=compiler)
        (self.folder / "main.c").write_text("""#include "a.h"
            int main(void) {
              a_instance *a;
              a_create(NULL, NULL, &a);
              puts(a_error(a));
              a_destroy(a);
            }""")
        host = program(self.folder / "main.c", self.folder / "liba.a", "-lm", "-ldl", "-pthread")
        self.assertIn(b"lacks instructions", support.run(host).stdout)


class Examples(unittest.TestCase):
    FRAMES = tuple(support.picture(131, 77, 3, seed=seed) for seed in range(12))

    def expected(self, frames):
        result = support.interpret(EDGES, "--level=60", stdin=support.encode_pnm(frames))
        return np.stack(support.decode_pnm(result.stdout))

    def test_c(self):
        at = library("edges", EDGES)
        source = EXAMPLES / "library/edges_of_frames.c"
        host = program(source, f"-I{at}", at / "libedges.a", "-lm", "-ldl", "-pthread")
        expected = self.expected(self.FRAMES).tobytes()
        for devices in ((), ("cl0",)):
            result = support.run(host, 131, 77, *devices, stdin=np.stack(self.FRAMES).tobytes())
            self.assertEqual(result.stdout, expected)

    def test_python(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        np.save(folder / "in.npy", self.FRAMES[0])
        shared = library("edges", EDGES) / "libedges.so"
        script = EXAMPLES / "library/edges_of_array.py"
        support.run(sys.executable, script, shared, "in.npy", "out.npy", folder=folder)
        support.assert_same(np.load(folder / "out.npy"), self.expected(self.FRAMES[:1])[0])

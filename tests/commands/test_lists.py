"""Arrays, structs and complex numbers, as options and under -D."""

import numpy as np

from harness import FolderTest, integers
from support import HSC

INTERPRET = (HSC, "run", "--interpret")
SPOT = "struct Spot { boolean on; short[2] at; double weight; uchar3 tint; }\n"


def written(array):
    separator = "/" * (array.ndim - 1) or ","
    return separator.join(map(written, array)) if array.ndim else str(array)


class Lists(FolderTest):
    def assert_prints(self, *cases):
        """Each is given to the built program, to the interpreter, and by -D to both."""
        self.call(HSC, "a.hs", "-o", "app")
        for values, printed in cases:
            options, definitions = ([start + value for value in values] for start in ("--", "-D"))
            for command in (
                ("./app", *options),
                (*INTERPRET, "a.hs", *options),
                (*INTERPRET, *definitions, "a.hs"),
                (HSC, "run", "-O0", *definitions, "a.hs"),
            ):
                self.assertEqual(self.call(*command, "-i", "1").stdout.split(), printed.split())

    def assert_refused(self, words, *values, others=()):
        for value in values:
            self.refuse(2, words, "./app", *(f"--{other}" for other in others), f"--{value}")
            self.refuse(2, "is not a value of type", HSC, "--check", f"-D{value}", "a.hs")

    def test_definitions_of_arrays_and_complex_numbers(self):
        self.write(
            "a.hs",
            """void -> void filter Show(int[] any, float[2] two = {1, 2}, complex z = 1i) {
              work { println(any.length + " " + any[2] + " " + two[1] + " " + z.real * z.imag); }
            }""",
        )
        flags = ("-Dany=4,5,-6", "-Dtwo=0.5,0.25", "-Dz=3,-2")
        for way in ("--interpret", "-O0"):
            printed = self.call(HSC, "run", way, *flags, "a.hs", "-i", "1").stdout
            self.assertEqual(printed, b"3 -6 0.250000 -6.000000\n")
        for wrong in (
            "-Dtwo=1",
            "-Dtwo=1,2,3",
            "-Dz=1,2,3",
            "-Dany=1,",
            "-Dany=1/2",
            "-Dany=1.5",
            "-Dany=",
        ):
            self.refuse(2, "is not a value of type", HSC, "--check", *flags, wrong, "a.hs")

    def test_arrays_and_complex_numbers_as_options(self):
        self.write(
            "a.hs",
            """void -> void filter Show(char[] any, double[2] two = {1, 2}, complex z = 1i,
                                        int n = 2, uchar[n] some = {7, 8}, boolean[] on = {true}) {
              int total;
              init { forall (i : any.length) total += any[i]; }
              work {
                println(total + " " + two[1] + " " + z.real + " " + z.imag + " " + some.length
                        + " " + (some[1] + 1) + " " + on[on.length - 1]);
              }
            }""",
        )
        self.call(HSC, "a.hs", "-o", "app")
        given = ("--two=.5,.25", "--z=3,-2", "--n=3", "--some=1,255,3", "--on=true,false")
        for command in (("./app",), (HSC, "run", "--interpret", "a.hs")):
            for flags, printed in (
                (("--any=-4",), b"-4 2.000000 0.000000 1.000000 2 9 true"),
                (("--any=1", "--any=4,5,-6", "--z=3"), b"3 2.000000 3.000000 0.000000 2 9 true"),
                (("--any=0", *given), b"0 0.250000 3.000000 -2.000000 3 256 false"),
            ):
                self.assertEqual(self.call(*command, *flags, "-i", "1").stdout.strip(), printed)
        for wrong in ("--two=1", "--two=1,2,3", "--z=1,2,3", "--any=1,", "--any=128", "--any="):
            self.refuse(2, "values between commas", "./app", "--any=1", wrong)
        self.refuse(2, "--any is required", "./app")
        self.assertRegex(self.call("./app", "--help").stdout, rb"--two X,X,... +default: 1,2")

    def test_tables_as_options(self):
        self.write(
            "a.hs",
            """void -> void filter Show(char[][] any = {{1, 2, 3}},
                                        float[2][3] six = {{1, 2, 3}, {4, 5, 6}}) {
              work {
                int sum = 0;
                for (int y = 0; y < any.height; y++)
                  for (int x = 0; x < any.width; x++) sum = 10 * sum + any[y][x];
                println(any.height + " " + any.width + " " + sum + " " + (int)six[1][0]);
              }
            }""",
        )
        self.assert_prints(
            ((), b"1 3 123 4"),
            (("any=1,2/3,4/5,-6", "six=0,0,0;9,0,0"), b"3 2 123444 9"),
            (("any=7/8", "six=6,5,4,3,2,1"), b"2 1 78 3"),
        )
        wrong = ("any=1,2/3", "any=1/2,3", "any=1/", "any=", "six=1,2/3,4/5,6", "six=1,2,3")
        self.assert_refused("equal rows between slashes", *wrong)
        self.assertRegex(
            self.call("./app", "--help").stdout, rb"--six X,X/X,X +default: 1,2,3/4,5,6"
        )

    def test_an_array_whose_length_is_a_rate_is_fixed(self):
        self.write(
            "a.hs",
            """int -> int filter Dot(char[] taps = {-1, 2}) {
              work pop taps.length push 1 {
                int sum = 0;
                for (int i = 0; i < taps.length; i++) sum += taps[i] * pop();
                push(sum);
              }
            }""",
        )
        self.call(HSC, "a.hs", "-o", "app")
        self.assertEqual(
            self.call("./app", "--taps=-1,2", stdin=integers(3, 5)).stdout, integers(7)
        )
        self.refuse(2, "fixed at compile time to -1,2", "./app", "--taps=1,2")

    def test_structs(self):
        self.write(
            "a.hs",
            SPOT
            + """Spot usual() { Spot spot; spot.at[1] = -7; spot.weight = 0.5; return spot; }
            void -> void filter Show(Spot one = usual(), Spot[] many = {one, one}) {
              work {
                Spot last = many[many.length - 1];
                println(one.at[1] + " " + many.length + " " + last.on + " " + last.at[0] + " "
                        + last.weight + " " + last.tint.z);
              }
            }""",
        )
        spot = "true,-3,4,0.25,1,2,255"
        self.assert_prints(
            ((), b"-7 2 false 0 0.500000 0"),
            ((f"one={spot}",), b"4 2 true -3 0.250000 255"),
            ((f"many=0,0,0,0,0,0,0/0,0,0,0,0,0,0/{spot}",), b"-7 3 true -3 0.250000 255"),
            ((f"many={spot},{spot}",), b"-7 2 true -3 0.250000 255"),
        )
        self.assert_refused("7 values between commas", "one=1", f"one={spot}/{spot}", "many=1/1")
        self.assert_refused("from 0 to 255 in place 14", f"many={spot}/{spot}5")
        self.assertIn(b"default: false,0,-7,0.5,0,0,0", self.call("./app", "--help").stdout)

    def test_arrays_of_vectors_and_of_complex_numbers(self):
        self.write(
            "a.hs",
            """void -> void filter Show(uchar3[2] colours, complex[] taps = {1i}) {
              work { println(colours[1].y + " " + taps.length + " " + taps[0].imag); }
            }""",
        )
        self.assert_prints(
            (("colours=1,2,3/4,5,6",), b"5 1 1.000000"),
            (("colours=1,2,3,4,9,6", "taps=1,-2/3,4"), b"9 2 -2.000000"),
        )
        wrong = ("colours=1,2,3", "colours=1,2/3,4/5,6", "colours=1,2,3/4,5,256")
        self.assert_refused("2 equal rows between slashes, of 3 values", *wrong)

    def test_three_dimensions_and_more(self):
        self.write(
            "a.hs",
            """void -> void filter Show(int2[][][] cube, char[2][1][2][2] deep) {
              work {
                println(cube.length + " " + cube[0].length + " " + cube[0][0].length);
                for (int z = 0; z < cube.length; z++)
                  for (int y = 0; y < cube[0].length; y++)
                    for (int x = 0; x < cube[0][0].length; x++)
                      println(cube[z][y][x].x + " " + cube[z][y][x].y);
                println(deep[1][0][0][1]);
              }
            }""",
        )
        cases = []
        for shape, deep in (
            ((2, 3, 4), "1,2/3,4///5,-6/7,8"),
            ((3, 1, 2), "1,2/3,4/5,-6/7,8"),
            ((1, 1, 1), "1,2,3,4,5,-6,7,8"),
        ):
            cube = np.random.default_rng(0).integers(-99, 99, (*shape, 2))
            printed = " ".join(map(str, (*shape, *cube.flat, -6))).encode()
            cases.append(((f"cube={written(cube)}", f"deep={deep}"), printed))
        self.assert_prints(*cases)
        cubes = ("1,2/3,4//5,6", "1,2//3,4/5,6", "1,2////3,4", "1,2//", "1,2,3", "1," + "/" * 99)
        wrong = (*(f"cube={cube}" for cube in cubes), "deep=1,2/3,4//5,6/7,8///1,2/3,4//5,6/7,8")
        self.assert_refused("between double slashes", *wrong, others=cases[0][0])

    def test_a_struct_that_decides_a_rate_is_fixed(self):
        self.write(
            "a.hs",
            """struct Step { int skip; int gain; }
            Step usual() { Step step; step.skip = 2; step.gain = 3; return step; }
            int -> int filter Thin(Step step = usual()) {
              work pop step.skip push 1 {
                push(step.gain * peek(0));
                for (int i = 0; i < step.skip; i++) pop();
              }
            }""",
        )
        self.call(HSC, "a.hs", "-o", "app")
        thinned = self.call("./app", "--step=2,3", stdin=integers(1, 2, 3, 4)).stdout
        self.assertEqual(thinned, integers(3, 9))
        self.refuse(2, "fixed at compile time to 2,3", "./app", "--step=1,3")

    def test_the_declared_sizes_of_an_unknown_array_can_be_rates(self):
        self.write(
            "a.hs",
            """struct Pair { int[2] of; }
            int[2] twice(int n) { int[2] both = {n, n}; return both; }
            int -> int filter Dot(int[2] taps, Pair pair, int[2] late = twice(taps[0])) {
              work peek late.length pop taps.length push 2 {
                int sum = taps[0] * pop();
                sum += taps[1] * pop();
                push(sum + pair.of[0]);
                push(sum + pair.of[1]);
              }
            }""",
        )
        for command in ((HSC, "run"), INTERPRET):
            run = self.call(*command, "a.hs", "--taps=1,10", "--pair=0,7", stdin=integers(2, 3))
            self.assertEqual(run.stdout, integers(32, 39))

    def test_what_has_no_written_form_needs_a_default(self):
        self.write("a.hs", "void -> void filter Show(yuv frame) { work { } }")
        self.refuse(1, "the option 'frame' needs a default", HSC, "--check", "a.hs")

    def test_only_a_definition_may_be_no_number(self):
        self.write(
            "a.hs", "void -> void filter Show(float[] x) { work { println(x[1] != x[1]); } }"
        )
        self.assertEqual(self.call(*INTERPRET, "-Dx=1,nan", "a.hs", "-i", "1").stdout, b"true\n")
        self.refuse(2, "needs a number", *INTERPRET, "a.hs", "--x=1,NaN")

"""Which programs `hsc --mpi` takes, and what it says of the others."""

from launching import HERE, RanksTest, program
from support import HSC, PROGRAMS, build, run


def filter_with(fields, body, rates="pop 1 push 1", more=""):
    return f"float -> float filter Mine {{ {fields}\n work {rates} {{ {body} }} {more} }}"


STATEFUL = {
    "sum": filter_with("float sum;", "sum += pop(); push(sum);"),
    "held": filter_with("float held;", "float x = pop(); if (x > 0) held = x; push(held);"),
    "a": filter_with("float a, b;", "float t = a; a = b; b = t + pop(); push(t);"),
    "first": filter_with(
        "float first;", "push(pop() - first);", more="prework peek 1 { first = peek(0); }"
    ),
    "last": filter_with("float last;", "float x = pop(); push(last); if (x > 0) return; last = x;"),
    "seen": filter_with(
        "float[2] seen;", "float x = pop(); seen[x > 0 ? 1 : 0] = x; push(seen[0]);"
    ),
    "on": filter_with("boolean on;", "if (on) on = false; else on = pop() > 0; push(on ? 1 : 0);"),
    "chosen": filter_with(
        "float chosen;",
        "if (chosen > 0) pop(); chosen = peek(0); push(chosen);",
        "peek 2 pop 1 push 1",
    ),
    "total": filter_with(
        "float total;", "total += peek(0); push(pop());", more="finish push 1 { push(total); }"
    ),
}
OTHERS = {
    "random() gives it unbounded state": filter_with("", "push(pop() + random());"),
    "it has a dynamic rate": filter_with("", "if (pop() > 0) push(1);", "pop 1 push *"),
    "it prints": filter_with("", "println(peek(0)); push(pop());"),
    "its work pushes nothing": filter_with("", "pop();", "pop 1", "finish push 1 { push(1); }"),
    "its input is void": "void -> float filter Mine { work push 1 { push(1); } }",
    "the native function 'cbrtf'": "native Libm { float cbrtf(float x); }\n"
    + filter_with("", "push(Libm.cbrtf(pop()));"),
    "it sends messages": """
        float -> float filter Gain {
          float gain = 1;
          handler set(float value) { gain = value; }
          work pop 1 push 1 { push(gain * pop()); }
        }
        float -> float filter Mine(portal<Gain> control) {
          work pop 1 push 1 { control.set(peek(0)) [0 : 0]; push(pop()); }
        }
        float -> float pipeline Main { portal<Gain> gains; add Mine(gains); add Gain to gains; }""",
    "a feedback loop has unbounded state": """
        float -> float feedbackloop Mine {
          join roundrobin;
          body float -> float filter { work pop 2 push 1 { push(pop() + pop()); } };
          split duplicate;
          enqueue(0);
        }""",
}


class Refusals(RanksTest):
    def refusal(self, text, *flags):
        source = self.write("mine.hs", text.encode())
        run(HSC, "--check", source)
        message = run(HSC, "--mpi", source, "-o", self.folder / "app", *flags, status=1).stderr
        self.assertEqual(list(self.files()), ["mine.hs"])
        self.assertRegex(message, rb"mine.hs:\d+:\d+: error: --mpi cannot share out ")
        self.assertIn(b"hint: ", message)
        return message.decode()

    def test_fields_that_may_remember_for_ever(self):
        for field, text in STATEFUL.items():
            self.assertIn(f"'Mine' because its field '{field}' may hold", self.refusal(text))

    def test_other_causes(self):
        for cause, text in OTHERS.items():
            message = self.refusal(text)
            self.assertIn("'Mine'", message)
            self.assertIn(cause, message)

    def test_a_file_of_its_own(self):
        text = """float -> float splitjoin Mine {
            split duplicate; add Identity<float>; add FileWriter<float>("copy.raw");
            join roundrobin(1, 0);
        }"""
        self.assertIn("'FileWriter' because it has a file", self.refusal(text))

    def test_a_librarys_filter_is_blamed_where_it_is_added(self):
        message = run(HSC, "--mpi", "--check", PROGRAMS / "denoise.hs", status=1).stderr
        self.assertRegex(message, rb"denoise.hs:\d+:\d+: error: .* a part of 'TemporalDenoise'")

    def test_every_variant_is_checked(self):
        text = (
            filter_with("", "push(pop());")
            + """
            float -> float filter Odd implements Mine {
              float nothing;
              work pop 1 push 1 { nothing *= 2; push(pop() + nothing); }
            }
            float -> float pipeline Main { add Mine; }"""
        )
        self.assertIn("--variant plain leaves it out", self.refusal(text))
        run(HSC, "--mpi", "--check", self.folder / "mine.hs", "--variant", "plain")


class Dependence(RanksTest):
    def test_a_missing_mpi_is_named(self):
        command = (HSC, "--mpi", PROGRAMS / "sobel.hs", "-o", self.folder / "app")
        for wrapper in (self.folder / "none", f"echo cc -I{self.folder}"):
            process = run(*command, status=1, environment={"MPICC": str(wrapper)})
            self.assertIn(b"libopenmpi-dev", process.stderr)

    def test_only_mpi_programs_link_it(self):
        self.assertIn(b"libmpi", run("ldd", program("Toggles")).stdout)
        for other in (HSC, build(HERE / "streams.hs", "--top", "Toggles")):
            self.assertNotIn(b"libmpi", run("ldd", other).stdout)

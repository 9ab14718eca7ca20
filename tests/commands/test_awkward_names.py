"""Names and strings that would break out of generated text stay text."""

import json
import os
import re
import shlex
from xml.etree import ElementTree

import numpy as np

import support
from harness import FolderTest
from support import HSC

# A file's own name cannot hold a slash, so its folder ends with a star.
FOLDER = 'a"b\\ é*'
STEM = "q\"\\n'&lt;<b>]]>--??!%s%n@name@$0#1`{\t\n#error é\\"
TEXT = '*/ "\\ ??/ %s%n @0 $0 #0 </script> \n#error {'
LITERAL = json.dumps(TEXT)
PROGRAM = f"""
uchar[][] -> uchar[][] filter Check(String label) {{
  work pop 1 push 1 {{ // */ "\\
    auto src = pop();
    uchar[src.height][src.width] dst;
    forall (y, x : dst) dst[y][x] = (uchar)(200 / src[y][x]);
    print(label);
    print({LITERAL});
    assert(src.width > 1, {LITERAL});
    push(dst);
  }}
}}
uchar[][] -> uchar[][] pipeline Main(String label = {LITERAL}) {{ add Check(label); }}
"""
QUIET = re.sub(r"    print.*\n", "", PROGRAM)
FRAME = np.arange(1, 33, dtype=np.uint8).reshape(8, 4)
STILL, DIVIDED = (support.encode_pnm([each]) for each in (FRAME, 200 // FRAME))
CC = shlex.split(os.environ.get("CC", "cc"))
HOST = """
#include "checked.h"
int main(void) {
  uint8_t pixel = 1;
  checked_instance *instance;
  checked_create(NULL, NULL, &instance);
  checked_push(instance, &(checked_input){.data = &pixel, .width = 1, .height = 1});
  checked_finish(instance);
  fputs(checked_error(instance), stdout);
  checked_destroy(instance);
}
"""
NATIVE = """
native Outside { int triple(int value); }
int -> int filter Triple { work pop 1 push 1 { push(Outside.triple(pop())); } }
"""


class Names(FolderTest):
    parallel = True

    def setUp(self):
        super().setUp()
        self.source = f"{FOLDER}/{STEM}.hs"

    def check_faults(self, *command):
        for frame, words in [(FRAME[:, :1], TEXT), (0 * FRAME, "division by zero")]:
            stdin = support.encode_pnm([frame])
            self.assertIn(self.source, self.refuse(1, words, *command, stdin=stdin).stderr.decode())

    def test_in_c_and_opencl_and_a_trace(self):
        self.write(self.source, PROGRAM)
        self.call(HSC, self.source, "-o", "app")
        process = self.call("./app", "--split=cpu=50,cl0=50", "--trace=trace.json", stdin=STILL)
        self.assertEqual((process.stdout, process.stderr.decode()), (DIVIDED, 2 * TEXT))
        events = json.loads(self.read("trace.json"))["traceEvents"]
        self.assertIn("cl0", {event["args"].get("device") for event in events})
        self.check_faults("./app")
        self.assertIn("--label", self.call("./app", "--help").stdout.decode())

    def test_in_a_program_for_mpi(self):
        self.write(self.source, QUIET)
        self.call(HSC, "--mpi", self.source, "-o", "app")
        report = json.loads(self.call("./app", "--explain=json").stdout)
        self.assertEqual(report["filters"][0]["source"], f"{STEM}.hs:2")

    def test_in_reports(self):
        self.write(self.source, PROGRAM)
        self.write(f"{FOLDER}/{STEM}.pgm", STILL)
        model = '"*/\\ <b>&amp;]]> </script> ??/ é'
        platform = ElementTree.parse(support.ROOT / "platforms/xeon-h100.xml")
        platform.find("component[@name='cl0']").set("model", model)
        platform.write(self.folder / "machine.xml")
        self.call(HSC, "--platform=machine.xml", self.source, "-o", "app")
        explain = ("--platform=machine.xml", f"{FOLDER}/{STEM}.pgm")

        report = json.loads(self.call("./app", "--explain=json", *explain).stdout)
        self.assertEqual(report["filters"][0]["source"], f"{STEM}.hs:2")
        self.assertEqual(report["devices"][1]["model"], model)

        graph = self.call("./app", "--explain=dot", *explain).stdout
        drawing = ElementTree.fromstring(self.call("dot", "-Tsvg", stdin=graph).stdout)
        self.assertIn(re.sub("[\t\n]", "?", STEM) + ".hs:2", [each.text for each in drawing.iter()])

        page = self.call(HSC, "--explain=html", explain[0], self.source).stdout.decode()
        data = json.loads(
            re.search(r'<script[^>]*>\s*(\{"devices".*?)</script', page, re.DOTALL)[1]
        )
        self.assertIn(PROGRAM, [text for _, text in data["sources"]])
        self.assertEqual(data["report"]["devices"][1]["model"], model)

    def flags_of(self, package, *options):
        environment = {"PKG_CONFIG_PATH": str(self.folder / "lib")}
        words = self.call(
            "pkg-config", "--cflags", "--libs", *options, package, environment=environment
        )
        return shlex.split(words.stdout.decode("latin-1"))

    def test_in_a_library(self):
        self.write(self.source, QUIET)
        self.write("host.c", HOST)
        self.call(HSC, "--library", "-O0", self.source, "-o", "lib/checked")
        self.call(*CC, "-Wall", "-Werror", "host.c", *self.flags_of("checked"), "-o", "host")
        message = self.call("./host", environment={"LD_LIBRARY_PATH": "lib"}).stdout.decode()
        self.assertIn(self.source, message)
        self.assertIn(TEXT, message)

    def test_in_a_library_s_package_file(self):
        self.write("main.hs", NATIVE)
        self.write("triple.c", "int triple(int value) { return 3 * value; }")
        folder = self.folder.resolve() / "a\"b\\ '*/#${prefix}"
        folder.mkdir(parents=True)
        self.call(*CC, "-shared", "-fPIC", "triple.c", "-o", folder / "libtriple.so")
        command = (HSC, "--library", "-O0", "main.hs", "-ltriple", "-o", "lib/tripled", "-L")
        self.call(*command, folder.relative_to(self.folder.resolve()))
        self.assertIn(f"-L{folder}", self.flags_of("tripled", "--static"))
        folder.rename(self.folder / "two\nlines")
        self.refuse(1, "cannot hold the line break", *command, "two\nlines")

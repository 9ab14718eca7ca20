"""Outputs that would replace an input or each other under some other name, and terminals."""

import json
import os
import pty

import support
from harness import GREY, FolderTest, built, integers
from support import HSC

STILL = support.encode_pnm([support.picture(8, 6)])
PLATFORM = support.ROOT / "platforms/xeon-h100.xml"
READER = """
void -> int pipeline Load(String stem = "in") { add FileReader<int>(stem + ".raw"); }
int -> int pipeline Mix {
  add splitjoin { split roundrobin(1, 0); add Identity<int>; add Load; join roundrobin; }
}
uchar[][] -> uchar[][] splitjoin Tee(String copy) {
  split duplicate;
  add Identity<uchar[][]>;
  add FileWriter<uchar[][]>(copy);
  join roundrobin(1, 0);
}
"""
SOURCE = support.make_once("reader.hs", READER, lambda path: path.write_text(READER))


class Reports(FolderTest):
    def test_a_file_reader_s_file_is_spared(self):
        for name in ("in.raw", "other.raw", "top.raw"):
            self.write(name, integers(1, 2))
        (self.folder / "link").symlink_to("in.raw")
        load, mix = (support.build(SOURCE, "--top", top) for top in ("Load", "Mix"))
        for command in [
            (load, "--explain", "-o", "in.raw"),
            (load, "--explain=html", "--stem=other", "-o", "./other.raw"),
            (mix, "--explain", "-o", "link"),
            (mix, "--explain", "top.raw", "-o", "in.raw"),
            (HSC, "--explain", "--top=Load", SOURCE, "-o", "in.raw"),
        ]:
            with self.subTest(command):
                self.refuse(2, "overwrite the input", *command)
        self.assertEqual({self.read(name) for name in self.names()}, {integers(1, 2)})
        self.call(load, "--explain=json", "-o", "other.raw")
        self.assertEqual(json.loads(self.read("other.raw"))["program"], "Load")

    def test_so_is_every_other_input(self):
        path = self.write("f1.pgm", STILL)
        self.write("machine.xml", PLATFORM.read_bytes())
        explain = (*built(GREY), "--explain")
        self.refuse(2, "overwrite the input", *explain, "f%d.pgm", "-o", "f1.pgm")
        for command in (explain, (HSC, "--explain", "--top=Load", SOURCE)):
            self.refuse(
                2, "overwrite the input", *command, "--platform=machine.xml", "-o", "machine.xml"
            )
        with open(path, "rb") as reading, open(path, "ab") as appending:
            self.assertEqual(self.start(*explain, "-", "-o", "f1.pgm", stdin=reading).wait(), 2)
            self.assertEqual(self.start(*explain, "-o", "f1.pgm", stdin=reading).wait(), 2)
            self.assertEqual(self.start(*explain, "f1.pgm", stdout=appending).wait(), 2)
        self.assertEqual(self.read("f1.pgm"), STILL)
        self.assertEqual(self.read("machine.xml"), PLATFORM.read_bytes())


class Outputs(FolderTest):
    def test_a_redirected_file_may_be_in_a_sequence(self):
        path = self.write("f1.pgm", STILL)
        with open(path, "rb") as reading, open(path, "ab") as appending:
            self.assertEqual(self.start(*built(GREY), "-", "f%d.pgm", stdin=reading).wait(), 2)
            self.assertEqual(self.start(*built(GREY), "f%d.pgm", stdout=appending).wait(), 2)
        self.assertEqual(self.read("f1.pgm"), STILL)

    def test_two_names_for_a_file_that_does_not_exist_yet(self):
        (self.folder / "link.pgm").symlink_to("new.pgm")
        tee = (HSC, "run", "--interpret", "--top=Tee", SOURCE, "-")
        for one, other in [
            ("link.pgm", "new.pgm"),
            ("take2-%03d.pgm", "./take2-001.pgm"),
            ("f1.pgm", "f%d.pgm"),
            ("f%d.pgm", "f%01d.pgm"),
        ]:
            with self.subTest(one):
                self.refuse(2, "two outputs", *tee, one, "--copy", other, stdin=STILL)
        self.assertEqual(self.names(), ["link.pgm"])
        self.call(*tee, "f%03d.pgm", "--copy=f1.pgm", stdin=STILL)
        self.assertEqual((self.read("f001.pgm"), self.read("f1.pgm")), (STILL, STILL))

    def test_print_moves_aside_for_a_trace(self):
        for name in ("-", "/dev/stdout"):
            process = self.call(*built("Echo"), "-", "out.raw", "--trace", name, stdin=integers(5))
            self.assertIn("traceEvents", json.loads(process.stdout))
            self.assertEqual((process.stderr, self.names()), (b"5\n", ["out.raw"]))

    def test_a_library_replaces_only_what_hsc_wrote(self):
        for name in ("edges.h", "edges.pc", "libedges.a", "libedges.so"):
            path = self.write(name, "the user's own")
            self.refuse(
                2,
                "hsc did not write it",
                HSC,
                "--library",
                support.PROGRAMS / "edges.hs",
                "-o",
                "edges",
            )
            self.assertEqual((self.names(), self.read(name)), ([name], b"the user's own"))
            path.unlink()

    def test_a_terminal_gets_no_binary_data_by_name(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        name, tee = os.ttyname(terminal), (HSC, "run", "--interpret", "--top=Tee", SOURCE)
        for command in [
            (*built(GREY), "-", name),
            (*tee, "--copy", name),
            (HSC, "-O0", "--top=Load", SOURCE, "-o", name),
        ]:
            self.refuse(2, "not written to a terminal", *command, stdin=STILL)

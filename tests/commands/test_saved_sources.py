"""Sources as editors save them."""

from harness import FolderTest, integers
from support import HSC

MAIN = """// Mise à l'échelle, 倍率 😀
import "déjà vu/scale.hs";

int -> int pipeline Main { /* naïve
\t*/ add Scale(3);
\tadd Scale(init_array_1D_int("déjà vu/table.txt", 2)[1]);
}
// no line end after this"""
SCALE = """int -> int filter Scale(int factor) {
\twork pop 1 push 1 { // «doublé» \\
\t\tint item = pop();

\t\tassert(item != 0, "zéro");
\t\tpush(factor * item);
\t}
}
"""
# Each is a byte order mark or none, and a line ending.
STYLES = [("", "\n"), ("\ufeff", "\n"), ("", "\r\n"), ("\ufeff", "\r\n"), ("", "\r")]


class Sources(FolderTest):
    def save(self, mark, ending, scale=SCALE):
        for name, text in [
            ("mon écran/main.hs", MAIN),
            ("mon écran/déjà vu/scale.hs", scale),
            ("mon écran/déjà vu/table.txt", "4\t\n\n5\n"),
        ]:
            self.write(name, mark + text.replace("\n", ending))
        return "mon écran/main.hs"

    def test_marks_line_endings_tabs_and_accents_change_nothing(self):
        codes = set()
        for style in STYLES:
            with self.subTest(style):
                source = self.save(*style)
                for way in ([], ["--interpret"]):
                    command = (HSC, "run", *way, source)
                    self.assertEqual(self.call(*command, stdin=integers(2)).stdout, integers(30))
                    self.refuse(1, "vu/scale.hs:5:3: error: zéro", *command, stdin=integers(0))
                codes.add(self.call(HSC, "--emit=c", source).stdout)
        self.assertEqual(len(codes), 1)

    def test_an_error_has_its_line_and_its_caret(self):
        for style in STYLES:
            with self.subTest(style):
                source = self.save(*style, SCALE.replace("factor * item", "/* é */ absent"))
                message = self.refuse(1, "scale.hs:6:16: ", HSC, "--check", source).stderr.decode()
                line, caret = (each.expandtabs() for each in message.split("\n")[1:3])
                self.assertEqual(line[caret.index("^") :], "absent);")

    def test_another_encoding_is_read_in_comments_and_else_named(self):
        self.write("latin.hs", SCALE.encode("cp1252"))
        command = (HSC, "run", "--interpret", "latin.hs", "--factor=4")
        self.assertEqual(self.call(*command, stdin=integers(2)).stdout, integers(8))
        for encoding in ("utf-16", "utf-16-le", "utf-32"):
            self.write("wide.hs", SCALE.encode(encoding))
            self.refuse(1, "wide.hs is not a UTF-8 text file", HSC, "--check", "wide.hs")

    def test_what_a_word_processor_puts_in_is_pointed_at(self):
        for plain, fancy in [('"zéro"', "“zéro”"), ("!= 0", "!=\xa00"), ("!= 0", "!= \u22121")]:
            self.write("fancy.hs", SCALE.replace(plain, fancy))
            self.refuse(1, "fancy.hs:5:", HSC, "--check", "fancy.hs")

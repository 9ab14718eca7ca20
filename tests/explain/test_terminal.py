"""The terminal interface, driven through tmux."""

import os
import re
import shlex
import signal
import tempfile
import time
import unittest
from pathlib import Path

import support
from reports import BANK, EDGES, H100, report

PATIENCE = 30


class Terminal(unittest.TestCase):
    def start(self, *command, environment="LANG=C.UTF-8"):
        """Runs the command in an 80x24 terminal, between two readings of the terminal's modes."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        script = self.folder / "script"
        script.write_text(
            f"cd {self.folder}; ulimit -c 0; trap : INT; stty -g >before\n"
            f"{environment} sh -c 'echo $$ >pid; exec \"$@\"' - {shlex.join(map(str, command))}\n"
            'status=$?; stty -g >after; echo "ended with $status"; sleep 100\n'
        )
        self.tmux("-f", "/dev/null", "new", "-d", "-x", 80, "-y", 24, "sh", script)
        self.addCleanup(self.tmux, "kill-server")
        return self.wait_for("q quit")

    def tmux(self, *words):
        return support.run("tmux", "-u", "-S", self.folder / "socket", *words).stdout.decode()

    def wait_for(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not re.search(pattern, screen := self.tmux("capture-pane", "-p")):
            self.assertLess(time.monotonic(), deadline, f"no {pattern!r} in\n{screen}")
            time.sleep(0.02)
        return screen

    def press(self, keys, pattern):
        self.tmux("send-keys", *keys.split())
        return self.wait_for(pattern)

    def mouse(self, button, column, row):
        """0 presses the left button, and 32 drags it; in the encoding that is in use."""
        if self.tmux("display", "-p", "#{mouse_sgr_flag}").strip() == "1":
            codes = f"\x1b[<{button};{column + 1};{row + 1}M".encode()
        else:
            codes = b"\x1b[M" + bytes([32 + button, 33 + column, 33 + row])
        self.tmux("send-keys", "-H", *codes.hex(" ").split())

    def assert_restored(self, status):
        self.wait_for(f"ended with {status}")
        self.assertEqual((self.folder / "after").read_text(), (self.folder / "before").read_text())
        modes = self.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}")
        self.assertEqual(modes.split(), ["0", "1", "0"])

    def test_walking_the_graph_and_reading_its_code(self):
        self.start(support.HSC, "--explain", EDGES, *H100)
        self.press("Down Down", r"Smooth, edges.hs:16(.|\n)*halo 2 before")
        self.press("Enter", r"> +16 .* filter Smooth")
        self.press("Tab", "static int segment0_stage0")
        self.press("Tab", "__kernel void")
        self.press("Tab", "NVIDIA H100")
        self.press("?", r"What if(.|\n)*leave, printing")
        self.press("?", "NVIDIA H100")
        self.press("Tab Up Up Left", r"▸ Edges +4 inside")

    def test_the_prediction_follows_the_size_the_devices_and_the_split(self):
        def throughput(*flags):
            return re.escape(report(EDGES, *H100, *flags)["summary"][0])

        screen = self.start(support.HSC, "--explain", EDGES, *H100)
        self.assertRegex(screen, throughput())
        self.press("s 3000x2000 Enter", throughput("--size", "3000x2000"))
        self.press("1", throughput("--size", "3000x2000", "--devices", "cpu"))
        self.press("0", "One device must stay on")
        self.press("s x Enter", "a size needs")
        screen = self.press("1 s 1920x1080 Enter", throughput())
        row, line = next((i, s) for i, s in enumerate(screen.splitlines()) if "█" in s)
        self.mouse(0, line.index("█"), row)
        self.wait_for("--split cpu=100")
        self.mouse(32, line.rindex("░"), row)
        self.wait_for("--split cl0=100")
        self.press("< <", throughput("--split", "cpu=10,cl0=90"))
        self.press("m", "another machine")
        self.press("q", "ended with 0")
        self.assertIn("--split cpu=10,cl0=90\n", self.tmux("capture-pane", "-p"))
        self.assert_restored(0)

    def test_one_key_measures(self):
        for command in ([support.HSC, EDGES], [support.build(EDGES), "--level", 9]):
            with self.subTest(command[0].name):
                self.start(*command, "--explain", "--size", "640x360")
                self.press("m", r"Measured [\d.]+ [um]s, against [\d.]+ [um]s predicted")
                self.tmux("send-keys", "q")
                self.assert_restored(0)
                self.doCleanups()

    def test_a_large_graph_and_a_resize(self):
        screen = self.start(support.HSC, "--explain", BANK, environment="LC_ALL=C")
        self.assertTrue(screen.isascii())
        self.assertRegex(screen, r"\+ Octave +100 inside")
        self.press("/ leak Enter", r"not split: its field 'level'")
        self.tmux("resize-window", "-x", 20, "-y", 5)
        self.wait_for("Too small")
        self.tmux("resize-window", "-x", 160, "-y", 50)
        screen = self.press("End", r"Sum, bank.hs:23(.|\n)*q quit")
        self.assertEqual([len(screen.splitlines()), max(map(len, screen.splitlines()))], [50, 160])

    def test_dragging_outlasts_a_suspension(self):
        self.start(support.HSC, "--explain", EDGES, *H100)
        process = int((self.folder / "pid").read_text())
        for number, drags in ((signal.SIGTSTP, "0"), (signal.SIGCONT, "1")):
            os.kill(process, number)
            deadline = time.monotonic() + PATIENCE
            while self.tmux("display", "-p", "#{mouse_button_flag}").strip() != drags:
                self.assertLess(time.monotonic(), deadline, number.name)
                time.sleep(0.02)

    def test_the_terminal_is_restored_on_any_exit(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGSEGV):
            with self.subTest(number.name):
                self.start(support.HSC, "--explain", EDGES, *H100)
                os.kill(int((self.folder / "pid").read_text()), number)
                self.assert_restored(128 + number)
                self.doCleanups()

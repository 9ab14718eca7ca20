"""A built program's command line, and its promise that nothing is lost."""

import json
import os
import pty
import signal
import stat
import time

import numpy as np

import support
from harness import GREY, NUMBERS, FolderTest, built, integers, interpreted, limit_files

FRAMES = [support.picture(40, 30, seed=seed) for seed in range(3)]
STILL = support.encode_pnm(FRAMES[:1])
CLIP = support.encode_y4m([[frame] for frame in FRAMES], "mono")


class Options(FolderTest):
    def values(self, *arguments):
        output = self.call(*built("Options"), "-i", 1, *arguments).stdout
        return support.decode_raw(output, np.float64).tolist()

    def test_defaults(self):
        self.assertEqual(self.values("--needed", -4), [-4, 7, np.float32(0.1), 0, 1, 2, 3, 5, -8])

    def test_values(self):
        arguments = "--needed=010 --small 0xff --gain=-2.5 --loud --colour 4,5,-6 --twice-needed 1"
        self.assertEqual(self.values(*arguments.split()), [10, 255, -2.5, 1, 4, 5, -6, 5, 1])
        arguments = "--loud --loud false --needed 1 --colour=9 --copies 1"
        self.assertEqual(self.values(*arguments.split())[3:7], [0, 9, 9, 9])

    def test_a_parameter_hides_a_built_in_option(self):
        self.assertEqual(self.values("--needed=1", "--threads=-3", "--hs-threads=2")[7], -3)

    def test_wrong_usage(self):
        self.refuse(2, "--needed is required", *built("Options"))
        for arguments, words in [
            ("--gian 2", "did you mean '--gain'?"),
            ("--hs-thraeds 2", "did you mean '--threads'?"),
            ("--small 256", "from 0 to 255"),
            ("--small -1", "from 0 to 255"),
            ("--needed 2147483648", "to 2147483647"),
            ("--needed 1.5", "whole number"),
            ("--gain 1e99", "a number"),
            ("--gain=", "a number"),
            ("--loud=maybe", "true or false"),
            ("--colour 1,2", "3 values"),
            ("--colour 1,2,3,4", "3 values"),
            ("--copies 2", "fixed at compile time to 1"),
            ("--hs-threads 0", "from 1"),
            ("--batch x", "--batch"),
            ("-i -1", "-i"),
            ("--output-rate 0", "a rate"),
            ("--output-format pnng", "did you mean 'png'?"),
            ("--explain=pdf", "text, json, dot or html"),
            ("a.raw b.raw", "reads no file"),
            ("--trace", "needs a value"),
        ]:
            with self.subTest(arguments):
                self.refuse(2, words, *built("Options"), "--needed=1", "-i1", *arguments.split())

    def test_help_and_version(self):
        text = self.call(*built("Options"), "--help").stdout.decode()
        for line in [
            r"--needed N +required",
            r"--gain X +default: 0\.1\n",
            r"--colour N,N,N +default: 1,2,3",
            r"--copies N +fixed at compile time",
            r"--hs-threads N",
        ]:
            self.assertRegex(text, line)
        self.assertIn(b"hsc", self.call(*built("Options"), "--version").stdout)

    def test_list_devices(self):
        self.assertIn(b"cpu", self.call(*built("Options"), "--list-devices").stdout)

    def test_bench_counts_input_items_and_writes_nothing(self):
        self.write("in.y4m", CLIP)
        output = self.call(*built(GREY), "--bench", 5, "in.y4m", "out.y4m").stdout
        self.assertRegex(output, rb"^bench: 15 items in \d+\.\d+ s\n$")
        self.assertEqual(self.names(), ["in.y4m"])

    def test_stats_and_trace(self):
        process = self.call(*built(GREY), "--stats", "--trace", "trace.json", stdin=STILL)
        self.assertEqual(process.stdout, STILL)
        self.assertIn(b"cpu", process.stderr)
        self.assertIsInstance(json.loads(self.read("trace.json")), (dict, list))

    def test_names_with_a_dash(self):
        self.write("-in.pgm", STILL)
        self.call(*built(GREY), "--", "-in.pgm", "--out.pgm")
        self.assertEqual(self.read("--out.pgm"), STILL)

    def test_print_moves_aside_for_data(self):
        process = self.call(*built("Echo"), stdin=integers(5, 6))
        self.assertEqual((process.stdout, process.stderr), (integers(5, 6), b"5\n6\n"))
        process = self.call(*built("Echo"), "-", "out.raw", stdin=integers(5, 6))
        self.assertEqual((process.stdout, process.stderr), (b"5\n6\n", b""))

    def test_input_that_gives_no_output(self):
        process = self.call(*interpreted("Halve<int>"), stdin=integers(1))
        self.assertRegex(process.stderr, b"warning: .* 1 item, too few")
        self.assertIn(b"warning: ", self.call(*built(NUMBERS)).stderr)

    def test_a_struct_with_an_open_array_has_no_format(self):
        self.refuse(1, "no file format holds", *interpreted("Label"), stdin=STILL)


class Stills(FolderTest):
    def test_each_is_a_stream_of_its_own(self):
        images = {"a.pgm": FRAMES[0], "deep/b.pgm": support.picture(7, 90)}
        for name, image in images.items():
            self.write(name, support.encode_pnm([image]))
        self.call(*built(GREY), "-o", "new/out", *images)
        self.assertEqual(self.read("new/out/b.pgm"), self.read("deep/b.pgm"))
        self.call(*interpreted("Shrink"), "-o", "out/", "--output-format=raw", *images)
        self.assertEqual([len(self.read(f"out/{name}.raw")) for name in "ab"], [1200, 630])

    def test_a_bad_file_does_not_stop_the_rest(self):
        self.write("bad.pgm", STILL[:-1])
        self.write("good.pgm", STILL)
        command = (*built(GREY), "-o", "out", "bad.pgm", "absent.pgm", "good.pgm")
        self.assertIn(b"absent.pgm", self.refuse(1, "bad.pgm", *command).stderr)
        self.assertEqual(os.listdir(self.folder / "out"), ["good.pgm"])

    def test_wrong_usage(self):
        self.write("a.pgm", STILL)
        self.write("b/a.pgm", STILL)
        for arguments, words in [
            ("-o out a.pgm b/a.pgm", "two outputs"),
            ("-o . a.pgm", "also an input"),
            ("-o out", "needs input files"),
            ("-o out.png a.pgm", "directory"),
            ("a.pgm b/a.pgm c.pgm", "-o DIR"),
        ]:
            with self.subTest(arguments):
                self.refuse(2, words, *built(GREY), *arguments.split())
        self.assertEqual(self.names(), ["a.pgm", "b"])


class Outputs(FolderTest):
    def test_an_output_that_is_an_input(self):
        path = self.write("in.pgm", STILL)
        (self.folder / "soft.pgm").symlink_to("in.pgm")
        os.link(path, self.folder / "hard.pgm")
        for output in ("in.pgm", "./in.pgm", "soft.pgm", "hard.pgm"):
            self.refuse(2, "also an input", *built(GREY), "in.pgm", output)
        self.refuse(2, "also an input", *built(GREY), "in.pgm", "--trace", "in.pgm")
        self.refuse(2, "two outputs", *built(GREY), "in.pgm", "out.pgm", "--trace", "./out.pgm")
        with open(path, "ab") as appended:
            self.assertEqual(self.start(*built(GREY), "in.pgm", stdout=appended).wait(), 2)
        self.assertEqual(self.read("in.pgm"), STILL)

    def test_a_terminal_gets_no_data_and_colour_only_if_wanted(self):
        self.write("in.pgm", STILL)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        for no_colour in ("", "1"):
            options = {"stdout": terminal, "stderr": terminal, "env": {"NO_COLOR": no_colour}}
            self.assertEqual(self.start(*built(GREY), "in.pgm", **options).wait(), 2)
            shown = b""
            while not shown.endswith(b"\n"):
                shown += os.read(screen, 1000)
            self.assertIn(b"terminal", shown)
            self.assertEqual(b"\033[" in shown, not no_colour)

    def test_failing_before_the_first_item_keeps_the_old_file(self):
        self.write("out.raw", "earlier")
        self.refuse(1, "cut off", *built(NUMBERS), "-", "out.raw", stdin=b"12")
        self.refuse(1, "streams.hs:", *built("Divide"), "-", "out.raw", stdin=integers(0))
        self.assertEqual((self.names(), self.read("out.raw")), (["out.raw"], b"earlier"))

    def test_whole_items_come_before_a_cut(self):
        self.refuse(1, "inside frame 3", *built(GREY), "-", "out.y4m", stdin=CLIP[:-1])
        self.assertEqual(self.read("out.y4m"), CLIP[: -len(b"FRAME\n") - 1200])
        process = self.refuse(1, "inside item 3", *built(NUMBERS), stdin=integers(1, 2) + b"3")
        self.assertEqual(process.stdout, integers(1, 2))

    def test_a_second_frame_for_one_image(self):
        self.refuse(1, "f%04d.png", *built(GREY), "-", "out.png", stdin=CLIP)
        self.assertEqual(self.call(*built(GREY), "out.png", "--output-format=pgm").stdout, STILL)

    def test_a_full_disk(self):
        self.refuse(1, "No space left", *built(GREY), "-", "/dev/full", stdin=CLIP)
        with open("/dev/full", "wb") as full:
            self.assertEqual(self.start(*built("Forever"), stdout=full).wait(support.TIMEOUT), 1)

    def test_a_failed_write_leaves_whole_items(self):
        for top, name, data, kept in [(GREY, "out.y4m", CLIP, -1206), (NUMBERS, "a", CLIP, 3000)]:
            process = self.start(*built(top), "-", name, "--devices=cpu", preexec_fn=limit_files)
            self.assertIn(b"File too large", process.communicate(data)[1])
            self.assertEqual((process.returncode, self.read(name)), (1, data[:kept]))

    def test_a_failed_write_leaves_whole_items_in_a_redirected_file(self):
        for mode, kept in [("wb", b""), ("ab", b"earlier")]:
            with open(self.write("out", "earlier"), mode) as file:
                process = self.start(
                    *built(GREY), "--devices=cpu", stdout=file, preexec_fn=limit_files
                )
            self.assertIn(b"File too large", process.communicate(CLIP)[1])
            self.assertEqual((process.returncode, self.read("out")), (1, kept + CLIP[:-1206]))

    def test_links_and_modes_are_kept(self):
        self.write("real/old.pgm", "earlier").chmod(0o640)
        for name in ("old.pgm", "new.pgm"):
            (self.folder / name).symlink_to(f"real/{name}")
            self.call(*built(GREY), "-", name, stdin=STILL)
            self.assertTrue((self.folder / name).is_symlink())
            self.assertEqual(self.read(f"real/{name}"), STILL)
        self.assertEqual(stat.S_IMODE((self.folder / "old.pgm").stat().st_mode), 0o640)

    def test_fifos_and_devices_are_written_in_place(self):
        for name in ("in", "out"):
            os.mkfifo(self.folder / name)
        process = self.start(*built(GREY), "in", "out")
        self.write("in", STILL)
        self.assertEqual((self.read("out"), process.wait(support.TIMEOUT)), (STILL, 0))
        self.assertTrue((self.folder / "out").is_fifo())
        self.assertEqual(self.call(*built(GREY), "-", "/dev/stdout", stdin=STILL).stdout, STILL)

    def test_places_that_cannot_be_written(self):
        (self.folder / "folder.pgm").mkdir()
        self.refuse(1, "Is a directory", *built(GREY), "-", "folder.pgm", stdin=STILL)
        self.refuse(1, "absent/out.pgm", *built(GREY), "-", "absent/out.pgm", stdin=STILL)


class LivePipes(FolderTest):
    def test_items_do_not_wait_for_later_ones(self):
        process = self.start(*built(NUMBERS))
        data = integers(1, 2, 3)
        for sent, expected in [(data[:6], data[:4]), (data[6:], data[4:])]:
            process.stdin.write(sent)
            self.assertEqual(self.receive(process, len(expected)), expected)
        process = self.start(*built(GREY))
        process.stdin.write(STILL)
        self.assertEqual(self.receive(process, len(STILL)), STILL)

    def test_a_signal_ends_a_waiting_input_and_completes_the_file(self):
        def undo_nohup():
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            name = f"{number.name}.y4m"
            process = self.start(*built(GREY), "-", name, preexec_fn=undo_nohup)
            process.stdin.write(CLIP + b"FRAME\nhalf")
            while not any(path.stat().st_size == len(CLIP) for path in self.folder.glob(".*")):
                self.assertIsNone(process.poll())
                time.sleep(0.01)
            self.assertNotIn(name, self.names())
            process.send_signal(number)
            self.assertEqual((process.wait(support.TIMEOUT), process.stderr.read()), (0, b""))
            self.assertEqual(self.read(name), CLIP)

    def test_a_signal_ends_the_wait_for_a_fifo_s_reader(self):
        for name in ("in", "out"):
            os.mkfifo(self.folder / name)
        process = self.start(*built(GREY), "in", "out")
        self.write("in", STILL)  # it opens its input only once it catches signals
        process.terminate()
        self.assertEqual(process.wait(support.TIMEOUT), 1)
        self.assertIn(b"out had no reader", process.stderr.read())

    def test_a_later_signal_ends_a_run_that_cannot_drain(self):
        os.mkfifo(self.folder / "trace")  # which nobody reads
        self.write("out.raw", "earlier")
        process = self.start(*built("Count"), "out.raw", "--trace=trace")
        while len(self.names()) < 3:
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        while process.poll() is None:
            process.terminate()
            time.sleep(0.05)
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual((self.names(), self.read("out.raw")), (["out.raw", "trace"], b"earlier"))

    def test_a_signal_ends_an_endless_program(self):
        process = self.start(*built("Count"))
        first = self.receive(process, 4)
        process.terminate()
        numbers = support.decode_raw(first + process.communicate()[0], np.int32)
        support.assert_same(numbers, np.arange(len(numbers), dtype=np.int32))
        self.assertEqual(process.returncode, 0)

    def test_a_closed_pipe_ends_the_run_quietly(self):
        for command in (built("Count"), built("Forever"), interpreted("Forever")):
            process = self.start(*command)
            self.receive(process, 8)
            process.stdout.close()
            self.assertEqual((process.wait(support.TIMEOUT), process.stderr.read()), (0, b""))

    def test_a_limit_ends_a_run_whose_input_stays_open(self):
        process = self.start(*built(NUMBERS), "-i", 2)
        process.stdin.write(integers(1, 2, 3))
        self.assertEqual(process.wait(support.TIMEOUT), 0)
        self.assertEqual(process.stdout.read(), integers(1, 2))

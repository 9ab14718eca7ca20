"""Ranks write the bytes that a lone process does: video, and lists of stills."""

import io
import json
import re

import numpy as np

from launching import RanksTest, mpirun, program
from support import decode_y4m, encode_pnm, encode_y4m, picture, run


def pictures(count, width=37, height=22):
    return [picture(width, height, seed=seed) for seed in range(count)]


def clip(count):
    frames = [
        [picture(w, h, seed=n) for w, h in ((38, 22), (19, 11), (19, 11))] for n in range(count)
    ]
    return encode_y4m(frames)


class Video(RanksTest):
    def test_windows_histories_and_counts(self):
        source = self.write("in.y4m", clip(23))
        files = self.check(program("Video"), source, "out.y4m", "--step", 3, ranks=(1, 2, 3, 7))
        stamps = [frame[0][0, 0] for frame in decode_y4m(files["out.y4m"])]
        self.assertEqual(stamps, [3 * n for n in range(21)])

    def test_frame_headers_of_any_length(self):
        first, *frames = clip(9).split(b"FRAME\n")
        data = first + b"".join(b"FRAME" + b" Ip" * n + b"\n" + f for n, f in enumerate(frames))
        files = self.check(program("Planes"), self.write("in.y4m", data), "out.y4m")
        self.assertEqual(len(decode_y4m(files["out.y4m"])), 9)

    def test_fewer_frames_than_ranks(self):
        for count in (0, 2, 4, 6):
            data = clip(count) if count else clip(1).split(b"FRAME")[0]
            self.check(program("Video"), self.write("in.y4m", data), "out.y4m", ranks=(4,))

    def test_a_limit_on_steady_states(self):
        source = self.write("in.y4m", clip(23)[:-5])
        files = self.check(program("Video"), source, "out.y4m", "-i", 11)
        self.assertEqual(len(decode_y4m(files["out.y4m"])), 11)

    def test_each_rank_reports_and_traces_its_range(self):
        source = self.write("in.y4m", clip(10))
        options = ("--stats", "--trace", "trace.json")
        process = mpirun(2, program("Planes"), source, "out.y4m", *options, folder=self.folder)
        reports = re.findall(
            rb"rank (\d) of 2, from input item (\d):\n(\d) items in", process.stderr
        )
        self.assertEqual(sorted(reports), [(b"0", b"0", b"5"), (b"1", b"5", b"5")])
        for name in ("trace.json", "trace.1.json"):
            self.assertTrue(json.loads(self.files()[name]))


class Formats(RanksTest):
    def test_headerless_planes(self):
        source = self.write("in.yuv", b"".join(clip(8).split(b"FRAME\n")[1:]))
        self.check(program("Planes"), source, "out.yuv", "--size", "38x22")

    def test_frames_of_several_sizes(self):
        source = self.write("in.pgm", encode_pnm([picture(9 + n, 30 - n) for n in range(10)]))
        self.check(program("Planes"), source, "out.ppm")
        self.check(program("Planes"), source, "out.raw")

    def test_arrays(self):
        stream = io.BytesIO()
        np.save(stream, np.array(pictures(7)))
        np.save(stream, np.array(pictures(6), np.int32, order="F"))
        files = self.check(program("Video"), self.write("in.npy", stream.getvalue()), "out.npy")
        self.assertEqual(np.load(io.BytesIO(files["out.npy"])).shape, (11, 22, 37))

    def test_numbered_files(self):
        for number, image in enumerate(pictures(12), 5):
            self.write(f"in/{number}.pgm", encode_pnm([image]))
        files = self.check(program("Video"), self.folder / "in/%d.pgm", "f%02d.png")
        self.assertEqual(sorted(files), [f"f{number:02}.png" for number in range(5, 15)])

    def test_compressed_video(self):
        source = self.write("in.y4m", clip(9))
        coded = self.write("in.avi", self.check(program("Planes"), source, "out.avi")["out.avi"])
        self.check(program("Planes"), coded, "out.mjpeg", ranks=(2,))


class Stills(RanksTest):
    def test_a_list_is_shared_out(self):
        paths = [self.write(f"in/{n}.pgm", encode_pnm([picture(20 + n, 9)])) for n in range(5)]
        run(program("Planes"), "-o", self.folder / "alone", *paths)
        for ranks in (2, 7):
            process = mpirun(
                ranks, program("Planes"), "--stats", "-o", self.folder / str(ranks), *paths
            )
            self.assertEqual(self.files(str(ranks)), self.files("alone"))
            self.assertEqual(process.stderr.count(b"1 items in"), 5)

    def test_a_bad_file_fails_the_job_and_spares_the_others(self):
        data = encode_pnm(pictures(2))
        paths = [self.write(f"in/{n}.pgm", data[:-1] if n == 1 else data) for n in range(4)]
        process = mpirun(2, program("Planes"), "-o", self.folder / "out", *paths, status=1)
        self.assertEqual(process.stderr.count(b"1.pgm is cut off"), 1)
        self.assertEqual(sorted(self.files("out")), ["0.pgm", "2.pgm", "3.pgm"])

"""Files that go through the ffmpeg program, against ffmpeg itself and PIL."""

import json
import os
import shutil
import signal

import numpy as np
from PIL import Image

import support
from harness import COLOUR, GREY, FolderTest, ffmpeg, interpreted, limit_files
from support import assert_same

TONE = ("-f", "lavfi", "-i", "sine=d=1")
EXACT = ("-sws_flags", "neighbor+accurate_rnd+full_chroma_int")


def cases(quick, further):
    """Each run of ffmpeg takes a while to start, so most cases wait for the large suite."""
    return quick + further if support.LARGE else quick


def flat_frames(width, height, count=3):
    """Saturated colours, which show a wrong matrix or range and which no codec blurs."""
    colours = [(200, 30, 60), (20, 220, 40), (250, 250, 250)]
    return np.array([np.full((height, width, 3), colours[i % 3], np.uint8) for i in range(count)])


class VideoTest(FolderTest):
    def make(self, name, *arguments, source="testsrc=64x48:r=10:d=1"):
        ffmpeg("-f", "lavfi", "-i", source, *arguments, self.folder / name)

    def decode(self, name, pixels="rgb24"):
        output = ("-fps_mode", "passthrough", *EXACT, "-pix_fmt", pixels, "-f", "rawvideo", "-")
        return np.frombuffer(ffmpeg("-i", self.folder / name, *output), np.uint8)

    def streams(self, name):
        options = ("-v", "error", "-count_frames", "-show_streams", "-of", "json")
        return json.loads(support.run("ffprobe", *options, self.folder / name).stdout)["streams"]

    def check(self, stream, **expected):
        self.assertEqual({key: stream.get(key) for key in expected}, expected)

    def pixels(self, name, item="uchar3[][]"):
        return np.frombuffer(self.relay(item, name, "--output-format=raw"), np.uint8)


class Reading(VideoTest):
    def test_matrix_range_and_layout(self):
        for name, tolerance, options in cases(
            [("709.mp4", 1, "-pix_fmt yuv420p -colorspace bt709"), ("palette.gif", 0, "")],
            [
                ("full.webm", 1, "-color_range pc -vf scale=63:47 -pix_fmt yuv444p"),
                ("deep.mkv", 1, "-c:v ffv1 -pix_fmt yuv444p10 -colorspace bt2020nc"),
                ("motion.avi", 1, "-c:v mjpeg -pix_fmt yuvj422p"),
                ("rgb.mov", 0, "-c:v png"),
            ],
        ):
            with self.subTest(name):
                self.make(name, *options.split())
                self.assert_close(self.pixels(name), self.decode(name), tolerance)

    def test_untagged_high_definition_is_709(self):
        frames = flat_frames(1280, 16)
        options = ("-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p", "-c:v", "ffv1")
        source = ("-f", "ppm_pipe", "-i", "-")
        ffmpeg(*source, *options, self.folder / "in.avi", stdin=support.encode_pnm(frames))
        self.assert_close(self.pixels("in.avi"), frames.ravel(), 2)

    def test_rotation_and_uneven_frames(self):
        uneven = ("-vf", "select='lt(n,4)+gt(n,7)'", "-fps_mode", "vfr", "-pix_fmt", "yuv420p")
        self.make("plain.mp4", *uneven)
        data = bytearray(self.read("plain.mp4"))
        matrix = data.index(b"tkhd") + 44
        data[matrix : matrix + 20] = np.array([0, 1 << 16, 0, -1 << 16, 0], ">i4").tobytes()
        video = self.relay("uchar[][]", stdin=bytes(data))
        luma = self.decode("plain.mp4", "yuv420p").reshape(6, 72, 64)[:, :48]
        assert_same(np.array(support.decode_y4m(video))[:, 0], np.rot90(luma, -1, (1, 2)))

    def test_a_comment_is_not_a_stream(self):
        self.make("in.mp4", "-metadata", "comment=Video: at 50 fps\nAudio: none")
        self.relay("yuv", "in.mp4", "out.mp4")
        (video,) = self.streams("out.mp4")
        self.check(video, r_frame_rate="10/1")

    def test_a_file_that_is_cut_off(self):
        for name in cases(["in.mkv"], ["in.avi", "in.mp4"]):
            with self.subTest(name):
                self.make(name, "-c:v", "mjpeg", "-movflags", "faststart")
                whole = self.pixels(name).tobytes()
                self.write(name, self.read(name)[:-4000])
                process = self.refuse(
                    1, "cut off", *interpreted(COLOUR), name, "--output-format=raw"
                )
                self.assertTrue(process.stdout and whole.startswith(process.stdout))

    def test_what_is_no_video(self):
        self.write("junk.mp4", "some words")
        process = self.refuse(1, "could not read junk.mp4: ", *interpreted(GREY), "junk.mp4")
        self.assertIn(b"Invalid data", process.stderr)
        self.assertNotIn(b"/dev/fd", process.stderr)
        self.make("sound.mkv", source="sine=d=0.1")
        self.refuse(1, "no video", *interpreted(GREY), "sound.mkv")


class Writing(VideoTest):
    def test_colours_and_sizes(self):
        for name, size, written, matrix in cases(
            [
                ("out.mp4", (1281, 17), (1282, 18), "bt709"),
                ("out.webm", (33, 17), (33, 17), "smpte170m"),
            ],
            [
                ("out.mov", (1, 1), (2, 2), "smpte170m"),
                ("out.mkv", (33, 16), (34, 16), "smpte170m"),
                ("out.avi", (33, 17), (33, 17), None),
                ("out.gif", (33, 17), (33, 17), None),
            ],
        ):
            with self.subTest(name):
                frames = support.encode_pnm(flat_frames(*size))
                self.call(*interpreted(COLOUR), "-", name, stdin=frames)
                pixels = "bgra" if name == "out.gif" else "yuv420p"
                self.check(self.streams(name)[0], pix_fmt=pixels, color_space=matrix)
                self.assert_close(self.decode(name), flat_frames(*written).ravel(), 4)

    def test_planes_keep_their_matrix(self):
        for matrix in cases(["bt709"], ["smpte170m", "bt2020nc"]):
            with self.subTest(matrix):
                name = f"{matrix}.mp4"
                options = ("-pix_fmt", "yuv420p", "-colorspace", matrix)
                self.make(name, *options, source="color=0xc81e3c:32x16:d=0.1")
                self.relay("yuv", name, "out.mp4")
                self.check(self.streams("out.mp4")[0], color_space=matrix)
                self.assert_close(
                    self.decode("out.mp4", "yuv420p"), self.decode(name, "yuv420p"), 1
                )

    def test_grey_keeps_its_brightness(self):
        self.make("in.y4m", "-pix_fmt", "yuv420p", source="color=0x282828:32x16:d=0.1")
        self.write("in.pgm", support.encode_pnm([np.full((16, 32), 40, np.uint8)]))
        for name in ("in.y4m", "in.pgm"):
            self.relay("uchar[][]", name, "out.mp4")
            self.assertLessEqual(np.abs(self.decode("out.mp4") - 40.0).max(), 1, name)

    def test_sound_rate_and_aspect_carry_through(self):
        name = "-a b:c %d.mp4"
        options = ("-vf", "setsar=3/2,setparams=color_primaries=bt709", "-pix_fmt", "yuv420p")
        self.make("in.mp4", *TONE, *options, source="testsrc=64x48:r=30000/1001:d=0.5")
        (self.folder / "in.mp4").rename(self.folder / name)
        for item, output, codec in [
            ("yuv", "pipe:1.mp4", "aac"),
            ("uchar3[][]", "-o.webm", "opus"),
        ]:
            self.relay(item, "--", name, output)
            video, sound = self.streams(output)
            self.check(video, nb_read_frames="15", r_frame_rate="30000/1001")
            self.check(video, sample_aspect_ratio="3:2", color_primaries="bt709")
            self.check(sound, codec_name=codec)
        sounds = [ffmpeg("-i", self.folder / n, "-f", "s16le", "-") for n in (name, "pipe:1.mp4")]
        self.assertEqual(*sounds)
        self.relay("yuv", "-i", "6", "./-o.webm", "short.mp4")
        sound = self.streams("short.mp4")[1]
        self.check(sound, codec_name="aac")
        self.assertAlmostEqual(float(sound["duration"]), 0.2, delta=0.03)

    def test_ctrl_c_completes_the_file(self):
        frames = support.encode_pnm(flat_frames(640, 480, 12))  # more than the buffers on the way
        command = (*interpreted(COLOUR), "--batch=1", "-", "out.mp4")
        process = self.start(*command, start_new_session=True)
        process.stdin.write(frames)
        os.killpg(process.pid, signal.SIGINT)
        self.assertEqual(process.wait(support.TIMEOUT), 0)
        self.assertGreater(int(self.streams("out.mp4")[0]["nb_read_frames"]), 0)
        self.assertEqual(self.names(), ["out.mp4"])

    def test_failures_leave_the_old_file(self):
        frames = support.encode_pnm([support.picture(64, 64, seed=seed) for seed in range(9)])
        command = (*interpreted(GREY), "-", "out.mp4")
        self.write("out.mp4", "old")
        process = self.start(*command, preexec_fn=limit_files)
        self.assertIn(b"File too large", process.communicate(frames)[1])
        self.assertEqual(process.returncode, 1)
        path = ("env", f"PATH={self.folder}/bin")
        self.refuse(1, "needs the ffmpeg program", *path, *command, stdin=frames)
        self.write("bin/ffmpeg", "#!/bin/sh\necho no encoder here >&2\nexit 3\n").chmod(0o755)
        self.refuse(1, "no encoder here", *path, *command, stdin=frames)
        self.assertEqual((self.names(), self.read("out.mp4")), (["bin", "out.mp4"], b"old"))
        self.refuse(1, "cut off", *command, stdin=frames[:-9])
        self.check(self.streams("out.mp4")[0], nb_read_frames="8")


class Surroundings(VideoTest):
    def test_ffmpeg_before_5_1_and_from_9(self):
        self.make("in.mkv", "-vf", "select='lt(n,4)+gt(n,7)'", "-fps_mode", "vfr")
        for known, unknown in [("vsync", "fps_mode"), ("fps_mode", "vsync")]:
            self.write(
                "bin/ffmpeg",
                f"""#!/bin/bash
                if [[ "$*" = *-{unknown}* ]]; then
                  echo "[error] Unrecognized option '{unknown}'." >&2
                  exit 1
                fi
                exec {shutil.which("ffmpeg")} "${{@/#-{known}/-fps_mode}}"
                """,
            ).chmod(0o755)
            path = {"PATH": f"{self.folder}/bin"}
            self.relay("yuv", "in.mkv", f"{known}.mkv", environment=path)
            self.check(self.streams(f"{known}.mkv")[0], nb_read_frames="6")

    def test_a_failure_is_seen_where_children_are_ignored(self):
        self.write("out.mp3", "old")
        self.write("bin/ffmpeg", "#!/bin/sh\n/bin/cat\necho no room >&2\nexit 3\n").chmod(0o755)
        start = ("env", "--ignore-signal=CHLD", f"PATH={self.folder}/bin")
        command = (*interpreted("Copy<float>"), "--input-format=raw", "--input-rate=8000")
        self.refuse(1, "no room", *start, *command, "-", "out.mp3", stdin=bytes(400))
        self.assertEqual(self.read("out.mp3"), b"old")

    def test_colours_stay_out_of_messages(self):
        self.write("junk.mp4", "some words")
        colours = {"AV_LOG_FORCE_COLOR": "1"}
        process = self.refuse(
            1, "Invalid data", *interpreted(GREY), "junk.mp4", environment=colours
        )
        self.assertNotIn(b"\x1b", process.stderr)


class OtherFiles(VideoTest):
    def test_stills(self):
        for name, lanes in [("a.tiff", 4), ("a.bmp", 3)]:
            image = support.picture(33, 17, lanes)
            Image.fromarray(image).save(self.folder / name)
            self.relay(f"uchar{lanes}[][]", name, f"copy-{name}")
            assert_same(np.array(Image.open(self.folder / f"copy-{name}")), image)
        Image.fromarray(flat_frames(33, 17)[0]).save(self.folder / "a.webp", lossless=True)
        self.relay("uchar3[][]", "a.webp", "b.webp")
        self.assert_close(np.array(Image.open(self.folder / "b.webp")), flat_frames(33, 17)[0], 3)

    def test_sounds(self):
        self.make("in.mp3", "-ac", "2", source="sine=d=0.2")
        expected = ffmpeg("-i", self.folder / "in.mp3", "-f", "f32le", "-")
        self.assertEqual(self.relay("float2", "in.mp3", "--output-format=raw"), expected)
        self.relay("float2", "in.mp3", "out.m4a")
        self.check(self.streams("out.m4a")[0], codec_name="aac", channels=2, sample_rate="44100")
        copied = np.frombuffer(ffmpeg("-i", self.folder / "out.m4a", "-f", "f32le", "-"), "f4")
        original = np.frombuffer(expected, "f4")
        self.assert_close(copied[: len(original)], original, 0.02)

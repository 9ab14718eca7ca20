"""A real clip, decoded by ffmpeg, goes through the video programs."""

import unittest

import references
import support

CLIP = "/usr/share/doc/opencv-doc/examples/data/vtest.avi"
FRAMES = 200 if support.LARGE else 12
Y4M = ("-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe")
PPM = ("-pix_fmt", "rgb24", "-c:v", "ppm", "-f", "image2pipe")


def decode_clip(form):
    return support.run("ffmpeg", "-v", "error", "-i", CLIP, "-frames:v", FRAMES, *form, "-").stdout


def planes_of(video):
    return [plane for frame in support.decode_y4m(video) for plane in frame]


class Clip(unittest.TestCase):
    parallel = True

    def check(self, name, data, decode, expected):
        program = support.build(support.PROGRAMS / f"{name}.hs", cc="gcc")
        for arguments in ((), support.THREE_WAYS):
            with self.subTest(arguments=arguments):
                output = support.run(program, *arguments, stdin=data).stdout
                support.assert_same_frames(decode(output), expected)

    def test_edges(self):
        data = decode_clip(PPM)
        expected = [references.edges(frame) for frame in support.decode_pnm(data)]
        self.assertEqual(len(expected), FRAMES)
        self.check("edges", data, support.decode_pnm, expected)

    def test_motion(self):
        data = decode_clip(Y4M)
        expected = references.motion(planes_of(data)[::3])
        self.assertTrue(expected[-1].any(), "people walk in this clip")
        self.check("motion", data, planes_of, expected)

    def test_soften(self):
        data = decode_clip(Y4M)
        frames = support.decode_y4m(data)
        self.assertEqual(len(frames), FRAMES)
        expected = [plane for frame in frames for plane in references.soften(frame)]
        self.check("soften", data, planes_of, expected)

"""programs/denoise.hs on a real clip, with noise added."""

import unittest

import cv2
import numpy as np

import support

CLIP = "/usr/share/doc/opencv-doc/examples/data/vtest.avi"
FRAMES = 100 if support.LARGE else 20
NOISE = 10


def clean_frames():
    form = ("-vf", "crop=384:288:250:100", "-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe")
    output = support.run("ffmpeg", "-v", "error", "-i", CLIP, "-frames:v", FRAMES, *form, "-")
    return support.decode_y4m(output.stdout)


def gain(clean, noisy, result):
    return cv2.PSNR(clean.ravel(), result.ravel()) - cv2.PSNR(clean.ravel(), noisy.ravel())


class Denoise(unittest.TestCase):
    def test_gain(self):
        """PSNR rises by 8 dB in luma, 12 dB in chroma, and 1.5 dB where the luma moves."""
        random = np.random.default_rng(0)
        clean = clean_frames()
        noisy = [
            [random.normal(plane, NOISE).round().clip(0, 255).astype(np.uint8) for plane in frame]
            for frame in clean
        ]
        command = support.build(support.PROGRAMS / "denoise.hs"), "--noise", NOISE
        data = support.encode_y4m(noisy)
        output = support.run(*command, "--devices", "cpu", stdin=data).stdout
        result = support.decode_y4m(output)
        self.assertEqual(len(result), FRAMES)

        luma, u, v = (
            np.array([[frame[plane] for frame in clip] for clip in (clean, noisy, result)])
            for plane in range(3)
        )
        # Averaging over time must leave no trails behind the people who walk.
        moving = abs(np.diff(luma[0].astype(int), axis=0)) > NOISE
        self.assertGreater(moving.mean(), 0.02)
        self.assertGreater(gain(*luma), 8)
        self.assertGreater(min(gain(*u), gain(*v)), 12)
        self.assertGreater(gain(*luma[:, 1:][:, moving]), 1.5)
        if support.LARGE:
            self.assertEqual(support.run(*command, *support.THREE_WAYS, stdin=data).stdout, output)

"""Follows docs/tutorial.md: saves its programs, runs its commands, and checks what they make."""

import os
import re
import tempfile
import unittest
from pathlib import Path

import cv2
import numpy as np

import support
from harness import frame

PAGE = (support.ROOT / "docs/tutorial.md").read_text()
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## )", PAGE, re.S | re.M))
SIZE = (160, 120)


def edges(grey, sigma, level):
    side = 2 * int(np.ceil(3 * sigma)) + 1
    blurred = cv2.GaussianBlur(grey, (side, side), sigma, borderType=cv2.BORDER_REPLICATE)
    return cv2.Canny(blurred, level, 3 * level)


class Tutorial(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        cv2.imwrite(str(self.folder / "photo.jpg"), frame("coffee.png", "uchar3", SIZE)[..., ::-1])
        self.photo = self.read("photo.jpg")
        self.grey = cv2.cvtColor(self.photo, cv2.COLOR_BGR2GRAY)

    def read(self, name):
        return cv2.imread(str(self.folder / name), cv2.IMREAD_UNCHANGED)

    def shell(self, script, status=0):
        environment = {"PATH": f"{support.HSC.parent}{os.pathsep}{os.environ['PATH']}"}
        return support.run(
            "sh", "-ec", script, folder=self.folder, environment=environment, status=status
        )

    def follow(self, title):
        programs = re.findall(r"`(\w+\.hs)`:\n\n```hs\n(.*?)```", SECTIONS[title], re.S)
        self.assertEqual(len(programs), SECTIONS[title].count("```hs"), "a program has no name")
        for name, text in programs:
            (self.folder / name).write_text(text)
        self.shell("".join(re.findall(r"```sh\n(.*?)```", SECTIONS[title], re.S)))

    def test_every_section_with_code_has_a_test(self):
        for title, text in SECTIONS.items():
            name = "test_" + title.lower().replace(" ", "_")
            self.assertEqual(hasattr(self, name), "```" in text, title)

    def test_one_line(self):
        self.shell("ffmpeg -v error -loop 1 -i photo.jpg -frames:v 3 -pix_fmt yuv420p clip.mp4")
        self.follow("One line")
        support.assert_same(self.read("edges.png"), edges(self.grey, 1.5, 50))
        self.assertEqual(self.read("thumbnails/photo.jpg").shape, (48, 64, 3))
        video = self.shell("ffmpeg -v error -i edges.mp4 -f rawvideo -pix_fmt gray -").stdout
        self.assertEqual(len(video), 3 * self.grey.size)

    def test_a_pipeline_with_options(self):
        self.follow("A pipeline with options")
        support.assert_same(self.read("soft.png"), 255 - edges(self.grey, 2, 50))
        support.assert_same(self.read("busy.png"), 255 - edges(self.grey, 1.5, 20))

    def test_a_filter_of_your_own(self):
        self.follow("A filter of your own")
        around = np.pad(self.grey, 1, "edge").astype(int)
        expected = (128 + 3 * (around[2:, 2:] - around[:-2, :-2])).clip(0, 255)
        support.assert_same(self.read("metal.png"), expected.astype(np.uint8))

        source = self.folder / "emboss.hs"
        source.write_text(source.read_text().replace("clamped(pop())", "pop()"))
        self.assertIn(b"clamped", self.shell("hsc --check emboss.hs", status=1).stderr)

    def test_a_filter_for_any_pixel(self):
        self.follow("A filter for any pixel")
        v, u = ((np.arange(side) + 0.5) / side - 0.5 for side in (300, 400))
        light = 1 - 2 * 0.7 * (u**2 + v[:, None] ** 2)
        inside = cv2.resize(self.photo, (400, 300)) * light[..., None]
        expected = np.pad(inside, ((16, 16), (16, 16), (0, 0)), constant_values=255)
        np.testing.assert_allclose(self.read("postcard.png"), expected, rtol=0, atol=0.501)

        process = self.shell("hsc run postcard.hs --strength 2 photo.jpg out.png", status=None)
        self.assertIn(b"strength must be from 0 to 1", process.stderr)

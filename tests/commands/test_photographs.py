"""JPEG and numbered sequences, against PIL and OpenCV."""

import io
import struct

import numpy as np
from PIL import Image, ImageOps

import support
from harness import COLOUR, GREY, FolderTest, ffmpeg, interpreted
from support import assert_same

PHOTO = Image.fromarray(support.picture(75, 41, 3))  # taller than one band of rows


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def opened(data):
    return np.array(ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGB"))


def with_segment(jpeg, marker, body):
    return jpeg[:2] + struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body + jpeg[2:]


def turned(jpeg, orientation, order):
    start = b"Exif\0\0" + (b"II" if order == "<" else b"MM")
    tags = struct.pack(f"{order}HIHHHIHHI", 42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
    return with_segment(jpeg, 0xE1, start + tags)


class Jpeg(FolderTest):
    def check(self, files):
        """They are read one after another, from a pipe, as PIL reads each."""
        frames = self.relay("uchar3[][]", "--output-format=ppm", stdin=b"".join(files))
        self.assertEqual(frames, support.encode_pnm([opened(data) for data in files]))

    def test_kinds(self):
        self.check(
            [
                saved(PHOTO),
                saved(PHOTO, progressive=True) + b"\0\0\0",
                saved(PHOTO, subsampling=0, optimize=True, icc_profile=bytes(200000)),
                saved(PHOTO.convert("L")),
                saved(PHOTO.resize((1, 1))),
                with_segment(saved(PHOTO), 0xED, saved(PHOTO.resize((8, 8)))) + b"a trailer",
            ]
        )

    def test_ink(self):
        cmyk = saved(Image.fromarray(support.picture(75, 41, 4), "CMYK"))
        transform = cmyk.index(b"Adobe") + 11
        ycck = cmyk[:transform] + b"\2" + cmyk[transform + 1 :]
        self.check([cmyk, ycck, cmyk.replace(b"Adobe", b"Other")])

    def test_orientations(self):
        files = [saved(PHOTO), saved(PHOTO.convert("L")), saved(PHOTO.convert("CMYK"))]
        self.check([turned(data, n, order) for data in files for n in range(10) for order in "<>"])

    def test_attached_pictures_are_not_frames(self):
        data = saved(PHOTO, "MPO", save_all=True, append_images=[PHOTO.resize((9, 9))])
        self.check([data, data])

    def test_damage(self):
        whole, progressive = saved(PHOTO), saved(PHOTO, progressive=True)
        arithmetic = whole[: whole.index(b"\xff\xda") + 14].replace(b"\xff\xc0", b"\xff\xc9")
        for words, data in [
            ("cut off", whole[:100]),
            ("cut off", whole[:-40]),
            ("cut off", progressive[: progressive.rindex(b"\xff\xc4")]),
            ("premature end of data", whole[:-300] + whole[-2:]),
            ("bad arithmetic code", arithmetic + b"\xff\0" * 8 + whole[-2:]),
            ("precision 12", whole.replace(b"\xff\xc0\0\x11\x08", b"\xff\xc0\0\x11\x0c")),
        ]:
            self.refuse(1, words, *interpreted(COLOUR), "-", "out.png", stdin=data)
        self.assertEqual(self.names(), [])
        process = self.call(*interpreted(COLOUR), "--output-format=ppm", stdin=whole[:-2])
        self.assertEqual(process.stdout, support.encode_pnm([opened(whole)]))
        self.assertIn(b"end marker", process.stderr)

    def test_writing(self):
        for item, image, options, expected in [
            ("uchar3", PHOTO, [], {"quality": 95, "subsampling": 0}),
            ("float4", PHOTO, ["--quality=40"], {"quality": 40}),
            ("ushort", PHOTO.convert("L"), [], {"quality": 95}),
        ]:
            self.relay(f"{item}[][]", "-", "out.JPG", *options, stdin=saved(image, "PNG"))
            assert_same(opened(self.read("out.JPG")), opened(saved(image, **expected)))

    def test_several_frames(self):
        two = saved(PHOTO) * 2
        self.refuse(1, "f%04d.jpg", *interpreted(COLOUR), "-", "out.jpg", stdin=two)
        piped = self.relay("uchar3[][]", stdin=two)
        self.assertEqual(piped, self.read("out.jpg") * 2)


class Sequences(FolderTest):
    def make(self, pattern, numbers):
        frames = [support.picture(4 + number % 3, 3, seed=number) for number in numbers]
        for number, frame in zip(numbers, frames, strict=True):
            self.write(pattern % number, saved(Image.fromarray(frame), "PNG"))
        return support.encode_pnm(frames)

    def test_any_first_number(self):
        for pattern, first in [("a/f%04d.png", 0), ("b/%d.png", 8), ("c d/%02d x.PNG", 98)]:
            frames = self.make(pattern, range(first, first + 3))
            self.write(pattern % first + ".old", "not in the sequence")
            self.assertEqual(self.relay("uchar[][]", pattern), frames)
        self.relay("uchar[][]", "a/f%04d.png", "g%d.pgm")
        self.assertEqual(self.names()[3:], ["g0.pgm", "g1.pgm", "g2.pgm"])

    def test_a_gap_is_reported(self):
        frames = self.make("f%03d.png", [1, 2, 4])
        process = self.call(*interpreted(GREY), "f%03d.png")
        self.assertEqual(process.stdout, frames)
        self.assertIn(b"number 3 is missing", process.stderr)

    def test_ffmpeg_reads_what_is_written(self):
        frames = support.encode_pnm([support.picture(5, 3, seed=seed) for seed in range(3)])
        self.relay("uchar[][]", "-", "f%04d.png", stdin=frames)
        self.assertEqual(self.names(), ["f0001.png", "f0002.png", "f0003.png"])
        output = ("-c:v", "pgm", "-f", "image2pipe", "-")
        self.assertEqual(ffmpeg("-i", self.folder / "f%04d.png", *output), frames)

    def test_a_percent_sign_in_a_plain_name(self):
        frame = support.encode_pnm([support.picture(5, 3)])
        self.write("a%d.pgm", frame)
        for name in ("50%done.pgm", "my%20dog.pgm"):
            self.relay("uchar[][]", "a%d.pgm", name)
            self.assertEqual(self.read(name), frame)
        self.relay("uchar[][]", "-o", "out", "a%d.pgm")
        self.assertEqual(self.read("out/a%d.pgm"), frame)

    def test_faults(self):
        self.refuse(1, "no file matches", *interpreted(GREY), "f%04d.png")
        frames = self.make("f%d.png", [1, 2])
        for names in [("f%d.png", "./f%d.png"), ("f2.png", "f%d.png"), ("f%d.png", "f1.png")]:
            self.refuse(2, "also an input", *interpreted(GREY), *names)
        self.write("f3.png", self.read("f2.png")[:-20])
        process = self.refuse(1, "f3.png is cut off", *interpreted(GREY), "f%d.png")
        self.assertEqual(process.stdout, frames)

"""File formats and pixel conversions, against PIL, OpenCV, ffmpeg and NumPy."""

import io
import struct
import zlib

import cv2
import numpy as np
from PIL import Image

import support
from harness import COLOUR, GREY, NUMBERS, VIDEO, FolderTest, ffmpeg, interpreted
from support import assert_same

WIDTH, HEIGHT = 131, 9  # odd, and wider than two of the converter's blocks
SIZE = f"{WIDTH}x{HEIGHT}"
TYPE_NAMES = {np.uint8: "uchar", np.uint16: "ushort", np.float32: "float"}


def picture(lanes=1, dtype=np.uint8, seed=0):
    return support.picture(WIDTH, HEIGHT, lanes, dtype, seed)


def copier(lanes, dtype):
    return f"Copy<{TYPE_NAMES[dtype]}{lanes if lanes > 1 else ''}[][]>"


def swap_red_and_blue(image):
    return image if image.ndim == 2 else image[..., [2, 1, 0, 3][: image.shape[2]]]


def opencv_encode(image, extension):
    return cv2.imencode(extension, swap_red_and_blue(image))[1].tobytes()


def opencv_decode(data):
    return swap_red_and_blue(cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED))


def pil_encode(image, **options):
    file = io.BytesIO()
    image.save(file, "PNG", **options)
    return file.getvalue()


def tags_of(video):
    return video[: video.index(b"\n")].decode().split()[1:]


def frames_of(video):
    return video[video.index(b"\n") :]


class FormatTest(FolderTest):
    def copy(self, top, data, *arguments):
        process = self.call(*interpreted(top), *arguments, stdin=data)
        self.assertEqual(process.stderr, b"")
        return process.stdout

    def pixels(self, data, lanes=1, dtype=np.uint8, shape=(HEIGHT, WIDTH)):
        """What a program whose images have this type receives."""
        raw = self.copy(copier(lanes, dtype), data, "--output-format=raw")
        return support.decode_raw(raw, dtype).reshape(shape + ((lanes,) if lanes > 1 else ()))

    def encode(self, image, extension):
        """What a program that pushes this image writes."""
        top = copier(image.shape[2] if image.ndim == 3 else 1, image.dtype.type)
        arguments = ("--input-format=raw", "--size", SIZE, "-", f"out.{extension}")
        self.copy(top, support.encode_raw(image), *arguments)
        return self.read(f"out.{extension}")

    def reject(self, words, data, *arguments, top=GREY):
        self.refuse(1, words, *interpreted(top), *arguments, stdin=data)


class Png(FormatTest):
    def test_depths_and_lanes(self):
        for dtype in (np.uint8, np.uint16):
            for lanes in (1, 3, 4):
                image = picture(lanes, dtype)
                assert_same(self.pixels(opencv_encode(image, ".png"), lanes, dtype), image)
                assert_same(opencv_decode(self.encode(image, "PNG")), image)

    def test_compression_of_awkward_data(self):
        random = np.random.default_rng(1)
        fibonacci = [1, 2]
        while len(fibonacci) < 21:
            fibonacci.append(sum(fibonacci[-2:]))
        for name, differences in {
            "one pixel": [7],
            "every length of run": np.repeat(np.arange(600), np.arange(600)),
            "codes over 15 bits": random.permutation(np.repeat(np.arange(2, 23), fibonacci)),
            "noise": random.integers(256, size=200000),
            "exactly one block": np.zeros(65535, int),
        }.items():
            row = np.cumsum(differences).astype(np.uint8)[None]
            data = self.copy(GREY, support.encode_pnm([row]), "--output-format=png")
            assert_same(opencv_decode(data), row, name)
            Image.open(io.BytesIO(data)).verify()
        self.assertLess(len(data), 1000)

    def test_palettes_transparency_and_few_bits(self):
        colour, grey = Image.fromarray(picture(3)), Image.fromarray(picture())
        for data in [
            pil_encode(colour.quantize(200)),
            pil_encode(colour.quantize(4), bits=2),
            pil_encode(colour.quantize(16), bits=4, transparency=bytes(range(0, 256, 16))),
            pil_encode(colour, transparency=colour.getpixel((3, 3))),
            pil_encode(grey, transparency=grey.getpixel((3, 3))),
            pil_encode(grey.convert("1")),
            pil_encode(Image.fromarray(picture(4)).convert("LA")),
        ]:
            expected = np.array(Image.open(io.BytesIO(data)).convert("RGBA"))
            assert_same(self.pixels(data, 4), expected)
            assert_same(self.pixels(data, 3), expected[..., :3])

    def test_grey_of_every_depth(self):
        def chunk(body):
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        for depth in (1, 2, 4, 8, 16):
            samples = picture(1, np.uint16) >> (16 - depth)
            bits = (samples[..., None] >> np.arange(depth)[::-1] & 1).reshape(HEIGHT, -1)
            rows = b"".join(b"\0" + np.packbits(row).tobytes() for row in bits)
            data = b"\x89PNG\r\n\x1a\n"
            data += chunk(b"IHDR" + struct.pack(">IIB4x", WIDTH, HEIGHT, depth))
            data += chunk(b"tRNS" + struct.pack(">H", samples[0, 0]))
            data += chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")
            grey = samples.astype(int) * 65535 // (2**depth - 1)
            expected = np.dstack([grey] * 3 + [np.where(samples == samples[0, 0], 0, 65535)])
            assert_same(self.pixels(data, 4, np.uint16), expected.astype(np.uint16), depth)

    def test_interlacing(self):
        arguments = ("-f", "ppm_pipe", "-i", "-", "-flags", "+ildct", "-c:v", "png")
        data = ffmpeg(*arguments, "-f", "image2pipe", "-", stdin=support.encode_pnm([picture(3)]))
        self.assertTrue(Image.open(io.BytesIO(data)).info["interlace"])
        assert_same(self.pixels(data, 3), picture(3))

    def test_a_bad_profile_is_silent_and_bytes_may_follow(self):
        data = pil_encode(Image.fromarray(picture(3)), icc_profile=b"not a profile")
        assert_same(self.pixels(data + b"\0\0junk", 3), picture(3))

    def test_damage(self):
        data = opencv_encode(picture(), ".png")
        self.reject("cut off", data[:-40])
        self.reject("damaged PNG", data[:100] + b"\xff\xff\xff" + data[103:])
        header = b"IHDR" + struct.pack(">II", 900000, 900000) + data[24:29]
        self.reject(
            "too large", data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
        )


class Pnm(FormatTest):
    def test_binary(self):
        for extension, lanes, dtype in [
            ("pgm", 1, np.uint8),
            ("pgm", 1, np.uint16),
            ("ppm", 3, np.uint8),
            ("ppm", 3, np.uint16),
            ("pfm", 1, np.float32),
            ("pfm", 3, np.float32),
        ]:
            image = picture(lanes, dtype)
            assert_same(self.pixels(opencv_encode(image, f".{extension}"), lanes, dtype), image)
            assert_same(opencv_decode(self.encode(image, extension)), image)

    def test_pam(self):
        image = picture(4)
        raw = ("-f", "rawvideo", "-pix_fmt", "rgba")
        self.encode(image, "pam")
        self.assertEqual(ffmpeg("-i", self.folder / "out.pam", *raw, "-"), image.tobytes())
        data = ffmpeg("-i", self.folder / "out.pam", "-c:v", "pam", "-f", "image2pipe", "-")
        assert_same(self.pixels(data, 4), image)

    def test_pam_tuple_types(self):
        for header, data, expected in [
            ("DEPTH 1\nMAXVAL 1\nTUPLTYPE BLACKANDWHITE", b"\1", [255, 255, 255, 255]),
            ("DEPTH 2\n# a note\nMAXVAL 15\nTUPLTYPE GRAYSCALE_ALPHA", b"\1\2", [17, 17, 17, 34]),
            ("MAXVAL 510\nDEPTH 3", b"\0\2\1\0\1\xfe", [1, 128, 255, 255]),
        ]:
            data = f"P7\nWIDTH 1\nHEIGHT 1\n{header}\nENDHDR\n".encode() + data
            self.assertEqual(self.pixels(data, 4, shape=()).tolist(), expected)

    def test_bitmaps(self):
        image = np.where(picture() < 128, 0, 255).astype(np.uint8)
        assert_same(self.pixels(opencv_encode(image, ".pbm")), image)
        assert_same(opencv_decode(self.encode(picture(), "pbm")), image)

    def test_text_comments_and_maxval(self):
        for data, expected in [
            (b"P1 # bits\n3 1\n01 0", [255, 0, 255]),
            (b"P2\r\n#a\r\n3#b\n 1 15\r\n0 1\t15\r\n", [0, 17, 255]),
            (b"P3 3 1 1000  0 0 0  500 500 500  1000 1000 1000", [0, 128, 255]),
            (b"P5\n# made by hand\n3 1\n100\n\n #", [26, 82, 89]),
            (b"P5 3 1 1023\n\0\4\2\0\xff\xff", [1, 128, 255]),
            (b"Pf\n3 1\n1.0\n" + struct.pack(">3f", -1, 0.2, 7), [0, 51, 255]),
        ]:
            self.assertEqual(self.pixels(data, shape=(3,)).tolist(), expected, data)

    def test_frames_of_differing_sizes_and_kinds(self):
        small, large = support.picture(3, 2), support.picture(200, 40)
        grey_as_colour = np.dstack([large] * 3)
        data = support.encode_pnm([small]) + b"\n" + support.encode_pnm([grey_as_colour]) + b"\n"
        self.assertEqual(self.copy(GREY, data), support.encode_pnm([small, large]))
        self.reject("one frame size", data, "--output-format=y4m")

    def test_damage(self):
        for words, data in [
            ("cut off", b"P5 4 4"),
            ("cut off", b"P2 2 1 9 3"),
            ("width", b"P5 -4 4 255\n"),
            ("width", b"P5 99999999999999999999 4 255\n"),
            ("maxval", b"P5 4 4 0\n"),
            ("too large", b"P6 2000000000 2000000000 65535\n"),
            ("a sample", b"P2 1 1 9 10\n"),
            ("needs WIDTH", b"P7\nHEIGHT 1\nENDHDR\n"),
            ("follows frame 1", b"P5 1 1 255\nxjunk"),
        ]:
            self.reject(words, data)


class Y4m(FormatTest):
    def make(self, pixel_format, *arguments, width=WIDTH):
        images = [support.picture(width, HEIGHT, 3, seed=seed) for seed in range(2)]
        output = ("-pix_fmt", pixel_format, "-strict", "-1", "-f", "yuv4mpegpipe", "-")
        source = ("-f", "ppm_pipe", "-i", "-")
        return ffmpeg(*source, *arguments, *output, stdin=support.encode_pnm(images))

    def test_every_colour_tag_passes_through(self):
        # ffmpeg writes deep subsampled rows short if the width is odd.
        for top, width, names in [
            (VIDEO, WIDTH, "gray yuv411p yuv420p yuv422p yuv444p yuvj420p"),
            ("Copy<yuv16>", 34, "gray10 gray16 yuv420p9 yuv420p10 yuv422p12 yuv444p14 yuv444p16"),
        ]:
            for name in names.split():
                video = self.make(name, width=width)
                copied = self.copy(top, video)
                self.assertEqual(frames_of(copied), frames_of(video), name)
                expected = [tag for tag in tags_of(video) if not tag.startswith("XYSCSS")]
                self.assertEqual(tags_of(copied), expected)

    def test_headers(self):
        frame = bytes(range(17))
        header = b"YUV4MPEG2 H3 W3 X" + b"x" * 100000 + b" F30000:1001 It A10:11"
        video = header + b" C420paldv XCOLORRANGE=FULL\n" + (b"FRAME Ixyz\n" + frame) * 2
        expected = b"YUV4MPEG2 W3 H3 F15000:1001 It A10:11 C420paldv XCOLORRANGE=FULL\nFRAME\n"
        self.assertEqual(self.copy("Halve<yuv>", video), expected + frame)
        bare = b"YUV4MPEG2 W1 H1\nFRAME\nyuv"
        self.assertEqual(tags_of(self.copy(VIDEO, bare))[2:], ["F25:1", "Ip", "A0:0", "C420jpeg"])
        self.assertIn("F2997:200", tags_of(self.copy("Halve<yuv>", video, "--input-rate=29.97")))
        self.assertIn("F24000:1001", tags_of(self.copy(VIDEO, bare, "--output-rate=24000/1001")))

    def test_grey_is_luma(self):
        video = self.make("yuv420p")
        self.write("in.y4m", video)
        luma = [[planes[0]] for planes in support.decode_y4m(video)]
        for copied in (self.copy(GREY, video), self.copy(GREY, b"", "in.y4m")):
            self.assertIn("Cmono", tags_of(copied))
            assert_same(np.array(support.decode_y4m(copied)), np.array(luma))

    def test_colour_honours_the_range(self):
        to_rgb = ("-sws_flags", "neighbor+accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24")
        for name in ("yuv420p", "yuvj422p", "yuv411p", "yuv444p", "yuv444p10", "yuva444p"):
            video = self.make(name, "-vf", "crop=128:8")
            expected = ffmpeg("-i", "-", *to_rgb, "-f", "rawvideo", "-", stdin=video)
            expected = np.frombuffer(expected, np.uint8).reshape(2, 8, 128, 3)
            self.assert_close(self.pixels(video, 3, shape=(2, 8, 128)), expected, 1)

    def test_colour_is_written_as_444(self):
        video = self.encode(picture(3), "y4m")
        self.assertIn("C444", tags_of(video))
        expected = np.array(support.decode_y4m(self.make("yuv444p"))[0])
        self.assert_close(np.array(support.decode_y4m(video)[0]), expected, 1)

    def test_depth_changes_keep_black_and_neutral(self):
        deep = b"YUV4MPEG2 W1 H1 C444p10\nFRAME\n" + struct.pack("<3H", 64, 512, 1023)
        self.assertEqual(frames_of(self.copy(VIDEO, deep)), b"\nFRAME\n\x10\x80\xff")
        widened = self.copy("Copy<yuv16>", self.copy(VIDEO, deep), "--output-format=raw")
        self.assertEqual(struct.unpack("<3H", widened), (4096, 32768, 65280))

    def test_deep_frames_of_an_odd_size(self):
        samples = np.arange(17, dtype="<u2") * 240
        video = b"YUV4MPEG2 W3 H3 C420p12\nFRAME\n" + samples.tobytes()
        self.assertEqual(frames_of(self.copy("Copy<yuv16>", video)), frames_of(video))
        narrowed = self.copy(VIDEO, video, "--output-format=raw")
        self.assertEqual(list(narrowed), list(range(0, 255, 15)))

    def test_deep_chroma_rows_that_lack_a_byte_are_explained(self):
        frame = b"FRAME\n" + bytes(2 * 3 * 2 + 2 * 3)
        video = b"YUV4MPEG2 W3 H2 C420p10\n" + 2 * frame
        self.refuse(1, "drop a byte from each chroma row", *interpreted(VIDEO), stdin=video)

    def test_a_still_survives_as_yuv(self):
        copied = self.copy(VIDEO, opencv_encode(picture(3), ".png"))
        self.assert_close(opencv_decode(copied), picture(3), 1)

    def test_a_video_of_no_frames(self):
        header = b"YUV4MPEG2 W4 H2 F25:1 Ip A1:1 C422\n"
        process = self.call(*interpreted(VIDEO), stdin=header)
        self.assertEqual(process.stdout, header)
        self.assertIn(b"warning: ", process.stderr)

    def test_damage(self):
        whole = b"YUV4MPEG2 W1 H1 Cmono\nFRAME\ny"
        for words, data in [
            ("cut off", b"YUV4MPEG2 W4 H"),
            ("cut off", whole + b"FRA"),
            ("a width and a height", b"YUV4MPEG2 W4\n"),
            ("'W-4'", b"YUV4MPEG2 W-4 H4\n"),
            ("colour tag, 'C440'", b"YUV4MPEG2 W4 H4 C440\n"),
            ("too large", b"YUV4MPEG2 W2147483647 H2147483647 C444p16\nFRAME\n"),
            ("frame 2 does not start with FRAME", whole + b"garbage"),
            ("one frame size", whole + whole),
        ]:
            self.reject(words, data)
        self.reject("one frame size", support.encode_y4m([[picture()]] * 2, "mono"), top="Shrink")


class Conversions(FormatTest):
    def test_grey_equals_opencv(self):
        for lanes, dtype in [(3, np.uint8), (4, np.uint8), (3, np.uint16)]:
            image = picture(lanes, dtype)
            expected = cv2.cvtColor(image[..., :3].copy(), cv2.COLOR_RGB2GRAY)
            assert_same(self.pixels(support.encode_pnm([image]), 1, dtype), expected)
            assert_same(opencv_decode(self.encode(image, "pgm")), expected)

    def test_grey_to_colour(self):
        grey = picture()
        assert_same(opencv_decode(self.encode(grey, "ppm")), np.dstack([grey] * 3))
        opaque = np.dstack([grey] * 3 + [np.full_like(grey, 255)])
        assert_same(self.pixels(opencv_encode(grey, ".png"), 4), opaque)

    def test_depths(self):
        shallow, deep = picture(3), picture(3, np.uint16)
        data = support.encode_pnm([shallow])
        assert_same(self.pixels(data, 3, np.uint16), shallow.astype(np.uint16) * 257)
        assert_same(self.pixels(data, 3, np.float32), shallow / np.float32(255))
        self.assertEqual(self.copy("Copy<float3[][]>", data), data)
        data = support.encode_pnm([deep])
        assert_same(self.pixels(data, 3), np.rint(deep / 257).astype(np.uint8))
        assert_same(self.pixels(data, 3, np.float32), deep / np.float32(65535))
        self.assertEqual(self.copy("Copy<float3[][]>", data), data)


class Headerless(FormatTest):
    def test_plain_items_are_never_taken_for_an_image(self):
        data = b"P5 2 2 255\n1234\0" + opencv_encode(picture(), ".png")[:64]
        self.assertEqual(self.copy(NUMBERS, data), data)
        self.assertEqual(self.copy("Copy<short3>", data[16:76]), data[16:76])

    def test_bits_are_packed(self):
        data = bytes([0b10110001, 0b01111111, 0b10001000])
        self.assertEqual(self.copy("Copy<bit>", data), data)
        every_other = np.packbits(np.unpackbits(np.frombuffer(data, np.uint8))[::2])
        self.assertEqual(self.copy("Halve<bit>", data), every_other.tobytes())

    def test_arrays_take_their_size_from_the_option(self):
        data = bytes(range(48))
        for item, size in [("int[]", "3"), ("double[][]", "3x2"), ("short[][][]", "4x3x2")]:
            self.assertEqual(self.copy(f"Copy<{item}>", data, "--size", size), data)
            self.refuse(2, "need --size", *interpreted(f"Copy<{item}>"), stdin=data)
        self.reject("cut off", data, "--size=5x2")

    def test_yuv_is_420(self):
        image = support.picture(64, 32, 3)
        planes = cv2.cvtColor(image, cv2.COLOR_RGB2YUV_I420)
        self.write("in.yuv", planes.tobytes())
        video = self.copy(VIDEO, b"", "in.yuv", "--size=64x32", "--output-format=y4m")
        self.assertEqual(frames_of(video), b"\nFRAME\n" + planes.tobytes())
        self.assertEqual(self.copy(VIDEO, video, "--output-format=yuv"), planes.tobytes())
        colour = self.pixels(video, 3, shape=(32, 64))
        expected = cv2.cvtColor(np.maximum(planes, 16), cv2.COLOR_YUV2RGB_I420)
        self.assert_close(colour, expected, 1)

    def test_colour_to_yuv_averages_chroma(self):
        full = support.decode_y4m(self.encode(picture(3), "y4m"))[0]
        padded = [np.pad(plane, (0, 1), "edge").astype(float) for plane in full[1:]]
        halves = [cv2.resize(plane, None, fx=0.5, fy=0.5) for plane in padded]
        expected = np.concatenate([plane.ravel() for plane in [full[0], *halves]])
        self.assert_close(np.frombuffer(self.encode(picture(3), "yuv"), np.uint8), expected, 1)


class Detection(FormatTest):
    def test_the_option_then_the_content_then_the_extension(self):
        data = support.encode_pnm([picture()])
        self.write("wrong.PNG", data)
        self.assertEqual(self.copy(GREY, b"", "wrong.PNG"), data)
        arguments = ("wrong.PNG", "--input-format=raw", f"--size={len(data)}x1")
        self.assertEqual(self.copy(GREY, b"", *arguments, "-", "--output-format=raw"), data)
        self.reject("not a Y4M file", b"", "wrong.PNG", "--input-format=y4m")
        self.write("junk.png", "some words")
        self.reject("not a PNG file", b"", "junk.png")

    def test_a_pipe_keeps_the_input_s_format(self):
        self.assertTrue(self.copy(COLOUR, opencv_encode(picture(), ".png")).startswith(b"\x89PNG"))
        grey = support.encode_pnm([picture()])
        self.assertTrue(self.copy(COLOUR, grey).startswith(b"P6"))
        self.assertTrue(self.copy("Copy<uchar4[][]>", grey).startswith(b"P7"))

    def test_what_cannot_be_read(self):
        self.reject("standard input is empty", b"")
        self.reject("is a directory", b"", ".")
        self.reject("No such file", b"", "absent.png")
        self.reject("--size", b"some words")
        self.write("in.png", opencv_encode(picture(), ".png"))
        self.reject("PNG cannot hold items of type int", b"", "in.png", top=NUMBERS)
        self.refuse(2, "unknown format 'pgn'", *interpreted(GREY), "in.png", "out.pgn")

    def test_an_archive_gets_advice(self):
        self.refuse(2, "use a .npy file", *interpreted(GREY), "-", "o.npz")
        self.assertEqual(self.names(), [])

""".npy, text and CSV, against NumPy."""

import io
import os
import pty

import numpy as np

import support
from harness import NUMBERS, FolderTest, built, integers, interpreted, limit_files
from support import assert_same, decode_raw, encode_raw

READING = np.dtype([("id", "<i4"), ("level", "<f4"), ("ok", "?")])
TRACK = np.dtype([("kind", "u1"), ("place", "<f4", 2), ("phase", "<c8"), ("readings", READING, 2)])
READINGS = np.array([(1, 0.5, True), (-2, 1e-3, False)], READING)


def npy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, np.asarray(array), version)
    return file.getvalue()


def load(data):
    file = io.BytesIO(data)
    array = np.load(file)
    assert not file.read(), "bytes follow the array"
    return array


def counting(*shape, dtype=np.float32):
    return np.arange(np.prod(shape)).reshape(shape).astype(dtype)


class Npy(FolderTest):
    def assert_equal(self, data, expected):
        array = load(data)
        self.assertEqual((array.dtype, array.shape), (expected.dtype, expected.shape))
        self.assertEqual(array.tobytes(), expected.tobytes())

    def reject(self, words, item, data):
        command = interpreted(f"Copy<{item}>")
        return self.refuse(1, words, *command, "--output-format=raw", stdin=data).stdout

    def test_every_kind_of_item(self):
        tracks = np.zeros(3, TRACK)
        tracks["kind"], tracks["phase"], tracks["readings"] = [1, 2, 3], 1 - 2j, READINGS
        for item, array in [
            ("float", counting(1)),
            ("ulong", np.array([2**64 - 1], np.uint64)),
            ("boolean", np.array([True, False])),
            ("complex", counting(5, dtype=np.complex64) * np.complex64(1 + 2j)),
            ("short3", counting(4, 3, dtype=np.int16)),
            ("double2[2][3]", counting(4, 2, 3, 2, dtype=np.float64)),
            ("Track", tracks),
            ("int[]", counting(7, dtype=np.int32)),
            ("int[]", counting(2, 0, dtype=np.int32)),
            ("complex[]", counting(3, 2, dtype=np.complex64)),
            ("uchar[][]", counting(1, 4, 5, dtype=np.uint8)),
            ("float3[][]", counting(4, 5, 3)),
            ("char[][][]", counting(2, 3, 4, 5, dtype=np.int8)),
            ("Reading[]", READINGS),
        ]:
            with self.subTest(item):
                self.assert_equal(self.relay(item, stdin=npy(array)), array)
                self.write("in.npy", npy(array))
                self.relay(item, "in.npy", "out.npy")
                self.assert_equal(self.read("out.npy"), array)
                self.assertEqual(self.relay(item, "in.npy", "--output-format=raw"), array.tobytes())

    def test_versions_orders_and_dtypes(self):
        array = counting(2, 3, 4)
        for data in [
            npy(array, (2, 0)),
            npy(array, (3, 0)),
            npy(np.asfortranarray(array)),
            npy(np.asfortranarray(array.astype(">f8"))),
            npy(array[0]) + npy(array[1:]),
            *(npy(array.astype(dtype)) for dtype in (">f4", "f2", "i1", ">u2", "i8")),
        ]:
            self.assert_equal(self.relay("float4[3]", stdin=data), array)
            self.assertEqual(
                self.relay("float[][]", "--output-format=raw", stdin=data), array.tobytes()
            )

    def test_conversions(self):
        pairs, column = counting(3, 2), counting(3)
        shuffled = np.dtype(
            [("ok", "?"), ("more", "f8"), ("level", ">f8"), ("id", "i2")], align=True
        )
        renamed = np.array([(True, 9, 0.5, 1), (False, 9, 1e-3, -2)], shuffled)
        halves = np.array([6e-8, -65504, np.inf, -0.0], np.float16)
        for item, array, expected in [
            ("complex", pairs, pairs.view(np.complex64).ravel()),
            ("complex", column, column.astype(np.complex64)),
            ("complex", np.array([0.1 - 3j], ">c16"), np.complex64([0.1 - 3j])),
            ("float2", pairs.view(np.complex64).ravel(), pairs),
            ("float", column[:, None], column),
            ("float", halves, halves.astype(np.float32)),
            ("float", 2.5, np.float32([2.5])),
            ("uchar", [0.0, 255.0], np.uint8([0, 255])),
            ("Reading", renamed, READINGS),
            ("Reading", [[1, 0.5, 1], [-2, 1e-3, 0]], READINGS),
        ]:
            with self.subTest(item):
                self.assert_equal(self.relay(item, stdin=npy(array)), expected)

    def test_images_are_not_scaled(self):
        image = support.picture(9, 4, 3)
        still = support.encode_pnm([image])
        self.assert_equal(self.relay("uchar3[][]", "--output-format=npy", stdin=still), image)
        self.assertEqual(self.relay("uchar3[][]", "--output-format=ppm", stdin=npy(image)), still)
        self.assert_equal(self.relay("float3[][]", stdin=npy(image)), image.astype(np.float32))
        clip = support.encode_y4m([[image[..., 0]]], "mono")
        self.assert_equal(
            self.relay("uchar[][]", "--output-format=npy", stdin=clip), image[None, ..., 0]
        )
        self.refuse(
            1, "one shape", *interpreted("Shrink"), "-", "out.npy", stdin=npy(np.zeros((2, 3, 4)))
        )
        self.assert_equal(self.read("out.npy"), np.zeros((1, 3, 4), np.uint8))

    def test_what_does_not_fit(self):
        self.assertEqual(self.reject("item 2 holds 1.5", "int", npy([7, 1.5])), integers(7))
        self.reject("256, which is not a value of type uchar", "uchar[][]", npy([[1, 256]]))
        self.reject(
            "shape is (3, 2), and N items of type float need (N,)", "float", npy(counting(3, 2))
        )
        self.reject("need (N, height, width, 3)", "uchar3[][]", npy(counting(3, 2)))
        self.reject("has 2 numbers", "float", npy([1j]))
        self.reject("cannot hold", "yuv", npy(counting(3, 2)))
        for array in (["words"], [None], np.array([1], "M8[s]")):
            self.reject("is not supported", "float", npy(array))

    def test_damage(self):
        data = npy(counting(5, dtype=np.int32))
        self.assertEqual(self.reject("cut off", "int", data[:-4]), integers(0, 1, 2, 3))
        self.assertEqual(self.reject("cut off", "long", data[:-5]), encode_raw(np.arange(3)))
        self.reject("cut off", "int[]", data[:-1])
        self.reject("cut off", "float2", npy(np.asfortranarray(counting(3, 2)))[:-1])
        self.reject("inside its header", "int", data[:40])
        self.reject("more data follows", "int", data + b"junk")
        self.reject("version 9", "int", data[:6] + b"\x09" + data[7:])
        for old, new in [
            (b"shape", b"shope"),
            (b"(5,)", b"(-5)"),
            (b"}", b" "),
            (b"False", b"None "),
        ]:
            self.reject("damaged .npy", "int", data.replace(old, new))

    def test_the_header_counts_the_items_before_a_failure(self):
        array = counting(1000, dtype=np.int32)
        self.refuse(1, "cut off", *built(NUMBERS), "-", "out.npy", stdin=npy(array)[:-1])
        self.assert_equal(self.read("out.npy"), array[:-1])
        process = self.start(*interpreted(NUMBERS), "-", "out.npy", preexec_fn=limit_files)
        self.assertIn(b"File too large", process.communicate(npy(array))[1])
        self.assert_equal(self.read("out.npy"), array[: (3001 - 128) // 4])
        self.call(*built(NUMBERS), "-", "out.npy")
        self.assert_equal(self.read("out.npy"), array[:0])

    def test_a_built_program_knows_its_types(self):
        data = self.call(
            *built("Copy<Track>"), "--output-format=npy", stdin=bytes(TRACK.itemsize)
        ).stdout
        self.assert_equal(data, np.zeros(1, TRACK))


class Text(FolderTest):
    def parse(self, item, text):
        self.write("in.csv", text)
        return self.relay(item, "in.csv", "--output-format=raw")

    def test_floats_read_back_exactly(self):
        for item, dtype in [("float", np.float32), ("double", np.float64)]:
            values = np.frombuffer(np.random.default_rng(1).bytes(16000), dtype)
            limits = np.finfo(dtype)
            edges = [0.1, -0.0, np.inf, limits.max, limits.smallest_subnormal, 7.038531e-26]
            values = np.concatenate([np.array(edges, dtype), values[~np.isnan(values)]])
            text = self.relay(item, "--output-format=txt", stdin=encode_raw(values))
            self.assertTrue(text.startswith(b"0.1\n-0\ninf\n"))
            assert_same(np.loadtxt(io.BytesIO(text)).astype(dtype), values)
            assert_same(decode_raw(self.parse(item, text), dtype), values)

    def test_columns(self):
        data = READINGS.tobytes()
        self.assertEqual(
            self.relay("Reading", "--output-format=csv", stdin=data), b"1,0.5,1\n-2,0.001,0\n"
        )
        for item, text in [
            ("complex[2]", b"1 -2.5 nan 4\n"),
            ("long2", b"-9223372036854775808 9223372036854775807\n"),
            ("ulong", b"18446744073709551615\n"),
            ("bit", b"1\n0\n1\n"),
        ]:
            self.assertEqual(self.relay(item, "--input-format=txt", stdin=text), text)

    def test_files_as_people_save_them(self):
        for text in [
            "1 0.5 1\n-2\t1e-3   0",
            "\ufeffid,level,ok\r\n1,0.5,TRUE\r\n\r\n-2,0.001,false\r\n,,\r\n",
            "1, .5, 1,\r-2, +0.001, 0,\r",
            "sep=;\nNummer;Pegel (dB);gut\n1;0,5;1\n-2;0,001;0\n",
            '"1","0.5","1"\n"-2","0.001","0"\n',
            "# made by NumPy\n1.000e+00 5.0e-01 1.0\n\n-2.0 1e-3 0 # the last\n",
            ',OK,note,Level,id\n0,True,"a, b",0.5,1\n1,False,,0.001,-2\n',
            "the note\tok\tlevel\tid\nsome words\t1\t0.5\t1\nmore\t0\t0.001\t-2\n",
            "id\tlevel\tok\r\n1\t0.5\t1\r\n-2\t0.001\t0\r\n".encode("utf-16"),
            "sep=;\r\nid;level;ok;année\r\n1;0,5;1;été\r\n-2;0,001;0;\r\n".encode("cp1252"),
            "\ufeff番号1,通道2,通道3\n1,0.5,1\n-2,0.001,0\n".encode("utf-16-be"),
            "# mesuré à 20 °C\n\n \t\n(id),[dB],_ok\n1,0.5,1\n-2,0.001,0\n\n\n",
            "note,id,level,ok\nwet; cold,1,0.5,1\nsee #3,-2,0.001,0 # a, b\n# the end\n",
            "note\tid\tlevel\tok\nwet, cold\t1\t0.5\t1\na; b\t-2\t0.001\t0\n",
            "#,ok,level,id\n1,1,0.5,1\n2,0,0.001,-2\n",
            "Item #;ok;level;id\n1;1;0,5;1\n2;0;0,001;-2\n",
        ]:
            with self.subTest(text):
                self.assertEqual(self.parse("Reading", text), READINGS.tobytes())

    def test_numpy_s_complex_numbers(self):
        values, file = np.complex64([1.5 - 2e-7j, -3 + 4j]), io.BytesIO()
        np.savetxt(file, values)
        self.assertEqual(self.parse("complex", file.getvalue()), values.tobytes())

    def test_an_error_names_its_line(self):
        for item, text, words in [
            ("int", "1\r\n\r\nabc\r\n", "line 3: 'abc' is not a number"),
            ("int", "1x\n", "line 1: '1x' is not a number"),
            ("int", "1\n2.5\n", "line 2: 2.5 is not a value of type int"),
            ("uchar", "-1\n", "line 1: -1 is not a value of type uchar"),
            ("bit", "2\n", "line 1: 2 is not a value of type bit"),
            ("float", "1e39\n", "line 1: 1e39 is not a value of type float"),
            ("float", "x\n1,5\n", "line 2: it has 2 columns"),
            ("float", "1\n#N/A\n", "line 2: '#N/A' is not a number"),
            (
                "float3",
                "1,2,3\n4,5\n",
                "line 2: it has 2 columns, and an item of type float3 has 3",
            ),
            ("float3", "1,,3\n", "line 1: column 2 is empty"),
            ("Reading", "x\tid\tlevel\tok\n1\t\t1\t1\n", "line 2: it has 3 columns"),
            ("float", "\u22121.5\n2\n", "line 1: '\u22121.5' is not a number"),
            ("float", "\u22121.5\n2\n".encode("utf-16"), "line 1: '\u22121.5' is not a number"),
            ("float", "\xa01\n2\n", "line 1: '\xa01' is not a number"),
            ("float", "$5\n2\n", "line 1: '$5' is not a number"),
            ("float", "(5)\n2\n", "line 1: '(5)' is not a number"),
            ("float", "NA\n2\n", "line 1: 'NA' is not a number"),
            (
                "Reading",
                "level,id,okay\n1,2,1\n",
                "line 1: the header names the field 'id', but not 'ok'",
            ),
            ("int", "1\n2\n".encode("utf-16-le"), "line 1: this is binary data"),
            ("int", "1\n\0\0\0", "line 2: this is binary data"),
        ]:
            with self.subTest(text):
                self.write("in.txt", text)
                self.refuse(
                    1, f"in.txt: {words}", *interpreted(f"Copy<{item}>"), "in.txt", "out.txt"
                )
        self.assertEqual(self.read("out.txt"), b"1\n")

    def test_a_failed_write_leaves_whole_lines(self):
        process = self.start(*interpreted(NUMBERS), "-", "out.txt", preexec_fn=limit_files)
        self.assertIn(b"File too large", process.communicate(integers(*[123456] * 1000))[1])
        self.assertRegex(self.read("out.txt"), rb"\A(123456\n)+\Z")

    def test_lines_do_not_wait_for_later_ones(self):
        process = self.start(*built(NUMBERS), "--input-format=txt", "--batch=1")
        for sent, expected in [(b"1\r", b"1\n"), (b"\n2\n\n3", b"2\n"), (b"4\n", b"34\n")]:
            process.stdin.write(sent)
            self.assertEqual(self.receive(process, len(expected)), expected)

    def test_a_terminal_may_show_text(self):
        self.write("in.txt", "12\n")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start(*built(NUMBERS), "in.txt", stdout=terminal).wait(), 0)
        self.assertEqual(os.read(screen, 2), b"12")

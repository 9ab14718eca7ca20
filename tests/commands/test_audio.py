"""WAV, FLAC, Ogg and IQ, and the rates that they carry, against SciPy, ffmpeg and NumPy."""

import io
import signal
import struct
import time

import numpy as np
from scipy.io import wavfile

import support
from harness import FolderTest, built, ffmpeg, interpreted, limit_files
from support import assert_same, decode_raw, encode_raw

RATE = 22050
MONO = "Copy<float>"


def sound(frames=301, channels=1, dtype=np.int16):
    """Noise that begins with the least and the greatest value of its type."""
    shape = (frames, channels) if channels > 1 else (frames,)
    random = np.random.default_rng(frames)
    if np.issubdtype(dtype, np.floating):
        return random.uniform(-1, 1, shape).astype(dtype)
    limits = np.iinfo(dtype)
    samples = random.integers(limits.min, limits.max, shape, dtype)
    samples[0], samples[1] = limits.min, limits.max
    return samples


def tone(frames):
    return np.rint(9000 * np.sin(np.arange(frames) * 0.07) + sound(frames) / 300).astype(np.int16)


def as_floats(samples):
    return (samples / 32768).astype(np.float32)


def wav(samples, rate=RATE):
    file = io.BytesIO()
    wavfile.write(file, rate, samples)
    return file.getvalue()


def with_length(data, length):
    """A WAV file of SciPy's, as a writer that cannot go back would leave it."""
    riff = struct.pack("<I", min(length + 36, 0xFFFFFFFF))
    return data[:4] + riff + data[8:40] + struct.pack("<I", length) + data[44:]


class AudioTest(FolderTest):
    def samples(self, item, data, *arguments, dtype=np.float32):
        """What a stream receives, which must be the same from a pipe and from a file."""
        self.write("input", data)
        piped = self.relay(item, "--output-format=raw", *arguments, stdin=data)
        self.assertEqual(self.relay(item, "--output-format=raw", *arguments, "input"), piped)
        return decode_raw(piped, dtype)

    def convert(self, samples, name, *arguments):
        """The file that ffmpeg makes of these samples."""
        ffmpeg("-i", "-", *arguments, "-y", self.folder / name, stdin=wav(samples))
        return self.read(name)

    def decode(self, data, dtype=np.float32):
        form = {np.float32: "f32le", np.int16: "s16le", np.int32: "s32le"}[dtype]
        self.write("decoded", data)
        return decode_raw(ffmpeg("-i", self.folder / "decoded", "-f", form, "-"), dtype)

    def assert_sounds_like(self, floats, samples):
        """The difference is 30 dB down."""
        self.assertLess(np.std(floats - as_floats(samples)), np.std(as_floats(samples)) / 30)

    def reject(self, words, data, *arguments, top=MONO):
        """Returns the floats that were delivered before the error."""
        command = (*interpreted(top), "--output-format=raw", *arguments)
        self.write("input", data)
        piped = self.refuse(1, words, *command, stdin=data).stdout
        self.assertEqual(self.refuse(1, words, *command, "input").stdout, piped)
        return decode_raw(piped, np.float32)


class Wav(AudioTest):
    def test_every_depth_reads_as_floats_below_one(self):
        for dtype, zero, scale in [
            (np.uint8, 128, 2**7),
            (np.int16, 0, 2**15),
            (np.int32, 0, 2**31),
        ]:
            samples = sound(dtype=dtype)
            exact = (samples.astype(float) - zero) / scale
            floats = np.minimum(exact, 1 - 2**-24).astype(np.float32)
            assert_same(self.samples("float", wav(samples)), floats)
            assert_same(self.samples("double", wav(samples), dtype=np.float64), exact)
        for dtype in (np.float32, np.float64):
            loud = 3 * sound(dtype=dtype)
            assert_same(self.samples("float", wav(loud)), loud.astype(np.float32))

    def test_what_ffmpeg_writes(self):
        samples = sound(2000, 2, np.int32)
        for arguments in [
            ("-c:a", "pcm_s24le", "-metadata", "title=odd"),
            ("-c:a", "pcm_f32le"),
            ("-rf64", "always"),
            ("-c:a", "pcm_mulaw"),
        ]:
            with self.subTest(arguments):
                data = self.convert(samples, "in.wav", *arguments)
                expected = self.decode(data)
                assert_same(self.samples("float2", data), expected)
                piped = ffmpeg("-i", "-", *arguments, "-f", "wav", "-", stdin=wav(samples))
                assert_same(self.samples("float2", piped), expected)

    def test_lengths_that_are_not_known(self):
        samples = sound()
        for length in (0, 0x7FFFF000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF):
            data = with_length(wav(samples), length)
            assert_same(self.samples("short", data, dtype=np.int16), samples)

    def test_chunks_around_the_data_are_not_samples(self):
        for samples in (sound(), sound()[:0]):
            data = wav(samples)
            body = b"WAVEJUNK\3\0\0\0abc\0" + data[12:] + b"LIST\4\0\0\0INFO"
            self.write("in.wav", b"RIFF" + struct.pack("<I", len(body)) + body)
            self.assertEqual(self.call(*interpreted(MONO), "in.wav", "out.wav").stdout, b"")
            self.assertEqual(self.read("out.wav"), data)

    def test_channels(self):
        stereo, mono = sound(channels=2), sound()
        for item in ("float2", "complex", "float[2]"):
            assert_same(self.samples(item, wav(stereo)), as_floats(stereo).ravel())
        assert_same(self.samples("float", wav(stereo)), as_floats(stereo.mean(axis=1)))
        mixed = np.rint(stereo.mean(axis=1)).astype(np.int16)
        assert_same(self.samples("short", wav(stereo), dtype=np.int16), mixed)
        assert_same(self.samples("float2", wav(mono)), as_floats(mono).repeat(2))
        self.reject("2 channels, and items of type float3 need 3", wav(stereo), top="Copy<float3>")
        self.reject("1 channel,", wav(mono), top="Copy<complex>")
        self.reject("type bit", wav(mono), top="Copy<bit>")
        self.refuse(
            2, "cannot hold items of type boolean", *interpreted("Copy<boolean>"), "-", "a.wav"
        )

    def test_integers_span_their_range(self):
        samples = sound()
        assert_same(
            self.samples("int", wav(samples), dtype=np.int32), samples.astype(np.int32) << 16
        )
        expected = np.rint(samples / 256 + 128).clip(0, 255).astype(np.uint8)
        assert_same(self.samples("uchar", wav(samples), dtype=np.uint8), expected)

    def test_a_copy_keeps_the_depth(self):
        for item, samples in [
            ("float", sound()),
            ("float2", sound(channels=2, dtype=np.float32)),
            ("double", sound(dtype=np.int32)),
            ("uchar", sound(dtype=np.uint8)),
            ("float[6]", sound(channels=6)),
        ]:
            self.relay(item, "-", "out.WAV", stdin=wav(samples))
            rate, copied = wavfile.read(self.folder / "out.WAV")
            self.assertEqual(rate, RATE)
            assert_same(copied, samples)
        deep = self.convert(sound(dtype=np.int32), "in.wav", "-c:a", "pcm_s24le")
        self.relay("float", "in.wav", "out.wav")
        self.assertEqual(len(self.read("out.wav")), 44 + 3 * 301 + 1)
        assert_same(wavfile.read(self.folder / "out.wav")[1], self.decode(deep, np.int32))

    def test_output_is_clipped_and_rounded(self):
        values = np.tile(np.float32([0, 1, -1, 1.5, -40, np.inf, np.nan, 0.3, -0.7]), 20)
        command = (*interpreted(MONO), "--output-rate=8k", "-", "out.wav")
        for bits, dtype in [(8, np.uint8), (16, np.int16), (24, np.int32), (32, np.int32)]:
            process = self.call(*command, "--output-depth", bits, stdin=encode_raw(values))
            self.assertRegex(process.stderr, b"warning: out.wav: 60 samples .* clipped")
            scale = 2 ** (bits - 1)
            levels = np.rint(np.nan_to_num(values).astype(float) * scale).clip(-scale, scale - 1)
            expected = (
                levels + 128 if bits == 8 else levels * 256 if bits == 24 else levels
            ).astype(dtype)
            assert_same(wavfile.read(self.folder / "out.wav")[1], expected)
        self.call(*command, stdin=encode_raw(values))
        assert_same(wavfile.read(self.folder / "out.wav")[1], values)

    def test_a_pipe_gets_wav_and_a_redirected_file_its_length(self):
        samples = sound(channels=2)
        assert_same(
            self.decode(self.relay("float2", stdin=wav(samples)), np.int16), samples.ravel()
        )
        self.write("in.wav", wav(samples))
        with open(self.folder / "out", "wb") as file:
            self.assertEqual(
                self.start(*interpreted("Copy<float2>"), "in.wav", stdout=file).wait(), 0
            )
        self.assertEqual(self.read("out"), wav(samples))

    def test_an_unknown_extension_is_raw(self):
        self.relay("short", "-", "out.pcm", stdin=wav(sound()))
        self.assertEqual(self.read("out.pcm"), encode_raw(sound()))

    def test_damage(self):
        data, whole = wav(sound()), as_floats(sound())
        assert_same(self.reject("cut off", data[:-3]), whole[:-2])
        assert_same(self.reject("cut off", data[:-2]), whole[:-1])
        assert_same(self.reject("cut off", with_length(data, 0xFFFFFFFF)[:-1]), whole[:-1])
        for length in (12, 30, 43):
            self.reject("inside its header", data[:length])
        self.reject("0 channels", data[:22] + b"\0\0" + data[24:])
        self.reject("no format precedes", data[:12] + data[36:])
        self.write("odd.wav", data[:20] + b"\x99\x99" + data[22:])
        self.refuse(1, "cannot be read as WAV", *interpreted(MONO), "odd.wav")
        self.refuse(1, "not from a pipe", *interpreted(MONO), stdin=self.read("odd.wav"))
        coded = self.convert(sound(), "in.wav", "-c:a", "pcm_alaw")
        assert_same(self.reject("inside item 300", coded[:-3]), self.decode(coded)[:299])
        # libsndfile takes the last chunk's length for a step back.
        circle = b"RIFF\xff\xff\xff\xffWAVEfmt " + bytes.fromhex(
            "28000000feff0300401f0000c05d00000300080016000800"
            "0b0000000700000000001000800000aa00389b714c49535438ff"
        )
        self.reject("cannot be read as WAV", circle)
        self.reject("not a WAV file", b"some words here", "--input-format=wav")
        self.reject("is empty", b"", "--input-format=wav")

    def test_the_header_tells_of_the_items_before_a_failure(self):
        samples = sound(2000, 2)
        command = (*interpreted("Copy<float2>"), "-", "out.wav")
        self.refuse(1, "cut off", *command, stdin=wav(samples)[:-5])
        self.assertEqual(self.read("out.wav"), wav(samples[:-2]))
        process = self.start(*command, preexec_fn=limit_files)
        self.assertIn(b"File too large", process.communicate(wav(samples))[1])
        kept = wav(samples[: (3001 - 44) // 4])
        self.assertEqual((process.returncode, self.read("out.wav")), (1, kept))
        self.refuse(1, "cut off", *command, stdin=wav(samples)[:45])
        self.assertEqual((self.names(), self.read("out.wav")), (["out.wav"], kept))


class Coded(AudioTest):
    def test_flac_is_lossless(self):
        for samples, item in [(sound(5000, 2), "short2"), (sound(dtype=np.int32) & -256, "int")]:
            dtype = samples.dtype.type
            for data in [
                self.convert(samples, "in.flac"),
                ffmpeg("-i", "-", "-f", "flac", "-", stdin=wav(samples)),
            ]:
                assert_same(self.samples(item, data, dtype=dtype), samples.ravel())
            self.relay(item, "in.flac", "out.flac")
            for data in (self.read("out.flac"), self.relay(item, "in.flac")):
                self.assertTrue(data.startswith(b"fLaC"))
                assert_same(self.decode(data, dtype), samples.ravel())
            fields = int.from_bytes(self.read("out.flac")[18:26], "big")
            self.assertEqual((fields >> 44, fields % 2**36), (RATE, len(samples)))

    def test_ogg(self):
        samples = tone(30000)
        data = self.convert(samples, "in.ogg", "-c:a", "libvorbis")
        expected = decode_raw(
            ffmpeg("-c:a", "libvorbis", "-i", "-", "-f", "f32le", "-", stdin=data), "f4"
        )
        self.assert_close(self.samples("float", data)[:29000], expected[:29000], 1e-4)
        self.assertEqual(len(self.samples("float", data)), len(samples))
        self.relay("float", "-", "out.ogg", stdin=wav(samples))
        for data in (self.read("out.ogg"), self.relay("float", "in.ogg")):
            self.assertTrue(data.startswith(b"OggS"))
            self.assert_sounds_like(self.decode(data)[:29000], samples[:29000])

    def test_surround_channels_keep_their_speakers_in_ogg(self):
        for channels in range(3, 9) if support.LARGE else (3, 6, 8):
            hertz = 20 + 10 * np.arange(channels)  # low enough for the subwoofer
            samples = np.sin(np.outer(np.arange(8820), 2 * np.pi * hertz / 44100), dtype="f4") / 2
            self.relay(f"float[{channels}]", "-", "out.ogg", stdin=wav(samples, 44100))
            data = self.read("out.ogg")
            for decoded in (self.decode(data), self.samples(f"float[{channels}]", data)):
                likeness = decoded.reshape(-1, channels)[:8000].T @ samples[:8000]
                self.assertEqual(list(likeness.argmax(axis=1)), list(range(channels)))

    def test_no_items_make_a_valid_file(self):
        for name in ("out.flac", "out.ogg"):
            self.call(*interpreted(MONO), "-", name, stdin=wav(sound()[:0]))
            process = self.call(*interpreted(MONO), name, "out.raw")
            self.assertIn(b"has no items", process.stderr)

    def test_damage(self):
        samples = tone(60000)
        flac, ogg = (
            self.convert(samples, "in.flac"),
            self.convert(samples, "in.ogg", "-c:a", "libvorbis"),
        )
        middle = len(flac) // 2
        for data in (flac[:middle], flac[:middle] + bytes(50) + flac[middle + 50 :]):
            delivered = self.reject("cut off or damaged", data)
            self.assertGreater(len(delivered), 10000)
            assert_same(delivered, as_floats(samples[: len(delivered)]))
        self.assertGreater(len(self.reject("cut off", ogg[:-100])), 10000)
        self.reject(
            "several Ogg streams", ogg + self.convert(samples, "b.ogg", "-c:a", "libvorbis")
        )
        for data in (flac[:30], ogg[:100]):
            self.reject("cannot be read as", data)

    def test_what_they_cannot_hold(self):
        for item, words, *arguments in [
            ("float[9]", "cannot hold", "a.flac", "--output-rate=8000"),
            ("float", "holds 1 to 655350", "a.flac", "--output-rate=2.4M"),
            ("float", "multiples of 10", "a.flac", "--output-rate=96001"),
            ("float", "8, 16 or 24", "a.flac", "--output-rate=8000", "--output-depth=float"),
        ]:
            self.refuse(2, words, *interpreted(f"Copy<{item}>"), "-", *arguments)
        self.assertEqual(self.names(), [])

    def test_only_they_need_libsndfile(self):
        self.write("broken/libsndfile.so.1", "not a library")
        environment = {"LD_LIBRARY_PATH": str(self.folder / "broken")}
        command, options = built(MONO), {"stdin": wav(sound()), "environment": environment}
        self.call(*command, "-", "out.wav", **options)
        self.assertEqual(self.read("out.wav"), wav(sound()))
        self.refuse(1, "needs libsndfile", *command, "-", "out.flac", **options)


class Iq(AudioTest):
    def test_each_kind_in_and_out(self):
        for extension, dtype, zero, scale in [
            ("cu8", np.uint8, 127.5, 128),
            ("cs8", np.int8, 0, 128),
            ("CS16", np.int16, 0, 32768),
            ("cf32", np.float32, 0, 1),
        ]:
            samples = sound(9001, 2, dtype).ravel()
            expected = ((samples.astype(float) - zero) / scale).astype(np.float32)
            self.write(f"in.{extension}", encode_raw(samples))
            self.relay("complex", f"in.{extension}", "middle.raw")
            assert_same(decode_raw(self.read("middle.raw"), np.float32), expected)
            self.relay("complex", "middle.raw", f"out.{extension}")
            self.assertEqual(self.read(f"out.{extension}"), encode_raw(samples))

    def test_bytes_stay_bytes(self):
        data = bytes(range(256))
        self.assertEqual(
            self.samples("uchar2", data, "--input-format=cu8", dtype="u1").tobytes(), data
        )
        signed = self.samples("char2", data, "--input-format=cu8", dtype=np.int8)
        self.assertEqual(signed.tolist(), list(range(-128, 128)))

    def test_misuse(self):
        delivered = self.reject(
            "inside item 3", bytes(5), "--input-format=cs8", top="Copy<complex>"
        )
        self.assertEqual(len(delivered), 4)
        self.refuse(2, "IQ cannot hold items of type float", *interpreted(MONO), "-", "out.cf32")
        process = self.call(*interpreted(MONO), "--input-format=cs8", stdin=bytes([64, 0]))
        self.assertEqual(process.stdout, struct.pack("<f", 0.25))
        self.assertIn(b"I and Q were averaged", process.stderr)


class Rates(AudioTest):
    def rate(self, top, data, *arguments):
        self.call(*interpreted(top), *arguments, "-", "out.wav", stdin=data)
        return wavfile.read(self.folder / "out.wav")[0]

    def test_the_graph_s_ratio_and_the_options(self):
        data = wav(sound(), 48000)
        self.assertEqual(self.rate("Halve<float>", data), 24000)
        self.assertEqual(self.rate("Halve<float>", data, "--output-rate=100"), 100)
        arguments = ("--input-format=cu8", "--input-rate=2.4M")
        self.assertEqual(self.rate("Halve<complex>", bytes(8), *arguments), 1200000)
        self.assertEqual(self.rate("Positive", data, "--output-rate=100"), 100)

    def test_an_unknown_rate_is_refused(self):
        self.write("out.wav", "earlier")
        self.refuse(2, "give --input-rate", *interpreted(MONO), "-", "out.wav", stdin=bytes(4))
        self.refuse(
            2, "dynamic rates", *interpreted("Positive"), "-", "out.wav", stdin=wav(sound())
        )
        self.refuse(2, "give --output-rate", *interpreted("Count"), "out.wav")
        self.assertEqual((self.names(), self.read("out.wav")), (["out.wav"], b"earlier"))

    def test_the_program_reads_the_rate(self):
        for command in (interpreted("Rate"), built("Rate")):
            output = self.call(*command, "--output-format=txt", stdin=wav(sound(2))).stdout
            self.assertEqual(output, b"22050\n22050\n")
            output = self.call(*command, "--input-rate=12.5", stdin=bytes(4)).stdout
            self.assertEqual(output, struct.pack("<f", 12.5))
            self.refuse(2, "give --input-rate", *command, stdin=bytes(4))


class LivePipes(AudioTest):
    def test_wav_items_do_not_wait_for_later_ones(self):
        samples = sound(4)
        data = with_length(wav(samples), 0x80000000)
        process = self.start(*built(MONO), "--batch=1")
        for sent, expected in [
            (data[:47], with_length(data, 0xFFFFFFFF)[:46]),
            (data[47:], data[46:]),
        ]:
            process.stdin.write(sent)
            self.assertEqual(self.receive(process, len(expected)), expected)

    def test_coded_items_do_not_wait_for_the_end(self):
        samples = tone(20480)
        for arguments in [
            ("-f", "flac", "-frame_size", "4096"),
            ("-f", "ogg", "-c:a", "libvorbis"),
        ]:
            with self.subTest(arguments):
                process = self.start(*built(MONO), "--output-format=raw")
                process.stdin.write(ffmpeg("-i", "-", *arguments, "-", stdin=wav(samples)))
                received = decode_raw(self.receive(process, 4 * len(samples)), np.float32)
                self.assert_sounds_like(received, samples)

    def test_a_signal_completes_the_header(self):
        data = wav(sound())
        process = self.start(*built(MONO), "-", "out.wav")
        process.stdin.write(with_length(data, 0xFFFFFFFF) + b"\0")
        while not any(path.stat().st_size == len(data) for path in self.folder.glob(".*")):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertEqual((process.wait(support.TIMEOUT), process.stderr.read()), (0, b""))
        self.assertEqual(self.read("out.wav"), data)

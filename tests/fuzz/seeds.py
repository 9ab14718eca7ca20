"""seeds.py TARGET FOLDER: writes a fuzzer's first inputs into FOLDER, and its words to FOLDER.dict.

The first bytes of each input are those that the head of tests/fuzz/TARGET_fuzzer.c describes.
"""

import io
import re
import struct
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
RANDOM = np.random.default_rng(1)
# The third byte of a reader's input: see reading.h.
WAYS = (16, 17, 18, 20, 24, 27, 0)


def files(*patterns: str) -> list[Path]:
    return sorted(path for pattern in patterns for path in ROOT.glob(pattern))


def noise(size: int) -> bytes:
    return RANDOM.bytes(size)


def source() -> Iterator[bytes]:
    for path in files("tests/**/*.hs", "tests/**/*.str", "programs/**/*.hs", "programs/**/*.str"):
        yield bytes([path.suffix == ".str"]) + path.read_bytes()
    for path in files("spec/*.md", "docs/*.md"):
        for example in re.findall(rb"```hs\n(.*?)```", path.read_bytes(), re.DOTALL):
            yield b"\0" + example
    for path in files("stdlib/**/*.hs"):
        for chain in re.findall(rb"// Example: (.*)", path.read_bytes()):
            yield bytes([2 + 3 * RANDOM.integers(1, 4)]) + chain
    for chain in (b"LowPass(0.1, 31) | Decimate(2)", b"Identity<float> | Gain(2)"):
        yield bytes([2 + 3 * 5]) + chain
    yield b'\0import "other"; int -> int pipeline P { add F; }\f' + (
        b"int -> int filter F { work pop 1 push 1 { push(pop()); } }"
    )
    yield b'\1void -> void filter F { float[2] t = init_array_1D_float("other", 2); work {} }\f1 2'


def saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def npy(array: Any, version: int = 1) -> bytes:
    file = io.BytesIO()
    write: Callable[..., None] = np.lib.format.write_array
    write(file, array, (version, 0))
    return file.getvalue()


def picture_files() -> Iterator[tuple[str, bytes]]:
    for kind in range(1, 7):
        for white in (255, 1000):
            header = b"P%d\n# note\n9 2\n" % kind + (b"" if kind % 3 == 1 else b"%d\n" % white)
            samples = 18 * (3 if kind % 3 == 0 else 1)
            binary = bytes(4 if kind == 4 else samples * (1 + (white > 255)))
            yield "pnm", 2 * (header + (b"1 " * samples if kind < 4 else binary))
    for depth, name in enumerate((b"GRAYSCALE", b"GRAYSCALE_ALPHA", b"RGB", b"RGB_ALPHA"), 1):
        header = b"P7\nWIDTH 3\nHEIGHT 2\nDEPTH %d\nMAXVAL 255\nTUPLTYPE %s\nENDHDR\n"
        yield "pam", header % (depth, name) + noise(6 * depth)
    yield "pfm", b"PF\n3 2\n-1.0\n" + noise(72)
    yield "pfm", b"Pf\n3 2\n2.5\n" + noise(24)
    layouts = {"mono": 2, "mono16": 4, "420jpeg": 3, "411": 3, "422p10": 8, "444alpha": 8}
    for layout, halves in layouts.items():
        header = b"YUV4MPEG2 W36 H2 F30000:1001 It A1:1 C%s XCOLORRANGE=FULL\n" % layout.encode()
        yield "y4m", header + 2 * (b"FRAME\n" + noise(36 * halves))
    colour = Image.frombytes("RGB", (17, 9), noise(17 * 9 * 3))
    for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I"):
        yield "png", saved(colour.convert(mode), "PNG")
    yield "png", 2 * saved(colour.convert("P"), "PNG", transparency=1)
    for orientation, mode in enumerate(("L", "RGB", "CMYK", "RGB", "L", "RGB", "CMYK", "L"), 1):
        tags = Image.Exif()
        tags[0x0112] = orientation
        options = {"exif": tags.tobytes(), "progressive": orientation % 2, "optimize": True}
        yield "jpg", saved(colour.convert(mode), "JPEG", **options)
    yield "mjpeg", 2 * saved(colour, "JPEG", optimize=True)
    yield "jpg", saved(colour, "MPO", save_all=True, append_images=[colour], optimize=True)
    for shape in ((3, 2), (2, 3, 3), (2, 2, 3, 4)):
        yield "npy", npy(np.ones(shape, "u1")) + npy(np.ones(shape, ">f4", order="F"))
    for extension in ("yuv", "raw", "unknown"):
        yield extension, noise(300)


def encoded_sound(*options: str) -> bytes:
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=r=8000:d=0.02", *options, "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def signal_files() -> Iterator[tuple[str, bytes]]:
    for codec in ("u8", "s16le", "s24le", "s32le", "f32le", "f64le", "mulaw"):
        yield (
            "wav",
            encoded_sound("-ac", str(len(codec) % 3 + 1), "-c", f"pcm_{codec}", "-f", "wav"),
        )
    yield "wav", encoded_sound("-rf64", "always", "-ac", "2", "-f", "wav")
    yield "wav", encoded_sound("-c", "adpcm_ima_wav", "-f", "wav")
    layout = b"WAVEfmt " + struct.pack("<IHHIIHH", 16, 1, 2, 8000, 32000, 4, 16)
    yield "wav", b"RIFF\x44\0\0\0" + layout + b"data\x20\0\0\0" + noise(32)
    yield "flac", encoded_sound("-metadata_header_padding", "0", "-f", "flac")
    yield "ogg", 2 * encoded_sound("-c", "libopus", "-f", "ogg")
    yield "ogg", encoded_sound("-c", "libvorbis", "-f", "ogg")
    for extension in ("cu8", "cs8", "cs16", "cf32", "raw", "unknown"):
        yield extension, noise(96)
    for text in ("1\n0\ntrue\n# note\n3.0\n", 'b,x,a\r\n1e3,"y",2\r\n', "1,5;-inf\n", "(1+2j)\n"):
        yield "csv", text.encode("utf-8-sig")
        yield "txt", text.encode("utf-16")
    flat = [("b", ">f8"), ("a", "u1")]
    nested = [("a", "u1"), ("b", "f8"), ("c", "c8"), ("d", "i2", (3, 2))]
    kinds: list[Any] = ["?", "i1", ">i2", "u4", "i8", "f2", "f4", "c16", flat, nested]
    for version, kind in enumerate(kinds):
        for shape in ((4,), (2, 3, 2)):
            array = np.ones(shape, kind)
            yield "npy", npy(array, version % 3 + 1) + npy(np.asfortranarray(array))


def for_each_item(target: str, found: Iterable[tuple[str, bytes]], items: int) -> Iterator[bytes]:
    code = (ROOT / f"tests/fuzz/{target}_fuzzer.c").read_text()
    extensions = re.findall(r'"(\w+)"', code.split("EXTENSIONS[]")[1].split(";")[0])
    for extension, contents in found:
        for item in range(items):
            yield bytes([extensions.index(extension), item, RANDOM.choice(WAYS), 35]) + contents


def stored() -> Iterator[bytes]:
    platform = (ROOT / "platforms/xeon-h100.xml").read_bytes().split(b"\n", 1)[1]
    yield b"\0" + platform
    yield b'\1<profile version="1">%s%s</profile>' % (
        platform,
        b'<split shares="cpu=100"/><split shares="cpu=30,cl0=70"/><case program="a" size="8x8">'
        b'<counts operations="1e6" kernels="2"/><seconds>2e-6 -</seconds></case>',
    )
    for kind in range(4):
        for predictor in range(3):
            yield bytes([2, kind, 3, 2, *(2 * [predictor, 2, 3, 2, 4]), 0, 2, 0]) + struct.pack(
                "d", 1.5
            )
    records = [
        struct.pack("<QiIII10f", 0, 2 * power, 1, power, 0, *(5 * [2.0**power, power / 100]))
        for power in (2, 6, 9)
    ]
    yield b"\3" + struct.pack("<IIQ", 1, 1, len(records)) + b"".join(records)
    yield b"\4" + noise(40)


def commands() -> Iterator[bytes]:
    for line in (
        "\0a.hs -o a -D n=3 -I lib --top Main --size 64x64",
        "\0run -e Gray in.png out.png --threads 2",
        "\0--explain=json a.hs --devices cpu --split cpu=1",
        "\0list blur",
        "\1in.raw out.wav --size 3x2 --input-rate 44.1k --output-rate 30000/1001 --gain 2.5",
        "\1-o out a.png b.png --quality 80 --tint 1,2,3 --label x --flag -i 3",
        "\1--grid 1,2/3,4 --row 5,6 --z 1,2",
        "\1--cube 1,2,3/4,5,6//7,8,9/1,1,1///1,2,3/4,5,6//7,8,9/1,1,1 --deep 1,2,3,4,5,6,7,8",
        "\1--spot true,1,2,0.5 --spots 0,1,2,3/1,2,3,4",
        "\1--help",
    ):
        yield line.replace(" ", "\n").encode()


# Each target's inputs, and the files whose quoted words make its dictionary.
TARGETS: dict[str, tuple[Callable[[], Iterable[bytes]], str]] = {
    "source": (source, "lang/syntax/* lang/check/builtins.c lang/check/types.c lang/base/number.c"),
    "pictures": (
        lambda: for_each_item("pictures", picture_files(), 11),
        "rt/io/pnm.c rt/io/y4m.c rt/io/png.c rt/io/jpeg.c rt/io/npy_header.c",
    ),
    "signals": (
        lambda: for_each_item("signals", signal_files(), 20),
        "rt/io/wav.c rt/io/npy_header.c rt/io/text_reader.c rt/io/ogg_pages.c",
    ),
    "stored": (stored, "rt/plan/machine_xml.c tune/profile.c"),
    "commands": (commands, "cli/request.c cli/target.c rt/app/command.c"),
}
EDGES = [b"%d" % (2**bits + step) for bits in (0, 15, 16, 30, 31, 32, 63, 64) for step in (-1, 0)]
EDGES += [b"-2147483648", b"1e38", b"1e308", b"1e-320", b"nan", b"inf"]


def dictionary(patterns: str) -> str:
    code = b"".join(path.read_bytes() for path in files(*patterns.split()))
    words = sorted({*re.findall(rb'"([!#-$&-\[\]-~]{2,24})"', code), *EDGES})
    return "".join(f'"{word.decode()}"\n' for word in words)


def main() -> None:
    target, folder = sys.argv[1], Path(sys.argv[2])
    make_inputs, patterns = TARGETS[target]
    folder.mkdir(parents=True, exist_ok=True)
    for number, contents in enumerate(make_inputs()):
        (folder / f"{number:04}").write_bytes(contents)
    Path(f"{folder}.dict").write_text(dictionary(patterns))


if __name__ == "__main__":
    main()

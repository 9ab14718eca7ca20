"""What the Python tests share: building and running programs, and files as NumPy arrays.

An image is an array of rows, with a last axis for lanes if it has more than one.
"""

import fcntl
import functools
import hashlib
import os
import platform
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "programs"
HSC = Path(os.environ.get("HSC", ROOT / "build/hsc")).resolve()
LARGE = bool(os.environ.get("HSC_TEST_LARGE"))  # set by `make test-large`
IS_SANITIZED = bool(os.environ.get("HSC_TEST_SANITIZER"))
TIMEOUT = 1200 if LARGE or IS_SANITIZED else 120
THREE_WAYS = ("--split", "cpu=30,cl0=40,cl1=30")

# ---- Programs ----


def run(*command, stdin=b"", status=0, environment=None, folder=None, more_time=0):
    """Runs a command, and fails unless it ends with `status` (None allows any).

    `environment` adds to this process's. Returns the CompletedProcess, whose outputs are bytes.
    """
    command = [str(word) for word in command]
    process = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        env=os.environ | (environment or {}),
        cwd=folder,
        timeout=TIMEOUT + more_time,
        check=False,
    )
    if status is not None and process.returncode != status:
        raise AssertionError(
            f"`{shlex.join(command)}` ended with status {process.returncode}, not {status}\n"
            + process.stderr.decode(errors="replace")
        )
    return process


def interpret(source, *arguments, **options):
    """Like `run`, for a source file in the reference interpreter."""
    return run(HSC, "run", "--interpret", source, *arguments, **options)


@functools.cache
def _own_scratch():
    return tempfile.TemporaryDirectory(prefix="hsc-tests-")


def scratch():
    """A folder that all processes of this test run share, and that goes when it ends."""
    return Path(os.environ.get("HSC_TEST_SCRATCH") or _own_scratch().name)


def make_once(name, key, make):
    """Returns a file that `make(path)` writes. In a test run, that happens once for each key."""
    folder = scratch() / hashlib.sha256(repr((name, key)).encode()).hexdigest()[:16]
    folder.mkdir(exist_ok=True)
    with open(folder / ".lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / name).exists():
            make(folder / name)
    return folder / name


def build(source, *flags, cc=None):
    """Returns the executable of a source file. `cc` names the C compiler."""
    source = Path(source).resolve()
    return make_once(
        source.stem,
        (source, source.read_bytes(), flags, cc),
        lambda path: run(HSC, *flags, source, "-o", path, environment=cc and {"CC": cc}),
    )


def layer(source, *flags):
    """Returns a C file as a library for LD_PRELOAD."""
    command = ("cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "-DCL_TARGET_OPENCL_VERSION=120", *flags)
    return make_once(
        f"{source.stem}.so", source, lambda to: run(*command, "-I", ROOT, source, "-ldl", "-o", to)
    )


def runnable_targets():
    """The values of --target, besides native, whose code this machine can run."""
    if platform.machine() != "x86_64":
        return ["portable"]
    features = set(Path("/proc/cpuinfo").read_text().split())
    needs = {
        "portable": set(),
        "x86-64-v3": {"avx2", "fma", "bmi2"},
        "x86-64-v4": {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"},
    }
    return [target for target, needed in needs.items() if needed <= features]


# ---- Comparing ----


def assert_same(actual, expected, what="the output"):
    """Fails, saying where, unless two arrays have the same type, shape and bytes."""
    if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
        raise AssertionError(
            f"{what} is {actual.dtype}{actual.shape}, not {expected.dtype}{expected.shape}"
        )
    bits = f"u{actual.itemsize}"
    wrong = np.argwhere(actual.view(bits) != expected.view(bits))
    if len(wrong):
        first = tuple(wrong[0].tolist())
        raise AssertionError(
            f"{what}, of shape {actual.shape}, differs in {len(wrong)} places between "
            f"{wrong.min(axis=0)} and {wrong.max(axis=0)}; "
            f"at {first} it is {actual[first]}, not {expected[first]}"
        )


def assert_same_frames(actual, expected):
    if len(actual) != len(expected):
        raise AssertionError(f"there are {len(actual)} frames, not {len(expected)}")
    for index, pair in enumerate(zip(actual, expected, strict=True)):
        assert_same(*pair, f"frame {index}")


# ---- Files ----

_PNM_HEADER = re.compile(rb"(P[56Ff])\s+(\d+)\s+(\d+)\s+(\S+)\s")
_PAM_HEADER = re.compile(rb"P7\n(.*?)ENDHDR\n", re.DOTALL)


def _encode_image(image):
    height, width = image.shape[:2]
    lanes = image.shape[2] if image.ndim == 3 else 1
    if image.dtype == np.float32:
        magic = {1: "Pf", 3: "PF"}[lanes]
        return f"{magic}\n{width} {height}\n-1.0\n".encode() + encode_raw(image[::-1])
    white = np.iinfo(image.dtype).max
    if lanes == 4:
        header = f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL {white}\n"
        header += "TUPLTYPE RGB_ALPHA\nENDHDR\n"
    else:
        header = f"{'P5' if lanes == 1 else 'P6'}\n{width} {height}\n{white}\n"
    return header.encode() + image.astype(image.dtype.newbyteorder(">")).tobytes()


def encode_pnm(images):
    """Concatenates images as PGM, PPM, PAM (four lanes) or PFM (float32)."""
    return b"".join(map(_encode_image, images))


def _decode_image(data, offset):
    """Returns the image at `offset`, and the offset after it."""
    if header := _PAM_HEADER.match(data, offset):
        fields = dict(line.split(None, 1) for line in header[1].splitlines())
        shape = [int(fields[name]) for name in (b"HEIGHT", b"WIDTH", b"DEPTH")]
        magic, scale = b"P7", fields[b"MAXVAL"]
    elif header := _PNM_HEADER.match(data, offset):
        magic, width, height, scale = header.groups()
        shape = [int(height), int(width), 3 if magic in (b"P6", b"PF") else 1]
    else:
        raise AssertionError(f"no PNM header at byte {offset}: {data[offset : offset + 20]}")
    floats = magic in (b"Pf", b"PF")
    if floats:
        stored = np.dtype("<f4" if float(scale) < 0 else ">f4")
    else:
        stored = np.dtype(">u2" if int(scale) > 255 else "u1")
    image = np.frombuffer(data, stored, np.prod(shape), header.end())
    image = image.reshape(shape if shape[2] > 1 else shape[:2]).astype(stored.newbyteorder("="))
    return image[::-1] if floats else image, header.end() + image.nbytes


def decode_pnm(data):
    """The inverse of encode_pnm."""
    images, offset = [], 0
    while offset < len(data):
        image, offset = _decode_image(data, offset)
        images.append(image)
    return images


def plane_shapes(width, height, colour):
    """The shapes of a Y4M frame's planes, for a colour space such as 420jpeg or mono."""
    if colour == "mono":
        return [(height, width)]
    down, across = {"420": (2, 2), "422": (1, 2), "444": (1, 1)}[colour[:3]]
    chroma = (-(-height // down), -(-width // across))
    return [(height, width), chroma, chroma]


def encode_y4m(frames, colour="420jpeg"):
    """Makes an 8-bit Y4M file of frames, each a sequence of planes."""
    height, width = frames[0][0].shape
    header = f"YUV4MPEG2 W{width} H{height} F25:1 Ip A1:1 C{colour}\n".encode()
    return header + b"".join(b"FRAME\n" + b"".join(map(encode_raw, frame)) for frame in frames)


def decode_y4m(data):
    """The inverse of encode_y4m."""
    offset = data.index(b"\n") + 1
    magic, *words = data[:offset].decode().split()
    assert magic == "YUV4MPEG2", magic
    tags = {word[0]: word[1:] for word in words}
    shapes = plane_shapes(int(tags["W"]), int(tags["H"]), tags.get("C", "420"))
    frames = []
    while offset < len(data):
        assert data.startswith(b"FRAME", offset), f"no frame starts at byte {offset}"
        offset = data.index(b"\n", offset) + 1
        frames.append([])
        for height, width in shapes:
            plane = np.frombuffer(data, np.uint8, height * width, offset)
            frames[-1].append(plane.reshape(height, width))
            offset += plane.size
    return frames


def encode_raw(array):
    return array.astype(array.dtype.newbyteorder("<")).tobytes()


def decode_raw(data, dtype):
    return np.frombuffer(data, np.dtype(dtype).newbyteorder("<")).astype(dtype)


# ---- Inputs ----


def picture(width, height, lanes=1, dtype=np.uint8, seed=0):
    """A repeatable image with slopes, hard edges, patches of noise, pure black and pure white.

    Noise alone would drive most filters into saturation, where errors do not show.
    """
    random = np.random.default_rng([seed, width, height])
    y = np.arange(height, dtype=np.float32)[:, None, None]
    x = np.arange(width, dtype=np.float32)[None, :, None]
    phase = random.uniform(0, 6, (2, lanes)).astype(np.float32)
    waves = 0.5 + 0.3 * np.sin(x / 19 + phase[0]) + 0.3 * np.sin(y / 17 + phase[1])
    patch = (x // 13 + 2 * (y // 11) + int(random.integers(5))) % 5
    noise = random.random((height, width, lanes), np.float32)
    values = np.where(patch == 0, noise, waves + 0.04 * noise).clip(0, 1)
    values = np.where(patch == 3, 1 - values, values)
    if np.issubdtype(dtype, np.integer):
        values = np.rint(values * np.iinfo(dtype).max)
    return (values if lanes > 1 else values[..., 0]).astype(dtype)

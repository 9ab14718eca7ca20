"""The frames that the benchmarks work on: real ones where they can be had."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.uint8]
Size = tuple[int, int]  # width, height

CLIP = Path("/usr/share/doc/opencv-doc/examples/data/vtest.avi")
FULL_HD = (1920, 1080)
ULTRA_HD = (3840, 2160)
# Programs go round this many frames, which together overflow a core's own caches.
COUNT = 8


def decode_with_ffmpeg(clip: Path, size: Size) -> list[Image]:
    width, height = size
    command = ["ffmpeg", "-v", "error", "-nostdin", "-i", str(clip), "-frames:v", str(COUNT)]
    command += ["-vf", f"scale={width}:{height}", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"]
    data = subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout
    return list(np.frombuffer(data, np.uint8).reshape(-1, height, width, 3))


def decode_with_opencv(clip: Path, size: Size) -> list[Image]:
    try:
        import cv2
    except ImportError:
        return []
    capture = cv2.VideoCapture(str(clip))
    frames = [capture.read()[1] for _ in range(COUNT)]
    frames = [frame for frame in frames if frame is not None] or [cv2.imread(str(clip))]
    return [cv2.resize(frame, size)[..., ::-1].copy() for frame in frames if frame is not None]


def decode(clip: Path, size: Size) -> list[Image]:
    return (decode_with_ffmpeg if shutil.which("ffmpeg") else decode_with_opencv)(clip, size)


def texture(size: Size) -> Image:
    """Blocks of colour under fine noise, so that there are both edges and flat parts."""
    width, height = size
    random = np.random.default_rng(0)
    blocks = random.integers(0, 240, (height // 29 + 1, width // 37 + 1, 3), np.uint8)
    coarse = blocks.repeat(29, axis=0).repeat(37, axis=1)[:height, :width]
    return np.asarray(coarse + random.integers(0, 16, coarse.shape, np.uint8), np.uint8)


class Footage:
    def __init__(self, chosen: Path | None) -> None:
        clip = chosen or CLIP
        self.clip = clip if clip.exists() and decode(clip, (16, 16)) else None
        self.origin = f"{clip}, scaled" if self.clip else f"synthetic, as {clip} cannot be read"

    def colour(self, size: Size) -> list[Image]:
        """COUNT different RGB frames. A still picture is made to drift."""
        frames = decode(self.clip, size) if self.clip else [texture(size)]
        return frames + [np.roll(frames[-1], 5 * k, axis=1) for k in range(len(frames), COUNT)]


def pnm_header(frame: Image) -> bytes:
    return f"P{6 if frame.ndim == 3 else 5}\n{frame.shape[1]} {frame.shape[0]}\n255\n".encode()


def as_pnm(frames: Iterable[Image]) -> bytes:
    return b"".join(pnm_header(frame) + frame.tobytes() for frame in frames)


def as_y4m(frames: list[Image]) -> bytes:
    """Takes the three lanes for Y, U and V, and subsamples the last two."""
    height, width, _ = frames[0].shape
    chunks = [f"YUV4MPEG2 W{width} H{height} F25:1 Ip A1:1 C420jpeg\n".encode()]
    for frame in frames:
        planes = (frame[..., 0], frame[::2, ::2, 1], frame[::2, ::2, 2])
        chunks += [b"FRAME\n", *(plane.tobytes() for plane in planes)]
    return b"".join(chunks)

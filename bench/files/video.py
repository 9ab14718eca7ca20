"""The section: a Y4M file to a pipe, against ffmpeg's own filters, each on all the cores.

A workload is left out where ffmpeg's filter of that name computes something else.
"""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bench.files.races import build, race, summarise
from bench.frames import COUNT, FULL_HD, Size
from bench.image import workloads
from bench.image.workloads import Frames, Tolerance, Workload
from bench.programs import Command, Unavailable, Workbench, execute
from bench.results import Goal

TABLE = "Y4M file to pipe"
FFMPEG = ("ffmpeg", "-v", "error", "-nostdin")
LONG_PIXELS = 20 * COUNT * FULL_HD[0] * FULL_HD[1]  # so many that starting counts for little


@dataclass
class Filters:
    tolerance: Tolerance  # the margins are for ffmpeg's other ways with edges
    forms: dict[str, str]
    is_slow: bool = False  # a few frames take long enough


def convolution(weights: str, mode: str) -> str:
    return "convolution=" + ":".join(f"{p}m={weights}:{p}mode={mode}:{p}rdiv=1/256" for p in "012")


def filters(*texts: str) -> dict[str, str]:
    return {text: text for text in texts}


TAPS = "0 2 9 28 55 68 55 28 9 2 0"
BINOMIAL = " ".join(str(a * b) for a in (1, 4, 6, 4, 1) for b in (1, 4, 6, 4, 1))
ABOVE = "sobel,lut=c0='255*gt(val,40)'"
FILTERS = {
    "sobel": Filters(Tolerance(0, 0, 1), filters("sobel")),
    "median": Filters(Tolerance(0, 0, 1), filters("median=radius=1"), is_slow=True),
    "box": Filters(Tolerance(1, 0, 8), filters("avgblur=sizeX=8", "boxblur=8:1")),
    # gblur is a recursive filter of the first order, which is cheap and only roughly Gaussian.
    "recursive": Filters(Tolerance(6, 0.05, 30), filters("gblur=sigma=10")),
    "gaussian": Filters(
        Tolerance(3, 0.03, 5),
        {"convolution": f"{convolution(TAPS, 'row')},{convolution(TAPS, 'column')}"}
        | filters("gblur=sigma=1.5"),
    ),
    "edges": Filters(
        Tolerance(0, 0.02, 4),
        {
            "convolution, sobel, lut": f"extractplanes=y,convolution=0m={BINOMIAL},{ABOVE}",
            "gblur, sobel, lut": f"extractplanes=y,gblur=sigma=1,{ABOVE}",
        },
    ),
    "unsharp": Filters(Tolerance(2, 0.001, 3), filters("unsharp=5:5:1.5")),
    "nl_means": Filters(Tolerance(1, 0, 6), filters("nlmeans=s=7:p=7:r=7"), is_slow=True),
    # ffmpeg widens its kernel when it shrinks.
    "lanczos": Filters(Tolerance(3, 0.01, 4), {"scale": "scale={width}:-1:flags=lanczos"}),
}


def planes_of(video: bytes) -> list[Frames]:
    """The frames' luma, and then their two planes of chroma if it is 4:2:0."""
    header, _, body = video.partition(b"\n")
    width, height = (int(size) for size in re.findall(rb" [WH](\d+)", header))
    frames = np.frombuffer(body, np.uint8).reshape(COUNT, -1)[:, len(b"FRAME\n") :]
    luma, chroma = np.split(frames, [width * height], axis=1)
    planes: list[Frames] = [luma.reshape(COUNT, height, width)]
    return planes + ([chroma.reshape(2 * COUNT, height // 2, width // 2)] if chroma.size else [])


def write_videos(bench: Workbench, size: Size) -> tuple[Path, Path, int]:
    """The rotating frames once, and many times; and how many frames the second has."""
    colour = bench.write("frames.rgb", np.stack(bench.footage.colour(size)).tobytes())
    raw = ("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{size[0]}x{size[1]}")
    video = execute([*FFMPEG, *raw, "-i", colour, "-pix_fmt", "yuv420p", "-f", "yuv4mpegpipe", "-"])
    passes = LONG_PIXELS // (COUNT * size[0] * size[1])
    more = video.partition(b"\n")[2] * (passes - 1)
    return bench.write("short.y4m", video), bench.write("long.y4m", video + more), COUNT * passes


def commands(
    bench: Workbench, workload: Workload, size: Size, video: Path
) -> tuple[Command, dict[str, Command]]:
    own: Command = [build(bench, "video", workload.name), video, *workload.options(size)]
    width = workload.output_size(size)[0]
    return own, {
        name: [*FFMPEG, "-i", video, "-vf", text.format(width=width), "-f", "yuv4mpegpipe", "-"]
        for name, text in FILTERS[workload.name].forms.items()
    }


def check(bench: Workbench, workload: Workload, size: Size, video: Path) -> None:
    own, forms = commands(bench, workload, size, video)
    expected = planes_of(execute(own))
    for name, command in forms.items():
        for actual, plane in zip(planes_of(execute(command)), expected, strict=True):
            FILTERS[workload.name].tolerance.check(f"ffmpeg's {name}", actual, plane)


def run(bench: Workbench) -> None:
    if not shutil.which("ffmpeg"):
        raise Unavailable("ffmpeg is not installed")
    bench.results.record_fact("ffmpeg", execute(["ffmpeg", "-version"]).decode().split()[2])
    for size_name, size in workloads.chosen_sizes(bench).items():
        short, long, count = write_videos(bench, size)
        for workload in workloads.chosen(bench):
            if workload.name in FILTERS:
                check(bench, workload, size, short)
                video, frames = (short, COUNT) if FILTERS[workload.name].is_slow else (long, count)
                place = (TABLE, f"{workload.title}, {size_name}", "ffmpeg")
                race(bench, place, *commands(bench, workload, size, video), frames)
    summarise(bench, TABLE, "ffmpeg", Goal("at least", 2, 4))

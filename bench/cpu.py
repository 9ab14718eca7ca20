"""edges.hs at 1080p on one thread, against the same OpenCV calls."""

import importlib.util
import shutil
import sys
from functools import partial

import numpy as np

from bench.figures import constant, interleave, show, show_goal
from bench.frames import FULL_HD, as_pnm
from bench.programs import (
    Command,
    Failure,
    Unavailable,
    Workbench,
    execute,
    passes_filling,
    seconds_per_frame,
)

# OpenCV rounds its grey from finer weights than edges.hs, so a pixel at the threshold may flip.
LEAST_AGREEMENT = 0.99


def agreement(peer: Command, ours: list[Command]) -> float:
    """The share of pixels on which hsc's programs, which must all agree, agree with the peer."""
    first, *others = (execute(command) for command in ours)
    if any(other != first for other in others):
        raise Failure("the C compilers' programs give different bytes")
    theirs = execute(peer)
    if len(theirs) != len(first):
        raise Failure(f"OpenCV gives {len(theirs)} bytes, and hsc {len(first)}")
    share = float(np.mean(np.frombuffer(theirs, np.uint8) == np.frombuffer(first, np.uint8)))
    if share < LEAST_AGREEMENT:
        raise Failure(f"only {share:.2%} of the pixels agree with OpenCV's")
    return share


def compiler_name(cc: str) -> str:
    return f"{cc} {execute([cc, '-dumpversion']).decode().strip()}"


def run(bench: Workbench) -> None:
    if not importlib.util.find_spec("cv2"):
        raise Unavailable(f"{sys.executable} has no OpenCV (python3-opencv)")
    frames = bench.footage.colour(FULL_HD)
    stream = bench.write("colour.ppm", as_pnm(frames))
    np.save(bench.folder / "colour.npy", np.stack(frames))

    peer: Command = [sys.executable, "-m", "bench.opencv_edges", bench.folder / "colour.npy"]
    peer_name = execute([*peer, "--version"]).decode().strip()
    ours: dict[str, Command] = {
        compiler_name(cc): [bench.build("edges", cc), stream, "--devices=cpu", "--threads=1"]
        for cc in [cc for cc in ("gcc", "clang") if shutil.which(cc)] or ["cc"]
    }

    print("edges.hs, a 1080p frame on one thread")
    show("pixels equal to OpenCV's", constant(agreement(peer, list(ours.values()))), "%")
    measures = {
        name: partial(
            seconds_per_frame, command, passes_filling(0.4, seconds_per_frame(command, 2))
        )
        for name, command in ({peer_name: peer} | ours).items()
    }
    times = interleave(measures, bench.repeats or 7)
    show(peer_name, times[peer_name], "us")
    for name in ours:
        show(f"hsc with {name}", times[name], "us")
        show_goal("  speed over OpenCV's", times[peer_name].over(times[name]), "x", "at least", 3)

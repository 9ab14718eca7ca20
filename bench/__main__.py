"""Measures hsc on this machine. `make bench ONLY='SECTION...' BENCH_FLAGS='OPTION...'` calls this.

A figure is a median, with the lowest and highest measurement in brackets. The two sides of a ratio
are measured in turn in the same run. The status is 1 if a program fails or results disagree; a
missed goal is only reported.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Collection
from functools import partial
from pathlib import Path

from bench import gpu, ranks, report, sources, startup, variants
from bench.embedding import section as embedding
from bench.files import stills, video
from bench.frames import CLIP, Footage
from bench.gpu_peers import section as gpu_peers
from bench.image import cpu, growth, summary
from bench.image.serving import peer_python
from bench.image.workloads import SIZES, WORKLOADS, core_count
from bench.limits import section as limits
from bench.planner import predictions
from bench.planner import section as planner
from bench.programs import ROOT, Failure, Unavailable, Workbench, execute
from bench.results import GOALS, Results
from bench.signal import cpu as signal_cpu
from bench.signal import gpu as signal_gpu

SECTIONS = {
    "cpu": cpu.run,
    "growth": growth.run,
    "gpu": gpu.run,
    "gpu-peers": gpu_peers.run,
    "planner": planner.run,
    "explain": predictions.run,
    "embedding": embedding.run,
    "video": video.run,
    "stills": stills.run,
    "limits": limits.run,
    "startup": startup.run,
    "sources": sources.run,
    "variants": variants.run,
    "ranks": ranks.run,
    "signal": signal_cpu.run,
    "signal-gpu": signal_gpu.run,
}


def names_among(known: Collection[str], text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in known:
            raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(known)}")
    return names


def thread_counts(text: str) -> list[int]:
    words = [str(core_count()) if word == "all" else word for word in text.split(",")]
    if not all(word.isdecimal() and int(word) > 0 for word in words):
        raise argparse.ArgumentTypeError("each must be a number above 0, or 'all'")
    return [int(word) for word in words]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--clip", type=Path, help=f"a video or picture to use in place of {CLIP}")
    parser.add_argument("--device", help="the GPU sections' device, such as cl1 (the first GPU)")
    parser.add_argument("--repeats", type=int, help="measurements behind each figure")
    for option, known in (("--workloads", WORKLOADS), ("--sizes", SIZES)):
        parser.add_argument(
            option, type=partial(names_among, known), default=[], help=f"of {','.join(known)}"
        )
    parser.add_argument("--threads", type=thread_counts, default=[], help="as in 1,all")
    parser.add_argument(
        "--results",
        type=Path,
        default=ROOT / "build/bench/results.json",
        help="the file that the figures are added to (build/bench/results.json)",
    )
    parser.add_argument("--halide", type=Path, help="a folder from `python3 -m bench.image.halide`")
    arguments = parser.parse_args()
    for name in arguments.sections:
        if name not in SECTIONS:
            parser.error(f"there is no section '{name}'; choose from {', '.join(SECTIONS)}")
    if arguments.repeats is not None and arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    if arguments.clip and not arguments.clip.is_file():
        parser.error(f"{arguments.clip} is not a file")
    return arguments


def processor_name() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, os.uname().machine)


def run_section(name: str, bench: Workbench) -> bool:
    print(f"\n== {name}")
    start = time.monotonic()
    try:
        SECTIONS[name](bench)
    except Unavailable as reason:
        print(f"Not measured: {reason}.")
    except Failure as failure:
        print(f"FAILED: {failure}")
        return False
    else:
        print(f"\nThis section took {time.monotonic() - start:.0f} s.")
    return True


def conclude(results: Results, path: Path) -> None:
    """Prints the goals, and writes every table and the chart beside the results."""
    if results.table(GOALS):
        print(f"\n== Goals, from all the runs in {path}\n{report.goals_table(results)}")
    tables, chart = path.with_suffix(".md"), path.resolve().with_suffix(".svg")
    tables.write_text(report.document(results, is_brief=False) + "\n")
    print(f"\nThe tables are in {tables}.")
    if summary.settings(results):
        try:
            execute([peer_python(), "-m", "bench.report", path.resolve(), "--chart", chart])
            print(f"The chart is in {chart}.")
        except Failure as failure:
            print(f"The chart is not drawn: {str(failure).splitlines()[-1]}")


def main() -> int:
    arguments = parse_arguments()
    print(f"CPU: {processor_name()}, {core_count()} cores available")
    tuned = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "hsc")
    with tempfile.TemporaryDirectory(prefix="hsc-bench-") as folder:
        # What an earlier run learned about this machine must not shape the figures.
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        bench = Workbench(
            hsc=Path(os.environ.get("HSC", ROOT / "build/hsc")).resolve(),
            folder=Path(folder),
            footage=Footage(arguments.clip),
            device=arguments.device,
            repeats=arguments.repeats,
            results=Results(arguments.results),
            tuned=tuned,
            halide=arguments.halide,
            workloads=arguments.workloads,
            sizes=arguments.sizes,
            threads=arguments.threads,
        )
        bench.results.record_fact("CPU", f"{processor_name()}, {core_count()} cores")
        print(f"Frames: {bench.footage.origin}")
        results = [run_section(name, bench) for name in arguments.sections or SECTIONS]
    conclude(bench.results, arguments.results)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

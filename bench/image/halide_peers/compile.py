"""Compiles one pipeline under one schedule, or the driver. bench/image/halide.py calls this."""

import argparse
import importlib
import json
import os
import resource
import subprocess
import tempfile
from pathlib import Path

import halide as hl

from bench.image.halide_peers.design import Design

FOLDER = Path(__file__).parent
PACKAGE = Path(hl.install_dir())
CC = os.environ.get("CC", "cc").split()


def compile_driver(target: hl.Target, output: Path, scratch: Path) -> None:
    runtime = scratch / "runtime.o"
    hl.compile_standalone_runtime(str(runtime), target)
    wide = ["-mavx2"] if target.has_feature(hl.TargetFeature.AVX2) else []
    flags = ["-O3", *wide, "-D_GNU_SOURCE", "-rdynamic", "-pthread", f"-I{PACKAGE}/include"]
    subprocess.run([*CC, *flags, FOLDER / "driver.c", runtime, "-o", output, "-ldl"], check=True)


def compile_pipeline(arguments: argparse.Namespace, target: hl.Target, scratch: Path) -> None:
    module, function = arguments.pipeline.split(".")
    define = getattr(importlib.import_module(f"{__package__}.{module}"), function)
    design = Design(target, is_by_hand=not arguments.autoscheduler)
    pipeline = hl.Pipeline(define(design, **arguments.variant))
    if name := arguments.autoscheduler:
        hl.load_plugin(str(next(PACKAGE.glob(f"lib*/libautoschedule_{name.lower()}.so"))))
        settings = {"parallelism": str(arguments.cores)}
        settings |= {"beam_size": "1"} if arguments.greedy else {}
        pipeline.apply_autoscheduler(target, hl.AutoschedulerParams(name, settings))
    target = target.with_feature(hl.TargetFeature.NoRuntime)
    target = target.with_feature(hl.TargetFeature.NoBoundsQuery)
    code = scratch / "filter.o"
    pipeline.compile_to_object(str(code), design.arguments, "filter", target)
    subprocess.run([*CC, "-shared", "-s", code, "-o", arguments.output, "-lm"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target")
    parser.add_argument("output", type=Path)
    parser.add_argument("pipeline", nargs="?", help="MODULE.FUNCTION; without it, the driver")
    parser.add_argument("--variant", type=json.loads, default={})
    parser.add_argument("--autoscheduler")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--greedy", action="store_true", help="search with a beam of 1")
    parser.add_argument("--seconds", type=int, help="the CPU time after which to give up")
    arguments = parser.parse_args()
    if arguments.seconds:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (arguments.seconds, arguments.seconds + 5))
    target = hl.Target(arguments.target)
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.pipeline:
            compile_pipeline(arguments, target, Path(scratch))
        else:
            compile_driver(target, arguments.output, Path(scratch))


if __name__ == "__main__":
    main()

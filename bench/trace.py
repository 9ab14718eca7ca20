"""What a --trace file says about one OpenCL device."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from bench.figures import Figure, quartiles
from bench.programs import Failure

PHASES = ("upload", "kernel", "download")


@dataclass
class Span:
    phase: str
    launch: int
    start: float  # in seconds
    end: float


def read_spans(path: Path, device: str) -> list[Span]:
    trace = json.loads(path.read_text())
    return [
        Span(e["cat"], e["args"]["launch"], e["ts"] / 1e6, (e["ts"] + e["dur"]) / 1e6)
        for e in (trace["traceEvents"] if isinstance(trace, dict) else trace)
        if e["ph"] == "X" and e["cat"] in PHASES and e["args"]["device"] == device
    ]


@dataclass
class Pipelining:
    phases: dict[str, Figure]  # seconds a frame
    frame: float  # seconds from one frame to the next
    two_at_once: float  # the share of the time in which at least two phases run
    three_at_once: float

    @property
    def longest(self) -> float:
        return max(figure.median for figure in self.phases.values())


def time_by_phases_running(spans: list[Span], start: float, end: float) -> list[float]:
    """For how long, from start to end, 0, 1, 2 and 3 different phases run."""
    changes = [(span.start, 1, span.phase) for span in spans]
    changes += [(span.end, -1, span.phase) for span in spans]
    running = dict.fromkeys(PHASES, 0)
    totals = [0.0] * (len(PHASES) + 1)
    previous = start
    for moment, change, phase in sorted(changes):
        moment = min(max(moment, start), end)
        totals[sum(count > 0 for count in running.values())] += moment - previous
        running[phase] += change
        previous = moment
    return totals


def analyse(spans: list[Span], frames: int) -> Pipelining:
    """Every frame must make equally many launches, after a few that only prepare the stream."""
    launches: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        launches[span.launch].append(span)
    each, preparing = divmod(len(launches), frames)
    if each == 0:
        raise Failure(f"the trace has {len(launches)} launches for {frames} frames")
    order = sorted(launches)
    timed = [
        [span for launch in order[first : first + each] for span in launches[launch]]
        for first in range(preparing, len(order), each)
    ]

    phases = {
        phase: quartiles(sum(s.end - s.start for s in own if s.phase == phase) for own in timed)
        for phase in PHASES
    }
    start, end = (max(span.end for span in own) for own in (timed[0], timed[-1]))
    shares = [total / (end - start) for total in time_by_phases_running(spans, start, end)]
    return Pipelining(phases, (end - start) / (frames - 1), shares[2] + shares[3], shares[3])

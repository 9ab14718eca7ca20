"""The benchmark's reading of a trace, on timelines whose answers are known."""

import sys
import unittest

import support

sys.path.append(str(support.ROOT))
from bench import trace  # noqa: E402


def timeline(period, frames, preparing=0):
    """Each frame is uploaded for 4 s, computed for 1 s, and then downloaded for 2 s."""
    offsets = {"upload": (0, 4), "kernel": (4, 5), "download": (5, 7)}
    return [
        trace.Span(phase, launch, period * launch + start, period * launch + end)
        for launch in range(preparing + frames)
        for phase, (start, end) in offsets.items()
    ]


class Analysis(unittest.TestCase):
    def test_phases_in_turn(self):
        result = trace.analyse(timeline(period=7, frames=10), 10)
        self.assertEqual([figure.median for figure in result.phases.values()], [4, 1, 2])
        self.assertEqual((result.frame, result.longest, result.two_at_once), (7, 4, 0))

    def test_phases_hidden_behind_the_upload(self):
        result = trace.analyse(timeline(period=4, frames=11, preparing=3), 11)
        self.assertEqual((result.frame, result.three_at_once), (4, 0))
        # Three seconds in four, but for the last frame, behind which nothing is uploaded.
        self.assertAlmostEqual(result.two_at_once, 9 * 3 / 40)

    def test_two_launches_a_frame(self):
        result = trace.analyse(timeline(period=7, frames=20), 10)
        self.assertEqual((result.frame, result.longest), (14, 8))

    def test_too_few_launches(self):
        with self.assertRaises(trace.Failure):
            trace.analyse(timeline(period=7, frames=5), 10)

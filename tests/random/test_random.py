"""A few generated programs of each family against the interpreter. campaign.py runs any number."""

import tempfile
import unittest
from pathlib import Path

import support
from campaign import shrunk
from comparison import Plan, Way, compare
from subjects import of_lone_graph, subject_of


class RandomPrograms(unittest.TestCase):
    parallel = True

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def check(self, seed, plan):
        difference = compare(subject_of(seed, self.folder), plan.ways(seed), self.folder)
        self.assertIsNone(difference, f"\n{difference}\ncampaign.py {seed}:{seed + 1} shrinks it")

    def test_kernels_under_oclgrind(self):
        for seed in (1, 2):
            self.check(seed, Plan(under_oclgrind=True))

    def test_graphs_that_stall(self):
        for seed in (*range(1, 7), 112, 136, 346):
            subject = of_lone_graph(seed, self.folder)
            self.assertIsNone(compare(subject, Plan(devices=()).ways(seed), self.folder), seed)

    def test_a_fault_is_found_and_shrunk(self):
        """The fault is a wrapper that spoils each line of the third case."""
        subject = subject_of(0, self.folder)
        spoiler = ("sh", "-c", '"$0" "$@" | sed "s/^case 2.*/& wrong/"')
        way = Way("gcc", ("-O0",), wrapper=spoiler)
        difference = compare(subject, [way], self.folder)
        self.assertEqual(difference.what, "another output")
        small = shrunk(subject, difference, self.folder)
        self.assertIsNotNone(compare(small, [way], self.folder))
        self.assertLess(len(small.text), min(300, len(subject.text) / 20), small.text)


for number in range(64 if support.LARGE else 16):
    plan = Plan(has_every_build=support.LARGE)
    setattr(RandomPrograms, f"test_seed_{number}", lambda self, n=number, p=plan: self.check(n, p))

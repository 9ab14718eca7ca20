"""`hsc tune --evaluate`, on the recorded profiles and on made-up ones."""

import re
import tempfile
import unittest
from pathlib import Path

import numpy as np

from support import HSC, LARGE, ROOT, run

GPU_SHARES = np.linspace(0, 1, 11)
COMPONENT = """
<component name="{name}" kind="{kind}" model="Made up" driver="none">
  <cores count="16"/>
  <caches core-bytes="1000000" shared-bytes="30000000"/>
  <memory bytes="1e10" bytes-per-second="{bytes}" thread-bytes-per-second="1e10"/>
  <operations-per-second integer="{rate}" float="{rate}" double="{rate}" slow="1e9" serial="5e8"/>
  <accesses-per-second gather="1e9" atomic="1e9"/>
  <seconds launch="3e-6" round-trip="1e-5" start="0.1"/>
</component>"""
PLATFORM = f"""
<platform version="1" rates="guessed">
  {COMPONENT.format(name="cpu", kind="cpu", bytes=1e11, rate=4e9)}
  {COMPONENT.format(name="cl0", kind="gpu", bytes=1e12, rate=2e12)}
  <link from="cpu" to="cl0">
    <up latency-seconds="5e-6" bytes-per-second="2e10"/>
    <down latency-seconds="5e-6" bytes-per-second="2e10"/>
    <duplex bytes-per-second="2e10"/>
  </link>
</platform>"""


def made_up_profile(cases):
    """Each case is a program's name, a size, counts, and the seconds of each split."""
    lines = ['<profile version="1">', PLATFORM]
    lines += [f'<split shares="cpu={100 - gpu},cl0={gpu}"/>' for gpu in range(0, 101, 10)]
    for program, size, counts, seconds in cases:
        attributes = " ".join(f'{name}="{value}"' for name, value in counts.items())
        lines += [
            f'<case program="{program}" size="{size}"><counts {attributes}/>',
            f"<seconds>{' '.join(map(str, seconds))}</seconds></case>",
        ]
    return "\n".join([*lines, "</profile>"])


def made_up_case(program, items, gpu_slowness, **counts):
    operations = 10000 * items
    counts |= {
        "operations": operations,
        "vector_operations": operations,
        "instructions": operations / 8,
        "branches": items,
        "work_items": items,
        "kernels": 1,
        "launches": 1,
    }
    on_cpu = (1 - GPU_SHARES) * operations / 4e11
    on_gpu = np.where(GPU_SHARES > 0, 1e-5 + GPU_SHARES * gpu_slowness * operations / 1e13, 0)
    return program, items, counts, np.maximum(on_cpu, on_gpu)


def divergence_matters():
    """Programs that differ only in divergence, which makes their kernels 25 times as slow."""
    return [
        made_up_case(f"made_up_{program}", items, 25**odd, divergent_branches=odd * items)
        for program, odd in enumerate([0, 1, 1, 0, 1, 0, 0, 1])
        for items in (10, 30000, 300000, 3000000)
    ]


def evaluate(text, *options, status=0):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "made_up.xml"
        path.write_text(text)
        return run(HSC, "tune", "--evaluate", "--profile", path, *options, status=status)


def scores_in(process):
    lines = re.findall(r"^(\S+) +([\d.]+)%$", process.stdout.decode(), re.MULTILINE)
    return {name: float(percent) for name, percent in lines}


class Evaluate(unittest.TestCase):
    def test_the_table(self):
        cases = divergence_matters()
        process = evaluate(made_up_profile(cases))
        scores = scores_in(process)
        seconds = np.array([case[3] for case in cases])
        percents = 100 * seconds.min(axis=1, keepdims=True) / seconds
        self.assertAlmostEqual(scores["cpu"], percents[:, 0].mean(), delta=0.051)
        self.assertAlmostEqual(scores["gpu"], percents[:, -1].mean(), delta=0.051)
        self.assertAlmostEqual(scores["random"], percents.mean(), delta=0.051)
        for name in ("svm", "network", "two-level", "svm-times", "network-times"):
            for variation in (name, f"{name}-no-pca"):
                self.assertGreater(scores[variation], scores[f"{variation}-no-divergence"] + 5)
        self.assertGreater(scores["default"], max(95, scores["cost-model"]))

        best = seconds.argmin(axis=1)
        cpu, gpu = (best == 0).sum(), (best == 10).sum()
        self.assertIn(
            f"CPU is best in {cpu} cases, the GPU in {gpu}, and a mix in {len(best) - cpu - gpu}.",
            (process.stdout + process.stderr).decode(),
        )
        for name in ("default", "network"):
            alone = evaluate(made_up_profile(cases), "--strategy", name)
            self.assertEqual(scores_in(alone), {name: scores[name]})

    def test_a_program_is_left_out_whole(self):
        # Each program is the opposite of its neighbours, so only its own cases could tell.
        cases = [
            made_up_case(f"made_up_{program}", items, 1000 ** (program % 2), loads=program * items)
            for program in range(6)
            for items in range(1000000, 1000004)
        ]
        self.assertLess(max(scores_in(evaluate(made_up_profile(cases))).values()), 70)

    def test_a_partial_profile(self):
        cases = [
            (program, size, counts, [seconds[0], *"-" * 9, seconds[10]])
            for program, size, counts, seconds in divergence_matters()
        ]
        process = evaluate(made_up_profile(cases), "--strategy", "default")
        self.assertGreater(scores_in(process)["default"], 90)
        self.assertIn(b"not measured in 32 of the cases", process.stdout + process.stderr)

    def test_bad_profiles(self):
        cases = divergence_matters()
        good = made_up_profile(cases)
        for text, message in [
            (good[:-40], "not well-formed"),
            ("<html/>", "does not start with <profile>"),
            (good.replace('<profile version="1"', '<profile version="2"'), "version is '2'"),
            (good.replace("cpu=70,cl0=30", "cpu=70,cl1=30"), "not 'cpu=70,cl1=30'"),
            (good.replace("cpu=70,cl0=30", "cpu=70,cl0=40"), "sum to 100"),
            (good.replace("<seconds>", "<seconds>1 "), "one entry for each split"),
            (good.replace("<seconds>", "<seconds>-"), "positive times"),
            (good.replace('kernels="1"', 'kernels="nan"'), "not 'nan'"),
            (made_up_profile(cases + cases[:1]), "has not had yet"),
            (made_up_profile(cases[:8]), "at least 3 programs"),
        ]:
            with self.subTest(message):
                self.assertIn(message, evaluate(text, status=1).stderr.decode())

    def test_the_recorded_profiles(self):
        paths = sorted((ROOT / "bench/profiles").glob("*.xml"))
        self.assertTrue(paths)
        strategy = "default" if LARGE else "fitted-model"
        for path in paths:
            process = run(HSC, "tune", "--evaluate", "--profile", path, "--strategy", strategy)
            self.assertGreaterEqual(scores_in(process)[strategy], 95, path.name)

    def test_a_mistyped_strategy(self):
        process = evaluate(made_up_profile(divergence_matters()), "--strategy=netwrok", status=2)
        self.assertIn(b"did you mean 'network'?", process.stderr)

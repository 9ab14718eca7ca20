"""The signal programs under measurement, with their inputs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.programs import ROOT, Command, Workbench, execute, seconds_per_item

FOLDER = Path(__file__).parent
ITEMS = 1 << 20  # more than a core's own caches hold
RADIO_RATE = 2_400_000
Samples = NDArray[np.float32] | NDArray[np.complex64]


def noise(count: int = ITEMS) -> NDArray[np.float32]:
    return np.random.default_rng(0).uniform(-1, 1, count).astype(np.float32)


def complex_noise() -> NDArray[np.complex64]:
    return noise(2 * ITEMS).view(np.complex64)


def broadcast() -> NDArray[np.complex64]:
    """A chord on an FM carrier, under a little noise."""
    time = np.arange(ITEMS) / RADIO_RATE
    chord = np.sin(2 * np.pi * np.outer([440, 1900, 7300], time)).mean(axis=0)
    carrier = np.exp(2j * np.pi * 75_000 / RADIO_RATE * np.cumsum(chord))
    return np.asarray(0.8 * carrier + 0.02 * complex_noise(), np.complex64)


@dataclass
class Case:
    title: str
    source: Path
    make_input: Callable[[], Samples]
    flags: tuple[str, ...] = ()

    def prepare(self, bench: Workbench) -> tuple[Command, Path]:
        """Returns the built program's command, and the input that it names."""
        program = bench.folder / self.source.stem
        execute([bench.hsc, self.source, "-o", program])
        data = bench.write(f"{self.source.stem}.raw", self.make_input().tobytes())
        return [program, data, *self.flags], data


BANDS = Case("bands.hs, 8 filters of 64 taps", ROOT / "programs/bands.hs", noise)
FIR = Case("A plainly written 64-tap FIR", FOLDER / "fir.hs", noise)
FFT = Case("1024-point complex FFTs", FOLDER / "fft.hs", complex_noise)
RECEIVER = Case(
    "fm_receiver.hs at 2.4 MS/s",
    ROOT / "programs/fm_receiver.hs",
    broadcast,
    (f"--input-rate={RADIO_RATE}",),
)


def timer(command: Command, seconds: float, items: int = ITEMS) -> Callable[[], float]:
    """Gives the time for an input item, from a run that lasts about `seconds`."""
    passes = math.ceil(seconds / (seconds_per_item(command, 2, items) * items))
    return lambda: seconds_per_item(command, passes, items)

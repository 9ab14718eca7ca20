"""Signal programs on the CPU, on one OpenCL device, and split between them. It needs no peers."""

from bench.figures import interleave, show
from bench.gpu import choose_device
from bench.programs import Failure, Workbench, execute
from bench.signal.cases import BANDS, FFT, FIR, RECEIVER, timer

ROUNDS = 3
RUN_SECONDS = 0.3


def run(bench: Workbench) -> None:
    device = None
    for case in (BANDS, FIR, FFT, RECEIVER):
        command, _ = case.prepare(bench)
        device = device or choose_device(command[0], bench.device)
        ways = {
            "CPU alone": [*command, "--devices=cpu"],
            "device alone": [*command, device.share(100)],
            "automatic split": [*command, *device.automatic],
        }
        print(f"\n{case.title}, a sample from host memory to host memory")
        outputs = {execute(way) for way in [*ways.values(), [*command, device.share(60)]]}
        if len(outputs) != 1 or not outputs.pop():
            raise Failure(f"{case.source.name} does not give the same bytes on every split")
        measures = {label: timer(way, RUN_SECONDS) for label, way in ways.items()}
        times = interleave(measures, bench.repeats or ROUNDS)
        for label, figure in times.items():
            show(label, figure, "ps")
        better = min(times["CPU alone"], times["device alone"], key=lambda figure: figure.median)
        show("  speed over the better one", better.over(times["automatic split"]), "x")

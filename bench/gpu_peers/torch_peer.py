"""torch.compile as a peer, which answers the requests that serving.py describes.

Frames go from pinned memory to pinned memory, on a stream each for uploads, kernels and downloads.
The form "streams" enqueues them from Python. The form "graph" records the same as a CUDA graph,
which takes Python out of the loop.
"""

from functools import cache

import numpy as np
import torch
import torch._inductor.config
from torch import Tensor

from bench.gpu_peers.serving import Stream, serve
from bench.gpu_peers.torch_work import MAKERS
from bench.image.workloads import WORKLOADS, Frames

SLOTS = 4
GRAPH_PASSES = 8  # a graph fills and drains the pipeline once, so it must be long


class Slot:
    def __init__(self, frame: Tensor, shape: tuple[int, ...], sample: torch.dtype) -> None:
        self.source = frame.cuda()
        self.result = torch.empty(shape, dtype=sample, device="cuda")
        self.host_result = torch.empty(shape, dtype=sample, pin_memory=True)
        self.uploaded, self.computed, self.downloaded = (torch.cuda.Event() for _ in range(3))


class Streams:
    def __init__(self, name: str, path: str) -> None:
        frames = np.load(path)
        if frames.dtype == np.uint16:
            frames = frames.view(np.int16)
        self.frames = list(torch.from_numpy(frames).pin_memory())
        workload = WORKLOADS[name]
        shape = workload.output_shape((frames.shape[2], frames.shape[1]))
        sample = torch.float32 if workload.gives == "float" else torch.uint8
        self.slots = [Slot(self.frames[0], shape, sample) for _ in range(SLOTS)]
        self.up, self.compute, self.down = (torch.cuda.Stream() for _ in range(3))
        first = self.slots[0].source
        self.averages = [first.float() for _ in range(2)] if name == "temporal" else []
        function = MAKERS[name](first)

        def step(source: Tensor, result: Tensor, *averages: Tensor) -> None:
            if averages:
                image, average = function(source, averages[0])
                averages[1].copy_(average)
            else:
                image = function(source)
            result.copy_(image)

        self.step = step if name == "canny" else torch.compile(step, dynamic=False, fullgraph=True)
        self.finish()

    def send_pass(self, is_first: bool = False, is_recorded: bool = False) -> None:
        """A graph cannot make the host wait, nor wait for anything from before its start."""
        for index, frame in enumerate(self.frames):
            slot = self.slots[index % SLOTS]
            if not is_recorded:
                slot.downloaded.synchronize()
            elif not is_first or index >= SLOTS:
                slot.downloaded.wait(self.up)
            torch.cuda.set_stream(self.up)
            slot.source.copy_(frame, non_blocking=True)
            slot.uploaded.record(self.up)
            slot.uploaded.wait(self.compute)
            torch.cuda.set_stream(self.compute)
            self.step(slot.source, slot.result, *self.averages)
            self.averages.reverse()
            slot.computed.record(self.compute)
            slot.computed.wait(self.down)
            torch.cuda.set_stream(self.down)
            slot.host_result.copy_(slot.result, non_blocking=True)
            slot.downloaded.record(self.down)

    def send(self) -> int:
        self.send_pass()
        return len(self.frames)

    def finish(self) -> None:
        torch.cuda.synchronize()

    def restart(self) -> None:
        self.finish()
        self.slots[-1].host_result.zero_()
        for average in self.averages:
            average.copy_(self.frames[0])
        self.finish()

    def check(self) -> Frames:
        self.restart()
        self.send()
        self.finish()
        return np.asarray(self.slots[-1].host_result)


class Graph:
    def __init__(self, streams: Streams) -> None:
        self.streams = streams
        streams.check()  # nothing may compile while a graph is recorded
        self.short, self.long = self.record(1), self.record(GRAPH_PASSES)

    def record(self, passes: int) -> torch.cuda.CUDAGraph:
        streams = self.streams
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph, stream=streams.up):
            for index in range(passes):
                streams.send_pass(is_first=index == 0, is_recorded=True)
            streams.slots[-1].downloaded.wait(streams.up)
            torch.cuda.set_stream(streams.up)
        for slot in streams.slots:  # the host may not wait for an event of a graph
            slot.downloaded.record(streams.down)
        return graph

    def send(self) -> int:
        self.finish()
        self.long.replay()
        return GRAPH_PASSES * len(self.streams.frames)

    def finish(self) -> None:
        self.streams.finish()

    def check(self) -> Frames:
        self.streams.restart()
        self.short.replay()
        self.finish()
        return np.asarray(self.streams.slots[-1].host_result)


streams_for = cache(Streams)


@cache
def stream_for(name: str, form: str, path: str) -> Stream:
    streams = streams_for(name, path)
    return Graph(streams) if form == "graph" else streams


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    torch._inductor.config.compile_threads = 1  # there is a process for each workload
    torch._inductor.config.assert_indirect_indexing = False
    serve(f"torch {torch.__version__} on {torch.cuda.get_device_name()}", stream_for)

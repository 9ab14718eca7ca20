"""The peer of programs/fm_receiver.hs: the same taps and rates as a GNU Radio flowgraph.

It reads complex floats. Like a built program, it writes the audio to standard output, or under
--bench N reports the time of N passes. That leaves out what the flowgraph's source takes alone.
"""

import argparse
import sys
import time
from typing import Any

import numpy as np
from gnuradio import analog, blocks, filter, gr

RATE, CHANNEL_RATE, AUDIO_RATE = 2_400_000, 240_000, 48_000
DEVIATION, TAU = 75_000, 75e-6
BUFFER_ITEMS = 1 << 16  # on one core, the default size spends much of the time changing threads
# GNU Radio's filters start from zeros, and hsc's from a full window. With so many more zeros in
# front, and so many results dropped, both keep the same samples.
PADDING, DROPPED = 20, 35


def low_pass(taps: int, cutoff: float) -> list[float]:
    response = np.sinc(2 * cutoff * (np.arange(taps) - (taps - 1) / 2)) * np.hamming(taps)
    return list(response / response.sum())


def deemphasis() -> object:
    """The block that GNU Radio's own fm_deemph uses, with the coefficients of hsc's Deemphasis."""
    pole = np.exp(-1 / (TAU * AUDIO_RATE))
    wanted, given = 1 / (1 + (np.pi / 2 * AUDIO_RATE * TAU) ** 2), (1 - pole) ** 2 / (1 + pole**2)
    lag = (1 - np.sqrt(2 * wanted / given - 1)) / 2
    return filter.iir_filter_ffd([(1 - pole) * (1 - lag), (1 - pole) * lag], [1, -pole], False)


def receiver(method: str) -> list[Any]:
    for_channel, for_audio = {
        "direct": (filter.fir_filter_ccf, filter.fir_filter_fff),
        "fft": (filter.fft_filter_ccf, filter.fft_filter_fff),
    }[method]
    return [
        for_channel(RATE // CHANNEL_RATE, low_pass(121, CHANNEL_RATE / 2 / RATE)),
        analog.quadrature_demod_cf(CHANNEL_RATE / (2 * np.pi * DEVIATION)),
        for_audio(CHANNEL_RATE // AUDIO_RATE, low_pass(161, 16_500 / CHANNEL_RATE)),
        deemphasis(),
    ]


def seconds_to_run(chain: list[Any]) -> float:
    graph = gr.top_block()
    for block in chain[:-1]:
        block.set_min_output_buffer(BUFFER_ITEMS)
    graph.connect(*chain)
    start = time.perf_counter()
    graph.run()
    return time.perf_counter() - start


def replay(path: str, count: int) -> list[Any]:
    size = gr.sizeof_gr_complex
    return [blocks.file_source(size, path, repeat=True), blocks.head(size, count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input")
    parser.add_argument("--method", choices=("direct", "fft"), default="direct")
    parser.add_argument("--bench", type=int)
    parser.add_argument("--version", action="version", version=f"GNU Radio {gr.version()}")
    arguments = parser.parse_args()

    gr.logging().set_default_level(gr.log_levels.err)  # its log goes to standard output
    samples = np.fromfile(arguments.input, np.complex64)
    if not arguments.bench:
        source, sink = blocks.vector_source_c(np.pad(samples, (PADDING, 0))), blocks.vector_sink_f()
        seconds_to_run([source, *receiver(arguments.method), sink])
        sys.stdout.buffer.write(np.array(sink.data()[DROPPED:], np.float32).tobytes())
        return
    count = len(samples) * arguments.bench
    chain = [*receiver(arguments.method), blocks.null_sink(gr.sizeof_float)]
    whole = seconds_to_run([*replay(arguments.input, count), *chain])
    idle = seconds_to_run([*replay(arguments.input, count), blocks.null_sink(gr.sizeof_gr_complex)])
    print(f"bench: {count} items in {whole - idle:.6f} s")


if __name__ == "__main__":
    main()

"""The bilateral filter, non-local means and the temporal denoiser, in 16-bit fixed point."""

import math

import halide as hl
import numpy as np

from bench.image.halide_peers.design import (
    ESTIMATE,
    Design,
    Expr,
    Func,
    band,
    c,
    define,
    high_half,
    row,
    scaled,
    step,
    tile,
    to_byte,
    total,
    x,
    y,
)


def decay(fraction: Expr, rate: float, height: float = 1) -> Expr:
    """height * exp(-rate * fraction), as the eighth power of a parabola. The fraction and the
    result have 15 bits, and `rate` is at most 10."""
    points = np.linspace(0, 1, 256)
    root = np.exp(-rate * points / 8)
    fit = np.polyfit(points, root, 2, w=root**5) * height ** (1 / 8)
    # The linear term may pass 1, so one whole `fraction` is taken off apart.
    square, linear, constant = (min(round(32768 * v), 32767) for v in (fit[0], fit[1] + 1, fit[2]))
    value = scaled(scaled(fraction, square) + linear, fraction) + (constant - fraction)
    for _ in range(3):
        value = scaled(value, value)
    return value


def bilateral(design: Design) -> Func:
    """The weight between two pixels is found once for both."""
    image = design.input(hl.UInt(8), 3)

    def channel(k: int) -> Func:
        return design.extended(lambda at: hl.i16(image[3 * at + k, design.inside(y)]) << 6, 6)

    planes = [channel(k) for k in range(3)]

    def gaps(i: int, j: int) -> list[Expr]:
        return [plane[x + i, y + j] - plane[x, y] for plane in planes]

    def weight(i: int, j: int) -> Expr:
        unlike = hl.i16(hl.min(total(map(hl.abs, gaps(i, j))), 112 << 6)) << 2
        square = scaled(unlike, unlike)  # of the difference over 128
        return decay(square + scaled(square, 10028), 112**2 / 1250, math.exp(-(i * i + j * j) / 8))

    half = [
        (i, j) for j in range(4) for i in range(-3, 4) if (j, i) > (0, 0) and i * i + j * j <= 9
    ]
    shared = [define(weight(i, j)) for i, j in half]
    taps = []
    for weights, (i, j) in zip(shared, half, strict=True):
        taps += [(weights[x, y], gaps(i, j)), (weights[x - i, y - j], gaps(-i, -j))]
    pairs = (hl.u16(taps[k][0]) + hl.u16(taps[k + 1][0]) for k in range(0, len(taps), 2))
    inverse = 32 / hl.f32(total(pair >> 4 for pair in pairs) + 2048 + len(half) // 2)
    shifts = [total(scaled(w, gap[k]) for w, gap in taps) for k in range(3)]
    means = define(
        tuple(
            to_byte(hl.f32(shift) * inverse + hl.f32(plane[x, y] >> 6))
            for shift, plane in zip(shifts, planes, strict=True)
        )
    )
    result = design.colour_output(hl.mux(c, [means[x, y][k] for k in range(3)]))
    count = design.bytes // 2
    design.scan(result, planes, 1, 8, count, [means])
    if design.is_by_hand:
        for weights, (_, j) in zip(shared, half, strict=True):
            weights.store_at(result, band).compute_at(result, step)
            weights.fold_storage(y, 4 if j > 1 else j + 1).align_bounds(x, count)
            weights.vectorize(x, 2 * count)
    return result


def nl_means(design: Design, width: int = 640, height: int = 27) -> Func:
    """Sums of squares saturate, since those past 16 bits have no weight. Each distance serves both
    of the pixels that it lies between."""
    image = design.input(hl.UInt(8))
    padded = design.extended(lambda at: hl.i16(image[at, design.inside(y)]), 9)
    i, j = (c + 4) % 7 - 3, (c + 4) / 7
    squares, columns, weight = hl.Func(), hl.Func(), hl.Func()
    gap = hl.u16(padded[x + i, y + j] - padded[x, y])
    squares[x, y, c] = gap * gap

    def seven(taps: list[Expr]) -> Expr:
        add = hl.saturating_add
        pairs = [add(taps[k], taps[k + 1]) for k in (0, 2, 4)]
        return add(add(pairs[0], pairs[1]), add(pairs[2], taps[6]))

    columns[x, y, c] = seven([squares[x, y + k, c] for k in range(-3, 4)])
    distance = seven([columns[x + k, y, c] for k in range(-3, 4)])
    is_near = distance <= int(4900 * math.log(1000))
    weight[x, y, c] = hl.select(is_near, decay(hl.i16(distance >> 1), 65536 / 4900, 1), hl.i16(0))

    offset = hl.RDom([(0, 24)])
    i, j = (offset.x + 4) % 7 - 3, (offset.x + 4) / 7
    ahead, behind = weight[x, y, offset.x], weight[x - i, y - j, offset.x]
    pull = scaled(ahead, (padded[x + i, y + j] - padded[x, y]) << 4)
    pull += scaled(behind, (padded[x - i, y - j] - padded[x, y]) << 4)
    sums = define((hl.i16(0), hl.u16(1024)))
    mass = (hl.rounding_halving_add(hl.u16(ahead), hl.u16(behind)) + 8) >> 4
    sums[x, y] = (sums[x, y][0] + pull, sums[x, y][1] + mass)
    shift = hl.f32(sums[x, y][0]) * 64 / hl.f32(sums[x, y][1])
    result = design.output(to_byte(hl.f32(padded[x, y]) + shift))
    if design.is_by_hand:
        count, inner = design.bytes // 2, hl.Var()
        result.tile(x, y, tile, band, x, y, width, height).vectorize(x, count).parallel(band)
        padded.compute_at(result, band)
        sums.compute_at(result, tile).vectorize(x, count)
        sums.update().reorder(x, y, offset.x).vectorize(x, 2 * count)
        for stage in (weight, columns):
            stage.compute_at(sums, offset.x).hoist_storage(result, band)
            stage.align_storage(x, count).store_in(hl.MemoryType.Stack)
        weight.vectorize(x, 2 * count, hl.TailStrategy.RoundUp)
        columns.tile(x, y, inner, row, count, 6, hl.TailStrategy.RoundUp)
        columns.vectorize(inner).unroll(row)
        squares.compute_at(columns, x).vectorize(x).unroll(y)
    return result


def temporal(design: Design, rows: int = 1) -> Func:
    """The average is kept in planes with 7 bits of fraction. The driver swaps two of them."""
    image = design.input(hl.UInt(8), 3)
    before, frame = hl.ImageParam(hl.Int(16), 3, "before"), hl.Param(hl.Int(32), "frame", 0)
    before.set_estimates([(0, 3), (0, ESTIMATE[0]), (0, ESTIMATE[1])])
    frame.set_estimate(1)
    design.arguments += [before, frame]
    level = design.inside(y)
    now = define(tuple(hl.i16(image[3 * x + k, level]) << 7 for k in range(3)))

    def distance(at: Expr) -> Expr:
        gaps = (hl.abs(now[at, y][k] - before[k, at, level]) for k in range(3))
        return total(gaps, hl.saturating_add)

    # Motion reaches the threshold at a sum of 27 * 20 * 128, a little past 16 bits.
    change = design.extended(lambda at: distance(at) >> 1, 1)
    columns = define(total((change[x, y + j] for j in (-1, 0, 1)), hl.saturating_add))
    motion = total((columns[x + i, y] for i in (-1, 0, 1)), hl.saturating_add)
    calm = hl.min(hl.saturating_sub(hl.u16(34560), motion), 17280)
    strength = hl.select(frame == 0, hl.u16(0), hl.u16(round(0.8 * 2**30 / 17280)))
    kept = hl.i16(high_half(2 * calm, strength))
    sample = hl.mux(c, [now[x, y][k] for k in range(3)])
    average = sample + scaled(kept, before[c, x, y] - sample)
    result = design.colour_output((hl.u8_sat(scaled(average, 256)), average))
    for state in (before, result.output_buffers()[1]):
        state.dim(0).set_stride(hl.Expr()).dim(1).set_stride(1)
    design.scan(result, [now, change], rows, 4)
    if design.is_by_hand:
        now.bound(x, 0, design.width)
    return result

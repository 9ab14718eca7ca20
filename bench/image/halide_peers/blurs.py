"""Filters that treat every lane alike, and so work on rows of interleaved samples."""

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
    total,
    x,
    y,
)


def median(design: Design, rows: int = 2, is_direct: bool = False) -> Func:
    def middle(a: Expr, b: Expr, other: Expr) -> Expr:
        return hl.max(hl.min(a, b), hl.min(hl.max(a, b), other))

    def stencil(source: Func) -> Expr:
        three = [source[x + i, y] for i in (-4, 0, 4)]
        ordered = define((hl.min(*three), middle(*three), hl.max(*three)))
        low, mid, high = ([ordered[x, y + j][k] for j in (0, 1, -1)] for k in range(3))
        return middle(hl.max(*low), hl.min(*high), middle(*mid))

    image = design.input(hl.UInt(8), 4)
    if is_direct:
        return design.direct(image, stencil, rows)
    padded = design.extended(lambda at: image[at, design.inside(y)], 1, 4)
    return design.scan(design.output(stencil(padded)), [padded], rows, 4 if rows <= 2 else 8)


def box(design: Design, running: int = 0) -> Func:
    """Sums 17 as 4 sums of 4 and one more, or down the columns by a running sum over `running`
    rows."""
    image = design.input(hl.UInt(8), 4)
    columns = hl.Func()
    if running:
        first, down = hl.RDom([(-8, 17)]), hl.RDom([(1, running - 1)])
        sums, top = hl.Func(), band * running
        sums[x, row, band] = hl.undef(hl.UInt(16))
        sums[x, 0, band] = hl.sum(hl.u16(image[x, design.inside(top + first.x)]))
        coming, going = (hl.u16(image[x, design.inside(top + down.x + j)]) for j in (8, -9))
        sums[x, down.x, band] = sums[x, down.x - 1, band] + coming - going
        columns[x, y] = sums[x, y % running, y / running]
    else:
        stack = define(total(hl.u16(image[x, design.inside(y + j)]) for j in range(4)))
        last = hl.u16(image[x, design.inside(y + 8)])
        columns[x, y] = total(stack[x, y + j] for j in (-8, -4, 0, 4)) + last
    wide = design.extended(lambda at: columns[at, y], 8, 4)
    four = define(total(wide[x + 4 * i, y] for i in range(4)))
    left, right = four[x - 32, y] + four[x - 16, y], four[x, y] + four[x + 16, y] + wide[x + 32, y]
    mean = high_half(hl.rounding_halving_add(left, right) + 72, round(2**23 / 289)) >> 6
    result = design.output(hl.u8_sat(hl.i16(mean)))
    if not running:
        design.scan(result, [stack], 1, 16, fresh=[wide, four])
        if design.is_by_hand:
            stack.bound(x, 0, design.samples)
        return result
    result.split(y, band, step, running, hl.TailStrategy.GuardWithIf).parallel(band)
    result.vectorize(x, design.bytes)
    sums.compute_at(result, band)
    sums.update(0).vectorize(x, 2 * design.bytes, hl.TailStrategy.GuardWithIf)
    sums.update(1).reorder(x, down.x).vectorize(x, design.bytes, hl.TailStrategy.GuardWithIf)
    for line in (wide, four):
        line.compute_at(result, step).hoist_storage(result, band)
    four.align_bounds(x, design.bytes).vectorize(x, design.bytes)
    return result


def gaussian_weights(sigma: float) -> list[int]:
    """The library's weights in 256ths, from the centre outwards, without the zeros at the end."""
    bell = [math.exp(-k * k / (2 * sigma * sigma)) for k in range(1, math.ceil(3 * sigma) + 1)]
    weights: list[int] = []
    error = 0.0
    for height in reversed(bell):
        wanted = 256 * height / (1 + 2 * sum(bell)) + error
        error = wanted - round(wanted)
        if weights or round(wanted) != 0:
            weights.insert(0, round(wanted))
    return [256 - 2 * sum(weights), *weights]


def blurred(design: Design, image: Func, sigma: float) -> tuple[Expr, Func]:
    """The blur of RGB in 16 bits throughout, and its sums down the columns."""
    centre, *others = gaussian_weights(sigma)

    def column(at: Expr) -> Expr:
        def tap(j: int) -> Expr:
            return hl.u16(image[at, design.inside(y + j)])

        pairs = ((tap(-k) + tap(k)) * weight for k, weight in enumerate(others, 1))
        return total([tap(0) * centre, *pairs]) >> 1

    wide = design.extended(column, len(others), 3)
    pairs = (
        high_half(wide[x - 3 * k, y] + wide[x + 3 * k, y], weight << 8)
        for k, weight in enumerate(others, 1)
    )
    rounding = 64 + len(others) // 2
    return hl.i16((total([high_half(wide[x, y], centre << 8), *pairs]) + rounding) >> 7), wide


def share_rows(wide: Func, rows: int) -> None:
    """Neighbouring rows of the sums then load and widen their taps once."""
    if rows > 1:
        along = wide.rvars(0)[0]
        wide.update(0).split(y, y, row, rows).reorder(row, along).unroll(row)


def gaussian(design: Design, rows: int = 1) -> Func:
    soft, wide = blurred(design, design.input(hl.UInt(8), 3), 1.5)
    share_rows(wide, rows)
    return design.scan(design.output(hl.u8_sat(soft)), [], rows, fresh=[wide])


def unsharp(design: Design, rows: int = 1) -> Func:
    image = design.input(hl.UInt(8), 3)
    soft, wide = blurred(design, image, 1)
    share_rows(wide, rows)
    result = design.output(hl.u8_sat((5 * hl.i16(image[x, y]) - 3 * soft + 1) >> 1))
    return design.scan(result, [], rows, fresh=[wide])


def deriche(sigma: float) -> tuple[list[float], list[float], list[float]]:
    """The library's filter as the weights of the feedback, the causal and the anticausal taps."""
    poles = np.exp(np.array([-1.783 + 0.6318j, -1.723 + 1.997j]) / sigma)
    gains = np.array([1.68 - 3.735j, -0.6803 + 0.2598j])
    gains /= np.sum(gains * (1 + poles) / (1 - poles)).real
    feedback = np.poly([*poles, *poles.conj()]).real
    kernel = [np.sum(gains * poles**n).real for n in range(5)]
    causal, anticausal = (np.convolve(feedback, part)[:4] for part in (kernel, kernel[1:]))
    return (-feedback[1:]).tolist(), causal.tolist(), anticausal.tolist()


def turned(design: Design, image: Func, size: tuple[Expr, Expr], span: int, side: int) -> Func:
    """Filters the columns of packed RGBA pixels, and makes rows of them."""
    feedback, causal, anticausal = deriche(10)
    height = size[1]
    sample = hl.Func()
    sample[x, c, y] = hl.f32(hl.i32((image[x, y] >> hl.u32(8 * c)) & 255))
    walk, start = hl.RDom([(0, height)]), hl.RDom([(1, 4)])
    down, up = hl.Func(), hl.Func()
    for state, first, way in ((down, 0, 1), (up, height - 1, -1)):
        settled = sample[x, c, first] * hl.f32(1 / (1 - sum(feedback)))
        state[x, c, y] = hl.undef(hl.Float(32)) if design.is_by_hand else settled
        if design.is_by_hand:
            state[x, c, first - way * start.x] = settled
        at = first + way * walk.x
        earlier = (hl.f32(feedback[k]) * state[x, c, at - way * (k + 1)] for k in (3, 2, 1, 0))
        state[x, c, at] = total([sample[x, c, at], *earlier])

    def lane(index: int) -> Expr:
        before = total(hl.f32(weight) * down[x, index, y - k] for k, weight in enumerate(causal))
        after = total(hl.f32(w) * up[x, index, y + 1 + k] for k, w in enumerate(anticausal))
        return hl.u32(hl.clamp(hl.i32(before + after + 0.5), 0, 255)) << (8 * index)

    packed = define(total(map(lane, range(4)), lambda a, b: a | b))
    result = define(packed[y, x])
    if design.is_by_hand:
        across, column = hl.Var(), hl.Var()
        result.bound(x, 0, height).bound(y, 0, size[0])
        result.split(y, band, y, span).tile(x, y, tile, step, across, column, side, side)
        result.reorder(across, column, step, tile, band).vectorize(across).unroll(column)
        result.parallel(band)
        packed.compute_at(result, tile).vectorize(x, min(span, design.bytes // 4))
        packed.in_(result).compute_at(result, step).reorder_storage(y, x).vectorize(x).unroll(y)
        for state in (down, up):
            state.compute_at(result, band).bound(c, 0, 4)
            state.update(0).vectorize(x, span)
            state.update(1).reorder(x, c, walk.x).vectorize(x, span).unroll(c)
        ahead = hl.PrefetchBoundStrategy.NonFaulting
        down.update(1).prefetch(image, walk.x, walk.x, 12, ahead)
    return result


def recursive(design: Design, span: int = 16, side: int = 8) -> Func:
    image = design.input(hl.UInt(32))
    half = turned(design, image, (design.width, design.height), span, side)
    result = turned(design, half, (design.height, design.width), span, side)
    if design.is_by_hand:
        half.compute_root().align_storage(x, 16)
    return result.set_estimates([(0, ESTIMATE[0]), (0, ESTIMATE[1])])


def lanczos_taps(design: Design, before: Expr, after: Expr) -> tuple[Func, Func]:
    """For each new pixel, the first old one that it reads, and eight weights with 14 bits."""
    position = hl.f32((hl.f64(x) + 0.5) * (hl.f64(before) / hl.f64(after)) - 0.5)
    first, kernel, weight = hl.Func(), hl.Func(), hl.Func()
    first[x] = hl.i32(hl.floor(position)) - 3
    angle = hl.max(hl.abs(hl.f32(c - 3) - (position - hl.floor(position))), 2**-10) * hl.f32(
        math.pi
    )
    kernel[c, x] = hl.fast_sin(angle) * hl.fast_sin(angle / 4) / (angle * angle)
    weight[c, x] = hl.i16(hl.round(16384 * kernel[c, x] / total(kernel[k, x] for k in range(8))))
    if design.is_by_hand:
        first.compute_root().vectorize(x, 8)
        kernel.compute_at(weight, x).vectorize(c, 8)
        weight.compute_root().bound(c, 0, 8).vectorize(c)
    return first, weight


def lanczos(design: Design, rows: int = 16, side: int = 8) -> Func:
    """Like the program, it takes any output size. The pass along the rows works on transposed
    blocks, where its taps are whole vectors."""
    image = design.input(hl.UInt(8), 3)
    result = hl.Func("output")
    samples, height = hl.Param(hl.Int(32), "output_row", 0), hl.Param(hl.Int(32), "output_rows", 0)
    samples.set_estimate(2 * ESTIMATE[0])
    height.set_estimate(2 * ESTIMATE[1] // 3)
    design.arguments += [samples, height]
    top, down = lanczos_taps(design, design.height, height)
    left, across = lanczos_taps(design, design.width, samples / 3)
    tall = define(
        total(
            scaled(hl.i16(image[x, design.inside(top[y] + k)]) << 7, down[k, y]) for k in range(8)
        )
    )
    taps = (3 * hl.clamp(left[x / 3] + k, 0, design.width - 1) + x % 3 for k in range(8))
    both = total(scaled(tall[tap, y], across[k, x / 3]) for k, tap in enumerate(taps))
    narrow = define((both + 16) >> 5)
    result[x, y] = hl.u8_sat(narrow[x, y])
    result.bound(x, 0, samples).bound(y, 0, height)
    if design.is_by_hand:
        inner = hl.Var()
        result.split(y, band, y, hl.min(design.band_rows, height)).split(y, step, y, rows)
        result.split(x, tile, x, side).reorder(x, y, tile, step).vectorize(x).unroll(y)
        result.parallel(band)
        back = narrow.in_(result).compute_at(result, tile).vectorize(y).unroll(x)
        flipped = tall.in_(narrow).reorder_storage(y, x)
        flipped.split(x, x, inner, side).reorder(inner, y, x).vectorize(inner).unroll(y)
        tall.vectorize(x, design.bytes)
        narrow.reorder_storage(y, x).align_bounds(x, 3).split(x, x, inner, 3)
        narrow.reorder(y, inner, x).vectorize(y).unroll(inner)
        for stage in (tall, flipped, narrow):
            stage.compute_at(result, step).hoist_storage(result, band)
        for stage in (back, flipped, narrow):
            stage.bound_extent(y, rows)
    return result.set_estimates([(0, 2 * ESTIMATE[0]), (0, 2 * ESTIMATE[1] // 3)])

"""Histogram equalisation and the camera pipeline."""

import halide as hl
import numpy as np

from bench.image.halide_peers.design import (
    Design,
    Expr,
    Func,
    band,
    c,
    define,
    polynomial,
    total,
    x,
    y,
)


def equalise(design: Design, ways: int = 4) -> Func:
    """Neighbouring pixels count in different histograms, so that equal ones do not wait."""
    image = design.input(hl.UInt(8))
    rows = design.band_rows if design.is_by_hand else 68
    partial, histogram, seen, table = hl.Func(), hl.Func(), hl.Func(), hl.Func()
    partial[x, c, band] = 0
    pixel = hl.RDom([(0, ways), (0, design.width / ways), (0, rows)])
    level = band * rows + pixel.z
    pixel.where(level < design.height)
    partial[hl.i32(image[ways * pixel.y + pixel.x, design.inside(level)]), pixel.x, band] += 1
    parts, levels = (
        hl.RDom([(0, ways), (0, (design.height + rows - 1) / rows)]),
        hl.RDom([(0, 256)]),
    )
    histogram[x] = 0
    histogram[x] += partial[x, parts.x, parts.y]
    rest = hl.RDom([(design.width / ways * ways, design.width % ways), (0, design.height)])
    histogram[hl.i32(image[hl.clamp(rest.x, 0, design.width - 1), rest.y])] += 1
    seen[x] = 0
    seen[levels.x] = seen[levels.x - 1] + histogram[levels.x]
    area, darkest = design.width * design.height, hl.Func()
    darkest[()] = area
    darkest[()] = hl.min(darkest[()], hl.select(seen[levels.x] > 0, seen[levels.x], area))
    spread = hl.f32(seen[x] - darkest[()]) * (255 / hl.f32(area - darkest[()]))
    table[x] = hl.u8_sat(hl.select(darkest[()] == area, hl.f32(x), hl.round(spread)))
    result = design.output(table[hl.i32(image[x, y])])
    if design.is_by_hand:
        for stage in (partial, histogram, seen, darkest, table):
            stage.compute_root()
        partial.vectorize(x, 8).update().unroll(pixel.x).parallel(band)
        histogram.update(0).vectorize(x, 8)
        histogram.update(1).reorder(rest.x, rest.y)
        result.split(y, band, y, rows).parallel(band).unroll(x, 8)
    return result


def srgb(light: Expr) -> Expr:
    """Codes light from 0 to 65535 by a polynomial in its root, which beats a table's gathers."""
    roots = np.linspace(0.0031308**0.5, 1, 256)
    fit = np.polynomial.Chebyshev.fit(roots, 255 * (1.055 * roots ** (2 / 2.4) - 0.055) + 0.5, 4)
    powers = fit.convert(kind=np.polynomial.Polynomial).coef / 65535 ** (np.arange(5) / 2)
    curved = polynomial(light * hl.fast_inverse_sqrt(light), powers[::-1].tolist())
    straight = light * hl.f32(12.92 * 255 / 65535) + 0.5
    return hl.u8_sat(hl.i16_sat(hl.i32(hl.select(light > 205.0, curved, straight))))


def camera(design: Design, vectors: int = 1) -> Func:
    image = design.input(hl.UInt(16))

    def doubled(at: Expr, end: Expr) -> Expr:
        """A missing neighbour is stood in for by the opposite one."""
        return hl.select(at < 0, at + 4, at >= end, at - 4, at)

    def mirrored(at: Expr, end: Expr) -> Expr:
        return hl.select(at < 0, -at, at >= end, 2 * end - 2 - at, at)

    def raw(at: Expr, level: Expr) -> Expr:
        return image[at, design.inside(doubled(level, design.height))]

    level = design.inside(mirrored(y, design.height))

    def extremes(pick: Expr) -> tuple[Func, Expr]:
        def upright(at: Expr) -> Expr:
            return pick(raw(at, level - 2), raw(at, level + 2))

        column = design.extended(lambda at: pick(upright(at), image[at, level]), 2, 1, doubled)
        return column, define(pick(column[x - 2, y], column[x + 2, y], upright(x)))

    (lows, least), (highs, greatest) = extremes(hl.min), extremes(hl.max)

    # Halide would split vectors into even and odd lanes for a select on x % 2; a table avoids it.
    gains = [hl.f32(share * 65535 / 61439) for share in (2, 1, 1, 1.5)]
    gain = define(hl.mux(2 * y + x % 2, gains))

    def balanced(at: Expr) -> Expr:
        margin = hl.u16(4096)
        sample = hl.max(image[at, level], hl.saturating_sub(least[at, y], margin))
        sample = hl.min(sample, hl.saturating_add(greatest[at, y], margin))
        return hl.min(hl.f32(hl.saturating_sub(sample, margin)) * gain[at, y % 2], 65535.0)

    linear = design.extended(balanced, 2, 1, mirrored)
    own = linear[x, y]
    beside, far_beside = (linear[x - k, y] + linear[x + k, y] for k in (1, 2))
    upright, far_upright = (linear[x, y - k] + linear[x, y + k] for k in (1, 2))
    corners = total(linear[x + i, y + j] for i in (-1, 1) for j in (-1, 1))
    common, far = own * 0.625 - corners * 0.125, far_beside + far_upright
    along = common + beside * 0.5 - far_beside * 0.125 + far_upright * 0.0625
    down = common + upright * 0.5 - far_upright * 0.125 + far_beside * 0.0625
    sides = own * 0.5 + (beside + upright) * 0.25 - far * 0.125
    diagonal = own * 0.75 + corners * 0.25 - far * 0.1875

    def by_site(red: Expr, by_red: Expr, by_blue: Expr, blue: Expr) -> Expr:
        is_left = gain[x, 0] > 2.0
        even, odd = hl.select(is_left, red, by_red), hl.select(is_left, by_blue, blue)
        return hl.clamp(hl.select(y % 2 == 0, even, odd), 0.0, 65535.0)

    sensor = (
        by_site(own, along, down, diagonal),
        by_site(sides, own, own, sides),
        by_site(diagonal, down, along, own),
    )
    matrix = ((1.6, -0.5, -0.1), (-0.2, 1.5, -0.3), (0, -0.5, 1.5))
    mixed = (
        total(hl.f32(share) * lane for share, lane in zip(shares, sensor, strict=True) if share)
        for shares in matrix
    )
    light = define(tuple(hl.min(lane, 65535.0) for lane in mixed))
    result = design.colour_output(srgb(hl.mux(c, [light[x, y][k] for k in range(3)])))
    if design.is_by_hand:
        guard, inner = hl.TailStrategy.GuardWithIf, hl.Var()
        pairs, step, row = (design.band_rows + 1) / 2, hl.Var(), hl.Var()
        result.split(y, y, row, 2, guard).split(y, band, step, pairs, guard).parallel(band)
        result.split(x, x, inner, vectors * design.bytes // 2, guard).vectorize(inner)
        result.unroll(c).unroll(row)
        light.compute_at(result, row).hoist_storage(result, band)
        light.align_bounds(x, design.bytes // 4).vectorize(x, design.bytes // 4)
        gain.compute_root().bound(y, 0, 2).unroll(y).vectorize(x, design.bytes // 4)
        linear.store_at(result, band).compute_at(result, step).fold_storage(y, 8)
        for line in (lows, highs):
            line.compute_at(linear, y).hoist_storage(result, band)
    return result

"""Sobel, and the filters built on it."""

import halide as hl

from bench.image.halide_peers.design import Design, Expr, Func, define, total, x, y

WEAK, EDGE = 1, 255  # as in hysteresis.h


def derivatives(padded: Func, at: Expr = x, level: Expr = y) -> tuple[Expr, Expr]:
    """Each row's part is apart, so that unrolled rows share it."""
    left, middle, right = (hl.i16(padded[x + i, y]) for i in (-1, 0, 1))
    slope, mean = define(right - left), define(left + right + 2 * middle)
    across = slope[at, level - 1] + slope[at, level + 1] + 2 * slope[at, level]
    return across, mean[at, level + 1] - mean[at, level - 1]


def length(across: Expr, down: Expr) -> Expr:
    return hl.i16(hl.abs(across) + hl.abs(down))


def padded_input(design: Design, sample: Expr) -> Func:
    image = design.input(hl.UInt(8))
    return design.extended(lambda at: sample(image[at, design.inside(y)]), 1)


def sobel(design: Design, rows: int = 2, is_direct: bool = False) -> Func:
    def stencil(source: Func) -> Expr:
        return hl.u8_sat(length(*derivatives(source)))

    if is_direct:
        return design.direct(design.input(hl.UInt(8)), stencil, rows)
    padded = padded_input(design, hl.u8)
    return design.scan(design.output(stencil(padded)), [padded], rows, 4 if rows <= 2 else 8)


def edges(design: Design, rows: int = 1) -> Func:
    def binomial(taps: list[Expr]) -> Expr:
        return taps[0] + taps[4] + 4 * (taps[1] + taps[3]) + 6 * taps[2]

    image = design.input(hl.UInt(8), 3)
    red, green, blue = (hl.u16(image[3 * x + lane, design.inside(y)]) for lane in range(3))
    luma = define((77 * red + 150 * green + 29 * blue + 128) >> 8)
    level = design.inside(y)
    columns = design.extended(lambda at: binomial([luma[at, level + k] for k in range(-2, 3)]), 2)
    smooth = design.extended(
        lambda at: (binomial([columns[at + k, y] for k in range(-2, 3)]) + 128) >> 8, 1
    )
    design.lanes, design.samples = 1, design.width
    result = design.output(hl.select(length(*derivatives(smooth)) > 40, hl.u8(255), hl.u8(0)))
    design.scan(result, [luma, smooth], rows, fold=8)
    if design.is_by_hand:
        luma.bound(x, 0, design.width)
        columns.compute_at(smooth, y)
    return result


def harris(design: Design, rows: int = 1) -> Func:
    padded = padded_input(design, hl.i16)

    def gradient(k: int) -> Func:
        return design.extended(lambda at: hl.f32(derivatives(padded, at, design.inside(y))[k]), 1)

    gx, gy = gradient(0), gradient(1)
    columns = define(
        tuple(
            total(one[x, y + j] * other[x, y + j] for j in (-1, 0, 1))
            for one, other in ((gx, gx), (gx, gy), (gy, gy))
        )
    )
    xx, xy, yy = (total(columns[x + i, y][k] for i in (-1, 0, 1)) for k in range(3))
    response = xx * yy - xy * xy - hl.f32(0.04) * (xx + yy) * (xx + yy)
    result = design.output(response * hl.f32((0.25 / 3 / 255) ** 4))
    return design.scan(result, [padded, gx, gy], rows, 4 * rows, design.bytes // 4, [columns])


def canny(design: Design, rows: int = 1) -> Func:
    """Marks the weak and strong ridges. The driver then follows the edges, in place."""
    image = design.input(hl.UInt(8))
    padded = design.extended(lambda at: hl.i16(image[at, design.inside(y)]), 2)
    gx, gy = derivatives(padded)
    wide, tall = hl.i16(hl.abs(gx)), hl.i16(hl.abs(gy))
    # The limit is never whole unless it is 0, so its floor decides both comparisons.
    limit = hl.i16(hl.widening_mul(wide, hl.i16(2 * 13573)) >> 16)
    diagonal = hl.select((gx ^ gy) < 0, hl.i16(3), hl.i16(2))
    way = hl.select(tall <= limit, hl.i16(0), tall - 2 * wide > limit, hl.i16(1), diagonal)
    is_inside = (x >= 0) & (x < design.width) & (y >= 0) & (y < design.height)
    slope = define((hl.select(is_inside, hl.likely(wide + tall), hl.i16(0)), way))

    def neighbour(side: int) -> Expr:
        steps = ((1, 0), (0, 1), (1, 1), (-1, 1))
        across, down, falling, rising = (slope[x + side * i, y + side * j][0] for i, j in steps)
        return hl.select(way == 0, across, way == 1, down, way == 2, falling, rising)

    here, way = slope[x, y][0], slope[x, y][1]
    after = neighbour(1) + hl.select(way <= 1, hl.i16(-1), hl.i16(0))
    is_ridge = here > hl.max(hl.max(neighbour(-1), after), 50)
    kind = hl.select(is_ridge, hl.select(here > 150, hl.i16(EDGE), hl.i16(WEAK)), hl.i16(0))
    result = design.output(hl.u8_sat(kind))
    return design.scan(result, [padded, slope], rows, 4 * rows, design.bytes // 2)

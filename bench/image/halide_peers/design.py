"""What the pipelines share: their arguments, borders, fixed point, and the usual hand schedule.

A pipeline is a function of a Design. It defines the algorithm, and, if the Design is by hand, the
schedule too. Its keyword arguments choose between variants.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import halide as hl

Expr = Any
Func = Any
x, y, c = hl.Var("x"), hl.Var("y"), hl.Var("c")
# A band is a thread's task, and a step is one trip of the loop down its rows.
band, step, row, tile = hl.Var("band"), hl.Var("step"), hl.Var("row"), hl.Var("tile")
ESTIMATE = (1920, 1080)


class Design:
    def __init__(self, target: hl.Target, is_by_hand: bool) -> None:
        self.is_by_hand = is_by_hand
        self.bytes = target.natural_vector_size(hl.UInt(8))  # in a vector
        self.band_rows = hl.Param(hl.Int(32), "band_rows", 64)
        self.band_rows.set_range(16, 1 << 16)
        self.band_rows.set_estimate(64)
        self.arguments = [self.band_rows]

    def input(self, sample: hl.Type, lanes: int = 1) -> Func:
        """The frame as rows of interleaved samples."""
        image = hl.ImageParam(sample, 2, "input")
        image.dim(0).set_min(0).dim(1).set_min(0)
        image.set_estimates([(0, ESTIMATE[0] * lanes), (0, ESTIMATE[1])])
        self.arguments.append(image)
        self.lanes, self.samples, self.height = lanes, image.width(), image.height()
        self.width = self.samples / lanes
        return image

    def output(self, value: Expr) -> Func:
        """A result with the input's shape."""
        result = define(value)
        shape = result.output_buffer()
        shape.dim(0).set_bounds(0, self.samples).dim(1).set_bounds(0, self.height)
        return result.set_estimates([(0, ESTIMATE[0] * self.lanes), (0, ESTIMATE[1])])

    def colour_output(self, value: Expr) -> Func:
        """An interleaved RGB result, from a value in c, x and y."""
        result = hl.Func("output")
        result[c, x, y] = value
        shape = result.output_buffers()[0]
        shape.dim(0).set_bounds(0, 3).dim(1).set_stride(3).set_bounds(0, self.width)
        shape.dim(2).set_bounds(0, self.height)
        return result.bound(c, 0, 3).set_estimates([(0, 3), (0, ESTIMATE[0]), (0, ESTIMATE[1])])

    def inside(self, index: Expr) -> Expr:
        return hl.clamp(index, 0, self.height - 1)

    def extended(
        self,
        value: Callable[[Expr], Expr],
        margin: int,
        lanes: int = 1,
        source: Callable[[Expr, Expr], Expr] | None = None,
    ) -> Func:
        """A row of value(x) that goes on for `margin` pixels past each end, by repeating the end or
        as source(x, width) says.

        A clamped index makes Halide gather the first and last vectors of a row sample by sample.
        So by hand the row is computed plainly, and its margins are then filled in."""
        end = self.width * lanes if lanes != self.lanes else self.samples
        result = hl.Func()
        if not self.is_by_hand:
            outer = source(x, end) if source else hl.select(x < 0, 0, end - lanes) + x % lanes
            plain = define(value(x))
            result[x, y] = plain[hl.clamp(hl.likely(x), 0, end - 1), y]
            if lanes > 1 or source:
                edge = plain[hl.clamp(outer, 0, end - 1), y]
                return define(hl.select((x < 0) | (x >= end), edge, hl.likely(result[x, y])))
            return result
        along, past = hl.RDom([(0, end)]), hl.RDom([(0, margin * lanes)])
        sample = define(value(x)).type()
        result[x, y] = hl.undef(sample)
        result[along.x, y] = value(along.x)
        for place, nearest in ((past.x - margin * lanes, 0), (end + past.x, end - lanes)):
            origin = source(place, end) if source else nearest + past.x % lanes
            result[place, y] = result[origin, y]
        count = self.bytes // min(sample.bytes(), 2)
        result.align_bounds(x, count).update(0).vectorize(along.x, count)
        result.update(1).unroll(past.x)
        result.update(2).unroll(past.x)
        return result

    def direct(self, image: Func, stencil: Callable[[Func], Expr], rows: int) -> Func:
        """A 3x3 stencil with no line buffer, so that loads from memory overlap the arithmetic. The
        last vector of a row moves inwards, and the two outermost pixels are done apart."""
        lanes, end, count = self.lanes, self.samples, self.bytes
        within = hl.clamp(x, x % lanes, end - lanes + x % lanes)
        inner = define(stencil(define(image[x, self.inside(y)])))
        outer = define(stencil(define(image[hl.clamp(within, 0, end - 1), self.inside(y)])))
        result = self.output(hl.undef(inner.type()))
        along = hl.RDom([(0, count), (0, (end - 2 * lanes + count - 1) / count)])
        at = hl.min(hl.likely(lanes + along.y * count), end - lanes - count) + along.x
        result[at, y] = inner[at, y]
        sides = hl.RDom([(0, lanes), (0, 2)])
        at = sides.x + sides.y * (end - lanes)
        result[at, y] = outer[at, y]
        body, ends = result.update(0), result.update(1)
        for stage in (body, ends):
            stage.split(y, step, row, rows, hl.TailStrategy.GuardWithIf)
            stage.split(step, band, step, self.band_rows / rows, hl.TailStrategy.GuardWithIf)
            stage.parallel(band)
        body.allow_race_conditions().reorder(along.x, row, along.y).vectorize(along.x).unroll(row)
        ends.unroll(sides.x).unroll(sides.y)
        return result

    def scan(
        self,
        result: Func,
        lines: Iterable[Func],
        rows: int = 1,
        fold: int = 0,
        count: int = 0,
        fresh: Iterable[Func] = (),
    ) -> Func:
        """Goes down parallel bands `rows` rows a step, with `lines` in rolling line buffers of
        `fold` rows and `fresh` made anew for each step."""
        if not self.is_by_hand:
            return result
        count = count or self.bytes
        if result.dimensions() == 3:
            result.unroll(c)
        result.split(y, band, y, self.band_rows).split(y, step, row, rows)
        result.reorder(row, x, step, band).unroll(row).vectorize(x, count).parallel(band)
        lines = list(lines)
        for line in [*lines, *fresh]:
            line.compute_at(result, step).hoist_storage(result, band)
            if not line.has_update_definition():
                line.align_bounds(x, count).vectorize(x, count)
        for line in lines:
            line.store_at(result, band)
            if fold:
                line.fold_storage(y, fold)
        return result


def define(value: Expr) -> Func:
    function = hl.Func()
    function[x, y] = value
    return function


def total(terms: Iterable[Expr], add: Callable[[Expr, Expr], Expr] = lambda a, b: a + b) -> Expr:
    return reduce(add, terms)


def scaled(a: Expr, b: Expr) -> Expr:
    """The product of two 16-bit integers over 2^15, rounded: one instruction."""
    return hl.i16(hl.rounding_shift_right(hl.widening_mul(hl.i16(a), hl.i16(b)), 15))


def high_half(a: Expr, b: Expr) -> Expr:
    return hl.u16(hl.widening_mul(hl.u16(a), hl.u16(b)) >> 16)


def to_byte(value: Expr) -> Expr:
    """Rounds and saturates a float that is well within the range of an int."""
    return hl.u8_sat(hl.i16_sat(hl.i32(value + 0.5)))


def polynomial(variable: Expr, coefficients: Sequence[float]) -> Expr:
    """The coefficients start with the highest power's."""
    return reduce(lambda value, term: value * variable + term, map(hl.f32, coefficients))

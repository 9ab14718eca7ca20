// Interval arithmetic for generated code. A stage's footprint is its subscripts evaluated over
// spans, and so is the stretch of a row in which no subscript passes an edge.
#ifndef CODEGEN_SUPPORT_SPAN_H
#define CODEGEN_SUPPORT_SPAN_H

#include "codegen/support/scalar.h"
#include "rt/program.h"

// A sketch must build quickly, and uses each span only a few times.
#ifdef HS_SKETCH
#undef HS_INLINE
#define HS_INLINE static inline __attribute__((unused))
#endif

// All the values from `low` to `high`. A float that may be infinite or NaN has infinite ends.
typedef struct hs_span {
  double low, high;
} hs_span;

HS_INLINE double hs_least(double a, double b) {
  return a < b ? a : b;
}

HS_INLINE double hs_most(double a, double b) {
  return a > b ? a : b;
}

HS_INLINE hs_span hs_span_of(double low, double high) {
  return (hs_span){low, high};
}

HS_INLINE hs_span hs_span_any(void) {
  return (hs_span){-__builtin_inf(), __builtin_inf()};
}

HS_INLINE hs_span hs_span_select(hs_span a, hs_span b) {
  return (hs_span){hs_least(a.low, b.low), hs_most(a.high, b.high)};
}

// An integer that is known to lie in [low, high].
HS_INLINE hs_span hs_span_within(hs_span a, double low, double high) {
  return (hs_span){hs_most(a.low, low), hs_least(a.high, high)};
}

// An integer that wraps around into [low, high], or that a double may not hold exactly.
HS_INLINE hs_span hs_span_wrapping(hs_span a, double low, double high) {
  return a.low >= hs_most(low, -0x1p52) && a.high <= hs_least(high, 0x1p52) ? a
                                                                            : (hs_span){low, high};
}

// A float, after an operation that may have rounded.
HS_INLINE hs_span hs_span_rounded(hs_span a) {
  if (!(a.low > -0x1p127 && a.high < 0x1p127))
    return hs_span_any();
  return (hs_span){a.low - __builtin_fabs(a.low) * 0x1p-22 - 0x1p-126,
                   a.high + __builtin_fabs(a.high) * 0x1p-22 + 0x1p-126};
}

HS_INLINE int hs_span_is_finite(hs_span a) {
  return a.high - a.low < __builtin_inf();
}

HS_INLINE hs_span hs_span_add(hs_span a, hs_span b) {
  return (hs_span){a.low + b.low, a.high + b.high};
}

HS_INLINE hs_span hs_span_negate(hs_span a) {
  return (hs_span){-a.high, -a.low};
}

HS_INLINE hs_span hs_span_subtract(hs_span a, hs_span b) {
  return hs_span_add(a, hs_span_negate(b));
}

HS_INLINE hs_span hs_span_around(double a, double b, double c, double d) {
  return (hs_span){hs_least(hs_least(a, b), hs_least(c, d)), hs_most(hs_most(a, b), hs_most(c, d))};
}

HS_INLINE hs_span hs_span_multiply(hs_span a, hs_span b) {
  if (!hs_span_is_finite(a) || !hs_span_is_finite(b))
    return hs_span_any();
  return hs_span_around(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

HS_INLINE hs_span hs_span_divide(hs_span a, hs_span b) {
  if (!hs_span_is_finite(a) || !hs_span_is_finite(b) || (b.low <= 0 && b.high >= 0))
    return hs_span_any();
  return hs_span_around(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

HS_INLINE hs_span hs_span_remainder(hs_span a, hs_span b) {
  double most = hs_most(hs_most(-b.low, b.high) - 1, 0);
  return (hs_span){a.low < 0 ? -most : 0, hs_least(hs_most(a.high, 0), most)};
}

HS_INLINE hs_span hs_span_fma(hs_span a, hs_span b, hs_span c) {
  return hs_span_add(hs_span_rounded(hs_span_multiply(a, b)), c);
}

HS_INLINE hs_span hs_span_min(hs_span a, hs_span b) {
  return (hs_span){hs_least(a.low, b.low), hs_least(a.high, b.high)};
}

HS_INLINE hs_span hs_span_max(hs_span a, hs_span b) {
  return (hs_span){hs_most(a.low, b.low), hs_most(a.high, b.high)};
}

HS_INLINE hs_span hs_span_abs(hs_span a) {
  return (hs_span){hs_most(hs_most(a.low, -a.high), 0), hs_most(-a.low, a.high)};
}

HS_INLINE hs_span hs_span_floor(hs_span a) {
  return (hs_span){__builtin_floor(a.low), __builtin_floor(a.high)};
}

HS_INLINE hs_span hs_span_ceil(hs_span a) {
  return (hs_span){__builtin_ceil(a.low), __builtin_ceil(a.high)};
}

HS_INLINE hs_span hs_span_rint(hs_span a) {
  return (hs_span){__builtin_rint(a.low), __builtin_rint(a.high)};
}

HS_INLINE hs_span hs_span_truncate(hs_span a) {
  return (hs_span){__builtin_trunc(a.low), __builtin_trunc(a.high)};
}

HS_INLINE hs_span hs_span_shift_right(hs_span a, hs_span count) {
  if (count.low != count.high || count.low < 0 || count.low > 31)
    return hs_span_select(a, hs_span_of(0, 0));
  double divisor = (double)(1L << (int)count.low);
  return hs_span_floor((hs_span){a.low / divisor, a.high / divisor});
}

HS_INLINE hs_span hs_span_checked(hs_span index, hs_span size) {
  return hs_span_within(index, 0, size.high - 1);
}

HS_INLINE hs_span hs_span_clamped(hs_span index, hs_span size) {
  hs_span last = {size.low - 1, size.high - 1};
  return hs_span_max(hs_span_min(index, last), hs_span_of(0, 0));
}

HS_INLINE hs_span hs_span_wrapped(hs_span index, hs_span size) {
  return index.low >= 0 && index.high < size.low ? index : (hs_span){0, hs_most(size.high - 1, 0)};
}

HS_INLINE hs_span hs_span_mirrored(hs_span index, hs_span size) {
  hs_span reached = {hs_least(index.low, 2 * (size.low - 1) - index.high),
                     hs_most(index.high, -index.low)};
  return hs_span_within(reached, 0, hs_most(size.high - 1, 0));
}

// Adds those of `span`'s rows that an array of `rows` has to the footprint.
static __attribute__((unused)) void hs_touch(hs_footprint *footprint, hs_span span, double rows) {
  span = hs_span_within(span, 0, rows - 1);
  if (!(span.low <= span.high))
    return;
  hs_rows added = {(int64_t)span.low, (int64_t)span.high + 1};
  hs_rows sorted[3];
  int count = 0;
  for (int i = 0; i < footprint->count; i++) {
    hs_rows range = footprint->ranges[i];
    if (range.end < added.begin || range.begin > added.end) {
      sorted[count++] = range;
    } else {
      added.begin = range.begin < added.begin ? range.begin : added.begin;
      added.end = range.end > added.end ? range.end : added.end;
    }
  }
  int at = count++;
  for (; at > 0 && sorted[at - 1].begin > added.begin; at--)
    sorted[at] = sorted[at - 1];
  sorted[at] = added;
  if (count == 3) { // closes the smaller gap
    if (sorted[1].begin - sorted[0].end < sorted[2].begin - sorted[1].end) {
      sorted[0].end = sorted[1].end;
      sorted[1].begin = sorted[2].begin;
    }
    sorted[1].end = sorted[2].end;
    count = 2;
  }
  footprint->count = count;
  for (int i = 0; i < count; i++)
    footprint->ranges[i] = sorted[i];
}

// The same through a wrapped view, which reaches from one end of the array to the other.
HS_INLINE void hs_touch_wrapped(hs_footprint *footprint, hs_span span, double rows) {
  if (rows < 1)
    return;
  double turns = __builtin_floor(span.low / rows) * rows;
  hs_touch(footprint, hs_span_of(span.low - turns, span.high - turns), rows);
  hs_touch(footprint, hs_span_of(0, span.high - turns - rows), rows);
}

// Narrows `*xs` to those x for which every `stride * x + rest` is inside `size`.
HS_INLINE void hs_keep_inside(hs_span *xs, int stride, hs_span rest, int size, int apron) {
  double from_start = (-apron - rest.low) / stride;
  double from_end = (size - 1.0 + apron - rest.high) / stride;
  *xs = hs_span_within(*xs, stride > 0 ? from_start : from_end, stride > 0 ? from_end : from_start);
}

// The integers [*first, *last) of a span within the range of int.
HS_INLINE void hs_whole_numbers(hs_span span, int *first, int *last) {
  *last = *first;
  if (span.low <= span.high) {
    *first = (int)span.low + ((int)span.low < span.low);
    *last = (int)span.high + 1;
  }
}

#endif

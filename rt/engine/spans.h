// Where each byte of a buffer is valid: a partition of it into spans, each with a set of places.
#ifndef RT_ENGINE_SPANS_H
#define RT_ENGINE_SPANS_H

#include <stdbool.h>
#include <stdint.h>

// The bytes [begin, end).
typedef struct hs_range {
  int64_t begin, end;
} hs_range;

// Bit n of a set of places is location n. This one marks zeros, which need not be stored anywhere.
// An empty set marks bytes that have no value yet.
enum { HS_ZEROS = 1 << 30 };

typedef struct hs_span {
  int64_t end;
  unsigned places;
} hs_span;

// It starts zeroed, and keeps its memory when it is reset.
typedef struct hs_spans {
  hs_span *items;
  int count, capacity;
} hs_spans;

// These two return false if memory ran out.
bool hs_spans_reset(hs_spans *spans, int64_t bytes, unsigned places);
// Each span within `range` keeps those of its places that are in `keep`, and gains `add`.
bool hs_spans_change(hs_spans *spans, hs_range range, unsigned keep, unsigned add);

// The first span of `range`, which is not empty, cut off at its end.
hs_span hs_spans_first(const hs_spans *spans, hs_range range);

#endif

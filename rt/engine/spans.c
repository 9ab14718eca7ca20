#include "rt/engine/spans.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(hs_spans *spans, int count) {
  if (count <= spans->capacity)
    return true;
  hs_span *items = realloc(spans->items, 4 * (size_t)count * sizeof *items);
  if (!items)
    return false;
  spans->items = items;
  spans->capacity = 4 * count;
  return true;
}

bool hs_spans_reset(hs_spans *spans, int64_t bytes, unsigned places) {
  if (!reserve(spans, 1))
    return false;
  spans->items[0] = (hs_span){bytes, places};
  spans->count = 1;
  return true;
}

// The index of the span that holds the byte at `offset`.
static int find(const hs_spans *spans, int64_t offset) {
  int low = 0;
  int high = spans->count - 1;
  while (low < high) {
    int middle = (low + high) / 2;
    if (spans->items[middle].end <= offset)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Makes a span end at `offset`, which is positive, and returns its index.
static int cut(hs_spans *spans, int64_t offset) {
  int index = find(spans, offset - 1);
  hs_span *span = &spans->items[index];
  if (span->end != offset) {
    memmove(span + 1, span, (size_t)(spans->count++ - index) * sizeof *span);
    span->end = offset;
  }
  return index;
}

bool hs_spans_change(hs_spans *spans, hs_range range, unsigned keep, unsigned add) {
  if (range.begin >= range.end)
    return true;
  if (!reserve(spans, spans->count + 2))
    return false;
  int first = range.begin > 0 ? cut(spans, range.begin) + 1 : 0;
  int last = cut(spans, range.end);
  hs_span *items = spans->items;
  for (int i = first; i <= last; i++)
    items[i].places = (items[i].places & keep) | add;
  int kept = first > 0 ? first - 1 : 0;
  for (int i = kept + 1; i < spans->count; i++) {
    kept += items[i].places != items[kept].places;
    items[kept] = items[i];
  }
  spans->count = kept + 1;
  return true;
}

hs_span hs_spans_first(const hs_spans *spans, hs_range range) {
  hs_span span = spans->items[find(spans, range.begin)];
  if (span.end > range.end)
    span.end = range.end;
  return span;
}

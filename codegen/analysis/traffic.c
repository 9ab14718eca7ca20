#include "codegen/analysis/traffic.h"

enum { CACHE_LINE = 64, STAGE_COST = 4 };

// A row may stop a little short of its share, or fetch past the end of one array.
static const double spare = 1.15;

static double pixel_cost(Arena *arena, const Instruction *stage) {
  const Instruction *columns = inner_forall(stage);
  return columns ? STAGE_COST + own_cost(arena, &columns->body, columns->result->depth) : 0;
}

double lines_per_pixel(Arena *arena, const Segment *segment, const Instruction *stage) {
  double bytes = 0;
  FOR_EACH(use, segment->arrays) {
    const Access *shape = use.shape;
    if (use.role == ROLE_REDUCE && segment->stages.count == 1)
      return 0; // its private tallies would start anew for each strip
    if (use.role == ROLE_INTERNAL || use.role == ROLE_REDUCE || shape->array->rank < 2 ||
        constant_bytes(shape, 0) >= 0)
      continue;
    int64_t pixel = shape->array->element_bytes;
    for (int i = 1; i < shape->array->rank; i++)
      if (is_constant(shape->sizes[i]) && shape->sizes[i]->range.low <= MAX_LANES)
        pixel *= (int64_t)shape->sizes[i]->range.low;
    bytes += (double)pixel;
  }
  double total = 1;
  FOR_EACH(other, segment->stages)
    total += pixel_cost(arena, other);
  return spare * bytes / CACHE_LINE * pixel_cost(arena, stage) / total;
}

#include "codegen/emit/vector_tallies.h"

enum {
  MAX_COPIES = 8,
  MAX_BYTES = 16 * 1024, // of an array's copies, which share the first cache with the pixels
  BINS_IN_LINE = 16
};

typedef struct Tallies {
  int copies;      // 0 if there are none
  int bins, pitch; // in one copy, and from one to the next
} Tallies;

static bool is_counted_by_data(Emitter *emitter, const Usage *usage) {
  FOR_EACH(mention, usage->mentions) {
    const Access *access = mention.instruction->access;
    for (int i = 0; i < access->index_count; i++)
      if (!is_predictable(emitter->arena, access->indices[i], mention.forall->result->depth))
        return true;
  }
  return false;
}

static Tallies tallies_of(Emitter *emitter, const Array *array) {
  int number = segment_array_number(emitter->segment, array);
  if (number < 0 || !emitter->module->options.optimise)
    return (Tallies){0};
  SegmentArray use = emitter->segment->arrays.items[number];
  if (use.role != ROLE_REDUCE || use.op != OP_ADD ||
      (array->scalar != SCALAR_INT && array->scalar != SCALAR_UINT))
    return (Tallies){0};
  int64_t bytes = constant_bytes(use.shape, 0);
  if (bytes <= 0 || 2 * bytes > MAX_BYTES ||
      !is_counted_by_data(emitter, usage_of(&emitter->usages, array)))
    return (Tallies){0};
  Tallies tallies = {.copies = MAX_COPIES, .bins = (int)bytes / 4};
  while (tallies.copies * bytes > MAX_BYTES)
    tallies.copies /= 2;
  // A load also waits for a store that is a multiple of 4 KB away.
  tallies.pitch = tallies.bins + BINS_IN_LINE;
  return tallies;
}

static const char *tallies_name(Emitter *emitter, const Array *array) {
  return text(emitter, "%s_tallies", emitter->array_base(emitter, array, true));
}

void begin_tallies(Emitter *emitter) {
  FOR_EACH(usage, emitter->usages.all) {
    Tallies tallies = tallies_of(emitter, usage->array);
    if (tallies.copies)
      LINE(emitter, "_Alignas(64) uint %s[%d] = {0};", tallies_name(emitter, usage->array),
           tallies.copies * tallies.pitch);
  }
}

void end_tallies(Emitter *emitter) {
  FOR_EACH(usage, emitter->usages.all) {
    Tallies tallies = tallies_of(emitter, usage->array);
    if (tallies.copies)
      LINE(emitter, "hs_add_tallies(%s, %s, %d, %d, %d);",
           emitter->array_base(emitter, usage->array, true), tallies_name(emitter, usage->array),
           tallies.bins, tallies.copies, tallies.pitch);
  }
}

const char *tally_base(Emitter *emitter, const Array *array, const char *turn) {
  Tallies tallies = tallies_of(emitter, array);
  if (!tallies.copies)
    return NULL;
  return text(emitter, "(uchar *)(%s + %s %% %d * %d)", tallies_name(emitter, array), turn,
              tallies.copies, tallies.pitch);
}

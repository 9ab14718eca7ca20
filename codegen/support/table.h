// Arrays that were computed at compile time. They become buffers, so that any device can read them.
#ifndef CODEGEN_SUPPORT_TABLE_H
#define CODEGEN_SUPPORT_TABLE_H

#include "rt/program.h"

typedef struct hs_table {
  size_t offset; // of its buffer in the state
  int64_t bytes;
  size_t given; // the bytes in `data`; zeros follow
  const char *data;
} hs_table;

// `tables` ends with one that has no data.
static inline bool hs_load_tables(hs_context *context, void *state, const hs_table *tables) {
  for (const hs_table *table = tables; table->data; table++) {
    hs_buffer **buffer = (hs_buffer **)((char *)state + table->offset);
    if (!hs_buffer_create(context, buffer, table->bytes))
      return false;
    if (table->given == 0)
      continue;
    void *memory = hs_buffer_write(context, buffer);
    if (!memory)
      return false;
    __builtin_memcpy(memory, table->data, table->given);
  }
  return true;
}

#endif

// What the state starts with, as far as that was computed at compile time.
#ifndef CODEGEN_SUPPORT_TABLE_H
#define CODEGEN_SUPPORT_TABLE_H

#include "rt/program.h"

typedef struct hs_table {
  size_t offset; // in the state
  int64_t bytes; // of the buffer that is made there, or 0 where the data itself goes there
  size_t given;  // the bytes in `data`; zeros follow
  const char *data;
} hs_table;

// `tables` ends with one that has no data.
static inline bool hs_load_tables(hs_context *context, void *state, const hs_table *tables) {
  for (const hs_table *table = tables; table->data; table++) {
    if (table->bytes == 0) {
      __builtin_memcpy((char *)state + table->offset, table->data, table->given);
      continue;
    }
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

typedef struct hs_setup {
  bool (*run)(hs_context *context, void *state, const hs_option_value *options,
              const hs_scalar *instance);
  const hs_scalar *instance;
} hs_setup;

// `setups` ends with one that has no function.
static inline bool hs_run_setups(hs_context *context, void *state, const hs_option_value *options,
                                 const hs_setup *setups) {
  for (const hs_setup *setup = setups; setup->run; setup++)
    if (!setup->run(context, state, options, setup->instance))
      return false;
  return true;
}

// Copies one by one, so that the C compiler can keep a small array in registers.
#define HS_COPY_SCALARS(T, count, to, from)                                                        \
  _Pragma("GCC unroll 32") for (int at = 0; at < (count); at++)((T *)(to))[at] =                   \
      ((const T *)(from))[at]

#endif

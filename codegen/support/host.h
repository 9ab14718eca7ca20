// What host code needs for serial filters, for strings, and for the items of filters with dynamic
// rates.
#ifndef CODEGEN_SUPPORT_HOST_H
#define CODEGEN_SUPPORT_HOST_H

#include "codegen/support/scalar.h"
#include "rt/program.h"

// An hs_serial_fire. Its code is written for tapes, whose items here begin at the pointers.
#define HS_SERIAL(name)                                                                            \
  static __attribute__((noinline)) int name(                                                       \
      void *restrict opaque, const void *restrict input_items, void *restrict output_items,        \
      int32_t count, const hs_scalar *instance)

// The hs_fire that goes with it. A side that it does not touch has items of 0 bytes.
#define HS_FIRE_SERIALLY(name, input_bytes, output_bytes)                                          \
  static bool name(hs_context *context, void *state, hs_tape *input, hs_tape *output,              \
                   int32_t count, const hs_scalar *instance) {                                     \
    return hs_fire_serially(context, name##_serial, state, input, input_bytes, output,             \
                            output_bytes, count, instance);                                        \
  }

static __attribute__((noinline, unused)) bool
hs_fire_serially(hs_context *context, hs_serial_fire *fire, void *state, const hs_tape *input,
                 long input_bytes, hs_tape *output, long output_bytes, int32_t count,
                 const hs_scalar *instance) {
  const uchar *from = input_bytes ? hs_buffer_read(context, input->buffer) : NULL;
  if (input_bytes && !from)
    return false;
  uchar *to = output_bytes ? hs_buffer_write(context, &output->buffer) : NULL;
  if (output_bytes && !to)
    return false;
  int site = fire(state, from ? from + input->offset * input_bytes : NULL,
                  to ? to + output->offset * output_bytes : NULL, count, instance);
  if (site)
    hs_fault(context, site);
  return site == 0;
}

// A string that nothing was added to has no buffer.
HS_INLINE const char *hs_text_of(hs_context *context, hs_buffer *string) {
  const char *text = string ? hs_buffer_read(context, string) : NULL;
  return text ? text : "";
}

// These return false if the runtime gave no address.

HS_INLINE bool hs_copy_item(void *to, const void *from, size_t bytes) {
  if (__builtin_expect(!to || !from, 0))
    return false;
  __builtin_memcpy(to, from, bytes);
  return true;
}

HS_INLINE bool hs_copy_parts(hs_context *context, hs_part *to, const hs_part *from, int count) {
  for (int i = 0; to && i < count; i++) {
    hs_buffer_assign(context, &to[i].buffer, from[i].buffer);
    __builtin_memcpy(to[i].sizes, from[i].sizes, sizeof to[i].sizes);
  }
  return to != NULL;
}

#endif

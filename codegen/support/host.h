// What host code needs: attributes, strings, and the items of filters with dynamic
// rates.
#ifndef CODEGEN_SUPPORT_HOST_H
#define CODEGEN_SUPPORT_HOST_H

#include "codegen/support/scalar.h"
#include "rt/outline.h"

#define HS_APART __attribute__((noinline))

// For very long functions. These levels change no result: they neither fuse floats nor assume that
// types do not alias.
#ifdef __clang__
#define HS_LESS_EFFORT
#define HS_LEAST_EFFORT __attribute__((optnone, noinline))
#define HS_NO_EFFORT HS_LEAST_EFFORT
#define HS_BEGIN_NO_EFFORT _Pragma("clang optimize off")
#define HS_END_NO_EFFORT _Pragma("clang optimize on")
#else
#define HS_LESS_EFFORT __attribute__((optimize("O1", "fp-contract=off")))
#define HS_LEAST_EFFORT __attribute__((optimize("Og", "fp-contract=off")))
#define HS_NO_EFFORT __attribute__((optimize("O0")))
#define HS_BEGIN_NO_EFFORT _Pragma("GCC push_options") _Pragma("GCC optimize(\"O0\")")
#define HS_END_NO_EFFORT _Pragma("GCC pop_options")
#endif

// Declares an array that holds a file, which the assembler looks for on its include path.
#define HS_ATTACH(name, file)                                                                      \
  __asm__(".pushsection .rodata\n" #name ": .incbin \"" file "\"\n.byte 0\n.popsection");          \
  extern const char name[] // NOLINT(bugprone-macro-parentheses)

// A string that nothing was added to has no buffer.
HS_INLINE const char *hs_text_of(hs_context *context, hs_buffer *string) {
  const char *text = string ? hs_buffer_read(context, string) : NULL;
  return text ? text : "";
}

// These return false if the runtime gave no address.

HS_INLINE bool hs_take_list(hs_context *context, hs_buffer **array, const hs_option_value *list,
                            size_t item_bytes) {
  void *items = hs_buffer_write(context, array);
  if (items)
    __builtin_memcpy(items, list->items, list->count * item_bytes);
  return items != 0;
}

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

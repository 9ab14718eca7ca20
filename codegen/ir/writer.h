// The indenting writer through which all generated text goes.
#ifndef CODEGEN_IR_WRITER_H
#define CODEGEN_IR_WRITER_H

#include "lang/base/arena.h"

#include <stdint.h>

typedef struct Writer {
  Arena *arena;
  char *text;
  size_t length, capacity;
  int indent;
} Writer;

// Writes a line. One that starts with `}` ends a level of indentation; one that ends with `{`
// begins one.
__attribute__((format(printf, 2, 3))) void write_line(Writer *writer, const char *format, ...);
void write_blank_line(Writer *writer);
// Appends `text` as it is.
void write_text(Writer *writer, const char *text);
const char *writer_text(const Writer *writer);

// `text` as a C string literal, quotes included. It is also safe inside a `//` comment.
const char *quote(Arena *arena, const char *text);

// Returns `list` with `item` after it, and a comma between them unless `list` is empty.
const char *with_item(Arena *arena, const char *list, const char *item);

// A table from runs of bytes to anything. All zeros but `arena` is empty.
typedef struct TextTable {
  Arena *arena;
  int count, capacity;
  struct TextEntry **entries;
} TextTable;

// Where the entry for `key` is kept. It starts as NULL, and never moves. The key is not copied.
void **text_slot(TextTable *table, const void *key, int64_t bytes);

#endif

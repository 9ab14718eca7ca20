#include "codegen/ir/writer.h"

#include <stdbool.h>
#include <string.h>

void write_text(Writer *writer, const char *text) {
  size_t length = strlen(text);
  if (writer->length + length >= writer->capacity) {
    writer->capacity = 2 * (writer->length + length) + 64;
    char *larger = arena_allocate(writer->arena, writer->capacity);
    memcpy(larger, writer_text(writer), writer->length + 1);
    writer->text = larger;
  }
  memcpy(writer->text + writer->length, text, length + 1);
  writer->length += length;
}

void write_line(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = arena_format_list(writer->arena, format, arguments);
  va_end(arguments);
  if (line[0] == '}')
    writer->indent--;
  for (int i = 0; i < writer->indent; i++)
    write_text(writer, "  ");
  write_text(writer, line);
  if (line[0] && line[strlen(line) - 1] == '{')
    writer->indent++;
  write_text(writer, "\n");
}

void write_blank_line(Writer *writer) {
  write_text(writer, "\n");
}

const char *writer_text(const Writer *writer) {
  return writer->text ? writer->text : "";
}

const char *quote(Arena *arena, const char *text) {
  if (!text)
    return "NULL";
  Writer quoted = {.arena = arena};
  write_text(&quoted, "\"");
  for (const char *at = text; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    // Two question marks could begin a trigraph.
    if (byte == '"' || byte == '\\' || (byte == '?' && at > text && at[-1] == '?'))
      write_text(&quoted, (char[]){'\\', *at, 0});
    else if (byte == '\n')
      write_text(&quoted, "\\n");
    else if (byte < ' ' || byte > '~')
      write_text(&quoted, arena_format(arena, "\\%03o", byte));
    else
      write_text(&quoted, (char[]){*at, 0});
  }
  write_text(&quoted, "\"");
  return writer_text(&quoted);
}

const char *with_item(Arena *arena, const char *list, const char *item) {
  return list[0] ? arena_format(arena, "%s, %s", list, item) : item;
}

typedef struct TextEntry {
  uint64_t hash;
  const void *key;
  int64_t bytes;
  void *value;
} TextEntry;

static bool same_key(const TextEntry *left, const TextEntry *right) {
  return left->hash == right->hash && left->bytes == right->bytes &&
         (left->bytes == 0 || memcmp(left->key, right->key, (size_t)left->bytes) == 0);
}

static TextEntry **find_entry(const TextTable *table, const TextEntry *wanted) {
  size_t mask = (size_t)table->capacity - 1;
  size_t at = (size_t)(wanted->hash >> 32) & mask;
  while (table->entries[at] && !same_key(table->entries[at], wanted))
    at = (at + 1) & mask;
  return &table->entries[at];
}

static void grow_entries(TextTable *table) {
  TextTable old = *table;
  table->capacity = old.capacity ? 4 * old.capacity : 16;
  table->entries = NEW_ARRAY(table->arena, TextEntry *, table->capacity);
  for (int i = 0; i < old.capacity; i++)
    if (old.entries[i])
      *find_entry(table, old.entries[i]) = old.entries[i];
}

void **text_slot(TextTable *table, const void *key, int64_t bytes) {
  TextEntry wanted = {.hash = 1, .key = key, .bytes = bytes};
  for (int64_t at = 0; at < bytes; at++)
    wanted.hash = (wanted.hash ^ ((const unsigned char *)key)[at]) * 0x9E3779B97F4A7C15U;
  if (2 * table->count >= table->capacity)
    grow_entries(table);
  TextEntry **entry = find_entry(table, &wanted);
  if (!*entry) {
    *entry = arena_copy(table->arena, &wanted, sizeof wanted);
    table->count++;
  }
  return &(*entry)->value;
}

#include "codegen/ir/writer.h"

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

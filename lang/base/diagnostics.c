#include "lang/base/diagnostics.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  MAX_SHOWN_ERRORS = 50,
  EXCERPT_BEFORE = 100, // bytes of a long line that are shown before the caret
  EXCERPT_WIDTH = 160,
};

typedef struct Message {
  Location location;
  const char *text;
} Message;

struct Diagnostics {
  Arena *arena;
  FILE *stream;
  bool is_coloured;
  bool is_muted; // the last error or warning was dropped, so its notes and hints are too
  bool is_lenient;
  int error_count;
  LIST(Message) shown;
};

static const char *const BOLD = "\033[1m";
static const char *const RED = "\033[1;31m";
static const char *const GREEN = "\033[1;32m";
static const char *const MAGENTA = "\033[1;35m";
static const char *const CYAN = "\033[1;36m";
static const char *const PLAIN = "\033[0m";

Diagnostics *diagnostics_create(Arena *arena, FILE *stream) {
  Diagnostics *diagnostics = NEW(arena, Diagnostics);
  const char *no_colour = getenv("NO_COLOR");
  diagnostics->arena = arena;
  diagnostics->stream = stream;
  diagnostics->is_coloured = stream && isatty(fileno(stream)) && !(no_colour && *no_colour);
  return diagnostics;
}

int diagnostics_error_count(const Diagnostics *diagnostics) {
  return diagnostics->error_count;
}

bool diagnostics_has_spoken(const Diagnostics *diagnostics) {
  return diagnostics->shown.count > 0;
}

static void set_colour(const Diagnostics *diagnostics, const char *colour) {
  if (diagnostics->is_coloured)
    fputs(colour, diagnostics->stream);
}

static bool continues_character(char byte) {
  return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool ends_line(char byte) {
  return byte == '\n' || byte == '\r';
}

// Writes the location's line, or the part of a long one around it, and a caret under the place.
static void write_excerpt(const Diagnostics *diagnostics, Location location) {
  FILE *stream = diagnostics->stream;
  const char *text = location.source->text;
  const char *limit = text + location.source->length;
  const char *place = text + location.offset < limit ? text + location.offset : limit;
  if (strncmp(text, "\xEF\xBB\xBF", 3) == 0 && place >= text + 3)
    text += 3;

  const char *begin = place;
  while (begin > text && !ends_line(begin[-1]) &&
         (place - begin < EXCERPT_BEFORE || continues_character(*begin)))
    begin--;
  const char *end = place;
  while (end < limit && !ends_line(*end) &&
         (end - begin < EXCERPT_WIDTH || continues_character(*end)))
    end++;

  bool is_cut = begin > text && !ends_line(begin[-1]);
  fputs(is_cut ? "  ..." : "  ", stream);
  for (const char *at = begin; at < end; at++)
    fputc((unsigned char)*at < ' ' && *at != '\t' ? '?' : *at, stream);
  fputs(end < limit && !ends_line(*end) ? "...\n" : "\n", stream);

  fputs(is_cut ? "     " : "  ", stream);
  for (const char *at = begin; at < place; at++) {
    if (!continues_character(*at))
      fputc(*at == '\t' ? '\t' : ' ', stream);
  }
  set_colour(diagnostics, GREEN);
  fputc('^', stream);
  for (const char *at = place + 1; at < end && at < place + location.length; at++) {
    if (!continues_character(*at))
      fputc('~', stream);
  }
  set_colour(diagnostics, PLAIN);
  fputc('\n', stream);
}

static void write_message(const Diagnostics *diagnostics, Message message, const char *kind,
                          const char *colour) {
  FILE *stream = diagnostics->stream;
  Location location = message.location;
  if (!stream)
    return;
  set_colour(diagnostics, BOLD);
  if (location.source)
    fprintf(stream, "%s:%d:%d: ", location.source->path, location.line, location.column);
  else
    fputs("hsc: ", stream);
  set_colour(diagnostics, colour);
  fprintf(stream, "%s: ", kind);
  set_colour(diagnostics, PLAIN);
  fprintf(stream, "%s\n", message.text);
  if (location.source)
    write_excerpt(diagnostics, location);
  fflush(stream);
}

static bool was_shown(const Diagnostics *diagnostics, Message message) {
  FOR_EACH(shown, diagnostics->shown) {
    if (shown.location.source == message.location.source &&
        shown.location.offset == message.location.offset && strcmp(shown.text, message.text) == 0)
      return true;
  }
  return false;
}

static void write_once(Diagnostics *diagnostics, Message message, const char *kind,
                       const char *colour) {
  diagnostics->is_muted =
      diagnostics->shown.count > MAX_SHOWN_ERRORS || was_shown(diagnostics, message);
  if (diagnostics->is_muted)
    return;
  APPEND(diagnostics->arena, diagnostics->shown, message);
  if (diagnostics->shown.count > MAX_SHOWN_ERRORS) {
    diagnostics->is_muted = true;
    message = (Message){.text = "there are more messages, which are not shown"};
    write_message(diagnostics, message, "note", CYAN);
    return;
  }
  write_message(diagnostics, message, kind, colour);
}

// A dropped error still counts, so that a caller who compares counts sees that its step failed.
void report_error(Diagnostics *diagnostics, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Message message = {location, arena_format_list(diagnostics->arena, format, arguments)};
  va_end(arguments);
  bool is_error = !diagnostics->is_lenient;
  diagnostics->error_count += is_error;
  write_once(diagnostics, message, is_error ? "error" : "warning", is_error ? RED : MAGENTA);
}

void diagnostics_set_lenient(Diagnostics *diagnostics, bool is_lenient) {
  diagnostics->is_lenient = is_lenient;
}

void report_warning(Diagnostics *diagnostics, Location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Message message = {location, arena_format_list(diagnostics->arena, format, arguments)};
  va_end(arguments);
  write_once(diagnostics, message, "warning", MAGENTA);
}

void report_note(Diagnostics *diagnostics, Location location, const char *format, ...) {
  if (diagnostics->is_muted)
    return;
  va_list arguments;
  va_start(arguments, format);
  Message message = {location, arena_format_list(diagnostics->arena, format, arguments)};
  va_end(arguments);
  write_message(diagnostics, message, "note", CYAN);
}

void report_hint(Diagnostics *diagnostics, const char *format, ...) {
  if (diagnostics->is_muted)
    return;
  set_colour(diagnostics, CYAN);
  fputs("  hint: ", diagnostics->stream);
  set_colour(diagnostics, PLAIN);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(diagnostics->stream, format, arguments);
  va_end(arguments);
  fputc('\n', diagnostics->stream);
  fflush(diagnostics->stream);
}

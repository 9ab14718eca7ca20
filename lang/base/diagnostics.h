// Source files, places in them, and the errors and warnings that point at those places.
#ifndef LANG_BASE_DIAGNOSTICS_H
#define LANG_BASE_DIAGNOSTICS_H

#include "lang/base/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct Source {
  const char *path; // as the user named it
  const char *text; // terminated
  size_t length;
  bool is_streamit; // a .str file
  bool is_library;  // part of the standard library
} Source;

typedef struct Location {
  const Source *source; // NULL for a message about no place
  int offset, length;   // in bytes
  int line, column;     // from 1
} Location;

typedef struct Diagnostics Diagnostics;

// Messages are written to `stream` as they are reported, coloured if it is a terminal. With
// NULL they are only counted.
Diagnostics *diagnostics_create(Arena *arena, FILE *stream);
int diagnostics_error_count(const Diagnostics *diagnostics);
// Whether any error or warning has been written.
bool diagnostics_has_spoken(const Diagnostics *diagnostics);

// While this is set, errors are reported as warnings, and not counted.
void diagnostics_set_lenient(Diagnostics *diagnostics, bool is_lenient);

// Each writes `file:line:column: kind: message`, the source line and a caret. An error or warning
// that was already reported is dropped, with the notes and hints that follow it.
#define REPORTER(name)                                                                             \
  __attribute__((format(printf, 3, 4))) void name(Diagnostics *diagnostics, Location location,     \
                                                  const char *format, ...)
REPORTER(report_error);
REPORTER(report_warning);
REPORTER(report_note);
#undef REPORTER

// Adds a line of advice to the last message.
__attribute__((format(printf, 2, 3))) void report_hint(Diagnostics *diagnostics, const char *format,
                                                       ...);

#endif

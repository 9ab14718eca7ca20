// A fixture for tests of the front end: an arena, diagnostics that are kept in memory, and a
// temporary folder for source files. Include it after cmocka.h.
#ifndef TESTS_UNIT_LANG_TRANSCRIPT_H
#define TESTS_UNIT_LANG_TRANSCRIPT_H

#include "lang/base/diagnostics.h"

typedef struct Transcript {
  Arena *arena;
  Diagnostics *diagnostics;
  FILE *stream;
  char *text;
  size_t length;
  char *folder; // NULL until a file is written
  LIST(const char *) files;
} Transcript;

int transcript_open(void **state);
int transcript_close(void **state);
#define TRANSCRIPT_TEST(test)                                                                      \
  cmocka_unit_test_setup_teardown(test, transcript_open, transcript_close)

// All that was reported so far.
const char *transcript_text(Transcript *transcript);
void assert_said(Transcript *transcript, const char *words);

// Writes a file in the temporary folder, and returns its path.
const char *transcript_file(Transcript *transcript, const char *name, const char *text);

// A source named test.hs.
Source source_of(const char *text);
const char *repeat(Arena *arena, const char *text, int times);

#endif

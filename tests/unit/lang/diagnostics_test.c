#include "lang/base/diagnostics.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "tests/unit/lang/transcript.h"

static Location place(const Source *source, int offset, int length) {
  return (Location){source, offset, length, 1, offset + 1};
}

static void shows_the_line_and_a_caret(void **state) {
  Transcript *transcript = *state;
  Source source = source_of("int wide = 1;\r\nint other;\r\n");
  report_error(transcript->diagnostics, place(&source, 4, 4), "not %s", "so");
  report_hint(transcript->diagnostics, "try %d", 2);
  report_note(transcript->diagnostics, (Location){0}, "nowhere");
  assert_string_equal(transcript_text(transcript), "test.hs:1:5: error: not so\n"
                                                   "  int wide = 1;\n"
                                                   "      ^~~~\n"
                                                   "  hint: try 2\n"
                                                   "hsc: note: nowhere\n");
}

static void drops_a_repeated_error_with_its_hints_but_counts_it(void **state) {
  Transcript *transcript = *state;
  for (int i = 0; i < 2; i++) {
    report_error(transcript->diagnostics, (Location){0}, "again");
    report_hint(transcript->diagnostics, "advice");
  }
  report_warning(transcript->diagnostics, (Location){0}, "mild");
  assert_string_equal(transcript_text(transcript),
                      "hsc: error: again\n  hint: advice\nhsc: warning: mild\n");
  assert_int_equal(diagnostics_error_count(transcript->diagnostics), 2);
}

static void stops_after_many_errors(void **state) {
  Transcript *transcript = *state;
  for (int i = 0; i < 1000; i++)
    report_error(transcript->diagnostics, (Location){0}, "number %d.", i);
  assert_said(transcript, "number 49.");
  assert_said(transcript, "more messages");
  assert_null(strstr(transcript_text(transcript), "number 50."));
}

static void shows_only_part_of_a_long_line(void **state) {
  Transcript *transcript = *state;
  const char *side = repeat(transcript->arena, "-", 5000);
  Source source = source_of(arena_format(transcript->arena, "%s@%s", side, side));
  report_error(transcript->diagnostics, place(&source, 5000, 1), "here");
  const char *line = strchr(transcript_text(transcript), '\n') + 1;
  const char *marks = strchr(line, '\n') + 1;
  assert_true(marks - line < 200);
  assert_int_equal(strchr(line, '@') - line, strchr(marks, '^') - marks);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TRANSCRIPT_TEST(shows_the_line_and_a_caret),
      TRANSCRIPT_TEST(drops_a_repeated_error_with_its_hints_but_counts_it),
      TRANSCRIPT_TEST(stops_after_many_errors),
      TRANSCRIPT_TEST(shows_only_part_of_a_long_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

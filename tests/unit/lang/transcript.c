#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#include "tests/unit/lang/transcript.h"

int transcript_open(void **state) {
  Arena *arena = arena_create();
  Transcript *transcript = NEW(arena, Transcript);
  transcript->arena = arena;
  transcript->stream = open_memstream(&transcript->text, &transcript->length);
  if (!transcript->stream)
    return -1;
  transcript->diagnostics = diagnostics_create(arena, transcript->stream);
  *state = transcript;
  return 0;
}

int transcript_close(void **state) {
  Transcript *transcript = *state;
  fclose(transcript->stream);
  free(transcript->text);
  FOR_EACH(path, transcript->files)
    unlink(path);
  if (transcript->folder)
    rmdir(transcript->folder);
  arena_destroy(transcript->arena);
  return 0;
}

const char *transcript_text(Transcript *transcript) {
  fflush(transcript->stream);
  return transcript->text;
}

void assert_said(Transcript *transcript, const char *words) {
  if (!strstr(transcript_text(transcript), words))
    fail_msg("wanted \"%s\" in:\n%s", words, transcript->text);
}

const char *transcript_file(Transcript *transcript, const char *name, const char *text) {
  if (!transcript->folder) {
    const char *temporary = getenv("TMPDIR");
    transcript->folder =
        arena_format(transcript->arena, "%s/hsc-test-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(transcript->folder));
  }
  const char *path = arena_format(transcript->arena, "%s/%s", transcript->folder, name);
  APPEND(transcript->arena, transcript->files, path);
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  if (file) {
    fputs(text, file);
    fclose(file);
  }
  return path;
}

Source source_of(const char *text) {
  return (Source){.path = "test.hs", .text = text, .length = strlen(text)};
}

const char *repeat(Arena *arena, const char *text, int times) {
  char *result = arena_allocate(arena, strlen(text) * times + 1);
  for (char *end = result; times > 0; times--)
    end = stpcpy(end, text);
  return result;
}

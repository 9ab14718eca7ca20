// The programs that a sweep times: the .hs files of a folder, each with a line such as
// `// Sizes: 64x64..4096x4096` or `// Sizes: 1000..16000000`.
#ifndef TUNE_SUITE_H
#define TUNE_SUITE_H

#include "rt/error.h"

#include <limits.h>

enum { SUITE_SIZES = 8, SIZE_TEXT_BYTES = 32 };

typedef struct Sizes {
  int count;                                // fewer than SUITE_SIZES only in a very narrow range
  char texts[SUITE_SIZES][SIZE_TEXT_BYTES]; // from small to large
} Sizes;

// Spaces sizes geometrically over `range`, with both its ends.
bool sizes_parse(Sizes *sizes, const char *range, hs_error *error);

typedef struct Program {
  char name[128], source[PATH_MAX];
  Sizes sizes;
  const char *executable; // NULL until it is built
} Program;

typedef struct Suite {
  int count;
  Program *programs; // for the caller to free
} Suite;

// In order of name. A file without usable sizes is reported and left out. Fails if none is left.
bool suite_read(Suite *suite, const char *folder, hs_error *error);

#endif

// What the C programs of these tests share. Each takes the name of a case, and a split or nothing.
#ifndef TESTS_EMBEDDING_CHECKS_H
#define TESTS_EMBEDDING_CHECKS_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static inline void check(int holds, const char *text, int line) {
  if (!holds) {
    fprintf(stderr, "line %d: %s\n", line, text);
    abort();
  }
}

typedef struct Case {
  const char *name;
  void (*run)(const char *split);
} Case;

// `cases` ends with one that has no name.
static inline int run_case(const Case *cases, int argc, char **argv) {
  for (; argc > 1 && cases->name; cases++) {
    if (strcmp(cases->name, argv[1]) == 0) {
      cases->run(argv[2]);
      return 0;
    }
  }
  return 2;
}

#endif

// Reads and parses a program's files, what they import, and the standard library.
#ifndef LANG_CHECK_IMPORTS_H
#define LANG_CHECK_IMPORTS_H

#include "lang/check/state.h"

// Fills in the checker's modules and what each namespace sees, but no entities. Returns false after
// reporting errors.
bool load_modules(Checker *checker, const SourcePaths *paths);

// Fills in the text of the file at source->path. Returns false after reporting that it cannot.
bool read_source(Checker *checker, Source *source, Location wanted_at);
// Whether there is a file at `path`.
bool source_exists(Checker *checker, const char *path);
// The path that `name` stands for in the folder of `source`.
const char *path_beside(Arena *arena, const Source *source, const char *name);

#endif

// Reads and parses a program's files, what they import, and the standard library.
#ifndef LANG_CHECK_IMPORTS_H
#define LANG_CHECK_IMPORTS_H

#include "lang/check/state.h"

// Fills in the checker's modules and what each namespace sees, but no entities. Returns false after
// reporting errors.
bool load_modules(Checker *checker, const SourcePaths *paths);

#endif

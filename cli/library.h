// `hsc --library`: a program as a typed header, a static and a shared library, and a pkg-config
// file.
#ifndef CLI_LIBRARY_H
#define CLI_LIBRARY_H

#include "cli/alternatives.h"

// Whether -o, which may be NULL, is a DIR/NAME whose NAME can begin C identifiers.
bool library_check_output(const char *output, hs_error *error);

bool library_build(Arena *arena, const Request *request, const Toolchain *toolchain,
                   Alternatives alternatives, hs_error *error);

#endif

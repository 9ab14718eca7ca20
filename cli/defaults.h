// A second copy of a program, for the runs that leave its array options as they are. A filter whose
// weights are constants can be many times as fast.
#ifndef CLI_DEFAULTS_H
#define CLI_DEFAULTS_H

#include "cli/alternatives.h"

// These say nothing. An alternative has no copy if it needs none, or if the defaults do not
// compile: a run may well give others.
void defaults_add_graphs(Arena *arena, Checker *checker, Alternatives alternatives);
void defaults_compile(Arena *arena, const CodegenOptions *options, Alternatives alternatives);

#endif

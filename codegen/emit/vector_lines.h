// Vector code for a stage whose lanes each walk along a line of an image.
#ifndef CODEGEN_EMIT_VECTOR_LINES_H
#define CODEGEN_EMIT_VECTOR_LINES_H

#include "codegen/analysis/lines.h"
#include "codegen/emit/vectors.h"

// Writes `lines->forall` over [begin, end), and returns how many lines it does best at once.
// `narrowest` is the bytes of the lanes that suit its arithmetic.
int emit_lines(VectorLoop *loop, const Lines *lines, int narrowest, const char *begin,
               const char *end);

// At the head of a loop that walks down columns, fetches the rows of a later iteration.
void fetch_down_columns(VectorLoop *loop, const Instruction *serial);

#endif

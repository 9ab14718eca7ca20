// Choosing how many lanes a forall's vectors have.
#ifndef CODEGEN_EMIT_VECTOR_WIDTHS_H
#define CODEGEN_EMIT_VECTOR_WIDTHS_H

#include "codegen/emit/vectors.h"

// The bytes of the narrowest lanes that pay. The loop's `narrowest` must still be 1.
int best_narrowest(VectorLoop *loop);

#endif

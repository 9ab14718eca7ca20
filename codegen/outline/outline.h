// The tables of rt/outline.h, as C.
#ifndef CODEGEN_OUTLINE_OUTLINE_H
#define CODEGEN_OUTLINE_OUTLINE_H

#include "codegen/ir/ir.h"

// Defines `hs_program_outline`, once the routines have been emitted.
void emit_outline(Module *module, Writer *out);

#endif

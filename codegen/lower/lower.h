// From the stream graph and its checked trees to IR. The result is plain but wasteful: every
// variable is a cell and every subscript is checked. The passes in opt/ clean up.
#ifndef CODEGEN_LOWER_LOWER_H
#define CODEGEN_LOWER_LOWER_H

#include "codegen/ir/ir.h"

// Fills in the module's clusters, layouts and routines. Returns false after reporting errors.
bool lower_module(Module *module, Diagnostics *diagnostics);

#endif

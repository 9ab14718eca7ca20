// The IR as text, for `--emit=ir` and for tests.
#ifndef CODEGEN_IR_PRINT_H
#define CODEGEN_IR_PRINT_H

#include "codegen/ir/ir.h"

// Each value is shown once, where it is first used, with its range if that is narrower than its
// type.
const char *print_module(const Module *module);

#endif

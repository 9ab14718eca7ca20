// The verifier, which runs after each pass so that a faulty one is caught before it miscompiles.
#ifndef CODEGEN_IR_VERIFY_H
#define CODEGEN_IR_VERIFY_H

#include "codegen/ir/ir.h"

typedef struct Violation {
  const char *rule; // NULL if the routine is well formed
  Location location;
} Violation;

// Checks scopes, depths and types, and that no launched forall assigns a variable from outside it.
Violation verify(const Routine *routine);

#endif

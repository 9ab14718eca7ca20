// The one table that describes each operator to the printer, the analyses and the emitters.
#ifndef CODEGEN_IR_OPERATIONS_H
#define CODEGEN_IR_OPERATIONS_H

#include "lang/check/tree.h"

enum {
  COMMUTES = 1, // on integers
  COMPARES = 2,
  // The low bits of an integer result depend only on the low bits of the operands.
  MODULAR = 4
};

typedef struct Operation {
  const char *name;   // also names its function in the support headers: hs_NAME_TYPE
  const char *symbol; // C's operator, where that has the right meaning
  int operand_count;
  int cost; // in additions
  unsigned traits;
} Operation;

extern const Operation operations[OP_COUNT];

// Likewise names the function that maps an index as the edge says.
const char *edge_name(Edge edge);

const char *c_type(Scalar type);
// The member of hs_scalar that holds this type.
const char *scalar_member(Scalar type);
// The runtime's name for a scalar type.
const char *runtime_scalar(Scalar type);

#endif

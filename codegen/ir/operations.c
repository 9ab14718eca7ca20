#include "codegen/ir/operations.h"

#include <stddef.h>

const Operation operations[OP_COUNT] = {
    [OP_ADD] = {"add", "+", 2, 1, COMMUTES | MODULAR},
    [OP_SUBTRACT] = {"subtract", "-", 2, 1, MODULAR},
    [OP_MULTIPLY] = {"multiply", "*", 2, 1, COMMUTES | MODULAR},
    [OP_DIVIDE] = {"divide", "/", 2, 8, 0},
    [OP_REMAINDER] = {"remainder", "%", 2, 10, 0},
    [OP_SHIFT_LEFT] = {"shift_left", "<<", 2, 1, 0},
    [OP_SHIFT_RIGHT] = {"shift_right", ">>", 2, 1, 0},
    [OP_AND] = {"and", "&", 2, 1, COMMUTES | MODULAR},
    [OP_OR] = {"or", "|", 2, 1, COMMUTES | MODULAR},
    [OP_XOR] = {"xor", "^", 2, 1, COMMUTES | MODULAR},
    [OP_MIN] = {"min", NULL, 2, 1, COMMUTES},
    [OP_MAX] = {"max", NULL, 2, 1, COMMUTES},
    [OP_EQUAL] = {"equal", "==", 2, 1, COMMUTES | COMPARES},
    [OP_NOT_EQUAL] = {"not_equal", "!=", 2, 1, COMMUTES | COMPARES},
    [OP_LESS] = {"less", "<", 2, 1, COMPARES},
    [OP_LESS_EQUAL] = {"less_equal", "<=", 2, 1, COMPARES},
    [OP_GREATER] = {"greater", ">", 2, 1, COMPARES},
    [OP_GREATER_EQUAL] = {"greater_equal", ">=", 2, 1, COMPARES},
    [OP_NEGATE] = {"negate", "-", 1, 1, MODULAR},
    [OP_NOT] = {"not", "~", 1, 1, MODULAR},
    [OP_ABS] = {"abs", NULL, 1, 1, 0},
    [OP_SQRT] = {"sqrt", NULL, 1, 10, 0},
    [OP_FLOOR] = {"floor", NULL, 1, 1, 0},
    [OP_CEIL] = {"ceil", NULL, 1, 1, 0},
    [OP_RINT] = {"rint", NULL, 1, 1, 0},
    [OP_FMA] = {"fma", NULL, 3, 1, 0},
    [OP_SELECT] = {"select", NULL, 3, 1, MODULAR},
    [OP_CAST] = {"cast", NULL, 1, 0, MODULAR},
    [OP_SATURATE] = {"saturate", NULL, 1, 2, 0},
    [OP_BITS] = {"bits", NULL, 1, 0, 0},
};

const char *edge_name(Edge edge) {
  static const char *const names[] = {[EDGE_FAULT] = "checked",
                                      [EDGE_CLAMPED] = "clamped",
                                      [EDGE_MIRRORED] = "mirrored",
                                      [EDGE_WRAPPED] = "wrapped",
                                      [EDGE_PADDED] = "padded"};
  return names[edge];
}

const char *c_type(Scalar type) {
  return type == SCALAR_BOOLEAN ? "uchar"
         : type == SCALAR_CHAR  ? "hs_char"
                                : scalar_info[type].name;
}

const char *scalar_member(Scalar type) {
  return type == SCALAR_FLOAT ? "single" : type == SCALAR_DOUBLE ? "real" : "integer";
}

const char *runtime_scalar(Scalar type) {
  static const char *const names[SCALAR_COUNT] = {"HS_BOOLEAN", "HS_CHAR",  "HS_UCHAR", "HS_SHORT",
                                                  "HS_USHORT",  "HS_INT",   "HS_UINT",  "HS_LONG",
                                                  "HS_ULONG",   "HS_FLOAT", "HS_DOUBLE"};
  return names[type];
}

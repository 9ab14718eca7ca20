#include "codegen/analysis/accumulator.h"

// How a value comes from the cell's.
typedef enum Descent { UNKNOWN, UNRELATED, UPDATED, MISUSED } Descent;

typedef struct Tracer {
  ValueTable descents;
  int depth; // of the loop's index
  Operator op;
  bool has_op;
} Tracer;

CellList carried_cells(Arena *arena, const Instruction *loop) {
  CellList cells = {0};
  IdTable seen = {.arena = arena};
  Block inside = flatten(arena, &loop->body);
  FOR_EACH(instruction, inside) {
    if (!instruction->cell || instruction->kind == DO_GET || *id_slot(&seen, instruction->cell->id))
      continue;
    *id_slot(&seen, instruction->cell->id) = instruction;
    if (instruction->kind == DO_SET)
      APPEND(arena, cells, instruction->cell);
  }
  return cells;
}

static Descent updated_by(Tracer *tracer, Operator op) {
  if (tracer->has_op && tracer->op != op)
    return MISUSED;
  tracer->has_op = true;
  tracer->op = op;
  return UPDATED;
}

static Descent *descent_slot(Tracer *tracer, const Value *value) {
  Descent *slot = table_get(&tracer->descents, value);
  if (!slot) {
    slot = NEW(tracer->descents.arena, Descent);
    table_set(&tracer->descents, value, slot);
  }
  return slot;
}

static Descent descent_of(Tracer *tracer, const Value *value);

static Descent find_descent(Tracer *tracer, const Value *value) {
  unsigned updated = 0;
  for (int i = 0; i < value->operand_count; i++) {
    Descent descent = descent_of(tracer, value->operands[i]);
    if (descent == MISUSED)
      return MISUSED;
    updated |= (unsigned)(descent == UPDATED) << i;
  }
  if (!updated || value->kind != VALUE_OPERATION)
    return updated ? MISUSED : UNRELATED;
  switch (value->op) {
  case OP_ADD:
  case OP_MIN:
  case OP_MAX:
    return updated == 3 ? MISUSED : updated_by(tracer, value->op);
  case OP_SUBTRACT:
    return updated == 1 ? updated_by(tracer, OP_ADD) : MISUSED;
  case OP_FMA:
    return updated == 4 ? updated_by(tracer, OP_ADD) : MISUSED;
  case OP_SELECT:
    return updated == 6 ? UPDATED : MISUSED;
  default:
    return MISUSED;
  }
}

static Descent descent_of(Tracer *tracer, const Value *value) {
  if (value->depth < tracer->depth)
    return UNRELATED;
  Descent *slot = descent_slot(tracer, value);
  if (*slot == UNKNOWN)
    *slot = find_descent(tracer, value);
  return *slot;
}

bool is_accumulator(Arena *arena, const Instruction *loop, const Cell *cell, Operator *op) {
  Tracer tracer = {.descents.arena = arena, .depth = loop->result->depth};
  Block inside = flatten(arena, &loop->body);
  FOR_EACH(instruction, inside) {
    if (instruction->kind == DO_CALL || instruction->kind == DO_FORALL)
      return false;
    if (instruction->kind == DO_GET && instruction->cell == cell)
      *descent_slot(&tracer, instruction->result) = UPDATED;
    Descent wanted = instruction->kind == DO_SET && instruction->cell == cell ? UPDATED : UNRELATED;
    ValueList operands = operands_of(arena, instruction);
    FOR_EACH(operand, operands) {
      if (descent_of(&tracer, operand) != wanted)
        return false;
    }
  }
  *op = tracer.op;
  return tracer.has_op;
}

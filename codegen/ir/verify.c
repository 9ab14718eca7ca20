#include "codegen/ir/verify.h"

#include "codegen/ir/build.h"
#include "codegen/ir/operations.h"

// A block that is being checked. What it defines is in scope while it is open.
typedef struct Region {
  bool is_open, is_launched;
  int depth, foralls;
} Region;

typedef struct Verifier {
  Arena *arena;
  ValueTable values; // for each, a region in which it is known to be usable
  IdTable variables;
  Region *region;
  Location location;
  Violation violation;
} Verifier;

static void require(Verifier *verifier, bool holds, const char *rule) {
  if (!holds && !verifier->violation.rule)
    verifier->violation = (Violation){rule, verifier->location};
}

static bool is_well_typed(const Value *value) {
  if (value->kind != VALUE_OPERATION)
    return value->operands[0]->type == SCALAR_INT && value->operands[1]->type == SCALAR_INT;
  Scalar last = value->operands[value->operand_count - 1]->type;
  for (int i = 0; i < value->operand_count; i++)
    if (value->operands[i]->type != (value->op == OP_SELECT && i == 0 ? SCALAR_BOOLEAN : last))
      return false;
  return value->op == OP_CAST || value->op == OP_BITS ||
         value->type == (operations[value->op].traits & COMPARES ? SCALAR_BOOLEAN : last);
}

static void check_value(Verifier *verifier, const Value *value) {
  const Region *region = table_get(&verifier->values, value);
  if (is_constant(value) || (region && region->is_open))
    return;
  require(verifier, !is_pinned(value), "a value is used outside its scope");
  require(verifier, is_pinned(value) || is_well_typed(value), "an operation mixes types");
  for (int i = 0; i < value->operand_count; i++)
    check_value(verifier, value->operands[i]);
  table_set(&verifier->values, value, verifier->region);
}

static void check_variable(Verifier *verifier, int id, Home home, bool is_replaced) {
  const Region *region = *id_slot(&verifier->variables, id);
  require(verifier, home != HOME_LOCAL || (region && region->is_open),
          "a variable is used outside its scope");
  require(verifier, !is_replaced || (region ? region->foralls : 0) == verifier->region->foralls,
          "a forall assigns a variable that is declared outside it");
}

static void check_access(Verifier *verifier, const Instruction *instruction) {
  const Access *access = instruction->access;
  const Array *array = access->array;
  check_variable(verifier, array->id, array->home, instruction->kind == DO_CREATE);
  const Array *written = array_written(instruction);
  require(verifier, !written || !written->is_constant, "a constant array is changed");
  if (instruction->kind == DO_COPY) {
    const Array *copy = instruction->array;
    check_variable(verifier, copy->id, copy->home, true);
    require(verifier,
            copy->rank == array->rank - access->index_count &&
                copy->element_bytes == array->element_bytes,
            "a copy changes an array's type");
  } else if (instruction->kind != DO_CREATE) {
    Scalar type = (instruction->result ? instruction->result : instruction->value)->type;
    require(verifier, access->index_count == array->rank, "an access lacks a subscript");
    require(verifier, array->scalar == SCALAR_COUNT || array->scalar == type,
            "an access has another type than its array");
  }
}

static void check_block(Verifier *verifier, const Block *block, const Instruction *parent);

static void check_instruction(Verifier *verifier, const Instruction *instruction) {
  InstructionKind kind = instruction->kind;
  const Cell *cell = instruction->cell;
  ValueList operands = operands_of(verifier->arena, instruction);
  FOR_EACH(operand, operands)
    check_value(verifier, operand);
  require(verifier, kind != DO_BIND, "a binding was not simplified away");
  if (kind == DO_CHECK || kind == DO_IF || kind == DO_EXIT)
    require(verifier, instruction->value->type == SCALAR_BOOLEAN, "a condition is not a boolean");
  if (kind == DO_DECLARE) {
    *id_slot(&verifier->variables, cell ? cell->id : instruction->array->id) = verifier->region;
  } else if (cell) {
    check_variable(verifier, cell->id, cell->home, kind == DO_SET);
    require(verifier,
            (kind == DO_SET ? instruction->value : instruction->result)->type == cell->type,
            "a cell is used with another type");
  }
  if (instruction->access)
    check_access(verifier, instruction);
  if (kind == DO_GET || kind == DO_LOAD) {
    require(verifier, instruction->result->depth == verifier->region->depth,
            "a value has the wrong depth");
    table_set(&verifier->values, instruction->result, verifier->region);
  }
  if (instruction->body.count)
    check_block(verifier, &instruction->body, instruction);
  if (instruction->otherwise.count)
    check_block(verifier, &instruction->otherwise, instruction);
  if (kind == DO_LAUNCH)
    check_block(verifier, &instruction->segment->stages, instruction);
}

static void check_block(Verifier *verifier, const Block *block, const Instruction *parent) {
  Region *outer = verifier->region;
  Region *region = arena_copy(verifier->arena, outer, sizeof *outer);
  verifier->region = region;
  region->is_launched |= parent && parent->kind == DO_LAUNCH;
  if (parent && parent->result) {
    region->depth++;
    region->foralls += parent->kind == DO_FORALL && region->is_launched;
    require(verifier, parent->result->depth == region->depth, "an index has the wrong depth");
    table_set(&verifier->values, parent->result, region);
  }
  FOR_EACH(instruction, *block) {
    verifier->location = instruction->location;
    require(verifier, instruction->kind != DO_EXIT || (parent && parent->kind == DO_LOOP),
            "an exit stands outside a loop's own body");
    check_instruction(verifier, instruction);
  }
  region->is_open = false;
  verifier->region = outer;
}

Violation verify(const Routine *routine) {
  Arena *arena = arena_create();
  Region outermost = {.is_open = true};
  Verifier verifier = {arena, {.arena = arena}, {.arena = arena}, &outermost, {0}, {0}};
  check_block(&verifier, &routine->body, NULL);
  arena_destroy(arena);
  return verifier.violation;
}

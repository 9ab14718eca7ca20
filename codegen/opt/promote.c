// Promotion of small arrays to cells, which the simplifier then keeps in registers: the window of
// a median filter, a table of weights, the channel between two fused filters.
#include "codegen/analysis/usage.h"
#include "codegen/opt/passes.h"

enum { MAX_PROMOTED_BYTES = 1024 };

typedef struct Promotion {
  int64_t bytes;
  Cell **cells; // by byte offset
} Promotion;

static Scalar type_accessed(const Instruction *instruction) {
  return (instruction->kind == DO_LOAD ? instruction->result : instruction->value)->type;
}

// Makes a cell for each scalar that is used. Fails where two of them would overlap.
static bool assign_cells(Module *module, const Usage *usage, Promotion *promotion) {
  const Cell **owners = NEW_ARRAY(module->arena, const Cell *, promotion->bytes + sizeof(Number));
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_CREATE)
      continue;
    int64_t offset = constant_offset(instruction->access, 0);
    Scalar type = type_accessed(instruction);
    if (offset < 0 || (instruction->kind != DO_LOAD && mention.forall != usage->declaration.forall))
      return false;
    Cell **cell = &promotion->cells[offset];
    if (!*cell)
      *cell = new_cell(module, usage->array->name, HOME_LOCAL, type);
    for (int i = 0; i < scalar_info[type].bytes; i++) {
      if ((*cell)->type != type || (owners[offset + i] && owners[offset + i] != *cell))
        return false;
      owners[offset + i] = *cell;
    }
  }
  return true;
}

static Promotion *plan_promotion(Module *module, const Usage *usage) {
  int64_t bytes = fixed_bytes(usage);
  if (bytes < 0 || bytes > MAX_PROMOTED_BYTES || usage->counts[DO_COPY])
    return NULL;
  Promotion *promotion = NEW(module->arena, Promotion);
  *promotion = (Promotion){bytes, NEW_ARRAY(module->arena, Cell *, bytes)};
  return assign_cells(module, usage, promotion) ? promotion : NULL;
}

static void rewrite(Builder *builder, const Instruction *old, const Promotion *promotion) {
  Values *values = &builder->module->values;
  if (old->kind == DO_DECLARE || old->kind == DO_CREATE) {
    for (int64_t offset = 0; offset < promotion->bytes; offset++) {
      Cell *cell = promotion->cells[offset];
      if (cell && old->kind == DO_DECLARE)
        build(builder, (Instruction){.kind = DO_DECLARE, .cell = cell});
      else if (cell)
        build_set(builder, cell, value_integer(values, cell->type, 0));
    }
    return;
  }
  Cell *cell = promotion->cells[constant_offset(old->access, 0)];
  if (old->kind == DO_LOAD)
    build(builder, (Instruction){.kind = DO_GET, .result = old->result, .cell = cell});
  else if (old->kind == DO_STORE)
    build_set(builder, cell, old->value);
  else
    build_set(builder, cell, value_binary(values, old->op, build_get(builder, cell), old->value));
}

static void rewrite_block(Module *module, IdTable *promotions, Block *block, int depth) {
  Block old = *block;
  *block = (Block){0};
  FOR_EACH(instruction, old) {
    bool is_loop = instruction->kind == DO_LOOP || instruction->kind == DO_FORALL;
    rewrite_block(module, promotions, &instruction->body, depth + is_loop);
    rewrite_block(module, promotions, &instruction->otherwise, depth);
    const Array *array = instruction->access ? instruction->access->array : instruction->array;
    const Promotion *promotion = array && !is_loop ? *id_slot(promotions, array->id) : NULL;
    Builder builder = {module, block, depth, instruction->location, instruction->filter};
    if (promotion)
      rewrite(&builder, instruction, promotion);
    else
      APPEND(module->arena, *block, instruction);
  }
}

bool promote_arrays(Module *module, Routine *routine) {
  Usages usages = find_usages(module->arena, &routine->body);
  IdTable promotions = {.arena = module->arena};
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    Promotion *promotion = plan_promotion(module, usage);
    *id_slot(&promotions, usage->array->id) = promotion;
    changed |= promotion != NULL;
  }
  if (changed)
    rewrite_block(module, &promotions, &routine->body, 0);
  return changed;
}

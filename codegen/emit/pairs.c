#include "codegen/emit/pairs.h"

#include "codegen/ir/linear.h"

enum { MAX_INSTRUCTIONS = 200 };

// Copies the body for the even or the odd columns.
typedef struct Pairer {
  Emitter *emitter;
  const Value *column;
  Value *pair;
  int parity;
  ValueTable copies, inputs;
} Pairer;

// Whether the value applies `op` and 1 to the column plus `shift`.
static bool parts_column(const Value *value, const Value *column, Operator op, int64_t *shift) {
  return is_operation(value, op) && is_integer_constant(value->operands[1], 1) &&
         value->type == SCALAR_INT && constant_difference(value->operands[0], column, shift) &&
         !value->operands[0]->wraps;
}

static bool halves(const Value *value, const Value *column, ValueTable *seen) {
  if (value->depth < column->depth || table_get(seen, value))
    return false;
  table_set(seen, value, seen);
  bool is_found = parts_column(value, column, OP_SHIFT_RIGHT, &(int64_t){0});
  for (int i = 0; i < value->operand_count; i++)
    is_found |= halves(value->operands[i], column, seen);
  return is_found;
}

static bool pays(Arena *arena, const Instruction *forall) {
  ValueTable seen = {.arena = arena};
  bool is_found = false;
  FOR_EACH(instruction, forall->body) {
    const Access *access = instruction->access;
    InstructionKind kind = instruction->kind;
    if (kind != DO_LOAD && kind != DO_STORE && kind != DO_CHECK)
      return false;
    if (kind == DO_LOAD)
      is_found |= halves(access->indices[access->index_count - 1], forall->result, &seen);
  }
  return is_found && forall->body.count <= MAX_INSTRUCTIONS;
}

// A kernel has its inputs only as wholes, so each is pinned.
static Value *input_of(Pairer *pairer, Value *value) {
  Emitter *emitter = pairer->emitter;
  if (!table_get(&pairer->inputs, value)) {
    Value *input = value_stand_in(emitter->values, value);
    give_name(emitter, input, FORM_SCALAR, scalar_of(emitter, value));
    table_set(&pairer->inputs, value, input);
  }
  return table_get(&pairer->inputs, value);
}

static Value *copy_of(Pairer *pairer, Value *value) {
  Values *values = pairer->emitter->values;
  if (!value || is_constant(value))
    return value;
  if (value->depth < pairer->column->depth)
    return is_pinned(value) ? value : input_of(pairer, value);
  Value *copy = table_get(&pairer->copies, value);
  int64_t shift;
  if (copy)
    return copy;
  if (parts_column(value, pairer->column, OP_SHIFT_RIGHT, &shift)) {
    copy = value_binary(values, OP_ADD, pairer->pair,
                        value_int(values, (shift + pairer->parity) >> 1));
  } else if (parts_column(value, pairer->column, OP_AND, &shift)) {
    copy = value_int(values, (shift + pairer->parity) & 1);
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = copy_of(pairer, value->operands[i]);
    copy = value_rebuild(values, value, operands);
  }
  table_set(&pairer->copies, value, copy);
  return copy;
}

// Both columns often read the same element.
static Value *load_once(Pairer *pairer, Builder *builder, const Access *access, const Value *old) {
  const Usage *usage = usage_of(&pairer->emitter->usages, access->array);
  for (int i = 0; only_loads(usage) && i < builder->block->count; i++) {
    const Instruction *load = builder->block->items[i];
    if (load->kind == DO_LOAD && load->access->array == access->array &&
        load->access->offset == access->offset && load->result->type == old->type &&
        same_indices(load->access, access, access->index_count))
      return load->result;
  }
  return build_load(builder, access, old->type);
}

static void copy_instruction(Pairer *pairer, Builder *builder, const Instruction *old) {
  builder->location = old->location;
  if (old->kind == DO_CHECK) {
    build(builder,
          (Instruction){.kind = DO_CHECK, .value = copy_of(pairer, old->value), .site = old->site});
    return;
  }
  Access access = *old->access;
  for (int i = 0; i < access.index_count; i++) {
    access.indices[i] = copy_of(pairer, access.indices[i]);
    access.sizes[i] = copy_of(pairer, access.sizes[i]);
  }
  access.offset = copy_of(pairer, access.offset);
  if (old->kind == DO_LOAD)
    table_set(&pairer->copies, old->result, load_once(pairer, builder, &access, old->result));
  else
    build_access(builder, DO_STORE, &access, copy_of(pairer, old->value));
}

const Instruction *paired_row(Emitter *emitter, const Instruction *forall) {
  Values *values = emitter->values;
  if (!emitter->module->options.optimise || !pays(emitter->arena, forall))
    return NULL;
  Pairer pairer = {emitter, forall->result, .inputs.arena = emitter->arena};
  Value *count =
      value_binary(values, OP_SHIFT_RIGHT, copy_of(&pairer, forall->value), value_int(values, 1));
  Block block = {0};
  Builder builder = {emitter->module, &block, forall->result->depth - 1, forall->location,
                     forall->filter};
  enter_loop(&builder, DO_FORALL, count, &pairer.pair);
  Value *even = value_binary(values, OP_MULTIPLY, pairer.pair, value_int(values, 2));
  for (pairer.parity = 0; pairer.parity < 2; pairer.parity++) {
    pairer.copies = (ValueTable){.arena = emitter->arena};
    table_set(&pairer.copies, forall->result,
              value_binary(values, OP_ADD, even, value_int(values, pairer.parity)));
    FOR_EACH(instruction, forall->body)
      copy_instruction(&pairer, &builder, instruction);
  }
  return block.items[0];
}

#include "codegen/analysis/stage.h"

#include "codegen/analysis/filling.h"
#include "codegen/ir/operations.h"

enum { MAX_PIXEL_BYTES = 4096, ASSUMED_ITERATIONS = 100 };

Instruction *inner_forall(const Instruction *forall) {
  FOR_EACH(instruction, forall->body) {
    if (instruction->kind == DO_FORALL && instruction_at == forall->body.count - 1)
      return instruction;
    if (instruction->kind != DO_CHECK && instruction->kind != DO_LOAD)
      break;
  }
  return NULL;
}

Usages outer_usages(Arena *arena, Instruction *stage) {
  Usages usages = find_usages(arena, &(Block){&stage, 1, 1});
  int kept = 0;
  FOR_EACH(usage, usages.all) {
    if (usage->declaration.instruction)
      *id_slot(&usages.by_id, usage->array->id) = NULL;
    else
      usages.all.items[kept++] = usage;
  }
  usages.all.count = kept;
  return usages;
}

static void find_inputs(ValueTable *seen, Value *value, int depth, ValueList *inputs) {
  if (is_constant(value) || table_get(seen, value))
    return;
  table_set(seen, value, value);
  if (value->depth < depth)
    APPEND(seen->arena, *inputs, value);
  else
    for (int i = 0; i < value->operand_count; i++)
      find_inputs(seen, value->operands[i], depth, inputs);
}

ValueList loop_inputs(Arena *arena, const Block *loops) {
  ValueList inputs = {0};
  ValueTable seen = {.arena = arena};
  Block all = flatten(arena, loops);
  FOR_EACH(instruction, all) {
    ValueList operands = operands_of(arena, instruction);
    FOR_EACH(operand, operands)
      find_inputs(&seen, operand, loops->items[0]->result->depth, &inputs);
  }
  return inputs;
}

// Follows the foralls whose indices lead `access`, and returns how many there are.
static int match_nest(const Instruction *stage, const Access *access,
                      const Instruction **innermost) {
  const Instruction *forall = stage;
  int dimensions = 0;
  while (forall && dimensions < access->index_count &&
         access->indices[dimensions] == forall->result) {
    if (dimensions > 0 && access->sizes[dimensions] != forall->value)
      return 0;
    *innermost = forall;
    dimensions++;
    forall = NULL;
    FOR_EACH(inner, (*innermost)->body) {
      if (inner->kind == DO_FORALL && dimensions < access->index_count &&
          inner->result == access->indices[dimensions])
        forall = inner;
    }
  }
  return dimensions;
}

int dimensions_covered(Arena *arena, const Instruction *stage, const Usage *usage) {
  if (usage->counts[DO_STORE] != usage->mentions.count)
    return 0;
  const Access *first = usage->mentions.items[0].instruction->access;
  const Instruction *innermost = NULL;
  int dimensions = match_nest(stage, first, &innermost);
  int64_t bytes = constant_bytes(first, dimensions);
  if (dimensions == 0 || bytes <= 0 || bytes > MAX_PIXEL_BYTES)
    return 0;
  bool *is_written = NEW_ARRAY(arena, bool, bytes + sizeof(Number));
  FOR_EACH(mention, usage->mentions) {
    const Instruction *store = mention.instruction;
    int64_t offset = constant_offset(store->access, dimensions);
    if (offset < 0 || !same_indices(first, store->access, dimensions))
      return 0;
    if (position_in_block(&innermost->body, store) >= 0)
      for (int i = 0; i < scalar_info[store->value->type].bytes; i++)
        is_written[offset + i] = true;
  }
  for (int64_t offset = 0; offset < bytes; offset++)
    if (!is_written[offset])
      return 0;
  return dimensions;
}

bool find_role(Arena *arena, const Instruction *stage, const Usage *usage, SegmentArray *use) {
  const Instruction *first = usage->mentions.items[0].instruction;
  *use = (SegmentArray){.shape = first->access, .role = ROLE_UPDATE};
  if (only_loads(usage)) {
    use->role = ROLE_READ;
  } else if (list_has_array(&stage->shared, usage->array)) {
    use->role = ROLE_REDUCE;
    use->op = first->op;
    FOR_EACH(mention, usage->mentions) {
      if (mention.instruction->kind != DO_REDUCE || mention.instruction->op != use->op)
        return false;
    }
    return usage->array->scalar != SCALAR_COUNT;
  } else if (stage->array == usage->array || dimensions_covered(arena, stage, usage) ||
             filled_axis(arena, stage, usage) >= 0) {
    use->role = ROLE_WRITE;
  }
  return true;
}

double assumed_trips(const Instruction *loop) {
  const Value *count = loop->value;
  return count && (is_constant(count) || count->range.high < ASSUMED_ITERATIONS)
             ? (double)(count->range.high > 0 ? count->range.high : 0)
             : ASSUMED_ITERATIONS;
}

static int value_cost(ValueTable *seen, Value *value, int depth) {
  if (value->depth < depth || !value->operand_count || table_get(seen, value))
    return 0;
  table_set(seen, value, value);
  int cost = value->kind == VALUE_OPERATION ? operations[value->op].cost : 0;
  for (int i = 0; i < value->operand_count; i++)
    cost += value_cost(seen, value->operands[i], depth);
  return cost;
}

int own_cost(Arena *arena, const Block *block, int depth) {
  ValueTable seen = {.arena = arena};
  int cost = 0;
  FOR_EACH(instruction, *block) {
    cost += instruction->access != NULL;
    if (instruction->value)
      cost += value_cost(&seen, instruction->value, depth);
    for (int i = 0; instruction->access && i < instruction->access->index_count; i++)
      if (!is_operation(instruction->access->indices[i], OP_ADD) &&
          instruction->access->indices[i]->kind == VALUE_OPERATION)
        cost += value_cost(&seen, instruction->access->indices[i], depth);
  }
  return cost;
}

double total_cost(Arena *arena, const Block *block, int depth) {
  double cost = own_cost(arena, block, depth);
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_IF) {
      cost += total_cost(arena, &instruction->body, depth) +
              total_cost(arena, &instruction->otherwise, depth);
    } else if (instruction->kind == DO_LOOP || instruction->kind == DO_FORALL) {
      const Value *count = instruction->value;
      double iterations =
          count && is_constant(count) ? (double)count->range.low : ASSUMED_ITERATIONS;
      cost += iterations * (1 + total_cost(arena, &instruction->body, instruction->result->depth));
    }
  }
  return cost;
}

typedef struct Search {
  ValueTable seen;
  const Value *source; // what is looked for, or NULL for any instruction's result
  int depth;           // nothing less deep is looked into
} Search;

static bool finds(Search *search, const Value *value) {
  if (value->depth < search->depth || table_get(&search->seen, value))
    return false;
  table_set(&search->seen, value, search);
  if (search->source ? value == search->source : value->kind == VALUE_RESULT)
    return true;
  if (!search->source && value->limit && finds(search, value->limit))
    return true;
  for (int i = 0; i < value->operand_count; i++)
    if (finds(search, value->operands[i]))
      return true;
  return false;
}

bool depends_on(Arena *arena, const Value *value, const Value *source) {
  return finds(&(Search){{.arena = arena}, source, source->depth}, value);
}

bool is_predictable(Arena *arena, const Value *value, int depth) {
  return !finds(&(Search){{.arena = arena}, NULL, depth}, value);
}

#include "codegen/analysis/origin.h"

#include "codegen/ir/operations.h"
#include "codegen/ir/range.h"

enum { FEWEST_KEY_VALUES = 3, LOAD_WORK = 4, LOOP_WORK = 32 };

static const Origin mixed = {.is_mixed = true};

// Where a value is first known.
typedef struct Birth {
  int time;   // instructions before it
  int height; // branches and serial loops around it
} Birth;

typedef struct Fact {
  Origin origin;
  Birth birth;
  bool is_conditional;     // its range holds only where some check has passed
  const struct Held *from; // that a result was read from
} Fact;

typedef struct Held {
  Origin origin;
  int height;
  Block writes;
} Held;

struct Origins {
  Arena *arena;
  Values *values;
  const ValueTable *steady;
  int depth; // of the stage
  Usages outer;
  ValueList nest; // its indices, if there are several
  ValueTable facts, integers;
  IdTable variables;
  LIST(Origin) controls;
  int time;
  bool changed;
};

static Origin join(Origin left, Origin right) {
  if (left.is_mixed || right.is_mixed || (left.key && right.key && left.key != right.key))
    return mixed;
  return (Origin){.key = left.key ? left.key : right.key,
                  .loops = left.loops | right.loops,
                  .is_fickle = left.is_fickle || right.is_fickle};
}

// ---- Keys ----

// None of these operations makes a negative zero, which no integer stands for.
static Value *find_integer(Origins *origins, Value *value) {
  Values *values = origins->values;
  if (!is_float(value->type)) {
    bool is_small = range_contains((Range){-MAX_KEY_VALUES, MAX_KEY_VALUES}, value->range);
    return is_small && value->type != SCALAR_BOOLEAN ? value_cast(values, SCALAR_INT, value) : NULL;
  }
  if (is_constant(value)) {
    Value *whole = value_cast(values, SCALAR_INT, value);
    return value_cast(values, value->type, whole) == value ? key_as_int(origins, whole) : NULL;
  }
  if (value->kind != VALUE_OPERATION || value->depth < origins->depth)
    return NULL;
  Operator op = value->op;
  if (op == OP_CAST)
    return key_as_int(origins, value->operands[0]);
  if (op != OP_ADD && op != OP_SUBTRACT && op != OP_MIN && op != OP_MAX && op != OP_ABS)
    return NULL;
  Value *operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++) {
    operands[i] = key_as_int(origins, value->operands[i]);
    if (!operands[i])
      return NULL;
  }
  return key_as_int(origins, value_apply(values, op, SCALAR_INT, operands));
}

Value *key_as_int(Origins *origins, Value *key) {
  void *known = table_get(&origins->integers, key);
  if (!known) {
    known = find_integer(origins, key);
    known = known ? known : origins;
    table_set(&origins->integers, key, known);
  }
  return known == origins ? NULL : known;
}

int key_values(Origins *origins, Value *key) {
  const Value *integer = key_as_int(origins, key);
  return integer ? (int)(integer->range.high - integer->range.low) + 1 : 0;
}

// A value starts anew as a key if its origin is mixed, or is a key of far more values.
static const Fact *record(Origins *origins, Value *value, Fact fact) {
  Value *key = fact.origin.key;
  int most = fact.origin.is_mixed ? MAX_KEY_VALUES
             : key && key->kind != VALUE_INDEX && key_values(origins, key) > FEW_KEY_VALUES
                 ? FEW_KEY_VALUES
                 : 0;
  if (most && value->kind != VALUE_INDEX && !fact.is_conditional &&
      key_values(origins, value) >= FEWEST_KEY_VALUES && key_values(origins, value) <= most)
    fact.origin = (Origin){.key = value};
  Fact *kept = arena_copy(origins->arena, &fact, sizeof fact);
  table_set(&origins->facts, value, kept);
  return kept;
}

static const Fact *fact_of(Origins *origins, Value *value) {
  const Fact *known = table_get(&origins->facts, value);
  if (known)
    return known;
  Fact fact = {.origin.is_fickle = is_pinned(value) && !table_get(origins->steady, value),
               .is_conditional = value->kind == VALUE_EDGE && value->edge == EDGE_FAULT};
  for (int i = 0; i < value->operand_count; i++) {
    const Fact *operand = fact_of(origins, value->operands[i]);
    fact.origin = join(fact.origin, operand->origin);
    fact.is_conditional |= operand->is_conditional;
    if (operand->birth.time > fact.birth.time)
      fact.birth = operand->birth;
  }
  return record(origins, value, fact);
}

Origin origin_of(Origins *origins, Value *value) {
  return fact_of(origins, value)->origin;
}

// ---- Instructions ----

static Held *variable_of(Origins *origins, int id) {
  return *id_slot(&origins->variables, id);
}

Origin origin_of_variable(Origins *origins, int id) {
  return variable_of(origins, id) ? variable_of(origins, id)->origin : mixed;
}

// The origin of an access's place, which is mixed unless it can be made safe for any key.
static Origin origin_of_place(Origins *origins, const Access *access) {
  Origin origin = {0};
  if (access->offset && !is_constant(access->offset))
    return mixed;
  for (int i = 0; i < access->index_count; i++) {
    Value *index = access->indices[i];
    const Value *size = access->sizes[i];
    bool is_whole_axis = list_has_value(&origins->nest, index) && index->limit == size;
    if (size->depth >= origins->depth || (size->range.low < 1 && !is_whole_axis))
      return mixed;
    origin = join(origin, origin_of(origins, index));
  }
  return origin;
}

static Origin origin_of_outer(Origins *origins, const Array *array) {
  const Usage *usage = usage_of(&origins->outer, array);
  if (!only_loads(usage))
    return mixed;
  return (Origin){.is_fickle = !array->is_constant};
}

static void note_read(Origins *origins, const Instruction *read) {
  const Access *access = read->access;
  const Held *variable = variable_of(origins, access ? access->array->id : read->cell->id);
  Origin origin = variable ? variable->origin
                  : access ? origin_of_outer(origins, access->array)
                           : mixed;
  // A later write may have given the variable a key that is not known yet.
  if (origin.key && !table_get(&origins->facts, origin.key))
    origin = mixed;
  origin.loops &= (uint32_t)((2ULL << (read->result->depth - origins->depth)) - 1);
  if (access)
    origin = join(origin, origin_of_place(origins, access));
  record(origins, read->result,
         (Fact){origin, {origins->time, origins->controls.count}, .from = variable});
}

static void note_write(Origins *origins, Instruction *write) {
  const Access *access = write->access;
  Held *variable = variable_of(origins, access ? access->array->id : write->cell->id);
  if (!variable)
    return;
  Origin origin = write->value ? origin_of(origins, write->value) : (Origin){0};
  if (write->kind == DO_CREATE)
    origin = constant_bytes(access, 0) > 0 ? origin : mixed;
  else if (access)
    origin = join(origin, origin_of_place(origins, access));
  for (int i = variable->height; i < origins->controls.count; i++)
    origin = join(origin, origins->controls.items[i]);
  // The variable outlives such a key, and may gather several of its values.
  if (origin.key && fact_of(origins, origin.key)->birth.height > variable->height)
    origin = mixed;
  Origin old = variable->origin;
  origin = variable->origin = join(old, origin);
  origins->changed |= origin.is_mixed != old.is_mixed || origin.key != old.key ||
                      origin.loops != old.loops || origin.is_fickle != old.is_fickle;
  APPEND(origins->arena, variable->writes, write);
}

static void note_declaration(Origins *origins, int id) {
  if (!variable_of(origins, id))
    *id_slot(&origins->variables, id) = NEW(origins->arena, Held);
  variable_of(origins, id)->height = origins->controls.count;
  variable_of(origins, id)->writes.count = 0;
}

static Origin origin_of_loop(Origins *origins, const Instruction *loop) {
  if (loop->kind == DO_FORALL || !loop->value || loop->value->depth >= origins->depth)
    return mixed;
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_EXIT)
      return mixed;
  }
  Origin origin = origin_of(origins, loop->value);
  origin.loops = 1U << (loop->result->depth - origins->depth);
  return origin;
}

static void visit(Origins *origins, const Block *block);

static void visit_under(Origins *origins, const Instruction *instruction, Origin control) {
  APPEND(origins->arena, origins->controls, control);
  if (instruction->result)
    record(origins, instruction->result,
           (Fact){.origin = control, .birth = {origins->time, origins->controls.count}});
  visit(origins, &instruction->body);
  visit(origins, &instruction->otherwise);
  origins->controls.count--;
}

static void visit(Origins *origins, const Block *block) {
  FOR_EACH(instruction, *block) {
    InstructionKind kind = instruction->kind;
    origins->time++;
    if (kind == DO_DECLARE) {
      note_declaration(origins, instruction->cell ? instruction->cell->id : instruction->array->id);
    } else if (kind == DO_GET || kind == DO_LOAD) {
      note_read(origins, instruction);
    } else if (kind == DO_SET || array_written(instruction)) {
      note_write(origins, instruction);
    } else if (kind == DO_IF) {
      visit_under(origins, instruction, origin_of(origins, instruction->value));
    } else if (kind == DO_FORALL && list_has_value(&origins->nest, instruction->result)) {
      record(origins, instruction->result, (Fact){.origin.key = instruction->result});
      visit(origins, &instruction->body);
    } else if (kind == DO_FORALL || kind == DO_LOOP) {
      visit_under(origins, instruction, origin_of_loop(origins, instruction));
    }
  }
}

Origins *find_origins(Arena *arena, Values *values, Instruction *stage, const ValueTable *steady) {
  Block alone = {&stage, 1, 1};
  Block all = flatten(arena, &alone);
  FOR_EACH(instruction, all) {
    if (instruction->result &&
        instruction->result->depth - stage->result->depth >= MAX_CONTROL_DEPTH)
      return NULL;
  }
  Origins *origins = NEW(arena, Origins);
  *origins = (Origins){.arena = arena,
                       .values = values,
                       .steady = steady,
                       .depth = stage->result->depth,
                       .outer = outer_usages(arena, stage),
                       .integers = {.arena = arena},
                       .variables = {.arena = arena}};
  for (const Instruction *forall = stage; forall && forall->value->depth < origins->depth;
       forall = inner_forall(forall))
    APPEND(arena, origins->nest, forall->result);
  if (origins->nest.count < 2)
    origins->nest.count = 0;
  do {
    origins->changed = false;
    origins->facts = (ValueTable){.arena = arena};
    visit(origins, &alone);
  } while (origins->changed);
  return origins;
}

// ---- Work ----

static void add_work(Origins *origins, ValueTable *seen, Value *value, int *left) {
  if (*left < 0 || !value || value->depth < origins->depth || table_get(seen, value))
    return;
  table_set(seen, value, value);
  const Held *variable = fact_of(origins, value)->from;
  if (value->kind == VALUE_RESULT)
    *left -= LOAD_WORK;
  for (int i = 0; variable && i < variable->writes.count; i++) {
    Value *written = variable->writes.items[i]->value;
    *left -= written && written->depth > value->depth ? LOOP_WORK : 0;
    add_work(origins, seen, written, left);
  }
  if (!value->operand_count)
    return;
  int cost = value->kind == VALUE_OPERATION ? operations[value->op].cost : 2;
  int bytes = narrowest_bytes(value->operands[value->operand_count - 1]);
  if (is_operation(value, OP_CAST) && is_float(value->type) != is_float(value->operands[0]->type))
    cost = 1;
  *left -= cost * (narrowest_bytes(value) > bytes ? narrowest_bytes(value) : bytes);
  for (int i = 0; i < value->operand_count; i++)
    add_work(origins, seen, value->operands[i], left);
}

int work_from_key(Origins *origins, Value *value, int enough) {
  Arena *arena = arena_create();
  ValueTable seen = {.arena = arena};
  Value *key = origin_of(origins, value).key;
  if (key)
    table_set(&seen, key, key);
  int left = enough;
  add_work(origins, &seen, value, &left);
  arena_destroy(arena);
  return enough - left;
}

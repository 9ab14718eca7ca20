// Tabulation. The loop that fills a key's tables is a copy of those of the stage's instructions
// that depend on no more than the key. It does the same arithmetic, and so gives the same bytes.
#include "codegen/opt/tabulate.h"

#include "codegen/analysis/origin.h"
#include "codegen/ir/range.h"

// The work, as work_from_key() counts it, from which each kind of look-up pays.
enum {
  DENSE_WORK = 16,
  SHUFFLE_WORK = 36,
  UNIFORM_WORK = 64,
  GATHER_WORK = 120,
  FAR_GATHER_WORK = 400 // in a table that overflows the first cache
};

enum {
  MAX_ROWS_OF_AXIS = 64,
  MAX_ENTRIES = 1 << 14, // of a table with several rows, unless its key is an axis
  FEWEST_REPEATS = 16
};

// Marks this pass's arrays. A stage that reads one has been through it.
static const char table_name[] = "tabulated";

// A loop over a key's values. Keys of one range share it.
typedef struct Fill {
  const Value *axis; // the key, if that is an index of the stage
  Wide low;
  Value *count, *index;
  ValueList keys;
  Block body;
  bool is_fickle;
  ValueTable tables; // by their entries as functions of `index`
} Fill;

// Its entries are [the loops' indices][the key].
typedef struct Table {
  Fill *fill;
  Access shape;
  Value *fits; // whether the loops are short enough; if not, the table is empty
} Table;

typedef struct LookUp {
  const Instruction *before;
  Value *value, *row;
  Table *table;
} LookUp;

typedef struct Tabulator {
  Module *module;
  Values *values;
  Arena *arena;
  Instruction *stage;
  Origins *origins;
  const Instruction *loops[MAX_CONTROL_DEPTH]; // around the current instruction
  ValueTable holds_table;                      // the value itself if so, else the tabulator
  ValueTable tables;
  LIST(Fill *) fills;
  LIST(Table *) all_tables;
  LIST(LookUp) look_ups;
} Tabulator;

static int depth_of(const Tabulator *tabulator) {
  return tabulator->stage->result->depth;
}

static bool is_axis(const Value *key) {
  return key && key->kind == VALUE_INDEX;
}

// ---- Choosing ----

static int most_rows(Tabulator *tabulator, Value *key) {
  if (!key || is_axis(key))
    return key ? MAX_ROWS_OF_AXIS : MAX_ENTRIES;
  int rows = MAX_ENTRIES / key_values(tabulator->origins, key);
  return rows ? rows : 1;
}

// The rows that a table needs for the origin's loops, or one more than it may have. `row` gets the
// current one.
static Value *count_rows(Tabulator *tabulator, Origin origin, Value **row) {
  Values *values = tabulator->values;
  int too_many = most_rows(tabulator, origin.key) + 1;
  Value *rows = value_int(values, 1);
  *row = value_int(values, 0);
  for (int level = 0; level < MAX_CONTROL_DEPTH; level++) {
    if (!(origin.loops >> level & 1))
      continue;
    const Instruction *loop = tabulator->loops[level];
    Scalar type = loop->value->type;
    Value *count = value_binary(values, OP_MAX, loop->value, value_integer(values, type, 0));
    if (count->range.high > too_many)
      count = value_binary(values, OP_MIN, count, value_integer(values, type, too_many));
    count = value_cast(values, SCALAR_INT, count);
    *row = value_binary(values, OP_ADD, value_binary(values, OP_MULTIPLY, *row, count),
                        value_cast(values, SCALAR_INT, loop->result));
    rows = value_binary(values, OP_MIN, value_binary(values, OP_MULTIPLY, rows, count),
                        value_int(values, too_many));
  }
  return rows;
}

// Offsets and edges stay outside a table, where later passes see which subscripts are neighbours.
static bool only_adjusts(const Value *value) {
  if (value->kind != VALUE_OPERATION || is_float(value->type))
    return value->kind == VALUE_EDGE;
  return value->op == OP_ADD || value->op == OP_SUBTRACT || value->op == OP_NEGATE ||
         value->op == OP_MIN || value->op == OP_MAX ||
         (value->op == OP_MULTIPLY && is_constant(value->operands[1])) ||
         (value->op == OP_CAST && !is_float(value->operands[0]->type));
}

static bool is_repeated(const Tabulator *tabulator, const Value *axis) {
  for (const Instruction *forall = tabulator->stage; forall; forall = inner_forall(forall))
    if (forall->result != axis && forall->value->range.high >= FEWEST_REPEATS)
      return true;
  return false;
}

// The work from which a table pays for the value, or 0 if it never does.
static int work_that_pays(Tabulator *tabulator, Value *value, Origin origin, bool is_stored) {
  if (!origin.key || is_axis(origin.key)) {
    if (only_adjusts(value) || !is_repeated(tabulator, origin.key))
      return 0;
    bool is_in_lanes = origin.key && origin.key != tabulator->stage->result;
    return is_in_lanes ? DENSE_WORK : UNIFORM_WORK;
  }
  int entries = key_values(tabulator->origins, origin.key);
  if (origin.is_fickle && (entries > FEW_KEY_VALUES || !inner_forall(tabulator->stage)))
    return 0;
  if (entries > FEW_KEY_VALUES)
    return FAR_GATHER_WORK;
  bool is_byte = is_stored && scalar_info[value->type].bytes == 1;
  return is_byte && entries <= 256 ? SHUFFLE_WORK : GATHER_WORK;
}

static bool deserves_table(Tabulator *tabulator, Value *value, bool is_stored) {
  Origin origin = origin_of(tabulator->origins, value);
  if (origin.is_mixed || value->type == SCALAR_BOOLEAN)
    return false;
  int enough = work_that_pays(tabulator, value, origin, is_stored);
  Value *row;
  return enough && work_from_key(tabulator->origins, value, enough) >= enough &&
         count_rows(tabulator, origin, &row)->range.low <= most_rows(tabulator, origin.key);
}

static bool holds_table(Tabulator *tabulator, Value *value) {
  if (value->depth < depth_of(tabulator))
    return false;
  if (!table_get(&tabulator->holds_table, value)) {
    bool holds = deserves_table(tabulator, value, false);
    for (int i = 0; i < value->operand_count && !holds; i++)
      holds = holds_table(tabulator, value->operands[i]);
    table_set(&tabulator->holds_table, value, holds ? (void *)value : tabulator);
  }
  return table_get(&tabulator->holds_table, value) == value;
}

// ---- Copying what depends on one key ----

typedef struct Copier {
  Tabulator *tabulator;
  const Value *key;
  Builder builder;
  ValueTable copies;
  IdTable variables;
} Copier;

static Copier begin_copy(Tabulator *tabulator, Fill *fill, Value *key) {
  Values *values = tabulator->values;
  const Instruction *stage = tabulator->stage;
  Copier copier = {.tabulator = tabulator,
                   .key = key,
                   .builder = {tabulator->module, &fill->body, depth_of(tabulator), stage->location,
                               stage->filter},
                   .copies = {.arena = tabulator->arena},
                   .variables = {.arena = tabulator->arena}};
  if (key) {
    Value *low = value_integer(values, fill->index->type, fill->low);
    table_set(&copier.copies, key,
              value_cast(values, key->type, value_binary(values, OP_ADD, fill->index, low)));
  }
  return copier;
}

// Returns NULL if the value needs an instruction that has not been copied. The copy checks
// nothing, since the stage may never meet a key that would fail.
static Value *copy_value(Copier *copier, Value *value) {
  if (value->depth < depth_of(copier->tabulator))
    return value;
  Value *copy = table_get(&copier->copies, value);
  if (copy || is_pinned(value))
    return copy;
  Value *operands[3] = {0};
  for (int i = 0; i < value->operand_count; i++) {
    operands[i] = copy_value(copier, value->operands[i]);
    if (!operands[i])
      return NULL;
  }
  Values *values = copier->tabulator->values;
  copy = value->kind == VALUE_EDGE && value->edge == EDGE_FAULT
             ? value_edge(values, EDGE_CLAMPED, operands[0], operands[1])
             : value_rebuild(values, value, operands);
  table_set(&copier->copies, value, copy);
  return copy;
}

static bool belongs(const Copier *copier, Origin origin) {
  return !origin.is_mixed && (!origin.key || origin.key == copier->key);
}

static bool value_belongs(const Copier *copier, Value *value) {
  return belongs(copier, origin_of(copier->tabulator->origins, value));
}

static Access copy_access(Copier *copier, const Access *access) {
  Access copy = *access;
  Array *own = *id_slot(&copier->variables, access->array->id);
  copy.array = own ? own : access->array;
  for (int i = 0; i < access->index_count; i++)
    copy.indices[i] = value_edge(copier->tabulator->values, EDGE_CLAMPED,
                                 copy_value(copier, access->indices[i]), access->sizes[i]);
  return copy;
}

static void copy_declaration(Copier *copier, const Instruction *old) {
  Module *module = copier->builder.module;
  int id = old->cell ? old->cell->id : old->array->id;
  if (!belongs(copier, origin_of_variable(copier->tabulator->origins, id)))
    return;
  Instruction *copy = build(&copier->builder, (Instruction){.kind = DO_DECLARE});
  if (old->cell)
    copy->cell = new_cell(module, old->cell->name, HOME_LOCAL, old->cell->type);
  else
    copy->array = new_array(module, *old->array);
  *id_slot(&copier->variables, id) = old->cell ? (void *)copy->cell : copy->array;
}

static void copy_read(Copier *copier, const Instruction *old) {
  if (old->result == copier->key || !value_belongs(copier, old->result))
    return;
  Value *result;
  if (old->cell) {
    result = build_get(&copier->builder, *id_slot(&copier->variables, old->cell->id));
  } else {
    Access access = copy_access(copier, old->access);
    result = build_load(&copier->builder, &access, old->result->type);
  }
  table_set(&copier->copies, old->result, result);
}

static void copy_write(Copier *copier, const Instruction *old) {
  void *own = *id_slot(&copier->variables, old->cell ? old->cell->id : old->access->array->id);
  if (!own)
    return;
  Instruction copy = *old;
  copy.value = old->value ? copy_value(copier, old->value) : NULL;
  if (old->cell) {
    copy.cell = own;
  } else {
    Access access = copy_access(copier, old->access);
    copy.access = arena_copy(copier->builder.module->arena, &access, sizeof access);
  }
  build(&copier->builder, copy);
}

static Access entry_of(Tabulator *tabulator, const Table *table, Value *row, Value *column) {
  Access entry = table->shape;
  entry.index_count = 2;
  // This also keeps the access under its branch.
  entry.indices[0] = is_constant(table->fits)
                         ? row
                         : value_edge(tabulator->values, EDGE_FAULT, row, entry.sizes[0]);
  entry.indices[1] = value_cast(tabulator->values, SCALAR_INT, column);
  entry.offset = value_int(tabulator->values, 0);
  return entry;
}

// An entry is stored wherever it is looked up, so it is there for all the conditions that lead
// there.
static void store_entries(Copier *copier, const Instruction *old) {
  Tabulator *tabulator = copier->tabulator;
  FOR_EACH(look_up, tabulator->look_ups) {
    if (look_up.before != old || origin_of(tabulator->origins, look_up.value).key != copier->key)
      continue;
    Access entry = entry_of(tabulator, look_up.table, copy_value(copier, look_up.row),
                            look_up.table->fill->index);
    Builder outside = enter_if(&copier->builder, look_up.table->fits);
    build_access(&copier->builder, DO_STORE, &entry, copy_value(copier, look_up.value));
    copier->builder = outside;
  }
}

// A branch or loop that depends on more than the key changes nothing outside it that belongs. Its
// body is copied to run once.
static void copy_block(Copier *copier, const Block *block) {
  FOR_EACH(old, *block) {
    store_entries(copier, old);
    Builder outside = copier->builder;
    if (old->kind == DO_DECLARE) {
      copy_declaration(copier, old);
    } else if (old->kind == DO_GET || old->kind == DO_LOAD) {
      copy_read(copier, old);
    } else if (old->kind == DO_SET || array_written(old)) {
      copy_write(copier, old);
    } else if (old->kind == DO_IF && value_belongs(copier, old->value)) {
      enter_if(&copier->builder, copy_value(copier, old->value));
      copy_block(copier, &old->body);
      enter_else(&copier->builder, &outside);
      copy_block(copier, &old->otherwise);
    } else if (old->kind == DO_LOOP && value_belongs(copier, old->result)) {
      Value *index;
      enter_loop(&copier->builder, DO_LOOP, old->value, &index);
      table_set(&copier->copies, old->result,
                value_cast(copier->tabulator->values, old->result->type, index));
      copy_block(copier, &old->body);
    } else {
      copy_block(copier, &old->body);
      copy_block(copier, &old->otherwise);
    }
    copier->builder = outside;
  }
}

static void build_tables(Tabulator *tabulator, Builder *builder) {
  FOR_EACH(table, tabulator->all_tables) {
    build(builder, (Instruction){.kind = DO_DECLARE, .array = table->shape.array});
    build_access(builder, DO_CREATE, &table->shape, NULL);
  }
  FOR_EACH(fill, tabulator->fills) {
    FOR_EACH(key, fill->keys) {
      Copier copier = begin_copy(tabulator, fill, key);
      copy_block(&copier, &tabulator->stage->body);
    }
    // A loop that will seldom run is not worth a kernel.
    build(builder, (Instruction){.kind = fill->is_fickle ? DO_FORALL : DO_LOOP,
                                 .result = fill->index,
                                 .value = fill->count,
                                 .body = fill->body});
  }
}

// ---- Looking up ----

static Fill *fill_for(Tabulator *tabulator, Value *key) {
  Values *values = tabulator->values;
  Fill wanted = {.count = value_int(values, 1), .tables = {.arena = tabulator->arena}};
  if (is_axis(key)) {
    wanted.axis = key;
    wanted.count =
        value_binary(values, OP_MAX, key->limit, value_integer(values, key->limit->type, 0));
  } else if (key) {
    wanted.low = key_as_int(tabulator->origins, key)->range.low;
    wanted.count = value_int(values, key_values(tabulator->origins, key));
  }
  FOR_EACH(fill, tabulator->fills) {
    if (fill->axis == wanted.axis && fill->low == wanted.low && fill->count == wanted.count)
      return fill;
  }
  wanted.index = value_index(values, wanted.count, depth_of(tabulator));
  Fill *fill = arena_copy(tabulator->arena, &wanted, sizeof wanted);
  APPEND(tabulator->arena, tabulator->fills, fill);
  return fill;
}

static Table *new_table(Tabulator *tabulator, Fill *fill, Value *value, Value *rows, int most) {
  Values *values = tabulator->values;
  Table *table = NEW(tabulator->arena, Table);
  table->fill = fill;
  table->fits = value_binary(values, OP_LESS_EQUAL, rows, value_int(values, most));
  table->shape.array =
      new_array(tabulator->module, (Array){.name = table_name,
                                           .home = HOME_LOCAL,
                                           .rank = 2,
                                           .element_bytes = scalar_info[value->type].bytes,
                                           .scalar = value->type,
                                           .range = range_of_type(value->type)});
  table->shape.sizes[0] = value_select(values, table->fits, rows, value_int(values, 0));
  table->shape.sizes[1] = value_cast(values, SCALAR_INT, fill->count);
  APPEND(tabulator->arena, tabulator->all_tables, table);
  return table;
}

// Where several keys, such as a pixel's channels, go through one function, they share its table.
static Table *table_for(Tabulator *tabulator, Value *value, Origin origin, Value *rows) {
  Table *table = table_get(&tabulator->tables, value);
  if (table)
    return table;
  Fill *fill = fill_for(tabulator, origin.key);
  fill->is_fickle |= origin.is_fickle && origin.key;
  if (!list_has_value(&fill->keys, origin.key))
    APPEND(tabulator->arena, fill->keys, origin.key);
  Copier copier = begin_copy(tabulator, fill, origin.key);
  Value *entry = origin.loops ? NULL : copy_value(&copier, value);
  table = entry ? table_get(&fill->tables, entry) : NULL;
  if (!table)
    table = new_table(tabulator, fill, value, rows, most_rows(tabulator, origin.key));
  if (entry)
    table_set(&fill->tables, entry, table);
  table_set(&tabulator->tables, value, table);
  return table;
}

// The rewriting of one instruction's operands.
typedef struct Use {
  Tabulator *tabulator;
  const Instruction *instruction;
  Builder *builder;
  ValueTable rewritten;
} Use;

static Value *with_tables(Use *use, Value *value);

static Value *look_up(Use *use, Value *value) {
  Tabulator *tabulator = use->tabulator;
  Values *values = tabulator->values;
  Origin origin = origin_of(tabulator->origins, value);
  Value *row;
  Table *table = table_for(tabulator, value, origin, count_rows(tabulator, origin, &row));
  APPEND(tabulator->arena, tabulator->look_ups, (LookUp){use->instruction, value, row, table});
  Value *column = origin.key ? origin.key : value_int(values, 0);
  if (origin.key && !is_axis(origin.key))
    column = value_binary(values, OP_SUBTRACT,
                          with_tables(use, key_as_int(tabulator->origins, origin.key)),
                          value_int(values, (int64_t)table->fill->low));
  Access entry = entry_of(tabulator, table, row, column);
  if (is_constant(table->fits))
    return build_load(use->builder, &entry, value->type);
  Cell *cell = build_cell(use->builder, "entry", value->type);
  Builder outside = enter_if(use->builder, table->fits);
  build_set(use->builder, cell, build_load(use->builder, &entry, value->type));
  enter_else(use->builder, &outside);
  build_set(use->builder, cell, value);
  *use->builder = outside;
  return build_get(use->builder, cell);
}

static Value *with_tables(Use *use, Value *value) {
  Tabulator *tabulator = use->tabulator;
  if (!holds_table(tabulator, value))
    return value;
  Value *result = table_get(&use->rewritten, value);
  if (result)
    return result;
  if (deserves_table(tabulator, value, false)) {
    result = look_up(use, value);
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = with_tables(use, value->operands[i]);
    result = value_rebuild(tabulator->values, value, operands);
  }
  table_set(&use->rewritten, value, result);
  return result;
}

static void rewrite_operands(Use *use, Instruction *copy) {
  Tabulator *tabulator = use->tabulator;
  if (copy->kind == DO_STORE && deserves_table(tabulator, copy->value, true))
    copy->value = look_up(use, copy->value);
  else if (copy->value && copy->kind != DO_LOOP && copy->kind != DO_FORALL)
    copy->value = with_tables(use, copy->value);
  if (!copy->access)
    return;
  Access *access = arena_copy(tabulator->module->arena, copy->access, sizeof *access);
  copy->access = access;
  // Footprints follow the rows that they can predict, and cannot see into a table.
  for (int i = 0; i < access->index_count; i++)
    if (i > 0 || access->index_count == 1 ||
        !is_predictable(tabulator->arena, access->indices[0], depth_of(tabulator)))
      access->indices[i] = with_tables(use, access->indices[i]);
}

static Block rewrite_block(Tabulator *tabulator, const Block *block, int depth) {
  Block rewritten = {0};
  FOR_EACH(old, *block) {
    Builder builder = {tabulator->module, &rewritten, depth, old->location, old->filter};
    Instruction copy = *old;
    rewrite_operands(&(Use){tabulator, old, &builder, {.arena = tabulator->arena}}, &copy);
    bool is_loop = old->kind == DO_LOOP || old->kind == DO_FORALL;
    if (is_loop)
      tabulator->loops[depth + 1 - depth_of(tabulator)] = old;
    copy.body = rewrite_block(tabulator, &old->body, depth + is_loop);
    copy.otherwise = rewrite_block(tabulator, &old->otherwise, depth);
    build(&builder, copy);
  }
  return rewritten;
}

// ---- Stages ----

static bool touches_table(Arena *arena, const Instruction *stage) {
  Block inside = flatten(arena, &stage->body);
  FOR_EACH(instruction, inside) {
    if (instruction->access && instruction->access->array->name == table_name)
      return true;
  }
  return false;
}

// Appends to `block` what must precede the stage.
static bool tabulate_stage(Module *module, Instruction *stage, const ValueTable *steady,
                           Block *block) {
  Arena *arena = arena_create();
  Tabulator tabulator = {.module = module,
                         .values = &module->values,
                         .arena = arena,
                         .stage = stage,
                         .holds_table = {.arena = arena},
                         .tables = {.arena = arena}};
  if (!touches_table(arena, stage))
    tabulator.origins = find_origins(arena, &module->values, stage, steady);
  Block body = {0};
  if (tabulator.origins)
    body = rewrite_block(&tabulator, &stage->body, depth_of(&tabulator));
  if (tabulator.look_ups.count) {
    build_tables(&tabulator, &(Builder){module, block, depth_of(&tabulator) - 1, stage->location,
                                        stage->filter});
    stage->body = body;
  }
  arena_destroy(arena);
  return tabulator.look_ups.count > 0;
}

static bool tabulate_in(Module *module, Block *block, const ValueTable *steady) {
  Block rewritten = {0};
  bool changed = false;
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_FORALL) {
      changed |= tabulate_stage(module, instruction, steady, &rewritten);
    } else {
      changed |= tabulate_in(module, &instruction->body, steady);
      changed |= tabulate_in(module, &instruction->otherwise, steady);
    }
    APPEND(module->arena, rewritten, instruction);
  }
  *block = rewritten;
  return changed;
}

// Options, and the sizes of items.
static ValueTable find_steady_values(Arena *arena, const Routine *routine) {
  Block all = flatten(arena, &routine->body);
  IdTable is_set = {.arena = arena};
  FOR_EACH(instruction, all) {
    if (instruction->kind == DO_SET)
      *id_slot(&is_set, instruction->cell->id) = instruction;
  }
  ValueTable steady = {.arena = arena};
  FOR_EACH(instruction, all) {
    if (instruction->kind == DO_GET && instruction->cell->home != HOME_LOCAL &&
        !*id_slot(&is_set, instruction->cell->id))
      table_set(&steady, instruction->result, instruction);
  }
  return steady;
}

bool tabulate(Module *module, Routine *routine) {
  if (routine->kind != ROUTINE_FIRE || !contains_kind(&routine->body, DO_FORALL))
    return false;
  ValueTable steady = find_steady_values(module->arena, routine);
  return tabulate_in(module, &routine->body, &steady) || remember_tables(module, routine) ||
         hoist_loads(module, routine);
}

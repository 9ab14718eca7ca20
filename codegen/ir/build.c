#include "codegen/ir/build.h"

#include "codegen/ir/range.h"

Cell *new_cell(Module *module, const char *name, Home home, Scalar type) {
  Cell *cell = NEW(module->arena, Cell);
  *cell = (Cell){name, module->next_id++, home, type, range_of_type(type), false};
  if (home == HOME_STATE)
    APPEND(module->arena, module->state_cells, cell);
  return cell;
}

Array *new_array(Module *module, Array pattern) {
  pattern.id = module->next_id++;
  Array *array = arena_copy(module->arena, &pattern, sizeof pattern);
  if (array->home == HOME_STATE)
    APPEND(module->arena, module->state_arrays, array);
  return array;
}

Instruction *build(Builder *builder, Instruction pattern) {
  Arena *arena = builder->module->arena;
  pattern.location = builder->location;
  pattern.filter = builder->filter;
  Instruction *instruction = arena_copy(arena, &pattern, sizeof pattern);
  APPEND(arena, *builder->block, instruction);
  return instruction;
}

Cell *build_cell(Builder *builder, const char *name, Scalar type) {
  Cell *cell = new_cell(builder->module, name, HOME_LOCAL, type);
  build(builder, (Instruction){.kind = DO_DECLARE, .cell = cell});
  return cell;
}

Value *build_get(Builder *builder, Cell *cell) {
  Value *result = value_result(&builder->module->values, cell->type, cell->range, builder->depth);
  return build(builder, (Instruction){.kind = DO_GET, .result = result, .cell = cell})->result;
}

void build_set(Builder *builder, Cell *cell, Value *value) {
  build(builder, (Instruction){.kind = DO_SET, .cell = cell, .value = value});
}

Instruction *build_access(Builder *builder, InstructionKind kind, const Access *access,
                          Value *value) {
  Access *copy = arena_copy(builder->module->arena, access, sizeof *access);
  return build(builder, (Instruction){.kind = kind, .access = copy, .value = value});
}

Value *build_load(Builder *builder, const Access *access, Scalar type) {
  Range range = access->array->scalar == type ? access->array->range : range_of_type(type);
  Instruction *load = build_access(builder, DO_LOAD, access, NULL);
  load->result = value_result(&builder->module->values, type, range, builder->depth);
  return load->result;
}

Builder enter_if(Builder *builder, Value *condition) {
  Builder outside = *builder;
  builder->block = &build(builder, (Instruction){.kind = DO_IF, .value = condition})->body;
  return outside;
}

void enter_else(Builder *builder, const Builder *outside) {
  builder->block = &last_instruction(outside->block)->otherwise;
}

Builder enter_loop(Builder *builder, InstructionKind kind, Value *count, Value **index) {
  Builder outside = *builder;
  Instruction *loop = build(builder, (Instruction){.kind = kind, .value = count});
  builder->block = &loop->body;
  builder->depth++;
  loop->result = value_index(&builder->module->values, count, builder->depth);
  if (index)
    *index = loop->result;
  return outside;
}

Instruction *last_instruction(const Block *block) {
  return block->items[block->count - 1];
}

int position_in_block(const Block *block, const Instruction *instruction) {
  FOR_EACH(item, *block) {
    if (item == instruction)
      return item_at;
  }
  return -1;
}

int segment_array_number(const Segment *segment, const Array *array) {
  FOR_EACH(use, segment->arrays) {
    if (use.shape->array == array)
      return use_at;
  }
  return -1;
}

static void flatten_into(Arena *arena, const Block *block, Block *all) {
  FOR_EACH(instruction, *block) {
    APPEND(arena, *all, instruction);
    flatten_into(arena, &instruction->body, all);
    flatten_into(arena, &instruction->otherwise, all);
  }
}

Block flatten(Arena *arena, const Block *block) {
  Block all = {0};
  flatten_into(arena, block, &all);
  return all;
}

ValueList operands_of(Arena *arena, const Instruction *instruction) {
  ValueList operands = {0};
  const Access *access = instruction->access;
  if (access) {
    for (int i = 0; i < access->index_count; i++)
      APPEND(arena, operands, access->indices[i]);
    for (int i = 0; i < access->array->rank; i++)
      APPEND(arena, operands, access->sizes[i]);
    if (access->offset)
      APPEND(arena, operands, access->offset);
  }
  if (instruction->value)
    APPEND(arena, operands, instruction->value);
  return operands;
}

void compact(Block *block) {
  int kept = 0;
  FOR_EACH(instruction, *block) {
    if (instruction)
      block->items[kept++] = instruction;
  }
  block->count = kept;
}

Array *array_written(const Instruction *instruction) {
  switch (instruction->kind) {
  case DO_COPY:
    return instruction->array;
  case DO_CREATE:
  case DO_STORE:
  case DO_REDUCE:
    return instruction->access->array;
  default:
    return NULL;
  }
}

int variable_replaced(const Instruction *instruction) {
  if (instruction->kind == DO_SET)
    return instruction->cell->id;
  bool replaces = instruction->kind == DO_CREATE || instruction->kind == DO_COPY;
  return replaces ? array_written(instruction)->id : -1;
}

bool reaches_state(const Instruction *instruction) {
  return instruction->kind == DO_CALL && instruction->call.routine->kind != ROUTINE_FOREIGN;
}

bool contains_kind(const Block *block, InstructionKind kind) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == kind || contains_kind(&instruction->body, kind) ||
        contains_kind(&instruction->otherwise, kind))
      return true;
  }
  return false;
}

bool list_has_value(const ValueList *list, const Value *value) {
  FOR_EACH(item, *list) {
    if (item == value)
      return true;
  }
  return false;
}

bool list_has_array(const ArrayList *list, const Array *array) {
  FOR_EACH(item, *list) {
    if (item == array)
      return true;
  }
  return false;
}

int64_t constant_bytes(const Access *access, int first) {
  int64_t bytes = access->array->element_bytes;
  for (int i = first; i < access->array->rank; i++)
    if (!is_constant(access->sizes[i]) ||
        __builtin_mul_overflow(bytes, access->sizes[i]->number.integer, &bytes))
      return -1;
  return bytes;
}

int64_t constant_offset(const Access *access, int first) {
  if (!is_constant(access->offset) || constant_bytes(access, first) <= 0)
    return -1;
  int64_t offset = access->offset->number.integer;
  for (int i = first; i < access->array->rank; i++) {
    if (!is_constant(access->indices[i]))
      return -1;
    offset += access->indices[i]->number.integer * constant_bytes(access, i + 1);
  }
  // Code after a check that always fails may hold any index.
  return offset >= 0 && offset < constant_bytes(access, first) ? offset : -1;
}

bool same_indices(const Access *left, const Access *right, int count) {
  for (int i = 0; i < count; i++)
    if (left->indices[i] != right->indices[i])
      return false;
  return true;
}

// The pages are hashed, because a pass sees few of all the variables there are.
enum { PAGE_ENTRIES = 16 };

typedef struct IdPage {
  int number;
  void *entries[PAGE_ENTRIES];
} IdPage;

static IdPage **find_page(const IdTable *table, int number) {
  size_t mask = (size_t)table->capacity - 1;
  size_t at = ((size_t)number * 2654435761U) & mask;
  while (table->pages[at] && table->pages[at]->number != number)
    at = (at + 1) & mask;
  return &table->pages[at];
}

static void grow_pages(IdTable *table) {
  IdTable old = *table;
  table->capacity = old.capacity ? 4 * old.capacity : 8;
  table->pages = NEW_ARRAY(table->arena, IdPage *, table->capacity);
  for (int i = 0; i < old.capacity; i++)
    if (old.pages[i])
      *find_page(table, old.pages[i]->number) = old.pages[i];
}

void **id_slot(IdTable *table, int id) {
  if (2 * table->count >= table->capacity)
    grow_pages(table);
  IdPage **page = find_page(table, id / PAGE_ENTRIES);
  if (!*page) {
    *page = NEW(table->arena, IdPage);
    (*page)->number = id / PAGE_ENTRIES;
    table->count++;
  }
  return &(*page)->entries[id % PAGE_ENTRIES];
}

#include "codegen/opt/knowledge.h"

// Of an array's elements. One that was read longer ago is read again.
enum { MAX_RECALLED = 512 };

Knowledge knowledge_create(Arena *arena, bool has_aliases) {
  return (Knowledge){.arena = arena,
                     .cells = {.arena = arena},
                     .arrays = {.arena = arena},
                     .checked = {.arena = arena},
                     .has_aliases = has_aliases};
}

static bool can_follow(const Knowledge *knowledge, Home home) {
  return home == HOME_LOCAL || !knowledge->has_aliases;
}

Value *known_cell(Knowledge *knowledge, const Cell *cell) {
  return *id_slot(&knowledge->cells, cell->id);
}

void learn_cell(Knowledge *knowledge, Cell *cell, Value *value) {
  void **slot = id_slot(&knowledge->cells, cell->id);
  APPEND(knowledge->arena, knowledge->trail, (Change){.cell = cell, .before = *slot});
  *slot = can_follow(knowledge, cell->home) ? value : NULL;
}

void learn_by_reading(Knowledge *knowledge, Cell *cell, Value *value) {
  learn_cell(knowledge, cell, value);
  knowledge->trail.items[knowledge->trail.count - 1].is_read = true;
}

static KnownArray known_array(Knowledge *knowledge, const Array *array) {
  const KnownArray *known = *id_slot(&knowledge->arrays, array->id);
  return known ? *known : (KnownArray){0};
}

static void learn_array(Knowledge *knowledge, Array *array, KnownArray known) {
  void **slot = id_slot(&knowledge->arrays, array->id);
  APPEND(knowledge->arena, knowledge->trail, (Change){.array = array, .before = *slot});
  *slot = arena_copy(knowledge->arena, &known, sizeof known);
}

void forget_array(Knowledge *knowledge, Array *array) {
  learn_array(knowledge, array, (KnownArray){.version = ++knowledge->versions});
}

void learn_copy(Knowledge *knowledge, Array *array, const Access *source) {
  KnownArray known = {.version = ++knowledge->versions};
  if (can_follow(knowledge, array->home) && can_follow(knowledge, source->array->home)) {
    known.alias = source;
    known.alias_version = known_array(knowledge, source->array).version;
  }
  learn_array(knowledge, array, known);
}

void follow_copies(Knowledge *knowledge, Access *access) {
  KnownArray known = known_array(knowledge, access->array);
  if (!known.alias || known_array(knowledge, known.alias->array).version != known.alias_version)
    return;
  Access original = *known.alias;
  original.offset = access->offset;
  for (int i = 0; i < access->index_count; i++)
    original.indices[original.index_count++] = access->indices[i];
  *access = original;
}

Value *known_element(Knowledge *knowledge, const Access *access, Scalar type) {
  const KnownElement *element = known_array(knowledge, access->array).elements;
  for (int seen = 0; element && seen < MAX_RECALLED; element = element->next, seen++)
    if (element->access.offset == access->offset && element->value->type == type &&
        same_indices(&element->access, access, access->index_count))
      return element->value;
  return NULL;
}

void learn_element(Knowledge *knowledge, const Access *access, Value *value) {
  if (!can_follow(knowledge, access->array->home))
    return;
  KnownArray known = known_array(knowledge, access->array);
  KnownElement element = {known.elements, *access, value};
  known.elements = arena_copy(knowledge->arena, &element, sizeof element);
  learn_array(knowledge, access->array, known);
}

void learn_store(Knowledge *knowledge, const Access *access, Value *value) {
  const KnownElement *element = known_array(knowledge, access->array).elements;
  forget_array(knowledge, access->array);
  bool has_lanes = access->array->scalar != SCALAR_COUNT && is_constant(access->offset);
  for (int seen = 0; has_lanes && element && seen < MAX_LANES; element = element->next, seen++) {
    const Access *other = &element->access;
    if (is_constant(other->offset) && other->offset != access->offset &&
        same_indices(other, access, access->index_count))
      learn_element(knowledge, other, element->value);
  }
  learn_element(knowledge, access, value);
}

bool is_checked(const Knowledge *knowledge, const Value *condition) {
  return table_get(&knowledge->checked, condition) != NULL;
}

void learn_checked(Knowledge *knowledge, Value *condition) {
  APPEND(knowledge->arena, knowledge->trail, (Change){.condition = condition});
  table_set(&knowledge->checked, condition, condition);
}

static int version_of(const KnownArray *known) {
  return known ? known->version : 0;
}

Changes go_back(Knowledge *knowledge, int mark) {
  Changes changes = {0};
  IdTable seen = {.arena = knowledge->arena};
  while (knowledge->trail.count > mark) {
    Change change = knowledge->trail.items[--knowledge->trail.count];
    if (change.condition) {
      table_set(&knowledge->checked, change.condition, NULL);
      continue;
    }
    int id = change.cell ? change.cell->id : change.array->id;
    void **slot = id_slot(change.cell ? &knowledge->cells : &knowledge->arrays, id);
    change.after = *slot;
    *slot = change.before;
    bool is_write =
        change.cell ? !change.is_read : version_of(change.after) != version_of(change.before);
    if (is_write && !*id_slot(&seen, id)) {
      *id_slot(&seen, id) = knowledge;
      APPEND(knowledge->arena, changes, change);
    }
  }
  return changes;
}

// Sorting a region's steps into kinds, so that its code does not grow with its number of filters.
#include "codegen/lower/region.h"

#include <string.h>

// Integers may bound loops and size arrays, so each set of them gets its own code if there are few.
enum { MAX_INTEGER_VERSIONS = 8 };

static const Node *node_of(const Lowering *lowering, int actor) {
  return lowering->module->graph->actors.items[actor].node;
}

// A field that changes is a temporary here.
static bool is_own(const Variable *variable) {
  return variable->storage == STORAGE_PARAMETER ||
         (variable->storage == STORAGE_FIELD && !variable->is_mutated);
}

static const Constant *constant_of(const Node *node, const Variable *variable) {
  return (variable->storage == STORAGE_FIELD ? node->fields : node->arguments)[variable->slot];
}

static const Uses *uses_of_work(Lowering *lowering, const Node *node) {
  return uses_of_statement(lowering->uses, node->stream->work.function->body);
}

static bool fits_one_table(const Constant *left, const Constant *right) {
  const Type *element = type_element(left->type);
  return element->kind != TYPE_STRING && type_is_plain(element) &&
         (left->type->kind == TYPE_NUMBER || left->type->kind == TYPE_ARRAY) &&
         type_rank(left->type) < MAX_RANK &&
         memcmp(left->sizes, right->sizes, sizeof *left->sizes * type_rank(left->type)) == 0;
}

static bool can_share(Lowering *lowering, const Node *left, const Node *right,
                      bool keeps_integers) {
  if (left == right)
    return true;
  if (left->stream != right->stream || memcmp(&left->work, &right->work, sizeof left->work) != 0)
    return false;
  FOR_EACH(use, uses_of_work(lowering, left)->variables) {
    if (!is_own(use.variable))
      continue;
    const Constant *ours = constant_of(left, use.variable);
    const Constant *theirs = constant_of(right, use.variable);
    if (!ours || !theirs || (ours != theirs && !fits_one_table(ours, theirs)))
      return false;
    bool is_integer = ours->type->kind == TYPE_NUMBER && !is_float(ours->type->number.scalar);
    if (keeps_integers && is_integer && !same_constant(lowering, ours, theirs))
      return false;
  }
  return true;
}

// Actors that could share their code, and those among them that have different integers.
typedef struct Family {
  LIST(const Node *) versions;
} Family;

typedef struct Sorter {
  Lowering *lowering;
  const Region *region;
  LIST(Family *) families;
  Family **family_of; // each actor
  Kinds kinds;
} Sorter;

static Family *join_family(Sorter *sorter, const Node *node) {
  Lowering *lowering = sorter->lowering;
  Family *family = NULL;
  FOR_EACH(other, sorter->families) {
    if (!family && can_share(lowering, other->versions.items[0], node, false))
      family = other;
  }
  if (!family) {
    family = NEW(lowering->arena, Family);
    APPEND(lowering->arena, sorter->families, family);
  }
  FOR_EACH(version, family->versions) {
    if (family->versions.count > MAX_INTEGER_VERSIONS || can_share(lowering, version, node, true))
      return family;
  }
  APPEND(lowering->arena, family->versions, node);
  return family;
}

static bool is_of_kind(const Sorter *sorter, const Step *step, const Step *model) {
  const Family *family = sorter->family_of[step->actor - sorter->region->first];
  return family == sorter->family_of[model->actor - sorter->region->first] &&
         step->reads_input == model->reads_input && step->writes_output == model->writes_output &&
         (family->versions.count > MAX_INTEGER_VERSIONS ||
          can_share(sorter->lowering, node_of(sorter->lowering, step->actor),
                    node_of(sorter->lowering, model->actor), true));
}

static void sort_step(Sorter *sorter, const Step *step) {
  Arena *arena = sorter->lowering->arena;
  Kinds *kinds = &sorter->kinds;
  int number = 0;
  while (number < kinds->all.count &&
         !is_of_kind(sorter, step, kinds->all.items[number].steps.items[0]))
    number++;
  if (number == kinds->all.count)
    APPEND(arena, kinds->all, (Kind){0});
  Kind *kind = &kinds->all.items[number];
  int stretches = kinds->stretches.count;
  if (stretches && kinds->stretches.items[stretches - 1].kind == number)
    kinds->stretches.items[stretches - 1].count++;
  else
    APPEND(arena, kinds->stretches, (Stretch){number, kind->steps.count, 1});
  if (!kind->actors.count || kind->actors.items[kind->actors.count - 1] != step->actor)
    APPEND(arena, kind->actors, step->actor);
  APPEND(arena, kind->steps, step);
  APPEND(arena, kind->instances, kind->actors.count - 1);
}

Kinds find_kinds(Lowering *lowering, const Region *region) {
  Sorter sorter = {.lowering = lowering, .region = region};
  sorter.family_of = NEW_ARRAY(lowering->arena, Family *, region->last - region->first + 1);
  FOR_EACH(step, region->steps) {
    Family **family = &sorter.family_of[step.actor - region->first];
    if (!*family)
      *family = join_family(&sorter, node_of(lowering, step.actor));
  }
  for (int at = 0; at < region->steps.count; at++)
    sort_step(&sorter, &region->steps.items[at]);
  return sorter.kinds;
}

// ---- The variables of a kind ----

static bool differs(Lowering *lowering, const Kind *kind, const Variable *variable) {
  const Constant *first = constant_of(node_of(lowering, kind->actors.items[0]), variable);
  FOR_EACH(actor, kind->actors) {
    const Constant *other = constant_of(node_of(lowering, actor), variable);
    if (other != first && !same_constant(lowering, first, other))
      return true;
  }
  return false;
}

static void pack(const Constant *constant, char *row, size_t bytes) {
  const Type *type = constant->type;
  if (type->kind == TYPE_ARRAY && bytes > 0)
    memcpy(row, constant->elements, bytes);
  for (int lane = 0; type->kind == TYPE_NUMBER && lane < type->number.lanes; lane++)
    number_store(type->number.scalar, row + lane * bytes / type->number.lanes,
                 constant->lanes[lane]);
}

// An array with a row for each of the kind's actors.
static const Place *table_of(Lowering *lowering, const Kind *kind, const Variable *variable) {
  const Constant *first = constant_of(node_of(lowering, kind->actors.items[0]), variable);
  Constant table = {.type = type_array(lowering->arena, first->type, NULL, EDGE_FAULT),
                    .sizes = {kind->actors.count}};
  size_t row_bytes = (size_t)type_bytes(lowering, type_element(first->type));
  for (int i = 0; i < type_rank(first->type); i++) {
    table.sizes[i + 1] = first->sizes[i];
    row_bytes *= (size_t)first->sizes[i];
  }
  char *rows = arena_allocate(lowering->arena, row_bytes * kind->actors.count);
  FOR_EACH(actor, kind->actors)
    pack(constant_of(node_of(lowering, actor), variable), rows + actor_at * row_bytes, row_bytes);
  table.elements = rows;
  return place_of_constant(lowering, &table, variable->name);
}

Scope *scope_of_kind(Lowering *lowering, const Kind *kind, Value *instance) {
  Scope *scope = scope_with_temporaries(lowering, lowering->scopes[kind->actors.items[0]]);
  FOR_EACH(use, uses_of_work(lowering, scope->node)->variables) {
    const Variable *variable = use.variable;
    if (!is_own(variable))
      continue;
    const Place **place =
        &(variable->storage == STORAGE_FIELD ? scope->fields : scope->parameters)[variable->slot];
    const Constant *constant = constant_of(scope->node, variable);
    if (differs(lowering, kind, variable))
      *place = place_index(lowering, table_of(lowering, kind, variable), instance, (Location){0});
    else if (constant && constant->type->kind == TYPE_NUMBER &&
             !is_float(constant->type->number.scalar) && kind->steps.count > 1)
      *place = place_of_constant(lowering, constant, variable->name);
    if (variable->type->kind == TYPE_NUMBER)
      *place = place_of_values(lowering, variable->type, place_read(lowering, *place));
  }
  return scope;
}

// Siblings are the instances of one filter that have the same rates. Where many of them differ in a
// constant, it is left for run time, so that they can share their kernels.
#include "codegen/ir/range.h"
#include "codegen/lower/fusion.h"

#include <string.h>

// Up to this many versions of a filter are each specialised.
enum { MAX_VERSIONS = 8 };

typedef struct Versions {
  int count;
  const Constant *seen[MAX_VERSIONS + 1];
} Versions;

struct Siblings {
  const Node *first;
  Versions *versions; // of each parameter, then of each field
  Siblings *next;     // of the same stream, with other rates
};

static Siblings *siblings_of(Lowering *lowering, const Node *node) {
  Siblings *known = lookup_address(&lowering->siblings, node->stream);
  for (Siblings *siblings = known; siblings; siblings = siblings->next) {
    const Node *first = siblings->first;
    if (first->work.peek == node->work.peek && first->work.pop == node->work.pop &&
        first->work.push == node->work.push)
      return siblings;
  }
  Siblings *siblings = NEW(lowering->arena, Siblings);
  int count = node->stream->parameters.count + node->stream->fields.count;
  *siblings = (Siblings){node, NEW_ARRAY(lowering->arena, Versions, count), known};
  lookup_set_address(lowering->arena, &lowering->siblings, node->stream, siblings);
  return siblings;
}

static bool can_vary(const Constant *constant) {
  return constant && type_element(constant->type)->kind == TYPE_NUMBER;
}

bool same_constant(Lowering *lowering, const Constant *left, const Constant *right) {
  const Type *element = type_element(left->type);
  if (left->type->kind == TYPE_NUMBER) {
    for (int lane = 0; lane < element->number.lanes; lane++)
      if (left->lanes[lane].integer != right->lanes[lane].integer)
        return false;
    return true;
  }
  size_t bytes = (size_t)type_bytes(lowering, element);
  for (int i = 0; i < type_rank(left->type); i++) {
    if (left->sizes[i] != right->sizes[i])
      return false;
    bytes *= (size_t)left->sizes[i];
  }
  return bytes == 0 || memcmp(left->elements, right->elements, bytes) == 0;
}

static void note_version(Lowering *lowering, Versions *versions, const Constant *constant) {
  if (!can_vary(constant) || versions->count > MAX_VERSIONS)
    return;
  for (int i = 0; i < versions->count; i++)
    if (same_constant(lowering, versions->seen[i], constant))
      return;
  versions->seen[versions->count++] = constant;
}

void find_siblings(Lowering *lowering) {
  FOR_EACH(actor, lowering->module->graph->actors) {
    if (actor.kind != ACTOR_FILTER)
      continue;
    const Node *node = actor.node;
    Versions *versions = siblings_of(lowering, node)->versions;
    for (int i = 0; i < node->stream->parameters.count; i++)
      note_version(lowering, versions++, node->arguments[i]);
    for (int i = 0; i < node->stream->fields.count; i++)
      note_version(lowering, versions++, node->fields[i]);
  }
}

const Place *place_of_known(Lowering *lowering, const Node *node, const Variable *variable) {
  bool is_field = variable->storage == STORAGE_FIELD;
  const Constant *constant = (is_field ? node->fields : node->arguments)[variable->slot];
  const Place *place = place_of_constant(lowering, constant, variable->name);
  int number = variable->slot + (is_field ? node->stream->parameters.count : 0);
  if (node->stream->kind != STREAM_FILTER || !can_vary(constant) ||
      siblings_of(lowering, node)->versions[number].count <= MAX_VERSIONS)
    return place;
  if (place->kind == PLACE_MEMORY) {
    Array *table = place->holder->array;
    table->is_opaque = true;
    table->range = range_of_type(table->scalar);
    return place;
  }
  const Place *cells = place_create(lowering, constant->type, variable->name, HOME_STATE);
  for (int lane = 0; lane < place->values.count; lane++)
    cells->cells[lane]->is_opaque = true;
  place_assign(lowering, cells, place);
  return cells;
}

// A firing that runs out of input has no effect, and only a finish could see what it did to the
// fields. So a filter that has one saves, at the start of each firing, those fields that the firing
// may change before it reads its input again.
#include "codegen/lower/lowering.h"

typedef struct Search {
  IdTable is_changed, is_at_risk;
  LIST(int) changed; // since the last read
  bool is_all_at_risk;
} Search;

static void note_change(Search *search, int id, Home home) {
  if (home != HOME_STATE || *id_slot(&search->is_changed, id))
    return;
  *id_slot(&search->is_changed, id) = search;
  APPEND(search->is_changed.arena, search->changed, id);
}

static void note_call(Search *search, const Instruction *call) {
  search->is_all_at_risk |= reaches_state(call);
  FOR_EACH(cell, call->call.cells)
    note_change(search, cell->id, cell->home);
  FOR_EACH(array, call->call.arrays)
    note_change(search, array->id, array->home);
  if (!call->call.routine->may_run_out)
    return;
  FOR_EACH(id, search->changed)
    *id_slot(&search->is_at_risk, id) = search;
  search->changed.count = 0;
}

// A loop's second pass stands for all later ones, in the loops inside it too.
static void search_block(Search *search, const Block *block, bool is_in_loop) {
  FOR_EACH(instruction, *block) {
    const Array *array = array_written(instruction);
    if (array)
      note_change(search, array->id, array->home);
    if (instruction->kind == DO_SET)
      note_change(search, instruction->cell->id, instruction->cell->home);
    if (instruction->kind == DO_CALL)
      note_call(search, instruction);
    bool is_loop = instruction->kind == DO_LOOP || instruction->kind == DO_FORALL;
    for (int pass = 0; pass < (is_loop && !is_in_loop ? 2 : 1); pass++)
      search_block(search, &instruction->body, is_in_loop || is_loop);
    search_block(search, &instruction->otherwise, is_in_loop);
  }
}

static bool is_at_risk(Lowering *lowering, Search *search, const Place *field) {
  CellList cells = {0};
  ArrayList arrays = {0};
  collect_storage(lowering->arena, field, &cells, &arrays);
  bool found = search->is_all_at_risk;
  FOR_EACH(cell, cells)
    found |= *id_slot(&search->is_at_risk, cell->id) != NULL;
  FOR_EACH(array, arrays)
    found |= *id_slot(&search->is_at_risk, array->id) != NULL;
  return found;
}

// An array that keeps its sizes shares them with its copy, so that they are still seen to be fixed.
static const Place *create_copy(Lowering *lowering, Search *search, const Place *field) {
  const Place *copy = place_create(lowering, field->type, "saved", HOME_STATE);
  if (field->kind != PLACE_MEMORY || search->is_all_at_risk ||
      *id_slot(&search->is_changed, field->holder->size_cells[0]->id))
    return copy;
  Holder *holder = arena_copy(lowering->arena, field->holder, sizeof *holder);
  holder->array = copy->holder->array;
  return place_of_holder(lowering, field->type, holder);
}

void guard_firing(Lowering *lowering, const Block *firing) {
  Builder *builder = &lowering->builder;
  Scope *scope = lowering->scope;
  Search search = {.is_changed.arena = lowering->arena, .is_at_risk.arena = lowering->arena};
  search_block(&search, firing, false);
  Undo undo = {.is_open = new_cell(lowering->module, "is_firing", HOME_STATE, SCALAR_BOOLEAN),
               .saved =
                   NEW_ARRAY(lowering->arena, const Place *, scope->node->stream->fields.count)};
  FOR_EACH(field, scope->node->stream->fields) {
    const Place *place = scope->fields[field_at];
    if (!field->is_mutated || !is_at_risk(lowering, &search, place))
      continue;
    undo.saved[field_at] = create_copy(lowering, &search, place);
    place_assign(lowering, undo.saved[field_at], place);
  }
  build_set(builder, undo.is_open, value_boolean(lowering->values, true));
  FOR_EACH(instruction, *firing)
    APPEND(lowering->arena, *builder->block, instruction);
  build_set(builder, undo.is_open, value_boolean(lowering->values, false));
  APPEND(lowering->arena, scope->undos, undo);
}

void undo_abandoned_firing(Lowering *lowering) {
  Builder *builder = &lowering->builder;
  const Scope *scope = lowering->scope;
  FOR_EACH(undo, scope->undos) {
    Builder outside = enter_if(builder, build_get(builder, undo.is_open));
    for (int i = 0; i < scope->node->stream->fields.count; i++)
      if (undo.saved[i])
        place_assign(lowering, scope->fields[i], undo.saved[i]);
    build_set(builder, undo.is_open, value_boolean(lowering->values, false));
    *builder = outside;
  }
}

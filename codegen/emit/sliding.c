#include "codegen/emit/sliding.h"

// Copies the loop's body for one row and one iteration.
typedef struct Term {
  Emitter *emitter;
  ValueTable copies;
  IdTable added; // to each cell
} Term;

static const Instruction *find_kind(const Block *block, InstructionKind kind) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == kind)
      return instruction;
  }
  return NULL;
}

// The cell whose final value is stored, or NULL.
static Cell *cell_stored(const Block *body, const Instruction *store) {
  const Value *value = store->value;
  if (is_operation(value, OP_CAST) && !value->wraps && !is_float(value->type))
    value = value->operands[0];
  FOR_EACH(get, *body) {
    if (get->kind == DO_GET && get->result == value)
      return get->cell;
  }
  return NULL;
}

// Passes that ran after the loop was marked may have left more than a sum.
bool is_sliding(Emitter *emitter) {
  const Instruction *columns = inner_forall(emitter->stage);
  const Instruction *loop = columns ? find_kind(&columns->body, DO_LOOP) : NULL;
  if (!loop || !loop->slides || emitter->stage == last_instruction(&emitter->segment->stages))
    return false;
  int depth = emitter->stage->result->depth;
  Block inside = flatten(emitter->arena, &emitter->stage->body);
  FOR_EACH(instruction, inside) {
    bool is_in_loop = position_in_block(&loop->body, instruction) >= 0;
    bool fits = instruction == loop || instruction == columns || instruction->kind == DO_GET;
    if (instruction->kind == DO_LOAD || instruction->kind == DO_SET)
      fits = is_in_loop;
    else if (instruction->kind == DO_DECLARE)
      fits = !is_in_loop && instruction->cell;
    else if (instruction->kind == DO_CHECK)
      fits = instruction->value->depth < depth;
    else if (instruction->kind == DO_STORE)
      fits = cell_stored(&columns->body, instruction) || instruction->value->depth < depth;
    if (!fits)
      return false;
  }
  return true;
}

const char *can_slide_now(Emitter *emitter) {
  const Block *body = &inner_forall(emitter->stage)->body;
  return text(emitter, "y > views[%d].first_row && %s > 2",
              segment_array_number(emitter->segment, find_kind(body, DO_STORE)->access->array),
              scalar_of(emitter, find_kind(body, DO_LOOP)->value));
}

// A pinned value, which no simplification takes apart: a kernel has its inputs only as wholes.
static Value *named(Emitter *emitter, const Value *like, int depth, const char *name) {
  Value *value = value_result(emitter->values, like->type, like->range, depth);
  give_name(emitter, value, FORM_SCALAR, name);
  return value;
}

static Value *copy_of(Term *term, Value *value) {
  Value *copy = table_get(&term->copies, value);
  if (copy || is_constant(value))
    return copy ? copy : value;
  if (value->depth < term->emitter->stage->result->depth) {
    copy = named(term->emitter, value, value->depth, scalar_of(term->emitter, value));
  } else if (is_pinned(value)) {
    copy = value;
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = copy_of(term, value->operands[i]);
    copy = value_rebuild(term->emitter->values, value, operands);
  }
  table_set(&term->copies, value, copy);
  return copy;
}

static Value *added_to(Term *term, const Cell *cell) {
  Value *added = *id_slot(&term->added, cell->id);
  return added ? added : value_integer(term->emitter->values, cell->type, 0);
}

static Term build_term(Emitter *emitter, Builder *builder, const Instruction *loop, Value *row,
                       Value *iteration) {
  Term term = {emitter, {.arena = emitter->arena}, {.arena = emitter->arena}};
  table_set(&term.copies, emitter->stage->result, row);
  table_set(&term.copies, loop->result, iteration);
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_GET) {
      table_set(&term.copies, instruction->result, added_to(&term, instruction->cell));
    } else if (instruction->kind == DO_SET) {
      *id_slot(&term.added, instruction->cell->id) = copy_of(&term, instruction->value);
    } else if (instruction->kind == DO_LOAD) {
      Access access = *instruction->access;
      for (int i = 0; i < access.index_count; i++)
        access.indices[i] = copy_of(&term, access.indices[i]);
      access.offset = copy_of(&term, access.offset);
      table_set(&term.copies, instruction->result,
                build_load(builder, &access, instruction->result->type));
    }
  }
  return term;
}

// The checks depend on no position, and so passed when the first row was summed.
const Instruction *slid_row(Emitter *emitter) {
  Values *values = emitter->values;
  const Instruction *columns = inner_forall(emitter->stage);
  const Instruction *loop = find_kind(&columns->body, DO_LOOP);
  Value *y = emitter->stage->result;
  Instruction *row = arena_copy(emitter->arena, columns, sizeof *columns);
  row->body = (Block){0};
  Builder builder = {emitter->module, &row->body, columns->result->depth, loop->location,
                     loop->filter};
  Value *above = named(emitter, y, y->depth, "(y - 1)");
  Value *last = named(emitter, loop->result, y->depth,
                      text(emitter, "(%s - 1)", scalar_of(emitter, loop->value)));
  Term entering = build_term(emitter, &builder, loop, y, last);
  Term leaving = build_term(emitter, &builder, loop, above, value_integer(values, last->type, 0));
  FOR_EACH(store, columns->body) {
    if (store->kind != DO_STORE)
      continue;
    const Cell *cell = cell_stored(&columns->body, store);
    Value *sum = store->value;
    if (cell) {
      Access before = *store->access;
      before.indices[0] = above;
      sum = value_cast(values, cell->type, build_load(&builder, &before, sum->type));
      sum = value_binary(values, OP_SUBTRACT, sum, added_to(&leaving, cell));
      sum = value_binary(values, OP_ADD, sum, added_to(&entering, cell));
    }
    build_access(&builder, DO_STORE, store->access, value_cast(values, store->value->type, sum));
  }
  return row;
}

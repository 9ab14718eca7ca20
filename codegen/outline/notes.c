#include "codegen/outline/notes.h"

#include "codegen/analysis/mix.h"
#include "codegen/analysis/stage.h"
#include "codegen/ir/linear.h"
#include "codegen/ir/range.h"

#include <string.h>

enum { WIDEST_HALO = 1 << 16, LEAST_SERIAL_COST = 20000 };

typedef struct Taker {
  Module *module;
  Arena *arena;
  Usages usages; // of the routine
} Taker;

// ---- Halos ----

static bool find_offset(Arena *arena, const Value *row, const Value *index, Range *offset);

// A choice between a moving row and a fixed one is how a program clamps by hand.
static bool find_chosen_offset(Arena *arena, const Value *row, const Value *index, Range *offset) {
  bool is_found = false;
  for (int i = row->op == OP_SELECT; i < row->operand_count; i++) {
    Range own;
    if (!depends_on(arena, row->operands[i], index))
      continue;
    if (!find_offset(arena, row->operands[i], index, &own))
      return false;
    *offset = is_found ? range_union(*offset, own) : own;
    is_found = true;
  }
  return is_found;
}

// Bounds `row - index`, away from the edges.
static bool find_offset(Arena *arena, const Value *row, const Value *index, Range *offset) {
  *offset = (Range){0, 0};
  if (row == index)
    return true;
  if (row->kind == VALUE_EDGE)
    return find_offset(arena, row->operands[0], index, offset);
  if (is_operation(row, OP_MIN) || is_operation(row, OP_MAX) || is_operation(row, OP_SELECT))
    return find_chosen_offset(arena, row, index, offset);
  Linear sum = linear_of(row);
  *offset = (Range){sum.constant, sum.constant};
  int moving = 0;
  for (const LinearTerm *term = sum.terms; term < sum.terms + sum.count; term++) {
    Range range = term->value->range;
    if (depends_on(arena, term->value, index) &&
        (moving++ || term->factor != 1 || term->value == row ||
         !find_offset(arena, term->value, index, &range)))
      return false;
    if (range.low < -WIDEST_HALO || range.high > WIDEST_HALO)
      return false;
    offset->low += term->factor * (term->factor > 0 ? range.low : range.high);
    offset->high += term->factor * (term->factor > 0 ? range.high : range.low);
  }
  return moving && !sum.overflowed && offset->low >= -WIDEST_HALO && offset->high <= WIDEST_HALO;
}

// ---- Buffers ----

static bool is_table(Taker *taker, const Array *array) {
  const Usage *usage = usage_of(&taker->usages, array);
  FOR_EACH(mention, usage->mentions) {
    if (array_written(mention.instruction) == array)
      return false;
  }
  return array->home == HOME_STATE;
}

static hs_buffer_use describe_access(Taker *taker, Mention mention) {
  const Instruction *instruction = mention.instruction;
  const Access *access = instruction->access;
  const Value *row = access->indices[0], *index = mention.stage->result;
  hs_buffer_use use = {.name = access->name ? access->name : access->array->name,
                       .access = instruction->kind == DO_LOAD    ? HS_READ
                                 : instruction->kind == DO_STORE ? HS_WRITE
                                                                 : HS_REDUCE,
                       .pattern = HS_PATTERN_SPLIT};
  const Instruction *columns = inner_forall(mention.stage);
  Range offset;
  if (is_table(taker, access->array)) {
    use.pattern = HS_PATTERN_CONSTANT;
  } else if (find_offset(taker->arena, row, index, &offset)) {
    use.has_halo = true;
    use.before = offset.low < 0 ? (int)-offset.low : 0;
    use.after = offset.high > 0 ? (int)offset.high : 0;
  } else if (!depends_on(taker->arena, row, index) ||
             !is_predictable(taker->arena, row, index->depth) ||
             (columns && depends_on(taker->arena, row, columns->result))) {
    use.pattern = HS_PATTERN_WHOLE;
  }
  return use;
}

static void note_access(Taker *taker, Mention mention) {
  const Instruction *instruction = mention.instruction;
  InstructionKind kind = instruction->kind;
  // What has no name is a tape, or the compiler's own.
  if (kind != DO_REDUCE && !((kind == DO_LOAD || kind == DO_STORE) && instruction->access->name))
    return;
  BufferNote note = {describe_access(taker, mention), instruction->location};
  Notes *notes = notes_of(taker->module, instruction->filter);
  for (BufferNote *known = notes->buffers.items;
       known && known < notes->buffers.items + notes->buffers.count; known++) {
    if (known->use.access != note.use.access || strcmp(known->use.name, note.use.name) != 0)
      continue;
    if (note.use.pattern > known->use.pattern)
      *known = note;
    known->use.has_halo &= note.use.has_halo;
    known->use.before = note.use.before > known->use.before ? note.use.before : known->use.before;
    known->use.after = note.use.after > known->use.after ? note.use.after : known->use.after;
    return;
  }
  APPEND(taker->arena, notes->buffers, note);
}

// ---- Stages and serial loops ----

static void count(void *self, const Instruction *instruction, hs_mix_kind kind, double times) {
  Taker *taker = self;
  Notes *notes = notes_of(taker->module, instruction->filter);
  notes->has_stage = true;
  notes->counts[kind] += times;
  if (kind != HS_MIX_DIVERGENT)
    return;
  FOR_EACH(known, notes->divergent) {
    if (known.source == instruction->location.source && known.line == instruction->location.line)
      return;
  }
  APPEND(taker->arena, notes->divergent, instruction->location);
}

static void note_stage(Taker *taker, Instruction *stage) {
  notes_of(taker->module, stage->filter)->has_stage = true;
  const Instruction *columns = inner_forall(stage);
  bool has_columns = columns && columns->value->depth < stage->result->depth;
  count_mix(taker->module, stage, has_columns ? columns : stage, (Counter){taker, count, NULL});
  Usages usages = outer_usages(taker->arena, stage);
  FOR_EACH(usage, usages.all)
    FOR_EACH(mention, usage->mentions)
      note_access(taker, (Mention){mention.instruction, stage, mention.forall});
}

static void note_loop(Taker *taker, Instruction *loop) {
  double cost = total_cost(taker->arena, &(Block){&loop, 1, 1}, loop->result->depth);
  Notes *notes = notes_of(taker->module, loop->filter);
  bool is_long = cost > LEAST_SERIAL_COST || !loop->value || !is_constant(loop->value);
  if (is_long && cost > notes->serial_cost) {
    notes->serial_cost = cost;
    notes->serial_loop = loop->location;
  }
}

// Of a routine with a copy for the options' defaults, only that copy counts.
static void note_block(Taker *taker, const Block *block, bool has_copies) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_FORALL) {
      note_stage(taker, instruction);
    } else if (instruction->kind == DO_LOOP && !contains_kind(&instruction->body, DO_FORALL)) {
      note_loop(taker, instruction);
    } else {
      note_block(taker, &instruction->body, false);
      if (!has_copies)
        note_block(taker, &instruction->otherwise, false);
    }
  }
}

bool take_notes(Module *module, Routine *routine) {
  if (routine->kind == ROUTINE_FIRE && !routine->is_noted) {
    Taker taker = {module, module->arena, find_usages(module->arena, &routine->body)};
    note_block(&taker, &routine->body, routine->has_default_copy);
  }
  routine->is_noted = true;
  return false;
}

// Ranges for accumulators. A loop that adds 25 bytes into an int or a float gets a cell of its own
// that holds 0 to 6375, and so runs in 16-bit lanes. A float becomes an int only where every
// partial sum is a whole number that a float holds exactly.
#include "codegen/analysis/accumulator.h"
#include "codegen/ir/range.h"
#include "codegen/opt/passes.h"

#include <math.h>

enum { WHOLE_FLOATS = 1 << 24 };

static const Range exact_in_float = {-WHOLE_FLOATS, WHOLE_FLOATS};

// Rewrites a loop's values as ints, with a stand-in for what it reads of one cell.
typedef struct Rewriter {
  Values *values;
  ValueTable rewritten;
  int depth;
} Rewriter;

static Value *whole_constant(Values *values, const Value *value) {
  double real = number_convert(OP_CAST, value->type, SCALAR_DOUBLE, value->number).real;
  bool is_whole = fabs(real) <= WHOLE_FLOATS && real == floor(real);
  return is_whole && !(real == 0 && signbit(real)) ? value_int(values, (int64_t)real) : NULL;
}

static Value *exact(Value *value) {
  return value && !value->wraps && range_contains(exact_in_float, value->range) ? value : NULL;
}

static Value *rewrite(Rewriter *rewriter, Value *value);

// The sign of a zero is lost, which is lost anyway in a sum that does not start from -0.
static Value *as_whole(Rewriter *rewriter, Value *value) {
  Values *values = rewriter->values;
  if (is_constant(value))
    return whole_constant(values, value);
  if (value->kind != VALUE_OPERATION)
    return NULL;
  Value *first = value->operands[0];
  if (value->op == OP_CAST)
    return is_float(first->type) || !range_contains(exact_in_float, first->range)
               ? NULL
               : value_cast(values, SCALAR_INT, first);
  Value *operands[3] = {first, first, first};
  for (int i = value->op == OP_SELECT; i < value->operand_count; i++) {
    operands[i] = rewrite(rewriter, value->operands[i]);
    if (!operands[i])
      return NULL;
  }
  if (value->op == OP_FMA) {
    Value *product = exact(value_binary(values, OP_MULTIPLY, operands[0], operands[1]));
    return product ? exact(value_binary(values, OP_ADD, operands[2], product)) : NULL;
  }
  bool is_plain = value->op == OP_ADD || value->op == OP_SUBTRACT || value->op == OP_MULTIPLY ||
                  value->op == OP_NEGATE || value->op == OP_ABS || value->op == OP_SELECT;
  return is_plain ? exact(value_apply(values, value->op, SCALAR_INT, operands)) : NULL;
}

// Returns NULL for a float that may not be whole.
static Value *rewrite(Rewriter *rewriter, Value *value) {
  Value *known = table_get(&rewriter->rewritten, value);
  if (known)
    return known;
  if (is_float(value->type)) {
    known = as_whole(rewriter, value);
  } else if (value->depth < rewriter->depth || is_pinned(value)) {
    known = value;
  } else {
    Value *operands[3] = {0};
    for (int i = 0; i < value->operand_count; i++)
      operands[i] = is_float(value->operands[i]->type) ? value->operands[i]
                                                       : rewrite(rewriter, value->operands[i]);
    known = value_rebuild(rewriter->values, value, operands);
  }
  table_set(&rewriter->rewritten, value, known);
  return known;
}

typedef struct Bounder {
  Rewriter rewriter;
  const Cell *cell;
  Operator op;
  Value *stand_in; // 0 for a sum, so that what is stored is what was added
  Range range;
} Bounder;

// Widens the range by all that the block, run so many `times`, can do to the cell.
static bool bound_block(Bounder *bounder, const Block *block, Wide times) {
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_GET && instruction->cell == bounder->cell) {
      table_set(&bounder->rewriter.rewritten, instruction->result, bounder->stand_in);
    } else if (instruction->kind == DO_SET && instruction->cell == bounder->cell) {
      const Value *stored = rewrite(&bounder->rewriter, instruction->value);
      if (!stored || (bounder->op == OP_ADD && times > INT32_MAX))
        return false;
      if (bounder->op != OP_ADD) {
        bounder->range = range_union(bounder->range, stored->range);
        continue;
      }
      bounder->range.low += stored->range.low < 0 ? times * stored->range.low : 0;
      bounder->range.high += stored->range.high > 0 ? times * stored->range.high : 0;
    }
    Wide count = 1;
    if (instruction->kind == DO_LOOP)
      count = instruction->result->range.high + 1;
    Wide inner = times > INT32_MAX ? times : times * count;
    if (!bound_block(bounder, &instruction->body, inner) ||
        !bound_block(bounder, &instruction->otherwise, inner))
      return false;
  }
  return true;
}

// What the cell holds when the instruction at `position` starts, or NULL.
static Value *value_before(Module *module, const Block *block, int position, const Cell *cell) {
  while (position-- > 0) {
    Instruction *instruction = block->items[position];
    if (instruction->cell == cell && instruction->kind != DO_GET)
      return instruction->kind == DO_SET ? instruction->value
                                         : value_integer(&module->values, cell->type, 0);
    Block inside = flatten(module->arena, &(Block){&instruction, 1, 1});
    FOR_EACH(inner, inside) {
      if (inner->kind == DO_SET && inner->cell == cell)
        return NULL;
    }
  }
  return NULL;
}

// Makes the loop use `own` in place of `cell`. Changes nothing if a float would round on the way.
static bool change_cell(Module *module, const Instruction *loop, const Cell *cell, Cell *own) {
  Rewriter rewriter = {&module->values, {.arena = module->arena}, loop->result->depth};
  Block inside = flatten(module->arena, &loop->body);
  FOR_EACH(use, inside) {
    if (use->cell != cell || !is_float(cell->type))
      continue;
    if (use->kind == DO_GET)
      table_set(&rewriter.rewritten, use->result,
                value_result(&module->values, own->type, own->range, use->result->depth));
    else if (!rewrite(&rewriter, use->value))
      return false;
  }
  FOR_EACH(use, inside) {
    if (use->cell != cell)
      continue;
    use->cell = own;
    Value **value = use->kind == DO_GET ? &use->result : &use->value;
    if (is_float(cell->type))
      *value = rewrite(&rewriter, *value);
  }
  return true;
}

// The loop that stands at `position` gets a cell of its own, set before it and read after it.
static bool bound_cell(const Block *block, int position, Cell *cell, Builder *before,
                       Builder *after) {
  Module *module = before->module;
  Values *values = &module->values;
  Instruction *loop = block->items[position];
  Bounder bounder = {{values, {.arena = module->arena}, loop->result->depth}, .cell = cell};
  Value *start = value_before(module, block, position, cell);
  if (!start || cell->type == SCALAR_BOOLEAN ||
      !is_accumulator(module->arena, loop, cell, &bounder.op))
    return false;
  if (is_float(cell->type))
    start = bounder.op == OP_ADD && is_constant(start) ? whole_constant(values, start) : NULL;
  if (!start)
    return false;
  bounder.range = start->range;
  bounder.stand_in = bounder.op == OP_ADD ? value_integer(values, start->type, 0) : start;
  if (!bound_block(&bounder, &(Block){&loop, 1, 1}, 1))
    return false;
  Range range = range_union(bounder.range, (Range){0, 0});
  Range held = is_float(cell->type) ? exact_in_float : cell->range;
  if (!range_contains(held, range) || range_contains(range, held))
    return false;
  Cell *own = new_cell(module, cell->name, HOME_LOCAL, start->type);
  own->range = range;
  if (!change_cell(module, loop, cell, own))
    return false;
  build(before, (Instruction){.kind = DO_DECLARE, .cell = own});
  build_set(before, own, start);
  build_set(after, cell, value_cast(values, cell->type, build_get(after, own)));
  return true;
}

static bool bound_in(Module *module, Block *block, int foralls) {
  Block old = *block;
  *block = (Block){0};
  bool changed = false;
  FOR_EACH(instruction, old) {
    Block following = {0};
    if (!changed && foralls > 1 && instruction->kind == DO_LOOP) {
      Builder before = {module, block, instruction->result->depth - 1, instruction->location,
                        instruction->filter};
      Builder after = before;
      after.block = &following;
      CellList cells = carried_cells(module->arena, instruction);
      FOR_EACH(cell, cells)
        changed |= bound_cell(&old, instruction_at, cell, &before, &after);
    }
    int inner = foralls + (instruction->kind == DO_FORALL);
    changed |= !changed && (bound_in(module, &instruction->body, inner) ||
                            bound_in(module, &instruction->otherwise, inner));
    APPEND(module->arena, *block, instruction);
    FOR_EACH(next, following)
      APPEND(module->arena, *block, next);
  }
  return changed;
}

bool bound_sums(Module *module, Routine *routine) {
  return bound_in(module, &routine->body, 0);
}

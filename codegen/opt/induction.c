// Induction variables. A cell that each iteration advances by a fixed step becomes a function of
// the loop's index, and a first test of such a value against a fixed bound becomes the loop's
// count. Ranges, footprints and vector strides can then see through serial loops.
#include "codegen/ir/range.h"
#include "codegen/opt/passes.h"

// A value that is `start + index * step`.
typedef struct Progression {
  Value *start, *step;
} Progression;

typedef struct Counter {
  Cell *cell;
  Progression progression;
  Value *read; // its value when an iteration starts
  Instruction *write;
} Counter;

typedef LIST(Counter) Counters;

// Splits an int into a part that does not depend on the loop and a multiple of `variable`.
static bool split(Values *values, Value *value, const Value *variable, Progression *parts) {
  Value *zero = value_int(values, 0);
  if (value->depth < variable->depth) {
    *parts = (Progression){value, zero};
    return true;
  }
  if (value == variable) {
    *parts = (Progression){zero, value_int(values, 1)};
    return true;
  }
  if (value->kind != VALUE_OPERATION)
    return false;
  Progression left;
  Progression right;
  if (value->op == OP_NEGATE && split(values, value->operands[0], variable, &left)) {
    *parts = (Progression){value_unary(values, OP_NEGATE, left.start),
                           value_unary(values, OP_NEGATE, left.step)};
    return true;
  }
  bool is_sum = value->op == OP_ADD || value->op == OP_SUBTRACT;
  if ((!is_sum && value->op != OP_MULTIPLY) ||
      !split(values, value->operands[0], variable, &left) ||
      !split(values, value->operands[1], variable, &right))
    return false;
  if (!is_sum && right.step != zero)
    return false;
  *parts =
      (Progression){value_binary(values, value->op, left.start, right.start),
                    value_binary(values, value->op, left.step, is_sum ? right.step : right.start)};
  return true;
}

static Value *at_iteration(Values *values, Progression progression, Value *index) {
  Value *advance =
      value_binary(values, OP_MULTIPLY, value_cast(values, SCALAR_INT, index), progression.step);
  return value_binary(values, OP_ADD, progression.start, advance);
}

// What a loop does with a cell.
typedef struct CellUse {
  int sets, gets;
  int set_at;  // where the last set stands in the loop's own body, or -1
  bool is_own; // the loop declares it, or passes it to a call
} CellUse;

static CellUse *use_of(IdTable *uses, const Cell *cell) {
  CellUse **use = (CellUse **)id_slot(uses, cell->id);
  if (!*use)
    *use = NEW(uses->arena, CellUse);
  return *use;
}

static void find_uses(IdTable *uses, const Block *block, bool is_outermost) {
  FOR_EACH(instruction, *block) {
    CellUse *use = instruction->cell ? use_of(uses, instruction->cell) : NULL;
    if (use) {
      use->sets += instruction->kind == DO_SET;
      use->gets += instruction->kind == DO_GET;
      use->is_own |= instruction->kind == DO_DECLARE;
    }
    if (use && instruction->kind == DO_SET)
      use->set_at = is_outermost ? instruction_at : -1;
    if (instruction->kind == DO_CALL)
      FOR_EACH(cell, instruction->call.cells)
        use_of(uses, cell)->is_own = true;
    find_uses(uses, &instruction->body, false);
    find_uses(uses, &instruction->otherwise, false);
  }
}

// Rewrites the DO_GET at `position` in the loop, if its cell is set once, later, in every iteration
// that ends. `before` builds ahead of the loop.
static void close_counter(Builder *before, Instruction *loop, int position, IdTable *uses,
                          Counters *counters) {
  Values *values = &before->module->values;
  Instruction *read = loop->body.items[position];
  Cell *cell = read->cell;
  CellUse *use = use_of(uses, cell);
  if (use->is_own || use->sets != 1 || use->set_at < position)
    return;
  Instruction *write = loop->body.items[use->set_at];
  Progression next;
  if (!split(values, write->value, read->result, &next) || !is_integer_constant(next.step, 1))
    return;
  Progression counter = {build_get(before, cell), next.start};
  use->gets--;
  read->kind = DO_BIND;
  read->value = at_iteration(values, counter, loop->result);
  APPEND(before->module->arena, *counters, (Counter){cell, counter, read->result, write});
}

static bool progression_of(Values *values, Value *value, const Counters *counters,
                           Progression *progression) {
  FOR_EACH(counter, *counters) {
    Progression parts;
    if (!split(values, value, counter.read, &parts))
      continue;
    progression->start = at_iteration(values, parts, counter.progression.start);
    progression->step = value_binary(values, OP_MULTIPLY, counter.progression.step, parts.step);
    return true;
  }
  return false;
}

static bool is_preamble(const Instruction *instruction) {
  return instruction->kind == DO_DECLARE || instruction->kind == DO_GET ||
         instruction->kind == DO_BIND;
}

// A loop that would wrap its counter around is taken to end at its bound.
static void find_count(Values *values, Instruction *loop, const Counters *counters) {
  int first = 0;
  while (first < loop->body.count && is_preamble(loop->body.items[first]))
    first++;
  if (loop->value || first == loop->body.count || loop->body.items[first]->kind != DO_EXIT)
    return;
  const Value *leaves = loop->body.items[first]->value;
  Progression low;
  Progression high;
  if ((!is_operation(leaves, OP_LESS) && !is_operation(leaves, OP_LESS_EQUAL)) ||
      leaves->operands[0]->type != SCALAR_INT ||
      !progression_of(values, leaves->operands[0], counters, &low) ||
      !progression_of(values, leaves->operands[1], counters, &high) || !is_constant(low.step) ||
      !is_constant(high.step) || low.step->range.low > 0 || high.step->range.low < 0)
    return;
  Wide step = high.step->range.low - low.step->range.low;
  if (step <= 0)
    return;
  Wide rounding = step - 1 + (leaves->op == OP_LESS);
  Range distance = {low.start->range.low - high.start->range.high,
                    low.start->range.high - high.start->range.low + rounding};
  Scalar type = range_contains(range_of_type(SCALAR_INT), distance) ? SCALAR_INT : SCALAR_LONG;
  Value *count = value_binary(values, OP_SUBTRACT, value_cast(values, type, low.start),
                              value_cast(values, type, high.start));
  count = value_binary(values, OP_ADD, count, value_integer(values, type, rounding));
  count = value_binary(values, OP_DIVIDE, count, value_integer(values, type, step));
  if (count->range.high <= INT32_MAX && type == SCALAR_LONG)
    count = value_cast(values, SCALAR_INT,
                       value_binary(values, OP_MAX, count, value_integer(values, type, 0)));
  loop->value = count;
  loop->body.items[first] = NULL;
  compact(&loop->body);
}

static bool may_leave_early(const Instruction *loop) {
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_EXIT)
      return true;
  }
  return !loop->value;
}

// Builds the loop again at `builder`, with what must stand before and after it.
static bool close_loop(Builder *builder, Instruction *loop) {
  Values *values = &builder->module->values;
  Counters counters = {0};
  IdTable uses = {.arena = builder->module->arena};
  find_uses(&uses, &loop->body, true);
  FOR_EACH(instruction, loop->body) {
    if (instruction->kind == DO_GET && instruction->cell->type == SCALAR_INT &&
        instruction->cell->home == HOME_LOCAL)
      close_counter(builder, loop, instruction_at, &uses, &counters);
  }
  find_count(values, loop, &counters);
  APPEND(builder->module->arena, *builder->block, loop);
  if (may_leave_early(loop))
    return counters.count > 0;
  Value *count =
      value_binary(values, OP_MAX, loop->value, value_integer(values, loop->value->type, 0));
  FOR_EACH(counter, counters) {
    build_set(builder, counter.cell, at_iteration(values, counter.progression, count));
    // With its assignment gone, the loop around this one can see the cell as a counter of its own.
    int position = position_in_block(&loop->body, counter.write);
    if (use_of(&uses, counter.cell)->gets == 0 && position >= 0) {
      loop->body.items[position] = NULL;
      compact(&loop->body);
    }
  }
  return counters.count > 0;
}

static bool close_loops(Module *module, Block *block, int depth) {
  Block old = *block;
  *block = (Block){0};
  bool changed = false;
  FOR_EACH(instruction, old) {
    bool is_loop = instruction->kind == DO_LOOP || instruction->kind == DO_FORALL;
    bool waits_for_inner = close_loops(module, &instruction->body, depth + is_loop);
    changed |= waits_for_inner;
    changed |= close_loops(module, &instruction->otherwise, depth);
    Builder builder = {module, block, depth, instruction->location, instruction->filter};
    if (instruction->kind == DO_LOOP && !waits_for_inner)
      changed |= close_loop(&builder, instruction);
    else
      APPEND(module->arena, *block, instruction);
  }
  return changed;
}

bool find_induction(Module *module, Routine *routine) {
  return close_loops(module, &routine->body, 0);
}

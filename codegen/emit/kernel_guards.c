// A subscript becomes a linear sum. Its least and greatest values follow from replacing the
// innermost index by one of its ends, again and again, so `x - r + i` for `i` below `2 * r + 1`
// reaches exactly `x + r`.
#include "codegen/emit/kernel_guards.h"

#include "codegen/ir/range.h"

#include <inttypes.h>

enum {
  MAX_TERMS = 8,
  MAX_FACTOR = 1 << 24,
  MAX_GUARDS = 48,
  MAX_STEPS = 400,     // for one subscript, whose expression may share much
  MAX_DATA_SPREAD = 32 // a wider range says too little of where a loaded offset really points
};

typedef struct Term {
  Value *atom;
  int64_t factor;
} Term;

typedef struct Sum {
  int count;
  Term terms[MAX_TERMS];
  Wide constant;
  bool may_wrap; // it equals its value only modulo 2 to the 32
  bool is_void;  // nothing is known
} Sum;

typedef LIST(Sum) Sums;

struct Guards {
  Emitter *emitter;
  const Instruction *columns;
  int depth;          // of the stage
  Value *ends[2][2];  // the first and last row, and column
  ValueTable inputs;  // a pinned long for each scalar, so that no simplification takes it apart
  ValueTable removed; // edges, and conditions that hold
  ValueTable seen;
  Sums all;     // each is at least 0
  Sums pending; // those that the subscript in hand needs
  int steps_left;
  bool is_guessing; // it looks inside the scalars, and what it finds serves only as a hint
  bool removes_any, keeps_check;
};

static const Wide largest_atom = (Wide)1 << 35; // so that a sum fits a long
static const Sum nothing = {.is_void = true};

// ---- Sums ----

static Sum constant_sum(Wide constant) {
  return (Sum){.constant = constant};
}

static Sum atom_sum(Value *atom) {
  return (Sum){.count = 1, .terms = {{atom, 1}}};
}

static Sum add_scaled(Sum sum, Sum other, Wide factor) {
  if (sum.is_void || other.is_void || factor > MAX_FACTOR || factor < -MAX_FACTOR)
    return nothing;
  sum.may_wrap |= other.may_wrap;
  sum.constant += factor * other.constant;
  for (int i = 0; i < other.count; i++) {
    int at = 0;
    while (at < sum.count && sum.terms[at].atom != other.terms[i].atom)
      at++;
    if (at == MAX_TERMS)
      return nothing;
    if (at == sum.count)
      sum.terms[sum.count++] = (Term){other.terms[i].atom, 0};
    int64_t total = sum.terms[at].factor += (int64_t)factor * other.terms[i].factor;
    if (total > MAX_FACTOR || total < -MAX_FACTOR)
      return nothing;
    if (total == 0)
      sum.terms[at] = sum.terms[--sum.count];
  }
  return sum.constant > UINT32_MAX || sum.constant < -(Wide)UINT32_MAX ? nothing : sum;
}

static Range range_of_sum(Sum sum) {
  Range range = {sum.constant, sum.constant};
  for (int i = 0; i < sum.count; i++) {
    Term term = sum.terms[i];
    range.low += term.factor * (term.factor > 0 ? term.atom->range.low : term.atom->range.high);
    range.high += term.factor * (term.factor > 0 ? term.atom->range.high : term.atom->range.low);
  }
  return range;
}

// NULL if it is void, or might not fit a long.
static Value *value_of_sum(Guards *guards, Sum sum) {
  Values *values = guards->emitter->values;
  Value *total = value_integer(values, SCALAR_LONG, 0);
  for (int i = 0; i < sum.count; i++) {
    Value *atom = sum.terms[i].atom;
    if (!range_contains((Range){-largest_atom, largest_atom}, atom->range))
      return NULL;
    Value *term = value_binary(values, OP_MULTIPLY, value_cast(values, SCALAR_LONG, atom),
                               value_integer(values, SCALAR_LONG, sum.terms[i].factor));
    total = value_binary(values, OP_ADD, total, term);
  }
  return sum.is_void ? NULL
                     : value_binary(values, OP_ADD, total,
                                    value_integer(values, SCALAR_LONG, sum.constant));
}

// ---- Bounds ----

static Sum bound(Guards *guards, Sum sum, bool is_high);
static Sum linear(Guards *guards, Value *value);

// False if the sum, whose atoms may be any values, cannot be guarded to be at least 0.
static bool require(Guards *guards, Sum sum) {
  Sum least = bound(guards, sum, false);
  if (!value_of_sum(guards, least) || range_of_sum(least).high < 0)
    return false;
  if (range_of_sum(least).low < 0)
    APPEND(guards->emitter->arena, guards->pending, least);
  return true;
}

static Sum exact(Guards *guards, Value *value) {
  Sum sum = linear(guards, value);
  if (!sum.may_wrap)
    return sum;
  sum.may_wrap = false;
  Range range = range_of_type(value->type);
  bool fits = require(guards, add_scaled(sum, constant_sum(range.low), -1)) &&
              require(guards, add_scaled(constant_sum(range.high), sum, -1));
  return fits ? sum : nothing;
}

static Sum linear_operation(Guards *guards, Value *value) {
  Value *left = value->operands[0];
  Value *right = value->operands[value->operand_count - 1];
  if (value->op == OP_CAST && !is_float(left->type) && !value->wraps)
    return exact(guards, left);
  bool is_int = value->type == SCALAR_INT;
  Sum sum = nothing;
  if (value->wraps && !is_int)
    return atom_sum(value);
  if (value->op == OP_CAST && is_int && !is_float(left->type))
    sum = linear(guards, left);
  else if (value->op == OP_ADD || value->op == OP_SUBTRACT)
    sum = add_scaled(linear(guards, left), linear(guards, right), value->op == OP_ADD ? 1 : -1);
  else if (value->op == OP_NEGATE)
    sum = add_scaled(constant_sum(0), linear(guards, left), -1);
  else if (value->op == OP_MULTIPLY && is_constant(right))
    sum = add_scaled(constant_sum(0), linear(guards, left), right->range.low);
  else if (guards->is_guessing && value->op == OP_MAX && is_integer_constant(right, 0))
    return linear(guards, left);
  else
    return atom_sum(value);
  sum.may_wrap |= value->wraps;
  return sum;
}

static Sum linear(Guards *guards, Value *value) {
  if (is_float(value->type) || --guards->steps_left < 0)
    return nothing;
  if (is_constant(value))
    return add_scaled(constant_sum(0), constant_sum(value->range.low), 1);
  if (value->depth < guards->depth && !guards->is_guessing)
    return atom_sum(value);
  if (value->kind == VALUE_EDGE &&
      (value->edge == EDGE_FAULT || table_get(&guards->removed, value)))
    return linear(guards, value->operands[0]);
  return value->kind == VALUE_OPERATION ? linear_operation(guards, value) : atom_sum(value);
}

// A long that the kernel can compute at its start. It belongs to no loop.
static Value *entry_value(Guards *guards, Range range, const char *name) {
  Value *value = value_result(guards->emitter->values, SCALAR_LONG, range, -1);
  give_name(guards->emitter, value, FORM_SCALAR, text(guards->emitter, "(long)%s", name));
  table_set(&guards->inputs, value, value);
  return value;
}

static bool is_at_entry(const Guards *guards, const Value *atom) {
  return table_get(&guards->inputs, atom) == atom;
}

static Sum entry_sum(Guards *guards, Value *value) {
  if (!value || value->wraps)
    return nothing;
  if (is_constant(value))
    return constant_sum(value->range.low);
  table_set(&guards->inputs, value, value);
  return atom_sum(value);
}

static Value *end_of(Guards *guards, Value *value, bool is_high) {
  return value_of_sum(guards, bound(guards, exact(guards, value), is_high));
}

// For the operations that never fall as an operand rises.
static Sum bound_monotonic(Guards *guards, Value *atom, bool is_high) {
  Value *left = end_of(guards, atom->operands[0], is_high);
  Value *right = end_of(guards, atom->operands[1], is_high);
  if (!left || !right)
    return nothing;
  return entry_sum(guards, value_binary(guards->emitter->values, atom->op, left, right));
}

static Sum bound_atom(Guards *guards, Value *atom, bool is_high) {
  if (atom->depth < guards->depth) {
    Value *input = table_get(&guards->inputs, atom);
    if (!input) {
      const char *name = guards->is_guessing ? "" : scalar_of(guards->emitter, atom);
      input = entry_value(guards, atom->range, name);
      table_set(&guards->inputs, atom, input);
    }
    return atom_sum(input);
  }
  bool is_column = guards->columns && atom == guards->columns->result;
  if (is_column || atom == guards->emitter->stage->result)
    return atom_sum(guards->ends[is_column][is_high]);
  if (atom->kind == VALUE_INDEX && atom->limit)
    return is_high ? add_scaled(exact(guards, atom->limit), constant_sum(1), -1) : constant_sum(0);
  if (atom->range.high - atom->range.low <= MAX_DATA_SPREAD)
    return constant_sum(is_high ? atom->range.high : atom->range.low);
  if (atom->kind == VALUE_EDGE && atom->edge != EDGE_PADDED) {
    Sum last = add_scaled(exact(guards, atom->operands[1]), constant_sum(1), -1);
    return !require(guards, last) ? nothing : is_high ? last : constant_sum(0);
  }
  bool divides = (is_operation(atom, OP_DIVIDE) || is_operation(atom, OP_SHIFT_RIGHT)) &&
                 is_constant(atom->operands[1]) && atom->operands[1]->range.low > 0 &&
                 (atom->op == OP_DIVIDE || atom->operands[1]->range.low < 32);
  if (divides || is_operation(atom, OP_MIN) || is_operation(atom, OP_MAX))
    return bound_monotonic(guards, atom, is_high);
  return nothing;
}

static Sum bound(Guards *guards, Sum sum, bool is_high) {
  while (!sum.is_void && --guards->steps_left >= 0) {
    const Term *inmost = NULL;
    for (const Term *term = sum.terms; term < sum.terms + sum.count; term++)
      if (!is_at_entry(guards, term->atom) && (!inmost || term->atom->depth > inmost->atom->depth))
        inmost = term;
    if (!inmost)
      return sum;
    Term term = *inmost;
    sum = add_scaled(add_scaled(sum, atom_sum(term.atom), -term.factor),
                     bound_atom(guards, term.atom, is_high == (term.factor > 0)), term.factor);
  }
  return nothing;
}

// ---- Choosing guards ----

static bool require_inside(Guards *guards, Value *index, Value *size) {
  guards->pending.count = 0;
  guards->steps_left = MAX_STEPS;
  Sum sum = linear(guards, index);
  Sum last = add_scaled(exact(guards, size), constant_sum(1), -1);
  return require(guards, sum) && require(guards, add_scaled(last, sum, -1));
}

// A guard that never holds would take the others with it, as that of `a[i + 1]` under an `if` in a
// loop over all of `a`.
static bool could_be_inside(Guards *guards, Value *index, Value *size) {
  Guards guess = *guards;
  guess.is_guessing = true;
  guess.inputs = (ValueTable){.arena = guards->emitter->arena};
  guess.pending = (Sums){0};
  for (int i = 0; i < 4; i++)
    table_set(&guess.inputs, guess.ends[i / 2][i % 2], guess.ends[i / 2][i % 2]);
  guess.steps_left = MAX_STEPS;
  Sum room = add_scaled(linear(&guess, size), linear(&guess, index), -1);
  room = bound(&guess, room, false);
  return room.is_void || range_of_sum(room).high > 0;
}

static bool adopt_pending(Guards *guards) {
  if (guards->all.count + guards->pending.count > MAX_GUARDS)
    return false;
  FOR_EACH(sum, guards->pending) {
    Sum *alike = NULL;
    for (int i = 0; i < guards->all.count && !alike; i++) {
      Sum difference = add_scaled(guards->all.items[i], sum, -1);
      alike = !difference.is_void && difference.count == 0 ? &guards->all.items[i] : NULL;
    }
    if (!alike)
      APPEND(guards->emitter->arena, guards->all, sum);
    else if (sum.constant < alike->constant)
      *alike = sum;
  }
  return true;
}

static void remove_value(Guards *guards, Value *value) {
  table_set(&guards->removed, value, value);
  guards->removes_any = true;
}

static void guard_edges(Guards *guards, Value *value) {
  if (value->depth < guards->depth || !value->operand_count || table_get(&guards->seen, value))
    return;
  table_set(&guards->seen, value, value);
  for (int i = 0; i < value->operand_count; i++)
    guard_edges(guards, value->operands[i]);
  if (value->kind != VALUE_OPERATION &&
      could_be_inside(guards, value->operands[0], value->operands[1]) &&
      require_inside(guards, value->operands[0], value->operands[1]) && adopt_pending(guards))
    remove_value(guards, value);
}

static void guard_check(Guards *guards, Value *condition) {
  if (table_get(&guards->removed, condition))
    return;
  guards->pending.count = 0;
  guards->steps_left = MAX_STEPS;
  bool is_guarded = false;
  if (condition->depth < guards->depth)
    is_guarded = require(guards, add_scaled(linear(guards, condition), constant_sum(1), -1));
  else if (condition->kind == VALUE_INSIDE && !table_get(&guards->seen, condition))
    is_guarded = require_inside(guards, condition->operands[0], condition->operands[1]);
  if (is_guarded && adopt_pending(guards))
    remove_value(guards, condition);
  else
    guards->keeps_check = true;
}

static void guard_count(Guards *guards, const Instruction *loop) {
  guards->pending.count = 0;
  guards->steps_left = MAX_STEPS;
  if (require(guards, add_scaled(constant_sum(INT32_MAX), exact(guards, loop->value), -1)) &&
      adopt_pending(guards)) {
    table_set(&guards->removed, loop->result, loop->result);
    guards->removes_any |= guards->pending.count > 0;
  }
}

Guards *find_guards(Emitter *emitter, const Instruction *columns, bool wants_edges) {
  Arena *arena = emitter->arena;
  Guards *guards = NEW(arena, Guards);
  *guards = (Guards){.emitter = emitter,
                     .columns = columns,
                     .depth = emitter->stage->result->depth,
                     .inputs.arena = arena,
                     .removed.arena = arena,
                     .seen.arena = arena};
  static const char *const names[] = {"first_row", "last_row", "first_column", "last_column"};
  for (int i = 0; i < 4; i++)
    guards->ends[i / 2][i % 2] = entry_value(guards, (Range){0, INT32_MAX - 1}, names[i]);
  Block all = flatten(arena, &emitter->stage->body);
  FOR_EACH(instruction, all) {
    ValueList operands = operands_of(arena, instruction);
    for (int i = 0; wants_edges && i < operands.count; i++)
      guard_edges(guards, operands.items[i]);
    if (instruction->kind == DO_CHECK)
      guard_check(guards, instruction->value);
    else if (wants_edges && instruction->kind == DO_LOOP && instruction->value)
      guard_count(guards, instruction);
  }
  return guards;
}

bool guards_remove_any(const Guards *guards) {
  return guards->removes_any;
}

bool guards_remove_all_checks(const Guards *guards) {
  return !guards->keeps_check;
}

bool guards_remove_check(const Guards *guards, const Instruction *check) {
  return check->kind == DO_CHECK && table_get(&guards->removed, check->value);
}

bool guards_keep_short(const Guards *guards, const Instruction *loop) {
  return table_get(&guards->removed, loop->result);
}

const char *guards_condition(Guards *guards) {
  Emitter *emitter = guards->emitter;
  const char *condition = "1";
  FOR_EACH(sum, guards->all) {
    const char *holds = text(emitter, "(%s >= 0)", scalar_of(emitter, value_of_sum(guards, sum)));
    condition = sum_at ? text(emitter, "%s & %s", condition, holds) : holds;
  }
  return condition;
}

// ---- Code under the guards ----

static void name_removed(Guards *guards, Value *value, ValueTable *seen) {
  Emitter *emitter = guards->emitter;
  if (!value->operand_count || known_name(emitter, value, FORM_SCALAR) || table_get(seen, value))
    return;
  table_set(seen, value, value);
  bool is_removed = table_get(&guards->removed, value);
  if (is_removed && value->kind == VALUE_INSIDE) {
    give_name(emitter, value, FORM_SCALAR, "1");
    return;
  }
  for (int i = 0; i < value->operand_count; i++)
    name_removed(guards, value->operands[i], seen);
  if (is_removed)
    give_name(emitter, value, FORM_SCALAR, scalar_of(emitter, value->operands[0]));
}

// A sum that cannot wrap lets the driver's compiler move its constant into the load instruction.
static void name_column(Guards *guards, Value *index, ValueTable *seen) {
  Emitter *emitter = guards->emitter;
  if (index->kind != VALUE_EDGE || !table_get(&guards->removed, index) ||
      known_name(emitter, index, FORM_SCALAR))
    return;
  guards->steps_left = MAX_STEPS;
  Sum sum = linear(guards, index);
  if (sum.is_void || !sum.may_wrap)
    return;
  const char *total = "";
  for (int i = 0; i < sum.count; i++) {
    name_removed(guards, sum.terms[i].atom, seen);
    total = text(emitter, "%s%" PRId64 "L * (long)%s + ", total, sum.terms[i].factor,
                 scalar_of(emitter, sum.terms[i].atom));
  }
  const char *name = give_name(emitter, index, FORM_SCALAR, fresh_name(emitter, "t"));
  LINE(emitter, "const long %s = %s%" PRId64 "L;", name, total, (int64_t)sum.constant);
}

void apply_guards(Guards *guards, const Instruction *instruction) {
  Arena *arena = guards->emitter->arena;
  ValueTable seen = {.arena = arena};
  const Access *access = instruction->access;
  for (int i = 0; access && i < access->index_count; i++)
    if (constant_bytes(access, i + 1) >= 0)
      name_column(guards, access->indices[i], &seen);
  ValueList operands = operands_of(arena, instruction);
  FOR_EACH(operand, operands)
    name_removed(guards, operand, &seen);
}

bool tells_iterations_apart(Guards *guards, Value *value, const Instruction *loop) {
  guards->steps_left = MAX_STEPS;
  Sum sum = linear(guards, value);
  bool has_index = false;
  for (int i = 0; i < sum.count; i++) {
    if (sum.terms[i].atom == loop->result)
      has_index = true;
    else if (sum.terms[i].atom->depth >= loop->result->depth)
      return false;
  }
  return has_index;
}

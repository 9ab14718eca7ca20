// The survey of expressions: their accesses, their values as polynomials, and the facts that
// operators and conditions give.
#include "lang/check/forall_walker.h"
#include "lang/check/types.h"

#include <assert.h>
#include <stdlib.h>

enum { MODEST_COEFFICIENT = 4096, MODEST_CONSTANT = 1 << 30 };

static bool is_int(const Type *type) {
  return type->kind == TYPE_NUMBER && type->number.scalar == SCALAR_INT && type->number.lanes == 1;
}

// Whether this looks like index arithmetic. A hash wraps on purpose, so its polynomial says nothing
// about its sign or size.
static bool is_modest(const Polynomial *value) {
  for (int at = 0; value && at < value->count; at++) {
    const Term *term = &value->terms[at];
    if (llabs(term->coefficient) > (term->degree ? MODEST_COEFFICIENT : MODEST_CONSTANT) ||
        (term->degree > 1 && term->factors[1]->level > 0))
      return false;
  }
  return value != NULL;
}

static bool is_at_least(Walker *walker, const Polynomial *value, int64_t bound) {
  return is_modest(value) && facts_prove(walker->arena, walker->at.facts, value, bound);
}

void assume_natural(Walker *walker, const Polynomial *value) {
  Arena *arena = walker->arena;
  walker->at.facts = fact_add(arena, walker->at.facts, value);
  // A positive quotient was rounded down: an `i < n / 2` gives `2 * (n / 2) <= n`.
  for (int at = 0; value && at < value->count && value->terms[at].degree; at++) {
    Unknown *unknown = value->terms[at].factors[0];
    const Expr *origin = unknown->origin;
    int64_t divisor;
    if (!origin || origin->kind != EXPR_OPERATOR || origin->operation.op != OP_DIVIDE ||
        !polynomial_is_constant(unknown->operands.items[1], &divisor) || divisor < 1)
      continue;
    const Polynomial *quotient = polynomial_unknown(arena, unknown);
    const Polynomial *dividend = unknown->operands.items[0];
    if (is_modest(dividend) && facts_prove(arena, walker->at.facts, quotient, 1))
      walker->at.facts =
          fact_add(arena, walker->at.facts, polynomial_add(arena, dividend, -divisor, quotient));
  }
}

static void assume_ordered(Walker *walker, const Polynomial *low, const Polynomial *high) {
  assume_natural(walker, polynomial_add(walker->arena, high, -1, low));
}

static void assume_between(Walker *walker, const Polynomial *value, int64_t low, int64_t high) {
  assume_natural(walker, polynomial_affine(walker->arena, 1, value, -low));
  assume_natural(walker, polynomial_affine(walker->arena, -1, value, high));
}

Access *record_access(Walker *walker, AccessKind kind, Place place, const Expr *expr) {
  Access *access = NEW(walker->arena, Access);
  *access = (Access){.kind = kind,
                     .place = place,
                     .expr = expr,
                     .frame = walker->at.frame,
                     .facts = walker->at.facts};
  if (!walker->at.is_rehearsal && place.object->level < walker->memory.level)
    APPEND(walker->arena, walker->accesses, access);
  return access;
}

// ---- Places ----

static Place find_variable(Walker *walker, Variable *variable) {
  BindingList bindings = walker->at.frame->bindings;
  for (int at = bindings.count - 1; at >= 0; at--)
    if (bindings.items[at].variable == variable)
      return bindings.items[at].place;
  FOR_EACH(binding, walker->outer)
    if (binding.variable == variable)
      return binding.place;
  Place place = memory_new_object(&walker->memory, variable, 0);
  APPEND(walker->arena, walker->outer, (Binding){variable, place});
  return place;
}

static Place walk_subscript(Walker *walker, Expr *indexing) {
  const Type *type = indexing->operands.items[0]->type;
  Place whole = walk_place(walker, indexing->operands.items[0]);
  Step step = {.index = walk_value(walker, indexing->operands.items[1])};
  const Expr *root = indexing->operands.items[0];
  while (root->kind == EXPR_INDEX)
    root = root->operands.items[0];
  if (type->kind == TYPE_NUMBER)
    step.size = polynomial_constant(walker->arena, type->number.lanes);
  else if (root->type->kind == TYPE_ARRAY && root->type->array.edge == EDGE_FAULT)
    step.size = memory_size(&walker->memory, whole, 0);
  check_subscript_range(walker, indexing, step);
  return place_extend(walker->arena, whole, step);
}

static bool is_place(const Expr *expr) {
  return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER;
}

Place walk_place(Walker *walker, Expr *expr) {
  if (expr->kind == EXPR_VARIABLE)
    return find_variable(walker, expr->variable);
  if (expr->kind == EXPR_INDEX)
    return walk_subscript(walker, expr);
  if (expr->kind == EXPR_MEMBER)
    return place_extend(walker->arena, walk_place(walker, expr->operands.items[0]),
                        (Step){.member = expr->member});
  Place temporary = memory_new_object(&walker->memory, NULL, walker->memory.level);
  walk_store(walker, temporary, expr);
  return temporary;
}

static Place walk_read(Walker *walker, Expr *expr) {
  Place place = walk_place(walker, expr);
  record_access(walker, ACCESS_READ, place, expr);
  return place;
}

void walk_store(Walker *walker, Place place, Expr *value) {
  Memory *memory = &walker->memory;
  int rank = type_rank(value->type);
  if (rank == 0 || rank > MAX_RANK || !(is_place(value) || value->kind == EXPR_VIEW)) {
    const Polynomial *result = walk_value(walker, value);
    memory_change(memory, place);
    if (value->type->kind == TYPE_NUMBER)
      memory_set_value(memory, place, result);
    return;
  }
  Place source = walk_read(walker, is_place(value) ? value : value->operands.items[0]);
  const Polynomial *sizes[MAX_RANK];
  for (int dimension = 0; dimension < rank; dimension++)
    sizes[dimension] = memory_size(memory, source, dimension);
  if (value->kind == EXPR_VIEW && value->operands.count > 1)
    walk_value(walker, value->operands.items[1]);
  memory_change(memory, place);
  for (int dimension = 0; dimension < rank; dimension++)
    memory_set_size(memory, place, dimension, sizes[dimension]);
}

// ---- Operators ----

static bool is_same_operation(const Expr *left, const Expr *right) {
  if (left->kind != right->kind || !type_equal(left->type, right->type) ||
      left->operands.count != right->operands.count)
    return false;
  if (left->kind == EXPR_OPERATOR)
    return left->operation.op == right->operation.op &&
           left->operation.addend_first == right->operation.addend_first;
  return left->kind == EXPR_CALL ? left->call.function == right->call.function
                                 : left->kind != EXPR_NUMBER || expressions_alike(left, right);
}

// The unknown result of an operation that depends on its operands alone.
static const Polynomial *pure_result(Walker *walker, const Expr *expr, PolynomialList operands) {
  FOR_EACH(known, walker->operations) {
    bool is_same = is_same_operation(known->origin, expr);
    for (int at = 0; is_same && at < operands.count; at++)
      is_same = polynomial_equal(known->operands.items[at], operands.items[at]);
    if (is_same)
      return polynomial_unknown(walker->arena, known);
  }
  int level = 0;
  FOR_EACH(operand, operands)
    if (polynomial_level(operand) > level)
      level = polynomial_level(operand);
  Unknown *unknown = memory_new_unknown(&walker->memory, level);
  unknown->origin = expr;
  unknown->operands = operands;
  APPEND(walker->arena, walker->operations, unknown);
  return polynomial_unknown(walker->arena, unknown);
}

static PolynomialList walk_operands(Walker *walker, Expr *expr) {
  PolynomialList values = {0};
  FOR_EACH(operand, expr->operands)
    APPEND(walker->arena, values, walk_value(walker, operand));
  return values;
}

// An int operator's result as a polynomial of its operands, or NULL.
static const Polynomial *exact_result(Arena *arena, Operator op, const Polynomial *left,
                                      const Polynomial *right) {
  int64_t first, second;
  bool is_second_constant = polynomial_is_constant(right, &second);
  switch (op) {
  case OP_ADD:
    return polynomial_add(arena, left, 1, right);
  case OP_SUBTRACT:
    return polynomial_add(arena, left, -1, right);
  case OP_MULTIPLY:
    return polynomial_multiply(arena, left, right);
  case OP_NEGATE:
    return polynomial_affine(arena, -1, left, 0);
  case OP_SHIFT_LEFT:
    return is_second_constant ? polynomial_affine(arena, INT64_C(1) << (second & 31), left, 0)
                              : NULL;
  case OP_DIVIDE:
  case OP_REMAINDER:
  case OP_SHIFT_RIGHT:
  case OP_MIN:
  case OP_MAX:
    if (!is_second_constant || !polynomial_is_constant(left, &first))
      return NULL;
    Number operands[] = {{.integer = first}, {.integer = second}};
    return polynomial_constant(arena, number_apply(op, SCALAR_INT, operands).integer);
  default:
    return NULL;
  }
}

static void bound_quotient(Walker *walker, const Polynomial *quotient, const Polynomial *dividend,
                           int64_t divisor, bool rounds_down) {
  if (divisor < 1 || !is_modest(dividend))
    return;
  bool is_natural = is_at_least(walker, dividend, 0);
  assume_between(walker, polynomial_add(walker->arena, dividend, -divisor, quotient),
                 rounds_down || is_natural ? 0 : 1 - divisor, divisor - 1);
  if (is_natural)
    assume_natural(walker, quotient);
}

static void bound_conversion(Walker *walker, const Polynomial *result, Scalar from) {
  int bits = from == SCALAR_BOOLEAN ? 1 : 8 * scalar_info[from].bytes;
  if (bits >= 32)
    return;
  int64_t low = scalar_info[from].is_signed ? -(INT64_C(1) << (bits - 1)) : 0;
  assume_between(walker, result, low, low + (INT64_C(1) << bits) - 1);
}

// Adds what is known about the range of an int operator's unknown result.
static void bound_result(Walker *walker, const Expr *expr, const Polynomial *result,
                         const Polynomial *left, const Polynomial *right) {
  Arena *arena = walker->arena;
  Operator op = expr->operation.op;
  int64_t constant;
  if (op == OP_CAST) {
    bound_conversion(walker, result, expr->operands.items[0]->type->number.scalar);
  } else if (op == OP_DIVIDE && polynomial_is_constant(right, &constant)) {
    bound_quotient(walker, result, left, constant, false);
  } else if (op == OP_SHIFT_RIGHT && polynomial_is_constant(right, &constant)) {
    bound_quotient(walker, result, left, INT64_C(1) << (constant & 31), true);
  } else if (op == OP_AND && is_at_least(walker, right, 0)) {
    assume_natural(walker, result);
    assume_ordered(walker, result, right);
  } else if (op == OP_REMAINDER && is_at_least(walker, right, 0)) {
    int64_t reach = is_at_least(walker, left, 0) ? 0 : 1;
    assume_ordered(walker, polynomial_affine(arena, -reach, right, reach), result);
    assume_ordered(walker, result, polynomial_affine(arena, 1, right, -1));
  } else if (op == OP_MAX && is_modest(left) && is_modest(right)) {
    assume_ordered(walker, left, result);
    assume_ordered(walker, right, result);
  } else if (op == OP_MIN && is_modest(left) && is_modest(right)) {
    assume_ordered(walker, result, left);
    assume_ordered(walker, result, right);
    if (is_at_least(walker, left, 0) && is_at_least(walker, right, 0))
      assume_natural(walker, result);
  }
}

static const Polynomial *walk_operator(Walker *walker, Expr *expr) {
  PolynomialList operands = walk_operands(walker, expr);
  if (!is_int(expr->type) || operands.count == 0)
    return pure_result(walker, expr, operands);
  const Polynomial *left = operands.items[0], *right = operands.items[operands.count - 1];
  if (expr->operation.op == OP_CAST && is_int(expr->operands.items[0]->type))
    return left;
  const Polynomial *result = exact_result(walker->arena, expr->operation.op, left, right);
  if (result)
    return result;
  result = pure_result(walker, expr, operands);
  bound_result(walker, expr, result, left, right);
  return result;
}

// ---- Conditions ----

static bool is_int_comparison(const Expr *expr) {
  return expr->kind == EXPR_OPERATOR && expr->operation.op >= OP_EQUAL &&
         expr->operation.op <= OP_GREATER_EQUAL && is_int(expr->operands.items[0]->type);
}

static const Polynomial *walk_comparison(Walker *walker, Expr *comparison,
                                         const Fact *outcomes[2]) {
  Arena *arena = walker->arena;
  PolynomialList sides = walk_operands(walker, comparison);
  assert(sides.count == 2);
  const Polynomial *excess = polynomial_add(arena, sides.items[0], -1, sides.items[1]);
  if (!is_modest(excess))
    excess = NULL;
  Operator op = comparison->operation.op;
  bool if_less = op == OP_LESS || op == OP_LESS_EQUAL || op == OP_NOT_EQUAL;
  bool if_equal = op == OP_EQUAL || op == OP_LESS_EQUAL || op == OP_GREATER_EQUAL;
  bool if_greater = op == OP_GREATER || op == OP_GREATER_EQUAL || op == OP_NOT_EQUAL;
  const Fact *before = walker->at.facts;
  for (int outcome = 0; outcome < 2; outcome++) {
    int64_t gap = if_equal == outcome ? 0 : 1;
    if (if_less != outcome)
      assume_natural(walker, polynomial_affine(arena, 1, excess, -gap));
    if (if_greater != outcome)
      assume_natural(walker, polynomial_affine(arena, -1, excess, -gap));
    outcomes[outcome] = walker->at.facts;
    walker->at.facts = before;
  }
  return pure_result(walker, comparison, sides);
}

// Walks one arm of a `?:`. `outcomes` is NULL unless the arm is itself a condition.
static const Polynomial *walk_arm(Walker *walker, Expr *arm, const Fact *facts,
                                  const Fact **outcomes) {
  Position before = walker->at;
  int mark = walker->memory.changes.count;
  walker->at.facts = facts;
  walker->at.may_be_skipped = true;
  const Polynomial *value =
      outcomes ? walk_condition(walker, arm, outcomes) : walk_value(walker, arm);
  memory_forget_since(&walker->memory, mark);
  walker->at = before;
  return value;
}

static bool is_logical(const Expr *expr) {
  return expr->kind == EXPR_CONDITIONAL && (expr->operands.items[1]->kind == EXPR_NUMBER ||
                                            expr->operands.items[2]->kind == EXPR_NUMBER);
}

// Walks && or ||. The outcome that the constant arm does not give needs both operands.
static const Polynomial *walk_logical(Walker *walker, Expr *expr, const Fact *outcomes[2]) {
  Expr **operands = expr->operands.items;
  int live = operands[2]->kind == EXPR_NUMBER ? 1 : 2;
  bool shortcut = operands[3 - live]->number.integer != 0;
  const Fact *first[2], *second[2];
  PolynomialList values = {0};
  APPEND(walker->arena, values, walk_condition(walker, operands[0], first));
  for (int at = 1; at <= 2; at++)
    APPEND(walker->arena, values,
           walk_arm(walker, operands[at], first[at == 1], at == live ? second : NULL));
  outcomes[shortcut] = walker->at.facts;
  outcomes[!shortcut] = second[!shortcut];
  return pure_result(walker, expr, values);
}

const Polynomial *walk_condition(Walker *walker, Expr *condition, const Fact *outcomes[2]) {
  Arena *arena = walker->arena;
  const Polynomial *truth;
  if (is_int_comparison(condition)) {
    truth = walk_comparison(walker, condition, outcomes);
  } else if (is_operator(condition, OP_NOT)) {
    const Fact *opposite[2];
    truth = walk_condition(walker, condition->operands.items[0], opposite);
    truth = polynomial_affine(arena, -1, truth, 1);
    outcomes[0] = opposite[1];
    outcomes[1] = opposite[0];
  } else if (is_logical(condition)) {
    truth = walk_logical(walker, condition, outcomes);
  } else {
    truth = walk_value(walker, condition);
    outcomes[0] = outcomes[1] = walker->at.facts;
  }
  // All iterations take the same side of a condition that does not vary.
  if (polynomial_level(truth) < walker->memory.level) {
    outcomes[0] = fact_add(arena, outcomes[0], polynomial_affine(arena, -1, truth, 0));
    outcomes[1] = fact_add(arena, outcomes[1], polynomial_affine(arena, 1, truth, -1));
  }
  return truth;
}

// An int `c ? a : b` is b + c * (a - b).
static const Polynomial *walk_conditional(Walker *walker, Expr *expr) {
  Arena *arena = walker->arena;
  const Fact *outcomes[2];
  const Polynomial *truth = walk_condition(walker, expr->operands.items[0], outcomes);
  const Polynomial *then = walk_arm(walker, expr->operands.items[1], outcomes[1], NULL);
  const Polynomial *otherwise = walk_arm(walker, expr->operands.items[2], outcomes[0], NULL);
  const Polynomial *gap = polynomial_add(arena, then, -1, otherwise);
  const Polynomial *result =
      polynomial_add(arena, otherwise, 1, polynomial_multiply(arena, truth, gap));
  if (!result || !is_int(expr->type))
    return memory_new_value(&walker->memory);
  assume_between(walker, truth, 0, 1);
  return result;
}

// ---- Values ----

static const Polynomial *walk_increment(Walker *walker, Expr *expr) {
  Memory *memory = &walker->memory;
  Place place = walk_place(walker, expr->operands.items[0]);
  const Polynomial *old = memory_value(memory, place);
  const Polynomial *next = polynomial_affine(walker->arena, 1, old, expr->increment.step);
  if (!next || !is_int(expr->type))
    next = memory_new_value(memory);
  record_access(walker, ACCESS_WRITE, place, expr->operands.items[0])->update.obstacle =
      "++ and -- reduce only as statements of their own, whose value is not used";
  memory_change(memory, place);
  memory_set_value(memory, place, next);
  return expr->increment.gives_old_value ? old : next;
}

// The standard library's functions of numbers touch nothing else, so they need no survey.
static bool is_library_arithmetic(const Expr *call) {
  const Source *source = call->call.function->location.source;
  FOR_EACH(argument, call->operands)
    if (argument->type->kind != TYPE_NUMBER)
      return false;
  return source && source->is_library && call->operands.count > 0;
}

const Polynomial *walk_value(Walker *walker, Expr *expr) {
  Memory *memory = &walker->memory;
  switch (expr->kind) {
  case EXPR_NUMBER:
    if (is_int(expr->type) && expr->number.integer != INT32_MIN)
      return polynomial_constant(walker->arena, expr->number.integer);
    return pure_result(walker, expr, (PolynomialList){0});
  case EXPR_VARIABLE:
  case EXPR_INDEX:
  case EXPR_MEMBER:
    return memory_value(memory, walk_read(walker, expr));
  case EXPR_TARGET:
    return memory_value(memory, *walker->at.target);
  case EXPR_SIZE: {
    Place array = walk_place(walker, expr->operands.items[0]);
    record_access(walker, ACCESS_SIZE, place_whole_array(array), expr);
    return memory_size(memory, array, expr->dimension);
  }
  case EXPR_OPERATOR:
    return walk_operator(walker, expr);
  case EXPR_CONDITIONAL:
    return walk_conditional(walker, expr);
  case EXPR_INCREMENT:
    return walk_increment(walker, expr);
  case EXPR_CALL:
    if (expr->call.function->is_native)
      forbid_in_forall(walker, expr->location, "call a native function", "use a 'for' loop");
    if (!is_library_arithmetic(expr))
      return walk_call(walker, expr);
    return pure_result(walker, expr, walk_operands(walker, expr));
  case EXPR_POP:
    forbid_in_forall(walker, expr->location, "pop",
                     "read items with peek(), and pop them after the loop");
    return memory_new_value(memory);
  default:
    walk_operands(walker, expr);
    return memory_new_value(memory);
  }
}

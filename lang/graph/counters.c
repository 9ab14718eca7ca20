// Follows one field through the statements that every firing runs. All that may change it is one
// addition, and after that one wrap.
#include "lang/graph/counters.h"

#include "lang/check/types.h"

typedef enum Wrap {
  WRAP_NONE,
  WRAP_REMAINDER, // n % m
  WRAP_MASK,      // n & (m - 1)
  WRAP_RESET,     // to 0 on reaching m
  WRAP_SUBTRACT   // by m on reaching or passing it
} Wrap;

typedef struct Trace {
  Partial *partial;
  FiringCounter counter;
  bool has_added, may_have_returned;
  Wrap wrap;
} Trace;

static const Expr *operand(const Expr *expr, int index) {
  return expr->operands.items[index];
}

static bool is_integer(const Type *type) {
  return type_is_scalar(type) && type->number.scalar != SCALAR_BOOLEAN && !type_is_float(type);
}

static int bytes_of(const Type *type) {
  return scalar_info[type->number.scalar].bytes;
}

static bool is_variable(const Expr *expr, const Variable *variable) {
  return expr->kind == EXPR_VARIABLE && expr->variable == variable;
}

static unsigned use_of(const Uses *uses, const Variable *variable) {
  FOR_EACH(use, uses->variables)
    if (use.variable == variable)
      return use.kinds;
  return 0;
}

static bool changes(const Uses *uses, const Variable *variable) {
  return use_of(uses, variable) & (USE_WRITE | USE_REPLACE);
}

static bool expression_changes(const Trace *trace, const Expr *expr) {
  return expr && changes(uses_of_expression(trace->partial->uses, expr), trace->counter.field);
}

// Looks through the casts that keep all of the field's bits.
static const Expr *uncast(const Trace *trace, const Expr *expr) {
  while (is_operator(expr, OP_CAST) && is_integer(operand(expr, 0)->type) &&
         bytes_of(operand(expr, 0)->type) >= bytes_of(trace->counter.field->type))
    expr = operand(expr, 0);
  return expr;
}

static bool is_field(const Trace *trace, const Expr *expr) {
  expr = uncast(trace, expr);
  return expr->kind == EXPR_TARGET || is_variable(expr, trace->counter.field);
}

static bool is_invariant(const Expr *expr) {
  if (expr->kind == EXPR_VARIABLE)
    return expr->variable->storage != STORAGE_LOCAL && !expr->variable->is_mutated;
  FOR_EACH(inner, expr->operands)
    if (!is_invariant(inner))
      return false;
  return expr->kind == EXPR_NUMBER || expr->kind == EXPR_OPERATOR || expr->kind == EXPR_SIZE ||
         expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER || expr->kind == EXPR_CONDITIONAL;
}

typedef struct Folding {
  Machine *machine;
  const Expr *expr;
  int64_t value;
} Folding;

static void fold(void *context) {
  Folding *folding = context;
  folding->value = evaluate_scalar(folding->machine, folding->expr).integer;
}

static bool find_constant(const Trace *trace, const Expr *expr, int64_t *value) {
  Partial *partial = trace->partial;
  Folding folding = {partial->machine, expr, 0};
  if (!is_integer(expr->type) || !is_invariant(expr) ||
      !partial_knows(partial, uses_of_expression(partial->uses, expr)) ||
      !machine_try(partial->machine, fold, &folding))
    return false;
  *value = folding.value;
  return true;
}

static bool take_constant_step(Trace *trace, int64_t step) {
  bool is_first = !trace->has_added;
  trace->has_added = true;
  trace->counter.step = step;
  return is_first;
}

static bool take_step(Trace *trace, const Expr *step, bool is_subtracted) {
  int64_t value;
  if (find_constant(trace, step, &value))
    return take_constant_step(trace, (int64_t)(is_subtracted ? -(uint64_t)value : (uint64_t)value));
  trace->counter.step_expr = step;
  trace->counter.is_subtracted = is_subtracted;
  return is_invariant(step) &&
         step->type->number.scalar == trace->counter.field->type->number.scalar &&
         take_constant_step(trace, 0);
}

static bool take_wrap(Trace *trace, Wrap wrap, int64_t bound, int beyond) {
  if (!trace->has_added || trace->wrap || bound < 0 || bound > INT32_MAX)
    return false;
  trace->wrap = wrap;
  trace->counter.modulus = bound + beyond;
  return true;
}

// Follows the value that is assigned to the field.
static bool trace_value(Trace *trace, const Expr *expr) {
  expr = uncast(trace, expr);
  if (is_field(trace, expr))
    return true;
  if (expr->kind != EXPR_OPERATOR || expr->operands.count != 2 || !is_integer(expr->type))
    return false;
  const Expr *left = operand(expr, 0);
  const Expr *right = operand(expr, 1);
  int64_t bound;
  switch (expr->operation.op) {
  case OP_ADD:
    return is_field(trace, left) ? take_step(trace, right, false)
                                 : is_field(trace, right) && take_step(trace, left, false);
  case OP_SUBTRACT:
    return is_field(trace, left) && take_step(trace, right, true);
  case OP_REMAINDER:
    return trace_value(trace, left) && find_constant(trace, right, &bound) &&
           take_wrap(trace, WRAP_REMAINDER, bound, 0);
  case OP_AND:
    return trace_value(trace, left) && find_constant(trace, right, &bound) &&
           take_wrap(trace, WRAP_MASK, bound, 1);
  default:
    return false;
  }
}

// Follows any other expression, which may hold a `++` or `--` that is always evaluated.
static bool trace_expression(Trace *trace, const Expr *expr) {
  if (!expression_changes(trace, expr))
    return true;
  if (expr->kind == EXPR_INCREMENT && is_variable(operand(expr, 0), trace->counter.field))
    return take_constant_step(trace, expr->increment.step);
  if (expr->kind == EXPR_CALL &&
      changes(uses_of_statement(trace->partial->uses, expr->call.function->body),
              trace->counter.field))
    return false;
  FOR_EACH(inner, expr->operands) {
    bool may_be_skipped = expr->kind == EXPR_CONDITIONAL && inner_at > 0;
    if (may_be_skipped ? expression_changes(trace, inner) : !trace_expression(trace, inner))
      return false;
  }
  return true;
}

static bool assigns_field(const Trace *trace, const Stmt *statement) {
  return statement->kind == STMT_ASSIGN &&
         is_variable(statement->assign.target, trace->counter.field);
}

// `if (n == m) n = 0;`, also with `>=`, `>`, `++n` or `n -= m`.
static bool trace_branch(Trace *trace, const Stmt *statement) {
  const Expr *test = statement->branch.condition;
  const Stmt *then = statement->branch.then;
  while (then->kind == STMT_BLOCK && then->block.count == 1)
    then = then->block.items[0];
  bool is_beyond = is_operator(test, OP_GREATER);
  bool is_exact = is_operator(test, OP_EQUAL);
  int64_t bound;
  if (statement->branch.otherwise || !assigns_field(trace, then) ||
      !(is_beyond || is_exact || is_operator(test, OP_GREATER_EQUAL)) ||
      !find_constant(trace, operand(test, 1), &bound))
    return false;
  const Expr *tested = uncast(trace, operand(test, 0));
  if (tested->kind == EXPR_INCREMENT && !tested->increment.gives_old_value &&
      trace_expression(trace, tested))
    tested = operand(tested, 0);
  const Expr *value = uncast(trace, then->assign.value);
  int64_t amount;
  if (!is_field(trace, tested))
    return false;
  if (find_constant(trace, value, &amount))
    return amount == 0 && take_wrap(trace, WRAP_RESET, bound, is_beyond);
  return is_operator(value, OP_SUBTRACT) && is_field(trace, operand(value, 0)) &&
         find_constant(trace, operand(value, 1), &amount) &&
         take_wrap(trace, is_exact ? WRAP_RESET : WRAP_SUBTRACT, bound, is_beyond) &&
         amount == trace->counter.modulus;
}

static bool trace_statement(Trace *trace, const Stmt *statement) {
  const Uses *uses = uses_of_statement(trace->partial->uses, statement);
  if (!changes(uses, trace->counter.field)) {
    trace->may_have_returned |= uses->escapes != 0;
    return true;
  }
  if (trace->may_have_returned)
    return false;
  switch (statement->kind) {
  case STMT_BLOCK:
    FOR_EACH(inner, statement->block)
      if (!trace_statement(trace, inner))
        return false;
    return true;
  case STMT_ASSIGN:
    if (assigns_field(trace, statement))
      return trace_value(trace, statement->assign.value);
    return trace_expression(trace, statement->assign.target) &&
           trace_expression(trace, statement->assign.value);
  case STMT_DECLARE:
    return statement->declare.value && trace_expression(trace, statement->declare.value);
  case STMT_EVALUATE:
  case STMT_PUSH:
    return trace_expression(trace, statement->value);
  case STMT_PRINT:
    return trace_expression(trace, statement->print.value);
  case STMT_IF:
    return trace_branch(trace, statement);
  default:
    return false;
  }
}

// Whether the wrap gives the remainder at every firing. If so, it brings the step into range.
static bool wraps_exactly(Trace *trace, const Constant *first) {
  FiringCounter *counter = &trace->counter;
  const ScalarInfo *type = &scalar_info[counter->field->type->number.scalar];
  int64_t greatest = type->bytes < 4 ? (1 << (8 * type->bytes - type->is_signed)) - 1 : INT32_MAX;
  int64_t modulus = counter->modulus;
  int64_t step = counter->step;
  int64_t start = first ? first->lanes[0].integer : -1;
  if (counter->step_expr || start < 0 || start >= modulus || modulus - 1 > greatest)
    return false;
  counter->step = (step % modulus + modulus) % modulus;
  if (trace->wrap == WRAP_MASK)
    return (modulus & (modulus - 1)) == 0;
  if (step <= 0 || step > greatest - (modulus - 1))
    return false;
  if (trace->wrap == WRAP_RESET)
    return modulus % step == 0 && start % step == 0;
  return trace->wrap == WRAP_REMAINDER || step <= modulus;
}

// How the code first uses the field, if surely by replacing it.
typedef enum FirstUse { FIRST_NONE, FIRST_REPLACES, FIRST_OTHER } FirstUse;

static FirstUse first_use(UsesCache *cache, const Stmt *statement, const Variable *field) {
  unsigned kinds = statement ? use_of(uses_of_statement(cache, statement), field) : 0;
  if (!kinds)
    return FIRST_NONE;
  if (statement->kind == STMT_ASSIGN)
    return kinds == USE_REPLACE && is_variable(statement->assign.target, field) ? FIRST_REPLACES
                                                                                : FIRST_OTHER;
  if (statement->kind == STMT_LOOP)
    return first_use(cache, statement->loop.start, field) == FIRST_REPLACES ? FIRST_REPLACES
                                                                            : FIRST_OTHER;
  FirstUse first = FIRST_NONE;
  for (int index = 0; statement->kind == STMT_BLOCK && !first && index < statement->block.count;
       index++)
    first = first_use(cache, statement->block.items[index], field);
  return first ? first : FIRST_OTHER;
}

// How the filter's code other than work uses the field.
static unsigned other_uses(UsesCache *cache, const Stream *stream, const Variable *field) {
  unsigned kinds = 0;
  if (stream->prework.function)
    kinds |= use_of(uses_of_statement(cache, stream->prework.function->body), field);
  if (stream->finish.function)
    kinds |= use_of(uses_of_statement(cache, stream->finish.function->body), field);
  FOR_EACH(handler, stream->handlers)
    kinds |= use_of(uses_of_statement(cache, handler->body), field);
  return kinds;
}

void find_counters(Arena *arena, Partial *partial, Node *node) {
  const Function *work = node->stream->work.function;
  int traces_left = 256; // each passes over the body; any further fields are taken to be state
  FOR_EACH(field, node->stream->fields) {
    if (!work || !field->is_mutated || traces_left-- <= 0)
      continue;
    unsigned elsewhere = other_uses(partial->uses, node->stream, field);
    Trace trace = {partial, .counter.field = field};
    if (!elsewhere && first_use(partial->uses, work->body, field) == FIRST_REPLACES)
      APPEND(arena, node->temporaries, field);
    else if (is_integer(field->type) && !(elsewhere & (USE_WRITE | USE_REPLACE)) &&
             trace_statement(&trace, work->body) && trace.has_added &&
             (!trace.wrap || wraps_exactly(&trace, node->fields[field->slot])))
      APPEND(arena, node->counters, trace.counter);
  }
}

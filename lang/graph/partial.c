#include "lang/graph/partial.h"

#include "lang/base/effort.h"

// The most and the least that one statement is allowed of the patience.
enum { MOST_STEPS = EFFORT(1000000), LEAST_STEPS = EFFORT(20000) };

// How a statement ended. If `escapes` is not zero, the options in `cause` decide whether it ended
// with one of those jumps.
typedef struct Outcome {
  Flow flow;
  unsigned escapes;
  OptionSet cause;
} Outcome;

void partial_require(Partial *partial, OptionSet options) {
  if (!options)
    return;
  if (options & LATE_BIT)
    machine_fault(partial->machine, partial->late->location,
                  "this is not known until the program starts, so it cannot decide a rate, a size "
                  "in a stream's type or the graph's shape");
  partial->to_fix = options;
  machine_stop(partial->machine);
}

static Doubt *doubt_of(const Partial *partial, const Variable *variable) {
  return &partial->doubts[variable->storage][variable->slot];
}

// The options that the code's effect depends on. A variable that it may write can keep its old
// value, which therefore counts, unless it is `replaced`, the one that it certainly overwrites.
static OptionSet dependence(Partial *partial, const Uses *uses, const Variable *replaced) {
  OptionSet options = uses->late ? LATE_BIT : 0;
  if (uses->late)
    partial->late = uses->late;
  FOR_EACH(use, uses->variables) {
    unsigned kinds = use.variable == replaced ? use.kinds & ~USE_REPLACE : use.kinds;
    const Doubt *doubt = doubt_of(partial, use.variable);
    if (kinds)
      options |= kinds == USE_MEASURE ? doubt->sizes : doubt->contents;
  }
  return options;
}

bool partial_knows(const Partial *partial, const Uses *uses) {
  FOR_EACH(use, uses->variables) {
    if (use.variable->storage == STORAGE_LOCAL)
      continue;
    const Doubt *doubt = doubt_of(partial, use.variable);
    if (use.kinds == USE_MEASURE ? doubt->sizes : doubt->contents)
      return false;
  }
  return !uses->late;
}

// Accounts for code that is not run now.
static void spread_doubt(Partial *partial, const Uses *uses, OptionSet options) {
  partial->has_deferred = true;
  partial->has_deferred_assert |= uses->asserts;
  partial->machine->has_printed |= uses->prints;
  FOR_EACH(use, uses->variables) {
    Doubt *doubt = doubt_of(partial, use.variable);
    if (use.kinds & USE_REPLACE)
      *doubt = (Doubt){options, options};
    else if (use.kinds & USE_WRITE)
      doubt->contents |= options;
  }
}

Doubt partial_evaluate(Partial *partial, const Expr *expr, Value *value) {
  const Uses *uses = uses_of_expression(partial->uses, expr);
  OptionSet options = dependence(partial, uses, NULL);
  bool is_array = expr->type->kind == TYPE_ARRAY;
  if (!options ||
      (is_array && expr->kind == EXPR_VARIABLE && !doubt_of(partial, expr->variable)->sizes)) {
    *value = evaluate(partial->machine, expr);
    partial->has_deferred |= options != 0;
    return (Doubt){options, 0};
  }
  spread_doubt(partial, uses, options);
  *value = (Value){0};
  if (expr->kind != EXPR_ARRAY || expr->type->array.element->kind != TYPE_NUMBER)
    return (Doubt){options, options};
  value->object = object_array(partial->machine, expr->location, expr->type->array.element, 1,
                               &(int32_t){expr->operands.count});
  return (Doubt){options, 0};
}

int partial_integer(Partial *partial, const Expr *expr) {
  Value value;
  partial_require(partial, partial_evaluate(partial, expr, &value).contents);
  return (int)value.lanes[0].integer;
}

// Leaves a statement for program start, because `cause` decides whether or how it runs.
static Outcome defer(Partial *partial, const Stmt *statement, OptionSet cause) {
  const Uses *uses = uses_of_statement(partial->uses, statement);
  if (uses->builds)
    partial_require(partial, cause);
  spread_doubt(partial, uses, cause | dependence(partial, uses, NULL));
  return (Outcome){FLOW_NEXT, uses->escapes, cause};
}

static OptionSet condition_dependence(Partial *partial, const Expr *condition) {
  return dependence(partial, uses_of_expression(partial->uses, condition), NULL);
}

static Outcome walk(Partial *partial, const Stmt *statement);

static Outcome walk_block(Partial *partial, const Stmt *block) {
  Outcome outcome = {FLOW_NEXT, 0, 0};
  for (int index = 0; index < block->block.count && outcome.flow == FLOW_NEXT; index++) {
    if (outcome.escapes)
      outcome.escapes |= defer(partial, block->block.items[index], outcome.cause).escapes;
    else
      outcome = walk(partial, block->block.items[index]);
  }
  return outcome;
}

static Outcome walk_branch(Partial *partial, const Stmt *statement) {
  OptionSet options = condition_dependence(partial, statement->branch.condition);
  if (options)
    return defer(partial, statement, options);
  bool holds = evaluate_scalar(partial->machine, statement->branch.condition).integer;
  return walk(partial, holds ? statement->branch.then : statement->branch.otherwise);
}

static Outcome walk_loop(Partial *partial, const Stmt *statement) {
  const Expr *condition = statement->loop.condition;
  walk(partial, statement->loop.start);
  for (bool tests = !statement->loop.tests_last;; tests = true) {
    if (tests && condition) {
      OptionSet options = condition_dependence(partial, condition);
      if (options)
        return defer(partial, statement, options);
      if (!evaluate_scalar(partial->machine, condition).integer)
        break;
    }
    machine_step(partial->machine, &statement->location);
    Outcome body = walk(partial, statement->loop.body);
    if (body.escapes & (ESCAPE_BREAK | ESCAPE_RETURN))
      return defer(partial, statement, body.cause);
    if (body.flow == FLOW_RETURN)
      return body;
    if (body.flow == FLOW_BREAK)
      break;
    walk(partial, statement->loop.step);
  }
  return (Outcome){FLOW_NEXT, 0, 0};
}

// Gives a variable a whole new value, which may make it known again. `value` may be NULL.
static void replace(Partial *partial, const Stmt *statement, const Variable *variable,
                    const Expr *value) {
  const Uses *uses = uses_of_statement(partial->uses, statement);
  OptionSet options = dependence(partial, uses, variable);
  if (!options) {
    execute(partial->machine, statement);
    *doubt_of(partial, variable) = (Doubt){0, 0};
  } else if (value && (value->kind == EXPR_ARRAY || value->kind == EXPR_VARIABLE)) {
    Value outline;
    Doubt doubt = partial_evaluate(partial, value, &outline);
    value_replace(partial->machine, &machine_slot(partial->machine, variable)->value, outline);
    *doubt_of(partial, variable) = doubt;
  } else {
    spread_doubt(partial, uses, options);
  }
}

typedef struct Trial {
  Machine *machine;
  const Stmt *statement;
  Flow flow;
} Trial;

static void run_trial(void *context) {
  Trial *trial = context;
  trial->flow = execute(trial->machine, trial->statement);
}

// Runs a statement that depends on nothing unknown, unless it proves slow: compiled code will then
// do it much faster.
static Outcome execute_briefly(Partial *partial, const Stmt *statement) {
  Machine *machine = partial->machine;
  const int64_t steps_left = machine->steps_left;
  const int64_t allowed = *partial->patience > MOST_STEPS    ? MOST_STEPS
                          : *partial->patience > LEAST_STEPS ? *partial->patience
                                                             : LEAST_STEPS;
  Trial trial = {machine, statement, FLOW_NEXT};
  machine->steps_left = allowed;
  bool is_done = machine_try(machine, run_trial, &trial);
  int64_t taken = allowed - machine->steps_left;
  *partial->patience -= taken;
  machine->steps_left = steps_left - taken;
  if (!is_done && taken <= allowed)
    machine_fault_again(machine);
  return is_done ? (Outcome){trial.flow, 0, 0} : defer(partial, statement, SLOW_BIT);
}

static Outcome walk(Partial *partial, const Stmt *statement) {
  const Outcome next = {FLOW_NEXT, 0, 0};
  if (!statement)
    return next;
  const Uses *uses = uses_of_statement(partial->uses, statement);
  OptionSet options = dependence(partial, uses, NULL);
  if (statement->kind == STMT_BLOCK)
    return walk_block(partial, statement);
  if (options || uses->builds) {
    if (statement->kind == STMT_IF)
      return walk_branch(partial, statement);
    if (statement->kind == STMT_LOOP)
      return walk_loop(partial, statement);
  }
  if (!options && partial->patience && !uses->builds)
    return execute_briefly(partial, statement);
  if (!options)
    return (Outcome){execute(partial->machine, statement), 0, 0};
  if (statement->kind == STMT_DECLARE)
    replace(partial, statement, statement->declare.variable, statement->declare.value);
  else if (statement->kind == STMT_ASSIGN && statement->assign.target->kind == EXPR_VARIABLE)
    replace(partial, statement, statement->assign.target->variable, statement->assign.value);
  else
    return defer(partial, statement, options);
  return next;
}

void partial_execute(Partial *partial, const Stmt *body) {
  walk(partial, body);
}

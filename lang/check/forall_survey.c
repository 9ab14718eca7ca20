// The survey of statements and calls. Each loop is walked twice: a rehearsal finds what it changes,
// and the real walk starts with that forgotten, so that one pass stands for every iteration.
#include "lang/check/forall_tree.h"
#include "lang/check/forall_walker.h"

enum { MAX_OPTIONAL_CALLS = 200, MAX_INLINED_CALLS = 10000 };

static void walk_statement(Walker *walker, Stmt *stmt);

static bool is_in_library(Location location) {
  return !location.source || location.source->is_library;
}

Location frame_visible_location(const Frame *frame, Location location) {
  for (; frame->call && is_in_library(location); frame = frame->caller)
    location = frame->call->location;
  return location;
}

void frame_report_calls(Diagnostics *diagnostics, const Frame *frame) {
  for (; frame->call; frame = frame->caller)
    if (!is_in_library(frame->function->location))
      report_note(diagnostics, frame->call->location, "'%s' is called here", frame->function->name);
}

void forbid_in_forall(Walker *walker, Location location, const char *action, const char *hint) {
  if (!walker->at.is_in_own_forall || walker->at.is_rehearsal)
    return;
  report_error(walker->diagnostics, frame_visible_location(walker->at.frame, location),
               "a forall cannot %s", action);
  report_hint(walker->diagnostics, "%s", hint);
  frame_report_calls(walker->diagnostics, walker->at.frame);
}

static const Stmt *last_statement(const Stmt *stmt) {
  while (stmt->kind == STMT_BLOCK && stmt->block.count > 0)
    stmt = stmt->block.items[stmt->block.count - 1];
  return stmt;
}

static Place declare(Walker *walker, Frame *frame, Variable *variable) {
  Place place = memory_new_object(&walker->memory, variable, walker->memory.level);
  APPEND(walker->arena, frame->bindings, (Binding){variable, place});
  return place;
}

// ---- Calls ----

static bool is_reference(const Variable *parameter) {
  return parameter->type->kind == TYPE_ARRAY || parameter->type->kind == TYPE_STRUCT;
}

// Fields and statics are what a function can name without being passed them.
static bool is_shared(Place place) {
  const Variable *variable = place.object->variable;
  return variable && (variable->storage == STORAGE_FIELD || variable->storage == STORAGE_STATIC);
}

// Whether each way in which the arguments of a new `frame` overlap, those of `other` do too.
// NULL stands for arguments that are all distinct.
static bool aliases_within(const Frame *frame, const Frame *other) {
  const Binding *mine = frame->bindings.items;
  const Binding *theirs = other ? other->bindings.items : NULL;
  for (int at = 0; at < frame->bindings.count; at++) {
    if (is_shared(mine[at].place) && !(theirs && places_overlap(mine[at].place, theirs[at].place)))
      return false;
    for (int earlier = 0; earlier < at; earlier++)
      if (places_overlap(mine[at].place, mine[earlier].place) &&
          !(theirs && places_overlap(theirs[at].place, theirs[earlier].place)))
        return false;
  }
  return true;
}

static Place with_unknown_subscripts(Walker *walker, Place place) {
  Place result = {.object = place.object, .aliases = place.aliases};
  FOR_EACH(step, place.steps) {
    if (step.index)
      step.index = memory_new_value(&walker->memory);
    APPEND(walker->arena, result.steps, step);
  }
  return result;
}

// One frame of a recursive function stands for its deeper calls too, so it is told less.
static Frame *walk_arguments(Walker *walker, Expr *call, bool is_recursive) {
  Frame *frame = NEW(walker->arena, Frame);
  *frame = (Frame){.function = call->call.function, .call = call, .caller = walker->at.frame};
  for (int at = 0; at < call->operands.count; at++) {
    Variable *parameter = frame->function->parameters.items[at];
    if (!is_reference(parameter)) {
      const Polynomial *value = walk_value(walker, call->operands.items[at]);
      Place place = declare(walker, frame, parameter);
      if (!is_recursive && !call->call.is_lanewise)
        memory_set_value(&walker->memory, place, value);
      continue;
    }
    Place place = walk_place(walker, call->operands.items[at]);
    if (is_recursive)
      place = with_unknown_subscripts(walker, place);
    Alias alias = {frame, parameter, place.aliases};
    place.aliases = arena_copy(walker->arena, &alias, sizeof alias);
    APPEND(walker->arena, frame->bindings, (Binding){parameter, place});
  }
  frame->has_aliases = frame->caller->has_aliases || !aliases_within(frame, NULL);
  return frame;
}

// A call must be inlined if it is in a forall, or leads to one with arguments not yet surveyed.
// Inlining another only keeps more known about variables, and is given up where calls multiply.
static bool should_inline(Walker *walker, const Frame *frame, bool is_recursive) {
  if (walker->memory.level > 0)
    return !is_recursive;
  for (const Frame *outer = frame->caller; outer; outer = outer->caller)
    if (outer->function == frame->function && aliases_within(frame, outer->call ? outer : NULL))
      return false;
  return walker->optional_calls++ < MAX_OPTIONAL_CALLS ||
         function_reaches_forall(walker->arena, frame->function);
}

// Calls that each make several more multiply without bound. Reports the first that is too many.
static bool has_room_for(Walker *walker, const Frame *frame) {
  if (walker->inlined_calls > MAX_INLINED_CALLS)
    return false;
  if (walker->inlined_calls++ < MAX_INLINED_CALLS)
    return true;
  while (frame->caller->call)
    frame = frame->caller;
  report_error(walker->diagnostics, frame->call->location,
               "checking a forall has led through more than %d calls, the last of them from here",
               MAX_INLINED_CALLS);
  report_hint(walker->diagnostics, "where a function calls another several times, use a loop");
  return false;
}

static const Polynomial *walk_inlined(Walker *walker, Frame *frame) {
  Position before = walker->at;
  int jumps = walker->jumps, returns = walker->returns, mark = walker->memory.changes.count;
  walker->at.frame = frame;
  walker->at.breaks_forall = false;
  walker->result = NULL;
  walk_statement(walker, frame->function->body);

  bool ends_in_return = last_statement(frame->function->body)->kind == STMT_RETURN;
  bool runs_to_end = walker->returns - returns == (ends_in_return ? 1 : 0);
  if (runs_to_end)
    before.facts = walker->at.facts;
  else
    memory_forget_since(&walker->memory, mark);
  walker->at = before;
  walker->jumps = jumps;
  walker->returns = returns;
  if (runs_to_end && ends_in_return && walker->result && !frame->call->call.is_lanewise)
    return walker->result;
  return memory_new_value(&walker->memory);
}

const Polynomial *walk_call(Walker *walker, Expr *call) {
  const Function *function = call->call.function;
  bool is_recursive = function->is_recursive;
  if (is_recursive)
    forbid_in_forall(walker, call->location,
                     arena_format(walker->arena, "call '%s', which is recursive", function->name),
                     "write it with a loop, or make this loop a 'for'");
  Frame *frame = walk_arguments(walker, call, is_recursive);
  if (should_inline(walker, frame, is_recursive) && has_room_for(walker, frame))
    return walk_inlined(walker, frame);
  FOR_EACH(binding, frame->bindings)
    memory_change(&walker->memory, binding.place);
  FOR_EACH(binding, walker->outer)
    if (is_shared(binding.place))
      memory_change(&walker->memory, binding.place);
  return memory_new_value(&walker->memory);
}

// ---- Simple statements ----

static void walk_declaration(Walker *walker, Stmt *stmt) {
  Variable *variable = stmt->declare.variable;
  Memory *memory = &walker->memory;
  Place place = memory_new_object(memory, variable, memory->level);
  int dimension = 0;
  for (const Type *type = variable->type; type->kind == TYPE_ARRAY; type = type->array.element) {
    if (type->array.size)
      memory_set_size(memory, place, dimension, walk_value(walker, (Expr *)type->array.size));
    dimension++;
  }
  if (stmt->declare.value)
    walk_store(walker, place, stmt->declare.value);
  BindingList *scope =
      variable->storage == STORAGE_LOCAL ? &walker->at.frame->bindings : &walker->outer;
  APPEND(walker->arena, *scope, (Binding){variable, place});
}

// How many of the changes since `mark` are to objects whose ids lie in [first, end).
static int count_changes(const Memory *memory, int mark, int first, int end) {
  int count = 0;
  for (int at = mark; at < memory->changes.count; at++) {
    int id = memory->changes.items[at].object->id;
    count += id >= first && id < end;
  }
  return count;
}

static void walk_assignment(Walker *walker, Stmt *stmt) {
  Memory *memory = &walker->memory;
  int mark = memory->changes.count, first_new_id = memory->next_id;
  int first_access = walker->accesses.count;
  Place place = walk_place(walker, stmt->assign.target);
  walker->at.target = &place;
  walk_store(walker, place, stmt->assign.value);
  walker->at.target = NULL;

  Update update = match_update(walker->arena, stmt);
  if (update.own_read && count_changes(memory, mark, 0, first_new_id) > 1)
    update = (Update){.obstacle = "move what has side effects out of this statement"};
  if (stmt->kind == STMT_REDUCE)
    memory_change(memory, place);
  for (int at = first_access; at < walker->accesses.count; at++)
    if (walker->accesses.items[at]->expr == update.own_read)
      walker->accesses.items[at]->kind = ACCESS_OWN_READ;
  Access *write = record_access(walker, ACCESS_WRITE, place, stmt->assign.target);
  write->assignment = stmt;
  write->update = update;
}

// ---- Control flow ----

static bool always_leaves(const Stmt *stmt) {
  StmtKind last = stmt ? last_statement(stmt)->kind : STMT_BLOCK;
  return last == STMT_BREAK || last == STMT_CONTINUE || last == STMT_RETURN;
}

static void walk_branch(Walker *walker, Stmt *stmt) {
  const Fact *outcomes[2];
  walk_condition(walker, stmt->branch.condition, outcomes);
  Position after = walker->at;
  int exits = walker->jumps + walker->returns, mark = walker->memory.changes.count;
  Stmt *arms[] = {stmt->branch.otherwise, stmt->branch.then};
  for (int outcome = 1; outcome >= 0; outcome--) {
    walker->at.facts = outcomes[outcome];
    walker->at.may_be_skipped = true;
    walk_statement(walker, arms[outcome]);
    memory_forget_since(&walker->memory, mark);
    if (always_leaves(arms[outcome]))
      after.facts = outcomes[!outcome];
  }
  after.may_be_skipped |= walker->jumps + walker->returns != exits;
  walker->at = after;
}

// A `for`'s step, or else the statement that ends the body.
static const Stmt *stepping_statement(const Stmt *loop) {
  return loop->loop.step ? loop->loop.step : last_statement(loop->loop.body);
}

// What that statement adds to an int variable, or NULL if it is of another form.
static const Polynomial *counter_step(Walker *walker, const Stmt *loop) {
  const Stmt *step = stepping_statement(loop);
  if (step->kind != STMT_ASSIGN || step->assign.target->kind != EXPR_VARIABLE)
    return NULL;
  Update update = match_update(walker->arena, step);
  if (!update.operand || update.op != OP_ADD || update.operand->type->number.lanes != 1 ||
      update.operand->type->number.scalar != SCALAR_INT)
    return NULL;
  Position before = walker->at;
  walker->at.is_rehearsal = true;
  const Polynomial *value = walk_value(walker, update.operand);
  walker->at = before;
  return value;
}

// The last round, if the newest fact about the rounds bounds them by a constant; or NULL.
static const Polynomial *last_round(Walker *walker, const Stmt *loop, Unknown *round) {
  const Expr *condition = loop->loop.condition;
  if (condition->kind != EXPR_OPERATOR || condition->operation.op < OP_LESS ||
      condition->operation.op > OP_GREATER_EQUAL)
    return NULL;
  FOR_EACH(side, condition->operands)
    if (side->kind == EXPR_VARIABLE && side->variable == loop->loop.step->assign.target->variable) {
      const Polynomial *last = polynomial_add(walker->arena, walker->at.facts->value, 1,
                                              polynomial_unknown(walker->arena, round));
      int64_t constant;
      return polynomial_is_constant(last, &constant) && constant >= 0 ? last : NULL;
    }
  return NULL;
}

// Walks one round of a loop. `round` counts rounds from 0, where that is all that ends the loop.
static void walk_round(Walker *walker, Stmt *stmt, Unknown *round) {
  Position before = walker->at;
  const Fact *outcomes[2];
  if (stmt->loop.condition && !stmt->loop.tests_last) {
    walk_condition(walker, stmt->loop.condition, outcomes);
    walker->at.facts = outcomes[1];
  }
  const Polynomial *last = round && stmt->loop.condition ? last_round(walker, stmt, round) : NULL;
  if (last && walker->memory.level > 0)
    round->last = last;
  walker->at.may_be_skipped |= !last;
  walker->at.breaks_forall = false;

  const Fact *at_start = walker->at.facts;
  int mark = walker->memory.changes.count;
  walk_statement(walker, stmt->loop.body);
  memory_forget_since(&walker->memory, mark);
  walker->at.facts = at_start;
  walk_statement(walker, stmt->loop.step);
  if (stmt->loop.condition && stmt->loop.tests_last)
    walk_value(walker, stmt->loop.condition);
  walker->at = before;
}

static void walk_loop(Walker *walker, Stmt *stmt) {
  Arena *arena = walker->arena;
  Memory *memory = &walker->memory;
  walk_statement(walker, stmt->loop.start);
  Position before = walker->at;
  int jumps = walker->jumps, returns = walker->returns, mark = memory->changes.count;
  const Polynomial *step = counter_step(walker, stmt);
  Place counter = step ? walk_place(walker, stepping_statement(stmt)->assign.target) : (Place){0};
  const Polynomial *start = step ? memory_value(memory, counter) : NULL;

  walker->at.is_rehearsal = true;
  walk_round(walker, stmt, NULL);
  walker->at = before;
  memory_forget_since(memory, mark);
  if (!before.is_rehearsal) {
    Unknown *round = NULL;
    if (step && count_changes(memory, mark, counter.object->id, counter.object->id + 1) == 1 &&
        polynomial_equal(step, counter_step(walker, stmt))) {
      round = memory_new_unknown(memory, memory->level);
      const Polynomial *rounds = polynomial_unknown(arena, round);
      assume_natural(walker, rounds);
      memory_set_value(memory, counter,
                       polynomial_add(arena, start, 1, polynomial_multiply(arena, rounds, step)));
    }
    bool has_exits = walker->jumps != jumps || walker->returns != returns;
    walk_round(walker, stmt, has_exits || !stmt->loop.step ? NULL : round);
    memory_forget_since(memory, mark);
  }
  walker->at = before;
  walker->at.may_be_skipped |= walker->returns != returns;
  walker->jumps = jumps;
}

static void declare_index(Walker *walker, SurveyedForall *surveyed, Variable *variable,
                          const Polynomial *extent) {
  Arena *arena = walker->arena;
  Unknown *index = memory_new_unknown(&walker->memory, surveyed->level);
  const Polynomial *value = polynomial_unknown(arena, index);
  index->is_index = true;
  index->last = polynomial_affine(arena, 1, extent, -1);
  assume_natural(walker, index->last);
  assume_natural(walker, value);
  assume_natural(walker, polynomial_add(arena, index->last, -1, value));
  int64_t constant;
  if (polynomial_level(extent) > 0 || (polynomial_is_constant(extent, &constant) && constant < 1))
    walker->at.may_be_skipped = true;
  memory_set_value(&walker->memory, declare(walker, walker->at.frame, variable), value);
  APPEND(arena, surveyed->indices, index);
}

static void walk_forall(Walker *walker, Stmt *stmt) {
  Arena *arena = walker->arena;
  Memory *memory = &walker->memory;
  PolynomialList extents = {0};
  FOR_EACH(extent, stmt->forall.extents)
    APPEND(arena, extents, walk_value(walker, extent));
  Position before = walker->at;
  int jumps = walker->jumps, mark = memory->changes.count, first_access = walker->accesses.count;
  SurveyedForall *surveyed = NEW(arena, SurveyedForall);
  *surveyed = (SurveyedForall){.statement = stmt, .frame = before.frame, .level = ++memory->level};
  for (int at = 0; at < extents.count; at++)
    declare_index(walker, surveyed, stmt->forall.indices.items[at], extents.items[at]);
  walker->at.breaks_forall = !before.frame->call;
  walker->at.is_in_own_forall |= !before.frame->call;

  Position inside = walker->at;
  walker->at.is_rehearsal = true;
  walk_statement(walker, stmt->forall.body);
  walker->at = inside;
  if (!before.is_rehearsal) {
    memory_forget_since(memory, mark);
    walk_statement(walker, stmt->forall.body);
    for (int at = first_access; at < walker->accesses.count; at++) {
      Access *access = walker->accesses.items[at];
      if (access->place.object->level < surveyed->level && access->kind != ACCESS_OWN_READ)
        APPEND(arena, surveyed->accesses, access);
    }
    APPEND(arena, walker->foralls, surveyed);
  }
  memory->level--;
  memory_forget_since(memory, mark);
  walker->at = before;
  walker->jumps = jumps;
}

static void walk_exit(Walker *walker, Stmt *stmt) {
  if (stmt->kind == STMT_BREAK && walker->at.breaks_forall)
    forbid_in_forall(walker, stmt->location, "be left with 'break'",
                     "iterations have no order; 'continue' ends one of them");
  if (stmt->kind == STMT_RETURN && !walker->at.frame->call)
    forbid_in_forall(walker, stmt->location, "be left with 'return'",
                     "reduce into a variable, and return after the loop");
  if (stmt->kind == STMT_RETURN) {
    walker->result = stmt->value ? walk_value(walker, stmt->value) : NULL;
    walker->returns++;
  } else {
    walker->jumps++;
  }
  walker->at.may_be_skipped = true;
}

static void walk_statement(Walker *walker, Stmt *stmt) {
  if (!stmt)
    return;
  const Fact *outcomes[2];
  switch (stmt->kind) {
  case STMT_BLOCK:
    FOR_EACH(inner, stmt->block)
      walk_statement(walker, inner);
    break;
  case STMT_DECLARE:
    walk_declaration(walker, stmt);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    walk_assignment(walker, stmt);
    break;
  case STMT_EVALUATE:
    walk_value(walker, stmt->value);
    break;
  case STMT_IF:
    walk_branch(walker, stmt);
    break;
  case STMT_LOOP:
    walk_loop(walker, stmt);
    break;
  case STMT_FORALL:
    walk_forall(walker, stmt);
    break;
  case STMT_BREAK:
  case STMT_CONTINUE:
  case STMT_RETURN:
    walk_exit(walker, stmt);
    break;
  case STMT_PUSH:
    forbid_in_forall(walker, stmt->location, "push",
                     "fill an array in the loop, and push after it");
    walk_value(walker, stmt->value);
    break;
  case STMT_PRINT:
    forbid_in_forall(walker, stmt->location, "print",
                     "iterations have no order; print from a 'for' loop");
    if (stmt->print.value)
      walk_value(walker, stmt->print.value);
    break;
  case STMT_ASSERT:
    walk_condition(walker, stmt->assertion.condition, outcomes);
    walker->at.facts = outcomes[1];
    break;
  case STMT_SEND:
    forbid_in_forall(walker, stmt->location, "send a message", "send it after the loop");
    FOR_EACH(argument, stmt->message.arguments)
      walk_value(walker, argument);
    break;
  case STMT_ENQUEUE:
    forbid_in_forall(walker, stmt->location, "enqueue", "use a 'for' loop");
    walk_value(walker, stmt->value);
    break;
  case STMT_ADD:
  case STMT_SPLIT:
  case STMT_JOIN:
    forbid_in_forall(walker, stmt->location, "add, split or join streams",
                     "build the graph in a 'for' loop");
    // The arguments are not resolved yet, and may change anything.
    FOR_EACH(binding, walker->at.frame->bindings)
      memory_change(&walker->memory, binding.place);
    break;
  }
}

SurveyedForallList survey_function(Arena *arena, Diagnostics *diagnostics, Function *function) {
  Walker walker = {.arena = arena, .diagnostics = diagnostics, .memory = {.arena = arena}};
  walker.at.frame = NEW(arena, Frame);
  walker.at.frame->function = function;
  if (function_reaches_forall(arena, function))
    walk_statement(&walker, function->body);
  return walker.inlined_calls > MAX_INLINED_CALLS ? (SurveyedForallList){0} : walker.foralls;
}

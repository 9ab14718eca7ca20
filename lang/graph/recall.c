// Follows one firing of work, and finds for each variable the fields whose earlier values may reach
// it. A field that reaches itself, through any others, may remember for ever.
#include "lang/graph/recall.h"

enum { MOST_FIELDS = 64, CHANGES = USE_WRITE | USE_REPLACE };

typedef uint64_t FieldSet; // by their index in Flow.carried

typedef enum Truth { TRUTH_UNKNOWN, TRUTH_FALSE, TRUTH_TRUE } Truth;

typedef struct Fact {
  FieldSet sources;
  Truth truth; // of a boolean, so that `if (is_first) is_first = false;` forgets
} Fact;

typedef struct Flow {
  Arena *arena;
  UsesCache *uses;
  LIST(const Variable *) carried; // the fields that may pass something to the next firing
  int field_count, fact_count;
  Fact *facts;            // the fields by slot, then the locals
  FieldSet read;          // all that anything has read
  FieldSet position;      // what decides how many items have been popped so far
  FieldSet returned;      // what decides whether work has returned
  bool may_have_returned; // then nothing is sure to be assigned
} Flow;

static Fact *fact_of(const Flow *flow, const Variable *variable) {
  if (variable->storage == STORAGE_FIELD)
    return &flow->facts[variable->slot];
  return variable->storage == STORAGE_LOCAL ? &flow->facts[flow->field_count + variable->slot]
                                            : NULL;
}

// Takes in code of any shape: all that it reads may reach all that it changes. Returns those
// sources, with `control`.
static FieldSet mix(Flow *flow, const Uses *uses, FieldSet control) {
  FieldSet sources = control | flow->returned | (uses->input ? flow->position : 0);
  FOR_EACH(use, uses->variables) {
    const Fact *fact = fact_of(flow, use.variable);
    if (fact && use.kinds & (USE_READ | USE_MEASURE))
      sources |= fact->sources;
  }
  FOR_EACH(use, uses->variables) {
    Fact *fact = fact_of(flow, use.variable);
    if (fact && use.kinds & CHANGES)
      *fact = (Fact){fact->sources | sources, TRUTH_UNKNOWN};
  }
  if (uses->input & USE_WRITE)
    flow->position |= sources;
  if (uses->escapes & ESCAPE_RETURN) {
    flow->returned |= sources;
    flow->may_have_returned = true;
  }
  flow->read |= sources;
  return sources;
}

static void follow(Flow *flow, const Stmt *statement, FieldSet control);

static void follow_assignment(Flow *flow, const Stmt *statement, FieldSet control) {
  const Expr *target = statement->assign.target;
  const Expr *value = statement->assign.value;
  FieldSet sources = mix(flow, uses_of_statement(flow->uses, statement), control);
  Fact *fact = target->kind == EXPR_VARIABLE ? fact_of(flow, target->variable) : NULL;
  if (!fact || flow->may_have_returned)
    return;
  *fact = (Fact){.sources = sources};
  if (value->kind == EXPR_NUMBER && value->type->number.scalar == SCALAR_BOOLEAN)
    fact->truth = value->number.integer ? TRUTH_TRUE : TRUTH_FALSE;
}

static void assume(Flow *flow, const Expr *condition, bool holds) {
  if (is_operator(condition, OP_NOT))
    assume(flow, condition->operands.items[0], !holds);
  Fact *fact = condition->kind == EXPR_VARIABLE ? fact_of(flow, condition->variable) : NULL;
  if (fact && !flow->may_have_returned)
    fact->truth = holds ? TRUTH_TRUE : TRUTH_FALSE;
}

static void follow_branch(Flow *flow, const Stmt *statement, FieldSet control) {
  const Expr *condition = statement->branch.condition;
  FieldSet inner = mix(flow, uses_of_expression(flow->uses, condition), control);
  Fact *taken = flow->facts;
  Fact *other = arena_copy(flow->arena, taken, flow->fact_count * sizeof *taken);
  assume(flow, condition, true);
  follow(flow, statement->branch.then, inner);
  flow->facts = other;
  assume(flow, condition, false);
  follow(flow, statement->branch.otherwise, inner);
  flow->facts = taken;
  for (int index = 0; index < flow->fact_count; index++) {
    bool is_settled =
        taken[index].truth && taken[index].truth == other[index].truth && !flow->may_have_returned;
    taken[index] = is_settled ? (Fact){control, taken[index].truth}
                              : (Fact){taken[index].sources | other[index].sources, TRUTH_UNKNOWN};
  }
}

static void follow(Flow *flow, const Stmt *statement, FieldSet control) {
  if (!statement)
    return;
  if (statement->kind == STMT_BLOCK) {
    FOR_EACH(inner, statement->block)
      follow(flow, inner, control);
  } else if (statement->kind == STMT_IF) {
    follow_branch(flow, statement, control);
  } else if (statement->kind == STMT_ASSIGN) {
    follow_assignment(flow, statement, control);
  } else {
    mix(flow, uses_of_statement(flow->uses, statement), control);
  }
}

static unsigned kinds_in(UsesCache *uses, const Work *work, const Variable *field) {
  if (!work->function)
    return 0;
  FOR_EACH(use, uses_of_statement(uses, work->function->body)->variables)
    if (use.variable == field)
      return use.kinds;
  return 0;
}

static bool is_carried(UsesCache *uses, const Node *filter, const Variable *field,
                       bool knows_counters) {
  FOR_EACH(temporary, filter->temporaries)
    if (temporary == field)
      return false;
  FOR_EACH(counter, filter->counters)
    if (counter.field == field && knows_counters)
      return false;
  const Stream *stream = filter->stream;
  return field->is_mutated &&
         (kinds_in(uses, &stream->work, field) | kinds_in(uses, &stream->prework, field)) & CHANGES;
}

// Follows sources until they repeat, so as to blame a field that feeds itself.
static const Variable *find_cycle(const Flow *flow, FieldSet stale) {
  const Variable *field = flow->carried.items[__builtin_ctzll(stale)];
  for (int step = 0; step < flow->carried.count; step++)
    field = flow->carried.items[__builtin_ctzll(flow->facts[field->slot].sources & stale)];
  return field;
}

// Each firing renews the fields whose sources have all been renewed.
static Recall count_firings(const Flow *flow) {
  Recall recall = {0};
  for (FieldSet stale = flow->read; stale; recall.firings++) {
    FieldSet still = 0;
    FOR_EACH(field, flow->carried)
      if (flow->facts[field->slot].sources & stale)
        still |= stale & (FieldSet)1 << field_at;
    if (still == stale)
      return (Recall){.lasting = find_cycle(flow, stale)};
    stale = still;
  }
  return recall;
}

Recall find_recall(Arena *arena, UsesCache *uses, const Node *filter, bool knows_counters) {
  const Stream *stream = filter->stream;
  Flow flow = {.arena = arena, .uses = uses, .field_count = stream->fields.count};
  FOR_EACH(field, stream->fields)
    if (is_carried(uses, filter, field, knows_counters))
      APPEND(arena, flow.carried, field);
  if (flow.carried.count == 0 || filter->moves)
    return (Recall){0};
  if (flow.carried.count > MOST_FIELDS || !stream->work.function)
    return (Recall){.lasting = flow.carried.items[0]};
  flow.fact_count = flow.field_count + stream->work.function->local_count;
  flow.facts = NEW_ARRAY(arena, Fact, flow.fact_count);
  FOR_EACH(field, flow.carried) {
    flow.facts[field->slot].sources = (FieldSet)1 << field_at;
    if (kinds_in(uses, &stream->finish, field))
      flow.read |= (FieldSet)1 << field_at;
  }
  follow(&flow, stream->work.function->body, 0);
  return count_firings(&flow);
}

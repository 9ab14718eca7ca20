#include "lang/graph/head_start.h"

#include "lang/check/types.h"
#include "lang/graph/recall.h"

#include <string.h>

// Builds expressions of the checked tree. All arithmetic is on ulongs, and so wraps.
typedef struct Maker {
  Arena *arena;
  Location location;
} Maker;

static Expr *make(Maker maker, Expr expr) {
  expr.location = maker.location;
  return arena_copy(maker.arena, &expr, sizeof expr);
}

static Expr *constant(Maker maker, int64_t value) {
  return make(maker, (Expr){EXPR_NUMBER, type_number(SCALAR_ULONG, 1), .number.integer = value});
}

static Expr *cast(Maker maker, const Type *type, const Expr *operand) {
  Expr *expr = make(maker, (Expr){EXPR_OPERATOR, type, .operation.op = OP_CAST});
  APPEND(maker.arena, expr->operands, (Expr *)operand);
  return expr;
}

static Expr *widen(Maker maker, const Expr *operand) {
  return cast(maker, type_number(SCALAR_ULONG, 1), operand);
}

static Expr *apply(Maker maker, Expr *left, Operator op, Expr *right) {
  const Type *type = op == OP_EQUAL ? type_number(SCALAR_BOOLEAN, 1) : left->type;
  Expr *expr = make(maker, (Expr){EXPR_OPERATOR, type, .operation.op = op});
  APPEND(maker.arena, expr->operands, left);
  APPEND(maker.arena, expr->operands, right);
  return expr;
}

static Expr *refer(Maker maker, const Variable *field) {
  return make(maker, (Expr){EXPR_VARIABLE, field->type, .variable = (Variable *)field});
}

static Stmt *make_statement(Maker maker, Stmt statement) {
  statement.location = maker.location;
  return arena_copy(maker.arena, &statement, sizeof statement);
}

static Stmt *assign(Maker maker, const Variable *field, Expr *value) {
  return make_statement(
      maker, (Stmt){STMT_ASSIGN, .assign = {.target = refer(maker, field), .value = value}});
}

static Stmt *in_turn(Maker maker, Stmt *first, Stmt *second) {
  Stmt *block = make_statement(maker, (Stmt){.kind = STMT_BLOCK});
  APPEND(maker.arena, block->block, first);
  APPEND(maker.arena, block->block, second);
  return block;
}

static Stmt *advance(Maker maker, FiringCounter counter, Expr *firings) {
  Expr *step = counter.step_expr ? widen(maker, counter.step_expr) : constant(maker, counter.step);
  if (counter.modulus)
    firings = apply(maker, firings, OP_REMAINDER, constant(maker, counter.modulus));
  Expr *value = apply(maker, widen(maker, refer(maker, counter.field)),
                      counter.step_expr && counter.is_subtracted ? OP_SUBTRACT : OP_ADD,
                      apply(maker, firings, OP_MULTIPLY, step));
  if (counter.modulus)
    value = apply(maker, value, OP_REMAINDER, constant(maker, counter.modulus));
  return assign(maker, counter.field, cast(maker, counter.field->type, value));
}

static Stmt *advance_all(Maker maker, const Node *filter, Expr *firings) {
  Stmt *block = make_statement(maker, (Stmt){.kind = STMT_BLOCK});
  FOR_EACH(counter, filter->counters)
    APPEND(maker.arena, block->block, advance(maker, counter, firings));
  return block;
}

// A ulong that is known only when the program starts.
static const Variable *add_field(Maker maker, Node *filter, Stream *stream, const char *name) {
  int slot = stream->fields.count;
  Variable field = {
      name, type_number(SCALAR_ULONG, 1), maker.location, STORAGE_FIELD, slot, .is_mutated = true};
  VariableList fields = {0};
  FOR_EACH(earlier, stream->fields)
    APPEND(maker.arena, fields, earlier);
  APPEND(maker.arena, fields, arena_copy(maker.arena, &field, sizeof field));
  stream->fields = fields;
  const Constant **known = NEW_ARRAY(maker.arena, const Constant *, slot + 1);
  memcpy(known, filter->fields, slot * sizeof *known);
  filter->fields = known;
  return fields.items[slot];
}

// Has work advance the counters once it has fired `delay` times. Returns what the setup must do.
static Stmt *advance_later(Maker maker, Node *filter, Stream *stream, Expr *firings, int delay) {
  const Variable *skipped = add_field(maker, filter, stream, "firings_skipped");
  const Variable *done = add_field(maker, filter, stream, "firings_done");
  Expr *is_due = apply(maker, refer(maker, done), OP_EQUAL, constant(maker, delay));
  Stmt *jump = make_statement(
      maker,
      (Stmt){STMT_IF, .branch = {.condition = is_due,
                                 .then = advance_all(maker, filter, refer(maker, skipped))}});
  Stmt *count = assign(maker, done, apply(maker, refer(maker, done), OP_ADD, constant(maker, 1)));
  Function *work = arena_copy(maker.arena, stream->work.function, sizeof *work);
  work->body = in_turn(maker, in_turn(maker, jump, count), work->body);
  stream->work.function = work;
  filter->counters.count = 0;
  return in_turn(maker, assign(maker, skipped, firings), assign(maker, done, constant(maker, 0)));
}

// The stream is copied, since its other instances may fire at another pace.
static void advance_counters(Maker maker, Node *filter, Expr *firings, int delay) {
  Stream *stream = arena_copy(maker.arena, filter->stream, sizeof *stream);
  Stmt *last = delay ? advance_later(maker, filter, stream, firings, delay)
                     : advance_all(maker, filter, firings);
  stream->setup = arena_copy(maker.arena, stream->setup, sizeof *stream->setup);
  stream->setup->body = in_turn(maker, stream->setup->body, last);
  filter->stream = stream;
  filter->needs_startup = true;
}

bool head_start_is_possible(UsesCache *uses, const Node *filter) {
  return filter->counters.count > 0 &&
         !(uses_of_statement(uses, filter->stream->setup->body)->escapes & ESCAPE_RETURN);
}

void head_start_give(Arena *arena, const Graph *graph, const char *skipped, int64_t steady_input) {
  UsesCache *uses = uses_create(arena);
  Maker maker = {arena, graph->top->stream->location};
  Function *function = NEW(arena, Function);
  *function = (Function){.name = skipped,
                         .location = maker.location,
                         .result = type_number(SCALAR_LONG, 1),
                         .body = make_statement(maker, (Stmt){.kind = STMT_BLOCK}),
                         .is_native = true};
  Expr *items = make(maker, (Expr){EXPR_CALL, function->result, .call.function = function});
  Expr *states = apply(maker, widen(maker, items), OP_DIVIDE, constant(maker, steady_input));
  FOR_EACH(actor, graph->actors) {
    if (actor.kind == ACTOR_FILTER && head_start_is_possible(uses, actor.node))
      advance_counters(maker, (Node *)actor.node,
                       apply(maker, states, OP_MULTIPLY, constant(maker, actor.steady_firings)),
                       find_recall(arena, uses, actor.node, true).firings);
  }
}

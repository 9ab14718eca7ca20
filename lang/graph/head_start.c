#include "lang/graph/head_start.h"

#include "lang/check/types.h"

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
  Expr *expr = make(maker, (Expr){EXPR_OPERATOR, left->type, .operation.op = op});
  APPEND(maker.arena, expr->operands, left);
  APPEND(maker.arena, expr->operands, right);
  return expr;
}

static Stmt *advance(Maker maker, FiringCounter counter, Expr *firings) {
  const Type *type = counter.field->type;
  Expr *field = make(maker, (Expr){EXPR_VARIABLE, type, .variable = (Variable *)counter.field});
  Expr *step = counter.step_expr ? widen(maker, counter.step_expr) : constant(maker, counter.step);
  if (counter.modulus)
    firings = apply(maker, firings, OP_REMAINDER, constant(maker, counter.modulus));
  Expr *value = apply(maker, widen(maker, field),
                      counter.step_expr && counter.is_subtracted ? OP_SUBTRACT : OP_ADD,
                      apply(maker, firings, OP_MULTIPLY, step));
  if (counter.modulus)
    value = apply(maker, value, OP_REMAINDER, constant(maker, counter.modulus));
  Stmt statement = {STMT_ASSIGN, maker.location,
                    .assign = {.target = field, .value = cast(maker, type, value)}};
  return arena_copy(maker.arena, &statement, sizeof statement);
}

static Stmt *make_block(Maker maker) {
  return arena_copy(maker.arena, &(Stmt){.kind = STMT_BLOCK, .location = maker.location},
                    sizeof(Stmt));
}

// The stream is copied, since its other instances may fire at another pace.
static void advance_counters(Maker maker, Node *filter, Expr *firings) {
  Stream *stream = arena_copy(maker.arena, filter->stream, sizeof *stream);
  stream->setup = arena_copy(maker.arena, stream->setup, sizeof *stream->setup);
  Stmt *body = make_block(maker);
  APPEND(maker.arena, body->block, stream->setup->body);
  FOR_EACH(counter, filter->counters)
    APPEND(maker.arena, body->block, advance(maker, counter, firings));
  stream->setup->body = body;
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
                         .body = make_block(maker),
                         .is_native = true};
  Expr *items = make(maker, (Expr){EXPR_CALL, function->result, .call.function = function});
  Expr *states = apply(maker, widen(maker, items), OP_DIVIDE, constant(maker, steady_input));
  FOR_EACH(actor, graph->actors) {
    if (actor.kind == ACTOR_FILTER && head_start_is_possible(uses, actor.node))
      advance_counters(maker, (Node *)actor.node,
                       apply(maker, states, OP_MULTIPLY, constant(maker, actor.steady_firings)));
  }
}

#include "lang/graph/uses.h"

enum { ASSIGNS = 2 * USE_REPLACE }; // among kinds, until they are noted

struct UsesCache {
  Arena *arena;
  Lookup by_code;                   // the uses of an expression, a statement or a function
  LIST(const Function *) unsettled; // their uses may still grow
  bool has_grown;
};

typedef struct Visitor {
  UsesCache *cache;
  Uses *uses;
  const Expr *target; // what EXPR_TARGET stands for
} Visitor;

UsesCache *uses_create(Arena *arena) {
  UsesCache *cache = NEW(arena, UsesCache);
  cache->arena = arena;
  return cache;
}

static Uses *add_entry(UsesCache *cache, const void *code) {
  Uses *uses = NEW(cache->arena, Uses);
  lookup_set_address(cache->arena, &cache->by_code, code, uses);
  return uses;
}

static unsigned kinds_of(Use use) {
  return use.kinds | (use.is_assigned ? ASSIGNS : 0);
}

// Makes one if there is none. Most code has so few variables that a table would not pay.
static Use *claim_use(Arena *arena, Uses *uses, const Variable *variable) {
  enum { FEW = 16 };
  for (int i = 0; i < uses->variables.count && i < FEW; i++)
    if (uses->variables.items[i].variable == variable)
      return &uses->variables.items[i];
  const int *place = lookup_address(&uses->places, variable);
  if (place)
    return &uses->variables.items[*place];
  int last = uses->variables.count;
  if (last >= FEW)
    lookup_set_address(arena, &uses->places, variable, arena_copy(arena, &last, sizeof last));
  APPEND(arena, uses->variables, (Use){.variable = variable});
  return &uses->variables.items[last];
}

static void note_variable(Visitor *visitor, const Variable *variable, unsigned kinds) {
  Use *use = claim_use(visitor->cache->arena, visitor->uses, variable);
  visitor->cache->has_grown |= (kinds & ~kinds_of(*use)) != 0;
  use->kinds |= kinds & ~ASSIGNS;
  use->is_assigned |= (kinds & ASSIGNS) != 0;
}

static void note_print(Visitor *visitor) {
  visitor->cache->has_grown |= !visitor->uses->prints;
  visitor->uses->prints = true;
}

static void note_input(Visitor *visitor, unsigned kinds) {
  visitor->cache->has_grown |= (kinds & ~visitor->uses->input) != 0;
  visitor->uses->input |= kinds;
}

static void note_late(Visitor *visitor, const Expr *late) {
  if (!late || visitor->uses->late)
    return;
  visitor->uses->late = late;
  visitor->cache->has_grown = true;
}

static void note_native(Visitor *visitor, const Function *native) {
  if (!native || visitor->uses->native)
    return;
  visitor->uses->native = native;
  visitor->cache->has_grown = true;
}

static void note_assert(Visitor *visitor) {
  visitor->cache->has_grown |= !visitor->uses->asserts;
  visitor->uses->asserts = true;
}

static void visit(Visitor *visitor, const Expr *expr);

// Visits an expression that is used in these ways if it is a place, and is otherwise just read.
static void visit_place(Visitor *visitor, const Expr *expr, unsigned kinds) {
  if (expr->kind == EXPR_VARIABLE) {
    note_variable(visitor, expr->variable, kinds);
  } else if (expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER) {
    if (kinds & USE_REPLACE)
      kinds = (kinds & ~(USE_REPLACE | ASSIGNS)) | USE_WRITE;
    if (expr->kind == EXPR_INDEX)
      visit(visitor, expr->operands.items[1]);
    else if (kinds & USE_MEASURE)
      kinds |= USE_READ;
    visit_place(visitor, expr->operands.items[0], kinds);
  } else {
    visit(visitor, expr);
  }
}

static void visit_call(Visitor *visitor, const Expr *call) {
  UsesCache *cache = visitor->cache;
  const Function *function = call->call.function;
  const Uses *callee = lookup_address(&cache->by_code, function);
  if (!callee) {
    callee = add_entry(cache, function);
    APPEND(cache->arena, cache->unsettled, function);
    cache->has_grown = true;
  }
  if (callee->prints)
    note_print(visitor);
  if (callee->asserts)
    note_assert(visitor);
  note_input(visitor, callee->input);
  note_native(visitor, function->is_native ? function : callee->native);
  note_late(visitor, function->is_native ? call : callee->late);
  FOR_EACH(use, callee->variables)
    if (use.variable->storage != STORAGE_LOCAL)
      note_variable(visitor, use.variable, kinds_of(use));
  for (int index = 0; index < call->operands.count; index++) {
    const Expr *argument = call->operands.items[index];
    bool is_reference = argument->type->kind == TYPE_ARRAY || argument->type->kind == TYPE_STRUCT;
    unsigned kinds = is_reference ? USE_MEASURE : USE_READ;
    if (is_reference && function->is_native)
      kinds |= USE_READ | USE_WRITE;
    FOR_EACH(use, callee->variables)
      if (is_reference && use.variable == function->parameters.items[index])
        kinds |= kinds_of(use);
    visit_place(visitor, argument, kinds);
  }
}

static void visit(Visitor *visitor, const Expr *expr) {
  if (!expr)
    return;
  switch (expr->kind) {
  case EXPR_VARIABLE:
  case EXPR_INDEX:
  case EXPR_MEMBER:
    visit_place(visitor, expr, USE_READ);
    break;
  case EXPR_TARGET:
    if (visitor->target)
      visit_place(visitor, visitor->target, USE_READ);
    break;
  case EXPR_SIZE:
    visit_place(visitor, expr->operands.items[0], USE_MEASURE);
    break;
  case EXPR_INCREMENT:
    visit_place(visitor, expr->operands.items[0], USE_READ | USE_WRITE);
    break;
  case EXPR_CALL:
    visit_call(visitor, expr);
    break;
  case EXPR_INPUT_RATE:
    note_late(visitor, expr);
    break;
  case EXPR_PEEK:
    note_input(visitor, USE_READ);
    visit(visitor, expr->operands.items[0]);
    break;
  case EXPR_POP:
    note_input(visitor, USE_READ | USE_WRITE);
    break;
  default:
    FOR_EACH(operand, expr->operands)
      visit(visitor, operand);
  }
}

static void visit_declaration(Visitor *visitor, const Variable *variable, const Expr *value) {
  bool assigns = value && variable->storage != STORAGE_LOCAL;
  note_variable(visitor, variable, USE_REPLACE | (assigns ? ASSIGNS : 0));
  visit(visitor, value);
  for (const Type *type = variable->type; !value && type->kind == TYPE_ARRAY;
       type = type->array.element)
    visit(visitor, type->array.size);
}

// Returns the jumps that may leave the statement.
static unsigned visit_statement(Visitor *visitor, const Stmt *statement) {
  unsigned escapes = 0;
  if (!statement)
    return escapes;
  switch (statement->kind) {
  case STMT_BLOCK:
    FOR_EACH(inner, statement->block)
      escapes |= visit_statement(visitor, inner);
    break;
  case STMT_DECLARE:
    visit_declaration(visitor, statement->declare.variable, statement->declare.value);
    break;
  case STMT_ASSIGN:
  case STMT_REDUCE:
    visitor->target = statement->assign.target;
    visit_place(visitor, visitor->target,
                statement->kind == STMT_REDUCE ? USE_READ | USE_WRITE : USE_REPLACE | ASSIGNS);
    visit(visitor, statement->assign.value);
    break;
  case STMT_IF:
    visit(visitor, statement->branch.condition);
    escapes = visit_statement(visitor, statement->branch.then);
    return escapes | visit_statement(visitor, statement->branch.otherwise);
  case STMT_LOOP:
    visit_statement(visitor, statement->loop.start);
    visit(visitor, statement->loop.condition);
    visit_statement(visitor, statement->loop.step);
    return visit_statement(visitor, statement->loop.body) & ESCAPE_RETURN;
  case STMT_FORALL:
    FOR_EACH(extent, statement->forall.extents)
      visit(visitor, extent);
    visit_statement(visitor, statement->forall.body);
    break;
  case STMT_BREAK:
    return ESCAPE_BREAK;
  case STMT_CONTINUE:
    return ESCAPE_CONTINUE;
  case STMT_RETURN:
    visit(visitor, statement->value);
    return ESCAPE_RETURN;
  case STMT_EVALUATE:
  case STMT_PUSH:
    visit(visitor, statement->value);
    break;
  case STMT_PRINT:
    note_print(visitor);
    visit(visitor, statement->print.value);
    break;
  case STMT_ASSERT:
    note_assert(visitor);
    visit(visitor, statement->assertion.condition);
    break;
  case STMT_ADD:
  case STMT_SPLIT:
  case STMT_JOIN:
  case STMT_ENQUEUE:
    visitor->uses->builds = true;
    break;
  case STMT_SEND:
    FOR_EACH(argument, statement->message.arguments)
      visit(visitor, argument);
    break;
  }
  return escapes;
}

// Visits the newly met functions until their uses stop growing; recursion needs the repeats.
// Returns whether there were any, in which case their callers must be visited again.
static bool settle_functions(UsesCache *cache) {
  if (!cache->unsettled.count)
    return false;
  do {
    cache->has_grown = false;
    FOR_EACH(function, cache->unsettled)
      visit_statement(&(Visitor){cache, lookup_address(&cache->by_code, function), NULL},
                      function->body);
  } while (cache->has_grown);
  cache->unsettled.count = 0;
  return true;
}

const Uses *uses_of_expression(UsesCache *cache, const Expr *expr) {
  Uses *uses = lookup_address(&cache->by_code, expr);
  if (uses)
    return uses;
  uses = add_entry(cache, expr);
  do
    visit(&(Visitor){cache, uses, NULL}, expr);
  while (settle_functions(cache));
  return uses;
}

const Uses *uses_of_statement(UsesCache *cache, const Stmt *statement) {
  Uses *uses = lookup_address(&cache->by_code, statement);
  if (uses)
    return uses;
  uses = add_entry(cache, statement);
  do
    uses->escapes = visit_statement(&(Visitor){cache, uses, NULL}, statement);
  while (settle_functions(cache));
  return uses;
}

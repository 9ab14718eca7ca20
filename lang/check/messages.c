#include "lang/check/messages.h"

#include "lang/check/additions.h"
#include "lang/check/calls.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/functions.h"
#include "lang/check/scopes.h"
#include "lang/check/streams.h"

// ---- Portals ----

const Type *resolve_portal(Context *context, const AstType *ast) {
  Entity *receiver = find_stream(context, (Name){ast->name, ast->location});
  if (!receiver)
    return type_error();
  const AstStream *stream = receiver->declaration->stream;
  if (stream->kind != AST_FILTER || stream->generics.count)
    return fail(context, ast->location, "a portal names a filter that is not generic, unlike '%s'",
                ast->name)
        ->type;
  FOR_EACH(portal, context->checker->portals) {
    if (portal.receiver == receiver)
      return portal.type;
  }

  Arena *arena = context->arena;
  Type *type = NEW(arena, Type);
  *type =
      (Type){.kind = TYPE_STRUCT, .structure.name = arena_format(arena, "portal<%s>", ast->name)};
  // No program can write this name, and it tells apart two filters that share theirs.
  const char *member = arena_format(arena, "%d", context->checker->portals.count);
  APPEND(arena, type->structure.members, (Member){member, type_number(SCALAR_INT, 1)});
  APPEND(arena, context->checker->portals, (PortalType){receiver, type});
  return type;
}

Entity *portal_receiver(const Checker *checker, const Type *type) {
  FOR_EACH(portal, checker->portals) {
    if (portal.type == type)
      return portal.receiver;
  }
  return NULL;
}

Stmt *open_portal(Context *context, Variable *portal) {
  Location location = portal->location;
  Expr *number = make_member(context, make_reference(context, portal, location), 0, location);
  return make_assignment(context, number, make_leaf(context, EXPR_PORTAL, number->type, location));
}

ExprList check_portals(Context *context, NameList portals, const Entity *stream) {
  ExprList numbers = {0};
  FOR_EACH(name, portals) {
    Expr *portal = use_variable(context, name);
    if (is_poison(portal))
      continue;
    const Entity *receiver = portal_receiver(context->checker, portal->type);
    if (!receiver)
      fail(context, name.location, "expected a portal, found %s",
           type_name(context->arena, portal->type));
    else if (receiver != stream)
      fail(context, name.location, "only a '%s' can receive from '%s'", receiver->name.text,
           name.text);
    else
      APPEND(context->arena, numbers, make_member(context, portal, 0, name.location));
  }
  return numbers;
}

// ---- Sends ----

// The schedule rests on who may send to whom and how soon, so these are settled before it runs.
static bool check_is_settled(Context *context, Expr *expr, const char *what) {
  bool is_variable = expr->kind == EXPR_VARIABLE;
  bool varies = (is_variable && expr->variable->storage == STORAGE_LOCAL) ||
                (expr->kind == EXPR_CALL && !expr->call.function->location.source->is_library) ||
                expr->kind == EXPR_INCREMENT || expr->kind == EXPR_PEEK || expr->kind == EXPR_POP ||
                expr->kind == EXPR_REMAINING;
  if (varies && !is_poison(expr)) {
    fail(context, expr->location, "%s must be the same at every firing", what);
    report_hint(context->diagnostics,
                "it may use parameters, statics, and fields that only init sets");
  }
  if (varies)
    return false;
  if (is_variable && expr->variable->storage == STORAGE_FIELD)
    APPEND(context->arena, context->routine->settled_fields, (SettledField){expr, what});
  FOR_EACH(operand, expr->operands) {
    if (!check_is_settled(context, operand, what))
      return false;
  }
  return true;
}

static Expr *check_bound(Context *context, const AstExpr *ast, Expr *otherwise) {
  if (!ast)
    return otherwise;
  Expr *bound = to_int(context, check_value(context, ast), "a latency");
  return check_is_settled(context, bound, "a latency") ? bound : poison(context);
}

static void check_latency(Context *context, const AstStmt *ast, Send *send) {
  if (ast && ast->send.is_any_latency)
    return;
  Expr *zero = make_integer(context, SCALAR_INT, 0, send->location);
  send->earliest = check_bound(context, ast ? ast->send.earliest : NULL, zero);
  send->latest = check_bound(context, ast ? ast->send.latest : NULL, send->earliest);
  if (send->earliest->kind != EXPR_NUMBER || send->latest->kind != EXPR_NUMBER)
    return;
  long long earliest = send->earliest->number.integer;
  long long latest = send->latest->number.integer;
  if (earliest > latest)
    fail(context, send->latest->location, "the latency's range from %lld to %lld is empty",
         earliest, latest);
}

// Returns NULL after reporting that there is none.
static Routine *find_handler(Context *context, Entity *receiver, Name name) {
  Checker *checker = context->checker;
  StreamInstance *filter = instantiate_stream(checker, receiver, (TypeList){0}, (Location){0});
  check_stream_body(checker, filter);
  Entity *handler = find_in(filter->helpers, ENTITY_HANDLER, name.text);
  if (handler)
    return instantiate_function(checker, handler, (Specialisation){.filter = filter});

  fail(context, name.location, "'%s' has no handler '%s'", receiver->name.text, name.text);
  Suggestion suggestion = {.unknown = name.text};
  FOR_EACH(member, filter->helpers) {
    if (member->kind == ENTITY_HANDLER)
      suggest(&suggestion, member->name.text);
  }
  hint_suggestion(context, &suggestion);
  return NULL;
}

static bool check_message_arguments(Context *context, const AstCall *call, const Routine *handler,
                                    ExprList *arguments) {
  if (!check_ordered_arguments(context, call, handler->entity->declaration->function, arguments))
    return false;
  FOR_EACH(parameter, handler->function.parameters) {
    Expr **argument = &arguments->items[parameter->slot];
    *argument = convert(context, *argument, parameter->type);
  }
  return !any_poison(*arguments);
}

Stmt *check_send(Context *context, const AstExpr *message, const AstStmt *latency) {
  if (message->kind != AST_METHOD) {
    fail(context, message->location, "only a message, as in 'p.h(v)', can have a latency");
    return NULL;
  }
  const AstCall *call = &message->method.call;
  Expr *portal = check_value(context, message->method.object);
  if (is_poison(portal))
    return NULL;
  Entity *receiver = portal_receiver(context->checker, portal->type);
  if (!receiver) {
    fail(context, call->name.location, "%s has no function '%s'",
         type_name(context->arena, portal->type), call->name.text);
    return NULL;
  }
  if (context->role != ROLE_WORK && context->role != ROLE_HELPER) {
    fail(context, message->location,
         "only a filter's work, prework and helpers can send a message");
    return NULL;
  }
  const Routine *handler = find_handler(context, receiver, call->name);
  ExprList arguments;
  if (!handler || !check_is_settled(context, portal, "a message's portal") ||
      !check_message_arguments(context, call, handler, &arguments))
    return NULL;

  Stream *sender = &context->stream->stream;
  Send *send = NEW(context->arena, Send);
  *send = (Send){.location = message->location,
                 .index = sender->sends.count,
                 .portal = make_member(context, portal, 0, portal->location),
                 .handler = &handler->function};
  check_latency(context, latency, send);
  APPEND(context->arena, sender->sends, send);
  context->routine->effects |= EFFECT_SEND;
  return make_stmt(context, (Stmt){STMT_SEND, message->location, .message = {send, arguments}});
}

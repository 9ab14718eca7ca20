#include "lang/check/effects.h"

#include "lang/check/construct.h"
#include "lang/check/forall.h"
#include "lang/check/scopes.h"
#include "lang/check/streamit.h"

static bool is_part(const Expr *expr) {
  return expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER;
}

// Returns NULL for a temporary.
static Variable *root_of(const Expr *place) {
  while (is_part(place))
    place = place->operands.items[0];
  return place->kind == EXPR_VARIABLE ? place->variable : NULL;
}

static bool is_reference(const Routine *routine, const Variable *variable) {
  return variable->storage == STORAGE_LOCAL &&
         variable->slot < routine->function.parameters.count && variable->type->kind != TYPE_NUMBER;
}

const char *why_read_only(const Context *context, const Expr *place, bool is_argument) {
  const Variable *root = root_of(place);
  // Assigning to a whole view variable only makes it look at another array.
  bool is_rebound = !is_argument && place->kind == EXPR_VARIABLE &&
                    !is_reference(context->routine, place->variable);
  for (const Expr *part = place; !is_rebound; part = part->operands.items[0]) {
    if (type_edge(part->type) != EDGE_FAULT)
      return "a view, which is read-only";
    if (!is_part(part))
      break;
  }
  if (!root)
    return NULL;
  if (root->storage == STORAGE_PARAMETER &&
      (context->role == ROLE_HEADER || !may_change_parameter(context->stream, root)))
    return arena_format(context->arena,
                        context->stream->enclosing ? "'%s', which an anonymous stream can only read"
                                                   : "'%s', which is a parameter of the stream",
                        root->name);
  if (root->storage == STORAGE_STATIC && context->role != ROLE_STATIC)
    return arena_format(context->arena, "'%s' outside its static block", root->name);
  if (root->storage == STORAGE_FIELD && context->role == ROLE_HEADER)
    return arena_format(context->arena, "'%s' in a rate", root->name);
  const Symbol *symbol = find_symbol(context, root->name);
  if (symbol && symbol->is_forall_index)
    return arena_format(context->arena, "'%s', which is the index of a forall", root->name);
  return NULL;
}

bool record_write(Arena *arena, Routine *routine, const Expr *place) {
  Variable *root = root_of(place);
  if (root && root->storage == STORAGE_PARAMETER)
    thaw_parameter(arena, routine->stream, root);
  if (root && root->storage == STORAGE_FIELD) {
    FOR_EACH(field, routine->written_fields) {
      if (field == root)
        return false;
    }
    APPEND(arena, routine->written_fields, root);
  }
  if (!root || !is_reference(routine, root) || routine->writes_parameter[root->slot])
    return false;
  routine->writes_parameter[root->slot] = true;
  return true;
}

Expr *make_call(Context *context, Routine *callee, ExprList arguments, Location location) {
  Expr *expr = make_expr(context, EXPR_CALL, callee->function.result, location, arguments);
  expr->call.function = &callee->function;
  Call call = {callee, expr, NEW_ARRAY(context->arena, const char *, arguments.count)};
  for (int i = 0; i < arguments.count; i++) {
    if (arguments.items[i]->type->kind != TYPE_NUMBER)
      call.read_only[i] = why_read_only(context, arguments.items[i], true);
  }
  APPEND(context->arena, context->routine->calls, call);
  return expr;
}

bool is_finish(const Routine *routine) {
  return routine->work && routine->work == &routine->stream->stream.finish;
}

// ---- Following calls ----

// Gives the caller the callee's effects. Returns whether any was new.
static bool inherit(Arena *arena, Routine *caller, Call call) {
  const Routine *callee = call.callee;
  bool is_news =
      (callee->effects & ~caller->effects) || (callee->has_errors && !caller->has_errors);
  caller->effects |= callee->effects;
  caller->has_errors |= callee->has_errors;
  for (int i = 0; i < call.expr->operands.count; i++) {
    if (!callee->writes_parameter[i])
      continue;
    if (call.read_only[i]) {
      is_news |= !caller->has_errors;
      caller->has_errors = true;
    } else {
      is_news |= record_write(arena, caller, call.expr->operands.items[i]);
    }
  }
  return is_news;
}

static void check_call_effects(Diagnostics *diagnostics, const Routine *caller, Call call) {
  const Function *callee = &call.callee->function;
  unsigned effects = call.callee->effects;
  bool is_outside_firing =
      caller->role == ROLE_INIT || caller->role == ROLE_HEADER || caller->role == ROLE_HANDLER;
  if (is_outside_firing && (effects & (EFFECT_TAPE | EFFECT_SEND)))
    report_error(diagnostics, call.expr->location, "'%s' %s, so only work and prework can call it",
                 callee->name, effects & EFFECT_TAPE ? "uses the tapes" : "sends a message");
  else if ((effects & EFFECT_REMAINING) && caller->role != ROLE_HELPER && !is_finish(caller))
    report_error(diagnostics, call.expr->location,
                 "'%s' uses remaining(), so only finish can call it", callee->name);
  for (int i = 0; i < call.expr->operands.count; i++) {
    if (!call.callee->writes_parameter[i] || !call.read_only[i])
      continue;
    const Variable *parameter = callee->parameters.items[i];
    report_error(diagnostics, call.expr->operands.items[i]->location, "'%s' cannot change %s",
                 callee->name, call.read_only[i]);
    report_note(diagnostics, parameter->location, "'%s' is a reference, and is written to",
                parameter->name);
    report_hint(diagnostics, "pass a copy");
  }
}

// Lists all that `from` calls, directly or not. That includes `from` only if it is recursive.
static void list_callees(Checker *checker, const Routine *from, RoutineList *reached) {
  int mark = ++checker->last_mark;
  reached->count = 0;
  for (int next = 0; from; from = next < reached->count ? reached->items[next++] : NULL) {
    FOR_EACH(call, from->calls) {
      if (call.callee->mark != mark)
        APPEND(checker->arena, *reached, call.callee);
      call.callee->mark = mark;
    }
  }
}

static void mark_mutated(const Routine *routine) {
  FOR_EACH(field, routine->written_fields)
    field->is_mutated = true;
}

static void check_settled_fields(Diagnostics *diagnostics, const Routine *routine) {
  FOR_EACH(field, routine->settled_fields) {
    if (field.use->variable->is_mutated)
      report_error(diagnostics, field.use->location,
                   "%s cannot use '%s', which the filter changes as it runs", field.user,
                   field.use->variable->name);
  }
}

// Callees come first, because a forall is checked with its calls as if inlined.
static void prove_foralls(Checker *checker, Routine *routine) {
  if (routine->is_proved || routine->has_errors)
    return;
  routine->is_proved = true;
  FOR_EACH(call, routine->calls)
    prove_foralls(checker, call.callee);
  check_foralls(checker->arena, checker->diagnostics, &routine->function);
}

void finish_routines(Checker *checker, RoutineList routines) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH(routine, routines) {
      FOR_EACH(call, routine->calls)
        has_changed |= inherit(checker->arena, routine, call);
    }
  }

  RoutineList reached = {0};
  FOR_EACH(routine, routines) {
    FOR_EACH(call, routine->calls)
      check_call_effects(checker->diagnostics, routine, call);
    list_callees(checker, routine, &reached);
    routine->function.is_recursive = routine->mark == checker->last_mark;
    if (routine->role != ROLE_WORK && routine->role != ROLE_HANDLER)
      continue;
    mark_mutated(routine);
    FOR_EACH(callee, reached)
      mark_mutated(callee);
  }

  FOR_EACH(routine, routines) {
    check_settled_fields(checker->diagnostics, routine);
    prove_foralls(checker, routine);
  }
}

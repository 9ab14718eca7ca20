#include "lang/check/hidden.h"

#include "lang/check/construct.h"
#include "lang/check/effects.h"
#include "lang/check/library.h"
#include "lang/check/scopes.h"

#include <string.h>

// The state of drand48() after srand48(0).
enum { RANDOM_SEED = 0x330E };

static bool is_in_filter(const Context *context) {
  return context->role == ROLE_INIT || context->role == ROLE_WORK || context->role == ROLE_HELPER ||
         context->role == ROLE_HANDLER;
}

// It is declared before all other fields, whose initial values may need it.
static Variable *add_field(Context *context, Name name, Scalar scalar, int64_t start) {
  Variable *field = make_variable(context, STORAGE_FIELD, name, type_number(scalar, 1));
  Expr *value = make_integer(context, scalar, start, name.location);
  prepend(context, context->stream->stream.setup, make_declaration(context, field, value));
  return field;
}

static Expr *with_constant(Context *context, Expr *left, Operator op, int64_t constant) {
  Expr *right = make_integer(context, left->type->number.scalar, constant, left->location);
  return make_operator(context, op, left->location, OPERANDS(context, left, right));
}

static Routine *make_generator(Context *caller, Location location) {
  Context generator = start_routine(caller->checker, ROLE_HELPER, (Name){"random", location},
                                    caller->names, caller->stream);
  Context *context = &generator;
  Variable *state = add_field(context, (Name){"random_state", location}, SCALAR_ULONG, RANDOM_SEED);
  Function *function = &context->routine->function;
  function->result = type_number(SCALAR_FLOAT, 1);

  Expr *target = make_reference(context, state, location);
  record_write(context->arena, context->routine, target);
  Expr *next = call_library(context, "next_random_", OPERANDS(context, target), location);
  APPEND(context->arena, function->body->block, make_assignment(context, target, next));
  Expr *value = call_library(context, "random_fraction_", OPERANDS(context, target), location);
  APPEND(context->arena, function->body->block,
         make_stmt(context, (Stmt){STMT_RETURN, location, .value = value}));
  return context->routine;
}

bool check_may_draw(Context *context, Name name) {
  if (is_in_filter(context) || context->role == ROLE_FUNCTION)
    return true;
  fail(context, name.location,
       "only a filter can call '%s', as random numbers are a filter's state", name.text);
  return false;
}

// A composite or the static blocks have no fields, so their generator's state is a local.
static Expr *draw_in_setup(Context *context, Location location) {
  Routine *routine = context->routine;
  if (!routine->random_state) {
    const Type *state = type_array(context->arena, type_number(SCALAR_ULONG, 1),
                                   make_integer(context, SCALAR_INT, 1, location), EDGE_FAULT);
    routine->random_state =
        make_variable(context, STORAGE_LOCAL, (Name){"random_state", location}, state);
    Expr *seed =
        make_expr(context, EXPR_ARRAY, state, location,
                  OPERANDS(context, make_integer(context, SCALAR_ULONG, RANDOM_SEED, location)));
    prepend(context, &routine->function, make_declaration(context, routine->random_state, seed));
  }
  Expr *state = make_reference(context, routine->random_state, location);
  return call_library(context, "draw_from_", OPERANDS(context, state), location);
}

Expr *use_random(Context *context, Location location) {
  if (is_streamit(location) && (context->role == ROLE_COMPOSITE || context->role == ROLE_STATIC))
    return draw_in_setup(context, location);
  if (!check_may_draw(context, (Name){"random", location}))
    return poison(context);
  // A top-level function is also checked once apart from any filter. Nothing calls that instance.
  if (!context->stream)
    return make_integer(context, SCALAR_FLOAT, 0, location);
  if (!context->stream->random)
    context->stream->random = make_generator(context, location);
  return make_call(context, context->stream->random, (ExprList){0}, location);
}

// The count is kept up as work starts, since work may return early.
Expr *use_iter(Context *context, Location location) {
  if (!is_in_filter(context))
    return fail(context, location, "iter() can only be used inside a filter");
  StreamInstance *filter = context->stream;
  const Function *work = filter->stream.work.function;
  if (!work)
    return poison(context);
  if (!filter->firings) {
    Variable *started = add_field(context, (Name){"firings_started", location}, SCALAR_INT, 0);
    filter->firings = add_field(context, (Name){"firings_completed", location}, SCALAR_INT, 0);
    started->is_mutated = filter->firings->is_mutated = true;
    Expr *count = make_reference(context, started, location);
    prepend(context, work,
            make_assignment(context, count, with_constant(context, count, OP_ADD, 1)));
    prepend(context, work,
            make_assignment(context, make_reference(context, filter->firings, location), count));
  }
  return make_reference(context, filter->firings, location);
}

static bool calls_what_draws(Arena *arena, const Entity *function) {
  FOR_EACH(name, function->declaration->callees) {
    const Entity *callee = find_callee(arena, function->names, function->function.block, name.text);
    if (callee ? callee->function.draws_random : strcmp(name.text, "random") == 0)
      return true;
  }
  return false;
}

void find_random_functions(Checker *checker) {
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH(module, checker->modules) {
      FOR_EACH(entity, module->names->entities) {
        if (entity->kind == ENTITY_FUNCTION && entity->name.location.source == module->source &&
            !entity->function.draws_random && calls_what_draws(checker->arena, entity))
          entity->function.draws_random = has_changed = true;
      }
    }
  }
}

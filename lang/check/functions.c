#include "lang/check/functions.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/generics.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"
#include "lang/check/statements.h"
#include "lang/check/streamit.h"

#include <string.h>

// ---- Signatures ----

static Edge edge_of_argument(Specialisation wanted, int index) {
  return wanted.arguments.count ? type_edge(wanted.arguments.items[index]->type) : EDGE_FAULT;
}

static bool serves(const Routine *routine, Specialisation wanted) {
  FOR_EACH(parameter, routine->function.parameters) {
    if (parameter->type->kind == TYPE_ARRAY &&
        type_edge(parameter->type) != edge_of_argument(wanted, parameter->slot))
      return false;
  }
  return routine->stream == wanted.filter && type_lists_identical(routine->types, wanted.types);
}

// A context in which the filter's names, if it is a helper, and the generic types are known.
static Context function_context(Checker *checker, Routine *routine) {
  const Entity *entity = routine->entity;
  Context context = routine_context(checker, routine, entity->names);
  if (entity->function.filter)
    context.scope = entity->function.filter->scope;
  bind_types(&context, entity->declaration->function->generics, routine->types);
  return context;
}

static bool is_scalar(const Type *type) {
  return type->kind == TYPE_ERROR || type_is_scalar(type);
}

static void check_native_signature(Context *context, const AstFunction *ast) {
  Function *function = &context->routine->function;
  function->is_native = true;
  function->name = ast->name.text;
  if (function->result->kind != TYPE_VOID && !is_scalar(function->result))
    fail(context, ast->name.location, "a native function gives a scalar or nothing");
  if (ast->generics.count)
    fail(context, ast->name.location, "a native function cannot be generic");
  FOR_EACH(parameter, function->parameters) {
    context->routine->writes_parameter[parameter->slot] = parameter->type->kind == TYPE_ARRAY;
    if (!is_scalar(type_element(parameter->type)))
      fail(context, parameter->location,
           "a native function takes scalars and arrays of them, not %s",
           type_name(context->arena, parameter->type));
  }
}

// The sizes in a signature are never evaluated, so only literal ones are kept.
static void resolve_signature(Checker *checker, Routine *routine, Specialisation wanted) {
  const AstFunction *ast = routine->entity->declaration->function;
  Arena *arena = checker->arena;
  Context context = function_context(checker, routine);
  routine->writes_parameter = NEW_ARRAY(arena, bool, ast->parameters.count);
  for (int i = 0; i < ast->parameters.count; i++)
    APPEND(arena, routine->function.parameters,
           make_variable(&context, STORAGE_LOCAL, ast->parameters.items[i].name, type_error()));

  FOR_EACH(variable, routine->function.parameters) {
    AstVariable parameter = ast->parameters.items[variable->slot];
    Edge edge = edge_of_argument(wanted, variable->slot);
    const Type *type = resolve_type(&context, signature_type(arena, parameter.type), USE_VALUE);
    variable->type = type_with_edge(arena, type_portable(arena, type), edge);
    if (edge != EDGE_FAULT)
      routine->first_call = wanted.call;
    if (parameter.value)
      fail(&context, parameter.value->location, "only a stream's parameter can have a default");
    check_variable_name(&context, parameter.name, STORAGE_LOCAL, true);
    bind_variable(&context, variable);
  }
  const Type *result = type_void(); // of a handler
  if (ast->result)
    result = resolve_type(&context, signature_type(arena, ast->result), USE_RESULT);
  routine->function.result = type_portable(arena, result);
  if (!ast->body)
    check_native_signature(&context, ast);
}

Routine *instantiate_function(Checker *checker, Entity *entity, Specialisation wanted) {
  FOR_EACH(routine, entity->function.instances) {
    if (serves(routine, wanted))
      return routine;
  }
  Role role = entity->kind == ENTITY_HANDLER ? ROLE_HANDLER
              : entity->function.filter      ? ROLE_HELPER
                                             : ROLE_FUNCTION;
  Routine *routine =
      start_routine(checker, role, entity->name, entity->names, wanted.filter).routine;
  routine->entity = entity;
  routine->types = wanted.types;
  if (wanted.types.count)
    routine->first_call = wanted.call;
  // A size in the signature may call the function itself, and then finds it erroneous.
  routine->function.result = type_error();
  APPEND(checker->arena, entity->function.instances, routine);
  resolve_signature(checker, routine, wanted);
  return routine;
}

// ---- Bodies ----

static bool can_break_out(const Stmt *stmt) {
  if (!stmt)
    return false;
  if (stmt->kind == STMT_IF)
    return can_break_out(stmt->branch.then) || can_break_out(stmt->branch.otherwise);
  for (int i = 0; stmt->kind == STMT_BLOCK && i < stmt->block.count; i++) {
    if (can_break_out(stmt->block.items[i]))
      return true;
  }
  return stmt->kind == STMT_BREAK;
}

static bool is_constant(const Expr *condition, bool value) {
  return condition->kind == EXPR_NUMBER && condition->number.integer == value;
}

// Whether control may go on past a statement, or to the end of the loop's body that holds it.
static bool can_complete(const Stmt *stmt) {
  switch (stmt->kind) {
  case STMT_RETURN:
    return false;
  case STMT_ASSERT:
    return !is_constant(stmt->assertion.condition, false);
  case STMT_BLOCK:
    FOR_EACH(inner, stmt->block) {
      if (!can_complete(inner))
        return false;
    }
    return true;
  case STMT_IF:
    return !stmt->branch.otherwise || can_complete(stmt->branch.then) ||
           can_complete(stmt->branch.otherwise);
  case STMT_LOOP:
    return can_break_out(stmt->loop.body) ||
           (stmt->loop.condition && !is_constant(stmt->loop.condition, true));
  default:
    return true;
  }
}

// In a .str file, a function that ends without a `return` gives zeros.
static void reach_end(Context *context, Function *function) {
  Location location = function->location;
  const char *message = arena_format(
      context->arena, "'%s' can reach its end without returning a value", function->name);
  if (!is_streamit(location)) {
    fail(context, location, "%s", message);
    return;
  }
  report_warning(context->diagnostics, location, "%s", message);
  Variable *zeros =
      make_variable(context, STORAGE_LOCAL, (Name){"zeros", location}, function->result);
  Stmt leave = {STMT_RETURN, location, .value = make_reference(context, zeros, location)};
  APPEND(context->arena, function->body->block, make_declaration(context, zeros, NULL));
  APPEND(context->arena, function->body->block, make_stmt(context, leave));
}

Expr *check_rate(Context *context, const AstExpr *ast) {
  if (ast && ast->kind != AST_DYNAMIC_RATE)
    return to_int(context, check_value(context, ast), "a rate");
  // A range's bounds are only hints.
  for (int i = 0; ast && i < ast->list.count; i++) {
    const AstExpr *bound = ast->list.items[i];
    if (bound->kind != AST_DYNAMIC_RATE)
      check_value(context, bound);
  }
  return NULL;
}

void check_function_body(Checker *checker, Routine *routine) {
  if (routine->is_checked || !routine->entity || routine->function.is_native)
    return;
  routine->is_checked = true;
  int errors = diagnostics_error_count(checker->diagnostics);
  const AstFunction *ast = routine->entity->declaration->function;
  Function *function = &routine->function;
  Context context = function_context(checker, routine);
  FOR_EACH(parameter, function->parameters)
    bind_variable(&context, parameter);

  // A helper's items count in its caller's rates, so its own say nothing more.
  check_rate(&context, ast->rates.peek);
  check_rate(&context, ast->rates.pop);
  check_rate(&context, ast->rates.push);
  check_block(&context, ast->body, &function->body->block);
  if (!routine->has_errors && function->result->kind != TYPE_VOID && can_complete(function->body))
    reach_end(&context, function);

  if (routine->first_call.source && diagnostics_error_count(checker->diagnostics) > errors)
    report_note(checker->diagnostics, routine->first_call, "in '%s', as it is called here",
                instance_name(checker->arena, function->name, routine->types));
}

static bool is_called_anywhere(const Checker *checker, const char *name) {
  FOR_EACH(module, checker->modules) {
    FOR_EACH(declaration, module->declarations) {
      FOR_EACH(callee, declaration->callees) {
        if (strcmp(callee.text, name) == 0)
          return true;
      }
    }
  }
  return false;
}

// What is out of range for an array is not for a view, so only its calls can say what to check.
static bool may_get_views(const Checker *checker, const AstFunction *function) {
  FOR_EACH(parameter, function->parameters) {
    if (parameter.type->kind == AST_ARRAY)
      return function->body && is_called_anywhere(checker, function->name.text);
  }
  return false;
}

void check_function(Checker *checker, Entity *entity) {
  const AstFunction *function = entity->declaration->function;
  check_generic_names(checker->diagnostics, function->generics);
  if (function->generics.count > 0 || may_get_views(checker, function))
    return;
  Specialisation plain = {.filter = entity->function.filter};
  check_function_body(checker, instantiate_function(checker, entity, plain));
}

#include "lang/check/calls.h"

#include "lang/check/builtins.h"
#include "lang/check/complex.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/effects.h"
#include "lang/check/expressions.h"
#include "lang/check/functions.h"
#include "lang/check/generics.h"
#include "lang/check/hidden.h"
#include "lang/check/library.h"
#include "lang/check/resolve.h"
#include "lang/check/variables.h"

#include <string.h>

// ---- Arguments ----

ExprList check_arguments(Context *context, const AstCall *call) {
  ExprList values = {0};
  FOR_EACH(argument, call->arguments)
    APPEND(context->arena, values, check_value(context, argument.value));
  return values;
}

void report_argument_count(Context *context, const AstCall *call, int wanted) {
  fail(context, call->name.location, "'%s' takes %d argument%s, not %d", call->name.text, wanted,
       wanted == 1 ? "" : "s", call->arguments.count);
}

// The parameter that argument `index` is for. Returns -1 after reporting that there is none.
static int find_parameter(Context *context, const AstCall *call, AstVariableList parameters,
                          int index) {
  AstArgument argument = call->arguments.items[index];
  if (!argument.name.text && index > 0 && call->arguments.items[index - 1].name.text) {
    fail(context, argument.value->location, "an argument after a named one needs a name too");
    return -1;
  }
  if (!argument.name.text && index >= parameters.count) {
    report_argument_count(context, call, parameters.count);
    return -1;
  }
  if (!argument.name.text)
    return index;

  Suggestion suggestion = {.unknown = argument.name.text};
  for (int i = 0; i < parameters.count; i++) {
    if (strcmp(parameters.items[i].name.text, argument.name.text) == 0)
      return i;
    suggest(&suggestion, parameters.items[i].name.text);
  }
  fail(context, argument.name.location, "'%s' has no parameter '%s'", call->name.text,
       argument.name.text);
  hint_suggestion(context, &suggestion);
  return -1;
}

// The stream's generic types are not known yet, so the parameter must name its elements' type.
static Expr *check_braces_for(Context *context, const AstExpr *braces, AstVariable parameter) {
  const AstType *written = parameter.type;
  if (written->kind != AST_ARRAY || written->array.element->kind != AST_NUMBER)
    return fail(context, braces->location,
                "braces can only give an array of a named number type, which '%s' is not",
                parameter.name.text);
  const Type *type = resolve_type(context, written->array.element, USE_VALUE);
  for (int i = 0; i < written->array.sizes.count; i++)
    type = type_array(context->arena, type, NULL, EDGE_FAULT);
  return check_initial_value(context, braces, type, NULL);
}

bool match_arguments(Context *context, const AstCall *call, AstVariableList parameters,
                     ExprList *matched) {
  ExprList values = {0};
  FOR_EACH(argument, call->arguments)
    APPEND(context->arena, values,
           argument.value->kind == AST_BRACES ? NULL : check_value(context, argument.value));
  *matched = (ExprList){NEW_ARRAY(context->arena, Expr *, parameters.count), parameters.count,
                        parameters.count};
  for (int i = 0; i < values.count; i++) {
    int parameter = find_parameter(context, call, parameters, i);
    if (parameter < 0)
      return false;
    if (matched->items[parameter]) {
      fail(context, call->arguments.items[i].name.location, "'%s' is given twice",
           parameters.items[parameter].name.text);
      return false;
    }
    if (!values.items[i])
      values.items[i] =
          check_braces_for(context, call->arguments.items[i].value, parameters.items[parameter]);
    matched->items[parameter] = values.items[i];
  }
  for (int i = 0; i < parameters.count; i++) {
    AstVariable parameter = parameters.items[i];
    if (!matched->items[i] && !parameter.value) {
      fail(context, call->name.location, "'%s' needs a value for its parameter '%s'",
           call->name.text, parameter.name.text);
      return false;
    }
  }
  return !any_poison(values);
}

bool check_ordered_arguments(Context *context, const AstCall *call, const AstFunction *function,
                             ExprList *arguments) {
  // Arguments are evaluated in the order of the parameters, which must be the order written.
  for (int i = 0; i < call->arguments.count; i++) {
    Name name = call->arguments.items[i].name;
    if (name.text && (i >= function->parameters.count ||
                      strcmp(name.text, function->parameters.items[i].name.text) != 0)) {
      fail(context, name.location,
           "a function takes its arguments in order, and this one is not '%s'", name.text);
      return false;
    }
  }
  *arguments = check_arguments(context, call);
  if (arguments->count != function->parameters.count) {
    report_argument_count(context, call, function->parameters.count);
    return false;
  }
  return !any_poison(*arguments);
}

// ---- Callees ----

static const StreamInstance *enclosing_filter(const Context *context) {
  if (context->role == ROLE_HEADER) // only in a .str file may a rate call a helper
    return is_streamit(context->routine->function.location) ? context->stream : NULL;
  return context->role == ROLE_FUNCTION ? NULL : context->stream;
}

// A filter's helpers hide top-level functions, and both hide the built-ins.
static Entity *find_function(const Context *context, const char *name) {
  const StreamInstance *filter = enclosing_filter(context);
  Entity *helper = filter ? find_in(filter->helpers, ENTITY_FUNCTION, name) : NULL;
  const Entity *caller = context->routine->entity;
  return helper ? helper
                : find_callee(context->arena, context->names,
                              caller ? caller->function.block : NULL, name);
}

static Expr *report_unknown_function(Context *context, const AstCall *call) {
  Name name = call->name;
  Expr *error = fail(context, name.location, "unknown function '%s'", name.text);
  const StreamInstance *filter = enclosing_filter(context);
  if (filter && find_in(filter->helpers, ENTITY_HANDLER, name.text)) {
    report_hint(context->diagnostics, "'%s' is a handler, which only a message can run", name.text);
  } else if (find_entity(context->names, ENTITY_STREAM, name.text)) {
    report_hint(context->diagnostics, "'%s' is a stream, which a pipeline or a splitjoin can add",
                name.text);
  } else if (find_entity(context->names, ENTITY_STRUCT, name.text)) {
    report_hint(context->diagnostics,
                "a struct has no constructor; declare one and set its members");
  } else {
    Suggestion suggestion = {.unknown = name.text};
    for (int i = 0; filter && i < filter->helpers.count; i++)
      suggest(&suggestion, filter->helpers.items[i]->name.text);
    suggest_builtins(&suggestion);
    suggest_entities(&suggestion, context->names, ENTITY_FUNCTION);
    hint_suggestion(context, &suggestion);
  }
  check_arguments(context, call);
  return error;
}

static bool is_written_scalar(const AstType *type) {
  return type->kind == AST_NUMBER && type->number.lanes == 1;
}

// The library's functions from scalars to a scalar also take vectors, lane by lane.
static bool is_math_function(const Entity *entity) {
  const AstFunction *function = entity->declaration->function;
  bool is_math =
      entity->names->is_library && !entity->function.block && is_written_scalar(function->result);
  FOR_EACH(parameter, function->parameters)
    is_math &= is_written_scalar(parameter.type);
  return is_math;
}

// A double among its arguments takes a math function NAME to NAME_double, if there is one.
static Entity *choose_precision(Context *context, Entity *entity, ExprList arguments) {
  if (common_scalar(arguments) != SCALAR_DOUBLE)
    return entity;
  const char *name = arena_format(context->arena, "%s_double", entity->name.text);
  Entity *twin = find_entity(entity->names, ENTITY_FUNCTION, name);
  return twin ? twin : entity;
}

// `lanes` is above 1 for a scalar function that is applied to each lane.
static Expr *call_routine(Context *context, Routine *callee, ExprList arguments, int lanes,
                          Location location) {
  const Function *function = &callee->function;
  ExprList converted = {0};
  for (int i = 0; i < arguments.count; i++) {
    const Type *type = function->parameters.items[i]->type;
    type = lanes > 1 ? type_number(type->number.scalar, lanes) : type;
    Expr *argument = complex_argument(context, convert(context, arguments.items[i], type));
    // Nothing says whether C writes to an array, so it gets a copy of one that must not change.
    if (function->is_native && type->kind == TYPE_ARRAY && why_read_only(context, argument, true))
      argument = call_library_for(context, "copy_", type, OPERANDS(context, argument), location);
    APPEND(context->arena, converted, argument);
  }
  if (any_poison(converted) || function->result->kind == TYPE_ERROR)
    return poison(context);
  Expr *call = make_call(context, callee, converted, location);
  if (lanes > 1) {
    call->type = type_number(call->type->number.scalar, lanes);
    call->call.is_lanewise = true;
  }
  return call;
}

static bool choose_types(Context *context, const AstCall *call, const AstFunction *function,
                         ExprList arguments, TypeList *types) {
  if (call->types.count == 0)
    return infer_types(
        context,
        (Inference){call->name, function->generics, function->parameters, .arguments = arguments},
        types);
  if (!check_type_count(context, call, function->generics) ||
      !resolve_types(context, call->types, types))
    return false;
  for (int i = 0; i < types->count; i++)
    types->items[i] = type_portable(context->arena, types->items[i]);
  return true;
}

static Expr *call_function(Context *context, Entity *entity, const AstExpr *ast) {
  const AstCall *call = &ast->call;
  const AstFunction *function = entity->declaration->function;
  ExprList arguments;
  TypeList types = {0};
  if (!check_ordered_arguments(context, call, function, &arguments) ||
      !choose_types(context, call, function, arguments, &types))
    return poison(context);

  int lanes = 1;
  if (is_math_function(entity)) {
    Expr *of_complex = complex_function(context, call->name.text, arguments, ast->location);
    if (of_complex)
      return of_complex;
    lanes = common_lanes(context, arguments, call->name.text, ast->location);
    if (!lanes)
      return poison(context);
    entity = choose_precision(context, entity, arguments);
  }
  bool draws = entity->function.draws_random;
  if (draws && !check_may_draw(context, call->name))
    return poison(context);
  StreamInstance *filter = draws ? context->stream : entity->function.filter;
  Specialisation wanted = {filter, types, function->body ? arguments : (ExprList){0},
                           ast->location};
  Routine *callee = instantiate_function(context->checker, entity, wanted);
  return call_routine(context, callee, arguments, lanes, ast->location);
}

Expr *check_call(Context *context, const AstExpr *ast) {
  const char *name = ast->call.name.text;
  Entity *entity = find_function(context, name);
  const Builtin *builtin = entity ? NULL : find_builtin(name);
  if (!entity && !builtin)
    return report_unknown_function(context, &ast->call);
  Expr *value = entity ? call_function(context, entity, ast) : check_builtin(context, builtin, ast);
  // StreamIt's math functions give floats, even of doubles.
  bool is_math =
      entity ? is_math_function(entity) : strcmp(name, "pop") != 0 && strcmp(name, "peek") != 0;
  if (is_math && is_streamit(ast->location) && type_is_float(value->type))
    return make_conversion(context, OP_CAST, value, SCALAR_FLOAT);
  return value;
}

bool is_block_call(const Context *context, const AstExpr *ast) {
  const AstExpr *object = ast->kind == AST_METHOD ? ast->method.object : NULL;
  return object && object->kind == AST_NAME && !find_symbol(context, object->name) &&
         !find_entity(context->names, ENTITY_STATIC, object->name);
}

Expr *check_block_call(Context *context, const AstExpr *ast) {
  AstExpr call = {AST_CALL, ast->location, .call = ast->method.call};
  const char *block = ast->method.object->name;
  Name *name = &call.call.name;
  *name = (Name){qualified_name(context->arena, block, name->text), ast->location};
  return check_call(context, &call);
}

Stmt *check_call_statement(Context *context, const AstExpr *ast) {
  const char *name = ast->call.name.text;
  const Builtin *builtin = find_function(context, name) ? NULL : find_builtin(name);
  if (builtin)
    return check_builtin_statement(context, builtin, ast);
  return make_stmt(context,
                   (Stmt){STMT_EVALUATE, ast->location, .value = check_call(context, ast)});
}

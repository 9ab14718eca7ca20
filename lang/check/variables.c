#include "lang/check/variables.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/messages.h"
#include "lang/check/resolve.h"
#include "lang/check/scopes.h"

static Expr *reject_braces(Context *context, const AstExpr *ast, const Type *type) {
  const char *name = type_name(context->arena, type);
  Expr *error = fail(context, ast->location, "braces can only initialise an array, not %s", name);
  if (type->kind == TYPE_NUMBER && type->number.lanes > 1)
    report_hint(context->diagnostics, "a vector is written %s(...)", name);
  return error;
}

// The type that the first row at each depth gives to braces. Declared literal sizes come first.
static const Type *shape_of(Context *context, const AstExpr *ast, const Type *declared) {
  if (declared->kind != TYPE_ARRAY || ast->kind != AST_BRACES || ast->list.count == 0)
    return declared;
  const Expr *size = declared->array.size;
  if (!size || size->kind != EXPR_NUMBER)
    size = make_integer(context, SCALAR_INT, ast->list.count, ast->location);
  return type_array(context->arena, shape_of(context, ast->list.items[0], declared->array.element),
                    size, EDGE_FAULT);
}

static Expr *check_braces(Context *context, const AstExpr *ast, const Type *shape) {
  if (shape->kind != TYPE_ARRAY)
    return ast->kind == AST_BRACES ? reject_braces(context, ast, shape)
                                   : convert(context, check_value(context, ast), shape);
  if (ast->kind != AST_BRACES)
    return fail(context, ast->location, "expected a row in braces");
  if (ast->list.count == 0)
    return fail(context, ast->location, "these braces need elements");
  long long size = shape->array.size->number.integer;
  if (ast->list.count != size)
    return fail(context, ast->location, "expected %lld element%s in these braces, found %d", size,
                size == 1 ? "" : "s", ast->list.count);

  ExprList elements = {0};
  FOR_EACH(element, ast->list) {
    APPEND(context->arena, elements, check_braces(context, element, shape->array.element));
    // The shape of later rows may rest on the one that was wrong.
    if (is_poison(elements.items[elements.count - 1]))
      return poison(context);
  }
  return make_expr(context, EXPR_ARRAY, shape, ast->location, elements);
}

static void assert_sizes(Context *context, const Type *declared, const Expr *braces,
                         StmtList *out) {
  Location location = braces->location;
  for (const Type *shape = braces->type; shape->kind == TYPE_ARRAY;
       shape = shape->array.element, declared = declared->array.element) {
    const Expr *size = declared->array.size;
    if (!size || size->kind == EXPR_NUMBER)
      continue;
    Expr *wanted = arena_copy(context->arena, size, sizeof *size);
    Expr *given = make_integer(context, SCALAR_INT, shape->array.size->number.integer, location);
    Expr *matches = make_operator(context, OP_EQUAL, location, OPERANDS(context, wanted, given));
    const char *message = "the elements in braces do not match the array's size";
    APPEND(context->arena, *out,
           make_stmt(context, (Stmt){STMT_ASSERT, location, .assertion = {matches, message}}));
  }
}

Expr *check_initial_value(Context *context, const AstExpr *ast, const Type *type, StmtList *out) {
  if (ast->kind != AST_BRACES)
    return convert(context, check_value(context, ast), type);
  if (type->kind == TYPE_ERROR)
    return poison(context);
  Expr *braces = check_braces(context, ast, shape_of(context, ast, type));
  // In a .str file the array takes the size of its braces.
  if (out && !is_streamit(ast->location))
    assert_sizes(context, type, braces, out);
  return braces;
}

static Expr *check_auto_value(Context *context, AstVariable ast) {
  if (!ast.value)
    return fail(context, ast.name.location, "'%s' needs a value to take its type from",
                ast.name.text);
  if (ast.value->kind == AST_BRACES)
    return fail(context, ast.value->location,
                "braces have no type for 'auto' to take; write the array's type");
  return check_value(context, ast.value);
}

bool check_may_make_string(Context *context, Location location) {
  Role role = context->role;
  if (role == ROLE_COMPOSITE || role == ROLE_STATIC || role == ROLE_INIT)
    return true;
  fail(context, location, "only a composite, a static block or init can set a String");
  return false;
}

// The tree has no empty braces, so an array that they fit is declared without a value.
static bool is_empty_array(const Type *type, const AstExpr *value) {
  if (type->kind != TYPE_ARRAY || value->kind != AST_BRACES || value->list.count > 0)
    return false;
  const Expr *size = type->array.size;
  return !size || size->kind != EXPR_NUMBER || size->number.integer == 0;
}

Variable *check_variable(Context *context, AstVariable ast, Storage storage, StmtList *out) {
  const Type *type;
  Expr *value = NULL;
  if (ast.type->kind == AST_AUTO) {
    value = check_auto_value(context, ast);
    type = type_portable(context->arena, value->type);
  } else {
    type = resolve_type(context, ast.type, USE_VARIABLE);
    if (ast.value && !is_empty_array(type, ast.value))
      value = check_initial_value(context, ast.value, type, out);
  }
  if (type->kind == TYPE_STRING && check_may_make_string(context, ast.name.location) && !value)
    value = make_string(context, "", ast.name.location);
  check_variable_name(context, ast.name, storage, false);
  Variable *variable = make_variable(context, storage, ast.name, type);
  if (storage != STORAGE_STATIC)
    bind_variable(context, variable);
  APPEND(context->arena, *out, make_declaration(context, variable, value));
  if (!value && (context->role == ROLE_COMPOSITE || context->role == ROLE_STATIC) &&
      portal_receiver(context->checker, type))
    APPEND(context->arena, *out, open_portal(context, variable));
  return variable;
}

#include "lang/check/resolve.h"

#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/expressions.h"
#include "lang/check/messages.h"
#include "lang/check/scopes.h"

#include <string.h>

enum { MAX_MEMBERS = 1 << 16 };

// With those of the structs inside it. The count stops soon after it passes the limit.
static int count_members(const Type *type) {
  type = type_element(type);
  int count = 0;
  for (int i = 0;
       type->kind == TYPE_STRUCT && i < type->structure.members.count && count <= MAX_MEMBERS; i++)
    count += 1 + count_members(type->structure.members.items[i].type);
  return count;
}

static void check_member(Context *context, AstVariableList members, int index) {
  AstVariable member = members.items[index];
  if (member.value)
    fail(context, member.value->location, "a struct's member cannot have an initial value");
  for (int i = 0; i < index; i++) {
    if (strcmp(members.items[i].name.text, member.name.text) == 0)
      fail(context, member.name.location, "there is already a member '%s'", member.name.text);
  }
}

const Type *resolve_struct(Checker *checker, Entity *entity) {
  if (entity->structure.type)
    return entity->structure.type;
  entity->structure.is_being_resolved = true;
  Context context = start_routine(checker, ROLE_HEADER, entity->name, entity->names, NULL);
  Type *type = NEW(checker->arena, Type);
  *type = (Type){.kind = TYPE_STRUCT, .structure.name = entity->name.text};
  AstVariableList members = entity->declaration->variables;
  // Every value takes some room, so an empty struct gets a member that no program can name.
  if (members.count == 0 && is_streamit(entity->name.location))
    APPEND(checker->arena, type->structure.members, (Member){"0", type_number(SCALAR_BOOLEAN, 1)});
  else if (members.count == 0)
    fail(&context, entity->name.location, "a struct needs at least one member");
  for (int i = 0; i < members.count; i++) {
    const Type *member = resolve_type(&context, members.items[i].type, USE_MEMBER);
    check_member(&context, members, i);
    APPEND(checker->arena, type->structure.members, (Member){members.items[i].name.text, member});
  }
  if (count_members(type) > MAX_MEMBERS)
    fail(&context, entity->name.location,
         "'%s' has more than %d members, with those of the structs inside it", entity->name.text,
         MAX_MEMBERS);
  entity->structure.is_being_resolved = false;
  entity->structure.type = context.routine->has_errors ? type_error() : type;
  return entity->structure.type;
}

static const Type *report_unknown_type(Context *context, const AstType *ast) {
  fail(context, ast->location, "unknown type '%s'", ast->name);
  Suggestion suggestion = {.unknown = ast->name};
  for (const Symbol *symbol = context->scope; symbol; symbol = symbol->outer) {
    if (!symbol->variable)
      suggest(&suggestion, symbol->name);
  }
  suggest_entities(&suggestion, context->names, ENTITY_STRUCT);
  for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
    for (int lanes = 1; lanes <= (scalar == SCALAR_BOOLEAN ? 1 : MAX_LANES); lanes++)
      suggest(&suggestion, type_name(context->arena, type_number(scalar, lanes)));
  }
  if (strcmp(ast->name, "bool") == 0)
    suggestion.best = "boolean";
  hint_suggestion(context, &suggestion);
  return type_error();
}

static const Type *resolve_named(Context *context, const AstType *ast) {
  const Symbol *symbol = find_symbol(context, ast->name);
  if (symbol && !symbol->variable)
    return use_type(context, symbol);
  Entity *entity = find_entity(context->names, ENTITY_STRUCT, ast->name);
  if (!entity && strcmp(ast->name, "String") == 0)
    return type_string();
  if (!entity && strcmp(ast->name, "Complex") == 0 && is_streamit(ast->location))
    return type_complex();
  if (!entity)
    return report_unknown_type(context, ast);
  if (entity->structure.is_being_resolved)
    return fail(context, ast->location, "struct '%s' cannot hold itself", ast->name)->type;
  return resolve_struct(context->checker, entity);
}

// A number that stands for all those in a struct or its arrays, or NULL if their scalars differ.
static const Type *common_number(const Type *type) {
  if (type->kind != TYPE_STRUCT)
    return type->kind == TYPE_NUMBER ? type : NULL;
  const Type *common = NULL;
  FOR_EACH(member, type->structure.members) {
    const Type *number = common_number(type_element(member.type));
    if (!number || (common && number->number.scalar != common->number.scalar))
      return NULL;
    common = number;
  }
  return common;
}

static const Type *resolve_derived(Context *context, const AstType *ast) {
  const char *function = ast->derived.function;
  const Type *argument = resolve_type(context, ast->derived.argument, USE_VALUE);
  if (argument->kind == TYPE_ERROR)
    return argument;
  if (strcmp(function, "scalar") == 0 && common_number(argument))
    argument = common_number(argument);
  if (argument->kind != TYPE_NUMBER)
    return fail(context, ast->location, "%s<> needs a number or a vector type, not %s", function,
                type_name(context->arena, argument))
        ->type;
  if (strcmp(function, "scalar") == 0)
    return type_number(argument->number.scalar, 1);
  if (function[0] == 'v' && argument->number.scalar == SCALAR_BOOLEAN)
    return fail(context, ast->location, "%s<> cannot hold booleans", function)->type;
  if (function[0] == 'v')
    return type_number(argument->number.scalar, function[strlen(function) - 1] - '0');
  if (strcmp(function, "doubles") == 0)
    return type_number(SCALAR_DOUBLE, argument->number.lanes);
  return type_number(strcmp(function, "floats") == 0 ? SCALAR_FLOAT : SCALAR_INT,
                     argument->number.lanes);
}

static Expr *check_size(Context *context, const AstExpr *ast) {
  Expr *size = to_int(context, check_value(context, ast), "a size");
  if (size->kind == EXPR_NUMBER && size->number.integer < 0 && !is_streamit(ast->location))
    return fail(context, ast->location, "an array's size cannot be negative");
  return size;
}

static const Type *resolve_array(Context *context, const AstType *ast, TypeUse use) {
  const Type *type = resolve_type(context, ast->array.element, USE_VALUE);
  ExprList sizes = {0};
  FOR_EACH(size, ast->array.sizes)
    APPEND(context->arena, sizes, size ? check_size(context, size) : NULL);
  if (type->kind == TYPE_ERROR || any_poison(sizes))
    return type_error();
  for (int i = sizes.count - 1; i >= 0; i--)
    type = type_array(context->arena, type, sizes.items[i], EDGE_FAULT);

  int rank = type_rank(type);
  int open = 0;
  for (const Type *level = type; level->kind == TYPE_ARRAY; level = level->array.element)
    open += !level->array.size;
  // A parameter in a .str file has its sizes left open by signature_type().
  if (is_streamit(ast->location) && (use == USE_VARIABLE || use == USE_VALUE || use == USE_RESULT))
    open = 0;
  if (rank > (open ? MAX_OPEN_RANK : MAX_RANK))
    return fail(context, ast->location, "an %sarray has at most %d dimensions", open ? "open " : "",
                open ? MAX_OPEN_RANK : MAX_RANK)
        ->type;
  if (open && open < rank && (use == USE_MEMBER || use == USE_ITEM))
    return fail(context, ast->location, "in %s, an array's sizes must be all given or all open",
                use == USE_MEMBER ? "a struct" : "a stream's type")
        ->type;
  return type;
}

static const Type *resolve_kind(Context *context, const AstType *ast, TypeUse use) {
  switch (ast->kind) {
  case AST_VOID:
    if (use == USE_RESULT || use == USE_ITEM)
      return type_void();
    return fail(context, ast->location, "a value cannot have type void")->type;
  case AST_AUTO:
    return fail(context, ast->location,
                "'auto' can only stand alone, before a variable with a value")
        ->type;
  case AST_BIT:
    return type_bit();
  case AST_NUMBER:
    return type_number(ast->number.scalar, ast->number.lanes);
  case AST_COMPLEX:
    return type_complex();
  case AST_PORTAL:
    return resolve_portal(context, ast);
  case AST_NAMED:
    return resolve_named(context, ast);
  case AST_DERIVED:
    return resolve_derived(context, ast);
  case AST_ARRAY:
    return resolve_array(context, ast, use);
  }
  return type_error();
}

const Type *resolve_type(Context *context, const AstType *ast, TypeUse use) {
  const Type *type = resolve_kind(context, ast, use);
  if (use != USE_VARIABLE && (type->kind == TYPE_STRING || portal_receiver(context->checker, type)))
    return fail(context, ast->location, "only a variable or a stream's parameter can be a %s",
                type->kind == TYPE_STRING ? "String" : "portal")
        ->type;
  return type->kind == TYPE_ERROR ? poison(context)->type : type;
}

bool resolve_types(Context *context, AstTypeList asts, TypeList *types) {
  bool is_valid = true;
  FOR_EACH(ast, asts) {
    const Type *type = resolve_type(context, ast, USE_VALUE);
    is_valid &= type->kind != TYPE_ERROR;
    APPEND(context->arena, *types, type);
  }
  return is_valid;
}

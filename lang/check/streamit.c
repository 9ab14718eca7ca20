#include "lang/check/streamit.h"

#include "lang/check/construct.h"
#include "lang/check/library.h"

const AstType *signature_type(Arena *arena, const AstType *type) {
  if (type->kind != AST_ARRAY || !is_streamit(type->location))
    return type;
  AstType *open = arena_copy(arena, type, sizeof *type);
  open->array.sizes = (AstExprList){0};
  bool is_literal = true;
  FOR_EACH(size, type->array.sizes) {
    is_literal &= size && size->kind == AST_INTEGER;
    APPEND(arena, open->array.sizes, NULL);
  }
  return is_literal ? type : open;
}

static bool has_computed_size(const Type *type) {
  return type && type->kind == TYPE_ARRAY &&
         ((type->array.size && type->array.size->kind != EXPR_NUMBER) ||
          has_computed_size(type->array.element));
}

bool may_change_parameter(const StreamInstance *instance, const Variable *parameter) {
  const Stream *stream = &instance->stream;
  if (!is_streamit(stream->location) || parameter->type->kind == TYPE_STRING)
    return false;
  // A composite's types are worked out before its body could make the copy.
  if (stream->kind != STREAM_FILTER &&
      (has_computed_size(stream->input) || has_computed_size(stream->output)))
    return false;
  return instance->enclosing || parameter->type->kind != TYPE_NUMBER;
}

// The code that is already checked points at `parameter`, so that is what becomes the copy.
void thaw_parameter(Arena *arena, StreamInstance *instance, Variable *parameter) {
  Stream *stream = &instance->stream;
  Variable *argument = arena_copy(arena, parameter, sizeof *parameter);
  stream->parameters.items[argument->slot] = argument;
  parameter->initial = NULL;
  parameter->type = type_portable(arena, parameter->type);
  if (stream->kind == STREAM_FILTER) {
    parameter->storage = STORAGE_FIELD;
    parameter->slot = stream->fields.count;
    APPEND(arena, stream->fields, parameter);
  } else {
    parameter->storage = STORAGE_LOCAL;
    parameter->slot = stream->setup->local_count++;
  }
  Context context = {.arena = arena};
  Expr *value = make_leaf(&context, EXPR_VARIABLE, argument->type, argument->location);
  value->variable = argument;
  prepend(&context, stream->setup, make_declaration(&context, parameter, value));
}

static int64_t literal_length(const Type *type) {
  const Expr *size = type->kind == TYPE_ARRAY ? type->array.size : NULL;
  return size && size->kind == EXPR_NUMBER ? size->number.integer : -1;
}

Stmt *assign_to_longer(Context *context, Expr *target, Expr *value) {
  Location location = target->location;
  int64_t length = literal_length(value->type);
  if (!is_streamit(location) || length < 0 || length >= literal_length(target->type))
    return NULL;
  Expr *call = call_library_for(context, "assign_first_", value->type->array.element,
                                OPERANDS(context, target, value), location);
  return make_stmt(context, (Stmt){STMT_EVALUATE, location, .value = call});
}

bool hides_float_in_call(const AstExpr *ast) {
  if (ast->kind == AST_BINARY)
    return hides_float_in_call(ast->binary.left) || hides_float_in_call(ast->binary.right);
  if (ast->kind == AST_UNARY)
    return hides_float_in_call(ast->unary.operand);
  return ast->kind == AST_CALL && ast->call.arguments.count > 0 && is_streamit(ast->location);
}

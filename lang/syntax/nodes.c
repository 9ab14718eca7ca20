#include "lang/syntax/nodes.h"

#include <string.h>

enum { MAX_EXPRESSION_DEPTH = 1000 };

typedef struct BinaryInfo {
  const char *spelling;
  Operator op;
  int streamit_level; // higher binds tighter; the grammar itself uses C's levels
} BinaryInfo;

static const BinaryInfo binaries[] = {
    {"||", OP_OR, 1},
    {"&&", OP_AND, 2},
    {"|", OP_OR, 3},
    {"&", OP_AND, 3},
    {"^", OP_XOR, 3},
    {"==", OP_EQUAL, 4},
    {"!=", OP_NOT_EQUAL, 4},
    {"<", OP_LESS, 5},
    {"<=", OP_LESS_EQUAL, 5},
    {">", OP_GREATER, 5},
    {">=", OP_GREATER_EQUAL, 5},
    {"+", OP_ADD, 6},
    {"-", OP_SUBTRACT, 6},
    {"*", OP_MULTIPLY, 7},
    {"/", OP_DIVIDE, 7},
    {"%", OP_REMAINDER, 7},
    {"<<", OP_SHIFT_LEFT, 7},
    {">>", OP_SHIFT_RIGHT, 7},
};

static const BinaryInfo *binary_info(const char *spelling) {
  const BinaryInfo *info = binaries;
  while (strcmp(info->spelling, spelling) != 0)
    info++;
  return info;
}

Location span(Location first, Location last) {
  first.length = last.offset + last.length - first.offset;
  return first;
}

Name name_of(const Token *token) {
  return (Name){token->text, token->location};
}

void report_too_deep(Parser *parser, Location location) {
  if (parser->is_too_deep)
    return;
  parser->is_too_deep = true;
  report_error(parser->diagnostics, location, "this is nested or chained too deeply");
  report_hint(parser->diagnostics, "give some of its parts to variables or functions");
}

static int deeper(int depth, const AstExpr *child) {
  return child && child->depth > depth ? child->depth : depth;
}

static int deepest(AstExprList children) {
  int depth = 0;
  FOR_EACH(child, children)
    depth = deeper(depth, child);
  return depth;
}

static int deeper_type(int depth, const AstType *type) {
  return type->depth > depth ? type->depth : depth;
}

static int deepest_argument(AstCall call) {
  int depth = 0;
  FOR_EACH(type, call.types)
    depth = deeper_type(depth, type);
  FOR_EACH(argument, call.arguments)
    depth = deeper(depth, argument.value);
  return depth;
}

static int deepest_child(const AstExpr *expr) {
  switch (expr->kind) {
  case AST_UNARY:
    return expr->unary.operand->depth;
  case AST_INCREMENT:
    return expr->increment.target->depth;
  case AST_BINARY:
  case AST_LOGICAL:
    return deeper(expr->binary.left->depth, expr->binary.right);
  case AST_CONDITIONAL:
    return deeper(deeper(expr->conditional.condition->depth, expr->conditional.then),
                  expr->conditional.otherwise);
  case AST_CAST:
    return deeper_type(expr->cast.operand->depth, expr->cast.type);
  case AST_CONSTRUCTOR:
    return deeper_type(deepest(expr->constructor.lanes), expr->constructor.type);
  case AST_CALL:
  case AST_TYPE_CONSTANT:
    return deepest_argument(expr->call);
  case AST_METHOD:
    return deeper(deepest_argument(expr->method.call), expr->method.object);
  case AST_INDEX:
    return deeper(expr->index.object->depth, expr->index.subscript);
  case AST_MEMBER:
    return expr->member.object->depth;
  case AST_BRACES:
  case AST_DYNAMIC_RATE:
    return deepest(expr->list);
  default:
    return 0;
  }
}

AstType *type_node(Parser *parser, AstType type) {
  if (type.kind == AST_DERIVED)
    type.depth = type.derived.argument->depth + 1;
  return arena_copy(parser->arena, &type, sizeof type);
}

AstExpr *expr_node(Parser *parser, AstExpr expr) {
  expr.depth = deepest_child(&expr) + 1;
  if (expr.depth > MAX_EXPRESSION_DEPTH)
    report_too_deep(parser, expr.location);
  return arena_copy(parser->arena, &expr, sizeof expr);
}

AstStmt *stmt_node(Parser *parser, AstStmt stmt) {
  return arena_copy(parser->arena, &stmt, sizeof stmt);
}

AstDeclaration *declaration_node(Parser *parser, AstDeclaration declaration) {
  return arena_copy(parser->arena, &declaration, sizeof declaration);
}

AstStream *stream_node(Parser *parser, AstStream stream) {
  return arena_copy(parser->arena, &stream, sizeof stream);
}

AstType *array_node(Parser *parser, AstType *type, AstExpr *size, const Token *bracket) {
  if (type->kind != AST_ARRAY)
    type =
        type_node(parser, (AstType){AST_ARRAY, type->location, type->depth, .array.element = type});
  APPEND(parser->arena, type->array.sizes, size);
  type->depth = deeper(type->depth, size);
  type->location = span(type->location, bracket->location);
  return type;
}

// Reports an operand that StreamIt would not have kept together, as it binds below `least_level`.
static void check_grouping(Parser *parser, const Token *symbol, const AstExpr *operand,
                           int least_level) {
  if (operand->kind != AST_BINARY || operand->is_parenthesised)
    return;
  const char *inner = operand->binary.operation.spelling;
  if (binary_info(inner)->streamit_level >= least_level)
    return;
  report_error(parser->diagnostics, symbol->location,
               "StreamIt and C group '%s' and '%s' differently", symbol->text, inner);
  report_hint(parser->diagnostics, "add parentheses to say which comes first");
}

AstExpr *binary_node(Parser *parser, AstExpr *left, const Token *symbol, AstExpr *right) {
  const BinaryInfo *info = binary_info(symbol->text);
  check_grouping(parser, symbol, left, info->streamit_level);
  check_grouping(parser, symbol, right, info->streamit_level + 1);
  bool is_logical = symbol->kind == TOKEN_AND || symbol->kind == TOKEN_OR;
  AstOperator operation = {info->op, info->spelling, symbol->location};
  return expr_node(parser, (AstExpr){is_logical ? AST_LOGICAL : AST_BINARY, symbol->location,
                                     .binary = {operation, left, right}});
}

AstExpr *increment_node(Parser *parser, AstExpr *target, const Token *symbol, bool is_postfix) {
  Location location = is_postfix ? span(target->location, symbol->location)
                                 : span(symbol->location, target->location);
  int step = symbol->kind == TOKEN_INCREMENT ? 1 : -1;
  return expr_node(parser,
                   (AstExpr){AST_INCREMENT, location, .increment = {target, step, is_postfix}});
}

AstExpr *call_node(Parser *parser, AstCall call, const Token *parenthesis) {
  APPEND(parser->arena, parser->callees, call.name);
  return expr_node(
      parser, (AstExpr){AST_CALL, span(call.name.location, parenthesis->location), .call = call});
}

AstExpr *method_node(Parser *parser, AstExpr *object, AstCall call, const Token *parenthesis) {
  Location location = span(object->location, parenthesis->location);
  if (object->kind == AST_NAME)
    APPEND(parser->arena, parser->callees,
           (Name){arena_format(parser->arena, "%s.%s", object->name, call.name.text), location});
  return expr_node(parser, (AstExpr){AST_METHOD, location, .method = {object, call}});
}

AstStmt *assign_node(Parser *parser, AstExpr *target, const Token *symbol, AstExpr *value) {
  AstStmt stmt = {AST_ASSIGN, target->location, .assign = {.target = target, .value = value}};
  if (symbol->kind == TOKEN_COMPOUND_ASSIGN) {
    const char *spelling = arena_string(parser->arena, symbol->text, strlen(symbol->text) - 1);
    stmt.assign.is_compound = true;
    stmt.assign.operation =
        (AstOperator){binary_info(spelling)->op, symbol->text, symbol->location};
  }
  return stmt_node(parser, stmt);
}

AstDeclaration *function_node(Parser *parser, AstDeclarationKind kind, AstFunction function) {
  leave_generics(parser, function.generics);

  AstFunction *copy = arena_copy(parser->arena, &function, sizeof function);
  return declaration_node(parser, (AstDeclaration){kind, function.name, .function = copy});
}

void enter_generics(Parser *parser, NameList generics) {
  FOR_EACH(name, generics)
    APPEND(parser->arena, parser->generics, name);
}

void leave_generics(Parser *parser, NameList generics) {
  // Recovery from an error may have emptied the list already.
  int left = parser->generics.count - generics.count;
  parser->generics.count = left > 0 ? left : 0;
}

void set_rate(Parser *parser, AstRates *rates, const Token *keyword, AstExpr *rate) {
  AstExpr **slot = keyword->kind == TOKEN_PEEK  ? &rates->peek
                   : keyword->kind == TOKEN_POP ? &rates->pop
                                                : &rates->push;
  if (*slot && !keyword->location.source->is_streamit) // where the last one counts
    report_error(parser->diagnostics, keyword->location, "the %s rate is given twice",
                 keyword->text);
  *slot = rate;
}

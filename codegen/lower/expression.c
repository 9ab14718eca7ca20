// Expressions.
#include "codegen/lower/lowering.h"

static const Place *variable_place(Lowering *lowering, const Variable *variable) {
  switch (variable->storage) {
  case STORAGE_LOCAL:
    return lowering->frame->locals[variable->slot];
  case STORAGE_PARAMETER:
    return lowering->scope->parameters[variable->slot];
  case STORAGE_FIELD:
    return lowering->scope->fields[variable->slot];
  default:
    if (!lowering->statics[variable->slot])
      lowering->statics[variable->slot] = place_of_constant(
          lowering, lowering->module->graph->statics[variable->slot], variable->name);
    return lowering->statics[variable->slot];
  }
}

static const Place *redirected(const Lowering *lowering, const Place *place) {
  const Place *found = NULL;
  for (const Redirection *at = lowering->redirections; at && !found; at = at->next)
    if (place_equal(at->from, place))
      found = at->to;
  // An inner forall redirects what an outer one has already redirected.
  return found ? redirected(lowering, found) : place;
}

static Lanes lower_operator(Lowering *lowering, const Expr *expr) {
  Values *values = lowering->values;
  Operator op = expr->operation.op;
  Lanes operands[3] = {0};
  FOR_EACH(operand, expr->operands) {
    int position = expr->operation.addend_first ? (operand_at + 2) % 3 : operand_at;
    operands[position] = lower_lanes(lowering, operand);
  }
  lowering->builder.location = expr->location;
  Scalar type = expr->type->number.scalar;
  Lanes result = {.count = expr->type->number.lanes};
  for (int lane = 0; lane < result.count; lane++) {
    Value *scalars[3] = {operands[0].at[lane], operands[1].at[lane], operands[2].at[lane]};
    if ((op == OP_DIVIDE || op == OP_REMAINDER) && !is_float(type))
      build_check(lowering,
                  value_binary(values, OP_NOT_EQUAL, scalars[1], value_integer(values, type, 0)),
                  "integer division by zero");
    result.at[lane] = value_apply(values, op, type, scalars);
  }
  return result;
}

static Lanes lower_vector(Lowering *lowering, const Expr *expr) {
  Lanes result = {.count = expr->type->number.lanes};
  for (int lane = 0; lane < result.count; lane++)
    result.at[lane] = lane < expr->operands.count
                          ? lower_scalar(lowering, expr->operands.items[lane])
                          : result.at[0];
  return result;
}

static Value *lower_quantifier(Lowering *lowering, const Expr *expr) {
  Lanes lanes = lower_lanes(lowering, expr->operands.items[0]);
  Value *result = lanes.at[0];
  for (int lane = 1; lane < lanes.count; lane++)
    result = value_binary(lowering->values, expr->kind == EXPR_ANY ? OP_OR : OP_AND, result,
                          lanes.at[lane]);
  return result;
}

static Value *lower_increment(Lowering *lowering, const Expr *expr) {
  const Place *place = lower_place(lowering, expr->operands.items[0]);
  Value *before = place_read(lowering, place).at[0];
  Value *after = value_binary(lowering->values, OP_ADD, before,
                              value_integer(lowering->values, before->type, expr->increment.step));
  place_write(lowering, place, (Lanes){1, {after}});
  return expr->increment.gives_old_value ? before : after;
}

// Such an expression can be evaluated where it is not chosen, since that does nothing.
static bool is_name(const Expr *expr, const Type *type) {
  if (type->kind == TYPE_ARRAY && expr->type->array.edge != type->array.edge)
    return false;
  while (expr->kind == EXPR_MEMBER)
    expr = expr->operands.items[0];
  return expr->kind == EXPR_VARIABLE;
}

static const Place *lower_conditional(Lowering *lowering, const Expr *expr) {
  Value *condition = lower_scalar(lowering, expr->operands.items[0]);
  if (is_constant(condition))
    return lower_place(lowering, expr->operands.items[condition->number.integer ? 1 : 2]);
  Expr *const *operands = expr->operands.items;
  if (expr->type->kind != TYPE_NUMBER && lowering->forall_depth > 0 &&
      is_name(operands[1], expr->type) && is_name(operands[2], expr->type)) {
    Place *choice = NEW(lowering->arena, Place);
    *choice = (Place){.kind = PLACE_CHOICE, .type = expr->type};
    choice->selector = value_cast(lowering->values, SCALAR_INT, condition);
    APPEND(lowering->arena, choice->members, lower_place(lowering, operands[2]));
    APPEND(lowering->arena, choice->members, lower_place(lowering, operands[1]));
    return choice;
  }
  const Place *result = place_create(lowering, expr->type, "chosen", HOME_LOCAL);
  Builder outside = enter_if(&lowering->builder, condition);
  place_assign(lowering, result, lower_place(lowering, expr->operands.items[1]));
  enter_else(&lowering->builder, &outside);
  place_assign(lowering, result, lower_place(lowering, expr->operands.items[2]));
  lowering->builder = outside;
  return result;
}

typedef LIST(unsigned char) Bytes;

// Packs a brace initialiser if it holds nothing but literals.
static bool pack_literals(Arena *arena, const Expr *expr, Bytes *bytes) {
  if (expr->kind == EXPR_NUMBER) {
    unsigned char packed[sizeof(Number)];
    number_store(expr->type->number.scalar, packed, expr->number);
    for (int i = 0; i < scalar_info[expr->type->number.scalar].bytes; i++)
      APPEND(arena, *bytes, packed[i]);
    return true;
  }
  if (expr->kind != EXPR_ARRAY && expr->kind != EXPR_VECTOR)
    return false;
  int count = expr->kind == EXPR_VECTOR ? expr->type->number.lanes : expr->operands.count;
  for (int i = 0; i < count; i++)
    if (!pack_literals(arena, expr->operands.items[i % expr->operands.count], bytes))
      return false;
  return count > 0;
}

static const Place *lower_literal_array(Lowering *lowering, const Expr *expr) {
  Bytes bytes = {0};
  if (!pack_literals(lowering->arena, expr, &bytes))
    return NULL;
  Constant constant = {.type = expr->type, .elements = bytes.items};
  int64_t expected = type_bytes(lowering, type_element(expr->type));
  int dimension = 0;
  for (const Expr *row = expr; row->kind == EXPR_ARRAY; row = row->operands.items[0]) {
    constant.sizes[dimension++] = row->operands.count;
    expected *= row->operands.count;
  }
  return expected == bytes.count ? place_of_constant(lowering, &constant, "table") : NULL;
}

static const Place *lower_array(Lowering *lowering, const Expr *expr) {
  const Place *literal = lower_literal_array(lowering, expr);
  if (literal)
    return literal;
  Place *rows = NEW(lowering->arena, Place);
  *rows = (Place){.kind = PLACE_GROUP, .type = expr->type};
  FOR_EACH(operand, expr->operands)
    APPEND(lowering->arena, rows->members,
           place_copy(lowering, lower_place(lowering, operand), operand->type, "row"));
  if (!type_is_plain(type_element(expr->type)))
    return rows;
  const Place *array = place_create(lowering, expr->type, "list", HOME_LOCAL);
  Value *sizes[MAX_IR_RANK] = {0};
  for (int i = 0; i < type_rank(expr->type); i++)
    sizes[i] = place_size(lowering, rows, i);
  holder_resize(lowering, array->holder, sizes)->is_overwritten = true;
  FOR_EACH(row, rows->members) {
    Value *index = value_int(lowering->values, row_at);
    place_assign(lowering, place_index(lowering, array, index, (Location){0}), row);
  }
  return array;
}

static void set_padding(Lowering *lowering, const Place *view, const Place *padding) {
  if (view->padding)
    place_assign(lowering, view->padding, padding);
  for (int i = 0; view->kind == PLACE_CHOICE && i < view->members.count; i++)
    set_padding(lowering, view->members.items[i], padding);
}

static const Place *lower_view(Lowering *lowering, const Expr *expr) {
  const Place *view =
      place_copy(lowering, lower_place(lowering, expr->operands.items[0]), expr->type, "view");
  if (expr->type->array.edge == EDGE_PADDED)
    set_padding(lowering, view, lower_place(lowering, expr->operands.items[1]));
  return view;
}

static const Place *scalar_place(Lowering *lowering, const Expr *expr, Value *value) {
  return place_of_values(lowering, expr->type, (Lanes){1, {value}});
}

static const char *name_of(Arena *arena, const Expr *expr) {
  if (expr->kind == EXPR_VARIABLE)
    return expr->variable->name;
  if (expr->kind == EXPR_VIEW)
    return name_of(arena, expr->operands.items[0]);
  if (expr->kind != EXPR_MEMBER)
    return expr->kind == EXPR_PEEK || expr->kind == EXPR_POP ? "input" : "array";
  const Expr *owner = expr->operands.items[0];
  return arena_format(arena, "%s.%s", name_of(arena, owner),
                      owner->type->structure.members.items[expr->member].name);
}

static const Place *lower_subscript(Lowering *lowering, const Expr *expr) {
  const Place *whole = lower_place(lowering, expr->operands.items[0]);
  if (place_is_whole_array(whole)) {
    Place *named = arena_copy(lowering->arena, whole, sizeof *whole);
    named->name = name_of(lowering->arena, expr->operands.items[0]);
    whole = named;
  }
  Value *index = lower_scalar(lowering, expr->operands.items[1]);
  return place_index(lowering, whole, index, expr->location);
}

static const Place *lower_by_kind(Lowering *lowering, const Expr *expr) {
  Expr *const *operands = expr->operands.items;
  switch (expr->kind) {
  case EXPR_NUMBER:
    return scalar_place(lowering, expr,
                        value_constant(lowering->values, expr->type->number.scalar, expr->number));
  case EXPR_VARIABLE:
    return redirected(lowering, variable_place(lowering, expr->variable));
  case EXPR_TARGET:
    return lowering->target;
  case EXPR_INDEX:
    return lower_subscript(lowering, expr);
  case EXPR_MEMBER:
    return redirected(lowering,
                      place_member(lowering, lower_place(lowering, operands[0]), expr->member));
  case EXPR_SIZE:
    return scalar_place(lowering, expr,
                        place_size(lowering, lower_place(lowering, operands[0]), expr->dimension));
  case EXPR_OPERATOR:
    return place_of_values(lowering, expr->type, lower_operator(lowering, expr));
  case EXPR_CONDITIONAL:
    return lower_conditional(lowering, expr);
  case EXPR_VECTOR:
    return place_of_values(lowering, expr->type, lower_vector(lowering, expr));
  case EXPR_ANY:
  case EXPR_ALL:
    return scalar_place(lowering, expr, lower_quantifier(lowering, expr));
  case EXPR_ARRAY:
    return lower_array(lowering, expr);
  case EXPR_VIEW:
    return lower_view(lowering, expr);
  case EXPR_INCREMENT:
    return scalar_place(lowering, expr, lower_increment(lowering, expr));
  case EXPR_CALL:
    return lower_call(lowering, expr);
  case EXPR_PEEK:
    return tape_peek(lowering, lower_scalar(lowering, operands[0]));
  case EXPR_POP:
    return tape_pop(lowering);
  case EXPR_STRING:
    return place_of_text(lowering, expr->string);
  case EXPR_JOIN:
    return lower_join(lowering, expr);
  case EXPR_REMAINING:
    return scalar_place(lowering, expr, tape_remaining(lowering));
  case EXPR_INPUT_RATE:
    return scalar_place(lowering, expr, lower_input_rate(lowering));
  default: // a new portal: the graph has its routes by now, so any number will do
    return scalar_place(lowering, expr, value_int(lowering->values, 1));
  }
}

const Place *lower_place(Lowering *lowering, const Expr *expr) {
  Location outer = lowering->builder.location;
  if (expr->location.source)
    lowering->builder.location = expr->location;
  const Place *place = lower_by_kind(lowering, expr);
  lowering->builder.location = outer;
  return place;
}

Lanes lower_lanes(Lowering *lowering, const Expr *expr) {
  return place_read(lowering, lower_place(lowering, expr));
}

Value *lower_scalar(Lowering *lowering, const Expr *expr) {
  return lower_lanes(lowering, expr).at[0];
}

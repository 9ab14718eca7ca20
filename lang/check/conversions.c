#include "lang/check/conversions.h"

#include "lang/check/complex.h"
#include "lang/check/construct.h"

bool is_boolean(const Type *type) {
  return type->kind == TYPE_NUMBER && type->number.scalar == SCALAR_BOOLEAN;
}

// ---- Constants ----

// Where a node only chooses among or gathers its operands: the first that can become its value.
// Returns -1 for any other node.
static int first_alternative(const Expr *expr) {
  if (expr->kind == EXPR_CONDITIONAL || is_operator(expr, OP_SELECT))
    return 1;
  return expr->kind == EXPR_VECTOR ? 0 : -1;
}

// Whether it is a literal, or a choice among literals, whose type is not settled.
static bool is_flexible(const Expr *expr) {
  int first = first_alternative(expr);
  if (first < 0)
    return expr->literal.is_flexible;
  for (int i = first; i < expr->operands.count; i++) {
    if (!is_flexible(expr->operands.items[i]))
      return false;
  }
  return true;
}

static double real_value(const Expr *constant) {
  if (constant->literal.is_flexible && type_is_float(constant->type))
    return constant->literal.exact;
  return number_convert(OP_CAST, constant->type->number.scalar, SCALAR_DOUBLE, constant->number)
      .real;
}

static bool number_fits(const Expr *constant, Scalar to) {
  Scalar from = constant->type->number.scalar;
  Number converted = number_convert(OP_CAST, from, to, constant->number);
  if (scalar_info[from].is_float)
    return number_convert(OP_CAST, to, SCALAR_DOUBLE, converted).real == real_value(constant);
  return converted.integer == constant->number.integer &&
         (converted.integer >= 0 || scalar_info[from].is_signed == scalar_info[to].is_signed);
}

// Whether it is a constant that `to` holds, or a choice among such.
static bool constant_fits(const Expr *expr, Scalar to) {
  int first = first_alternative(expr);
  if (first < 0)
    return expr->kind == EXPR_NUMBER && number_fits(expr, to);
  for (int i = first; i < expr->operands.count; i++) {
    if (!constant_fits(expr->operands.items[i], to))
      return false;
  }
  return true;
}

bool literal_fits(const Expr *value, Scalar scalar) {
  return is_flexible(value) && !type_is_float(value->type) && scalar != SCALAR_BOOLEAN &&
         (scalar_info[scalar].is_float || constant_fits(value, scalar));
}

// Copies something flexible, giving each literal in it the type `to`.
static Expr *retype(Context *context, const Expr *expr, Scalar to, bool stays_flexible) {
  Expr *copy = arena_copy(context->arena, expr, sizeof *expr);
  copy->type = type_number(to, expr->type->number.lanes);
  int first = first_alternative(expr);
  if (first < 0) {
    copy->literal.is_flexible = stays_flexible;
    copy->literal.exact = real_value(expr);
    copy->number = to == SCALAR_DOUBLE
                       ? number_from_double(to, copy->literal.exact)
                       : number_convert(OP_CAST, expr->type->number.scalar, to, expr->number);
    return copy;
  }
  copy->operands = copy_operands(context, expr->operands.items, expr->operands.count);
  for (int i = first; i < copy->operands.count; i++)
    copy->operands.items[i] = retype(context, expr->operands.items[i], to, stays_flexible);
  return copy;
}

// ---- Common types ----

Scalar promoted(Scalar scalar) {
  return scalar < SCALAR_INT ? SCALAR_INT : scalar;
}

static bool holds_all_of(Scalar wide, Scalar narrow) {
  return wide == narrow || narrow == SCALAR_BOOLEAN ||
         (scalar_info[wide].bytes > scalar_info[narrow].bytes &&
          (scalar_info[wide].is_signed || !scalar_info[narrow].is_signed));
}

// Scalars are listed in the order of C's conversions, so the later one wins.
static Scalar combine(Scalar one, Scalar other) {
  Scalar later = one > other ? one : other;
  Scalar earlier = one > other ? other : one;
  return holds_all_of(later, earlier) ? later : promoted(later);
}

Scalar common_scalar(ExprList operands) {
  Scalar scalar = SCALAR_BOOLEAN;
  FOR_EACH(operand, operands) {
    if (!is_flexible(operand))
      scalar = combine(scalar, operand->type->number.scalar);
  }
  FOR_EACH(operand, operands) {
    if (!literal_fits(operand, scalar))
      scalar = combine(scalar, operand->type->number.scalar);
  }
  return scalar;
}

int common_lanes(Context *context, ExprList operands, const char *what, Location location) {
  if (any_poison(operands))
    return 0;
  const Type *widest = type_number(SCALAR_INT, 1);
  FOR_EACH(operand, operands) {
    const Type *type = operand->type;
    if (type->kind != TYPE_NUMBER) {
      fail(context, location, "'%s' works on numbers and vectors, not on %s", what,
           type_name(context->arena, type));
      if (type->kind == TYPE_ARRAY)
        report_hint(context->diagnostics, "use a forall to work on each element");
      return 0;
    }
    if (type_is_scalar(widest)) {
      widest = type;
    } else if (!type_is_scalar(type) && type->number.lanes != widest->number.lanes) {
      fail(context, location, "'%s' cannot mix %s and %s, whose numbers of lanes differ", what,
           type_name(context->arena, widest), type_name(context->arena, type));
      return 0;
    }
  }
  return widest->number.lanes;
}

// ---- Conversions ----

Expr *coerce(Context *context, Expr *value, Scalar scalar, int lanes) {
  if (value->type->number.scalar != scalar)
    value = is_flexible(value) ? retype(context, value, scalar, true)
                               : make_conversion(context, OP_CAST, value, scalar);
  return broadcast(context, value, lanes);
}

ExprList coerce_all(Context *context, ExprList values, Scalar scalar, int lanes) {
  ExprList coerced = {0};
  FOR_EACH(value, values)
    APPEND(context->arena, coerced, coerce(context, value, scalar, lanes));
  return coerced;
}

static bool narrows(const Type *from, const Type *to) {
  if (is_boolean(to))
    return !is_boolean(from);
  if (type_is_float(from) != type_is_float(to))
    return type_is_float(from);
  return !from->number.is_bit && !to->number.is_bit &&
         scalar_info[to->number.scalar].bytes < scalar_info[from->number.scalar].bytes;
}

static Expr *report_narrowing(Context *context, const Expr *value, const Type *to) {
  const char *name = type_name(context->arena, to);
  Expr *error = value->kind == EXPR_NUMBER
                    ? fail(context, value->location, "this constant does not fit in %s", name)
                    : fail(context, value->location, "converting %s to %s may change the value",
                           type_name(context->arena, value->type), name);
  if (is_boolean(to))
    report_hint(context->diagnostics, "compare it with 0, or use a cast");
  else if (type_is_float(to))
    report_hint(context->diagnostics, "use a cast, (%s)", name);
  else
    report_hint(context->diagnostics, "use a cast, (%s), or saturate<%s>()", name, name);
  return error;
}

static bool lanes_convert(const Type *from, const Type *to) {
  return from->kind == TYPE_NUMBER && to->kind == TYPE_NUMBER &&
         (from->number.lanes == 1 || from->number.lanes == to->number.lanes);
}

// Whether two arrays of one rank are certain to differ in size.
static bool sizes_differ(const Type *one, const Type *other) {
  for (; one->kind == TYPE_ARRAY; one = one->array.element, other = other->array.element) {
    const Expr *left = one->array.size;
    const Expr *right = other->array.size;
    if (left && right && left->kind == EXPR_NUMBER && right->kind == EXPR_NUMBER &&
        left->number.integer != right->number.integer)
      return true;
  }
  return false;
}

Expr *convert(Context *context, Expr *value, const Type *to) {
  const Type *from = value->type;
  if (is_poison(value) || to->kind == TYPE_ERROR)
    return poison(context);
  if (type_is_scalar(from) && type_is_complex(to))
    return real_to_complex(context, convert(context, value, type_number(SCALAR_FLOAT, 1)));
  if (lanes_convert(from, to)) {
    if (narrows(from, to) && !constant_fits(value, to->number.scalar))
      return report_narrowing(context, value, to);
    return coerce(context, value, to->number.scalar, to->number.lanes);
  }
  // StreamIt does not compare sizes; the destination takes those of the value.
  if (type_equal(from, to) && (!sizes_differ(from, to) || is_streamit(value->location)))
    return value;
  return fail(context, value->location, "expected %s, found %s", type_name(context->arena, to),
              type_name(context->arena, from));
}

Expr *convert_explicitly(Context *context, Operator op, Expr *value, const Type *to,
                         Location location) {
  const Type *from = value->type;
  if (is_poison(value) || to->kind == TYPE_ERROR)
    return poison(context);
  if (type_is_complex(to) && type_is_complex(from))
    return value;
  if (type_is_complex(to) && type_is_scalar(from))
    return real_to_complex(
        context, convert_explicitly(context, op, value, type_number(SCALAR_FLOAT, 1), location));
  if (!lanes_convert(from, to) || (op == OP_SATURATE && is_boolean(to))) {
    Expr *error = fail(context, location, "cannot convert %s to %s",
                       type_name(context->arena, from), type_name(context->arena, to));
    if (from->kind == TYPE_NUMBER && to->kind == TYPE_NUMBER && !is_boolean(to))
      report_hint(context->diagnostics, "a conversion keeps the lanes, as %s would",
                  type_name(context->arena, type_number(to->number.scalar, from->number.lanes)));
    return error;
  }
  if (type_is_float(to) || is_boolean(from))
    op = OP_CAST;
  if (is_flexible(value))
    value = retype(context, value, op == OP_CAST ? to->number.scalar : from->number.scalar, false);
  return broadcast(context, make_conversion(context, op, value, to->number.scalar),
                   to->number.lanes);
}

Expr *to_int(Context *context, Expr *value, const char *what) {
  const Type *type = value->type;
  if (is_poison(value))
    return value;
  if (type_is_scalar(type) && !type_is_float(type))
    return make_conversion(context, type->number.scalar > SCALAR_INT ? OP_SATURATE : OP_CAST, value,
                           SCALAR_INT);
  Expr *error = fail(context, value->location, "%s must be an integer, not %s", what,
                     type_name(context->arena, type));
  if (type_is_scalar(type))
    report_hint(context->diagnostics, "use a cast, (int)");
  return error;
}

Expr *to_condition(Context *context, Expr *value) {
  if (is_poison(value))
    return value;
  if (type_is_scalar(value->type))
    return make_conversion(context, OP_CAST, value, SCALAR_BOOLEAN);
  Expr *error = fail(context, value->location, "a condition must be a boolean or a number, not %s",
                     type_name(context->arena, value->type));
  if (value->type->kind == TYPE_NUMBER)
    report_hint(context->diagnostics, "any() or all() makes one boolean of a vector");
  return error;
}

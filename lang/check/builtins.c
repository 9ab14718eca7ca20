#include "lang/check/builtins.h"

#include "lang/check/calls.h"
#include "lang/check/complex.h"
#include "lang/check/construct.h"
#include "lang/check/conversions.h"
#include "lang/check/effects.h"
#include "lang/check/hidden.h"
#include "lang/check/library.h"
#include "lang/check/operators.h"
#include "lang/check/resolve.h"
#include "lang/check/tables.h"

#include <string.h>

// A call whose arguments are checked, and are as many as the built-in takes.
typedef struct Use {
  const Builtin *builtin;
  Location location;
  ExprList arguments;
  const Type *type; // its type argument
} Use;

struct Builtin {
  const char *name;
  int least, most; // arguments
  Expr *(*value)(Context *context, Use use);
  Stmt *(*statement)(Context *context, Use use);
  bool takes_type;
  union {
    Operator op;
    ExprKind kind;
    Edge edge;
    bool ends_line;
    Scalar scalar;
  };
};

// ---- Arithmetic ----

// Converts the arguments to their common type, or to `least` where theirs is below it.
static bool unify(Context *context, Use *use, Scalar least) {
  int lanes = common_lanes(context, use->arguments, use->builtin->name, use->location);
  if (!lanes)
    return false;
  Scalar scalar = common_scalar(use->arguments);
  scalar = scalar == SCALAR_BOOLEAN ? SCALAR_INT : scalar;
  use->arguments = coerce_all(context, use->arguments, scalar < least ? least : scalar, lanes);
  return true;
}

// StreamIt has these for floats only.
static Expr *common_type_operator(Context *context, Use use) {
  if (!unify(context, &use, is_streamit(use.location) ? SCALAR_FLOAT : SCALAR_CHAR))
    return poison(context);
  return make_operator(context, use.builtin->op, use.location, use.arguments);
}

static Expr *float_operator(Context *context, Use use) {
  if (!unify(context, &use, SCALAR_FLOAT))
    return poison(context);
  return make_operator(context, use.builtin->op, use.location, use.arguments);
}

static Expr *clamp_value(Context *context, Use use) {
  if (!unify(context, &use, SCALAR_CHAR))
    return poison(context);
  Expr **operands = use.arguments.items;
  Expr *raised =
      make_operator(context, OP_MAX, use.location, OPERANDS(context, operands[0], operands[1]));
  return make_operator(context, OP_MIN, use.location, OPERANDS(context, raised, operands[2]));
}

static Expr *round_value(Context *context, Use use) {
  if (!unify(context, &use, SCALAR_FLOAT))
    return poison(context);
  Expr *value = use.arguments.items[0];
  Scalar scalar = value->type->number.scalar;
  Expr *half = make_number(context, scalar, number_from_double(scalar, 0.5), use.location);
  half = broadcast(context, half, value->type->number.lanes);
  Expr *sum = make_operator(context, OP_ADD, use.location, OPERANDS(context, value, half));
  return make_operator(context, OP_FLOOR, use.location, OPERANDS(context, sum));
}

static Expr *saturate_value(Context *context, Use use) {
  return convert_explicitly(context, OP_SATURATE, use.arguments.items[0], use.type, use.location);
}

static Expr *reject_argument(Context *context, Use use, const char *wanted) {
  const Expr *argument = use.arguments.items[0];
  return fail(context, argument->location, "'%s' takes %s, not %s", use.builtin->name, wanted,
              type_name(context->arena, argument->type));
}

static Expr *to_bits(Context *context, Use use) {
  Expr *value = use.arguments.items[0];
  if (!type_is_float(value->type))
    return reject_argument(context, use, "a float or a double");
  return make_conversion(context, OP_BITS, value,
                         value->type->number.scalar == SCALAR_FLOAT ? SCALAR_UINT : SCALAR_ULONG);
}

static Expr *from_bits(Context *context, Use use) {
  Expr *value = use.arguments.items[0];
  const Type *type = value->type;
  if (type->kind != TYPE_NUMBER || type_is_float(type) || type->number.scalar < SCALAR_INT)
    return reject_argument(context, use, "an integer of 32 or 64 bits");
  bool is_single = type->number.scalar <= SCALAR_UINT || literal_fits(value, SCALAR_UINT);
  value = coerce(context, value, is_single ? SCALAR_UINT : SCALAR_ULONG, type->number.lanes);
  return make_conversion(context, OP_BITS, value, is_single ? SCALAR_FLOAT : SCALAR_DOUBLE);
}

static Expr *reduce_lanes(Context *context, Use use) {
  if (use.arguments.items[0]->type->kind != TYPE_NUMBER)
    return reject_argument(context, use, "a vector or a scalar");
  Expr *lanes = make_conversion(context, OP_CAST, use.arguments.items[0], SCALAR_BOOLEAN);
  return make_expr(context, use.builtin->kind, type_number(SCALAR_BOOLEAN, 1), use.location,
                   OPERANDS(context, lanes));
}

// ---- Views ----

static Expr *make_view(Context *context, Use use) {
  Expr *array = use.arguments.items[0];
  if (array->type->kind != TYPE_ARRAY)
    return reject_argument(context, use, "an array");
  // A padded view stays, as its padding may have an effect.
  if (array->kind == EXPR_VIEW && array->operands.count == 1)
    array = array->operands.items[0];
  ExprList operands = OPERANDS(context, array);
  if (use.builtin->edge == EDGE_PADDED)
    APPEND(context->arena, operands,
           convert(context, use.arguments.items[1], type_element(array->type)));
  if (any_poison(operands))
    return poison(context);
  const Type *type = type_with_edge(context->arena, array->type, use.builtin->edge);
  return make_expr(context, EXPR_VIEW, type, use.location, operands);
}

// ---- Tapes and state ----

// Whether a work block declares the rate that push, pop or peek draws on.
static bool has_rate(const Routine *routine, ExprKind kind, bool is_push) {
  const Work *work = routine->work;
  if (is_push)
    return work->push || work->push_is_dynamic;
  return work->pop || work->pop_is_dynamic || is_finish(routine) ||
         (kind == EXPR_PEEK && (work->peek || work->peek_is_dynamic));
}

// The type of the items that a push, pop or peek moves, or the error type if it may not be here.
static const Type *tape_type(Context *context, Use use) {
  const char *name = use.builtin->name;
  bool is_push = use.builtin->statement != NULL;
  if (context->role != ROLE_WORK && context->role != ROLE_HELPER)
    return fail(context, use.location,
                "'%s' can only be used in a filter's work, prework and helpers", name)
        ->type;
  const Stream *stream = &context->stream->stream;
  const Type *type = is_push ? stream->output : stream->input;
  if (type->kind == TYPE_VOID)
    return fail(context, use.location, "cannot %s, as this filter's %s is void", name,
                is_push ? "output" : "input")
        ->type;
  const Routine *routine = context->routine;
  if (routine->work && !has_rate(routine, use.builtin->kind, is_push)) {
    fail(context, use.location, "cannot %s, as this block has no %s rate", name, name);
    report_hint(context->diagnostics, "say how many items, as in '%s %s 1'", routine->function.name,
                name);
    return type_error();
  }
  context->routine->effects |= EFFECT_TAPE;
  return type;
}

static Expr *read_tape(Context *context, Use use) {
  const Type *type = tape_type(context, use);
  ExprList operands = {0};
  FOR_EACH(argument, use.arguments) {
    Expr *position = to_int(context, argument, "a peek's position");
    if (position->kind == EXPR_NUMBER && position->number.integer < 0 && !is_streamit(use.location))
      position = fail(context, position->location, "a peek's position cannot be negative");
    APPEND(context->arena, operands, position);
  }
  if (type->kind == TYPE_ERROR || any_poison(operands))
    return poison(context);
  return make_expr(context, use.builtin->kind, type, use.location, operands);
}

static Stmt *push_item(Context *context, Use use) {
  Expr *value = convert(context, use.arguments.items[0], tape_type(context, use));
  return make_stmt(context, (Stmt){STMT_PUSH, use.location, .value = value});
}

static Expr *remaining_items(Context *context, Use use) {
  if (context->role != ROLE_HELPER && !is_finish(context->routine)) {
    Expr *error =
        fail(context, use.location, "remaining() can only be used in finish and its helpers");
    if (context->role == ROLE_HEADER)
      report_hint(context->diagnostics, "for a rate that varies, write 'push *'");
    return error;
  }
  context->routine->effects |= EFFECT_REMAINING;
  return make_leaf(context, EXPR_REMAINING, type_number(SCALAR_INT, 1), use.location);
}

static Expr *input_rate(Context *context, Use use) {
  return make_leaf(context, EXPR_INPUT_RATE, type_number(SCALAR_FLOAT, 1), use.location);
}

static Expr *random_value(Context *context, Use use) {
  return use_random(context, use.location);
}

static Expr *firing_number(Context *context, Use use) {
  return use_iter(context, use.location);
}

// ---- Text ----

static Expr *table_in_file(Context *context, Use use) {
  return read_table(context, use.arguments.items[0], use.arguments.items[1], use.builtin->scalar,
                    use.location);
}

// StreamIt accepts any value, though it prints nothing of use for these.
static Stmt *print_aggregate(Context *context, Use use) {
  Expr *value = use.arguments.items[0];
  const char *text = "";
  if (type_is_complex(value->type)) {
    value = call_library(context, "print_complex_", use.arguments, use.location);
  } else {
    text = type_name(context->arena, value->type);
    report_warning(context->diagnostics, value->location, "this prints only its type, %s", text);
  }
  Stmt print = {STMT_PRINT, use.location,
                .print = {make_string(context, text, use.location), use.builtin->ends_line}};
  Stmt *block = make_stmt(context, (Stmt){.kind = STMT_BLOCK, .location = use.location});
  APPEND(context->arena, block->block,
         make_stmt(context, (Stmt){STMT_EVALUATE, use.location, .value = value}));
  APPEND(context->arena, block->block, make_stmt(context, print));
  return block;
}

static Stmt *print_text(Context *context, Use use) {
  Expr *value = use.arguments.count ? use.arguments.items[0] : NULL;
  if (value && value->type->kind != TYPE_STRING &&
      (value->type->kind != TYPE_NUMBER || value->type->number.lanes > 1)) {
    if (is_streamit(use.location))
      return print_aggregate(context, use);
    reject_argument(context, use, "a scalar or a string");
    report_hint(context->diagnostics, "print its parts, joined with strings by '+'");
  }
  return make_stmt(context,
                   (Stmt){STMT_PRINT, use.location, .print = {value, use.builtin->ends_line}});
}

static Stmt *assert_condition(Context *context, Use use) {
  Expr *condition = to_condition(context, use.arguments.items[0]);
  const char *message = "an assertion failed";
  if (use.arguments.count == 2 && use.arguments.items[1]->kind == EXPR_STRING)
    message = use.arguments.items[1]->string;
  else if (use.arguments.count == 2)
    fail(context, use.arguments.items[1]->location,
         "an assert's message must be one string literal");
  return make_stmt(context, (Stmt){STMT_ASSERT, use.location, .assertion = {condition, message}});
}

// ---- The table ----

static const Builtin builtins[] = {
    {"abs", 1, 1, common_type_operator, .op = OP_ABS},
    {"min", 2, 2, common_type_operator, .op = OP_MIN},
    {"max", 2, 2, common_type_operator, .op = OP_MAX},
    {"clamp", 3, 3, .value = clamp_value},
    {"sqrt", 1, 1, float_operator, .op = OP_SQRT},
    {"floor", 1, 1, float_operator, .op = OP_FLOOR},
    {"ceil", 1, 1, float_operator, .op = OP_CEIL},
    {"rint", 1, 1, float_operator, .op = OP_RINT},
    {"fma", 3, 3, float_operator, .op = OP_FMA},
    {"round", 1, 1, .value = round_value},
    {"saturate", 1, 1, saturate_value, .takes_type = true},
    {"bits", 1, 1, .value = to_bits},
    {"from_bits", 1, 1, .value = from_bits},
    {"any", 1, 1, reduce_lanes, .kind = EXPR_ANY},
    {"all", 1, 1, reduce_lanes, .kind = EXPR_ALL},
    {"clamped", 1, 1, make_view, .edge = EDGE_CLAMPED},
    {"mirrored", 1, 1, make_view, .edge = EDGE_MIRRORED},
    {"wrapped", 1, 1, make_view, .edge = EDGE_WRAPPED},
    {"padded", 2, 2, make_view, .edge = EDGE_PADDED},
    {"pop", 0, 0, read_tape, .kind = EXPR_POP},
    {"peek", 1, 1, read_tape, .kind = EXPR_PEEK},
    {"push", 1, 1, .statement = push_item},
    {"random", 0, 0, .value = random_value},
    {"iter", 0, 0, .value = firing_number},
    {"print", 1, 1, .statement = print_text},
    {"println", 0, 1, .statement = print_text, .ends_line = true},
    {"assert", 1, 2, .statement = assert_condition},
    {"remaining", 0, 0, .value = remaining_items},
    {"input_rate", 0, 0, .value = input_rate},
    {"init_array_1D_float", 2, 2, table_in_file, .scalar = SCALAR_FLOAT},
    {"init_array_1D_int", 2, 2, table_in_file, .scalar = SCALAR_INT},
};

enum { BUILTIN_COUNT = sizeof builtins / sizeof *builtins };

const Builtin *find_builtin(const char *name) {
  for (int i = 0; i < BUILTIN_COUNT; i++) {
    if (strcmp(builtins[i].name, name) == 0)
      return &builtins[i];
  }
  return NULL;
}

void suggest_builtins(Suggestion *suggestion) {
  for (int i = 0; i < BUILTIN_COUNT; i++)
    suggest(suggestion, builtins[i].name);
}

// Returns false after reporting errors.
static bool check_use(Context *context, const Builtin *builtin, const AstExpr *ast, Use *use) {
  const AstCall *call = &ast->call;
  *use = (Use){.builtin = builtin, .location = ast->location};
  use->arguments = check_arguments(context, call);
  FOR_EACH(argument, call->arguments) {
    if (argument.name.text) {
      fail(context, argument.name.location, "the arguments of '%s' have no names", builtin->name);
      return false;
    }
  }
  int count = call->arguments.count;
  if (count < builtin->least || count > builtin->most) {
    report_argument_count(context, call, count < builtin->least ? builtin->least : builtin->most);
    return false;
  }
  if (call->types.count != builtin->takes_type) {
    fail(context, call->name.location,
         builtin->takes_type ? "'%s' needs one type, between < and >" : "'%s' is not generic",
         builtin->name);
    return false;
  }
  if (builtin->takes_type)
    use->type = resolve_type(context, call->types.items[0], USE_VALUE);
  return !any_poison(use->arguments);
}

static Expr *value_of(Context *context, Use use) {
  Expr *of_complex = complex_function(context, use.builtin->name, use.arguments, use.location);
  return of_complex ? of_complex : use.builtin->value(context, use);
}

Expr *check_builtin(Context *context, const Builtin *builtin, const AstExpr *call) {
  Use use;
  if (!check_use(context, builtin, call, &use))
    return poison(context);
  if (!builtin->value)
    return fail(context, call->location, "'%s' gives no value", builtin->name);
  return value_of(context, use);
}

Stmt *check_builtin_statement(Context *context, const Builtin *builtin, const AstExpr *call) {
  Use use;
  if (!check_use(context, builtin, call, &use))
    return NULL;
  if (builtin->statement)
    return builtin->statement(context, use);
  return make_stmt(context, (Stmt){STMT_EVALUATE, call->location, .value = value_of(context, use)});
}

Expr *check_type_constant(Context *context, const AstExpr *ast) {
  const char *name = ast->call.name.text;
  bool is_lanes = strcmp(name, "lanes") == 0;
  if (!is_lanes && strcmp(name, "white") != 0) {
    Expr *error = fail(context, ast->location, "'%s<...>' is not a value", name);
    report_hint(context->diagnostics,
                "the constants of a type are lanes<T> and white<T>; a call needs parentheses");
    return error;
  }
  const Type *type = resolve_type(context, ast->call.types.items[0], USE_VALUE);
  if (type->kind == TYPE_ERROR)
    return poison(context);
  if (type->kind != TYPE_NUMBER || ast->call.types.count > 1)
    return fail(context, ast->location, "%s<> needs one number or vector type", name);
  context->type_constants++;
  if (is_lanes)
    return integer_literal(context, type->number.lanes, false, ast->location);
  Scalar scalar = type->number.scalar;
  if (type_is_float(type) || is_boolean(type) || type->number.is_bit)
    return make_integer(context, scalar, 1, ast->location);
  return make_number(context, scalar, number_identity(OP_MIN, scalar),
                     ast->location); // the greatest
}

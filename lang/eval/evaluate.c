// Expressions. Scalars, which are most of the work, have a route of their own that builds no Value.
#include "lang/check/types.h"
#include "lang/eval/native.h"
#include "lang/eval/path.h"
#include "lang/eval/text.h"

#include <assert.h>
#include <string.h>

// Keeps a rare case's large frame out of the functions that every expression goes through.
#define APART __attribute__((noinline))

enum { MAX_OPERANDS = 3, MAX_STRING_BYTES = 1 << 24 };

APART static Number scalar_operator(Machine *machine, const Expr *expr);

static const Expr *operand(const Expr *expr, int index) {
  return expr->operands.items[index];
}

static inline Number scalar_operand(Machine *machine, const Expr *expr, int index) {
  const Expr *inner = operand(expr, index);
  return inner->kind == EXPR_OPERATOR ? scalar_operator(machine, inner)
                                      : evaluate_leaf(machine, inner);
}

// Computes one lane of an EXPR_OPERATOR.
static inline Number operate(Machine *machine, const Expr *expr, const Number *operands) {
  Operator op = expr->operation.op;
  Scalar type = operand(expr, expr->operands.count - 1)->type->number.scalar;
  if (op == OP_CAST || op == OP_SATURATE || op == OP_BITS)
    return number_convert(op, type, expr->type->number.scalar, operands[0]);
  if ((op == OP_DIVIDE || op == OP_REMAINDER) && !scalar_info[type].is_float &&
      operands[1].integer == 0)
    machine_fault(machine, expr->location, "integer division by zero");
  if (op == OP_FMA && expr->operation.addend_first)
    return number_apply(op, type, (Number[]){operands[1], operands[2], operands[0]});
  return number_apply(op, type, operands);
}

APART static Number any_operator(Machine *machine, const Expr *expr) {
  Number operands[MAX_OPERANDS] = {0};
  for (int index = 0; index < expr->operands.count; index++)
    operands[index] = scalar_operand(machine, expr, index);
  return operate(machine, expr, operands);
}

// Most operators that run are + - * or < on ints, in subscripts and loops.
APART static Number scalar_operator(Machine *machine, const Expr *expr) {
  Operator op = expr->operation.op;
  if ((op > OP_MULTIPLY && op != OP_LESS) || operand(expr, 0)->type->number.scalar != SCALAR_INT)
    return any_operator(machine, expr);
  int64_t left = scalar_operand(machine, expr, 0).integer;
  int64_t right = scalar_operand(machine, expr, 1).integer;
  int64_t exact = op == OP_ADD        ? left + right
                  : op == OP_SUBTRACT ? left - right
                  : op == OP_MULTIPLY ? left * right
                                      : left < right;
  return (Number){.integer = (int32_t)exact};
}

APART static Value vector_operator(Machine *machine, const Expr *expr) {
  Number operands[MAX_LANES][MAX_OPERANDS] = {0};
  for (int index = 0; index < expr->operands.count; index++) {
    Value vector = evaluate(machine, operand(expr, index));
    for (int lane = 0; lane < MAX_LANES; lane++)
      operands[lane][index] = vector.lanes[lane];
  }
  Value result = {0};
  for (int lane = 0; lane < expr->type->number.lanes; lane++)
    result.lanes[lane] = operate(machine, expr, operands[lane]);
  return result;
}

APART static Number load_scalar(Machine *machine, const Expr *expr) {
  Path path;
  Value temporary;
  path_trace(machine, expr, &path, &temporary);
  Number number = path_load_scalar(machine, &path, expr->type);
  if (path.root == &temporary)
    value_release(machine, &temporary);
  return number;
}

// load_scalar(), with a short cut for an element of a variable's array of one or two dimensions.
APART static Number load_element(Machine *machine, const Expr *expr) {
  const Expr *row = operand(expr, 0);
  const Expr *whole = row->kind == EXPR_INDEX ? operand(row, 0) : row;
  if (row->type->kind != TYPE_ARRAY || whole->kind != EXPR_VARIABLE ||
      machine_slot(machine, whole->variable)->reference)
    return load_scalar(machine, expr);
  Path path;
  path.root = &machine_slot(machine, whole->variable)->value;
  path.count = 0;
  uint32_t y = 0;
  if (row != whole) {
    y = (uint32_t)scalar_operand(machine, row, 1).integer;
    path.steps[path.count++] = (Step){row, (int32_t)y};
  }
  uint32_t x = (uint32_t)scalar_operand(machine, expr, 1).integer;
  Object *array = path.root->object;
  uint32_t width = array->sizes[path.count];
  if (x < width && y < (uint32_t)array->sizes[0])
    return number_load(expr->type->number.scalar,
                       object_bytes(array) + ((size_t)y * width + x) * array->packed_bytes);
  path.steps[path.count++] = (Step){expr, (int32_t)x};
  return path_load_scalar(machine, &path, expr->type);
}

APART static Value load(Machine *machine, const Expr *expr) {
  Path path;
  Value temporary = {0};
  path_trace(machine, expr, &path, &temporary);
  Value value = path_load(machine, &path, expr->type);
  value_release(machine, &temporary);
  return value;
}

APART static Number measure(Machine *machine, const Expr *expr) {
  Path path;
  Value temporary = {0};
  path_trace(machine, operand(expr, 0), &path, &temporary);
  Number size = {.integer = path_sizes(machine, &path)[expr->dimension]};
  value_release(machine, &temporary);
  return size;
}

APART static Number increment(Machine *machine, const Expr *expr) {
  const Type *type = operand(expr, 0)->type;
  Scalar scalar = type->number.scalar;
  Path path;
  path_trace(machine, operand(expr, 0), &path, NULL);
  Number operands[] = {path_load_scalar(machine, &path, type),
                       number_from_integer(scalar, expr->increment.step)};
  Number sum = number_apply(OP_ADD, scalar, operands);
  path_store_scalar(machine, &path, type, sum);
  return expr->increment.gives_old_value ? operands[0] : sum;
}

APART static Number test_lanes(Machine *machine, const Expr *expr) {
  Value vector = evaluate(machine, operand(expr, 0));
  int lanes = operand(expr, 0)->type->number.lanes;
  int true_count = 0;
  for (int lane = 0; lane < lanes; lane++)
    true_count += vector.lanes[lane].integer != 0;
  return (Number){.integer = expr->kind == EXPR_ANY ? true_count > 0 : true_count == lanes};
}

static Value make_vector(Machine *machine, const Expr *expr) {
  Value vector = {0};
  for (int lane = 0; lane < expr->type->number.lanes; lane++)
    vector.lanes[lane] =
        lane < expr->operands.count ? scalar_operand(machine, expr, lane) : vector.lanes[0];
  return vector;
}

APART static Value make_array(Machine *machine, const Expr *expr) {
  const Type *element = type_element(expr->type);
  int rank = type_rank(expr->type);
  int32_t sizes[MAX_RANK] = {expr->operands.count};
  Object *array = NULL;
  for (int index = 0; index < expr->operands.count; index++) {
    Value item = evaluate(machine, operand(expr, index));
    assert(rank <= 1 || item.object);
    for (int depth = 1; depth < rank; depth++) {
      if (array)
        check_same_size(machine, &operand(expr, index)->location, sizes[depth],
                        item.object->sizes[depth - 1]);
      sizes[depth] = item.object->sizes[depth - 1];
    }
    if (!array)
      array = object_array(machine, expr->location, element, rank, sizes);
    if (rank > 1)
      object_copy_items(machine, array, index * item.object->count, item.object, 0,
                        item.object->count);
    else if (array->packed_bytes)
      lanes_store(element, object_bytes(array) + index * array->packed_bytes, item.lanes);
    else
      array->items[index] = value_share(&item);
    value_release(machine, &item);
  }
  return (Value){.object =
                     array ? array : object_array(machine, expr->location, element, rank, sizes)};
}

APART static Value make_view(Machine *machine, const Expr *expr) {
  Value view = evaluate(machine, operand(expr, 0));
  if (expr->type->array.edge != EDGE_PADDED)
    return view;
  Value padded = value_share(&(Value){.object = view.object});
  value_release(machine, &view);
  padded.padding = object_struct(machine, 1);
  padded.padding->items[0] = evaluate(machine, operand(expr, 1));
  return padded;
}

APART static Value join_strings(Machine *machine, const Expr *expr) {
  Value joined = text_join(machine, "", "");
  FOR_EACH(part, expr->operands) {
    Value text = text_evaluate(machine, part);
    if (strlen(text_of(&joined)) + strlen(text_of(&text)) > MAX_STRING_BYTES)
      machine_fault(machine, expr->location, "a String has at most %d bytes", MAX_STRING_BYTES);
    value_replace(machine, &joined, text_join(machine, text_of(&joined), text_of(&text)));
    value_release(machine, &text);
  }
  return joined;
}

// Waits for an item beyond a dynamic input's window. Other filters fire meanwhile.
APART static void widen_window(Machine *machine, const Expr *expr, int64_t index) {
  if (index >= INT32_MAX)
    machine_fault(machine, expr->location, "one firing reads more than %d items", INT32_MAX);
  Firing firing = machine->firing;
  const Scope scope = machine->scope;
  const Path *target = machine->target;
  const int call_depth = machine->call_depth;
  const bool is_in_forall = machine->is_in_forall;
  machine->call_depth = 0;
  machine->is_in_forall = false;
  machine->surroundings.await(machine->surroundings.self, index + 1);
  firing.peek = (int)index + 1;
  machine->firing = firing;
  machine->scope = scope;
  machine->target = target;
  machine->call_depth = call_depth;
  machine->is_in_forall = is_in_forall;
}

static const Value *read_tape(Machine *machine, const Expr *expr) {
  Firing *firing = &machine->firing;
  bool pops = expr->kind == EXPR_POP;
  int64_t index = pops ? 0 : scalar_operand(machine, expr, 0).integer;
  index += firing->popped;
  if (firing->input_is_dynamic && index < 0)
    machine_fault(machine, expr->location, "the filter peeks at item %lld, before its window",
                  (long long)index);
  if (firing->input_is_dynamic && index >= firing->peek)
    widen_window(machine, expr, index);
  if (pops && !firing->input_is_dynamic && firing->popped == firing->pop)
    machine_fault(machine, expr->location, "the filter pops more than the %d %s", firing->pop,
                  firing->is_finish ? "remaining" : "it declares");
  if (index < 0 || index >= firing->peek)
    machine_fault(machine, expr->location,
                  "the filter peeks at item %lld, outside its window of %d", (long long)index,
                  firing->peek);
  firing->popped += pops;
  return queue_at(firing->input, index);
}

static bool is_reference(const Expr *argument) {
  if (argument->type->kind != TYPE_ARRAY && argument->type->kind != TYPE_STRUCT)
    return false;
  while (argument->kind == EXPR_INDEX || argument->kind == EXPR_MEMBER)
    argument = operand(argument, 0);
  return argument->kind == EXPR_VARIABLE;
}

static Value enter(Machine *machine, const Expr *expr, Slot *locals) {
  const Function *function = expr->call.function;
  machine_step(machine, &expr->location);
  if (function->is_native)
    return native_call(machine, expr, locals);
  machine->call_depth += function->is_recursive;
  if (machine->call_depth > MAX_CALL_DEPTH)
    machine_fault(machine, expr->location, "the recursion is too deep: more than %d calls",
                  MAX_CALL_DEPTH);
  Value result = execute_function(machine, function, locals);
  machine->call_depth -= function->is_recursive;
  return result;
}

APART static Value call_lanewise(Machine *machine, const Expr *expr) {
  Value arguments[expr->operands.count + 1];
  for (int index = 0; index < expr->operands.count; index++)
    arguments[index] = evaluate(machine, operand(expr, index));
  Slot locals[expr->call.function->local_count + 1];
  Value result = {0};
  for (int lane = 0; lane < expr->type->number.lanes; lane++) {
    memset(locals, 0, sizeof locals);
    for (int index = 0; index < expr->operands.count; index++) {
      bool is_vector = operand(expr, index)->type->number.lanes > 1;
      locals[index].value.lanes[0] = arguments[index].lanes[is_vector ? lane : 0];
    }
    result.lanes[lane] = enter(machine, expr, locals).lanes[0];
  }
  return result;
}

APART static Value call(Machine *machine, const Expr *expr) {
  int reference_count = 0;
  FOR_EACH(argument, expr->operands)
    reference_count += is_reference(argument);
  Path references[reference_count ? reference_count : 1];
  Path *next = references;
  Slot locals[expr->call.function->local_count + 1];
  memset(locals, 0, sizeof locals);
  for (int index = 0; index < expr->operands.count; index++) {
    const Expr *argument = operand(expr, index);
    if (is_reference(argument)) {
      path_trace(machine, argument, next, NULL);
      path_check(machine, next);
      locals[index].reference = next++;
    } else {
      locals[index].value = evaluate(machine, argument);
    }
  }
  return enter(machine, expr, locals);
}

static const Expr *choose(Machine *machine, const Expr *conditional) {
  return operand(conditional, scalar_operand(machine, conditional, 0).integer ? 1 : 2);
}

APART static Number first_lane(Machine *machine, const Expr *expr) {
  return evaluate(machine, expr).lanes[0];
}

Number evaluate_scalar(Machine *machine, const Expr *expr) {
  switch (expr->kind) {
  case EXPR_NUMBER:
    return expr->number;
  case EXPR_VARIABLE:
    return machine_slot(machine, expr->variable)->value.lanes[0];
  case EXPR_TARGET:
    return path_load_scalar(machine, machine->target, expr->type);
  case EXPR_INDEX:
    return load_element(machine, expr);
  case EXPR_MEMBER:
    return load_scalar(machine, expr);
  case EXPR_SIZE:
    return measure(machine, expr);
  case EXPR_OPERATOR:
    return scalar_operator(machine, expr);
  case EXPR_CONDITIONAL:
    return evaluate_scalar(machine, choose(machine, expr));
  case EXPR_ANY:
  case EXPR_ALL:
    return test_lanes(machine, expr);
  case EXPR_INCREMENT:
    return increment(machine, expr);
  case EXPR_PEEK:
  case EXPR_POP:
    return read_tape(machine, expr)->lanes[0];
  case EXPR_REMAINING:
    return (Number){.integer = machine->firing.pop - machine->firing.popped};
  case EXPR_INPUT_RATE:
    return number_from_double(SCALAR_FLOAT,
                              machine->surroundings.input_rate(machine->surroundings.self));
  case EXPR_PORTAL:
    return (Number){.integer = ++machine->portal_count};
  default:
    return first_lane(machine, expr);
  }
}

Value evaluate(Machine *machine, const Expr *expr) {
  switch (expr->kind) {
  case EXPR_STRING:
    return text_join(machine, expr->string, "");
  case EXPR_VARIABLE:
    if (expr->type->kind == TYPE_NUMBER)
      return machine_slot(machine, expr->variable)->value;
    return load(machine, expr);
  case EXPR_TARGET:
    return path_load(machine, machine->target, expr->type);
  case EXPR_INDEX:
  case EXPR_MEMBER:
    return load(machine, expr);
  case EXPR_OPERATOR:
    if (expr->type->number.lanes > 1)
      return vector_operator(machine, expr);
    break;
  case EXPR_CONDITIONAL:
    return evaluate(machine, choose(machine, expr));
  case EXPR_VECTOR:
    return make_vector(machine, expr);
  case EXPR_ARRAY:
    return make_array(machine, expr);
  case EXPR_VIEW:
    return make_view(machine, expr);
  case EXPR_CALL:
    return expr->call.is_lanewise ? call_lanewise(machine, expr) : call(machine, expr);
  case EXPR_JOIN:
    return join_strings(machine, expr);
  case EXPR_PEEK:
  case EXPR_POP:
    return value_share(read_tape(machine, expr));
  case EXPR_NUMBER:
  case EXPR_SIZE:
  case EXPR_ANY:
  case EXPR_ALL:
  case EXPR_INCREMENT:
  case EXPR_REMAINING:
  case EXPR_INPUT_RATE:
  case EXPR_PORTAL:
    break;
  }
  return (Value){.lanes = {evaluate_scalar(machine, expr)}};
}

// It stops at far more bytes than any memory has, and far fewer than would overflow a sum.
static size_t bounded_product(size_t count, size_t bytes) {
  const size_t most = (size_t)1 << 44;
  return count > 0 && bytes > most / count ? most : count * bytes;
}

// What a zero would take if its elements shared nothing, as they will not once it is packed.
static size_t unshared_bytes(const Type *type, const Value *zero) {
  const Object *object = zero->object;
  if (!object || object->packed_bytes || object->count == 0)
    return object ? object->count * object->packed_bytes : 0;
  if (type->kind == TYPE_ARRAY)
    return bounded_product(object->count,
                           sizeof(Value) + unshared_bytes(type_element(type), object->items));
  size_t bytes = 0;
  FOR_EACH(member, type->structure.members)
    bytes += sizeof(Value) + unshared_bytes(member.type, &object->items[member_at]);
  return bytes;
}

Value zero_array(Machine *machine, Location location, const Type *element, int rank,
                 const int32_t *sizes) {
  Object *array = object_array(machine, location, element, rank, sizes);
  if (!array->packed_bytes) {
    Value zero = evaluate_zero(machine, element, location);
    machine_afford(machine, &location,
                   bounded_product(array->count, unshared_bytes(element, &zero)));
    for (size_t index = 0; index < array->count; index++)
      array->items[index] = value_share(&zero);
    value_release(machine, &zero);
  }
  return (Value){.object = array};
}

Value evaluate_zero(Machine *machine, const Type *type, Location location) {
  if (type->kind == TYPE_ARRAY) {
    int32_t sizes[MAX_RANK];
    int rank = 0;
    for (; type->kind == TYPE_ARRAY; type = type->array.element)
      sizes[rank++] =
          type->array.size ? (int32_t)evaluate_scalar(machine, type->array.size).integer : 0;
    return zero_array(machine, location, type, rank, sizes);
  }
  if (type->kind == TYPE_STRING)
    return text_join(machine, "", "");
  if (type->kind != TYPE_STRUCT)
    return (Value){0};
  machine_spend(machine, type->structure.members.count * sizeof(Value));
  Object *object = object_struct(machine, type->structure.members.count);
  for (size_t index = 0; index < object->count; index++)
    object->items[index] =
        evaluate_zero(machine, type->structure.members.items[index].type, location);
  return (Value){.object = object};
}

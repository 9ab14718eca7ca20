// Calls. A helper is inlined, unless it is recursive or its filter is huge: then it becomes a
// routine whose parameters are references to the caller's cells and arrays.
#include "codegen/lower/lowering.h"

enum { MAX_CALL_DEPTH = 1000 };

const Place *lower_body(Lowering *lowering, const Function *function, const Place **arguments) {
  Frame *outer = lowering->frame;
  Location location = lowering->builder.location;
  Frame frame = {.function = function,
                 .locals = NEW_ARRAY(lowering->arena, const Place *, function->local_count)};
  for (int i = 0; i < function->parameters.count; i++)
    frame.locals[i] = arguments[i];
  frame.returned = build_cell(&lowering->builder, "returned", SCALAR_BOOLEAN);
  if (function->result && function->result->kind != TYPE_VOID)
    frame.result = place_create(lowering, function->result, function->name, HOME_LOCAL);
  lowering->frame = &frame;
  lower_statement(lowering, function->body);
  lowering->frame = outer;
  lowering->builder.location = location;
  return frame.result;
}

void collect_storage(Arena *arena, const Place *place, CellList *cells, ArrayList *arrays) {
  FOR_EACH(member, place->members)
    collect_storage(arena, member, cells, arrays);
  if (place->kind == PLACE_CELLS)
    for (int lane = 0; lane < place->type->number.lanes; lane++)
      APPEND(arena, *cells, place->cells[lane]);
  if (place->padding)
    collect_storage(arena, place->padding, cells, arrays);
  if (place->kind != PLACE_MEMORY)
    return;
  APPEND(arena, *arrays, place->holder->array);
  for (int i = 0; i < place->holder->array->rank; i++)
    if (place->holder->size_cells[i])
      APPEND(arena, *cells, place->holder->size_cells[i]);
}

static void add_to_depth(Lowering *lowering, int step) {
  Values *values = lowering->values;
  Scope *scope = lowering->scope;
  if (!scope->call_depth)
    scope->call_depth = new_cell(lowering->module, "call_depth", HOME_STATE, SCALAR_INT);
  Value *depth = value_binary(values, OP_ADD, build_get(&lowering->builder, scope->call_depth),
                              value_int(values, step));
  build_set(&lowering->builder, scope->call_depth, depth);
  if (step > 0)
    build_check(lowering,
                value_binary(values, OP_LESS_EQUAL, depth, value_int(values, MAX_CALL_DEPTH)),
                arena_format(lowering->arena, "the recursion is too deep: more than %d calls",
                             MAX_CALL_DEPTH));
}

static const Place *create_parameter(Lowering *lowering, Routine *routine, const Type *type) {
  const Place *place = place_create(lowering, type, "parameter", HOME_EXTERNAL);
  collect_storage(lowering->arena, place, &routine->cells, &routine->arrays);
  return place;
}

// A helper that uses its filter's tapes or sends messages belongs to one of the filter's routines.
static Routine *helper_routine(Lowering *lowering, const Function *function) {
  bool is_tied = function_traits(lowering, function) & (TRAIT_READS | TRAIT_PUSHES | TRAIT_SENDS);
  Helper wanted = {function, lowering->scope, is_tied ? lowering->input : NULL,
                   is_tied ? lowering->output : NULL, NULL};
  FOR_EACH(helper, lowering->helpers) {
    if (helper.function == function && helper.scope == wanted.scope &&
        helper.input == wanted.input && helper.output == wanted.output)
      return helper.routine;
  }
  Lowering outer = *lowering;
  Routine *routine = begin_routine(lowering, ROUTINE_HELPER, "helper", function->name);
  routine->convention = is_tied && lowering->is_in_flow ? BY_FLOW : BY_TAPES;
  routine->is_recursive = function->is_recursive;
  wanted.routine = routine;
  APPEND(lowering->arena, lowering->helpers, wanted);
  lowering->is_in_firings = false;

  const Place **parameters = NEW_ARRAY(lowering->arena, const Place *, function->parameters.count);
  FOR_EACH(parameter, function->parameters)
    parameters[parameter_at] = create_parameter(lowering, routine, parameter->type);
  const Place *result = create_parameter(lowering, routine, function->result);
  FOR_EACH(cell, routine->cells)
    cell->name = arena_format(lowering->arena, "(*cell%d)", cell_at);
  FOR_EACH(array, routine->arrays)
    array->name = arena_format(lowering->arena, "(*array%d)", array_at);
  const Place *returned = lower_body(lowering, function, parameters);
  if (returned)
    place_assign(lowering, result, returned);

  lowering->builder = outer.builder;
  lowering->is_in_firings = outer.is_in_firings;
  return routine;
}

// Whether the place has the storage that place_create() would give it.
static bool is_variable(const Place *place, bool is_member) {
  if (place->kind == PLACE_SHELF)
    return place->level == 0 && place->subscript_count == 0 &&
           place->has_fixed_sizes == (is_member && place->type->array.size);
  if (place->kind == PLACE_GROUP) {
    if (place->type->kind == TYPE_ARRAY && (!is_member || place->sizes))
      return false;
    FOR_EACH(member, place->members) {
      if (!is_variable(member, true))
        return false;
    }
    return true;
  }
  if (!place_is_whole_array(place))
    return place->kind == PLACE_CELLS;
  bool has_fixed_size = !place->holder->size_cells[0];
  return !place->holder->array->is_constant &&
         has_fixed_size == (is_member && place->type->array.size);
}

static bool is_writable(const Place *place) {
  FOR_EACH(member, place->members) {
    if (!is_writable(member))
      return false;
  }
  if (place->kind == PLACE_MEMORY)
    return !place->holder->array->is_constant && place->edge == EDGE_FAULT;
  return place->kind != PLACE_VALUES && place->edge == EDGE_FAULT;
}

// A row or an element cannot be referred to, so it is copied in and out.
static const Place *call_routine(Lowering *lowering, const Function *function,
                                 const Place **arguments) {
  Instruction call = {.kind = DO_CALL};
  const Place **passed = NEW_ARRAY(lowering->arena, const Place *, function->parameters.count);
  FOR_EACH(parameter, function->parameters) {
    const Place *argument = arguments[parameter_at];
    if (!is_variable(argument, false))
      argument = place_copy_freely(lowering, argument, parameter->type, parameter->name);
    collect_storage(lowering->arena, argument, &call.call.cells, &call.call.arrays);
    passed[parameter_at] = argument;
  }
  const Place *result = place_create(lowering, function->result, function->name, HOME_LOCAL);
  collect_storage(lowering->arena, result, &call.call.cells, &call.call.arrays);
  if (function->is_native) {
    build_native_call(lowering, function, passed, result);
  } else {
    call.call.routine = helper_routine(lowering, function);
    if (function->is_recursive)
      add_to_depth(lowering, 1);
    build(&lowering->builder, call);
    if (function->is_recursive)
      add_to_depth(lowering, -1);
  }
  for (int i = 0; i < function->parameters.count; i++)
    if (passed[i] != arguments[i] && is_writable(arguments[i]))
      place_assign(lowering, arguments[i], passed[i]);
  return result;
}

// Whether copying the argument in and out is as good as a reference: the helper has no other way to
// what it is part of.
static bool can_copy(Lowering *lowering, const Function *function, const Place **arguments,
                     int position) {
  const Place *argument = arguments[position];
  if (!is_writable(argument))
    return true;
  if (argument->kind != PLACE_MEMORY)
    return false;
  for (int i = 0; i < function->parameters.count; i++)
    if (i != position && arguments[i]->type->kind != TYPE_NUMBER && is_writable(arguments[i]))
      return false;
  FOR_EACH(use, uses_of_statement(lowering->uses, function->body)->variables) {
    if (use.variable->is_mutated && use.variable->type->kind != TYPE_NUMBER &&
        argument->holder->array->home != HOME_LOCAL)
      return false;
  }
  return true;
}

static bool is_outlined(Lowering *lowering, const Function *function, const Place **arguments) {
  for (int i = 0; lowering->outlines && i < function->parameters.count; i++)
    if (!is_variable(arguments[i], false) && !can_copy(lowering, function, arguments, i))
      return false;
  return lowering->outlines && is_large(lowering, function);
}

static const Place *call_function(Lowering *lowering, const Function *function,
                                  const Place **arguments) {
  if (function->is_recursive || function->is_native || is_outlined(lowering, function, arguments))
    return call_routine(lowering, function, arguments);
  return lower_body(lowering, function, arguments);
}

static const Place *lower_lanewise(Lowering *lowering, const Expr *call) {
  const Function *function = call->call.function;
  Lanes *operands = NEW_ARRAY(lowering->arena, Lanes, call->operands.count);
  FOR_EACH(operand, call->operands)
    operands[operand_at] = lower_lanes(lowering, operand);
  Lanes result = {.count = call->type->number.lanes};
  for (int lane = 0; lane < result.count; lane++) {
    const Place **arguments = NEW_ARRAY(lowering->arena, const Place *, call->operands.count);
    FOR_EACH(parameter, function->parameters) {
      arguments[parameter_at] =
          place_create(lowering, parameter->type, parameter->name, HOME_LOCAL);
      place_write(lowering, arguments[parameter_at], (Lanes){1, {operands[parameter_at].at[lane]}});
    }
    result.at[lane] = place_read(lowering, call_function(lowering, function, arguments)).at[0];
  }
  return place_of_values(lowering, call->type, result);
}

static bool names_a_place(const Expr *expr) {
  while (expr->kind == EXPR_INDEX || expr->kind == EXPR_MEMBER)
    expr = expr->operands.items[0];
  return expr->kind == EXPR_VARIABLE;
}

const Place *lower_call(Lowering *lowering, const Expr *call) {
  if (call->call.is_lanewise)
    return lower_lanewise(lowering, call);
  const Function *function = call->call.function;
  const Place **arguments = NEW_ARRAY(lowering->arena, const Place *, call->operands.count);
  FOR_EACH(operand, call->operands) {
    const Variable *parameter = function->parameters.items[operand_at];
    const Place *argument = lower_place(lowering, operand);
    bool drops_edge = parameter->type->kind == TYPE_ARRAY &&
                      parameter->type->array.edge != operand->type->array.edge;
    if (parameter->type->kind == TYPE_NUMBER || drops_edge || !names_a_place(operand))
      argument = place_copy_for(lowering, argument, function, parameter);
    arguments[operand_at] = argument;
  }
  return call_function(lowering, function, arguments);
}

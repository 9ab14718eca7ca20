// The routine that starts a program: it runs whatever setup depends on an option, and gives each
// filter's changing fields their first values. All that was known at compile time is a constant.
#include "codegen/lower/lowering.h"

static Scope *create_scope(Lowering *lowering, const Node *node) {
  const Stream *stream = node->stream;
  Scope *scope = NEW(lowering->arena, Scope);
  scope->node = node;
  scope->parameters = NEW_ARRAY(lowering->arena, const Place *, stream->parameters.count);
  scope->fields = NEW_ARRAY(lowering->arena, const Place *, stream->fields.count);
  scope->children = NEW_ARRAY(lowering->arena, Scope *, node->children.count);
  lowering->scope = scope;
  FOR_EACH(parameter, stream->parameters) {
    const Constant *known = node->arguments[parameter_at];
    lowering->builder.location = parameter->location;
    scope->parameters[parameter_at] =
        known ? place_of_known(lowering, node, parameter)
              : place_create(lowering, parameter->type, parameter->name, HOME_STATE);
  }
  FOR_EACH(child, node->children)
    scope->children[child_at] = create_scope(lowering, child);
  return scope;
}

// The adds of a composite meet its children in order, however often each one runs.
void lower_add(Lowering *lowering, const Stmt *add) {
  const Scope *scope = lowering->scope;
  Values *values = lowering->values;
  Value *position = build_get(&lowering->builder, scope->added);
  build_set(&lowering->builder, scope->added,
            value_binary(values, OP_ADD, position, value_int(values, 1)));
  FOR_EACH(child, scope->node->children) {
    if (child->added_by != add)
      continue;
    Builder outside = enter_if(
        &lowering->builder, value_binary(values, OP_EQUAL, position, value_int(values, child_at)));
    FOR_EACH(argument, child->addition->arguments) {
      const Place *value = argument ? lower_place(lowering, argument) : NULL;
      if (value && !child->arguments[argument_at])
        place_assign(lowering, scope->children[child_at]->parameters[argument_at], value);
    }
    lowering->builder = outside;
  }
}

static Value *option_field(Lowering *lowering, int option, const char *field, Scalar type) {
  const char *expression = arena_format(lowering->arena, "options[%d].%s", option, field);
  return build_get(&lowering->builder, new_cell(lowering->module, expression, HOME_EXTERNAL, type));
}

static void take_option(Lowering *lowering, const Variable *parameter, const Place *place) {
  const Type *type = parameter->type;
  Builder outside = enter_if(&lowering->builder,
                             option_field(lowering, parameter->slot, "is_given", SCALAR_BOOLEAN));
  if (type->kind == TYPE_NUMBER) {
    Scalar scalar = type->number.scalar;
    const char *member = !is_float(scalar) ? "integer" : scalar == SCALAR_FLOAT ? "single" : "real";
    Lanes lanes = {.count = type->number.lanes};
    for (int lane = 0; lane < lanes.count; lane++)
      lanes.at[lane] =
          option_field(lowering, parameter->slot,
                       arena_format(lowering->arena, "lanes[%d].%s", lane, member), scalar);
    place_write(lowering, place, lanes);
  }
  enter_else(&lowering->builder, &outside);
  if (parameter->initial)
    place_assign(lowering, place, lower_place(lowering, parameter->initial));
  lowering->builder = outside;
}

static void take_parameters(Lowering *lowering, const Scope *scope) {
  const Node *node = scope->node;
  FOR_EACH(parameter, node->stream->parameters) {
    const Place *place = scope->parameters[parameter_at];
    if (node->arguments[parameter_at])
      continue;
    if (!node->addition)
      take_option(lowering, parameter, place);
    else if (!node->addition->arguments.items[parameter_at])
      place_assign(lowering, place, lower_place(lowering, parameter->initial));
  }
}

static void run_setup(Lowering *lowering, Scope *scope) {
  const Stream *stream = scope->node->stream;
  Scope *setup = arena_copy(lowering->arena, scope, sizeof *scope);
  setup->is_setup = true;
  setup->added = build_cell(&lowering->builder, "added", SCALAR_INT);
  setup->fields = NEW_ARRAY(lowering->arena, const Place *, stream->fields.count);
  FOR_EACH(field, stream->fields) {
    lowering->builder.location = field->location;
    scope->fields[field_at] = setup->fields[field_at] =
        place_create(lowering, field->type, field->name, HOME_STATE);
  }
  lowering->scope = setup;
  lower_body(lowering, stream->setup, NULL);
  lowering->scope = scope;
}

static void start_stream(Lowering *lowering, Scope *scope) {
  const Node *node = scope->node;
  lowering->scope = scope;
  take_parameters(lowering, scope);
  bool runs_setup = node->needs_startup || node->setup_prints;
  if (runs_setup)
    run_setup(lowering, scope);
  FOR_EACH(field, node->stream->fields) {
    const Constant *known = node->fields[field_at];
    if (!known || (runs_setup && field->is_mutated))
      continue;
    lowering->builder.location = field->location;
    const Place *place = place_of_known(lowering, node, field);
    scope->fields[field_at] = place;
    if (field->is_mutated) {
      scope->fields[field_at] = place_create(lowering, field->type, field->name, HOME_STATE);
      place_assign(lowering, scope->fields[field_at], place);
    }
  }
  for (int i = 0; i < node->children.count; i++)
    start_stream(lowering, scope->children[i]);
}

Scope *lower_start(Lowering *lowering) {
  const Graph *graph = lowering->module->graph;
  begin_routine(lowering, ROUTINE_START, "start", graph->top->stream->name);
  if (graph->statics_print)
    lower_body(lowering, graph->static_setup, NULL);
  lowering->statics = NEW_ARRAY(lowering->arena, const Place *, graph->static_count);
  find_siblings(lowering);
  Scope *top = create_scope(lowering, graph->top);
  start_stream(lowering, top);
  return top;
}

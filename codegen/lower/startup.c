// The routines that start a program: they run whatever setup depends on an option, and give each
// filter's changing fields their first values. All that was known at compile time is a constant.
#include "codegen/ir/operations.h"
#include "codegen/lower/lowering.h"

enum {
  // Setups that share the first routine, where each sees what the others made constant. Any more
  // get a routine each, so that the instances of one stream can share its code.
  MAX_SETUPS_TOGETHER = 24,
  MAX_ADDS_SPELLED_OUT = 8 // children of one `add` that each get a branch of their own
};

static void start_stream(Lowering *lowering, Scope *scope, bool may_begin_routine);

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
  if (node->enqueued.count)
    scope->enqueued = create_enqueued(lowering, node);
  FOR_EACH(child, node->children)
    scope->children[child_at] = create_scope(lowering, child);
  return scope;
}

// ---- Adding ----

typedef LIST(int) Positions;

// Whether the stream holds a FileReader whose path the program computes.
static bool opens_file(const Node *node) {
  FOR_EACH(child, node->children) {
    if (opens_file(child))
      return true;
  }
  return node->stream->file == FILE_READER && node->needs_startup;
}

// The input's rate may be asked for right after the add, so such a stream starts there.
static void add_one(Lowering *lowering, Scope *child) {
  Scope *adder = lowering->scope;
  FOR_EACH(argument, child->node->addition->arguments) {
    const Place *value = argument ? lower_place(lowering, argument) : NULL;
    if (value && !child->node->arguments[argument_at])
      place_assign(lowering, child->parameters[argument_at], value);
  }
  if (opens_file(child->node))
    start_stream(lowering, child, false);
  lowering->scope = adder;
}

// Whether the children are many, are added alike, and need nothing but numbers from the add.
static bool can_tabulate(const Scope *scope, const Positions *positions) {
  if (positions->count <= MAX_ADDS_SPELLED_OUT)
    return false;
  const Addition *addition = scope->node->children.items[positions->items[0]]->addition;
  FOR_EACH(position, *positions) {
    const Node *child = scope->node->children.items[position];
    if (child->stream != addition->stream || opens_file(child))
      return false;
    FOR_EACH(argument, child->addition->arguments) {
      if (argument && !child->arguments[argument_at] && argument->type->kind != TYPE_NUMBER)
        return false;
    }
  }
  return true;
}

// Each argument goes into a table, where the child finds it when it starts.
static void add_many(Lowering *lowering, const Positions *positions, Value *position) {
  Scope *scope = lowering->scope;
  const Node *node = scope->node;
  const Addition *addition = node->children.items[positions->items[0]]->addition;
  FOR_EACH(at, *positions)
    scope->children[at]->handed =
        NEW_ARRAY(lowering->arena, const Place *, addition->arguments.count);
  FOR_EACH(argument, addition->arguments) {
    const Place *value = argument ? lower_place(lowering, argument) : NULL;
    if (!value || argument->type->kind != TYPE_NUMBER)
      continue;
    Builder here = lowering->builder;
    lowering->builder = scope->before_setup;
    const Place *table = state_items(lowering, argument->type, node->children.count, "arguments");
    lowering->builder = here;
    place_assign(lowering, place_index(lowering, table, position, here.location), value);
    FOR_EACH(at, *positions)
      scope->children[at]->handed[argument_at] =
          place_index(lowering, table, value_int(lowering->values, at), (Location){0});
  }
}

// The adds of a composite meet its children in order, however often each one runs.
void lower_add(Lowering *lowering, const Stmt *add) {
  const Scope *scope = lowering->scope;
  Values *values = lowering->values;
  Value *position = build_get(&lowering->builder, scope->added);
  build_set(&lowering->builder, scope->added,
            value_binary(values, OP_ADD, position, value_int(values, 1)));
  Positions positions = {0};
  FOR_EACH(child, scope->node->children) {
    if (child->added_by == add)
      APPEND(lowering->arena, positions, child_at);
  }
  if (can_tabulate(scope, &positions)) {
    add_many(lowering, &positions, position);
    return;
  }
  FOR_EACH(at, positions) {
    Builder outside = enter_if(&lowering->builder,
                               value_binary(values, OP_EQUAL, position, value_int(values, at)));
    add_one(lowering, scope->children[at]);
    lowering->builder = outside;
  }
}

// ---- Starting ----

static Value *option_field(Lowering *lowering, int option, const char *field, Scalar type) {
  const char *expression = arena_format(lowering->arena, "options[%d].%s", option, field);
  return build_get(&lowering->builder, new_cell(lowering->module, expression, HOME_EXTERNAL, type));
}

// A struct comes as an array of one.
static void take_list(Lowering *lowering, const Variable *parameter, const Place *place) {
  bool is_struct = parameter->type->kind == TYPE_STRUCT;
  const Type *type = is_struct ? type_with_length(lowering->arena, parameter->type, 1, EDGE_FAULT)
                               : parameter->type;
  Holder *holder =
      holder_create(lowering, type_element(type), type_rank(type), parameter->name, HOME_LOCAL);
  int32_t required[MAX_RANK];
  type_required_sizes(type, required);
  Value *sizes[MAX_RANK];
  for (int i = 0; i < type_rank(type); i++) {
    const char *field = arena_format(lowering->arena, "sizes[%d]", i);
    holder->sizes[i] = sizes[i] =
        required[i] ? value_int(lowering->values, required[i])
                    : value_cast(lowering->values, SCALAR_INT,
                                 option_field(lowering, parameter->slot, field, SCALAR_ULONG));
  }
  holder_resize(lowering, holder, sizes);
  Foreign call = {.lowering = lowering};
  build_foreign(&call, "hs_take_list(context, &%s, &options[%d], %d)",
                foreign_array(&call, '#', holder->array), parameter->slot,
                holder->array->element_bytes);
  const Place *list = place_of_holder(lowering, type, holder);
  place_assign(lowering, place,
               is_struct
                   ? place_index(lowering, list, value_int(lowering->values, 0), (Location){0})
                   : list);
}

static void take_lanes(Lowering *lowering, int option, int first, const Place *place) {
  Scalar scalar = place->type->number.scalar;
  Lanes lanes = {.count = place->type->number.lanes};
  for (int lane = 0; lane < lanes.count; lane++)
    lanes.at[lane] = option_field(
        lowering, option,
        arena_format(lowering->arena, "lanes[%d].%s", first + lane, scalar_member(scalar)), scalar);
  place_write(lowering, place, lanes);
}

static void take_option(Lowering *lowering, const Variable *parameter, const Place *place) {
  const Type *type = parameter->type;
  Builder outside = enter_if(&lowering->builder,
                             option_field(lowering, parameter->slot, "is_given", SCALAR_BOOLEAN));
  if (type->kind == TYPE_STRING) {
    Foreign call = {.lowering = lowering};
    build_foreign(&call, "hs_string_append(context, &%s, options[%d].text)",
                  foreign_array(&call, '#', place->holder->array), parameter->slot);
  } else if (type->kind == TYPE_NUMBER) {
    take_lanes(lowering, parameter->slot, 0, place);
  } else if (type_is_complex(type)) {
    for (int part = 0; part < 2; part++)
      take_lanes(lowering, parameter->slot, part, place_member(lowering, place, part));
  } else if (type_is_given_as_list(type)) {
    take_list(lowering, parameter, place);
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
    else if (scope->handed && scope->handed[parameter_at])
      place_assign(lowering, place, scope->handed[parameter_at]);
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
        place_create_variable(lowering, field, HOME_STATE);
  }
  begin_enqueuing(lowering, setup);
  lowering->scope = setup;
  setup->before_setup = lowering->builder;
  Block body = {0};
  lowering->builder.block = &body;
  lower_body(lowering, stream->setup, NULL);
  lowering->builder = setup->before_setup;
  FOR_EACH(instruction, body)
    APPEND(lowering->arena, *lowering->builder.block, instruction);
  lowering->scope = scope;
}

static const Constant *known_path(const Node *file) {
  return file->arguments[file->stream->parameters.count - 1];
}

static void name_file(Lowering *lowering, const Node *node, const Place *path) {
  const Graph *graph = lowering->module->graph;
  FOR_EACH(actor, graph->files) {
    if (graph->actors.items[actor].node != node)
      continue;
    Foreign call = {.lowering = lowering};
    build_foreign(&call, "hs_name_file(context, %d, %s)", actor_at, foreign_text(&call, path));
  }
}

static void start_stream(Lowering *lowering, Scope *scope, bool may_begin_routine) {
  const Node *node = scope->node;
  if (scope->is_started)
    return;
  scope->is_started = true;
  bool runs_setup = node->needs_startup || node->setup_prints;
  if (runs_setup && may_begin_routine && ++lowering->setup_count > MAX_SETUPS_TOGETHER)
    begin_routine(lowering, ROUTINE_START, "start", node->stream->name);
  lowering->scope = scope;
  take_parameters(lowering, scope);
  if (node->stream->file != FILE_NONE && !known_path(node))
    name_file(lowering, node, scope->parameters[node->stream->parameters.count - 1]);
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
      scope->fields[field_at] = place_create_variable(lowering, field, HOME_STATE);
      place_assign(lowering, scope->fields[field_at], place);
    }
  }
  for (int i = 0; i < node->children.count; i++)
    start_stream(lowering, scope->children[i], may_begin_routine);
}

static void run_static_setup(Lowering *lowering) {
  const Graph *graph = lowering->module->graph;
  lowering->scope = arena_copy(lowering->arena, &(Scope){.node = graph->top}, sizeof(Scope));
  lower_body(lowering, graph->static_setup, NULL);
  for (int slot = 0; slot < graph->static_count; slot++)
    if (graph->statics[slot])
      lowering->statics[slot] = NULL;
}

Scope *lower_start(Lowering *lowering) {
  const Graph *graph = lowering->module->graph;
  begin_routine(lowering, ROUTINE_START, "start", graph->top->stream->name);
  FOR_EACH(actor, graph->files) {
    const Node *file = graph->actors.items[actor].node;
    if (known_path(file))
      name_file(lowering, file, place_of_text(lowering, known_path(file)->string));
  }
  if (graph->statics_print || graph->statics_need_startup)
    run_static_setup(lowering);
  find_siblings(lowering);
  Scope *top = create_scope(lowering, graph->top);
  start_stream(lowering, top, true);
  return top;
}

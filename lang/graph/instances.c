#include "lang/graph/instances.h"

#include <string.h>

typedef struct Startup {
  Arena *arena;
  Machine *machine;
  const Graph *graph;
  Instance *instances;
  int next_actor; // filters are set up in the order of their actors
} Startup;

// A composite whose body is running again.
typedef struct Replay {
  Startup *startup;
  const Node *node;
  int next_child;
} Replay;

static void set_up(Startup *startup, const Node *node, Slot *parameters);

static Value evaluate_default(Machine *machine, Slot *parameters, const Variable *parameter) {
  Slot *outer = machine->scope.slots[STORAGE_PARAMETER];
  machine->scope.slots[STORAGE_PARAMETER] = parameters;
  Value value = evaluate(machine, parameter->initial);
  machine->scope.slots[STORAGE_PARAMETER] = outer;
  return value;
}

static void replay_structure(void *context, const Stmt *statement) {
  Replay *replay = context;
  Machine *machine = replay->startup->machine;
  if (statement->kind != STMT_ADD) {
    FOR_EACH(weight, statement->fan.weights)
      evaluate_scalar(machine, weight);
    return;
  }
  if (replay->next_child == replay->node->children.count ||
      replay->node->children.items[replay->next_child]->added_by != statement)
    machine_fault(machine, statement->location, "internal error: the graph changed its shape");
  const Node *child = replay->node->children.items[replay->next_child++];
  ExprList arguments = child->addition->arguments;
  Slot *parameters = NEW_ARRAY(replay->startup->arena, Slot, arguments.count);
  for (int index = 0; index < arguments.count; index++)
    if (arguments.items[index])
      parameters[index].value = evaluate(machine, arguments.items[index]);
  FOR_EACH(parameter, child->stream->parameters)
    if (!arguments.items[parameter->slot])
      parameters[parameter->slot].value = evaluate_default(machine, parameters, parameter);
  set_up(replay->startup, child, parameters);
}

// A filter in a branch that is switched off has no actor.
static void keep_instance(Startup *startup, const Node *filter, Instance instance) {
  const Actor *actors = startup->graph->actors.items;
  int count = startup->graph->actors.count;
  while (startup->next_actor < count && actors[startup->next_actor].kind != ACTOR_FILTER)
    startup->next_actor++;
  if (startup->next_actor < count && actors[startup->next_actor].node == filter)
    startup->instances[startup->next_actor++] = instance;
}

static void set_up(Startup *startup, const Node *node, Slot *parameters) {
  Machine *machine = startup->machine;
  const Scope outer = machine->scope;
  Replay replay = {startup, node, 0};
  machine->scope.slots[STORAGE_PARAMETER] = parameters;
  Slot *fields = slots_create(machine, startup->arena, node->stream->fields);
  machine->scope.slots[STORAGE_FIELD] = fields;
  machine->scope.blame = node->added_by ? &node->added_by->location : NULL;
  machine->scope.build = replay_structure;
  machine->scope.builder = &replay;
  if (node->stream->setup)
    execute_block(machine, node->stream->setup);
  machine->scope = outer;
  if (node->stream->kind == STREAM_FILTER)
    keep_instance(startup, node, (Instance){parameters, fields});
}

const Instance *instances_create(Arena *arena, Machine *machine, const Checker *checker,
                                 const Graph *graph, const Number *const *options) {
  machine->scope.slots[STORAGE_STATIC] = slots_create(machine, arena, check_statics(checker));
  if (check_static_setup(checker))
    execute_block(machine, check_static_setup(checker));

  Slot *parameters = NEW_ARRAY(arena, Slot, graph->options.count);
  FOR_EACH(option, graph->options) {
    const Variable *parameter = option.parameter;
    const Number *lanes = option.is_fixed ? option.value->lanes : options[parameter->slot];
    Value *value = &parameters[parameter->slot].value;
    if (lanes && parameter->type->kind == TYPE_NUMBER)
      memcpy(value->lanes, lanes, sizeof value->lanes);
    else if (parameter->initial)
      *value = evaluate_default(machine, parameters, parameter);
    else
      machine_fault(machine, parameter->location, "the option '%s' needs a value", parameter->name);
  }
  Startup startup = {arena, machine, graph, NEW_ARRAY(arena, Instance, graph->actors.count), 0};
  set_up(&startup, graph->top, parameters);
  return startup.instances;
}

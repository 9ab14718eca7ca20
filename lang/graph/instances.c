#include "lang/graph/instances.h"

#include "lang/eval/text.h"
#include "lang/graph/constants.h"

#include <stdlib.h>
#include <string.h>

// A filter's actor, or a feedback loop's joiner.
typedef struct Owner {
  const Node *node;
  int actor, file;
} Owner;

typedef struct Startup {
  Arena *arena;
  Machine *machine;
  const Start *start;
  Instance *instances;
  LIST(Owner) owners; // sorted
} Startup;

// A composite whose body is running again.
typedef struct Replay {
  Startup *startup;
  const Node *node;
  int next_child;
  Queue enqueued;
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
  if (statement->kind == STMT_ENQUEUE) {
    const Expr *item = statement->value;
    queue_push(machine, &replay->enqueued,
               enqueued_convert(machine, item->location, item->type, replay->node->loop->output,
                                evaluate(machine, item)));
    return;
  }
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

static int compare_owners(const void *left, const void *right) {
  uintptr_t one = (uintptr_t)((const Owner *)left)->node;
  uintptr_t other = (uintptr_t)((const Owner *)right)->node;
  return (one > other) - (one < other);
}

static void list_owners(Startup *startup) {
  int file_count = 0;
  FOR_EACH(actor, startup->start->graph->actors) {
    const Node *node = actor.node;
    if (actor.kind == ACTOR_FILTER || (actor.kind == ACTOR_JOIN && node->loop))
      APPEND(startup->arena, startup->owners, (Owner){node, actor_at, file_count});
    file_count += node->stream->file != FILE_NONE;
  }
  if (startup->owners.count)
    qsort(startup->owners.items, startup->owners.count, sizeof(Owner), compare_owners);
}

// A stream in a branch that is switched off has no actor.
static void keep_instance(Startup *startup, const Node *node, Instance instance) {
  const Owner *owner = !startup->owners.count
                           ? NULL
                           : bsearch(&(Owner){.node = node}, startup->owners.items,
                                     startup->owners.count, sizeof(Owner), compare_owners);
  if (!owner)
    return;
  startup->instances[owner->actor] = instance;
  if (node->stream->file)
    startup->start->name_file(
        startup->start->self, owner->file,
        text_of(&instance.parameters[node->stream->parameters.count - 1].value));
}

static void set_up(Startup *startup, const Node *node, Slot *parameters) {
  Machine *machine = startup->machine;
  const Scope outer = machine->scope;
  Replay replay = {.startup = startup, .node = node};
  machine->scope.slots[STORAGE_PARAMETER] = parameters;
  Slot *fields = slots_create(machine, startup->arena, node->stream->fields);
  machine->scope.slots[STORAGE_FIELD] = fields;
  machine->scope.blame = node->added_by ? &node->added_by->location : NULL;
  machine->scope.build = replay_structure;
  machine->scope.builder = &replay;
  if (node->stream->setup)
    execute_block(machine, node->stream->setup);
  machine->scope = outer;
  keep_instance(startup, node, (Instance){parameters, fields, replay.enqueued});
}

Instance *instances_create(Arena *arena, Machine *machine, const Start *start) {
  const Checker *checker = start->checker;
  const Graph *graph = start->graph;
  machine->scope.slots[STORAGE_STATIC] = slots_create(machine, arena, check_statics(checker));
  if (check_static_setup(checker))
    execute_block(machine, check_static_setup(checker));

  Slot *parameters = NEW_ARRAY(arena, Slot, graph->options.count);
  FOR_EACH(option, graph->options) {
    const Variable *parameter = option.parameter;
    const Given *given = option.is_fixed ? option.value : start->options[parameter->slot];
    Value *value = &parameters[parameter->slot].value;
    if (given)
      *value = given_to_value(machine, parameter->location, parameter->type, given);
    else if (parameter->initial)
      *value = evaluate_default(machine, parameters, parameter);
    else
      machine_fault(machine, parameter->location, "the option '%s' needs a value", parameter->name);
  }
  Startup startup = {arena, machine, start,
                     .instances = NEW_ARRAY(arena, Instance, graph->actors.count)};
  list_owners(&startup);
  set_up(&startup, graph->top, parameters);
  return startup.instances;
}

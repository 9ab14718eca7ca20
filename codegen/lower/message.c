// Teleport messages. Both ends hold the arguments in variables of the handler's parameter types, so
// a message is their cells, each an hs_scalar, and their arrays, each an hs_part.
#include "codegen/ir/operations.h"
#include "codegen/ir/writer.h"
#include "codegen/lower/lowering.h"

// The routes are sorted by sender.
static int first_route(const Graph *graph, int sender) {
  int low = 0;
  int high = graph->routes.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (graph->routes.items[middle].sender < sender)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void send_along(Lowering *lowering, int route, const CellList *cells,
                       const ArrayList *arrays) {
  Arena *arena = lowering->arena;
  Foreign call = {.lowering = lowering};
  const char *scalars = "";
  FOR_EACH(cell, *cells)
    scalars = with_item(
        arena, scalars,
        arena_format(arena, "{.%s = %s}", scalar_member(cell->type), foreign_cell(&call, cell)));
  const char *parts = "";
  FOR_EACH(array, *arrays)
    parts = with_item(arena, parts, arena_format(arena, "{%s}", foreign_array(&call, '#', array)));
  const char *number = foreign_value(&call, value_int(lowering->values, route));
  const char *firing = lowering->firing ? foreign_cell(&call, lowering->firing) : "0";
  build_foreign(&call, "hs_send(context, %s, %s, %s, %s)", number, firing,
                scalars[0] ? arena_format(arena, "(const hs_scalar[]){%s}", scalars) : "NULL",
                parts[0] ? arena_format(arena, "(const hs_part[]){%s}", parts) : "NULL");
}

void lower_send(Lowering *lowering, const Stmt *statement) {
  const Graph *graph = lowering->module->graph;
  const Send *send = statement->message.send;
  CellList cells = {0};
  ArrayList arrays = {0};
  FOR_EACH(argument, statement->message.arguments) {
    const Variable *parameter = send->handler->parameters.items[argument_at];
    const Place *copy = place_copy_freely(lowering, lower_place(lowering, argument),
                                          parameter->type, parameter->name);
    collect_storage(lowering->arena, copy, &cells, &arrays);
  }
  int sender = lowering->scope->actor;
  for (int route = first_route(graph, sender);
       route < graph->routes.count && graph->routes.items[route].sender == sender; route++)
    if (graph->routes.items[route].send == send)
      send_along(lowering, route, &cells, &arrays);
}

static void receive(Lowering *lowering, const CellList *cells, const ArrayList *arrays) {
  FOR_EACH(cell, *cells) {
    Foreign call = {.lowering = lowering};
    build_foreign(&call, "%s = ((const hs_scalar *)bytes)[%d].%s, true", foreign_cell(&call, cell),
                  cell_at, scalar_member(cell->type));
  }
  FOR_EACH(array, *arrays) {
    Foreign call = {.lowering = lowering};
    build_foreign(&call, "hs_buffer_assign(context, &%s, parts[%d].buffer), true",
                  foreign_array(&call, '#', array), array_at);
  }
}

static Delivery lower_handler(Lowering *lowering, Scope *scope, const Function *handler) {
  Routine *routine = begin_routine(lowering, ROUTINE_FIRE, "handler", handler->name);
  routine->convention = BY_MESSAGE;
  enter_filter(lowering, scope, handler);
  undo_abandoned_firing(lowering);
  const Place **arguments = NEW_ARRAY(lowering->arena, const Place *, handler->parameters.count);
  CellList cells = {0};
  ArrayList arrays = {0};
  FOR_EACH(parameter, handler->parameters) {
    arguments[parameter_at] = place_create(lowering, parameter->type, parameter->name, HOME_LOCAL);
    collect_storage(lowering->arena, arguments[parameter_at], &cells, &arrays);
  }
  receive(lowering, &cells, &arrays);
  lower_body(lowering, handler, arguments);
  return (Delivery){routine, cells.count, arrays.count};
}

void lower_handlers(Lowering *lowering) {
  Module *module = lowering->module;
  FOR_EACH(route, module->graph->routes) {
    Scope *scope = lowering->scopes[route.receiver];
    const Stream *stream = scope->node->stream;
    if (!scope->deliveries)
      scope->deliveries = NEW_ARRAY(lowering->arena, Delivery, stream->handlers.count);
    Delivery *delivery = scope->deliveries;
    while (stream->handlers.items[delivery - scope->deliveries] != route.handler)
      delivery++;
    if (!delivery->handler)
      *delivery = lower_handler(lowering, scope, route.handler);
    APPEND(lowering->arena, module->deliveries, *delivery);
  }
}

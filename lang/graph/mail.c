// Teleport messages in a run. A message is a Value that holds the arguments' struct, and uses its
// lanes for the time and the order. Route, in graph.h, defines the time.
#include "lang/graph/running.h"

#include <string.h>

// Upstream the time is a firing of the receiver; downstream, one of the sender.
enum { LANE_TIME, LANE_ORDER };

void mail_create(Arena *arena, Run *run) {
  run->mailboxes = NEW_ARRAY(arena, Mailbox, run->graph->routes.count);
  FOR_EACH(route, run->graph->routes) {
    run->mailboxes[route_at].need = need_create(arena, run->graph, run->meters, &route);
    APPEND(arena, run->progress[route.sender].sends, route_at);
    APPEND(arena, run->progress[route.receiver].receives, route_at);
  }
}

// The time of what the sender would send in its next firing.
static int64_t next_time(const Run *run, int index) {
  const Route *route = &run->graph->routes.items[index];
  int64_t firing = run->progress[route->sender].done + 1 + route->latency;
  return route->is_upstream ? need_for(run->mailboxes[index].need, firing) + 1 : firing;
}

// The latest time that is due before the receiver's next firing.
static int64_t due_time(const Run *run, int index) {
  const Route *route = &run->graph->routes.items[index];
  int64_t firing = run->progress[route->receiver].done + 1;
  return route->is_upstream ? firing : need_for(run->mailboxes[index].need, firing);
}

void mail_send(void *self, const Send *send, Value arguments) {
  Run *run = self;
  arguments.lanes[LANE_ORDER].integer = run->message_count++;
  FOR_EACH(index, run->progress[run->current].sends) {
    if (run->graph->routes.items[index].send != send)
      continue;
    arguments.lanes[LANE_TIME].integer = next_time(run, index);
    queue_push(run->machine, &run->mailboxes[index].messages, value_share(&arguments));
  }
  value_release(run->machine, &arguments);
}

void mail_settle(Run *run, int index, bool keeps) {
  FOR_EACH(route, run->progress[index].sends) {
    Mailbox *mailbox = &run->mailboxes[route];
    if (keeps)
      mailbox->whole = mailbox->messages.pushed;
    else
      mailbox->messages.pushed = mailbox->whole;
  }
}

bool mail_is_awaited(const Run *run, int route) {
  return !run->progress[run->graph->routes.items[route].sender].is_hopeless &&
         next_time(run, route) <= due_time(run, route);
}

// A sender that cannot fire now may do so after some filter's finish, or would in a longer run, of
// whose output this one's must be a prefix.
bool mail_give_up(Run *run) {
  bool has_given_up = false;
  hope_count(run, true);
  FOR_EACH(route, run->graph->routes) {
    Progress *sender = &run->progress[route.sender];
    if (!sender->is_hopeless && sender->hope == sender->done)
      has_given_up = sender->is_hopeless = true;
  }
  return has_given_up;
}

Answer mail_gather(Run *run, int index) {
  FOR_EACH(route, run->progress[index].receives) {
    Answer answer = ANSWER_DONE;
    while (answer == ANSWER_DONE && mail_is_awaited(run, route))
      answer = pull_step(run, run->graph->routes.items[route].sender);
    // A circle has left actors starved, so the run itself must give up and start them again.
    if (answer == ANSWER_NEVER && !run->has_circle)
      mail_give_up(run);
    if (mail_is_awaited(run, route))
      return answer;
  }
  return run->has_faulted ? ANSWER_NEVER : ANSWER_DONE;
}

// The route of the message to handle next, or -1.
static int first_due(const Run *run, int index) {
  const Route *routes = run->graph->routes.items;
  int first = -1;
  int64_t order = 0;
  FOR_EACH(route, run->progress[index].receives) {
    const Mailbox *mailbox = &run->mailboxes[route];
    if (first >= 0 && routes[route].sender != routes[first].sender)
      break;
    if (mailbox->messages.popped == mailbox->whole)
      continue;
    const Number *lanes = queue_at(&mailbox->messages, 0)->lanes;
    if (lanes[LANE_TIME].integer <= due_time(run, route) &&
        (first < 0 || lanes[LANE_ORDER].integer < order)) {
      first = route;
      order = lanes[LANE_ORDER].integer;
    }
  }
  return first;
}

static void handle(Machine *machine, const Function *handler, Value message) {
  Slot locals[handler->local_count + 1];
  memset(locals, 0, sizeof locals);
  for (int index = 0; index < handler->parameters.count; index++)
    locals[index].value = value_share(&message.object->items[index]);
  value_release(machine, &message);
  execute_function(machine, handler, locals);
}

void mail_deliver(Run *run, int index) {
  for (int route = first_due(run, index); route >= 0; route = first_due(run, index))
    handle(run->machine, run->graph->routes.items[route].handler,
           queue_pop(&run->mailboxes[route].messages));
}

// Each node on a chain has gone as far as it can, so the chain is the same under every schedule.
#include "rt/engine/deadlock.h"

// Whether a loop's joiner could have another item from outside.
static bool is_supplied(const hs_node *joiner) {
  for (hs_edge **edge = joiner->inputs.begin; edge < joiner->inputs.end; edge++)
    if (!hs_edge_goes_back(*edge) &&
        (*edge)->supply <= hs_meter_items(&(*edge)->taken, joiner->done))
      return false;
  return true;
}

static int64_t items_needed(const hs_edge *edge, int64_t steps) {
  const hs_node *node = edge->consumer;
  return node->actor->has_dynamic_input ? node->needs : hs_meter_items(&edge->taken, steps);
}

static hs_wait wait_for_items(const hs_edge *edge, int64_t items) {
  hs_node *producer = edge->producer;
  return (hs_wait){producer, producer->actor->has_dynamic_output
                                 ? producer->done + 1
                                 : hs_smaller(hs_edge_steps_to_make(edge, items), producer->hope)};
}

// What keeps a node from its next step: no node for a limit or an input's end; itself for nothing.
static hs_wait next_wait(hs_wait wait) {
  const hs_node *node = wait.node;
  if (node->hope == node->done)
    return (hs_wait){0};
  for (hs_edge **next = node->inputs.begin; next < node->inputs.end; next++) {
    const hs_edge *edge = *next;
    if (edge->fifo.added >= items_needed(edge, node->done + 1))
      continue;
    if (hs_edge_goes_back(edge) && !is_supplied(node))
      return (hs_wait){0};
    return wait_for_items(edge, items_needed(edge, wait.steps));
  }
  hs_node *sender = hs_post_awaited(node);
  return sender ? (hs_wait){sender, sender->done + 1} : wait;
}

// A finish is to see all that remains, even if that is too little for a firing.
static hs_wait first_wait(hs_node *goal) {
  const hs_edge *input = hs_only_edge(goal->inputs);
  bool wants_rest = goal->hope == goal->done && goal->done < goal->limit &&
                    hs_node_will_finish(goal) && input && input->supply > input->fifo.added;
  return wants_rest ? wait_for_items(input, input->supply) : (hs_wait){goal, goal->done + 1};
}

static hs_wait first_in_circle(hs_wait member) {
  hs_wait first = member;
  for (hs_wait other = next_wait(member); other.node != member.node; other = next_wait(other))
    first = other.node < first.node ? other : first;
  return first;
}

hs_wait hs_deadlock_find(hs_schedule *schedule) {
  const hs_network *network = schedule->network;
  hs_schedule_hope(schedule);
  for (hs_node *goal = network->nodes; goal < network->nodes + network->node_count; goal++) {
    hs_wait wait = goal->is_goal && goal->is_fed ? first_wait(goal) : (hs_wait){0};
    for (int links = 0; wait.node && links < network->node_count; links++)
      wait = next_wait(wait);
    if (wait.node)
      return first_in_circle(wait);
  }
  return (hs_wait){0};
}

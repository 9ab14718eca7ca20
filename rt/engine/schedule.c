#include "rt/engine/schedule.h"

// What a dynamic filter may push in one round.
enum { MOST_PUSHED_BYTES = 4 << 20, MOST_PUSHED_WITH_PARTS = 4 };

// In a pipeline, a filter that prints stays this many batches behind, if they are this large.
enum { LAG = 4, SMALLEST_LAGGED_STEPS = 4096 };

enum { SPARE_PASSES = 1000, FIRST_SPARE = 64 };

// What a pass takes for granted.
typedef enum outlook {
  CERTAIN,  // the items let in so far, and that endless sources give what they are asked for
  HOPEFUL,  // also that inputs go on until they end, and that dynamic filters push
  FINAL,    // also that each finish will push
  UNLIMITED // also that neither -i nor a signal stops anything
} outlook;

static int64_t *reach_of(hs_node *node, outlook view) {
  return view == CERTAIN ? &node->possible : view == UNLIMITED ? &node->end : &node->hope;
}

// ---- Forward ----

static int64_t steps_supplied(const hs_node *node, outlook view) {
  const hs_actor *actor = node->actor;
  bool is_let_in = actor->kind == HS_FILE_READER || (node->is_flow && node->is_fed);
  if (node->is_finished || (view == CERTAIN && is_let_in))
    return node->done;
  int64_t steps = view == UNLIMITED ? node->ceiling : node->limit;
  if (view == CERTAIN && node->is_paced)
    steps = hs_smaller(steps, node->allowance);
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++) {
    if (actor->has_dynamic_input && (*edge)->supply < node->needs)
      return node->done;
    steps = hs_smaller(steps, hs_meter_most(&(*edge)->taken, (*edge)->supply));
  }
  return hs_larger(steps, node->done);
}

static void find_reach(hs_node *node, outlook view) {
  int64_t steps = *reach_of(node, view) = steps_supplied(node, view);
  bool is_open = (view >= FINAL && hs_node_will_finish(node)) ||
                 (node->actor->has_dynamic_output && steps > node->done);
  for (hs_edge **next = node->outputs.begin; next < node->outputs.end; next++) {
    hs_edge *edge = *next;
    if (is_open)
      edge->supply = HS_ENDLESS;
    else if (steps == node->done)
      edge->supply = edge->fifo.added;
    else
      edge->supply = hs_plus(edge->enqueued, hs_meter_items(&edge->made, steps));
  }
}

// A loop that can start never runs out of items on its back edge, unless something inside it ends.
static void pass_forward(hs_network *network, outlook view) {
  hs_edges back = network->back_edges;
  for (hs_edge **edge = back.begin; edge < back.end; edge++)
    (*edge)->supply = HS_ENDLESS;
  for (bool has_changed = true; has_changed;) {
    for (int i = 0; i < network->node_count; i++)
      find_reach(&network->nodes[i], view);
    has_changed = false;
    for (hs_edge **edge = back.begin; edge < back.end; edge++)
      has_changed |= steps_supplied((*edge)->consumer, view) < *reach_of((*edge)->consumer, view);
  }
}

// ---- Backward ----

// Nothing says how much a dynamic filter will want of an endless source beside an input, so it
// takes as much again as it has had.
static int64_t quota_of(const hs_schedule *schedule, const hs_node *node) {
  int64_t steady = hs_larger(node->steady, 1);
  int64_t states = hs_smaller(node->batch, schedule->stride);
  if (node->is_flow && !node->is_fed && schedule->network->reader_count > 0)
    states = hs_smaller(states, node->done / steady + FIRST_SPARE);
  return hs_times(states, steady);
}

static int64_t lag_of(const hs_schedule *schedule, const hs_node *node) {
  int64_t quota = quota_of(schedule, node);
  return schedule->is_pipelined && quota >= SMALLEST_LAGGED_STEPS ? hs_times(LAG, quota) : 0;
}

// The steps that its consumers and receivers ask for.
static int64_t steps_demanded(const hs_node *node) {
  int64_t steps = hs_larger(node->done, node->summons);
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    if ((*edge)->demand > (*edge)->fifo.added)
      steps = hs_larger(steps, hs_edge_steps_to_make(*edge, (*edge)->demand));
  return steps;
}

static void set_enough(hs_node *node) {
  const hs_edge *edge = hs_only_edge(node->outputs);
  if (!edge)
    return;
  const hs_fifo *fifo = &edge->fifo;
  int64_t most = fifo->part_count ? MOST_PUSHED_WITH_PARTS
                                  : MOST_PUSHED_BYTES / hs_larger(fifo->item_bytes, 1) + 1;
  node->enough = fifo->added + most;
  if (edge->demand > fifo->added)
    node->enough = hs_smaller(node->enough, edge->demand);
}

// What a dynamic input asks for beyond its needs. Of an endless source it grows as a quota does.
static int64_t spare_items(const hs_node *node, const hs_edge *edge) {
  if (node->is_fed)
    return edge->batch_items;
  return edge->producer->is_unseen ? hs_smaller(edge->batch_items, edge->fifo.added + FIRST_SPARE)
                                   : 0;
}

// Asks its producers for what `steps` need. True if that asks more of a back edge.
static bool pass_demand(hs_node *node, int64_t steps, bool wants_all) {
  bool has_changed = false;
  for (hs_edge **next = node->inputs.begin; next < node->inputs.end; next++) {
    hs_edge *edge = *next;
    int64_t items = 0;
    if (wants_all)
      items = edge->supply;
    else if (steps > node->done && !node->actor->has_dynamic_input)
      items = hs_meter_items(&edge->taken, steps);
    else if (steps > node->done)
      items = node->needs + spare_items(node, edge);
    has_changed |= hs_edge_goes_back(edge) && items > hs_larger(edge->demand, edge->fifo.added);
    edge->demand = items;
  }
  return has_changed;
}

static bool find_wish(const hs_schedule *schedule, hs_node *node) {
  int64_t steps = steps_demanded(node);
  int64_t quota = hs_plus(node->done, quota_of(schedule, node));
  if (node->is_goal && node->is_fed)
    steps = hs_larger(steps, hs_plus(quota, lag_of(schedule, node)));
  if (node->is_eager && steps > node->done)
    steps = hs_larger(steps, node->done + node->lookahead);
  if (node->is_flow) {
    steps = hs_smaller(steps, quota);
    set_enough(node);
  }
  node->wish = hs_smaller(steps, node->hope);
  // A finish is to see all that remains.
  bool wants_all =
      node->is_fed && hs_node_will_finish(node) && steps >= node->hope && !hs_node_cuts_input(node);
  return pass_demand(node, node->wish, wants_all);
}

static bool find_target(const hs_schedule *schedule, hs_node *node, int64_t horizon) {
  bool wants_all = node->is_fed && (node->actor->has_dynamic_input || hs_node_will_finish(node));
  if (node->is_flow && node->is_fed) {
    node->target = node->is_throttled ? node->done : node->wish;
    return pass_demand(node, node->target, wants_all);
  }
  int64_t steps = node->possible;
  if (!node->is_fed || !(node->is_goal || node->is_eager)) {
    steps = steps_demanded(node);
    if (node->is_goal)
      steps = hs_larger(steps, hs_node_steps_after(node, horizon));
  }
  if (node->is_flow) {
    steps = hs_smaller(steps, hs_plus(node->done, quota_of(schedule, node)));
    set_enough(node);
  }
  node->target = hs_smaller(steps, node->possible);
  // Or a loop with a dynamic rate in it would take a round for each trip.
  const hs_network *network = schedule->network;
  if (node->is_knotted && network->has_flows && !node->is_throttled &&
      (node->is_eager || network->reader_count == 0))
    node->target = hs_larger(node->target,
                             hs_smaller(node->wish, hs_plus(node->done, quota_of(schedule, node))));
  return pass_demand(node, node->target, wants_all);
}

// A receiver may need its sender to go further. True if one does.
static bool summon_senders(const hs_post *post, outlook view) {
  bool has_changed = false;
  for (int i = 0; i < post->mailbox_count; i++) {
    const hs_mailbox *mailbox = &post->mailboxes[i];
    hs_node *sender = mailbox->sender;
    const hs_node *receiver = mailbox->receiver;
    int64_t steps = hs_post_summons(mailbox, view == CERTAIN ? receiver->target : receiver->wish);
    if (steps <= sender->summons)
      continue;
    sender->summons = steps;
    has_changed |= steps > (view == CERTAIN ? sender->target : sender->wish);
  }
  return has_changed;
}

static void pass_backward(hs_schedule *schedule, outlook view, int64_t horizon) {
  hs_network *network = schedule->network;
  for (hs_edge **edge = network->back_edges.begin; edge < network->back_edges.end; edge++)
    (*edge)->demand = 0;
  for (int i = 0; i < schedule->post->mailbox_count; i++)
    schedule->post->mailboxes[i].sender->summons = 0;
  // Around a loop that cannot go on, each pass would ask for more than the last.
  int passes_left = network->node_count + SPARE_PASSES;
  for (bool has_changed = true; has_changed && passes_left-- > 0;) {
    has_changed = false;
    for (int i = network->node_count - 1; i >= 0; i--) {
      hs_node *node = &network->nodes[i];
      has_changed |=
          view == CERTAIN ? find_target(schedule, node, horizon) : find_wish(schedule, node);
    }
    has_changed |= summon_senders(schedule->post, view);
  }
}

// ---- Rounds ----

static bool has_backlog(const hs_edge *edge) {
  const hs_node *node = edge->consumer;
  if (!node->is_flow || !node->is_fed || node->hope == node->done)
    return false;
  return node->actor->has_dynamic_input ? edge->fifo.added >= hs_larger(node->needs, 1)
                                        : hs_node_steps_at_hand(node) > node->done;
}

// One goal must not draw items through a splitter faster than a dynamic filter in another branch
// works them off.
static void throttle(hs_schedule *schedule) {
  schedule->has_throttled = false;
  for (int i = schedule->network->node_count - 1; i >= 0; i--) {
    hs_node *node = &schedule->network->nodes[i];
    node->is_throttled = false;
    for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
      node->is_throttled |= schedule->may_throttle && !hs_edge_goes_back(*edge) &&
                            ((*edge)->consumer->is_throttled || has_backlog(*edge));
    schedule->has_throttled |= node->is_throttled;
  }
}

bool hs_schedule_wish(hs_schedule *schedule) {
  hs_network *network = schedule->network;
  if (schedule->post->mailbox_count > 0)
    pass_forward(network, UNLIMITED);
  pass_forward(network, FINAL);
  pass_backward(schedule, FINAL, 0);
  if (network->has_flows)
    throttle(schedule);
  bool has_grown = false;
  for (int i = 0; i < network->node_count && network->reader_count == 0; i++) {
    hs_node *node = &network->nodes[i];
    if (!node->is_paced || node->is_flow || node->is_throttled || node->wish <= node->allowance)
      continue;
    int64_t most = hs_plus(hs_larger(node->allowance, node->initial), quota_of(schedule, node));
    node->allowance = hs_smaller(node->wish, most);
    has_grown = true;
  }
  return has_grown;
}

void hs_schedule_aim(hs_schedule *schedule, int64_t horizon) {
  hs_network *network = schedule->network;
  pass_forward(network, CERTAIN);
  pass_backward(schedule, CERTAIN, horizon);
  // The host would otherwise wait for each batch to come through before it issued the next.
  for (int i = 0; i < network->node_count && schedule->is_pipelined && schedule->is_admitting;
       i++) {
    hs_node *node = &network->nodes[i];
    if (node->actor->has_effects && !node->is_origin && !node->is_flow && !node->is_knotted)
      node->target -= lag_of(schedule, node);
  }
}

void hs_schedule_hope(hs_schedule *schedule) {
  pass_forward(schedule->network, HOPEFUL);
  pass_backward(schedule, HOPEFUL, 0);
}

#include "rt/engine/actors.h"

#include "rt/engine/batch.h"
#include "rt/engine/context.h"
#include "rt/engine/filter.h"
#include "rt/engine/limits.h"
#include "rt/engine/serial.h"
#include "rt/engine/survey.h"

#include <stdlib.h>
#include <string.h>

// ---- What programs call ----

bool hs_enqueue(hs_context *context, int channel, const void *item) {
  hs_edge *edge = &context->actors->network.edges[channel];
  edge->enqueued++;
  return hs_fifo_put(context, &edge->fifo, item, 1);
}

bool hs_send(hs_context *context, int route, int32_t firing, const void *bytes,
             const hs_part *parts) {
  hs_actors *actors = context->actors;
  const hs_node *sender = actors->current;
  if (!sender)
    return hs_post_send(&actors->post, route, 0, false, bytes, parts);
  int64_t done = sender->is_flow ? hs_dynamic_firings(hs_actors_performer(actors, sender)->dynamic)
                                 : sender->done + firing;
  bool is_tentative = context->held_prints && !sender->is_finished;
  return hs_post_send(&actors->post, route, done + 1, is_tentative, bytes, parts);
}

// ---- Firing ----

static bool duplicate(hs_context *context, const hs_node *node, int64_t items) {
  hs_fifo *input = &(*node->inputs.begin)->fifo;
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    if (!hs_fifo_pass(context, &(*edge)->fifo, input, items))
      return false;
  hs_fifo_drop(context, input, items);
  return true;
}

static bool fire(hs_actors *actors, hs_node *node, int64_t to, bool *has_moved) {
  hs_actor_kind kind = node->actor->kind;
  int64_t from = node->done;
  actors->current = node;
  actors->context->lane = hs_actors_performer(actors, node)->lane;
  if (node->is_flow)
    return hs_dynamic_advance(hs_actors_performer(actors, node)->dynamic, to, has_moved);
  *has_moved = true;
  if (kind == HS_FILTER)
    return hs_filter_advance(actors, node, to);
  node->done = to;
  if (kind == HS_DUPLICATE)
    return duplicate(actors->context, node, to - from);
  return hs_round_robin_move(actors->context, hs_actors_performer(actors, node)->round_robin, from,
                             to);
}

bool hs_actors_advance(hs_actors *actors, hs_node *node, bool *has_moved) {
  hs_actor_kind kind = node->actor->kind;
  if (node->target <= node->done || kind == HS_FILE_READER || kind == HS_FILE_WRITER)
    return true;
  int64_t from = node->done;
  int64_t to = node->is_dead ? from : hs_smaller(node->target, hs_node_steps_at_hand(node));
  if (to > from && node->mailboxes)
    to = hs_smaller(to, hs_post_hold(node));
  if (to <= from)
    return true;
  hs_context *context = actors->context;
  if (!context->job->settings.survey)
    return fire(actors, node, to, has_moved);
  int64_t entered = hs_survey_enter(context, &actors->network, node);
  bool has_fired = fire(actors, node, to, has_moved);
  hs_survey_leave(context, entered);
  return has_fired;
}

// It goes round each knot until that is still.
bool hs_actors_sweep(hs_actors *actors, bool *has_moved) {
  hs_network *network = &actors->network;
  int64_t moves = 0;
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count;) {
    hs_actors_performer(actors, node)->moves_before = moves;
    bool has_node_moved = false;
    if (!hs_actors_advance(actors, node, &has_node_moved))
      return false;
    moves += has_node_moved;
    bool goes_round = node->knot && hs_actors_performer(actors, node->knot)->moves_before < moves;
    node = goes_round ? node->knot : node + 1;
  }
  *has_moved |= moves > 0;
  return true;
}

static bool is_dead(const hs_node *node) {
  if (hs_node_will_finish(node))
    return false;
  bool is_used = node->is_goal || node->is_sender;
  for (hs_edge **edge = node->outputs.begin; edge < node->outputs.end; edge++)
    is_used |= !(*edge)->consumer->is_dead;
  return node->is_dead || node->hope == node->done || !is_used;
}

void hs_actors_discard_unused(hs_actors *actors) {
  for (int i = actors->network.node_count - 1; i >= 0; i--) {
    hs_node *node = &actors->network.nodes[i];
    node->is_dead = is_dead(node);
    if (!node->is_dead)
      continue;
    hs_node_stop_at(node, node->done);
    for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
      hs_fifo_drop(actors->context, &(*edge)->fifo, (*edge)->fifo.length);
  }
}

hs_node *hs_actors_next_to_finish(const hs_actors *actors) {
  const hs_network *network = &actors->network;
  hs_node *next = NULL;
  for (hs_node *node = network->nodes; node < network->nodes + network->node_count; node++)
    if (hs_node_will_finish(node) && (!next || (node->is_fed && !next->is_fed)))
      next = node;
  return next;
}

bool hs_actors_finish(hs_actors *actors, hs_node *node) {
  actors->current = node;
  node->is_finished = true;
  hs_performer *performer = hs_actors_performer(actors, node);
  if (!hs_buffer_write(actors->context, &performer->turn) || !hs_dynamic_finish(performer->dynamic))
    return false;
  hs_limits_lift(&actors->network, node);
  return true;
}

// ---- Lifetime ----

static bool create_performer(hs_actors *actors, hs_node *node) {
  hs_performer *performer = hs_actors_performer(actors, node);
  hs_actor_kind kind = node->actor->kind;
  if (node->is_flow || node->actor->finish.flow) {
    performer->dynamic = hs_dynamic_create(actors->context, node, &actors->post, actors->state);
    return performer->dynamic != NULL;
  }
  if (hs_crew_is_wanted(actors->context, node)) {
    performer->crew = hs_crew_create(actors, node);
    return performer->crew || hs_context_out_of_memory(actors->context);
  }
  if ((kind != HS_SPLIT && kind != HS_JOIN) || !hs_only_edge(node->inputs) ||
      !hs_only_edge(node->outputs))
    return true;
  performer->round_robin = hs_round_robin_create(node);
  return performer->round_robin || hs_context_out_of_memory(actors->context);
}

// Each serial filter that runs on workers gets a lane, and so do the nodes between two of them.
static bool share_out_lanes(hs_actors *actors) {
  const hs_network *network = &actors->network;
  int lanes = 0;
  bool was_serial = false;
  for (int i = 0; i < network->node_count; i++) {
    hs_performer *performer = &actors->performers[i];
    bool is_serial = hs_serial_may_leave_host(actors->context, &network->nodes[i]);
    if (is_serial && !hs_buffer_create(actors->context, &performer->turn, 1))
      return false;
    lanes += is_serial || was_serial;
    was_serial = is_serial;
    performer->lane = lanes;
  }
  for (int i = 0; i < network->node_count && lanes > 0; i++)
    actors->performers[i].lane = 1 + actors->performers[i].lane % HS_LANES;
  return true;
}

bool hs_actors_create(hs_actors *actors, hs_context *context) {
  const hs_program *program = context->program;
  // Vector code may load whole registers from around a small field.
  size_t state_bytes = (program->state_bytes + 63) / 64 * 64 + 2 * HS_SLACK;
  unsigned char *memory = aligned_alloc(64, state_bytes);
  *actors =
      (hs_actors){.context = context,
                  .first_item = context->newest_item + 1,
                  .performers = calloc((size_t)program->actor_count + 2, sizeof(hs_performer)),
                  .state = memory ? memory + HS_SLACK : NULL};
  context->actors = actors;
  hs_network *network = &actors->network;
  if (!memory || !actors->performers || !hs_network_create(network, program))
    return hs_context_out_of_memory(context);
  memset(memory, 0, state_bytes);
  if (!hs_choose_batches(context, network) || !hs_post_create(&actors->post, context, network) ||
      !share_out_lanes(actors))
    return false;
  for (int i = 0; i < network->node_count; i++)
    if (!create_performer(actors, &network->nodes[i]))
      return false;
  actors->has_started = true;
  return !program->start || program->start(context, actors->state, context->job->options);
}

void hs_actors_destroy(hs_actors *actors) {
  hs_context *context = actors->context;
  const hs_program *program = context->program;
  for (int i = 0; i < actors->network.node_count; i++) {
    hs_dynamic_destroy(actors->performers[i].dynamic);
    hs_crew_destroy(actors->performers[i].crew);
  }
  hs_context_drain(context);
  if (actors->has_started && program->stop)
    program->stop(context, actors->state);
  for (int i = 0; i < actors->network.node_count; i++) {
    hs_round_robin_destroy(actors->performers[i].round_robin);
    hs_buffer_release(context, actors->performers[i].turn);
  }
  hs_post_destroy(&actors->post);
  hs_network_destroy(context, &actors->network);
  free(actors->performers);
  free(actors->state ? actors->state - HS_SLACK : NULL);
  context->actors = NULL;
  context->lane = 0;
}

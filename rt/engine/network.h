// One run's instance of the graph: what follows from its shape, and how far each actor has come.
// It has a node for each actor, between two more: a reader and a writer for the top level's items.
#ifndef RT_ENGINE_NETWORK_H
#define RT_ENGINE_NETWORK_H

#include "rt/engine/channel.h"
#include "rt/engine/meter.h"

// The `file` of the top level's reader and writer.
enum { HS_TOP_FILE = -1 };

typedef struct hs_node hs_node;

typedef struct hs_edge {
  hs_node *producer, *consumer;
  hs_meter made, taken; // they mean nothing on a dynamic side
  int64_t enqueued;
  int64_t supply, demand; // the schedule's, in items since the stream began
  int64_t batch_items;    // what a consumer with dynamic input asks for beyond its needs
  hs_fifo fifo;
} hs_edge;

typedef struct hs_edges {
  hs_edge **begin, **end;
} hs_edges;

// Its counts are in steps since the stream began.
struct hs_node {
  const hs_actor *actor;
  hs_edges inputs, outputs; // those that carry items
  int64_t round;            // the steps in one firing
  int64_t initial, steady;
  int64_t batch; // steady states in a round
  hs_node *part; // stands for all the nodes that static rates tie it to
  hs_node *knot; // if it ends a range of nodes that wait for each other, the first of them
  struct hs_mailbox *mailboxes; // of the routes that it receives from
  bool is_knotted;              // it lies in a knot
  bool is_sender;
  bool is_flow;    // it has a dynamic rate
  bool is_origin;  // it could go on for ever with nothing from earlier nodes
  bool is_fed;     // a finite input bounds its steps; true of all where there is none
  bool is_eager;   // it draws on finite inputs alone, so it need not wait to be asked
  bool is_paced;   // a source in a program with no input: it is let go a batch at a time
  bool is_goal;    // it fires for its own sake
  bool is_unseen;  // nobody could tell if it and all that feeds it ran too far
  bool is_limited; // by -i

  // How far it has come.
  bool is_dead;     // nothing that it could still do would be seen
  bool is_stuck;    // it fires on and on, and neither pops nor pushes
  bool is_finished; // its finish has run
  int64_t done;
  int64_t ceiling; // it can never pass this: it is dead or stuck, or it reads an input that ended
  int64_t limit;   // that, or less by -i or a signal
  int64_t needs;   // with dynamic input: the items, since the stream began, that let it go on

  int64_t lookahead; // the firings that it could have in flight, if it has any

  // The schedule's.
  int64_t hope, wish, possible, target;
  int64_t end;       // as `hope`, if there were no limits; only in a program with messages
  int64_t allowance; // how far a paced source has been let go
  int64_t summons;   // how far its receivers need it to go
  int64_t enough;    // a dynamic output stops once it has had this many items
  bool is_throttled; // it lets nothing in, since a dynamic filter downstream has a backlog
  bool is_marked;    // working memory
};

typedef struct hs_network {
  const hs_program *program;
  int node_count, edge_count;
  hs_node *nodes;
  hs_edge *edges; // for each channel
  hs_edges back_edges;
  bool has_flows;
  int64_t largest_batch;
  int reader_count, writer_count;
  hs_node **readers, **writers;
  hs_edge **lists;
  hs_actor outside[2];
  hs_port outside_ports[2];
} hs_network;

// False if memory ran out; it must be destroyed even then.
bool hs_network_create(hs_network *network, const hs_program *program);
void hs_network_destroy(hs_context *context, hs_network *network);

static inline hs_node *hs_network_node(const hs_network *network, int actor) {
  return &network->nodes[actor + 1];
}

static inline int64_t hs_network_items_read(const hs_network *network) {
  int64_t items = 0;
  for (int i = 0; i < network->reader_count; i++)
    items += network->readers[i]->done;
  return items;
}

static inline bool hs_edge_goes_back(const hs_edge *edge) {
  return edge->consumer <= edge->producer;
}

// The fewest steps of its producer after which it has had `items`.
static inline int64_t hs_edge_steps_to_make(const hs_edge *edge, int64_t items) {
  return hs_meter_least(&edge->made, items < HS_ENDLESS ? items - edge->enqueued : items);
}

// The one edge of a filter's side, or NULL.
static inline hs_edge *hs_only_edge(hs_edges edges) {
  return edges.begin < edges.end ? *edges.begin : NULL;
}

static inline bool hs_work_exists(const hs_work *work) {
  return work->fire || work->flow || work->serial;
}

static inline void hs_node_stop_at(hs_node *node, int64_t steps) {
  node->ceiling = hs_smaller(node->ceiling, steps);
  node->limit = hs_smaller(node->limit, steps);
}

static inline bool hs_node_will_finish(const hs_node *node) {
  return node->actor->finish.flow && !node->is_finished;
}

// Whether it has a limit, and yet may take any amount of the top level's input.
static inline bool hs_node_cuts_input(const hs_node *node) {
  const hs_edge *input = hs_only_edge(node->inputs);
  return node->limit < HS_ENDLESS && node->actor->has_dynamic_input && input &&
         input->producer->actor->kind == HS_FILE_READER &&
         input->producer->actor->file == HS_TOP_FILE;
}

// Its steps after initialisation and `steady_states`.
static inline int64_t hs_node_steps_after(const hs_node *node, int64_t steady_states) {
  return hs_plus(node->initial, hs_times(steady_states, node->steady));
}

// The steps that the items now in its channels allow. A dynamic input sets no bound.
static inline int64_t hs_node_steps_at_hand(const hs_node *node) {
  int64_t steps = HS_ENDLESS;
  for (hs_edge **edge = node->inputs.begin; edge < node->inputs.end; edge++)
    steps = hs_smaller(steps, hs_meter_most(&(*edge)->taken, (*edge)->fifo.added));
  return steps;
}

#endif

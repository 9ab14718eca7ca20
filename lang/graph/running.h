// The state of a run, which run.c, pull.c, hope.c, stall.c and mail.c share.
#ifndef LANG_GRAPH_RUNNING_H
#define LANG_GRAPH_RUNNING_H

#include "lang/graph/routes.h"
#include "lang/graph/run.h"

// What came of asking for a step or for items.
typedef enum Answer {
  ANSWER_DONE,
  ANSWER_WAIT, // it takes input that has not been read
  ANSWER_NEVER // at least, not before another filter finishes
} Answer;

// A filter with a dynamic rate is stuck after this many firings in a row that move no item.
enum { MAX_IDLE_FIRINGS = 1 << 20 };

// A place in a round robin's round.
typedef struct Turn {
  int branch, moved;
} Turn;

typedef struct Progress {
  int64_t done, limit; // in steps
  Turn turn;
  int64_t hope;          // the steps that it could reach at best, as of the last hope_count()
  int64_t items_awaited; // by a dynamic input, counted from the start of the run
  int64_t pressed;       // the steps that stall_press_goals() has asked of it
  int64_t assured;       // the steps that the inputs read so far are known to be enough for
  Turn assured_turn;
  int idle_firings; // in a row
  int file;         // of a FileReader or FileWriter
  bool is_fed;      // a finite input holds it back
  bool is_goal;     // it fires for its own sake
  bool prints;
  bool is_busy, is_being_assured; // further up the stack
  bool is_starved;                // it has answered ANSWER_NEVER
  bool is_over;                   // it has finished or faulted
  bool is_lifted;                 // a finish upstream has taken its limit away
  int64_t stretch;           // the steady states that it was last allowed for the sake of a sink
  bool is_hopeless;          // a sender that nothing can get to fire again
  LIST(int) sends, receives; // routes
} Progress;

// The top level's input or output, or a file.
typedef struct Outlet {
  int file;
  int actor; // that takes the items from an input
  Queue *queue;
  int64_t allowance; // the items that limits let an input give
  bool is_awaited, has_ended;
} Outlet;

// The messages on one route.
typedef struct Mailbox {
  Need *need;
  Queue messages;
  int64_t whole; // `messages.pushed` after the sender's last whole firing
} Mailbox;

struct Run {
  Machine *machine;
  const Graph *graph;
  World world;
  const Instance *instances;
  const ChannelMeters *meters;
  Progress *progress; // for each actor
  Queue *queues;      // for each channel
  int64_t *arrived;   // for each channel: the items that whole firings or the input have pushed
  Mailbox *mailboxes; // for each route
  Outlet *outlets;    // for each file, and the top level's input at TOP_FILE
  LIST(Outlet *) inputs;
  LIST(Outlet) outputs;
  bool is_limited;    // by a number of steady states
  int64_t iterations; // that number
  bool has_finish;
  bool counts_first; // it has both inputs and endless sources
  FILE *print;

  int64_t horizon; // the steady states that goals which no input holds back may reach
  int64_t message_count;
  int current;     // the actor that is firing
  int urgency;     // the firings that are waiting for items, and so cannot answer ANSWER_WAIT
  int until_pause; // steps
  int idle;        // an actor that has fired in vain, or OUTSIDE
  bool has_circle; // some actor has waited for itself
  bool is_interrupted, is_abandoned, has_faulted;
  Fault fault; // the first
};

static inline const Actor *actor_at(const Run *run, int index) {
  return &run->graph->actors.items[index];
}

// Beside an input, a goal that draws only on endless sources just keeps pace.
static inline bool counts_as_goal(const Run *run, int index) {
  return run->progress[index].is_goal && (run->progress[index].is_fed || !run->inputs.count);
}

static inline bool has_dynamic_input(const Actor *actor) {
  const Stream *stream = actor->node->stream;
  return input_is_dynamic(&stream->work) || input_is_dynamic(&stream->prework);
}

static inline bool has_dynamic_output(const Actor *actor) {
  const Stream *stream = actor->node->stream;
  return stream->work.push_is_dynamic || stream->prework.push_is_dynamic;
}

// ---- run.c ----

// Writes all output, and looks for reasons to stop.
void run_pause(Run *run, bool flushes);
// Reads more of the input, unless it has ended or has given its allowance.
void run_read(Run *run, Outlet *input);

// ---- pull.c ----

// Takes the actor one step on, after all that this needs.
Answer pull_step(Run *run, int index);
// Gets `items` pushed onto the channel, counted from the start of the run.
Answer pull_items(Run *run, int channel, int64_t items);
// Faults unless there is room to go deeper, into the actor.
void pull_check_stack(Run *run, int index);
// Runs the actor's finish block.
void pull_finish(Run *run, int index);
// A Surroundings.await.
void pull_await(void *self, int64_t count);

// ---- hope.c ----

// Sets each actor's `hope`. With `looks_beyond`, limits do not count, and each finish that is still
// to run pushes plenty.
void hope_count(Run *run, bool looks_beyond);
// The items that the channel could get, by the hopes last counted.
int64_t hope_items(const Run *run, int channel, bool looks_beyond);

// ---- stall.c: for when no goal can go on ----

// Fires whatever can fire, of all that each goal's next step needs.
void stall_press_goals(Run *run);
// Faults if the run has stalled. If it has a circle, the goals must have been pressed.
void stall_check(Run *run);

// ---- mail.c ----

void mail_create(Arena *arena, Run *run);
// A Surroundings.send.
void mail_send(void *self, const Send *send, Value arguments);
// Keeps or drops what the actor's last firing sent.
void mail_settle(Run *run, int index, bool keeps);
// Whether the route's sender must fire before its receiver can.
bool mail_is_awaited(const Run *run, int route);
// Stops waiting for senders that can never fire again. Returns whether there was one.
bool mail_give_up(Run *run);
// Fires senders until nothing more can fall due before the actor's next firing.
Answer mail_gather(Run *run, int index);
// Runs the handlers that are due, in the actor's scope.
void mail_deliver(Run *run, int index);

#endif

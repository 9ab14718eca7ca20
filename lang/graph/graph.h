// The stream graph: the tree of streams that a program's composites build, and its flat form.
#ifndef LANG_GRAPH_GRAPH_H
#define LANG_GRAPH_GRAPH_H

#include "lang/check/check.h"
#include "lang/graph/given.h"

// A value that is known at compile time.
typedef struct Constant {
  const Type *type;
  Number lanes[MAX_LANES]; // a number
  const char *string;
  int32_t sizes[MAX_RANK];         // an array
  const void *elements;            // an array of plain elements, packed, rows outermost
  const struct Constant **members; // a struct's members, or an array's elements if not plain
} Constant;

// On a dynamic side they are 0, and a firing may peek and pop, or push, any number of items.
typedef struct Rates {
  int peek, pop, push; // peek is at least pop
} Rates;

static inline bool input_is_dynamic(const Work *work) {
  return work->peek_is_dynamic || work->pop_is_dynamic;
}

typedef LIST(int) Weights;

// An integer field that only counts `work` firings. If it holds `first` before firing 0 of work, it
// holds `first + k * step` before firing k: wrapping in the field's type if `modulus` is 0, and
// else in whole numbers modulo `modulus`. Nothing but work changes it.
typedef struct FiringCounter {
  const Variable *field;
  int64_t step;          // with a modulus, from 0 to below it
  const Expr *step_expr; // replaces `step` if that depends on an option; no firing changes it
  bool is_subtracted;    // the step is minus `step_expr`, which has the field's type
  int64_t modulus;       // at most 2^31; `first` is then a constant from 0 to below it
} FiringCounter;

// A Send of one filter, evaluated.
typedef struct Sending {
  int portal;  // 0 for one that was never declared
  int latency; // the latest that is allowed, or 0 where any is
} Sending;

// A variant that could be built in the place of what an `add` builds by default.
typedef struct Offer {
  const Variant *variant;
  const Function *native; // the first C function that it calls, or NULL
} Offer;

// One stream as it was added. Options are unknown at compile time, and so is all that depends on
// them; the graph's shape, rates and types never do.
typedef struct Node {
  const Stream *stream;
  const struct Node *parent;  // NULL at the top
  const Stmt *added_by;       // NULL at the top
  const Addition *addition;   // NULL at the top
  const Type *input, *output; // their sizes are literals
  const Constant **arguments; // for each parameter; NULL where it depends on an option
  const Constant **fields;    // for each field after init; NULL where it depends on an option
  // stream->setup must run at program start: a parameter depends on an option, or the setup uses
  // input_rate(), a native function or an unknown static, or is slow. All those count as options
  // here.
  bool needs_startup;
  // Its setup may print. Nothing prints at compile time, so this too has it run at program start.
  bool setup_prints;
  bool has_open_assert; // one of its asserts is left for program start

  LIST(Offer) offers;
  bool is_substitute; // a variant, where the `add` names its interface
  Device device;      // by the nearest `on`
  bool is_pinned;     // that `on` is an add's
  const char *label;  // its stream's name, and any device; no other node has this pointer

  Rates work, prework; // of a filter
  Rates finish;        // only the most that it may push; it may peek and pop all that remains
  // Not NULL if the filter only moves plain items: it has static rates and no prework, finish,
  // messages, prints or possible fault, and any fields that it changes make no difference to later
  // firings. For each pushed item, its position in the peek window.
  const int *moves;
  LIST(FiringCounter) counters;
  // Fields that carry no state: only work uses them, and it assigns each whole before it reads it.
  LIST(const Variable *) temporaries;
  const Sending *sendings; // for each of stream->sends
  LIST(int) portals;       // those that it receives from

  LIST(struct Node *) children; // of a composite, in the order added
  bool is_duplicate;            // of a splitjoin or a feedback loop
  // 1 throughout for a duplicating splitter. A splitjoin has one for each child. A feedback loop
  // has two: the outside's, which is 0 on a void side, and the back edge's.
  Weights split, join;

  const struct Node *body, *loop; // of a feedback loop: its two children
  // In order, and of the type loop->output. NULL where the item depends on an option: it is then
  // the value of that STMT_ENQUEUE in the setup, cast to that type.
  LIST(const Constant *) enqueued;
} Node;

// A parameter of the top-level stream.
typedef struct Option {
  const Variable *parameter;
  const Given *value;       // its default or fixed value, unless computed or impossible to give
  bool is_required;         // it has neither
  bool default_is_computed; // the default depends on another option
  bool is_fixed;            // set by -D, or it decides a rate, a type or the graph's shape
} Option;

typedef enum ActorKind { ACTOR_FILTER, ACTOR_DUPLICATE, ACTOR_SPLIT, ACTOR_JOIN } ActorKind;

enum { NO_CHANNEL = -1, OUTSIDE = -1 };

typedef struct Port {
  int channel; // NO_CHANNEL on a branch that carries nothing
  int weight;  // items moved by one firing, not counting prework; 0 on a dynamic side
} Port;

// A feedback loop's actors are its joiner, its body's, its splitter and its loop's, in that order.
// The joiner's two inputs and the splitter's two outputs are the outside, then the back edge.
typedef struct Actor {
  ActorKind kind;
  const Node *node;           // the filter, the splitjoin or the feedback loop
  LIST(Port) inputs, outputs; // a void side has no port
  int64_t initial_firings;    // run every prework and fill every peek window
  int64_t steady_firings;     // in one minimal steady state of its part
  // Actors that channels with fixed rates connect form a part, which is named by its first actor.
  int part;
  // `-i N` does not limit it, since all of its part's items come through dynamic channels.
  bool is_unlimited;
  int last; // of a feedback loop's joiner: the loop's last actor, which need not feed the back edge
} Actor;

typedef struct Channel {
  const Type *type;
  int producer, consumer; // actors, or OUTSIDE for the program's input and output
  bool is_back_edge;      // its consumer is a feedback loop's joiner, which comes first
  int initial_items;      // of a back edge: the consumer's node's `enqueued`
  // It ties no rates together: work or prework is dynamic at either end, or only finish uses it.
  bool is_dynamic;
} Channel;

// The way from one place that sends to one receiver. Firings count from 1, prework included, and
// finish counts as the next. Let need(A, B, n) be the fewest firings of A that n firings of B need,
// where splitters and joiners make whole rounds. No channel between the two is dynamic.
// A message that is sent in firing n is handled just before the receiver's firing m:
//   downstream, the first m with need(sender, receiver, m) >= n + latency;
//   upstream, m = need(receiver, sender, n + latency) + 1, and the latency is not negative.
// Those due together go in the order of their senders' actors, then in the order sent.
typedef struct Route {
  int sender, receiver; // actors
  const Send *send;
  const Function *handler; // the receiver's own
  int latency;
  bool is_upstream;
} Route;

typedef struct Graph {
  const Node *top;
  const Constant **statics; // by slot
  int static_count;
  const Function *static_setup;
  bool statics_print;        // as Node.setup_prints, for check_static_setup()
  bool statics_need_startup; // as Node.needs_startup; `statics` then has NULLs
  LIST(Option) options;      // one for each parameter of the top-level stream
  LIST(Actor) actors;        // depth first, so producers come first, except on a back edge
  LIST(Channel) channels;
  LIST(Route) routes; // by sender, then send, then receiver
  LIST(int) files;    // the actors that are FileReaders and FileWriters, in order
} Graph;

// `-D name=value`.
typedef struct Definition {
  const char *name, *value;
} Definition;

typedef struct GraphRequest {
  const char *top; // or NULL
  LIST(Definition) definitions;
  // Reads one's text, for a type that can be given. NULL if it is no value of the type.
  const Given *(*read)(Arena *arena, const Type *type, const char *text);
  VariantList variants; // each is built wherever it is offered; at most one of an interface
  bool may_approximate; // variants that say `approximates` are offered
  bool fixes_lists;     // each array or struct option whose default is known is fixed to it
} GraphRequest;

// Checks the request's definitions alone. Returns false after reporting errors.
bool graph_check_definitions(Arena *arena, Diagnostics *diagnostics, const Stream *top,
                             const GraphRequest *request);

// Runs the composites, flattens the result and solves its rates. Returns NULL after reporting
// errors.
const Graph *graph_build(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                         const GraphRequest *request);

#endif

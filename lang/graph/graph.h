// The stream graph: the tree of streams that a program's composites build, and its flat form.
#ifndef LANG_GRAPH_GRAPH_H
#define LANG_GRAPH_GRAPH_H

#include "lang/check/check.h"

// A value that is known at compile time.
typedef struct Constant {
  const Type *type;
  Number lanes[MAX_LANES]; // a number
  const char *string;
  int32_t sizes[MAX_RANK];         // an array
  const void *elements;            // an array of plain elements, packed, rows outermost
  const struct Constant **members; // a struct's members, or an array's elements if not plain
} Constant;

typedef struct Rates {
  int peek, pop, push; // peek is at least pop
} Rates;

typedef LIST(int) Weights;

// One stream as it was added. Options are unknown at compile time, and so is all that depends on
// them; the graph's shape, rates and types never do.
typedef struct Node {
  const Stream *stream;
  const Stmt *added_by;       // NULL at the top
  const Addition *addition;   // NULL at the top
  const Type *input, *output; // their sizes are literals
  const Constant **arguments; // for each parameter; NULL where it depends on an option
  const Constant **fields;    // for each field after init; NULL where it depends on an option
  // Some parameter depends on an option, so stream->setup must run at program start.
  bool needs_startup;
  // Its setup may print. Nothing prints at compile time, so this too has it run at program start.
  bool setup_prints;

  Rates work, prework; // of a filter

  LIST(struct Node *) children; // of a composite, in the order added
  bool is_duplicate;            // of a splitjoin
  Weights split, join;          // one for each child; 1 throughout for a duplicating splitter
} Node;

// A parameter of the top-level stream.
typedef struct Option {
  const Variable *parameter;
  // Its default, or its value if fixed. NULL if it is required or `default_is_computed`.
  const Constant *value;
  bool default_is_computed; // the default depends on another option
  bool is_fixed;            // set by -D, or it decides a rate, a type or the graph's shape
} Option;

typedef enum ActorKind { ACTOR_FILTER, ACTOR_DUPLICATE, ACTOR_SPLIT, ACTOR_JOIN } ActorKind;

enum { NO_CHANNEL = -1, OUTSIDE = -1 };

typedef struct Port {
  int channel; // NO_CHANNEL on a branch that carries nothing
  int weight;  // items moved by one firing, not counting prework
} Port;

typedef struct Actor {
  ActorKind kind;
  const Node *node;           // the filter, or the splitjoin
  LIST(Port) inputs, outputs; // a void side has no port
  int64_t initial_firings;    // run every prework and fill every peek window
  int64_t steady_firings;     // in one minimal steady state
} Actor;

typedef struct Channel {
  const Type *type;
  int producer, consumer; // actors, or OUTSIDE for the program's input and output
} Channel;

typedef struct Graph {
  const Node *top;
  const Constant **statics; // by slot
  int static_count;
  const Function *static_setup;
  bool statics_print;   // as Node.setup_prints, for check_static_setup()
  LIST(Option) options; // one for each parameter of the top-level stream
  LIST(Actor) actors;   // in the order of a depth-first walk, so producers come first
  LIST(Channel) channels;
} Graph;

// `-D name=value`.
typedef struct Definition {
  const char *name, *value;
} Definition;

typedef struct GraphRequest {
  const char *top; // or NULL
  LIST(Definition) definitions;
} GraphRequest;

// Runs the composites, flattens the result and solves its rates. Returns NULL after reporting
// errors.
const Graph *graph_build(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                         const GraphRequest *request);

#endif

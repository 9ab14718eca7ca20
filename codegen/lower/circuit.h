// A circuit is a run of serial actors on plain items that is compiled as one filter, with its
// channels in variables: a feedback loop, or light filters with state and what lies between them.
//
// Its schedule comes from feeding it items one by one, and letting its actors go as far as they
// can. A beat ends whenever output appears. If all beats but the first take and give the same
// counts, then a filter that fires once for each beat delivers exactly the same items from any
// input.
#ifndef CODEGEN_LOWER_CIRCUIT_H
#define CODEGEN_LOWER_CIRCUIT_H

#include "codegen/lower/lowering.h"

enum { MAX_SHIFTED = 8 }; // items that a link may hold and not be a ring
enum { WHOLE_FIRINGS = -1, PREWORK = -2 };

typedef struct Move {
  int actor;
  int port; // the one branch of a round robin that moves `count` items, or one of the above
  int count;
} Move;

typedef LIST(Move) Moves;

// Beats in a row that have the same code.
typedef struct Phase {
  Moves moves;
  int end;                   // the number of the first beat after it
  const int *before, *after; // the items on each link
  Rates rates;
} Phase;

// A channel that the circuit touches.
typedef struct Link {
  int channel;
  int most_held;  // between beats
  int most_items; // at any time
  int most_seen;  // in one beat: those held, and those pushed
} Link;

struct Circuit {
  int first, last;   // actors
  int input, output; // links; the input is NO_CHANNEL if void
  LIST(Link) links;
  LIST(Phase) phases;
  int repeat_from; // the beat that follows the last; unless that is 0, beat 0 is the prework
  int64_t initial_firings, steady_firings;
};

// ---- circuit_schedule.c ----

// Returns NULL unless the actors make a circuit of a fair size.
const Circuit *schedule_circuit(Lowering *lowering, int first, int last);
int link_of(const Circuit *circuit, int channel);
// Whether the link's items lie in a ring. Those of any other move up after each beat.
bool is_ring(const Link *link);

#endif

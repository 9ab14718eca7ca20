// Runs setup code at compile time, when options have no values. A statement that reads something
// unknown is left for program start, and whatever it may write becomes unknown in turn.
#ifndef LANG_GRAPH_PARTIAL_H
#define LANG_GRAPH_PARTIAL_H

#include "lang/eval/machine.h"
#include "lang/graph/uses.h"

// A bit for each option, of which the 62nd and later share one. Two more things are unknown in the
// same way: what only the running program has, and what is slow to compute.
typedef uint64_t OptionSet;

#define LATE_BIT ((OptionSet)1 << 63)
#define SLOW_BIT ((OptionSet)1 << 62)

static inline OptionSet option_bit(int index) {
  return (OptionSet)1 << (index < 61 ? index : 61);
}

// The options that a value depends on. An array's sizes may be known when its elements are not.
typedef struct Doubt {
  OptionSet contents;
  OptionSet sizes; // a subset of `contents`
} Doubt;

typedef struct Partial {
  Machine *machine;
  UsesCache *uses;
  Doubt *doubts[STORAGE_KINDS]; // beside the machine's slots
  OptionSet to_fix;             // set when the machine stops because these must be known
  const Expr *late;             // the last source of LATE_BIT
  bool has_deferred;            // some code was left for program start
  bool has_deferred_assert;     // and it holds an assert
  // The steps that all statements may still take, before the slower ones are left for program
  // start. NULL to leave none.
  int64_t *patience;
} Partial;

// Runs a setup function's body in the machine's scope. What builds the graph is never left for
// later: if options decide whether one runs, it calls partial_require().
void partial_execute(Partial *partial, const Stmt *body);

// Sets `*value` as far as it is known.
Doubt partial_evaluate(Partial *partial, const Expr *expr, Value *value);
// Evaluates an int that must be known.
int partial_integer(Partial *partial, const Expr *expr);

// Whether all is known that code with these uses needs from beyond its own locals.
bool partial_knows(const Partial *partial, const Uses *uses);

// Stops the machine, unless the set is empty.
void partial_require(Partial *partial, OptionSet options);

#endif

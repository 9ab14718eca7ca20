// What a piece of code may read, write and do, including through the functions that it calls.
#ifndef LANG_GRAPH_USES_H
#define LANG_GRAPH_USES_H

#include "lang/base/lookup.h"
#include "lang/check/tree.h"

enum {
  USE_MEASURE = 1, // reads only an array's sizes
  USE_READ = 2,
  USE_WRITE = 4,  // changes a part, keeping an array's sizes
  USE_REPLACE = 8 // declares or assigns the whole
};

enum { ESCAPE_BREAK = 1, ESCAPE_CONTINUE = 2, ESCAPE_RETURN = 4 };

typedef struct Use {
  const Variable *variable;
  unsigned kinds;
  bool is_assigned; // as a whole; for a field, a first value counts too
} Use;

typedef struct Uses {
  LIST(Use) variables; // not counting the operands of what builds
  Lookup places;       // in that list, but for the first few
  unsigned escapes;    // the jumps that may leave the code
  unsigned input;      // USE_READ if it peeks or pops, with USE_WRITE if it pops
  bool prints, asserts;
  bool builds; // it holds an add, split, join or enqueue
  // A use of input_rate() or a native function, which only the running program has; or NULL.
  const Expr *late;
  const Function *native; // one that it calls, or NULL
} Uses;

// Remembers its answers, so that asking again costs one look-up.
typedef struct UsesCache UsesCache;

UsesCache *uses_create(Arena *arena);
const Uses *uses_of_expression(UsesCache *cache, const Expr *expr);
const Uses *uses_of_statement(UsesCache *cache, const Stmt *statement);

#endif

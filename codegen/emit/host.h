// What the files that emit host code share.
#ifndef CODEGEN_EMIT_HOST_H
#define CODEGEN_EMIT_HOST_H

#include "codegen/emit/emit.h"

// ---- state.c ----

// One member of `struct state`.
typedef struct Field {
  const char *name;
  const Cell *cell; // one of these two
  const Array *array;
  int64_t bytes; // of an array that lies in the state itself; -1 for one in a buffer

  // What it holds before any routine runs. It is otherwise 0, or empty.
  Value *first_value;
  int64_t first_bytes;
  const unsigned char *first_data; // NULL for zeros
} Field;

typedef struct State {
  Module *module;
  IdTable by_id;
  LIST(Field *) fields;
  Block *bodies; // of each routine, less what the fields' first values stand for
} State;

State state_lay_out(Module *module);
// Constant arrays with the same bytes have one field.
const Field *field_of(State *state, int id);
// Writes `struct state`, its first values as a table, and the function that releases its buffers.
void emit_state(State *state, Writer *out);

// ---- instances.c ----

// A routine's C, with its holes open.
typedef struct Draft {
  Routine *routine;
  const char *signature; // after the function's name
  const char *body;
  Holes holes;
  bool is_untimed; // it is in a sketch, and only launches
} Draft;

typedef LIST(Draft) Drafts;

// From host.c: the attribute, if any, with which the draft is compiled.
const char *effort_for(const Draft *draft);
// Writes one function for all drafts that are alike, and fills in each routine's `function` and
// `instance`.
void emit_drafts(Module *module, Writer *out, const Drafts *drafts);

#endif

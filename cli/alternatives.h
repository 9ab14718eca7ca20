// A program's alternatives: one whole graph for each way to assign variants to the interfaces that
// it adds. Each is compiled on its own, so a variant fuses with its neighbours like any filter.
#ifndef CLI_ALTERNATIVES_H
#define CLI_ALTERNATIVES_H

#include "cli/request.h"
#include "cli/toolchain.h"

typedef struct Alternative {
  const char *name; // its variants, joined by '+'; or HS_PLAIN_VARIANT
  GraphRequest request;
  const Graph *graph;
  bool is_for_gpu;
  const Module *module;             // the caller sets it
  struct Alternative *for_defaults; // see defaults.h; or NULL
} Alternative;

typedef LIST(Alternative) Alternatives;

// The first holds `graph`, which was built with no variants asked for. Returns none after reporting
// errors.
Alternatives alternatives_find(Arena *arena, Diagnostics *diagnostics, Checker *checker,
                               const Request *request, const Toolchain *toolchain,
                               const Graph *graph);

// Leaves only the one that --variant names, if it is given.
bool alternatives_keep_named(Arena *arena, const Request *request, Alternatives *alternatives,
                             hs_error *error);

// The translation units of the whole program. It leaves out all but one alternative if --size is
// given and earlier runs have timed them all. A sketch has one alternative, and an attachment.
Words alternatives_code(Arena *arena, const Request *request, Alternatives alternatives,
                        Bytes *attachment);

#endif

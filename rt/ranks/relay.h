// For an output that only one process can write: each rank holds its items in a scratch file, and
// then sends them to rank 0.
#ifndef RT_RANKS_RELAY_H
#define RT_RANKS_RELAY_H

#include "rt/io/byte_output.h"
#include "rt/ranks/team.h"

typedef struct hs_relay {
  hs_sink sink; // for the job
  const hs_item_type *item;
  const char *name; // of the output
  FILE *held;       // NULL in a rank that holds nothing
} hs_relay;

// Takes over a scratch file. The relay must stay where it is.
bool hs_relay_hold(hs_relay *relay, int scratch, hs_error *error);

// All ranks call this. Rank 0 writes what each holds to `sink`, in order.
bool hs_relay_deliver(hs_relay *relay, const hs_team *team, const hs_sink *sink, hs_error *error);

void hs_relay_close(hs_relay *relay);

#endif

// The one output that all ranks write. It is rank 0's, and is put in place only once every rank has
// done its part.
#ifndef RT_RANKS_JOINT_H
#define RT_RANKS_JOINT_H

#include "rt/ranks/piece.h"
#include "rt/ranks/relay.h"

typedef enum hs_joint_kind {
  HS_JOINT_RELAYED,
  HS_JOINT_IN_PIECES,
  HS_JOINT_NUMBERED, // each rank writes files of its own
  HS_JOINT_DISCARDED // each writes to /dev/null
} hs_joint_kind;

typedef struct hs_joint {
  const hs_team *team;
  hs_joint_kind kind;
  char whole[PATH_MAX]; // rank 0's temporary file, if that is written in pieces
  char *protected[2];
  hs_file_sink *file; // this rank's own sink for the output, or NULL
  hs_piece piece;
  hs_relay relay;
} hs_joint;

// All ranks call this. `file` is rank 0's sink, and NULL in the others. Those then need a sink of
// their own for the same output, unless it is relayed. The joint must stay where it is.
bool hs_joint_create(hs_joint *joint, const hs_team *team, hs_file_sink *file,
                     const hs_item_type *item, const char *name, hs_error *error);

// In a rank that has a range, which begins at the output's item `first`. Returns where its job
// writes, or NULL after a failure.
const hs_sink *hs_joint_open(hs_joint *joint, hs_file_sink *file, int64_t first, hs_error *error);

// All ranks call this, if all of their jobs went well. It leaves only rank 0's sink to be closed.
bool hs_joint_complete(hs_joint *joint, hs_error *error);

// Removes what was not put in place. It accepts a joint that is all zeros.
void hs_joint_destroy(hs_joint *joint);

#endif

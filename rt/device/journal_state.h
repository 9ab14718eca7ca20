// What the two halves of a journal share: keeping it, and taking a device's place.
#ifndef RT_DEVICE_JOURNAL_STATE_H
#define RT_DEVICE_JOURNAL_STATE_H

#include "rt/device/journal.h"

// What is known of one block of the device's memory. It outlives the block while deeds name it.
typedef struct hs_shadow {
  struct hs_shadow *next;
  hs_block *block; // NULL once that is freed
  int mentions;
  int64_t lost_loan; // the block's loan, if the journal cannot make what that holds

  // Of the latest write: its loan, its item, and how many items its history spans.
  int64_t loan, item;
  int generations;
  hs_rows written; // in that loan

  // While pruning: later deeds read these bytes of this loan.
  int64_t needed_loan, needed_in;
  hs_rows needed;

  int64_t spoilt_loan; // while replaying: this loan's bytes could not be made
  hs_block copy;       // on the host; it has no memory until the device fails
} hs_shadow;

// A deed's use of a block, in one loan from its pool.
typedef struct hs_mention {
  hs_shadow *shadow; // NULL for an array that is internal or empty
  int64_t loan;
  bool reads, writes;
  hs_rows bytes; // a task counts as using them all
} hs_mention;

// A command that wrote the device's memory.
typedef struct hs_deed {
  struct hs_deed *earlier;
  hs_queue_kind queue;
  int64_t ticket;
  int generations;
  hs_command command; // without its fence; of its blocks, only an upload's source may be used
  int64_t version;    // of that source
  int mention_count, mention_capacity;
  hs_mention *mentions; // for each of a task's arrays; else the target, and a copy's source
} hs_deed;

// Fills in the deed's mentions of the command's blocks. False if memory ran out.
bool hs_journal_describe(hs_journal *journal, const hs_command *command, hs_deed *deed);
void hs_deed_release(hs_deed *deed);

static inline bool hs_mention_is_lost(hs_mention mention) {
  return mention.shadow && mention.shadow->lost_loan == mention.loan;
}

#endif

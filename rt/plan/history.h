// What earlier runs of one program measured on this machine. It is kept in the cache, bounded, and
// whole whatever runs at once or is killed. Losing it loses only time, so nothing here reports why.
#ifndef RT_PLAN_HISTORY_H
#define RT_PLAN_HISTORY_H

#include "rt/cache.h"

// Beyond these, what changed longest ago is dropped. A record is one subject at about one size.
enum { HS_HISTORY_MOST_RECORDS = 512, HS_HISTORY_MOST_PROGRAMS = 256 };

// For one thread at a time.
typedef struct hs_history hs_history;

// Empty if the program has none. NULL if memory ran out, which every function here accepts.
hs_history *hs_history_open(const hs_hash *program);
// Merges this run's records into the stored ones, and frees the history.
void hs_history_close(hs_history *history);

// A `subject` stands for what was timed and where, such as a segment's upload to some device.
// `size` is positive, in any unit that the time grows with. Only the latest five runs at a size
// count, so record one summary for each run.
void hs_history_record(hs_history *history, uint64_t subject, double size, double seconds);

typedef struct hs_recollection {
  double seconds;        // robust against a few disturbed runs, and interpolated over size
  int runs;              // behind the nearest size; 0 if nothing is known of the subject
  double distance;       // to that size, as a ratio of at least 1
  double latest_seconds; // what `seconds` would be by the latest run alone
  bool is_only_size;     // no other is known
} hs_recollection;

hs_recollection hs_history_recall(const hs_history *history, uint64_t subject, double size);

#endif

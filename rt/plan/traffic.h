// What the launches of a program cost and hand each other, averaged over a lap: a round of the
// schedule in which anything is launched. It is learned by watching them.
#ifndef RT_PLAN_TRAFFIC_H
#define RT_PLAN_TRAFFIC_H

#include "rt/plan/counts.h"
#include "rt/plan/plan.h"

enum { HS_MOST_READERS = 8 };

// The successive values of one array: those that an entry writes, or those from the host that it
// is the first to read. Totals count older laps less.
struct hs_datum {
  hs_plan_entry *producer; // NULL for the host
  double bytes;
  double values, host_reads, waits; // totals
  bool is_reduced;
  int reader_count;
  struct {
    hs_plan_entry *entry;
    bool needs_all; // whatever its share
  } readers[HS_MOST_READERS];
};

// One array of an entry.
typedef struct hs_berth {
  hs_datum from_host, written;
  bool needs_all;
} hs_berth;

// Gives an entry its berths. False if memory ran out.
bool hs_traffic_begin(hs_plan_entry *entry);
// Counts one launch of the entry's segment, but for the bytes that would cross a link.
void hs_traffic_count(hs_plan_entry *entry, const hs_workload *workload);
// Multiplies the totals of a list of entries.
void hs_traffic_fade(hs_plan_entry *entries, double factor);

// The counts of a lap, for the entries that a device could run. What they exchange with the others
// crosses the link.
hs_counts hs_traffic_total(const hs_plan_entry *entries, double laps);

#endif

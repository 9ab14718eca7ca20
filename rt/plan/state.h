// What the parts of the planner share.
#ifndef RT_PLAN_STATE_H
#define RT_PLAN_STATE_H

#include "rt/plan/dealer.h"
#include "rt/plan/outlook.h"

enum { HS_SIZE_CLASSES = 64 };

struct hs_plan {
  const hs_program *program;
  const hs_platform *platform;
  hs_plan_entry *(*table)[HS_SIZE_CLASSES]; // by segment, and by the logarithm of its operations
  hs_plan_entry *entries;                   // newest first
  int64_t round, all_laps;
  double laps; // faded as the traffic is

  hs_evidence evidence;
  hs_outlook outlook; // the latest
  hs_trial trial;
  hs_dealer dealer;
  bool can_deal;        // the latest launch's item
  unsigned devices;     // that the way was chosen among; 0 before it is
  bool has_new_entries; // since then
  hs_basis basis;       // of that choice
  int first_way;
  double first_shares[HS_MAX_DEVICES];
  double lap_operations;

  double shareable_seconds;
  // For the report.
  double operations[HS_MAX_DEVICES];
  double untimed[HS_MAX_DEVICES][HS_QUEUE_KINDS];
  int64_t deciding, longest_decision; // nanoseconds
};

// ---- ways.c: which way the whole program uses its devices ----

// Gives an entry estimates for those of the devices that it has none for.
void hs_ways_model(hs_plan *plan, hs_plan_entry *entry, unsigned devices);
// Called when a lap has ended. Chooses a way, if the devices or the graph have changed.
void hs_ways_decide(hs_plan *plan);
// Called for each launch that has a choice. Lets the wall clock correct the way.
void hs_ways_check(hs_plan *plan, int64_t now, double operations);
// Adds to the history how the ways that were tried compare.
void hs_ways_record(hs_plan *plan);

#endif

// What the planner would do with a lap's launches on some of a machine's devices, and what that
// should take. It starts no device, so the machine may be another.
#ifndef RT_PLAN_SCENARIO_H
#define RT_PLAN_SCENARIO_H

#include "rt/plan/outlook.h"

// The launches of a run on the CPU, and all else that a choice depends on.
typedef struct hs_premise {
  const hs_program *program;
  const hs_evidence *evidence;
  int threads; // as --threads, or 0
  hs_plan_entry *entries;
  double laps;
} hs_premise;

// How the devices are used.
typedef struct hs_decision {
  unsigned devices;
  int way;
  bool is_forced;
  hs_basis basis;
  double shares[HS_MAX_DEVICES]; // unless the way is HS_PLACED
  int placed_count;              // if it is
  int segments[HS_MOST_CHORES], places[HS_MOST_CHORES];
} hs_decision;

// The choice that a program makes after these laps.
hs_decision hs_decide(const hs_premise *premise, unsigned devices);
// What --split makes of weights in any unit.
hs_decision hs_decide_by_force(const double weights[HS_MAX_DEVICES]);

// Seconds in a lap for which a device's queues are busy.
typedef struct hs_load {
  double up, compute, down;
  double commands; // that the host needs to issue them, and to wait for answers
} hs_load;

typedef struct hs_segment_cost {
  double launches;               // in a lap
  double shares[HS_MAX_DEVICES]; // they sum to 1, if it has launches
  hs_load whole[HS_MAX_DEVICES]; // with all of the graph on that device; 0 if it cannot be
  hs_counts counts;              // of a lap
} hs_segment_cost;

// An array that crosses a link.
typedef struct hs_crossing {
  int writer, reader; // segments, or -1 for the host
  int device;
  bool is_up;
  double bytes, seconds; // in a lap
  int depth;             // of its ring
} hs_crossing;

typedef struct hs_scenario {
  hs_decision decision;
  int threads;
  double seconds;                // of a lap
  double shares[HS_MAX_DEVICES]; // of all operations
  hs_load loads[HS_MAX_DEVICES];
  double memory[HS_MAX_DEVICES]; // in bytes, with the rings full
  hs_segment_cost *segments;     // for each of the program's
  int crossing_count;
  hs_crossing *crossings;
} hs_scenario;

// False if memory ran out. Release the scenario even then.
bool hs_scenario_find(hs_scenario *scenario, const hs_premise *premise,
                      const hs_decision *decision);
void hs_scenario_release(hs_scenario *scenario);

// The time of a segment's busiest queue under these shares.
double hs_segment_seconds(const hs_segment_cost *cost, const double shares[HS_MAX_DEVICES]);

#endif

// What a lap of the whole graph should take under each way of using the devices, by the best
// evidence at hand.
#ifndef RT_PLAN_OUTLOOK_H
#define RT_PLAN_OUTLOOK_H

#include "rt/plan/evidence.h"
#include "rt/plan/placement.h"
#include "rt/plan/trial.h"

// What a choice rests on, from the weakest evidence.
typedef enum hs_basis { HS_BY_COST_MODEL, HS_BY_MODEL, HS_BY_HISTORY, HS_BY_MEASURING } hs_basis;

const char *hs_basis_name(hs_basis basis);

typedef struct hs_question {
  const hs_evidence *evidence;
  const hs_platform *platform;
  hs_plan_entry *entries; // newest first
  double laps;            // that their traffic covers
  unsigned devices;       // to choose among; each entry that can move has estimates for them
  bool is_hopeful;        // whatever has not been measured whole is taken at its best
} hs_question;

typedef struct hs_outlook {
  hs_basis basis;
  double operations;       // in a lap
  double seconds[HS_WAYS]; // infinite for a way that does not exist, or is one of the others
  double losses[HS_WAYS];  // the part of the time that each lost in earlier runs; -1 if unknown
  int way;                 // the best
  double shares[HS_MAX_DEVICES]; // under HS_SHARING
  hs_forecast forecasts[HS_MAX_DEVICES];

  hs_lap lap; // with no chores if the graph is too large
  hs_plan_entry *chores[HS_MOST_CHORES];
  int places[HS_MOST_CHORES]; // under HS_PLACED
} hs_outlook;

void hs_outlook_find(hs_outlook *outlook, const hs_question *question);

// The time that the entry's launches keep a device's processors busy in a lap.
double hs_outlook_busy_seconds(const hs_question *question, const hs_plan_entry *entry, int device);
// A lap under these shares, with `fixed` seconds of work that only the CPU can do.
double hs_outlook_seconds(const hs_outlook *outlook, const hs_machine *machine,
                          const hs_counts *counts, const double *shares, double fixed);

// Scales the estimates that rest on the cost model alone, so that they add up to the forecasts.
void hs_outlook_apply(const hs_outlook *outlook, const hs_question *question);

#endif

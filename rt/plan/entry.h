// What the planner knows of one segment at one size, and how shares follow from it.
#ifndef RT_PLAN_ENTRY_H
#define RT_PLAN_ENTRY_H

#include "rt/plan/traffic.h"

enum { HS_ESTIMATE_SAMPLES = 5 };

// Seconds for each operation: `prior` until something is measured, then the median of the
// latest samples.
typedef struct hs_estimate {
  double value, prior;
  bool is_recalled; // the prior is from history, and not from the cost model
  float samples[HS_ESTIMATE_SAMPLES];
  int count, next;
} hs_estimate;

void hs_estimate_add(hs_estimate *estimate, double sample);

// The first few samples are of cold caches and a cold driver.
static inline bool hs_estimate_is_measured(const hs_estimate *estimate) {
  return estimate->count >= 3;
}

// The CPU does not spread less work than this over its threads.
#define HS_BAND_SECONDS 8e-6
// What each command costs a device whatever its size, in seconds. Estimates leave it out.
#define HS_COMMAND_SECONDS 4e-6

// Entries that hand each other much data form a group with one set of shares, so that the data
// stays where it is.
typedef struct hs_group {
  unsigned able; // the devices that the shares were made for; 0 before there are any
  double shares[HS_MAX_DEVICES];
  int64_t samples;
  int steady_plans; // how often in a row the shares stayed as they were
  int probes_left;  // launches in which devices that have no share are given one
  int64_t next_probe, probe_interval;
} hs_group;

struct hs_plan_entry {
  const hs_segment *segment;
  double operations, read_bytes, written_bytes; // of the latest launch
  unsigned able;                                // the devices that could have run it
  int place;                                    // its device, when each segment has one
  hs_counts counts;                             // of one launch of `counted` operations
  double counted;
  hs_berth *berths;  // for each array
  double runs;       // its launches, faded as the traffic is
  double frequency;  // its launches, with older ones counting less
  int64_t fed;       // its launches in which a device had a share
  int waits_left;    // launches for which the host is still taken to wait for it
  bool exchanges;    // devices that share it wait for each other at every item
  unsigned modelled; // the devices that have estimates
  hs_estimate estimates[HS_MAX_DEVICES][HS_QUEUE_KINDS];
  double timed_shares[HS_MAX_DEVICES]; // in the latest sample of each

  hs_plan_entry *leader, *next_member;
  hs_group group; // in the leader
  hs_plan_entry *next;

  // Totals for the report.
  int64_t launches;
  double shares[HS_MAX_DEVICES], predicted[HS_MAX_DEVICES], measured[HS_MAX_DEVICES];
};

// The time that a share of one launch should take on a device, in seconds.
double hs_entry_predict(const hs_plan_entry *entry, int device, double share, int threads);

// Moves a group's shares towards those at which all devices finish together.
void hs_group_balance(hs_plan_entry *leader, const hs_platform *platform, bool is_damped);

// Gives the shares for a group's next launch, which now and then include the devices it dropped.
void hs_group_share(hs_plan_entry *leader, const hs_platform *platform, int64_t now,
                    double shares[HS_MAX_DEVICES]);

#endif

// Places each segment of a graph on one device. A segment's best place depends on its neighbours',
// which decide what must cross a link, and on what else keeps each device busy.
#ifndef RT_PLAN_PLACEMENT_H
#define RT_PLAN_PLACEMENT_H

#include "rt/plan/machine.h"

enum { HS_MOST_CHORES = 64, HS_MOST_CARGOES = 256, HS_FROM_HOST = -1 };

// One segment's launches in a lap.
typedef struct hs_chore {
  const char *name;
  unsigned able;                  // the devices that can run it
  double seconds[HS_MAX_DEVICES]; // on each of them, without transfers
  double kernels;
} hs_chore;

// An array that chores read, or write, or both.
typedef struct hs_cargo {
  int producer;     // a chore, or HS_FROM_HOST
  uint64_t readers; // a bit for each chore
  bool is_for_host;
  double bytes, times; // of one value, and the values in a lap
} hs_cargo;

// Chores are in the order in which they run.
typedef struct hs_lap {
  const hs_machine *machine;
  double cpu_slowing; // while the CPU feeds a device
  int chore_count, cargo_count;
  hs_chore chores[HS_MOST_CHORES];
  hs_cargo cargoes[HS_MOST_CARGOES];
} hs_lap;

// Replays where each array is valid, and gives the time of the busiest processor or link.
double hs_placement_seconds(const hs_lap *lap, const int *places);

// Finds a device for each chore, and returns that time. It is the least possible for up to eleven
// chores on two devices, and the least that a bounded search finds beyond.
double hs_place(const hs_lap *lap, int places[HS_MOST_CHORES]);

#endif

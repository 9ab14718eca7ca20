// The ranks of a job, and how they keep in step. A rank sleeps while it waits, since it may share
// its cores. Every rank must make each call here that names no other rank, and in the same order.
#ifndef RT_RANKS_TEAM_H
#define RT_RANKS_TEAM_H

#include "rt/io/stop.h"
#include "rt/ranks/world.h"

#include <pthread.h>

enum { HS_MOST_GATHERED_BYTES = 2048 };

typedef struct hs_team {
  const hs_world *world;
  int rank, size;
  void *gathered;
} hs_team;

// After a failure the process must end without leaving, which ends the job.
bool hs_team_join(hs_team *team, const hs_world *world, hs_error *error);
void hs_team_leave(hs_team *team);

// Returns each rank's `own` in order. That lasts until the next call here.
const void *hs_team_gather(const hs_team *team, const void *own, size_t bytes);
// Copies rank 0's data over that of the others.
void hs_team_spread(const hs_team *team, void *data, size_t bytes);
void hs_team_send(const hs_team *team, int to, const void *data, size_t bytes);
void hs_team_receive(const hs_team *team, int from, void *data, size_t bytes);

// Whether no rank has an error. If one has, all get that of the first such rank.
bool hs_team_agree(const hs_team *team, hs_error *error);

// While the ranks work apart, a thread in each finds out whether another has failed.
typedef struct hs_watch {
  const hs_team *team;
  hs_stop *stop; // requested then
  atomic_char state;
  hs_stop done;
  bool has_thread;
  pthread_t thread;
} hs_watch;

// Make no other call here until the watch has ended.
void hs_watch_begin(hs_watch *watch, const hs_team *team, hs_stop *stop);
// Waits for every rank. Clears an error that may be no more than the result of being stopped.
void hs_watch_end(hs_watch *watch, hs_error *error);

#endif

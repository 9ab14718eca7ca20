#include "rt/ranks/team.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

_Static_assert(sizeof(hs_error) <= HS_MOST_GATHERED_BYTES, "errors are gathered");

enum { WORKING, FINISHED, FAILED };

bool hs_team_join(hs_team *team, const hs_world *world, hs_error *error) {
  *team = (hs_team){.world = world};
  if (!world->join(&team->rank, &team->size))
    return hs_fail(error, HS_FAILED, "this MPI was built without MPI_THREAD_SERIALIZED");
  team->gathered = calloc(team->size, HS_MOST_GATHERED_BYTES);
  return team->gathered || hs_fail(error, HS_FAILED, "out of memory");
}

void hs_team_leave(hs_team *team) {
  team->world->leave();
  free(team->gathered);
}

// MPI's own waits spin.
static void await_transfer(const hs_team *team) {
  enum { QUICK_TRIES = 100, PAUSE_STEP = 20000, LONGEST_PAUSE = 2000000 }; // in nanoseconds
  struct timespec pause = {0};
  for (int tries = 0; !team->world->is_over();) {
    if (tries++ < QUICK_TRIES)
      continue;
    tries = QUICK_TRIES - 4; // a transfer may take a few steps that need no other rank
    pause.tv_nsec += pause.tv_nsec < LONGEST_PAUSE ? PAUSE_STEP : 0;
    nanosleep(&pause, NULL);
  }
}

const void *hs_team_gather(const hs_team *team, const void *own, size_t bytes) {
  team->world->gather(own, (int)bytes, team->gathered);
  await_transfer(team);
  return team->gathered;
}

void hs_team_spread(const hs_team *team, void *data, size_t bytes) {
  for (size_t done = 0; done < bytes; done += HS_MOST_GATHERED_BYTES) {
    size_t count = bytes - done < HS_MOST_GATHERED_BYTES ? bytes - done : HS_MOST_GATHERED_BYTES;
    memcpy((char *)data + done, hs_team_gather(team, (char *)data + done, count), count);
  }
}

void hs_team_send(const hs_team *team, int to, const void *data, size_t bytes) {
  team->world->send(to, data, (int)bytes);
  await_transfer(team);
}

void hs_team_receive(const hs_team *team, int from, void *data, size_t bytes) {
  team->world->receive(from, data, (int)bytes);
  await_transfer(team);
}

bool hs_team_agree(const hs_team *team, hs_error *error) {
  const hs_status *statuses = hs_team_gather(team, &error->status, sizeof error->status);
  for (int rank = 0; rank < team->size; rank++) {
    if (statuses[rank] != HS_OK) {
      *error = ((const hs_error *)hs_team_gather(team, error, sizeof *error))[rank];
      return false;
    }
  }
  return true;
}

// ---- Watching ----

static void *compare_states(void *self) {
  enum { PERIOD_MILLISECONDS = 100 };
  hs_watch *watch = self;
  for (;;) {
    if (watch->state == WORKING)
      poll(&(struct pollfd){watch->done.descriptor, POLLIN, 0}, 1, PERIOD_MILLISECONDS);
    char own = watch->state;
    const char *states = hs_team_gather(watch->team, &own, 1);
    if (memchr(states, FAILED, watch->team->size))
      hs_stop_request(watch->stop);
    if (!memchr(states, WORKING, watch->team->size))
      return NULL;
  }
}

// A rank that cannot have the thread works to its end, and the others wait for it.
void hs_watch_begin(hs_watch *watch, const hs_team *team, hs_stop *stop) {
  *watch = (hs_watch){.team = team, .stop = stop, .state = WORKING};
  watch->has_thread = hs_stop_create(&watch->done, &(hs_error){0}) &&
                      pthread_create(&watch->thread, NULL, compare_states, watch) == 0;
}

void hs_watch_end(hs_watch *watch, hs_error *error) {
  if (hs_stop_is_requested(watch->stop))
    *error = (hs_error){0};
  watch->state = error->status == HS_OK ? FINISHED : FAILED;
  if (watch->has_thread) {
    hs_stop_request(&watch->done);
    pthread_join(watch->thread, NULL);
  } else {
    compare_states(watch);
  }
  hs_stop_destroy(&watch->done);
}

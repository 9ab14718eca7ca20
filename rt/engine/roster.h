// Which devices a job uses: those that its flags name, or GPUs that join once they will pay.
#ifndef RT_ENGINE_ROSTER_H
#define RT_ENGINE_ROSTER_H

#include "rt/job.h"
#include "rt/program.h"

// Opens the CPU. False if memory ran out.
bool hs_roster_create(hs_context *context);
// Closes every device. All their memory must be back in its pools.
void hs_roster_destroy(hs_context *context);

// Applies the job's flags, and waits for the devices that they name.
bool hs_roster_begin(hs_context *context, hs_error *error);

// Called between rounds, with the items of input so far and those to come, or -1 if unknown.
void hs_roster_poll(hs_context *context, int64_t items_done, int64_t items_left);
// Called before a launch that would take one thread this long. One vast launch is worth the wait
// for a GPU.
void hs_roster_expect(hs_context *context, double seconds);

// Whether a driver is being started in the background.
bool hs_roster_is_starting(const hs_context *context);

bool hs_roster_list(hs_context *context, FILE *stream);

// Ends a run, in which nothing is in flight any more, and warns of devices that failed in it.
void hs_roster_rest(hs_context *context);

#endif

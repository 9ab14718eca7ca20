// The state of one engine, and the host thread's ways to issue work, wait for it and fail.
#ifndef RT_ENGINE_CONTEXT_H
#define RT_ENGINE_CONTEXT_H

#include "rt/engine/buffer.h"
#include "rt/engine/pool.h"

// A launch that the planner has not yet heard the end of.
typedef struct hs_flight {
  int64_t round;
  int64_t bytes;
  hs_sample sample;
  hs_fence done;
} hs_flight;

// To see what caches are worth, launches may run one at a time, with or without them.
typedef enum hs_caching { HS_OVERLAPPED_LAUNCHES, HS_WARM_LAUNCHES, HS_COLD_LAUNCHES } hs_caching;

struct hs_context {
  const hs_program *program;
  const hs_job *job;
  FILE *print;                        // NULL while a benchmark warms up
  int print_error;                    // the errno of the first print that failed
  bool has_opened_files;              // a benchmark starts the program twice
  struct hs_held_prints *held_prints; // where prints go while a firing may yet be abandoned
  struct hs_actors *actors;           // of the run in hand
  hs_monitor monitor;

  hs_device *devices[HS_MAX_DEVICES]; // by location; NULL where none is open
  hs_platform platform;
  hs_plan *plan;
  hs_caching caching;
  struct hs_roster *roster;
  bool is_feeding; // devices have had work of late, so the host leaves bands to the pool
  int64_t last_fed_serial, last_fed_round; // of the last launch that gave them any

  hs_pool pools[HS_MAX_DEVICES];
  unsigned full_devices; // that have had no memory for a block
  hs_pool pinned;
  atomic_bool is_pinning;
  int64_t allocations; // in all pools, when they were last counted
  hs_block *empty;     // what stands for the empty buffer
  hs_buffer *spare_buffers, *retiring_buffers;

  int64_t serial;                    // of the latest launch
  int64_t round;                     // of the schedule
  hs_fence risk;                     // passed when every launch that may fault has finished
  hs_flight flights[HS_MAX_FLIGHTS]; // by serial number
  int64_t oldest_flight, flight_bytes;
  int lane;          // of the CPU's commands from now on, or 0
  hs_firing *firing; // the one that is running, if it may pause
  // The open-array item that launches now serve, counted from 1 over all runs, or 0.
  int64_t item, newest_item;
  struct hs_launcher *launcher;
};

static inline bool hs_context_is_sound(hs_context *context) {
  return context->monitor.failed_launch == HS_NO_FAILURE;
}

// Whether serial code may leave the host thread. A survey times it there.
static inline bool hs_context_has_workers(const hs_context *context) {
  return (context->platform.threads_alone > 1 || context->platform.allowed != 1U << HS_HOST) &&
         !context->job->settings.survey;
}

// These record a failure that comes after every launch so far, and return false.
bool hs_context_fail(hs_context *context, const hs_error *error);
bool hs_context_out_of_memory(hs_context *context);

// Host memory: pinned, if a device is in use and the block is large or `will_cross` the link. Any
// thread may call it. NULL if memory ran out.
hs_block *hs_context_host_block(hs_context *context, int64_t bytes, bool will_cross);

// The blocks that all pools have had to allocate.
int64_t hs_context_allocations(const hs_context *context);

// Runs bands of the CPU's commands meanwhile. False if the run has failed.
bool hs_context_wait(hs_context *context, const hs_fence *fence);
void hs_context_wait_for(hs_context *context, hs_mark mark);
// Waits for the CPU's commands.
void hs_context_help_to_end(hs_context *context);
// Waits for everything that was issued.
void hs_context_drain(hs_context *context);

// The next command of a queue, to be filled in and issued before another is asked for.
hs_command *hs_context_command(hs_context *context, int location, hs_queue_kind queue,
                               hs_command_kind kind);
// Starts it, and charges its time to its launch. Returns the mark of its end.
hs_mark hs_context_issue(hs_context *context, int location, hs_queue_kind queue,
                         hs_command *command);

// Gives the next launch its serial number and its record, first waiting if too much is in flight.
hs_flight *hs_context_take_off(hs_context *context, int64_t bytes);
// Adds up the launches that each device has not finished.
void hs_context_count_backlog(hs_context *context, int backlog[HS_MAX_DEVICES]);
// How many large items of one output may be on their way at once.
int hs_context_depth(const hs_context *context);
// Says whether devices are being fed, which takes threads from the CPU's pool.
void hs_context_set_feeding(hs_context *context, bool is_feeding);

#endif

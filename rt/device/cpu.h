// The CPU as a device. Its commands are cut into bands, which a pool of threads takes one by one.
// A thread that finds no band left moves on to the next command that is ready, with no barrier.
#ifndef RT_DEVICE_CPU_H
#define RT_DEVICE_CPU_H

#include "rt/device/device.h"

// Starts no thread until a command needs it. NULL if memory ran out.
hs_device *hs_cpu_open(hs_monitor *monitor);

// Sets how many threads compute. If `host_helps`, one of them is the host thread, which must then
// call `hs_cpu_help` whenever it waits.
void hs_cpu_set_threads(hs_device *device, int threads, bool host_helps);

// Whether the host thread should run a command itself: it is brief, or no other thread computes.
bool hs_cpu_prefers_host(hs_device *device, const hs_command *command);
// Runs a command, whose fence has passed, on the host thread, in place of submitting it.
void hs_cpu_run_here(hs_device *device, const hs_command *command);

// The CPU's timeline reaches a command only after all elder ones. So that independent work need not
// wait for those, a command may also be in a lane, from 1 to HS_LANES, with a timeline of its own.
// This is the mark of the last command that was submitted in one.
hs_mark hs_cpu_lane_end(hs_device *device, int lane);

// Runs bands of one command on the host thread: one, and more until `goal` is reached. False if
// none is ready; the monitor's `progress` tells when one may be.
bool hs_cpu_help(hs_device *device, hs_mark goal);

// Serial work that waits for nothing, and that no command waits for. It is on no timeline, so it
// holds up nothing however long it takes.
typedef struct hs_errand {
  void (*run)(void *argument);
  void *argument;
  const char *name; // these two are for the trace
  int64_t launch;
  atomic_bool is_done;
  struct hs_errand *next;
} hs_errand;

// Workers take errands before bands.
void hs_cpu_send(hs_device *device, hs_errand *errand);
// Runs an errand on the host thread, if enough are waiting to keep the workers busy meanwhile.
bool hs_cpu_help_with_errand(hs_device *device);

#endif

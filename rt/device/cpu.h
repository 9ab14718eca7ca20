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

// Runs bands of one command on the host thread, until `goal` is reached, or if none is ready, waits
// until one may be. `oldest` is the mark of the oldest command that was unfinished.
void hs_cpu_help(hs_device *device, hs_mark goal, hs_mark oldest);

#endif

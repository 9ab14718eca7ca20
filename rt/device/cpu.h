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

// Runs bands of one command on the host thread, until `goal` is reached. False if none was ready.
bool hs_cpu_help(hs_device *device, hs_mark goal);

#endif

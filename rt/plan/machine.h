// What a machine's devices and links can do: the contents of platform.xml.
#ifndef RT_PLAN_MACHINE_H
#define RT_PLAN_MACHINE_H

#include "rt/cache.h"
#include "rt/device/opencl_api.h"

// A transfer takes `latency + bytes / bytes_per_second` seconds.
typedef struct hs_link {
  double latency, bytes_per_second;
} hs_link;

// Rates are for a second. The CPU's are one thread's instructions, each of which may fill a whole
// vector. Those of an OpenCL device are scalar operations, on all its units.
typedef struct hs_component {
  char model[256], driver[256];
  bool is_gpu;
  int units;                                    // cores, or compute units
  int64_t unit_cache_bytes, shared_cache_bytes; // a core's L2, and the last level
  int64_t memory_bytes;
  double integer_rate, float_rate, double_rate;
  double slow_rate;   // divisions and square roots
  double gather_rate; // loads of one scalar from scattered places in a cache
  double atomic_rate; // additions to scattered elements
  double serial_rate; // operations that each need the one before, in one thread or work item
  double memory_rate, unit_memory_rate; // bytes read plus written: by all units, and by one thread
  double launch_seconds;                // from one tiny launch to the next, without waiting
  double round_trip_seconds;            // for a tiny launch that the host waits for
  double start_seconds;                 // to load the driver and open the device
  hs_link up, down;
  double duplex_rate; // bytes each way, when both ways are busy
} hs_component;

// Devices are numbered as locations are: 0 is the CPU, and n + 1 is cl<n>.
typedef struct hs_machine {
  int count;
  hs_component devices[HS_MAX_DEVICES];
  bool is_measured; // else the rates are guesses
} hs_machine;

// Describes this machine without measuring. With no catalog it has only the CPU.
void hs_machine_guess(hs_machine *machine, const hs_opencl_catalog *catalog);

// Reads a platform file. The error names the file and what is wrong with it.
bool hs_machine_read(hs_machine *machine, const char *path, hs_error *error);
// Reads the cache's platform.xml, if it is there, whole, and was measured on this model of CPU with
// this many cores. It starts no driver, so the other devices may have changed since.
bool hs_machine_recall(hs_machine *machine);

// "cpu", "cl0", ...
const char *hs_device_name(int location);

// Adds what tells one kind of device from another, and none of its measured rates.
void hs_component_hash(const hs_component *component, hs_hash *hash);

#endif

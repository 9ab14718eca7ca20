// Decides each device's share of a launch. The first choice comes from the program's history, else
// from the machine's learned model, else from a cost model; measured times then correct it. The
// engine sees nothing else of the planner, and only the host thread calls it.
#ifndef RT_PLAN_PLAN_H
#define RT_PLAN_PLAN_H

#include "rt/device/device.h"
#include "rt/plan/counts.h"
#include "rt/plan/placement.h"

typedef struct hs_plan hs_plan;
// What is known of one segment at one size.
typedef struct hs_plan_entry hs_plan_entry;
// Where the bytes in a buffer came from.
typedef struct hs_datum hs_datum;

// Devices are numbered as locations are: 0 is the CPU, and n + 1 is cl<n>.
enum { HS_HOST = 0 };
enum { HS_MAX_FLIGHTS = 96 }; // launches that may be unfinished at once
// The large items of one output that may be on their way. A device has three stages to keep busy,
// while the CPU alone does best with few frames in its caches.
enum { HS_CPU_DEPTH = 6, HS_DEVICE_DEPTH = 8 };

typedef struct hs_platform {
  const hs_device *devices[HS_MAX_DEVICES];
  int count;                          // one more than the highest number that is open
  int threads_alone, threads_sharing; // the CPU has fewer while it feeds devices
  unsigned allowed;                   // a bit for each device that this job may compute on
  bool is_forced;
  bool is_placed;                // forced by hs_plan_force_places(), and not by these shares
  double forced[HS_MAX_DEVICES]; // in any unit
} hs_platform;

// For a CPU of so many cores, given the allowed devices and --threads, or 0.
static inline void hs_platform_set_threads(hs_platform *platform, int cores, int threads) {
  int feeders = __builtin_popcount(platform->allowed >> 1);
  platform->threads_alone = threads > 0 ? threads : cores;
  platform->threads_sharing = threads > 0 ? threads : (int)hs_larger(cores - 1 - feeders, 1);
}

// A whole launch.
typedef struct hs_workload {
  const hs_segment *segment;
  const hs_scalar *scalars;
  const hs_array_argument *arrays;
  const hs_rows *rows; // of each stage
  int repeats;
  int64_t round;
  double operations;   // scalar; at least 1
  double instructions; // on the CPU, which does several operations in each
  double read_bytes, written_bytes;

  int64_t item;                // the open-array item that it serves, counted from 1, or 0
  bool carries;                // it uses much data that an item just before it left
  int backlog[HS_MAX_DEVICES]; // unfinished launches; given with an item's first
} hs_workload;

// What became of a launch. Downloads count against the launch that made the data.
typedef struct hs_sample {
  hs_plan_entry *entry;
  double operations;
  double shares[HS_MAX_DEVICES];
  int64_t times[HS_MAX_DEVICES][HS_QUEUE_KINDS]; // the CPU's is summed over its threads
  bool is_timed;                                 // else only the CPU's time is known
} hs_sample;

// `platform` outlives the plan, and may change between launches. NULL if memory ran out.
hs_plan *hs_plan_create(const hs_program *program, const hs_platform *platform);
// Adds what was measured to the program's history.
void hs_plan_destroy(hs_plan *plan);

// What this machine's GPUs would do for the launches so far, found without starting them.
typedef struct hs_prospect {
  bool is_known; // else no GPU has been measured here
  bool gains;
  double start_seconds;
} hs_prospect;

hs_prospect hs_plan_prospect(hs_plan *plan);
// A job with less work than this thinks of no GPU, and leaves the cache alone.
#define HS_SHORTEST_PLANNED_SECONDS 0.15
// What a driver that was never measured is taken to need.
#define HS_USUAL_START_SECONDS 0.75
// How long a job must be for the GPUs to be started.
double hs_prospect_repayment(hs_prospect prospect);
// Called before any of the catalog's devices is first allowed.
void hs_plan_meet(hs_plan *plan, const hs_opencl_catalog *catalog);

// NULL for a segment that is not the program's, or if memory ran out.
hs_plan_entry *hs_plan_find(hs_plan *plan, const hs_workload *workload);
// How long one thread would take. `entry` may be NULL.
double hs_plan_cpu_seconds(const hs_plan_entry *entry, const hs_workload *workload);

// Gives shares that sum to 1, among the devices whose bits are set in `able`, which is not 0.
void hs_plan_share(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload, unsigned able,
                   double shares[HS_MAX_DEVICES]);

// Whether the devices should time the entry's next launch, which slows their drivers.
bool hs_plan_wants_times(const hs_plan *plan, const hs_plan_entry *entry);
// The items to keep in flight while whole ones are dealt to several devices; else 0.
int hs_plan_depth(const hs_plan *plan);

// A launch uses one of its arrays. Each returns what the array's buffer then holds. A `datum` of
// NULL is data from the host.
hs_datum *hs_plan_note_read(hs_plan_entry *entry, int array, hs_datum *datum, double bytes);
hs_datum *hs_plan_note_write(hs_plan_entry *entry, int array, double bytes);
// The host takes a part of a datum, which may be NULL, and perhaps goes no further until it has it.
void hs_plan_note_host_read(hs_datum *datum, double part, bool waits);
// The counts of all launches since the report was reset, if shares are forced.
hs_counts hs_plan_counts(const hs_plan *plan);

// `entry` uses `bytes` of data that `earlier` left spread over the devices.
void hs_plan_link(hs_plan *plan, hs_plan_entry *entry, hs_plan_entry *earlier, double bytes);
// The host had to wait for this entry's result, so its transfers do not overlap its kernels.
void hs_plan_note_wait(hs_plan_entry *entry);
// Its shares read rows that the others wrote for the item before.
void hs_plan_note_exchange(hs_plan_entry *entry);
// Something that will not recur took time, so the wall clock says little just now.
void hs_plan_note_disturbance(hs_plan *plan);
// A job begins, perhaps long after the one before.
void hs_plan_note_job(hs_plan *plan);
void hs_plan_observe(hs_plan *plan, const hs_sample *sample);

// Whether the shares have stopped moving.
bool hs_plan_is_settled(const hs_plan *plan);
// How long the CPU's pool has been busy with work that a device could have shared.
double hs_plan_shareable_seconds(const hs_plan *plan);

// The graph and its times, as they are known now. The next two refer to its chores, and it lasts
// for as long as shares are forced.
const hs_lap *hs_plan_describe(hs_plan *plan);
void hs_plan_force_places(hs_plan *plan, const int *places);
// Notes in the history the least time of a lap in which a chore was on this device.
void hs_plan_record_place(hs_plan *plan, int chore, int device, double seconds);

// For a survey: what is known of each segment at each size, newest first; and a call that lets the
// plan outlive its platform.
hs_plan_entry *hs_plan_entries(const hs_plan *plan);
void hs_plan_detach(hs_plan *plan);

// The report for --stats covers the samples since the last reset.
void hs_plan_reset_report(hs_plan *plan);
// A device's part of all operations, from 0 to 1.
double hs_plan_share_of_work(const hs_plan *plan, int device);
// An estimate of a queue's time in the launches that were not timed.
double hs_plan_untimed_seconds(const hs_plan *plan, int device, hs_queue_kind kind);
void hs_plan_report(const hs_plan *plan, FILE *stream);

#endif

// The interface that the CPU and OpenCL devices share: memory, and queues of commands.
#ifndef RT_DEVICE_DEVICE_H
#define RT_DEVICE_DEVICE_H

#include "rt/device/monitor.h"

// A piece of host or device memory.
typedef struct hs_block {
  unsigned char *data; // on the host, with slack either side; NULL for device memory
  void *handle;        // the device's own
  void *allocation;    // where host memory really starts
  int64_t capacity;
  bool is_pinned;
  struct hs_pool *pool;
  struct hs_block *next;
  _Atomic int64_t loan; // a number for each time that its pool lends it; 0 while it is not lent

  // For the devices' journals. The host thread alone changes these.
  struct hs_shadow *shadow; // of device memory
  int holds;                // on host memory that was uploaded, which must not be lent again yet
  _Atomic int64_t version, changed_begin, changed_end; // what has been written while it was held
} hs_block;

// Call it before host memory is written.
void hs_block_note_change(hs_block *block, int64_t offset, int64_t bytes);
// Call it before a hold is added.
int64_t hs_block_version(hs_block *block);
// Whether these bytes may have been written since that version. Any thread may ask.
bool hs_block_has_changed(const hs_block *block, int64_t version, int64_t offset, int64_t bytes);

typedef struct hs_task_array {
  hs_block *block; // NULL for an internal array on the CPU
  int64_t rows, row_bytes;
  bool starts_as_zeros; // in a series: the block does not hold them yet
} hs_task_array;

// One device's share of a launch.
typedef struct hs_task {
  const hs_segment *segment;
  int repeats;        // more than 1 only on the CPU: see hs_launch_series()
  hs_scalar *scalars; // for each repeat
  hs_task_array *arrays;
  hs_rows *rows;      // of each stage; the last stage's are the share
  double cpu_seconds; // expected on one thread
  bool may_fault;
  size_t capacity; // of the one allocation that starts at `scalars`
} hs_task;

typedef enum hs_command_kind {
  HS_RUN,
  HS_FILL,
  HS_COPY,    // within one device
  HS_COMBINE, // reduces `from` into `to`, on the CPU
  HS_UPLOAD,
  HS_DOWNLOAD
} hs_command_kind;

// What every command but HS_RUN works on.
typedef struct hs_transfer {
  hs_block *to, *from;
  int64_t to_offset, from_offset, bytes;
  const hs_array_use *reduction; // to combine by, or to fill with the identity of; NULL fills zeros
} hs_transfer;

typedef struct hs_command {
  hs_command_kind kind;
  int64_t launch;  // the serial number of the launch that it serves
  int64_t item;    // the item or round that it serves, by any numbers that differ
  int64_t *charge; // its time is added here before it is reported done; may be NULL
  bool is_timed;   // on a device: else its time is not known, and nothing is charged
  int lane;        // on the CPU: see hs_cpu_lane_end()
  hs_transfer transfer;
  hs_task task;
  hs_fence after;
} hs_command;

enum { HS_QUEUE_LENGTH = 128 };

// Ticket t is `commands[t % HS_QUEUE_LENGTH]`, which the host thread fills and then submits.
typedef struct hs_queue {
  hs_timeline timeline;
  _Atomic int64_t submitted;
  int64_t busy, bytes; // totals, which the host may use while nothing is in flight
  hs_command commands[HS_QUEUE_LENGTH];
} hs_queue;

typedef enum hs_queue_kind { HS_UP, HS_COMPUTE, HS_DOWN, HS_QUEUE_KINDS } hs_queue_kind;

static inline hs_command *hs_queue_command(hs_queue *queue, int64_t ticket) {
  return &queue->commands[ticket % HS_QUEUE_LENGTH];
}

// Reached when all that was submitted is done.
static inline hs_mark hs_queue_end(hs_queue *queue) {
  return (hs_mark){&queue->timeline, queue->submitted};
}

typedef struct hs_device hs_device;

// Any thread may allocate and release; the rest are for the host thread.
typedef struct hs_device_class {
  // Fills in a block that has its capacity. With `is_pinned`, it gets host memory that this device
  // moves at full speed.
  bool (*allocate)(hs_device *device, hs_block *block);
  void (*release)(hs_device *device, hs_block *block);
  bool (*can_run)(hs_device *device, const hs_segment *segment);
  // Takes the queue's next command. Failures go to the monitor, and the command still completes.
  void (*submit)(hs_device *device, hs_queue *queue);
  // Ends a run, and lets go of its host blocks. NULL for the CPU. Nothing may be in flight.
  // Afterwards `is_broken` tells of every failure in the run.
  void (*rest)(hs_device *device);
  // Likewise, after the last run.
  void (*close)(hs_device *device);
} hs_device_class;

struct hs_device {
  const hs_device_class *class;
  char name[16]; // "cpu", "cl0", ...
  hs_monitor *monitor;
  atomic_bool is_broken;           // it has failed, and the CPU does what it was given
  bool has_refused;                // to make a kernel, so `can_run` denies that segment
  char trouble[128];               // of one that is broken: a clause that says how
  hs_queue queues[HS_QUEUE_KINDS]; // the CPU uses HS_COMPUTE alone
};

// Makes room in a task for a segment's scalars, arrays and rows. False if memory ran out.
bool hs_task_prepare(hs_task *task, const hs_segment *segment, int repeats);
// Whether any stage might fault in its rows.
bool hs_task_may_fault(const hs_task *task);
// Frees what a device's tasks hold.
void hs_device_free_tasks(hs_device *device);

// What to call a command in a trace.
const char *hs_command_name(const hs_command *command);

// The rows of `producer` that `footprints` ask for, as one range.
hs_rows hs_rows_needed(const hs_segment *segment, int producer, const hs_footprint *footprints);

// Walks a segment backwards from the last stage's `share`, and gives each stage's rows and each
// array's footprint. That of a reduction is the whole array, which the caller knows.
void hs_segment_cover(const hs_segment *segment, const hs_scalar *scalars, hs_rows share,
                      hs_rows *rows, hs_footprint *footprints);

#endif

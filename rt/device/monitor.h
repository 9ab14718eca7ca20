// Where every thread of a run reports: the earliest failure, and the events of --trace.
#ifndef RT_DEVICE_MONITOR_H
#define RT_DEVICE_MONITOR_H

#include "rt/device/timeline.h"
#include "rt/program.h"

#include <pthread.h>

#define HS_NO_FAILURE INT64_MAX

// Tracks of the trace. Each OpenCL device has three, and worker 0 is the host thread.
enum {
  HS_TRACK_READER = 1,
  HS_TRACK_WRITER,
  HS_TRACK_DEVICES = 10,
  HS_TRACK_WORKERS = 100,
  HS_MAX_THREADS = 1024
};

typedef struct hs_monitor {
  pthread_mutex_t lock;
  const hs_site *sites;
  hs_signal progress; // whenever any timeline of a device moves, or an errand ends

  // The serial number of the earliest launch that failed. Its results and all later ones are void.
  _Atomic int64_t failed_launch;
  int64_t failed_row;
  hs_error error;

  FILE *trace; // changes only while nothing is in flight
  int64_t trace_start;
  struct hs_trace_event *events; // not yet written
  int event_count;
  bool is_track_named[HS_TRACK_WORKERS + HS_MAX_THREADS];
} hs_monitor;

void hs_monitor_create(hs_monitor *monitor, const hs_site *sites);
void hs_monitor_destroy(hs_monitor *monitor);
// Forgets the last run's failure.
void hs_monitor_reset(hs_monitor *monitor);

// Each records a failure, unless one in an earlier launch or row is known.
void hs_monitor_fault(hs_monitor *monitor, int64_t launch, int64_t row, int site);
void hs_monitor_fail(hs_monitor *monitor, int64_t launch, const hs_error *error);

typedef struct hs_trace_event {
  int track;
  const char *category, *name, *device;
  int64_t launch; // or the item's number, for the reader and the writer
  int64_t begin, end;
  int64_t bytes;
} hs_trace_event;

// Starts to write Chrome's trace format to `stream`, unless it is NULL. False if memory ran out.
bool hs_trace_open(hs_monitor *monitor, FILE *stream);
// Does nothing unless a trace is open. The event's strings must last until it is closed.
void hs_trace_add(hs_monitor *monitor, const hs_trace_event *event);
void hs_trace_close(hs_monitor *monitor);

#endif

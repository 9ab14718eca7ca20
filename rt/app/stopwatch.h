// Stands between a job and its files, to learn the input's size before the job starts, and then how
// long its items took without start-up, decoding and encoding.
#ifndef RT_APP_STOPWATCH_H
#define RT_APP_STOPWATCH_H

#include "rt/job.h"

// Times are in nanoseconds. The reader's thread has the fields about input, the writer's the
// others.
typedef struct hs_stopwatch {
  const hs_job *original;
  hs_job job; // the one to run
  // The first item's elements, or for plain items their number in the input, or 1 with no input.
  double size;
  bool is_lone_item;

  hs_source source;
  bool has_looked; // `next` has yet to pass on these three
  hs_outcome outcome;
  hs_shape shape;
  hs_error error;
  int rank;
  double coming, first_read, all_read; // in the unit of `size`
  int64_t items_read, start, reading, all_reading;

  hs_sink sink;
  int64_t first_write, last_write, writing, last_writing;
} hs_stopwatch;

// Waits for the first item's shape. The stopwatch must not move until its job has run.
void hs_stopwatch_start(hs_stopwatch *watch, const hs_interface *interface, const hs_job *job);

// The seconds for `size`, or 0 if the job tells nothing of that.
double hs_stopwatch_seconds(const hs_stopwatch *watch, const hs_job_result *result);

#endif

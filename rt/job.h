// One run of a program over one stream: where its items come from and go, and how to run it.
// The command line makes jobs; the engine runs them, and so does the reference interpreter.
#ifndef RT_JOB_H
#define RT_JOB_H

#include "rt/error.h"
#include "rt/interface.h"

#include <stdio.h>

enum { HS_MAX_FILE_PARTS = 3, HS_MAX_DEVICES = 16 };

typedef struct hs_shape {
  int32_t sizes[HS_MAX_FILE_PARTS][HS_MAX_RANK]; // for each part, outermost first
} hs_shape;

typedef enum hs_outcome {
  HS_DONE,
  HS_ENDED, // no more input; or the output is a pipe that was closed, which ends the run quietly
  HS_BROKE  // see the error; items that were already whole are still delivered
} hs_outcome;

// Items are decoded straight into the caller's memory. One thread calls all but `cancel`.
typedef struct hs_source {
  void *self;
  // Items with parts: `next` gives the coming item's shape, then `read` fills each part, packed.
  hs_outcome (*next)(void *self, hs_shape *shape, hs_error *error);
  hs_outcome (*read)(void *self, void *const *parts, hs_error *error);
  // Plain items: waits for one, then takes up to `limit` of those that are there without waiting.
  hs_outcome (*read_plain)(void *self, void *items, size_t limit, size_t *count, hs_error *error);
  // Makes a waiting or later call return HS_ENDED.
  void (*cancel)(void *self);
  // The items not yet read, estimated, or -1 where that is unknown, as on a pipe.
  int64_t (*remaining)(void *self);
} hs_source;

typedef struct hs_sink {
  void *self;
  hs_outcome (*write)(void *self, const hs_shape *shape, const void *const *parts, hs_error *error);
  hs_outcome (*write_plain)(void *self, const void *items, size_t count, hs_error *error);
} hs_sink;

// The files of FileReaders and FileWriters, by their index in the interface's `files`, and the
// input's rate. A runner names every file while the program starts, then calls `open` once, before
// it moves any item. The job's maker closes them. Each source and sink may have its own thread.
typedef struct hs_files {
  void *self;
  // Copies the path. A FileReader's file is opened at once, so that its rate is known.
  bool (*name)(void *self, int index, const char *path, hs_error *error);
  // For `input_rate()`, at any time: items a second by --input-rate, else of the top level's input,
  // else of the first FileReader named so far that has a rate. Fails, with advice, if none has.
  bool (*input_rate)(void *self, double *rate, hs_error *error);
  // Opens the outputs, unless that would lose data.
  bool (*open)(void *self, hs_error *error);
  // After `open`. A FileWriter's sink is NULL under --bench, where its items are dropped.
  const hs_source *(*source)(void *self, int index);
  const hs_sink *(*sink)(void *self, int index);
} hs_files;

// What `hsc tune pipeline.hs` asks for.
typedef struct hs_tuning {
  FILE *report; // NULL in any other job
  double seconds;
  bool is_exhaustive; // every placement is measured too, to compare with
} hs_tuning;

typedef struct hs_settings {
  const char *devices; // as given to --devices, or NULL
  const char *split;   // as given to --split, or NULL
  const char *variant; // one of the interface's, or NULL to choose
  int threads;         // 0 to choose
  int64_t batch;       // steady states in a batch, 0 to choose
  bool no_overlap;
  int64_t iterations; // -i N, or -1
  int64_t bench;      // --bench N, or 0
  FILE *stats;        // where to write --stats, or NULL
  FILE *trace;        // where to write --trace, or NULL
  // With `bench`, for the probe. The result of a timed probe covers only its steady part.
  double probe_seconds;     // how long to go on, or 0
  struct hs_counts *counts; // or NULL; one pass is made, to find the counts of an input item
  hs_tuning tuning;
  struct hs_survey *survey; // or NULL; see rt/engine/survey.h
} hs_settings;

typedef struct hs_job {
  hs_settings settings;
  const hs_option_value *options;
  const hs_source *source; // NULL for void
  const hs_sink *sink;     // NULL for void, and under --bench
  const hs_files *files;   // may be NULL if the program has no files and never asks for the rate
  FILE *print;             // where the program prints
  // True once a signal has asked the run to end. A program with no input polls it.
  bool (*is_interrupted)(void);
  void (*warn)(const char *message);
  struct hs_hatch *hatch; // of an embedded program, in place of `source`, `sink` and those two
} hs_job;

typedef struct hs_job_result {
  int64_t items_read, items_written; // in all files; under --bench, those of the timed part
  double seconds;                    // under --bench
} hs_job_result;

// The compiled program that would run a job whose input has this size, for --explain.
typedef struct hs_candidate {
  double size; // as an hs_stopwatch has it
  bool is_lone_item;
  const struct hs_program *program;
  const char *variant; // or NULL
} hs_candidate;

// Something that runs jobs, one at a time.
typedef struct hs_runner {
  void *self;
  bool (*run)(void *self, const hs_job *job, hs_job_result *result, hs_error *error);
  bool (*list_devices)(void *self, FILE *stream, hs_error *error);
  // Fills in the candidate's program and variant. NULL in a runner that has no compiled code.
  void (*choose)(void *self, const hs_job *job, hs_candidate *candidate);
} hs_runner;

#endif

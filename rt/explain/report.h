// --explain: a program, surveyed at several sizes, and the machine that it is asked about. An
// answer (answer.h) is then found for one size and one use of the devices, with no further run.
#ifndef RT_EXPLAIN_REPORT_H
#define RT_EXPLAIN_REPORT_H

#include "rt/app/command.h"
#include "rt/engine/survey.h"
#include "rt/outline.h"

enum { HS_MOST_SCALES = 48, HS_MOST_SWITCHES = 4 };

// The program at one size.
typedef struct hs_scale {
  hs_dimensions size; // of an item; for plain items, their number in a batch
  double elements;
  hs_survey survey;
  const char *input;       // the file that it was surveyed on, or NULL
  double reading, writing; // seconds that a lap's items take to decode and to encode, or 0
} hs_scale;

// One size, and how to use the devices.
typedef struct hs_query {
  const hs_scale *scale;
  unsigned devices;
  bool is_forced;
  double weights[HS_MAX_DEVICES]; // if it is
} hs_query;

typedef struct hs_report {
  const hs_command_line *command;
  const hs_program *program;
  const hs_outline *outline;
  const char *variant; // or NULL
  hs_evidence evidence;
  unsigned usual_devices; // with no flags
  hs_query asked;         // by the command line
  bool has_plain_items;
  double input_rate;     // of made-up items, or 0 before any
  bool has_assumed_rate; // the program asked for that, and no flag gave it
  int64_t most_batch;    // for the survey in hand
  int scale_count;
  hs_scale *scales[HS_MOST_SCALES]; // smallest first

  int *depths, *ends; // of each stream; `ends` has the first stream after its descendants
  // A part is one of the program's segments, or after those, the serial code of one of its actors.
  int part_count;
  int *first_members, *members; // the streams of each part, and one more entry in the first
} hs_report;

static inline const hs_machine *hs_report_machine(const hs_report *report) {
  return &report->evidence.machine;
}

static inline const hs_portrait *hs_portrait_at(const hs_report *report, int stream) {
  return report->outline->streams[stream].portrait;
}

// The stream that the program's author knows: for a part of the library, the one that they added.
static inline int hs_own_stream(const hs_report *report, int stream) {
  for (int at = stream; at >= 0 && hs_portrait_at(report, at)->is_library;
       at = report->outline->streams[at].parent)
    stream = at;
  return stream;
}

// Finds the machine, and what the command's flags ask of it. It must not move afterwards. Release
// the report even after a failure.
bool hs_report_create(hs_report *report, const hs_command_line *command,
                      const hs_candidate *candidate, hs_error *error);
void hs_report_release(hs_report *report);

// ---- scales.c ----

// Surveys a job, whose size is found from its source. NULL after a failure.
hs_scale *hs_scale_from_job(hs_report *report, const hs_job *job, const hs_dimensions *size,
                            bool is_dry, hs_error *error);
// The same on made-up items, unless that size is known. With no dimensions, it is the usual one.
hs_scale *hs_scale_at(hs_report *report, hs_dimensions size, hs_error *error);
// Adds common sizes, from the smallest, for as long as that is quick.
void hs_add_common_scales(hs_report *report);
int hs_scale_index(const hs_report *report, const hs_scale *scale);
// The size that an input is taken to have.
hs_dimensions hs_usual_size(const hs_interface *interface);

#endif

// What a report says for one query. Every rendering shows one of these.
#ifndef RT_EXPLAIN_ANSWER_H
#define RT_EXPLAIN_ANSWER_H

#include "rt/explain/phrases.h"
#include "rt/explain/report.h"

typedef enum hs_limit { HS_BY_CPU, HS_BY_KERNEL, HS_BY_LINK, HS_BY_SERIAL, HS_BY_FILES } hs_limit;

typedef struct hs_bottleneck {
  hs_limit limit;
  int device;
  int part; // the costliest there, or -1
  double seconds;
} hs_bottleneck;

typedef struct hs_answer {
  const hs_report *report;
  hs_query query;
  hs_scenario scenario;
  double seconds;           // of a lap
  double computing_seconds; // the same without its files
  double serial_seconds;    // of all serial code
  double cpu_seconds;       // for which the CPU's threads are busy, with that too
  hs_bottleneck bottleneck;
  // The parts that have work, in the graph's order. The report calls them segments, from 1.
  int shown_count;
  int *shown, *numbers; // the second is for each part, and 0 if it is not shown
} hs_answer;

// False if memory ran out. Release the answer even then.
bool hs_answer_find(hs_answer *answer, const hs_report *report, hs_query query);
void hs_answer_release(hs_answer *answer);

// The query that gives `device` this share, and the rest to the CPU.
hs_query hs_query_with_share(hs_query query, int device, double share);
// The device that a split is with: the query's first besides the CPU; or else HS_HOST.
int hs_query_partner(hs_query query);

// ---- Parts ----

static inline bool hs_part_is_serial(const hs_report *report, int part) {
  return part >= report->program->segment_count;
}

// A splitter or joiner that was not fused. It has no filters, and all the CPU's threads help it.
static inline bool hs_part_is_fan(const hs_report *report, int part) {
  return hs_part_is_serial(report, part) &&
         report->first_members[part] == report->first_members[part + 1];
}

// Steps through a part's filters; `*at` starts as 0. Gives a stream, or -1 after the last.
int hs_part_next_filter(const hs_answer *answer, int part, int *at);
// The one with the most operations, or -1.
int hs_heaviest_filter(const hs_answer *answer, int part);
// Their names, each once: "Gray + Sobel".
hs_phrase hs_part_name(const hs_answer *answer, int part);
const double *hs_part_shares(const hs_answer *answer, int part);
double hs_part_seconds(const hs_answer *answer, int part);
// "history", "model", "cost model", or what left no choice.
const char *hs_part_basis(const hs_answer *answer, int part);

// Steps through a filter's parts likewise.
int hs_filter_next_part(const hs_answer *answer, int stream, int *at);
// The one that takes longest, or -1 for a composite.
int hs_longest_part(const hs_answer *answer, int stream);
// The index space of its last stage: "1920x1080". Empty if it has none.
hs_phrase hs_filter_shape(const hs_answer *answer, int stream);
const hs_obstacle *hs_find_obstacle(const hs_portrait *filter, hs_loss loss);

// The two ends of a crossing, such as "the host" and "Gray + Sobel".
hs_phrase hs_crossing_end(const hs_answer *answer, const hs_crossing *crossing, bool is_source);

// ---- Other sizes ----

// The planner's own choice among the query's devices, at each of the report's sizes.
typedef struct hs_ladder {
  int count;
  hs_answer answers[HS_MOST_SCALES];
} hs_ladder;

// NULL if memory ran out, which hs_ladder_destroy() accepts.
hs_ladder *hs_ladder_create(const hs_report *report, hs_query query);
void hs_ladder_destroy(hs_ladder *ladder);
// The answer at the nearest size, in the direction -1 or 1, at which a part has other devices.
const hs_answer *hs_find_flip(const hs_ladder *ladder, const hs_answer *answer, int part,
                              int direction);

// ---- verdict.c ----

const char *hs_limit_name(hs_limit limit);
hs_phrase hs_throughput_phrase(const hs_answer *answer);
hs_phrase hs_bottleneck_phrase(const hs_answer *answer);
hs_phrase hs_advice_phrase(const hs_answer *answer);
// A program's flags for the answer's choice. With `is_pinned` they hold it to its shares.
hs_phrase hs_flags_phrase(const hs_answer *answer, bool is_pinned);

enum { HS_MOST_REMARKS = 7 };
// What else a reader should know of how far to trust it. Returns how many.
int hs_find_remarks(const hs_answer *answer, hs_phrase remarks[HS_MOST_REMARKS]);

#endif

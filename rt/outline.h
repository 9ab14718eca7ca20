// A program in its author's words, for --explain: its streams, and what the compiler made of each.
#ifndef RT_OUTLINE_H
#define RT_OUTLINE_H

#include "rt/program.h"

typedef struct hs_line {
  const char *file; // NULL for no place
  int number;
} hs_line;

typedef enum hs_pattern {
  HS_PATTERN_SPLIT,    // a share of the work touches a like share of the rows
  HS_PATTERN_CONSTANT, // a table that each device gets once
  HS_PATTERN_WHOLE     // any share may touch any row
} hs_pattern;

typedef struct hs_buffer_use {
  const char *name;
  hs_access access;
  hs_pattern pattern;
  bool has_halo;
  int before, after; // rows, or items of a tape
} hs_buffer_use;

// What a filter misses out on.
typedef enum hs_loss { HS_NO_SPLIT, HS_NO_DEVICE, HS_NO_FUSION, HS_NO_VECTORS } hs_loss;

typedef struct hs_obstacle {
  hs_loss loss;
  hs_line line;
  const char *cause, *remedy; // the remedy is NULL if nothing need be done
} hs_obstacle;

typedef enum hs_stream_kind {
  HS_STREAM_FILTER,
  HS_STREAM_PIPELINE,
  HS_STREAM_SPLITJOIN,
  HS_STREAM_FEEDBACKLOOP
} hs_stream_kind;

enum { HS_DYNAMIC_RATE = -1 };

// What the instances of a stream often have in common.
typedef struct hs_portrait {
  hs_stream_kind kind;
  const char *name, *input, *output;
  hs_line line;
  bool is_library;
  const char *split, *join; // of a splitjoin or a feedback loop, as the language writes them
  int peek, pop, push;
  bool is_splittable, has_state;
  int lanes;
  hs_mix mix;        // before any fusion
  double operations; // that it is of, for comparing filters
  int use_count, obstacle_count, divergent_count, variant_count;
  const hs_buffer_use *uses;
  const hs_obstacle *obstacles;
  const hs_line *divergent; // the branches and loops on which neighbouring iterations may disagree
  const char *const *variants;
} hs_portrait;

// A filter's work is in a stage of its actor's launch number `ordinal` of a segment, from 0.
typedef struct hs_seat {
  int segment, ordinal, stage;
} hs_seat;

typedef struct hs_stream_outline {
  const hs_portrait *portrait;
  int parent;        // -1 at the top
  int added_at;      // the line of its parent's file that adds it, if it is the library's; else 0
  bool is_back_path; // of the feedback loop around it
  int actor;         // of a filter
  int64_t steady_firings;
  int seat_count;
  const hs_seat *seats;
} hs_stream_outline;

// NULL if it has none there.
static inline const hs_seat *hs_first_seat_in(const hs_stream_outline *filter, int segment) {
  for (int i = 0; i < filter->seat_count; i++)
    if (filter->seats[i].segment == segment)
      return &filter->seats[i];
  return NULL;
}

typedef struct hs_listing {
  const char *file, *text;
} hs_listing;

typedef struct hs_outline {
  int stream_count;
  const hs_stream_outline *streams; // each before its children
  // A sketch is a program without its CPU kernels, which `hsc --explain` builds.
  bool is_sketch;
  // Only a sketch may have these: its sources, and the C that the whole program has.
  int source_count;
  const hs_listing *sources;
  const char *const *segment_code, *const *actor_code;
} hs_outline;

static inline bool hs_is_sketch(const hs_program *program) {
  return program->outline && program->outline->is_sketch;
}

#endif

// A few rounds of a program on the CPU, to learn what it launches and how long its serial code
// takes. A dry survey runs no kernel, so all that kernels write reads as zeros.
#ifndef RT_ENGINE_SURVEY_H
#define RT_ENGINE_SURVEY_H

#include "rt/engine/network.h"
#include "rt/plan/scenario.h"

enum { HS_MOST_DECISIONS = 17 };

// One stage of one launch.
typedef struct hs_sighting {
  int actor, segment, stage;
  int64_t rows, columns;
} hs_sighting;

typedef struct hs_survey {
  // Given. The rest starts as zeros.
  bool is_dry;
  int64_t most_batch; // steady states in a round, whatever the program would choose; or 0
  hs_premise premise; // but for its entries and laps
  int decision_count;
  hs_decision decisions[HS_MOST_DECISIONS]; // their devices; each becomes the first choice for them

  int64_t lap_items;     // that a round takes from the inputs, or else from the sources
  int64_t steady_items;  // likewise for a steady state
  int64_t asked_batch;   // as --batch, or 0
  double host_seconds;   // of the latest round, outside its launches
  bool is_cut;           // by `most_batch`
  bool is_steered;       // the host reads what kernels wrote
  double *actor_seconds; // of each actor in a lap, outside its launches
  int sighting_count;
  hs_sighting *sightings;

  hs_plan *plan; // which holds the premise's entries
  int64_t start, rounds, laps, launches, items, counted_from, counted_rounds;
  int64_t launching, round_start; // nanoseconds; the second leaves out the first
  const hs_plan_entry *decided;   // the newest entry at the latest decision
  int actor;
  bool is_warm, is_counting, has_launched;
} hs_survey;

// Runs the job, which must have no flags about devices. Release the survey even after a failure.
bool hs_survey_take(hs_survey *survey, hs_job job, hs_error *error);
void hs_survey_release(hs_survey *survey);

// ---- For the engine ----

// Enclose an actor's firings. The first returns what the second takes.
int64_t hs_survey_enter(hs_context *context, const hs_network *network, const hs_node *node);
void hs_survey_leave(hs_context *context, int64_t entered);
// The batch to use where the program would use this one.
int64_t hs_survey_batch(hs_context *context, int64_t batch);
// Counts a launch that began at `start`. False, after recording why, if there are too many.
bool hs_survey_note_launch(hs_context *context, const hs_workload *workload, int64_t start);
void hs_survey_note_tiny_launch(hs_context *context, double instructions);
// Called after a round, with all the items so far. True once there have been enough.
bool hs_survey_note_round(hs_context *context, const hs_network *network, int64_t items,
                          bool has_full_stride);

#endif

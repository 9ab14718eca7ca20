#include "rt/engine/survey.h"

#include "rt/engine/context.h"
#include "rt/engine/engine.h"

#include <math.h>
#include <stdlib.h>

enum {
  MOST_SIGHTINGS = 8192,
  MOST_LAUNCHES = 200000, // in a round of a dry survey, whose loops may never see what ends them
  MOST_WARMING_ROUNDS = 64,
  MOST_COUNTED_ROUNDS = 16,
  PATIENCE = 40 * HS_MILLISECOND // after which only the rounds that are needed are run
};

static const double instructions_per_second = 4e9;

static hs_survey *survey_of(const hs_context *context) {
  return context->job->settings.survey;
}

int64_t hs_survey_batch(hs_context *context, int64_t batch) {
  hs_survey *survey = survey_of(context);
  if (!survey || survey->most_batch == 0 || batch <= survey->most_batch)
    return batch;
  survey->is_cut = true;
  return survey->most_batch;
}

// ---- Counting ----

// The first rounds fill windows, make tables and touch new memory, so they are forgotten as soon as
// another comes.
static void begin_counting(hs_context *context) {
  hs_survey *survey = survey_of(context);
  hs_traffic_fade(hs_plan_entries(context->plan), 0);
  for (int i = 0; i < context->program->actor_count; i++)
    survey->actor_seconds[i] = 0;
  survey->is_counting = true;
  survey->counted_from = survey->items;
  survey->counted_rounds = survey->sighting_count = 0;
}

int64_t hs_survey_enter(hs_context *context, const hs_network *network, const hs_node *node) {
  hs_survey *survey = survey_of(context);
  if (survey->is_warm && !survey->is_counting &&
      (network->reader_count == 0 || hs_network_items_read(network) > survey->items))
    begin_counting(context);
  survey->actor = (int)(node->actor - context->program->actors);
  return hs_now() - survey->launching;
}

void hs_survey_leave(hs_context *context, int64_t entered) {
  hs_survey *survey = survey_of(context);
  survey->actor_seconds[survey->actor] +=
      (double)(hs_now() - survey->launching - entered) / HS_SECOND;
  survey->actor = -1;
}

bool hs_survey_note_launch(hs_context *context, const hs_workload *workload, int64_t start) {
  hs_survey *survey = survey_of(context);
  const hs_segment *segment = workload->segment;
  hs_context_drain(context);
  if (segment->id < 0)
    return true; // it is the actor's own work
  for (int i = 0; i < segment->stage_count && survey->sighting_count < MOST_SIGHTINGS; i++)
    survey->sightings[survey->sighting_count++] = (hs_sighting){
        survey->actor, segment->id, i, workload->rows[i].end - workload->rows[i].begin,
        segment->stages[i].measure(workload->scalars).columns};
  survey->has_launched = true;
  survey->launching += hs_now() - start;
  hs_error error = {.status = HS_FAILED, .message = "a loop of launches does not end on zeros"};
  return ++survey->launches < MOST_LAUNCHES || !survey->is_dry || hs_context_fail(context, &error);
}

void hs_survey_note_tiny_launch(hs_context *context, double instructions) {
  hs_survey *survey = survey_of(context);
  if (survey->actor >= 0 && survey->is_dry)
    survey->actor_seconds[survey->actor] += instructions / instructions_per_second;
}

// ---- Rounds ----

// A program decides after its first lap, and again whenever it has launched something new.
static void decide(hs_survey *survey, hs_plan *plan) {
  survey->premise.entries = hs_plan_entries(plan);
  survey->premise.laps = fmax((double)survey->laps, 1);
  survey->decided = survey->premise.entries;
  for (int i = 0; i < survey->decision_count; i++)
    survey->decisions[i] = hs_decide(&survey->premise, survey->decisions[i].devices);
}

static bool is_primed(const hs_network *network) {
  for (int i = 1; i < network->node_count - 1; i++) {
    const hs_node *node = &network->nodes[i];
    if (node->done < hs_smaller(hs_node_steps_after(node, 1), node->limit))
      return false;
  }
  return true;
}

static int64_t steady_items_of(const hs_network *network) {
  int64_t items = 0;
  for (const hs_edge *edge = network->edges; edge < network->edges + network->edge_count; edge++) {
    const hs_node *from = edge->producer;
    if (network->reader_count > 0 ? from->actor->kind == HS_FILE_READER : from->is_paced)
      items += hs_meter_items(&edge->made, 1 + from->steady) - hs_meter_items(&edge->made, 1);
  }
  return items;
}

// Items with parts come singly, so a steady state may take several rounds.
static int64_t rounds_to_count(const hs_survey *survey) {
  int64_t rounds = hs_divide_up(survey->steady_items, hs_larger(survey->lap_items, 1));
  return hs_smaller(hs_now() - survey->start > PATIENCE ? rounds : 2 * rounds, MOST_COUNTED_ROUNDS);
}

bool hs_survey_note_round(hs_context *context, const hs_network *network, int64_t items,
                          bool has_full_stride) {
  hs_survey *survey = survey_of(context);
  int64_t now = hs_now() - survey->launching;
  survey->host_seconds = (double)(now - survey->round_start) / HS_SECOND;
  survey->round_start = now;
  survey->rounds++;
  survey->counted_rounds++;
  survey->laps += survey->has_launched;
  survey->has_launched = false;
  survey->launches = 0;
  survey->lap_items = hs_larger(survey->lap_items, items - survey->items);
  survey->items = items;
  survey->steady_items = hs_larger(steady_items_of(network), 1);
  if (survey->is_counting)
    return survey->counted_rounds >= rounds_to_count(survey);
  if (hs_plan_entries(context->plan) != survey->decided)
    decide(survey, context->plan);
  bool is_late = hs_now() - survey->start > PATIENCE;
  survey->is_warm = survey->rounds >= MOST_WARMING_ROUNDS || (is_late && network->has_flows) ||
                    (is_primed(network) && (has_full_stride || is_late));
  return false;
}

// ---- The whole ----

static void conclude(hs_survey *survey) {
  if (!survey->decided)
    decide(survey, survey->plan);
  int64_t items = survey->items - survey->counted_from;
  double laps = items > 0 ? (double)items / (double)survey->lap_items
                          : fmax((double)survey->counted_rounds, 1);
  survey->lap_items = hs_larger(survey->lap_items, 1);
  survey->premise.entries = hs_plan_entries(survey->plan);
  survey->premise.laps = laps;
  for (int i = 0; i < survey->premise.program->actor_count; i++)
    survey->actor_seconds[i] /= laps;
  survey->is_steered = hs_traffic_total(survey->premise.entries, laps).waits > 0;
}

bool hs_survey_take(hs_survey *survey, hs_job job, hs_error *error) {
  const hs_program *program = survey->premise.program;
  survey->actor_seconds = calloc((size_t)program->actor_count + 1, sizeof *survey->actor_seconds);
  survey->sightings = malloc(MOST_SIGHTINGS * sizeof *survey->sightings);
  survey->actor = -1;
  survey->steady_items = 1;
  survey->asked_batch = job.settings.batch;
  survey->start = survey->round_start = hs_now();
  hs_runner engine;
  if (!survey->actor_seconds || !survey->sightings)
    return hs_fail(error, HS_FAILED, "out of memory");
  if (!hs_engine_create(program, &engine, error))
    return false;
  // Batches depend on whether there is more than one thread, on the machine that is asked about.
  int threads = survey->premise.threads;
  threads = threads > 0 ? threads : survey->premise.evidence->machine.devices[HS_HOST].units;
  job.settings.threads = survey->is_dry && threads > 2 ? 2 : threads;
  job.settings.devices = "cpu";
  job.settings.survey = survey;
  job.print = NULL;
  bool has_run = engine.run(engine.self, &job, &(hs_job_result){0}, error);
  hs_context *context = engine.self;
  survey->plan = context->plan;
  hs_plan_detach(survey->plan);
  context->plan = NULL;
  hs_engine_destroy(&engine);
  if (has_run)
    conclude(survey);
  return has_run;
}

void hs_survey_release(hs_survey *survey) {
  hs_plan_destroy(survey->plan);
  free(survey->actor_seconds);
  free(survey->sightings);
  *survey = (hs_survey){0};
}

#include "rt/engine/tuner.h"

#include "rt/engine/stream.h"
#include "rt/plan/reuse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CANDIDATES = 4096, RUNS_IN_BUDGET = 100, RECHECKED = 3 };

static const double decisive_gain = 5;
static const double cold_tolerance = 1.1; // a cold cache that costs less does not matter
static const double shortest_run = 0.02, longest_run = 0.25; // seconds

typedef struct candidate {
  int places[HS_MOST_CHORES];
  uint64_t signature;
  double predicted, measured; // seconds a lap; 0 if it has not been measured
} candidate;

typedef struct tuner {
  hs_context *context;
  hs_inputs *inputs;
  hs_job job; // stands in for the context's
  FILE *report;
  int64_t deadline;
  hs_lap lap;
  double alone[HS_MAX_DEVICES]; // seconds a lap
  double cold_loss;             // the factor by which a cold cache slows the CPU
  int count, measured;
  candidate candidates[MOST_CANDIDATES];
} tuner;

// ---- Runs ----

// Returns the seconds for a lap.
static double run(tuner *self) {
  hs_context *context = self->context;
  hs_job_result result = {0};
  for (int i = 0; i < self->inputs->count; i++)
    hs_intake_replay(&self->inputs->intakes[i], INT64_MAX);
  int64_t first_round = context->round;
  hs_plan_reset_report(context->plan);
  if (hs_context_is_sound(context))
    hs_stream_run(context, self->inputs, -1, false, &result);
  return fmax(result.seconds, 1e-9) / (double)hs_larger(context->round - first_round, 1);
}

static double run_alone(tuner *self, int device) {
  hs_platform *platform = &self->context->platform;
  platform->is_forced = true;
  platform->is_placed = false;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    platform->forced[i] = i == device;
  return run(self);
}

static void measure(tuner *self, candidate *placement) {
  self->context->platform.is_placed = true;
  hs_plan_force_places(self->context->plan, placement->places);
  double seconds = run(self);
  self->measured += placement->measured == 0;
  placement->measured = placement->measured > 0 ? fmin(placement->measured, seconds) : seconds;
}

static bool has_time(const tuner *self) {
  const hs_job *job = &self->job;
  return hs_now() < self->deadline && hs_context_is_sound(self->context) &&
         !(job->is_interrupted && job->is_interrupted());
}

static const char *name_of(const tuner *self, int device) {
  return self->context->devices[device]->name;
}

static double total_on(const hs_lap *lap, int device) {
  double seconds = 0;
  for (int i = 0; i < lap->chore_count; i++) {
    unsigned able = lap->chores[i].able;
    seconds += lap->chores[i].seconds[able >> device & 1 ? device : __builtin_ctz(able)];
  }
  return seconds;
}

// ---- Stage 1 ----

// As if every array went both ways, with no overlap.
static double worst_transfers(const hs_lap *lap, int device) {
  const hs_component *rates = &lap->machine->devices[device];
  double seconds = 0;
  for (const hs_cargo *cargo = lap->cargoes; cargo < lap->cargoes + lap->cargo_count; cargo++)
    seconds += cargo->times * (rates->up.latency + cargo->bytes / rates->up.bytes_per_second +
                               rates->down.latency + cargo->bytes / rates->down.bytes_per_second);
  return device == HS_HOST ? 0 : seconds;
}

// The device that beats all others by far even so, or -1.
static int find_decisive(const tuner *self) {
  unsigned allowed = self->context->platform.allowed;
  for (unsigned left = allowed; left; left &= left - 1) {
    int device = __builtin_ctz(left);
    double worst = total_on(&self->lap, device) + worst_transfers(&self->lap, device);
    bool wins = true;
    for (unsigned others = allowed & ~(1U << device); others; others &= others - 1)
      wins &= decisive_gain * worst <= total_on(&self->lap, __builtin_ctz(others));
    if (wins)
      return device;
  }
  return -1;
}

static int compare_devices(tuner *self) {
  fputs("1. Each device alone:", self->report);
  for (unsigned left = self->context->platform.allowed; left; left &= left - 1) {
    int device = __builtin_ctz(left);
    self->alone[device] = run_alone(self, device);
    fprintf(self->report, " %s %.1f us%s", name_of(self, device), 1e6 * self->alone[device],
            left & (left - 1) ? "," : ".");
  }
  self->lap = *hs_plan_describe(self->context->plan);
  int winner = self->lap.chore_count > 0 ? find_decisive(self) : -1;
  if (winner >= 0)
    fprintf(self->report, " %s wins by %g times, even with the worst transfers.\n",
            name_of(self, winner), decisive_gain);
  else
    fprintf(self->report, " None wins by %g times.\n", decisive_gain);
  return winner;
}

// ---- Stage 2 ----

static double cpu_seconds_when(tuner *self, hs_caching caching) {
  self->context->caching = caching;
  run_alone(self, HS_HOST);
  return total_on(hs_plan_describe(self->context->plan), HS_HOST);
}

static bool does_cache_matter(tuner *self) {
  self->cold_loss = 1;
  if (self->context->platform.allowed >> HS_HOST & 1) {
    double cold = cpu_seconds_when(self, HS_COLD_LAUNCHES);
    self->cold_loss = cold / fmax(cpu_seconds_when(self, HS_WARM_LAUNCHES), 1e-12);
    cpu_seconds_when(self, HS_OVERLAPPED_LAUNCHES);
    self->lap = *hs_plan_describe(self->context->plan);
  }
  bool matters = self->cold_loss > cold_tolerance;
  fprintf(self->report, "2. From a cold cache the CPU takes %.2f times as long%s.\n",
          self->cold_loss, matters ? "" : ", which does not matter");
  return matters;
}

// ---- Stage 3 ----

static void add_candidate(tuner *self, const int *places) {
  candidate *placement = &self->candidates[self->count++];
  *placement = (candidate){.signature = hs_reuse_signature(&self->lap, places),
                           .predicted = hs_placement_seconds(&self->lap, places)};
  memcpy(placement->places, places, sizeof placement->places);
}

static int by_prediction(const void *left, const void *right) {
  double difference = ((const candidate *)left)->predicted - ((const candidate *)right)->predicted;
  return (difference > 0) - (difference < 0);
}

// Where there are too many, the candidates are the best that a search finds, and its neighbours.
static void cost_placements(tuner *self) {
  const hs_lap *lap = &self->lap;
  int places[HS_MOST_CHORES] = {0};
  double total = hs_placement_count(lap);
  for (int64_t number = 0; total <= MOST_CANDIDATES && number < (int64_t)total; number++) {
    hs_placement_at(lap, number, places);
    add_candidate(self, places);
  }
  if (total > MOST_CANDIDATES) {
    hs_place(lap, places);
    add_candidate(self, places);
    for (int i = 0; i < lap->chore_count; i++) {
      int best = places[i];
      for (unsigned left = lap->chores[i].able & ~(1U << best); left; left &= left - 1) {
        places[i] = __builtin_ctz(left);
        add_candidate(self, places);
      }
      places[i] = best;
    }
  }
  qsort(self->candidates, (size_t)self->count, sizeof *self->candidates, by_prediction);
  fprintf(self->report, "3. Costed %d of %.0f placements%s. The best should take %.1f us.\n",
          self->count, total, total > MOST_CANDIDATES ? ", found by dynamic programming" : "",
          1e6 * self->candidates->predicted);
}

// ---- Stage 4 ----

static bool is_covered(const tuner *self, const candidate *placement) {
  for (const candidate *better = self->candidates; better < placement; better++)
    if (better->signature == placement->signature)
      return true;
  return false;
}

static candidate *find_fastest(tuner *self) {
  candidate *best = self->candidates;
  for (candidate *other = self->candidates; other < self->candidates + self->count; other++)
    if (other->measured > 0 && (best->measured == 0 || other->measured < best->measured))
      best = other;
  return best;
}

// The least of many noisy times is too low, so whichever leads is timed again.
static void recheck_fastest(tuner *self) {
  for (int i = 0; i < RECHECKED && self->measured > 1 && has_time(self); i++) {
    candidate *best = find_fastest(self);
    double before = best->measured;
    best->measured = INFINITY;
    measure(self, best);
    best->measured = (best->measured + before) / 2;
  }
}

// Caches cannot make up for more than a cold one loses.
static void measure_reuse(tuner *self) {
  double limit = self->candidates->predicted * self->cold_loss;
  for (candidate *next = self->candidates; next < self->candidates + self->count; next++)
    if (next == self->candidates ||
        (next->predicted <= limit && !is_covered(self, next) && has_time(self)))
      measure(self, next);
  recheck_fastest(self);
  fprintf(self->report, "4. Measured %d placements in which the CPU's use of its cache differs.\n",
          self->measured);
}

// ---- Stage 5 ----

static void record(const tuner *self) {
  for (int i = 0; i < self->lap.chore_count; i++) {
    double least[HS_MAX_DEVICES] = {0};
    for (int j = 0; j < self->count; j++) {
      const candidate *placement = &self->candidates[j];
      double *seconds = &least[placement->places[i]];
      if (placement->measured > 0 && (*seconds == 0 || placement->measured < *seconds))
        *seconds = placement->measured;
    }
    for (int device = 0; device < HS_MAX_DEVICES; device++)
      if (least[device] > 0)
        hs_plan_record_place(self->context->plan, i, device, least[device]);
  }
}

static void measure_all(tuner *self, candidate *chosen) {
  for (int i = 0; i < self->count && has_time(self); i++)
    if (self->candidates[i].measured == 0)
      measure(self, &self->candidates[i]);
  recheck_fastest(self);
  double best = find_fastest(self)->measured;
  fprintf(self->report,
          "By brute force, over %d placements, the best takes %.1f us. The choice has %.1f%% of "
          "its speed, and that of stage 3 %.1f%%.\n",
          self->measured, 1e6 * best, 100 * best / chosen->measured,
          100 * best / self->candidates->measured);
}

static void choose(tuner *self) {
  candidate *best = find_fastest(self);
  if (best->measured == 0)
    measure(self, best);
  fprintf(self->report, "5. Measured %d of %.0f placements. This one takes %.1f us:\n",
          self->measured, hs_placement_count(&self->lap), 1e6 * best->measured);
  for (int i = 0; i < self->lap.chore_count; i++)
    fprintf(self->report, "     %-6s %s\n", name_of(self, best->places[i]),
            self->lap.chores[i].name);
  if (self->job.settings.tuning.is_exhaustive)
    measure_all(self, best);
  record(self);
}

static void run_stages(tuner *self) {
  int winner = compare_devices(self);
  if (self->lap.chore_count == 0) {
    fprintf(self->report, "Stages 2 to 5 need from 1 to %d segments.\n", HS_MOST_CHORES);
  } else if (winner >= 0 && !self->job.settings.tuning.is_exhaustive) {
    fprintf(self->report, "Stages 2 to 5 are skipped. Measured %d of %.0f placements.\n",
            __builtin_popcount(self->context->platform.allowed), hs_placement_count(&self->lap));
  } else {
    bool matters = does_cache_matter(self);
    cost_placements(self);
    if (matters)
      measure_reuse(self);
    else
      fputs("4. Skipped.\n", self->report);
    choose(self);
  }
  // Left to itself, the planner tries sharing against the placement, and remembers which won.
  self->context->platform.is_forced = self->context->platform.is_placed = false;
  self->job.settings.probe_seconds *= 4;
  run(self);
  fprintf(self->report, "With the planner free to share launches too, it takes %.1f us.\n",
          1e6 * run(self));
}

void hs_tuner_run(hs_context *context, hs_inputs *inputs) {
  const hs_job *job = context->job;
  hs_tuning tuning = job->settings.tuning;
  unsigned allowed = context->platform.allowed;
  if ((allowed & (allowed - 1)) == 0) {
    fputs("Only one device can run this program, so there is nothing to place.\n", tuning.report);
    return;
  }
  tuner *self = calloc(1, sizeof *self);
  if (!self) {
    hs_context_out_of_memory(context);
    return;
  }
  self->context = context;
  self->inputs = inputs;
  self->job = *job;
  self->job.settings.probe_seconds =
      fmin(fmax(tuning.seconds / RUNS_IN_BUDGET, shortest_run), longest_run);
  self->report = tuning.report;
  self->deadline = hs_now() + (int64_t)(0.85 * tuning.seconds * HS_SECOND);
  context->job = &self->job;
  run_stages(self);
  context->job = job;
  free(self);
}

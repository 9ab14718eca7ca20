// The shares of each launch, and what is learned from its times.
#include "rt/plan/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FADING_LAPS = 16, SAMPLES_PER_PLAN = 4, STEADY_PLANS = 4, WAIT_MEMORY = 4 };
enum { TIMING_INTERVAL = 16 }; // launches

static const double smallest_shared_seconds = 20e-6; // of the CPU's whole pool
static const double always_timed_seconds = 1e-3;

hs_plan *hs_plan_create(const hs_program *program, const hs_platform *platform) {
  hs_plan *plan = calloc(1, sizeof *plan);
  if (!plan)
    return NULL;
  plan->program = program;
  plan->platform = platform;
  plan->round = -1;
  hs_trial_begin(&plan->trial, HS_SHARING);
  plan->table = calloc(program->segment_count + 1, sizeof *plan->table);
  if (plan->table)
    return plan;
  free(plan);
  return NULL;
}

void hs_plan_destroy(hs_plan *plan) {
  if (!plan)
    return;
  hs_ways_record(plan);
  if (plan->shareable_seconds > HS_SHORTEST_PLANNED_SECONDS)
    hs_evidence_open(&plan->evidence, plan->program);
  while (plan->entries) {
    if (plan->evidence.is_open)
      hs_evidence_record(&plan->evidence, plan->platform, plan->entries);
    hs_plan_entry *next = plan->entries->next;
    free(plan->entries->berths);
    free(plan->entries);
    plan->entries = next;
  }
  hs_evidence_close(&plan->evidence);
  free(plan->table);
  free(plan);
}

// This only sizes the bands of a first launch, so it needs none of the machine's rates.
static double rough_cpu_seconds(const hs_workload *workload) {
  return fmax(workload->instructions / 4e9,
              (workload->read_bytes + workload->written_bytes) / 12e9);
}

hs_plan_entry *hs_plan_find(hs_plan *plan, const hs_workload *workload) {
  const hs_segment *segment = workload->segment;
  if (segment->id < 0)
    return NULL;
  int size_class = (int)hs_smaller(ilogb(workload->operations), HS_SIZE_CLASSES - 1);
  hs_plan_entry **slot = &plan->table[segment->id][size_class];
  if (*slot)
    return *slot;
  hs_plan_entry *entry = calloc(1, sizeof *entry);
  if (!entry)
    return NULL;
  entry->segment = segment;
  if (!hs_traffic_begin(entry)) {
    free(entry);
    return NULL;
  }
  entry->operations = workload->operations;
  entry->estimates[HS_HOST][HS_COMPUTE].value = rough_cpu_seconds(workload) / workload->operations;
  entry->leader = entry;
  entry->next = plan->entries;
  plan->entries = *slot = entry;
  return entry;
}

double hs_plan_cpu_seconds(const hs_plan_entry *entry, const hs_workload *workload) {
  return entry ? entry->estimates[HS_HOST][HS_COMPUTE].value * workload->operations
               : rough_cpu_seconds(workload);
}

// ---- Choosing shares ----

// What was meant for a device that cannot run the segment goes to the CPU.
static void force(const hs_platform *platform, unsigned able, double *shares) {
  double total = 0;
  for (int i = 0; i < platform->count; i++)
    total += platform->forced[i];
  for (int i = 0; i < platform->count; i++)
    shares[able >> i & 1 ? i : __builtin_ctz(able)] += platform->forced[i] / total;
}

static void share_out(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload, int64_t now,
                      double *shares) {
  const hs_platform *platform = plan->platform;
  hs_plan_entry *leader = entry->leader;
  double cpu_seconds = hs_plan_cpu_seconds(entry, workload) / platform->threads_alone;
  bool is_grouped = leader != entry || entry->next_member;
  if ((entry->able >> HS_HOST & 1) && !is_grouped && cpu_seconds < smallest_shared_seconds) {
    shares[HS_HOST] = 1;
    return;
  }
  if (leader->group.able != entry->able) {
    leader->group.able = entry->able;
    hs_group_balance(leader, platform, false);
  }
  hs_group_share(leader, platform, now, shares);
}

static void give_all(double *shares, int device, unsigned able) {
  shares[able >> device & 1 ? device : __builtin_ctz(able)] = 1;
}

static void choose(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload,
                   double *shares) {
  int64_t now = hs_now();
  hs_ways_check(plan, now, workload->operations);
  int way = plan->trial.way;
  hs_dealer *dealer = &plan->dealer;
  int dealt =
      workload->item > 0 ? hs_deal(dealer, plan->platform, entry, workload, entry->able, now) : -1;
  plan->trial.burst =
      way == HS_SHARING && dealt >= 0 ? (int)(dealer->depth * dealer->launches / dealer->items) : 0;
  plan->can_deal = dealt >= 0;
  if (!hs_is_shared_way(way))
    give_all(shares, way == HS_PLACED ? entry->place : way, entry->able);
  else if (way == HS_SHARING && dealt >= 0)
    shares[dealt] = 1;
  else
    share_out(plan, entry, workload, now, shares);
}

static void count_lap(hs_plan *plan) {
  plan->laps++;
  if (plan->platform->is_forced)
    return;
  hs_ways_decide(plan);
  hs_trial_note_lap(&plan->trial);
  if (++plan->all_laps % FADING_LAPS == 0) {
    hs_traffic_fade(plan->entries, 0.5);
    plan->laps /= 2;
  }
}

static void count_launch(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload,
                         unsigned able) {
  if (workload->round != plan->round && plan->round >= 0)
    count_lap(plan);
  plan->round = workload->round;
  plan->has_new_entries |= entry->able != able;
  entry->able = able;
  entry->operations = workload->operations;
  entry->read_bytes = workload->read_bytes;
  entry->written_bytes = workload->written_bytes;
  entry->frequency++;
  entry->runs++;
  entry->waits_left -= entry->waits_left > 0;
  if (entry->counted != workload->operations)
    hs_traffic_count(entry, workload);
  entry->counted = workload->operations;
  if (able != 1U << HS_HOST)
    hs_ways_model(plan, entry, able);
}

void hs_plan_share(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload, unsigned able,
                   double shares[HS_MAX_DEVICES]) {
  const hs_platform *platform = plan->platform;
  memset(shares, 0, HS_MAX_DEVICES * sizeof *shares);
  if (entry)
    count_launch(plan, entry, workload, able);
  if (platform->is_forced && !platform->is_placed)
    force(platform, able, shares);
  else if (!entry || (able & (able - 1)) == 0)
    shares[__builtin_ctz(able)] = 1;
  else if (platform->is_placed)
    give_all(shares, entry->place, able);
  else
    choose(plan, entry, workload, shares);
  if (entry)
    entry->fed += shares[HS_HOST] < 1;
}

bool hs_plan_wants_times(const hs_plan *plan, const hs_plan_entry *entry) {
  if (!entry || entry->fed < TIMING_INTERVAL || entry->fed % TIMING_INTERVAL == 0 ||
      (hs_is_shared_way(plan->trial.way) &&
       (plan->dealer.probes_left > 0 || entry->leader->group.probes_left > 0)) ||
      (plan->trial.way != plan->trial.incumbent && plan->trial.windows == 0))
    return true;
  for (int i = HS_HOST + 1; i < plan->platform->count; i++)
    if ((entry->modelled >> i & 1) && hs_entry_predict(entry, i, 1, 1) > always_timed_seconds)
      return true;
  return false;
}

int hs_plan_depth(const hs_plan *plan) {
  return plan->trial.way == HS_SHARING ? plan->dealer.depth : 0;
}

// Two entries are worth keeping together if moving their data would cost about as much as the
// slower of them takes at its best.
void hs_plan_link(hs_plan *plan, hs_plan_entry *entry, hs_plan_entry *earlier, double bytes) {
  hs_plan_entry *leader = earlier->leader;
  hs_plan_entry *joiner = entry->leader;
  unsigned able = entry->able;
  if (leader == joiner || (able & (able - 1)) == 0 || able != earlier->able)
    return;
  const hs_platform *platform = plan->platform;
  double moving = 0;
  double best[2] = {INFINITY, INFINITY};
  for (int i = 0; i < platform->count; i++) {
    if (!(able >> i & 1))
      continue;
    if (i != HS_HOST)
      moving = fmax(moving, bytes / plan->evidence.machine.devices[i].up.bytes_per_second);
    best[0] = fmin(best[0], hs_entry_predict(entry, i, 1, platform->threads_alone));
    best[1] = fmin(best[1], hs_entry_predict(earlier, i, 1, platform->threads_alone));
  }
  if (moving < smallest_shared_seconds || 4 * moving < fmax(best[0], best[1]))
    return;
  hs_plan_entry *last = joiner;
  for (; last->next_member; last = last->next_member)
    last->leader = leader;
  last->leader = leader;
  last->next_member = leader->next_member;
  leader->next_member = joiner;
}

// ---- Learning from what happened ----

void hs_plan_note_wait(hs_plan_entry *entry) {
  entry->waits_left = WAIT_MEMORY;
}

void hs_plan_note_exchange(hs_plan_entry *entry) {
  entry->exchanges = true;
}

void hs_plan_note_disturbance(hs_plan *plan) {
  hs_trial_disturb(&plan->trial);
}

void hs_plan_note_job(hs_plan *plan) {
  hs_trial_resume(&plan->trial, hs_now());
}

static void observe_device(hs_plan *plan, const hs_sample *sample, int device) {
  const hs_platform *platform = plan->platform;
  hs_plan_entry *entry = sample->entry;
  double share = sample->shares[device];
  int threads = share < 1 ? platform->threads_sharing : platform->threads_alone;
  entry->shares[device] += share;
  entry->predicted[device] += hs_entry_predict(entry, device, share, threads);
  plan->operations[device] += share * sample->operations;
  double longest = 0;
  for (int kind = 0; kind < HS_QUEUE_KINDS; kind++) {
    if (device == HS_HOST && kind != HS_COMPUTE)
      continue;
    double seconds = (double)sample->times[device][kind] / HS_SECOND;
    if (device != HS_HOST && !sample->is_timed) {
      seconds = entry->estimates[device][kind].value * share * sample->operations;
      seconds += fmin(seconds, HS_COMMAND_SECONDS);
      plan->untimed[device][kind] += seconds;
      longest = fmax(longest, seconds);
      continue;
    }
    longest = fmax(longest, seconds);
    if (device != HS_HOST)
      seconds = fmax(seconds - HS_COMMAND_SECONDS, seconds / 2);
    hs_estimate_add(&entry->estimates[device][kind], seconds / (share * sample->operations));
  }
  if (device == HS_HOST || sample->is_timed)
    entry->timed_shares[device] = share;
  entry->measured[device] += device == HS_HOST ? longest / threads : longest;
  if (device == HS_HOST && !(entry->segment->needs & HS_NEEDS_HOST) &&
      longest / threads >= smallest_shared_seconds)
    plan->shareable_seconds += longest / threads;
}

void hs_plan_observe(hs_plan *plan, const hs_sample *sample) {
  if (!sample->entry)
    return;
  sample->entry->launches++;
  for (int i = 0; i < plan->platform->count; i++)
    if (sample->shares[i] > 0)
      observe_device(plan, sample, i);
  hs_plan_entry *leader = sample->entry->leader;
  if (leader->group.able == 0 || !hs_is_shared_way(plan->trial.way))
    return;
  int64_t samples = ++leader->group.samples;
  if (samples <= SAMPLES_PER_PLAN || samples % SAMPLES_PER_PLAN == 0)
    hs_group_balance(leader, plan->platform, samples > SAMPLES_PER_PLAN);
}

bool hs_plan_is_settled(const hs_plan *plan) {
  const hs_trial *trial = &plan->trial;
  if (plan->platform->is_forced || plan->devices != plan->platform->allowed)
    return true;
  if (trial->way != trial->incumbent || !trial->has_verdict)
    return false;
  for (const hs_plan_entry *entry = plan->entries; entry; entry = entry->next)
    if (hs_is_shared_way(trial->way) && entry->leader == entry && entry->group.able != 0 &&
        entry->group.samples > 2 * SAMPLES_PER_PLAN && entry->group.steady_plans < STEADY_PLANS)
      return false;
  return true;
}

double hs_plan_shareable_seconds(const hs_plan *plan) {
  return plan->shareable_seconds;
}

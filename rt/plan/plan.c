#include "rt/plan/plan.h"

#include "rt/plan/cost_model.h"
#include "rt/plan/dealer.h"
#include "rt/plan/entry.h"
#include "rt/plan/trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE_CLASSES = 64, SAMPLES_PER_PLAN = 4, STEADY_PLANS = 4, WAIT_MEMORY = 4 };
enum { TIMING_INTERVAL = 16 }; // launches

static const double smallest_shared_seconds = 20e-6; // of the CPU's whole pool
static const double always_timed_seconds = 1e-3;

struct hs_plan {
  const hs_platform *platform;
  hs_plan_entry *(*table)[SIZE_CLASSES]; // by segment, and by the logarithm of its operations
  hs_plan_entry *entries;
  hs_trial trial;
  hs_dealer dealer;
  double shareable_seconds;
  double operations[HS_MAX_DEVICES];
  double untimed[HS_MAX_DEVICES][HS_QUEUE_KINDS];
};

hs_plan *hs_plan_create(const hs_program *program, const hs_platform *platform) {
  hs_plan *plan = calloc(1, sizeof *plan);
  if (!plan)
    return NULL;
  plan->platform = platform;
  plan->table = calloc(program->segment_count + 1, sizeof *plan->table);
  if (plan->table)
    return plan;
  free(plan);
  return NULL;
}

void hs_plan_destroy(hs_plan *plan) {
  if (!plan)
    return;
  while (plan->entries) {
    hs_plan_entry *next = plan->entries->next;
    free(plan->entries->berths);
    free(plan->entries);
    plan->entries = next;
  }
  free(plan->table);
  free(plan);
}

hs_plan_entry *hs_plan_find(hs_plan *plan, const hs_workload *workload) {
  const hs_segment *segment = workload->segment;
  if (segment->id < 0)
    return NULL;
  int size_class = (int)hs_smaller(ilogb(workload->operations), SIZE_CLASSES - 1);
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
  entry->modelled = 1U << HS_HOST;
  entry->estimates[HS_HOST][HS_COMPUTE].value =
      hs_model_cpu_seconds(workload) / workload->operations;
  entry->leader = entry;
  entry->next = plan->entries;
  plan->entries = *slot = entry;
  return entry;
}

double hs_plan_cpu_seconds(const hs_plan_entry *entry, const hs_workload *workload) {
  return entry ? entry->estimates[HS_HOST][HS_COMPUTE].value * workload->operations
               : hs_model_cpu_seconds(workload);
}

// ---- Choosing shares ----

static void model_devices(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload,
                          unsigned able) {
  for (int i = 0; i < plan->platform->count; i++) {
    if (!((able & ~entry->modelled) >> i & 1))
      continue;
    double seconds[HS_QUEUE_KINDS];
    hs_model_device_seconds(plan->platform, i, workload, seconds);
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
      entry->estimates[i][kind].value = seconds[kind] / workload->operations;
  }
  entry->modelled |= able;
}

// What was meant for a device that cannot run the segment goes to the CPU.
static void force(const hs_platform *platform, unsigned able, double *shares) {
  double total = 0;
  for (int i = 0; i < platform->count; i++)
    total += platform->forced[i];
  for (int i = 0; i < platform->count; i++)
    shares[able >> i & 1 ? i : HS_HOST] += platform->forced[i] / total;
}

static void choose(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload, unsigned able,
                   double *shares) {
  const hs_platform *platform = plan->platform;
  bool has_cpu = able >> HS_HOST & 1;
  double cpu_seconds = hs_plan_cpu_seconds(entry, workload) / platform->threads_alone;
  hs_plan_entry *leader = entry->leader;
  bool is_grouped = leader != entry || entry->next_member;
  int64_t now = hs_now();
  int dealt =
      workload->item > 0 ? hs_deal(&plan->dealer, platform, entry, workload, able, now) : -1;
  if (dealt >= 0)
    plan->trial.burst = (int)(plan->dealer.depth * plan->dealer.launches / plan->dealer.items);
  if (dealt >= 0 && !(has_cpu && plan->trial.is_alone)) {
    shares[dealt] = 1;
  } else if (has_cpu &&
             (plan->trial.is_alone || (!is_grouped && cpu_seconds < smallest_shared_seconds))) {
    shares[HS_HOST] = 1;
  } else {
    if (leader->group.able != able) {
      leader->group.able = able;
      hs_group_balance(leader, platform, false);
    }
    hs_group_share(leader, platform, now, shares);
  }
  if (has_cpu)
    hs_trial_count(&plan->trial, now, workload->operations, cpu_seconds, shares[HS_HOST] < 1);
}

void hs_plan_share(hs_plan *plan, hs_plan_entry *entry, const hs_workload *workload, unsigned able,
                   double shares[HS_MAX_DEVICES]) {
  memset(shares, 0, HS_MAX_DEVICES * sizeof *shares);
  if (entry) {
    entry->operations = workload->operations;
    entry->frequency++;
    entry->runs++;
    if (entry->counted != workload->operations)
      hs_traffic_count(entry, workload);
    entry->counted = workload->operations;
    entry->waits_left -= entry->waits_left > 0;
    model_devices(plan, entry, workload, able);
  }
  if (plan->platform->is_forced)
    force(plan->platform, able, shares);
  else if (!entry || (able & (able - 1)) == 0)
    shares[__builtin_ctz(able)] = 1;
  else
    choose(plan, entry, workload, able, shares);
  if (entry)
    entry->fed += shares[HS_HOST] < 1;
}

bool hs_plan_wants_times(const hs_plan *plan, const hs_plan_entry *entry) {
  if (!entry || entry->fed < TIMING_INTERVAL || entry->fed % TIMING_INTERVAL == 0 ||
      plan->dealer.probes_left > 0 || entry->leader->group.probes_left > 0)
    return true;
  for (int i = HS_HOST + 1; i < plan->platform->count; i++)
    if ((entry->modelled >> i & 1) && hs_entry_predict(entry, i, 1, 1) > always_timed_seconds)
      return true;
  return false;
}

int hs_plan_depth(const hs_plan *plan) {
  return plan->trial.is_alone ? 0 : plan->dealer.depth;
}

// Two entries are worth keeping together if moving their data would cost about as much as the
// slower of them takes at its best.
void hs_plan_link(hs_plan *plan, hs_plan_entry *entry, hs_plan_entry *earlier, double bytes) {
  hs_plan_entry *leader = earlier->leader;
  hs_plan_entry *joiner = entry->leader;
  unsigned able = leader->group.able;
  if (leader == joiner || able == 0 || entry->modelled != earlier->modelled)
    return;
  const hs_platform *platform = plan->platform;
  double moving = 0;
  double best[2] = {INFINITY, INFINITY};
  for (int i = 0; i < platform->count; i++) {
    if (!(able >> i & 1))
      continue;
    if (i != HS_HOST)
      moving = fmax(moving, bytes / platform->devices[i]->link_bytes_per_second);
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
  if (leader->group.able == 0 || plan->trial.is_alone)
    return;
  int64_t samples = ++leader->group.samples;
  if (samples <= SAMPLES_PER_PLAN || samples % SAMPLES_PER_PLAN == 0)
    hs_group_balance(leader, plan->platform, samples > SAMPLES_PER_PLAN);
}

bool hs_plan_is_settled(const hs_plan *plan) {
  if (plan->trial.is_trying)
    return false;
  for (const hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    if (entry->leader != entry || entry->group.able == 0)
      continue;
    bool has_cpu = entry->group.able >> HS_HOST & 1;
    if (has_cpu && !plan->trial.has_verdict)
      return false;
    if (!plan->trial.is_alone && entry->group.samples > 2 * SAMPLES_PER_PLAN &&
        entry->group.steady_plans < STEADY_PLANS)
      return false;
  }
  return true;
}

double hs_plan_shareable_seconds(const hs_plan *plan) {
  return plan->shareable_seconds;
}

// ---- The report ----

hs_counts hs_plan_counts(const hs_plan *plan) {
  return hs_traffic_total(plan->entries, 1);
}

void hs_plan_reset_report(hs_plan *plan) {
  if (plan->platform->is_forced)
    hs_traffic_fade(plan->entries, 0);
  memset(plan->operations, 0, sizeof plan->operations);
  memset(plan->untimed, 0, sizeof plan->untimed);
  for (hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    entry->launches = 0;
    for (int i = 0; i < HS_MAX_DEVICES; i++)
      entry->shares[i] = entry->predicted[i] = entry->measured[i] = 0;
  }
}

double hs_plan_share_of_work(const hs_plan *plan, int device) {
  double total = 0;
  for (int i = 0; i < plan->platform->count; i++)
    total += plan->operations[i];
  return total > 0 ? plan->operations[device] / total : 0;
}

double hs_plan_untimed_seconds(const hs_plan *plan, int device, hs_queue_kind kind) {
  return plan->untimed[device][kind];
}

void hs_plan_report(const hs_plan *plan, FILE *stream) {
  const hs_platform *platform = plan->platform;
  bool has_heading = false;
  for (const hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    for (int i = 0; i < platform->count; i++) {
      if (entry->shares[i] == 0)
        continue;
      if (!has_heading)
        fprintf(stream, "%-6s %7s %13s %13s %9s  %s\n", "on", "share", "predicted", "measured",
                "launches", "segment");
      has_heading = true;
      double launches = (double)entry->launches;
      fprintf(stream, "%-6s %6.1f%% %10.1f us %10.1f us %9" PRId64 "  %s\n",
              platform->devices[i]->name, 100 * entry->shares[i] / launches,
              1e6 * entry->predicted[i] / launches, 1e6 * entry->measured[i] / launches,
              entry->launches, entry->segment->name);
    }
  }
}

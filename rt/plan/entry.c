#include "rt/plan/entry.h"

#include <math.h>
#include <string.h>

enum { PROBE_LAUNCHES = 4, FIRST_PROBE_INTERVAL = 100 * HS_MILLISECOND, PROBE_RARITY = 50 };

static const int64_t longest_probe_interval = 8 * (int64_t)HS_SECOND;
static const double probe_share = 0.08;
static const double smallest_share = 0.02;
static const double feeding_seconds = 25e-6;    // a device takes no more launches than one in this
static const double round_trip_seconds = 40e-6; // from the host to a device and back
static const double hysteresis = 1.025;         // shares move only to gain this much
static const double damping = 0.6;              // and then by this part of the way

void hs_estimate_add(hs_estimate *estimate, double sample) {
  estimate->samples[estimate->next] = (float)sample;
  estimate->next = (estimate->next + 1) % HS_ESTIMATE_SAMPLES;
  if (estimate->count < HS_ESTIMATE_SAMPLES)
    estimate->count++;
  float sorted[HS_ESTIMATE_SAMPLES] = {0};
  for (int i = 0; i < estimate->count; i++) {
    int place = i;
    for (; place > 0 && sorted[place - 1] > estimate->samples[i]; place--)
      sorted[place] = sorted[place - 1];
    sorted[place] = estimate->samples[i];
  }
  estimate->value = sorted[(estimate->count - 1) / 2];
}

static double longest(const double seconds[HS_QUEUE_KINDS]) {
  return fmax(fmax(seconds[HS_UP], seconds[HS_COMPUTE]), seconds[HS_DOWN]);
}

double hs_entry_predict(const hs_plan_entry *entry, int device, double share, int threads) {
  double seconds[HS_QUEUE_KINDS];
  for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
    seconds[kind] = entry->estimates[device][kind].value * entry->operations * share;
  return device == HS_HOST ? longest(seconds) / threads : longest(seconds) + HS_COMMAND_SECONDS;
}

// What one turn of a group costs a device: `fixed + share * whole`, and never less than `least`.
typedef struct load {
  double fixed, whole, least;
} load;

static load load_of(const hs_plan_entry *leader, const hs_platform *platform, int device,
                    bool is_shared) {
  double most_frequent = 1e-9;
  for (const hs_plan_entry *member = leader; member; member = member->next_member)
    most_frequent = fmax(most_frequent, member->frequency);
  load result = {0};
  double queues[HS_QUEUE_KINDS] = {0};
  double awaited = 0;
  for (const hs_plan_entry *member = leader; member; member = member->next_member) {
    double weight = member->frequency / most_frequent;
    bool waits = member->waits_left > 0 || (is_shared && member->exchanges);
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++) {
      double seconds = weight * member->operations * member->estimates[device][kind].value;
      queues[kind] += seconds;
      awaited += waits ? seconds : 0;
    }
    result.fixed += weight * (waits ? round_trip_seconds : 2 * HS_COMMAND_SECONDS);
    result.least += weight * feeding_seconds;
  }
  result.whole = fmax(fmax(longest(queues), awaited), 1e-9);
  return device == HS_HOST ? (load){.whole = result.whole / platform->threads_sharing} : result;
}

static double time_of(const load *loads, int count, const double *shares) {
  double time = 0;
  for (int i = 0; i < count; i++)
    if (shares[i] > 0)
      time = fmax(time, fmax(loads[i].fixed + shares[i] * loads[i].whole, loads[i].least));
  return time;
}

// Finds the shares at which the devices finish together, dropping the weakest while it gets little.
static void equalize(const load *loads, int count, unsigned able, double *shares) {
  for (;;) {
    double speed = 0;
    double work = 1;
    for (int i = 0; i < count; i++) {
      if (able >> i & 1) {
        speed += 1 / loads[i].whole;
        work += loads[i].fixed / loads[i].whole;
      }
    }
    int weakest = -1;
    for (int i = 0; i < count; i++) {
      shares[i] = able >> i & 1 ? (work / speed - loads[i].fixed) / loads[i].whole : 0;
      if ((able >> i & 1) && (weakest < 0 || shares[i] < shares[weakest]))
        weakest = i;
    }
    if (weakest < 0 || shares[weakest] >= smallest_share)
      return;
    able &= ~(1U << weakest);
  }
}

static void normalize(double *shares, int count) {
  double total = 0;
  for (int i = 0; i < count; i++)
    total += shares[i];
  for (int i = 0; i < count; i++)
    shares[i] /= total;
}

void hs_group_balance(hs_plan_entry *leader, const hs_platform *platform, bool is_damped) {
  hs_group *group = &leader->group;
  int count = platform->count;
  load loads[HS_MAX_DEVICES] = {0};
  for (int i = 0; i < count; i++)
    if (group->able >> i & 1)
      loads[i] = load_of(leader, platform, i, true);
  double target[HS_MAX_DEVICES] = {0};
  equalize(loads, count, group->able, target);
  double alone = loads[HS_HOST].whole * platform->threads_sharing / platform->threads_alone;
  if ((group->able >> HS_HOST & 1) && alone <= time_of(loads, count, target))
    equalize(loads, count, 1U << HS_HOST, target);
  // A device that is alone exchanges nothing.
  double best = target[HS_HOST] == 1 ? alone : time_of(loads, count, target);
  for (int i = HS_HOST + 1; i < count; i++) {
    load own = group->able >> i & 1 ? load_of(leader, platform, i, false) : loads[i];
    if (own.whole < loads[i].whole && own.fixed + own.whole < best) {
      best = own.fixed + own.whole;
      equalize(loads, count, 1U << i, target);
      is_damped &= group->shares[i] == 1;
    }
  }
  for (hs_plan_entry *member = leader; member; member = member->next_member)
    member->frequency *= 0.9;

  if (is_damped && (target[HS_HOST] < 1 || group->shares[HS_HOST] == 1) &&
      time_of(loads, count, group->shares) < hysteresis * time_of(loads, count, target)) {
    group->steady_plans++;
    return;
  }
  for (int i = 0; i < count; i++) {
    double step = target[i] - group->shares[i];
    if (fabs(step) > 0.05)
      group->steady_plans = 0;
    bool is_gradual = is_damped && target[i] > 0 && group->shares[i] > 0;
    group->shares[i] = is_gradual ? group->shares[i] + damping * step : target[i];
  }
  normalize(group->shares, count);
}

// Probes grow rarer, and never take much of the time even if a dropped device is very slow.
static void start_probe(hs_plan_entry *leader, const hs_platform *platform, int64_t now) {
  hs_group *group = &leader->group;
  double slowest = 0;
  for (int i = 0; i < platform->count; i++)
    if ((group->able >> i & 1) && group->shares[i] == 0)
      slowest = fmax(slowest, probe_share * load_of(leader, platform, i, true).whole);
  if (slowest > 0 && group->next_probe > 0)
    for (const hs_plan_entry *member = leader; member; member = member->next_member)
      group->probes_left += PROBE_LAUNCHES;
  group->probe_interval =
      slowest > 0 ? hs_smaller(2 * group->probe_interval, longest_probe_interval) : 0;
  group->probe_interval = hs_larger(group->probe_interval, FIRST_PROBE_INTERVAL);
  int64_t cost = (int64_t)(fmin(slowest, 1e6) * PROBE_LAUNCHES * HS_SECOND);
  group->next_probe = now + hs_larger(group->probe_interval, PROBE_RARITY * cost);
}

void hs_group_share(hs_plan_entry *leader, const hs_platform *platform, int64_t now,
                    double shares[HS_MAX_DEVICES]) {
  hs_group *group = &leader->group;
  if (now >= group->next_probe && group->probes_left == 0)
    start_probe(leader, platform, now);
  memcpy(shares, group->shares, sizeof group->shares);
  if (group->probes_left == 0)
    return;
  group->probes_left--;
  for (int i = 0; i < platform->count; i++)
    if ((group->able >> i & 1) && shares[i] == 0)
      shares[i] = probe_share;
  normalize(shares, platform->count);
}

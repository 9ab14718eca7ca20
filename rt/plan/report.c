// The planner's part of --stats.
#include "rt/plan/state.h"

#include <inttypes.h>
#include <string.h>

hs_counts hs_plan_counts(const hs_plan *plan) {
  return hs_traffic_total(plan->entries, 1);
}

void hs_plan_reset_report(hs_plan *plan) {
  if (plan->platform->is_forced) {
    hs_traffic_fade(plan->entries, 0);
    plan->laps = 0;
  }
  plan->deciding = 0;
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

static void write_way(const hs_plan *plan, int way, FILE *stream) {
  if (way < HS_SHARING)
    fprintf(stream, "%s alone", plan->platform->devices[way]->name);
  else if (way == HS_PLACED)
    fputs("a device for each segment", stream);
  else
    fputs(way == HS_SHARING ? "sharing" : "sharing rows", stream);
}

static void write_choice(const hs_plan *plan, FILE *stream) {
  fprintf(stream, "plan: by %s, with %s rates, ", hs_basis_name(plan->basis),
          plan->evidence.machine.is_measured ? "measured" : "guessed");
  write_way(plan, plan->first_way, stream);
  for (int i = 0; i < plan->platform->count && hs_is_shared_way(plan->first_way); i++)
    if (plan->first_shares[i] > 0)
      fprintf(stream, " %s=%.0f", hs_device_name(i), 100 * plan->first_shares[i]);
  fputs("; at the end, ", stream);
  write_way(plan, plan->trial.incumbent, stream);
  const char *separator = "; by the clock, a lap took ";
  for (int way = 0; way < HS_WAYS; way++) {
    if (plan->trial.costs[way] == 0)
      continue;
    fprintf(stream, "%s%.1f us with ", separator,
            1e6 * plan->trial.costs[way] * plan->lap_operations);
    write_way(plan, way, stream);
    separator = ", ";
  }
  fprintf(stream, "; deciding took %.1f us, at most %.1f us at once\n",
          (double)plan->deciding / HS_MICROSECOND, (double)plan->longest_decision / HS_MICROSECOND);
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
  if (!platform->is_forced && plan->devices == platform->allowed)
    write_choice(plan, stream);
}

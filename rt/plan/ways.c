// Which way the whole program uses its devices.
#include "rt/plan/state.h"

#include <math.h>
#include <string.h>

static const double least_gain = 1.05; // that is worth starting a GPU for

void hs_ways_model(hs_plan *plan, hs_plan_entry *entry, unsigned devices) {
  for (unsigned left = devices & ~entry->modelled; left; left &= left - 1)
    hs_evidence_estimate(&plan->evidence, plan->platform, entry, __builtin_ctz(left));
  entry->modelled |= devices;
}

static hs_question ask(hs_plan *plan, unsigned devices, bool is_hopeful) {
  hs_question question = {.evidence = &plan->evidence,
                          .platform = plan->platform,
                          .entries = plan->entries,
                          .laps = fmax(plan->laps, 1),
                          .devices = devices,
                          .is_hopeful = is_hopeful};
  hs_outlook_find(&plan->outlook, &question);
  return question;
}

static void take_places(hs_plan *plan, const int *places) {
  for (int i = 0; i < plan->outlook.lap.chore_count; i++)
    plan->outlook.chores[i]->place = places[i];
}

static void note_decision(hs_plan *plan, int64_t start) {
  int64_t duration = hs_now() - start;
  plan->deciding += duration;
  plan->longest_decision = hs_larger(plan->longest_decision, duration);
}

// ---- The first choice ----

static void take_shares(hs_plan *plan) {
  for (hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    if (entry->leader != entry || entry->able != plan->devices)
      continue;
    entry->group.able = entry->able;
    memcpy(entry->group.shares, plan->outlook.shares, sizeof entry->group.shares);
  }
}

void hs_ways_decide(hs_plan *plan) {
  unsigned devices = plan->platform->allowed;
  if ((devices == plan->devices && !plan->has_new_entries) || (devices & (devices - 1)) == 0)
    return;
  int64_t start = hs_now();
  hs_ways_record(plan);
  if (plan->devices != 0 && plan->trial.costs[plan->first_way] > 0) {
    // The work is no longer what it was, so the choice waits for a lap of the new.
    hs_traffic_fade(plan->entries, 0);
    plan->laps = 0;
    plan->devices = 0;
    plan->dealer = (hs_dealer){0};
    hs_trial_begin(&plan->trial, plan->trial.incumbent);
    return;
  }
  plan->devices = devices;
  plan->has_new_entries = false;
  hs_question question = ask(plan, devices, false);
  const hs_outlook *outlook = &plan->outlook;
  hs_outlook_apply(outlook, &question);
  plan->basis = outlook->basis;
  plan->first_way = outlook->way;
  memcpy(plan->first_shares, outlook->shares, sizeof plan->first_shares);
  hs_trial_begin(&plan->trial, outlook->way);
  if (outlook->way == HS_PLACED)
    take_places(plan, outlook->places);
  if (hs_is_shared_way(outlook->way))
    take_shares(plan);
  for (int way = 0; way < HS_WAYS; way++)
    if (way != outlook->way && outlook->losses[way] >= 0)
      hs_trial_postpone(&plan->trial, way, start, outlook->seconds[outlook->way],
                        outlook->losses[way]);
  note_decision(plan, start);
}

// ---- Correcting it ----

// Devices that have had no work are measured again at once.
static void resume_sharing(hs_plan *plan) {
  plan->dealer.next_probe = 1;
  for (hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    entry->group.able = 0;
    entry->group.next_probe = 1;
  }
}

void hs_ways_check(hs_plan *plan, int64_t now, double operations) {
  hs_trial *trial = &plan->trial;
  if (plan->devices == 0 || !hs_trial_count(trial, now, operations))
    return;
  ask(plan, plan->devices, true);
  double hopes[HS_WAYS];
  for (int way = 0; way < HS_WAYS; way++)
    hopes[way] = plan->outlook.seconds[way] / plan->outlook.operations;
  hopes[HS_CUTTING] = plan->can_deal ? hopes[HS_CUTTING] : INFINITY;
  plan->lap_operations = plan->outlook.operations;
  int before = trial->way;
  hs_trial_judge(trial, now, hopes);
  if (trial->way != before && hs_is_shared_way(trial->way) && trial->incumbent != trial->way)
    resume_sharing(plan);
  if (trial->way != before && trial->way == HS_PLACED && trial->incumbent != HS_PLACED)
    take_places(plan, plan->outlook.places);
  note_decision(plan, now);
}

// The clock also times the run's files, so only how the ways compare carries over to another run.
void hs_ways_record(hs_plan *plan) {
  const double *costs = plan->trial.costs;
  int tried = 0;
  for (int way = 0; way < HS_WAYS; way++)
    tried += costs[way] > 0;
  double best = costs[plan->trial.incumbent];
  for (int way = 0; way < HS_WAYS && tried > 1 && best > 0; way++)
    if (costs[way] > 0)
      hs_history_record(plan->evidence.history,
                        hs_way_subject(&plan->evidence, plan->platform, plan->devices, way),
                        plan->lap_operations, plan->lap_operations * costs[way] / best);
}

// ---- Before any GPU is started ----

hs_prospect hs_plan_prospect(hs_plan *plan) {
  hs_evidence_open(&plan->evidence, plan->program);
  const hs_machine *machine = &plan->evidence.machine;
  hs_prospect prospect = {0};
  unsigned devices = 1U << HS_HOST;
  for (int i = HS_HOST + 1; i < machine->count; i++) {
    if (!machine->devices[i].is_gpu)
      continue;
    devices |= 1U << i;
    prospect.start_seconds = fmax(prospect.start_seconds, machine->devices[i].start_seconds);
  }
  if (!machine->is_measured || devices == 1U << HS_HOST)
    return prospect;
  for (hs_plan_entry *entry = plan->entries; entry; entry = entry->next) {
    entry->able = entry->segment->needs & HS_NEEDS_HOST ? 1U << HS_HOST : devices;
    hs_ways_model(plan, entry, entry->able);
  }
  ask(plan, devices, false);
  const hs_outlook *outlook = &plan->outlook;
  prospect.is_known = true;
  prospect.gains = least_gain * outlook->seconds[outlook->way] < outlook->seconds[HS_HOST];
  return prospect;
}

// One that should gain nothing is checked if the job is long.
double hs_prospect_repayment(hs_prospect prospect) {
  const double known = 1.3, unknown = 2, unlikely = 20; // times the start
  if (!prospect.is_known)
    return unknown * HS_USUAL_START_SECONDS;
  return (prospect.gains ? known : unlikely) * prospect.start_seconds;
}

void hs_plan_meet(hs_plan *plan, const hs_opencl_catalog *catalog) {
  if (plan->evidence.has_met_devices)
    return;
  hs_evidence_open(&plan->evidence, plan->program);
  hs_evidence_meet(&plan->evidence, catalog);
  for (hs_plan_entry *entry = plan->entries; entry; entry = entry->next)
    entry->modelled = 0;
}

// ---- For `hsc tune` ----

const hs_lap *hs_plan_describe(hs_plan *plan) {
  ask(plan, plan->platform->allowed, false);
  return &plan->outlook.lap;
}

void hs_plan_force_places(hs_plan *plan, const int *places) {
  take_places(plan, places);
}

void hs_plan_record_place(hs_plan *plan, int chore, int device, double seconds) {
  const hs_plan_entry *entry = plan->outlook.chores[chore];
  hs_history_record(plan->evidence.history,
                    hs_place_subject(&plan->evidence, plan->platform, entry->segment, device),
                    entry->operations, seconds);
}

// ---- For a survey ----

hs_plan_entry *hs_plan_entries(const hs_plan *plan) {
  return plan->entries;
}

void hs_plan_detach(hs_plan *plan) {
  plan->platform = NULL;
}

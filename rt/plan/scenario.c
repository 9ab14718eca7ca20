#include "rt/plan/scenario.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HELD_VALUES = 2 }; // of an array that stays where it is made

static const unsigned host_only = 1U << HS_HOST;

typedef struct inquiry {
  const hs_premise *premise;
  const hs_machine *machine;
  hs_platform platform;
  hs_question question;
  hs_outlook outlook;
} inquiry;

static unsigned able_for(const hs_segment *segment, unsigned devices) {
  unsigned able = segment->needs & HS_NEEDS_HOST   ? host_only
                  : segment->siting == HS_ANYWHERE ? devices
                                                   : devices & ~host_only;
  return able ? able : host_only;
}

static bool stays_on_host(const hs_plan_entry *entry) {
  return entry->segment->needs & HS_NEEDS_HOST;
}

// Sets up the entries as a run with these devices would have them.
static void inquire(inquiry *self, const hs_premise *premise, unsigned devices) {
  const hs_machine *machine = &premise->evidence->machine;
  int cores = machine->devices[HS_HOST].units;
  self->premise = premise;
  self->machine = machine;
  self->platform = (hs_platform){.count = machine->count, .allowed = devices};
  hs_platform_set_threads(&self->platform, cores, premise->threads);
  for (hs_plan_entry *entry = premise->entries; entry; entry = entry->next) {
    // With the CPU alone, the outlook could not tell what may move from what may not.
    entry->able =
        stays_on_host(entry) && devices == host_only ? 0 : able_for(entry->segment, devices);
    for (unsigned left = devices | host_only; left; left &= left - 1)
      hs_evidence_estimate(premise->evidence, &self->platform, entry, __builtin_ctz(left));
  }
  self->question = (hs_question){.evidence = premise->evidence,
                                 .platform = &self->platform,
                                 .entries = premise->entries,
                                 .laps = premise->laps,
                                 .devices = devices};
  hs_outlook_find(&self->outlook, &self->question);
}

// ---- Deciding ----

hs_decision hs_decide(const hs_premise *premise, unsigned devices) {
  inquiry self = {0};
  inquire(&self, premise, devices);
  const hs_outlook *outlook = &self.outlook;
  hs_decision decision = {.devices = devices,
                          .way = hs_is_shared_way(outlook->way) ? HS_SHARING : outlook->way,
                          .basis = outlook->basis};
  if (decision.way == HS_SHARING)
    memcpy(decision.shares, outlook->shares, sizeof decision.shares);
  else if (decision.way != HS_PLACED)
    decision.shares[decision.way] = 1;
  else
    decision.placed_count = outlook->lap.chore_count;
  for (int i = 0; i < decision.placed_count; i++) {
    decision.segments[i] = outlook->chores[i]->segment->id;
    decision.places[i] = outlook->places[i];
  }
  return decision;
}

hs_decision hs_decide_by_force(const double weights[HS_MAX_DEVICES]) {
  hs_decision decision = {.way = HS_SHARING, .is_forced = true};
  double total = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    total += weights[i];
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    decision.shares[i] = weights[i] / total;
    decision.devices |= (unsigned)(weights[i] > 0) << i;
    decision.way = weights[i] == total ? i : decision.way;
  }
  return decision;
}

static void share_out(const hs_decision *decision, const hs_segment *segment, double *shares) {
  unsigned able = able_for(segment, decision->devices);
  double wanted[HS_MAX_DEVICES] = {0};
  int place = HS_HOST;
  for (int i = 0; i < decision->placed_count; i++)
    place = decision->segments[i] == segment->id ? decision->places[i] : place;
  if (decision->way == HS_PLACED)
    wanted[place] = 1;
  else
    memcpy(wanted, decision->shares, sizeof wanted);
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    shares[able >> i & 1 ? i : __builtin_ctz(able)] += wanted[i];
}

// ---- Computing ----

static double weight_of(const inquiry *self, const hs_plan_entry *entry) {
  return entry->runs / self->premise->laps;
}

// A forecast is for the whole graph. The entries' own estimates divide it among them.
static void cost_segments(const inquiry *self, hs_scenario *scenario, int device) {
  double sum = 0;
  for (const hs_plan_entry *entry = self->premise->entries; entry; entry = entry->next)
    sum += stays_on_host(entry) ? 0 : hs_outlook_busy_seconds(&self->question, entry, device);
  double forecast = self->outlook.forecasts[device].compute;
  double scale = sum > 0 && forecast > 0 ? forecast / sum : 1;
  for (const hs_plan_entry *entry = self->premise->entries; entry; entry = entry->next) {
    if (device == HS_HOST || !stays_on_host(entry))
      scenario->segments[entry->segment->id].whole[device].compute +=
          (stays_on_host(entry) ? 1 : scale) *
          hs_outlook_busy_seconds(&self->question, entry, device);
  }
}

static void count_segments(const inquiry *self, hs_scenario *scenario) {
  const hs_program *program = self->premise->program;
  double operations = 0;
  for (const hs_plan_entry *entry = self->premise->entries; entry; entry = entry->next) {
    hs_segment_cost *cost = &scenario->segments[entry->segment->id];
    cost->launches += weight_of(self, entry);
#define HS_ADD(name) cost->counts.name += weight_of(self, entry) * entry->counts.name;
    HS_COUNTS(HS_ADD)
#undef HS_ADD
    operations += weight_of(self, entry) * entry->counts.operations;
  }
  for (int id = 0; id < program->segment_count; id++) {
    hs_segment_cost *cost = &scenario->segments[id];
    share_out(&scenario->decision, program->segments[id], cost->shares);
    for (int i = 0; i < HS_MAX_DEVICES && cost->launches > 0; i++) {
      scenario->shares[i] += cost->shares[i] * cost->counts.operations / fmax(operations, 1);
      scenario->loads[i].compute += cost->shares[i] * cost->whole[i].compute;
      if (i != HS_HOST && cost->shares[i] > 0)
        scenario->memory[i] += cost->counts.internal_bytes / cost->launches;
    }
  }
  scenario->shares[HS_HOST] += operations == 0;
}

// ---- Moving ----

// The parts of a datum that each device makes, and needs.
typedef struct spread {
  double made[HS_MAX_DEVICES], needed[HS_MAX_DEVICES];
} spread;

static spread spread_of(const hs_scenario *scenario, const hs_datum *datum) {
  spread found = {.made[HS_HOST] = 1,
                  .needed[HS_HOST] = fmin(datum->host_reads / datum->values, 1)};
  if (datum->producer)
    memcpy(found.made, scenario->segments[datum->producer->segment->id].shares, sizeof found.made);
  for (int reader = 0; reader < datum->reader_count; reader++) {
    const hs_plan_entry *entry = datum->readers[reader].entry;
    const double *shares = scenario->segments[entry->segment->id].shares;
    for (int i = 0; i < HS_MAX_DEVICES && entry->runs > 0; i++)
      found.needed[i] =
          fmax(found.needed[i], datum->readers[reader].needs_all ? shares[i] > 0 : shares[i]);
  }
  return found;
}

static double transfer_seconds(const inquiry *self, const hs_datum *datum, int device, bool is_up,
                               double part) {
  const hs_component *component = &self->machine->devices[device];
  const hs_link *link = is_up ? &component->up : &component->down;
  return datum->values / self->premise->laps *
         (link->latency + part * datum->bytes / link->bytes_per_second);
}

static void cross(const inquiry *self, hs_scenario *scenario, const hs_datum *datum,
                  hs_crossing crossing, double part) {
  crossing.bytes = part * datum->bytes * datum->values / self->premise->laps;
  crossing.seconds = transfer_seconds(self, datum, crossing.device, crossing.is_up, part);
  crossing.depth = HS_DEVICE_DEPTH;
  hs_load *load = &scenario->loads[crossing.device];
  *(crossing.is_up ? &load->up : &load->down) += crossing.seconds;
  scenario->crossings[scenario->crossing_count++] = crossing;
}

// What would cross for the entry if all that can move were on the device.
static void cost_whole(const inquiry *self, hs_load *whole, const hs_datum *datum, int device) {
  bool is_for_host = datum->host_reads > datum->values / 2;
  for (int i = 0; i < datum->reader_count; i++)
    is_for_host |= stays_on_host(datum->readers[i].entry);
  if (!datum->producer)
    whole->up += transfer_seconds(self, datum, device, true, 1);
  else if (is_for_host)
    whole->down += transfer_seconds(self, datum, device, false, 1);
}

// The first segment that reads the datum on the device, or off it; -1 if the host takes it there.
static int reader_beyond(const hs_scenario *scenario, const hs_datum *datum, int device,
                         bool is_on) {
  for (int i = 0; i < datum->reader_count && (is_on || datum->host_reads == 0); i++) {
    int segment = datum->readers[i].entry->segment->id;
    double share = scenario->segments[segment].shares[device];
    if (is_on ? share > 0 : share < 1)
      return segment;
  }
  return -1;
}

static void follow(const inquiry *self, hs_scenario *scenario, const hs_plan_entry *entry,
                   const hs_datum *datum) {
  if (datum->values == 0)
    return;
  spread parts = spread_of(scenario, datum);
  bool has_crossed = false;
  for (int i = HS_HOST + 1; i < self->machine->count; i++) {
    double lacking = 0;
    for (int other = 0; other < self->machine->count; other++)
      lacking += other == i ? 0 : fmax(parts.needed[other] - parts.made[other], 0);
    double down =
        datum->is_reduced && lacking > 0 ? parts.made[i] > 0 : fmin(parts.made[i], lacking);
    double up = parts.needed[i] - parts.made[i];
    hs_crossing crossing = {.writer = datum->producer ? entry->segment->id : -1,
                            .reader = reader_beyond(scenario, datum, i, false),
                            .device = i};
    if (down > 1e-9)
      cross(self, scenario, datum, crossing, down);
    crossing.is_up = true;
    crossing.reader = reader_beyond(scenario, datum, i, true);
    if (up > 1e-9)
      cross(self, scenario, datum, crossing, up);
    bool crosses = down > 1e-9 || up > 1e-9;
    has_crossed |= crosses;
    if (parts.made[i] + parts.needed[i] > 0)
      scenario->memory[i] += datum->bytes * (crosses ? HS_DEVICE_DEPTH : HELD_VALUES);
    if ((scenario->decision.devices >> i & 1) && !stays_on_host(entry))
      cost_whole(self, &scenario->segments[entry->segment->id].whole[i], datum, i);
  }
  bool is_at_end = !datum->producer || datum->host_reads > datum->waits;
  if (has_crossed || parts.made[HS_HOST] + parts.needed[HS_HOST] > 0)
    scenario->memory[HS_HOST] += datum->bytes * (has_crossed ? HS_DEVICE_DEPTH
                                                 : is_at_end ? HS_CPU_DEPTH
                                                             : HELD_VALUES);
}

// ---- The lap ----

static double busiest(const hs_load *load, double share) {
  return fmax(share * fmax(load->compute, fmax(load->up, load->down)), load->commands);
}

static double placed_seconds(const inquiry *self, const hs_scenario *scenario) {
  const hs_outlook *outlook = &self->outlook;
  int places[HS_MOST_CHORES] = {0};
  for (int i = 0; i < outlook->lap.chore_count; i++)
    while (scenario->segments[outlook->chores[i]->segment->id].shares[places[i]] == 0)
      places[i]++;
  if (outlook->lap.chore_count > 0)
    return hs_placement_seconds(&outlook->lap, places);
  double longest = 0; // the graph has outgrown a lap's tables since its first
  for (const hs_load *load = scenario->loads; load < scenario->loads + HS_MAX_DEVICES; load++)
    longest = fmax(longest, busiest(load, 1));
  return longest;
}

// A model starts small shares smaller, and the run's first timings then balance them.
static double settled_seconds(const inquiry *self, const hs_decision *decision,
                              const hs_counts *counts, double fixed) {
  const hs_outlook *outlook = &self->outlook;
  double first = hs_outlook_seconds(outlook, self->machine, counts, decision->shares, fixed);
  if (decision->is_forced || decision->way != HS_SHARING)
    return first;
  double shares[HS_MAX_DEVICES];
  hs_forecast_best(self->machine, counts, outlook->forecasts, decision->devices, shares);
  return fmin(first, hs_outlook_seconds(outlook, self->machine, counts, shares, fixed));
}

static void time_lap(const inquiry *self, hs_scenario *scenario) {
  const hs_program *program = self->premise->program;
  const hs_decision *decision = &scenario->decision;
  bool is_feeding = scenario->shares[HS_HOST] < 1 - 1e-9;
  scenario->threads = is_feeding ? self->platform.threads_sharing : self->platform.threads_alone;
  scenario->loads[HS_HOST].compute *= (double)self->platform.threads_alone / scenario->threads;
  double fixed = 0;
  for (int id = 0; id < program->segment_count; id++)
    fixed += program->segments[id]->needs & HS_NEEDS_HOST
                 ? scenario->segments[id].whole[HS_HOST].compute
                 : 0;
  hs_counts counts = hs_traffic_total(self->premise->entries, self->premise->laps);
  for (int i = HS_HOST + 1; i < self->machine->count; i++) {
    const hs_forecast *forecast = &self->outlook.forecasts[i];
    for (int id = 0; id < program->segment_count && counts.kernels > 0; id++) {
      hs_segment_cost *cost = &scenario->segments[id];
      cost->whole[i].commands =
          (forecast->least + forecast->fixed) * cost->counts.kernels / counts.kernels;
      scenario->loads[i].commands += cost->shares[i] > 0 ? cost->whole[i].commands : 0;
    }
  }
  if (decision->way == HS_PLACED)
    scenario->seconds = placed_seconds(self, scenario);
  else if (counts.launches == 0)
    scenario->seconds = fixed;
  else
    scenario->seconds = settled_seconds(self, decision, &counts, fixed);
}

bool hs_scenario_find(hs_scenario *scenario, const hs_premise *premise,
                      const hs_decision *decision) {
  inquiry self = {0};
  inquire(&self, premise, decision->devices);
  size_t arrays = 0;
  for (const hs_plan_entry *entry = premise->entries; entry; entry = entry->next)
    arrays += (size_t)entry->segment->array_count;
  *scenario = (hs_scenario){
      .decision = *decision,
      .segments = calloc((size_t)premise->program->segment_count + 1, sizeof(hs_segment_cost)),
      .crossings = malloc((4 * arrays * (size_t)self.machine->count + 1) * sizeof(hs_crossing))};
  if (!scenario->segments || !scenario->crossings)
    return false;
  if (decision->is_forced)
    scenario->decision.basis = self.outlook.basis;
  for (unsigned left = decision->devices | host_only; left; left &= left - 1)
    cost_segments(&self, scenario, __builtin_ctz(left));
  count_segments(&self, scenario);
  for (const hs_plan_entry *entry = premise->entries; entry; entry = entry->next) {
    for (int i = entry->segment->array_count - 1; i >= 0; i--) {
      follow(&self, scenario, entry, &entry->berths[i].written);
      follow(&self, scenario, entry, &entry->berths[i].from_host);
    }
  }
  time_lap(&self, scenario);
  return true;
}

void hs_scenario_release(hs_scenario *scenario) {
  free(scenario->segments);
  free(scenario->crossings);
  *scenario = (hs_scenario){0};
}

double hs_segment_seconds(const hs_segment_cost *cost, const double shares[HS_MAX_DEVICES]) {
  double seconds = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    seconds = fmax(seconds, shares[i] > 0 ? busiest(&cost->whole[i], shares[i]) : 0);
  }
  return seconds;
}

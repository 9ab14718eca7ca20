#include "rt/plan/outlook.h"

#include <math.h>
#include <string.h>

static const double model_error = 3;     // a factor by which a forecast may be too long
static const double placed_gain = 1.05;  // that a placement must promise over every other way
static const double winner_cost = 1.1;   // as history has it, over that of the way that won
static const double rarest_chore = 0.02; // launches in a lap

const char *hs_basis_name(hs_basis basis) {
  static const char *const names[] = {[HS_BY_COST_MODEL] = "cost model",
                                      [HS_BY_MODEL] = "model",
                                      [HS_BY_HISTORY] = "history",
                                      [HS_BY_MEASURING] = "first timings"};
  return names[basis];
}

static double weight_of(const hs_question *question, const hs_plan_entry *entry) {
  return entry->runs / question->laps;
}

static bool is_active(const hs_question *question, const hs_plan_entry *entry) {
  return weight_of(question, entry) > rarest_chore;
}

static bool can_move(const hs_question *question, const hs_plan_entry *entry) {
  return entry->runs > 0 && entry->able == question->devices;
}

// ---- Each device alone ----

double hs_outlook_busy_seconds(const hs_question *question, const hs_plan_entry *entry,
                               int device) {
  const hs_estimate *estimate = &entry->estimates[device][HS_COMPUTE];
  bool is_measured = hs_estimate_is_measured(estimate);
  double each = is_measured || estimate->prior == 0 ? estimate->value : estimate->prior;
  // A kernel with few work items takes as long for a part of them as for all.
  if (question->is_hopeful && is_measured && device != HS_HOST)
    each = fmin(each, fmax(estimate->prior / model_error, each * entry->timed_shares[device]));
  else if (question->is_hopeful && !is_measured && !estimate->is_recalled)
    each /= model_error;
  double seconds = each * entry->operations;
  if (device == HS_HOST)
    seconds = fmax(seconds / question->platform->threads_alone, fmin(seconds, HS_BAND_SECONDS));
  else if (is_measured || estimate->is_recalled)
    seconds += HS_COMMAND_SECONDS;
  return weight_of(question, entry) * seconds;
}

// Puts timings in place of a device's forecast, if they cover most of its work. Returns whether it
// did, and says whether they are all history's.
static bool correct(const hs_question *question, int device, hs_forecast *forecast,
                    bool *is_recalled) {
  double all = 0;
  double timed = 0;
  *is_recalled = true;
  for (const hs_plan_entry *entry = question->entries; entry; entry = entry->next) {
    if (!can_move(question, entry))
      continue;
    const hs_estimate *estimate = &entry->estimates[device][HS_COMPUTE];
    double seconds = hs_outlook_busy_seconds(question, entry, device);
    all += seconds;
    timed += hs_estimate_is_measured(estimate) || estimate->is_recalled ? seconds : 0;
    *is_recalled &= estimate->is_recalled;
  }
  bool is_timed = timed > all / 2;
  if (is_timed || question->is_hopeful)
    forecast->compute = all;
  return is_timed;
}

static void forecast_devices(hs_outlook *outlook, const hs_question *question,
                             const hs_counts *counts) {
  const hs_evidence *evidence = question->evidence;
  const hs_machine *machine = &evidence->machine;
  // The model knows the CPU only with all its threads.
  double slowing = (double)machine->devices[HS_HOST].units / question->platform->threads_alone;
  bool is_learned = evidence->model && slowing == 1 && !question->is_hopeful &&
                    hs_model_choose(evidence->model, machine, counts, question->devices,
                                    outlook->forecasts, outlook->shares);
  outlook->basis = is_learned ? HS_BY_MODEL : HS_BY_COST_MODEL;
  bool is_corrected = false;
  for (int i = 0; i < machine->count; i++) {
    hs_forecast *forecast = &outlook->forecasts[i];
    if (!(question->devices >> i & 1))
      continue;
    if (!is_learned)
      *forecast = hs_forecast_device(machine, i, counts);
    if (i == HS_HOST && forecast->compute > HS_BAND_SECONDS)
      forecast->compute *= fmax(slowing, 1);
    bool is_recalled;
    if (!correct(question, i, forecast, &is_recalled))
      continue;
    is_corrected = true;
    if (i != HS_HOST || question->devices == 1U << HS_HOST)
      outlook->basis = is_recalled ? HS_BY_HISTORY : HS_BY_MEASURING;
  }
  if (!is_learned || is_corrected)
    hs_forecast_best(machine, counts, outlook->forecasts, question->devices, outlook->shares);
}

// ---- The graph ----

static int chore_of(const hs_outlook *outlook, const hs_plan_entry *entry) {
  for (int i = 0; i < outlook->lap.chore_count; i++)
    if (outlook->chores[i] == entry)
      return i;
  return HS_FROM_HOST;
}

// False if there are too many.
static bool add_cargo(hs_outlook *outlook, const hs_question *question, const hs_datum *datum) {
  hs_cargo cargo = {.producer = chore_of(outlook, datum->producer),
                    .is_for_host = datum->host_reads > datum->values / 2,
                    .bytes = datum->bytes,
                    .times = datum->values / question->laps};
  for (int i = 0; i < datum->reader_count; i++) {
    int reader = chore_of(outlook, datum->readers[i].entry);
    cargo.readers |= reader == HS_FROM_HOST ? 0 : (uint64_t)1 << reader;
  }
  hs_lap *lap = &outlook->lap;
  if (cargo.times <= rarest_chore || !(cargo.readers || cargo.is_for_host))
    return true;
  if (lap->cargo_count == HS_MOST_CARGOES)
    return false;
  lap->cargoes[lap->cargo_count++] = cargo;
  return true;
}

static hs_chore describe_chore(const hs_question *question, const hs_plan_entry *entry) {
  hs_chore chore = {.name = entry->segment->name,
                    .able = entry->able & question->devices ? entry->able & question->devices
                                                            : 1U << HS_HOST,
                    .kernels = weight_of(question, entry) * entry->counts.kernels};
  for (unsigned able = chore.able; able; able &= able - 1)
    chore.seconds[__builtin_ctz(able)] =
        hs_outlook_busy_seconds(question, entry, __builtin_ctz(able));
  return chore;
}

static void describe_lap(hs_outlook *outlook, const hs_question *question) {
  hs_lap *lap = &outlook->lap;
  const hs_platform *platform = question->platform;
  lap->machine = &question->evidence->machine;
  lap->cpu_slowing = (double)platform->threads_alone / platform->threads_sharing;
  int count = 0;
  for (const hs_plan_entry *entry = question->entries; entry; entry = entry->next)
    count += is_active(question, entry);
  lap->cargo_count = 0;
  lap->chore_count = count = count <= HS_MOST_CHORES ? count : 0;
  for (hs_plan_entry *entry = question->entries; entry && count > 0; entry = entry->next) {
    if (is_active(question, entry)) {
      outlook->chores[--count] = entry;
      lap->chores[count] = describe_chore(question, entry);
    }
  }
  for (int i = 0; i < lap->chore_count; i++) {
    const hs_plan_entry *entry = outlook->chores[i];
    for (int j = 0; j < entry->segment->array_count; j++)
      if (!add_cargo(outlook, question, &entry->berths[j].from_host) ||
          !add_cargo(outlook, question, &entry->berths[j].written))
        lap->chore_count = 0;
  }
}

// The placement that `hsc tune` measured as the fastest, and its time; or 0.
static double recall_placement(hs_outlook *outlook, const hs_question *question) {
  double longest = 0;
  for (int i = 0; i < outlook->lap.chore_count; i++) {
    double least = INFINITY;
    for (unsigned able = outlook->lap.chores[i].able; able; able &= able - 1) {
      const hs_plan_entry *entry = outlook->chores[i];
      uint64_t subject = hs_place_subject(question->evidence, question->platform, entry->segment,
                                          __builtin_ctz(able));
      double seconds = hs_evidence_recall(question->evidence, subject, entry->operations);
      if (seconds > 0 && seconds < least) {
        least = seconds;
        outlook->places[i] = __builtin_ctz(able);
      }
    }
    longest = fmax(longest, least);
  }
  return isinf(longest) ? 0 : longest;
}

static void place(hs_outlook *outlook, const hs_question *question) {
  describe_lap(outlook, question);
  const hs_lap *lap = &outlook->lap;
  if (lap->chore_count < 2)
    return;
  double seconds = recall_placement(outlook, question);
  if (seconds == 0)
    seconds = hs_place(lap, outlook->places);
  unsigned used = 0;
  for (int i = 0; i < lap->chore_count; i++)
    used |= lap->chores[i].able == question->devices ? 1U << outlook->places[i] : 0;
  if (used & (used - 1))
    outlook->seconds[HS_PLACED] = placed_gain * seconds;
}

// ---- The ways ----

// Work that cannot move stays on the CPU under every way.
static double fixed_cpu_seconds(const hs_question *question) {
  double seconds = 0;
  for (const hs_plan_entry *entry = question->entries; entry; entry = entry->next)
    seconds += entry->able == 1U << HS_HOST ? hs_outlook_busy_seconds(question, entry, HS_HOST) : 0;
  return seconds;
}

double hs_outlook_seconds(const hs_outlook *outlook, const hs_machine *machine,
                          const hs_counts *counts, const double *shares, double fixed) {
  double seconds = hs_forecast_split(machine, counts, outlook->forecasts, shares);
  return fmax(seconds + shares[HS_HOST] * fixed, fixed);
}

static void time_ways(hs_outlook *outlook, const hs_question *question, const hs_counts *counts) {
  const hs_machine *machine = &question->evidence->machine;
  double fixed = fixed_cpu_seconds(question);
  for (int way = 0; way < HS_WAYS; way++)
    outlook->seconds[way] = INFINITY;
  for (unsigned left = question->devices; left; left &= left - 1) {
    int device = __builtin_ctz(left);
    double shares[HS_MAX_DEVICES] = {0};
    shares[device] = 1;
    outlook->seconds[device] = hs_outlook_seconds(outlook, machine, counts, shares, fixed);
  }
  outlook->seconds[HS_SHARING] = outlook->seconds[HS_CUTTING] =
      hs_outlook_seconds(outlook, machine, counts, outlook->shares, fixed);
  place(outlook, question);
}

// The way that won on the clock in earlier runs, if any was tried against another; else -1.
static int recall_way(hs_outlook *outlook, const hs_question *question) {
  int best = -1;
  double least = INFINITY;
  for (int way = 0; way < HS_WAYS; way++) {
    outlook->losses[way] = -1;
    if (isinf(outlook->seconds[way]))
      continue;
    uint64_t subject =
        hs_way_subject(question->evidence, question->platform, question->devices, way);
    double cost = hs_evidence_recall(question->evidence, subject, outlook->operations);
    if (cost > 0)
      outlook->losses[way] = fmax(1 - outlook->operations / cost, 0);
    if (cost > 0 && cost * hs_way_handicap(way) < least) {
      least = cost * hs_way_handicap(way);
      best = way;
    }
  }
  return least < winner_cost * outlook->operations ? best : -1;
}

void hs_outlook_find(hs_outlook *outlook, const hs_question *question) {
  hs_counts counts = hs_traffic_total(question->entries, question->laps);
  outlook->operations = fmax(counts.operations, 1);
  memset(outlook->shares, 0, sizeof outlook->shares);
  memset(outlook->forecasts, 0, sizeof outlook->forecasts);
  forecast_devices(outlook, question, &counts);
  time_ways(outlook, question, &counts);
  outlook->way = HS_SHARING;
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    outlook->way = outlook->shares[i] == 1 ? i : outlook->way;
  if (outlook->seconds[HS_PLACED] < outlook->seconds[outlook->way])
    outlook->way = HS_PLACED;
  int recalled = question->is_hopeful ? -1 : recall_way(outlook, question);
  if (recalled >= 0) {
    outlook->way = recalled;
    outlook->basis = HS_BY_HISTORY;
  }
}

static void scale_estimates(const hs_question *question, int device, int kind, double wanted) {
  double sum = 0;
  for (const hs_plan_entry *entry = question->entries; entry; entry = entry->next) {
    const hs_estimate *estimate = &entry->estimates[device][kind];
    if (can_move(question, entry) && (estimate->is_recalled || hs_estimate_is_measured(estimate)))
      return;
    if (can_move(question, entry))
      sum += weight_of(question, entry) * estimate->prior * entry->operations;
  }
  for (hs_plan_entry *entry = question->entries; entry && sum > 0; entry = entry->next) {
    hs_estimate *estimate = &entry->estimates[device][kind];
    if (can_move(question, entry) && estimate->count == 0)
      estimate->value = estimate->prior * wanted / sum;
  }
}

void hs_outlook_apply(const hs_outlook *outlook, const hs_question *question) {
  for (unsigned left = question->devices & ~(1U << HS_HOST); left; left &= left - 1) {
    const hs_forecast *forecast = &outlook->forecasts[__builtin_ctz(left)];
    scale_estimates(question, __builtin_ctz(left), HS_UP, forecast->up);
    scale_estimates(question, __builtin_ctz(left), HS_COMPUTE, forecast->compute);
    scale_estimates(question, __builtin_ctz(left), HS_DOWN, forecast->down);
  }
}

#include "rt/plan/evidence.h"

#include <math.h>
#include <string.h>

typedef enum topic { QUEUE_TIME, WAY_TIME, PLACE_TIME } topic;

static const double farthest_size = 4; // as a ratio; caches and fixed costs differ beyond it

// The kernels' text stands for the program, and the lanes for how its CPU code was built.
static hs_hash identify(const hs_program *program) {
  hs_hash hash = {0};
  hs_hash_string(&hash, program->opencl_source ? program->opencl_source : "");
  for (int i = 0; i < program->segment_count; i++)
    for (int j = 0; j < program->segments[i]->stage_count; j++)
      hs_hash_bytes(&hash, &program->segments[i]->stages[j].lanes, sizeof(int));
  return hash;
}

static uint64_t key_of(const hs_component *component) {
  hs_hash hash = {0};
  hs_component_hash(component, &hash);
  return hash.low;
}

static void adopt_machine(hs_evidence *evidence) {
  for (int i = 0; i < evidence->machine.count; i++)
    evidence->keys[i] = key_of(&evidence->machine.devices[i]);
  hs_model_destroy(evidence->model);
  evidence->model = evidence->machine.is_measured ? hs_model_recall(&evidence->machine) : NULL;
}

// The machine that the program was built for, if this one has its CPU.
static void assume_machine(hs_machine *machine, const void *platform) {
  hs_machine_guess(machine, NULL);
  uint64_t key = key_of(machine->devices);
  if (platform)
    memcpy(machine, platform, sizeof *machine);
  if (key_of(machine->devices) != key)
    hs_machine_guess(machine, NULL);
}

void hs_evidence_open(hs_evidence *evidence, const hs_program *program) {
  if (evidence->is_open)
    return;
  evidence->is_open = true;
  if (!hs_machine_recall(&evidence->machine))
    assume_machine(&evidence->machine, program->interface->platform);
  adopt_machine(evidence);
  hs_hash identity = identify(program);
  evidence->history = hs_history_open(&identity);
}

void hs_evidence_suppose(hs_evidence *evidence, const hs_machine *machine) {
  evidence->machine = *machine;
  evidence->has_met_devices = true;
  adopt_machine(evidence);
}

void hs_evidence_meet(hs_evidence *evidence, const hs_opencl_catalog *catalog) {
  if (evidence->has_met_devices)
    return;
  evidence->has_met_devices = true;
  const hs_machine *known = &evidence->machine;
  hs_machine found;
  hs_machine_guess(&found, catalog);
  bool is_same = found.count == known->count;
  for (int i = 0; i < found.count; i++) {
    uint64_t key = key_of(&found.devices[i]);
    int match = i < known->count && evidence->keys[i] == key ? i : 0;
    while (match < known->count && evidence->keys[match] != key)
      match++;
    if (match < known->count)
      found.devices[i] = known->devices[match];
    is_same &= match == i;
  }
  if (is_same)
    return;
  found.is_measured = known->is_measured;
  evidence->machine = found;
  adopt_machine(evidence);
}

void hs_evidence_close(hs_evidence *evidence) {
  hs_model_destroy(evidence->model);
  hs_history_close(evidence->history);
}

// ---- History ----

static uint64_t subject_of(topic about, uint64_t device, int64_t first, int64_t second) {
  uint64_t words[] = {about, device, (uint64_t)first, (uint64_t)second};
  hs_hash hash = {0};
  hs_hash_bytes(&hash, words, sizeof words);
  return hash.low;
}

static uint64_t device_key(const hs_evidence *evidence, const hs_platform *platform, int device) {
  return evidence->keys[device] + (device == HS_HOST ? (uint64_t)platform->threads_alone : 0);
}

static uint64_t queue_subject(const hs_evidence *evidence, const hs_platform *platform,
                              const hs_plan_entry *entry, int device, int kind) {
  return subject_of(QUEUE_TIME, device_key(evidence, platform, device), entry->segment->id, kind);
}

uint64_t hs_way_subject(const hs_evidence *evidence, const hs_platform *platform, unsigned devices,
                        int way) {
  uint64_t all = 0;
  for (; devices; devices &= devices - 1)
    all = 31 * all + device_key(evidence, platform, __builtin_ctz(devices));
  return subject_of(WAY_TIME, all, way, 0);
}

uint64_t hs_place_subject(const hs_evidence *evidence, const hs_platform *platform,
                          const hs_segment *segment, int device) {
  return subject_of(PLACE_TIME, device_key(evidence, platform, device), segment->id, device);
}

double hs_evidence_recall(const hs_evidence *evidence, uint64_t subject, double size) {
  hs_recollection known = hs_history_recall(evidence->history, subject, size);
  return known.runs > 0 && known.distance <= farthest_size ? known.seconds : 0;
}

void hs_evidence_record(hs_evidence *evidence, const hs_platform *platform,
                        const hs_plan_entry *entry) {
  for (int device = 0; device < platform->count; device++) {
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++) {
      const hs_estimate *estimate = &entry->estimates[device][kind];
      // A small share says little of the whole, since its fixed costs count many times over.
      if (hs_estimate_is_measured(estimate) && entry->timed_shares[device] > 0.2)
        hs_history_record(evidence->history, queue_subject(evidence, platform, entry, device, kind),
                          entry->operations, fmax(estimate->value * entry->operations, 1e-9));
    }
  }
}

// ---- First estimates ----

// With nothing known of its neighbours, a launch is taken to move all that it touches.
static hs_forecast forecast_alone(const hs_evidence *evidence, const hs_plan_entry *entry,
                                  int device) {
  hs_counts counts = entry->counts;
  counts.split_bytes_up = entry->read_bytes;
  counts.split_bytes_down = entry->written_bytes;
  hs_forecast forecast = hs_forecast_device(&evidence->machine, device, &counts);
  // The CPU's estimate is of its threads' time together.
  if (device == HS_HOST && forecast.compute > HS_BAND_SECONDS)
    forecast.compute *= evidence->machine.devices[HS_HOST].units;
  return forecast;
}

void hs_evidence_estimate(const hs_evidence *evidence, const hs_platform *platform,
                          hs_plan_entry *entry, int device) {
  hs_forecast forecast = forecast_alone(evidence, entry, device);
  double modelled[] = {
      [HS_UP] = forecast.up, [HS_COMPUTE] = forecast.compute, [HS_DOWN] = forecast.down};
  for (int kind = 0; kind < HS_QUEUE_KINDS; kind++) {
    hs_estimate *estimate = &entry->estimates[device][kind];
    double known = hs_evidence_recall(
        evidence, queue_subject(evidence, platform, entry, device, kind), entry->operations);
    estimate->is_recalled = known > 0;
    estimate->prior = (known > 0 ? known : modelled[kind]) / entry->operations;
    if (estimate->count == 0)
      estimate->value = estimate->prior;
  }
}

// What is known before a run measures anything: the platform, the learned model and the program's
// history. Nothing is read until a device is thought of, so a short run on the CPU pays nothing.
#ifndef RT_PLAN_EVIDENCE_H
#define RT_PLAN_EVIDENCE_H

#include "rt/plan/entry.h"
#include "rt/plan/history.h"
#include "rt/plan/model.h"

// It starts zeroed.
typedef struct hs_evidence {
  bool is_open, has_met_devices;
  hs_machine machine;
  hs_model *model;
  hs_history *history;
  uint64_t keys[HS_MAX_DEVICES]; // for each device's kind
} hs_evidence;

// Reads the cache, once. The machine then has the devices that it had when it was measured.
void hs_evidence_open(hs_evidence *evidence, const hs_program *program);
// Makes the machine's devices those that the drivers have found, keeping what is known of each.
void hs_evidence_meet(hs_evidence *evidence, const hs_opencl_catalog *catalog);
// Puts another machine in the place of this one.
void hs_evidence_suppose(hs_evidence *evidence, const hs_machine *machine);
void hs_evidence_close(hs_evidence *evidence);

// Gives an entry its first estimates for a device: from history, or else from the cost model.
void hs_evidence_estimate(const hs_evidence *evidence, const hs_platform *platform,
                          hs_plan_entry *entry, int device);
// Adds what was measured of an entry to the history.
void hs_evidence_record(hs_evidence *evidence, const hs_platform *platform,
                        const hs_plan_entry *entry);

// History's subjects for a way of using these devices, and for the best placement that was measured
// with a segment on a device.
uint64_t hs_way_subject(const hs_evidence *evidence, const hs_platform *platform, unsigned devices,
                        int way);
uint64_t hs_place_subject(const hs_evidence *evidence, const hs_platform *platform,
                          const hs_segment *segment, int device);
// What history says of a size within a factor of a few, or else 0.
double hs_evidence_recall(const hs_evidence *evidence, uint64_t subject, double size);

#endif

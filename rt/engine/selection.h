// The values of --devices and --split.
#ifndef RT_ENGINE_SELECTION_H
#define RT_ENGINE_SELECTION_H

#include "rt/device/opencl_api.h"

// Devices by location: 0 is the CPU, and n + 1 is cl<n>.
typedef struct hs_selection {
  unsigned named;
  double weights[HS_MAX_DEVICES];
  bool names_gpus; // `gpu`, until it is resolved
  double gpu_weight;
  long beyond; // a number of a device that no machine here can have, or 0
} hs_selection;

// Parses `cpu,cl0`, or if `is_split`, `cpu=30,cl0=70`. NULL names nothing.
bool hs_selection_parse(hs_selection *selection, const char *text, bool is_split, hs_error *error);

// Whether resolving needs the catalog to have been filled in.
bool hs_selection_needs_opencl(const hs_selection *selection);

// Replaces `gpu` with each GPU, in equal parts. Fails if a named device is missing.
bool hs_selection_resolve(hs_selection *selection, const hs_opencl_catalog *catalog,
                          hs_error *error);
// The same, among `count` OpenCL devices of which the first `gpus` are GPUs.
bool hs_selection_resolve_among(hs_selection *selection, int count, int gpus, hs_error *error);

// Gives the devices that a resolved split has shares for. Fails if `devices`, which is NULL without
// --devices, leaves one of them out.
bool hs_selection_sharers(const hs_selection *split, const hs_selection *devices, unsigned *sharers,
                          hs_error *error);

#endif

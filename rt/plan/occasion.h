// All that an alternative's time depends on besides the input's size. It makes the subjects under
// which a running program records times, and under which `hsc --size` finds them.
#ifndef RT_PLAN_OCCASION_H
#define RT_PLAN_OCCASION_H

#include "rt/cache.h"
#include "rt/job.h"
#include "rt/program.h"

typedef struct hs_occasion {
  hs_hash settings, devices;
  bool has_device; // besides the CPU, as far as can be told without starting a driver
} hs_occasion;

// A lone item finds caches and memory cold, so its times are kept apart from those of streams.
hs_occasion hs_occasion_of(const hs_interface *interface, const hs_settings *settings,
                           const hs_option_value *options, bool is_lone_item);

// Those of a program's alternatives that take part in the choice, in order.
typedef struct hs_field {
  int count;
  int indices[HS_MAX_ALTERNATIVES];
  uint64_t subjects[HS_MAX_ALTERNATIVES];
} hs_field;

// The one of its programs that a run with these options, or with NULL, should use.
const hs_program *hs_alternative_program(const hs_alternative *alternative,
                                         const hs_option_value *options);

uint64_t hs_occasion_subject(const hs_occasion *occasion, const hs_alternative *alternative);
hs_field hs_occasion_field(const hs_occasion *occasion, const hs_alternatives *alternatives);

// The index of the alternative that the job would get, at the candidate's size.
int hs_occasion_choose(const hs_alternatives *alternatives, const hs_interface *interface,
                       const hs_job *job, const hs_candidate *candidate);

#endif

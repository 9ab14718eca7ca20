#include "tune/examples.h"

#include "tune/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int split_owner(const Split *split) {
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (split->percent[i] == 100)
      return i;
  return -1;
}

void split_shares(const Split *split, double shares[HS_MAX_DEVICES]) {
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    shares[i] = split->percent[i] / 100.0;
}

// False if the case offers no choice.
static bool describe(Example *example, const Profile *profile, const Case *measured) {
  *example = (Example){.measured = measured, .counts = measured->counts};
  int splits = 0;
  for (int i = 0; i < profile->split_count; i++) {
    if (measured->seconds[i] == 0)
      continue;
    if (splits++ == 0 || measured->seconds[i] < measured->seconds[example->best])
      example->best = i;
    int owner = split_owner(&profile->splits[i]);
    if (owner >= 0)
      example->alone[owner] = measured->seconds[i];
  }
  return splits >= 2;
}

static void note_shortest(Examples *examples, const Example *example) {
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    if (example->alone[i] > 0 &&
        (examples->shortest[i] == 0 || example->alone[i] < examples->shortest[i]))
      examples->shortest[i] = example->alone[i];
}

static int number_program(Examples *examples, const char *name) {
  for (int i = examples->count - 1; i >= 0; i--)
    if (strcmp(examples->at[i].measured->program, name) == 0)
      return examples->at[i].program;
  return examples->programs++;
}

bool examples_gather(Examples *examples, const Profile *profile, int least_programs,
                     hs_error *error) {
  *examples = (Examples){.profile = profile,
                         .devices = profile_devices(profile),
                         .at = allocate(profile->case_count, sizeof(Example))};
  for (int i = 0; i < profile->case_count; i++) {
    Example *example = &examples->at[examples->count];
    if (describe(example, profile, &profile->cases[i])) {
      example->program = number_program(examples, profile->cases[i].program);
      examples->count++;
      note_shortest(examples, example);
    }
  }
  int programs = examples->programs;
  if (programs >= least_programs)
    return true;
  examples_free(examples);
  return hs_fail(error, HS_FAILED,
                 "the profile has too little to learn from: at least %d programs must be measured "
                 "under two splits or more, and it has %d",
                 least_programs, programs);
}

void examples_free(Examples *examples) {
  free(examples->at);
  *examples = (Examples){0};
}

void examples_divide(const Examples *examples, int folds, int fold, Examples *kept,
                     Examples *held) {
  *kept = *held = (Examples){.profile = examples->profile, .devices = examples->devices};
  kept->at = allocate(examples->count, sizeof(Example));
  held->at = allocate(examples->count, sizeof(Example));
  for (int i = 0; i < examples->count; i++) {
    Example example = examples->at[i];
    Examples *hand = example.program % folds == fold ? held : kept;
    example.program = number_program(hand, example.measured->program);
    hand->at[hand->count++] = example;
    note_shortest(hand, &example);
  }
}

void examples_hide_divergence(Examples *examples) {
  for (int i = 0; i < examples->count; i++)
    examples->at[i].counts.divergent_branches = 0;
}

double example_surprise(const Examples *examples, const Example *example, int device,
                        double forecast) {
  double floor = 0;
  for (int i = 0; i < examples->profile->machine.count; i++)
    if (i != device && examples->shortest[i] > 0 && (floor == 0 || examples->shortest[i] < floor))
      floor = examples->shortest[i];
  return log((example->alone[device] + floor) / (forecast + floor + 1e-12));
}

// Between splits that are as near as each other, the slower counts.
double example_score(const Examples *examples, const Example *example, const double *shares) {
  const Profile *profile = examples->profile;
  const double *seconds = example->measured->seconds;
  double nearest = INFINITY;
  double chosen = INFINITY;
  for (int split = 0; split < profile->split_count; split++) {
    double distance = 0;
    for (int i = 0; i < profile->machine.count; i++)
      distance += fabs(100 * shares[i] - profile->splits[split].percent[i]);
    if (seconds[split] == 0 || distance > nearest + 1e-9)
      continue;
    chosen = distance < nearest - 1e-9 ? seconds[split] : fmax(chosen, seconds[split]);
    nearest = distance;
  }
  return seconds[example->best] / chosen;
}

// Programs are taken in groups. Those of a group start together, since a GPU's driver takes a
// second to start and to compile. Only when all have answered, and so are idle, does any timing
// begin, and each has gone before the next is timed.
//
// Each program gets a fair part of the time, and its sizes come in a scattered order, so that a
// short sweep is thin everywhere. What did not fit is taken up in a further round.
#include "tune/sweep.h"

#include "tune/budget.h"
#include "tune/probe.h"
#include "tune/status.h"
#include "tune/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_IN_GROUP = 8, SIZE_STRIDE = 3 };

static const double time_to_start = 60, time_to_answer = 30, time_between_saves = 2;
static const double generosity = 2; // over a program's fair part of the time
static const int64_t bytes_for_probe = INT64_C(2) << 30;

typedef struct Entry {
  const Program *program;
  bool has_failed;
  bool is_checked;  // against the counts that the profile has for it
  unsigned refused; // a bit for each size at which it gave an error
  Probe probe;
} Entry;

typedef struct Sweep {
  Profile *profile;
  const char *path;
  unsigned devices;
  Splits splits;
  Budget budget;
  Entry *entries;
  int count;
  int unvisited; // the first entry that this round has still to time
  int timed, saved;
  double last_save;
} Sweep;

// ---- What is left ----

static bool has_case(const Profile *profile, const Splits *splits, const Program *program,
                     int size) {
  for (int i = 0; i < splits->count; i++)
    if (profile_seconds(profile, program->name, program->sizes.texts[size], &splits->all[i]) <= 0)
      return false;
  return true;
}

int sweep_count_cases(const Profile *profile, const Splits *splits, const Program *program) {
  int count = 0;
  for (int size = 0; size < program->sizes.count; size++)
    count += has_case(profile, splits, program, size);
  return count;
}

static bool lacks(const Sweep *sweep, const Entry *entry, int size) {
  return !entry->has_failed && size < entry->program->sizes.count &&
         !(entry->refused >> size & 1) &&
         !has_case(sweep->profile, &sweep->splits, entry->program, size);
}

static int count_lacking(const Sweep *sweep, const Entry *entry) {
  int count = 0;
  for (int size = 0; size < SUITE_SIZES; size++)
    count += lacks(sweep, entry, size);
  return count;
}

static bool is_wanted(const Sweep *sweep, const Entry *entry) {
  return entry->program->executable && !entry->has_failed &&
         (!entry->is_checked || count_lacking(sweep, entry) > 0);
}

static bool must_stop(const Sweep *sweep) {
  return timing_now() >= sweep->budget.deadline || process_is_interrupted();
}

// The time for each case that is still to come in this round.
static double plan_case(const Sweep *sweep) {
  int cases = 0, programs = 0;
  for (const Entry *entry = &sweep->entries[sweep->unvisited];
       entry < sweep->entries + sweep->count; entry++) {
    if (!is_wanted(sweep, entry))
      continue;
    cases += count_lacking(sweep, entry);
    programs += !entry->probe.process.id;
  }
  return budget_for_case(&sweep->budget, timing_now(), cases, programs);
}

// ---- The profile ----

static void save(Sweep *sweep) {
  hs_error error = {0};
  if (sweep->path && sweep->saved < sweep->timed &&
      !profile_write(sweep->profile, sweep->path, &error)) {
    status_warn("%s", error.message);
    sweep->path = NULL;
  }
  sweep->saved = sweep->timed;
  sweep->last_save = timing_now();
}

// A profile keeps six digits.
static bool are_same_counts(const hs_counts *left, const hs_counts *right) {
  bool are_same = true;
#define COMPARE(name) are_same &= fabs(left->name - right->name) <= 1e-5 * right->name;
  HS_COUNTS(COMPARE)
#undef COMPARE
  return are_same;
}

static void forget(Profile *profile, const char *program) {
  int kept = 0;
  for (int i = 0; i < profile->case_count; i++)
    if (strcmp(profile->cases[i].program, program) != 0)
      profile->cases[kept++] = profile->cases[i];
  profile->case_count = kept;
}

// The size of the program's least case in the profile, or else its smallest.
static const char *first_size(const Profile *profile, const Program *program) {
  const Case *least = NULL;
  for (const Case *old = profile->cases; old < profile->cases + profile->case_count; old++)
    if (strcmp(old->program, program->name) == 0 &&
        (!least || old->counts.operations < least->counts.operations))
      least = old;
  return least ? least->size : program->sizes.texts[0];
}

// ---- One program ----

static void give_up(const Sweep *sweep, Entry *entry, const hs_error *error) {
  if (!must_stop(sweep)) {
    status_warn("%s is skipped: %s", entry->program->name, error->message);
    entry->has_failed = true;
  }
  probe_close(&entry->probe);
}

static void ask(Entry *entry, const char *size, const Split *split, double seconds) {
  char text[SPLIT_TEXT_SIZE];
  split_text(split, text);
  probe_ask(&entry->probe, size, text, seconds);
}

static bool hear(const Sweep *sweep, Entry *entry, double patience, Answer *answer,
                 hs_error *error) {
  double deadline = fmin(timing_now() + patience, sweep->budget.deadline);
  return probe_answer(&entry->probe, deadline, answer, error);
}

// When a case will end, going by its requests since `second`. The first also made up the input.
static double foresee_end(const Sweep *sweep, int answered, double second) {
  double now = timing_now();
  int to_come = LEAST_PASSES * sweep->splits.count - answered;
  return answered < 3 ? now : now + (now - second) / (answered - 1) * to_come;
}

// Makes passes over the splits, and gives the least time of each. It gives up, with no error, once
// it is plain that they would end after `limit`.
static bool time_case(Sweep *sweep, Entry *entry, const char *size, double limit, double *least,
                      hs_counts *counts, hs_error *error) {
  double allowed = plan_case(sweep), each = budget_for_measurement(&sweep->budget, allowed);
  double start = timing_now(), second = start;
  for (int pass = 0; budget_allows_pass(allowed, timing_now() - start, pass); pass++) {
    for (int i = 0; i < sweep->splits.count; i++) {
      if (pass == 0 && foresee_end(sweep, i, second) > limit)
        return false;
      Answer answer;
      ask(entry, size, &sweep->splits.all[i], each);
      if (!hear(sweep, entry, time_to_answer, &answer, error))
        return pass >= LEAST_PASSES && must_stop(sweep);
      least[i] = pass == 0 ? answer.seconds : fmin(least[i], answer.seconds);
      *counts = answer.counts;
      second = i == 0 ? timing_now() : second;
    }
    if (pass + 1 == LEAST_PASSES)
      budget_note_case(&sweep->budget, timing_now() - start, each);
  }
  return true;
}

// False if it would have taken too long.
static bool sweep_case(Sweep *sweep, Entry *entry, int index, double limit) {
  const char *name = entry->program->name, *size = entry->program->sizes.texts[index];
  status_show("%.0f s left, %d cases timed; now %s at %s", sweep->budget.deadline - timing_now(),
              sweep->profile->case_count, name, size);
  double least[PROFILE_MOST_SPLITS] = {0};
  hs_counts counts = {0};
  hs_error error = {0};
  bool is_timed = time_case(sweep, entry, size, limit, least, &counts, &error);
  for (int i = 0; is_timed && i < sweep->splits.count; i++)
    is_timed =
        profile_record(sweep->profile, name, size, &counts, &sweep->splits.all[i], least[i]) ||
        hs_fail(&error, HS_FAILED, "a profile cannot hold its answer");
  if (is_timed) {
    sweep->timed++;
    if (timing_now() - sweep->last_save >= time_between_saves)
      save(sweep);
  } else if (entry->probe.is_asked || !entry->probe.process.id) {
    give_up(sweep, entry, &error);
  } else if (error.status != HS_OK) {
    status_warn("%s is skipped at %s: %s", name, size, error.message);
    entry->refused |= 1U << index;
  }
  return is_timed || error.status != HS_OK;
}

// The first case, which is among the smaller half unless those are done, may take all the time that
// is left. So even a visit with a very small part gets somewhere.
static void sweep_program(Sweep *sweep, Entry *entry) {
  double deadline = sweep->budget.deadline;
  double part = generosity * plan_case(sweep) * count_lacking(sweep, entry);
  double limit = fmin(timing_now() + part, deadline);
  int first = (int)(entry - sweep->entries) % (SUITE_SIZES / 2), before = sweep->timed;
  int too_large = SUITE_SIZES;
  for (int i = 0; i < SUITE_SIZES && entry->probe.process.id && !must_stop(sweep); i++) {
    int size = (first + i * SIZE_STRIDE) % SUITE_SIZES;
    if (size < too_large && lacks(sweep, entry, size) &&
        !sweep_case(sweep, entry, size, sweep->timed == before ? deadline : limit))
      too_large = size;
  }
}

// ---- Groups ----

// Its first request opens every device, unless only its counts are wanted.
static void start_probe(Sweep *sweep, Entry *entry) {
  hs_error error = {0};
  if (!probe_open(&entry->probe, entry->program->executable, &error)) {
    give_up(sweep, entry, &error);
    return;
  }
  Split split = split_evenly(count_lacking(sweep, entry) > 0 ? sweep->devices : 1);
  ask(entry, first_size(sweep->profile, entry->program), &split, 1e-3);
}

static void await_probe(Sweep *sweep, Entry *entry) {
  const char *name = entry->program->name;
  Answer answer;
  hs_error error = {0};
  if (!hear(sweep, entry, time_to_start, &answer, &error)) {
    give_up(sweep, entry, &error);
    return;
  }
  const Case *old = profile_case(sweep->profile, name, first_size(sweep->profile, entry->program));
  if (old && !entry->is_checked && !are_same_counts(&old->counts, &answer.counts)) {
    status_say("%s has changed, so it is timed again.", name);
    forget(sweep->profile, name);
  }
  entry->is_checked = true;
}

static int group_limit(const Sweep *sweep) {
  const hs_machine *machine = &sweep->profile->machine;
  double limit = fmin(MOST_IN_GROUP, machine->devices[0].units);
  for (int i = 0; i < machine->count; i++)
    if (i == 0 || sweep->devices >> i & 1)
      limit = fmin(limit, (double)machine->devices[i].memory_bytes / (double)bytes_for_probe);
  return (int)fmax(limit, 1);
}

static void sweep_group(Sweep *sweep) {
  Entry *group[MOST_IN_GROUP];
  int count = 0, end = sweep->unvisited;
  for (int limit = group_limit(sweep); end < sweep->count && count < limit; end++)
    if (is_wanted(sweep, &sweep->entries[end]))
      group[count++] = &sweep->entries[end];
  double start = timing_now();
  status_show("%.0f s left, %d cases timed; starting programs", sweep->budget.deadline - start,
              sweep->profile->case_count);
  for (int i = 0; i < count; i++)
    start_probe(sweep, group[i]);
  for (int i = 0; i < count; i++)
    if (group[i]->probe.process.id)
      await_probe(sweep, group[i]);
  sweep->budget.program_overheads += timing_now() - start;
  sweep->budget.programs += count;
  for (int i = 0; i < count; i++) {
    sweep->unvisited = (int)(group[i] - sweep->entries);
    sweep_program(sweep, group[i]);
    save(sweep);
    start = timing_now();
    probe_close(&group[i]->probe);
    sweep->budget.program_overheads += timing_now() - start;
  }
  sweep->unvisited = end;
}

bool sweep_run(const SweepRequest *request, SweepResult *result, hs_error *error) {
  Sweep sweep = {.profile = request->profile,
                 .path = request->path,
                 .devices = request->devices,
                 .entries = calloc(request->suite->count, sizeof *sweep.entries),
                 .count = request->suite->count};
  if (!sweep.entries)
    return hs_fail(error, HS_FAILED, "out of memory");
  for (int i = 0; i < sweep.count; i++)
    sweep.entries[i].program = &request->suite->programs[i];
  splits_list(&sweep.splits, sweep.devices);
  sweep.budget = budget_create(timing_now(), request->deadline, sweep.splits.count);
  for (int before = -1; sweep.timed > before && !must_stop(&sweep);) {
    before = sweep.timed;
    for (sweep.unvisited = 0; sweep.unvisited < sweep.count && !must_stop(&sweep);)
      sweep_group(&sweep);
  }
  status_clear();
  *result = (SweepResult){.timed = sweep.timed};
  for (int i = 0; i < sweep.count; i++)
    result->missing += count_lacking(&sweep, &sweep.entries[i]);
  free(sweep.entries);
  return true;
}

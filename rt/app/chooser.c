#include "rt/app/chooser.h"

#include "rt/app/stopwatch.h"
#include "rt/device/opencl_api.h"
#include "rt/engine/engine.h"
#include "rt/plan/choice.h"
#include "rt/plan/occasion.h"

#include <string.h>

static const char *const REASONS[] = {
    [HS_IS_FASTEST] = "the fastest in earlier runs",
    [HS_IS_UNTIMED] = "not yet timed near this size with these devices and options",
    [HS_IS_RETRIED] = "tried again, in case it is now the fastest"};

static const hs_runner *engine_of(hs_chooser *chooser, int index, const hs_option_value *options,
                                  hs_error *error) {
  hs_runner *engine = &chooser->engines[index];
  const hs_program *program = hs_alternative_program(&chooser->alternatives->items[index], options);
  return engine->self || hs_engine_create(program, engine, error) ? engine : NULL;
}

// NULL where the table is only there for the sake of a copy for the defaults.
static const char *name_of(const hs_alternatives *alternatives, int index) {
  const hs_alternative *item = &alternatives->items[index];
  bool is_alone = alternatives->count == 1 && strcmp(item->name, HS_PLAIN_VARIANT) == 0;
  return is_alone && item->for_defaults ? NULL : item->name;
}

static bool run_on(hs_chooser *chooser, int index, const char *reason, const hs_job *job,
                   hs_job_result *result, hs_error *error) {
  const hs_runner *engine = engine_of(chooser, index, job->options, error);
  if (!engine || !engine->run(engine->self, job, result, error))
    return false;
  const char *name = name_of(chooser->alternatives, index);
  if (job->settings.stats && name)
    fprintf(job->settings.stats, "variant %s: %s\n", name, reason);
  return true;
}

static void write_estimates(const hs_chooser *chooser, const hs_field *field, double size,
                            FILE *stream) {
  for (int i = 0; i < field->count; i++) {
    hs_recollection known = hs_history_recall(chooser->history, field->subjects[i], size);
    if (known.runs)
      fprintf(stream, "  %10.3f ms expected of %s, from %d run%s\n", 1e3 * known.seconds,
              chooser->alternatives->items[field->indices[i]].name, known.runs,
              known.runs == 1 ? "" : "s");
  }
}

static int find_forced(const hs_alternatives *alternatives, const char *name) {
  for (int i = 0; name && i < alternatives->count; i++) {
    if (strcmp(alternatives->items[i].name, name) == 0)
      return i;
  }
  return -1;
}

static bool run(void *self, const hs_job *job, hs_job_result *result, hs_error *error) {
  hs_chooser *chooser = self;
  const hs_alternatives *alternatives = chooser->alternatives;
  if (alternatives->count == 1)
    return run_on(chooser, 0, "chosen when the program was built", job, result, error);
  int index = find_forced(alternatives, job->settings.variant);
  // The probe compares splits of one program, on input that is made up.
  if (job->settings.counts || job->settings.probe_seconds > 0 || job->settings.tuning.report)
    return run_on(chooser, index < 0 ? 0 : index, "probed", job, result, error);
  if (!chooser->history)
    chooser->history =
        hs_history_open(&(hs_hash){alternatives->identity[0], alternatives->identity[1]});
  const hs_interface *interface = alternatives->items->program->interface;
  hs_stopwatch watch;
  hs_stopwatch_start(&watch, interface, job);
  hs_occasion occasion =
      hs_occasion_of(interface, &job->settings, job->options, watch.is_lone_item);
  hs_field field = hs_occasion_field(&occasion, alternatives);

  const char *reason = "forced by --variant";
  if (index < 0) {
    hs_choice choice = hs_choose(chooser->history, field.subjects, field.count, watch.size);
    index = field.indices[choice.index];
    reason = field.count > 1 ? REASONS[choice.reason] : "the others need a GPU";
  }
  if (!run_on(chooser, index, reason, &watch.job, result, error))
    return false;
  double seconds = hs_stopwatch_seconds(&watch, result);
  if (job->settings.stats)
    write_estimates(chooser, &field, watch.size, job->settings.stats);
  hs_history_record(chooser->history, hs_occasion_subject(&occasion, &alternatives->items[index]),
                    watch.size, seconds);
  return true;
}

static bool list_devices(void *self, FILE *stream, hs_error *error) {
  const hs_runner *engine = engine_of(self, 0, NULL, error);
  return engine && engine->list_devices(engine->self, stream, error);
}

static void choose(void *self, const hs_job *job, hs_candidate *candidate) {
  const hs_alternatives *alternatives = ((const hs_chooser *)self)->alternatives;
  int index = find_forced(alternatives, job->settings.variant);
  if (index < 0)
    index =
        hs_occasion_choose(alternatives, alternatives->items->program->interface, job, candidate);
  candidate->program = hs_alternative_program(&alternatives->items[index], job->options);
  candidate->variant = name_of(alternatives, index);
}

hs_runner hs_chooser_create(hs_chooser *chooser, const hs_alternatives *alternatives) {
  hs_opencl_prepare_environment();
  *chooser = (hs_chooser){.alternatives = alternatives};
  return (hs_runner){.self = chooser, .run = run, .list_devices = list_devices, .choose = choose};
}

bool hs_chooser_destroy(hs_chooser *chooser) {
  hs_history_close(chooser->history);
  bool is_destroyed = true;
  for (hs_runner *engine = chooser->engines; engine < chooser->engines + HS_MAX_ALTERNATIVES;
       engine++) {
    if (engine->self && hs_engine_is_starting(engine))
      is_destroyed = false;
    else if (engine->self)
      hs_engine_destroy(engine);
  }
  return is_destroyed;
}

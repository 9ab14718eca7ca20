#include "rt/app/tuning.h"

#include "rt/app/made_up.h"

#include <math.h>

enum { TIMINGS = 2 };

typedef struct tuning {
  const hs_command_line *command;
  const hs_runner *runner;
  hs_made_up input;
  hs_settings settings;
  uint64_t digest; // of the output
} tuning;

// ---- The output's digest, which does not depend on how plain items are batched ----

static void digest(tuning *self, const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++)
    self->digest = (self->digest ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3U + 1;
}

static hs_outcome take_parts(void *argument, const hs_shape *shape, const void *const *parts,
                             hs_error *error) {
  (void)error;
  tuning *self = argument;
  const hs_item_type *type = &self->command->interface->output;
  bool is_yuv = type->kind == HS_ITEM_YUV;
  for (int part = 0; part < (is_yuv ? HS_MAX_FILE_PARTS : 1); part++) {
    size_t bytes = type->bytes;
    for (int axis = 0; axis < (is_yuv ? 2 : type->rank); axis++) {
      bytes *= (size_t)shape->sizes[part][axis];
      digest(self, &shape->sizes[part][axis], sizeof(int32_t));
    }
    digest(self, parts[part], bytes);
  }
  return HS_DONE;
}

static hs_outcome take_plain(void *argument, const void *items, size_t count, hs_error *error) {
  (void)error;
  tuning *self = argument;
  digest(self, items, count * self->command->interface->output.bytes);
  return HS_DONE;
}

// ---- Runs ----

static bool run(tuning *self, hs_settings settings, hs_job_result *result, hs_error *error) {
  hs_sink sink = {self, take_parts, take_plain};
  bool has_sink = settings.bench == 0 && self->command->interface->output.kind != HS_ITEM_VOID;
  hs_job job = {.settings = settings,
                .options = self->command->values,
                .source = &self->input.source,
                .sink = has_sink ? &sink : NULL};
  self->input.given = 0;
  self->digest = 0;
  return self->runner->run(self->runner->self, &job, result, error);
}

static bool time_variant(tuning *self, hs_settings settings, double *least, hs_error *error) {
  settings.bench = 1;
  *least = INFINITY;
  for (int i = 0; i < TIMINGS; i++) {
    hs_job_result result;
    if (!run(self, settings, &result, error))
      return false;
    *least = fmin(*least, result.seconds * (double)self->input.run / (double)self->input.count);
  }
  return true;
}

// Leaves the fastest in the settings.
static bool compare_variants(tuning *self, hs_error *error) {
  const hs_interface *interface = self->command->interface;
  uint64_t expected = 0;
  double least = INFINITY;
  for (int i = 0; i < interface->variant_count; i++) {
    hs_settings settings = self->settings;
    settings.variant = interface->variants[i];
    if (!run(self, settings, &(hs_job_result){0}, error))
      return false;
    expected = i == 0 ? self->digest : expected;
    bool is_same = self->digest == expected;
    if (!is_same && !interface->is_fast_math)
      return hs_fail(error, HS_FAILED,
                     "the variant %s gives other bytes than %s; mend it, or say 'approximates'",
                     settings.variant, interface->variants[0]);
    double seconds;
    if (!time_variant(self, settings, &seconds, error))
      return false;
    printf("Variant %s takes %.1f us%s.\n", settings.variant, 1e6 * seconds,
           i == 0    ? ""
           : is_same ? ", and gives the same bytes"
                     : ", and gives other bytes, as --fast-math allows");
    if (seconds < least)
      self->settings.variant = settings.variant;
    least = fmin(least, seconds);
  }
  return true;
}

bool hs_tune(const hs_command_line *command, const hs_runner *runner, hs_error *error) {
  const hs_interface *interface = command->interface;
  if (interface->file_count > 0)
    return hs_fail(error, HS_FAILED, "no input can be made up for FileReaders and FileWriters");
  tuning self = {.command = command, .runner = runner, .settings = command->settings};
  self.settings.split = NULL;
  self.settings.bench = 0;
  self.settings.iterations = -1;
  hs_dimensions size = command->size.count > 0 ? command->size : (hs_dimensions){2, {1920, 1080}};
  bool is_done = hs_made_up_create(&self.input, &interface->input, &size, error) &&
                 (interface->variant_count < 2 || compare_variants(&self, error));
  self.settings.bench = 1;
  self.settings.tuning.report = stdout;
  is_done = is_done && run(&self, self.settings, &(hs_job_result){0}, error);
  hs_made_up_release(&self.input);
  return is_done;
}

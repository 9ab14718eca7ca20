#include "rt/app/probe.h"

#include "rt/app/made_up.h"
#include "rt/plan/counts.h"

#include <stdlib.h>
#include <string.h>

typedef struct probe {
  const hs_command_line *command;
  const hs_runner *runner;
  char size[64]; // of `input` and `counts`; empty before there are any
  hs_made_up input;
  hs_counts counts;
} probe;

// Gives the seconds for an item.
static bool run(probe *self, hs_settings settings, double *seconds, hs_error *error) {
  const hs_interface *interface = self->command->interface;
  settings.bench = 1;
  settings.stats = settings.counts ? NULL : self->command->settings.stats;
  settings.threads = self->command->settings.threads;
  settings.variant = self->command->settings.variant;
  settings.iterations = -1;
  if (interface->file_count > 0)
    return hs_fail(error, HS_FAILED, "no input can be made up for FileReaders and FileWriters");
  if (interface->input.kind == HS_ITEM_PLAIN && interface->steady_input > 0)
    settings.batch = (self->input.run + interface->steady_input - 1) / interface->steady_input;
  hs_job job = {
      .settings = settings, .options = self->command->values, .source = &self->input.source};
  hs_job_result result;
  self->input.given = 0;
  if (!self->runner->run(self->runner->self, &job, &result, error))
    return false;
  if (result.items_read == 0)
    return hs_fail(error, HS_FAILED, "the program took no input");
  *seconds = result.seconds * (double)self->input.run / (double)result.items_read;
  return true;
}

static bool resize(probe *self, const char *text, hs_error *error) {
  const hs_interface *interface = self->command->interface;
  if (strcmp(text, self->size) == 0)
    return true;
  self->size[0] = '\0';
  hs_dimensions size;
  double seconds;
  self->counts = (hs_counts){0};
  if (!hs_parse_dimensions("the size", text, &size, error) ||
      !hs_made_up_create(&self->input, &interface->input, &size, error) ||
      !run(self, (hs_settings){.devices = "cpu", .counts = &self->counts}, &seconds, error))
    return false;
#define HS_SCALE(name) self->counts.name *= (double)self->input.run;
  HS_COUNTS(HS_SCALE)
#undef HS_SCALE
  snprintf(self->size, sizeof self->size, "%s", text);
  return true;
}

static bool answer(probe *self, const char *line, hs_error *error) {
  char size[sizeof self->size];
  char split[256];
  int length = 0;
  hs_settings settings = {0};
  if (sscanf(line, "%63s %255s%n", size, split, &length) == 2)
    settings.probe_seconds = strtod(line + length, NULL);
  if (!(settings.probe_seconds > 0 && settings.probe_seconds <= 3600))
    return hs_fail(error, HS_FAILED, "a request is SIZE SPLIT SECONDS");
  *(strchr(split, '=') ? &settings.split : &settings.devices) = split;
  double seconds = 0;
  if (!resize(self, size, error) || !run(self, settings, &seconds, error))
    return false;
  printf("seconds=%.6g", seconds);
#define HS_PRINT(name) printf(" " #name "=%.6g", self->counts.name);
  HS_COUNTS(HS_PRINT)
#undef HS_PRINT
  return true;
}

void hs_probe_serve(const hs_command_line *command, const hs_runner *runner) {
  probe self = {.command = command, .runner = runner};
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    hs_error error = {0};
    if (!answer(&self, line, &error))
      printf("error=%.*s", (int)strcspn(error.message, "\n"), error.message);
    if (putchar('\n') == EOF || fflush(stdout) != 0)
      break;
  }
  free(line);
  hs_made_up_release(&self.input);
}

#include "rt/explain/explain.h"

#include "rt/app/clashes.h"
#include "rt/app/ends.h"
#include "rt/app/stand_ins.h"
#include "rt/app/stopwatch.h"
#include "rt/explain/dot.h"
#include "rt/explain/html.h"
#include "rt/explain/json.h"
#include "rt/explain/measure.h"
#include "rt/explain/terminal.h"
#include "rt/explain/text.h"
#include "rt/io/formats.h"

#include <errno.h>
#include <signal.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct explainer {
  const hs_command_line *command;
  const hs_runner *runner;
  hs_error *error;
  bool has_report;
  hs_report report;
} explainer;

static bool begin_report(explainer *self, double size, bool is_lone_item) {
  hs_candidate candidate = {.size = size, .is_lone_item = is_lone_item};
  hs_job job = {.settings = self->command->settings, .options = self->command->values};
  self->runner->choose(self->runner->self, &job, &candidate);
  if (self->has_report)
    hs_report_release(&self->report);
  self->has_report = true;
  return hs_report_create(&self->report, self->command, &candidate, self->error);
}

// ---- Real files ----

static hs_dimensions size_of(const hs_stopwatch *watch, const hs_interface *interface) {
  hs_dimensions size = {.count = interface->input.kind == HS_ITEM_YUV ? 2 : watch->rank};
  for (int axis = 0; axis < size.count; axis++)
    size.sizes[axis] = watch->shape.sizes[0][size.count - 1 - axis];
  return size.count ? size : hs_usual_size(interface);
}

static bool survey_ends(explainer *self, hs_ends *ends, const char *name) {
  const hs_interface *interface = self->command->interface;
  hs_job job = {.settings = {.iterations = -1, .batch = self->command->settings.batch},
                .options = self->command->values,
                .source = ends->input->source ? &ends->input->source->source : NULL,
                .sink = ends->output->sink ? &ends->output->sink->sink : NULL,
                .files = &ends->files};
  hs_stopwatch watch;
  hs_stopwatch_start(&watch, interface, &job);
  hs_dimensions size = size_of(&watch, interface);
  hs_scale *scale = begin_report(self, watch.size, watch.is_lone_item)
                        ? hs_scale_from_job(&self->report, &watch.job, &size, false, self->error)
                        : NULL;
  if (!scale)
    return false;
  if (job.source && scale->survey.items == 0)
    return hs_fail(self->error, HS_FAILED, "%s has no items", name);
  double lap = (double)scale->survey.lap_items / HS_SECOND;
  scale->input = name;
  scale->reading = lap * (double)watch.all_reading / (double)hs_larger(watch.items_read, 1);
  scale->writing = lap * (double)(watch.writing + watch.last_writing) /
                   (double)hs_larger(scale->survey.items, 1);
  self->report.asked.scale = scale;
  return true;
}

// OUTPUT only names a format, in which items are encoded and thrown away. FileWriters get nothing.
static bool survey_files(explainer *self) {
  hs_command_line command = *self->command;
  const hs_interface *interface = command.interface;
  bool reads = interface->input.kind != HS_ITEM_VOID;
  int allowed = reads + (interface->output.kind != HS_ITEM_VOID);
  if (command.operand_count > allowed)
    return hs_fail(self->error, HS_MISUSED, "unexpected argument '%s'", command.operands[allowed]);
  const char *input = reads ? command.operands[0] : NULL;
  const char *output = command.operand_count > reads ? command.operands[reads] : NULL;
  hs_file_pair task = {.input = input && strcmp(input, "-") != 0 ? input : NULL,
                       .output = "/dev/null",
                       .output_format = command.output_format};
  if (output && !hs_choose_output_format(strcmp(output, "-") ? output : NULL, &interface->output,
                                         &task.output_format, self->error))
    return false;
  hs_tasks tasks = {1, &task, reads,
                    output && !interface->file_count &&
                        !(task.output_format && task.output_format->is_external)};
  command.settings.bench = 1;
  command.trace_path = NULL;
  if (reads && !hs_check_input_terminal(task.input, command.input_format, self->error))
    return false;
  hs_ends ends;
  bool is_done = hs_ends_open(&ends, &command, &tasks, &task, NULL, self->error) &&
                 survey_ends(self, &ends, task.input ? task.input : "the input");
  hs_ends_close(&ends, false, &(hs_error){0});
  return is_done;
}

// ---- Made-up items ----

// Only the whole program can say what it does where zeros lead it astray.
static bool become_whole(const hs_command_line *command, hs_error *error) {
  const hs_explanation *asked = &command->explanation;
  const hs_arguments *arguments = &command->arguments;
  const char **words = calloc((size_t)asked->word_count + (size_t)arguments->count, sizeof *words);
  if (!words)
    return false;
  int count = 0;
  for (int i = 0; i < asked->word_count; i++)
    words[count++] = asked->words[i];
  for (int i = 1; i < arguments->count; i++)
    if (strncmp(arguments->words[i], HS_WHOLE_FLAG, strlen(HS_WHOLE_FLAG)) != 0)
      words[count++] = arguments->words[i];
  if (asked->word_count > 0)
    execv(words[0], (char *const *)words);
  free(words);
  return hs_fail(error, HS_FAILED, "cannot build the whole program: %s", strerror(errno));
}

static bool survey_stand_ins(explainer *self) {
  const hs_command_line *command = self->command;
  hs_dimensions size = command->size.count ? command->size : hs_usual_size(command->interface);
  if (!begin_report(self, hs_dimensions_elements(size), false))
    return false;
  self->report.asked.scale = hs_scale_at(&self->report, command->size, self->error);
  return self->report.asked.scale ||
         (self->report.outline->is_sketch && become_whole(command, self->error));
}

static bool survey(explainer *self) {
  const hs_command_line *command = self->command;
  const hs_interface *interface = command->interface;
  if (command->operand_count > 0)
    return survey_files(self);
  // A program that names its own inputs may find them.
  if (!command->explanation.is_in_sketch && interface->input.kind == HS_ITEM_VOID &&
      hs_first_input(interface) && survey_files(self))
    return true;
  *self->error = (hs_error){0};
  return survey_stand_ins(self);
}

// ---- The report ----

static bool render(FILE *out, hs_rendering rendering, const hs_answer *answer,
                   const hs_ladder *ladder, double measured) {
  if (rendering == HS_AS_JSON)
    return hs_write_json(out, answer, ladder, measured);
  if (rendering == HS_AS_HTML)
    return hs_write_html(out, answer, ladder, measured);
  if (rendering == HS_AS_DOT)
    hs_write_dot(out, answer);
  else
    hs_write_text(out, answer, ladder, measured);
  return true;
}

static bool deliver(const char *path, const char *text, size_t length, hs_error *error) {
  hs_byte_output output;
  if (!hs_output_open(&output, path, error))
    return false;
  hs_output_write(&output, text, length);
  bool is_written = hs_output_commit(&output, 0, error) != HS_BROKE;
  return hs_output_close(&output, is_written, error) && is_written;
}

static bool write_report(const hs_report *report, const char *path, hs_error *error) {
  hs_answer answer;
  hs_measurement measurement = {0};
  double measured = 0;
  char *text = NULL;
  size_t length = 0;
  FILE *out = open_memstream(&text, &length);
  hs_ladder *ladder = hs_ladder_create(report, report->asked);
  bool is_well = hs_answer_find(&answer, report, report->asked) && ladder && out;
  if (is_well)
    __fsetlocking(out, FSETLOCKING_BYCALLER);
  if (is_well && report->command->settings.stats)
    is_well = hs_measure_start(&measurement, &answer, error) &&
              hs_measure_finish(&measurement, &measured, error);
  is_well =
      is_well && render(out, report->command->explanation.rendering, &answer, ladder, measured);
  is_well &= out && fclose(out) == 0;
  is_well =
      is_well ? deliver(path, text, length, error) : hs_fail(error, HS_FAILED, "out of memory");
  free(text);
  hs_answer_release(&answer);
  hs_ladder_destroy(ladder);
  return is_well;
}

// FileReaders' paths are checked as the program computes them.
static bool spares_inputs(const hs_command_line *command, hs_error *error) {
  const char *platform = command->explanation.platform;
  const char *input = command->operand_count > 0 ? command->operands[0] : "-";
  bool reads = command->interface->input.kind != HS_ITEM_VOID;
  return (!reads || hs_check_report_spares(command, input, error)) &&
         (!platform || hs_check_report_spares(command, platform, error));
}

bool hs_explain(const hs_command_line *command, const hs_runner *runner, hs_error *error) {
  if (!runner->choose)
    return hs_fail(error, HS_MISUSED, "--explain is about compiled code; leave out --interpret");
  const char *path = hs_report_path(command);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
  explainer self = {.command = command, .runner = runner, .error = error};
  bool is_done = spares_inputs(command, error) && survey(&self) && self.has_report;
  hs_rendering rendering = command->explanation.rendering;
  if (is_done && rendering != HS_AS_DOT)
    hs_add_common_scales(&self.report);
  bool is_shown = is_done && rendering == HS_AS_SUITS && !path && !command->settings.stats &&
                  hs_terminal_run(&self.report, error);
  is_done =
      is_shown || (is_done && error->status == HS_OK && write_report(&self.report, path, error));
  if (self.has_report)
    hs_report_release(&self.report);
  return is_done;
}

#include "rt/app/ends.h"

#include "rt/app/clashes.h"
#include "rt/app/progress.h"
#include "rt/app/signals.h"
#include "rt/io/formats.h"
#include "rt/io/sequence.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool set_path(hs_end *end, const char *path, hs_error *error) {
  end->path = path ? strdup(path) : NULL;
  return !path || end->path || hs_fail(error, HS_FAILED, "out of memory");
}

// ---- Inputs ----

static bool open_source(const hs_ends *ends, hs_end *end, const hs_format *format,
                        hs_error *error) {
  hs_source_request request = {.path = end->path,
                               .format = format,
                               .item = &end->file.item,
                               .size = ends->command->size,
                               .interrupt = ends->interrupt};
  end->source = hs_file_source_open(&request, error);
  return end->source != NULL;
}

// A pipe on standard input gets no progress bar, since the program that feeds it may have its own.
const hs_source *hs_end_source(const hs_end *end) {
  if (!end->source)
    return NULL;
  const hs_source *source = &end->source->source;
  return end->path || end->source->decoder.input.is_regular ? hs_progress_follow(source) : source;
}

static hs_ratio rate_of(const hs_ends *ends, const hs_file_source *source) {
  hs_ratio given = ends->command->input_rate;
  return given.numerator || !source ? given : source->decoder.metadata.rate;
}

static bool find_input_rate(void *self, double *rate, hs_error *error) {
  const hs_ends *ends = self;
  const hs_file_source *first = NULL;
  for (const hs_end *end = ends->all; end < ends->all + ends->count; end++) {
    hs_ratio ratio = rate_of(ends, end->source);
    if (ratio.numerator && ratio.denominator) {
      *rate = (double)ratio.numerator / (double)ratio.denominator;
      return true;
    }
    first = first ? first : end->source;
  }
  return hs_fail(error, HS_MISUSED,
                 "the program needs its input's rate, and %s %s; give --input-rate HZ",
                 first ? first->decoder.input.name : "no input", first ? "has none" : "is open");
}

// ---- Outputs ----

static const hs_file_source *origin_of(const hs_ends *ends, const hs_end *end) {
  int input = end->file.origin.input;
  if (input == HS_NO_INPUT)
    return NULL;
  return input == HS_TOP_LEVEL_INPUT ? ends->input->source : ends->further[input].source;
}

// Opening a FIFO waits for its reader, and a signal would not end that wait. So it happens here,
// with a descriptor that keeps the reader from seeing an end until the sink has its own.
static hs_file_sink *open_patiently(const hs_sink_request *request, const hs_stop *interrupt,
                                    hs_error *error) {
  enum { PAUSE_MICROSECONDS = 5000 };
  struct stat status;
  int first = -1;
  while (request->path && stat(request->path, &status) == 0 && S_ISFIFO(status.st_mode) &&
         !hs_is_standard_output(request->path)) {
    first = open(request->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (first >= 0 || errno != ENXIO)
      break;
    if (hs_stop_is_requested(interrupt)) {
      hs_fail(error, HS_FAILED, "interrupted while %s had no reader", request->path);
      return NULL;
    }
    usleep(PAUSE_MICROSECONDS);
  }
  hs_file_sink *sink = hs_file_sink_open(request, error);
  if (first >= 0)
    close(first);
  return sink;
}

// `format` is NULL where it follows the input's.
static bool open_sink(hs_ends *ends, hs_end *end, const hs_format *format, hs_error *error) {
  const hs_file_source *source = origin_of(ends, end);
  hs_origin origin = end->file.origin;
  hs_sink_request request = {.path = end->path,
                             .format = format,
                             .item = &end->file.item,
                             .depth = ends->command->output_depth,
                             .quality = ends->command->quality,
                             .is_all_or_nothing = ends->command->is_all_or_nothing,
                             .is_one_file = end == ends->output && ends->command->folder &&
                                            !hs_is_sequence(ends->input->path)};
  if (!end->path && isatty(STDOUT_FILENO))
    hs_progress_stop();
  if (!format)
    request.format = hs_format_for_pipe(source ? source->decoder.format : NULL, request.item,
                                        origin.output_items > origin.input_items);
  end->sink = open_patiently(&request, ends->interrupt, error);
  if (!end->sink)
    return false;
  char **slot = ends->unfinished;
  while (*slot)
    slot++;
  *slot = strdup(end->sink->encoder.output.temporary);
  return true;
}

static bool reject_unknown_rate(const hs_end *end, const hs_file_source *source, hs_error *error) {
  const char *name = end->sink->encoder.output.name, *format = end->sink->encoder.format->name;
  if (source && end->file.origin.input_items)
    return hs_fail(error, HS_MISUSED,
                   "%s: %s needs a sample rate, and %s has none; give --input-rate HZ or "
                   "--output-rate HZ",
                   name, format, source->decoder.input.name);
  return hs_fail(error, HS_MISUSED, "%s: %s needs a sample rate, and %s; give --output-rate HZ",
                 name, format,
                 source ? "the program's dynamic rates hide it" : "no input leads to this output");
}

static bool begin_sink(const hs_ends *ends, const hs_end *end, hs_error *error) {
  const hs_file_source *source = origin_of(ends, end);
  hs_origin origin = end->file.origin;
  hs_metadata metadata = source ? source->decoder.metadata : (hs_metadata){0};
  metadata.rate = ends->command->output_rate;
  if (!metadata.rate.numerator)
    metadata.rate = hs_ratio_scale(rate_of(ends, source), origin.output_items, origin.input_items);
  // A signal may have come before the input's header did.
  if (end->sink->encoder.format->needs_rate && !metadata.rate.numerator)
    return hs_stop_is_requested(ends->interrupt) || reject_unknown_rate(end, source, error);
  return hs_file_sink_begin(end->sink, &metadata, error);
}

// The job already prints to `stdout`, so it is the descriptor behind that which moves aside.
static bool take_standard_output(hs_ends *ends, hs_byte_output *output, hs_error *error) {
  if (ends->saved_output < 0) {
    ends->saved_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    if (ends->saved_output < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
      return hs_fail(error, HS_FAILED, "cannot write standard output: %s", strerror(errno));
  }
  output->descriptor = ends->saved_output;
  return true;
}

// ---- FileReaders and FileWriters ----

// --input-format and --output-format are theirs where the top level has no use for them.
static const hs_format *format_asked_for(const hs_ends *ends, const hs_end *end) {
  const hs_command_line *command = ends->command;
  if (end->file.is_headerless)
    return &hs_format_raw;
  if (end->file.is_output)
    return ends->tasks->writes ? NULL : command->output_format;
  return ends->tasks->reads ? NULL : command->input_format;
}

static bool name_file(void *self, int index, const char *path, hs_error *error) {
  hs_ends *ends = self;
  hs_end *end = &ends->further[index];
  if (!*path)
    return hs_fail(error, HS_MISUSED, "the path of a File%s is empty",
                   end->file.is_output ? "Writer" : "Reader");
  if (!end->file.is_output && !hs_check_report_spares(ends->command, path, error))
    return false;
  if (!set_path(end, strcmp(path, "-") == 0 ? NULL : path, error))
    return false;
  const hs_format *format = format_asked_for(ends, end);
  return end->file.is_output || (hs_check_input_terminal(end->path, format, error) &&
                                 open_source(ends, end, format, error));
}

static bool check_clashes(const hs_ends *ends, hs_error *error) {
  const hs_command_line *command = ends->command;
  hs_file_use *uses = calloc(2 * (size_t)ends->count, sizeof *uses);
  if (!uses)
    return hs_fail(error, HS_FAILED, "out of memory");
  int count = 0;
  for (const hs_end *end = ends->further; end < ends->all + ends->count; end++) {
    // Under -o, each input's run would write the file anew.
    int times = !end->file.is_output ? 1 : command->settings.bench ? 0 : ends->tasks->count;
    for (int i = 0; i < times && i < 2; i++)
      uses[count++] = (hs_file_use){end->path, end->file.is_output};
  }
  bool is_clear = hs_check_clashes(ends->tasks, command->trace_path, uses, count, error);
  free(uses);
  return is_clear;
}

static bool open_writer(hs_ends *ends, hs_end *end, hs_error *error) {
  const hs_file_source *source = origin_of(ends, end);
  const hs_format *format = format_asked_for(ends, end);
  if (!hs_choose_output_format(end->path, &end->file.item, &format, error))
    return false;
  const hs_format *likely = format || !source ? format : source->decoder.format;
  return hs_check_output_terminal(end->path, likely, error) && open_sink(ends, end, format, error);
}

static bool open_files(void *self, hs_error *error) {
  hs_ends *ends = self;
  hs_end *stop = ends->all + ends->count;
  if (ends->further == stop)
    return true;
  if (!check_clashes(ends, error))
    return false;
  for (hs_end *end = ends->further; end < stop && !ends->command->settings.bench; end++) {
    if (end->file.is_output && !open_writer(ends, end, error))
      return false;
  }
  for (hs_end *end = ends->all; end < stop; end++) {
    hs_byte_output *output = end->sink ? &end->sink->encoder.output : NULL;
    if (output && output->is_standard && end != ends->output &&
        !take_standard_output(ends, output, error))
      return false;
    if (output && !begin_sink(ends, end, error))
      return false;
  }
  return true;
}

static const hs_source *source_at(void *self, int index) {
  return hs_end_source(&((hs_ends *)self)->further[index]);
}

static const hs_sink *sink_at(void *self, int index) {
  hs_file_sink *file = ((hs_ends *)self)->further[index].sink;
  return file ? &file->sink : NULL;
}

// ---- The whole ----

bool hs_ends_open(hs_ends *ends, const hs_command_line *command, const hs_tasks *tasks,
                  const hs_file_pair *task, const hs_stop *interrupt, hs_error *error) {
  const hs_interface *interface = command->interface;
  int count = 2 + interface->file_count;
  *ends = (hs_ends){.files = {ends, name_file, find_input_rate, open_files, source_at, sink_at},
                    .command = command,
                    .tasks = tasks,
                    .interrupt = interrupt,
                    .all = calloc(count, sizeof *ends->all),
                    .unfinished = calloc(count, sizeof *ends->unfinished),
                    .saved_output = -1};
  if (!ends->all || !ends->unfinished)
    return hs_fail(error, HS_FAILED, "out of memory");
  hs_signals_protect(ends->unfinished);
  ends->count = count;
  ends->input = ends->all;
  ends->output = ends->all + 1;
  ends->further = ends->all + 2;
  ends->input->file = (hs_file){.item = interface->input};
  ends->output->file =
      (hs_file){.item = interface->output, .is_output = true, .origin = interface->origin};
  for (int index = 0; index < interface->file_count; index++)
    ends->further[index].file = interface->files[index];

  if (tasks->reads && !(set_path(ends->input, task->input, error) &&
                        open_source(ends, ends->input, command->input_format, error)))
    return false;
  // With further files, the output's rate may be a FileReader's, and so waits for `open_files`.
  return !tasks->writes || (set_path(ends->output, task->output, error) &&
                            open_sink(ends, ends->output, task->output_format, error) &&
                            (interface->file_count || begin_sink(ends, ends->output, error)));
}

static void warn_of_input(const hs_ends *ends, const hs_file_source *source,
                          void (*warn)(const char *message)) {
  bool has_outputs = false, has_written = false, is_static = true;
  for (const hs_end *end = ends->all; end < ends->all + ends->count; end++) {
    if (!end->sink)
      continue;
    has_written |= end->sink->encoder.count > 0 || end->sink->encoder.output.failure;
    if (origin_of(ends, end) == source) {
      has_outputs = true;
      is_static &= end->file.origin.input_items > 0;
    }
  }
  bool is_fruitless = has_outputs && !has_written;
  int64_t count = source->decoder.count;
  char message[1024];
  if (count == 0 && source->has_ended)
    snprintf(message, sizeof message, "%s has no items%s", source->decoder.input.name,
             is_fruitless ? ", so there is no output" : "");
  else if (count > 0 && is_fruitless)
    snprintf(message, sizeof message, "%s has %" PRId64 " item%s, %s", source->decoder.input.name,
             count, count == 1 ? "" : "s",
             is_static ? "too few to give any output" : "and there is no output");
  else
    return;
  warn(message);
}

void hs_ends_warn(const hs_ends *ends, void (*warn)(const char *message)) {
  bool is_cut_short =
      ends->command->settings.iterations == 0 || hs_stop_is_requested(ends->interrupt);
  for (const hs_end *end = ends->all; end < ends->all + ends->count; end++) {
    if (end->source && !is_cut_short)
      warn_of_input(ends, end->source, warn);
    char message[1024];
    if (end->source && end->source->decoder.warning) {
      snprintf(message, sizeof message, "%s: %s", end->source->decoder.input.name,
               end->source->decoder.warning);
      warn(message);
    }
    if (end->sink && end->sink->encoder.warning) {
      snprintf(message, sizeof message, "%s: %s", end->sink->encoder.output.name,
               end->sink->encoder.warning);
      warn(message);
    }
    if (end->sink && end->sink->encoder.clipped) {
      int64_t clipped = end->sink->encoder.clipped;
      snprintf(message, sizeof message, "%s: %" PRId64 " sample%s outside -1 to 1 %s clipped",
               end->sink->encoder.output.name, clipped, clipped == 1 ? "" : "s",
               clipped == 1 ? "was" : "were");
      warn(message);
    }
  }
}

bool hs_ends_close(hs_ends *ends, bool is_complete, hs_error *error) {
  bool is_closed = true;
  for (int i = 0; i < ends->count; i++) {
    is_closed &= hs_file_sink_close(ends->all[i].sink, is_complete, error);
    hs_file_source_close(ends->all[i].source);
    free(ends->all[i].path);
  }
  hs_signals_forget(ends->unfinished);
  for (int i = 0; i < ends->count; i++)
    free(ends->unfinished[i]);
  free(ends->unfinished);
  free(ends->all);
  if (ends->saved_output >= 0) {
    fflush(stdout);
    dup2(ends->saved_output, STDOUT_FILENO);
    close(ends->saved_output);
  }
  return is_closed;
}

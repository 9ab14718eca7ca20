// Each step ends with the ranks agreeing on how it went, so all take the same way through here.
#include "rt/ranks/stream.h"

#include "rt/app/ends.h"
#include "rt/app/report.h"
#include "rt/app/runs.h"
#include "rt/io/sequence.h"
#include "rt/ranks/joint.h"
#include "rt/ranks/range.h"
#include "rt/ranks/sameness.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { WARNING_BYTES = 512 };

typedef struct Stream {
  const hs_venture *venture;
  const hs_team *team;
  const hs_file_pair *task;
  hs_stop stop; // requested when another rank fails
  hs_tasks tasks;
  bool has_ends;
  hs_ends ends;
  hs_stream_range range;
  hs_joint joint;
  const hs_sink *sink; // NULL in a rank with nothing to do
  char *stats;
  size_t stats_bytes;
} Stream;

// Global because neither generated code's call nor a job's `warn` has a context.
static int64_t skipped_items;
static const char *program_name;

int64_t hs_ranks_skipped_items(void) {
  return skipped_items;
}

static void warn(const char *message) {
  hs_report_warning(program_name, message);
}

// ---- Opening ----

// A file that is missing gets the usual message when it is opened.
static bool check_input(const Stream *stream, hs_error *error) {
  const char *path = stream->task->input;
  struct stat status;
  if (stream->team->size == 1)
    return true;
  if (!path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
    hs_fail(error, HS_MISUSED,
            "%d ranks cannot share %s, since each must seek to its own range; name a regular file",
            stream->team->size, path ? path : "standard input");
  return hs_team_agree(stream->team, error) && hs_check_same_input(stream->team, path, error);
}

static bool open_ends(Stream *stream, bool writes, hs_error *error) {
  stream->tasks = stream->venture->tasks;
  stream->tasks.writes = writes;
  stream->has_ends = true;
  return hs_ends_open(&stream->ends, &stream->venture->command, &stream->tasks, stream->task,
                      &stream->stop, error);
}

// An input that is cut off fails here, before any work is done, unless -i may stop short of that.
static int64_t count_items(const Stream *stream, hs_error *error) {
  const hs_command_line *command = &stream->venture->command;
  int64_t iterations = command->settings.iterations;
  hs_source_request request = {.path = stream->task->input,
                               .format = command->input_format,
                               .item = &command->interface->input,
                               .size = command->size};
  hs_file_source *file = hs_file_source_open(&request, error);
  if (!file)
    return 0;
  hs_file_source_skip(file, hs_range_items_to_count(stream->venture->overlap, iterations),
                      iterations < 0 ? error : &(hs_error){0});
  int64_t count = file->decoder.count;
  hs_file_source_close(file);
  return count;
}

// Rank 0 goes first: it counts the input, and its output decides how the others write.
static bool open_all(Stream *stream, hs_error *error) {
  const hs_team *team = stream->team;
  const hs_command_line *command = &stream->venture->command;
  int64_t items = 0;
  if (hs_stop_create(&stream->stop, error) && team->rank == 0 && open_ends(stream, true, error) &&
      team->size > 1)
    items = count_items(stream, error);
  if (!hs_team_agree(team, error))
    return false;
  hs_team_spread(team, &items, sizeof items);
  stream->range = hs_range_of_rank(stream->venture->overlap, items, command->settings.iterations,
                                   team->rank, team->size);
  if (!hs_joint_create(&stream->joint, team, team->rank == 0 ? stream->ends.output->sink : NULL,
                       &command->interface->output,
                       stream->task->output ? stream->task->output : "standard output", error))
    return false;
  if (team->rank < stream->range.busy_ranks &&
      (team->rank == 0 || open_ends(stream, stream->joint.kind != HS_JOINT_RELAYED, error)))
    stream->sink =
        hs_joint_open(&stream->joint, stream->ends.output->sink, stream->range.first, error);
  return hs_team_agree(team, error);
}

// ---- Running ----

static bool reject_shortfall(const Stream *stream, hs_error *error) {
  return hs_fail(error, HS_FAILED, "%s ended early for rank %d; it may have changed during the run",
                 stream->task->input, stream->team->rank);
}

static ssize_t discard(void *cookie, const char *data, size_t bytes) {
  (void)cookie;
  (void)data;
  return (ssize_t)bytes;
}

// Every rank's init prints the same, so only rank 0 is heard.
static bool run_job(Stream *stream, hs_window *window, hs_error *error) {
  const hs_command_line *command = &stream->venture->command;
  FILE *silence = fopencookie(NULL, "w", (cookie_io_functions_t){.write = discard});
  FILE *stats = open_memstream(&stream->stats, &stream->stats_bytes);
  bool is_taken = hs_is_standard_output(stream->task->output);
  hs_job job = {.settings = command->settings,
                .options = command->values,
                .source = &window->source,
                .sink = &window->sink,
                .files = &stream->ends.files,
                .print = stream->team->rank ? silence
                         : is_taken         ? stderr
                                            : stdout,
                .warn = warn};
  job.settings.iterations = stream->range.iterations;
  job.settings.stats = job.settings.stats ? stats : NULL;
  bool has_run = silence && stats ? hs_run_traced(stream->venture->runner, command->trace_path,
                                                  &job, &(hs_job_result){0}, error)
                                  : hs_fail(error, HS_FAILED, "out of memory");
  if (silence)
    fclose(silence);
  if (stats)
    fclose(stats);
  return has_run && hs_flush_standard_output(error);
}

static bool run_range(Stream *stream, hs_error *error) {
  const hs_stream_range *range = &stream->range;
  hs_file_source *file = stream->ends.input->source;
  file->decoder.is_shared = range->busy_ranks > 1;
  if (hs_file_source_skip(file, range->skipped, error) != HS_DONE)
    return reject_shortfall(stream, error);
  skipped_items = range->skipped;
  hs_window window;
  hs_window_open(&window, range, &stream->venture->command.interface->output, &file->source,
                 stream->sink);
  if (!run_job(stream, &window, error))
    return false;
  bool is_whole = range->kept == HS_TO_THE_END ? window.to_drop == 0 : window.to_keep == 0;
  return is_whole || reject_shortfall(stream, error);
}

static bool run_all(Stream *stream, hs_error *error) {
  hs_watch watch;
  hs_watch_begin(&watch, stream->team, &stream->stop);
  if (stream->sink)
    run_range(stream, error);
  hs_watch_end(&watch, error);
  return hs_team_agree(stream->team, error);
}

// ---- Reporting ----

// The ranks take turns.
static void write_stats(const Stream *stream) {
  const hs_team *team = stream->team;
  for (int rank = 0; rank < stream->range.busy_ranks; rank++) {
    if (rank == team->rank && stream->stats_bytes)
      fprintf(stderr, "rank %d of %d, from input item %" PRId64 ":\n%s", rank, team->size,
              stream->range.skipped, stream->stats);
    hs_team_gather(team, "", 1);
  }
}

// Rank 0 speaks for all, and has not itself read what the others may have found damaged.
static void give_warnings(Stream *stream) {
  char own[WARNING_BYTES] = "";
  hs_decoder *decoder = stream->sink ? &stream->ends.input->source->decoder : NULL;
  if (decoder && decoder->warning)
    snprintf(own, sizeof own, "%s", decoder->warning);
  const char *all = hs_team_gather(stream->team, own, sizeof own);
  if (stream->team->rank != 0 || !decoder)
    return;
  for (int rank = 1; rank < stream->team->size && !decoder->warning; rank++)
    decoder->warning = all[rank * sizeof own] ? all + rank * sizeof own : NULL;
  hs_ends_warn(&stream->ends, warn);
}

// ---- The whole ----

bool hs_share_stream(const hs_venture *venture, hs_error *error) {
  program_name = venture->name;
  Stream stream = {.venture = venture,
                   .team = &venture->team,
                   .task = venture->tasks.items,
                   .stop.descriptor = -1};
  bool is_complete = check_input(&stream, error) && open_all(&stream, error) &&
                     run_all(&stream, error) && hs_joint_complete(&stream.joint, error);
  if (is_complete) {
    write_stats(&stream);
    give_warnings(&stream);
  }
  if (stream.has_ends)
    hs_ends_close(&stream.ends, is_complete && stream.team->rank == 0,
                  stream.team->rank == 0 ? error : &(hs_error){0});
  is_complete = hs_team_agree(stream.team, error);
  hs_joint_destroy(&stream.joint);
  hs_stop_destroy(&stream.stop);
  free(stream.stats);
  return is_complete;
}

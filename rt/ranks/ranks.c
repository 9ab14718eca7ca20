// A built program's command line, in a process that a launcher such as mpirun has started.
#include "rt/app/report.h"
#include "rt/app/runs.h"
#include "rt/app/signals.h"
#include "rt/io/formats.h"
#include "rt/main/app.h"
#include "rt/ranks/host.h"
#include "rt/ranks/sameness.h"
#include "rt/ranks/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Open MPI's launcher sets the first. Those that speak PMIx or PMI, as Slurm and MPICH's do, set
// one of the others.
static const char *const LAUNCHERS_MARKS[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                              NULL};

// Global because they are given before main.
static const hs_world *enlisted_world;
static const hs_overlap *enlisted_overlap;

// ---- Lists of files ----

// Each rank does its turn of the files, as a lone process would. Returns the exit status.
static int share_list(hs_venture *venture, const hs_stop *interrupt, hs_error *error) {
  const hs_team *team = &venture->team;
  hs_tasks own = venture->tasks;
  if (!hs_check_same_folder(team, own.items->output, error))
    return HS_FAILED;
  own.count = 0;
  for (int i = team->rank; i < venture->tasks.count; i += team->size) {
    hs_file_pair task = own.items[i];
    own.items[i] = own.items[own.count];
    own.items[own.count++] = task;
  }
  int status = HS_OK;
  if (own.count > 0)
    status =
        hs_run_tasks(venture->name, &venture->command, &own, venture->runner, interrupt, error);
  hs_flush_standard_output(error);
  const int *statuses = hs_team_gather(team, &status, sizeof status);
  for (int rank = 0; rank < team->size; rank++)
    status = statuses[rank] > status ? statuses[rank] : status;
  hs_team_agree(team, error);
  return status != HS_OK && venture->tasks.count > 1 ? HS_FAILED : status;
}

// ---- The whole ----

// Rank 2's trace.json is trace.2.json. Only rank 0 writes to a pipe or a device.
static bool name_trace(hs_venture *venture, char path[PATH_MAX], hs_error *error) {
  const char *given = venture->command.trace_path;
  if (!given || venture->team.rank == 0)
    return true;
  struct stat status;
  if (stat(given, &status) == 0 && !S_ISREG(status.st_mode)) {
    venture->command.trace_path = NULL;
    return true;
  }
  const char *extension = hs_path_extension(given);
  const char *rest = extension ? extension - 1 : given + strlen(given);
  venture->command.trace_path = path;
  return snprintf(path, PATH_MAX, "%.*s.%d%s", (int)(rest - given), given, venture->team.rank,
                  rest) < PATH_MAX ||
         hs_fail(error, HS_MISUSED, "the name of the trace is too long");
}

// Returns the exit status, unless it leaves an error that all ranks have.
static int run_files(hs_venture *venture, hs_error *error) {
  hs_settings *settings = &venture->command.settings;
  char trace_path[PATH_MAX];
  const hs_stop *interrupt = NULL;
  settings->threads = hs_host_share(&venture->team, settings->threads);
  if (name_trace(venture, trace_path, error) &&
      hs_tasks_create(&venture->tasks, &venture->command, error))
    interrupt = hs_signals_catch(error);
  // A rank that drained its pipeline would leave a hole in the output.
  hs_signals_lose_patience(NULL);
  venture->command.is_all_or_nothing = true;
  int status = HS_FAILED;
  if (hs_team_agree(&venture->team, error)) {
    if (venture->command.folder)
      status = share_list(venture, interrupt, error);
    else if (hs_share_stream(venture, error))
      status = HS_OK;
  }
  venture->command.trace_path = NULL;
  return status;
}

static int run_rank(const hs_interface *interface, const hs_runner *runner, int argc, char **argv) {
  hs_venture venture = {
      .name = hs_app_name(interface, argc, argv), .overlap = enlisted_overlap, .runner = runner};
  const hs_command_line *command = &venture.command;
  hs_error error = {0};
  if (!hs_team_join(&venture.team, enlisted_world, &error))
    return hs_report_error(venture.name, &error);
  // A program that this one starts, as --explain does, is no rank.
  for (const char *const *mark = LAUNCHERS_MARKS; *mark; mark++)
    unsetenv(*mark);
  bool is_first = venture.team.rank == 0;
  hs_command_parse(&venture.command, interface, argc, argv, &error);
  bool is_understood = hs_team_agree(&venture.team, &error) &&
                       hs_check_same_command(&venture.team, venture.overlap, command, &error);
  bool is_shared = command->action == HS_RUN_FILES && !command->settings.bench;
  int status = is_understood && is_shared ? run_files(&venture, &error) : HS_OK;
  if (error.status != HS_OK)
    status = is_first ? hs_report_error(venture.name, &error) : (int)error.status;
  else if (is_first && command->settings.bench && venture.team.size > 1)
    hs_report_warning(venture.name, "--bench measures rank 0 alone");
  hs_team_leave(&venture.team);
  hs_tasks_release(&venture.tasks);
  hs_command_release(&venture.command);
  return is_understood && !is_shared && is_first ? hs_app_main(interface, runner, argc, argv)
                                                 : status;
}

void hs_ranks_enlist(const hs_world *world, const hs_overlap *overlap) {
  const char *const *mark = LAUNCHERS_MARKS;
  while (*mark && !getenv(*mark))
    mark++;
  if (!*mark)
    return;
  enlisted_world = world;
  enlisted_overlap = overlap;
  hs_host_unbind();
  hs_app_divert(run_rank);
}

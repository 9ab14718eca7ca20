#include "cli/mpi.h"

#include "lang/graph/head_start.h"
#include "lang/graph/meter.h"
#include "lang/graph/overlap.h"
#include "rt/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define INSTALL_ADVICE "install Open MPI (libopenmpi-dev and openmpi-bin on Debian), or set MPICC"

// ---- The overlap ----

static bool has_finish(const Graph *graph) {
  FOR_EACH(actor, graph->actors)
    if (actor.kind == ACTOR_FILTER && actor.node->stream->finish.function)
      return true;
  return false;
}

// Widens `all` to suit one more alternative, since each rank may choose any. They have the same
// steady state.
static void include(hs_overlap *all, Overlap one) {
  int64_t stale = one.stale_states > all->stale_states ? one.stale_states : all->stale_states;
  int64_t own = count_up(one.least_input, stale - one.stale_states, one.steady_input);
  int64_t others = count_up(all->least_input, stale - all->stale_states, all->steady_input);
  all->steady_input = one.steady_input;
  all->steady_output = one.steady_output;
  all->stale_states = stale;
  all->least_input = own > others ? own : others;
}

static bool prepare_graph(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                          hs_overlap *overlap) {
  Overlap own;
  if (!overlap_find(arena, diagnostics, graph, &own))
    return false;
  include(overlap, own);
  overlap->has_finish |= has_finish(graph);
  head_start_give(arena, graph, "hs_ranks_skipped_items", own.steady_input);
  return true;
}

bool mpi_prepare(Arena *arena, Diagnostics *diagnostics, Alternatives alternatives,
                 hs_overlap *overlap) {
  *overlap = (hs_overlap){0};
  FOR_EACH(alternative, alternatives) {
    if (!prepare_graph(arena, diagnostics, alternative.graph, overlap)) {
      if (alternative_at > 0)
        report_note(diagnostics, alternative.graph->top->stream->location,
                    "that is in the variant '%s'; --variant %s leaves it out", alternative.name,
                    alternatives.items->name);
      return false;
    }
    const Alternative *copy = alternative.for_defaults;
    if (copy && !prepare_graph(arena, diagnostics_create(arena, NULL), copy->graph, overlap))
      alternatives.items[alternative_at].for_defaults = NULL;
  }
  return true;
}

// ---- The MPI that is installed ----

static Words split_at_spaces(Arena *arena, const char *text) {
  static const char SPACES[] = " \t\n";
  Words words = {0};
  for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
    size_t length = strcspn(text, SPACES);
    APPEND(arena, words, arena_string(arena, text, length));
    text += length;
  }
  return words;
}

// Starts a command whose output goes to `descriptor`. Returns an errno value, or 0.
static int start(Words command, int descriptor, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, descriptor, STDOUT_FILENO);
  signal(SIGCHLD, SIG_DFL); // if our parent ignores it, there is no status to wait for
  int cause =
      posix_spawnp(child, command.items[0], &actions, NULL, (char *const *)command.items, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

// The command that MPI's compiler wrapper would run. Open MPI and MPICH both tell it for -show.
static bool ask_wrapper(Arena *arena, Words *shown, hs_error *error) {
  const char *named = getenv("MPICC");
  Words command = split_at_spaces(arena, named ? named : "");
  if (command.count == 0)
    APPEND(arena, command, "mpicc");
  APPEND(arena, command, "-show");
  APPEND(arena, command, NULL);
  int ends[2], status = 0;
  if (pipe2(ends, O_CLOEXEC) != 0)
    return hs_fail(error, HS_FAILED, "cannot create a pipe: %s", strerror(errno));
  pid_t child = 0;
  int cause = start(command, ends[1], &child);
  close(ends[1]);
  const char *text = "";
  char block[4096];
  for (ssize_t count; (count = read(ends[0], block, sizeof block)) > 0;)
    text = arena_format(arena, "%s%.*s", text, (int)count, block);
  close(ends[0]);
  while (!cause && waitpid(child, &status, 0) < 0)
    cause = errno == EINTR ? 0 : errno;
  *shown = split_at_spaces(arena, text);
  return (!cause && status == 0 && shown->count > 0) ||
         hs_fail(error, HS_FAILED, "--mpi needs MPI, and '%s -show' %s%s; " INSTALL_ADVICE,
                 command.items[0], cause ? "cannot run: " : "gives no flags",
                 cause ? strerror(cause) : "");
}

static bool starts_with(const char *word, const char *prefix) {
  return strncmp(word, prefix, strlen(prefix)) == 0;
}

// The wrapper and the header may come in different packages.
static bool check_header(Arena *arena, Words shown, hs_error *error) {
  bool names_folders = false;
  FOR_EACH(word, shown) {
    if (!starts_with(word, "-I"))
      continue;
    names_folders = true;
    if (access(arena_format(arena, "%s/mpi.h", word + 2), R_OK) == 0)
      return true;
  }
  return !names_folders || access("/usr/include/mpi.h", R_OK) == 0 ||
         hs_fail(error, HS_FAILED, "--mpi needs MPI, and its mpi.h is missing; " INSTALL_ADVICE);
}

static bool add_flags(Arena *arena, Toolchain *toolchain, hs_error *error) {
  Words shown = {0};
  if (!ask_wrapper(arena, &shown, error) || !check_header(arena, shown, error))
    return false;
  bool is_past_compiler = false;
  FOR_EACH(word, shown) {
    is_past_compiler |= *word == '-';
    if (starts_with(word, "-I") || starts_with(word, "-D"))
      APPEND(arena, toolchain->command, word);
    else if (is_past_compiler)
      APPEND(arena, toolchain->link_words, word);
  }
  return true;
}

bool mpi_attach(Arena *arena, const hs_overlap *overlap, Toolchain *toolchain, Words *units,
                hs_error *error) {
  Bytes glue = {0};
  if (!add_flags(arena, toolchain, error) ||
      !files_read(arena, arena_format(arena, "%s/mpi.c", toolchain->home), &glue, error))
    return false;
  hs_hash identity = {0};
  FOR_EACH(unit, *units)
    hs_hash_string(&identity, unit);
  APPEND(arena, *units,
         arena_format(arena,
                      "%.*s\n"
                      "const hs_overlap hs_compiled_overlap = {\n"
                      "    .steady_input = %" PRId64 ", .steady_output = %" PRId64 ",\n"
                      "    .stale_states = %" PRId64 ", .least_input = %" PRId64 ",\n"
                      "    .has_finish = %d,\n"
                      "    .identity = {0x%" PRIx64 "u, 0x%" PRIx64 "u}};\n",
                      (int)glue.size, (const char *)glue.data, overlap->steady_input,
                      overlap->steady_output, overlap->stale_states, overlap->least_input,
                      overlap->has_finish, identity.low, identity.high));
  return true;
}

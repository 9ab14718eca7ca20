#include "cli/one_line.h"

#include "cli/compile.h"
#include "rt/app/report.h"
#include "rt/app/tasks.h"
#include "rt/io/probe.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// What a first stage that is generic takes. Its other types follow from its input's.
typedef enum Intake { INTAKE_SETTLED, INTAKE_PIXELS, INTAKE_ANY } Intake;

typedef struct Line {
  Arena *arena;
  Request request;
  Chain chain;
  Intake intake;
  hs_command_line command; // the program's arguments
  hs_error error;
} Line;

// ---- The first stage ----

static bool is_generic(const AstStream *stream, const AstType *type) {
  FOR_EACH(generic, stream->generics) {
    if (type->kind == AST_NAMED && strcmp(generic.text, type->name) == 0)
      return true;
  }
  return false;
}

static Intake intake_of(const AstStream *stream, Stage stage) {
  const AstType *input = stream->input;
  if (!input || stage.type_count >= stream->generics.count)
    return INTAKE_SETTLED;
  if (!is_generic(stream, input->kind == AST_ARRAY ? input->array.element : input))
    return INTAKE_SETTLED;
  return input->kind == AST_ARRAY && input->array.sizes.count == 2 ? INTAKE_PIXELS : INTAKE_ANY;
}

static const char *first_name(const Line *line) {
  return line->chain.tokens.items[line->chain.stages.items[0].name].text;
}

// A name that is unknown is left for the checker to report.
static bool find_intake(Line *line, Diagnostics *diagnostics) {
  Catalogue found;
  if (!catalogue_load(line->arena, diagnostics, &line->request.sources, first_name(line), &found))
    return false;
  if (found.count)
    line->intake = intake_of(found.items[0].stream, line->chain.stages.items[0]);
  return true;
}

static int compile_for(const Line *line, const char *type) {
  return compile_request(line->arena, &line->request, &line->chain, type);
}

// Where there is no file to ask.
static const char *usual_type(const Line *line) {
  return line->intake == INTAKE_SETTLED  ? NULL
         : line->intake == INTAKE_PIXELS ? "uchar3[][]"
                                         : "float";
}

// ---- The type of an input ----

// `path` is NULL for standard input. Returns NULL after a failure.
static const char *type_of_input(const Line *line, const char *path, hs_error *error) {
  const hs_command_line *command = &line->command;
  hs_probe probe;
  if (!hs_check_input_terminal(path, command->input_format, error) ||
      !hs_probe_input(path, command->input_format, command->size, &probe, error))
    return NULL;
  bool is_image = probe.is_image || line->intake == INTAKE_PIXELS;
  return arena_format(line->arena, "%s%s", probe.element, is_image ? "[][]" : "");
}

static int run_one(Line *line) {
  const char *operand = line->command.operands[0];
  const char *path = operand && strcmp(operand, "-") != 0 ? operand : NULL;
  const char *type = type_of_input(line, path, &line->error);
  return type ? compile_for(line, type) : hs_report_error(HSC_NAME, &line->error);
}

// ---- -o DIR: a program for each type among the inputs ----

typedef struct Group {
  const char *type;
  Words inputs; // in the order given
} Group;

typedef LIST(Group) Groups;

static void join_group(Arena *arena, Groups *groups, const char *type, const char *input) {
  int index = 0;
  while (index < groups->count && strcmp(groups->items[index].type, type) != 0)
    index++;
  if (index == groups->count)
    APPEND(arena, *groups, (Group){.type = type});
  APPEND(arena, groups->items[index].inputs, input);
}

// Returns false if some input was reported and left out.
static bool sort_inputs(Line *line, Groups *groups) {
  bool is_whole = true;
  for (const char **input = line->command.operands; *input; input++) {
    hs_error error = {0};
    const char *type = type_of_input(line, *input, &error);
    if (type)
      join_group(line->arena, groups, type, *input);
    else
      hs_report_error(HSC_NAME, &error);
    is_whole &= type != NULL;
  }
  return is_whole;
}

// Leaves the program only this group's inputs.
static int compile_for_group(Line *line, Group group) {
  Request *request = &line->request;
  const char **operand = line->command.operands;
  int kept = 0, taken = 0;
  for (char **word = request->program_argv; *word; word++) {
    bool is_operand = *word == *operand;
    bool is_member = taken < group.inputs.count && *word == group.inputs.items[taken];
    operand += is_operand;
    taken += is_member;
    if (is_member || !is_operand)
      request->program_argv[kept++] = *word;
  }
  request->program_argv[kept] = NULL;
  request->program_argc = kept;
  return compile_for(line, group.type);
}

// Passes signals on to the child, and notes in `*ending` that one came. Returns its wait status.
static int supervise(pid_t child, const sigset_t *awaited, int *ending) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    int number = sigwaitinfo(awaited, NULL);
    if (number > 0 && number != SIGCHLD) {
      *ending = number;
      kill(child, number);
    }
  }
  return status;
}

static sigset_t signals_to_await(void) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGINT);
  sigaddset(&awaited, SIGTERM);
  struct sigaction hangup;
  if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    sigaddset(&awaited, SIGHUP);
  return awaited;
}

static int report_groups_left(Line *line, Groups groups, int first) {
  int left = 0;
  for (int i = first; i < groups.count; i++)
    left += groups.items[i].inputs.count;
  hs_fail(&line->error, HS_FAILED, "interrupted with %d of %d files left, from %s", left,
          line->command.operand_count, groups.items[first].inputs.items[0]);
  return hs_report_error(HSC_NAME, &line->error);
}

static int run_groups(Line *line, Groups groups, int status) {
  sigset_t awaited = signals_to_await(), usual;
  signal(SIGCHLD, SIG_DFL);
  pthread_sigmask(SIG_BLOCK, &awaited, &usual);
  int ending = 0;
  for (int i = 0; i < groups.count && status != HS_MISUSED; i++) {
    if (ending)
      return report_groups_left(line, groups, i);
    pid_t child = fork();
    if (child == 0) {
      pthread_sigmask(SIG_SETMASK, &usual, NULL);
      _exit(compile_for_group(line, groups.items[i]));
    }
    int outcome = child > 0 ? supervise(child, &awaited, &ending) : 0;
    if (child < 0 || WIFSIGNALED(outcome)) {
      hs_fail(&line->error, HS_FAILED, "the run on the files of type %s ended early: %s",
              groups.items[i].type, child < 0 ? strerror(errno) : strsignal(WTERMSIG(outcome)));
      return hs_report_error(HSC_NAME, &line->error);
    }
    status = WEXITSTATUS(outcome) > status ? WEXITSTATUS(outcome) : status;
  }
  return status;
}

static int run_many(Line *line) {
  if (!hs_tasks_check_folder(&line->command, &line->error))
    return hs_report_error(HSC_NAME, &line->error);
  Groups groups = {0};
  bool is_whole = sort_inputs(line, &groups);
  if (is_whole && groups.count == 1)
    return compile_for(line, groups.items[0].type);
  return run_groups(line, groups, is_whole ? HS_OK : HS_FAILED);
}

// ---- The whole ----

static int run(Line *line) {
  static const hs_interface BARE = {.name = CHAIN_NAME};
  if (!hs_command_parse(&line->command, &BARE, line->request.program_argc,
                        line->request.program_argv, &line->error))
    return hs_report_error(HSC_NAME, &line->error);
  if (line->command.action == HS_EXPLAIN && line->command.operand_count > 0)
    return run_one(line);
  if (line->command.action != HS_RUN_FILES)
    return compile_for(line, usual_type(line));
  return line->command.folder ? run_many(line) : run_one(line);
}

int one_line_perform(Arena *arena, const Request *request) {
  Line line = {.arena = arena, .request = *request};
  Diagnostics *diagnostics = diagnostics_create(arena, stderr);
  if (!chain_parse(arena, diagnostics, request->pipeline, &line.chain) ||
      !find_intake(&line, diagnostics))
    return HS_FAILED;
  if (line.intake == INTAKE_SETTLED || !request->program_argv)
    return compile_for(&line, usual_type(&line));
  int status = run(&line);
  hs_command_release(&line.command);
  return status;
}

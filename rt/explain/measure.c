#include "rt/explain/measure.h"

#include "rt/app/stand_ins.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_FLAG_WORDS = 16 };

static const double measuring_seconds = 0.5;
static const char answer_key[] = "seconds=";

// The child has a process group of its own, so that a C compiler under it can be ended too.
static int spawn(char *const *words, int output, pid_t *child) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int cause =
      !words[0] ? ENOENT : posix_spawn(child, words[0], &actions, &attributes, words, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

bool hs_measure_start(hs_measurement *measurement, const hs_answer *answer, hs_error *error) {
  const hs_report *report = answer->report;
  const hs_explanation *asked = &report->command->explanation;
  if (asked->platform)
    return hs_fail(error, HS_FAILED, "another machine cannot be measured from here");
  hs_phrase flags = hs_say("--time --size %s %s", hs_size_phrase(answer->query.scale->size).text,
                           hs_flags_phrase(answer, false).text);
  if (report->variant && !report->command->settings.variant)
    hs_say_more(&flags, " --variant %s", report->variant);
  if (report->has_assumed_rate ||
      (report->outline->is_sketch && report->command->input_rate.numerator))
    hs_say_more(&flags, " --input-rate %.6f", report->input_rate);
  const char **words = calloc((size_t)asked->word_count + MOST_FLAG_WORDS + 2, sizeof *words);
  int pipes[2];
  if (!words || pipe2(pipes, O_CLOEXEC) != 0) {
    free(words);
    return hs_fail(error, HS_FAILED, "cannot measure: %s", strerror(errno));
  }
  int count = 0;
  if (!asked->is_in_sketch)
    words[count++] = "/proc/self/exe";
  for (int i = 0; i < asked->word_count; i++)
    words[count++] = asked->words[i];
  // A parameter of the program may hide a flag's short name.
  hs_phrase own[MOST_FLAG_WORDS];
  char *rest = NULL, *word = strtok_r(flags.text, " ", &rest);
  for (int i = 0; word && i < MOST_FLAG_WORDS; i++, word = strtok_r(NULL, " ", &rest)) {
    own[i] = *word == '-' ? hs_say("--hs-%s", word + 2) : hs_say("%s", word);
    words[count++] = own[i].text;
  }
  *measurement = (hs_measurement){.descriptor = pipes[0],
                                  .items = (double)answer->query.scale->survey.lap_items};
  int cause = spawn((char *const *)words, pipes[1], &measurement->child);
  free(words);
  close(pipes[1]);
  if (!cause)
    return true;
  close(pipes[0]);
  measurement->child = 0;
  return hs_fail(error, HS_FAILED, "cannot start the program: %s", strerror(cause));
}

bool hs_measure_is_ready(const hs_measurement *measurement) {
  struct pollfd state = {.fd = measurement->descriptor};
  return measurement->child && poll(&state, 1, 0) == 1;
}

static void reap(hs_measurement *measurement) {
  close(measurement->descriptor);
  while (waitpid(measurement->child, NULL, 0) < 0 && errno == EINTR)
    continue;
  measurement->child = 0;
}

bool hs_measure_finish(hs_measurement *measurement, double *seconds, hs_error *error) {
  FILE *stream = fdopen(dup(measurement->descriptor), "r");
  hs_phrase line = {0}, last = hs_say("the program ended early");
  *seconds = 0;
  while (stream && fgets(line.text, sizeof line.text, stream)) {
    line.text[strcspn(line.text, "\n")] = '\0';
    if (strncmp(line.text, answer_key, strlen(answer_key)) == 0)
      *seconds = strtod(line.text + strlen(answer_key), NULL) * measurement->items;
    else if (strstr(line.text, "error: "))
      last = hs_say("%s", strstr(line.text, "error: ") + strlen("error: "));
  }
  if (stream)
    fclose(stream);
  reap(measurement);
  return *seconds > 0 || hs_fail(error, HS_FAILED, "cannot measure: %s", last.text);
}

void hs_measure_cancel(hs_measurement *measurement) {
  if (!measurement->child)
    return;
  kill(-measurement->child, SIGTERM);
  reap(measurement);
}

bool hs_measure_serve(const hs_command_line *command, const hs_runner *runner, hs_error *error) {
  hs_dimensions size = command->size.count ? command->size : hs_usual_size(command->interface);
  hs_stand_ins stand_ins;
  hs_job job;
  hs_job_result result = {0};
  bool has_run = hs_stand_ins_create(&stand_ins, command, &size, false, &job, error);
  job.settings = command->settings;
  job.settings.bench = 1;
  job.settings.probe_seconds = measuring_seconds;
  has_run = has_run && runner->run(runner->self, &job, &result, error);
  hs_stand_ins_release(&stand_ins);
  if (has_run)
    printf("%s%.6g\n", answer_key, result.seconds / (double)hs_larger(result.items_read, 1));
  return has_run;
}

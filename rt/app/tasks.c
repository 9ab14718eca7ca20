#include "rt/app/tasks.h"

#include "rt/app/clashes.h"
#include "rt/app/suggest.h"
#include "rt/io/formats.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *path_of(const char *operand) {
  return operand && strcmp(operand, "-") != 0 ? operand : NULL;
}

static bool allocate_tasks(hs_tasks *tasks, int count, hs_error *error) {
  tasks->items = calloc(count, sizeof *tasks->items);
  tasks->count = tasks->items ? count : 0;
  if (!tasks->items)
    hs_fail(error, HS_FAILED, "out of memory");
  return tasks->items != NULL;
}

// ---- INPUT OUTPUT ----

static bool list_one(hs_tasks *tasks, const hs_command_line *command, hs_error *error) {
  const char *const *operands = command->operands;
  int count = command->operand_count;
  bool has_output = command->interface->output.kind != HS_ITEM_VOID;
  // With nothing to read, OUTPUT may come first, or after a "-" for the input.
  int output_at = tasks->reads || (count > 1 && !path_of(operands[0])) ? 1 : 0;
  int allowed = output_at + has_output;
  if (count > allowed)
    return hs_fail(error, HS_MISUSED, "unexpected argument '%s'; %s", operands[allowed],
                   tasks->reads && has_output ? "for several inputs, give -o DIR"
                   : tasks->reads             ? "this program writes no file"
                   : has_output               ? "this program reads no file"
                                              : "this program takes no file here (see --help)");
  if (!allocate_tasks(tasks, 1, error))
    return false;
  hs_file_pair *task = tasks->items;
  task->input = tasks->reads ? path_of(operands[0]) : NULL;
  const char *output = tasks->writes && count > output_at ? path_of(operands[output_at]) : NULL;
  task->output = output ? strdup(output) : NULL;
  return !output || task->output || hs_fail(error, HS_FAILED, "out of memory");
}

// ---- -o DIR INPUT... ----

// The input's name, with the extension of --output-format if that was given.
static char *name_in_folder(const hs_command_line *command, const char *input) {
  const char *slash = strrchr(input, '/'), *name = slash ? slash + 1 : input;
  const char *folder = command->folder, *extension = hs_path_extension(input);
  const hs_format *format = command->output_format;
  size_t length = format && extension ? (size_t)(extension - 1 - name) : strlen(name);
  char *path = NULL;
  if (asprintf(&path, "%s%s%.*s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
               (int)length, name, format ? "." : "", format ? format->extensions[0] : "") < 0)
    return NULL;
  return path;
}

static bool check_folder(const hs_tasks *tasks, const hs_command_line *command, hs_error *error) {
  if (command->settings.bench)
    return hs_fail(error, HS_MISUSED, "--bench takes one input and writes nothing; leave out -o");
  if (!tasks->reads || !tasks->writes)
    return hs_fail(error, HS_MISUSED, "-o DIR needs a program that both reads and writes files");
  if (command->operand_count == 0)
    return hs_fail(error, HS_MISUSED, "-o DIR needs input files after it");
  if (command->trace_path && command->operand_count > 1)
    return hs_fail(error, HS_MISUSED, "--trace records one stream; give one input");
  struct stat status;
  if (stat(command->folder, &status) == 0 ? !S_ISDIR(status.st_mode)
                                          : hs_format_of_path(command->folder) != NULL)
    return hs_fail(error, HS_MISUSED,
                   "-o names a directory, and %s is not one; for one file, give INPUT OUTPUT",
                   command->folder);
  return true;
}

static bool list_many(hs_tasks *tasks, const hs_command_line *command, hs_error *error) {
  if (!check_folder(tasks, command, error) || !allocate_tasks(tasks, command->operand_count, error))
    return false;
  for (int i = 0; i < tasks->count; i++) {
    hs_file_pair *task = &tasks->items[i];
    task->input = path_of(command->operands[i]);
    if (!task->input)
      return hs_fail(error, HS_MISUSED, "-o DIR needs named files, not standard input");
    task->output = name_in_folder(command, task->input);
    if (!task->output)
      return hs_fail(error, HS_FAILED, "out of memory");
  }
  return true;
}

static bool make_folder(const char *folder, hs_error *error) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/", folder);
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    if (mkdir(path, 0777) != 0 && errno != EEXIST)
      return hs_fail(error, HS_FAILED, "cannot create the directory %s: %s", path, strerror(errno));
    *slash = '/';
  }
  return true;
}

// ---- Checks ----

static bool reject_extension(const char *path, const char *extension, hs_error *error) {
  hs_suggestion suggestion = {.typed = extension, .length = strlen(extension)};
  for (const hs_format *const *format = hs_formats; *format; format++) {
    if (!(*format)->advice)
      hs_suggestion_consider(&suggestion, (*format)->extensions[0]);
  }
  return hs_fail(
      error, HS_MISUSED,
      "%s: unknown format '%s' (use png, jpg, pgm, ppm, pam, pfm, y4m, mp4, npy, raw or yuv, or "
      "give --output-format)%s",
      path, extension, hs_suggestion_text(&suggestion));
}

bool hs_choose_output_format(const char *path, const hs_item_type *item, const hs_format **format,
                             hs_error *error) {
  const char *name = path ? path : "standard output";
  if (!*format)
    *format = hs_format_of_path(path);
  // The input's format might ask for a rate, or warn of clipping, for data that nobody keeps.
  if (!*format && strcmp(name, "/dev/null") == 0)
    *format = &hs_format_raw;
  if (*format)
    return hs_format_check_output(*format, item, name, error);
  const char *extension = path ? hs_path_extension(path) : NULL;
  struct stat status;
  if (!extension || (stat(name, &status) == 0 && !S_ISREG(status.st_mode)))
    return true;
  // Headerless numbers go by many names: .bin, .dat, .f32, .pcm.
  *format = &hs_format_raw;
  return !hs_item_is_image(item) || reject_extension(name, extension, error);
}

static bool is_terminal(const char *path, int standard) {
  struct stat status;
  if (!path)
    return isatty(standard);
  if (stat(path, &status) != 0 || !S_ISCHR(status.st_mode))
    return false;
  int descriptor = open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0)
    return false;
  bool answer = isatty(descriptor);
  close(descriptor);
  return answer;
}

bool hs_check_input_terminal(const char *path, const hs_format *format, hs_error *error) {
  if (path || (format && format->is_text) || !isatty(STDIN_FILENO))
    return true;
  return hs_fail(error, HS_MISUSED,
                 "binary data is not read from a terminal; name an input file, or use a pipe "
                 "(see --help)");
}

bool hs_check_output_terminal(const char *path, const hs_format *format, hs_error *error) {
  if ((format && format->is_text) || !is_terminal(path, STDOUT_FILENO))
    return true;
  return hs_fail(error, HS_MISUSED,
                 "binary data is not written to a terminal; name an output file, or use a pipe "
                 "(see --help)");
}

static bool check_output(hs_file_pair *task, const hs_command_line *command, hs_error *error) {
  const hs_item_type *item = &command->interface->output;
  task->output_format = command->output_format;
  // Under -o a name is the input's, so a fault in it concerns that file alone and is found later.
  if (command->folder && !command->output_format)
    task->output_format = hs_format_of_path(task->output);
  else if (!hs_choose_output_format(task->output, item, &task->output_format, error))
    return false;
  const hs_format *input =
      command->input_format ? command->input_format : hs_format_of_path(task->input);
  return hs_check_output_terminal(
      task->output,
      task->output_format ? task->output_format : hs_format_for_pipe(input, item, false), error);
}

static bool check_items(const hs_interface *interface, hs_error *error) {
  for (int i = -2; i < interface->file_count; i++) {
    const hs_item_type *item = i == -2   ? &interface->input
                               : i == -1 ? &interface->output
                                         : &interface->files[i].item;
    if (item->kind != HS_ITEM_VOID &&
        !hs_format_check(&hs_format_raw, item, interface->name, HS_FAILED, error))
      return false;
  }
  return true;
}

bool hs_tasks_create(hs_tasks *tasks, const hs_command_line *command, hs_error *error) {
  const hs_interface *interface = command->interface;
  *tasks = (hs_tasks){.reads = interface->input.kind != HS_ITEM_VOID,
                      .writes = interface->output.kind != HS_ITEM_VOID && !command->settings.bench};
  if (!check_items(interface, error) ||
      !(command->folder ? list_many(tasks, command, error) : list_one(tasks, command, error)))
    return false;
  for (hs_file_pair *task = tasks->items; task < tasks->items + tasks->count; task++) {
    if ((tasks->writes && !check_output(task, command, error)) ||
        (tasks->reads && !hs_check_input_terminal(task->input, command->input_format, error)))
      return false;
  }
  return hs_check_clashes(tasks, command->trace_path, NULL, 0, error) &&
         (!command->folder || make_folder(command->folder, error));
}

bool hs_tasks_check_folder(const hs_command_line *command, hs_error *error) {
  hs_tasks tasks = {.reads = true, .writes = true};
  bool is_clear = list_many(&tasks, command, error) &&
                  hs_check_clashes(&tasks, command->trace_path, NULL, 0, error);
  hs_tasks_release(&tasks);
  return is_clear;
}

void hs_tasks_release(hs_tasks *tasks) {
  for (int i = 0; i < tasks->count; i++)
    free(tasks->items[i].output);
  free(tasks->items);
}

#include "rt/io/ffmpeg.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_PREFIX "file:/dev/fd/"

// ---- Arguments ----

void hs_ffmpeg_prepare(hs_ffmpeg *run, const char *level) {
  hs_ffmpeg_release(run);
  hs_ffmpeg_add(run, HS_TEXTS("ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-y"));
  hs_ffmpeg_set(run, "-v", "repeat+level+%s", level);
}

void hs_ffmpeg_add(hs_ffmpeg *run, const char *const *arguments) {
  for (; arguments && *arguments; arguments++) {
    assert(run->argument_count + 1 < HS_FFMPEG_MAX_ARGUMENTS);
    run->arguments[run->argument_count++] = *arguments;
  }
}

void hs_ffmpeg_set(hs_ffmpeg *run, const char *option, const char *format, ...) {
  char *text = run->texts + run->text_bytes;
  va_list values;
  va_start(values, format);
  run->text_bytes += vsnprintf(text, sizeof run->texts - run->text_bytes, format, values) + 1;
  va_end(values);
  assert(run->text_bytes < sizeof run->texts);
  hs_ffmpeg_add(run, HS_TEXTS(option, text));
}

void hs_ffmpeg_keep_frames(hs_ffmpeg *run, bool is_old) {
  hs_ffmpeg_add(run, HS_TEXTS(is_old ? "-vsync" : "-fps_mode", "passthrough"));
}

static void add_file(hs_ffmpeg *run, const char *before, int descriptor) {
  assert(run->file_count < HS_FFMPEG_MAX_FILES);
  run->files[run->file_count++] = descriptor;
  hs_ffmpeg_set(run, before, FILE_PREFIX "%d", descriptor);
}

void hs_ffmpeg_add_input(hs_ffmpeg *run, int descriptor) {
  hs_ffmpeg_add(run, HS_TEXTS("-protocol_whitelist", "file")); // a playlist may name URLs
  add_file(run, "-i", descriptor);
}

void hs_ffmpeg_add_output(hs_ffmpeg *run, const char *muxer, int descriptor) {
  hs_ffmpeg_add(run, HS_TEXTS("-f"));
  add_file(run, muxer, descriptor);
}

// ---- The process ----

static void connect_stream(posix_spawn_file_actions_t *actions, int descriptor, int standard) {
  if (descriptor < 0)
    posix_spawn_file_actions_addopen(actions, standard, "/dev/null", O_RDWR, 0);
  else
    posix_spawn_file_actions_adddup2(actions, descriptor, standard);
}

// The environment may ask for colours, which would hide the tags in the log. Free the list alone.
static char **environment_without_colour(void) {
  size_t count = 0;
  while (environ && environ[count])
    count++;
  char **list = calloc(count + 2, sizeof *list);
  if (!list)
    return NULL;
  list[0] = "AV_LOG_FORCE_NOCOLOR=1";
  for (size_t i = 0; i < count; i++)
    list[i + 1] = environ[i];
  return list;
}

// Returns an errno value, or 0.
static int spawn(hs_ffmpeg *run, int input, int output) {
  char **environment = environment_without_colour();
  if (!environment)
    return ENOMEM;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  connect_stream(&actions, input, STDIN_FILENO);
  connect_stream(&actions, output, STDOUT_FILENO);
  connect_stream(&actions, run->log, STDERR_FILENO);
  for (int i = 0; i < run->file_count; i++) // this clears close-on-exec
    posix_spawn_file_actions_adddup2(&actions, run->files[i], run->files[i]);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  int cause = posix_spawnp(&run->process, "ffmpeg", &actions, &attributes,
                           (char *const *)run->arguments, environment);
  free(environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

static bool fail_to_start(int cause, const char *name, hs_error *error) {
  if (cause == ENOENT)
    return hs_fail(error, HS_FAILED,
                   "%s needs the ffmpeg program, which is not installed or not in PATH", name);
  return hs_fail(error, HS_FAILED, "%s needs the ffmpeg program, which did not start: %s", name,
                 strerror(cause));
}

static bool start(hs_ffmpeg *run, int input, int output, const char *name, hs_error *error) {
  run->feed = -1;
  run->log = memfd_create("ffmpeg", MFD_CLOEXEC);
  if (run->log < 0)
    return fail_to_start(errno, name, error);
  int cause = spawn(run, input, output);
  if (!cause)
    return true;
  run->process = 0;
  close(run->log);
  return fail_to_start(cause, name, error);
}

bool hs_ffmpeg_start(hs_ffmpeg *run, const char *name, hs_error *error) {
  return start(run, -1, -1, name, error);
}

bool hs_ffmpeg_start_decoding(hs_ffmpeg *run, const hs_byte_input *owner, hs_byte_input *input,
                              hs_error *error) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return fail_to_start(errno, owner->name, error);
  hs_enlarge_pipe(ends[0]);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  bool has_started = hs_input_adopt(input, ends[0], owner->name, &owner->cancel, error) &&
                     start(run, -1, ends[1], owner->name, error);
  close(ends[1]);
  if (!has_started)
    hs_input_close(input);
  return has_started;
}

// A socket, unlike a pipe, can be written without SIGPIPE, which would end the run as if all were
// well.
bool hs_ffmpeg_start_encoding(hs_ffmpeg *run, const char *name, hs_error *error) {
  int ends[2], buffer_bytes = 4 << 20;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return fail_to_start(errno, name, error);
  setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
  bool has_started = start(run, ends[0], -1, name, error);
  close(ends[0]);
  if (has_started)
    run->feed = ends[1];
  else
    close(ends[1]);
  return has_started;
}

bool hs_ffmpeg_feed(hs_ffmpeg *run, const void *data, size_t bytes) {
  for (size_t done = 0; run->process && done < bytes;) {
    ssize_t count = send(run->feed, (const char *)data + done, bytes - done, MSG_NOSIGNAL);
    if (count >= 0)
      done += (size_t)count;
    else if (errno != EINTR)
      hs_ffmpeg_wait(run);
  }
  return run->process != 0;
}

// Keeps the end of a long log.
static char *read_log(int log) {
  enum { MOST_BYTES = 1 << 20 };
  off_t end = lseek(log, 0, SEEK_END), start = end > MOST_BYTES ? end - MOST_BYTES : 0;
  char *text = end < 0 ? NULL : calloc(1, (size_t)(end - start) + 1);
  if (text && pread(log, text, (size_t)(end - start), start) < 0)
    text[0] = '\0';
  return text;
}

bool hs_ffmpeg_wait(hs_ffmpeg *run) {
  if (run->process) {
    if (run->feed >= 0)
      close(run->feed);
    while (waitpid(run->process, &run->status, 0) < 0 && errno == EINTR) {
    }
    run->process = 0;
    run->messages = read_log(run->log);
    close(run->log);
  }
  // Before version 6, a disk that fills at the very end does not change ffmpeg's status.
  return run->status == 0 && !hs_ffmpeg_said(run, "] Error writing trailer") &&
         !hs_ffmpeg_said(run, "] Error closing file");
}

void hs_ffmpeg_release(hs_ffmpeg *run) {
  if (run->process)
    kill(run->process, SIGKILL);
  hs_ffmpeg_wait(run);
  free(run->messages);
  *run = (hs_ffmpeg){0};
}

// ---- Its messages ----

bool hs_ffmpeg_said(const hs_ffmpeg *run, const char *text) {
  return run->messages && strstr(run->messages, text);
}

bool hs_ffmpeg_is_old(const hs_ffmpeg *run) {
  return hs_ffmpeg_said(run, "Unrecognized option 'fps_mode'");
}

bool hs_text_starts(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

// Returns a line's words, or NULL if it is not an error.
static const char *error_in(const char *line, const char *end) {
  while (*line == '[') {
    const char *close = memmem(line, (size_t)(end - line), "] ", 2);
    if (!close)
      break;
    if (hs_text_starts(line, "[info]") || hs_text_starts(line, "[warning]"))
      return NULL;
    line = close + 2;
  }
  if (hs_text_starts(line, FILE_PREFIX)) {
    line += strlen(FILE_PREFIX);
    line += strspn(line, "0123456789: ");
  }
  // Recent versions put this between the cause and their last line.
  if (hs_text_starts(line, "Error opening input file ") ||
      hs_text_starts(line, "Error opening output file "))
    return NULL;
  return line < end ? line : NULL;
}

// Copies the last errors without their tags, or returns false. The very last line is often a
// general one, after the one that has the cause.
static bool last_errors(const hs_ffmpeg *run, char *text, size_t bytes) {
  const char *earlier = "", *last = "";
  for (const char *line = run->messages; line && *line;) {
    const char *end = strchrnul(line, '\n'), *words = error_in(line, end);
    if (words) {
      earlier = last;
      last = words;
    }
    line = end + (*end != '\0');
  }
  snprintf(text, bytes, "%.*s%s%.*s", (int)strcspn(earlier, "\n"), earlier, *earlier ? "; " : "",
           (int)strcspn(last, "\n"), last);
  return *last;
}

bool hs_ffmpeg_fail(const hs_ffmpeg *run, const char *act, const char *name, hs_error *error) {
  char cause[600];
  if (WIFSIGNALED(run->status))
    snprintf(cause, sizeof cause, "it ended on signal %d", WTERMSIG(run->status));
  else if (!last_errors(run, cause, sizeof cause))
    snprintf(cause, sizeof cause, "it ended early, with status %d", WEXITSTATUS(run->status));
  return hs_fail(error, HS_FAILED, "ffmpeg could not %s %s: %s", act, name, cause);
}

// ---- Inputs ----

static bool copy_input(hs_byte_input *input, int file, hs_error *error) {
  hs_byte_output copy;
  hs_output_open_nothing(&copy, "a temporary copy of the input");
  copy.descriptor = file;
  while (!copy.failure && hs_input_peek(input, HS_INPUT_BUFFER_BYTES / 2)) {
    hs_output_write(&copy, input->buffer + input->begin, input->end - input->begin);
    input->begin = input->end;
  }
  return hs_output_commit(&copy, 0, error) == HS_DONE && hs_input_ended(input, error) == HS_ENDED &&
         !hs_input_is_stopped(input);
}

int hs_ffmpeg_open_source(hs_byte_input *input, hs_error *error) {
  if (input->is_regular && hs_input_offset(input) == 0) {
    int file = fcntl(input->descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (file < 0)
      hs_fail(error, HS_FAILED, "cannot open %s: %s", input->name, strerror(errno));
    return file;
  }
  int file = hs_open_scratch(NULL, input->name, error);
  if (file < 0 || copy_input(input, file, error))
    return file;
  close(file);
  return -1;
}

hs_outcome hs_ffmpeg_end_decoding(hs_ffmpeg *run, hs_decoder *decoder,
                                  char warning[HS_FFMPEG_WARNING_BYTES], hs_error *error) {
  if (hs_input_is_stopped(&decoder->input))
    return HS_ENDED;
  if (!hs_ffmpeg_wait(run)) {
    hs_ffmpeg_fail(run, "read", decoder->input.name, error);
    return HS_BROKE;
  }
  // ffmpeg itself counts a file that is cut off as a success.
  if (hs_ffmpeg_said(run, "partial file") || hs_ffmpeg_said(run, "ended prematurely") ||
      hs_ffmpeg_said(run, "Packet corrupt")) {
    hs_fail(error, HS_FAILED, "%s is cut off or damaged: ffmpeg could read only part of it",
            decoder->input.name);
    return HS_BROKE;
  }
  int length = snprintf(warning, HS_FFMPEG_WARNING_BYTES, "it may be damaged; ffmpeg said: ");
  if (last_errors(run, warning + length, HS_FFMPEG_WARNING_BYTES - length))
    decoder->warning = warning;
  return HS_ENDED;
}

#include "tune/probe.h"

#include "tune/profile.h"
#include "tune/timing.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static const double time_to_exit = 5;
// Any thread may get an interrupt, so the one that waits must look for it now and then.
static const double longest_sleep = 0.2;

// A socket, unlike a pipe, can be written without risk of SIGPIPE.
bool probe_open(Probe *probe, const char *executable, hs_error *error) {
  *probe = (Probe){0};
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return hs_fail(error, HS_FAILED, "cannot start %s: %s", executable, strerror(errno));
  const char *words[] = {executable, "--hs-probe", NULL};
  bool has_started = process_start(&probe->process, words, ends[1], error);
  close(ends[1]);
  if (has_started)
    probe->channel = ends[0];
  else
    close(ends[0]);
  return has_started;
}

static bool finish(Probe *probe, double patience, hs_error *error) {
  close(probe->channel);
  return process_finish(&probe->process, timing_now() + patience, error);
}

void probe_close(Probe *probe) {
  if (probe->process.id)
    finish(probe, probe->is_asked ? 0 : time_to_exit, &(hs_error){0});
}

// If the program has gone, the wait for its answer tells why.
static void send_line(Probe *probe, const char *line) {
  if (!probe->process.id)
    return;
  struct iovec parts[] = {{(void *)line, strlen(line)}, {"\n", 1}};
  sendmsg(probe->channel, &(struct msghdr){.msg_iov = parts, .msg_iovlen = 2}, MSG_NOSIGNAL);
  probe->is_asked = true;
}

static bool receive_more(Probe *probe, double deadline, hs_error *error) {
  double left = deadline - timing_now();
  if (!probe->process.id)
    return hs_fail(error, HS_FAILED, "it is not running");
  if (process_is_interrupted())
    return hs_fail(error, HS_FAILED, "interrupted");
  if (probe->length == sizeof probe->received)
    return hs_fail(error, HS_FAILED, "its answer is too long");
  struct pollfd wanted = {.fd = probe->channel, .events = POLLIN};
  if (poll(&wanted, 1, (int)ceil(1000 * fmax(fmin(left, longest_sleep), 0))) <= 0)
    return left > 0 || hs_fail(error, HS_FAILED, "it did not answer in time");
  ssize_t count =
      read(probe->channel, probe->received + probe->length, sizeof probe->received - probe->length);
  if (count <= 0)
    return finish(probe, time_to_exit, error) &&
           hs_fail(error, HS_FAILED, "it ended without an answer");
  probe->length += (size_t)count;
  return true;
}

static bool receive_line(Probe *probe, double deadline, char line[PROBE_LINE_BYTES],
                         hs_error *error) {
  while (!memchr(probe->received, '\n', probe->length))
    if (!receive_more(probe, deadline, error))
      return false;
  size_t taken = (char *)memchr(probe->received, '\n', probe->length) + 1 - probe->received;
  memcpy(line, probe->received, taken);
  line[taken - 1] = '\0';
  probe->length -= taken;
  memmove(probe->received, probe->received + taken, probe->length);
  probe->is_asked = false;
  return true;
}

void probe_ask(Probe *probe, const char *size, const char *split, double seconds) {
  char line[PROBE_LINE_BYTES];
  snprintf(line, sizeof line, "%s %s %.6f", size, split, seconds);
  send_line(probe, line);
}

static bool parse_answer(char *line, Answer *answer, hs_error *error) {
  static const char refusal[] = "error=";
  if (strncmp(line, refusal, strlen(refusal)) == 0)
    return hs_fail(error, HS_FAILED, "%s", line + strlen(refusal));
  *answer = (Answer){0};
  char *rest;
  for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
    char *equals = strchr(word, '='), *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : NAN;
    if (!equals || *end || !isfinite(value) || value < 0)
      return hs_fail(error, HS_FAILED, "its answer has '%.60s', which is not NAME=NUMBER", word);
    *equals = '\0';
    if (strcmp(word, "seconds") == 0)
      answer->seconds = value;
    else
      counts_set(&answer->counts, word, value);
  }
  return answer->seconds > 0 || hs_fail(error, HS_FAILED, "its answer has no time");
}

bool probe_answer(Probe *probe, double deadline, Answer *answer, hs_error *error) {
  char line[PROBE_LINE_BYTES];
  return receive_line(probe, deadline, line, error) && parse_answer(line, answer, error);
}

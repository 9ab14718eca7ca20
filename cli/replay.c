#include "cli/replay.h"

#include "rt/io/byte_input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 20 };

// Returns false once nobody reads `output`.
static bool wait_for_input(int input, int output) {
  struct pollfd waits[] = {{.fd = input, .events = POLLIN}, {.fd = output}};
  while (poll(waits, 2, -1) < 0 && errno == EINTR)
    continue;
  return !waits[1].revents;
}

static bool write_all(int output, const char *data, size_t size) {
  while (size > 0) {
    ssize_t written = write(output, data, size);
    if (written < 0)
      return false;
    data += written;
    size -= (size_t)written;
  }
  return true;
}

// Reads one piece. Returns 0 if the input has ended or nobody reads `output`.
static size_t read_piece(int input, int output, char *piece) {
  while (wait_for_input(input, output)) {
    ssize_t count = read(input, piece, PIECE_BYTES);
    if (count >= 0 || errno != EAGAIN)
      return count > 0 ? (size_t)count : 0;
  }
  return 0;
}

static void relay(int input, int preview, int whole) {
  char *kept = NULL;
  size_t size = 0, count = 0;
  do {
    kept = realloc(kept, size + PIECE_BYTES); // NOLINT(bugprone-suspicious-realloc-usage)
    if (!kept)
      _exit(HS_FAILED);
    count = read_piece(input, preview, kept + size);
    size += count;
  } while (count && write_all(preview, kept + size - count, count));
  close(preview);

  bool is_wanted = write_all(whole, kept, size);
  // Splicing copies nothing, but not every kind of input can do it.
  while (is_wanted && wait_for_input(input, whole) &&
         splice(input, NULL, whole, NULL, PIECE_BYTES, 0) > 0)
    continue;
  while (is_wanted) {
    count = read_piece(input, whole, kept);
    is_wanted = count && write_all(whole, kept, count);
  }
  free(kept);
}

// The relay ends when its input does or its reader goes, never in the middle of an item by a
// signal.
static void become_relay(int input, const int preview[2], const int whole[2]) {
  const int ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  for (size_t i = 0; i < sizeof ignored / sizeof *ignored; i++)
    signal(ignored[i], SIG_IGN);
  close(preview[0]);
  close(whole[0]);
  for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
    if (standard != input && standard != preview[1] && standard != whole[1])
      close(standard);
  }
  hs_enlarge_pipe(input);
  hs_enlarge_pipe(whole[1]);
  relay(input, preview[1], whole[1]);
  _exit(HS_OK);
}

bool replay_start(const char *path, Replay *replay, hs_error *error) {
  const char *name = path ? path : "standard input";
  int input = path ? open(path, O_RDONLY | O_NONBLOCK) : STDIN_FILENO;
  if (input < 0 || fcntl(input, F_GETFD) < 0)
    return hs_fail(error, HS_FAILED, "cannot open %s: %s", name, strerror(errno));
  int preview[2], whole[2];
  pid_t child = pipe(preview) == 0 && pipe(whole) == 0 ? fork() : -1;
  if (child < 0)
    return hs_fail(error, HS_FAILED, "cannot read %s: %s", name, strerror(errno));
  if (child == 0)
    become_relay(input, preview, whole);
  close(preview[1]);
  close(whole[1]);
  if (path)
    close(input);
  *replay = (Replay){preview[0], whole[0]};
  return true;
}

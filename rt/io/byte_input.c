#include "rt/io/byte_input.h"

#include "rt/io/pipe_look.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

// What follows a header is usually bulk data, which should not pass through the buffer.
enum { READ_AHEAD_BYTES = 4096 };

void hs_enlarge_pipe(int descriptor) {
  enum { UNPRIVILEGED_LIMIT = 1024 * 1024 };
  int bytes = fcntl(descriptor, F_GETPIPE_SZ);
  if (bytes > 0 && bytes < UNPRIVILEGED_LIMIT)
    fcntl(descriptor, F_SETPIPE_SZ, UNPRIVILEGED_LIMIT);
}

static void reset(hs_byte_input *input, int descriptor, const char *name,
                  const hs_stop *interrupt) {
  memset(input, 0, offsetof(hs_byte_input, buffer));
  input->name = name;
  input->descriptor = descriptor;
  input->interrupt = interrupt;
  input->cancel.descriptor = -1;
  input->look_start = -1;
}

bool hs_input_adopt(hs_byte_input *input, int descriptor, const char *name,
                    const hs_stop *interrupt, hs_error *error) {
  reset(input, descriptor, name, interrupt);
  input->has_ended = descriptor < 0;
  return hs_stop_create(&input->cancel, error);
}

bool hs_input_open(hs_byte_input *input, const char *path, const hs_stop *interrupt,
                   hs_error *error) {
  reset(input, STDIN_FILENO, path ? path : "standard input", interrupt);
  input->is_standard = !path;
  // O_NONBLOCK moves the wait for a FIFO's writer into poll, where a stop can end it.
  if (path)
    input->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
    return hs_fail(error, HS_FAILED, "cannot open %s: %s", input->name, strerror(errno));
  if (S_ISDIR(status.st_mode))
    return hs_fail(error, HS_FAILED, "%s is a directory, not a file", input->name);
  // Files in /proc are regular, but claim to be empty.
  input->is_regular = S_ISREG(status.st_mode) && status.st_size > 0;
  if (input->is_regular) {
    input->file_bytes = status.st_size;
    input->file_offset = lseek(input->descriptor, 0, SEEK_CUR);
  } else {
    hs_enlarge_pipe(input->descriptor);
  }
  return hs_stop_create(&input->cancel, error);
}

void hs_input_only_look(hs_byte_input *input) {
  // What can seek is read as usual, and put back afterwards.
  input->look_start = input->descriptor < 0 ? -1 : input->file_offset;
}

static bool is_looking_into_pipe(const hs_byte_input *input) {
  return input->look_start >= 0 && lseek(input->descriptor, 0, SEEK_CUR) < 0;
}

void hs_input_close(hs_byte_input *input) {
  bool stays_open = input->is_standard || is_looking_into_pipe(input);
  if (input->look_start >= 0 && stays_open) {
    lseek(input->descriptor, input->look_start, SEEK_SET);
    fcntl(input->descriptor, F_SETFD, 0);
  }
  if (!stays_open && input->descriptor >= 0)
    close(input->descriptor);
  hs_stop_destroy(&input->cancel);
}

bool hs_input_is_stopped(const hs_byte_input *input) {
  return hs_stop_is_requested(&input->cancel) || hs_stop_is_requested(input->interrupt);
}

static bool wait_for_data(const hs_byte_input *input) {
  struct pollfd waits[] = {
      {.fd = input->descriptor, .events = POLLIN},
      {.fd = input->cancel.descriptor, .events = POLLIN},
      {.fd = input->interrupt ? input->interrupt->descriptor : -1, .events = POLLIN},
  };
  return poll(waits, 3, -1) > 0 && waits[0].revents;
}

// One read(2). Returns 0 if no more bytes will come.
static size_t fetch(hs_byte_input *input, void *data, size_t limit) {
  // poll does not tell of a FIFO's writer that left before it was opened, but read does.
  bool may_try = !input->is_standard && input->file_offset > 0;
  while (!input->has_ended && !hs_input_is_stopped(input)) {
    if (!input->is_regular && !may_try && !wait_for_data(input))
      continue;
    may_try = false;
    ssize_t count = is_looking_into_pipe(input)
                        ? hs_pipe_look(input->descriptor, (size_t)input->file_offset, data, limit)
                        : read(input->descriptor, data, limit);
    if (count > 0) {
      input->file_offset += count;
      return (size_t)count;
    }
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
      continue;
    input->failure = count < 0 ? errno : 0;
    input->has_ended = true;
  }
  return 0;
}

size_t hs_input_peek(hs_byte_input *input, size_t count) {
  size_t held = input->end - input->begin;
  if (held >= count)
    return held;
  memmove(input->buffer, input->buffer + input->begin, held);
  input->begin = 0;
  input->end = held;
  size_t wanted = count > READ_AHEAD_BYTES ? count : READ_AHEAD_BYTES;
  while (input->end < count) {
    size_t fetched = fetch(input, input->buffer + input->end, wanted - input->end);
    if (!fetched)
      break;
    input->end += fetched;
  }
  return input->end;
}

int hs_input_byte(hs_byte_input *input) {
  return hs_input_peek(input, 1) ? input->buffer[input->begin++] : HS_END_OF_INPUT;
}

size_t hs_input_read_some(hs_byte_input *input, void *data, size_t limit) {
  if (input->begin == input->end && limit >= READ_AHEAD_BYTES)
    return fetch(input, data, limit);
  size_t held = hs_input_peek(input, 1);
  size_t count = held < limit ? held : limit;
  memcpy(data, input->buffer + input->begin, count);
  input->begin += count;
  return count;
}

void hs_input_unread(hs_byte_input *input, const void *data, size_t count) {
  if (input->begin < count) {
    size_t held = input->end - input->begin;
    memmove(input->buffer + count, input->buffer + input->begin, held);
    input->begin = count;
    input->end = count + held;
  }
  input->begin -= count;
  memcpy(input->buffer + input->begin, data, count);
}

static bool skip(hs_byte_input *input, size_t count) {
  size_t held = input->end - input->begin;
  if (count <= held) {
    input->begin += count;
    return true;
  }
  if (hs_input_lacks(input, count))
    return false;
  count -= held;
  input->begin = input->end = 0;
  if (input->is_regular && lseek(input->descriptor, (off_t)count, SEEK_CUR) >= 0) {
    input->file_offset += (int64_t)count;
    return true;
  }
  while (count) {
    size_t limit = count < sizeof input->buffer ? count : sizeof input->buffer;
    size_t fetched = fetch(input, input->buffer, limit);
    if (!fetched)
      return false;
    count -= fetched;
  }
  return true;
}

bool hs_input_read(hs_byte_input *input, void *data, size_t count) {
  if (!data)
    return skip(input, count);
  for (size_t done = 0; done < count;) {
    size_t taken = hs_input_read_some(input, (unsigned char *)data + done, count - done);
    if (!taken)
      return false;
    done += taken;
  }
  return true;
}

bool hs_input_is_ready(const hs_byte_input *input, size_t count) {
  size_t held = input->end - input->begin;
  if (held >= count)
    return true;
  if (input->is_regular)
    return input->file_bytes - input->file_offset >= (int64_t)(count - held);
  int waiting = 0;
  return ioctl(input->descriptor, FIONREAD, &waiting) == 0 && (size_t)waiting >= count - held;
}

bool hs_input_may_wait(const hs_byte_input *input, size_t count) {
  struct pollfd state = {.fd = input->descriptor};
  return !input->is_regular && !hs_input_is_ready(input, count) && poll(&state, 1, 0) != 1;
}

int64_t hs_input_offset(const hs_byte_input *input) {
  return input->file_offset - (int64_t)(input->end - input->begin);
}

bool hs_input_seek(hs_byte_input *input, int64_t offset) {
  if (offset == hs_input_offset(input))
    return true;
  if (lseek(input->descriptor, offset, SEEK_SET) < 0)
    return false;
  input->file_offset = offset;
  input->begin = input->end = 0;
  input->has_ended = input->failure != 0;
  return true;
}

int64_t hs_input_remaining(hs_byte_input *input) {
  if (!input->is_regular)
    return -1;
  int64_t unfetched = input->file_bytes - input->file_offset;
  return (unfetched > 0 ? unfetched : 0) + (int64_t)(input->end - input->begin);
}

bool hs_input_lacks(hs_byte_input *input, size_t count) {
  if (!input->is_regular || (size_t)hs_input_remaining(input) >= count)
    return false;
  struct stat status; // the file may have grown
  if (fstat(input->descriptor, &status) == 0)
    input->file_bytes = status.st_size;
  return (size_t)hs_input_remaining(input) < count;
}

bool hs_input_belies(hs_byte_input *input, size_t count, size_t memory_bytes) {
  if (input->is_regular || memory_bytes <= HS_TRUSTED_BYTES)
    return hs_input_lacks(input, count);
  size_t shown = count < HS_INPUT_BUFFER_BYTES / 2 ? count : HS_INPUT_BUFFER_BYTES / 2;
  return hs_input_peek(input, shown) < shown;
}

hs_outcome hs_input_ended(const hs_byte_input *input, hs_error *error) {
  if (!input->failure)
    return HS_ENDED;
  hs_fail(error, HS_FAILED, "cannot read %s: %s", input->name, strerror(input->failure));
  return HS_BROKE;
}

hs_outcome hs_input_cut_off(const hs_byte_input *input, const char *what, int64_t whole,
                            hs_error *error) {
  if (input->failure || hs_input_is_stopped(input))
    return hs_input_ended(input, error);
  hs_fail(error, HS_FAILED, "%s is cut off: it ends inside %s %" PRId64, input->name, what,
          whole + 1);
  return HS_BROKE;
}

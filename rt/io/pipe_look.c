#include "rt/io/pipe_look.h"

#include "rt/io/byte_input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static ssize_t copy_waiting(int descriptor, void *data, size_t limit) {
  ssize_t count = recv(descriptor, data, limit, MSG_PEEK | MSG_DONTWAIT);
  int copy[2];
  if (count >= 0 || errno != ENOTSOCK || pipe2(copy, O_CLOEXEC) != 0)
    return count;
  hs_enlarge_pipe(copy[1]);
  count = tee(descriptor, copy[1], limit, SPLICE_F_NONBLOCK);
  if (count > 0)
    count = read(copy[0], data, (size_t)count);
  int cause = errno;
  close(copy[0]);
  close(copy[1]);
  errno = cause;
  return count;
}

ssize_t hs_pipe_look(int descriptor, size_t offset, void *data, size_t limit) {
  enum { PAUSE_MILLISECONDS = 2, SOCKET_BYTES = 64 * 1024 };
  // The bytes that stay keep the pipe readable, so there is no event for the coming of more.
  struct pollfd state = {.fd = descriptor, .events = POLLRDHUP};
  bool has_writer = poll(&state, 1, 0) == 0;
  unsigned char *waiting = malloc(offset + limit);
  if (!waiting)
    return -1;
  ssize_t count = copy_waiting(descriptor, waiting, offset + limit);
  if (count > (ssize_t)offset)
    memcpy(data, waiting + offset, (size_t)count - offset);
  free(waiting);
  if (count < 0 || count > (ssize_t)offset)
    return count < 0 ? count : count - (ssize_t)offset;
  if (!has_writer || count == 0)
    return 0;
  int capacity = fcntl(descriptor, F_GETPIPE_SZ);
  poll(&state, 1, PAUSE_MILLISECONDS);
  errno = count >= (capacity > 0 ? capacity : SOCKET_BYTES) / 2 ? ENOBUFS : EAGAIN;
  return -1;
}

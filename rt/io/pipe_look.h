// Reading what waits in a pipe or socket, and leaving it there.
#ifndef RT_IO_PIPE_LOOK_H
#define RT_IO_PIPE_LOOK_H

#include <sys/types.h>

// Copies up to `limit` of the waiting bytes, from `offset` on. The result is that of read(2), with
// EAGAIN if there are none yet, and ENOBUFS if the pipe may be too full to take more.
ssize_t hs_pipe_look(int descriptor, size_t offset, void *data, size_t limit);

#endif

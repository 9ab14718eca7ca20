// The reader may pass our pages on to another pipe or a socket, so nothing tells when they have
// been read. A byte is therefore written once: a full page is left to whoever still refers to it,
// and the system puts a new one in its place.
#include "rt/io/pipe_pages.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, SMALL_PAGE = 4096, MAPPING_BYTES = 2 * HUGE_PAGE, MOST_MISSES = 2 };
// A step is part of a pipe's capacity, so that the reader takes one while the next is copied.
enum { LEAST_BYTES = 64 << 10, STEP_BYTES = 256 << 10 };

// vmsplice would read from a descriptor that is not open for writing.
static bool start(hs_pipe_pages *pages, int descriptor) {
  if (fcntl(descriptor, F_GETPIPE_SZ) < 2 * STEP_BYTES ||
      (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY)
    return false;
  unsigned char *mapping =
      mmap(NULL, MAPPING_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED)
    return false;
  pages->mapping = mapping;
  pages->page = mapping + -(uintptr_t)mapping % HUGE_PAGE;
  pages->used = HUGE_PAGE;
  return madvise(pages->page, HUGE_PAGE, MADV_HUGEPAGE) == 0;
}

// A fault for each small page would cost more than write(2) does. The page is huge if touching its
// start has brought in its end.
static bool renew(hs_pipe_pages *pages) {
  if (madvise(pages->page, HUGE_PAGE, MADV_DONTNEED) != 0)
    return false;
  pages->used = 0;
  *(volatile unsigned char *)pages->page = 0;
  unsigned char state = 0;
  bool is_huge = mincore(pages->page + HUGE_PAGE - SMALL_PAGE, 1, &state) == 0 && state & 1;
  pages->misses = is_huge ? 0 : pages->misses + 1;
  return pages->misses < MOST_MISSES;
}

static bool has_room(hs_pipe_pages *pages, int descriptor) {
  pages->is_refused = pages->is_refused || (!pages->page && !start(pages, descriptor)) ||
                      (pages->used == HUGE_PAGE && !renew(pages));
  return !pages->is_refused;
}

static size_t smaller(size_t a, size_t b) {
  return a < b ? a : b;
}

// Fills the next step of the page.
static struct iovec fill(hs_pipe_pages *pages, const struct iovec *pieces, int count) {
  unsigned char *begin = pages->page + pages->used;
  size_t room = smaller(HUGE_PAGE - pages->used, STEP_BYTES);
  size_t filled = 0;
  for (int i = 0; i < count; i++) {
    size_t bytes = smaller(pieces[i].iov_len, room - filled);
    if (bytes)
      memcpy(begin + filled, pieces[i].iov_base, bytes);
    filled += bytes;
  }
  return (struct iovec){begin, filled};
}

ssize_t hs_pipe_pages_write(hs_pipe_pages *pages, int descriptor, const struct iovec *pieces,
                            int count) {
  size_t bytes = 0;
  for (int i = 0; i < count; i++)
    bytes += pieces[i].iov_len;
  if (bytes < LEAST_BYTES || !has_room(pages, descriptor))
    return writev(descriptor, pieces, count);
  struct iovec step = fill(pages, pieces, count);
  size_t sent = 0;
  while (sent < step.iov_len) {
    struct iovec rest = {(unsigned char *)step.iov_base + sent, step.iov_len - sent};
    ssize_t taken = vmsplice(descriptor, &rest, 1, 0);
    if (taken <= 0)
      break;
    sent += (size_t)taken;
  }
  pages->used += sent;
  if (sent > 0)
    return (ssize_t)sent;
  // A sandbox may forbid the call. Any other failure recurs, and is reported as writev has it.
  pages->is_refused = errno != EINTR && errno != EAGAIN;
  return pages->is_refused ? writev(descriptor, pieces, count) : -1;
}

void hs_pipe_pages_release(hs_pipe_pages *pages) {
  if (pages->mapping)
    munmap(pages->mapping, MAPPING_BYTES);
  *pages = (hs_pipe_pages){0};
}

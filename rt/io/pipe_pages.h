// Bulk data for a pipe. write(2) copies into small pages while it holds the pipe's lock, so the
// reader stands still meanwhile. Here the bytes go into a huge page, to which the pipe only refers.
#ifndef RT_IO_PIPE_PAGES_H
#define RT_IO_PIPE_PAGES_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>
#include <sys/uio.h>

// All zeros at first.
typedef struct hs_pipe_pages {
  unsigned char *mapping, *page;
  size_t used;     // the bytes of the page that have been filled
  int misses;      // huge pages in a row that the system could not give
  bool is_refused; // the descriptor is no pipe, or the system lacks what this needs
} hs_pipe_pages;

// Does as writev(2) does, for any descriptor. The first large write finds out what kind it is.
ssize_t hs_pipe_pages_write(hs_pipe_pages *pages, int descriptor, const struct iovec *pieces,
                            int count);
void hs_pipe_pages_release(hs_pipe_pages *pages);

#endif

#include "rt/io/stop.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

bool hs_stop_create(hs_stop *stop, hs_error *error) {
  atomic_init(&stop->is_requested, false);
  stop->descriptor = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  if (stop->descriptor < 0)
    return hs_fail(error, HS_FAILED, "cannot create an event descriptor: %s", strerror(errno));
  return true;
}

void hs_stop_destroy(hs_stop *stop) {
  if (stop->descriptor >= 0)
    close(stop->descriptor);
  stop->descriptor = -1;
}

void hs_stop_request(hs_stop *stop) {
  int saved = errno;
  atomic_store(&stop->is_requested, true);
  eventfd_write(stop->descriptor, 1);
  errno = saved;
}

bool hs_stop_is_requested(const hs_stop *stop) {
  return stop && atomic_load(&stop->is_requested);
}

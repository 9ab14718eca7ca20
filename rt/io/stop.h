// A request to stop, which a signal handler or another thread can make and poll(2) can wait for.
#ifndef RT_IO_STOP_H
#define RT_IO_STOP_H

#include "rt/error.h"

#include <stdatomic.h>

typedef struct hs_stop {
  atomic_bool is_requested;
  int descriptor; // readable once the stop is requested
} hs_stop;

bool hs_stop_create(hs_stop *stop, hs_error *error);
void hs_stop_destroy(hs_stop *stop);
// Safe in a signal handler.
void hs_stop_request(hs_stop *stop);
// False for NULL.
bool hs_stop_is_requested(const hs_stop *stop);

#endif

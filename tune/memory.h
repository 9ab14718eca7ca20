// Memory for the tuner, which has nothing to save when it runs out, and so ends with a message.
#ifndef TUNE_MEMORY_H
#define TUNE_MEMORY_H

#include <stddef.h>

// Returns what a library allocated, unless that is NULL.
__attribute__((returns_nonnull)) void *allocated(void *memory);
// A zeroed array, for the caller to free.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);
// Makes room for element `count` of an array that only this function has grown, and zeroes it.
__attribute__((returns_nonnull)) void *make_room(void *array, size_t count, size_t size);

#endif

#include "tune/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *allocated(void *memory) {
  if (!memory) {
    fputs("hsc: error: out of memory\n", stderr);
    exit(1);
  }
  return memory;
}

void *allocate(size_t count, size_t size) {
  return allocated(calloc(count ? count : 1, size));
}

void *make_room(void *array, size_t count, size_t size) {
  if ((count & (count - 1)) == 0)
    array = allocated(reallocarray(array, count ? 2 * count : 1, size));
  memset((char *)array + count * size, 0, size);
  return array;
}

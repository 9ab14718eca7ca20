// The names of numbered sequences, such as f%04d.png.
#ifndef RT_IO_SEQUENCE_H
#define RT_IO_SEQUENCE_H

#include "rt/error.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>

// Whether the file's own name has a %d or %04d, and no file has that very name. False for NULL.
bool hs_is_sequence(const char *path);

// The path of one file of a sequence. Returns false if it is too long.
bool hs_sequence_path(const char *pattern, int64_t number, char path[PATH_MAX]);

typedef struct hs_sequence_numbers {
  int64_t *values; // rising; free this
  size_t count;
} hs_sequence_numbers;

// Finds the files that exist. Sets errno and returns false if their folder cannot be read.
bool hs_sequence_list(const char *pattern, hs_sequence_numbers *numbers);

// Whether either path is a sequence, and the two have an existing file in common.
bool hs_sequence_overlaps(const char *left, const char *right);

#endif

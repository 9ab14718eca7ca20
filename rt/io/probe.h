// Finds the item type that holds an input naturally, and leaves the input for its real reader.
#ifndef RT_IO_PROBE_H
#define RT_IO_PROBE_H

#include "rt/io/format.h"

typedef struct hs_probe {
  char element[32]; // as the language writes it: "uchar3", "float2", "complex"
  bool is_image;    // items are two-dimensional arrays of `element`
} hs_probe;

// `path` is NULL for standard input, and `format` is NULL to detect it. Nothing is taken from a
// pipe. A named one is left open, across exec too, because closing it would discard its bytes.
bool hs_probe_input(const char *path, const hs_format *format, hs_dimensions size, hs_probe *probe,
                    hs_error *error);

#endif

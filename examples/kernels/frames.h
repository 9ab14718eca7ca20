// Where the examples' frames come from and go: raw, in files or pipes.
#ifndef FRAMES_H
#define FRAMES_H

#include <stdbool.h>
#include <stdio.h>

typedef struct Frames {
  FILE *file;
  size_t bytes; // of each
} Frames;

// `frames` is a Frames. Each returns false when there is no more to do.
bool read_frame(void *frames, void *frame);
bool write_frame(void *frames, const void *frame);

#endif

// The sound of an input video, on its way to the videos that are made from it.
#ifndef RT_IO_SOUNDTRACK_H
#define RT_IO_SOUNDTRACK_H

#include "rt/io/format.h"

#include <stdatomic.h>

// A source and its sinks share it, and may close in any order.
struct hs_soundtrack {
  atomic_int holders;
  int file;             // the input
  double lead;          // seconds from the file's start to its first frame
  char codec[24];       // of every track, as ffmpeg names it; empty if they differ
  _Atomic double whole; // seconds of video that it has; 0 until all of that has been read
};

// Keeps its own descriptor of `file`. Returns NULL if resources run out.
hs_soundtrack *hs_soundtrack_create(int file, double lead);
// Both accept NULL.
hs_soundtrack *hs_soundtrack_hold(hs_soundtrack *soundtrack);
void hs_soundtrack_release(hs_soundtrack *soundtrack);

// Writes the encoder's file from `video`, which lasts `seconds`, and the sound. If the sound cannot
// go in, it fails, but keeps the video alone.
bool hs_soundtrack_join(const hs_soundtrack *soundtrack, int video, double seconds,
                        hs_encoder *encoder, hs_error *error);

#endif

// A picture that is decoded before its job and encoded after it, each on a thread of its own, so
// that the files of `-o DIR` overlap. Any items after the first pass straight through.
#ifndef RT_APP_STILL_H
#define RT_APP_STILL_H

#include "rt/job.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct hs_held_item {
  const hs_item_type *type;
  hs_shape shape;
  void *parts[HS_MAX_FILE_PARTS]; // in one allocation; all NULL while nothing is held
  size_t bytes[HS_MAX_FILE_PARTS];
  hs_outcome outcome; // of decoding or encoding it
  hs_error error;
} hs_held_item;

typedef struct hs_still {
  hs_source source; // for the job
  hs_sink sink;
  size_t input_bytes; // of the decoded picture

  const hs_source *file_source;
  const hs_sink *file_sink;
  hs_held_item input, output;
  bool has_written;
  atomic_bool is_cancelled;
  bool is_busy;
  pthread_t thread;
} hs_still;

// Starts decoding. The items of both sides have parts, and the source's first header has been read.
// `still` must stay where it is until it is released.
void hs_still_decode(hs_still *still, const hs_interface *interface, const hs_source *source,
                     const hs_sink *sink);
// Starts encoding what the job wrote.
void hs_still_encode(hs_still *still);
// Waits for whichever was started last. Fails only if encoding did: the job meets a decoding fault.
bool hs_still_wait(hs_still *still, hs_error *error);
// Call this after waiting.
void hs_still_release(hs_still *still);

#endif

#include "frames.h"

bool read_frame(void *frames, void *frame) {
  const Frames *from = frames;
  return fread(frame, from->bytes, 1, from->file) == 1;
}

bool write_frame(void *frames, const void *frame) {
  const Frames *to = frames;
  return fwrite(frame, to->bytes, 1, to->file) == 1 && fflush(to->file) == 0;
}

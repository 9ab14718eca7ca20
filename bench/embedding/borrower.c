// Streams frames through a library of images that is named `timed`, in borrowed buffers, from one
// thread. Its arguments are the width, the height and the devices.
#include "examples/kernels/frames.h"
#include "timed.h"

#include <stdlib.h>

static timed_status take(timed_instance *pipeline) {
  timed_output_loan frame;
  timed_status status = timed_borrow_output(pipeline, &frame);
  if (status != TIMED_OK)
    return status;
  write_frame(NULL, frame.data);
  return timed_release(pipeline, &frame);
}

int main(int argc, char **argv) {
  if (argc != 4)
    return 2;
  long width = strtol(argv[1], NULL, 10), height = strtol(argv[2], NULL, 10);
  timed_instance *pipeline = NULL;
  timed_status status = timed_create(NULL, &(timed_settings){.devices = argv[3]}, &pipeline);
  while (status == TIMED_OK) {
    timed_input_loan frame = {.width = width, .height = height};
    status = timed_borrow_input(pipeline, &frame);
    if (status != TIMED_OK ||
        !read_frame(&(Frames){stdin, (size_t)(frame.row_stride * height)}, frame.data))
      break;
    status = timed_submit(pipeline, &frame);
    while (status == TIMED_OK && timed_is_ready(pipeline))
      status = take(pipeline);
  }
  fputs(timed_error(pipeline), stderr);
  timed_destroy(pipeline);
  return status != TIMED_OK;
}

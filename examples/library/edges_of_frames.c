// Finds the edges of raw RGB frames on standard input. Frames are read into, and written from, the
// pipeline's own memory.
//
//   hsc --library programs/edges.hs -o lib/edges
//   cc examples/library/edges_of_frames.c -Ilib lib/libedges.a -lm -ldl -pthread -o edges_of_frames
//   ffmpeg -i clip.mp4 -s 1280x720 -pix_fmt rgb24 -f rawvideo - | ./edges_of_frames 1280 720
//   >out.raw
#include "edges.h"

#include <stdlib.h>

static edges_status write_frame(edges_instance *pipeline) {
  edges_output_loan frame;
  edges_status status = edges_borrow_output(pipeline, &frame);
  if (status != EDGES_OK)
    return status;
  fwrite(frame.data, (size_t)frame.row_stride, (size_t)frame.height, stdout);
  return edges_release(pipeline, &frame);
}

// Writing only the frames that are ready keeps several in flight.
static edges_status filter(edges_instance *pipeline, long width, long height) {
  edges_status status = EDGES_OK;
  while (status == EDGES_OK) {
    edges_input_loan frame = {.width = width, .height = height};
    status = edges_borrow_input(pipeline, &frame);
    if (status != EDGES_OK)
      return status;
    if (fread(frame.data, (size_t)(frame.row_stride * height), 1, stdin) != 1)
      break;
    status = edges_submit(pipeline, &frame);
    while (status == EDGES_OK && edges_is_ready(pipeline))
      status = write_frame(pipeline);
  }
  edges_finish(pipeline);
  while (status == EDGES_OK)
    status = write_frame(pipeline);
  return status;
}

int main(int argc, char **argv) {
  if (argc != 3 && argc != 4) {
    fprintf(stderr, "Usage: %s WIDTH HEIGHT [DEVICES]\n", argv[0]);
    return 2;
  }
  edges_options options = edges_defaults();
  options.level = 60;
  edges_settings settings = {.devices = argv[3]};
  edges_instance *pipeline = NULL;
  edges_status status = edges_create(&options, &settings, &pipeline);
  if (status == EDGES_OK)
    status = filter(pipeline, strtol(argv[1], NULL, 10), strtol(argv[2], NULL, 10));
  if (status != EDGES_ENDED)
    fprintf(stderr, "%s\n", edges_error(pipeline));
  edges_destroy(pipeline);
  return status != EDGES_ENDED || fflush(stdout) != 0 || ferror(stdout);
}

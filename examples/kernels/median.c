// A median filter of raw RGBA frames, from standard input to standard output.
//
//   cc median.c frames.c $(pkg-config --cflags --libs hsrt) -o median
//   ./median 1920 1080 <in.raw >out.raw
#include "frames.h"
#include "median_kernel.h"

#include <hsrt.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  if (argc != 3 && argc != 4) {
    fprintf(stderr, "Usage: %s WIDTH HEIGHT [DEVICES]\n", argv[0]);
    return 2;
  }
  int width = (int)strtol(argv[1], NULL, 10), height = (int)strtol(argv[2], NULL, 10);
  size_t row_bytes = 4 * (size_t)width;
  Frames from = {stdin, height * row_bytes}, to = {stdout, height * row_bytes};

  hsrt_graph *graph = hsrt_create();
  hsrt_kernel *median = hsrt_add_kernel(graph, MEDIAN_SOURCE, "median", width, height);
  hsrt_connect_input(median, 0, hsrt_add_input(graph, height, row_bytes, read_frame, &from));
  hsrt_connect_output(median, 1, hsrt_add_output(graph, height, row_bytes, write_frame, &to));
  hsrt_set_value(median, 2, &width, sizeof width);
  hsrt_set_value(median, 3, &height, sizeof height);
  hsrt_set_footprint(median, 0, 1, 1);
  hsrt_set_footprint(median, 1, 0, 0);

  bool is_done = hsrt_execute(graph, &(hsrt_settings){.devices = argv[3]});
  if (!is_done)
    fprintf(stderr, "%s\n", hsrt_error(graph));
  hsrt_destroy(graph);
  return !is_done || ferror(stdout);
}

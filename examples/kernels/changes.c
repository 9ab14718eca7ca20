// A graph with two inputs: marks where two raw grey videos differ, after smoothing each.
//
//   first  -> smooth -+
//                     +-> differ -> standard output
//   second -> smooth -+
//
//   cc changes.c frames.c $(pkg-config --cflags --libs hsrt) -o changes
//   ./changes 1920 1080 first.raw second.raw >out.raw
#include "frames.h"

#include <hsrt.h>
#include <stdlib.h>

static const char SOURCE[] =
    "kernel void smooth(global const uchar *src, global ushort *dst, int width, int height) {\n"
    "  int x = get_global_id(0), y = get_global_id(1), sum = 0;\n"
    "  for (int j = -1; j <= 1; j++)\n"
    "    for (int i = -1; i <= 1; i++)\n"
    "      sum += src[clamp(y + j, 0, height - 1) * width + clamp(x + i, 0, width - 1)];\n"
    "  dst[y * width + x] = sum;\n"
    "}\n"
    "kernel void differ(global const ushort *a, global const ushort *b, global uchar *dst,\n"
    "                   int width) {\n"
    "  int at = get_global_id(1) * width + get_global_id(0);\n"
    "  dst[at] = abs_diff(a[at], b[at]) > 9 * 16 ? 255 : 0;\n"
    "}\n";

// Returns the stream of its sums, which stays on the devices.
static hsrt_stream *add_smoothed(hsrt_graph *graph, Frames *frames, int width, int height) {
  hsrt_stream *sums = hsrt_add_stream(graph, height, 2 * (size_t)width);
  hsrt_kernel *smooth = hsrt_add_kernel(graph, SOURCE, "smooth", width, height);
  hsrt_connect_input(smooth, 0, hsrt_add_input(graph, height, width, read_frame, frames));
  hsrt_connect_output(smooth, 1, sums);
  hsrt_set_value(smooth, 2, &width, sizeof width);
  hsrt_set_value(smooth, 3, &height, sizeof height);
  hsrt_set_footprint(smooth, 0, 1, 1);
  hsrt_set_footprint(smooth, 1, 0, 0);
  return sums;
}

int main(int argc, char **argv) {
  if (argc != 5 && argc != 6) {
    fprintf(stderr, "Usage: %s WIDTH HEIGHT FIRST SECOND [SPLIT]\n", argv[0]);
    return 2;
  }
  int width = (int)strtol(argv[1], NULL, 10), height = (int)strtol(argv[2], NULL, 10);
  size_t bytes = (size_t)width * height;
  Frames first = {fopen(argv[3], "rb"), bytes}, second = {fopen(argv[4], "rb"), bytes};
  Frames to = {stdout, bytes};
  if (!first.file || !second.file) {
    perror(first.file ? argv[4] : argv[3]);
    exit(1);
  }

  hsrt_graph *graph = hsrt_create();
  hsrt_kernel *differ = hsrt_add_kernel(graph, SOURCE, "differ", width, height);
  hsrt_connect_input(differ, 0, add_smoothed(graph, &first, width, height));
  hsrt_connect_input(differ, 1, add_smoothed(graph, &second, width, height));
  hsrt_connect_output(differ, 2, hsrt_add_output(graph, height, width, write_frame, &to));
  hsrt_set_value(differ, 3, &width, sizeof width);
  for (int argument = 0; argument < 3; argument++)
    hsrt_set_footprint(differ, argument, 0, 0);

  bool is_done = hsrt_execute(graph, &(hsrt_settings){.split = argv[5], .stats = stderr});
  if (!is_done)
    fprintf(stderr, "%s\n", hsrt_error(graph));
  hsrt_destroy(graph);
  fclose(first.file);
  fclose(second.file);
  return !is_done || ferror(stdout);
}

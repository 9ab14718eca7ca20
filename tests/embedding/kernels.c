// Graphs of hand-written kernels, against the same arithmetic in C.
#include "checks.h"

#include <hsrt.h>
#include <stdint.h>

enum { WIDTH = 48, HEIGHT = 100, PADDED_HEIGHT = 112, STEPS = 40, BINS = 16 };

static const char SOURCE[] =
    "kernel void mix_rows(global const int *src, constant int *table, global int *dst, int height) "
    "{\n"
    "  int x = get_global_id(0), y = get_global_id(1), at = y * WIDTH + x;\n"
    "  if (y < height) dst[at] = table[src[max(y - 2, 0) * WIDTH + x] % 4] + src[at];\n"
    "}\n"
    "kernel void halve(global const int *src, global int *dst) {\n"
    "  int x = get_global_id(0), y = get_global_id(1);\n"
    "  dst[y * WIDTH + x] = src[2 * y * WIDTH + x] - src[(2 * y + 1) * WIDTH + x];\n"
    "}\n"
    "kernel void reverse(global const int *src, global int *dst, local int *group, int count) {\n"
    "  group[get_local_id(0)] = src[count - 1 - get_global_id(0)];\n"
    "  barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  dst[get_global_id(0)] = group[get_local_id(0) ^ 1];\n"
    "}\n"
    "kernel void count(global const int *src, global int *bins) {\n"
    "  atomic_inc(&bins[src[get_group_id(0) * get_local_size(0) + get_local_id(0)] & 15]);\n"
    "}\n";

static const int32_t TABLE[] = {5, 70, 900, 11000};

static int32_t source_at(int step, int at) {
  return (int32_t)((step * 2654435761U + at * at * 40503U) >> 12);
}

static int32_t mixed_at(int step, int at) {
  return TABLE[source_at(step, at < 2 * WIDTH ? at % WIDTH : at - 2 * WIDTH) % 4] +
         source_at(step, at);
}

typedef struct End {
  int step, last;
} End;

static bool produce(void *user, void *item) {
  End *end = user;
  for (int at = 0; at < WIDTH * HEIGHT; at++)
    ((int32_t *)item)[at] = source_at(end->step, at);
  return end->step++ < end->last;
}

static bool go_on(End *end) {
  return ++end->step < end->last;
}

static bool check_halved(void *user, const void *item) {
  int step = ((End *)user)->step;
  for (int at = 0; at < WIDTH * HEIGHT / 2; at++) {
    int upper = at / WIDTH * 2 * WIDTH + at % WIDTH;
    CHECK(((const int32_t *)item)[at] == mixed_at(step, upper) - mixed_at(step, upper + WIDTH));
  }
  return go_on(user);
}

static bool check_reversed(void *user, const void *item) {
  for (int at = 0; at < WIDTH * HEIGHT; at++)
    CHECK(((const int32_t *)item)[at] ==
          mixed_at(((End *)user)->step, WIDTH * HEIGHT - 1 - (at ^ 1)));
  return go_on(user);
}

static bool check_bins(void *user, const void *item) {
  int32_t bins[BINS] = {0};
  for (int at = 0; at < WIDTH * HEIGHT; at++)
    bins[mixed_at(((End *)user)->step, at) & 15]++;
  CHECK(memcmp(bins, item, sizeof bins) == 0);
  return go_on(user);
}

static hsrt_kernel *add(hsrt_graph *graph, const char *name, size_t width, size_t height) {
  hsrt_kernel *kernel = hsrt_add_kernel(graph, SOURCE, name, width, height);
  hsrt_set_build_options(kernel, "-DWIDTH=48");
  return kernel;
}

// One stream has three readers, which are added before its writer.
static hsrt_graph *fan(End *ends) {
  hsrt_graph *graph = hsrt_create();
  hsrt_stream *mixed = hsrt_add_stream(graph, HEIGHT, 4 * WIDTH);

  hsrt_kernel *halve = add(graph, "halve", WIDTH, HEIGHT / 2);
  hsrt_connect_input(halve, 0, mixed);
  hsrt_connect_output(halve, 1,
                      hsrt_add_output(graph, HEIGHT / 2, 4 * WIDTH, check_halved, ends + 1));
  hsrt_set_footprint(halve, 0, 0, 0);
  hsrt_scale_footprint(halve, 0, 2, 1);
  hsrt_set_footprint(halve, 1, 0, 0);

  hsrt_kernel *reverse = add(graph, "reverse", WIDTH * HEIGHT, 0);
  hsrt_connect_input(reverse, 0, mixed);
  hsrt_connect_output(reverse, 1,
                      hsrt_add_output(graph, WIDTH * HEIGHT, 4, check_reversed, ends + 2));
  hsrt_set_group(reverse, 32, 0);
  hsrt_set_local(reverse, 2, 32 * sizeof(int32_t));
  hsrt_set_value(reverse, 3, &(int32_t){WIDTH * HEIGHT}, sizeof(int32_t));
  hsrt_set_footprint(reverse, 1, 0, 0);

  hsrt_kernel *count = add(graph, "count", WIDTH * HEIGHT, 0);
  hsrt_connect_input(count, 0, mixed);
  hsrt_connect_output(count, 1, hsrt_add_output(graph, BINS, 4, check_bins, ends + 3));

  hsrt_kernel *mix = add(graph, "mix_rows", WIDTH, PADDED_HEIGHT);
  hsrt_connect_input(mix, 0, hsrt_add_input(graph, HEIGHT, 4 * WIDTH, produce, ends));
  hsrt_connect_input(mix, 1, hsrt_add_table(graph, TABLE, sizeof TABLE));
  hsrt_connect_output(mix, 2, mixed);
  hsrt_set_value(mix, 3, &(int32_t){HEIGHT}, sizeof(int32_t));
  hsrt_set_group(mix, 16, 16);
  hsrt_set_footprint(mix, 0, 2, 0);
  hsrt_set_footprint(mix, 2, 0, 0);
  return graph;
}

// It runs to the input's end, then until a consumer stops it, and then on no items.
static void graph(const char *split) {
  End ends[4];
  hsrt_graph *graph = fan(ends);
  bool is_split = split && strchr(split, '=');
  hsrt_settings settings = {is_split ? NULL : split, is_split ? split : NULL, stdout, NULL};
  const int lasts[][2] = {{STEPS, INT32_MAX}, {INT32_MAX, 3}, {0, INT32_MAX}};
  for (int run = 0; run < 3; run++) {
    for (int i = 0; i < 4; i++)
      ends[i] = (End){0, i == 0 ? lasts[run][0] : i == 3 ? lasts[run][1] : INT32_MAX};
    bool is_done = hsrt_execute(graph, &settings);
    fputs(hsrt_error(graph), stderr);
    CHECK(is_done);
    for (int i = 1; i < 4; i++)
      CHECK(ends[i].step == (run == 0 ? STEPS : run == 1 ? 3 : 0));
    settings.stats = NULL;
  }
  hsrt_destroy(graph);
}

static void refuse(hsrt_graph *graph, const char *devices, const char *words) {
  CHECK(!hsrt_execute(graph, &(hsrt_settings){.devices = devices}));
  fprintf(stderr, "%s\n", hsrt_error(graph));
  CHECK(strstr(hsrt_error(graph), words) != NULL);
  hsrt_destroy(graph);
}

// All that is missing is argument 1.
static hsrt_kernel *begin(hsrt_graph **graph, const char *source) {
  static End end;
  *graph = hsrt_create();
  hsrt_kernel *kernel = hsrt_add_kernel(*graph, source, "k", 8, 8);
  hsrt_connect_input(kernel, 0, hsrt_add_input(*graph, HEIGHT, 4 * WIDTH, produce, &end));
  hsrt_connect_output(kernel, 2, hsrt_add_output(*graph, 1, 4, check_bins, &end));
  return kernel;
}

static void mistakes(const char *split) {
  (void)split;
  const char *good = "kernel void k(global int *a, global int *b, global int *c) {}";
  const char *takes_int = "kernel void k(global int *a, int b, global int *c) {}";
  hsrt_graph *graph = NULL;
  begin(&graph, "kernel void k(global int *a) { misspelt; }");
  refuse(graph, NULL, "misspelt");
  begin(&graph, "kernel void other(global int *a) {}");
  refuse(graph, NULL, "no kernel 'k'");
  begin(&graph, "kernel void k(global int *a) {}");
  refuse(graph, NULL, "has no argument 2");
  begin(&graph, good);
  refuse(graph, NULL, "argument 1 of kernel 'k' needs a stream");
  hsrt_set_value(begin(&graph, good), 1, &(int64_t){5}, 8);
  refuse(graph, NULL, "argument 1 of kernel 'k' needs a stream");
  hsrt_set_value(begin(&graph, takes_int), 1, &(int64_t){5}, 8);
  refuse(graph, NULL, "does not take 8 bytes");
  hsrt_set_value(begin(&graph, takes_int), 1, &(int32_t){5}, 4);
  refuse(graph, "cpu", "not on 'cpu'");
  hsrt_set_group(begin(&graph, good), 3, 8);
  refuse(graph, NULL, "does not divide");
  hsrt_set_footprint(begin(&graph, good), 2, 1, 0);
  refuse(graph, NULL, "is an output");

  hsrt_kernel *kernel = begin(&graph, good);
  hsrt_connect_input(kernel, 1, hsrt_add_stream(graph, 1, 4));
  refuse(graph, NULL, "no kernel writes stream 2");
  kernel = begin(&graph, "kernel void k(global int *a, image2d_array_t b, global int *c) {}");
  hsrt_connect_input(kernel, 1, hsrt_add_table(graph, "1234", 4));
  refuse(graph, NULL, "is image2d_array_t; streams are buffers");
  kernel = begin(&graph, good);
  hsrt_stream *loop = hsrt_add_stream(graph, 1, 4);
  hsrt_connect_input(kernel, 1, loop);
  hsrt_connect_output(kernel, 3, loop);
  refuse(graph, NULL, "its own output");
  kernel = begin(&graph, good);
  hsrt_connect_input(kernel, 1, hsrt_add_stream(graph, 0, 4));
  refuse(graph, NULL, "0 rows");
  refuse(hsrt_create(), NULL, "needs an input and an output");
  hsrt_set_local(hsrt_add_kernel(NULL, good, "k", 1, 1), 0, 4);
  refuse(NULL, NULL, "out of memory");
}

int main(int argc, char **argv) {
  return run_case((const Case[]){{"graph", graph}, {"mistakes", mistakes}, {NULL, NULL}}, argc,
                  argv);
}

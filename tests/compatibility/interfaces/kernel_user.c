// Uses every name in hsrt.h: two kernels, of which the second adds neighbours in pairs.
#include <hsrt.h>

enum { ROWS = 8, STEPS = 3 };

static const char SOURCE[] =
    "kernel void scale(global const int *in, global int *out, global const int *table, int by) {\n"
    "  out[get_global_id(0)] = by * in[get_global_id(0)] + table[INDEX];\n"
    "}\n"
    "kernel void pair(global const int *in, global int *out, local int *spare) {\n"
    "  spare[0] = in[2 * get_global_id(0)];\n"
    "  out[get_global_id(0)] = spare[0] + in[2 * get_global_id(0) + 1];\n"
    "}\n";

static bool produce(void *user, void *item) {
  int *step = user;
  if (*step == STEPS)
    return false;
  for (int row = 0; row < ROWS; row++)
    ((int *)item)[row] = 10 * *step + row;
  ++*step;
  return true;
}

static bool consume(void *user, const void *item) {
  int *step = user;
  for (int row = 0; row < ROWS / 2; row++) {
    if (((const int *)item)[row] != 3 * (20 * *step + 4 * row + 1) + 200)
      return false;
  }
  ++*step;
  return true;
}

int main(void) {
  const int table[] = {0, 100}, factor = 3;
  int produced = 0, consumed = 0;
  hsrt_producer *producer = produce;
  hsrt_consumer *consumer = consume;
  hsrt_graph *graph = hsrt_create();
  hsrt_stream *between = hsrt_add_stream(graph, ROWS, sizeof(int));

  hsrt_kernel *scale = hsrt_add_kernel(graph, SOURCE, "scale", ROWS, 0);
  hsrt_set_build_options(scale, "-DINDEX=1");
  hsrt_connect_input(scale, 0, hsrt_add_input(graph, ROWS, sizeof(int), producer, &produced));
  hsrt_connect_output(scale, 1, between);
  hsrt_connect_input(scale, 2, hsrt_add_table(graph, table, sizeof table));
  hsrt_set_value(scale, 3, &factor, sizeof factor);

  hsrt_kernel *pair = hsrt_add_kernel(graph, SOURCE, "pair", ROWS / 2, 0);
  hsrt_set_build_options(pair, "-DINDEX=1");
  hsrt_connect_input(pair, 0, between);
  hsrt_connect_output(pair, 1, hsrt_add_output(graph, ROWS / 2, sizeof(int), consumer, &consumed));
  hsrt_set_local(pair, 2, sizeof(int));
  hsrt_set_group(pair, 1, 0);
  hsrt_set_footprint(pair, 0, 0, 0);
  hsrt_scale_footprint(pair, 0, 2, 1);
  hsrt_set_footprint(pair, 1, 0, 0);

  hsrt_settings settings = {.devices = "cl0", .split = NULL, .stats = NULL, .trace = NULL};
  if (!hsrt_execute(graph, &settings))
    fprintf(stderr, "%s\n", hsrt_error(graph));
  hsrt_destroy(graph);
  printf("%d steps are right\n", consumed);
  return 0;
}

// The engine on a stream of images: halos, resident state, reductions, faults and device flags.
//
// The program is Blur, which adds rows twice over (clamped, then wrapped), followed by Trail, which
// adds each frame to a field and pushes it, and prints a histogram's checksum and a maximum.
#include "tests/unit/rt/memory_job.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { HEIGHT, WIDTH, BINS = 16 };

static const char kernels[] =
    "typedef struct { long height, width; } Sizes;\n"
    "#define START int x = get_global_id(0), y = begin + get_global_id(1), "
    "  h = s.height, w = s.width; if (x >= w || y >= end) return;\n"
    "#define REST Sizes s, int begin, int end, global int *fault\n"
    "kernel void near(global int *in, global int *out, REST) { START\n"
    "  if (in[y * w + x] < 0) *fault = 1;\n"
    "  out[y * w + x] = in[max(y - 2, 0) * w + x] + in[min(y + 1, h - 1) * w + x]; }\n"
    "kernel void around(global int *in, global int *out, REST) { START\n"
    "  out[y * w + x] = in[(y + h - 1) % h * w + x] + 3 * in[y * w + x]; }\n"
    "kernel void add(global int *in, global int *sum, global int *bins, global int *most, REST) {\n"
    "  START sum[y * w + x] += in[y * w + x];\n"
    "  atomic_add(bins + in[y * w + x] % 16, 1); atomic_max(most, -1 - in[y * w + x]); }\n";

static int32_t *row_of(hs_view view, const hs_scalar *scalars, int64_t y) {
  return (int32_t *)view.data + (y & view.row_mask) * scalars[WIDTH].integer;
}

static int64_t clamp_row(int64_t y, int64_t last) {
  return y < 0 ? 0 : y > last ? last : y;
}

static hs_footprint rows(int64_t begin, int64_t end) {
  return (hs_footprint){1, {{begin, end}}};
}

static hs_stage_size measure(const hs_scalar *scalars) {
  return (hs_stage_size){scalars[WIDTH].integer, 8.0 * (double)scalars[WIDTH].integer};
}

// ---- Blur ----

static int run_near(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                    hs_lookahead ahead) {
  (void)ahead;
  int64_t last = scalars[HEIGHT].integer - 1;
  for (int y = begin; y < end; y++) {
    for (int x = 0; x < scalars[WIDTH].integer; x++) {
      if (row_of(views[0], scalars, y)[x] < 0)
        return 1;
      row_of(views[1], scalars, y)[x] = row_of(views[0], scalars, clamp_row(y - 2, last))[x] +
                                        row_of(views[0], scalars, clamp_row(y + 1, last))[x];
    }
  }
  return 0;
}

static void touch_near(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *all) {
  int64_t height = scalars[HEIGHT].integer;
  all[0] = rows(clamp_row(begin - 2, height), clamp_row(end + 1, height));
}

static int run_around(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                      hs_lookahead ahead) {
  (void)ahead;
  int64_t height = scalars[HEIGHT].integer;
  for (int y = begin; y < end; y++)
    for (int x = 0; x < scalars[WIDTH].integer; x++)
      row_of(views[2], scalars, y)[x] = row_of(views[1], scalars, (y + height - 1) % height)[x] +
                                        3 * row_of(views[1], scalars, y)[x];
  return 0;
}

static void touch_around(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *all) {
  int64_t height = scalars[HEIGHT].integer;
  all[1] = begin > 0 ? rows(begin - 1, end) : rows(0, height);
  if (begin == 0 && end < height - 1)
    all[1] = (hs_footprint){2, {{0, end}, {height - 1, height}}};
  all[2] = rows(begin, end);
}

static const hs_segment blur = {
    .name = "Blur \"twice\"",
    .stage_count = 2,
    .array_count = 3,
    .scalar_count = 2,
    .stages = (hs_stage[]){{run_near, touch_near, measure, .lanes = 1, .kernel = "near",
                            .dimensions = 2, .array_count = 2, .arrays = (int[]){0, 1}},
                           {run_around, touch_around, measure, .lanes = 1, .kernel = "around",
                            .dimensions = 2, .array_count = 2, .arrays = (int[]){1, 2}}},
    .arrays = (hs_array_use[]){{.access = HS_READ}, {.access = HS_INTERNAL}, {.access = HS_WRITE}},
    .may_fault = true};

static bool fire_blur(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                      int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)state;
  (void)count;
  hs_part *from = input->parts;
  hs_part *to = output->parts;
  int32_t height = to->sizes[0] = from->sizes[0];
  int32_t width = to->sizes[1] = from->sizes[1];
  hs_array_argument arrays[] = {{&from->buffer, height, 4 * width},
                                {NULL, height, 4 * width},
                                {&to->buffer, height, 4 * width}};
  return hs_buffer_create(context, &to->buffer, 4 * height * width) &&
         hs_launch(context, &blur, height, arrays, (hs_scalar[]){{height}, {width}});
}

// ---- Trail ----

static int run_add(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                   hs_lookahead ahead) {
  (void)ahead;
  int32_t *most = (int32_t *)views[3].data;
  for (int y = begin; y < end; y++) {
    for (int x = 0; x < scalars[WIDTH].integer; x++) {
      int32_t value = row_of(views[0], scalars, y)[x];
      row_of(views[1], scalars, y)[x] += value;
      ((int32_t *)views[2].data)[value % BINS]++;
      *most = -1 - value > *most ? -1 - value : *most;
    }
  }
  return 0;
}

static void touch_add(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *all) {
  (void)scalars;
  all[0] = all[1] = rows(begin, end);
}

static const hs_segment trail = {
    .name = "Trail",
    .id = 1,
    .stage_count = 1,
    .array_count = 4,
    .scalar_count = 2,
    .stages = (hs_stage[]){{run_add, touch_add, measure, .lanes = 1, .kernel = "add",
                            .dimensions = 2, .array_count = 4, .arrays = (int[]){0, 1, 2, 3}}},
    .arrays = (hs_array_use[]){{.access = HS_READ},
                               {.access = HS_UPDATE},
                               {.access = HS_REDUCE, .reduction = HS_SUM, .scalar = HS_INT},
                               {.access = HS_REDUCE, .reduction = HS_MAX, .scalar = HS_INT}}};

typedef struct Fields {
  hs_buffer *sum, *bins, *most;
  int frames;
} Fields;

static bool print_totals(hs_context *context, Fields *fields) {
  const int32_t *bins = hs_buffer_read(context, fields->bins);
  const int32_t *most = hs_buffer_read(context, fields->most);
  if (!bins || !most)
    return false;
  int64_t checksum = 0;
  for (int i = 0; i < BINS; i++)
    checksum += (int64_t)(i + 1) * bins[i];
  hs_print_scalar(context, HS_LONG, (hs_scalar){checksum});
  hs_print_scalar(context, HS_INT, (hs_scalar){*most});
  hs_print_text(context, "\n");
  return true;
}

// It prints after every fifth frame only, so that the others are in flight together.
static bool fire_trail(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                       int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)count;
  Fields *fields = state;
  int32_t height = output->parts->sizes[0] = input->parts->sizes[0];
  int32_t width = output->parts->sizes[1] = input->parts->sizes[1];
  hs_array_argument arrays[] = {{&input->parts->buffer, height, 4 * width},
                                {&fields->sum, height, 4 * width},
                                {&fields->bins, BINS, 4},
                                {&fields->most, 1, 4}};
  if ((!fields->sum && !hs_buffer_create(context, &fields->sum, 4 * height * width)) ||
      !hs_launch(context, &trail, height, arrays, (hs_scalar[]){{height}, {width}}))
    return false;
  hs_buffer_assign(context, &output->parts->buffer, fields->sum);
  return ++fields->frames % 5 != 0 || print_totals(context, fields);
}

static bool start(hs_context *context, void *state, const hs_option_value *options) {
  (void)options;
  Fields *fields = state;
  if (!hs_buffer_create(context, &fields->bins, 4 * BINS) ||
      !hs_buffer_create(context, &fields->most, 4))
    return false;
  int32_t *most = hs_buffer_write(context, &fields->most);
  if (most)
    *most = INT32_MIN;
  return most != NULL;
}

static void stop(hs_context *context, void *state) {
  Fields *fields = state;
  hs_buffer_assign(context, &fields->sum, NULL);
  hs_buffer_assign(context, &fields->bins, NULL);
  hs_buffer_assign(context, &fields->most, NULL);
}

#define IMAGE                                                                                      \
  { HS_ITEM_ARRAY, "int[][]", 4, HS_INT, 1, 2, NULL }
#define FILTER(function, channel)                                                                  \
  {                                                                                                \
    .input_count = 1, .output_count = 1, .inputs = &(hs_port){(channel), 1},                       \
    .outputs = &(hs_port){(channel) + 1, 1}, .steady_firings = 1, .work = {                        \
      (function),                                                                                  \
      1,                                                                                           \
      1,                                                                                           \
      1                                                                                            \
    }                                                                                              \
  }

static const hs_program program = {
    .interface = &(hs_interface){"Test", IMAGE, IMAGE, .steady_input = 1, .steady_output = 1},
    .actor_count = 2,
    .channel_count = 3,
    .segment_count = 2,
    .actors = (hs_actor[]){FILTER(fire_blur, 0), FILTER(fire_trail, 1)},
    .channels = (hs_channel[]){{0, 1, HS_OUTSIDE, 0}, {0, 1, 0, 1}, {0, 1, 1, HS_OUTSIDE}},
    .segments = (const hs_segment *[]){&blur, &trail},
    .sites = &(hs_site){"test.hs", 3, 7, "a pixel is negative"},
    .state_bytes = sizeof(Fields),
    .start = start,
    .stop = stop,
    .opencl_source = kernels};

// ---- Tests ----

static int32_t near(const MemoryJob *job, const int32_t *frame, int y, int x) {
  return frame[clamp_row(y - 2, job->height - 1) * job->width + x] +
         frame[clamp_row(y + 1, job->height - 1) * job->width + x];
}

// Checks the frames that were delivered, and what was printed along with them.
static void check_output(const MemoryJob *job, int64_t frames) {
  int64_t pixels = job->height * job->width;
  assert_int_equal(job->output_ints, frames * pixels);
  char printed[4096] = "";
  long checksum = 0;
  int least = INT32_MAX;
  for (int64_t frame = 0; frame < frames; frame++) {
    const int32_t *input = job->input + frame * pixels;
    const int32_t *output = job->output + frame * pixels;
    for (int i = 0; i < pixels; i++) {
      int y = i / job->width;
      int x = i % job->width;
      int value =
          near(job, input, (y + job->height - 1) % job->height, x) + 3 * near(job, input, y, x);
      assert_int_equal(output[i], value + (frame > 0 ? output[i - pixels] : 0));
      checksum += value % BINS + 1;
      least = value < least ? value : least;
    }
    if (frame % 5 == 4)
      snprintf(printed + strlen(printed), 64, "%ld%d\n", checksum, -1 - least);
  }
  assert_string_equal(job->printed, printed);
}

static MemoryJob make_job(int frames, int height, int width) {
  return (MemoryJob){.input = memory_job_noise((int64_t)frames * height * width),
                     .input_items = frames,
                     .height = height,
                     .width = width};
}

static void free_job(MemoryJob *job) {
  free((void *)job->input);
  memory_job_free(job);
}

static const struct {
  const char *split, *devices;
  int threads;
  bool no_overlap;
} all_settings[] = {{.threads = 1},
                    {.threads = 5},
                    {.split = "cl0=100"},
                    {.split = "cpu=30,cl0=70", .threads = 1},
                    {.split = "cpu=20,cl0=45,cl1=35", .threads = 3},
                    {.split = "cl0=1,cl1=1", .no_overlap = true},
                    {.devices = "cpu,cl0,cl1"},
                    {.devices = "cl0,cl1"}};
enum { SETTINGS = sizeof all_settings / sizeof *all_settings };

static hs_settings settings(int index) {
  return (hs_settings){.split = all_settings[index].split,
                       .devices = all_settings[index].devices,
                       .threads = all_settings[index].threads,
                       .no_overlap = all_settings[index].no_overlap};
}

static void every_split_gives_the_same_frames(void **state) {
  static const int sizes[][3] = {{6, 1, 1}, {6, 2, 3}, {11, 37, 5}, {60, 211, 331}, {2, 300007, 1}};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    MemoryJob job = make_job(sizes[i][0], sizes[i][1], sizes[i][2]);
    for (int j = 0; j < SETTINGS; j++) {
      job.settings = settings(j);
      assert_true(memory_job_run(&job, &program, *state));
      check_output(&job, job.input_items);
    }
    free_job(&job);
  }
}

static void nothing_after_a_fault_is_delivered(void **state) {
  MemoryJob job = make_job(20, 100, 300);
  for (int row = 0; row < 100; row += 99) {
    int32_t *pixel = (int32_t *)job.input + (7 * 100 + row) * 300;
    *pixel = -1;
    for (int i = 0; i < SETTINGS; i++) {
      job.settings = settings(i);
      assert_false(memory_job_run(&job, &program, *state));
      assert_string_equal(job.error.place, "test.hs:3:7");
      assert_string_equal(job.error.message, "a pixel is negative");
      check_output(&job, 7);
    }
    *pixel = 0;
  }
  free_job(&job);
}

static void a_broken_input_follows_its_whole_items(void **state) {
  MemoryJob job = make_job(9, 50, 50);
  job.ends_broken = true;
  assert_false(memory_job_run(&job, &program, *state));
  assert_string_equal(job.error.message, "cut off");
  check_output(&job, 9);
  job.settings.iterations = 4;
  assert_true(memory_job_run(&job, &program, *state));
  check_output(&job, 4);
  free_job(&job);
}

// Runs a benchmark, and returns the bytes that --stats says went up to cl0.
static long bytes_sent(MemoryJob *job, hs_runner *runner, char **trace) {
  char *stats;
  size_t sizes[2];
  job->settings.stats = open_memstream(&stats, &sizes[0]);
  job->settings.trace = open_memstream(trace, &sizes[1]);
  assert_true(memory_job_run(job, &program, runner));
  fclose(job->settings.stats);
  fclose(job->settings.trace);
  const char *field = strstr(stats, "\ncl0");
  for (int i = 0; i < 3; i++)
    field = strstr(field, " ms") + 3;
  long bytes = strtol(field, NULL, 10);
  free(stats);
  return bytes;
}

static void a_benchmark_uploads_each_pass_and_nothing_else(void **state) {
  MemoryJob job = make_job(3, 64, 100);
  job.settings = (hs_settings){.split = "cl0=100", .bench = 4};
  char *trace;
  // The frames, and once the maximum that the state starts with.
  assert_int_equal(bytes_sent(&job, *state, &trace), 12 * 64 * 100 * 4 + 4);
  assert_int_equal(job.result.items_read, 12);
  assert_int_equal(job.result.items_written, 12);
  assert_non_null(strstr(trace, "\"name\":\"Blur \\u0022twice\\u0022\",\"cat\":\"kernel\""));
  assert_non_null(strstr(trace, "\"cat\":\"download\""));
  free(trace);
  free_job(&job);
}

static void bad_device_flags_are_errors(void **state) {
  static const struct {
    hs_settings settings;
    hs_status status;
    const char *words;
  } cases[] = {{{.split = "cpu"}, HS_MISUSED, "such as"},
               {{.split = "cpu=-1"}, HS_MISUSED, "such as"},
               {{.split = "cpu=1,"}, HS_MISUSED, "such as"},
               {{.split = "cpu=0"}, HS_MISUSED, "no device a share"},
               {{.split = "cpu=1,cpu=2"}, HS_MISUSED, "twice"},
               {{.devices = "tpu"}, HS_MISUSED, "'tpu' is not a device"},
               {{.devices = "cpu", .split = "cl0=1"}, HS_MISUSED, "leaves out"},
               {{.devices = "cl13"}, HS_FAILED, "no device cl13"},
               {{.split = "cpu=1,cl99=1"}, HS_FAILED, "no device cl99"}};
  MemoryJob job = make_job(1, 1, 1);
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    job.settings = cases[i].settings;
    assert_false(memory_job_run(&job, &program, *state));
    assert_int_equal(job.error.status, cases[i].status);
    assert_non_null(strstr(job.error.message, cases[i].words));
  }
  free_job(&job);
}

static void a_device_that_cannot_build_fails_a_benchmark(void **state) {
  (void)state;
  hs_program broken = program;
  broken.opencl_source = "not OpenCL";
  MemoryJob job = make_job(1, 1, 1);
  job.settings.split = "cl0=100";
  job.settings.bench = 1;
  assert_false(memory_job_run_once(&job, &broken));
  assert_non_null(strstr(job.error.message, "could not build"));
  free_job(&job);
}

// This kernel lacks most of its parameters, so the driver refuses every launch of it.
static void the_cpu_stands_in_for_a_refused_kernel(void **state) {
  (void)state;
  hs_program refused = program;
  char *source;
  assert_true(asprintf(&source,
                       "#define add unused\n%s#undef add\nkernel void add(global int *a) {}",
                       kernels) > 0);
  refused.opencl_source = source;
  MemoryJob job = make_job(20, 90, 70);
  job.settings.split = "cpu=1,cl0=2";
  assert_true(memory_job_run_once(&job, &refused));
  check_output(&job, 20);
  free_job(&job);
  free(source);
}

static int create_engine(void **state) {
  static hs_runner runner;
  *state = &runner;
  return !hs_engine_create(&program, &runner, &(hs_error){0});
}

static int destroy_engine(void **state) {
  hs_engine_destroy(*state);
  return 0;
}

int main(void) {
  memory_job_prepare();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_split_gives_the_same_frames),
      cmocka_unit_test(nothing_after_a_fault_is_delivered),
      cmocka_unit_test(a_broken_input_follows_its_whole_items),
      cmocka_unit_test(a_benchmark_uploads_each_pass_and_nothing_else),
      cmocka_unit_test(bad_device_flags_are_errors),
      cmocka_unit_test(a_device_that_cannot_build_fails_a_benchmark),
      cmocka_unit_test(the_cpu_stands_in_for_a_refused_kernel)};
  return cmocka_run_group_tests(tests, create_engine, destroy_engine);
}

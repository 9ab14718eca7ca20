// The engine on plain items: peek windows, round robins, sources on demand, and the end of input.
#include "tests/unit/rt/memory_job.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

// ---- Window: peek TAPS pop 2 push 1, as a segment of two flat stages ----

enum { TAPS = 9, FROM = 0, TO };

static const char kernels[] =
    "typedef struct { long from, to; } Offsets;\n"
    "#define REST Offsets s, int begin, int end, global int *fault\n"
    "kernel void triple(global int *in, global int *out, REST) {\n"
    "  int i = begin + get_global_id(0); if (i < end) out[i] = 3 * in[s.from + i]; }\n"
    "kernel void window(global int *in, global int *out, REST) {\n"
    "  int i = begin + get_global_id(0), sum = 0; if (i >= end) return;\n"
    "  for (int k = 0; k < 9; k++) sum += (k + 1) * in[2 * i + k];\n"
    "  out[s.to + i] = sum; }\n";

static int32_t *item_of(hs_view view, int64_t index) {
  return (int32_t *)view.data + (index & view.row_mask);
}

static int run_triple(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                      hs_lookahead ahead) {
  (void)ahead;
  for (int i = begin; i < end; i++)
    *item_of(views[1], i) = 3 * *item_of(views[0], scalars[FROM].integer + i);
  return 0;
}

static void touch_triple(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *all) {
  all[0] = (hs_footprint){1, {{scalars[FROM].integer + begin, scalars[FROM].integer + end}}};
}

static int run_window(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                      hs_lookahead ahead) {
  (void)ahead;
  for (int i = begin; i < end; i++) {
    int32_t sum = 0;
    for (int k = 0; k < TAPS; k++)
      sum += (k + 1) * *item_of(views[1], 2 * i + k);
    *item_of(views[2], scalars[TO].integer + i) = sum;
  }
  return 0;
}

static void touch_window(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *all) {
  all[1] = (hs_footprint){1, {{2 * begin, 2 * (end - 1) + TAPS}}};
  all[2] = (hs_footprint){1, {{scalars[TO].integer + begin, scalars[TO].integer + end}}};
}

static hs_stage_size measure(const hs_scalar *scalars) {
  (void)scalars;
  return (hs_stage_size){1, TAPS};
}

static const hs_segment window = {
    .name = "Window",
    .stage_count = 2,
    .array_count = 3,
    .scalar_count = 2,
    .stages = (hs_stage[]){{run_triple, touch_triple, measure, .lanes = 1, .kernel = "triple",
                            .dimensions = 1, .array_count = 2, .arrays = (int[]){0, 1}},
                           {run_window, touch_window, measure, .lanes = 1, .kernel = "window",
                            .dimensions = 1, .array_count = 2, .arrays = (int[]){1, 2}}},
    .arrays = (hs_array_use[]){{.access = HS_READ}, {.access = HS_INTERNAL}, {.access = HS_WRITE}}};

static bool fire_window(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                        int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)state;
  hs_array_argument arrays[] = {{&input->buffer, input->length, 4},
                                {NULL, 2 * (count - 1) + TAPS, 4},
                                {&output->buffer, output->length, 4}};
  return hs_launch(context, &window, count, arrays,
                   (hs_scalar[]){{input->offset}, {output->offset}});
}

// ---- Serial filters ----

static bool fire_copy(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                      int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)state;
  const int32_t *from = hs_buffer_read(context, input->buffer);
  int32_t *to = hs_buffer_write(context, &output->buffer);
  for (int i = 0; from && to && i < count; i++)
    to[output->offset + i] = from[input->offset + i];
  return from && to;
}

// Counts from 0, printing a dot for each item, and faults at 1000.
static bool fire_count(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                       int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)input;
  int32_t *next = state;
  int32_t *to = hs_buffer_write(context, &output->buffer);
  for (int i = 0; to && i < count; i++) {
    if (*next == 1000) {
      hs_fault(context, 1);
      return false;
    }
    hs_print_text(context, ".");
    to[output->offset + i] = (*next)++;
  }
  return to != NULL;
}

static bool fire_two_sevens(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                            int32_t count, const hs_scalar *instance) {
  (void)instance;
  (void)state;
  (void)input;
  (void)count;
  int32_t *to = hs_buffer_write(context, &output->buffer);
  if (to)
    to[output->offset] = to[output->offset + 1] = 7;
  return to != NULL;
}

static bool print_samples(hs_context *context, void *state, const hs_option_value *options) {
  (void)state;
  (void)options;
  hs_print_scalar(context, HS_FLOAT, (hs_scalar){.single = -NAN});
  hs_print_scalar(context, HS_DOUBLE, (hs_scalar){.real = -1.5});
  hs_print_scalar(context, HS_BOOLEAN, (hs_scalar){1});
  hs_print_scalar(context, HS_ULONG, (hs_scalar){-1});
  return true;
}

// ---- Programs ----

static const hs_site site = {"count.hs", 1, 2, "too many"};

// split roundrobin(4, 3, 0); Window; Copy; join roundrobin(2, 3, 0)
static const hs_program split_and_join = {
    .interface = &(hs_interface){"Test", INTS, INTS, .steady_input = 7, .steady_output = 5},
    .actor_count = 4,
    .channel_count = 6,
    .segment_count = 1,
    .actors = (hs_actor[]){{HS_SPLIT, PORTS(input, {0, 7}), PORTS(output, {1, 4}, {2, 3}, {-1, 0}),
                            .initial_firings = 2, .steady_firings = 1},
                           {HS_FILTER, PORTS(input, {1, 2}), PORTS(output, {3, 1}),
                            .steady_firings = 2, .work = {fire_window, TAPS, 2, 1}},
                           {HS_FILTER, PORTS(input, {2, 1}), PORTS(output, {4, 1}),
                            .steady_firings = 3, .work = {fire_copy, 1, 1, 1}},
                           {HS_JOIN, PORTS(input, {3, 2}, {4, 3}, {-1, 0}), PORTS(output, {5, 5}),
                            .steady_firings = 1}},
    .channels = (hs_channel[]){{4, 0, HS_OUTSIDE, 0},
                               {4, 0, 0, 1},
                               {4, 0, 0, 2},
                               {4, 0, 1, 3},
                               {4, 0, 2, 3},
                               {4, 0, 3, HS_OUTSIDE}},
    .segments = (const hs_segment *[]){&window},
    .opencl_source = kernels};

// The input, delayed by two sevens, takes turns with a source.
static const hs_program beside_a_source = {
    .interface = &(hs_interface){"Test", INTS, INTS, .steady_input = 1, .steady_output = 2},
    .actor_count = 3,
    .channel_count = 4,
    .actors = (hs_actor[]){{HS_FILTER, PORTS(input, {0, 1}), PORTS(output, {1, 1}),
                            .initial_firings = 1, .steady_firings = 1, .work = {fire_copy, 1, 1, 1},
                            .prework = {fire_two_sevens, 0, 0, 2}},
                           {HS_FILTER, PORTS(output, {2, 1}), .steady_firings = 1,
                            .work = {fire_count, 0, 0, 1}, .has_effects = true},
                           {HS_JOIN, PORTS(input, {1, 1}, {2, 1}), PORTS(output, {3, 2}),
                            .steady_firings = 1}},
    .channels =
        (hs_channel[]){{4, 0, HS_OUTSIDE, 0}, {4, 0, 0, 2}, {4, 0, 1, 2}, {4, 0, 2, HS_OUTSIDE}},
    .sites = &site,
    .state_bytes = sizeof(int32_t)};

static const hs_program endless = {
    .interface = &(hs_interface){"Test", .output = INTS, .steady_output = 1},
    .actor_count = 1,
    .channel_count = 1,
    .actors = (hs_actor[]){{HS_FILTER, PORTS(output, {0, 1}), .steady_firings = 1,
                            .work = {fire_count, 0, 0, 1}}},
    .channels = (hs_channel[]){{4, 0, 0, HS_OUTSIDE}},
    .sites = &site,
    .state_bytes = sizeof(int32_t),
    .start = print_samples};

// ---- Tests ----

// Takes output items in turn until one needs input that is not there.
static void check_split_and_join(const MemoryJob *job) {
  for (int64_t i = 0;; i++) {
    bool is_window = i % 5 < 2;
    int64_t own = is_window ? i / 5 * 2 + i % 5 : i / 5 * 3 + i % 5 - 2;
    int32_t expected = 0;
    for (int k = 0; k < (is_window ? TAPS : 1); k++) {
      int64_t index =
          is_window ? (2 * own + k) / 4 * 7 + (2 * own + k) % 4 : own / 3 * 7 + 4 + own % 3;
      if (index >= job->input_items) {
        assert_int_equal(job->output_ints, i);
        return;
      }
      expected += (is_window ? 3 * (k + 1) : 1) * job->input[index];
    }
    assert_true(i < job->output_ints);
    assert_int_equal(job->output[i], expected);
  }
}

static void every_batch_and_split_gives_the_computable_items(void **state) {
  (void)state;
  static const struct {
    int64_t items, largest_read;
    hs_settings settings;
  } cases[] = {{3000, 1, {.batch = 1}},
               {3001, 13, {.batch = 3, .split = "cpu=1,cl0=1"}},
               {500002, 0, {.threads = 1}},
               {500003, 40001, {.threads = 4, .batch = 5000}},
               {500004, 0, {.split = "cl0=1", .batch = 9001}},
               {2500005, 0, {.split = "cpu=1,cl0=2,cl1=1"}},
               {2500006, 70001, {.devices = "cpu,cl1"}}};
  hs_runner runner;
  int32_t *input = memory_job_noise(2500006);
  MemoryJob job = {.input = input};
  assert_true(hs_engine_create(&split_and_join, &runner, &job.error));
  for (job.input_items = 0; job.input_items < 50; job.input_items++) {
    assert_true(memory_job_run(&job, &split_and_join, &runner));
    check_split_and_join(&job);
  }
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    job.input_items = cases[i].items;
    job.largest_read = cases[i].largest_read;
    job.settings = cases[i].settings;
    assert_true(memory_job_run(&job, &split_and_join, &runner));
    check_split_and_join(&job);
  }
  job.settings = (hs_settings){.iterations = 3};
  assert_true(memory_job_run(&job, &split_and_join, &runner));
  assert_int_equal(job.output_ints, 15);
  hs_engine_destroy(&runner);
  memory_job_free(&job);
  free(input);
}

static void a_source_fires_only_on_demand(void **state) {
  (void)state;
  static const int32_t expected[] = {7, 0, 7, 1, 50, 2, 60, 3};
  MemoryJob job = {.input = (int32_t[]){50, 60}, .input_items = 2};
  assert_true(memory_job_run_once(&job, &beside_a_source));
  assert_int_equal(job.output_ints, 8);
  assert_memory_equal(job.output, expected, sizeof expected);
  assert_string_equal(job.printed, "....");
  memory_job_free(&job);
}

static void an_endless_program_ends_at_its_limit_or_its_fault(void **state) {
  (void)state;
  MemoryJob job = {.settings.iterations = 5};
  assert_true(memory_job_run_once(&job, &endless));
  assert_int_equal(job.output_ints, 5);
  assert_string_equal(job.printed, "nan-1.500000true18446744073709551615.....");
  job.settings = (hs_settings){.batch = 1};
  assert_false(memory_job_run_once(&job, &endless));
  assert_string_equal(job.error.place, "count.hs:1:2");
  assert_int_equal(job.output_ints, 1000);
  job.pipe_capacity = 3;
  assert_true(memory_job_run_once(&job, &endless));
  assert_int_equal(job.output_ints, 3);
  memory_job_free(&job);
}

static void input_that_piles_up_is_a_fault(void **state) {
  (void)state;
  hs_program stalled = endless;
  stalled.interface = beside_a_source.interface;
  stalled.channel_count = 2;
  stalled.channels = (hs_channel[]){{4, 0, HS_OUTSIDE, 0}, {4, 0, 0, HS_OUTSIDE}};
  stalled.actors = (hs_actor[]){
      {HS_FILTER, PORTS(input, {0, 0}), PORTS(output, {1, 1}), .work = {fire_count, 0, 0, 1}}};
  MemoryJob job = {.input = (int32_t[]){1, 2, 3}, .input_items = 3};
  assert_false(memory_job_run_once(&job, &stalled));
  assert_string_equal(job.error.message,
                      "the program has stalled: nothing can fire, and its input still has data");
  memory_job_free(&job);
}

int main(void) {
  memory_job_prepare();
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_batch_and_split_gives_the_computable_items),
      cmocka_unit_test(a_source_fires_only_on_demand),
      cmocka_unit_test(an_endless_program_ends_at_its_limit_or_its_fault),
      cmocka_unit_test(input_that_piles_up_is_a_fault)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

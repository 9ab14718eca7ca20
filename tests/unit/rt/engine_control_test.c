// The engine beyond static rates: feedback, dynamic rates, finish, messages and further files.
#include "tests/unit/rt/memory_job.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

// ---- Filters ----

typedef struct State {
  int32_t count, offset, total, scale;
} State;

#define SERIAL(name)                                                                               \
  static int name(void *opaque, const void *from, void *to, int32_t count,                         \
                  const hs_scalar *instance)
#define SERIAL_PROLOGUE                                                                            \
  State *state = opaque;                                                                           \
  const int32_t *input = from;                                                                     \
  int32_t *output = to;                                                                            \
  (void)state, (void)input, (void)instance

SERIAL(count_up) {
  SERIAL_PROLOGUE;
  for (int i = 0; i < count; i++)
    output[i] = state->count++;
  return 0;
}

SERIAL(add_pairs) {
  SERIAL_PROLOGUE;
  for (int i = 0; i < count; i++)
    output[i] = input[2 * i] + input[2 * i + 1];
  return 0;
}

SERIAL(add_offset) {
  SERIAL_PROLOGUE;
  for (int i = 0; i < count; i++)
    output[i] = input[i] + state->offset;
  return 0;
}

SERIAL(accumulate) {
  SERIAL_PROLOGUE;
  for (int i = 0; i < count; i++)
    output[i] = state->total += input[i];
  return 0;
}

static bool push(hs_context *context, hs_flow *flow, int32_t value) {
  int32_t *slot = hs_flow_push(context, flow, 4);
  if (slot)
    *slot = value;
  return slot != NULL;
}

// Pops n, prints a dot, and passes on the next n % 4 items.
static bool unpack(hs_context *context, void *state, hs_flow *flow, const hs_scalar *instance) {
  (void)state, (void)instance;
  do {
    const int32_t *item = hs_flow_pop(context, flow, 4);
    if (!item)
      return false;
    hs_print_text(context, ".");
    for (int left = *item % 4; left > 0; left--) {
      item = hs_flow_pop(context, flow, 4);
      if (!item || !push(context, flow, *item))
        return false;
    }
  } while (hs_flow_commit(flow));
  return true;
}

// Pushes how many items remain, negated, and then those items.
static bool flush(hs_context *context, void *state, hs_flow *flow, const hs_scalar *instance) {
  (void)state, (void)instance;
  do {
    bool is_sound = push(context, flow, (int32_t)(flow->input.next - flow->input.end));
    while (is_sound && flow->input.next < flow->input.end)
      is_sound = push(context, flow, *(const int32_t *)hs_flow_pop(context, flow, 4));
  } while (hs_flow_commit(flow));
  return true;
}

// Passes items on, and sends each multiple of 5 along route 0.
static bool announce(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                     int32_t count, const hs_scalar *instance) {
  (void)state, (void)instance;
  const int32_t *from = hs_buffer_read(context, input->buffer);
  int32_t *to = hs_buffer_write(context, &output->buffer);
  for (int i = 0; from && to && i < count; i++) {
    int32_t item = to[output->offset + i] = from[input->offset + i];
    if (item % 5 == 0 && !hs_send(context, 0, i, &(int32_t){item % 100 + 1}, NULL))
      return false;
  }
  return from && to;
}

static bool set_offset(hs_context *context, void *state, const void *bytes, const hs_part *parts,
                       const hs_scalar *instance) {
  (void)context, (void)parts, (void)instance;
  ((State *)state)->offset = *(const int32_t *)bytes;
  return true;
}

// ---- Programs ----

#define FILTER(from, pops, to, function)                                                           \
  HS_FILTER, PORTS(input, {from, pops}), PORTS(output, {to, 1}),                                   \
      .steady_firings = 1,                                                                         \
      .work = {.serial = (function), .peek = (pops), .pop = (pops), .push = 1, .operations = 500}
#define UNPACK(from, to)                                                                           \
  HS_FILTER, PORTS(input, {from, 0}), PORTS(output, {to, 0}),                                      \
      .steady_firings = 1, .work.flow = unpack, .has_effects = true, .has_dynamic_input = true,    \
      .has_dynamic_output = true
#define ANNOUNCE(from, to)                                                                         \
  HS_FILTER, PORTS(input, {from, 1}), PORTS(output, {to, 1}),                                      \
      .steady_firings = 1, .work = {announce, .peek = 1, .pop = 1, .push = 1}
#define COUNT_UP(to)                                                                               \
  HS_FILTER, PORTS(output, {to, 1}), .steady_firings = 1, .work = {.serial = count_up, .push = 1}
#define ACTORS(...)                                                                                \
  .state_bytes = sizeof(State),                                                                    \
  .actor_count = sizeof((hs_actor[]){__VA_ARGS__}) / sizeof(hs_actor), .actors = (hs_actor[]) {    \
    __VA_ARGS__                                                                                    \
  }
#define CHANNELS(...)                                                                              \
  .channel_count = sizeof((hs_channel[]){__VA_ARGS__}) / sizeof(hs_channel),                       \
  .channels = (hs_channel[]) {                                                                     \
    __VA_ARGS__                                                                                    \
  }
#define LINK(producer, consumer)                                                                   \
  { 4, 0, producer, consumer }

enum { OUT = HS_OUTSIDE, LENGTH = 40000, DELAY = 3 };

static const hs_interface ints_to_ints = {"Test", INTS, INTS, .steady_input = 1,
                                          .steady_output = 1};
static const hs_interface void_to_ints = {"Test", .output = INTS, .steady_output = 1};

static bool enqueue_delay(hs_context *context, void *state, const hs_option_value *options) {
  (void)state, (void)options;
  for (int32_t i = 0; i < DELAY; i++)
    if (!hs_enqueue(context, 3, &i))
      return false;
  return true;
}

// y[n] = x[n] + y[n - DELAY]
static const hs_program echo = {
    &ints_to_ints,
    ACTORS(
        {HS_JOIN, PORTS(input, {0, 1}, {3, 1}), PORTS(output, {1, 2}), .steady_firings = 1},
        {FILTER(1, 2, 2, add_pairs)},
        {HS_DUPLICATE, PORTS(input, {2, 1}), PORTS(output, {4, 1}, {3, 1}), .steady_firings = 1}),
    CHANNELS(LINK(OUT, 0), LINK(0, 1), LINK(1, 2), LINK(2, 0), LINK(2, OUT)),
    .start = enqueue_delay};

static const hs_program unpacker = {&ints_to_ints, ACTORS({UNPACK(0, 1)}),
                                    CHANNELS(LINK(OUT, 0), LINK(0, OUT))};

static const hs_program flushed = {&ints_to_ints,
                                   ACTORS({UNPACK(0, 1), .finish.flow = flush},
                                          {FILTER(1, 1, 2, accumulate)},
                                          {FILTER(2, 2, 3, add_pairs), .finish.flow = flush}),
                                   CHANNELS(LINK(OUT, 0), LINK(0, 1), LINK(1, 2), LINK(2, OUT))};

static const hs_program unpacked_count = {&void_to_ints, ACTORS({COUNT_UP(0)}, {UNPACK(0, 1)}),
                                          CHANNELS(LINK(0, 1), LINK(1, OUT))};

// The input takes turns with what is unpacked from an endless source.
static const hs_program beside_a_dynamic_source = {
    &(hs_interface){"Test", INTS, INTS, .steady_input = 1, .steady_output = 2},
    ACTORS({COUNT_UP(1)}, {UNPACK(1, 2)},
           {HS_JOIN, PORTS(input, {0, 1}, {2, 1}), PORTS(output, {3, 2}), .steady_firings = 1}),
    CHANNELS(LINK(OUT, 2), LINK(0, 1), LINK(1, 2), LINK(2, OUT))};

static const hs_program sender_first = {&ints_to_ints,
                                        ACTORS({ANNOUNCE(0, 1)}, {FILTER(1, 1, 2, add_offset)}),
                                        CHANNELS(LINK(OUT, 0), LINK(0, 1), LINK(1, OUT))};

static const hs_program receiver_first = {&ints_to_ints,
                                          ACTORS({FILTER(0, 1, 1, add_offset)}, {ANNOUNCE(1, 2)}),
                                          CHANNELS(LINK(OUT, 0), LINK(0, 1), LINK(1, OUT))};

static bool name_files(hs_context *context, void *state, const hs_option_value *options) {
  (void)state, (void)options;
  hs_buffer *path = NULL;
  bool is_named = hs_string_append(context, &path, "part");
  for (int i = 0; i < 3 && is_named; i++)
    is_named = hs_string_append_scalar(context, &path, HS_INT, (hs_scalar){i}) &&
               hs_name_file(context, i, hs_buffer_read(context, path));
  hs_buffer_assign(context, &path, NULL);
  return is_named;
}

// Writes two items of one file for each of another.
static const hs_program merger = {
    &(hs_interface){"Test", .file_count = 3,
                    .files =
                        (hs_file[]){{.item = INTS}, {.item = INTS}, {INTS, .is_output = true}}},
    ACTORS({HS_FILE_READER, PORTS(output, {0, 1}), .steady_firings = 2, .file = 0},
           {HS_FILE_READER, PORTS(output, {1, 1}), .steady_firings = 1, .file = 1},
           {HS_JOIN, PORTS(input, {0, 2}, {1, 1}), PORTS(output, {2, 3}), .steady_firings = 1},
           {HS_FILE_WRITER, PORTS(input, {2, 1}), .steady_firings = 3, .file = 2}),
    CHANNELS(LINK(0, 2), LINK(1, 2), LINK(2, 3)), .start = name_files};

// ---- Checking ----

typedef struct Expected {
  int32_t items[2 * LENGTH + 8];
  int64_t count, dots;
  int64_t before_item[LENGTH + 1]; // the output that the input before each item is enough for
} Expected;

static Expected expected;
static int32_t *noise;

static void expect(int32_t item) {
  expected.items[expected.count++] = item;
}

static void check_output(const MemoryJob *job) {
  assert_int_equal(job->output_ints, expected.count);
  if (expected.count > 0)
    assert_memory_equal(job->output, expected.items, (size_t)expected.count * sizeof(int32_t));
}

static void check_every_way(const hs_program *program, int64_t items, int64_t iterations) {
  static const struct {
    int64_t largest_read;
    hs_settings settings;
  } ways[] = {{0, {.threads = 1}},
              {0, {.threads = 1, .batch = 1}},
              {7, {.threads = 2, .batch = 3}},
              {5000, {.threads = 4, .batch = 1001}},
              {0, {.threads = 3}}};
  for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
    MemoryJob job = {ways[i].settings, noise, items, .largest_read = ways[i].largest_read};
    job.settings.iterations = iterations;
    assert_true(memory_job_run_once(&job, program));
    check_output(&job);
    assert_int_equal(strlen(job.printed), expected.dots);
    memory_job_free(&job);
  }
}

// It hangs if the engine waits for input that it does not need.
static void check_live(const hs_program *program, int64_t items) {
  for (int batch = 0; batch <= 1; batch++) {
    MemoryJob job = {{.batch = batch}, noise, items, .awaited_output = expected.before_item};
    assert_true(memory_job_run_once(&job, program));
    assert_true(job.output_ints >= expected.before_item[items]);
    assert_true(job.output_ints > items / 4);
    memory_job_free(&job);
  }
}

// Returns the items that whole firings use.
static int64_t expect_unpacked(const int32_t *input, int64_t items, int64_t enough) {
  expected = (Expected){0};
  int64_t next = 0;
  while (next < items && next + input[next] % 4 < items && expected.count < enough) {
    int64_t end = next + 1 + input[next] % 4;
    for (int64_t i = next; i < end; i++)
      expected.before_item[i] = expected.count;
    while (++next < end)
      expect(input[next]);
    expected.dots++;
  }
  return next;
}

static int32_t *counting(void) {
  static int32_t items[LENGTH];
  for (int i = 0; i < LENGTH; i++)
    items[i] = i;
  return items;
}

// ---- Tests ----

static void a_loop_feeds_its_output_back(void **state) {
  (void)state;
  expected = (Expected){0};
  for (int i = 0; i < LENGTH; i++) {
    expected.before_item[i] = i;
    expect(noise[i] + (i < DELAY ? i : expected.items[i - DELAY]));
  }
  check_every_way(&echo, LENGTH, 0);
  check_live(&echo, 100);
  expected.count = 17;
  check_every_way(&echo, LENGTH, 17);
}

static void a_loop_with_nothing_enqueued_stalls(void **state) {
  (void)state;
  hs_program empty = echo;
  empty.start = NULL;
  MemoryJob job = {.input = noise, .input_items = 10};
  assert_false(memory_job_run_once(&job, &empty));
  assert_string_equal(
      job.error.message,
      "the program has stalled: this stream waits for items or messages that wait for it");
  memory_job_free(&job);
}

static void a_firing_that_runs_out_of_input_has_no_effect(void **state) {
  (void)state;
  for (int items = 0; items < 12; items++) {
    expect_unpacked(noise, items, INT64_MAX);
    check_every_way(&unpacker, items, 0);
  }
  expect_unpacked(noise, LENGTH, INT64_MAX);
  check_every_way(&unpacker, LENGTH, 0);
  check_live(&unpacker, 200);
}

static void finishes_run_upstream_first_on_what_remains(void **state) {
  (void)state;
  static const int lengths[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, LENGTH - 4};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    int64_t used = expect_unpacked(noise, lengths[i], INT64_MAX);
    expect((int32_t)(used - lengths[i]));
    while (used < lengths[i])
      expect(noise[used++]);
    int32_t *items = expected.items;
    int64_t count = expected.count;
    for (int64_t j = 1; j < count; j++)
      items[j] += items[j - 1];
    int32_t last = items[count - 1];
    expected.count = 0;
    for (int64_t j = 0; j + 1 < count; j += 2)
      expect(items[j] + items[j + 1]);
    expect((int32_t) - (count % 2));
    if (count % 2)
      expect(last);
    check_every_way(&flushed, lengths[i], 0);
  }
}

// The filter fires once for every four items, so the source's limit is doubled twice.
static void a_limit_makes_the_sources_finite(void **state) {
  (void)state;
  expect_unpacked(counting(), 4 * 7501, INT64_MAX);
  check_every_way(&unpacked_count, 0, 7501);
}

static void a_dynamic_source_fires_only_as_the_input_needs(void **state) {
  (void)state;
  enum { ITEMS = 1000 };
  expect_unpacked(counting(), LENGTH, ITEMS);
  for (int i = ITEMS - 1; i >= 0; i--) {
    expected.items[2 * i + 1] = expected.items[i];
    expected.items[2 * i] = noise[i];
  }
  expected.count = 2 * ITEMS;
  check_every_way(&beside_a_dynamic_source, ITEMS, 0);
}

static void check_messages(hs_program program, hs_route route) {
  program.route_count = 1;
  program.routes = &route;
  bool is_upstream = route.receiver < route.sender;
  int delay = route.latency + is_upstream;
  int32_t offset = 0;
  expected = (Expected){0};
  for (int i = 0; i < LENGTH; i++) {
    for (int sent = i > 0 ? i - delay : 0; sent <= i - delay && sent < LENGTH; sent++) {
      int32_t item = sent < 0 ? 1 : is_upstream ? expected.items[sent] : noise[sent];
      offset = item % 5 == 0 ? item % 100 + 1 : offset;
    }
    expected.before_item[i] = delay < 0 ? hs_larger(i + delay, 0) : i;
    expect(noise[i] + offset);
  }
  check_every_way(&program, LENGTH, 0);
  check_live(&program, 100);
}

static void a_message_arrives_at_its_firing(void **state) {
  (void)state;
  for (int latency = -3; latency <= 3; latency += 3)
    check_messages(sender_first, (hs_route){0, 1, latency, set_offset, .bytes = 4});
  for (int latency = 0; latency <= 700; latency += 700)
    check_messages(receiver_first, (hs_route){1, 0, latency, set_offset, .bytes = 4});
}

static void the_shorter_file_ends_the_run(void **state) {
  (void)state;
  for (int batch = 0; batch < 3; batch++) {
    MemoryJob files[] = {{.input = noise, .input_items = 2001, .largest_read = 100},
                         {.input = counting(), .input_items = LENGTH},
                         {.input = NULL}};
    MemoryJob job = {.settings.batch = batch, .files = files};
    expected = (Expected){0};
    for (int i = 0; i < 3001; i++)
      expect(i % 3 == 2 ? i / 3 : noise[i / 3 * 2 + i % 3]);
    assert_true(memory_job_run_once(&job, &merger));
    check_output(&files[2]);
    assert_string_equal(files[2].path, "part012");

    files[0].input_items = 2 * LENGTH;
    job.settings = (hs_settings){.bench = 2};
    assert_true(batch > 0 || memory_job_run_once(&job, &merger));
    assert_true(batch > 0 || job.result.items_read == 6 * LENGTH);
    memory_job_free(&files[2]);
    memory_job_free(&job);
  }
}

// Each branch goes straight from the splitter to the joiner, which takes them in reverse order.
static void check_round_robin(const int *weights, int count) {
  enum { MOST = 24 };
  hs_port splits[MOST];
  hs_port joins[MOST];
  hs_channel channels[MOST + 2] = {LINK(OUT, 0), LINK(1, OUT)};
  int total = 0;
  for (int i = 0; i < count; i++) {
    splits[i] = joins[count - 1 - i] = (hs_port){2 + i, weights[i]};
    channels[2 + i] = (hs_channel)LINK(0, 1);
    total += weights[i];
  }
  hs_actor actors[] = {{HS_SPLIT, PORTS(input, {0, total}), .output_count = count,
                        .outputs = splits, .steady_firings = 1},
                       {HS_JOIN, .input_count = count, .inputs = joins, PORTS(output, {1, total}),
                        .steady_firings = 1}};
  hs_program program = {
      &(hs_interface){"Test", INTS, INTS, .steady_input = total, .steady_output = total},
      .actor_count = 2, .channel_count = count + 2, .actors = actors, .channels = channels};
  int items = LENGTH / 4 / total * total;
  expected = (Expected){0};
  for (int end = total; end <= items; end += total)
    for (int i = count - 1, start = end; i >= 0; i--) {
      start -= weights[i];
      for (int j = 0; j < weights[i]; j++)
        expect(noise[start + j]);
    }
  check_every_way(&program, items, 0);
}

static void round_robins_move_runs_of_any_length(void **state) {
  (void)state;
  static const int ones[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  for (int count = 1; count <= 5; count++)
    check_round_robin(ones, count);
  check_round_robin(ones, 23);
  check_round_robin((int[]){2, 2, 2, 1, 1, 2, 2}, 7);
  check_round_robin((int[]){3, 4, 5, 8, 9, 16, 17, 31, 32, 500}, 10);
}

int main(void) {
  alarm(300);
  noise = memory_job_noise(2 * LENGTH);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_loop_feeds_its_output_back),
      cmocka_unit_test(a_loop_with_nothing_enqueued_stalls),
      cmocka_unit_test(a_firing_that_runs_out_of_input_has_no_effect),
      cmocka_unit_test(finishes_run_upstream_first_on_what_remains),
      cmocka_unit_test(a_limit_makes_the_sources_finite),
      cmocka_unit_test(a_dynamic_source_fires_only_as_the_input_needs),
      cmocka_unit_test(a_message_arrives_at_its_firing),
      cmocka_unit_test(the_shorter_file_ends_the_run),
      cmocka_unit_test(round_robins_move_runs_of_any_length)};
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  free(noise);
  return failures;
}

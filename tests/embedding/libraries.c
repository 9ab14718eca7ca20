// Five libraries of streams.hs in one program.
#include "checks.h"
#include "probe.h"
#include "rise.h"
#include "sums.h"
#include "thirds.h"
#include "turn.h"

#include <fenv.h>
#include <pthread.h>

enum { WIDTH = 203, HEIGHT = 67, PITCH = 256, FRAMES = 60 };

static uint8_t sample(int frame, int y, int x) {
  return (uint8_t)((frame * 2654435761U + y * 40503U + x * x) >> 3);
}

// ---- Pictures ----

// The input is upside down and has a fourth lane, and the output has a gap after each sample.
static void check_turn(turn_instance *pipeline, int gain, int width, int height) {
  uint16_t(*in)[PITCH][4] = calloc(HEIGHT, sizeof *in), (*out)[PITCH] = calloc(WIDTH, sizeof *out);
  for (int i = 0; i < HEIGHT * PITCH * 4; i++)
    in[i / 4 / PITCH][i / 4 % PITCH][i % 4] = sample(i % 4, i / 4, gain);
  turn_input input = {in[HEIGHT - 1][0], width, height, -(ptrdiff_t)sizeof *in, sizeof **in};
  CHECK(turn_push(pipeline, &input) == TURN_OK);
  turn_output output = {.data = out[0], .row_stride = sizeof *out, .stride = 4};
  CHECK(turn_peek(pipeline, &output) == TURN_OK);
  CHECK(output.width == height && output.height == width);
  CHECK(turn_pull(pipeline, &output) == TURN_OK);
  for (int y = 0; y < WIDTH; y++) {
    for (int x = 0; x < HEIGHT; x++) {
      const uint16_t *p = in[HEIGHT - 1 - x][y];
      int expected = y < width && x < height ? gain * (p[0] + 2 * p[1] + 3 * p[2]) : 0;
      CHECK(out[y][2 * x] == expected && out[y][2 * x + 1] == 0);
    }
  }
  CHECK(turn_pull(pipeline, &output) == TURN_NEEDS_INPUT);
  free(in);
  free(out);
}

static void strides(const char *split) {
  turn_instance *pipeline = NULL;
  CHECK(turn_create(NULL, &(turn_settings){.split = split}, &pipeline) == TURN_OK);
  const int sizes[][2] = {{WIDTH, HEIGHT}, {1, 1}, {0, 5}, {64, 2}, {WIDTH, HEIGHT}};
  for (int i = 0; i < 5; i++)
    check_turn(pipeline, 2, sizes[i][0], sizes[i][1]);
  CHECK(turn_finish(pipeline) == TURN_OK && turn_wait(pipeline) == TURN_ENDED);
  CHECK(*turn_error(pipeline) == '\0' && *turn_warning(pipeline) == '\0');
  turn_destroy(pipeline);
}

typedef struct Errand {
  const char *split;
  int gain;
} Errand;

static void *turn_many(void *argument) {
  const Errand *errand = argument;
  turn_options options = turn_defaults();
  options.gain = errand->gain;
  turn_instance *pipeline = NULL;
  CHECK(turn_create(&options, &(turn_settings){.split = errand->split}, &pipeline) == TURN_OK);
  for (int i = 0; i < 20; i++)
    check_turn(pipeline, errand->gain, WIDTH, HEIGHT);
  turn_destroy(pipeline);
  return NULL;
}

static void submit_frame(rise_instance *pipeline, int frame) {
  rise_input_loan loan = {.width = WIDTH, .height = HEIGHT};
  CHECK(rise_borrow_input(pipeline, &loan) == RISE_OK);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    loan.data[i / WIDTH * loan.row_stride + i % WIDTH] = sample(frame, i / WIDTH, i % WIDTH);
  CHECK(rise_submit(pipeline, &loan) == RISE_OK);
}

static void check_rise(const rise_output_loan *loan, int frame) {
  int total = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    total += sample(frame + 1, i / WIDTH, i % WIDTH);
  CHECK(loan->width == WIDTH && loan->height == HEIGHT);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      CHECK(loan->data[y * loan->row_stride + x] ==
            (uint8_t)(sample(frame + 1, y, x) - sample(frame, y, x) + total % 4));
}

// All the output is kept on loan to the end, and half of it is never released.
static void loans(const char *split) {
  rise_instance *pipeline = NULL;
  rise_output_loan held[FRAMES];
  CHECK(rise_create(NULL, &(rise_settings){.split = split}, &pipeline) == RISE_OK);
  for (int round = 0; round < 2; round++) {
    submit_frame(pipeline, 0);
    for (int frame = 0; frame < FRAMES; frame++) {
      CHECK(rise_borrow_output(pipeline, &held[frame]) == RISE_NEEDS_INPUT);
      CHECK(!rise_is_ready(pipeline));
      submit_frame(pipeline, frame + 1);
      CHECK(rise_borrow_output(pipeline, &held[frame]) == RISE_OK);
    }
    submit_frame(pipeline, 0);
    CHECK(rise_restart(pipeline) == RISE_OK);
    for (int frame = FRAMES - 1; frame >= 0; frame--) {
      check_rise(&held[frame], frame);
      CHECK(frame % 2 || rise_release(pipeline, &held[frame]) == RISE_OK);
    }
  }
  rise_destroy(pipeline);
}

static void *submit_all(void *pipeline) {
  for (int frame = 0; frame <= FRAMES; frame++)
    submit_frame(pipeline, frame);
  CHECK(rise_finish(pipeline) == RISE_OK);
  return NULL;
}

static void take_all(rise_instance *pipeline) {
  int frame = 0;
  for (rise_output_loan loan; rise_wait(pipeline) == RISE_OK; frame++) {
    CHECK(rise_is_ready(pipeline) && rise_borrow_output(pipeline, &loan) == RISE_OK);
    check_rise(&loan, frame);
    CHECK(rise_release(pipeline, &loan) == RISE_OK);
  }
  CHECK(frame == FRAMES && rise_wait(pipeline) == RISE_ENDED);
}

static void all_input_first(const char *split) {
  rise_instance *pipeline = NULL;
  CHECK(rise_create(NULL, &(rise_settings){.split = split, .threads = 1}, &pipeline) == RISE_OK);
  submit_all(pipeline);
  take_all(pipeline);
  rise_destroy(pipeline);
}

static void threads(const char *split) {
  pthread_t others[4];
  Errand errands[3] = {{split, 1}, {split, 3}, {split, 5}};
  for (int i = 0; i < 3; i++)
    CHECK(pthread_create(&others[i], NULL, turn_many, &errands[i]) == 0);
  rise_instance *pipeline = NULL;
  CHECK(rise_create(NULL, &(rise_settings){.split = split, .most_ahead = 1}, &pipeline) == RISE_OK);
  CHECK(pthread_create(&others[3], NULL, submit_all, pipeline) == 0);
  take_all(pipeline);
  for (int i = 0; i < 4; i++)
    pthread_join(others[i], NULL);
  rise_destroy(pipeline);
}

// ---- Plain items ----

static sums_instance *start_sums(const char *split) {
  sums_options options = sums_defaults();
  options.new_ = 50;
  options.has_new = true;
  sums_instance *pipeline = NULL;
  CHECK(sums_create(&options, &(sums_settings){.split = split}, &pipeline) == SUMS_OK);
  return pipeline;
}

static void signals(const char *split) {
  enum { COUNT = 3000001, PIECE = 777 };
  sums_instance *pipeline = start_sums(split);
  int32_t *in = calloc(COUNT, sizeof *in);
  for (int i = 0; i < COUNT; i++)
    in[i] = 100 + i % 1000;
  CHECK(sums_push(pipeline, &(sums_input){.data = in, .count = 0}) == SUMS_OK);
  sums_input_loan loan = {.count = 100};
  CHECK(sums_borrow_input(pipeline, &loan) == SUMS_OK);
  memcpy(loan.data, in, 3 * sizeof *in);
  loan.count = 3;
  CHECK(sums_submit(pipeline, &loan) == SUMS_OK);
  CHECK(sums_push(pipeline, &(sums_input){.data = in + 3, .count = COUNT - 3}) == SUMS_OK);

  int64_t out[PIECE], total = 100, done = 0;
  sums_output output = {.data = out, .count = PIECE};
  while (output.count == PIECE && sums_pull(pipeline, &output) == SUMS_OK) {
    for (int i = 0; i < output.count; i++, done++) {
      total += in[2 * done] + in[2 * done + 1];
      CHECK(out[i] == total);
    }
  }
  CHECK(done == COUNT / 2 && sums_finish(pipeline) == SUMS_OK);
  sums_output_loan last;
  CHECK(sums_borrow_output(pipeline, &last) == SUMS_OK && last.count == 1 && *last.data == -total);
  CHECK(sums_pull(pipeline, &output) == SUMS_ENDED && output.count == 0);
  sums_destroy(pipeline);
  free(in);
}

static void fault(const char *split) {
  sums_instance *pipeline = start_sums(split);
  int64_t out[4];
  sums_output output = {.data = out, .count = 4};
  sums_input good = {.data = (int32_t[]){1, 2}, .count = 2};
  CHECK(sums_push(pipeline, &good) == SUMS_OK && sums_wait(pipeline) == SUMS_OK);
  sums_push(pipeline, &(sums_input){.data = (int32_t[]){13, 2}, .count = 2});
  CHECK(sums_pull(pipeline, &output) == SUMS_OK && output.count == 1 && out[0] == 103);
  CHECK(sums_pull(pipeline, &output) == SUMS_FAILED &&
        strstr(sums_error(pipeline), "streams.hs:3"));
  CHECK(sums_push(pipeline, &good) == SUMS_FAILED && sums_finish(pipeline) == SUMS_FAILED);
  CHECK(sums_restart(pipeline) == SUMS_OK && *sums_error(pipeline) == '\0');
  output.count = 4;
  CHECK(sums_push(pipeline, &good) == SUMS_OK && sums_pull(pipeline, &output) == SUMS_OK);
  CHECK(output.count == 1 && out[0] == 103);
  sums_destroy(pipeline);
}

// The caller rounds upwards, and the pipeline must not.
static void source(const char *split) {
  char label[] = "a \"label\"";
  thirds_instance *pipeline = NULL;
  thirds_settings settings = {.split = split, .input_rate = 3};
  fesetround(FE_UPWARD);
  CHECK(thirds_create(&(thirds_options){label}, &settings, &pipeline) == THIRDS_OK);
  fesetround(FE_TONEAREST);
  float out[1000];
  thirds_output output = {.data = out, .count = 1000};
  CHECK(thirds_pull(pipeline, &output) == THIRDS_OK && output.count == 1000);
  for (int i = 0; i < 1000; i++)
    CHECK(out[i] == (float)(i + 1) / 3);
  CHECK(thirds_finish(pipeline) == THIRDS_OK);
  thirds_destroy(pipeline);

  settings.steady_states = 7;
  CHECK(thirds_create(NULL, &settings, &pipeline) == THIRDS_OK);
  CHECK(thirds_pull(pipeline, &output) == THIRDS_OK && output.count == 7);
  CHECK(thirds_pull(pipeline, &output) == THIRDS_ENDED);
  thirds_destroy(pipeline);
}

// ---- Structs ----

static void structs(const char *split) {
  probe_instance *pipeline = NULL;
  CHECK(probe_create(NULL, &(probe_settings){.split = split}, &pipeline) == PROBE_OK);
  probe_input scene = {.picture = {(uint8_t[]){1, 2, 3, 4}, .width = 2, .height = 2},
                       .mark = {10, {0.5F, 0.25F}},
                       .points = {(float[]){1, 2, 3, 4, 5, 6}, .width = -2, .height = 2}};
  CHECK(probe_push(pipeline, &scene) == PROBE_MISUSED && strstr(probe_error(pipeline), "points"));
  scene.points.width = 2;
  scene.points.row_stride = 3 * sizeof(float);
  CHECK(probe_push(pipeline, &scene) == PROBE_OK);
  probe_output_loan found;
  CHECK(probe_borrow_output(pipeline, &found) == PROBE_OK);
  CHECK(found.count == 2 && found.marks.length == 2 && sizeof *found.marks.data == 9);
  CHECK(found.marks.data[0].kind == 11 && found.marks.data[0].at[1] == 2.25F);
  CHECK(found.marks.data[1].kind == 14 && found.marks.data[1].at[0] == 4.5F);
  probe_destroy(pipeline);
}

// ---- Mistakes ----

static void refuse_creation(const turn_settings *settings, const char *words) {
  turn_instance *pipeline = NULL;
  CHECK(turn_create(NULL, settings, &pipeline) != TURN_OK && strstr(turn_error(pipeline), words));
  CHECK(turn_push(pipeline, &(turn_input){0}) == TURN_FAILED);
  CHECK(turn_pull(pipeline, &(turn_output){0}) == TURN_FAILED && turn_is_ready(pipeline));
  CHECK(turn_restart(pipeline) == TURN_FAILED && strstr(turn_error(pipeline), words));
  turn_destroy(pipeline);
}

static void mistakes(const char *split) {
  refuse_creation(&(turn_settings){.devices = "cl9"}, "there is no device cl9");
  refuse_creation(&(turn_settings){.threads = -1}, "negative");
  refuse_creation(&(turn_settings){.variant = "Odd"}, "no variant 'Odd'");
  sums_instance *unstarted = NULL;
  CHECK(sums_create(NULL, NULL, &unstarted) == SUMS_MISUSED);
  CHECK(strstr(sums_error(unstarted), "'new' is required") != NULL);
  sums_destroy(unstarted);
  turn_destroy(NULL);

  turn_instance *pipeline = NULL;
  uint16_t pixels[12] = {0};
  CHECK(turn_create(NULL, &(turn_settings){.split = split}, &pipeline) == TURN_OK);
  const turn_input wrong[] = {{NULL, .width = 2, .height = 2},
                              {pixels, .width = -2, .height = -2},
                              {pixels, .width = 1 << 20, .height = 1 << 20}};
  for (int i = 0; i < 3; i++)
    CHECK(turn_push(pipeline, &wrong[i]) == TURN_MISUSED);
  CHECK(turn_push(pipeline, NULL) == TURN_MISUSED && turn_pull(pipeline, NULL) == TURN_MISUSED);
  turn_input_loan loan = {.width = 2, .height = 1};
  CHECK(turn_submit(pipeline, &loan) == TURN_MISUSED);
  CHECK(turn_borrow_input(pipeline, &loan) == TURN_OK);
  memset(loan.data, 0, (size_t)loan.row_stride);
  turn_input_loan copy = loan;
  copy.height = 2;
  CHECK(turn_submit(pipeline, &copy) == TURN_MISUSED && turn_submit(pipeline, &loan) == TURN_OK);
  copy.height = 1;
  CHECK(turn_submit(pipeline, &copy) == TURN_MISUSED);
  CHECK(turn_pull(pipeline, &(turn_output){pixels, .width = 2, .height = 1}) == TURN_MISUSED);
  turn_output_loan result;
  CHECK(turn_borrow_output(pipeline, &result) == TURN_OK && result.height == 2);
  CHECK(turn_release(pipeline, &result) == TURN_OK);
  CHECK(turn_release(pipeline, &result) == TURN_MISUSED);
  check_turn(pipeline, 2, WIDTH, HEIGHT);
  CHECK(turn_finish(pipeline) == TURN_OK);
  CHECK(turn_push(pipeline, &(turn_input){pixels, .width = 1, .height = 1}) == TURN_MISUSED);
  turn_destroy(pipeline);
}

int main(int argc, char **argv) {
  static const Case cases[] = {{"strides", strides},   {"loans", loans},
                               {"threads", threads},   {"all_input_first", all_input_first},
                               {"signals", signals},   {"fault", fault},
                               {"source", source},     {"structs", structs},
                               {"mistakes", mistakes}, {NULL, NULL}};
  return run_case(cases, argc, argv);
}

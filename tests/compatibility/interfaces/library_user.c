// Uses every name in the header of `hsc --library brighten.hs -o brighten`.
#include "brighten.h"

#include <assert.h>
#include <string.h>

static const uint8_t PICTURE[2][4] = {{1, 2, 250, 99}, {4, 5, 6, 99}};
static const uint8_t EXPECTED[2][3] = {{21, 22, 255}, {21, 22, 255}};

static void copy_in_and_out(brighten_instance *instance) {
  uint8_t result[2][3] = {{0}};
  brighten_input input = {.data = PICTURE[0], .width = 3, .height = 2, .row_stride = 4};
  brighten_output output = {.data = result[0]};
  assert(brighten_pull(instance, &output) == BRIGHTEN_NEEDS_INPUT);
  assert(brighten_push(instance, &input) == BRIGHTEN_OK);
  assert(brighten_wait(instance) == BRIGHTEN_OK && brighten_is_ready(instance));
  assert(brighten_pull(instance, &output) == BRIGHTEN_MISUSED && *brighten_error(instance));
  assert(brighten_peek(instance, &output) == BRIGHTEN_OK);
  assert(output.width == 3 && output.height == 2);
  assert(brighten_pull(instance, &output) == BRIGHTEN_OK);
  assert(memcmp(result, EXPECTED, sizeof result) == 0);
}

static void borrow_in_and_out(brighten_instance *instance) {
  brighten_input_loan input = {.width = 3, .height = 2};
  brighten_output_loan output;
  assert(brighten_borrow_input(instance, &input) == BRIGHTEN_OK);
  for (int y = 0; y < 2; y++)
    memcpy(input.data + y * input.row_stride, PICTURE[y], 3);
  assert(brighten_submit(instance, &input) == BRIGHTEN_OK);
  assert(brighten_finish(instance) == BRIGHTEN_OK);
  assert(brighten_borrow_output(instance, &output) == BRIGHTEN_OK);
  assert(memcmp(output.data + output.row_stride, EXPECTED[1], 3) == 0);
  assert(brighten_release(instance, &output) == BRIGHTEN_OK);
  assert(brighten_borrow_output(instance, &output) == BRIGHTEN_ENDED);
}

int main(void) {
  _Static_assert(BRIGHTEN_OK == 0 && BRIGHTEN_FAILED == 1 && BRIGHTEN_MISUSED == 2 &&
                     BRIGHTEN_NEEDS_INPUT == 3 && BRIGHTEN_ENDED == 4,
                 "other languages know the statuses by number");
  brighten_options options = brighten_defaults();
  assert(options.amount == 10);
  options.amount = 20;
  brighten_settings settings = {.devices = "cpu",
                                .split = NULL,
                                .variant = NULL,
                                .threads = 1,
                                .batch = 1,
                                .steady_states = 0,
                                .most_ahead = 0,
                                .input_rate = 25,
                                .print = stdout,
                                .stats = NULL,
                                .trace = NULL};
  brighten_instance *instance = NULL;
  brighten_status status = brighten_create(&options, &settings, &instance);
  assert(status == BRIGHTEN_OK);
  copy_in_and_out(instance);
  assert(brighten_restart(instance) == BRIGHTEN_OK);
  borrow_in_and_out(instance);
  assert(!*brighten_warning(instance));
  brighten_destroy(instance);
  puts("done");
  return 0;
}

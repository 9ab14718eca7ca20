// The CPU's pool, with more threads than cores, so that they are interrupted at any point.
#include "rt/device/cpu.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { THREADS = 8, LANES = 6, ROUNDS = 20000, BYTES = 64 };

static void submit_fill(hs_device *cpu, hs_block *block, int lane) {
  hs_queue *queue = &cpu->queues[HS_COMPUTE];
  hs_command *command = hs_queue_command(queue, queue->submitted + 1);
  *command = (hs_command){.kind = HS_FILL, .lane = lane};
  command->transfer = (hs_transfer){.to = block, .to_offset = (lane - 1) * BYTES, .bytes = BYTES};
  cpu->class->submit(cpu, queue);
}

// One thread may report a command that another has just finished.
static void lanes_end_no_later_than_the_queue(void **state) {
  (void)state;
  static hs_monitor monitor;
  unsigned char bytes[LANES * BYTES], zeros[LANES * BYTES] = {0};
  hs_block block = {.data = bytes};
  hs_device *cpu = hs_cpu_open(&monitor);
  hs_cpu_set_threads(cpu, THREADS, false);
  int late = 0, unfilled = 0;
  for (int round = 0; round < ROUNDS; round++) {
    memset(bytes, 1, sizeof bytes);
    for (int lane = 1; lane <= LANES; lane++)
      submit_fill(cpu, &block, lane);
    hs_mark_wait(hs_queue_end(&cpu->queues[HS_COMPUTE]), 0);
    for (int lane = 1; lane <= LANES; lane++)
      late += !hs_mark_is_reached(hs_cpu_lane_end(cpu, lane));
    unfilled += memcmp(bytes, zeros, sizeof bytes) != 0;
  }
  cpu->class->close(cpu);
  assert_int_equal(late, 0);
  assert_int_equal(unfilled, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(lanes_end_no_later_than_the_queue)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

// The CPU's rates. A thread's are taken while all the others are busy too, as they are in a run:
// threads may share a core, and a busy processor has a slower clock.
#include "rt/device/cpu.h"
#include "tune/cpu_loops.h"
#include "tune/measure.h"
#include "tune/timing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { WINDOWS = 7, WINDOW = 6 * HS_MILLISECOND, MIB = 1024 * 1024, HUGE_PAGE = 2 * MIB };

// ---- Rates ----

typedef struct Racer {
  pthread_t thread;
  Loop *loop;
  int64_t start;
  double done[WINDOWS];
  Workspace workspace;
} Racer;

static void *race(void *argument) {
  Racer *racer = argument;
  for (;;) {
    double amount = racer->loop(&racer->workspace);
    int64_t window = (hs_now() - racer->start) / WINDOW;
    if (window >= WINDOWS)
      return NULL;
    racer->done[window] += amount;
  }
}

static void run_racers(Racer *racers, int count, void *(*body)(void *)) {
  int started = 1;
  while (started < count &&
         pthread_create(&racers[started].thread, NULL, body, &racers[started]) == 0)
    started++;
  body(&racers[0]);
  for (int i = 1; i < started; i++)
    pthread_join(racers[i].thread, NULL);
}

// What the threads do together in a second, going by their best window of time. On a machine so
// busy that they got none, it is `guess`.
static double rate_of(Loop *loop, Racer *racers, int count, double guess) {
  int64_t start = hs_now();
  for (int i = 0; i < count; i++) {
    racers[i].loop = loop;
    racers[i].start = start;
    memset(racers[i].done, 0, sizeof racers[i].done);
  }
  run_racers(racers, count, race);
  double best = 0;
  for (int window = 0; window < WINDOWS; window++) {
    double total = 0;
    for (int i = 0; i < count; i++)
      total += racers[i].done[window];
    best = fmax(best, total);
  }
  return best > 0 ? best * HS_SECOND / WINDOW : guess;
}

static void measure_arithmetic(hs_component *cpu, Racer *racers) {
  const VectorLoops *vectors = cpu_vector_loops();
  const struct {
    Loop *loop;
    double *rate;
  } rates[] = {{vectors->integers, &cpu->integer_rate}, {vectors->floats, &cpu->float_rate},
               {vectors->doubles, &cpu->double_rate},   {vectors->divisions, &cpu->slow_rate},
               {cpu_loop_gather, &cpu->gather_rate},    {cpu_loop_scatter, &cpu->atomic_rate}};
  int count = cpu->units;
  for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
    *rates[i].rate = rate_of(rates[i].loop, racers, count, *rates[i].rate * count) / count;
  cpu->serial_rate = rate_of(cpu_loop_serial, racers, 1, cpu->serial_rate);
}

static void *touch(void *argument) {
  Workspace *workspace = &((Racer *)argument)->workspace;
  memset(workspace->memory, 1, workspace->pieces * LOOP_PIECE_BYTES);
  return NULL;
}

// A virtual machine reports its host's whole cache, of which its few cores get only a part.
static bool measure_memory(hs_component *cpu, Racer *racers) {
  int64_t wanted = hs_smaller(hs_larger(3 * cpu->shared_cache_bytes, 64 * MIB),
                              hs_smaller((int64_t)cpu->units * 64 * MIB, cpu->memory_bytes / 8));
  size_t each = (size_t)hs_divide_up(wanted / cpu->units, HUGE_PAGE) * HUGE_PAGE;
  unsigned char *memory = cpu->units > 0 ? aligned_alloc(HUGE_PAGE, each * cpu->units) : NULL;
  if (!memory)
    return false;
  madvise(memory, each * cpu->units, MADV_HUGEPAGE);
  for (int i = 0; i < cpu->units; i++) {
    racers[i].workspace.memory = memory + i * each;
    racers[i].workspace.pieces = each / LOOP_PIECE_BYTES;
  }
  run_racers(racers, cpu->units, touch);
  Loop *loop = cpu_vector_loops()->memory;
  cpu->memory_rate = rate_of(loop, racers, cpu->units, cpu->memory_rate);
  racers[0].workspace.pieces *= cpu->units;
  cpu->unit_memory_rate = rate_of(loop, racers, 1, cpu->unit_memory_rate);
  cpu->memory_rate = fmax(cpu->memory_rate, cpu->unit_memory_rate);
  free(memory);
  return true;
}

// ---- Launches, through the runtime's own workers ----

typedef struct Workers {
  hs_monitor monitor;
  hs_device *device;
  hs_block block;
} Workers;

enum { SPIN = 100 * HS_MICROSECOND };

static void launch_without_waiting(void *argument, int steps) {
  Workers *workers = argument;
  hs_queue *queue = &workers->device->queues[HS_COMPUTE];
  for (int i = 0; i < steps; i++) {
    int64_t ticket = queue->submitted + 1;
    hs_mark_wait((hs_mark){&queue->timeline, hs_larger(ticket - HS_QUEUE_LENGTH, 0)}, SPIN);
    hs_command *command = hs_queue_command(queue, ticket);
    command->kind = HS_FILL;
    command->transfer =
        (hs_transfer){.to = &workers->block, .to_offset = ticket % HS_QUEUE_LENGTH, .bytes = 1};
    workers->device->class->submit(workers->device, queue);
  }
  hs_mark_wait(hs_queue_end(queue), SPIN);
}

static void launch_and_wait(void *argument, int steps) {
  for (int i = 0; i < steps; i++)
    launch_without_waiting(argument, 1);
}

static bool measure_launches(hs_component *cpu) {
  unsigned char bytes[HS_QUEUE_LENGTH];
  Workers workers = {.block = {.data = bytes, .capacity = sizeof bytes}};
  hs_monitor_create(&workers.monitor, NULL);
  cpu->start_seconds = INFINITY;
  enum { STARTS = 3 };
  for (int i = 0; i < STARTS; i++) {
    double start = timing_now();
    workers.device = hs_cpu_open(&workers.monitor);
    if (!workers.device)
      break;
    hs_cpu_set_threads(workers.device, cpu->units > 1 ? cpu->units - 1 : 1, false);
    launch_without_waiting(&workers, cpu->units);
    cpu->start_seconds = fmin(cpu->start_seconds, timing_now() - start);
    if (i == STARTS - 1) {
      cpu->round_trip_seconds = timing_of_step(launch_and_wait, &workers);
      cpu->launch_seconds = timing_of_step(launch_without_waiting, &workers);
    }
    workers.device->class->close(workers.device);
  }
  hs_monitor_destroy(&workers.monitor);
  return workers.device != NULL;
}

bool measure_cpu(hs_component *cpu, hs_error *error) {
  hs_component measured = *cpu;
  Racer *racers = calloc(cpu->units, sizeof *racers);
  bool is_measured = racers && measure_memory(&measured, racers) && measure_launches(&measured);
  if (is_measured) {
    measure_arithmetic(&measured, racers);
    *cpu = measured;
  }
  free(racers);
  return is_measured || hs_fail(error, HS_FAILED, "out of memory");
}

#include "rt/device/cpu.h"

#include "rt/device/reduction.h"
#include "rt/device/strips.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  WORKER_SPIN = 100 * HS_MICROSECOND,
  BANDS_PER_THREAD = 4,
  BACKLOG_EIGHTHS = 4,    // of a band for each thread
  ROWS_PER_HALO_ROW = 24, // bands are this much taller than what each recomputes
  HUGE_PAGE = 2 << 20,
  WORKER_STACK_BYTES = 8 << 20
};

static const double brief_seconds = 10e-6; // less than it costs to hand work to another thread
static const double band_seconds = 8e-6;
static const double longest_band_seconds = 10e-3; // where there are few
static const double copied_bytes_per_second = 8e9;

// A command's claim word: the low half of its ticket, its state, and the bands that are left. The
// ticket tells a thread that comes late from one that comes for the place's next command.
enum { BAND_BITS = 30, TICKET_SHIFT = 32 };
static const uint64_t bands_mask = ((uint64_t)1 << BAND_BITS) - 1;
static const uint64_t is_ready = (uint64_t)1 << BAND_BITS;
static const uint64_t awaits_device = (uint64_t)2 << BAND_BITS;

// How far a submitted command has come. Whoever holds a band may read the rest, and the command.
typedef struct progress {
  _Atomic uint64_t claim;
  _Atomic int64_t unfinished, busy;
  _Atomic uint64_t taken; // a bit for each band, if there are few enough
  int64_t band, bands;
  bool is_independent; // it was ready when it was submitted
  char padding[79];    // keeps neighbours out of each other's cache lines
} progress;

typedef struct worker {
  struct cpu *cpu;
  int number;
  pthread_t thread;
  hs_strips strips;
} worker;

typedef struct cpu {
  hs_device device;
  hs_latch latch, merge_latch;
  hs_errand *errands; // that no thread has taken, oldest first
  atomic_int errand_count;
  hs_signal work, roster;
  atomic_int active; // workers with a higher number sleep on `roster`
  atomic_bool is_closing;
  int threads, started;
  atomic_uint allocations;
  hs_timeline lanes[HS_LANES]; // their tickets are the queue's
  int64_t lane_ends[HS_LANES];
  progress progress[HS_QUEUE_LENGTH];
  worker host;
  worker *workers[HS_MAX_THREADS];
} cpu;

// ---- Running bands ----

static hs_rows extent_of(const hs_command *command) {
  if (command->kind == HS_RUN)
    return command->task.rows[command->task.segment->stage_count - 1];
  return (hs_rows){0, command->transfer.bytes};
}

static double seconds_of(const hs_command *command) {
  if (command->kind == HS_RUN)
    return command->task.cpu_seconds;
  return (double)command->transfer.bytes / copied_bytes_per_second;
}

static void run_transfer(const hs_command *command, hs_rows band) {
  const hs_transfer *transfer = &command->transfer;
  unsigned char *to = transfer->to->data + transfer->to_offset + band.begin;
  int64_t bytes = band.end - band.begin;
  if (command->kind == HS_FILL) {
    memset(to, 0, (size_t)bytes);
    return;
  }
  const unsigned char *from = transfer->from->data + transfer->from_offset + band.begin;
  if (command->kind == HS_COPY)
    memcpy(to, from, (size_t)bytes);
  else
    hs_reduction_combine(transfer->reduction, to, from, bytes);
}

static bool reduces(const hs_segment *segment) {
  for (int i = 0; i < segment->array_count; i++)
    if (segment->arrays[i].access == HS_REDUCE)
      return true;
  return false;
}

static bool has_bands(uint64_t claim, int64_t ticket) {
  return claim >> TICKET_SHIFT == (uint32_t)ticket && (claim & bands_mask) > 0;
}

// Returns how many bands were left before this one was taken, or 0.
static int64_t take_band(progress *state, int64_t ticket) {
  uint64_t claim = state->claim;
  while (has_bands(claim, ticket) && (claim & is_ready))
    if (atomic_compare_exchange_weak(&state->claim, &claim, claim - 1))
      return (int64_t)(claim & bands_mask);
  return 0;
}

// Says which band a thread has taken. Each thread prefers the same rows in every launch, since its
// cache may still hold them.
static hs_rows band_of(const worker *self, const hs_command *command, progress *state,
                       int64_t left) {
  int64_t number = state->bands - left;
  if (state->bands <= 64) {
    number = self->number * state->bands / (self->cpu->active + 1) % state->bands;
    while ((state->taken >> number & 1) ||
           (atomic_fetch_or(&state->taken, 1ULL << number) >> number & 1))
      number = (number + 1) % state->bands;
  }
  hs_rows extent = extent_of(command);
  int64_t begin = extent.begin + number * state->band;
  return (hs_rows){begin, hs_smaller(begin + state->band, extent.end)};
}

// Runs the band that was taken, and more until none is left or `goal`, if any, is reached. Returns
// how many.
static int64_t visit(worker *self, const hs_command *command, progress *state, int64_t ticket,
                     int64_t left, const hs_mark *goal) {
  hs_monitor *monitor = self->cpu->device.monitor;
  hs_rows band = band_of(self, command, state, left);
  int64_t count = 0;
  int64_t first_fault = INT64_MAX; // bands above it still run, so that the topmost is reported
  int64_t begin = hs_now();
  bool is_task = command->kind == HS_RUN;
  // What follows a fault would compute from rubbish, perhaps for ever.
  bool is_sound = monitor->failed_launch >= command->launch;
  if (is_task && is_sound && !hs_strips_begin(&self->strips, &command->task)) {
    hs_strips_report(monitor, command->launch, band.begin, HS_STRIPS_OUT_OF_MEMORY);
    is_sound = false;
  }
  do {
    if (count++ > 0)
      band = band_of(self, command, state, left);
    if (!is_task) {
      run_transfer(command, band);
    } else if (is_sound && band.begin < first_fault) {
      int outcome = hs_strips_run(&self->strips, band);
      hs_strips_report(monitor, command->launch, band.begin, outcome);
      first_fault = outcome ? band.begin : first_fault;
      is_sound = !outcome || hs_strips_begin(&self->strips, &command->task);
    }
  } while (!(goal && hs_mark_is_reached(*goal)) && (left = take_band(state, ticket)));
  if (is_task && is_sound && first_fault == INT64_MAX && reduces(command->task.segment)) {
    hs_latch_take(&self->cpu->merge_latch);
    hs_strips_merge(&self->strips);
    hs_latch_release(&self->cpu->merge_latch);
  }
  int64_t end = hs_now();
  if (monitor->trace)
    hs_trace_add(monitor,
                 &(hs_trace_event){HS_TRACK_WORKERS + self->number, "cpu", hs_command_name(command),
                                   "cpu", command->launch, begin, end, 0});
  state->busy += end - begin;
  return count;
}

// ---- The pool ----

static progress *progress_of(cpu *self, int64_t ticket) {
  return &self->progress[ticket % HS_QUEUE_LENGTH];
}

// Whether the pool's `work` signal tells when it is reached.
static bool is_own(const cpu *self, hs_mark mark) {
  for (int i = 0; i < HS_LANES; i++)
    if (mark.timeline == &self->lanes[i])
      return true;
  return mark.timeline == &self->device.queues[HS_COMPUTE].timeline;
}

// Lets an unfinished command start if its fence has passed, and else returns what it waits for.
// The caller holds the latch.
static const hs_mark *review(cpu *self, int64_t ticket) {
  progress *state = progress_of(self, ticket);
  if (state->claim & is_ready)
    return NULL;
  const hs_mark *pending =
      hs_fence_pending(&hs_queue_command(&self->device.queues[HS_COMPUTE], ticket)->after);
  state->claim |= !pending ? is_ready : is_own(self, *pending) ? 0 : awaits_device;
  return pending;
}

// Takes a band of the oldest ready command that has one, and returns its ticket. Otherwise returns
// 0, and leaves in `obstacle` a device's mark if the oldest waiting command waits for one.
static int64_t enter(cpu *self, int64_t *left, hs_mark *obstacle) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  *obstacle = (hs_mark){0};
  bool is_oldest = true;
  int64_t last = queue->submitted;
  for (int64_t ticket = queue->timeline.done + 1; ticket <= last; ticket++) {
    progress *state = progress_of(self, ticket);
    uint64_t claim = state->claim;
    if (!has_bands(claim, ticket))
      continue;
    if ((claim & (is_ready | awaits_device)) == awaits_device) {
      hs_latch_take(&self->latch);
      const hs_mark *pending = ticket > queue->timeline.done ? review(self, ticket) : NULL;
      if (pending && is_oldest && !is_own(self, *pending))
        *obstacle = *pending;
      hs_latch_release(&self->latch);
      if (!pending)
        hs_signal_notify(&self->work, HS_EVERYONE);
    }
    *left = take_band(state, ticket);
    if (*left)
      return ticket;
    is_oldest &= (claim & is_ready) != 0;
  }
  return 0;
}

static bool is_finished(const progress *state) {
  return state->unfinished == 0;
}

// Takes a lane past its finished commands. True if it moves.
static bool advance_lane(cpu *self, int lane) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  hs_timeline *timeline = &self->lanes[lane - 1];
  int64_t reached = 0;
  int64_t last = queue->submitted;
  for (int64_t ticket = hs_larger(queue->timeline.done, timeline->done) + 1; ticket <= last;
       ticket++) {
    if (hs_queue_command(queue, ticket)->lane != lane)
      continue;
    if (!is_finished(progress_of(self, ticket)))
      break;
    reached = ticket;
  }
  if (reached > 0)
    timeline->done = reached;
  return reached > 0;
}

// Reports as done all commands that are finished and have no unfinished elder, and lets those start
// that waited for them.
static void report(cpu *self, int lane) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  hs_latch_take(&self->latch);
  unsigned moved_lanes = lane > 0 && advance_lane(self, lane) ? 1U << lane : 0;
  int64_t before = queue->timeline.done;
  int64_t last = queue->submitted;
  int64_t done = before;
  for (; done < last && is_finished(progress_of(self, done + 1)); done++) {
    int64_t busy = progress_of(self, done + 1)->busy;
    const hs_command *command = hs_queue_command(queue, done + 1);
    if (command->charge)
      *command->charge += busy;
    queue->busy += busy;
    // The thread that finished it may not have reported yet, and would no longer find it.
    if (command->lane > 0 && self->lanes[command->lane - 1].done <= done) {
      self->lanes[command->lane - 1].done = done + 1;
      moved_lanes |= 1U << command->lane;
    }
  }
  queue->timeline.done = done;
  bool has_lane_moved = moved_lanes != 0;
  bool has_news = false;
  for (int64_t ticket = done + 1; ticket <= last && (has_lane_moved || done > before); ticket++) {
    if (progress_of(self, ticket)->claim & is_ready)
      continue;
    const hs_mark *pending = review(self, ticket);
    has_news |= !pending || !is_own(self, *pending);
  }
  hs_latch_release(&self->latch);
  for (; moved_lanes; moved_lanes &= moved_lanes - 1)
    hs_signal_notify(&self->lanes[__builtin_ctz(moved_lanes) - 1].signal, HS_EVERYONE);
  if (done > before)
    hs_signal_notify(&queue->timeline.signal, HS_EVERYONE);
  if (has_news)
    hs_signal_notify(&self->work, HS_EVERYONE);
  if (has_lane_moved || done > before)
    hs_signal_notify(&self->device.monitor->progress, HS_EVERYONE);
}

static bool work_once(worker *self, const hs_mark *goal, hs_mark *obstacle) {
  cpu *pool = self->cpu;
  int64_t left;
  int64_t ticket = enter(pool, &left, obstacle);
  if (!ticket)
    return false;
  const hs_command *command = hs_queue_command(&pool->device.queues[HS_COMPUTE], ticket);
  progress *state = progress_of(pool, ticket);
  int lane = command->lane;
  int64_t count = visit(self, command, state, ticket, left, goal);
  if (atomic_fetch_sub(&state->unfinished, count) == count)
    report(pool, lane);
  return true;
}

// Runs the oldest errand, if more than `spared` are waiting.
static bool run_errand(worker *self, int spared) {
  cpu *pool = self->cpu;
  if (pool->errand_count <= spared)
    return false;
  hs_latch_take(&pool->latch);
  hs_errand *errand = pool->errands;
  if (errand) {
    pool->errands = errand->next;
    pool->errand_count--;
  }
  hs_latch_release(&pool->latch);
  if (!errand)
    return false;
  hs_monitor *monitor = pool->device.monitor;
  hs_trace_event event = {
      HS_TRACK_WORKERS + self->number, "cpu", errand->name, "cpu", errand->launch, hs_now(), 0, 0};
  errand->run(errand->argument);
  event.end = hs_now();
  hs_trace_add(monitor, &event);
  hs_latch_take(&pool->latch);
  pool->device.queues[HS_COMPUTE].busy += event.end - event.begin;
  hs_latch_release(&pool->latch);
  errand->is_done = true;
  hs_signal_notify(&monitor->progress, HS_EVERYONE);
  return true;
}

static void *work(void *argument) {
  worker *self = argument;
  cpu *pool = self->cpu;
  for (;;) {
    unsigned roster = hs_signal_epoch(&pool->roster);
    unsigned epoch = hs_signal_epoch(&pool->work);
    hs_mark obstacle;
    if (pool->is_closing)
      return NULL;
    if (self->number > pool->active)
      hs_signal_wait(&pool->roster, roster, 0, HS_FOREVER);
    else if (run_errand(self, 0) || work_once(self, NULL, &obstacle))
      continue;
    else if (obstacle.timeline)
      hs_mark_wait(obstacle, WORKER_SPIN);
    else
      hs_signal_wait(&pool->work, epoch, WORKER_SPIN, HS_FOREVER);
  }
}

// Filters keep arrays on the stack, so its size is not left to the system.
static bool start_thread(worker *self) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0)
    return false;
  bool has_started = pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES) == 0 &&
                     pthread_create(&self->thread, &attributes, work, self) == 0;
  pthread_attr_destroy(&attributes);
  return has_started;
}

// If the system refuses a thread, the others do its part.
static void start_workers(cpu *self, int64_t wanted) {
  while (self->started < hs_smaller(wanted, self->active)) {
    worker *fresh = calloc(1, sizeof *fresh);
    if (fresh)
      *fresh = (worker){.cpu = self, .number = self->started + 1};
    if (!fresh || !start_thread(fresh)) {
      free(fresh);
      self->active = self->started;
      return;
    }
    self->workers[self->started++] = fresh;
  }
}

// Whether two unfinished commands wait for nothing, so that a thread always finds other work.
static bool has_backlog(cpu *self) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  int count = 0;
  for (int64_t ticket = queue->timeline.done + 1; ticket <= queue->submitted && count < 2; ticket++)
    count += progress_of(self, ticket)->is_independent;
  return count == 2;
}

// Many bands balance the threads. Where frames overlap that is needless, and few cost less: in
// halos, in private reductions, and in cache lines that pass between cores.
static int64_t choose_band(cpu *self, const hs_command *command, bool overlaps) {
  hs_rows extent = extent_of(command);
  int64_t length = extent.end - extent.begin;
  int64_t bands = self->threads * BANDS_PER_THREAD;
  if (overlaps && seconds_of(command) < self->threads * longest_band_seconds)
    bands = hs_divide_up(self->threads * BACKLOG_EIGHTHS, 8);
  if (seconds_of(command) < (double)bands * band_seconds)
    bands = 1 + (int64_t)(seconds_of(command) / band_seconds);
  int64_t unit = 4096;
  if (command->kind == HS_RUN) {
    const hs_segment *segment = command->task.segment;
    int64_t halo = hs_strips_halo(&self->host.strips, &command->task);
    if (halo > 0)
      bands = hs_smaller(bands, hs_larger(self->threads, length / (ROWS_PER_HALO_ROW * halo)));
    const hs_stage *last = &segment->stages[segment->stage_count - 1];
    unit = last->grain > 0 ? last->grain : last->dimensions != 2 ? 256 : 1;
    while (unit > 1 && unit * self->threads > length)
      unit /= 2;
  }
  if (bands > self->threads)
    bands -= bands % self->threads;
  return hs_divide_up(hs_divide_up(length, bands), unit) * unit;
}

static void submit(hs_device *device, hs_queue *queue) {
  cpu *self = (cpu *)device;
  int64_t ticket = queue->submitted + 1;
  const hs_command *command = hs_queue_command(queue, ticket);
  hs_rows extent = extent_of(command);
  progress *state = progress_of(self, ticket);
  state->is_independent = !hs_fence_pending(&command->after);
  bool overlaps =
      state->is_independent && command->kind == HS_RUN && command->lane == 0 && has_backlog(self);
  state->band = choose_band(self, command, overlaps);
  int64_t bands = state->bands = hs_divide_up(extent.end - extent.begin, state->band);
  state->unfinished = bands;
  state->taken = 0;
  state->busy = 0;
  state->claim =
      (uint64_t)ticket << TICKET_SHIFT | (state->is_independent ? is_ready : 0) | (uint64_t)bands;
  if (command->lane > 0)
    self->lane_ends[command->lane - 1] = ticket;
  if (state->is_independent) {
    queue->submitted = ticket;
  } else {
    hs_latch_take(&self->latch);
    review(self, ticket);
    queue->submitted = ticket;
    hs_latch_release(&self->latch);
  }
  if (state->claim & (is_ready | awaits_device))
    hs_signal_notify(&self->work, (int)bands);
  start_workers(self, bands * (ticket - queue->timeline.done));
}

void hs_cpu_send(hs_device *device, hs_errand *errand) {
  cpu *self = (cpu *)device;
  errand->is_done = false;
  errand->next = NULL;
  hs_latch_take(&self->latch);
  hs_errand **last = &self->errands;
  while (*last)
    last = &(*last)->next;
  *last = errand;
  self->errand_count++;
  hs_latch_release(&self->latch);
  hs_signal_notify(&self->work, 1);
  start_workers(self, self->started + 1);
}

void hs_cpu_set_threads(hs_device *device, int threads, bool host_helps) {
  cpu *self = (cpu *)device;
  self->threads = threads;
  self->active = threads - host_helps;
  hs_signal_notify(&self->roster, HS_EVERYONE);
  hs_signal_notify(&self->work, HS_EVERYONE);
}

bool hs_cpu_prefers_host(hs_device *device, const hs_command *command) {
  cpu *self = (cpu *)device;
  if (seconds_of(command) < brief_seconds && !hs_fence_pending(&command->after))
    return true;
  start_workers(self, 1);
  return self->active == 0;
}

void hs_cpu_run_here(hs_device *device, const hs_command *command) {
  cpu *self = (cpu *)device;
  hs_rows extent = extent_of(command);
  progress state = {.band = extent.end - extent.begin, .bands = 1};
  visit(&self->host, command, &state, 0, 1, NULL);
  hs_latch_take(&self->latch);
  device->queues[HS_COMPUTE].busy += state.busy;
  if (command->charge)
    *command->charge += state.busy;
  hs_latch_release(&self->latch);
}

hs_mark hs_cpu_lane_end(hs_device *device, int lane) {
  cpu *self = (cpu *)device;
  return (hs_mark){&self->lanes[lane - 1], self->lane_ends[lane - 1]};
}

bool hs_cpu_help(hs_device *device, hs_mark goal) {
  hs_mark obstacle;
  return work_once(&((cpu *)device)->host, &goal, &obstacle);
}

bool hs_cpu_help_with_errand(hs_device *device) {
  cpu *self = (cpu *)device;
  return run_errand(&self->host, self->active);
}

// ---- The rest of the interface ----

static bool allocate(hs_device *device, hs_block *block) {
  // Large blocks start at different offsets in their pages, or the same row of an input and an
  // output would compete for the same cache sets.
  bool is_large = block->capacity >= HUGE_PAGE / 2;
  size_t stagger = is_large ? ((cpu *)device)->allocations++ % 8 * 576 : 0;
  size_t bytes = (size_t)block->capacity + 2 * HS_SLACK + stagger;
  if (posix_memalign(&block->allocation, is_large ? HUGE_PAGE : 64, bytes) != 0)
    return false;
  if (is_large)
    madvise(block->allocation, bytes, MADV_HUGEPAGE);
  block->data = (unsigned char *)block->allocation + HS_SLACK + stagger;
  return true;
}

static void release(hs_device *device, hs_block *block) {
  (void)device;
  free(block->allocation);
}

static bool can_run(hs_device *device, const hs_segment *segment) {
  (void)device;
  (void)segment;
  return true;
}

static void close_cpu(hs_device *device) {
  cpu *self = (cpu *)device;
  self->is_closing = true;
  hs_cpu_set_threads(device, 0, false);
  for (int i = 0; i < self->started; i++) {
    pthread_join(self->workers[i]->thread, NULL);
    hs_strips_free(&self->workers[i]->strips);
    free(self->workers[i]);
  }
  hs_strips_free(&self->host.strips);
  hs_device_free_tasks(device);
  free(self);
}

hs_device *hs_cpu_open(hs_monitor *monitor) {
  static const hs_device_class class = {allocate, release, can_run, submit, NULL, close_cpu};
  cpu *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->device.class = &class;
  self->device.monitor = monitor;
  snprintf(self->device.name, sizeof self->device.name, "cpu");
  self->threads = 1;
  self->host.cpu = self;
  return &self->device;
}

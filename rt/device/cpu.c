#include "rt/device/cpu.h"

#include "rt/device/reduction.h"
#include "rt/device/strips.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
  WORKER_SPIN = 100 * HS_MICROSECOND,
  BANDS_PER_THREAD = 4,
  ROWS_PER_HALO_ROW = 24, // bands are this much taller than what each recomputes
  HUGE_PAGE = 2 << 20,
  WORKER_STACK_BYTES = 8 << 20
};

static const double brief_seconds = 10e-6; // less than it costs to hand work to another thread
static const double band_seconds = 8e-6;
static const double copied_bytes_per_second = 8e9;

// How far a submitted command has come. All but `next` is under the pool's lock.
typedef struct progress {
  _Atomic int64_t next; // the first index that no thread has taken
  int64_t end, band;
  int visitors;
  int64_t busy;
  char padding[88]; // keeps neighbours out of each other's cache lines
} progress;

typedef struct worker {
  struct cpu *cpu;
  int number;
  pthread_t thread;
  hs_strips strips;
} worker;

typedef struct cpu {
  hs_device device;
  pthread_mutex_t lock, merge_lock;
  hs_signal work, roster;
  atomic_int active; // workers with a higher number sleep on `roster`
  atomic_bool is_closing;
  int threads, started;
  atomic_uint allocations;
  atomic_bool has_lanes;       // some command has been in one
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

static bool take_band(progress *state, hs_rows *band) {
  band->begin = atomic_fetch_add(&state->next, state->band);
  band->end = hs_smaller(band->begin + state->band, state->end);
  return band->begin < band->end;
}

// Runs bands until none is left or `goal`, if any, is reached. Returns the time taken.
static int64_t visit(worker *self, const hs_command *command, progress *state,
                     const hs_mark *goal) {
  hs_monitor *monitor = self->cpu->device.monitor;
  hs_rows band;
  if (!take_band(state, &band))
    return 0;
  int64_t begin = hs_now();
  bool is_task = command->kind == HS_RUN;
  // What follows a fault would compute from rubbish, perhaps for ever.
  bool is_sound = monitor->failed_launch >= command->launch;
  if (is_task && is_sound && !hs_strips_begin(&self->strips, &command->task)) {
    hs_strips_report(monitor, command->launch, band.begin, HS_STRIPS_OUT_OF_MEMORY);
    is_sound = false;
  }
  do {
    if (!is_task) {
      run_transfer(command, band);
    } else if (is_sound) {
      int outcome = hs_strips_run(&self->strips, band);
      hs_strips_report(monitor, command->launch, band.begin, outcome);
      is_sound = outcome == 0;
    }
  } while (!(goal && hs_mark_is_reached(*goal)) && take_band(state, &band));
  if (is_task && is_sound && reduces(command->task.segment)) {
    pthread_mutex_lock(&self->cpu->merge_lock);
    hs_strips_merge(&self->strips);
    pthread_mutex_unlock(&self->cpu->merge_lock);
  }
  int64_t end = hs_now();
  if (monitor->trace)
    hs_trace_add(monitor,
                 &(hs_trace_event){HS_TRACK_WORKERS + self->number, "cpu", hs_command_name(command),
                                   "cpu", command->launch, begin, end, 0});
  return end - begin;
}

// ---- The pool ----

static progress *progress_of(cpu *self, int64_t ticket) {
  return &self->progress[ticket % HS_QUEUE_LENGTH];
}

// Enters the oldest ready command that has bands left, and returns its ticket. Otherwise returns 0,
// and leaves in `obstacle` what the oldest waiting command waits for, if there is one.
static int64_t enter(cpu *self, hs_mark *obstacle) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  *obstacle = (hs_mark){0};
  if (queue->timeline.done == queue->submitted)
    return 0;
  int64_t found = 0;
  pthread_mutex_lock(&self->lock);
  int64_t last = queue->submitted;
  for (int64_t ticket = queue->timeline.done + 1; ticket <= last && !found; ticket++) {
    progress *state = progress_of(self, ticket);
    if (state->next >= state->end)
      continue;
    const hs_mark *pending = hs_fence_pending(&hs_queue_command(queue, ticket)->after);
    if (!pending) {
      state->visitors++;
      found = ticket;
    } else if (!obstacle->timeline) {
      *obstacle = *pending;
    }
  }
  pthread_mutex_unlock(&self->lock);
  return found;
}

static bool is_finished(const progress *state) {
  return state->visitors == 0 && state->next >= state->end;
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

// Leaves a command, and reports as done all that are finished and have no unfinished elder.
static void leave(cpu *self, int64_t ticket, int64_t busy) {
  hs_queue *queue = &self->device.queues[HS_COMPUTE];
  pthread_mutex_lock(&self->lock);
  progress_of(self, ticket)->visitors--;
  progress_of(self, ticket)->busy += busy;
  int lane = hs_queue_command(queue, ticket)->lane;
  bool has_lane_moved = lane > 0 && advance_lane(self, lane);
  int64_t before = queue->timeline.done;
  int64_t last = queue->submitted;
  int64_t done = before;
  for (; done < last; done++) {
    progress *state = progress_of(self, done + 1);
    if (!is_finished(state))
      break;
    int64_t *charge = hs_queue_command(queue, done + 1)->charge;
    if (charge)
      *charge += state->busy;
    queue->busy += state->busy;
  }
  queue->timeline.done = done;
  pthread_mutex_unlock(&self->lock);
  if (has_lane_moved)
    hs_signal_notify(&self->lanes[lane - 1].signal, HS_EVERYONE);
  if (done > before)
    hs_signal_notify(&queue->timeline.signal, HS_EVERYONE);
  if (has_lane_moved || (done > before && (done < queue->submitted || self->has_lanes)))
    hs_signal_notify(&self->work, HS_EVERYONE);
}

static bool work_once(worker *self, const hs_mark *goal, hs_mark *obstacle) {
  cpu *pool = self->cpu;
  int64_t ticket = enter(pool, obstacle);
  if (ticket) {
    const hs_command *command = hs_queue_command(&pool->device.queues[HS_COMPUTE], ticket);
    leave(pool, ticket, visit(self, command, progress_of(pool, ticket), goal));
  }
  return ticket != 0;
}

// Whether the pool's `work` signal tells when it is reached.
static bool is_own(const cpu *self, hs_mark mark) {
  for (int i = 0; i < HS_LANES; i++)
    if (mark.timeline == &self->lanes[i])
      return true;
  return mark.timeline == &self->device.queues[HS_COMPUTE].timeline;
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
    else if (work_once(self, NULL, &obstacle))
      continue;
    else if (obstacle.timeline && !is_own(pool, obstacle))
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

static int64_t choose_band(cpu *self, const hs_command *command) {
  hs_rows extent = extent_of(command);
  int64_t length = extent.end - extent.begin;
  int64_t bands = self->threads * BANDS_PER_THREAD;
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
  state->next = extent.begin;
  state->end = extent.end;
  state->band = choose_band(self, command);
  state->busy = 0;
  int64_t bands = hs_divide_up(extent.end - extent.begin, state->band);
  if (command->lane > 0) {
    self->has_lanes = true;
    self->lane_ends[command->lane - 1] = ticket;
  }
  queue->submitted = ticket;
  hs_signal_notify(&self->work, (int)bands);
  start_workers(self, bands + ticket - 1 - queue->timeline.done);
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
  progress state = {.next = extent.begin, .end = extent.end, .band = extent.end - extent.begin};
  int64_t busy = visit(&self->host, command, &state, NULL);
  pthread_mutex_lock(&self->lock);
  device->queues[HS_COMPUTE].busy += busy;
  if (command->charge)
    *command->charge += busy;
  pthread_mutex_unlock(&self->lock);
}

hs_mark hs_cpu_lane_end(hs_device *device, int lane) {
  cpu *self = (cpu *)device;
  return (hs_mark){&self->lanes[lane - 1], self->lane_ends[lane - 1]};
}

void hs_cpu_help(hs_device *device, hs_mark goal, hs_mark oldest) {
  cpu *self = (cpu *)device;
  unsigned epoch = hs_signal_epoch(&self->work);
  hs_mark obstacle;
  if (work_once(&self->host, &goal, &obstacle) || hs_mark_is_reached(goal) ||
      hs_mark_is_reached(oldest))
    return;
  if (self->has_lanes && (!obstacle.timeline || is_own(self, obstacle)))
    hs_signal_wait(&self->work, epoch, WORKER_SPIN, HS_FOREVER);
  else
    hs_mark_wait(oldest, WORKER_SPIN);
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
  pthread_mutex_destroy(&self->lock);
  pthread_mutex_destroy(&self->merge_lock);
  free(self);
}

hs_device *hs_cpu_open(hs_monitor *monitor) {
  static const hs_device_class class = {allocate, release, can_run, submit, close_cpu};
  cpu *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->device.class = &class;
  self->device.monitor = monitor;
  snprintf(self->device.name, sizeof self->device.name, "cpu");
  self->lock = self->merge_lock = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
  self->threads = 1;
  self->host.cpu = self;
  return &self->device;
}

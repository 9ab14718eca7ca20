// The thread that feeds one OpenCL device and watches for its results. It never blocks in the
// driver, so a command that waits for the host holds up only its own queue.
#include "rt/device/opencl_state.h"

#include <string.h>

enum {
  IDLE_SPIN = 200 * HS_MICROSECOND,
  POLL_INTERVAL = 2 * HS_MICROSECOND,
  GPU_POLLING = 2 * HS_MILLISECOND, // after this long without news, it sleeps between polls
  SHARED_CORE_POLLING = 10 * HS_MICROSECOND,
  LONGEST_SLEEP = HS_MILLISECOND,
  LONGEST_BURST = 8
};

static hs_events *events_of(hs_opencl *self, int kind, int64_t ticket) {
  return &self->events[kind][ticket % HS_QUEUE_LENGTH];
}

static void release_events(hs_opencl *self, hs_events *events) {
  cl_event all[] = {events->first, events->last, events->fault};
  for (int i = 0; i < 3; i++)
    if (all[i])
      self->api->ReleaseEvent(all[i]);
  *events = (hs_events){0};
}

static void note_status(hs_opencl *self, const char *what, cl_int status) {
  if (status != CL_SUCCESS && self->failure == CL_SUCCESS) {
    self->failure = status;
    self->failed_in = what;
  }
}

// A driver blocks while it moves pageable memory, and would also block for the wait list. A staged
// upload is read on the spot.
static bool would_block(const hs_command *command) {
  return (command->kind == HS_UPLOAD && !command->transfer.from->is_pinned) ||
         (command->kind == HS_DOWNLOAD && !command->transfer.to->is_pinned &&
          command->transfer.bytes > HS_STAGED_BYTES);
}

static void flush(hs_opencl *self) {
  for (int i = 0; i < 2 * HS_QUEUE_KINDS; i++)
    if (self->is_unflushed[i % 2][i / 2])
      note_status(self, "a queue", self->api->Flush(self->queues[i % 2][i / 2]));
  memset(self->is_unflushed, 0, sizeof self->is_unflushed);
}

// Finds events for those of a command's marks that are not reached. False if one has no event.
static bool gather_waits(hs_opencl *self, int kind, const hs_command *command, cl_event *waits,
                         cl_uint *count) {
  for (int i = 0; i < command->after.count; i++) {
    hs_mark mark = command->after.marks[i];
    if (hs_mark_is_reached(mark))
      continue;
    int owner = 0;
    while (owner < HS_QUEUE_KINDS && mark.timeline != &self->device.queues[owner].timeline)
      owner++;
    if (owner == HS_QUEUE_KINDS || mark.ticket > self->started[owner] || would_block(command))
      return false;
    cl_event event = events_of(self, owner, mark.ticket)->last;
    if (!event)
      return false;
    if (owner != kind)
      waits[(*count)++] = event;
  }
  // The two queues of a kind act as one.
  int64_t previous = self->started[kind];
  if (command->is_timed == self->is_timing[kind] ||
      previous == self->device.queues[kind].timeline.done)
    return true;
  waits[*count] = events_of(self, kind, previous)->last;
  return waits[(*count)++] && !would_block(command);
}

// It would compute from rubbish.
static bool is_pointless(const hs_opencl *self, const hs_command *command) {
  return command->kind == HS_RUN && self->device.monitor->failed_launch < command->launch;
}

static bool start_next(hs_opencl *self, int kind) {
  hs_queue *queue = &self->device.queues[kind];
  int64_t ticket = self->started[kind] + 1;
  if (ticket > queue->submitted || self->failure)
    return false;
  const hs_command *command = hs_queue_command(queue, ticket);
  cl_event waits[HS_QUEUE_KINDS];
  cl_uint wait_count = 0;
  if (!gather_waits(self, kind, command, waits, &wait_count))
    return false;
  if (would_block(command))
    flush(self);
  cl_int status = is_pointless(self, command)
                      ? CL_SUCCESS
                      : hs_opencl_enqueue(self, kind, ticket, waits, wait_count);
  note_status(self, hs_command_name(command), status);
  if (status != CL_SUCCESS)
    return false;
  self->started[kind] = ticket;
  return true;
}

// Positive while it has not ended, then CL_COMPLETE or an error. Asking does not make a command's
// writes visible to the host. Only a wait does, which costs NVIDIA's driver 2 us even by then.
static cl_int status_of(hs_opencl *self, cl_event event, bool writes_host) {
  if (!event)
    return CL_COMPLETE;
  cl_int state = CL_COMPLETE;
  cl_int status =
      self->api->GetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
  if (status == CL_SUCCESS && state == CL_COMPLETE && writes_host)
    status = self->api->WaitForEvents(1, &event);
  return status == CL_SUCCESS ? state : status;
}

static bool find_time(hs_opencl *self, cl_event event, cl_profiling_info moment, int64_t *time) {
  cl_ulong ticks = 0;
  cl_int status = self->api->GetEventProfilingInfo(event, moment, sizeof ticks, &ticks, NULL);
  *time = (int64_t)ticks + self->clock_offset;
  return status == CL_SUCCESS;
}

static void account(hs_opencl *self, int kind, const hs_command *command, const hs_events *events) {
  static const char *const categories[] = {"upload", "kernel", "download"};
  hs_queue *queue = &self->device.queues[kind];
  int64_t bytes = kind == HS_COMPUTE ? 0 : command->transfer.bytes;
  queue->bytes += bytes;
  int64_t begin, end;
  if (!command->is_timed ||
      !find_time(self, events->first ? events->first : events->last, CL_PROFILING_COMMAND_START,
                 &begin) ||
      !find_time(self, events->last, CL_PROFILING_COMMAND_END, &end))
    return;
  end = hs_larger(end, begin);
  queue->busy += end - begin;
  if (command->charge)
    *command->charge += end - begin;
  hs_trace_add(self->device.monitor,
               &(hs_trace_event){HS_TRACK_DEVICES + HS_QUEUE_KINDS * self->index + kind,
                                 categories[kind], hs_command_name(command), self->device.name,
                                 command->launch, begin, end, bytes});
}

static void check_fault(hs_opencl *self, const hs_command *command, int64_t ticket) {
  int place = (int)(ticket % HS_QUEUE_LENGTH);
  cl_int site = ((const cl_int *)self->fault_copies.data)[place];
  if (site == 0)
    return;
  const hs_task *task = &command->task;
  hs_monitor_fault(self->device.monitor, command->launch,
                   task->rows[task->segment->stage_count - 1].begin, site);
  self->api->ReleaseMemObject(self->fault_words[place]);
  self->fault_words[place] = NULL;
}

static void report_done(hs_opencl *self, hs_queue *queue) {
  hs_timeline_advance(&queue->timeline, queue->timeline.done + 1);
  hs_signal_notify(&self->device.monitor->progress, HS_EVERYONE);
}

// A command is reported only after those that it follows, so that whoever sees a download done
// also sees the fault of the kernel before it.
static bool retire_oldest(hs_opencl *self, int kind) {
  hs_queue *queue = &self->device.queues[kind];
  int64_t ticket = queue->timeline.done + 1;
  if (ticket > self->started[kind])
    return false;
  const hs_command *command = hs_queue_command(queue, ticket);
  hs_events *events = events_of(self, kind, ticket);
  if (hs_fence_pending(&command->after))
    return false;
  cl_int status = status_of(self, events->last, kind == HS_DOWN);
  if (status == CL_COMPLETE)
    status = status_of(self, events->fault, true);
  if (status < CL_COMPLETE)
    note_status(self, hs_command_name(command), status);
  if (status != CL_COMPLETE)
    return false;
  if (events->last)
    account(self, kind, command, events);
  if (events->fault)
    check_fault(self, command, ticket);
  const unsigned char *staging = kind == HS_DOWN ? hs_opencl_staging(self, kind, ticket) : NULL;
  if (staging)
    memcpy(command->transfer.to->data + command->transfer.to_offset, staging,
           (size_t)command->transfer.bytes);
  release_events(self, events);
  report_done(self, queue);
  return true;
}

// Starts a few commands, and then flushes once.
static bool start_some(hs_opencl *self) {
  int started = 0;
  for (int before = -1; started > before && started < LONGEST_BURST;) {
    before = started;
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
      started += start_next(self, kind);
  }
  flush(self);
  return started > 0;
}

static bool retire_all(hs_opencl *self) {
  bool has_retired = false;
  for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
    while (retire_oldest(self, kind))
      has_retired = true;
  return has_retired;
}

// ---- After a failure ----

static bool read_block(void *device, const hs_block *block, void *to) {
  hs_opencl *self = device;
  return self->api->EnqueueReadBuffer(self->mapping_queue, block->handle, CL_TRUE, 0,
                                      (size_t)block->capacity, to, 0, NULL, NULL) == CL_SUCCESS;
}

// What the driver still finishes well is kept, and the CPU begins again from there.
static void give_up(hs_opencl *self) {
  hs_device *device = &self->device;
  flush(self);
  bool is_intact = !self->is_damaged;
  for (int i = 0; i < 2 * HS_QUEUE_KINDS; i++)
    is_intact &= self->api->Finish(self->queues[i % 2][i / 2]) == CL_SUCCESS;
  while (retire_all(self))
    continue;
  for (int kind = 0; kind < HS_QUEUE_KINDS; kind++) {
    is_intact &= self->started[kind] == device->queues[kind].timeline.done;
    for (int place = 0; place < HS_QUEUE_LENGTH; place++)
      release_events(self, &self->events[kind][place]);
  }
  snprintf(device->trouble, sizeof device->trouble, "%s failed in %.64s with OpenCL error %d",
           device->name, self->failed_in, self->failure);
  if (self->binary)
    hs_journal_take_over(&self->journal, self->started,
                         is_intact ? &(hs_salvager){self, read_block} : NULL);
  device->is_broken = true;
  hs_signal_notify(&device->monitor->progress, HS_EVERYONE);
}

static bool stand_in(hs_opencl *self) {
  hs_device *device = &self->device;
  bool has_done_any = false;
  for (hs_queue *queue = device->queues; queue < device->queues + HS_QUEUE_KINDS; queue++) {
    const hs_command *command = hs_queue_command(queue, queue->timeline.done + 1);
    if (queue->timeline.done == queue->submitted || hs_fence_pending(&command->after))
      continue;
    if (!self->binary) {
      hs_error error = {0};
      hs_fail(&error, HS_FAILED, "%s", device->trouble);
      hs_monitor_fail(device->monitor, command->launch, &error);
    } else if (!is_pointless(self, command)) {
      hs_journal_perform(&self->journal, command);
    }
    report_done(self, queue);
    has_done_any = true;
  }
  return has_done_any;
}

// ---- The thread ----

static bool make_progress(hs_opencl *self) {
  if (self->device.is_broken)
    return stand_in(self);
  bool has_news = start_some(self);
  has_news |= retire_all(self);
  if (self->failure)
    give_up(self);
  return has_news;
}

void *hs_opencl_feed(void *device) {
  hs_opencl *self = device;
  int64_t polling = self->info->is_gpu ? GPU_POLLING : SHARED_CORE_POLLING;
  int64_t last_news = hs_now();
  for (;;) {
    unsigned epoch = hs_signal_epoch(&self->submitted);
    bool has_news = make_progress(self);
    bool is_idle = true;
    for (int kind = 0; kind < HS_QUEUE_KINDS; kind++)
      is_idle &= hs_mark_is_reached(hs_queue_end(&self->device.queues[kind]));
    int64_t quiet = hs_now() - last_news;
    if (has_news)
      last_news += quiet;
    else if (is_idle && self->is_closing)
      return NULL;
    else if (is_idle)
      hs_signal_wait(&self->submitted, epoch, hs_smaller(polling, IDLE_SPIN), HS_FOREVER);
    else if (quiet < polling)
      hs_signal_wait(&self->submitted, epoch, POLL_INTERVAL, 0);
    else
      hs_signal_wait(&self->submitted, epoch, 0, hs_smaller(quiet / 16 + 1, LONGEST_SLEEP));
  }
}

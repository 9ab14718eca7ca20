// Turns commands into calls of the driver.
#include "rt/device/opencl_custom.h"
#include "rt/device/opencl_state.h"
#include "rt/device/reduction.h"

#include <string.h>

// NVIDIA allows no more work-groups than this in the second dimension.
enum { MOST_GROUPS = 65535 };
enum { SMALLEST_GROUP = 32 };

// One command on its way into a queue. Only its first step waits, since the queue is in order.
typedef struct steps {
  hs_opencl *device;
  cl_command_queue queue;
  const cl_event *waits;
  cl_uint wait_count;
  hs_events *events;
  bool is_timed;
  bool has_written; // a step that changes more than internal arrays has been enqueued
  cl_event fresh;
} steps;

// Notes a step that was enqueued, with `&self->fresh` as its event if it has one.
static cl_int stepped(steps *self, cl_int status) {
  if (status != CL_SUCCESS)
    return status;
  hs_events *events = self->events;
  if (self->fresh) {
    events->first = events->last;
    events->last = self->fresh;
  }
  self->fresh = NULL;
  self->waits = NULL;
  self->wait_count = 0;
  return status;
}

static cl_int enqueue_fill(steps *self, const hs_transfer *transfer) {
  uint64_t pattern = transfer->reduction ? hs_reduction_identity(transfer->reduction) : 0;
  size_t offset = (size_t)transfer->to_offset;
  size_t bytes = (size_t)transfer->bytes;
  // A reduction's copy is filled whole, and blocks are padded to a multiple of the pattern.
  if (transfer->reduction)
    bytes = (size_t)hs_divide_up(transfer->bytes, sizeof pattern) * sizeof pattern;
  size_t width = (offset | bytes) % sizeof pattern == 0 ? sizeof pattern : 1;
  return stepped(self, self->device->api->EnqueueFillBuffer(
                           self->queue, transfer->to->handle, &pattern, width, offset, bytes,
                           self->wait_count, self->waits, &self->fresh));
}

static cl_int enqueue_transfer(steps *self, hs_command_kind kind, const hs_transfer *transfer,
                               unsigned char *staging) {
  const hs_opencl_api *api = self->device->api;
  const hs_block *to = transfer->to;
  const hs_block *from = transfer->from;
  size_t to_offset = (size_t)transfer->to_offset;
  size_t from_offset = (size_t)transfer->from_offset;
  size_t bytes = (size_t)transfer->bytes;
  cl_int status;
  if (staging && kind == HS_UPLOAD)
    memcpy(staging, from->data + from_offset, bytes);
  if (kind == HS_UPLOAD)
    status = api->EnqueueWriteBuffer(self->queue, to->handle, CL_FALSE, to_offset, bytes,
                                     staging ? staging : from->data + from_offset, self->wait_count,
                                     self->waits, &self->fresh);
  else if (kind == HS_DOWNLOAD)
    status = api->EnqueueReadBuffer(self->queue, from->handle, CL_FALSE, from_offset, bytes,
                                    staging ? staging : to->data + to_offset, self->wait_count,
                                    self->waits, &self->fresh);
  else
    status = api->EnqueueCopyBuffer(self->queue, from->handle, to->handle, from_offset, to_offset,
                                    bytes, self->wait_count, self->waits, &self->fresh);
  return stepped(self, status);
}

static cl_int set_arguments(const hs_opencl_api *api, cl_kernel kernel, const hs_task *task,
                            const hs_stage *stage, hs_rows rows, cl_mem fault_word) {
  cl_int status = CL_SUCCESS;
  cl_uint next = 0;
  for (int i = 0; i < stage->array_count && status == CL_SUCCESS; i++)
    status = api->SetKernelArg(kernel, next++, sizeof(cl_mem),
                               &task->arrays[stage->arrays[i]].block->handle);
  cl_int begin = (cl_int)rows.begin;
  cl_int end = (cl_int)rows.end;
  const void *values[] = {task->scalars, &begin, &end, &fault_word};
  size_t sizes[] = {hs_larger(task->segment->scalar_count, 1) * sizeof(hs_scalar), sizeof begin,
                    sizeof end, sizeof(cl_mem)};
  for (int i = 0; i < 4 && status == CL_SUCCESS; i++)
    status = api->SetKernelArg(kernel, next++, sizes[i], values[i]);
  return status;
}

static size_t whole_groups(int64_t items, size_t group) {
  return (size_t)hs_divide_up(hs_larger(items, 1), (int64_t)group) * group;
}

// A GPU runs each work-group on one of its units, so a small launch gets small groups. It also
// gets narrow ones for a narrow array.
static void choose_group(const hs_opencl *device, int64_t width, int64_t height, size_t group[2]) {
  const hs_opencl_info *info = device->info;
  int64_t items = (int64_t)(group[0] * group[1]);
  int64_t across = (int64_t)group[0];
  while (items > SMALLEST_GROUP && width * height < 2 * items * info->compute_units)
    items /= 2;
  while (across > items || (height > 1 && across > 1 && across / 2 >= width))
    across /= 2;
  group[0] = (size_t)across;
  group[1] = height > 1 ? (size_t)(items / across) : 1;
}

static cl_int enqueue_stage(steps *self, const hs_task *task, int index, cl_mem fault_word) {
  const hs_opencl_api *api = self->device->api;
  const hs_stage *stage = &task->segment->stages[index];
  const hs_kernel *kernel = &self->device->kernels[task->segment->id].stages[index];
  bool is_flat = stage->dimensions != 2;
  int64_t item_rows = hs_larger(stage->item_rows, 1);
  int64_t row_items = hs_larger(stage->row_items, 1);
  int64_t tallest =
      is_flat ? (1 << 30) / row_items : MOST_GROUPS * item_rows * (int64_t)kernel->local[1];
  hs_rows all = task->rows[index];
  for (int64_t row = all.begin; row < all.end; row += tallest) {
    hs_rows rows = {row, hs_smaller(row + tallest, all.end)};
    int64_t height = is_flat ? 1 : hs_divide_up(rows.end - rows.begin, item_rows);
    int64_t width =
        is_flat ? (rows.end - rows.begin) * row_items : stage->measure(task->scalars).columns;
    size_t local[] = {kernel->local[0], kernel->local[1]};
    if (self->device->info->is_gpu && height <= MOST_GROUPS)
      choose_group(self->device, width, height, local);
    size_t global[] = {whole_groups(width, local[0]), whole_groups(height, local[1])};
    bool is_last = index == task->segment->stage_count - 1 && rows.end == all.end;
    bool has_event = is_last || (self->is_timed && !self->events->last);
    cl_int status = set_arguments(api, kernel->kernel, task, stage, rows, fault_word);
    if (status == CL_SUCCESS)
      status = stepped(self, api->EnqueueNDRangeKernel(
                                 self->queue, kernel->kernel, is_flat ? 1 : 2, NULL, global, local,
                                 self->wait_count, self->waits, has_event ? &self->fresh : NULL));
    if (status != CL_SUCCESS)
      return status;
    self->has_written |= index == task->segment->stage_count - 1;
  }
  return CL_SUCCESS;
}

static cl_int enqueue_custom(steps *self, const hs_task *task) {
  const hs_opencl_api *api = self->device->api;
  const hs_custom_kernel *custom = task->segment->stages->custom;
  cl_kernel kernel = self->device->kernels[task->segment->id].stages->kernel;
  hs_custom_range range;
  cl_int status = hs_custom_prepare(api, kernel, task, &range);
  if (status != CL_SUCCESS)
    return status;
  return stepped(self, api->EnqueueNDRangeKernel(self->queue, kernel, (cl_uint)custom->dimensions,
                                                 range.offset, range.size,
                                                 custom->group[0] ? custom->group : NULL,
                                                 self->wait_count, self->waits, &self->fresh));
}

static cl_int enqueue_task(steps *self, const hs_task *task, int place) {
  if (task->segment->stages->custom)
    return enqueue_custom(self, task);
  hs_opencl *device = self->device;
  const hs_opencl_api *api = device->api;
  bool may_fault = task->may_fault;
  cl_int status = CL_SUCCESS;
  if (may_fault && !device->fault_words[place]) {
    cl_int none = 0;
    device->fault_words[place] = api->CreateBuffer(
        device->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, sizeof none, &none, &status);
  }
  cl_mem fault_word = may_fault ? device->fault_words[place] : device->spare.handle;
  for (int i = 0; i < task->segment->stage_count && status == CL_SUCCESS; i++)
    status = enqueue_stage(self, task, i, fault_word);
  if (status != CL_SUCCESS || !may_fault)
    return status;
  // In the compute queue this would hold the next kernel behind any download in progress.
  device->is_unflushed[false][HS_DOWN] = true;
  return api->EnqueueReadBuffer(device->queues[false][HS_DOWN], fault_word, CL_FALSE, 0,
                                sizeof(cl_int), (cl_int *)device->fault_copies.data + place, 1,
                                &self->events->last, &self->events->fault);
}

unsigned char *hs_opencl_staging(hs_opencl *self, hs_queue_kind kind, int64_t ticket) {
  const hs_transfer *transfer = &hs_queue_command(&self->device.queues[kind], ticket)->transfer;
  if (kind == HS_COMPUTE || transfer->bytes > HS_STAGED_BYTES ||
      (kind == HS_UP ? transfer->from : transfer->to)->is_pinned)
    return NULL;
  return self->staging.data + (ticket % HS_QUEUE_LENGTH * 2 + (kind == HS_UP)) * HS_STAGED_BYTES;
}

cl_int hs_opencl_enqueue(hs_opencl *self, hs_queue_kind kind, int64_t ticket, const cl_event *waits,
                         cl_uint wait_count) {
  const hs_command *command = hs_queue_command(&self->device.queues[kind], ticket);
  int place = (int)(ticket % HS_QUEUE_LENGTH);
  steps state = {.device = self,
                 .queue = self->queues[command->is_timed][kind],
                 .is_timed = command->is_timed,
                 .waits = wait_count ? waits : NULL,
                 .wait_count = wait_count,
                 .events = &self->events[kind][place]};
  self->is_timing[kind] = command->is_timed;
  self->is_unflushed[command->is_timed][kind] = true;
  if (command->kind == HS_RUN) {
    cl_int status = enqueue_task(&state, &command->task, place);
    self->is_damaged |= status != CL_SUCCESS && state.has_written;
    return status;
  }
  if (command->kind == HS_FILL)
    return enqueue_fill(&state, &command->transfer);
  return enqueue_transfer(&state, command->kind, &command->transfer,
                          hs_opencl_staging(self, kind, ticket));
}

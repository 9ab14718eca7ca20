// Starts and stops an OpenCL device, and provides its memory and kernels.
#include "rt/device/opencl_custom.h"
#include "rt/device/opencl_state.h"

#include <stdlib.h>

enum { PAGE = 4096 };

static bool allocate(hs_device *device, hs_block *block) {
  hs_opencl *self = (hs_opencl *)device;
  const hs_opencl_api *api = self->api;
  cl_int status;
  // Transfers are fastest from the start of a page, which leaves room for the slack before it.
  size_t bytes = (size_t)block->capacity + (block->is_pinned ? 2 * PAGE + HS_SLACK : 0);
  cl_mem_flags flags = CL_MEM_READ_WRITE | (block->is_pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
  block->handle = api->CreateBuffer(self->context, flags, bytes, NULL, &status);
  if (!block->handle || !block->is_pinned)
    return block->handle != NULL;
  block->allocation =
      api->EnqueueMapBuffer(self->mapping_queue, block->handle, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                            0, bytes, 0, NULL, NULL, &status);
  if (!block->allocation) {
    api->ReleaseMemObject(block->handle);
    block->handle = NULL;
    return false;
  }
  unsigned char *earliest = (unsigned char *)block->allocation + HS_SLACK;
  block->data = earliest + -(uintptr_t)earliest % PAGE;
  return true;
}

static void release(hs_device *device, hs_block *block) {
  hs_opencl *self = (hs_opencl *)device;
  if (!block->handle)
    return;
  if (!block->is_pinned)
    hs_journal_forget(&self->journal, block);
  if (block->is_pinned) {
    self->api->EnqueueUnmapMemObject(self->mapping_queue, block->handle, block->allocation, 0, NULL,
                                     NULL);
    self->api->Finish(self->mapping_queue);
  }
  self->api->ReleaseMemObject(block->handle);
}

static bool create_kernel(hs_opencl *self, const hs_stage *stage, hs_kernel *kernel) {
  cl_int status = CL_SUCCESS;
  kernel->kernel =
      stage->kernel ? self->api->CreateKernel(self->binary, stage->kernel, &status) : NULL;
  self->device.has_refused |= status != CL_SUCCESS;
  if (!kernel->kernel)
    return false;
  size_t limit = 1;
  self->api->GetKernelWorkGroupInfo(kernel->kernel, self->info->id, CL_KERNEL_WORK_GROUP_SIZE,
                                    sizeof limit, &limit, NULL);
  // A launch may turn a group from wide to tall.
  limit = (size_t)hs_smaller(limit, self->info->group_width);
  if (stage->dimensions == 2)
    limit = (size_t)hs_smaller(limit, self->info->group_height);
  // A small grain means huge firings. A batch has few, and they should spread over all the units.
  bool is_coarse = stage->dimensions != 2 && stage->grain > 0 && stage->grain <= 64;
  size_t items = is_coarse ? 32 : HS_MOST_GROUP_ITEMS;
  while (items > limit && items > 1)
    items /= 2;
  kernel->local[0] = stage->dimensions == 2 && items > 64 ? 64 : items;
  kernel->local[1] = items / kernel->local[0];
  return true;
}

static bool can_run(hs_device *device, const hs_segment *segment) {
  hs_opencl *self = (hs_opencl *)device;
  if (device->is_broken || (segment->needs & ~self->info->abilities))
    return false;
  hs_kernel_set *set = &self->kernels[segment->id];
  if (!set->stages) {
    set->stages = calloc(segment->stage_count, sizeof *set->stages);
    set->is_usable = set->stages != NULL;
    for (int i = 0; i < segment->stage_count && set->is_usable; i++)
      set->is_usable = create_kernel(self, &segment->stages[i], &set->stages[i]);
  }
  return set->is_usable;
}

static void submit(hs_device *device, hs_queue *queue) {
  hs_opencl *self = (hs_opencl *)device;
  if (self->binary)
    hs_journal_record(&self->journal, (hs_queue_kind)(queue - device->queues));
  queue->submitted++;
  hs_signal_notify(&self->submitted, 1);
}

// The last command may end well beside a failure, which the feeder is then still dealing with.
static void rest(hs_device *device) {
  hs_opencl *self = (hs_opencl *)device;
  hs_signal *progress = &device->monitor->progress;
  for (;;) {
    unsigned epoch = hs_signal_epoch(progress);
    if (!self->failure || device->is_broken)
      break;
    hs_signal_wait(progress, epoch, 0, HS_FOREVER);
  }
  hs_journal_clear(&self->journal);
}

static void release_kernels(hs_opencl *self) {
  for (int i = 0; self->kernels && i < self->program->segment_count; i++) {
    hs_kernel *stages = self->kernels[i].stages;
    for (int j = 0; stages && j < self->program->segments[i]->stage_count; j++)
      if (stages[j].kernel)
        self->api->ReleaseKernel(stages[j].kernel);
    free(stages);
  }
  free(self->kernels);
  if (self->binary)
    self->api->ReleaseProgram(self->binary);
}

static void close_device(hs_device *device) {
  hs_opencl *self = (hs_opencl *)device;
  const hs_opencl_api *api = self->api;
  self->is_closing = true;
  hs_signal_notify(&self->submitted, 1);
  if (self->has_feeder)
    pthread_join(self->feeder, NULL);
  release_kernels(self);
  for (int i = 0; i < HS_QUEUE_LENGTH; i++)
    if (self->fault_words[i])
      api->ReleaseMemObject(self->fault_words[i]);
  release(device, &self->fault_copies);
  release(device, &self->spare);
  release(device, &self->staging);
  for (int i = 0; i < 2 * HS_QUEUE_KINDS; i++)
    if (self->queues[i % 2][i / 2])
      api->ReleaseCommandQueue(self->queues[i % 2][i / 2]);
  if (self->mapping_queue)
    api->ReleaseCommandQueue(self->mapping_queue);
  if (self->context)
    api->ReleaseContext(self->context);
  hs_journal_destroy(&self->journal);
  hs_device_free_tasks(device);
  free(self);
}

// The host sees a command end a little after the device does, so the smallest gap is the best.
static cl_int compare_clocks(hs_opencl *self) {
  const hs_opencl_api *api = self->api;
  self->clock_offset = INT64_MAX;
  for (int i = 0; i < 2 * HS_QUEUE_KINDS; i++) {
    cl_event event;
    cl_int status = api->EnqueueWriteBuffer(self->queues[true][i % HS_QUEUE_KINDS],
                                            self->spare.handle, CL_FALSE, 0, sizeof(cl_int),
                                            self->fault_copies.data, 0, NULL, &event);
    if (status != CL_SUCCESS)
      return status;
    status = api->WaitForEvents(1, &event);
    int64_t now = hs_now();
    cl_ulong end = 0;
    api->GetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    api->ReleaseEvent(event);
    if (status != CL_SUCCESS)
      return status;
    self->clock_offset = hs_smaller(self->clock_offset, now - (int64_t)end);
  }
  return CL_SUCCESS;
}

static cl_int connect_to(hs_opencl *self) {
  const hs_opencl_api *api = self->api;
  cl_device_id id = self->info->id;
  cl_int status;
  self->context = hs_opencl_create_context(api, id, &status);
  if (status == CL_SUCCESS)
    self->mapping_queue = api->CreateCommandQueue(self->context, id, 0, &status);
  for (int i = 0; i < 2 * HS_QUEUE_KINDS && status == CL_SUCCESS; i++)
    self->queues[i % 2][i / 2] =
        api->CreateCommandQueue(self->context, id, i % 2 ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
  if (status != CL_SUCCESS)
    return status;
  self->spare.capacity = 64;
  self->fault_copies = (hs_block){.capacity = HS_QUEUE_LENGTH * sizeof(cl_int), .is_pinned = true};
  self->staging = (hs_block){.capacity = 2 * HS_QUEUE_LENGTH * HS_STAGED_BYTES, .is_pinned = true};
  if (!allocate(&self->device, &self->spare) || !allocate(&self->device, &self->fault_copies) ||
      !allocate(&self->device, &self->staging))
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return compare_clocks(self);
}

// A hand-written kernel's mistakes are its author's to hear of, so each is made at the start.
static bool build_custom(hs_opencl *self, hs_error *error) {
  for (int i = 0; i < self->program->segment_count; i++) {
    hs_kernel_set *set = &self->kernels[i];
    set->stages = calloc(1, sizeof *set->stages);
    if (!set->stages)
      return hs_fail(error, HS_FAILED, "out of memory");
    set->stages->kernel = hs_custom_build(self->api, self->context, self->info,
                                          self->program->segments[i]->stages->custom, error);
    set->is_usable = set->stages->kernel != NULL;
    if (!set->is_usable)
      return false;
  }
  return true;
}

static bool build(hs_opencl *self, bool may_silence, hs_error *error) {
  const hs_program *program = self->program;
  self->kernels = calloc(program->segment_count + 1, sizeof *self->kernels);
  if (!self->kernels)
    return hs_fail(error, HS_FAILED, "%s did not start: out of memory", self->device.name);
  if (program->segment_count > 0 && program->segments[0]->stages->custom)
    return build_custom(self, error);
  cl_int status;
  self->binary = hs_opencl_build(self, may_silence, &status);
  return self->binary ||
         hs_fail(error, HS_FAILED, "%s (%s) could not build the kernels: OpenCL error %d",
                 self->device.name, self->info->name, status);
}

static bool start(hs_opencl *self, bool may_silence, hs_error *error) {
  const char *name = self->device.name;
  const char *model = self->info->name;
  if (self->info->flaw)
    return hs_fail(error, HS_FAILED, "%s (%s) %s", name, model, self->info->flaw);
  if (!self->info->has_exact_floats && !self->program->fast_math)
    return hs_fail(error, HS_FAILED,
                   "%s (%s) lacks exact float arithmetic, so it needs a --fast-math build", name,
                   model);
  cl_int status = connect_to(self);
  if (status != CL_SUCCESS)
    return hs_fail(error, HS_FAILED, "%s (%s) did not start: OpenCL error %d", name, model, status);
  if (!build(self, may_silence, error))
    return false;
  self->has_feeder = pthread_create(&self->feeder, NULL, hs_opencl_feed, self) == 0;
  return self->has_feeder || hs_fail(error, HS_FAILED, "%s did not start: out of memory", name);
}

hs_device *hs_opencl_open(const hs_opencl_request *request, hs_error *error) {
  static const hs_device_class class = {allocate, release, can_run, submit, rest, close_device};
  hs_opencl *self = calloc(1, sizeof *self);
  if (!self) {
    hs_fail(error, HS_FAILED, "out of memory");
    return NULL;
  }
  const hs_opencl_info *info = &request->catalog->devices[request->index];
  self->api = &request->catalog->api;
  self->info = info;
  self->program = request->program;
  self->index = request->index;
  hs_device *device = &self->device;
  device->class = &class;
  device->monitor = request->monitor;
  hs_journal_create(&self->journal, device);
  snprintf(device->name, sizeof device->name, "cl%d", request->index);
  if (start(self, request->may_silence, error))
    return device;
  close_device(device);
  return NULL;
}

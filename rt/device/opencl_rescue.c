// When a device refuses a kernel but can still move data, the CPU does the work in its place.
#include "rt/device/opencl_state.h"
#include "rt/device/strips.h"

#include <stdlib.h>

// A task whose arrays are copies on the host.
typedef struct stand_in {
  hs_task task;
  hs_block *copies;
  hs_footprint *footprints;
} stand_in;

static bool prepare(stand_in *self, const hs_task *task) {
  const hs_segment *segment = task->segment;
  self->copies = calloc(segment->array_count + 1, sizeof *self->copies);
  self->footprints = calloc(segment->array_count + 1, sizeof *self->footprints);
  if (!self->copies || !self->footprints || !hs_task_prepare(&self->task, segment, 1))
    return false;
  for (int i = 0; i < segment->scalar_count; i++)
    self->task.scalars[i] = task->scalars[i];
  hs_segment_cover(segment, task->scalars, task->rows[segment->stage_count - 1], self->task.rows,
                   self->footprints);
  for (int i = 0; i < segment->array_count; i++) {
    const hs_task_array *array = &task->arrays[i];
    hs_block *copy = &self->copies[i];
    self->task.arrays[i] = (hs_task_array){copy, array->rows, array->row_bytes, false};
    if (segment->arrays[i].access == HS_INTERNAL)
      continue;
    if (segment->arrays[i].access == HS_REDUCE)
      self->footprints[i] = (hs_footprint){1, {{0, array->rows}}};
    size_t bytes = (size_t)(array->rows * array->row_bytes) + 2 * HS_SLACK;
    if (posix_memalign(&copy->allocation, 64, bytes) != 0)
      return false;
    copy->data = (unsigned char *)copy->allocation + HS_SLACK;
  }
  return true;
}

// Fetches what the task reads, or with `is_result` sends back what it wrote.
static cl_int exchange(hs_opencl *device, const stand_in *self, const hs_task *task,
                       bool is_result) {
  cl_command_queue queue = device->queues[false][HS_COMPUTE];
  cl_int status = CL_SUCCESS;
  for (int i = 0; i < task->segment->array_count; i++) {
    hs_access access = task->segment->arrays[i].access;
    if (access == HS_INTERNAL || access == (is_result ? HS_READ : HS_WRITE))
      continue;
    for (int j = 0; j < self->footprints[i].count && status == CL_SUCCESS; j++) {
      hs_rows rows = self->footprints[i].ranges[j];
      size_t offset = (size_t)(rows.begin * task->arrays[i].row_bytes);
      size_t bytes = (size_t)((rows.end - rows.begin) * task->arrays[i].row_bytes);
      cl_mem memory = task->arrays[i].block->handle;
      unsigned char *data = self->copies[i].data + offset;
      if (bytes > 0 && is_result)
        status = device->api->EnqueueWriteBuffer(queue, memory, CL_TRUE, offset, bytes, data, 0,
                                                 NULL, NULL);
      else if (bytes > 0)
        status = device->api->EnqueueReadBuffer(queue, memory, CL_TRUE, offset, bytes, data, 0,
                                                NULL, NULL);
    }
  }
  return status == CL_SUCCESS ? device->api->Finish(queue) : status;
}

static void compute(hs_monitor *monitor, const hs_task *task, int64_t launch) {
  hs_strips strips = {0};
  hs_rows share = task->rows[task->segment->stage_count - 1];
  int outcome =
      hs_strips_begin(&strips, task) ? hs_strips_run(&strips, share) : HS_STRIPS_OUT_OF_MEMORY;
  if (outcome == 0)
    hs_strips_merge(&strips);
  hs_strips_report(monitor, launch, share.begin, outcome);
  hs_strips_free(&strips);
}

cl_int hs_opencl_rescue(hs_opencl *self, const hs_command *command) {
  const hs_task *task = &command->task;
  stand_in copy = {0};
  cl_int status = prepare(&copy, task) ? exchange(self, &copy, task, false) : CL_OUT_OF_HOST_MEMORY;
  if (status == CL_SUCCESS) {
    compute(self->device.monitor, &copy.task, command->launch);
    status = exchange(self, &copy, task, true);
  }
  for (int i = 0; copy.copies && i < task->segment->array_count; i++)
    free(copy.copies[i].allocation);
  free(copy.copies);
  free(copy.footprints);
  free(copy.task.scalars);
  return status;
}

#include "rt/engine/launch.h"

#include "rt/engine/direct.h"
#include "rt/engine/launch_state.h"
#include "rt/engine/residency.h"
#include "rt/engine/roster.h"
#include "rt/engine/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FLAT_UNIT = 256, FEEDING_MEMORY = 24 };

typedef struct hs_launcher {
  int stage_capacity, array_capacity;
  share all;
  share by_location[HS_MAX_DEVICES];
  hs_buffer *placeholder; // a kernel's argument for an empty array
} hs_launcher;

// ---- Working memory ----

static void free_share(hs_context *context, share *part) {
  for (int i = 0; part->internals && i < context->launcher->array_capacity; i++)
    hs_buffer_release(context, part->internals[i]);
  free(part->rows);
  *part = (share){0};
}

void hs_launcher_destroy(hs_context *context) {
  hs_launcher *launcher = context->launcher;
  if (!launcher)
    return;
  free_share(context, &launcher->all);
  for (int i = 0; i < HS_MAX_DEVICES; i++)
    free_share(context, &launcher->by_location[i]);
  hs_buffer_release(context, launcher->placeholder);
  free(launcher);
  context->launcher = NULL;
}

static bool allocate_share(share *part, int location, int stages, int arrays) {
  part->location = location;
  part->rows = calloc(1, stages * sizeof *part->rows +
                             arrays * (sizeof *part->footprints + 2 * sizeof *part->buffers));
  if (!part->rows)
    return false;
  part->footprints = (hs_footprint *)(part->rows + stages);
  part->buffers = (hs_buffer **)(part->footprints + arrays);
  part->internals = part->buffers + arrays;
  return true;
}

static bool make_room(hs_context *context, const hs_segment *segment) {
  const hs_launcher *old = context->launcher;
  if (old && segment->stage_count <= old->stage_capacity &&
      segment->array_count <= old->array_capacity)
    return true;
  int stages = (int)hs_larger(2 * segment->stage_count, old ? old->stage_capacity : 8);
  int arrays = (int)hs_larger(2 * segment->array_count, old ? old->array_capacity : 16);
  hs_launcher_destroy(context);
  hs_launcher *launcher = context->launcher = calloc(1, sizeof *launcher);
  bool is_made = launcher && allocate_share(&launcher->all, HS_HOST, stages, arrays);
  for (int i = 0; i < HS_MAX_DEVICES && is_made; i++)
    is_made = allocate_share(&launcher->by_location[i], i, stages, arrays);
  if (!is_made)
    return hs_context_out_of_memory(context);
  launcher->placeholder = hs_buffer_new(context, 1);
  if (!launcher->placeholder)
    return false;
  launcher->stage_capacity = stages;
  launcher->array_capacity = arrays;
  return true;
}

// ---- Footprints ----

static void cover(const launch *self, share *part, hs_rows rows) {
  hs_segment_cover(self->segment, self->scalars, rows, part->rows, part->footprints);
  for (int i = 0; i < self->segment->array_count; i++) {
    if (!buffer_of(self, i))
      part->footprints[i].count = 0;
    else if (access_of(self, i) == HS_REDUCE ||
             (access_of(self, i) == HS_READ && self->repeats > 1))
      part->footprints[i] = (hs_footprint){1, {{0, self->arrays[i].rows}}};
  }
}

static bool is_also_read(const launch *self, int array) {
  for (int i = 0; i < self->segment->array_count; i++)
    if (access_of(self, i) != HS_WRITE && self->arrays[i].buffer == self->arrays[array].buffer)
      return true;
  return false;
}

static bool unshare_outputs(launch *self) {
  for (int i = 0; i < self->segment->array_count; i++) {
    hs_buffer *buffer = buffer_of(self, i);
    if (!buffer || access_of(self, i) == HS_READ || !hs_buffer_is_shared(buffer))
      continue;
    hs_range doomed[] = {range_of(self, self->all, i, 0), range_of(self, self->all, i, 1)};
    int count = is_also_read(self, i) ? 0 : self->all->footprints[i].count;
    // Rows that are on a device are most likely to be its share again.
    if (!hs_buffer_unshare(self->context, self->arrays[i].buffer, ~(1U << HS_HOST), doomed, count))
      return false;
  }
  return true;
}

// ---- Choosing shares ----

static unsigned find_able_devices(launch *self) {
  hs_context *context = self->context;
  unsigned able = context->platform.allowed & 1U << HS_HOST;
  for (int i = HS_HOST + 1; i < context->platform.count && self->entry && self->repeats == 1; i++) {
    hs_device *device = context->devices[i];
    if ((context->platform.allowed >> i & 1) && device->class->can_run(device, self->segment))
      able |= 1U << i;
  }
  if (self->segment->siting != HS_ANYWHERE)
    able &= ~(1U << HS_HOST);
  return able ? able : 1U << HS_HOST;
}

// Cuts the extent into contiguous shares in the order of the locations, and corrects `fractions`.
static void divide(launch *self, double *fractions) {
  const hs_stage *last = &self->segment->stages[self->segment->stage_count - 1];
  int64_t unit = last->dimensions != 2 && self->extent >= 32 * FLAT_UNIT ? FLAT_UNIT : 1;
  double sum = 0;
  int64_t begin = 0;
  self->share_count = 0;
  for (int i = 0; i < self->context->platform.count; i++) {
    sum += fractions[i];
    int64_t end = (int64_t)(sum * (double)self->extent / (double)unit + 0.5) * unit;
    end = sum > 1 - 1e-9 ? self->extent : hs_smaller(end, self->extent);
    fractions[i] = (double)(end - begin) / (double)self->extent;
    if (begin == end)
      continue;
    share *part = &self->context->launcher->by_location[i];
    self->shares[self->share_count++] = part;
    cover(self, part, (hs_rows){begin, end});
    begin = end;
  }
}

static bool overlap(const hs_footprint *left, const hs_footprint *right) {
  for (int i = 0; i < left->count; i++)
    for (int j = 0; j < right->count; j++)
      if (left->ranges[i].begin < right->ranges[j].end &&
          right->ranges[j].begin < left->ranges[i].end)
        return true;
  return false;
}

static bool writes_collide(const launch *self) {
  for (int i = 0; i < self->segment->array_count && self->share_count > 1; i++) {
    if (access_of(self, i) != HS_WRITE && access_of(self, i) != HS_UPDATE)
      continue;
    for (int j = 0; j < self->share_count; j++)
      for (int k = 0; k < j; k++)
        if (overlap(&self->shares[j]->footprints[i], &self->shares[k]->footprints[i]))
          return true;
  }
  return false;
}

static void give_all_to(launch *self, int location, double *fractions) {
  for (int i = 0; i < self->context->platform.count; i++)
    fractions[i] = i == location;
  divide(self, fractions);
}

// ---- Memory for the shares ----

// A device that shares a reduction works on a copy, which the host then combines with the rest.
static bool is_partial(const launch *self, const share *part, int array) {
  return access_of(self, array) == HS_REDUCE && part->location != HS_HOST && self->share_count > 1;
}

// Each share holds a reference to its buffers while the launch is being issued.
static hs_buffer *pick_buffer(launch *self, share *part, int array) {
  hs_context *context = self->context;
  int64_t bytes = bytes_of(self, array);
  if (part->location == HS_HOST)
    return hs_buffer_retain(buffer_of(self, array));
  if (bytes == 0)
    return hs_buffer_retain(context->launcher->placeholder);
  if (is_partial(self, part, array))
    return hs_buffer_new(context, bytes);
  if (access_of(self, array) != HS_INTERNAL)
    return hs_buffer_retain(buffer_of(self, array));
  hs_buffer **internal = &part->internals[array];
  if (!*internal || (*internal)->bytes < bytes) {
    hs_buffer_release(context, *internal);
    *internal = hs_buffer_new(context, bytes);
  }
  return hs_buffer_retain(*internal);
}

static void drop_buffers(launch *self) {
  for (int i = 0; i < self->share_count; i++) {
    for (int j = 0; j < self->segment->array_count; j++) {
      hs_buffer_release(self->context, self->shares[i]->buffers[j]);
      self->shares[i]->buffers[j] = NULL;
    }
  }
}

// False, with no failure recorded, if a location has no room. Devices come first, so that host
// memory is known to cross the link when it is allocated.
static bool reserve_buffers(launch *self) {
  for (int i = self->share_count - 1; i >= 0; i--) {
    share *part = self->shares[i];
    for (int j = 0; j < self->segment->array_count; j++) {
      hs_buffer *buffer = part->buffers[j] = pick_buffer(self, part, j);
      if (buffer ? !hs_buffer_block(self->context, buffer, part->location)
                 : part->location != HS_HOST)
        return false;
    }
  }
  return true;
}

// Waiting for the CPU's earlier work costs nothing where the launch needs its results anyway.
static void inherit_blocks(launch *self) {
  hs_context *context = self->context;
  const hs_timeline *cpu = &context->devices[HS_HOST]->queues[HS_COMPUTE].timeline;
  if (context->is_feeding || self->flight->sample.shares[HS_HOST] < 1)
    return;
  hs_fence inputs;
  inputs.count = 0;
  for (int i = 0; i < self->segment->array_count; i++)
    if (buffer_of(self, i))
      hs_buffer_await(buffer_of(self, i), HS_HOST, (hs_range){0, bytes_of(self, i)}, false,
                      &inputs);
  for (int mark = 0; mark < inputs.count; mark++)
    for (int i = 0; i < self->segment->array_count && inputs.marks[mark].timeline == cpu; i++)
      if (buffer_of(self, i) && access_of(self, i) == HS_WRITE)
        hs_buffer_inherit(context, buffer_of(self, i), inputs.marks[mark]);
}

// What the CPU makes of an item that it was dealt whole will not cross a link.
static void keep_home(launch *self) {
  if (self->flight->sample.shares[HS_HOST] < 1 || self->workload.item == 0 || !self->entry ||
      hs_plan_depth(self->context->plan) == 0 || (self->segment->needs & HS_NEEDS_HOST))
    return;
  for (int i = 0; i < self->segment->array_count; i++)
    if (buffer_of(self, i) && access_of(self, i) != HS_READ)
      hs_buffer_keep_home(self->context, buffer_of(self, i));
}

static bool place_shares(launch *self) {
  hs_context *context = self->context;
  double *fractions = self->flight->sample.shares;
  unsigned able = find_able_devices(self);
  if (context->platform.count > 1)
    hs_launch_link_entries(self);
  hs_plan_share(context->plan, self->entry, &self->workload, able, fractions);
  hs_launch_note_traffic(self);
  int largest = HS_HOST;
  for (int i = 0; i < context->platform.count; i++)
    largest = fractions[i] > fractions[largest] ? i : largest;
  divide(self, fractions);
  if (writes_collide(self))
    give_all_to(self, largest, fractions);
  inherit_blocks(self);
  keep_home(self);
  if (reserve_buffers(self))
    return true;
  drop_buffers(self);
  give_all_to(self, HS_HOST, fractions);
  return reserve_buffers(self) || hs_context_out_of_memory(context);
}

// ---- Issuing ----

// A series clears each block of rows as it comes to it, which saves a pass over memory.
static bool clears_itself(const launch *self, int array) {
  return self->repeats > 1 && access_of(self, array) == HS_UPDATE && buffer_of(self, array) &&
         hs_buffer_is_blank(buffer_of(self, array));
}

static bool fetch_inputs(launch *self, share *part) {
  for (int i = 0; i < self->segment->array_count; i++) {
    if (access_of(self, i) == HS_WRITE || clears_itself(self, i))
      continue;
    for (int j = 0; j < part->footprints[i].count; j++)
      if (is_partial(self, part, i)
              ? !hs_buffer_start_reduction(self->context, part->buffers[i], part->location,
                                           &self->segment->arrays[i])
              : !hs_buffer_fetch(self->context, part->buffers[i], part->location,
                                 range_of(self, part, i, j)))
        return false;
  }
  return true;
}

static bool describe_task(launch *self, const share *part, hs_command *command) {
  const hs_segment *segment = self->segment;
  hs_task *task = &command->task;
  if (!hs_task_prepare(task, segment, self->repeats))
    return hs_context_out_of_memory(self->context);
  for (int i = 0; i < segment->scalar_count * self->repeats; i++)
    task->scalars[i] = self->scalars[i];
  memcpy(task->rows, part->rows, segment->stage_count * sizeof *task->rows);
  task->may_fault = hs_task_may_fault(task);
  task->cpu_seconds = hs_plan_cpu_seconds(self->entry, &self->workload) *
                      self->flight->sample.shares[part->location];
  for (int i = 0; i < segment->array_count; i++) {
    const hs_buffer *buffer = part->buffers[i];
    task->arrays[i] =
        (hs_task_array){buffer ? buffer->blocks[part->location] : self->context->empty,
                        self->arrays[i].rows, self->arrays[i].row_bytes, clears_itself(self, i)};
    for (int j = 0; buffer && j < part->footprints[i].count; j++)
      hs_buffer_await(buffer, part->location, range_of(self, part, i, j),
                      access_of(self, i) != HS_READ, &command->after);
  }
  return true;
}

static bool note_uses(launch *self, const share *part, int array, hs_mark mark) {
  hs_context *context = self->context;
  hs_buffer *buffer = part->buffers[array];
  if (!buffer)
    return true;
  // Even an array that the kernel does not touch must outlive it.
  if (part->footprints[array].count == 0)
    return hs_buffer_note(context, buffer, (hs_use){.mark = mark, .location = part->location});
  bool is_write = access_of(self, array) != HS_READ;
  bool is_noted = true;
  for (int i = 0; i < part->footprints[array].count; i++) {
    hs_range range = range_of(self, part, array, i);
    is_noted &= hs_buffer_note(context, buffer, (hs_use){mark, range, part->location, is_write});
    is_noted &= !is_write || hs_buffer_overwrite(context, buffer, part->location, range);
  }
  if (is_write) {
    buffer->writer = buffer_of(self, array)->writer = context->serial;
    buffer_of(self, array)->written_by = self->entry;
    buffer_of(self, array)->item = context->item;
  }
  return is_noted;
}

static bool run_share(launch *self, const share *part) {
  hs_context *context = self->context;
  hs_command *command = hs_context_command(context, part->location, HS_COMPUTE, HS_RUN);
  if (!describe_task(self, part, command))
    return false;
  hs_mark mark = hs_context_issue(context, part->location, HS_COMPUTE, command);
  if (command->task.may_fault)
    hs_fence_add(&context->risk, mark);
  bool is_noted = true;
  for (int i = 0; i < self->segment->array_count; i++)
    is_noted &= note_uses(self, part, i, mark);
  return is_noted;
}

static bool merge_reductions(launch *self, const share *part) {
  for (int i = 0; i < self->segment->array_count; i++)
    if (is_partial(self, part, i) && buffer_of(self, i) &&
        !hs_buffer_end_reduction(self->context, buffer_of(self, i), part->buffers[i],
                                 &self->segment->arrays[i]))
      return false;
  return true;
}

static void update_feeding(launch *self) {
  hs_context *context = self->context;
  bool feeds = self->flight->sample.shares[HS_HOST] < 1 || hs_plan_depth(context->plan) > 0;
  if (feeds) {
    context->last_fed_serial = context->serial;
    context->last_fed_round = context->round;
  }
  bool is_long_ago = context->serial > context->last_fed_serial + FEEDING_MEMORY &&
                     context->round > context->last_fed_round + 1;
  if (feeds != context->is_feeding && (feeds || is_long_ago))
    hs_context_set_feeding(context, feeds);
}

// All shares fetch before any writes. The CPU's comes last, because the host may run it itself.
static bool issue(launch *self) {
  update_feeding(self);
  for (int i = self->share_count - 1; i >= 0; i--)
    if (!fetch_inputs(self, self->shares[i]))
      return false;
  for (int i = self->share_count - 1; i >= 0; i--)
    if (!run_share(self, self->shares[i]))
      return false;
  for (int i = 0; i < self->share_count; i++)
    if (!merge_reductions(self, self->shares[i]))
      return false;
  return true;
}

// The planner hears of the launch, and nothing runs.
static bool rehearse(launch *self) {
  hs_plan_share(self->context->plan, self->entry, &self->workload, 1U << HS_HOST,
                self->flight->sample.shares);
  hs_launch_note_traffic(self);
  return true;
}

static bool start(hs_context *context, const hs_segment *segment, int32_t extent,
                  const hs_array_argument *arrays, const hs_scalar *scalars, int repeats) {
  const hs_survey *survey = context->job->settings.survey;
  int64_t began = survey ? hs_now() : 0;
  if (!make_room(context, segment))
    return false;
  launch self = {.context = context,
                 .segment = segment,
                 .arrays = arrays,
                 .scalars = scalars,
                 .repeats = repeats,
                 .extent = extent,
                 .all = &context->launcher->all};
  cover(&self, self.all, (hs_rows){0, extent});
  hs_launch_weigh(&self);
  if (context->caching != HS_OVERLAPPED_LAUNCHES)
    hs_context_drain(context);
  for (int i = 0; i < segment->array_count && context->caching == HS_COLD_LAUNCHES; i++)
    hs_buffer_evict(buffer_of(&self, i));
  self.flight = hs_context_take_off(
      context, (int64_t)(self.workload.read_bytes + self.workload.written_bytes));
  self.entry = self.flight->sample.entry = hs_plan_find(context->plan, &self.workload);
  self.flight->sample.operations = self.workload.operations;
  self.flight->sample.is_timed =
      context->monitor.trace || hs_plan_wants_times(context->plan, self.entry);
  hs_launch_follow_item(&self);
  if (!(segment->needs & HS_NEEDS_HOST))
    hs_roster_expect(context, hs_plan_cpu_seconds(self.entry, &self.workload));
  bool is_dry = survey && survey->is_dry && segment->id >= 0;
  bool is_issued =
      unshare_outputs(&self) && (is_dry ? rehearse(&self) : place_shares(&self) && issue(&self));
  if (is_issued)
    hs_launch_note_exchange(&self);
  drop_buffers(&self);
  if (survey && is_issued)
    is_issued = hs_survey_note_launch(context, &self.workload, began);
  return is_issued && hs_context_is_sound(context);
}

bool hs_launch(hs_context *context, const hs_segment *segment, int32_t extent,
               const hs_array_argument *arrays, const hs_scalar *scalars) {
  if (extent <= 0 || !hs_context_is_sound(context))
    return hs_context_is_sound(context);
  if (hs_is_direct(context, segment, extent, arrays, scalars))
    return hs_launch_directly(context, segment, extent, arrays, scalars);
  return start(context, segment, extent, arrays, scalars, 1);
}

// Faults are reported in the order of the launches, which a series does not keep.
static bool may_fault(hs_context *context, const hs_segment *segment, int32_t extent,
                      const hs_scalar *scalars, int repeats) {
  share *all = &context->launcher->all;
  for (int i = 0; i < repeats && segment->may_fault; i++) {
    hs_task task = {.segment = segment,
                    .scalars = (hs_scalar *)scalars + i * segment->scalar_count,
                    .rows = all->rows};
    hs_segment_cover(segment, task.scalars, (hs_rows){0, extent}, all->rows, all->footprints);
    if (hs_task_may_fault(&task))
      return true;
  }
  return false;
}

bool hs_launch_series(hs_context *context, const hs_segment *segment, int32_t extent,
                      const hs_array_argument *arrays, const hs_scalar *scalars, int repeats) {
  if (!hs_context_is_sound(context) || !make_room(context, segment))
    return false;
  if (context->platform.allowed == 1U << HS_HOST && !context->job->settings.counts &&
      !context->job->settings.survey && extent > 0 &&
      !hs_is_direct(context, segment, extent, arrays, scalars) &&
      !may_fault(context, segment, extent, scalars, repeats))
    return start(context, segment, extent, arrays, scalars, repeats);
  for (int i = 0; i < repeats; i++)
    if (!hs_launch(context, segment, extent, arrays, scalars + i * segment->scalar_count))
      return false;
  return true;
}

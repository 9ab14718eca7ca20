// The CPU in a failed device's place: it does the device's commands on copies of its blocks.
#include "rt/device/journal_state.h"
#include "rt/device/reduction.h"
#include "rt/device/strips.h"

#include <stdlib.h>
#include <string.h>

// ---- One command ----

static bool has_memory(hs_shadow *shadow) {
  hs_block *copy = &shadow->copy;
  if (!copy->data &&
      posix_memalign(&copy->allocation, 64, (size_t)copy->capacity + 2 * HS_SLACK) == 0)
    copy->data = (unsigned char *)copy->allocation + HS_SLACK;
  return copy->data != NULL;
}

// Returns what hs_strips_run() does.
static int compute(const hs_task *original, const hs_mention *mentions) {
  const hs_segment *segment = original->segment;
  _Alignas(64) unsigned char nothing[2 * HS_SLACK] = {0};
  hs_block empty = {.data = nothing + HS_SLACK};
  hs_task task = *original;
  task.arrays = calloc((size_t)segment->array_count + 1, sizeof *task.arrays);
  if (!task.arrays)
    return HS_STRIPS_OUT_OF_MEMORY;
  for (int i = 0; i < segment->array_count; i++) {
    task.arrays[i] = original->arrays[i];
    task.arrays[i].block = mentions[i].shadow ? &mentions[i].shadow->copy : &empty;
  }
  hs_strips strips = {0};
  int outcome = hs_strips_begin(&strips, &task)
                    ? hs_strips_run(&strips, task.rows[segment->stage_count - 1])
                    : HS_STRIPS_OUT_OF_MEMORY;
  if (outcome == 0)
    hs_strips_merge(&strips);
  hs_strips_free(&strips);
  free(task.arrays);
  return outcome;
}

static void move(const hs_command *command, const hs_mention *mentions) {
  const hs_transfer *transfer = &command->transfer;
  const hs_block *target = mentions[0].shadow ? &mentions[0].shadow->copy : transfer->to;
  const hs_block *source = mentions[1].shadow ? &mentions[1].shadow->copy : transfer->from;
  unsigned char *to = target->data + transfer->to_offset;
  if (command->kind != HS_FILL)
    memcpy(to, source->data + transfer->from_offset, (size_t)transfer->bytes);
  else if (transfer->reduction)
    hs_reduction_fill(transfer->reduction, to, transfer->bytes);
  else
    memset(to, 0, (size_t)transfer->bytes);
}

static int carry_out(const hs_command *command, const hs_deed *deed) {
  for (int i = 0; i < deed->mention_count; i++)
    if (deed->mentions[i].shadow && !has_memory(deed->mentions[i].shadow))
      return HS_STRIPS_OUT_OF_MEMORY;
  if (command->kind == HS_RUN)
    return compute(&command->task, deed->mentions);
  move(command, deed->mentions);
  return 0;
}

// ---- Taking over ----

// The host may be writing the source at this moment, so this is asked after it has been read.
static bool has_stale_source(const hs_deed *deed) {
  const hs_transfer *transfer = &deed->command.transfer;
  return deed->command.kind == HS_UPLOAD &&
         hs_block_has_changed(transfer->from, deed->version, transfer->from_offset,
                              transfer->bytes);
}

static bool reads_spoilt(const hs_deed *deed) {
  for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++)
    if (at->reads && at->shadow->spoilt_loan == at->loan)
      return true;
  return false;
}

static void replay(const hs_journal *journal, const hs_deed *deed) {
  const hs_device *device = journal->device;
  if (deed->ticket > device->queues[deed->queue].timeline.done)
    return;
  bool is_made = deed->command.launch < device->monitor->failed_launch && !reads_spoilt(deed) &&
                 carry_out(&deed->command, deed) == 0 && !has_stale_source(deed);
  for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++)
    if (at->writes && !is_made)
      at->shadow->spoilt_loan = at->loan;
}

static void reverse(hs_deed **list) {
  hs_deed *rest = *list;
  *list = NULL;
  while (rest) {
    hs_deed *deed = rest;
    rest = deed->earlier;
    deed->earlier = *list;
    *list = deed;
  }
}

static bool overwrites(const hs_command *download, const hs_command *upload, hs_mark uploaded) {
  const hs_transfer *down = &download->transfer, *up = &upload->transfer;
  bool follows = false;
  for (const hs_mark *mark = download->after.marks;
       mark < download->after.marks + download->after.count; mark++)
    follows |= mark->timeline == uploaded.timeline && mark->ticket >= uploaded.ticket;
  return follows && down->to == up->from && down->to_offset < up->from_offset + up->bytes &&
         up->from_offset < down->to_offset + down->bytes;
}

// An array that is changed in place comes down to where it went up from.
static bool may_have_overwritten_source(hs_device *device, const int64_t started[HS_QUEUE_KINDS]) {
  hs_queue *ups = &device->queues[HS_UP], *downs = &device->queues[HS_DOWN];
  for (int64_t up = ups->timeline.done + 1; up <= started[HS_UP]; up++)
    for (int64_t down = downs->timeline.done + 1; down <= started[HS_DOWN]; down++)
      if (overwrites(hs_queue_command(downs, down), hs_queue_command(ups, up),
                     (hs_mark){&ups->timeline, up}))
        return true;
  return false;
}

// The order of recording is one in which the device could have done them.
void hs_journal_take_over(hs_journal *journal, const int64_t started[HS_QUEUE_KINDS],
                          const hs_salvager *salvager) {
  pthread_mutex_lock(&journal->lock);
  journal->is_void |= may_have_overwritten_source(journal->device, started);
  journal->has_taken_over = true;
  reverse(&journal->newest);
  for (const hs_deed *deed = journal->newest; deed; deed = deed->earlier)
    replay(journal, deed);
  for (hs_shadow *shadow = journal->shadows; shadow; shadow = shadow->next) {
    int64_t loan = shadow->block ? shadow->block->loan : 0;
    bool is_lost = loan && (shadow->lost_loan == loan || shadow->spoilt_loan == loan);
    if (is_lost && salvager && has_memory(shadow))
      is_lost = !salvager->read(salvager->self, shadow->block, shadow->copy.data);
    shadow->lost_loan = is_lost ? loan : 0;
  }
  pthread_mutex_unlock(&journal->lock);
}

// ---- Going on ----

static bool reads_lost(const hs_deed *deed) {
  for (int i = 0; i < deed->mention_count; i++)
    if (deed->mentions[i].reads && hs_mention_is_lost(deed->mentions[i]))
      return true;
  return false;
}

void hs_journal_perform(hs_journal *journal, const hs_command *command) {
  hs_device *device = journal->device;
  const hs_task *task = &command->task;
  hs_deed deed = {0};
  pthread_mutex_lock(&journal->lock);
  bool is_described = hs_journal_describe(journal, command, &deed);
  bool is_lost = journal->is_void || (is_described && reads_lost(&deed));
  pthread_mutex_unlock(&journal->lock);
  if (is_lost) {
    hs_error error = {0};
    hs_fail(&error, HS_FAILED, "%s, and held the only copy of %s%s; --devices cpu avoids it",
            device->trouble, command->kind == HS_RUN ? "data for " : "some data",
            command->kind == HS_RUN ? task->segment->name : "");
    hs_monitor_fail(device->monitor, command->launch, &error);
  } else {
    hs_strips_report(device->monitor, command->launch,
                     command->kind == HS_RUN ? task->rows[task->segment->stage_count - 1].begin : 0,
                     is_described ? carry_out(command, &deed) : HS_STRIPS_OUT_OF_MEMORY);
  }
  hs_deed_release(&deed);
}

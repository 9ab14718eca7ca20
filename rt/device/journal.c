// Keeps a journal short, on the host thread.
#include "rt/device/journal_state.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_GENERATIONS = 8, MOST_DEEDS = 4096, LEAST_GROWTH = 16 };

// ---- Shadows ----

static hs_shadow *shadow_of(hs_journal *journal, hs_block *block) {
  if (block->shadow)
    return block->shadow;
  hs_shadow *shadow = journal->shadows;
  while (shadow && (shadow->block || shadow->mentions > 0))
    shadow = shadow->next;
  if (!shadow) {
    shadow = calloc(1, sizeof *shadow);
    if (!shadow)
      return NULL;
    shadow->next = journal->shadows;
    journal->shadows = shadow;
  }
  free(shadow->copy.allocation);
  *shadow = (hs_shadow){.next = shadow->next, .block = block, .copy.capacity = block->capacity};
  return block->shadow = shadow;
}

void hs_journal_forget(hs_journal *journal, hs_block *block) {
  pthread_mutex_lock(&journal->lock);
  if (block->shadow)
    block->shadow->block = NULL;
  pthread_mutex_unlock(&journal->lock);
}

// ---- Deeds ----

static bool mention(hs_journal *journal, hs_deed *deed, hs_block *block, hs_mention use) {
  use.shadow = block ? shadow_of(journal, block) : NULL;
  use.loan = block ? block->loan : 0;
  deed->mentions[deed->mention_count++] = use.shadow ? use : (hs_mention){0};
  return use.shadow || !block;
}

static hs_rows hull(hs_rows left, hs_rows right) {
  return (hs_rows){hs_smaller(left.begin, right.begin), hs_larger(left.end, right.end)};
}

static bool overlap(hs_rows left, hs_rows right) {
  return left.begin < right.end && right.begin < left.end;
}

bool hs_journal_describe(hs_journal *journal, const hs_command *command, hs_deed *deed) {
  const hs_task *task = &command->task;
  int count = command->kind == HS_RUN ? task->segment->array_count : 2;
  deed->mention_count = 0;
  if (count > deed->mention_capacity) {
    free(deed->mentions);
    deed->mentions = malloc((size_t)count * sizeof *deed->mentions);
    deed->mention_capacity = deed->mentions ? count : 0;
    if (!deed->mentions)
      return false;
  }
  bool has_target = command->kind != HS_DOWNLOAD;
  bool has_source = command->kind == HS_DOWNLOAD || command->kind == HS_COPY;
  const hs_transfer *transfer = &command->transfer;
  hs_rows to = {transfer->to_offset, transfer->to_offset + transfer->bytes};
  hs_rows from = {transfer->from_offset, transfer->from_offset + transfer->bytes};
  if (command->kind != HS_RUN)
    return mention(journal, deed, has_target ? transfer->to : NULL,
                   (hs_mention){.writes = true, .bytes = to}) &&
           mention(journal, deed, has_source ? transfer->from : NULL,
                   (hs_mention){.reads = true, .bytes = from});
  for (int i = 0; i < count; i++) {
    hs_access access = task->segment->arrays[i].access;
    const hs_task_array *array = &task->arrays[i];
    bool is_stored = access != HS_INTERNAL && array->rows * array->row_bytes > 0;
    hs_mention use = {
        .reads = access != HS_WRITE, .writes = access != HS_READ, .bytes = {0, INT64_MAX}};
    if (!mention(journal, deed, is_stored ? array->block : NULL, use))
      return false;
  }
  return true;
}

void hs_deed_release(hs_deed *deed) {
  free(deed->mentions);
  free(deed->command.task.scalars);
}

static bool copy_command(hs_command *to, const hs_command *from) {
  to->kind = from->kind;
  to->launch = from->launch;
  to->item = from->item;
  to->transfer = from->transfer;
  if (from->kind != HS_RUN)
    return true;
  const hs_segment *segment = from->task.segment;
  if (!hs_task_prepare(&to->task, segment, 1))
    return false;
  memcpy(to->task.scalars, from->task.scalars, segment->scalar_count * sizeof(hs_scalar));
  memcpy(to->task.arrays, from->task.arrays, segment->array_count * sizeof(hs_task_array));
  memcpy(to->task.rows, from->task.rows, segment->stage_count * sizeof(hs_rows));
  return true;
}

static void count_uses(hs_deed *deed, int change) {
  for (int i = 0; i < deed->mention_count; i++)
    if (deed->mentions[i].shadow)
      deed->mentions[i].shadow->mentions += change;
  if (deed->command.kind == HS_UPLOAD)
    deed->command.transfer.from->holds += change;
}

static void set_aside(hs_journal *journal, hs_deed *deed) {
  deed->earlier = journal->spare;
  journal->spare = deed;
}

static void drop(hs_journal *journal, hs_deed **link) {
  hs_deed *deed = *link;
  *link = deed->earlier;
  count_uses(deed, -1);
  set_aside(journal, deed);
  journal->length--;
}

// ---- Pruning ----

static bool is_marked(const hs_journal *journal, const hs_mention *use) {
  return use->shadow->needed_in == journal->prunings && use->shadow->needed_loan == use->loan;
}

static void mark(const hs_journal *journal, const hs_mention *use) {
  hs_shadow *shadow = use->shadow;
  shadow->needed = is_marked(journal, use) ? hull(shadow->needed, use->bytes) : use->bytes;
  shadow->needed_in = journal->prunings;
  shadow->needed_loan = use->loan;
}

static bool is_needed(const hs_journal *journal, const hs_deed *deed) {
  for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++) {
    if (!at->writes)
      continue;
    const hs_block *block = at->shadow->block;
    if ((block && block->loan == at->loan && !hs_mention_is_lost(*at)) ||
        (is_marked(journal, at) && overlap(at->bytes, at->shadow->needed)))
      return true;
  }
  return false;
}

// Going back, a block's loans come one after another, so it needs only one mark.
static void prune(hs_journal *journal) {
  journal->prunings++;
  for (hs_deed **link = &journal->newest; *link;) {
    hs_deed *deed = *link;
    if (!is_needed(journal, deed)) {
      drop(journal, link);
      continue;
    }
    for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++)
      if (at->reads)
        mark(journal, at);
    link = &deed->earlier;
  }
  journal->pruned_length = journal->length;
}

// ---- Recording ----

// The end of one batch of a signal is copied to the start of the next, again and again. Only the
// bytes that are copied tell that this is no state.
static int generations_of_part(const hs_journal *journal, const hs_mention *part, int64_t item) {
  int generations = 0;
  for (const hs_deed *deed = journal->newest; deed; deed = deed->earlier)
    for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++)
      if (at->writes && at->shadow == part->shadow && at->loan == part->loan &&
          overlap(at->bytes, part->bytes))
        generations = (int)hs_larger(generations, deed->generations + (deed->command.item != item));
  return generations;
}

static int generations_of_block(const hs_mention *use, int64_t item) {
  const hs_shadow *shadow = use->shadow;
  if (!shadow || shadow->loan != use->loan)
    return 0;
  return shadow->generations + (shadow->item != item && overlap(use->bytes, shadow->written));
}

static int count_generations(const hs_journal *journal, const hs_deed *deed) {
  int64_t item = deed->command.item;
  int generations = 0;
  for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++) {
    if (hs_mention_is_lost(*at) ||
        (at->writes && generations_of_block(at, item) > MOST_GENERATIONS))
      return MOST_GENERATIONS + 1;
    if (at->reads)
      generations = (int)hs_larger(generations, deed->command.kind == HS_COPY
                                                    ? generations_of_part(journal, at, item)
                                                    : generations_of_block(at, item));
  }
  return generations;
}

// A block that is written in parts keeps the history of each. One that is written over for each
// item would keep them all, so it counts as state too.
static void note_writes(const hs_deed *deed, bool is_kept) {
  int64_t item = deed->command.item;
  for (const hs_mention *at = deed->mentions; at < deed->mentions + deed->mention_count; at++) {
    if (!at->writes)
      continue;
    at->shadow->generations = (int)hs_larger(deed->generations, generations_of_block(at, item));
    at->shadow->written =
        at->shadow->loan == at->loan ? hull(at->shadow->written, at->bytes) : at->bytes;
    at->shadow->loan = at->loan;
    at->shadow->item = item;
    at->shadow->lost_loan = is_kept ? 0 : at->loan;
  }
}

static void drop_all(hs_journal *journal) {
  while (journal->newest)
    drop(journal, &journal->newest);
}

static bool record(hs_journal *journal, hs_queue_kind queue, int64_t ticket) {
  const hs_command *command = hs_queue_command(&journal->device->queues[queue], ticket);
  if (command->kind == HS_UPLOAD || journal->length >= 2 * journal->pruned_length + LEAST_GROWTH)
    prune(journal);
  hs_deed *deed = journal->spare ? journal->spare : calloc(1, sizeof *deed);
  if (!deed)
    return false;
  journal->spare = deed->earlier;
  if (!hs_journal_describe(journal, command, deed) || !copy_command(&deed->command, command)) {
    set_aside(journal, deed);
    return false;
  }
  deed->generations = count_generations(journal, deed);
  bool is_kept = deed->generations <= MOST_GENERATIONS && journal->length < MOST_DEEDS;
  note_writes(deed, is_kept);
  if (!is_kept) {
    set_aside(journal, deed);
    return true;
  }
  deed->queue = queue;
  deed->ticket = ticket;
  if (command->kind == HS_UPLOAD)
    deed->version = hs_block_version(command->transfer.from);
  count_uses(deed, 1);
  deed->earlier = journal->newest;
  journal->newest = deed;
  journal->length++;
  return true;
}

void hs_journal_record(hs_journal *journal, hs_queue_kind queue) {
  if (queue == HS_DOWN)
    return;
  pthread_mutex_lock(&journal->lock);
  if (journal->has_taken_over)
    drop_all(journal);
  else if (!record(journal, queue, journal->device->queues[queue].submitted + 1))
    journal->is_void = true;
  pthread_mutex_unlock(&journal->lock);
}

// ---- The whole ----

void hs_journal_create(hs_journal *journal, hs_device *device) {
  *journal = (hs_journal){.lock = PTHREAD_MUTEX_INITIALIZER, .device = device};
}

void hs_journal_clear(hs_journal *journal) {
  pthread_mutex_lock(&journal->lock);
  drop_all(journal);
  for (hs_shadow *shadow = journal->shadows; shadow; shadow = shadow->next)
    shadow->lost_loan = shadow->block ? shadow->block->loan : 0;
  pthread_mutex_unlock(&journal->lock);
}

void hs_journal_destroy(hs_journal *journal) {
  while (journal->spare) {
    hs_deed *deed = journal->spare;
    journal->spare = deed->earlier;
    hs_deed_release(deed);
    free(deed);
  }
  while (journal->shadows) {
    hs_shadow *shadow = journal->shadows;
    journal->shadows = shadow->next;
    free(shadow->copy.allocation);
    free(shadow);
  }
  pthread_mutex_destroy(&journal->lock);
}

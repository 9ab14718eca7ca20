#include "rt/engine/inputs.h"

#include "rt/engine/batch.h"
#include "rt/engine/schedule.h"

#include <stdlib.h>

// ---- What programs call ----

bool hs_name_file(hs_context *context, int file, const char *path) {
  const hs_files *files = context->job->files;
  hs_error error = {0};
  return context->has_opened_files || files->name(files->self, file, path, &error) ||
         hs_context_fail(context, &error);
}

bool hs_input_rate(hs_context *context, double *rate) {
  const hs_files *files = context->job->files;
  hs_error error = {.status = HS_FAILED, .message = "the input has no rate"};
  if (files)
    error = (hs_error){0};
  return (files && files->input_rate(files->self, rate, &error)) ||
         hs_context_fail(context, &error);
}

// ---- Opening ----

static bool open_one(hs_inputs *inputs, const hs_network *network, int index) {
  hs_context *context = inputs->context;
  const hs_job *job = context->job;
  const hs_interface *interface = context->program->interface;
  const hs_node *reader = network->readers[index];
  int file = reader->actor->file;
  bool is_top = file == HS_TOP_FILE;
  hs_intake *intake = &inputs->intakes[index];
  hs_intake_create(intake, context,
                   is_top ? job->source : job->files->source(job->files->self, file),
                   is_top ? &interface->input : &interface->files[file].item,
                   hs_chunk_of_reader(context, reader));
  hs_fifo_create(&inputs->backlogs[index],
                 &context->program->channels[*reader->outputs.begin - network->edges]);
  inputs->count++;
  if (job->hatch)
    return true;
  if (job->settings.bench == 0)
    return hs_intake_start_reader(intake, &inputs->news);
  hs_intake_replay(intake, job->settings.counts ? 1 : INT64_MAX);
  return hs_intake_record(intake);
}

static bool open_files(hs_context *context) {
  const hs_files *files = context->job->files;
  hs_error error = {0};
  return !files || files->open(files->self, &error) || hs_context_fail(context, &error);
}

bool hs_inputs_open(hs_inputs *inputs, const hs_network *network) {
  hs_context *context = inputs->context;
  for (int i = 0; i < inputs->count; i++)
    hs_fifo_drop(context, &inputs->backlogs[i], inputs->backlogs[i].length);
  if (context->has_opened_files)
    return true;
  context->has_opened_files = true;
  if (!open_files(context))
    return false;
  inputs->intakes = calloc((size_t)network->reader_count + 1, sizeof(hs_intake));
  inputs->backlogs = calloc((size_t)network->reader_count + 1, sizeof(hs_fifo));
  if (!inputs->intakes || !inputs->backlogs)
    return hs_context_out_of_memory(context);
  for (int i = 0; i < network->reader_count; i++)
    if (!open_one(inputs, network, i))
      return false;
  return true;
}

void hs_inputs_close(hs_inputs *inputs) {
  for (int i = 0; i < inputs->count; i++) {
    hs_fifo_destroy(inputs->context, &inputs->backlogs[i]);
    hs_intake_destroy(&inputs->intakes[i]);
  }
  free(inputs->intakes);
  free(inputs->backlogs);
}

void hs_inputs_cancel(const hs_inputs *inputs) {
  for (int i = 0; i < inputs->count; i++)
    inputs->intakes[i].source->cancel(inputs->intakes[i].source->self);
}

// ---- Reading ----

static bool offer(hs_inputs *inputs, int index, hs_node *reader, bool *has_moved) {
  hs_context *context = inputs->context;
  hs_intake *intake = &inputs->intakes[index];
  hs_fifo *backlog = &inputs->backlogs[index];
  int64_t count = hs_smaller(hs_batch_of_reader(context, reader), reader->limit - reader->done);
  while (backlog->length < count && !intake->has_ended && hs_intake_is_ready(intake)) {
    if (!hs_intake_take(intake, backlog))
      return false;
    if (intake->has_ended)
      hs_node_stop_at(reader, intake->items_taken);
    *has_moved = true;
  }
  count = hs_smaller(count, backlog->length);
  // After a short read, one short round brings the batches back in step with the buffers.
  if (backlog->part_count == 0 && backlog->count > 1 && hs_fifo_chunks(backlog)[1].count >= count)
    count = hs_smaller(count, hs_fifo_chunks(backlog)->count);
  if (count > 0 && !hs_fifo_share(context, &(*reader->outputs.begin)->fifo, backlog, count))
    return false;
  hs_fifo_drop(context, backlog, count);
  reader->done += count;
  *has_moved |= count > 0;
  return true;
}

bool hs_inputs_offer(hs_inputs *inputs, const hs_network *network, bool *has_moved) {
  for (int i = 0; i < inputs->count; i++)
    if (hs_node_is_hungry(network->readers[i]) && !offer(inputs, i, network->readers[i], has_moved))
      return false;
  return true;
}

bool hs_inputs_are_awaited(const hs_network *network) {
  for (int i = 0; i < network->reader_count; i++)
    if (hs_node_is_hungry(network->readers[i]))
      return true;
  return false;
}

void hs_inputs_wait(hs_inputs *inputs, const hs_network *network) {
  unsigned epoch = hs_signal_epoch(&inputs->news);
  int awaited = 0;
  hs_intake *last = NULL;
  for (int i = 0; i < inputs->count; i++) {
    if (!hs_node_is_hungry(network->readers[i]))
      continue;
    last = &inputs->intakes[i];
    awaited++;
    if (hs_intake_is_ready(last))
      return;
  }
  if (awaited == 1) {
    hs_intake_wait(last);
  } else {
    hs_context_help_to_end(inputs->context);
    hs_signal_wait(&inputs->news, epoch, 0, HS_FOREVER);
  }
}

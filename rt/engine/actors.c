#include "rt/engine/actors.h"

#include "rt/engine/context.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ITEMS = 1 << 30 }; // in one buffer, since a tape counts them in 32 bits

// One filter's firings of one kind. A void side has no queue.
typedef struct firing {
  hs_context *context;
  const hs_work *work;
  void *state;
  hs_fifo *input, *output;
} firing;

static bool is_plain(const hs_fifo *fifo) {
  return !fifo || fifo->part_count == 0;
}

// Fires up to `*count` times in one call, and says how often. A plain output's tape is ready.
static bool fire_once(const firing *self, hs_tape *output, int64_t *count) {
  hs_context *context = self->context;
  const hs_work *work = self->work;
  int64_t window = hs_larger(work->peek, work->pop);
  hs_tape input = {0};
  if (!is_plain(self->input) || !is_plain(self->output))
    *count = 1;
  if (!is_plain(self->input)) {
    input.parts = hs_fifo_parts(self->input);
  } else if (self->input && window > 0) {
    hs_chunk view;
    if (!hs_fifo_view(context, self->input, window, work->pop, (*count - 1) * work->pop + window,
                      &view))
      return false;
    if (work->pop > 0)
      *count = hs_smaller(*count, (view.count - window) / work->pop + 1);
    input.buffer = view.buffer;
    input.offset = (int32_t)view.offset;
    input.length = view.buffer ? (int32_t)(view.buffer->bytes / self->input->item_bytes) : 0;
  }
  if (!is_plain(self->output))
    output->parts = hs_fifo_extend(context, self->output, work->push);
  bool has_fired =
      (is_plain(self->output) || output->parts) &&
      work->fire(context, self->state, &input, output, (int32_t)*count, work->instance);
  hs_buffer_release(context, input.buffer);
  if (!has_fired && output->parts)
    hs_fifo_retract(context, self->output, work->push);
  if (has_fired && self->input)
    hs_fifo_drop(context, self->input, *count * work->pop);
  return has_fired;
}

// The input may come in pieces, but plain output goes into one buffer.
static bool fire_batch(const firing *self, int64_t count) {
  hs_context *context = self->context;
  bool pushes_plain = self->output && is_plain(self->output);
  int64_t push = pushes_plain ? self->work->push : 0;
  int64_t bytes = pushes_plain ? count * push * self->output->item_bytes : 0;
  hs_buffer *buffer = bytes > 0 ? hs_buffer_new(context, bytes) : NULL;
  if (bytes > 0 && !buffer)
    return false;
  int64_t done = 0;
  bool has_fired = true;
  while (done < count && has_fired) {
    hs_tape output = {buffer, (int32_t)(done * push), (int32_t)(count * push), NULL};
    int64_t fired = count - done;
    has_fired = fire_once(self, &output, &fired);
    buffer = output.buffer;
    done += has_fired ? fired : 0;
  }
  return (!pushes_plain ||
          hs_fifo_append(context, self->output, (hs_chunk){buffer, 0, done * push})) &&
         has_fired;
}

static hs_fifo *only_fifo(hs_actors *actors, const hs_port *ports, int count) {
  return count > 0 && ports->channel != HS_NO_CHANNEL ? &actors->fifos[ports->channel] : NULL;
}

static bool advance_filter(hs_actors *actors, const hs_actor *actor, int64_t from, int64_t to) {
  firing self = {.context = actors->context,
                 .state = actors->state,
                 .input = only_fifo(actors, actor->inputs, actor->input_count),
                 .output = only_fifo(actors, actor->outputs, actor->output_count)};
  while (from < to) {
    bool is_prework = from == 0 && actor->prework.fire;
    self.work = is_prework ? &actor->prework : &actor->work;
    int64_t most = is_prework ? 1 : hs_larger(MOST_ITEMS / hs_larger(self.work->push, 1), 1);
    int64_t count = hs_smaller(to - from, most);
    if (!fire_batch(&self, count))
      return false;
    from += count;
  }
  return true;
}

static bool advance_duplicate(hs_actors *actors, const hs_actor *actor, int64_t items) {
  hs_fifo *input = &actors->fifos[actor->inputs->channel];
  for (int i = 0; i < actor->output_count; i++) {
    hs_fifo *output = only_fifo(actors, &actor->outputs[i], 1);
    if (output && !hs_fifo_share(actors->context, output, input, items))
      return false;
  }
  hs_fifo_drop(actors->context, input, items);
  return true;
}

bool hs_actors_advance(hs_actors *actors, int index) {
  const hs_actor *actor = &actors->context->program->actors[index];
  hs_progress *progress = &actors->schedule.actors[index];
  int64_t from = progress->done;
  int64_t to = progress->done = progress->target;
  if (from == to)
    return true;
  if (actor->kind == HS_FILTER)
    return advance_filter(actors, actor, from, to);
  if (actor->kind == HS_DUPLICATE)
    return advance_duplicate(actors, actor, to - from);
  return hs_round_robin_move(actors->context, actors->round_robins[index], from, to);
}

bool hs_actors_create(hs_actors *actors, hs_context *context, int64_t iterations) {
  const hs_program *program = context->program;
  // Vector code may load whole registers from around a small field.
  size_t state_bytes = (program->state_bytes + 63) / 64 * 64 + 2 * HS_SLACK;
  unsigned char *memory = aligned_alloc(64, state_bytes);
  *actors = (hs_actors){.context = context,
                        .fifos = calloc(program->channel_count + 1, sizeof(hs_fifo)),
                        .round_robins = calloc(program->actor_count + 1, sizeof(hs_round_robin *)),
                        .state = memory ? memory + HS_SLACK : NULL};
  if (!hs_schedule_create(&actors->schedule, program, iterations) || !actors->fifos ||
      !actors->round_robins || !memory)
    return hs_context_out_of_memory(context);
  memset(memory, 0, state_bytes);
  for (int i = 0; i < program->channel_count; i++)
    hs_fifo_create(&actors->fifos[i], &program->channels[i]);
  for (int i = 0; i < program->actor_count; i++) {
    const hs_actor *actor = &program->actors[i];
    bool is_round_robin = actor->kind == HS_SPLIT || actor->kind == HS_JOIN;
    if (!is_round_robin || actors->schedule.actors[i].round_steps == 0)
      continue;
    actors->round_robins[i] = hs_round_robin_create(actor, actors->fifos);
    if (!actors->round_robins[i])
      return hs_context_out_of_memory(context);
  }
  actors->has_started = true;
  return !program->start || program->start(context, actors->state, context->job->options);
}

void hs_actors_destroy(hs_actors *actors) {
  hs_context *context = actors->context;
  const hs_program *program = context->program;
  hs_context_drain(context);
  if (actors->has_started && program->stop)
    program->stop(context, actors->state);
  for (int i = 0; actors->fifos && i < program->channel_count; i++)
    hs_fifo_destroy(context, &actors->fifos[i]);
  for (int i = 0; actors->round_robins && i < program->actor_count; i++)
    hs_round_robin_destroy(actors->round_robins[i]);
  hs_schedule_destroy(&actors->schedule);
  free(actors->fifos);
  free(actors->round_robins);
  free(actors->state ? actors->state - HS_SLACK : NULL);
}

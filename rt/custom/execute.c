// hsrt_execute(): a session of the graph's program, between its producers and its consumers.
#include "rt/custom/graph.h"
#include "rt/engine/selection.h"
#include "rt/plan/plan.h"

#include <stdlib.h>

enum { CONSUMER_LAG = 2 }; // finished items that may wait for a slow consumer

typedef struct execution {
  const hsrt_graph *graph;
  hs_session *session;
  hs_custom_part *inputs, *outputs;
  bool is_starved; // of memory for an input
} execution;

static bool produce_one(execution *self) {
  hs_custom_part *part = self->inputs;
  for (const hsrt_stream *stream = self->graph->streams; stream; stream = stream->next)
    if (stream->role == HS_FED)
      *part++ = (hs_custom_part){.bytes = stream->rows * stream->row_bytes};
  uint64_t loan = 0;
  hs_answer answer = hs_session_borrow_input(self->session, self->inputs, &loan);
  self->is_starved = answer == HS_ANSWER_FAILED;
  if (answer != HS_ANSWER_OK)
    return false;
  part = self->inputs;
  for (const hsrt_stream *stream = self->graph->streams; stream; stream = stream->next)
    if (stream->role == HS_FED && !stream->produce(stream->user, part++->data))
      return false;
  return hs_session_submit(self->session, self->inputs, &loan) == HS_ANSWER_OK;
}

static void *produce_all(void *argument) {
  execution *self = argument;
  while (produce_one(self))
    continue;
  hs_session_finish(self->session);
  return NULL;
}

static bool consume_one(execution *self) {
  uint64_t loan = 0;
  if (hs_session_wait(self->session) != HS_ANSWER_OK ||
      hs_session_borrow_output(self->session, self->outputs, &loan) != HS_ANSWER_OK)
    return false;
  const hs_custom_part *part = self->outputs;
  for (const hsrt_stream *stream = self->graph->streams; stream; stream = stream->next)
    if (stream->role == HS_DRAINED && !stream->consume(stream->user, part++->data))
      return false;
  return hs_session_release(self->session, &loan) == HS_ANSWER_OK;
}

static bool stream_all(execution *self, hs_error *error) {
  pthread_t producer;
  if (pthread_create(&producer, NULL, produce_all, self) != 0)
    return hs_fail(error, HS_FAILED, "cannot start a thread");
  while (consume_one(self))
    continue;
  hs_session_finish(self->session);
  pthread_join(producer, NULL);
  if (hs_session_finish(self->session) != HS_ANSWER_OK)
    return hs_fail(error, HS_FAILED, "%s", hs_session_error(self->session));
  return !self->is_starved || hs_fail(error, HS_FAILED, "out of memory for an item");
}

static bool choose_devices(hs_session_settings *settings, hs_error *error) {
  hs_selection named;
  if (settings->split || settings->devices)
    return hs_selection_parse(&named, settings->split ? settings->split : settings->devices,
                              settings->split != NULL, error) &&
           (named.weights[HS_HOST] == 0 ||
            hs_fail(error, HS_MISUSED, "hand-written kernels run on OpenCL devices, not on 'cpu'"));
  hs_opencl_catalog catalog;
  hs_opencl_discover(&catalog);
  if (catalog.count == 0)
    return hs_fail(error, HS_FAILED, "there is no OpenCL device; install a driver, such as PoCL");
  settings->devices = catalog.devices[0].is_gpu ? "gpu" : "cl0";
  return true;
}

static bool run(const hs_custom_program *program, const hsrt_settings *given, hs_error *error) {
  const hs_embedding *embedding = &program->embedding;
  hs_session_settings settings = {.devices = given->devices,
                                  .split = given->split,
                                  .most_ahead = CONSUMER_LAG,
                                  .stats = given->stats,
                                  .trace = given->trace};
  execution self = {.graph = program->graph};
  self.inputs = calloc((size_t)program->graph->stream_count, sizeof *self.inputs);
  if (!self.inputs)
    return hs_fail(error, HS_FAILED, "out of memory");
  self.outputs = self.inputs + embedding->input.slot_count;
  bool is_done = choose_devices(&settings, error) &&
                 (hs_session_create(embedding, NULL, &settings, &self.session) == HS_ANSWER_OK
                      ? stream_all(&self, error)
                      : hs_fail(error, HS_FAILED, "%s", hs_session_error(self.session)));
  hs_session_destroy(self.session);
  free(self.inputs);
  return is_done;
}

bool hsrt_execute(hsrt_graph *graph, const hsrt_settings *settings) {
  if (!graph || graph->mistake.status != HS_OK)
    return false;
  graph->failure = (hs_error){0};
  hs_custom_program program;
  bool is_done = hs_custom_program_create(&program, graph, &graph->failure) &&
                 run(&program, settings ? settings : &(hsrt_settings){0}, &graph->failure);
  hs_custom_program_release(&program);
  return is_done;
}

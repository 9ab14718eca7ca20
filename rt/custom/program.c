// Describes a graph of hand-written kernels to the engine, as the compiler describes a program.
#include "rt/cache.h"
#include "rt/custom/graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// A share is a multiple of so many rows, or of work items in one dimension, which leaves the driver
// a good choice of groups.
enum { UNIT_ROWS = 8, UNIT_ITEMS = 256 };
// Until a kernel has been timed.
enum { GUESSED_OPERATIONS = 32 };

// ---- A kernel as a stage. Its one scalar is its address. ----

static hs_scalar address_of(const void *pointer) {
  hs_scalar scalar = {0};
  memcpy(&scalar, &pointer, sizeof pointer);
  return scalar;
}

static void *pointer_in(const hs_scalar *scalar) {
  void *pointer;
  memcpy(&pointer, scalar, sizeof pointer);
  return pointer;
}

static int64_t length_of(const hsrt_kernel *kernel) {
  return (int64_t)kernel->custom.range[kernel->custom.dimensions - 1];
}

static void touch(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *footprints) {
  const hsrt_kernel *kernel = pointer_in(scalars);
  int64_t length = length_of(kernel), unit = (int64_t)kernel->custom.unit;
  for (int i = 0; i < kernel->connection_count; i++) {
    const hs_connection *connection = &kernel->connections[i];
    int64_t rows = connection->stream->rows;
    hs_rows own = {
        begin * unit * connection->rows / connection->work_items,
        hs_divide_up(hs_smaller(end * unit, length) * connection->rows, connection->work_items)};
    // Work items beyond the stream's end may clamp their rows to it.
    hs_rows reached = {hs_smaller(hs_larger(own.begin - connection->before, 0),
                                  connection->is_output ? rows : rows - 1),
                       hs_smaller(own.end + connection->after, rows)};
    reached = connection->has_footprint ? reached : (hs_rows){0, rows};
    footprints[i] = (hs_footprint){reached.begin < reached.end, {reached}};
  }
}

static hs_stage_size measure(const hs_scalar *scalars) {
  const hs_custom_kernel *custom = &((const hsrt_kernel *)pointer_in(scalars))->custom;
  int64_t items = (int64_t)(custom->unit * (custom->dimensions == 2 ? custom->range[0] : 1));
  return (hs_stage_size){items, (double)items * GUESSED_OPERATIONS};
}

// The engine turns to the CPU when no device will run a stage. Each kernel has a site for that.
static int refuse(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
                  hs_lookahead ahead) {
  (void)views, (void)begin, (void)end, (void)ahead;
  return ((const hsrt_kernel *)pointer_in(scalars))->segment.id + 1;
}

static size_t unit_of(const hsrt_kernel *kernel) {
  const hs_custom_kernel *custom = &kernel->custom;
  for (int i = 0; i < kernel->connection_count; i++)
    if (kernel->connections[i].is_output && !kernel->connections[i].has_footprint)
      return (size_t)length_of(kernel);
  size_t group = custom->group[custom->dimensions - 1];
  return group ? group : custom->dimensions == 2 ? UNIT_ROWS : UNIT_ITEMS;
}

static void describe_kernel(hs_custom_program *self, hsrt_kernel *kernel, int id) {
  hs_custom_kernel *custom = &kernel->custom;
  custom->unit = unit_of(kernel);
  for (int i = 0; i < kernel->connection_count; i++)
    kernel->uses[i] = (hs_array_use){
        .name = "stream", .access = kernel->connections[i].is_output ? HS_UPDATE : HS_READ};
  kernel->stage = (hs_stage){refuse,
                             touch,
                             measure,
                             .lanes = 1,
                             .mix.shares[HS_MIX_INTEGER] = 1,
                             .kernel = custom->name,
                             .dimensions = 2,
                             .custom = custom};
  kernel->segment = (hs_segment){.name = custom->name,
                                 .id = id,
                                 .stage_count = 1,
                                 .array_count = kernel->connection_count,
                                 .scalar_count = 1,
                                 .stages = &kernel->stage,
                                 .arrays = kernel->uses,
                                 .siting = HS_DEMANDS_DEVICE};
  snprintf(kernel->message, sizeof kernel->message,
           "no device has the memory for the streams of kernel '%s'", custom->name);
  self->order[id] = kernel;
  self->segments[id] = &kernel->segment;
  self->sites[id] = (hs_site){.message = kernel->message};
}

// ---- The actor ----

typedef struct state {
  int count; // 0 until the tables are loaded
  hs_buffer *buffers[];
} state;

static bool start(hs_context *context, void *own, const hs_option_value *options) {
  (void)context, (void)own, (void)options;
  return true;
}

static void stop(hs_context *context, void *own) {
  state *held = own;
  for (int i = 0; i < held->count; i++)
    hs_buffer_assign(context, &held->buffers[i], NULL);
}

static bool load_tables(hs_context *context, const hsrt_graph *graph, state *held) {
  held->count = graph->stream_count;
  for (const hsrt_stream *stream = graph->streams; stream; stream = stream->next) {
    if (stream->role != HS_TABLE)
      continue;
    hs_buffer **buffer = &held->buffers[stream->number];
    void *memory = hs_buffer_create(context, buffer, stream->row_bytes)
                       ? hs_buffer_write(context, buffer)
                       : NULL;
    if (!memory)
      return false;
    memcpy(memory, stream->table, (size_t)stream->row_bytes);
  }
  return true;
}

static bool launch(hs_context *context, const hsrt_kernel *kernel, state *held) {
  hs_array_argument arrays[HS_MOST_ARGUMENTS];
  for (int i = 0; i < kernel->connection_count; i++) {
    const hsrt_stream *stream = kernel->connections[i].stream;
    arrays[i] =
        (hs_array_argument){&held->buffers[stream->number], stream->rows, stream->row_bytes};
    if (kernel->connections[i].is_output &&
        !hs_buffer_create(context, arrays[i].buffer, stream->rows * stream->row_bytes))
      return false;
  }
  hs_scalar scalar = address_of(kernel);
  int64_t extent = hs_divide_up(length_of(kernel), (int64_t)kernel->custom.unit);
  return hs_launch(context, &kernel->segment, (int32_t)extent, arrays, &scalar);
}

static bool fire(hs_context *context, void *own, hs_tape *input, hs_tape *output, int32_t count,
                 const hs_scalar *instance) {
  (void)count;
  const hs_custom_program *self = pointer_in(instance);
  const hsrt_graph *graph = self->graph;
  state *held = own;
  if (held->count == 0 && !load_tables(context, graph, held))
    return false;
  hs_part *taken = input->parts, *given = output->parts;
  for (const hsrt_stream *stream = graph->streams; stream; stream = stream->next)
    if (stream->role == HS_FED)
      hs_buffer_assign(context, &held->buffers[stream->number], taken++->buffer);
  for (int i = 0; i < graph->kernel_count; i++)
    if (!launch(context, self->order[i], held))
      return false;
  for (const hsrt_stream *stream = graph->streams; stream; stream = stream->next) {
    if (stream->role == HS_DRAINED) {
      given->sizes[0] = (int32_t)(stream->rows * stream->row_bytes);
      hs_buffer_assign(context, &given++->buffer, held->buffers[stream->number]);
    }
    if (stream->role != HS_TABLE)
      hs_buffer_assign(context, &held->buffers[stream->number], NULL);
  }
  return true;
}

// ---- The graph ----

// A kernel that writes something that this one reads, and is not yet in order; or NULL.
static hsrt_kernel *awaited_by(const hsrt_kernel *kernel) {
  for (int i = 0; i < kernel->connection_count; i++) {
    hsrt_kernel *writer = kernel->connections[i].stream->writer;
    if (!kernel->connections[i].is_output && writer && !writer->is_ordered)
      return writer;
  }
  return NULL;
}

// Following what each waits for comes to a kernel that can run, or else goes round a cycle.
static bool order_kernels(hs_custom_program *self, hs_error *error) {
  const hsrt_graph *graph = self->graph;
  for (hsrt_kernel *kernel = graph->kernels; kernel; kernel = kernel->next)
    kernel->is_ordered = false;
  int count = 0;
  for (hsrt_kernel *goal = graph->kernels; goal; goal = goal->is_ordered ? goal->next : goal) {
    if (goal->is_ordered)
      continue;
    hsrt_kernel *kernel = goal;
    for (int steps = 0; awaited_by(kernel); steps++) {
      if (steps > graph->kernel_count)
        return hs_fail(error, HS_MISUSED, "kernel '%s' reads what comes of its own output",
                       kernel->custom.name);
      kernel = awaited_by(kernel);
    }
    kernel->is_ordered = true;
    describe_kernel(self, kernel, count++);
  }
  return true;
}

static hs_side describe_side(const hsrt_graph *graph, hs_stream_role role, hs_slot *slots) {
  int count = 0;
  for (const hsrt_stream *stream = graph->streams; stream; stream = stream->next) {
    if (stream->role == role) {
      slots[count] = (hs_slot){"a stream", count * sizeof(hs_custom_part), 1, 1};
      count++;
    }
  }
  return (hs_side){false, count, slots};
}

static bool check_streams(const hs_custom_program *self, hs_error *error) {
  for (const hsrt_stream *stream = self->graph->streams; stream; stream = stream->next)
    if (!stream->writer && (stream->role == HS_DRAINED || stream->role == HS_BETWEEN))
      return hs_fail(error, HS_MISUSED, "no kernel writes stream %d", stream->number);
  return (self->embedding.input.slot_count > 0 && self->embedding.output.slot_count > 0) ||
         hs_fail(error, HS_MISUSED, "a graph needs an input and an output");
}

// The planner keeps a program's history under its kernels' text.
static void identify(hs_custom_program *self) {
  hs_hash hash = {0};
  for (int i = 0; i < self->graph->kernel_count; i++) {
    const hs_custom_kernel *custom = &self->order[i]->custom;
    hs_hash_string(&hash, custom->name);
    hs_hash_string(&hash, custom->source);
    hs_hash_string(&hash, custom->options ? custom->options : "");
  }
  snprintf(self->identity, sizeof self->identity, "%" PRIx64 " %" PRIx64, hash.low, hash.high);
}

static void describe_program(hs_custom_program *self) {
  const hsrt_graph *graph = self->graph;
  identify(self);
  self->self = address_of(self);
  self->ports[0] = (hs_port){0, 1};
  self->ports[1] = (hs_port){1, 1};
  self->channels[0] = (hs_channel){0, self->embedding.input.slot_count, HS_OUTSIDE, 0};
  self->channels[1] = (hs_channel){0, self->embedding.output.slot_count, 0, HS_OUTSIDE};
  self->actor = (hs_actor){.kind = HS_FILTER,
                           .name = "kernels",
                           .input_count = 1,
                           .output_count = 1,
                           .inputs = &self->ports[0],
                           .outputs = &self->ports[1],
                           .steady_firings = 1,
                           .work = {fire, 1, 1, 1, .instance = &self->self}};
  hs_item_type item = {.kind = HS_ITEM_STRUCT, .name = "streams"};
  self->interface = (hs_interface){"the graph", item, item, .steady_input = 1, .steady_output = 1};
  // The kernels are their author's, so no device is turned away for its floats.
  self->program =
      (hs_program){.interface = &self->interface,
                   .actor_count = 1,
                   .channel_count = 2,
                   .segment_count = graph->kernel_count,
                   .actors = &self->actor,
                   .channels = self->channels,
                   .segments = self->segments,
                   .sites = self->sites,
                   .state_bytes = sizeof(state) + (size_t)graph->stream_count * sizeof(hs_buffer *),
                   .start = start,
                   .stop = stop,
                   .opencl_source = self->identity,
                   .fast_math = true};
  self->alternative = (hs_alternative){.name = HS_PLAIN_VARIANT, .program = &self->program};
  self->alternatives = (hs_alternatives){.count = 1, .items = &self->alternative};
  self->embedding.alternatives = &self->alternatives;
}

bool hs_custom_program_create(hs_custom_program *self, hsrt_graph *graph, hs_error *error) {
  size_t kernels = (size_t)graph->kernel_count + 1;
  *self = (hs_custom_program){.graph = graph,
                              .order = calloc(kernels, sizeof(hsrt_kernel *)),
                              .segments = calloc(kernels, sizeof(hs_segment *)),
                              .sites = calloc(kernels, sizeof(hs_site)),
                              .slots = calloc((size_t)graph->stream_count + 1, sizeof(hs_slot))};
  if (!self->order || !self->segments || !self->sites || !self->slots)
    return hs_fail(error, HS_FAILED, "out of memory");
  hs_embedding *embedding = &self->embedding;
  embedding->input = describe_side(graph, HS_FED, self->slots);
  embedding->output = describe_side(graph, HS_DRAINED, self->slots + embedding->input.slot_count);
  if (!check_streams(self, error) || !order_kernels(self, error))
    return false;
  describe_program(self);
  return true;
}

void hs_custom_program_release(hs_custom_program *self) {
  free(self->order);
  free(self->segments);
  free(self->sites);
  free(self->slots);
}

// The functions of hsrt.h that build a graph.
#include "rt/custom/graph.h"

#include <stdlib.h>
#include <string.h>

#define MISTAKE(graph, ...) hs_fail(&(graph)->mistake, HS_MISUSED, __VA_ARGS__)

static bool is_sound(const hsrt_graph *graph) {
  return graph && graph->mistake.status == HS_OK;
}

// A copy of `data`, or zeros if it is NULL.
static void *allocate(hsrt_graph *graph, const void *data, size_t bytes) {
  void *memory = calloc(1, bytes);
  if (!memory)
    hs_fail(&graph->mistake, HS_FAILED, "out of memory");
  return memory && data ? memcpy(memory, data, bytes) : memory;
}

static char *copy_text(hsrt_graph *graph, const char *text) {
  return allocate(graph, text, strlen(text) + 1);
}

hsrt_graph *hsrt_create(void) {
  hsrt_graph *graph = calloc(1, sizeof *graph);
  if (graph) {
    graph->end_of_streams = &graph->streams;
    graph->end_of_kernels = &graph->kernels;
  }
  return graph;
}

void hsrt_destroy(hsrt_graph *graph) {
  while (graph && graph->streams) {
    hsrt_stream *stream = graph->streams;
    graph->streams = stream->next;
    free(stream->table);
    free(stream);
  }
  while (graph && graph->kernels) {
    hsrt_kernel *kernel = graph->kernels;
    graph->kernels = kernel->next;
    for (int i = 0; i < kernel->custom.argument_count; i++)
      free(kernel->arguments[i].value);
    free(kernel->custom.name);
    free(kernel->custom.source);
    free(kernel->custom.options);
    free(kernel);
  }
  free(graph);
}

const char *hsrt_error(const hsrt_graph *graph) {
  return !graph            ? "out of memory"
         : is_sound(graph) ? graph->failure.message
                           : graph->mistake.message;
}

// ---- Streams ----

static hsrt_stream *add_stream(hsrt_graph *graph, size_t rows, size_t row_bytes,
                               hsrt_stream model) {
  if (!is_sound(graph))
    return NULL;
  if (rows == 0 || row_bytes == 0 || rows > INT32_MAX / row_bytes) {
    MISTAKE(graph, "stream %d has %zu rows of %zu bytes; an item needs 1 byte to 2 GiB",
            graph->stream_count, rows, row_bytes);
    return NULL;
  }
  hsrt_stream *stream = allocate(graph, &model, sizeof model);
  if (!stream)
    return NULL;
  stream->graph = graph;
  stream->number = graph->stream_count++;
  stream->rows = (int64_t)rows;
  stream->row_bytes = (int64_t)row_bytes;
  *graph->end_of_streams = stream;
  graph->end_of_streams = &stream->next;
  return stream;
}

hsrt_stream *hsrt_add_input(hsrt_graph *graph, size_t rows, size_t row_bytes,
                            hsrt_producer *produce, void *user) {
  if (graph && !produce)
    MISTAKE(graph, "an input needs a producer");
  return add_stream(graph, rows, row_bytes,
                    (hsrt_stream){.role = HS_FED, .produce = produce, .user = user});
}

hsrt_stream *hsrt_add_output(hsrt_graph *graph, size_t rows, size_t row_bytes,
                             hsrt_consumer *consume, void *user) {
  if (graph && !consume)
    MISTAKE(graph, "an output needs a consumer");
  return add_stream(graph, rows, row_bytes,
                    (hsrt_stream){.role = HS_DRAINED, .consume = consume, .user = user});
}

hsrt_stream *hsrt_add_stream(hsrt_graph *graph, size_t rows, size_t row_bytes) {
  return add_stream(graph, rows, row_bytes, (hsrt_stream){.role = HS_BETWEEN});
}

hsrt_stream *hsrt_add_table(hsrt_graph *graph, const void *data, size_t bytes) {
  if (graph && !data)
    MISTAKE(graph, "a table needs data");
  hsrt_stream *stream = add_stream(graph, 1, bytes, (hsrt_stream){.role = HS_TABLE});
  if (stream)
    stream->table = allocate(graph, data, bytes);
  return stream;
}

// ---- Kernels ----

hsrt_kernel *hsrt_add_kernel(hsrt_graph *graph, const char *source, const char *name, size_t width,
                             size_t height) {
  if (graph && (!source || !name))
    MISTAKE(graph, "a kernel needs a source and a name");
  else if (graph && (width == 0 || width > INT32_MAX || height > INT32_MAX))
    MISTAKE(graph, "kernel '%s' cannot have a range of %zu by %zu", name, width, height);
  hsrt_kernel *kernel =
      is_sound(graph) && source && name ? allocate(graph, NULL, sizeof *kernel) : NULL;
  if (!kernel)
    return NULL;
  kernel->graph = graph;
  kernel->custom = (hs_custom_kernel){.name = copy_text(graph, name),
                                      .source = copy_text(graph, source),
                                      .arguments = kernel->arguments,
                                      .dimensions = height ? 2 : 1,
                                      .range = {width, height}};
  *graph->end_of_kernels = kernel;
  graph->end_of_kernels = &kernel->next;
  graph->kernel_count++;
  return kernel;
}

static bool has_argument(hsrt_kernel *kernel, int index) {
  if (!kernel || !is_sound(kernel->graph))
    return false;
  return (index >= 0 && index < HS_MOST_ARGUMENTS) ||
         MISTAKE(kernel->graph, "kernel '%s' has no argument %d", kernel->custom.name, index);
}

// A value may be set again between executions.
static hs_custom_argument *claim(hsrt_kernel *kernel, int index, hs_passing passing) {
  if (!has_argument(kernel, index))
    return NULL;
  hs_custom_argument *argument = &kernel->arguments[index];
  if (argument->passing == HS_PASS_ARRAY) {
    MISTAKE(kernel->graph, "argument %d of kernel '%s' is already connected", index,
            kernel->custom.name);
    return NULL;
  }
  free(argument->value);
  *argument = (hs_custom_argument){.passing = passing};
  kernel->custom.argument_count = (int)hs_larger(kernel->custom.argument_count, index + 1);
  return argument;
}

static void connect_stream(hsrt_kernel *kernel, int index, hsrt_stream *stream, bool is_output) {
  hs_custom_argument *argument = claim(kernel, index, HS_PASS_ARRAY);
  if (!argument)
    return;
  const char *fault = NULL;
  if (!stream || stream->graph != kernel->graph)
    fault = "is not of this graph";
  else if (is_output && (stream->role == HS_FED || stream->role == HS_TABLE))
    fault = "comes from the host, and cannot be written";
  else if (is_output && stream->writer)
    fault = "already has a writer";
  if (fault) {
    MISTAKE(kernel->graph, "the stream for argument %d of kernel '%s' %s", index,
            kernel->custom.name, fault);
    return;
  }
  if (is_output)
    stream->writer = kernel;
  argument->array = kernel->connection_count++;
  kernel->connections[argument->array] =
      (hs_connection){.stream = stream, .is_output = is_output, .rows = 1, .work_items = 1};
}

void hsrt_connect_input(hsrt_kernel *kernel, int argument, hsrt_stream *stream) {
  connect_stream(kernel, argument, stream, false);
}

void hsrt_connect_output(hsrt_kernel *kernel, int argument, hsrt_stream *stream) {
  connect_stream(kernel, argument, stream, true);
}

void hsrt_set_value(hsrt_kernel *kernel, int argument, const void *value, size_t bytes) {
  hs_custom_argument *set = claim(kernel, argument, HS_PASS_VALUE);
  if (set && (!value || bytes == 0)) {
    MISTAKE(kernel->graph, "argument %d of kernel '%s' is given no bytes", argument,
            kernel->custom.name);
  } else if (set) {
    set->value = allocate(kernel->graph, value, bytes);
    set->bytes = bytes;
  }
}

void hsrt_set_local(hsrt_kernel *kernel, int argument, size_t bytes) {
  hs_custom_argument *set = claim(kernel, argument, HS_PASS_LOCAL);
  if (set)
    set->bytes = bytes;
}

void hsrt_set_group(hsrt_kernel *kernel, size_t width, size_t height) {
  if (!kernel || !is_sound(kernel->graph))
    return;
  hs_custom_kernel *custom = &kernel->custom;
  bool fits_height =
      custom->dimensions == 1 ? height <= 1 : height && custom->range[1] % height == 0;
  if (width == 0 || custom->range[0] % width != 0 || !fits_height)
    MISTAKE(kernel->graph, "a group of %zu by %zu does not divide the range of kernel '%s'", width,
            height, custom->name);
  custom->group[0] = width;
  custom->group[1] = height;
}

void hsrt_set_build_options(hsrt_kernel *kernel, const char *options) {
  if (!kernel || !is_sound(kernel->graph))
    return;
  free(kernel->custom.options);
  kernel->custom.options = options ? copy_text(kernel->graph, options) : NULL;
}

static hs_connection *connection_of(hsrt_kernel *kernel, int index) {
  if (!has_argument(kernel, index))
    return NULL;
  if (kernel->arguments[index].passing == HS_PASS_ARRAY)
    return &kernel->connections[kernel->arguments[index].array];
  MISTAKE(kernel->graph, "connect argument %d of kernel '%s' before its footprint is set", index,
          kernel->custom.name);
  return NULL;
}

void hsrt_set_footprint(hsrt_kernel *kernel, int argument, size_t before, size_t after) {
  hs_connection *connection = connection_of(kernel, argument);
  if (!connection)
    return;
  if (connection->is_output && (before || after))
    MISTAKE(kernel->graph, "argument %d of kernel '%s' is an output, so it has only its own rows",
            argument, kernel->custom.name);
  connection->has_footprint = true;
  connection->before = before < INT32_MAX ? (int64_t)before : INT32_MAX;
  connection->after = after < INT32_MAX ? (int64_t)after : INT32_MAX;
}

void hsrt_scale_footprint(hsrt_kernel *kernel, int argument, size_t rows, size_t work_items) {
  hs_connection *connection = connection_of(kernel, argument);
  if (!connection)
    return;
  if (rows == 0 || work_items == 0 || rows > INT32_MAX || work_items > INT32_MAX)
    MISTAKE(kernel->graph, "a footprint of kernel '%s' cannot have %zu rows for %zu work items",
            kernel->custom.name, rows, work_items);
  connection->rows = (int64_t)rows;
  connection->work_items = (int64_t)work_items;
}

// Hand-written OpenCL kernels on hsc's runtime. Add streams and kernels, connect them into any
// graph without a cycle, and execute it. Uploads, kernels and downloads overlap, and the work is
// shared among the devices. Link with `pkg-config --libs hsrt`.
//
// A graph remembers its first mistake and does nothing more, so only hsrt_execute() need be
// checked. Every function accepts the NULL that a failed one returns.
#ifndef HSRT_H
#define HSRT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hsrt_graph hsrt_graph;
typedef struct hsrt_stream hsrt_stream;
typedef struct hsrt_kernel hsrt_kernel;

// A graph owns its streams and kernels, and copies the texts and values that it is given.
hsrt_graph *hsrt_create(void);
void hsrt_destroy(hsrt_graph *graph);
// The first mistake, or why the latest execution failed; else "".
const char *hsrt_error(const hsrt_graph *graph);

// ---- Streams ----
//
// Each item of a stream is `rows` rows of `row_bytes`, with no gaps. In each step every input gives
// one item, every kernel runs once, and every output takes one.

// Fills the next item, in the memory that is uploaded from. False, with nothing filled, ends the
// execution after the earlier steps. Producers are called in turn, on a thread of the runtime's.
typedef bool hsrt_producer(void *user, void *item);
// Takes an item, which lasts until it returns. False ends the execution. Consumers are called in
// turn, on the thread that executes.
typedef bool hsrt_consumer(void *user, const void *item);

hsrt_stream *hsrt_add_input(hsrt_graph *graph, size_t rows, size_t row_bytes,
                            hsrt_producer *produce, void *user);
hsrt_stream *hsrt_add_output(hsrt_graph *graph, size_t rows, size_t row_bytes,
                             hsrt_consumer *consume, void *user);
// One between kernels, which stays on the devices.
hsrt_stream *hsrt_add_stream(hsrt_graph *graph, size_t rows, size_t row_bytes);
// One whose item never changes, and is uploaded once.
hsrt_stream *hsrt_add_table(hsrt_graph *graph, const void *data, size_t bytes);

// ---- Kernels ----

// The kernel `name` of an OpenCL C source, over a range of work items. With a `height` of 0 the
// range has one dimension.
hsrt_kernel *hsrt_add_kernel(hsrt_graph *graph, const char *source, const char *name, size_t width,
                             size_t height);

// Each of a kernel's arguments, counted from 0, needs one of these four. One kernel writes a
// stream, and any number read it. An item starts as zeros.
void hsrt_connect_input(hsrt_kernel *kernel, int argument, hsrt_stream *stream);
void hsrt_connect_output(hsrt_kernel *kernel, int argument, hsrt_stream *stream);
void hsrt_set_value(hsrt_kernel *kernel, int argument, const void *value, size_t bytes);
void hsrt_set_local(hsrt_kernel *kernel, int argument, size_t bytes);

// Else the driver chooses. They must divide the range, and `height` is 0 where the range's is.
void hsrt_set_group(hsrt_kernel *kernel, size_t width, size_t height);
// As for clBuildProgram().
void hsrt_set_build_options(hsrt_kernel *kernel, const char *options);

// Promises that the work items at y, in the range's last dimension, touch only the stream's row y,
// and at most `before` rows above it and `after` below. For an output both are 0.
//
// A kernel with a footprint for each output is split among the devices. Each gets part of the range
// by a global offset, so the kernel must find its place by get_global_id() alone. An input with no
// footprint goes whole to each device.
void hsrt_set_footprint(hsrt_kernel *kernel, int argument, size_t before, size_t after);
// Where so many `rows` go with so many `work_items`, as in a resize, the rows that y's part of them
// overlaps stand in for row y.
void hsrt_scale_footprint(hsrt_kernel *kernel, int argument, size_t rows, size_t work_items);

// ---- Executing ----

// A NULL leaves the choice to the runtime.
typedef struct hsrt_settings {
  const char *devices; // "cl0,cl1"; else every GPU, or with none the first OpenCL device
  const char *split;   // "cl0=70,cl1=30"
  FILE *stats;         // gets each device's time, bytes and share
  FILE *trace;         // gets a timeline in Chrome's trace format
} hsrt_settings;

// Builds the kernels, and runs until a producer or a consumer ends it. `settings` may be NULL.
bool hsrt_execute(hsrt_graph *graph, const hsrt_settings *settings);

#ifdef __cplusplus
}
#endif

#endif

// A graph of hand-written kernels, as hsrt.h builds it, and the program that it becomes.
#ifndef RT_CUSTOM_GRAPH_H
#define RT_CUSTOM_GRAPH_H

#include "rt/custom/hsrt.h"
#include "rt/device/opencl_custom.h"
#include "rt/session.h"

typedef enum hs_stream_role { HS_FED, HS_DRAINED, HS_BETWEEN, HS_TABLE } hs_stream_role;

struct hsrt_stream {
  hsrt_graph *graph;
  hsrt_stream *next;
  int number; // in the order of adding
  hs_stream_role role;
  int64_t rows, row_bytes;
  hsrt_producer *produce;
  hsrt_consumer *consume;
  void *user;
  void *table;
  hsrt_kernel *writer;
};

typedef struct hs_connection {
  hsrt_stream *stream;
  bool is_output, has_footprint;
  int64_t before, after;
  int64_t rows, work_items; // their ratio
} hs_connection;

enum { HS_MOST_ARGUMENTS = 128 };

struct hsrt_kernel {
  hsrt_graph *graph;
  hsrt_kernel *next;
  hs_custom_kernel custom;
  hs_custom_argument arguments[HS_MOST_ARGUMENTS];
  hs_connection connections[HS_MOST_ARGUMENTS]; // in the order of the segment's arrays
  int connection_count;

  // For an execution.
  bool is_ordered;
  char message[256];
  hs_array_use uses[HS_MOST_ARGUMENTS];
  hs_stage stage;
  hs_segment segment;
};

struct hsrt_graph {
  hs_error mistake, failure;
  hsrt_stream *streams, **end_of_streams;
  hsrt_kernel *kernels, **end_of_kernels;
  int stream_count, kernel_count;
};

// The program's one actor takes an item with a part for each input, and gives one with a part for
// each output. Its parts point into it, so it must not move.
typedef struct hs_custom_program {
  hsrt_graph *graph;
  hsrt_kernel **order; // writers come before their readers
  const hs_segment **segments;
  hs_site *sites;
  hs_slot *slots;
  char identity[64];
  hs_scalar self;
  hs_port ports[2];
  hs_channel channels[2];
  hs_actor actor;
  hs_interface interface;
  hs_program program;
  hs_alternative alternative;
  hs_alternatives alternatives;
  hs_embedding embedding; // its items are arrays of hs_custom_part
} hs_custom_program;

// As hs_slot describes it.
typedef struct hs_custom_part {
  void *data;
  int64_t bytes;
  ptrdiff_t stride;
} hs_custom_part;

// Release it even after a failure.
bool hs_custom_program_create(hs_custom_program *self, hsrt_graph *graph, hs_error *error);
void hs_custom_program_release(hs_custom_program *self);

#endif

// Where the compiler and the runtime meet: the tables that describe a compiled program, and the
// functions that its code calls.
//
// A filter's work is serial host code. It keeps arrays in buffers, and hands each forall to the
// runtime as a segment, which runs later on any mix of devices. The host code waits only when it
// touches a buffer's elements itself, so it usually runs several items ahead of the devices.
#ifndef RT_PROGRAM_H
#define RT_PROGRAM_H

#include "rt/interface.h"

// Whether this code is built for ThreadSanitizer, which gcc and clang each say in their own way.
#if defined(__SANITIZE_THREAD__)
#define HS_IS_THREAD_SANITIZED
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define HS_IS_THREAD_SANITIZED
#endif
#endif

typedef struct hs_context hs_context;

// ---- Buffers ----

// A counted, copy-on-write run of bytes, each of which may be valid on the host or on any devices.
// NULL is the empty buffer, and every function accepts it.
typedef struct hs_buffer hs_buffer;

// All host memory that the runtime hands to a program is aligned to 64 bytes, and may be read this
// far before its start and past its end. Vector code loads whole registers.
enum { HS_SLACK = 1024 };

// A function here that returns false or NULL has recorded why; its caller must return false.

// Releases *buffer and puts `bytes` zeros there. Zeros that are overwritten are never stored.
bool hs_buffer_create(hs_context *context, hs_buffer **buffer, int64_t bytes);
// Releases *buffer and makes it another reference to `source`, which may be the same.
void hs_buffer_assign(hs_context *context, hs_buffer **buffer, hs_buffer *source);
// Waits until all of the buffer is on the host. The pointer lasts until the buffer is written,
// by the host or by a segment, or released.
const void *hs_buffer_read(hs_context *context, hs_buffer *buffer);
// Likewise, but first copies a shared buffer and waits for its readers. The pointer lasts until
// the buffer is shared, passed to a segment or released.
void *hs_buffer_write(hs_context *context, hs_buffer **buffer);

// ---- Stages and segments ----

// The rows [begin, end) of an array: a range of its outermost index.
typedef struct hs_rows {
  int64_t begin, end;
} hs_rows;

// The rows that a stage touches: up to two ranges, in order, apart, and within the array.
typedef struct hs_footprint {
  int count;
  hs_rows ranges[2];
} hs_footprint;

// Row y of an array is at `data + (y & row_mask) * row_bytes`. The mask is -1 except in a line
// buffer, which holds a power of two of rows.
typedef struct hs_view {
  unsigned char *data;
  int32_t row_mask;
  int32_t first_row; // of a line buffer: it holds the rows from here to where a call begins
} hs_view;

typedef enum hs_access {
  HS_READ,
  HS_WRITE,   // every byte of the footprint is written, and none is read first
  HS_UPDATE,  // some bytes of the footprint are read or written
  HS_REDUCE,  // workers and devices each combine into their own copy, which starts as the identity
  HS_INTERNAL // written by one stage and read by later ones; it exists only inside the segment
} hs_access;

typedef enum hs_reduction {
  HS_SUM,
  HS_PRODUCT,
  HS_AND,
  HS_OR,
  HS_XOR,
  HS_MIN,
  HS_MAX
} hs_reduction;

typedef struct hs_array_use {
  const char *name;
  hs_access access;
  int producer;           // of HS_INTERNAL: the stage whose index i writes all of row i
  bool is_padded;         // of HS_INTERNAL: the rows of its line buffer lie hs_row_pitch() apart
  int margin;             // and each has so many spare bytes before and after it
  hs_reduction reduction; // of HS_REDUCE
  hs_scalar_type scalar;  // of HS_REDUCE: an integer type or boolean
} hs_array_use;

// An odd number of cache lines, so that rows are aligned and fall into different sets.
static inline int64_t hs_row_pitch(int64_t row_bytes, int margin) {
  return ((row_bytes + 2 * margin + 63) & -64) | 64;
}

typedef struct hs_stage_size {
  int64_t columns;   // OpenCL work items for each index of the split axis
  double operations; // scalar operations for each index of the split axis, estimated
} hs_stage_size;

// Memory that a stage should fetch into the cache as it goes, because a later call will need it.
// Each fetch moves `address` on by `step`. A row that finds it past `end` goes on with `next`.
typedef struct hs_lookahead {
  uintptr_t address, end, step;
  const struct hs_lookahead *next;
} hs_lookahead;

// The kinds of work in a stage. rt/plan/counts.h says what each is.
typedef enum hs_mix_kind {
  HS_MIX_INTEGER,
  HS_MIX_FLOAT,
  HS_MIX_DOUBLE,
  HS_MIX_SLOW,
  HS_MIX_LOADS,
  HS_MIX_STORES,
  HS_MIX_SCATTERED,
  HS_MIX_ATOMIC,
  HS_MIX_BRANCHES,
  HS_MIX_DIVERGENT,
  HS_MIX_LOOPS,
  HS_MIX_UNKNOWN_LOOPS,
  HS_MIX_UNKNOWN_OPERATIONS,
  HS_MIX_VECTOR_INSTRUCTIONS,
  HS_MIX_VECTOR_DIVISIONS,
  HS_MIX_VECTOR_ACCESSES,
  HS_MIX_LANE_ACCESSES,
  HS_MIX_CHAINED,
  HS_MIX_KINDS
} hs_mix_kind;

// How many of each there are to one operation, if loops with no constant count make 100 trips.
typedef struct hs_mix {
  float shares[HS_MIX_KINDS];
} hs_mix;

enum { HS_MOST_GROUP_ITEMS = 256 };

// An index space with a body. Its outermost index is the split axis: any ranges of it may run
// anywhere, in any order. `views` and `footprints` have an entry for each of the segment's arrays.
typedef struct hs_stage {
  // Runs [begin, end). Returns 0, or a fault's site.
  int (*run)(const hs_view *views, const hs_scalar *scalars, int32_t begin, int32_t end,
             hs_lookahead ahead);
  // Adds the rows that [begin, end), which is not empty, may touch to `footprints`.
  void (*touch)(const hs_scalar *scalars, int32_t begin, int32_t end, hs_footprint *footprints);
  hs_stage_size (*measure)(const hs_scalar *scalars);
  int lanes; // operations that one CPU instruction does in `run`
  hs_mix mix;

  // The OpenCL kernel takes: a buffer that holds the whole array for each of `arrays`; the
  // segment's scalars as one struct of max(1, scalar_count) longs; int begin; int end; and a buffer
  // of one int, where it stores a fault's site. With `dimensions` 1, global id 0 counts `row_items`
  // for each index from `begin`. With 2, id 0 is the column and id 1 counts runs of `item_rows`
  // rows from `begin`. Excess work items do nothing, and a work-group has at most
  // HS_MOST_GROUP_ITEMS. It changes a narrow HS_REDUCE element through the aligned 4 bytes around
  // it.
  const char *kernel;
  int dimensions;
  int item_rows, row_items; // 0 stands for 1
  int array_count;
  const int *arrays;

  int fetches; // of its hs_lookahead, for each 1024 columns of a row

  int grain; // the indices that `run` does best in one call, or 0 for no preference

  // In a segment that may fault: that this stage cannot, or optionally, whether [begin, end) is
  // sure not to with these scalars.
  bool never_faults;
  bool (*is_safe)(const hs_scalar *scalars, int32_t begin, int32_t end);

  const struct hs_custom_kernel *custom; // if written by hand: see rt/device/opencl_custom.h
} hs_stage;

// What a segment needs of an OpenCL device, beyond IEEE floats.
enum { HS_NEEDS_DOUBLE = 1, HS_NEEDS_LONG_ATOMICS = 2, HS_NEEDS_HOST = 4 };

// What `on gpu` asks for: any OpenCL device that is open. A job that demands one fails with none.
typedef enum hs_siting { HS_ANYWHERE, HS_PREFERS_DEVICE, HS_DEMANDS_DEVICE } hs_siting;

// A run of stages that share one split: that of the last stage, the only one that writes anything
// but internal arrays. Each worker and device computes the rows of those that its share needs.
typedef struct hs_segment {
  const char *name; // its filters: "Luma+Smooth"
  int id;           // its index in the program
  int stage_count, array_count, scalar_count;
  const hs_stage *stages;
  const hs_array_use *arrays;
  unsigned needs;
  hs_siting siting;
  bool may_fault;
} hs_segment;

typedef struct hs_array_argument {
  hs_buffer **buffer; // NULL for HS_INTERNAL; a shared buffer is replaced before it is written
  int64_t rows, row_bytes;
} hs_array_argument;

// Starts the last stage's indices [0, extent), and returns without waiting. Later launches and
// host accesses see the result. A fault surfaces in a later call, and no item that depends on it
// is delivered. The arguments need not outlive the call.
bool hs_launch(hs_context *context, const hs_segment *segment, int32_t extent,
               const hs_array_argument *arrays, const hs_scalar *scalars);
// The same as `repeats` launches, whose scalars lie one after another. In each, index i touches
// only row i of the arrays that change, and none is reduced into.
bool hs_launch_series(hs_context *context, const hs_segment *segment, int32_t extent,
                      const hs_array_argument *arrays, const hs_scalar *scalars, int repeats);

// ---- Host code ----

// Something that can go wrong, and where.
typedef struct hs_site {
  const char *file; // NULL where there is no source
  int line, column;
  const char *message;
} hs_site;

// Records the fault at `site`, counted from 1, unless an earlier one is recorded.
void hs_fault(hs_context *context, int site);

void hs_print_text(hs_context *context, const char *text);
void hs_print_scalar(hs_context *context, hs_scalar_type type, hs_scalar value);

// A string is a buffer that holds its characters and a zero, so hs_buffer_read() gives its text.
// These add to its end. `text` may be the string's own, and a scalar appears as it would print.
bool hs_string_append(hs_context *context, hs_buffer **string, const char *text);
bool hs_string_append_scalar(hs_context *context, hs_buffer **string, hs_scalar_type type,
                             hs_scalar value);

// In a work that `may_overlap`, these two enclose all that uses state which it changes, and all
// that prints. Firings take turns there. The first returns false, with no failure of its own, if an
// earlier firing has failed.
bool hs_turn_take(hs_context *context);
void hs_turn_pass(hs_context *context);

// There, these two enclose a serial loop that calls nothing here. It may run on another thread.
// `step` tells a routine's loops apart. The first may return NULL, which the second accepts.
typedef struct hs_firing hs_firing;
hs_firing *hs_step_begin(hs_context *context, int step);
void hs_step_end(hs_firing *firing);

// The language's `input_rate()`.
bool hs_input_rate(hs_context *context, double *rate);

// One array of an item that is not plain.
typedef struct hs_part {
  hs_buffer *buffer;
  int32_t sizes[HS_MAX_RANK];
} hs_part;

// One side of a filter during a call.
typedef struct hs_tape {
  // Plain items: `buffer` holds `length` of them, and the first firing's begin at `offset`.
  // The output buffer is not shared, and the call writes all that its firings push.
  hs_buffer *buffer;
  int32_t offset, length;
  // Other items: the parts of each item in the peek window, or to be pushed, item by item. The
  // input's references stay the caller's. The output's start as NULL, and the call fills them.
  hs_part *parts;
} hs_tape;

// Fires `count` times. The count is 1 for prework, and where either side's items are not plain.
// Several filters may share one function: `instance` is what the tables hold beside it.
typedef bool hs_fire(hs_context *context, void *state, hs_tape *input, hs_tape *output,
                     int32_t count, const hs_scalar *instance);

// A second form of a serial filter's work, for any thread: it fires `count` times on plain items,
// given the first firing's input and output. It calls nothing here, and touches no state that
// another actor writes. Returns 0, or a fault's site.
typedef int hs_serial_fire(void *state, const void *input, void *output, int32_t count,
                           const hs_scalar *instance);

// Wherever an item is passed by address, a plain one is its packed bytes, aligned as in an array
// of them, and any other is its hs_parts.

// Only `start` calls these two. The first adds a copy of an item to a feedback loop's back edge.
bool hs_enqueue(hs_context *context, int channel, const void *item);
// Gives the path of one of the interface's `files`. Each must get one.
bool hs_name_file(hs_context *context, int file, const char *path);

// ---- Dynamic rates, and finish ----

// Items in host memory. Those in [next, end) are there to be popped, or are room for pushes. The
// input's parts stay the runtime's. The output's start as NULL, and what is left in them is taken.
typedef struct hs_cursor {
  unsigned char *items;
  int64_t next, end;
} hs_cursor;

// Both sides of a filter that finds its rates as it goes. Code may keep a cursor in variables, if
// it stores `next` before calling a function that takes the flow, and reloads all after a refill.
typedef struct hs_flow {
  hs_cursor input, output;
  // The rest is for hs_flow_commit().
  int64_t popped, pushed; // each `next` after the last whole firing
  int64_t firings, most_firings, most_pushed, window;
} hs_flow;

// Its body is `do { one firing } while (hs_flow_commit(flow));`, for prework and finish too. In
// finish, all that remains is between the input's `next` and `end`.
typedef bool hs_flow_fire(hs_context *context, void *state, hs_flow *flow,
                          const hs_scalar *instance);

// Makes `count` items, counted from `next`, available. The call is suspended until they come, and
// other filters run meanwhile. If they never do, it returns false with no failure: the firing's
// pops, pushes, prints and messages are then undone, and a filter that has a finish or a handler
// must put back its own fields before it returns false.
bool hs_flow_refill_input(hs_context *context, hs_flow *flow, int64_t count);
// Makes room for `count` items from `next` on.
bool hs_flow_refill_output(hs_context *context, hs_flow *flow, int64_t count);

// These give an item's address, which lasts until that side is refilled, or NULL as above.
// `index` is not negative.
static inline const void *hs_flow_peek(hs_context *context, hs_flow *flow, int64_t index,
                                       size_t item_bytes) {
  if (flow->input.next + index >= flow->input.end &&
      !hs_flow_refill_input(context, flow, index + 1))
    return NULL;
  return flow->input.items + (size_t)(flow->input.next + index) * item_bytes;
}

static inline int32_t hs_flow_remaining(const hs_flow *flow) {
  int64_t items = flow->input.end - flow->input.next;
  return items < INT32_MAX ? (int32_t)items : INT32_MAX;
}

static inline const void *hs_flow_pop(hs_context *context, hs_flow *flow, size_t item_bytes) {
  const void *item = hs_flow_peek(context, flow, 0, item_bytes);
  flow->input.next += item != NULL;
  return item;
}

static inline void *hs_flow_push(hs_context *context, hs_flow *flow, size_t item_bytes) {
  if (flow->output.next == flow->output.end && !hs_flow_refill_output(context, flow, 1))
    return NULL;
  return flow->output.items + (size_t)flow->output.next++ * item_bytes;
}

// Ends a firing, and says whether to begin another.
static inline bool hs_flow_commit(hs_flow *flow) {
  flow->popped = flow->input.next;
  flow->pushed = flow->output.next;
  return ++flow->firings < flow->most_firings && flow->pushed < flow->most_pushed &&
         flow->input.end - flow->popped >= flow->window;
}

// ---- Messages ----

// `bytes` and `parts` are copies of what was sent, and stay the runtime's.
typedef bool hs_handler(hs_context *context, void *state, const void *bytes, const hs_part *parts,
                        const hs_scalar *instance);

// The way from one send statement of one filter to one receiver. Each is an actor of its own.
typedef struct hs_route {
  int sender, receiver; // actors
  int latency;          // in the sender's firings
  hs_handler *handler;
  const hs_scalar *instance;
  size_t bytes;   // of the arguments that are plain, in any layout
  int part_count; // of the others
} hs_route;

// Sends along one of the program's routes. `firing` counts from 0 within a call of an hs_fire, and
// is 0 anywhere else. What `start` sends arrives before the receiver's first firing.
bool hs_send(hs_context *context, int route, int32_t firing, const void *bytes,
             const hs_part *parts);

// ---- The graph ----

// It has `fire` or `flow`, or neither where the filter lacks this part. A filter with any dynamic
// rate has `flow` for both work and prework, and finish always has. A dynamic rate is given as 0,
// and `peek` is the items that must be there before a firing begins.
typedef struct hs_work {
  hs_fire *fire;
  int peek, pop, push;
  const hs_scalar *instance;
  hs_flow_fire *flow;
  hs_serial_fire *serial; // optional, beside `fire`: it lets the filter run on a worker
  double operations;      // in one firing of `serial`, estimated
  bool may_overlap;       // a call of `fire` may begin while earlier ones wait
} hs_work;

typedef enum hs_actor_kind {
  HS_FILTER,
  HS_DUPLICATE,
  HS_SPLIT,
  HS_JOIN,
  HS_FILE_READER, // a firing is one item, and there is no work
  HS_FILE_WRITER
} hs_actor_kind;

enum { HS_NO_CHANNEL = -1, HS_OUTSIDE = -1 };

typedef struct hs_port {
  int channel; // HS_NO_CHANNEL on a branch that carries nothing
  int weight;  // items moved by one firing, not counting prework
} hs_port;

// A splitter, a joiner, a file, or one or more filters that were fused.
typedef struct hs_actor {
  hs_actor_kind kind;
  const char *name;
  int input_count, output_count;
  const hs_port *inputs, *outputs;
  // `-i N` asks for initial + N * steady, prework included. Dynamic rates cut the graph into
  // regions, each with a steady state of its own.
  int64_t initial_firings, steady_firings;
  hs_work work, prework, finish;
  bool has_effects; // some part of it prints, so it counts as a sink
  bool never_faults;
  bool has_dynamic_input, has_dynamic_output; // peek or pop, and push, in work or prework
  int file;                                   // of a reader or writer: its index in the interface
  int grain;                                  // the firings that one call does best, or 0
  int site; // of a loop's joiner, a dynamic filter or a receiver, in case the run stalls there
} hs_actor;

typedef struct hs_channel {
  size_t item_bytes;      // of plain items
  int part_count;         // 0 for plain items
  int producer, consumer; // actors, or HS_OUTSIDE
} hs_channel;

typedef struct hs_program {
  const hs_interface *interface;
  int actor_count, channel_count, segment_count;
  // Producers come before their consumers, except on a back edge. A feedback loop is its joiner,
  // body, splitter and loop, in that order.
  const hs_actor *actors;
  const hs_channel *channels;
  const hs_segment *const *segments;
  const hs_site *sites;
  int route_count;
  const hs_route *routes;

  // `start` fills in zeroed state, given a value for each option. `stop` releases the state's
  // buffers, also after a `start` that failed.
  size_t state_bytes;
  bool (*start)(hs_context *context, void *state, const hs_option_value *options);
  void (*stop)(hs_context *context, void *state);

  const char *opencl_source; // NULL if no stage has a kernel
  bool fast_math;
  const struct hs_outline *outline; // see rt/outline.h
} hs_program;

// Runs a built program's command line, and returns its exit status.
int hs_main(const hs_program *program, int argc, char **argv);

// ---- Variants ----

enum { HS_MAX_ALTERNATIVES = 16 };

// A whole program, built with one choice of variants. All have the same interface.
typedef struct hs_alternative {
  const char *name;
  const hs_program *program;
  bool has_kernels;
  bool is_for_gpu;                // one of its variants is declared `on gpu`
  const hs_program *for_defaults; // the same, with its array options' defaults built in; or NULL
} hs_alternative;

typedef struct hs_alternatives {
  int count;
  const hs_alternative *items; // the first is the default
  uint64_t identity[2];        // a hash of their code, under which their history is kept
} hs_alternatives;

// The same as hs_main(), choosing an alternative for each job.
int hs_main_choosing(const hs_alternatives *alternatives, int argc, char **argv);

#endif

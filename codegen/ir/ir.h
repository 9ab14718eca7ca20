// Instructions: the ordered half of the IR. Vectors and structs are already taken apart into
// scalars, helpers are inlined, and control flow is only branches and loops, properly nested.
//
// Each actor is a routine of serial host code. An outermost forall in it is a stage, and in the end
// every stage moves into a segment, which the routine launches.
#ifndef CODEGEN_IR_IR_H
#define CODEGEN_IR_IR_H

#include "codegen/ir/options.h"
#include "codegen/ir/value.h"
#include "codegen/ir/writer.h"
#include "lang/graph/graph.h"

// A tape of arrays has one dimension more than its items.
enum { MAX_IR_RANK = MAX_RANK + 1 };

typedef struct Instruction Instruction;
typedef struct Module Module;
typedef struct Routine Routine;
typedef struct Segment Segment;
typedef struct Region Region;
typedef LIST(Instruction *) Block;

typedef enum Home {
  HOME_LOCAL,    // declared by an instruction
  HOME_STATE,    // lasts from one firing to the next
  HOME_EXTERNAL, // belongs to the caller; `name` is its C expression
} Home;

// A scalar variable.
typedef struct Cell {
  const char *name;
  int id;
  Home home;
  Scalar type;
  Range range;    // of all that it ever holds
  bool is_opaque; // no code may be specialised to its value
} Cell;

// A variable that holds packed elements. Each instruction that uses it says what its sizes are.
typedef struct Array {
  const char *name;
  int id;
  Home home;
  int rank;
  int element_bytes;
  Scalar scalar;                  // that elements are made of, or SCALAR_COUNT if they mix types
  Range range;                    // of every scalar in it
  const void *initial;            // what a HOME_STATE array starts with, or NULL
  int64_t initial_bytes;          // its length
  bool is_constant;               // it keeps `initial`
  bool is_opaque;                 // no code may be specialised to its elements
  bool is_shared_work;            // a pass made it so that neighbours share its elements
  int copied_channel;             // from 1, if a pass made it as a copy of that channel of another
  int plane, plane_count;         // if it holds one lane of what was an image of vectors
  int firing_items, window_items; // of a tape under a forall over firings: its rate, and its window
} Array;

typedef LIST(Cell *) CellList;
typedef LIST(Array *) ArrayList;

typedef enum InstructionKind {
  DO_DECLARE, // `cell`, which starts as 0, or `array`; it lasts to the end of the block
  DO_GET,     // result = cell
  DO_SET,     // cell = value
  DO_BIND,    // result = value; only between a pass and the simplification that follows it
  DO_CREATE,  // array = zeros of access.sizes
  DO_COPY,    // array = access.array, or the part of it that access's indices select
  DO_LOAD,    // result = access
  DO_STORE,   // access = value
  DO_REDUCE,  // access = op(access, value)
  DO_CHECK,   // a fault at `site` unless value
  DO_PRINT,   // value, or text
  DO_IF,      // value ? body : otherwise
  DO_LOOP,    // runs body with result as its index: `value` times, or for ever if that is NULL
  DO_FORALL,  // a loop whose iterations are independent; each fills its own rows of `array`, if any
  DO_EXIT,    // leaves the loop if value; stands directly in a DO_LOOP's body
  DO_CALL,    // a helper or a C function, with references to cells and arrays
  DO_LAUNCH   // a segment
} InstructionKind;

// A scalar inside an element of an array. The indices are inside the sizes.
typedef struct Access {
  Array *array;
  int index_count; // the array's rank, except in DO_CREATE and DO_COPY
  Value *indices[MAX_IR_RANK];
  Value *sizes[MAX_IR_RANK];
  Value *offset;    // in bytes, within the element
  const char *name; // of the variable that the program subscripts, or NULL
} Access;

struct Instruction {
  InstructionKind kind;
  Location location;
  const char *filter; // whose code it is, or NULL
  Value *result, *value;
  Cell *cell;
  Array *array;
  Access *access;
  Block body, otherwise;
  int site;          // of a DO_CHECK, or of a stage's DO_CREATE; counted from 1
  bool slides;       // of a DO_LOOP that is all of a stage's work: it sums over a window of rows
  bool stays_rolled; // of a DO_LOOP whose copies would gain nothing
  union {
    Operator op;         // DO_REDUCE
    const char *text;    // DO_PRINT
    bool is_overwritten; // DO_CREATE: the zeros are never read
    ArrayList shared;    // DO_FORALL: arrays in which different iterations reduce into one element
    struct {
      Routine *routine;
      CellList cells;
      ArrayList arrays;
    } call;
    Segment *segment;
  };
};

typedef enum RoutineKind {
  ROUTINE_START,
  ROUTINE_FIRE,
  ROUTINE_HELPER,
  // C code that touches only a call's cells and arrays. It has no body and is not in the module.
  // Its name is an expression that is false if the caller must stop. There, `$0` stands for the
  // call's first cell, `#0` for its first array's buffer, and `@0` and `^0` for that array's bytes,
  // to be written or only read.
  ROUTINE_FOREIGN
} RoutineKind;

#define FOREIGN_SIGNS "$#@^"

// How the runtime calls a ROUTINE_FIRE: as an hs_fire, an hs_flow_fire or an hs_handler. A helper
// is BY_FLOW if it is given its caller's flow.
typedef enum Convention { BY_TAPES, BY_FLOW, BY_MESSAGE } Convention;

struct Routine {
  RoutineKind kind;
  Convention convention;
  bool is_recursive;
  bool is_unrolled; // until then, long loops in two-dimensional stages stay, to be seen as windows
  bool has_default_copy; // its body is a choice between the options' defaults and all else
  bool is_noted;         // for --explain
  bool is_batched;       // a work BY_TAPES whose items, if any, are plain on both sides
  bool may_run_out;      // a ROUTINE_FOREIGN that waits for input
  const char *name;      // in C
  const char *title;     // in the program's own words
  Block body;
  CellList cells; // a helper's parameters; these and its arrays may alias each other and the state
  ArrayList arrays;
  // Once emitted: the C function, which other routines may share, and this one's table for it.
  const char *function, *instance;
  const char *listing; // that function's text, in a sketch with listings
  bool is_serial;      // that function is an hs_serial_fire, which any thread may run
};

// How a segment uses an array that is declared outside it. The runtime's hs_access says the same.
typedef enum Role { ROLE_READ, ROLE_WRITE, ROLE_UPDATE, ROLE_REDUCE, ROLE_INTERNAL } Role;

typedef struct SegmentArray {
  const Access *shape; // any access to it, for the array and its sizes
  Role role;
  int producer; // of ROLE_INTERNAL
  Operator op;  // of ROLE_REDUCE
  bool is_ring; // of ROLE_INTERNAL: the CPU holds it as aligned rows of an image
  int apron;    // each goes on for so many elements past both ends, as `edge` says
  Edge edge;
} SegmentArray;

typedef struct VectorShape {
  int lanes;   // of one instruction
  int grain;   // as hs_stage has it
  int fetches; // likewise
} VectorShape;

enum { MAX_STAGES = 32 }; // in a segment

// Stages that share one split. All but the last write only internal arrays.
struct Segment {
  int id;
  const char *name;
  Block stages; // each a DO_FORALL
  LIST(SegmentArray) arrays;
  ValueList scalars;  // what the stages take from the routine around them
  const Node *placer; // the filter whose device it runs on, or NULL
  // Once emitted.
  VectorShape *shapes; // of each stage
  const char **mixes;  // likewise, as text
  const char *listing; // all its C, as if its id were 0
};

typedef struct Site {
  Location location;
  const char *message;
} Site;

// A run of the graph's actors that fire as one.
typedef struct Cluster {
  int first, last;
  const Region *region; // or NULL
  LIST(int) firings;    // with no region: of each of its actors, for one firing of the first
  const char *name;
  Rates rates, prework_rates;
  int64_t initial_firings, steady_firings; // as an Actor's
  bool prints;
  int site;                // where it was added, if it may stall; else 0
  Routine *work, *prework; // NULL for a file, or a lone splitter or joiner
  Routine *finish;
} Cluster;

typedef struct ItemLayout {
  int64_t bytes;  // of a plain item
  int part_count; // of any other
} ItemLayout;

// The receiving end of a route.
typedef struct Delivery {
  Routine *handler;
  int scalar_count, part_count; // of a message
} Delivery;

struct Module {
  Arena *arena;
  const Graph *graph;
  CodegenOptions options;
  Values values;
  int next_id; // of cells and arrays
  LIST(Cluster) clusters;
  LIST(Routine *) routines; // each ROUTINE_START runs once, in this order
  LIST(Segment *) segments;
  LIST(Site) sites;
  LIST(struct ItemLayout) layouts; // of each of the graph's channels
  LIST(Delivery) deliveries;       // for each of the graph's routes
  // Clusters are the runtime's actors, and the channels between them its channels.
  int *actor_numbers, *channel_numbers; // NO_CHANNEL inside a cluster
  int channel_count;
  CellList state_cells;
  ArrayList state_arrays;
  TextTable notes;        // see codegen/ir/notebook.h
  TextTable descriptions; // of a sketch: the names of its stages' functions, by their bodies
  Writer attachment;      // likewise: see codegen_attachment()
  Extent extent;          // of the C that is being emitted
};

#endif

// Vector code for one innermost forall, whose iterations become lanes.
//
// Every value has the same number of lanes, and so takes more registers, or parts, the wider its
// lanes are. An integer is computed in the narrowest lanes that its range or its use allows.
#ifndef CODEGEN_EMIT_VECTORS_H
#define CODEGEN_EMIT_VECTORS_H

#include "codegen/analysis/divergence.h"
#include "codegen/emit/effort.h"
#include "codegen/emit/emitter.h"
#include "codegen/opt/factor.h"

// A strided store that waits for its neighbours, to be written with them as whole blocks.
typedef struct WaitingStore {
  Access access;
  Value *value;
  int64_t position; // in bytes, from the first that waits
} WaitingStore;

typedef struct Vectors {
  Emitter *emitter;
  Values *values;
  Divergence *divergence;
  Factoring factoring;
  int lanes;
  int channels;              // above 1, a lane is one channel of a pixel
  int narrowest;             // no lanes have fewer bytes
  const char *phase;         // if any: an earlier index of the first lane, whole vectors back
  Value *mask;               // the lanes that run, or NULL for all
  const Instruction *region; // the innermost masked branch or loop
  LIST(WaitingStore) waiting;
  Meter *meter;
  struct Selection *selection; // vector_value.c's own, made when first needed
} Vectors;

// A value in registers. Its parts are `name_0`, `name_1` and so on, unless all are `name`.
typedef struct Vector {
  const char *name;
  int width; // of a lane, in bytes
  bool is_float;
} Vector;

// ---- vector_value.c ----

int part_count(const Vectors *vectors, int width);
const char *part(const Vectors *vectors, Vector vector, int number);
// `u16`, `i32` or `f32`: how support/vector.h names the type.
const char *lane_type(const Vectors *vectors, int width, char kind);
const char *vector_type(const Vectors *vectors, Vector vector);
Vector new_vector(Vectors *vectors, int width, bool is_float);
__attribute__((format(printf, 4, 5))) void define_part(Vectors *vectors, Vector vector, int number,
                                                       const char *format, ...);

bool is_uniform(Vectors *vectors, Value *value);
// The lanes that a value of this type and range needs.
int width_for(const Vectors *vectors, Scalar type, Range range);
int natural_width(Vectors *vectors, Value *value);
// The lanes in which an operation is carried out when its whole result is needed.
int working_width(Vectors *vectors, Value *value);
// The value in lanes of `width` bytes: extended, or its low bits. A float has only one width.
Vector vector_of(Vectors *vectors, Value *value, int width);
void name_vector(Vectors *vectors, const Value *value, Vector vector);
// Reduces each lane to the range of `type`, as storing and loading it would.
Vector wrap_to_type(Vectors *vectors, Vector vector, Scalar type);
const char *any_lane(Vectors *vectors, Value *condition);

// ---- vector_lanes.c: what vectors cannot do is done one lane at a time ----

typedef struct LaneLoop {
  int scope;
  Value *result;
  Vector vector;
} LaneLoop;

// Begins a loop over the lanes that run, in which scalar code sees each operand's lane. `result`
// may be NULL; else end_lanes() takes its scalar text, and names the vector of them all.
LaneLoop begin_lanes(Vectors *vectors, const ValueList *operands, Value *result);
Vector end_lanes(Vectors *vectors, LaneLoop loop, const char *expression);

// ---- vector_memory.c: these take accesses and values as they are in the interior ----

void load_vector(Vectors *vectors, const Access *access, Value *result);
void store_vector(Vectors *vectors, const Access *access, Value *value);
void reduce_vector(Vectors *vectors, const Access *access, Operator op, Value *value);
void flush_stores(Vectors *vectors);

// ---- vector_body.c ----

// Gathers, lane by lane, what the loop reduces into one element.
typedef struct Accumulator {
  const Instruction *reduce;
  Cell *cell;
} Accumulator;

typedef struct VectorLoop {
  Vectors vectors;
  const Instruction *forall;
  Block inside;
  LIST(Accumulator) accumulators;
  LIST(const char *) fetches; // each an hs_ahead, for the body's loops to work through
  int looks;                  // the steps that each vector takes of the stage's hs_lookahead
} VectorLoop;

Value *interior(VectorLoop *loop, Value *value);
Vector cell_vector(Vectors *vectors, const Cell *cell);
// Declares a cell that differs between lanes, holding `value`.
Cell *start_cell(Vectors *vectors, const char *name, Value *value);
// Reads such a cell as `result`, or if that is NULL as a new value.
Value *get_cell(Vectors *vectors, const Cell *cell, Value *result);
// In an iteration of an innermost loop, works through some of the loop's fetches.
void fetch_in_passing(VectorLoop *loop, const Instruction *serial, const char *index);
void vector_block(VectorLoop *loop, const Block *block);
// Meters what follows as one vector of the forall's iterations.
void meter_one_vector(Vectors *vectors);

// ---- vector_tiles.c ----

// Writes a tiled forall over [begin, end), and returns how many firings fill its tiles.
int emit_tiles(VectorLoop *loop, const char *begin, const char *end);
// The lanes of one register in a tiled forall, which is how many strips a tile has.
int strip_count(const Vectors *vectors);
// The address of the current firing's first item in the tile.
const char *tile_position(Vectors *vectors, const Tile *tile);
// The bytes in the tile from one firing's items to the next one's.
int64_t tile_pitch(const Vectors *vectors, const Tile *tile);

// ---- vector_window.c ----

// Writes the loop if it is a sum over a window that slides from one firing to the next.
bool emit_sliding_sum(VectorLoop *loop, const Instruction *serial);

// ---- vector_loop.c ----

// Writes the forall over [begin, end) with its interior in vectors. Returns no lanes, and writes
// nothing, if it cannot be vectorised.
VectorShape emit_vector_loop(Emitter *emitter, const Instruction *forall, const char *begin,
                             const char *end, Effort *effort);

#endif

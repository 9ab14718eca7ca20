// Appending instructions, and walking those that exist.
#ifndef CODEGEN_IR_BUILD_H
#define CODEGEN_IR_BUILD_H

#include "codegen/ir/ir.h"

typedef struct Builder {
  Module *module;
  Block *block;      // where instructions go
  int depth;         // loops around that block
  Location location; // given to each instruction, like `filter`
  const char *filter;
} Builder;

Cell *new_cell(Module *module, const char *name, Home home, Scalar type);
// Returns an array like `pattern`, with an id of its own.
Array *new_array(Module *module, Array pattern);

Instruction *build(Builder *builder, Instruction pattern);
Cell *build_cell(Builder *builder, const char *name, Scalar type);
Value *build_get(Builder *builder, Cell *cell);
void build_set(Builder *builder, Cell *cell, Value *value);
Value *build_load(Builder *builder, const Access *access, Scalar type);
// Builds a DO_STORE, DO_REDUCE, DO_CREATE or DO_COPY with a copy of `access`.
Instruction *build_access(Builder *builder, InstructionKind kind, const Access *access,
                          Value *value);

// Each of these moves the builder into a new instruction's body, and returns the builder as it was,
// to be assigned back at the body's end.
Builder enter_if(Builder *builder, Value *condition);
Builder enter_loop(Builder *builder, InstructionKind kind, Value *count, Value **index);
// Moves from the body of the DO_IF that `outside` built last to its other branch.
void enter_else(Builder *builder, const Builder *outside);

Instruction *last_instruction(const Block *block);
// Where the instruction stands directly in the block, or -1.
int position_in_block(const Block *block, const Instruction *instruction);
// Which of the segment's arrays this is, or -1.
int segment_array_number(const Segment *segment, const Array *array);

// Every instruction in `block`, nested ones after their parent. It does not enter segments.
Block flatten(Arena *arena, const Block *block);
// The values that an instruction itself reads.
ValueList operands_of(Arena *arena, const Instruction *instruction);
// Drops the instructions that were set to NULL.
void compact(Block *block);

// The array that an instruction changes, or NULL. A call changes more.
Array *array_written(const Instruction *instruction);
// The id of the cell or array that an instruction assigns as a whole, or -1.
int variable_replaced(const Instruction *instruction);
// Whether the instruction is a call that may use state besides its own cells and arrays.
bool reaches_state(const Instruction *instruction);
bool contains_kind(const Block *block, InstructionKind kind);
bool list_has_value(const ValueList *list, const Value *value);
bool list_has_array(const ArrayList *list, const Array *array);

// The bytes that `access`'s dimensions from `first` on take, or -1 unless that is constant.
int64_t constant_bytes(const Access *access, int first);
// Where `access` lies among those bytes, or -1 unless that is constant.
int64_t constant_offset(const Access *access, int first);
bool same_indices(const Access *left, const Access *right, int count);

// A table from cells and arrays to anything, for the length of one pass.
typedef struct IdTable {
  Arena *arena;
  int count, capacity;
  struct IdPage **pages;
} IdTable;

// Where the entry for `id` is kept. It starts as NULL, and never moves.
void **id_slot(IdTable *table, int id);

#endif

// What the emitters share: where text goes, what each value is called there, and scalar code, which
// is the same for the host, for CPU kernels and for OpenCL kernels but for how it reaches memory.
#ifndef CODEGEN_EMIT_EMITTER_H
#define CODEGEN_EMIT_EMITTER_H

#include "codegen/analysis/stage.h"
#include "codegen/ir/operations.h"
#include "codegen/ir/writer.h"

typedef enum Dialect { HOST_CODE, CPU_KERNEL, OPENCL_KERNEL } Dialect;

// The forms in which a value may have been computed. A vector's form is its lanes' size in bytes.
enum { FORM_SCALAR = 0, FORM_SPAN = 3, FORM_COUNT = 9 };

typedef struct Naming {
  const Value *value;
  int form;
  const char *before;
} Naming;

// A place in a routine's text where another instance of its filter may have something else.
typedef struct Hole {
  const char *type;   // in C
  const char *text;   // a literal, or a member of the state
  const char *member; // of hs_scalar, for a number
  bool is_state;
} Hole;

typedef LIST(Hole) Holes;

// Stands on each side of a hole's number. quote() lets no such byte through.
enum { HOLE_MARK = 1 };

typedef struct Emitter {
  Module *module;
  Arena *arena;
  Values *values;
  Writer *out;
  Dialect dialect;
  const Segment *segment; // of a kernel
  const Instruction *stage;
  Usages usages; // of the routine or stage
  ValueTable names[FORM_COUNT];
  LIST(Naming) namings;
  IdTable identifiers, stack_bytes;
  int stack_limit; // the bytes of the largest array that may be on the stack
  int last_name;
  Location marked; // the last source line that a comment named
  Holes *holes;    // NULL where the text is final

  // What a dialect does its own way. `instruction` returns false to leave it to the common code.
  bool (*instruction)(struct Emitter *emitter, const Instruction *instruction);
  // The address of an array's first byte, as a pointer to bytes.
  const char *(*array_base)(struct Emitter *emitter, const Array *array, bool writes);
  // A cell of the state, as an lvalue. Only host code has these.
  const char *(*state_cell)(struct Emitter *emitter, const Cell *cell);
  void *dialect_state;
} Emitter;

// ---- emitter.c ----

Emitter emitter_create(Module *module, Writer *out, Dialect dialect, const Block *code);
__attribute__((format(printf, 2, 3))) const char *text(Emitter *emitter, const char *format, ...);
#define LINE(emitter, ...) write_line((emitter)->out, __VA_ARGS__)
const char *fresh_name(Emitter *emitter, const char *prefix);

const char *known_name(const Emitter *emitter, const Value *value, int form);
const char *give_name(Emitter *emitter, const Value *value, int form, const char *name);
// Names that are given after begin_scope() are forgotten by end_scope(), as C forgets them.
int begin_scope(const Emitter *emitter);
void end_scope(Emitter *emitter, int scope);

// Writes a comment with the instruction's source line, unless the last one named it.
void mark_source(Emitter *emitter, const Instruction *instruction);
// A variable's name in generated code: its own, made harmless and unique.
const char *identifier(Emitter *emitter, const char *name, int id);
const char *harmless_name(Arena *arena, const char *name, int number);
// What stands in the text for a hole.
const char *leave_hole(Emitter *emitter, Hole hole);

// ---- scalar.c ----

// Computes the value here unless it is in scope, and returns its name or literal.
const char *scalar_of(Emitter *emitter, Value *value);
// An unpinned value as an expression of its operands' names.
const char *scalar_expression(Emitter *emitter, const Value *value);

// ---- serial.c ----

// An address, with the bytes that are constant kept apart.
typedef struct Address {
  const char *variable;
  int64_t constant;
} Address;

// Whether a CPU kernel holds only a few of the array's rows at a time.
bool is_line_buffer(const Emitter *emitter, const Array *array);
// The room that such an array has at each end of a row.
int apron_bytes(SegmentArray use);
// Where the access lies in its array. With `splits_sums`, constants come out of its subscripts.
Address offset_of(Emitter *emitter, const Access *access, bool splits_sums);
const char *address_text(Emitter *emitter, Address address);
// The C type through which the scalar is reached. It may lie anywhere in an array of structs.
const char *stored_type(Emitter *emitter, const Access *access, Scalar type);
// The scalar that the access names, as an lvalue.
const char *element_of(Emitter *emitter, const Access *access, Scalar type, bool writes);
// The bytes that the access's dimensions from `first` on take.
const char *bytes_of(Emitter *emitter, const Access *access, int first);
const char *cell_name(Emitter *emitter, const Cell *cell);
// `op` applied to the text `old`, of `value`'s type, and `value`.
const char *combination(Emitter *emitter, Operator op, const char *old, Value *value);

void emit_block(Emitter *emitter, const Block *block);
void emit_instruction(Emitter *emitter, const Instruction *instruction);
// Writes the head of a loop over [0, count) or for ever, and names its index. The caller has begun
// a scope, and writes the closing brace.
void emit_loop_head(Emitter *emitter, const Instruction *loop, const char *count);
void emit_fault(Emitter *emitter, const char *condition, int site);
// Whether a local array is a C array. Any other needs memory from elsewhere.
bool is_on_stack(Emitter *emitter, const Array *array);

// In a CPU kernel, finds that memory for a DO_CREATE, if it needs any.
void reserve_scratch(Emitter *emitter, const Instruction *create, const char *bytes);

// ---- spans.c ----

// The value's span, as a name or an expression, over all iterations of the loops that are at least
// `depth` deep. All that is less deep must be in scope.
const char *span_of(Emitter *emitter, Value *value, int depth);

#endif

// What the files that lower a program share.
#ifndef CODEGEN_LOWER_LOWERING_H
#define CODEGEN_LOWER_LOWERING_H

#include "codegen/ir/build.h"
#include "lang/base/lookup.h"
#include "lang/check/types.h"
#include "lang/graph/uses.h"

typedef struct Lanes {
  int count;
  Value *at[MAX_LANES];
} Lanes;

// An IR array and its sizes, each either fixed or in a cell.
typedef struct Holder {
  Array *array;
  Value *sizes[MAX_IR_RANK];
  Cell *size_cells[MAX_IR_RANK];
} Holder;

typedef enum PlaceKind {
  PLACE_VALUES, // a number that cannot change
  PLACE_CELLS,  // a number in cells
  PLACE_GROUP,  // a struct's members, or the elements of an array of structs with open arrays
  PLACE_MEMORY, // an IR array, or a row, element or part of an element of one
  PLACE_SHELF,  // such an array, or a row of it, whose sizes are not fixed; see shelf.c
  PLACE_CHOICE  // one of several places, picked at run time
} PlaceKind;

typedef struct Subscript {
  Value *index;
  Location location; // no source where the index is known to be inside
} Subscript;

// Where a value of the language lives.
typedef struct Place Place;
struct Place {
  PlaceKind kind;
  const Type *type;
  Lanes values;
  Cell *cells[MAX_LANES];
  LIST(const Place *) members; // of a group or a choice
  Value *selector;             // of a choice; or whether a row of a padded shelf is inside it
  const int32_t *sizes;        // or NULL; of a group that is a constant, and may have no rows
  int level;                   // of a shelf: the dimensions of the arrays around it
  bool has_fixed_sizes;        // of a shelf that is a member, and has sizes in its type

  const Holder *holder;
  const char *name; // by which the program subscripts it, or NULL
  int subscript_count;
  Subscript subscripts[MAX_IR_RANK];
  Value *offset; // in bytes, once inside an element
  Edge edge;
  const Place *padding;

  const char *text; // of a constant string, which is an empty group; any other is in memory
};

// One side of a filter during one firing.
typedef struct Tape {
  const Place *items; // an array of plain items, or a group of any others
  Value *start;       // where this firing's items begin
  int window;         // how many items it may peek at
  int rate;           // how many it must pop or push
  Cell *cursor;       // how many it has popped or pushed
  const Place *map;   // or NULL; an array of ints that says how far from `start` each position is
  int mask;           // or 0; `items` is a ring, and positions wrap by this
  Cell *start_cell;   // or NULL; it holds `start` where a recursive helper can reach it
  // Not NULL if the items are at the runtime's cursor, and not in `items`. Where the rate is
  // dynamic it is then negative, and there is no `cursor`.
  const Type *flow_type;
} Tape;

// What a firing saved of its filter's fields, in case it is abandoned.
typedef struct Undo {
  Cell *is_open;
  const Place **saved; // for each field, or NULL
} Undo;

// The variables of one stream of the graph.
typedef struct Scope {
  const Node *node;
  const Place **parameters, **fields;
  struct Scope **children; // of a composite
  Cell *added;             // while a composite's setup runs: how many children it has added
  Builder before_setup;    // likewise: for what must precede all of it
  const Place **handed;    // or NULL; where the parent left each argument, if not in `parameters`
  bool is_setup, is_started;
  int actor; // of a filter

  const Place *enqueued; // of a feedback loop: an array of its items, or NULL if it has none
  Cell *enqueued_count;  // while a setup runs that computes them
  Cell *call_depth;
  LIST(Undo) undos;
  Delivery *deliveries; // for each handler
} Scope;

typedef struct Loop {
  struct Loop *outer;
  Cell *skipped, *stopped; // the rest of this iteration, and all later ones, do not run
} Loop;

// One function, as it is inlined.
typedef struct Frame {
  const Function *function;
  const Place **locals;
  const Place *result;
  Cell *returned;
  Loop *loop;
} Frame;

// Inside a forall, a number that it reduces into stands for the iteration's own contribution.
typedef struct Redirection {
  const struct Redirection *next;
  const Place *from, *to;
} Redirection;

typedef struct Helper {
  const Function *function;
  const Scope *scope;
  const Tape *input, *output;
  Routine *routine;
} Helper;

typedef struct Siblings Siblings;
typedef struct ClusterQueue ClusterQueue;
typedef struct Circuit Circuit;
typedef struct StreamTraits StreamTraits;

typedef struct Lowering {
  Module *module;
  Arena *arena;
  Values *values;
  Diagnostics *diagnostics;
  UsesCache *uses;
  Builder builder;

  const Place **statics;
  Scope **scopes;           // of each actor
  ClusterQueue *queues;     // of each channel
  const Circuit **circuits; // of each actor, or NULL
  Scope *scope;
  Frame *frame;
  Tape *input, *output;
  const Place *target; // of the assignment being lowered
  const Redirection *redirections;
  int forall_depth;   // the program's own foralls around this point
  bool is_in_firings; // a forall over firings is around this point

  Lookup siblings, traits; // by stream
  LIST(Helper) helpers;
  Cell *firing;    // of a sender: which one of its call this is; NULL stands for 0
  bool is_in_flow; // the routine is BY_FLOW
  bool is_in_finish;
  bool outlines;   // large helpers become routines
  int setup_count; // of those that run when the program starts
} Lowering;

// ---- storage.c: making places ----

// Makes storage for a value. Unless the home is local, nothing is built. Arrays hold nothing yet.
const Place *place_create(Lowering *lowering, const Type *type, const char *name, Home home);
// The same for a variable of the scope and frame at hand, which may then be cheaper.
const Place *place_create_variable(Lowering *lowering, const Variable *variable, Home home);
// The same for a local value that keeps the sizes that its type says.
const Place *place_create_item(Lowering *lowering, const Type *type);
// Gives a place from place_create() zeros, with the sizes that its type says.
void place_zero(Lowering *lowering, const Place *place);
const Place *place_of_values(Lowering *lowering, const Type *type, Lanes values);
const Place *place_of_constant(Lowering *lowering, const Constant *constant, const char *name);
const Place *place_copy(Lowering *lowering, const Place *place, const Type *type, const char *name);
// The same for what may then be assigned an array of other sizes.
const Place *place_copy_freely(Lowering *lowering, const Place *place, const Type *type,
                               const char *name);
// Whichever of the two suits a local or parameter of `function`.
const Place *place_copy_for(Lowering *lowering, const Place *place, const Function *function,
                            const Variable *variable);
// An array of `rank` dimensions around `element`s, whose sizes the caller fills in.
Holder *holder_create(Lowering *lowering, const Type *element, int rank, const char *name,
                      Home home);
Place *place_of_holder(Lowering *lowering, const Type *type, const Holder *holder);
// Checks `sizes`, and makes the holder's array that large and full of zeros.
Instruction *holder_resize(Lowering *lowering, const Holder *holder, Value *const *sizes);
// The bytes of a plain type, and the length of an array type that is part of one.
int64_t type_bytes(Lowering *lowering, const Type *type);
int32_t type_length(Lowering *lowering, const Type *type);
// Evaluates an array type's sizes. Open ones are 0.
void declared_sizes(Lowering *lowering, const Type *type, Value **sizes);

// ---- shelf.c ----

// What makes the IR arrays of a shelf. All their sizes must be in cells.
typedef struct Joiner {
  const Holder *(*make)(void *self, const Type *element, int rank);
  void *self;
  int most_dimensions;
} Joiner;

Place *shelf_create(Lowering *lowering, const Type *type, const Joiner *joiner);
Value *shelf_size(Lowering *lowering, const Place *shelf, int dimension);
// Checks a subscript, or applies a view's rule to it. Only then may it index the shelf.
Subscript shelf_locate(Lowering *lowering, const Place *shelf, Subscript subscript);
const Place *shelf_index(Lowering *lowering, const Place *shelf, Subscript subscript);
// Gives a whole shelf these sizes. Its elements must then be assigned.
void shelf_resize(Lowering *lowering, const Place *shelf, Value *const *sizes);
void shelf_zero(Lowering *lowering, const Place *shelf);

// ---- place.c: using places ----

const Place *place_member(Lowering *lowering, const Place *place, int member);
// An element, row or lane. With no source in `location`, the index is trusted to be inside.
const Place *place_index(Lowering *lowering, const Place *place, Value *index, Location location);
Value *place_size(Lowering *lowering, const Place *place, int dimension);
Lanes place_read(Lowering *lowering, const Place *place);
void place_write(Lowering *lowering, const Place *place, Lanes values);
void place_reduce(Lowering *lowering, const Place *place, Operator op, Lanes values);
void place_assign(Lowering *lowering, const Place *target, const Place *source);
bool place_is_whole_array(const Place *place);
bool place_equal(const Place *left, const Place *right);

// Builds a fault at the builder's location unless `condition` holds.
void build_check(Lowering *lowering, Value *condition, const char *message);
// Checks that `index` is inside `size`, and returns it marked so.
Value *checked_index(Lowering *lowering, Value *index, Value *size, const char *message);
Value *checked_subscript(Lowering *lowering, Subscript subscript, Value *size);
// Checks that a view is not empty, and brings `index` inside it by the rule of its edge.
Value *viewed_index(Lowering *lowering, Edge edge, Value *index, Value *size);

// ---- expression.c ----

const Place *lower_place(Lowering *lowering, const Expr *expr);
Lanes lower_lanes(Lowering *lowering, const Expr *expr);
Value *lower_scalar(Lowering *lowering, const Expr *expr);

// ---- statement.c ----

// Returns whether the statement may jump, so that what follows must be guarded.
bool lower_statement(Lowering *lowering, const Stmt *statement);
// Lowers one iteration's statement, which may break or continue, and returns `stopped`.
Cell *lower_iteration(Lowering *lowering, const Stmt *body);

// ---- call.c ----

const Place *lower_call(Lowering *lowering, const Expr *call);
// Adds the cells and arrays that a whole variable is made of.
void collect_storage(Arena *arena, const Place *place, CellList *cells, ArrayList *arrays);
// Inlines `function` with these places as its parameters. Returns its result, or NULL for void.
const Place *lower_body(Lowering *lowering, const Function *function, const Place **arguments);

// ---- parallel.c ----

void lower_forall(Lowering *lowering, const Forall *forall);

// ---- tape.c ----

ItemLayout item_layout(Lowering *lowering, const Type *type);
// Room for `count` items: the caller's at `side`, "input" or "output", or local where that is NULL.
const Place *tape_items(Lowering *lowering, const Type *type, int count, const char *side);
// Room in the state for `count` plain items. The routine at hand makes them zeros.
const Place *state_items(Lowering *lowering, const Type *type, int count, const char *name);
// Where the first firing's plain items begin at `side`.
Value *tape_offset(Lowering *lowering, const char *side);
Tape *tape_open(Lowering *lowering, const Place *items, Value *start, int window, int rate);
// Checks that the firing moved all its items. `verb` is "pops" or "pushes".
void tape_close(Lowering *lowering, const Tape *tape, const char *verb);
const Place *tape_peek(Lowering *lowering, Value *index);
const Place *tape_pop(Lowering *lowering);
void tape_push(Lowering *lowering, const Place *item);
Value *tape_remaining(Lowering *lowering);

// ---- startup.c ----

// Builds the routines that start the program, and returns the top-level stream's scope.
Scope *lower_start(Lowering *lowering);
void lower_add(Lowering *lowering, const Stmt *add);

// ---- foreign.c ----

// The arguments of a call of C code, as they are gathered. Each of the next functions adds one, and
// returns what stands for it in the code. ROUTINE_FOREIGN explains the signs.
typedef struct Foreign {
  Lowering *lowering;
  CellList cells;
  ArrayList arrays;
} Foreign;

const char *foreign_cell(Foreign *call, Cell *cell);
const char *foreign_value(Foreign *call, Value *value);
const char *foreign_array(Foreign *call, char sign, Array *array);
const char *foreign_literal(const Foreign *call, const char *text);
__attribute__((format(printf, 2, 3))) void build_foreign(const Foreign *call, const char *format,
                                                         ...);
// The value of a C expression that takes no arguments.
Value *foreign_result(Lowering *lowering, Scalar type, const char *expression);
Value *lower_input_rate(Lowering *lowering);
// The arguments and the result are whole variables.
void build_native_call(Lowering *lowering, const Function *function, const Place **arguments,
                       const Place *result);

// ---- text.c ----

const Place *place_of_text(Lowering *lowering, const char *text);
// Adds a string to a call's arguments, as a `const char *`.
const char *foreign_text(Foreign *call, const Place *string);
void assign_text(Lowering *lowering, const Place *target, const Place *source);
const Place *lower_join(Lowering *lowering, const Expr *join);
void lower_print(Lowering *lowering, const Stmt *statement);

// ---- parcel.c ----

typedef struct Parcel {
  const Place *item;
  bool is_plain;
  const char *bytes;          // that the runtime's form of it takes, in C
  LIST(const Holder *) parts; // none for a scalar, which is a cell
} Parcel;

Parcel parcel_create(Lowering *lowering, const Type *type);
// Adds the parcel to a call's arguments, as the address of an item.
const char *parcel_address(Foreign *call, const Parcel *parcel);
// These finish `call`: it copies the item to or from `address`, and fails if that is NULL.
void parcel_give(Foreign *call, const Parcel *parcel, const char *address);
void parcel_take(Foreign *call, const Parcel *parcel, const char *address);

// ---- enqueue.c ----

// Makes a feedback loop's `enqueued`.
const Place *create_enqueued(Lowering *lowering, const Node *loop);
void begin_enqueuing(Lowering *lowering, Scope *setup);
void lower_enqueue(Lowering *lowering, const Stmt *statement);
// Builds a start routine that puts the items on one of the runtime's channels.
void hand_over_enqueued(Lowering *lowering, const Scope *scope, int channel);

// ---- message.c ----

void lower_send(Lowering *lowering, const Stmt *statement);
// Fills in the module's deliveries.
void lower_handlers(Lowering *lowering);

// ---- undo.c ----

// Builds `firing`, which is of the filter at hand, so that it can be undone.
void guard_firing(Lowering *lowering, const Block *firing);
// Puts back the fields if the filter's last firing ran out of input.
void undo_abandoned_firing(Lowering *lowering);

// ---- lone.c ----

// Makes a filter the one at hand, with no tapes yet.
void enter_filter(Lowering *lowering, Scope *scope, const Function *function);
// Builds one firing on the tapes at hand, and checks that it moved all its items.
void fire_on_tapes(Lowering *lowering, const Function *function);
// Moves into a serial loop over the firings of one call, and returns its index.
Value *enter_firings(Lowering *lowering);
// Fills in the routines of a cluster that is one filter, and not an ordinary one.
void lower_lone_filter(Lowering *lowering, Cluster *cluster);

// ---- circuit.c, circuit_code.c ----

// The first comes before find_clusters(), and the second makes one cluster of each circuit after
// it.
void find_circuits(Lowering *lowering);
void merge_circuits(Lowering *lowering);
void lower_circuit(Lowering *lowering, Cluster *cluster);

// ---- traits.c ----

enum {
  TRAIT_READS = 1, // its input
  TRAIT_PUSHES = 2,
  TRAIT_PRINTS = 4,
  TRAIT_SENDS = 8,
  TRAIT_NATIVE = 16,
  TRAIT_CALLS = 32, // some helper is a routine of its own
  TRAIT_FORALL = 64,
  TRAIT_HUGE = 128 // too large to have its large helpers inlined
};

// What a function does, or all of a filter's code but its setup, with all that they call.
unsigned function_traits(Lowering *lowering, const Function *function);
unsigned stream_traits(Lowering *lowering, const Stream *stream);
// Roughly, the operations in a filter's code, and those that a firing of its work does.
int stream_size(Lowering *lowering, const Stream *stream);
int stream_weight(Lowering *lowering, const Stream *stream);
bool is_large(Lowering *lowering, const Function *function);
bool changes_fields(Lowering *lowering, const Function *function);
bool has_dynamic_rates(const Stream *stream);
// Whether the actor, one in the graph's own list, is for cluster.c to fuse and fire.c to lower. Any
// other must be left as a cluster of one.
bool is_ordinary(Lowering *lowering, const Actor *actor);

// ---- siblings.c ----

void find_siblings(Lowering *lowering);
// A parameter or field whose value is known: a constant, or state that the routine at hand sets.
const Place *place_of_known(Lowering *lowering, const Node *node, const Variable *variable);

// ---- cluster.c ----

void find_clusters(Lowering *lowering);
const char *name_cluster(Lowering *lowering, const Cluster *cluster);
// Whether firing the actor changes a field.
bool has_state(const Actor *actor);

// ---- fire.c ----

// Fills in the routines of a cluster whose rates are static.
void lower_static_cluster(Lowering *lowering, Cluster *cluster);

// ---- lower.c ----

// Whether a run of actors takes and gives plain items, or none.
bool has_plain_items(const Graph *graph, int first, int last);
// Adds a routine to the module, and points the builder at its body.
Routine *begin_routine(Lowering *lowering, RoutineKind kind, const char *name, const char *title);

#endif

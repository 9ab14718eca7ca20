// The checked tree: what the checker makes of the syntax, and all that later phases see.
// Names are resolved, generics are instantiated, and every conversion, broadcast and fused
// multiply-add is explicit. Operands are evaluated left to right.
#ifndef LANG_CHECK_TREE_H
#define LANG_CHECK_TREE_H

#include "lang/base/arena.h"
#include "lang/base/diagnostics.h"
#include "lang/base/number.h"

typedef struct Type Type;
typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Stream Stream;
typedef struct PendingAdd PendingAdd; // private to the checker
typedef struct Entity Entity;         // likewise
typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) StmtList;
typedef LIST(Variable *) VariableList;

enum { MAX_LANES = 4, MAX_RANK = 8, MAX_OPEN_RANK = 3 };

typedef enum TypeKind {
  TYPE_ERROR, // only in a program that has errors
  TYPE_VOID,
  TYPE_NUMBER,
  TYPE_STRING,
  TYPE_ARRAY,
  TYPE_STRUCT
} TypeKind;

// What a read past an array's edge gives. An array with any edge but EDGE_FAULT is a view:
// it is read-only, and is always subscripted down to its elements.
typedef enum Edge { EDGE_FAULT, EDGE_CLAMPED, EDGE_MIRRORED, EDGE_WRAPPED, EDGE_PADDED } Edge;

typedef struct Member {
  const char *name;
  const Type *type;
} Member;

// In memory and in files a value is packed: no padding, and a boolean is one byte.
// A portal is a struct of one int, which an EXPR_PORTAL gave.
// A string is never an element, a member, an item, or a function's parameter or result. Only setup
// code declares or assigns one; any other code just prints it, alone or in an EXPR_JOIN.
struct Type {
  TypeKind kind;
  union {
    struct {
      Scalar scalar;
      int lanes;   // 1 to MAX_LANES
      bool is_bit; // `bit` is an int that anything integer converts to
    } number;
    struct {
      const Type *element; // an array itself for each further dimension
      // An int, or NULL where open. It is evaluated where a variable is declared, and such a
      // variable takes the sizes of whatever is assigned to it. In a struct's member or a stream's
      // type it is fixed, and assigning another size is a fault. Elsewhere it means nothing.
      const Expr *size;
      Edge edge;
    } array;
    struct {
      const char *name;
      LIST(Member) members;
    } structure;
  };
};

typedef enum Storage { STORAGE_LOCAL, STORAGE_PARAMETER, STORAGE_FIELD, STORAGE_STATIC } Storage;

// A function's parameters are locals; those that are arrays or structs are references.
// STORAGE_PARAMETER is for a stream's parameters, including what an anonymous stream captures.
struct Variable {
  const char *name;
  const Type *type;
  Location location;
  Storage storage;
  int slot;        // its index among its function's locals, or the parameters, fields or statics
  Expr *initial;   // a stream parameter's default, in the stream's own scope; or NULL
  bool is_mutated; // a field that work, prework, finish, a handler or their helpers may change
};

typedef enum ExprKind {
  EXPR_NUMBER,
  EXPR_STRING,
  EXPR_VARIABLE,
  EXPR_TARGET,      // the value that the enclosing STMT_ASSIGN's target held before
  EXPR_INDEX,       // operands: an array or a vector, and an int
  EXPR_MEMBER,      // operands: a struct
  EXPR_SIZE,        // operands: an array
  EXPR_OPERATOR,    // lane by lane; all operands have the result's number of lanes
  EXPR_CONDITIONAL, // operands: a scalar boolean, then two of which one is evaluated; also && and
                    // ||
  EXPR_VECTOR,      // operands: a scalar for each lane, or one that is broadcast
  EXPR_ANY,         // operands: booleans of any number of lanes
  EXPR_ALL,
  EXPR_ARRAY,     // operands: the elements or rows of a brace initialiser
  EXPR_VIEW,      // operands: an array, and for EDGE_PADDED an element; the edge is in the type
  EXPR_INCREMENT, // operands: a scalar place
  EXPR_CALL,      // operands: the arguments
  EXPR_JOIN,      // operands: strings and scalars, joined into a string
  EXPR_PEEK,      // operands: an int
  EXPR_POP,
  EXPR_REMAINING,  // an int: the items left on the input; only finish reaches it
  EXPR_INPUT_RATE, // a float: the rate of the program's input, known when the program starts
  EXPR_PORTAL // an int above 0 that differs at each evaluation; only in the setup of a composite or
              // of the statics
} ExprKind;

// A place is a variable, or an index or member of a place. Named lanes (`v.x`) are indices.
struct Expr {
  ExprKind kind;
  const Type *type;
  Location location;
  ExprList operands;
  union {
    Number number; // always a scalar
    const char *string;
    Variable *variable;
    int member;    // its index in the struct
    int dimension; // 0 is the outermost
    struct {
      Operator op;
      bool addend_first; // an OP_FMA whose operands are c, a, b: the order of `c + a * b`
    } operation;
    struct {
      int step; // 1 or -1
      bool gives_old_value;
    } increment;
    struct {
      Function *function;
      bool is_lanewise; // a scalar function, applied to each lane of vector arguments
    } call;
  };
  // Private to the checker: an EXPR_NUMBER whose context may still choose its type.
  struct {
    bool is_flexible;
    double exact; // a float's value, as a double would hold it
  } literal;
};

static inline bool is_operator(const Expr *expr, Operator op) {
  return expr->kind == EXPR_OPERATOR && expr->operation.op == op;
}

typedef enum StmtKind {
  STMT_BLOCK,
  STMT_DECLARE,
  STMT_ASSIGN,
  STMT_REDUCE,
  STMT_EVALUATE,
  STMT_IF,
  STMT_LOOP,
  STMT_FORALL,
  STMT_BREAK,
  STMT_CONTINUE,
  STMT_RETURN,
  STMT_PUSH,
  STMT_PRINT,
  STMT_ASSERT,
  STMT_ADD,
  STMT_SPLIT,
  STMT_JOIN,
  STMT_ENQUEUE,
  STMT_SEND
} StmtKind;

// The keyword of a STMT_ADD. A feedbackloop has only the last two, in either order, and other
// composites only the first. The checker appends an Identity for one that is not written.
typedef enum Part { PART_ADD, PART_BODY, PART_LOOP } Part;

// A place in a filter's code that sends a message. Its expressions are ints that are evaluated
// once, after the filter's setup, as rates are.
typedef struct Send {
  Location location;
  int index; // in Stream.sends
  Expr *portal;
  const Function *handler; // every receiver of the portal is a filter that has this handler
  Expr *earliest, *latest; // the latency; both are NULL where any will do
} Send;

// Something declared outside a forall that its iterations reduce into, named in the forall's scope.
typedef struct Reduction {
  Expr *place; // a variable or a chain of members: a number, or an array whose elements are reduced
  Operator op; // OP_ADD, OP_MULTIPLY, OP_AND, OP_OR, OP_XOR, OP_MIN or OP_MAX
  // For an array: bit k is set when iterations that differ in index k never share an element.
  unsigned private_indices;
} Reduction;

// A forall gives the result of running its iterations in index order, with one exception: a float
// or double *number* that an outermost running forall reduces into. Each iteration's contribution
// is what the body leaves in the number when it starts as number_identity(). The contributions
// form lines: the runs of the last index, or with one index, blocks of REDUCTION_BLOCK. Position p
// of a line belongs to strand p % REDUCTION_STRANDS. A strand folds its contributions in order,
// from the identity; a line folds all its strands in order, from the identity; and the number folds
// the lines in order. To fold is `total = op(total, next)`. An empty forall changes nothing.
enum { REDUCTION_STRANDS = 16, REDUCTION_BLOCK = 1024 };

typedef struct Forall {
  VariableList indices; // ints, outermost first, read-only
  ExprList extents;     // an int for each index, evaluated once; below 1, nothing runs
  Stmt *body;           // STMT_CONTINUE ends one iteration
  LIST(Reduction) reductions;
} Forall;

struct Stmt {
  StmtKind kind;
  Location location;
  Part part; // of a STMT_ADD
  union {
    StmtList block;
    struct {
      Variable *variable;
      Expr *value; // NULL for zeros
    } declare;
    // The target's subscripts are evaluated, then the value, which has the target's type.
    // STMT_REDUCE stores `op(target, value)`. It stands for each reduction inside a forall.
    struct {
      Expr *target, *value;
      Operator op;
    } assign;
    // STMT_EVALUATE, STMT_PUSH, STMT_ENQUEUE, and STMT_RETURN, where it may be NULL. The back
    // edge's type may be unknown to the checker, so the graph builder casts an enqueued number to
    // that number or complex type, and rejects any other mismatch.
    Expr *value;
    struct {
      Expr *condition;
      Stmt *then, *otherwise; // `otherwise` may be NULL
    } branch;
    struct {
      Stmt *start, *step; // either may be NULL
      Expr *condition;    // NULL for always
      Stmt *body;
      bool tests_last; // do ... while
    } loop;
    Forall forall;
    struct {
      Expr *value; // a scalar, a string, or NULL
      bool ends_line;
    } print;
    struct {
      Expr *condition;
      const char *message;
    } assertion;
    PendingAdd *add; // resolved by check_add() once the type that flows into it is known
    struct {
      bool is_duplicate;
      ExprList weights; // none, one for all branches, or one for each
    } fan;
    // Only work, prework, finish and their helpers send.
    struct {
      const Send *send;
      ExprList arguments; // one for each parameter of the handler, copied
    } message;
  };
};

// One instance of a function: there is one for each set of generic types and of edges among its
// array arguments. A filter's helpers belong to one Stream, and may use its fields and tapes.
struct Function {
  const char *name;
  Location location;
  const Type *result;
  VariableList parameters;
  int local_count; // including the parameters, which come first
  Stmt *body;
  bool is_recursive;
  // The C function called `name`; `body` is empty. It takes scalars, and pointers to the packed
  // elements of arrays of scalars, which it may write. It gives a scalar or nothing. No forall
  // calls one.
  bool is_native;
};

typedef struct Work {
  Function *function;      // NULL where the filter has no such block
  Expr *peek, *pop, *push; // ints, evaluated after the filter's setup; NULL where not written
  // `*` or a range. That rate's expression is then NULL.
  bool peek_is_dynamic, pop_is_dynamic, push_is_dynamic;
} Work;

typedef enum StreamKind {
  STREAM_FILTER,
  STREAM_PIPELINE,
  STREAM_SPLITJOIN,
  STREAM_FEEDBACKLOOP
} StreamKind;

// FileReader and FileWriter are filters that push or pop 1, whose work is empty and must not be
// run. Their last parameter is the path. The file is headerless if the `add` is in a .str file.
typedef enum FileRole { FILE_NONE, FILE_READER, FILE_WRITER } FileRole;

// What follows `on`.
typedef enum Device { DEVICE_ANY, DEVICE_CPU, DEVICE_GPU } Device;

static inline const char *device_name(Device device) {
  return device == DEVICE_GPU ? "gpu" : "cpu";
}

// A stream's declaration that says `implements` or `approximates`.
typedef struct Variant {
  const char *name;
  Location location;
  bool approximates;
  Device device;
  Entity *entity, *interface;
} Variant;

typedef LIST(const Variant *) VariantList;

// One instance of a stream's declaration: there is one for each set of generic types.
struct Stream {
  StreamKind kind;
  const char *name;
  Location location;
  const Type *input, *output; // NULL where a composite takes them from its children
  VariableList parameters;
  VariableList fields; // random() and iter() keep their state in hidden ones
  // A composite's body. For a filter: a STMT_DECLARE for each field, then its init block.
  Function *setup;
  Work work, prework;
  Work finish;                     // it has only a push rate, and may peek and pop what remains
  LIST(const Function *) handlers; // they use no tapes and send nothing
  LIST(const Send *) sends;
  FileRole file;
  const Variant *variant; // what it is, or NULL
  VariantList variants;   // those that it has
};

// A STMT_ADD, resolved.
typedef struct Addition {
  const Stream *stream;
  ExprList arguments; // one for each parameter, in the adder's scope; NULL takes the default
  ExprList portals;   // ints, in the adder's scope: the portals that this filter receives from
} Addition;

#endif

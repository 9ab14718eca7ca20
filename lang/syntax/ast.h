// The syntax tree: a source file as it was written, before any name is looked up.
#ifndef LANG_SYNTAX_AST_H
#define LANG_SYNTAX_AST_H

#include "lang/base/diagnostics.h"
#include "lang/base/number.h"

typedef struct AstType AstType;
typedef struct AstExpr AstExpr;
typedef struct AstStmt AstStmt;
typedef struct AstStream AstStream;
typedef struct AstDeclaration AstDeclaration;

typedef struct Name {
  const char *text; // NULL where an optional name is missing
  Location location;
} Name;

typedef LIST(Name) NameList;
typedef LIST(AstType *) AstTypeList;
typedef LIST(AstExpr *) AstExprList;
typedef LIST(AstStmt *) AstStmtList;
typedef LIST(AstDeclaration *) AstDeclarationList;

// ---- Types ----

typedef enum AstTypeKind {
  AST_VOID,
  AST_AUTO,
  AST_BIT,
  AST_NUMBER,
  AST_COMPLEX,
  AST_PORTAL,
  AST_NAMED,   // a struct, a generic type or String
  AST_DERIVED, // scalar<T>, floats<T>, vector3<T> and the like
  AST_ARRAY
} AstTypeKind;

struct AstType {
  AstTypeKind kind;
  Location location;
  int depth; // of the expressions in it
  union {
    struct {
      Scalar scalar;
      int lanes;
    } number;
    const char *name; // AST_NAMED and AST_PORTAL
    struct {
      const char *function;
      AstType *argument;
    } derived;
    struct {
      AstType *element;  // never an AST_ARRAY
      AstExprList sizes; // outermost first; NULL where open
    } array;
  };
};

// ---- Expressions ----

typedef enum AstExprKind {
  AST_INTEGER,
  AST_REAL,
  AST_IMAGINARY,
  AST_BOOLEAN,
  AST_STRING,
  AST_NAME,
  AST_TYPE_CONSTANT, // lanes<T>: a call without parentheses
  AST_UNARY,
  AST_INCREMENT,
  AST_BINARY,
  AST_LOGICAL, // && is OP_AND and || is OP_OR
  AST_CONDITIONAL,
  AST_CAST,
  AST_CONSTRUCTOR,
  AST_CALL,   // also push, pop and peek
  AST_METHOD, // a portal's message, or a function of a helper block
  AST_INDEX,
  AST_MEMBER,
  AST_BRACES,
  AST_DYNAMIC_RATE // its list holds a range's entries, or nothing for `*`
} AstExprKind;

typedef struct AstArgument {
  Name name;
  AstExpr *value;
} AstArgument;

typedef LIST(AstArgument) AstArgumentList;

// `name<types>(arguments)`: a function's call, or the stream in an `add`.
typedef struct AstCall {
  Name name;
  AstTypeList types;
  AstArgumentList arguments;
} AstCall;

typedef struct AstReal {
  double exact;
  float single;    // rounded from the digits, not from `exact`
  bool has_suffix; // `f`
} AstReal;

typedef struct AstOperator {
  Operator op;
  const char *spelling;
  Location location;
} AstOperator;

struct AstExpr {
  AstExprKind kind;
  Location location;
  int depth; // of the tree below it
  bool is_parenthesised;
  union {
    uint64_t integer;
    AstReal real;
    bool boolean;
    const char *string;
    const char *name;
    struct {
      char symbol; // one of + - ! ~
      AstExpr *operand;
    } unary;
    struct {
      AstExpr *target;
      int step;
      bool is_postfix;
    } increment;
    struct {
      AstOperator operation;
      AstExpr *left, *right;
    } binary;
    struct {
      AstExpr *condition, *then, *otherwise;
    } conditional;
    struct {
      AstType *type;
      AstExpr *operand;
    } cast;
    struct {
      AstType *type;
      AstExprList lanes;
    } constructor;
    AstCall call;
    struct {
      AstExpr *object;
      AstCall call;
    } method;
    struct {
      AstExpr *object, *subscript;
    } index;
    struct {
      AstExpr *object;
      Name name;
    } member;
    AstExprList list;
  };
};

// ---- Statements ----

// A variable or a parameter. Variables that are declared together share one type.
typedef struct AstVariable {
  AstType *type;
  Name name;
  AstExpr *value; // or NULL
} AstVariable;

typedef LIST(AstVariable) AstVariableList;

// `y, x : extent` in a forall's header.
typedef struct AstRange {
  NameList indices;
  AstExpr *extent;
} AstRange;

typedef LIST(AstRange) AstRangeList;

// What follows `add`, `body` or `loop`.
typedef struct AstChild {
  AstStream *anonymous; // NULL for a named stream
  AstCall call;
  NameList portals; // after `to`
  Name device;      // after `on`
} AstChild;

typedef enum AstStmtKind {
  AST_BLOCK,
  AST_DECLARE,
  AST_ASSIGN,
  AST_EVALUATE,
  AST_IF,
  AST_LOOP,
  AST_FORALL,
  AST_BREAK,
  AST_CONTINUE,
  AST_RETURN,
  AST_ADD,
  AST_BODY,
  AST_BACK_EDGE, // `loop`
  AST_SPLIT,
  AST_JOIN,
  AST_ENQUEUE,
  AST_SEND // a message with a latency
} AstStmtKind;

struct AstStmt {
  AstStmtKind kind;
  Location location;
  union {
    AstStmtList block;
    AstVariableList variables;
    struct {
      AstExpr *target, *value;
      bool is_compound;
      AstOperator operation;
    } assign;
    AstExpr *value; // AST_EVALUATE, AST_ENQUEUE, and AST_RETURN, where it may be NULL
    struct {
      AstExpr *condition;
      AstStmt *then, *otherwise; // `otherwise` may be NULL
    } branch;
    struct {
      AstStmt *start, *step, *body; // all but the body may be NULL
      AstExpr *condition;
      bool tests_last;
    } loop;
    struct {
      AstRangeList ranges;
      AstStmt *body;
    } forall;
    AstChild child;
    struct {
      bool is_duplicate;
      AstExprList weights;
    } fan;
    struct {
      AstExpr *message, *earliest, *latest; // a bound that is missing is NULL
      bool is_any_latency;
    } send;
  };
};

// ---- Declarations ----

typedef struct AstRates {
  AstExpr *peek, *pop, *push; // NULL where not written
} AstRates;

// Also the blocks of a filter, which have no result and are named by their keyword.
typedef struct AstFunction {
  AstType *result;
  Name name;
  NameList generics;
  AstVariableList parameters;
  AstRates rates;
  AstStmt *body; // NULL in a native block

} AstFunction;

typedef enum AstStreamKind {
  AST_FILTER,
  AST_PIPELINE,
  AST_SPLITJOIN,
  AST_FEEDBACKLOOP
} AstStreamKind;

typedef struct AstVariant {
  Name interface; // the stream that this one implements or approximates
  bool approximates;
  Name device;
} AstVariant;

struct AstStream {
  AstStreamKind kind;
  Location keyword;
  AstType *input, *output; // NULL where not written
  Name name;
  NameList generics;
  AstVariableList parameters;
  AstVariant variant;
  AstDeclarationList members; // of a filter
  AstStmt *body;              // of a composite
};

typedef enum AstDeclarationKind {
  AST_IMPORT_FILE,
  AST_IMPORT_LIBRARY,
  AST_STRUCT,
  AST_STATIC,
  AST_HELPER_BLOCK,
  AST_NATIVE_BLOCK,
  AST_STREAM,
  AST_FUNCTION, // this and the rest are members
  AST_FIELDS,
  AST_INIT,
  AST_WORK,
  AST_PREWORK,
  AST_FINISH,
  AST_HANDLER
} AstDeclarationKind;

struct AstDeclaration {
  AstDeclarationKind kind;
  Name name; // what it declares or imports, or else its keyword
  union {
    AstVariableList variables;  // AST_STRUCT and AST_FIELDS
    AstDeclarationList members; // AST_STATIC and the two kinds of block
    AstStream *stream;
    AstFunction *function; // every member but AST_FIELDS
  };
  NameList callees; // of a function or a top-level declaration: each `f` or `H.f` that it calls
};

#endif

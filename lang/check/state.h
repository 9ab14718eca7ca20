// What the checker knows while it works. Only lang/check includes this.
//
// A declaration is an Entity. Using a function or a stream makes an instance of it, whose header is
// resolved at once and whose body is checked later, so that checking never recurses along calls.
#ifndef LANG_CHECK_STATE_H
#define LANG_CHECK_STATE_H

#include "lang/base/lookup.h"
#include "lang/check/check.h"
#include "lang/check/types.h"
#include "lang/syntax/ast.h"

typedef struct Namespace Namespace;
typedef struct Routine Routine;
typedef struct StreamInstance StreamInstance;
typedef LIST(const Type *) TypeList;
typedef LIST(Routine *) RoutineList;

// A LIST, whose entities can be found by name.
typedef struct EntityList {
  Entity **items;
  int count, capacity;
  Lookup by_name;
} EntityList;

// The command line's files share one of these, the prelude and the math have one, and so has each
// import.
struct Namespace {
  EntityList entities;
  LIST(Namespace *) imports;
  LIST(const Namespace *) visible; // itself, all that it imports, then the library
  bool is_library;
};

typedef struct Module {
  const Source *source;
  const char *real_path;
  AstDeclarationList declarations;
  Namespace *names;
  bool is_visited; // its imports are loaded, or being loaded
} Module;

// Names of different kinds do not clash.
typedef enum EntityKind {
  ENTITY_STRUCT,
  ENTITY_STATIC,
  ENTITY_FUNCTION,
  ENTITY_HANDLER,
  ENTITY_STREAM
} EntityKind;

struct Entity {
  EntityKind kind;
  Name name;
  const AstDeclaration *declaration;
  const Namespace *names; // where its own text looks names up
  Entity *namesake;       // the next in its list, of another kind
  union {
    struct {
      const Type *type; // NULL until first used
      bool is_being_resolved;
    } structure;
    Variable *variable; // NULL until its declaration is reached
    struct {
      StreamInstance *filter; // NULL at the top level
      const char *block;      // of a helper or native block's function, whose name is `block.name`
      RoutineList instances;
      bool draws_random; // a top-level one that does has an instance for each filter
    } function;
    LIST(StreamInstance *) streams;
  };
  const Variant *variant; // as in Stream
  VariantList variants;
};

// A variable or a generic type in scope. Scopes share their tails, so keeping one costs nothing.
typedef struct Symbol {
  const char *name;
  Variable *variable; // NULL for a type
  const Type *type;
  bool is_forall_index;
  const StreamInstance *owner; // any other stream that uses it captures it
  const struct Symbol *outer;
  const struct SymbolTree *tree; // it and all that it does not hide, by name
} Symbol;

typedef enum Role {
  ROLE_HEADER, // a rate, a parameter's default, or a size in a header or a struct
  ROLE_STATIC,
  ROLE_FUNCTION, // at the top level
  ROLE_COMPOSITE,
  ROLE_INIT, // also the fields' initial values
  ROLE_WORK, // also prework and finish
  ROLE_HELPER,
  ROLE_HANDLER
} Role;

// Where in the program checking stands.
typedef struct Context {
  Checker *checker;
  Arena *arena;
  Diagnostics *diagnostics;
  const Namespace *names;
  const Symbol *scope;
  Role role;
  Routine *routine;
  StreamInstance *stream; // or NULL
  int loop_depth;
  int forall_depth;
  int type_constants; // how many times lanes<T> or white<T> was used
} Context;

typedef struct Call {
  Routine *callee;
  const Expr *expr;
  const char **read_only; // for each argument, why it may not be changed; or NULL
} Call;

// What only some of a filter's blocks may do, whether directly or through helpers.
typedef enum Effect { EFFECT_TAPE = 1, EFFECT_SEND = 2, EFFECT_REMAINING = 4 } Effect;

// A use of a field that must not change once init has run.
typedef struct SettledField {
  const Expr *use;
  const char *user; // "a rate", "a latency", ...
} SettledField;

// A Function, with what it does besides computing its result. Expressions in a header count as a
// routine with no body.
struct Routine {
  Function function;
  Role role;
  const Entity *entity; // NULL unless it can be called
  StreamInstance *stream;
  Work *work; // for ROLE_WORK
  TypeList types;
  Location first_call; // where it is generic or takes a view
  bool is_checked, has_errors, is_proved;

  LIST(Call) calls;
  bool *writes_parameter;
  VariableList written_fields;
  LIST(SettledField) settled_fields;
  unsigned effects;
  Variable *random_state; // of setup code outside a filter; NULL until random() is used
  int mark;               // of the last walk over the calls that reached it
};

typedef struct Capture {
  const Variable *original;
  Variable *parameter;
} Capture;

struct StreamInstance {
  Stream stream;
  const AstStream *ast;
  const Namespace *names;
  const Symbol *scope; // its generic types and parameters, and its fields so far
  TypeList types;      // as the first `add` gave them
  Location first_add;  // where it is generic
  const StreamInstance *first_adder;
  bool is_checked, has_errors;

  StreamInstance *enclosing; // of an anonymous stream
  Addition addition;         // of an anonymous stream; it grows with each capture
  LIST(Capture) captures;

  bool has_part[PART_LOOP + 1]; // of a composite

  EntityList helpers; // and handlers
  Routine *random;    // NULL until random() is used
  Variable *firings;  // NULL until iter() is used
};

typedef struct PortalType {
  Entity *receiver;
  const Type *type;
} PortalType;

struct Checker {
  Arena *arena;
  Diagnostics *diagnostics;
  LIST(Module *) modules; // each after those that it imports
  Module *main;
  SourceList *consulted;    // or NULL
  const Namespace *library; // what needs no import
  VariableList statics;
  Routine *static_setup;
  LIST(PortalType) portals;

  RoutineList routines;
  LIST(StreamInstance *) streams;
  int finished_routines, finished_streams;
  int last_mark;
};

#endif

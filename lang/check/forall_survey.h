// Surveys a function as if its calls were inlined: finds its foralls, and each read and write in
// them, with subscripts as polynomials. It reports what a forall may not do, and subscripts that
// are certainly out of range.
#ifndef LANG_CHECK_FORALL_SURVEY_H
#define LANG_CHECK_FORALL_SURVEY_H

#include "lang/check/forall_memory.h"
#include "lang/check/forall_update.h"

typedef struct Binding {
  const Variable *variable;
  Place place;
} Binding;

typedef LIST(Binding) BindingList;

// The surveyed function, or one inlined call.
struct Frame {
  Function *function;
  Expr *call; // NULL for the surveyed function, as is `caller`
  Frame *caller;
  BindingList bindings; // parameters first
  bool has_aliases;     // here or in a caller, a parameter may be another one, or a field
};

typedef enum AccessKind {
  ACCESS_READ,
  ACCESS_SIZE, // reads only an array's sizes
  ACCESS_WRITE,
  ACCESS_OWN_READ // the second `v` of `v = v + e`, for which the write stands
} AccessKind;

typedef struct Access {
  AccessKind kind;
  Place place;
  const Expr *expr;
  Frame *frame;
  const Fact *facts;
  Stmt *assignment; // for a write that is a statement
  Update update;
} Access;

typedef LIST(Access *) AccessList;

typedef struct SurveyedForall {
  Stmt *statement;
  Frame *frame;
  int level; // the number of foralls around its body
  LIST(Unknown *) indices;
  AccessList accesses; // to what is declared outside it
} SurveyedForall;

typedef LIST(SurveyedForall *) SurveyedForallList;

// Inner foralls come before those around them. Foralls of called functions are included.
SurveyedForallList survey_function(Arena *arena, Diagnostics *diagnostics, Function *function);

// Where to report something at `location` in `frame`: there, or at the program's call into the
// standard library.
Location frame_visible_location(const Frame *frame, Location location);
// Adds a note for each of the program's calls that lead to `frame`.
void frame_report_calls(Diagnostics *diagnostics, const Frame *frame);

#endif

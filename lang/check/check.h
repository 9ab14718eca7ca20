// The front end: source files in, checked tree out. Generic streams are checked when the graph
// builder first needs them, because the types that reach them depend on the graph's shape.
#ifndef LANG_CHECK_CHECK_H
#define LANG_CHECK_CHECK_H

#include "lang/check/tree.h"
#include "lang/syntax/ast.h"

typedef struct Checker Checker;

typedef LIST(Source) SourceList;

typedef struct SourcePaths {
  LIST(const char *) files;   // the last is the main file
  LIST(const char *) include; // where else imports are looked for
  const char *library;        // the standard library's folder
  // Optional: text that is in no file, already parsed. It follows `files`, as the main one.
  const Source *given;
  AstDeclarationList given_declarations;
  // Optional: gets each file that is read, and with a NULL text each that is looked for in vain.
  SourceList *consulted;
} SourcePaths;

// Reads and parses the files, their imports and the prelude, and checks all that is not generic.
// Returns NULL after reporting errors.
Checker *check_program(Arena *arena, Diagnostics *diagnostics, const SourcePaths *paths);

// The top-level stream: `name`, which may be `Name<type>`, or the language's default if NULL.
// Returns NULL after reporting errors.
const Stream *check_top(Checker *checker, const char *name);

// Resolves a STMT_ADD that items of type `input` flow into; `input` is NULL where that is not
// known. Sizes in `input` must be literals. Returns NULL after reporting errors.
const Addition *check_add(Checker *checker, const Stmt *add, const Type *input);

// What follows the statement's `on`.
Device check_add_device(const Stmt *add);

// The same addition of one of its stream's variants. Returns NULL after reporting errors.
const Addition *check_variant(Checker *checker, const Stmt *add, const Addition *plain,
                              const Variant *variant);

// The static variables, and a function that declares and initialises them in order.
VariableList check_statics(const Checker *checker);
const Function *check_static_setup(const Checker *checker);

#endif

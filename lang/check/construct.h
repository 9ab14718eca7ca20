// Makes nodes of the checked tree from parts that already have the right types.
#ifndef LANG_CHECK_CONSTRUCT_H
#define LANG_CHECK_CONSTRUCT_H

#include "lang/check/state.h"

// Stands for an expression whose error is reported. Whatever is given one says nothing more.
Expr *poison(Context *context);
// Reports an error, and returns poison.
__attribute__((format(printf, 3, 4))) Expr *fail(Context *context, Location location,
                                                 const char *format, ...);
// Whether it lies in a .str file.
bool is_streamit(Location location);
bool is_poison(const Expr *expr);
bool any_poison(ExprList list);

// The operands of a node: OPERANDS(context, left, right).
#define OPERANDS(context, ...)                                                                     \
  copy_operands(context, (Expr *[]){__VA_ARGS__}, sizeof((Expr *[]){__VA_ARGS__}) / sizeof(Expr *))
ExprList copy_operands(Context *context, Expr *const *operands, int count);

Expr *make_expr(Context *context, ExprKind kind, const Type *type, Location location,
                ExprList operands);
Expr *make_leaf(Context *context, ExprKind kind, const Type *type, Location location);
Expr *make_number(Context *context, Scalar scalar, Number number, Location location);
Expr *make_integer(Context *context, Scalar scalar, int64_t value, Location location);
Expr *make_string(Context *context, const char *text, Location location);
Expr *make_reference(Context *context, Variable *variable, Location location);
Expr *make_member(Context *context, Expr *object, int member, Location location);
Expr *make_size(Context *context, Expr *array, int dimension, Location location);
Expr *broadcast(Context *context, Expr *scalar, int lanes);

// An operator other than a conversion, on operands of one type. It folds constants.
Expr *make_operator(Context *context, Operator op, Location location, ExprList operands);
// OP_CAST, OP_SATURATE or OP_BITS. It folds constants, and leaves a value of type `to` as it is.
Expr *make_conversion(Context *context, Operator op, Expr *value, Scalar to);

Stmt *make_stmt(Context *context, Stmt stmt);
Stmt *make_assignment(Context *context, Expr *target, Expr *value);
Stmt *make_declaration(Context *context, Variable *variable, Expr *value);
// Makes it the first statement of the function.
void prepend(Context *context, const Function *function, Stmt *stmt);

// Adds a variable to the current function's locals, the stream's parameters or fields, or the
// statics. No name refers to it yet.
Variable *make_variable(Context *context, Storage storage, Name name, const Type *type);

// Adds a routine with an empty body and no result, and returns a context for its code.
Context start_routine(Checker *checker, Role role, Name name, const Namespace *names,
                      StreamInstance *stream);
// A context for the code of a routine that exists. Its scope is empty.
Context routine_context(Checker *checker, Routine *routine, const Namespace *names);

#endif

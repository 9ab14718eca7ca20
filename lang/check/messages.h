// Portals, the filters that receive from them, and the messages sent through them.
#ifndef LANG_CHECK_MESSAGES_H
#define LANG_CHECK_MESSAGES_H

#include "lang/check/state.h"

// The type `portal<R>`, or the error type after reporting errors.
const Type *resolve_portal(Context *context, const AstType *ast);
// The filter whose handlers a portal of this type reaches. NULL for any other type.
Entity *portal_receiver(const Checker *checker, const Type *type);

// Makes a variable, which a composite has just declared, a portal of its own.
Stmt *open_portal(Context *context, Variable *portal);

// Checks the portals after `to` in an `add` of `stream`, which is NULL for an anonymous one.
ExprList check_portals(Context *context, NameList portals, const Entity *stream);

// Checks `portal.handler(arguments)`, with the latency of an AST_SEND, or with none if `latency` is
// NULL. Returns NULL after reporting errors.
Stmt *check_send(Context *context, const AstExpr *message, const AstStmt *latency);

#endif

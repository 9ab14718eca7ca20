// The `add` statement. This module also implements check_add().
#ifndef LANG_CHECK_ADDITIONS_H
#define LANG_CHECK_ADDITIONS_H

#include "lang/check/state.h"

// Checks as much as does not depend on the type that flows in. Returns NULL after errors.
Stmt *check_add_statement(Context *context, const AstStmt *ast);

// Returns NULL after reporting that there is no such stream.
Entity *find_stream(Context *context, Name name);

// Adds an Identity as the body or the loop of a feedbackloop that has written none.
void add_omitted_parts(Context *context, StmtList *out);

#endif

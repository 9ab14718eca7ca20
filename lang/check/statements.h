// Checks statements.
#ifndef LANG_CHECK_STATEMENTS_H
#define LANG_CHECK_STATEMENTS_H

#include "lang/check/state.h"

// Adds what a block's statements become to `out`. Its variables then leave scope.
void check_block(Context *context, const AstStmt *block, StmtList *out);

#endif

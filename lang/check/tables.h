// init_array_1D_float and init_array_1D_int: arrays whose elements come from a text file, which is
// read at compile time.
#ifndef LANG_CHECK_TABLES_H
#define LANG_CHECK_TABLES_H

#include "lang/check/state.h"

// The first `count` numbers in the file that `path` names, as an array of `scalar`.
Expr *read_table(Context *context, const Expr *path, Expr *count, Scalar scalar, Location location);

#endif

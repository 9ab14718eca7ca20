// Calls of C functions that `native` blocks declare.
#ifndef LANG_EVAL_NATIVE_H
#define LANG_EVAL_NATIVE_H

#include "lang/eval/machine.h"

// Finds the function among the libraries that this process has loaded, and calls it with the
// arguments in `locals`, which it releases. One that is missing or takes too many is a fault.
Value native_call(Machine *machine, const Expr *call, Slot *locals);

#endif

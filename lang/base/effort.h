// The limits on the work of checking a program and building its graph are written as EFFORT(limit).
// A fuzzer's build divides them, so that a program that reaches one still takes only a moment.
#ifndef LANG_BASE_EFFORT_H
#define LANG_BASE_EFFORT_H

#ifndef EFFORT_DIVISOR
#define EFFORT_DIVISOR 1
#endif

#define EFFORT(limit) ((limit) / EFFORT_DIVISOR)

#endif

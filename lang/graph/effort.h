// The limits on the work of building a graph are written as EFFORT(limit). A fuzzer's build divides
// them, so that a program that reaches one still takes only a moment.
#ifndef LANG_GRAPH_EFFORT_H
#define LANG_GRAPH_EFFORT_H

#ifndef EFFORT_DIVISOR
#define EFFORT_DIVISOR 1
#endif

#define EFFORT(limit) ((limit) / EFFORT_DIVISOR)

#endif

// The report as a graph for Graphviz.
#ifndef RT_EXPLAIN_DOT_H
#define RT_EXPLAIN_DOT_H

#include "rt/explain/answer.h"

void hs_write_dot(FILE *out, const hs_answer *answer);

#endif

// The report as one page that needs no network. Its script only shows answers that are in it: one
// for each size and each set of devices.
#ifndef RT_EXPLAIN_HTML_H
#define RT_EXPLAIN_HTML_H

#include "rt/explain/answer.h"

// False if memory ran out.
bool hs_write_html(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured);

#endif

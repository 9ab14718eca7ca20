// The report as text. The terminal interface shows the same pieces.
#ifndef RT_EXPLAIN_TEXT_H
#define RT_EXPLAIN_TEXT_H

#include "rt/explain/answer.h"

// `measured` is the seconds that a lap really took, or 0.
void hs_write_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured);

void hs_write_stream_text(FILE *out, const hs_answer *answer, int stream);
void hs_write_part_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder, int part);
// The links, the devices, other sizes and the remarks.
void hs_write_machine_text(FILE *out, const hs_answer *answer, const hs_ladder *ladder);

// Where a filter runs: "2 cpu 40%, cl0 60%".
hs_phrase hs_where_phrase(const hs_answer *answer, int stream);
hs_phrase hs_measured_phrase(const hs_answer *answer, double measured);

#endif

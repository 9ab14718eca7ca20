// The report as JSON, whose keys docs/explain.md lists.
#ifndef RT_EXPLAIN_JSON_H
#define RT_EXPLAIN_JSON_H

#include "rt/explain/answer.h"

// These return false if memory ran out.
bool hs_write_json(FILE *out, const hs_answer *answer, const hs_ladder *ladder, double measured);
// Only the keys that change with the query, as one object.
bool hs_write_case_json(FILE *out, const hs_answer *answer, const hs_ladder *ladder);

// For each stream, the keys that change with the size alone.
void hs_write_placings_json(FILE *out, const hs_answer *answer);

// It is also safe inside an HTML script element. NULL gives null.
void hs_write_json_string(FILE *out, const char *text);

#endif

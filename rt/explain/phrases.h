// Quantities and names as people read them.
#ifndef RT_EXPLAIN_PHRASES_H
#define RT_EXPLAIN_PHRASES_H

#include "rt/io/format.h"
#include "rt/outline.h"

// A value, so `hs_time_phrase(t).text` lasts to the end of its expression.
typedef struct hs_phrase {
  char text[640];
} hs_phrase;

// What does not fit is cut off.
__attribute__((format(printf, 1, 2))) hs_phrase hs_say(const char *format, ...);
__attribute__((format(printf, 2, 3))) void hs_say_more(hs_phrase *phrase, const char *format, ...);

hs_phrase hs_time_phrase(double seconds); // "1.25 ms"
hs_phrase hs_bytes_phrase(double bytes);  // "6.22 MB"
hs_phrase hs_count_phrase(double count);  // "6,250" or "41.2 million"
hs_phrase hs_size_phrase(hs_dimensions size);
hs_phrase hs_line_phrase(hs_line line); // "edges.hs:31", without the folder
hs_phrase hs_rates_phrase(const hs_portrait *filter);

// Whole percentages that sum to 100.
void hs_round_shares(const double shares[HS_MAX_DEVICES], int percentages[HS_MAX_DEVICES]);
hs_phrase hs_shares_phrase(const double shares[HS_MAX_DEVICES]); // "cpu 40%, cl0 60%"

const char *hs_access_name(hs_access access);
const char *hs_pattern_name(hs_pattern pattern);
const char *hs_stream_kind_name(hs_stream_kind kind);

// The length of the UTF-8 character at `text`, or 0 if the bytes there are none.
int hs_character_length(const char *text);

#endif

#include "rt/explain/phrases.h"

#include "rt/plan/machine.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

hs_phrase hs_say(const char *format, ...) {
  hs_phrase phrase;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
  va_end(arguments);
  return phrase;
}

void hs_say_more(hs_phrase *phrase, const char *format, ...) {
  size_t length = strlen(phrase->text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(phrase->text + length, sizeof phrase->text - length, format, arguments);
  va_end(arguments);
}

// Three digits, in the largest unit that leaves a whole part. Each unit is 1000 of the last.
static hs_phrase in_units(double amount, const char *const *units) {
  for (; amount >= 999.5 && units[1]; units++)
    amount /= 1000;
  return hs_say("%.*f %s",
                amount >= 99.95 || amount == 0 ? 0
                : amount >= 9.995              ? 1
                                               : 2,
                amount, *units);
}

hs_phrase hs_time_phrase(double seconds) {
  return in_units(1e6 * seconds, (const char *[]){"us", "ms", "s", NULL});
}

hs_phrase hs_bytes_phrase(double bytes) {
  return bytes < 999.5 ? hs_say("%.0f B", bytes)
                       : in_units(bytes / 1000, (const char *[]){"KB", "MB", "GB", "TB", NULL});
}

hs_phrase hs_count_phrase(double count) {
  if (count >= 999999.5)
    return in_units(count / 1e6, (const char *[]){"million", "billion", NULL});
  long whole = lround(count);
  return whole >= 1000 ? hs_say("%ld,%03ld", whole / 1000, whole % 1000) : hs_say("%.3g", count);
}

hs_phrase hs_size_phrase(hs_dimensions size) {
  hs_phrase phrase = {0};
  for (int i = 0; i < size.count; i++)
    hs_say_more(&phrase, "%s%d", i ? "x" : "", size.sizes[i]);
  return phrase;
}

hs_phrase hs_line_phrase(hs_line line) {
  const char *slash = line.file ? strrchr(line.file, '/') : NULL;
  return line.file ? hs_say("%s:%d", slash ? slash + 1 : line.file, line.number) : (hs_phrase){0};
}

hs_phrase hs_rates_phrase(const hs_portrait *filter) {
  static const char *const names[] = {"peek", "pop", "push"};
  int rates[] = {filter->peek > filter->pop ? filter->peek : 0, filter->pop, filter->push};
  hs_phrase phrase = {0};
  for (int i = 0; i < 3; i++)
    if (rates[i])
      hs_say_more(&phrase, "%s%s %s", *phrase.text ? " " : "", names[i],
                  rates[i] == HS_DYNAMIC_RATE ? "*" : hs_say("%d", rates[i]).text);
  return phrase;
}

void hs_round_shares(const double shares[HS_MAX_DEVICES], int percentages[HS_MAX_DEVICES]) {
  double sum = 0;
  int given = 0;
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    sum += shares[i];
    percentages[i] = (int)lround(100 * sum) - given;
    given += percentages[i];
  }
}

hs_phrase hs_shares_phrase(const double shares[HS_MAX_DEVICES]) {
  int percentages[HS_MAX_DEVICES];
  hs_round_shares(shares, percentages);
  hs_phrase phrase = {0};
  for (int i = 0; i < HS_MAX_DEVICES; i++) {
    if (percentages[i] == 100)
      return hs_say("%s", hs_device_name(i));
    if (percentages[i] > 0)
      hs_say_more(&phrase, "%s%s %d%%", *phrase.text ? ", " : "", hs_device_name(i),
                  percentages[i]);
  }
  return phrase;
}

const char *hs_access_name(hs_access access) {
  return access == HS_READ ? "read" : access == HS_REDUCE ? "reduce" : "write";
}

const char *hs_pattern_name(hs_pattern pattern) {
  static const char *const names[] = {[HS_PATTERN_SPLIT] = "split",
                                      [HS_PATTERN_CONSTANT] = "constant",
                                      [HS_PATTERN_WHOLE] = "whole"};
  return names[pattern];
}

const char *hs_stream_kind_name(hs_stream_kind kind) {
  static const char *const names[] = {[HS_STREAM_FILTER] = "filter",
                                      [HS_STREAM_PIPELINE] = "pipeline",
                                      [HS_STREAM_SPLITJOIN] = "splitjoin",
                                      [HS_STREAM_FEEDBACKLOOP] = "feedbackloop"};
  return names[kind];
}

int hs_character_length(const char *text) {
  static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned first = (unsigned char)*text;
  int length = first < 0x80 ? 1 : first < 0xc0 ? 0 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
  if (length < 2)
    return length;
  unsigned code = first & (0xffU >> length);
  for (int i = 1; i < length; i++) {
    if (((unsigned char)text[i] & 0xc0) != 0x80)
      return 0;
    code = code << 6 | ((unsigned char)text[i] & 0x3f);
  }
  return code < least[length] || code > 0x10ffff || (code >> 11) == 0x1b ? 0 : length;
}

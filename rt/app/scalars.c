#include "rt/app/scalars.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  int64_t least;
  uint64_t most;
} RANGES[] = {
    [HS_CHAR] = {INT8_MIN, INT8_MAX},    [HS_UCHAR] = {0, UINT8_MAX},
    [HS_SHORT] = {INT16_MIN, INT16_MAX}, [HS_USHORT] = {0, UINT16_MAX},
    [HS_INT] = {INT32_MIN, INT32_MAX},   [HS_UINT] = {0, UINT32_MAX},
    [HS_LONG] = {INT64_MIN, INT64_MAX},  [HS_ULONG] = {0, UINT64_MAX},
};

static bool is_real(hs_scalar_type type) {
  return type == HS_FLOAT || type == HS_DOUBLE;
}

// ---- Printing ----

// Uses the fewest digits that read back exactly.
static void format_real(hs_scalar_type type, hs_scalar value, char text[HS_SCALAR_TEXT_BYTES]) {
  for (int digits = 6; digits <= 17; digits++) {
    snprintf(text, HS_SCALAR_TEXT_BYTES, "%.*g", digits,
             type == HS_FLOAT ? value.single : value.real);
    if (type == HS_FLOAT ? strtof(text, NULL) == value.single : strtod(text, NULL) == value.real)
      return;
  }
}

void hs_scalar_format(hs_scalar_type type, hs_scalar value, char text[HS_SCALAR_TEXT_BYTES]) {
  if (is_real(type))
    format_real(type, value, text);
  else if (type == HS_BOOLEAN)
    snprintf(text, HS_SCALAR_TEXT_BYTES, "%s", value.integer ? "true" : "false");
  else if (type == HS_ULONG)
    snprintf(text, HS_SCALAR_TEXT_BYTES, "%" PRIu64, (uint64_t)value.integer);
  else
    snprintf(text, HS_SCALAR_TEXT_BYTES, "%" PRId64, value.integer);
}

char hs_scalar_letter(hs_scalar_type type) {
  return is_real(type) ? 'X' : 'N';
}

void hs_scalar_describe(hs_scalar_type type, char wanted[HS_WANTED_BYTES]) {
  if (type == HS_BOOLEAN || is_real(type))
    snprintf(wanted, HS_WANTED_BYTES, "%s", is_real(type) ? "a number" : "true or false");
  else
    snprintf(wanted, HS_WANTED_BYTES, "a whole number from %" PRId64 " to %" PRIu64,
             RANGES[type].least, RANGES[type].most);
}

// ---- Reading ----

static const char *take_boolean(const char *text, hs_scalar *value) {
  static const char *const WORDS[] = {"false", "true", "0", "1"};
  for (int i = 0; i < 4; i++) {
    value->integer = i % 2;
    if (strncmp(text, WORDS[i], strlen(WORDS[i])) == 0)
      return text + strlen(WORDS[i]);
  }
  return NULL;
}

static const char *take_real(hs_scalar_type type, const char *text, hs_scalar *value) {
  char *end = NULL;
  errno = 0;
  if (type == HS_FLOAT)
    value->single = strtof(text, &end);
  else
    value->real = strtod(text, &end);
  double real = type == HS_FLOAT ? value->single : value->real;
  return end == text || (isinf(real) && errno == ERANGE) ? NULL : end;
}

// As in the language, leading zeros are decimal.
static const char *take_integer(hs_scalar_type type, const char *text, hs_scalar *value) {
  bool is_negative = *text == '-';
  text += *text == '-' || *text == '+';
  if (!isdigit((unsigned char)*text))
    return NULL;
  char *end = NULL;
  errno = 0;
  uint64_t magnitude = strtoull(text, &end, text[0] == '0' && (text[1] | 0x20) == 'x' ? 16 : 10);
  uint64_t limit = is_negative ? -(uint64_t)RANGES[type].least : RANGES[type].most;
  value->integer = (int64_t)(is_negative ? -magnitude : magnitude);
  return errno || magnitude > limit ? NULL : end;
}

const char *hs_scalar_take(hs_scalar_type type, const char *text, hs_scalar *value) {
  *value = (hs_scalar){0};
  if (type == HS_BOOLEAN)
    return take_boolean(text, value);
  return is_real(type) ? take_real(type, text, value) : take_integer(type, text, value);
}

hs_scalar hs_scalar_load(hs_scalar_type type, const void *bytes) {
  hs_scalar value = {0};
  memcpy(&value, bytes, hs_scalar_bytes(type));
  if (type < HS_LONG && RANGES[type].least < 0 && (uint64_t)value.integer > RANGES[type].most)
    value.integer += 2 * RANGES[type].least;
  return value;
}

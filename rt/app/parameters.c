#include "rt/app/parameters.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SCALAR_TEXT_BYTES = 32, VALUE_TEXT_BYTES = 4 * SCALAR_TEXT_BYTES };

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
static void format_real(hs_scalar_type type, hs_scalar value, char text[SCALAR_TEXT_BYTES]) {
  for (int digits = 6; digits <= 17; digits++) {
    snprintf(text, SCALAR_TEXT_BYTES, "%.*g", digits, type == HS_FLOAT ? value.single : value.real);
    if (type == HS_FLOAT ? strtof(text, NULL) == value.single : strtod(text, NULL) == value.real)
      return;
  }
}

static void format_scalar(hs_scalar_type type, hs_scalar value, char text[SCALAR_TEXT_BYTES]) {
  if (is_real(type))
    format_real(type, value, text);
  else if (type == HS_BOOLEAN)
    snprintf(text, SCALAR_TEXT_BYTES, "%s", value.integer ? "true" : "false");
  else if (type == HS_ULONG)
    snprintf(text, SCALAR_TEXT_BYTES, "%" PRIu64, (uint64_t)value.integer);
  else
    snprintf(text, SCALAR_TEXT_BYTES, "%" PRId64, value.integer);
}

static void format_value(const hs_option *option, const hs_scalar *lanes,
                         char text[VALUE_TEXT_BYTES]) {
  *text = '\0';
  for (int lane = 0; lane < option->lanes; lane++) {
    if (lane)
      *text++ = ',';
    format_scalar(option->scalar, lanes[lane], text);
    text += strlen(text);
  }
}

bool hs_parameter_format_list(hs_scalar_type type, const hs_option_value *value, char *text,
                              size_t room) {
  size_t bytes = hs_scalar_bytes(type), used = 0;
  *text = '\0';
  for (size_t i = 0; i < value->count && used < room; i++) {
    hs_scalar item = {0};
    memcpy(&item, (const char *)value->items + i * bytes, bytes);
    if (type < HS_FLOAT && RANGES[type].least < 0 && (uint64_t)item.integer > RANGES[type].most &&
        bytes < sizeof item)
      item.integer += 2 * RANGES[type].least;
    char own[SCALAR_TEXT_BYTES];
    format_scalar(type, item, own);
    bool starts_row = value->sizes[1] && i % value->sizes[1] == 0;
    used += (size_t)snprintf(text + used, room - used, "%s%s",
                             !i           ? ""
                             : starts_row ? "/"
                                          : ",",
                             own);
  }
  return used < room;
}

static bool can_be_given(const hs_option *option) {
  return option->lanes > 0 || option->is_string || option->is_list;
}

static const char *default_text(const hs_option *option) {
  return option->text ? option->text : "";
}

static const char *list_text(const hs_option *option) {
  return option->text ? option->text : "a long list";
}

hs_flag hs_parameter_flag(const hs_option *option, hs_parameter_texts *texts) {
  bool is_switch = option->scalar == HS_BOOLEAN && option->lanes == 1;
  snprintf(texts->name, sizeof texts->name, "--%s", option->name);
  const char *lanes = is_real(option->scalar) ? "X,X,X,X" : "N,N,N,N";
  if (option->is_string)
    snprintf(texts->placeholder, sizeof texts->placeholder, "TEXT");
  else if (option->is_table)
    snprintf(texts->placeholder, sizeof texts->placeholder, "%.3s/%.3s", lanes, lanes);
  else if (option->is_list)
    snprintf(texts->placeholder, sizeof texts->placeholder, "%.3s,...", lanes);
  else if (is_switch || option->lanes == 0)
    snprintf(texts->placeholder, sizeof texts->placeholder, is_switch ? "true|false" : "VALUE");
  else
    snprintf(texts->placeholder, sizeof texts->placeholder, "%.*s", 2 * option->lanes - 1, lanes);

  char value[VALUE_TEXT_BYTES];
  format_value(option, option->value, value);
  if (option->is_string)
    snprintf(value, sizeof value, "'%s'", default_text(option));
  if (option->is_list)
    snprintf(value, sizeof value, "%s", list_text(option));
  if (!can_be_given(option))
    snprintf(texts->help, sizeof texts->help, "cannot be given on a command line");
  else if (option->is_fixed)
    snprintf(texts->help, sizeof texts->help, "fixed at compile time to %s; hsc -D changes it",
             value);
  else if (option->is_required)
    snprintf(texts->help, sizeof texts->help, "required");
  else if (option->default_is_computed)
    snprintf(texts->help, sizeof texts->help, "default: computed from other options");
  else
    snprintf(texts->help, sizeof texts->help, "default: %s", value);
  return (hs_flag){texts->name, is_switch ? HS_TAKES_BOOLEAN : HS_TAKES_VALUE, texts->placeholder,
                   texts->help};
}

// ---- Parsing: each function returns the text after the scalar, or NULL ----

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
  return end == text || isnan(real) || (isinf(real) && errno == ERANGE) ? NULL : end;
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

static const char *take_scalar(hs_scalar_type type, const char *text, hs_scalar *value) {
  *value = (hs_scalar){0};
  if (type == HS_BOOLEAN)
    return take_boolean(text, value);
  return is_real(type) ? take_real(type, text, value) : take_integer(type, text, value);
}

static bool parse_lanes(const hs_option *option, const char *text, hs_scalar *lanes) {
  int count = 0;
  do {
    if (count == option->lanes)
      return false;
    text = take_scalar(option->scalar, text + (count > 0), &lanes[count]);
    count++;
  } while (text && *text == ',');
  for (int lane = 1; count == 1 && lane < option->lanes; lane++)
    lanes[lane] = option->is_complex ? (hs_scalar){0} : lanes[0];
  return text && !*text && (count == 1 || count == option->lanes);
}

static bool reject(const hs_option *option, const char *text, hs_error *error) {
  char wanted[96], rows[64] = "", each[48] = "";
  if (option->scalar == HS_BOOLEAN)
    snprintf(wanted, sizeof wanted, "true or false");
  else if (is_real(option->scalar))
    snprintf(wanted, sizeof wanted, "a number");
  else
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRIu64,
             RANGES[option->scalar].least, RANGES[option->scalar].most);
  int count = option->is_list ? option->sizes[option->is_table] : option->lanes;
  if (option->is_table && option->sizes[0])
    snprintf(rows, sizeof rows, "%d equal rows between slashes, of ", option->sizes[0]);
  else if (option->is_table)
    snprintf(rows, sizeof rows, "equal rows between slashes, of ");
  if (count > 1)
    snprintf(each, sizeof each, "%d values between commas, each ", count);
  else if (count == 0)
    snprintf(each, sizeof each, "values between commas, each ");
  return hs_fail(error, HS_MISUSED, "--%s needs %s%s%s, not '%s'", option->name, rows, each, wanted,
                 text);
}

hs_option_value hs_parameter_default(const hs_option *option) {
  hs_option_value value = {.text = default_text(option)};
  memcpy(value.lanes, option->value, sizeof value.lanes);
  return value;
}

static bool reject_change(const hs_option *option, const char *fixed, const char *text,
                          hs_error *error) {
  return hs_fail(error, HS_MISUSED,
                 "--%s is fixed at compile time to %s; to change it, give hsc -D %s=%s",
                 option->name, fixed, option->name, text);
}

// `items` has room for all. A table whose width is declared may come as one long row.
static bool take_list(const hs_option *option, const char *text, char *items,
                      hs_option_value *value) {
  size_t bytes = hs_scalar_bytes(option->scalar), count = 0, rows = 0, width = 0;
  do {
    hs_scalar item;
    text = take_scalar(option->scalar, text, &item);
    if (!text || (*text && !strchr(option->is_table ? ",/;" : ",", *text)))
      return false;
    memcpy(items + bytes * count++, &item, bytes);
    width = rows == 0 ? count : width;
    if (*text != ',' && count != ++rows * width)
      return false;
  } while (*text++);
  if (rows == 1 && option->sizes[1] && count % (size_t)option->sizes[1] == 0)
    width = (size_t)option->sizes[1];
  value->count = count;
  value->sizes[0] = option->is_table ? count / width : count;
  value->sizes[1] = option->is_table ? width : 0;
  return hs_list_fits(option, value);
}

static bool parse_list(const hs_option *option, const char *text, hs_option_value *value,
                       hs_error *error) {
  char *items = calloc(strlen(text) / 2 + 1, hs_scalar_bytes(option->scalar));
  if (!items)
    return hs_fail(error, HS_FAILED, "out of memory");
  free((void *)value->items);
  value->items = items;
  value->is_given = true;
  if (!take_list(option, text, items, value))
    return reject(option, text, error);
  char given[VALUE_TEXT_BYTES];
  return !option->is_fixed ||
         (hs_parameter_format_list(option->scalar, value, given, sizeof given) &&
          strcmp(given, list_text(option)) == 0) ||
         reject_change(option, list_text(option), text, error);
}

bool hs_parameter_parse(const hs_option *option, const char *text, hs_option_value *value,
                        hs_error *error) {
  if (option->is_string) {
    *value = (hs_option_value){.is_given = true, .text = text};
    return !option->is_fixed || strcmp(text, default_text(option)) == 0 ||
           reject_change(option, default_text(option), text, error);
  }
  if (option->is_list)
    return parse_list(option, text, value, error);
  if (option->lanes == 0)
    return hs_fail(error, HS_MISUSED, "--%s has a type that a command line cannot give",
                   option->name);
  if (!parse_lanes(option, text, value->lanes))
    return reject(option, text, error);
  value->is_given = true;
  char given[VALUE_TEXT_BYTES], fixed[VALUE_TEXT_BYTES];
  format_value(option, value->lanes, given);
  format_value(option, option->value, fixed);
  return !option->is_fixed || strcmp(given, fixed) == 0 ||
         reject_change(option, fixed, text, error);
}

bool hs_parameter_check(const hs_option *option, const hs_option_value *value, hs_error *error) {
  if (!option->is_required || option->is_fixed || value->is_given)
    return true;
  if (!can_be_given(option))
    return hs_fail(error, HS_MISUSED,
                   "the parameter '%s' needs a default: a command line cannot give its type",
                   option->name);
  return hs_fail(error, HS_MISUSED, "the option --%s is required", option->name);
}

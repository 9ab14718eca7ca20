#include "rt/app/parameters.h"

#include "rt/app/lists.h"
#include "rt/app/scalars.h"

#include <stdlib.h>
#include <string.h>

enum { VALUE_TEXT_BYTES = 4 * HS_SCALAR_TEXT_BYTES };

// ---- Printing ----

static void format_value(const hs_option *option, const hs_scalar *lanes,
                         char text[VALUE_TEXT_BYTES]) {
  *text = '\0';
  for (int lane = 0; lane < option->lanes; lane++) {
    if (lane)
      *text++ = ',';
    hs_scalar_format(option->scalar, lanes[lane], text);
    text += strlen(text);
  }
}

static bool can_be_given(const hs_option *option) {
  return option->lanes > 0 || option->is_string || option->element;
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
  char letter = hs_scalar_letter(option->scalar);
  char lanes[] = {letter, ',', letter, ',', letter, ',', letter, '\0'};
  if (option->is_string)
    snprintf(texts->placeholder, sizeof texts->placeholder, "TEXT");
  else if (option->element)
    hs_list_placeholder(option, texts->placeholder, sizeof texts->placeholder);
  else if (is_switch || option->lanes == 0)
    snprintf(texts->placeholder, sizeof texts->placeholder, is_switch ? "true|false" : "VALUE");
  else
    snprintf(texts->placeholder, sizeof texts->placeholder, "%.*s", 2 * option->lanes - 1, lanes);

  char value[VALUE_TEXT_BYTES];
  format_value(option, option->value, value);
  if (option->is_string)
    snprintf(value, sizeof value, "'%s'", default_text(option));
  if (option->element)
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

// ---- Parsing ----

static bool parse_lanes(const hs_option *option, const char *text, hs_scalar *lanes) {
  int count = 0;
  do {
    if (count == option->lanes)
      return false;
    text = hs_scalar_take(option->scalar, text + (count > 0), &lanes[count]);
    count++;
  } while (text && *text == ',');
  for (int lane = 1; count == 1 && lane < option->lanes; lane++)
    lanes[lane] = option->is_complex ? (hs_scalar){0} : lanes[0];
  return text && !*text && (count == 1 || count == option->lanes);
}

static bool reject(const hs_option *option, const char *text, hs_error *error) {
  char wanted[HS_WANTED_BYTES], form[512] = "";
  hs_scalar_describe(option->scalar, wanted);
  if (option->element)
    hs_list_describe(option, text, form, sizeof form);
  else if (option->lanes > 1)
    snprintf(form, sizeof form, "%d values between commas, each %s", option->lanes, wanted);
  return hs_fail(error, HS_MISUSED, "--%s needs %s, not '%s'", option->name, *form ? form : wanted,
                 text);
}

hs_option_value hs_parameter_default(const hs_option *option) {
  hs_option_value value = {.text = default_text(option)};
  memcpy(value.lanes, option->value, sizeof value.lanes);
  return value;
}

static bool check_unchanged(const hs_option *option, const hs_option_value *value, const char *text,
                            hs_error *error) {
  char given[VALUE_TEXT_BYTES], lanes[VALUE_TEXT_BYTES];
  format_value(option, value->lanes, given);
  format_value(option, option->value, lanes);
  const char *fixed = option->is_string ? default_text(option)
                      : option->element ? list_text(option)
                                        : lanes;
  bool fits = !option->element || hs_list_format(option, value, given, sizeof given);
  return (fits && strcmp(option->is_string ? text : given, fixed) == 0) ||
         hs_fail(error, HS_MISUSED,
                 "--%s is fixed at compile time to %s; to change it, give hsc -D %s=%s",
                 option->name, fixed, option->name, text);
}

bool hs_parameter_read(const hs_option *option, const char *text, void *items,
                       hs_option_value *value) {
  value->is_given = true;
  value->items = items;
  if (option->is_string)
    value->text = text;
  return option->is_string || (option->element ? hs_list_read(option, text, items, value)
                                               : parse_lanes(option, text, value->lanes));
}

bool hs_parameter_parse(const hs_option *option, const char *text, hs_option_value *value,
                        hs_error *error) {
  if (!can_be_given(option))
    return hs_fail(error, HS_MISUSED, "--%s has a type that a command line cannot give",
                   option->name);
  void *items = option->element ? malloc(hs_list_room(text)) : NULL;
  if (option->element && !items)
    return hs_fail(error, HS_FAILED, "out of memory");
  free((void *)value->items);
  if (!hs_parameter_read(option, text, items, value))
    return reject(option, text, error);
  if (!option->is_string && strcasestr(text, "nan"))
    return hs_fail(error, HS_MISUSED, "--%s needs a number, not '%s'", option->name, text);
  return !option->is_fixed || check_unchanged(option, value, text, error);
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

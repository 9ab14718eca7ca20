#include "rt/app/arguments.h"

#include "rt/app/suggest.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char RESERVED_PREFIX[] = "--hs-";
enum { PREFIX_LENGTH = sizeof RESERVED_PREFIX - 1 };

static const char *without_dashes(const char *name) {
  return name + strspn(name, "-");
}

// A parameter `block_size` is also `--block-size`.
static bool is_named(const char *name, const char *typed, size_t length) {
  if (strlen(name) != length)
    return false;
  for (size_t i = 0; i < length; i++) {
    if (name[i] != typed[i] && !(name[i] == '_' && typed[i] == '-'))
      return false;
  }
  return true;
}

static int find_flag(const hs_arguments *arguments, const char *typed, size_t length) {
  if (strncmp(typed, RESERVED_PREFIX, PREFIX_LENGTH) == 0) {
    for (int i = arguments->first_reserved; i < arguments->flag_count; i++) {
      const char *name = without_dashes(arguments->flags[i].name);
      if (is_named(name, typed + PREFIX_LENGTH, length - PREFIX_LENGTH))
        return i;
    }
  }
  for (int i = 0; i < arguments->flag_count; i++) {
    if (is_named(arguments->flags[i].name, typed, length))
      return i;
  }
  return -1;
}

static hs_suggestion suggest_flag(const hs_arguments *arguments, const char *word) {
  hs_suggestion suggestion = {.typed = word, .length = strcspn(word, "=")};
  if (strncmp(word, RESERVED_PREFIX, PREFIX_LENGTH) == 0) {
    suggestion.typed += PREFIX_LENGTH;
    suggestion.length -= PREFIX_LENGTH;
  }
  for (int i = 0; i < arguments->flag_count; i++)
    hs_suggestion_consider(&suggestion, arguments->flags[i].name);
  return suggestion;
}

// Finds the flag that `word` starts with, and the value that is joined to it, if any.
static int split_word(const hs_arguments *arguments, const char *word, const char **joined,
                      hs_error *error) {
  size_t length = strcspn(word, "=");
  int index = find_flag(arguments, word, length);
  *joined = word[length] ? word + length + 1 : NULL;
  if (index >= 0)
    return index;
  hs_suggestion suggestion = suggest_flag(arguments, word);
  // `-Dn=2` has a joined value, but `-output-rate` only lacks a dash.
  bool lacks_dash = suggestion.best && suggestion.distance == 0;
  index = word[1] == '-' || lacks_dash ? -1 : find_flag(arguments, word, 2);
  *joined = word + 2;
  if (index >= 0 && arguments->flags[index].kind == HS_TAKES_VALUE)
    return index;
  hs_fail(error, HS_MISUSED, "unknown option '%.*s'%s", (int)length, word,
          suggestion.best ? hs_suggestion_text(&suggestion) : "; see --help");
  return HS_BAD_ARGUMENT;
}

static bool is_boolean(const char *word) {
  return strcmp(word, "true") == 0 || strcmp(word, "false") == 0 || strcmp(word, "1") == 0 ||
         strcmp(word, "0") == 0;
}

static int take_flag(hs_arguments *arguments, const char *word, const char **value,
                     hs_error *error) {
  const char *joined = NULL;
  int index = split_word(arguments, word, &joined, error);
  if (index < 0)
    return index;
  const hs_flag *flag = &arguments->flags[index];
  const char *following =
      arguments->next < arguments->count ? arguments->words[arguments->next] : NULL;
  if (joined && flag->kind == HS_TAKES_NOTHING) {
    hs_fail(error, HS_MISUSED, "%s takes no value", flag->name);
    return HS_BAD_ARGUMENT;
  }
  if (!joined && !following && flag->kind == HS_TAKES_VALUE) {
    hs_fail(error, HS_MISUSED, "%s needs a value: %s %s", flag->name, flag->name,
            flag->placeholder);
    return HS_BAD_ARGUMENT;
  }
  if (joined) {
    *value = joined;
  } else if (flag->kind == HS_TAKES_VALUE ||
             (flag->kind == HS_TAKES_BOOLEAN && following && is_boolean(following))) {
    *value = following;
    arguments->next++;
  } else {
    *value = flag->kind == HS_TAKES_BOOLEAN ? "true" : "";
  }
  return index;
}

int hs_next_argument(hs_arguments *arguments, const char **value, hs_error *error) {
  *value = "";
  while (arguments->next < arguments->count) {
    const char *word = arguments->words[arguments->next++];
    if (arguments->only_operands || word[0] != '-' || word[1] == '\0') {
      *value = word;
      return HS_OPERAND;
    }
    if (strcmp(word, "--") != 0)
      return take_flag(arguments, word, value, error);
    arguments->only_operands = true;
  }
  return HS_NO_MORE_ARGUMENTS;
}

void hs_print_flags(FILE *stream, const hs_arguments *arguments, int first, int end) {
  enum { HELP_COLUMN = 26 };
  for (int i = first; i < end; i++) {
    const hs_flag *flag = &arguments->flags[i];
    if (!flag->help)
      continue;
    bool is_hidden = find_flag(arguments, flag->name, strlen(flag->name)) != i;
    int width = is_hidden ? fprintf(stream, "  %s%s", RESERVED_PREFIX, without_dashes(flag->name))
                          : fprintf(stream, "  %s", flag->name);
    if (flag->placeholder)
      width += fprintf(stream, flag->kind == HS_TAKES_VALUE ? " %s" : "[=%s]", flag->placeholder);
    fprintf(stream, "%*s%s\n", width < HELP_COLUMN - 2 ? HELP_COLUMN - width : 2, "", flag->help);
  }
}

// Returns the text after the digits, or NULL.
static const char *take_count(const char *text, int64_t least, int64_t most, int64_t *count) {
  char *end = NULL;
  errno = 0;
  *count = strtoll(text, &end, 10);
  return isdigit((unsigned char)*text) && !errno && *count >= least && *count <= most ? end : NULL;
}

bool hs_parse_count(const char *name, const char *text, int64_t least, int64_t most, int64_t *count,
                    hs_error *error) {
  const char *end = take_count(text, least, most, count);
  if (end && !*end)
    return true;
  return hs_fail(error, HS_MISUSED,
                 "%s needs a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name, least,
                 most, text);
}

bool hs_parse_dimensions(const char *name, const char *text, hs_dimensions *dimensions,
                         hs_error *error) {
  const char *rest = text;
  for (dimensions->count = 0; dimensions->count < HS_MAX_RANK; rest++) {
    int64_t size = 0;
    rest = take_count(rest, 1, INT32_MAX, &size);
    if (!rest)
      break;
    dimensions->sizes[dimensions->count++] = (int32_t)size;
    if (!*rest)
      return true;
    if (*rest != 'x' && *rest != 'X')
      break;
  }
  return hs_fail(error, HS_MISUSED, "%s needs sizes above 0, such as 1920x1080 or 4096, not '%s'",
                 name, text);
}

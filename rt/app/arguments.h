// The option parser of hsc and of built programs. Options may stand anywhere, as `--name value` or
// `--name=value`, and everything after `--` is an operand.
#ifndef RT_APP_ARGUMENTS_H
#define RT_APP_ARGUMENTS_H

#include "rt/io/format.h"

typedef enum hs_flag_kind {
  HS_TAKES_NOTHING,
  HS_TAKES_VALUE,
  HS_MAY_TAKE_VALUE, // only as `--name=value`
  HS_TAKES_BOOLEAN   // alone it is "true"; a following true, false, 1 or 0 is its value
} hs_flag_kind;

typedef struct hs_flag {
  const char *name; // with its dashes
  hs_flag_kind kind;
  const char *placeholder; // for its value, in the help; or NULL
  const char *help;        // NULL to leave it out of the help
} hs_flag;

typedef struct hs_arguments {
  int count, next; // in `words`; start `next` at 1
  char **words;
  const hs_flag *flags; // an earlier one hides a later one of the same name
  int flag_count;
  int first_reserved; // the flags from here on are also `--hs-NAME`
  bool only_operands;
} hs_arguments;

enum { HS_OPERAND = -1, HS_NO_MORE_ARGUMENTS = -2, HS_BAD_ARGUMENT = -3 };

// Returns the next flag's index, or one of the above. `*value` is its value, "" if it has none, or
// the operand.
int hs_next_argument(hs_arguments *arguments, const char **value, hs_error *error);

// Prints a line for each of the flags from `first` to before `end`.
void hs_print_flags(FILE *stream, const hs_arguments *arguments, int first, int end);

// These parse the value of the option `name`.
bool hs_parse_count(const char *name, const char *text, int64_t least, int64_t most, int64_t *count,
                    hs_error *error);
// N, WxH or WxHxD.
bool hs_parse_dimensions(const char *name, const char *text, hs_dimensions *dimensions,
                         hs_error *error);

#endif

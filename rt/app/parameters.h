// The parameters of a program's top-level stream, as options on its command line.
#ifndef RT_APP_PARAMETERS_H
#define RT_APP_PARAMETERS_H

#include "rt/app/arguments.h"

// The texts that a parameter's flag points to.
typedef struct hs_parameter_texts {
  char name[256], placeholder[32], help[256];
} hs_parameter_texts;

hs_flag hs_parameter_flag(const hs_option *option, hs_parameter_texts *texts);

// The value of a parameter that is not given.
hs_option_value hs_parameter_default(const hs_option *option);

// A vector is written `1,2,3`, or as one value for every lane. A list needs `items`, of
// hs_list_room() bytes. False if the text is no value of the option.
bool hs_parameter_read(const hs_option *option, const char *text, void *items,
                       hs_option_value *value);

// Reads it for a run, which takes no NaN and no change to what is fixed. The value's `items` are
// the caller's to free.
bool hs_parameter_parse(const hs_option *option, const char *text, hs_option_value *value,
                        hs_error *error);

// Fails if the parameter is required and has no value.
bool hs_parameter_check(const hs_option *option, const hs_option_value *value, hs_error *error);

#endif

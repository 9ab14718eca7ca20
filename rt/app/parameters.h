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

// A vector is written `1,2,3`, or as one value for every lane. A list is written alike, a table as
// `1,2/3,4`, and their `items` are the caller's to free.
bool hs_parameter_parse(const hs_option *option, const char *text, hs_option_value *value,
                        hs_error *error);

// Writes a list as it would be given. False if it does not fit.
bool hs_parameter_format_list(hs_scalar_type type, const hs_option_value *value, char *text,
                              size_t room);

// Fails if the parameter is required and has no value.
bool hs_parameter_check(const hs_option *option, const hs_option_value *value, hs_error *error);

#endif

// One number or boolean, as a command line writes it.
#ifndef RT_APP_SCALARS_H
#define RT_APP_SCALARS_H

#include "rt/interface.h"

enum { HS_SCALAR_TEXT_BYTES = 32, HS_WANTED_BYTES = 96 };

// Returns the text after it, or NULL if there is no value of the type.
const char *hs_scalar_take(hs_scalar_type type, const char *text, hs_scalar *value);
void hs_scalar_format(hs_scalar_type type, hs_scalar value, char text[HS_SCALAR_TEXT_BYTES]);
// From its own bytes, which need no alignment.
hs_scalar hs_scalar_load(hs_scalar_type type, const void *bytes);

// What stands for one in the help: N or X.
char hs_scalar_letter(hs_scalar_type type);
// What a message says was wanted: "true or false".
void hs_scalar_describe(hs_scalar_type type, char wanted[HS_WANTED_BYTES]);

#endif

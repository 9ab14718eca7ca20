// The members of a filter: fields, init, work, prework and helpers.
#ifndef LANG_CHECK_FILTERS_H
#define LANG_CHECK_FILTERS_H

#include "lang/check/state.h"

// Checks the filter whose setup function `setup` is the context of.
void check_filter(Context *setup);

#endif

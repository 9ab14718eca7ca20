// Arrays and structs as a command line writes them: numbers between commas, in the order in which
// they are packed. A slash ends a row, two end a plane, and so on. An element of several numbers is
// a row. Where a size is declared, commas will do for the slashes that it implies.
#ifndef RT_APP_LISTS_H
#define RT_APP_LISTS_H

#include "rt/interface.h"

// The bytes that are enough for the items of a text.
size_t hs_list_room(const char *text);
// Fills `items`, and the value's count and sizes. False if the text is no value of the option.
bool hs_list_read(const hs_option *option, const char *text, void *items, hs_option_value *value);
// False if it does not fit.
bool hs_list_format(const hs_option *option, const hs_option_value *value, char *start,
                    size_t room);

// Its form in the help, and what a message says was wanted in place of `given`.
void hs_list_placeholder(const hs_option *option, char *start, size_t room);
void hs_list_describe(const hs_option *option, const char *given, char *start, size_t room);

#endif

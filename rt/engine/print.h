// What a program prints, and the strings that it builds.
#ifndef RT_ENGINE_PRINT_H
#define RT_ENGINE_PRINT_H

#include "rt/program.h"

// The prints of one firing that may yet be abandoned.
typedef struct hs_held_prints {
  const struct hs_node *node; // the filter
  const int64_t *firings;     // counts the filter's complete firings
  int64_t firing;             // its value when `text` was printed
  char *text;
  size_t length, capacity;
} hs_held_prints;

// Prints what is held.
void hs_print_release(hs_context *context, hs_held_prints *held);
// Hands what was printed to the system.
void hs_print_flush(hs_context *context);

#endif

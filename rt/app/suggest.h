// Finds the word that a user probably meant.
#ifndef RT_APP_SUGGEST_H
#define RT_APP_SUGGEST_H

#include <stddef.h>

// Set `typed` and `length`, and leave the rest zero.
typedef struct hs_suggestion {
  const char *typed;
  size_t length;
  const char *best; // the closest candidate so far, or NULL if none is close
  int distance;
  char text[96];
} hs_suggestion;

// Leading dashes and letter case are ignored.
void hs_suggestion_consider(hs_suggestion *suggestion, const char *candidate);
// Returns "; did you mean 'best'?", or "" if there is no best.
const char *hs_suggestion_text(hs_suggestion *suggestion);

#endif

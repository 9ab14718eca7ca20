#include "rt/app/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_LENGTH = 48 };

static int least(int a, int b) {
  return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours each count one.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[MAX_LENGTH + 1][MAX_LENGTH + 1] = {0};
  for (int i = 0; i <= a_length; i++) {
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int change = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
      cost[i][j] = least(cost[i - 1][j - 1] + change, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[a_length][b_length];
}

void hs_suggestion_consider(hs_suggestion *suggestion, const char *candidate) {
  size_t dashes = strspn(suggestion->typed, "-");
  const char *typed = suggestion->typed + dashes, *word = candidate + strspn(candidate, "-");
  size_t typed_length = suggestion->length - dashes, word_length = strlen(word);
  if (typed_length > MAX_LENGTH || word_length > MAX_LENGTH)
    return;
  int distance = edit_distance(typed, (int)typed_length, word, (int)word_length);
  int allowed = typed_length < 3 ? 0 : typed_length < 6 ? 1 : 2;
  if (distance > allowed) {
    if (typed_length < 3 || strncasecmp(typed, word, typed_length) != 0)
      return;
    distance = allowed + 1; // an abbreviation
  }
  if (!suggestion->best || distance < suggestion->distance) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

const char *hs_suggestion_text(hs_suggestion *suggestion) {
  if (!suggestion->best)
    return "";
  snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", suggestion->best);
  return suggestion->text;
}

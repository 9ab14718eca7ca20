// A pipeline as -e gives it: `Gray | Gaussian(1.5) | Canny(low = 50)`.
//
// It becomes a program by way of tokens, not text. Those that are added take the places of the
// user's own, so that every message points into what the user wrote.
#ifndef CLI_CHAIN_H
#define CLI_CHAIN_H

#include "cli/catalogue.h"
#include "lang/syntax/token.h"

// The name of the top-level stream that is made.
#define CHAIN_NAME "Pipeline"

// `Name<types>(arguments)`, by its positions in the tokens.
typedef struct Stage {
  int name, arguments, end; // `arguments` is its parenthesis, or `end` if it has none
  int type_count;
} Stage;

typedef struct Chain {
  const Source *source;
  TokenList tokens;
  LIST(Stage) stages; // at least one
} Chain;

// Splits the text into stages. Returns false after reporting errors.
bool chain_parse(Arena *arena, Diagnostics *diagnostics, const char *text, Chain *chain);

// Makes the chain the main source in `paths`. `input` names the type that flows into it, or is NULL
// to leave that to its first stage. Returns false after reporting errors.
bool chain_declare(Arena *arena, Diagnostics *diagnostics, const Chain *chain, const char *input,
                   SourcePaths *paths);

#endif

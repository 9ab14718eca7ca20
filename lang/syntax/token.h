// Tokens, the lexer that makes them, and how messages name them.
#ifndef LANG_SYNTAX_TOKEN_H
#define LANG_SYNTAX_TOKEN_H

#include "lang/syntax/ast.h"

#include "grammar.h" // the TOKEN_ kinds, which Lemon numbers

enum { TOKEN_END = 0 };

typedef struct Token {
  int kind;
  Location location;
  const char *text; // as written; for a string, its contents
  union {
    uint64_t integer;
    AstReal real;
    struct {
      Scalar scalar;
      int lanes;
    } number; // TOKEN_NUMBER_TYPE
  };
} Token;

typedef LIST(Token) TokenList;

// Splits a file into tokens, the last being TOKEN_END, and reports what is not one. Each word that
// is not reserved is a TOKEN_NAME and each `>` stands alone: classify.h settles those.
TokenList lex(Arena *arena, Diagnostics *diagnostics, const Source *source);

typedef enum TokenTrait {
  IS_RESERVED = 1 << 0,
  IS_NEW = 1 << 1,        // reserved, but not in a .str file
  IS_CONTEXTUAL = 1 << 2, // a keyword only where the grammar can take it
  STARTS_TYPE = 1 << 3,
  STARTS_EXPRESSION = 1 << 4,
  FOLLOWS_EXPRESSION = 1 << 5, // an operator, or an assignment
  IS_UNLISTED = 1 << 6,        // never offered in "expected ..."
} TokenTrait;

typedef struct TokenInfo {
  const char *spelling;    // for a kind that has one
  const char *description; // for the others
  unsigned traits;
} TokenInfo;

int token_kind_count(void);
const TokenInfo *token_info(int kind);

// The kind of keyword that `word` is, if it has one of `traits`; else TOKEN_NAME.
int token_keyword(const char *word, unsigned traits);

#endif

// The automaton that Lemon makes from grammar.y, and the state that its actions share. Since it can
// be asked what it would accept, it is never given a wrong token: parser.c handles all errors.
#ifndef LANG_SYNTAX_AUTOMATON_H
#define LANG_SYNTAX_AUTOMATON_H

#include "lang/syntax/token.h"

typedef struct Parser {
  Arena *arena;
  Diagnostics *diagnostics;
  void *automaton;
  TokenList tokens;
  int next;          // the first token that is not yet consumed
  NameList structs;  // those seen so far in this file
  NameList generics; // those in scope
  NameList callees;  // the names called in this top-level declaration
  int first_callee;  // of those that the current member calls
  bool is_too_deep;  // nesting has passed the limit, and that is reported
  AstDeclarationList declarations;
  AstCall reference;
} Parser;

void automaton_start(Parser *parser);
void automaton_stop(Parser *parser);

// Whether tokens of these kinds may come next. It changes nothing.
bool automaton_accepts_all(const Parser *parser, const int *kinds, int count);
bool automaton_accepts(const Parser *parser, int kind);

// Consumes a token that is accepted, and that lives as long as the arena.
void automaton_feed(Parser *parser, const Token *token);

// The number of symbols on the stack.
int automaton_depth(const Parser *parser);

// Drops the top symbol. Returns its kind, which is past those of tokens if it is a phrase.
int automaton_pop(Parser *parser);

#endif

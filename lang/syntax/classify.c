#include "lang/syntax/classify.h"

#include "lang/syntax/nodes.h"

#include <string.h>

enum { MAX_TYPE_NESTING = 16 };

static int kind_at(const Parser *parser, int at) {
  return at >= 0 && at < parser->tokens.count ? parser->tokens.items[at].kind : TOKEN_END;
}

static bool holds(NameList names, const char *text) {
  FOR_EACH(name, names) {
    if (strcmp(name.text, text) == 0)
      return true;
  }
  return false;
}

// Returns the position after any subscripts that start at `at`.
static int skip_brackets(const Parser *parser, int at) {
  for (int depth = 0; depth > 0 || kind_at(parser, at) == TOKEN_LEFT_BRACKET; at++) {
    int kind = kind_at(parser, at);
    if (kind == TOKEN_END || kind == TOKEN_SEMICOLON)
      break;
    depth += (kind == TOKEN_LEFT_BRACKET) - (kind == TOKEN_RIGHT_BRACKET);
  }
  return at;
}

static bool names_type_function(const char *word) {
  static const char *const names[] = {"scalar",  "floats",  "doubles", "ints",
                                      "vector2", "vector3", "vector4"};
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (strcmp(word, names[i]) == 0)
      return true;
  return false;
}

// What the tokens from a `<` on look like, if read as a list of types.
typedef struct TypeList {
  int end; // the position after the `>`
  int count;
  bool is_certain; // something in it can only be a type
} TypeList;

static bool scan_types(const Parser *parser, int at, int nesting, TypeList *list) {
  if (kind_at(parser, at) != TOKEN_LESS || nesting > MAX_TYPE_NESTING)
    return false;
  do {
    const Token *token = &parser->tokens.items[++at];
    TypeList inner = {0};
    if (token->kind != TOKEN_NAME && !(token_info(token->kind)->traits & STARTS_TYPE))
      return false;
    bool is_derived = token->kind == TOKEN_NAME && names_type_function(token->text) &&
                      scan_types(parser, at + 1, nesting + 1, &inner);
    list->is_certain |= token->kind != TOKEN_NAME || is_derived ||
                        holds(parser->generics, token->text) || holds(parser->structs, token->text);
    list->count++;
    at = skip_brackets(parser, is_derived ? inner.end : at + 1);
  } while (kind_at(parser, at) == TOKEN_COMMA);
  list->end = at + 1;
  return kind_at(parser, at) == TOKEN_GREATER;
}

// `f<P>(x)` is a call even if P is unknown here, as `(f < P) > x` would make no sense.
static bool opens_types(const Parser *parser, int at) {
  TypeList list = {0};
  if (!scan_types(parser, at, 0, &list))
    return false;
  return list.is_certain || (list.count == 1 && kind_at(parser, list.end) == TOKEN_LEFT_PAREN);
}

// Whether the next name goes on as a type does: `P[n] points` or `P -> P`.
static bool continues_as_type(const Parser *parser) {
  int after = kind_at(parser, skip_brackets(parser, parser->next + 1));
  int before = kind_at(parser, parser->next - 1);
  bool is_child = before == TOKEN_ADD || before == TOKEN_BODY || before == TOKEN_LOOP;
  return after == TOKEN_ARROW || (after == TOKEN_NAME && !is_child);
}

static int classify_name(const Parser *parser, const char *word) {
  int keyword = token_keyword(word, IS_CONTEXTUAL);
  if (keyword != TOKEN_NAME && automaton_accepts(parser, keyword))
    return keyword;
  if (holds(parser->generics, word) && automaton_accepts(parser, TOKEN_GENERIC_NAME))
    return TOKEN_GENERIC_NAME;
  TypeList list = {0};
  if (names_type_function(word) && scan_types(parser, parser->next + 1, 0, &list) &&
      automaton_accepts(parser, TOKEN_TYPE_FUNCTION))
    return TOKEN_TYPE_FUNCTION;
  if (automaton_accepts(parser, TOKEN_TYPE_NAME) &&
      (!automaton_accepts(parser, TOKEN_NAME) || continues_as_type(parser)))
    return TOKEN_TYPE_NAME;
  return TOKEN_NAME;
}

// If a token of kind `follower` touches the next one, makes the two one token of kind `joined`.
static bool join_with(Parser *parser, int follower, int joined) {
  Token *first = &parser->tokens.items[parser->next];
  Token *second = first + 1;
  if (second->kind != follower ||
      second->location.offset != first->location.offset + first->location.length)
    return false;
  second->kind = joined;
  second->text = arena_format(parser->arena, "%s%s", first->text, second->text);
  second->location = span(first->location, second->location);
  parser->next++;
  return true;
}

const Token *classify_next(Parser *parser) {
  Token *token = &parser->tokens.items[parser->next];
  switch (token->kind) {
  case TOKEN_NAME:
    token->kind = classify_name(parser, token->text);
    break;
  case TOKEN_LESS:
    if (automaton_accepts(parser, TOKEN_OPEN_TYPES) &&
        (!automaton_accepts(parser, TOKEN_LESS) || opens_types(parser, parser->next)))
      token->kind = TOKEN_OPEN_TYPES;
    break;
  case TOKEN_GREATER:
    if (automaton_accepts(parser, TOKEN_CLOSE_TYPES))
      token->kind = TOKEN_CLOSE_TYPES;
    else if (join_with(parser, TOKEN_GREATER, TOKEN_SHIFT_RIGHT))
      join_with(parser, TOKEN_ASSIGN, TOKEN_COMPOUND_ASSIGN);
    else
      join_with(parser, TOKEN_ASSIGN, TOKEN_GREATER_EQUAL);
    break;
  default:
    break;
  }
  return &parser->tokens.items[parser->next];
}

// Feeds tokens to the automaton, says what is wrong with one that it would refuse, and recovers.
#include "lang/syntax/parser.h"

#include "lang/syntax/classify.h"
#include "lang/syntax/nodes.h"

#include <string.h>

enum {
  MAX_STACK_DEPTH = 2500,
  MAX_OFFERS = 8,

};

// ---- Messages ----

static const char *describe_kind(Arena *arena, int kind) {
  const TokenInfo *info = token_info(kind);
  return info->spelling ? arena_format(arena, "'%s'", info->spelling) : info->description;
}

static const char *describe_token(Arena *arena, const Token *token) {
  if (token->kind == TOKEN_END || token->kind == TOKEN_STRING)
    return describe_kind(arena, token->kind);
  return arena_format(arena, "'%s'", token->text);
}

// Lists what may come next. Whole families of tokens are named as one, or left out.
static const char *list_expected(const Parser *parser) {
  const char *offers[MAX_OFFERS];
  int count = 0;
  unsigned covered = IS_UNLISTED;
  if (automaton_accepts(parser, TOKEN_INTEGER)) {
    offers[count++] = "an expression";
    covered |= STARTS_EXPRESSION | STARTS_TYPE | FOLLOWS_EXPRESSION;
  } else if (automaton_accepts(parser, TOKEN_TYPE_NAME)) {
    offers[count++] = "a type";
    covered |= STARTS_TYPE;
  } else if (automaton_accepts(parser, TOKEN_SLASH)) {
    covered |= FOLLOWS_EXPRESSION;
  }
  for (int kind = 0; kind < token_kind_count() && count < MAX_OFFERS; kind++) {
    if (!(token_info(kind)->traits & covered) && automaton_accepts(parser, kind))
      offers[count++] = describe_kind(parser->arena, kind);
  }
  const char *list = "";
  for (int i = 0; i < count; i++) {
    const char *separator = i == 0 ? "" : i == count - 1 ? " or " : ", ";
    list = arena_format(parser->arena, "%s%s%s", list, separator, offers[i]);
  }
  return list;
}

static const char *describe_expected(const Parser *parser, const Token *found) {
  bool closes = automaton_accepts(parser, TOKEN_RIGHT_BRACE);
  if (closes && (found->kind == TOKEN_END) && automaton_accepts(parser, TOKEN_SKIPPED))
    return "'}'";
  if (automaton_accepts(parser, TOKEN_IF))
    return closes ? "a statement or '}'" : "a statement";
  if (automaton_accepts(parser, TOKEN_WORK))
    return "a field, a function, 'init', 'work' or '}'";
  if (automaton_accepts(parser, TOKEN_STRUCT))
    return "a stream, a function, a struct or a static block";
  return list_expected(parser);
}

// Whether an unindented line goes `type ->` where it cannot. All that follows would be wrong too.
static bool starts_stream_inside_block(const Parser *parser, const Token *found) {
  const Token *first = found;
  while (first > parser->tokens.items && first[-1].location.line == found->location.line)
    first--;
  return found->kind == TOKEN_ARROW && first->location.column == 1 &&
         (found == first + 1 || (found > first && found[-1].kind == TOKEN_RIGHT_BRACKET));
}

static void give_hint(const Parser *parser, const Token *found) {
  Diagnostics *diagnostics = parser->diagnostics;
  int before = parser->next > 0 ? found[-1].kind : TOKEN_END;
  bool follows_value = automaton_accepts(parser, TOKEN_SLASH);
  bool is_reserved = token_info(found->kind)->traits & (IS_RESERVED | IS_NEW);
  bool wants_name =
      automaton_accepts(parser, TOKEN_NAME) && !automaton_accepts(parser, TOKEN_INTEGER);
  if (starts_stream_inside_block(parser, found))
    report_hint(diagnostics, "a stream seems to start here, so a '}' may be missing above");
  else if (found->kind == TOKEN_SWITCH)
    report_hint(diagnostics, "there is no switch statement; use 'if' and 'else'");
  else if (found->kind == TOKEN_NUMBER_TYPE && before == TOKEN_LEFT_PAREN && wants_name)
    report_hint(diagnostics, "a forall's index is always an int, and is written without a type");
  else if (wants_name && found->kind == TOKEN_NUMBER_TYPE)
    report_hint(diagnostics, "'%s' is a type, and cannot name anything else", found->text);
  else if (wants_name && is_reserved)
    report_hint(diagnostics, "'%s' is a reserved word", found->text);
  else if (found->kind == TOKEN_LEFT_BRACKET && before == TOKEN_NAME)
    report_hint(diagnostics, "an array's sizes go on its type, as in 'int[4] %s'", found[-1].text);
  else if (follows_value && (found->kind == TOKEN_ASSIGN || found->kind == TOKEN_COMPOUND_ASSIGN))
    report_hint(diagnostics, "an assignment is a statement and has no value; '==' compares");
  else if (found->kind == TOKEN_LEFT_BRACE && before == TOKEN_ASSIGN)
    report_hint(diagnostics, "braces can only initialise a variable where it is declared");
  else if ((found->kind == TOKEN_ASSIGN || found->kind == TOKEN_SEMICOLON) &&
           before == TOKEN_NAME && automaton_accepts(parser, TOKEN_OPEN_TYPES) &&
           !automaton_accepts(parser, TOKEN_LEFT_BRACE) &&
           !automaton_accepts(parser, TOKEN_SEMICOLON) && !follows_value)
    report_hint(diagnostics, "a global variable goes inside 'static { ... }'");
}

// The place just after the token before the next.
static Location after_previous(const Parser *parser) {
  Location location = parser->tokens.items[parser->next - 1].location;
  location.offset += location.length;
  location.column += location.length;
  location.length = 1;
  return location;
}

static void report_unexpected(const Parser *parser, const Token *found) {
  bool is_past_end = found->kind == TOKEN_END && parser->next > 0;
  report_error(parser->diagnostics, is_past_end ? after_previous(parser) : found->location,
               "expected %s, found %s", describe_expected(parser, found),
               describe_token(parser->arena, found));
  give_hint(parser, found);
}

// ---- Recovery ----

static void feed_made_up(Parser *parser, int kind) {
  Token *token = NEW(parser->arena, Token);
  *token =
      (Token){.kind = kind, .location = parser->tokens.items[parser->next].location, .text = ""};
  automaton_feed(parser, token);
}

// A statement's `;` counts as forgotten where a line or a block ends without it.
static bool lacks_semicolon(const Parser *parser, const Token *found) {
  int repaired[] = {TOKEN_SEMICOLON, found->kind};
  return parser->next > 0 && !automaton_accepts(parser, TOKEN_SKIPPED) &&
         (found->kind == TOKEN_RIGHT_BRACE || found->location.line > found[-1].location.line) &&
         automaton_accepts_all(parser, repaired, 2);
}

// Skips to the end of the statement or declaration in which `braces` and `parentheses` are open.
// Semicolons end it only outside the header of a `for`.
static void skip_rest(Parser *parser, int braces, int parentheses, bool is_in_for) {
  for (;; parser->next++) {
    const Token *token = &parser->tokens.items[parser->next];
    if (token->kind == TOKEN_END || (token->kind == TOKEN_RIGHT_BRACE && braces == 0))
      return;
    braces += (token->kind == TOKEN_LEFT_BRACE) - (token->kind == TOKEN_RIGHT_BRACE);
    parentheses += (token->kind == TOKEN_LEFT_PAREN) - (token->kind == TOKEN_RIGHT_PAREN);
    is_in_for = token->kind == TOKEN_FOR || (is_in_for && parentheses > 0);
    bool ends = token->kind == TOKEN_RIGHT_BRACE || (token->kind == TOKEN_SEMICOLON && !is_in_for);
    if (ends && braces == 0 && token[1].kind != TOKEN_ELSE) {
      parser->next++;
      return;
    }
  }
}

// Drops the statement or declaration that holds the next token. Returns false if there is no more
// to parse.
static bool recover(Parser *parser) {
  int braces = 0;
  int parentheses = 0;
  bool is_in_for = false;
  while (!automaton_accepts(parser, TOKEN_SKIPPED)) {
    if (automaton_depth(parser) == 0)
      return false;
    int kind = automaton_pop(parser);
    braces += kind == TOKEN_LEFT_BRACE;
    parentheses += (kind == TOKEN_LEFT_PAREN) - (kind == TOKEN_RIGHT_PAREN);
    is_in_for |= kind == TOKEN_FOR;
  }
  feed_made_up(parser, TOKEN_SKIPPED);
  skip_rest(parser, braces, parentheses, is_in_for);

  int kind = parser->tokens.items[parser->next].kind;
  if (kind == TOKEN_RIGHT_BRACE && !automaton_accepts(parser, kind))
    parser->next++;
  if (automaton_accepts(parser, TOKEN_STRUCT))
    parser->generics.count = 0;
  return kind != TOKEN_END;
}

static void feed_all(Parser *parser) {
  int quiet_line = 0; // where the last recovery ended; another error there may follow from it
  for (;;) {
    const Token *token = classify_next(parser);
    if (automaton_depth(parser) > MAX_STACK_DEPTH) {
      report_too_deep(parser, token->location);
      return;
    }
    if (automaton_accepts(parser, token->kind)) {
      automaton_feed(parser, token);
      if (token->kind == TOKEN_END)
        return;
      parser->next++;
    } else if (lacks_semicolon(parser, token)) {
      report_error(parser->diagnostics, after_previous(parser), "expected ';' before %s",
                   describe_token(parser->arena, token));
      feed_made_up(parser, TOKEN_SEMICOLON);
    } else {
      if (token->location.line != quiet_line)
        report_unexpected(parser, token);
      if (starts_stream_inside_block(parser, token) || !recover(parser))
        return;
      quiet_line = parser->next > 0 ? parser->tokens.items[parser->next - 1].location.line : 0;
    }
  }
}

static bool parse(Parser *parser, const Source *source, bool is_reference) {
  if (memchr(source->text, '\0', source->length)) {
    report_error(parser->diagnostics, (Location){0}, "%s is not a UTF-8 text file", source->path);
    return false;
  }
  int errors = diagnostics_error_count(parser->diagnostics);
  parser->tokens = lex(parser->arena, parser->diagnostics, source);
  // What the lexer dropped would only cause more errors.
  if (diagnostics_error_count(parser->diagnostics) > errors)
    return false;
  automaton_start(parser);
  if (is_reference)
    feed_made_up(parser, TOKEN_START_REFERENCE);
  feed_all(parser);
  automaton_stop(parser);
  return diagnostics_error_count(parser->diagnostics) == errors;
}

bool parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source,
                AstDeclarationList *declarations) {
  Parser parser = {.arena = arena, .diagnostics = diagnostics};
  bool is_valid = parse(&parser, source, false);
  *declarations = parser.declarations;
  return is_valid;
}

bool parse_tokens(Arena *arena, Diagnostics *diagnostics, TokenList tokens,
                  AstDeclarationList *declarations) {
  Parser parser = {.arena = arena, .diagnostics = diagnostics, .tokens = tokens};
  int errors = diagnostics_error_count(diagnostics);
  automaton_start(&parser);
  feed_all(&parser);
  automaton_stop(&parser);
  *declarations = parser.declarations;
  return diagnostics_error_count(diagnostics) == errors;
}

bool parse_stream_reference(Arena *arena, Diagnostics *diagnostics, const Source *source,
                            AstCall *reference) {
  Parser parser = {.arena = arena, .diagnostics = diagnostics};
  bool is_valid = parse(&parser, source, true);
  *reference = parser.reference;
  return is_valid;
}

// The lexer, for re2c. Its interface is in token.h.
#include "lang/syntax/token.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Lexer {
  Arena *arena;
  Diagnostics *diagnostics;
  const Source *source;
  const unsigned char *start, *cursor, *limit; // `start` is that of the token being read
  Location place;                              // of `start`
  TokenList tokens;
} Lexer;

// Begins the next token at the cursor. Columns count characters, not bytes.
static void advance(Lexer *lexer) {
  for (const unsigned char *at = lexer->start; at < lexer->cursor; at++) {
    if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
      lexer->place.line++;
      lexer->place.column = 1;
    } else if ((*at & 0xC0) != 0x80) {
      lexer->place.column++;
    }
  }
  lexer->place.offset += (int)(lexer->cursor - lexer->start);
  lexer->start = lexer->cursor;
}

static Location here(const Lexer *lexer) {
  Location location = lexer->place;
  location.length = (int)(lexer->cursor - lexer->start);
  return location;
}

static Token *emit(Lexer *lexer, int kind) {
  Token token = {.kind = kind, .location = here(lexer)};
  token.text = arena_string(lexer->arena, (const char *)lexer->start, token.location.length);
  APPEND(lexer->arena, lexer->tokens, token);
  return &lexer->tokens.items[lexer->tokens.count - 1];
}

static void emit_word(Lexer *lexer) {
  Token *token = emit(lexer, TOKEN_NAME);
  unsigned reserved = lexer->source->is_streamit ? IS_RESERVED : IS_RESERVED | IS_NEW;
  token->kind = token_keyword(token->text, reserved);
}

static void emit_number_type(Lexer *lexer) {
  Token *token = emit(lexer, TOKEN_NUMBER_TYPE);
  size_t letters = strcspn(token->text, "234");
  token->number.lanes = token->text[letters] ? token->text[letters] - '0' : 1;
  for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
    if (strncmp(scalar_info[scalar].name, token->text, letters) == 0)
      token->number.scalar = scalar;
  }
}

static void emit_integer(Lexer *lexer, int base) {
  Token *token = emit(lexer, TOKEN_INTEGER);
  errno = 0;
  token->integer = strtoull(token->text, NULL, base);
  if (errno == ERANGE)
    report_error(lexer->diagnostics, token->location, "this integer does not fit in 64 bits");
}

static void emit_real(Lexer *lexer, int kind) {
  Token *token = emit(lexer, kind);
  char *suffix;
  token->real.exact = strtod(token->text, &suffix);
  token->real.single = strtof(token->text, NULL);
  token->real.has_suffix = *suffix != '\0';
  if (isinf(token->real.has_suffix ? token->real.single : token->real.exact))
    report_error(lexer->diagnostics, token->location, "this number is too large for a %s",
                 token->real.has_suffix ? "float" : "double");
}

// In StreamIt a decimal that is too large for an int is a float.
static void emit_decimal(Lexer *lexer) {
  if (lexer->source->is_streamit && strtoull((const char *)lexer->start, NULL, 10) > INT32_MAX)
    emit_real(lexer, TOKEN_REAL);
  else
    emit_integer(lexer, 10);
}

static void reject_number(Lexer *lexer) {
  Token *token = emit(lexer, TOKEN_INTEGER);
  report_error(lexer->diagnostics, token->location, "'%s' is not a number", token->text);
  if (strchr("uUlL", lexer->cursor[-1]))
    report_hint(lexer->diagnostics, "an integer needs no suffix; a cast gives it another type");
}

// Reads what follows a backslash, and moves `*at` past it. Returns -1 if it is not an escape.
static int read_escape(const char **at) {
  static const char letters[] = "abfnrtv\\'\"?";
  static const char meanings[] = "\a\b\f\n\r\t\v\\'\"?";
  const char *letter = strchr(letters, **at);
  if (letter) {
    ++*at;
    return meanings[letter - letters];
  }
  bool is_hex = **at == 'x';
  const char *first = *at + is_hex;
  char digits[4] = {0};
  size_t count = strspn(first, is_hex ? "0123456789abcdefABCDEF" : "01234567");
  size_t most = is_hex ? 2 : 3;
  count = count < most ? count : most;
  memcpy(digits, first, count);
  *at = first + count;
  return count ? (int)(strtol(digits, NULL, is_hex ? 16 : 8) & 0xFF) : -1;
}

// Replaces a token's text by what stands between its quotes, and returns the length of that.
static int unquote(Lexer *lexer, Token *token) {
  char *contents = arena_allocate(lexer->arena, token->location.length);
  int length = 0;
  for (const char *at = token->text + 1; at[1];) {
    int byte = (unsigned char)*at++;
    if (byte == '\\')
      byte = read_escape(&at);
    if (byte < 0)
      report_error(lexer->diagnostics, token->location, "this holds an unknown escape sequence");
    else if (byte == 0 && token->kind == TOKEN_STRING)
      report_error(lexer->diagnostics, token->location, "a string cannot hold a zero byte");
    contents[length++] = (char)byte;
  }
  token->text = contents;
  return length;
}

static void emit_character(Lexer *lexer) {
  Token *token = emit(lexer, TOKEN_INTEGER);
  Token inside = *token;
  if (unquote(lexer, &inside) != 1) {
    report_error(lexer->diagnostics, token->location, "a character literal holds one byte");
    report_hint(lexer->diagnostics, "a string goes between double quotes");
  }
  token->integer = (unsigned char)inside.text[0];
}

static void reject_character(Lexer *lexer) {
  unsigned char first = *lexer->start;
  Location location = here(lexer);
  bool is_printable = location.length > 1 || (first > ' ' && first < 0x7F);
  if (is_printable)
    report_error(lexer->diagnostics, location, "unexpected character '%.*s'", location.length,
                 (const char *)lexer->start);
  else
    report_error(lexer->diagnostics, location, "unexpected byte 0x%02X", first);
}

// Reads one token, comment or run of spaces. Returns false at the end of the file.
static bool read_token(Lexer *lexer) {
  const unsigned char *marker = lexer->cursor;
  bool is_streamit = lexer->source->is_streamit;
  /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = lexer->cursor;
    re2c:define:YYLIMIT = lexer->limit;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    digits = [0-9]+;
    exponent = [eE] [+-]? digits;
    real = (digits "." [0-9]* | "." digits) exponent? | digits exponent;
    word_character = [a-zA-Z0-9_];
    escape = "\\" [^\r\n\x00];
    in_string = [^"\\\r\n\x00] | escape;
    in_comment = ([^*] | "*"+ [^*/])*;
    streamit_type = "boolean" | "int" | "double" | "float" [234]?;
    new_type = ("u"? ("char" | "short" | "int" | "long") | "double") [234]?;

    $ { return false; }
    [ \t\r\n\f\v]+ | "//" [^\r\n]* | "/*" in_comment "*"+ "/" { return true; }
    "/*" in_comment "*"* {
      Location opening = here(lexer);
      opening.length = 2;
      report_error(lexer->diagnostics, opening, "this comment is never closed");
      return true;
    }

    streamit_type { emit_number_type(lexer); return true; }
    new_type { is_streamit ? emit_word(lexer) : emit_number_type(lexer); return true; }
    [a-zA-Z_] word_character* { emit_word(lexer); return true; }

    digits { emit_decimal(lexer); return true; }
    '0x' [0-9a-fA-F]+ { emit_integer(lexer, 16); return true; }
    real | (real | digits) 'f' { emit_real(lexer, TOKEN_REAL); return true; }
    (real | digits) "i" { emit_real(lexer, TOKEN_IMAGINARY); return true; }
    (real | digits) word_character+ { reject_number(lexer); return true; }

    ["] in_string* ["] { unquote(lexer, emit(lexer, TOKEN_STRING)); return true; }
    ["] in_string* {
      report_error(lexer->diagnostics, here(lexer), "this string is not closed on its line");
      return true;
    }
    ['] ([^'\\\r\n\x00] | escape)* ['] { emit_character(lexer); return true; }

    "(" { return emit(lexer, TOKEN_LEFT_PAREN); }
    ")" { return emit(lexer, TOKEN_RIGHT_PAREN); }
    "[" { return emit(lexer, TOKEN_LEFT_BRACKET); }
    "]" { return emit(lexer, TOKEN_RIGHT_BRACKET); }
    "{" { return emit(lexer, TOKEN_LEFT_BRACE); }
    "}" { return emit(lexer, TOKEN_RIGHT_BRACE); }
    ";" { return emit(lexer, TOKEN_SEMICOLON); }
    "," { return emit(lexer, TOKEN_COMMA); }
    ":" { return emit(lexer, TOKEN_COLON); }
    "." { return emit(lexer, TOKEN_DOT); }
    "?" { return emit(lexer, TOKEN_QUESTION); }
    "->" { return emit(lexer, TOKEN_ARROW); }
    "!" { return emit(lexer, TOKEN_BANG); }
    "~" { return emit(lexer, TOKEN_TILDE); }
    "+" { return emit(lexer, TOKEN_PLUS); }
    "-" { return emit(lexer, TOKEN_MINUS); }
    "*" { return emit(lexer, TOKEN_STAR); }
    "/" { return emit(lexer, TOKEN_SLASH); }
    "%" { return emit(lexer, TOKEN_PERCENT); }
    "&" { return emit(lexer, TOKEN_AMPERSAND); }
    "^" { return emit(lexer, TOKEN_CARET); }
    "|" { return emit(lexer, TOKEN_BAR); }
    "<" { return emit(lexer, TOKEN_LESS); }
    ">" { return emit(lexer, TOKEN_GREATER); }
    "=" { return emit(lexer, TOKEN_ASSIGN); }
    "++" { return emit(lexer, TOKEN_INCREMENT); }
    "--" { return emit(lexer, TOKEN_DECREMENT); }
    "<<" { return emit(lexer, TOKEN_SHIFT_LEFT); }
    "<=" { return emit(lexer, TOKEN_LESS_EQUAL); }
    "==" { return emit(lexer, TOKEN_EQUAL); }
    "!=" { return emit(lexer, TOKEN_NOT_EQUAL); }
    "&&" { return emit(lexer, TOKEN_AND); }
    "||" { return emit(lexer, TOKEN_OR); }
    ([-+*/%&^|] | "<<") "=" { return emit(lexer, TOKEN_COMPOUND_ASSIGN); }

    "#" [^\r\n]* {
      report_error(lexer->diagnostics, here(lexer), "there is no preprocessor");
      report_hint(lexer->diagnostics, "use 'import' for files, and a static block for constants");
      return true;
    }
    ([\xC2-\xF4] [\x80-\xBF]{1,3})+ { reject_character(lexer); return true; }
    * { reject_character(lexer); return true; }
  */
}

TokenList lex(Arena *arena, Diagnostics *diagnostics, const Source *source) {
  const unsigned char *text = (const unsigned char *)source->text;
  int mark = strncmp(source->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  Lexer lexer = {.arena = arena,
                 .diagnostics = diagnostics,
                 .source = source,
                 .start = text + mark,
                 .cursor = text + mark,
                 .limit = text + source->length,
                 .place = {.source = source, .offset = mark, .line = 1, .column = 1}};
  while (read_token(&lexer))
    advance(&lexer);
  lexer.cursor = lexer.start;
  emit(&lexer, TOKEN_END);
  return lexer.tokens;
}

#include "lang/syntax/token.h"

#include <string.h>

#define KEYWORD(spelling, traits)                                                                  \
  { spelling, NULL, IS_RESERVED | (traits) }
#define SYMBOL(spelling, traits)                                                                   \
  { spelling, NULL, traits }
#define OPERATOR(spelling) SYMBOL(spelling, FOLLOWS_EXPRESSION)
#define PREFIX(spelling) SYMBOL(spelling, FOLLOWS_EXPRESSION | STARTS_EXPRESSION)
#define CLASS(description, traits)                                                                 \
  { NULL, description, traits }

static const TokenInfo tokens[] = {
    [TOKEN_END] = CLASS("the end of the file", 0),
    [TOKEN_SKIPPED] = CLASS("an error", IS_UNLISTED),
    [TOKEN_START_REFERENCE] = CLASS("a stream", IS_UNLISTED),
    [TOKEN_NAME] = CLASS("a name", STARTS_EXPRESSION),
    [TOKEN_TYPE_NAME] = CLASS("a type", STARTS_TYPE),
    [TOKEN_GENERIC_NAME] = CLASS("a type", STARTS_TYPE | STARTS_EXPRESSION),
    [TOKEN_TYPE_FUNCTION] = CLASS("a type", STARTS_TYPE | STARTS_EXPRESSION),
    [TOKEN_NUMBER_TYPE] = CLASS("a type", STARTS_TYPE | STARTS_EXPRESSION),
    [TOKEN_INTEGER] = CLASS("a number", STARTS_EXPRESSION),
    [TOKEN_REAL] = CLASS("a number", STARTS_EXPRESSION),
    [TOKEN_IMAGINARY] = CLASS("a number", STARTS_EXPRESSION),
    [TOKEN_STRING] = CLASS("a string", STARTS_EXPRESSION),

    [TOKEN_AUTO] = SYMBOL("auto", IS_NEW | STARTS_TYPE),
    [TOKEN_FORALL] = SYMBOL("forall", IS_NEW),
    [TOKEN_APPROXIMATES] = SYMBOL("approximates", IS_CONTEXTUAL | IS_UNLISTED),
    [TOKEN_FINISH] = SYMBOL("finish", IS_CONTEXTUAL),
    [TOKEN_IMPLEMENTS] = SYMBOL("implements", IS_CONTEXTUAL | IS_UNLISTED),
    [TOKEN_IMPORT] = SYMBOL("import", IS_CONTEXTUAL),
    [TOKEN_ON] = SYMBOL("on", IS_CONTEXTUAL | IS_UNLISTED),
    [TOKEN_STATEFUL] = SYMBOL("stateful", IS_CONTEXTUAL | IS_UNLISTED),

    [TOKEN_ADD] = KEYWORD("add", 0),
    [TOKEN_BIT] = KEYWORD("bit", STARTS_TYPE | STARTS_EXPRESSION),
    [TOKEN_BODY] = KEYWORD("body", 0),
    [TOKEN_BREAK] = KEYWORD("break", 0),
    [TOKEN_CASE] = KEYWORD("case", 0),
    [TOKEN_COMPLEX] = KEYWORD("complex", STARTS_TYPE | STARTS_EXPRESSION),
    [TOKEN_CONTINUE] = KEYWORD("continue", 0),
    [TOKEN_DEFAULT] = KEYWORD("default", 0),
    [TOKEN_DO] = KEYWORD("do", 0),
    [TOKEN_DUPLICATE] = KEYWORD("duplicate", 0),
    [TOKEN_ELSE] = KEYWORD("else", 0),
    [TOKEN_ENQUEUE] = KEYWORD("enqueue", 0),
    [TOKEN_FALSE] = KEYWORD("false", STARTS_EXPRESSION),
    [TOKEN_FEEDBACKLOOP] = KEYWORD("feedbackloop", 0),
    [TOKEN_FILTER] = KEYWORD("filter", 0),
    [TOKEN_FOR] = KEYWORD("for", 0),
    [TOKEN_HANDLER] = KEYWORD("handler", 0),
    [TOKEN_HELPER] = KEYWORD("helper", 0),
    [TOKEN_IF] = KEYWORD("if", 0),
    [TOKEN_INIT] = KEYWORD("init", 0),
    [TOKEN_JOIN] = KEYWORD("join", 0),
    [TOKEN_LOOP] = KEYWORD("loop", 0),
    [TOKEN_NATIVE] = KEYWORD("native", 0),
    [TOKEN_PEEK] = KEYWORD("peek", STARTS_EXPRESSION),
    [TOKEN_PI] = KEYWORD("pi", STARTS_EXPRESSION),
    [TOKEN_PIPELINE] = KEYWORD("pipeline", 0),
    [TOKEN_POP] = KEYWORD("pop", STARTS_EXPRESSION),
    [TOKEN_PORTAL] = KEYWORD("portal", STARTS_TYPE),
    [TOKEN_PREWORK] = KEYWORD("prework", 0),
    [TOKEN_PUSH] = KEYWORD("push", STARTS_EXPRESSION),
    [TOKEN_RETURN] = KEYWORD("return", 0),
    [TOKEN_ROUNDROBIN] = KEYWORD("roundrobin", 0),
    [TOKEN_SPLIT] = KEYWORD("split", 0),
    [TOKEN_SPLITJOIN] = KEYWORD("splitjoin", 0),
    [TOKEN_STATIC] = KEYWORD("static", 0),
    [TOKEN_STRUCT] = KEYWORD("struct", 0),
    [TOKEN_SWITCH] = KEYWORD("switch", 0),
    [TOKEN_TEMPLATE] = KEYWORD("template", 0),
    [TOKEN_TO] = KEYWORD("to", IS_UNLISTED),
    [TOKEN_TRUE] = KEYWORD("true", STARTS_EXPRESSION),
    [TOKEN_VOID] = KEYWORD("void", STARTS_TYPE),
    [TOKEN_WHILE] = KEYWORD("while", 0),
    [TOKEN_WORK] = KEYWORD("work", 0),

    [TOKEN_LEFT_PAREN] = SYMBOL("(", FOLLOWS_EXPRESSION | STARTS_EXPRESSION),
    [TOKEN_RIGHT_PAREN] = SYMBOL(")", 0),
    [TOKEN_LEFT_BRACKET] = OPERATOR("["),
    [TOKEN_RIGHT_BRACKET] = SYMBOL("]", 0),
    [TOKEN_LEFT_BRACE] = SYMBOL("{", 0),
    [TOKEN_RIGHT_BRACE] = SYMBOL("}", 0),
    [TOKEN_OPEN_TYPES] = SYMBOL("<", IS_UNLISTED),
    [TOKEN_CLOSE_TYPES] = SYMBOL(">", 0),
    [TOKEN_SEMICOLON] = SYMBOL(";", 0),
    [TOKEN_COMMA] = SYMBOL(",", 0),
    [TOKEN_COLON] = SYMBOL(":", 0),
    [TOKEN_ARROW] = SYMBOL("->", 0),
    [TOKEN_BANG] = SYMBOL("!", STARTS_EXPRESSION),
    [TOKEN_TILDE] = SYMBOL("~", STARTS_EXPRESSION),
    [TOKEN_PLUS] = PREFIX("+"),
    [TOKEN_MINUS] = PREFIX("-"),
    [TOKEN_INCREMENT] = PREFIX("++"),
    [TOKEN_DECREMENT] = PREFIX("--"),
    [TOKEN_DOT] = OPERATOR("."),
    [TOKEN_QUESTION] = OPERATOR("?"),
    [TOKEN_STAR] = OPERATOR("*"),
    [TOKEN_SLASH] = OPERATOR("/"),
    [TOKEN_PERCENT] = OPERATOR("%"),
    [TOKEN_SHIFT_LEFT] = OPERATOR("<<"),
    [TOKEN_SHIFT_RIGHT] = OPERATOR(">>"),
    [TOKEN_LESS] = OPERATOR("<"),
    [TOKEN_LESS_EQUAL] = OPERATOR("<="),
    [TOKEN_GREATER] = OPERATOR(">"),
    [TOKEN_GREATER_EQUAL] = OPERATOR(">="),
    [TOKEN_EQUAL] = OPERATOR("=="),
    [TOKEN_NOT_EQUAL] = OPERATOR("!="),
    [TOKEN_AMPERSAND] = OPERATOR("&"),
    [TOKEN_CARET] = OPERATOR("^"),
    [TOKEN_BAR] = OPERATOR("|"),
    [TOKEN_AND] = OPERATOR("&&"),
    [TOKEN_OR] = OPERATOR("||"),
    [TOKEN_ASSIGN] = OPERATOR("="),
    [TOKEN_COMPOUND_ASSIGN] = CLASS("an assignment", FOLLOWS_EXPRESSION),
};

int token_kind_count(void) {
  return sizeof tokens / sizeof *tokens;
}

const TokenInfo *token_info(int kind) {
  return &tokens[kind];
}

int token_keyword(const char *word, unsigned traits) {
  for (int kind = 0; kind < token_kind_count(); kind++) {
    const TokenInfo *info = &tokens[kind];
    if ((info->traits & traits) && info->spelling[0] == word[0] && !strcmp(info->spelling, word))
      return kind;
  }
  return TOKEN_NAME;
}

// Settles the tokens whose kind depends on where they stand: names that are types, contextual
// keywords, and angle brackets. It needs no declaration from another file.
#ifndef LANG_SYNTAX_CLASSIFY_H
#define LANG_SYNTAX_CLASSIFY_H

#include "lang/syntax/automaton.h"

// Gives the parser's next token its final kind and returns it. Where `>` starts a longer operator,
// it first moves on to the operator's last token, and makes that stand for the whole.
const Token *classify_next(Parser *parser);

#endif

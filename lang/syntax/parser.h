// Source text in, syntax tree out.
#ifndef LANG_SYNTAX_PARSER_H
#define LANG_SYNTAX_PARSER_H

#include "lang/syntax/token.h"

// Parses a file. Returns false after reporting errors; the tree is then of no use.
bool parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source,
                AstDeclarationList *declarations);

// Likewise for tokens that a caller has put together. The last is TOKEN_END.
bool parse_tokens(Arena *arena, Diagnostics *diagnostics, TokenList tokens,
                  AstDeclarationList *declarations);

// Parses `Name` or `Name<types>`, as a command line gives it. Returns false after reporting errors.
bool parse_stream_reference(Arena *arena, Diagnostics *diagnostics, const Source *source,
                            AstCall *reference);

#endif

// Source text in, syntax tree out.
#ifndef LANG_SYNTAX_PARSER_H
#define LANG_SYNTAX_PARSER_H

#include "lang/syntax/ast.h"

// Parses a file. Returns false after reporting errors; the tree is then of no use.
bool parse_file(Arena *arena, Diagnostics *diagnostics, const Source *source,
                AstDeclarationList *declarations);

// Parses `Name` or `Name<types>`, as a command line gives it. Returns false after reporting errors.
bool parse_stream_reference(Arena *arena, Diagnostics *diagnostics, const Source *source,
                            AstCall *reference);

#endif

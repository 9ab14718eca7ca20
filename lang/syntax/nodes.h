// Builds the syntax tree for the grammar's actions, and reports what a grammar cannot express.
#ifndef LANG_SYNTAX_NODES_H
#define LANG_SYNTAX_NODES_H

#include "lang/syntax/automaton.h"

// From the start of `first` to the end of `last`.
Location span(Location first, Location last);
Name name_of(const Token *token);

// Reports nesting that later phases, which recurse, could not follow. It does so once for a file.
void report_too_deep(Parser *parser, Location location);

// Each copies a node into the arena.
AstType *type_node(Parser *parser, AstType type);
AstExpr *expr_node(Parser *parser, AstExpr expr);
AstStmt *stmt_node(Parser *parser, AstStmt stmt);
AstDeclaration *declaration_node(Parser *parser, AstDeclaration declaration);
AstStream *stream_node(Parser *parser, AstStream stream);

// Adds a dimension inside those that `type` has.
AstType *array_node(Parser *parser, AstType *type, AstExpr *size, const Token *bracket);
// Reports operators that StreamIt and C would group differently.
AstExpr *binary_node(Parser *parser, AstExpr *left, const Token *symbol, AstExpr *right);
AstExpr *increment_node(Parser *parser, AstExpr *target, const Token *symbol, bool is_postfix);
AstExpr *call_node(Parser *parser, AstCall call, const Token *parenthesis);
AstExpr *method_node(Parser *parser, AstExpr *object, AstCall call, const Token *parenthesis);
AstStmt *assign_node(Parser *parser, AstExpr *target, const Token *symbol, AstExpr *value);
// Ends a function, or a block of a filter, and with it the scope of its generic types.
AstDeclaration *function_node(Parser *parser, AstDeclarationKind kind, AstFunction function);

// Brings a declaration's generic types into scope, and takes them out again.
void enter_generics(Parser *parser, NameList generics);
void leave_generics(Parser *parser, NameList generics);

// Sets the rate that `keyword` names, or reports that it is already set.
void set_rate(Parser *parser, AstRates *rates, const Token *keyword, AstExpr *rate);

#endif

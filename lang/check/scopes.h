// Declaring names and looking them up: top-level entities, variables and generic types.
#ifndef LANG_CHECK_SCOPES_H
#define LANG_CHECK_SCOPES_H

#include "lang/check/state.h"

// Adds an entity to `list`. If its name is taken, that is reported, and the first one keeps it.
Entity *declare_entity(Checker *checker, EntityList *list, Entity entity);
// Each returns NULL if there is none.
Entity *find_in(EntityList list, EntityKind kind, const char *name);
Entity *find_entity(const Namespace *names, EntityKind kind, const char *name);
// The top-level function that `name` means inside a helper block, or outside any if that is NULL.
Entity *find_callee(Arena *arena, const Namespace *names, const char *block, const char *name);
const Symbol *find_symbol(const Context *context, const char *name);

// The name of the entity for a function in a helper or native block.
const char *qualified_name(Arena *arena, const char *block, const char *name);

// Reports a name that a variable may not have here. Only a function's parameter may hide a
// stream's.
void check_variable_name(Context *context, Name name, Storage storage, bool is_argument);
Symbol *bind_variable(Context *context, Variable *variable);
void bind_types(Context *context, NameList names, TypeList types);

// What a name means where it is used. An anonymous stream captures what it takes from outside.
Expr *use_variable(Context *context, Name name);
const Type *use_type(Context *context, const Symbol *symbol);

// Finds the name most like one that is unknown.
typedef struct Suggestion {
  const char *unknown, *best;
  int distance;
} Suggestion;

void suggest(Suggestion *suggestion, const char *name);
void suggest_entities(Suggestion *suggestion, const Namespace *names, EntityKind kind);
// Adds a "did you mean" to the last error, if a name was near enough.
void hint_suggestion(Context *context, const Suggestion *suggestion);

#endif

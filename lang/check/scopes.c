#include "lang/check/scopes.h"

#include "lang/check/construct.h"

#include <ctype.h>
#include <string.h>

enum { MAX_SUGGESTED_LENGTH = 63 };

// ---- Entities ----

static void report_redeclared(Diagnostics *diagnostics, Name name, Location first) {
  report_error(diagnostics, name.location, "'%s' is already declared", name.text);
  report_note(diagnostics, first, "the first '%s' is here", name.text);
}

Entity *declare_entity(Checker *checker, EntityList *list, Entity entity) {
  const Entity *first = find_in(*list, entity.kind, entity.name.text);
  if (first)
    report_redeclared(checker->diagnostics, entity.name, first->name.location);
  Entity *copy = arena_copy(checker->arena, &entity, sizeof entity);
  APPEND(checker->arena, *list, copy);
  if (!first) {
    copy->namesake = lookup_name(&list->by_name, entity.name.text);
    lookup_set_name(checker->arena, &list->by_name, entity.name.text, copy);
  }
  return copy;
}

Entity *find_in(EntityList list, EntityKind kind, const char *name) {
  Entity *entity = lookup_name(&list.by_name, name);
  while (entity && entity->kind != kind)
    entity = entity->namesake;
  return entity;
}

// The library keeps to itself the names that end in an underscore.
static bool can_see(const Namespace *viewer, const Namespace *owner, const char *name) {
  return viewer == owner || !owner->is_library || name[strlen(name) - 1] != '_';
}

Entity *find_entity(const Namespace *names, EntityKind kind, const char *name) {
  FOR_EACH(visible, names->visible) {
    Entity *entity = find_in(visible->entities, kind, name);
    if (entity && can_see(names, visible, name))
      return entity;
  }
  return NULL;
}

const char *qualified_name(Arena *arena, const char *block, const char *name) {
  return arena_format(arena, "%s.%s", block, name);
}

Entity *find_callee(Arena *arena, const Namespace *names, const char *block, const char *name) {
  Entity *sibling =
      block ? find_in(names->entities, ENTITY_FUNCTION, qualified_name(arena, block, name)) : NULL;
  return sibling ? sibling : find_entity(names, ENTITY_FUNCTION, name);
}

// ---- Variables and generic types ----

// The bits of a name's hash lead to it, highest first. Adding one copies only the nodes on its way.
typedef struct SymbolTree {
  const Symbol *symbol;
  const struct SymbolTree *branches[2];
} SymbolTree;

static const SymbolTree *with_symbol(Arena *arena, const SymbolTree *tree, const Symbol *symbol,
                                     uint64_t way) {
  SymbolTree *copy = tree ? arena_copy(arena, tree, sizeof *tree) : NEW(arena, SymbolTree);
  if (!tree || strcmp(tree->symbol->name, symbol->name) == 0)
    copy->symbol = symbol;
  else
    copy->branches[way >> 63] = with_symbol(arena, tree->branches[way >> 63], symbol, way << 1);
  return copy;
}

const Symbol *find_symbol(const Context *context, const char *name) {
  const SymbolTree *tree = context->scope ? context->scope->tree : NULL;
  for (uint64_t way = hash_name(name); tree && strcmp(tree->symbol->name, name) != 0; way <<= 1)
    tree = tree->branches[way >> 63];
  return tree ? tree->symbol : NULL;
}

void check_variable_name(Context *context, Name name, Storage storage, bool is_argument) {
  const Symbol *symbol = find_symbol(context, name.text);
  // A struct from an import or the library is hidden like any other name from there.
  bool names_struct =
      !is_streamit(name.location) && find_in(context->names->entities, ENTITY_STRUCT, name.text);
  if (symbol ? !symbol->variable : names_struct) {
    fail(context, name.location, "'%s' is a type, and cannot name a variable", name.text);
    return;
  }
  if (!symbol || symbol->owner != context->stream)
    return;
  Storage hidden = symbol->variable->storage;
  if ((hidden == STORAGE_FIELD && storage == STORAGE_LOCAL) ||
      (hidden == STORAGE_PARAMETER && is_argument))
    return;
  if (storage == STORAGE_LOCAL && !is_argument && is_streamit(name.location)) {
    report_warning(context->diagnostics, name.location, "'%s' hides another variable", name.text);
    report_note(context->diagnostics, symbol->variable->location, "the first '%s' is here",
                name.text);
    return;
  }
  report_redeclared(context->diagnostics, name, symbol->variable->location);
}

static Symbol *push_symbol(Context *context, Symbol symbol) {
  symbol.owner = context->stream;
  symbol.outer = context->scope;
  Symbol *copy = arena_copy(context->arena, &symbol, sizeof symbol);
  copy->tree = with_symbol(context->arena, copy->outer ? copy->outer->tree : NULL, copy,
                           hash_name(copy->name));
  context->scope = copy;
  return copy;
}

Symbol *bind_variable(Context *context, Variable *variable) {
  return push_symbol(context, (Symbol){.name = variable->name, .variable = variable});
}

void bind_types(Context *context, NameList names, TypeList types) {
  for (int i = 0; i < names.count; i++)
    push_symbol(context, (Symbol){.name = names.items[i].text, .type = types.items[i]});
}

// Returns the variable through which `stream` sees one of `owner`'s: itself, or a new parameter
// of each anonymous stream on the way.
static Variable *capture(Context *context, StreamInstance *stream, const StreamInstance *owner,
                         Variable *original) {
  if (stream == owner)
    return original;
  FOR_EACH(captured, stream->captures) {
    if (captured.original == original)
      return captured.parameter;
  }
  Variable *outer = capture(context, stream->enclosing, owner, original);
  Context inside = *context;
  inside.stream = stream;
  Variable *parameter =
      make_variable(&inside, STORAGE_PARAMETER, (Name){original->name, original->location},
                    type_portable(context->arena, original->type));
  APPEND(context->arena, stream->captures, (Capture){original, parameter});
  APPEND(context->arena, stream->addition.arguments,
         make_reference(context, outer, stream->stream.location));
  return parameter;
}

static Expr *report_unknown_variable(Context *context, Name name) {
  const Namespace *names = context->names;
  if (find_entity(names, ENTITY_STRUCT, name.text))
    return fail(context, name.location, "'%s' is a type, not a value", name.text);
  Expr *error = fail(context, name.location, "unknown name '%s'", name.text);
  if (find_entity(names, ENTITY_FUNCTION, name.text)) {
    report_hint(context->diagnostics, "'%s' is a function; to call it, add parentheses", name.text);
    return error;
  }
  Suggestion suggestion = {.unknown = name.text};
  for (const Symbol *symbol = context->scope; symbol; symbol = symbol->outer) {
    if (symbol->variable)
      suggest(&suggestion, symbol->name);
  }
  suggest_entities(&suggestion, names, ENTITY_STATIC);
  hint_suggestion(context, &suggestion);
  return error;
}

Expr *use_variable(Context *context, Name name) {
  const Symbol *symbol = find_symbol(context, name.text);
  if (symbol && !symbol->variable)
    return fail(context, name.location, "'%s' is a type, not a value", name.text);
  if (symbol) {
    Variable *variable = capture(context, context->stream, symbol->owner, symbol->variable);
    Expr *reference = make_reference(context, variable, name.location);
    // A rate in a .str file keeps the value that it has after init.
    if (context->role == ROLE_HEADER && variable->storage == STORAGE_FIELD &&
        !is_poison(reference) && !is_streamit(name.location))
      APPEND(context->arena, context->routine->settled_fields, (SettledField){reference, "a rate"});
    return reference;
  }

  const Entity *entity = find_entity(context->names, ENTITY_STATIC, name.text);
  if (!entity)
    return report_unknown_variable(context, name);
  if (entity->variable)
    return make_reference(context, entity->variable, name.location);
  Expr *error = fail(context, name.location, "'%s' is used before it is declared", name.text);
  report_note(context->diagnostics, entity->name.location, "'%s' is declared here", name.text);
  return error;
}

// A size in a generic type is a literal, or a hidden parameter of the stream that bound the type.
static const Type *capture_sizes(Context *context, const StreamInstance *owner, const Type *type) {
  if (type->kind != TYPE_ARRAY)
    return type;
  const Expr *size = type->array.size;
  if (size && size->kind == EXPR_VARIABLE)
    size = make_reference(context, capture(context, context->stream, owner, size->variable),
                          size->location);
  return type_array(context->arena, capture_sizes(context, owner, type->array.element), size,
                    EDGE_FAULT);
}

const Type *use_type(Context *context, const Symbol *symbol) {
  return capture_sizes(context, symbol->owner, symbol->type);
}

// ---- Suggestions ----

static int least(int one, int other) {
  return one < other ? one : other;
}

// The number of insertions, deletions, changes and swaps between two names, whatever their case.
static int edit_distance(const char *from, int from_length, const char *to, int to_length) {
  int cost[MAX_SUGGESTED_LENGTH + 1][MAX_SUGGESTED_LENGTH + 1] = {{0}};
  for (int i = 0; i <= from_length; i++) {
    for (int j = 0; j <= to_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      bool differs = tolower(from[i - 1]) != tolower(to[j - 1]);
      cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[from_length][to_length];
}

void suggest(Suggestion *suggestion, const char *name) {
  size_t unknown_length = strlen(suggestion->unknown);
  size_t length = strlen(name);
  if (unknown_length > MAX_SUGGESTED_LENGTH || length > MAX_SUGGESTED_LENGTH)
    return;
  int distance = edit_distance(suggestion->unknown, (int)unknown_length, name, (int)length);
  if (distance <= (int)unknown_length / 3 &&
      (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = name;
    suggestion->distance = distance;
  }
}

void suggest_entities(Suggestion *suggestion, const Namespace *names, EntityKind kind) {
  FOR_EACH(visible, names->visible) {
    FOR_EACH(entity, visible->entities) {
      if (entity->kind == kind && can_see(names, visible, entity->name.text))
        suggest(suggestion, entity->name.text);
    }
  }
}

void hint_suggestion(Context *context, const Suggestion *suggestion) {
  if (suggestion->best)
    report_hint(context->diagnostics, "did you mean '%s'?", suggestion->best);
}

// Names and scopes.
#include "codegen/emit/emitter.h"

#include <ctype.h>
#include <string.h>

Emitter emitter_create(Module *module, Writer *out, Dialect dialect, const Block *code) {
  Emitter emitter = {.module = module,
                     .arena = module->arena,
                     .values = &module->values,
                     .out = out,
                     .dialect = dialect,
                     .identifiers.arena = module->arena,
                     .stack_bytes.arena = module->arena,
                     .stack_limit = 16 * 1024,
                     .usages = find_usages(module->arena, code)};
  for (int form = 0; form < FORM_COUNT; form++)
    emitter.names[form].arena = module->arena;
  return emitter;
}

const char *text(Emitter *emitter, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *result = arena_format_list(emitter->arena, format, arguments);
  va_end(arguments);
  return result;
}

const char *fresh_name(Emitter *emitter, const char *prefix) {
  return text(emitter, "%s%d", prefix, ++emitter->last_name);
}

const char *known_name(const Emitter *emitter, const Value *value, int form) {
  return table_get(&emitter->names[form], value);
}

const char *give_name(Emitter *emitter, const Value *value, int form, const char *name) {
  APPEND(emitter->arena, emitter->namings, (Naming){value, form, known_name(emitter, value, form)});
  table_set(&emitter->names[form], value, (void *)name);
  return name;
}

int begin_scope(const Emitter *emitter) {
  return emitter->namings.count;
}

void end_scope(Emitter *emitter, int scope) {
  while (emitter->namings.count > scope) {
    Naming naming = emitter->namings.items[--emitter->namings.count];
    table_set(&emitter->names[naming.form], naming.value, (void *)naming.before);
  }
}

void mark_source(Emitter *emitter, const Instruction *instruction) {
  Location location = instruction->location;
  if (!location.source || instruction->kind == DO_DECLARE || instruction->kind == DO_GET ||
      (location.source == emitter->marked.source && location.line == emitter->marked.line))
    return;
  emitter->marked = location;
  const char *slash = strrchr(location.source->path, '/');
  const char *quoted = quote(emitter->arena, slash ? slash + 1 : location.source->path);
  LINE(emitter, "// %.*s:%d", (int)strlen(quoted) - 2, quoted + 1, location.line);
}

const char *harmless_name(Arena *arena, const char *name, int number) {
  char *result = arena_format(arena, "%.32s_v%d", name, number);
  for (char *at = result; *at; at++)
    if (!isalnum((unsigned char)*at) && (*at != '_' || at == result))
      *at = 'x';
  return result;
}

// Each function numbers its own variables, so that its text does not depend on what came before.
const char *identifier(Emitter *emitter, const char *name, int id) {
  void **known = id_slot(&emitter->identifiers, id);
  if (!*known)
    *known = (void *)harmless_name(emitter->arena, name, ++emitter->last_name);
  return *known;
}

const char *leave_hole(Emitter *emitter, Hole hole) {
  if (!emitter->holes)
    return hole.is_state ? text(emitter, "state->%s", hole.text) : hole.text;
  APPEND(emitter->arena, *emitter->holes, hole);
  return text(emitter, "%c%d%c", HOLE_MARK, emitter->holes->count - 1, HOLE_MARK);
}

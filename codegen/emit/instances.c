// Sharing of routines. The instances of a filter come out as the same text but for their constants
// and their state. They get one function, which finds what differs in a table, `instance`.
#include "codegen/emit/host.h"

#include <stdlib.h>
#include <string.h>

// A loop's count or a divisor is worth more as a literal, so instances that differ in integers
// each keep a function while that makes little code.
enum { MAX_VERSIONS = 16, MAX_VERSIONS_BYTES = 96 * 1024 };

// A draft, cut at its holes: `pieces` has one more than `holes`.
typedef struct Instance {
  const Draft *draft;
  LIST(const char *) pieces;
  Holes holes;
} Instance;

typedef LIST(const Instance *) Family;
typedef LIST(Family *) Families;

static const Instance *cut(Arena *arena, const Draft *draft) {
  Instance *instance = NEW(arena, Instance);
  instance->draft = draft;
  const char *at = draft->body;
  for (const char *mark; (mark = strchr(at, HOLE_MARK));) {
    char *end;
    APPEND(arena, instance->pieces, arena_string(arena, at, (size_t)(mark - at)));
    APPEND(arena, instance->holes, draft->holes.items[strtol(mark + 1, &end, 10)]);
    at = end + 1;
  }
  APPEND(arena, instance->pieces, at);
  return instance;
}

static const char *shape_of(Arena *arena, const Instance *instance) {
  Writer shape = {.arena = arena};
  write_text(&shape, instance->draft->signature);
  FOR_EACH(piece, instance->pieces) {
    write_text(&shape, piece);
    if (piece_at == instance->holes.count)
      break;
    Hole hole = instance->holes.items[piece_at];
    write_text(&shape, (char[]){HOLE_MARK, hole.is_state ? '*' : ' ', 0});
    write_text(&shape, hole.type);
  }
  return writer_text(&shape);
}

static const char *integers_of(Arena *arena, const Instance *instance) {
  Writer integers = {.arena = arena};
  FOR_EACH(hole, instance->holes) {
    if (!hole.member || strcmp(hole.member, "integer") != 0)
      continue;
    write_text(&integers, hole.text);
    write_text(&integers, " ");
  }
  return writer_text(&integers);
}

static Families group_by(Arena *arena, const Family *all,
                         const char *(*key_of)(Arena *, const Instance *)) {
  TextTable table = {.arena = arena};
  Families families = {0};
  FOR_EACH(instance, *all) {
    const char *key = key_of(arena, instance);
    Family **family = (Family **)text_slot(&table, key, (int64_t)strlen(key));
    if (!*family) {
      *family = NEW(arena, Family);
      APPEND(arena, families, *family);
    }
    APPEND(arena, **family, instance);
  }
  return families;
}

// All that the family has in one hole, or NULL if they agree.
static const char *column_of(Arena *arena, const Family *family, int position) {
  Hole first = family->items[0]->holes.items[position];
  bool differs = false;
  FOR_EACH(instance, *family)
    differs |= strcmp(instance->holes.items[position].text, first.text) != 0;
  if (!differs)
    return NULL;
  Writer column = {.arena = arena};
  write_text(&column, first.type);
  FOR_EACH(instance, *family) {
    write_text(&column, " ");
    write_text(&column, instance->holes.items[position].text);
  }
  return writer_text(&column);
}

static const char *own_text(Arena *arena, Hole hole) {
  return hole.is_state ? arena_format(arena, "state->%s", hole.text) : hole.text;
}

static const char *take_slot(Arena *arena, Writer *out, Hole hole, int slot) {
  if (!hole.is_state) {
    write_line(out, "%s const own%d = (%s)instance[%d].%s;", hole.type, slot, hole.type, slot,
               hole.member ? hole.member : "integer");
    return arena_format(arena, "own%d", slot);
  }
  write_line(out, "%s *const own%d = (void *)((char *)state + instance[%d].integer);", hole.type,
             slot, slot);
  return arena_format(arena, "(*own%d)", slot);
}

static const char *entry_of(Arena *arena, Hole hole) {
  if (hole.member)
    return arena_format(arena, "{.%s = %s}, ", hole.member, hole.text);
  return arena_format(arena, hole.is_state ? "{offsetof(struct state, %s)}, " : "{(intptr_t)%s}, ",
                      hole.text);
}

typedef LIST(int) Positions;

// Returns a hole that stands for each slot of `instance`.
static Positions emit_function(Arena *arena, Writer *out, const Family *family) {
  const Instance *first = family->items[0];
  const Routine *routine = first->draft->routine;
  write_blank_line(out);
  write_line(out, "// %s", quote(arena, routine->title));
  write_line(out, "static %s%s hs_%s%s {", effort_for(first->draft),
             routine->is_serial ? "int" : "bool", routine->name, first->draft->signature);
  write_line(out, "struct state *const state = opaque;");
  TextTable slots = {.arena = arena};
  Positions positions = {0};
  const char **fillings = NEW_ARRAY(arena, const char *, first->pieces.count);
  FOR_EACH(hole, first->holes) {
    const char *column = column_of(arena, family, hole_at);
    void **slot = column ? text_slot(&slots, column, (int64_t)strlen(column)) : NULL;
    if (slot && !*slot) {
      *slot = (void *)take_slot(arena, out, hole, positions.count);
      APPEND(arena, positions, hole_at);
    }
    fillings[hole_at] = slot ? *slot : own_text(arena, hole);
  }
  FOR_EACH(piece, first->pieces) {
    write_text(out, piece);
    write_text(out, fillings[piece_at] ? fillings[piece_at] : "");
  }
  write_line(out, "}");
  return positions;
}

static void emit_family(Module *module, Arena *arena, Writer *out, const Family *family) {
  size_t start = out->length;
  Positions positions = emit_function(arena, out, family);
  const char *listing = module->extent == SKETCH_WITH_LISTINGS
                            ? arena_format(module->arena, "%s", out->text + start)
                            : NULL;
  const char *name = arena_format(module->arena, "hs_%s", family->items[0]->draft->routine->name);
  FOR_EACH(instance, *family) {
    instance->draft->routine->function = name;
    instance->draft->routine->listing = listing;
    instance->draft->routine->instance =
        positions.count ? arena_format(module->arena, "%s_instances[%d]", name, instance_at)
                        : "NULL";
  }
  if (!positions.count)
    return;
  write_line(out, "static const hs_scalar %s_instances[][%d] = {", name, positions.count);
  FOR_EACH(instance, *family) {
    Writer row = {.arena = arena};
    FOR_EACH(position, positions) {
      Hole hole = instance->holes.items[position];
      write_text(&row, entry_of(arena, hole));
    }
    write_line(out, "{%s},", writer_text(&row));
  }
  write_line(out, "};");
}

void emit_drafts(Module *module, Writer *out, const Drafts *drafts) {
  Arena *arena = arena_create();
  Family all = {0};
  for (int i = 0; i < drafts->count; i++)
    APPEND(arena, all, cut(arena, &drafts->items[i]));
  Families families = group_by(arena, &all, shape_of);
  FOR_EACH(family, families) {
    Families versions = group_by(arena, family, integers_of);
    const Draft *first = family->items[0]->draft;
    if (first->routine->kind == ROUTINE_START || versions.count > MAX_VERSIONS ||
        versions.count * strlen(first->body) > MAX_VERSIONS_BYTES) {
      emit_family(module, arena, out, family);
      continue;
    }
    FOR_EACH(version, versions)
      emit_family(module, arena, out, version);
  }
  arena_destroy(arena);
}

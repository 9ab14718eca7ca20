#include "cli/entry.h"

#include "cli/interface.h"
#include "codegen/ir/writer.h"
#include "rt/plan/machine.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const SCALAR_NAMES[] = {
    [HS_BOOLEAN] = "HS_BOOLEAN", [HS_CHAR] = "HS_CHAR",     [HS_UCHAR] = "HS_UCHAR",
    [HS_SHORT] = "HS_SHORT",     [HS_USHORT] = "HS_USHORT", [HS_INT] = "HS_INT",
    [HS_UINT] = "HS_UINT",       [HS_LONG] = "HS_LONG",     [HS_ULONG] = "HS_ULONG",
    [HS_FLOAT] = "HS_FLOAT",     [HS_DOUBLE] = "HS_DOUBLE",
};

static const char *const KIND_NAMES[] = {
    [HS_ITEM_VOID] = "HS_ITEM_VOID",     [HS_ITEM_PLAIN] = "HS_ITEM_PLAIN",
    [HS_ITEM_ARRAY] = "HS_ITEM_ARRAY",   [HS_ITEM_YUV] = "HS_ITEM_YUV",
    [HS_ITEM_STRUCT] = "HS_ITEM_STRUCT",
};

static const char *const TYPE_NAMES[] = {
    [HS_TYPE_NUMBER] = "HS_TYPE_NUMBER",   [HS_TYPE_BIT] = "HS_TYPE_BIT",
    [HS_TYPE_COMPLEX] = "HS_TYPE_COMPLEX", [HS_TYPE_ARRAY] = "HS_TYPE_ARRAY",
    [HS_TYPE_STRUCT] = "HS_TYPE_STRUCT",
};

enum { TYPE_INDENT = 16 };

static const char *boolean(bool value) {
  return value ? "true" : "false";
}

static const char *describe_types(Arena *arena, const hs_type *types, int count, int indent) {
  if (!types)
    return "NULL";
  const char *text = "";
  for (const hs_type *type = types; type < types + count; type++) {
    int part_count = type->kind == HS_TYPE_STRUCT ? type->count : 1;
    text = arena_format(
        arena, "%s\n%*s{%s, %s, %s, %d, %s},", text, indent, "", TYPE_NAMES[type->kind],
        quote(arena, type->field), SCALAR_NAMES[type->scalar], type->count,
        describe_types(arena, part_count ? type->parts : NULL, part_count, indent + 2));
  }
  return arena_format(arena, "(const hs_type[]){%s}", text);
}

static const char *describe_item(Arena *arena, const hs_item_type *item) {
  return arena_format(arena,
                      "{.kind = %s, .name = %s, .bytes = %zu,\n"
                      "              .scalar = %s, .lanes = %d, .rank = %d, .type = %s}",
                      KIND_NAMES[item->kind], quote(arena, item->name), item->bytes,
                      SCALAR_NAMES[item->scalar], item->lanes, item->rank,
                      describe_types(arena, item->type, 1, TYPE_INDENT));
}

static const char *describe_origin(Arena *arena, hs_origin origin) {
  return arena_format(arena,
                      "{.input = %d, .input_items = %" PRId64 ", .output_items = %" PRId64 "}",
                      origin.input, origin.input_items, origin.output_items);
}

static const char *describe_files(Arena *arena, const hs_interface *interface) {
  if (interface->file_count == 0)
    return "NULL";
  const char *files = "";
  for (const hs_file *file = interface->files; file < interface->files + interface->file_count;
       file++)
    files = arena_format(arena,
                         "%s        {.is_output = %s, .is_headerless = %s,\n"
                         "         .origin = %s,\n"
                         "         .item = %s},\n",
                         files, boolean(file->is_output), boolean(file->is_headerless),
                         describe_origin(arena, file->origin), describe_item(arena, &file->item));
  return arena_format(arena, "(const hs_file[]){\n%s    }", files);
}

// Values are written as their bits, which is exact for every float, infinities included.
static const char *describe_option(Arena *arena, const hs_option *option) {
  const char *values = option->lanes ? "" : "{0}";
  for (int lane = 0; lane < option->lanes; lane++)
    values = arena_format(arena, "%s%s{(int64_t)0x%" PRIx64 "u}", values, lane ? ", " : "",
                          (uint64_t)option->value[lane].integer);
  const char *sizes = arena_format(arena, "%d", option->sizes[0]);
  for (int i = 1; i < option->rank; i++)
    sizes = arena_format(arena, "%s, %d", sizes, option->sizes[i]);
  return arena_format(
      arena,
      "        {.name = %s, .scalar = %s, .lanes = %d, .is_required = %s,\n"
      "         .is_fixed = %s, .default_is_computed = %s, .value = {%s},\n"
      "         .is_string = %s, .text = %s, .is_complex = %s, .rank = %d, .sizes = {%s},\n"
      "         .element = %s},\n",
      quote(arena, option->name), SCALAR_NAMES[option->scalar], option->lanes,
      boolean(option->is_required), boolean(option->is_fixed), boolean(option->default_is_computed),
      values, boolean(option->is_string), quote(arena, option->text), boolean(option->is_complex),
      option->rank, sizes, describe_types(arena, option->element, 1, TYPE_INDENT));
}

static const char *describe_options(Arena *arena, const hs_interface *interface) {
  if (interface->option_count == 0)
    return "NULL";
  const char *options = "";
  for (int i = 0; i < interface->option_count; i++)
    options = arena_format(arena, "%s%s", options, describe_option(arena, &interface->options[i]));
  return arena_format(arena, "(const hs_option[]){\n%s    }", options);
}

// The runtime is linked from the same sources as hsc, so the machine goes in as its bytes.
static const char *describe_platform(Arena *arena, const void *machine) {
  if (!machine)
    return "NULL";
  Writer words = {.arena = arena};
  for (size_t offset = 0; offset < sizeof(hs_machine); offset += sizeof(uint64_t)) {
    uint64_t word;
    memcpy(&word, (const char *)machine + offset, sizeof word);
    if (word || offset + sizeof word == sizeof(hs_machine))
      write_text(&words,
                 arena_format(arena, "[%zu] = 0x%" PRIx64 "u, ", offset / sizeof word, word));
  }
  return arena_format(arena, "(const uint64_t[]){%s}", writer_text(&words));
}

// `more` is further fields.
static const char *describe_interface(Arena *arena, const hs_interface *interface,
                                      const char *more) {
  return arena_format(
      arena,
      "#include \"rt/instructions.h\"\n\n"
      "const hs_interface hs_compiled_interface = {\n"
      "    .name = %s,\n"
      "    .input = %s,\n"
      "    .output = %s,\n"
      "    .steady_input = %" PRId64 ",\n"
      "    .steady_output = %" PRId64 ",\n"
      "    .option_count = %d,\n"
      "    .options = %s,\n"
      "    .file_count = %d,\n"
      "    .files = %s,\n"
      "    .origin = %s,\n"
      "    .is_fast_math = %s,\n"
      "    .platform = %s,\n"
      "    .instructions = HS_INSTRUCTIONS_USED,\n"
      "%s};\n",
      quote(arena, interface->name), describe_item(arena, &interface->input),
      describe_item(arena, &interface->output), interface->steady_input, interface->steady_output,
      interface->option_count, describe_options(arena, interface), interface->file_count,
      describe_files(arena, interface), describe_origin(arena, interface->origin),
      boolean(interface->is_fast_math), describe_platform(arena, interface->platform), more);
}

const char *entry_append(Arena *arena, const char *code, const hs_interface *interface) {
  return arena_format(arena,
                      "%s\n%s\n"
                      "int main(int argc, char **argv) {\n"
                      "  return hs_main(&hs_compiled_program, argc, argv);\n"
                      "}\n",
                      code, describe_interface(arena, interface, ""));
}

bool entry_is_same(Arena *arena, const Graph *one, const Graph *other) {
  return strcmp(describe_interface(arena, interface_describe(arena, one), ""),
                describe_interface(arena, interface_describe(arena, other), "")) == 0;
}

// Adds a unit whose program has a name of its own, and returns that program's address.
static const char *add_unit(Arena *arena, Words *units, const char **declarations,
                            const char *code) {
  const char *name = arena_format(arena, "hs_alternative%d", units->count);
  *declarations = arena_format(arena, "%sextern const hs_program %s;\n", *declarations, name);
  APPEND(arena, *units, arena_format(arena, "#define hs_compiled_program %s\n%s", name, code));
  return arena_format(arena, "&%s", name);
}

Words entry_join(Arena *arena, Words codes, Words copies, const hs_interface *interface,
                 const hs_alternatives *table, bool has_main) {
  const char *names = "", *declarations = "", *rows = "";
  Words units = {0};
  APPEND(arena, units, codes.items[0]);
  for (int i = 0; i < table->count; i++) {
    const hs_alternative *item = &table->items[i];
    const char *name = quote(arena, item->name);
    const char *program =
        i ? add_unit(arena, &units, &declarations, codes.items[i]) : "&hs_compiled_program";
    const char *copy =
        copies.items[i] ? add_unit(arena, &units, &declarations, copies.items[i]) : "NULL";
    names = arena_format(arena, "%s%s%s", names, i ? ", " : "", name);
    rows = arena_format(
        arena, "%s    {%s, %s, .has_kernels = %s, .is_for_gpu = %s, .for_defaults = %s},\n", rows,
        name, program, boolean(item->has_kernels), boolean(item->is_for_gpu), copy);
  }
  const char *variants =
      arena_format(arena, "    .variant_count = %d,\n    .variants = (const char *const[]){%s},\n",
                   table->count, names);
  units.items[0] =
      arena_format(arena,
                   "%s\n%s\n%s"
                   "static const hs_alternative hs_compiled_alternatives[] = {\n%s};\n\n"
                   "const hs_alternatives hs_compiled_table = {\n"
                   "    %d, hs_compiled_alternatives, {0x%" PRIx64 "u, 0x%" PRIx64 "u}};\n%s",
                   units.items[0], describe_interface(arena, interface, variants), declarations,
                   rows, table->count, table->identity[0], table->identity[1],
                   has_main ? "\nint main(int argc, char **argv) {\n"
                              "  return hs_main_choosing(&hs_compiled_table, argc, argv);\n"
                              "}\n"
                            : "");
  return units;
}

#include "cli/entry.h"

#include <inttypes.h>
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

// A string literal. Question marks are escaped because of trigraphs.
static const char *quote(Arena *arena, const char *text) {
  const char *quoted = "";
  for (; text && *text; text++) {
    bool is_plain = *text >= ' ' && *text <= '~' && !strchr("\"\\?", *text);
    quoted = arena_format(arena, is_plain ? "%s%c" : "%s\\%03o", quoted, (unsigned char)*text);
  }
  return arena_format(arena, "\"%s\"", quoted);
}

static const char *boolean(bool value) {
  return value ? "true" : "false";
}

static const char *describe_item(Arena *arena, const hs_item_type *item) {
  return arena_format(arena,
                      "{.kind = %s, .name = %s, .bytes = %zu,\n"
                      "              .scalar = %s, .lanes = %d, .rank = %d}",
                      KIND_NAMES[item->kind], quote(arena, item->name), item->bytes,
                      SCALAR_NAMES[item->scalar], item->lanes, item->rank);
}

// Values are written as their bits, which is exact for every float, infinities included.
static const char *describe_option(Arena *arena, const hs_option *option) {
  const char *values = option->lanes ? "" : "{0}";
  for (int lane = 0; lane < option->lanes; lane++)
    values = arena_format(arena, "%s%s{(int64_t)0x%" PRIx64 "u}", values, lane ? ", " : "",
                          (uint64_t)option->value[lane].integer);
  return arena_format(arena,
                      "        {.name = %s, .scalar = %s, .lanes = %d, .is_required = %s,\n"
                      "         .is_fixed = %s, .default_is_computed = %s, .value = {%s}},\n",
                      quote(arena, option->name), SCALAR_NAMES[option->scalar], option->lanes,
                      boolean(option->is_required), boolean(option->is_fixed),
                      boolean(option->default_is_computed), values);
}

static const char *describe_options(Arena *arena, const hs_interface *interface) {
  if (interface->option_count == 0)
    return "NULL";
  const char *options = "";
  for (int i = 0; i < interface->option_count; i++)
    options = arena_format(arena, "%s%s", options, describe_option(arena, &interface->options[i]));
  return arena_format(arena, "(const hs_option[]){\n%s    }", options);
}

const char *entry_append(Arena *arena, const char *code, const hs_interface *interface) {
  return arena_format(arena,
                      "%s\n"
                      "const hs_interface hs_compiled_interface = {\n"
                      "    .name = %s,\n"
                      "    .input = %s,\n"
                      "    .output = %s,\n"
                      "    .steady_input = %" PRId64 ",\n"
                      "    .steady_output = %" PRId64 ",\n"
                      "    .option_count = %d,\n"
                      "    .options = %s,\n"
                      "};\n\n"
                      "int main(int argc, char **argv) {\n"
                      "  return hs_main(&hs_compiled_program, argc, argv);\n"
                      "}\n",
                      code, quote(arena, interface->name), describe_item(arena, &interface->input),
                      describe_item(arena, &interface->output), interface->steady_input,
                      interface->steady_output, interface->option_count,
                      describe_options(arena, interface));
}

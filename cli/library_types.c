#include "cli/library_types.h"

#include "codegen/ir/writer.h"
#include "lang/check/types.h"

#include <inttypes.h>
#include <string.h>

static const char *const C_TYPES[] = {
    [HS_BOOLEAN] = "bool",    [HS_CHAR] = "int8_t", [HS_UCHAR] = "uint8_t", [HS_SHORT] = "int16_t",
    [HS_USHORT] = "uint16_t", [HS_INT] = "int32_t", [HS_UINT] = "uint32_t", [HS_LONG] = "int64_t",
    [HS_ULONG] = "uint64_t",  [HS_FLOAT] = "float", [HS_DOUBLE] = "double"};

// The keywords of C and C++ that are names in hsc, common macros, and the header's own member.
static const char RESERVED[] =
    " alignas alignof and and_eq asm auto bitand bitor bool case catch char8_t char16_t char32_t"
    " class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit decltype default delete dynamic_cast enum explicit export extern friend goto inline"
    " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires restrict signed sizeof static_assert static_cast switch"
    " template this thread_local throw try typedef typeid typename typeof union unsigned using"
    " virtual volatile wchar_t xor xor_eq EOF I NULL errno linux stderr stdin stdout unix loan ";

typedef struct Namer {
  Arena *arena;
  const char *name;
  LIST(const Type *) structs; // that have been declared
  LIST(const char *) struct_names;
  Writer elements, items, tables;
} Namer;

static const char *member_name(Arena *arena, const char *name) {
  bool is_reserved = strstr(RESERVED, arena_format(arena, " %s ", name)) != NULL;
  return is_reserved ? arena_format(arena, "%s_", name) : name;
}

static int64_t length_of(const Type *array) {
  return array->array.size->number.integer;
}

// ---- Plain values ----

// A plain type as C has it: `base`, then the name, then `sizes`.
typedef struct Spelling {
  const char *base, *sizes;
} Spelling;

static Spelling spell(Namer *namer, const Type *type);

static const char *declaration(Namer *namer, const Type *type, const char *name) {
  Spelling spelling = spell(namer, type);
  return arena_format(namer->arena, "%s %s%s;", spelling.base, name, spelling.sizes);
}

// Instances of a generic struct share its name, and are told apart by a number.
static const char *name_struct(Namer *namer, const Type *type) {
  const char *own = type->structure.name;
  int length = (int)strcspn(own, "<"), namesakes = 0;
  FOR_EACH(known, namer->structs)
    namesakes += strncmp(known->structure.name, own, length) == 0;
  return arena_format(namer->arena, "%s_%.*s%.0d_item", namer->name, length, own, namesakes);
}

static const char *declare_struct(Namer *namer, const Type *type) {
  FOR_EACH(known, namer->structs) {
    if (type_equal(known, type))
      return namer->struct_names.items[known_at];
  }
  LIST(const char *) members = {0};
  FOR_EACH(member, type->structure.members)
    APPEND(namer->arena, members,
           declaration(namer, member.type, member_name(namer->arena, member.name)));
  const char *name = name_struct(namer, type);
  APPEND(namer->arena, namer->structs, type);
  APPEND(namer->arena, namer->struct_names, name);
  write_line(&namer->elements, "typedef struct __attribute__((packed)) %s {", name);
  FOR_EACH(member, members)
    write_line(&namer->elements, "%s", member);
  write_line(&namer->elements, "} %s;\n", name);
  return name;
}

static Spelling spell(Namer *namer, const Type *type) {
  Arena *arena = namer->arena;
  if (type_is_complex(type))
    return (Spelling){"float", "[2]"};
  if (type->kind == TYPE_NUMBER)
    return (Spelling){C_TYPES[type->number.scalar],
                      type->number.lanes > 1 ? arena_format(arena, "[%d]", type->number.lanes)
                                             : ""};
  if (type->kind == TYPE_STRUCT)
    return (Spelling){declare_struct(namer, type), ""};
  Spelling inner = spell(namer, type->array.element);
  return (Spelling){inner.base,
                    arena_format(arena, "[%" PRId64 "]%s", length_of(type), inner.sizes)};
}

// ---- Items ----

static bool is_group(const Type *type) {
  return !type_is_plain(type) && (type->kind == TYPE_STRUCT || !type_is_plain(type_element(type)));
}

// A rank of 0 is a run of plain items. rt/session.h relies on this order.
static void write_array(Namer *namer, const Type *element, int rank, const char *qualifier) {
  static const char *const SIZES[] = {"count", "length", "width, height", "width, height, layers"};
  static const char *const STRIDES[] = {"stride", "stride", "row_stride, stride",
                                        "layer_stride, row_stride, stride"};
  Writer *out = &namer->items;
  Spelling spelling = spell(namer, element);
  const char *note = *spelling.sizes ? arena_format(namer->arena, " // an element is %s%s",
                                                    spelling.base, spelling.sizes)
                                     : "";
  write_line(out, "%s%s *data;%s", qualifier, spelling.base, note);
  write_line(out, "int64_t %s;", SIZES[rank]);
  write_line(out, "ptrdiff_t %s;", STRIDES[rank]);
}

static void write_members(Namer *namer, const Type *type, const char *qualifier) {
  Arena *arena = namer->arena;
  if (!is_group(type)) {
    bool is_plain = type_is_plain(type);
    write_array(namer, is_plain ? type : type_element(type), is_plain ? 0 : type_rank(type),
                qualifier);
    return;
  }
  Member all = {.name = "items", .type = type};
  bool is_struct = type->kind == TYPE_STRUCT;
  for (int i = 0; i < (is_struct ? type->structure.members.count : 1); i++) {
    Member member = is_struct ? type->structure.members.items[i] : all;
    const char *name = member_name(arena, member.name);
    if (type_is_plain(member.type)) {
      write_line(&namer->items, "%s", declaration(namer, member.type, name));
      continue;
    }
    for (; is_group(member.type) && member.type->kind == TYPE_ARRAY;
         member.type = member.type->array.element)
      name = arena_format(arena, "%s[%" PRId64 "]", name, length_of(member.type));
    write_line(&namer->items, "struct {");
    write_members(namer, member.type, qualifier);
    write_line(&namer->items, "} %s;", name);
  }
}

static void write_item(Namer *namer, const Type *type, const char *side, bool is_loan) {
  // The caller writes what it borrows for input, and what it pulls output into.
  bool is_written = is_loan == (strcmp(side, "input") == 0);
  const char *name =
      arena_format(namer->arena, "%s_%s%s", namer->name, side, is_loan ? "_loan" : "");
  write_blank_line(&namer->items);
  if (!is_loan)
    write_line(&namer->items, "// %s %s.", type_is_plain(type) ? "A run of" : "One",
               type_name(namer->arena, type));
  write_line(&namer->items, "typedef struct %s {", name);
  write_members(namer, type, is_written ? "" : "const ");
  if (is_loan)
    write_line(&namer->items, "uint64_t loan; // the library's own");
  write_line(&namer->items, "} %s;", name);
}

// ---- Their tables ----

static void write_slot(Namer *namer, const Type *type, const char *side, const char *path) {
  Arena *arena = namer->arena;
  bool is_plain = type_is_plain(type);
  int rank = is_plain ? !*path : type_rank(type);
  Spelling element = spell(namer, is_plain ? type : type_element(type));
  write_line(&namer->tables, "{\"the %s%s\", offsetof(%s_%s, %s), sizeof(%s%s), %d},", side,
             *path ? arena_format(arena, "'s %s", path + 1) : "", namer->name, side,
             *path ? path + 1 : "data", element.base, element.sizes, rank);
}

// Returns their number. They come in the order of the compiled program's parts.
static int write_slots(Namer *namer, const Type *type, const char *side, const char *path) {
  Arena *arena = namer->arena;
  if (!is_group(type)) {
    write_slot(namer, type, side, path);
    return 1;
  }
  int count = 0;
  for (int i = 0; type->kind == TYPE_ARRAY && i < length_of(type); i++)
    count += write_slots(namer, type->array.element, side,
                         arena_format(arena, "%s[%d]", *path ? path : ".items", i));
  for (int i = 0; type->kind == TYPE_STRUCT && i < type->structure.members.count; i++) {
    Member member = type->structure.members.items[i];
    count += write_slots(namer, member.type, side,
                         arena_format(arena, "%s.%s", path, member_name(arena, member.name)));
  }
  return count;
}

// Returns its hs_side.
static const char *write_side(Namer *namer, const Type *type, const char *side) {
  if (type->kind == TYPE_VOID)
    return "{0}";
  write_item(namer, type, side, false);
  write_item(namer, type, side, true);
  write_line(&namer->tables, "static const hs_slot hs_%s_slots[] = {", side);
  int count = write_slots(namer, type, side, "");
  write_line(&namer->tables, "};");
  return arena_format(namer->arena, "{%d, %d, hs_%s_slots}", type_is_plain(type), count, side);
}

// ---- Options ----

typedef struct OptionTexts {
  Writer members, defaults, taking;
} OptionTexts;

static bool names_option(const hs_interface *interface, const char *name) {
  for (int i = 0; i < interface->option_count; i++)
    if (strcmp(interface->options[i].name, name) == 0)
      return true;
  return false;
}

static void write_string_option(OptionTexts *texts, const hs_option *option, const char *name,
                                int index) {
  write_line(&texts->members, "const char *%s; // %s", name,
             option->is_required ? "required" : "NULL gives the default");
  write_line(&texts->taking, "values[%d].text = options->%s;", index, name);
  write_line(&texts->taking, "values[%d].is_given = options->%s != NULL;", index, name);
}

// A member's name that no option has.
static const char *spare_name(Arena *arena, const hs_interface *interface, const char *name) {
  while (names_option(interface, name))
    name = arena_format(arena, "%s_", name);
  return name;
}

static void write_list_option(OptionTexts *texts, const hs_interface *interface, Spelling element,
                              const char *name, int index) {
  Arena *arena = texts->members.arena;
  const hs_option *option = &interface->options[index];
  const char *note = *element.sizes
                         ? arena_format(arena, "; an element is %s%s", element.base, element.sizes)
                         : "";
  write_line(&texts->members, "const %s *%s; // %s%s", element.base, name,
             option->is_required ? "required" : "NULL gives the default", note);
  write_line(&texts->taking, "values[%d].items = options->%s;", index, name);
  write_line(&texts->taking, "values[%d].count = 1;", index);
  for (int i = 0; i < option->rank; i++) {
    const char *word = option->rank > 2    ? "sizes"
                       : option->rank == 1 ? "length"
                       : i == 0            ? "height"
                                           : "width";
    const char *size =
        spare_name(arena, interface, arena_format(arena, "%s_%s", option->name, word));
    if (option->rank <= 2)
      write_line(&texts->members, "size_t %s;", size);
    else if (i == 0)
      write_line(&texts->members, "size_t %s[%d]; // outermost first", size, option->rank);
    write_line(&texts->taking, "values[%d].count *= values[%d].sizes[%d] = options->%s%s;", index,
               index, i, size, option->rank > 2 ? arena_format(arena, "[%d]", i) : "");
  }
  write_line(&texts->taking, "values[%d].is_given = options->%s != NULL;", index, name);
}

static void write_number_option(OptionTexts *texts, const hs_interface *interface, const char *name,
                                int index) {
  Arena *arena = texts->members.arena;
  const hs_option *option = &interface->options[index];
  const char *form = option->scalar == HS_FLOAT    ? "single"
                     : option->scalar == HS_DOUBLE ? "real"
                                                   : "integer";
  const char *given = "true";
  write_line(&texts->members, "%s %s%s;", C_TYPES[option->scalar], name,
             option->lanes > 1 ? arena_format(arena, "[%d]", option->lanes) : "");
  if (option->is_required || option->default_is_computed) {
    const char *flag = spare_name(arena, interface, arena_format(arena, "has_%s", option->name));
    write_line(&texts->members, "bool %s; // %s", flag,
               option->is_required ? "it is required" : "else it is computed from the others");
    given = arena_format(arena, "options->%s", flag);
  }
  write_line(&texts->taking, "values[%d].is_given = %s;", index, given);
  for (int lane = 0; lane < option->lanes; lane++) {
    const char *own = option->lanes > 1 ? arena_format(arena, "%s[%d]", name, lane) : name;
    write_line(&texts->defaults, "options.%s = (hs_scalar){(int64_t)0x%" PRIx64 "u}.%s;", own,
               (uint64_t)option->value[lane].integer, form);
    write_line(&texts->taking, "values[%d].lanes[%d].%s = options->%s;", index, lane, form, own);
  }
}

// Callers may list members by position, so each group of options stays after those before it.
typedef enum Group { SIMPLE_OPTIONS, ROW_OPTIONS, TABLE_OPTIONS, OTHER_OPTIONS, GROUP_COUNT } Group;

static Group group_of(const hs_option *option, const Type *type) {
  if (option->is_fixed || !(option->element || option->is_complex))
    return SIMPLE_OPTIONS;
  if (option->element && (!type_is_scalar(type_element(type)) || option->rank > 2))
    return OTHER_OPTIONS;
  return option->rank == 2 ? TABLE_OPTIONS : ROW_OPTIONS;
}

static const char *write_options(Namer *namer, const Graph *graph, const hs_interface *interface) {
  Arena *arena = namer->arena;
  Writer blank = {.arena = arena, .indent = 1};
  OptionTexts texts = {blank, blank, blank};
  for (Group group = 0; group < GROUP_COUNT; group++) {
    for (int i = 0; i < interface->option_count; i++) {
      const hs_option *option = &interface->options[i];
      const Type *type = graph->options.items[i].parameter->type;
      const char *name = member_name(arena, option->name);
      if (group_of(option, type) != group)
        continue;
      if (option->is_fixed)
        write_line(&texts.members, "// %s is fixed at compile time; hsc -D changes it.", name);
      else if (option->is_string)
        write_string_option(&texts, option, name, i);
      else if (option->element)
        write_list_option(&texts, interface, spell(namer, type_element(type)), name, i);
      else if (option->lanes > 0)
        write_number_option(&texts, interface, name, i);
    }
  }
  if (texts.taking.length == 0)
    write_line(&texts.members, "char none; // C has no empty structs");
  const char *type = arena_format(arena, "%s_options", namer->name);
  write_text(&namer->tables,
             arena_format(arena,
                          "enum { HS_OPTION_ROOM = %d };\n\n"
                          "HS_ON_ANY_CPU\n"
                          "%s %s_defaults(void) {\n  %s options = {0};\n%s  return options;\n}\n\n"
                          "HS_ON_ANY_CPU\n"
                          "static void hs_take_options(const %s *options, hs_option_value *values) "
                          "{\n%s}\n\n",
                          interface->option_count + 1, type, namer->name, type,
                          writer_text(&texts.defaults), type, writer_text(&texts.taking)));
  return arena_format(arena,
                      "// The stream's parameters. Start from %s_defaults().\n"
                      "typedef struct %s {\n%s} %s;\n",
                      namer->name, type, writer_text(&texts.members), type);
}

LibraryTypes library_types(Arena *arena, const char *name, const Graph *graph,
                           const hs_interface *interface) {
  Writer blank = {.arena = arena};
  Namer namer = {.arena = arena, .name = name, .elements = blank, .items = blank, .tables = blank};
  const char *options = write_options(&namer, graph, interface);
  const char *input = write_side(&namer, graph->top->input, "input");
  const char *output = write_side(&namer, graph->top->output, "output");
  write_line(&namer.tables,
             "static const hs_embedding hs_compiled_embedding = {&hs_compiled_table, %s, %s};",
             input, output);
  return (LibraryTypes){arena_format(arena, "%s%s", writer_text(&namer.elements), options),
                        writer_text(&namer.items), writer_text(&namer.tables)};
}

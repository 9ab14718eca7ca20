// The program's state. An array of one size that only host code uses lies in it as it is; any other
// is a buffer. What the start routines would set to constants comes from a table, so that the start
// of a large graph is data and not code.
#include "codegen/emit/host.h"

#include <inttypes.h>

enum {
  MAX_INLINE_BYTES = 4 << 20,
  MAX_COPIED_BYTES = 16 * 1024, // a larger array that is assigned whole shares its buffer instead
  BYTES_IN_LINE = 20
};

typedef struct Planner {
  State *state;
  Arena *arena;
  IdTable is_touched; // by the start code that stays
  bool has_called;    // that code may have touched anything
} Planner;

static Field *make_field(State *state, const Cell *cell, const Array *array) {
  Arena *arena = state->module->arena;
  int id = cell ? cell->id : array->id;
  Field **slot = (Field **)id_slot(&state->by_id, id);
  if (*slot)
    return *slot;
  Field *field = *slot = NEW(arena, Field);
  *field = (Field){.name = harmless_name(arena, cell ? cell->name : array->name, id),
                   .cell = cell,
                   .array = array,
                   .bytes = -1};
  if (array && array->is_constant) {
    field->first_bytes = array->initial_bytes;
    field->first_data = array->initial;
  }
  return field;
}

const Field *field_of(State *state, int id) {
  return *id_slot(&state->by_id, id);
}

// ---- First values ----

static bool takes_first_value(Planner *planner, const Instruction *instruction) {
  int id = variable_replaced(instruction);
  const Array *array = array_written(instruction);
  if (id < 0 || planner->has_called || *id_slot(&planner->is_touched, id) ||
      (array ? array->home : instruction->cell->home) != HOME_STATE)
    return false;
  if (!array) {
    if (is_constant(instruction->value))
      make_field(planner->state, instruction->cell, NULL)->first_value = instruction->value;
    return is_constant(instruction->value);
  }
  const Access *access = instruction->access;
  bool is_copy = instruction->kind == DO_COPY;
  int64_t bytes = constant_bytes(access, 0);
  if (bytes < 0 || (is_copy && (!access->array->is_constant || access->index_count)))
    return false;
  Field *field = make_field(planner->state, NULL, array);
  field->first_bytes = bytes;
  field->first_data = is_copy ? access->array->initial : NULL;
  return true;
}

static void touch(Planner *planner, Instruction *outermost) {
  Block one = {&outermost, 1, 1};
  Block all = flatten(planner->arena, &one);
  FOR_EACH(instruction, all) {
    planner->has_called |= reaches_state(instruction);
    if (instruction->cell)
      *id_slot(&planner->is_touched, instruction->cell->id) = planner;
    if (instruction->kind == DO_CALL)
      FOR_EACH(cell, instruction->call.cells)
        *id_slot(&planner->is_touched, cell->id) = planner;
  }
  Usages usages = find_usages(planner->arena, &one);
  FOR_EACH(usage, usages.all)
    *id_slot(&planner->is_touched, usage->array->id) = planner;
}

static Block without_first_values(Planner *planner, const Block *body) {
  Block rest = {0};
  FOR_EACH(instruction, *body) {
    if (takes_first_value(planner, instruction))
      continue;
    touch(planner, instruction);
    APPEND(planner->state->module->arena, rest, instruction);
  }
  return rest;
}

// ---- Layout ----

static int64_t inline_bytes(const Field *field, const Usage *usage) {
  int64_t bytes = only_size(usage, field->first_bytes ? field->first_bytes : -1);
  return bytes <= (usage->counts[DO_COPY] ? MAX_COPIED_BYTES : MAX_INLINE_BYTES) ? bytes : -1;
}

static void add_cell(State *state, IdTable *is_added, const Cell *cell) {
  if (cell->home != HOME_STATE || *id_slot(is_added, cell->id))
    return;
  *id_slot(is_added, cell->id) = state;
  APPEND(state->module->arena, state->fields, make_field(state, cell, NULL));
}

static void add_array(State *state, TextTable *constants, const Usage *usage) {
  Field *field = make_field(state, NULL, usage->array);
  field->bytes = inline_bytes(field, usage);
  if (usage->array->is_constant) {
    void **twin = text_slot(&constants[field->bytes < 0], field->first_data, field->first_bytes);
    if (*twin) {
      *id_slot(&state->by_id, usage->array->id) = *twin;
      return;
    }
    *twin = field;
  }
  APPEND(state->module->arena, state->fields, field);
}

State state_lay_out(Module *module) {
  Arena *arena = arena_create();
  State state = {.module = module,
                 .by_id.arena = module->arena,
                 .bodies = NEW_ARRAY(module->arena, Block, module->routines.count)};
  Planner planner = {.state = &state, .arena = arena, .is_touched.arena = arena};
  Block code = {0};
  FOR_EACH(routine, module->routines) {
    state.bodies[routine_at] = routine->kind == ROUTINE_START
                                   ? without_first_values(&planner, &routine->body)
                                   : routine->body;
    FOR_EACH(instruction, state.bodies[routine_at])
      APPEND(arena, code, instruction);
  }
  Usages usages = find_usages(arena, &code);
  TextTable constants[2] = {{.arena = arena}, {.arena = arena}}; // in the state, and in buffers
  FOR_EACH(usage, usages.all) {
    if (usage->array->home == HOME_STATE)
      add_array(&state, constants, usage);
  }
  IdTable is_added = {.arena = arena};
  Block all = flatten(arena, &code);
  FOR_EACH(instruction, all) {
    if (instruction->cell)
      add_cell(&state, &is_added, instruction->cell);
    if (instruction->kind == DO_CALL)
      FOR_EACH(cell, instruction->call.cells)
        add_cell(&state, &is_added, cell);
  }
  arena_destroy(arena);
  return state;
}

// ---- Text ----

static bool is_buffer(const Field *field) {
  return field->array && field->bytes < 0;
}

static void emit_bytes(Writer *out, const unsigned char *bytes, int64_t length) {
  for (int64_t at = 0; at < length; at += BYTES_IN_LINE) {
    char line[4 * BYTES_IN_LINE + 1];
    for (int i = 0; i < BYTES_IN_LINE && at + i < length; i++)
      snprintf(line + 4 * i, sizeof line - 4 * (size_t)i, "\\x%02x", bytes[at + i]);
    write_line(out, "    \"%s\"", line);
  }
}

// The state starts as zeros, and so does a new buffer.
static void emit_first_value(Writer *out, const Field *field) {
  unsigned char number[sizeof(Number)];
  const unsigned char *data = field->first_data;
  int64_t length = data ? field->first_bytes : 0;
  if (field->first_value) {
    number_store(field->first_value->type, number, field->first_value->number);
    data = number;
    length = scalar_info[field->first_value->type].bytes;
  }
  while (length > 0 && data[length - 1] == 0)
    length--;
  int64_t buffer_bytes = is_buffer(field) ? field->first_bytes : 0;
  if (!length && !buffer_bytes)
    return;
  write_line(out, "{offsetof(struct state, %s), %" PRId64 ", %" PRId64 ", \"\"", field->name,
             buffer_bytes, length);
  emit_bytes(out, data, length);
  write_line(out, " },");
}

void emit_state(State *state, Writer *out) {
  int buffer_count = 0;
  write_blank_line(out);
  write_line(out, "struct state {");
  FOR_EACH(field, state->fields) {
    if (is_buffer(field))
      write_line(out, "hs_buffer *%s;", field->name);
    buffer_count += is_buffer(field);
  }
  FOR_EACH(field, state->fields) {
    if (field->cell)
      write_line(out, "%s %s;", c_type(field->cell->type), field->name);
    else if (!is_buffer(field))
      write_line(out, "_Alignas(64) uchar %s[%" PRId64 "];", field->name,
                 field->bytes ? field->bytes : 1);
  }
  write_line(out, "char end;");
  write_line(out, "};");
  write_blank_line(out);
  write_line(out, "static const hs_table hs_tables[] = {");
  FOR_EACH(field, state->fields)
    emit_first_value(out, field);
  write_line(out, "{0},");
  write_line(out, "};");
  write_blank_line(out);
  write_line(out, "// The state begins with its buffers.");
  write_line(out, "static void hs_stop_program(hs_context *context, void *opaque) {");
  write_line(
      out,
      "for (int i = 0; i < %d; i++) hs_buffer_assign(context, (hs_buffer **)opaque + i, NULL);",
      buffer_count);
  write_line(out, "}");
}

// Routines as C. An array is a buffer of the runtime's unless it is small and never leaves the
// routine. Before the host touches a buffer it asks for a pointer, which may wait for a device;
// that is done once for a whole loop wherever the loop leaves the buffer in place.
#include "codegen/emit/emit.h"

#include <inttypes.h>

typedef struct Pointer {
  const char *name;
  bool writes;
  Value *token; // has a name for as long as the pointer is in scope
} Pointer;

typedef struct Host {
  const Routine *routine;
  IdTable pointers;
} Host;

static const char *buffer_name(Emitter *emitter, const Array *array) {
  if (array->home == HOME_EXTERNAL)
    return array->name;
  const char *name = identifier(emitter, array->name, array->id);
  return array->home == HOME_STATE ? text(emitter, "state->%s", name) : name;
}

static void forget_pointer(Emitter *emitter, const Array *array) {
  *id_slot(&((Host *)emitter->dialect_state)->pointers, array->id) = NULL;
}

static const char *host_array_base(Emitter *emitter, const Array *array, bool writes) {
  Host *host = emitter->dialect_state;
  const char *buffer = buffer_name(emitter, array);
  if (is_on_stack(emitter, array))
    return buffer;
  Pointer **slot = (Pointer **)id_slot(&host->pointers, array->id);
  // In a helper, writing to another name may replace this buffer.
  if (*slot && known_name(emitter, (*slot)->token, FORM_SCALAR) && ((*slot)->writes || !writes) &&
      (host->routine->kind != ROUTINE_HELPER || array->home == HOME_LOCAL))
    return (*slot)->name;
  Pointer pointer = {fresh_name(emitter, "data"), writes,
                     value_result(emitter->values, SCALAR_BOOLEAN, (Range){0, 1}, 0)};
  give_name(emitter, pointer.token, FORM_SCALAR, pointer.name);
  *slot = arena_copy(emitter->arena, &pointer, sizeof pointer);
  if (writes)
    LINE(emitter, "uchar *const %s = hs_buffer_write(context, &%s);", pointer.name, buffer);
  else
    LINE(emitter, "const uchar *const %s = hs_buffer_read(context, %s);", pointer.name, buffer);
  LINE(emitter, "if (!%s) goto done;", pointer.name);
  return pointer.name;
}

static void prepare_pointers(Emitter *emitter, const Instruction *loop) {
  Host *host = emitter->dialect_state;
  if (contains_kind(&loop->body, DO_CALL) || host->routine->kind == ROUTINE_HELPER) {
    host->pointers = (IdTable){.arena = emitter->arena};
    return;
  }
  Usages usages = find_usages(emitter->arena, &loop->body);
  FOR_EACH(usage, usages.all) {
    int writes = usage->counts[DO_STORE] + usage->counts[DO_REDUCE];
    if (usage->declaration.instruction || writes + usage->counts[DO_LOAD] < usage->mentions.count)
      forget_pointer(emitter, usage->array);
    else
      host_array_base(emitter, usage->array, writes > 0);
  }
}

static void emit_create(Emitter *emitter, const Array *array, const char *bytes) {
  forget_pointer(emitter, array);
  LINE(emitter, "if (!hs_buffer_create(context, &%s, %s)) goto done;", buffer_name(emitter, array),
       bytes);
}

static void emit_copy(Emitter *emitter, const Instruction *copy) {
  const Access *source = copy->access;
  if (source->index_count == 0 && !is_on_stack(emitter, source->array) &&
      !is_on_stack(emitter, copy->array)) {
    forget_pointer(emitter, source->array);
    forget_pointer(emitter, copy->array);
    LINE(emitter, "hs_buffer_assign(context, &%s, %s);", buffer_name(emitter, copy->array),
         buffer_name(emitter, source->array));
    return;
  }
  const char *bytes = bytes_of(emitter, source, source->index_count);
  const char *offset = address_text(emitter, offset_of(emitter, source, false));
  if (!is_on_stack(emitter, copy->array))
    emit_create(emitter, copy->array, bytes);
  const char *to = host_array_base(emitter, copy->array, true);
  LINE(emitter, "__builtin_memmove(%s, %s + %s, %s);", to,
       host_array_base(emitter, source->array, false), offset, bytes);
}

static void emit_print(Emitter *emitter, const Instruction *print) {
  Value *value = print->value;
  if (value)
    LINE(emitter, "hs_print_scalar(context, %s, (hs_scalar){.%s = %s});",
         runtime_scalar(value->type), scalar_member(value->type), scalar_of(emitter, value));
  else
    LINE(emitter, "hs_print_text(context, %s);", quote(emitter->arena, print->text));
}

static void emit_call(Emitter *emitter, const Instruction *call) {
  const char *arguments = "context, state";
  FOR_EACH(cell, call->call.cells)
    arguments = text(emitter, "%s, &%s", arguments, cell_name(emitter, cell));
  FOR_EACH(array, call->call.arrays)
    arguments = text(emitter, "%s, &%s", arguments, buffer_name(emitter, array));
  ((Host *)emitter->dialect_state)->pointers = (IdTable){.arena = emitter->arena};
  LINE(emitter, "if (!%s(%s)) goto done;", call->call.routine->name, arguments);
}

static void emit_launch(Emitter *emitter, const Instruction *launch) {
  const Segment *segment = launch->segment;
  const char *extent = scalar_of(emitter, launch->value);
  LINE(emitter, "if (%s > 0) {", extent);
  int scope = begin_scope(emitter);
  const char *arrays = "";
  FOR_EACH(use, segment->arrays) {
    const Array *array = use.shape->array;
    const char *rows = scalar_of(emitter, use.shape->sizes[0]);
    const char *buffer =
        use.role == ROLE_INTERNAL ? "NULL" : text(emitter, "&%s", buffer_name(emitter, array));
    arrays =
        with_item(emitter->arena, arrays,
                  text(emitter, "{%s, %s, %s}", buffer, rows, bytes_of(emitter, use.shape, 1)));
    forget_pointer(emitter, array);
  }
  const char *scalars = "";
  FOR_EACH(scalar, segment->scalars)
    scalars = with_item(
        emitter->arena, scalars,
        text(emitter, "{.%s = %s}", scalar_member(scalar->type), scalar_of(emitter, scalar)));
  LINE(emitter, "const hs_array_argument arrays[] = {%s};", arrays[0] ? arrays : "{0}");
  LINE(emitter, "const hs_scalar scalars[] = {%s};", scalars[0] ? scalars : "{0}");
  LINE(emitter, "if (!hs_launch(context, &segment%d, %s, arrays, scalars)) goto done;", segment->id,
       extent);
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

static bool emit_host_instruction(Emitter *emitter, const Instruction *instruction) {
  switch (instruction->kind) {
  case DO_CREATE:
    if (is_on_stack(emitter, instruction->access->array))
      return false;
    emit_create(emitter, instruction->access->array, bytes_of(emitter, instruction->access, 0));
    return true;
  case DO_COPY:
    emit_copy(emitter, instruction);
    return true;
  case DO_PRINT:
    emit_print(emitter, instruction);
    return true;
  case DO_CALL:
    emit_call(emitter, instruction);
    return true;
  case DO_LAUNCH:
    emit_launch(emitter, instruction);
    return true;
  case DO_LOOP:
    prepare_pointers(emitter, instruction);
    return false;
  default:
    return false;
  }
}

static const char *signature(Arena *arena, const Routine *routine) {
  const char *rest = routine->kind == ROUTINE_START ? ", const hs_option_value *options"
                     : routine->kind == ROUTINE_FIRE
                         ? ", hs_tape *input, hs_tape *output, int32_t count"
                         : "";
  FOR_EACH(cell, routine->cells)
    rest = arena_format(arena, "%s, %s *cell%d", rest, c_type(cell->type), cell_at);
  FOR_EACH(array, routine->arrays) {
    (void)array;
    rest = arena_format(arena, "%s, hs_buffer **array%d", rest, array_at);
  }
  return arena_format(arena, "static bool %s(hs_context *context, void *opaque%s)", routine->name,
                      rest);
}

// The zeros at a table's end are left to hs_buffer_create().
static void emit_table(Emitter *emitter, const Array *array) {
  enum { BYTES_IN_LINE = 20 };
  const unsigned char *bytes = array->initial;
  int64_t length = array->initial_bytes;
  while (length > 0 && bytes[length - 1] == 0)
    length--;
  LINE(emitter, "{offsetof(struct state, %s), %" PRId64 ", %" PRId64 ", \"\"",
       identifier(emitter, array->name, array->id), array->initial_bytes, length);
  for (int64_t at = 0; at < length; at += BYTES_IN_LINE) {
    char line[4 * BYTES_IN_LINE + 1];
    for (int i = 0; i < BYTES_IN_LINE && at + i < length; i++)
      snprintf(line + 4 * i, sizeof line - 4 * (size_t)i, "\\x%02x", bytes[at + i]);
    LINE(emitter, "    \"%s\"", line);
  }
  LINE(emitter, " },");
}

static bool is_own_buffer(Emitter *emitter, const Usage *usage) {
  return usage->array->home == HOME_LOCAL && usage->mentions.count &&
         !is_on_stack(emitter, usage->array);
}

static void emit_routine(Module *module, Writer *out, const Routine *routine) {
  Host host = {routine, {.arena = module->arena}};
  Emitter emitter = emitter_create(module, out, HOST_CODE, &routine->body);
  emitter.instruction = emit_host_instruction;
  emitter.array_base = host_array_base;
  emitter.dialect_state = &host;
  if (routine->kind == ROUTINE_HELPER) // it may be on the stack a thousand times
    emitter.stack_limit = 256;
  write_blank_line(out);
  LINE(&emitter, "// %s", quote(module->arena, routine->title));
  LINE(&emitter, "%s {", signature(module->arena, routine));
  LINE(&emitter, "struct state *const state = opaque;");
  LINE(&emitter, "bool succeeded = false;");
  LINE(&emitter, "int site = 0;");
  FOR_EACH(usage, emitter.usages.all) {
    if (is_own_buffer(&emitter, usage))
      LINE(&emitter, "hs_buffer *%s = NULL;", buffer_name(&emitter, usage->array));
  }
  if (routine->kind == ROUTINE_START)
    LINE(&emitter, "if (!hs_load_tables(context, state, tables)) goto done;");
  emit_block(&emitter, &routine->body);
  LINE(&emitter, "succeeded = true;");
  LINE(&emitter, "done:");
  LINE(&emitter, "if (site) hs_fault(context, site);");
  FOR_EACH(usage, emitter.usages.all) {
    if (is_own_buffer(&emitter, usage))
      LINE(&emitter, "hs_buffer_assign(context, &%s, NULL);", buffer_name(&emitter, usage->array));
  }
  LINE(&emitter, "return succeeded;");
  LINE(&emitter, "}");
}

static ArrayList used_state_arrays(Module *module) {
  Block all = {0};
  FOR_EACH(routine, module->routines)
    FOR_EACH(instruction, routine->body)
      APPEND(module->arena, all, instruction);
  Usages usages = find_usages(module->arena, &all);
  ArrayList used = {0};
  FOR_EACH(array, module->state_arrays) {
    if (usage_of(&usages, array))
      APPEND(module->arena, used, array);
  }
  return used;
}

void emit_routines(Module *module, Writer *out) {
  Emitter emitter = emitter_create(module, out, HOST_CODE, &(Block){0});
  ArrayList arrays = used_state_arrays(module);
  write_blank_line(out);
  write_line(out, "struct state {");
  FOR_EACH(array, arrays)
    write_line(out, "hs_buffer *%s;", identifier(&emitter, array->name, array->id));
  FOR_EACH(cell, module->state_cells)
    write_line(out, "%s %s;", c_type(cell->type), identifier(&emitter, cell->name, cell->id));
  write_line(out, "char end;");
  write_line(out, "};");
  write_blank_line(out);
  write_line(out, "static const hs_table tables[] = {");
  FOR_EACH(array, arrays) {
    if (array->is_constant)
      emit_table(&emitter, array);
  }
  write_line(out, "{0},");
  write_line(out, "};");
  FOR_EACH(routine, module->routines) {
    if (routine->kind == ROUTINE_HELPER)
      write_line(out, "%s;", signature(module->arena, routine));
  }
  FOR_EACH(routine, module->routines)
    emit_routine(module, out, routine);
  write_blank_line(out);
  write_line(out, "// The state begins with its buffers.");
  write_line(out, "static void stop(hs_context *context, void *opaque) {");
  write_line(
      out,
      "for (int i = 0; i < %d; i++) hs_buffer_assign(context, (hs_buffer **)opaque + i, NULL);",
      arrays.count);
  write_line(out, "}");
}

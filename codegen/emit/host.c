// Routines as C. An array is a buffer of the runtime's unless it has one size and never leaves the
// host. Before the host touches a buffer it asks for a pointer, which may wait for a device;
// that is done once for a whole loop wherever the loop leaves the buffer in place.
// Every function's name begins with hs_, so that none hides one of the program's native functions.
#include "codegen/emit/host.h"

#include "codegen/emit/overlap.h"
#include "codegen/emit/series.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BORROWED_BYTES = 128, LEAST_STEP_COST = 20000 };
enum { LONGEST_SERIES = 64, MAX_SERIES_SCALARS = 2048 };
enum { LONG_START_LINES = 1000, LONG_LINES = 5000, HUGE_LINES = 10000, MANY_CONDITIONS = 400 };

typedef struct Pointer {
  const char *name;
  bool writes;
  Value *token; // has a name for as long as the pointer is in scope
} Pointer;

// A cell of the state of which the routine has a copy.
typedef struct Loan {
  bool is_changed;
} Loan;

typedef struct Host {
  const Routine *routine;
  State *state;
  IdTable pointers, loans;
  LIST(const char *) endings; // statements that run however the routine ends
  const Instruction *series;  // the launch that the loops around this place collect
  bool overlaps;
  int steps, serial_depth; // so far, and the loops around this place that launch nothing
} Host;

static const char *cell_in_state(Emitter *emitter, const Cell *cell) {
  const Field *field = field_of(((Host *)emitter->dialect_state)->state, cell->id);
  return leave_hole(emitter,
                    (Hole){.type = c_type(cell->type), .text = field->name, .is_state = true});
}

static const char *host_state_cell(Emitter *emitter, const Cell *cell) {
  if (*id_slot(&((Host *)emitter->dialect_state)->loans, cell->id))
    return identifier(emitter, cell->name, cell->id);
  return cell_in_state(emitter, cell);
}

static bool is_buffer(Emitter *emitter, const Array *array) {
  if (array->home == HOME_STATE)
    return field_of(((Host *)emitter->dialect_state)->state, array->id)->bytes < 0;
  return !is_on_stack(emitter, array);
}

// Its buffer, as an lvalue; or if it has none, its bytes.
static const char *array_name(Emitter *emitter, const Array *array) {
  if (array->home == HOME_EXTERNAL)
    return array->name;
  if (array->home == HOME_LOCAL || !is_buffer(emitter, array))
    return identifier(emitter, array->name, array->id);
  const Field *field = field_of(((Host *)emitter->dialect_state)->state, array->id);
  return leave_hole(emitter, (Hole){.type = "hs_buffer *", .text = field->name, .is_state = true});
}

// Whether the array holds the caller's plain items at `side`.
static bool is_tape(const Array *array, const char *side) {
  size_t length = strlen(side);
  return array->home == HOME_EXTERNAL && strncmp(array->name, side, length) == 0 &&
         strcmp(array->name + length, "->buffer") == 0;
}

static bool calls_helper(const Block *block) {
  FOR_EACH(instruction, *block) {
    if (reaches_state(instruction) || calls_helper(&instruction->body) ||
        calls_helper(&instruction->otherwise))
      return true;
  }
  return false;
}

static void forget_pointer(Emitter *emitter, const Array *array) {
  *id_slot(&((Host *)emitter->dialect_state)->pointers, array->id) = NULL;
}

static const char *host_array_base(Emitter *emitter, const Array *array, bool writes) {
  Host *host = emitter->dialect_state;
  const char *buffer = array_name(emitter, array);
  if (!is_buffer(emitter, array))
    return buffer;
  if (host->routine->is_serial)
    return is_tape(array, "input") ? "(const uchar *)input_items" : "(uchar *)output_items";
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

// Whether the code only reads and writes its elements.
static bool stays_in_place(const Usage *usage) {
  return !usage->declaration.instruction &&
         usage->counts[DO_STORE] + usage->counts[DO_REDUCE] + usage->counts[DO_LOAD] ==
             usage->mentions.count;
}

static void prepare_pointers(Emitter *emitter, const Instruction *loop) {
  Host *host = emitter->dialect_state;
  if (calls_helper(&loop->body) || host->routine->kind == ROUTINE_HELPER) {
    host->pointers = (IdTable){.arena = emitter->arena};
    return;
  }
  Usages usages = find_usages(emitter->arena, &loop->body);
  FOR_EACH(usage, usages.all) {
    int writes = usage->counts[DO_STORE] + usage->counts[DO_REDUCE];
    if (!stays_in_place(usage))
      forget_pointer(emitter, usage->array);
    else
      host_array_base(emitter, usage->array, writes > 0);
  }
}

static void emit_create(Emitter *emitter, const Array *array, const char *bytes) {
  forget_pointer(emitter, array);
  LINE(emitter, "if (!hs_buffer_create(context, &%s, %s)) goto done;", array_name(emitter, array),
       bytes);
}

static void emit_copy(Emitter *emitter, const Instruction *copy) {
  const Access *source = copy->access;
  if (source->index_count == 0 && is_buffer(emitter, source->array) &&
      is_buffer(emitter, copy->array)) {
    forget_pointer(emitter, source->array);
    forget_pointer(emitter, copy->array);
    LINE(emitter, "hs_buffer_assign(context, &%s, %s);", array_name(emitter, copy->array),
         array_name(emitter, source->array));
    return;
  }
  const char *bytes = bytes_of(emitter, source, source->index_count);
  const char *offset = address_text(emitter, offset_of(emitter, source, false));
  if (is_buffer(emitter, copy->array))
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
    LINE(emitter, "hs_print_text(context, %s);",
         leave_hole(emitter, (Hole){.type = "char *", .text = quote(emitter->arena, print->text)}));
}

static void emit_call(Emitter *emitter, const Instruction *call) {
  const Routine *caller = ((Host *)emitter->dialect_state)->routine;
  bool has_tapes = caller->kind != ROUTINE_START && caller->convention == BY_TAPES;
  const char *arguments = call->call.routine->convention == BY_FLOW ? "context, state, flow"
                          : has_tapes ? "context, state, input, output"
                                      : "context, state, NULL, NULL";
  FOR_EACH(cell, call->call.cells)
    arguments = text(emitter, "%s, &%s", arguments, cell_name(emitter, cell));
  FOR_EACH(array, call->call.arrays)
    arguments = text(emitter, "%s, &%s", arguments, array_name(emitter, array));
  ((Host *)emitter->dialect_state)->pointers = (IdTable){.arena = emitter->arena};
  LINE(emitter, "if (!hs_%s(%s)) goto done;", call->call.routine->name, arguments);
}

static const char *foreign_argument(Emitter *emitter, const Instruction *call, char sign,
                                    long number) {
  if (sign == '$')
    return cell_name(emitter, call->call.cells.items[number]);
  const Array *array = call->call.arrays.items[number];
  if (sign != '#')
    return host_array_base(emitter, array, sign == '@');
  forget_pointer(emitter, array);
  return array_name(emitter, array);
}

static void emit_foreign_call(Emitter *emitter, const Instruction *call) {
  Writer expression = {.arena = emitter->arena};
  const char *at = call->call.routine->name;
  for (const char *sign; (sign = strpbrk(at, FOREIGN_SIGNS));) {
    char *end;
    write_text(&expression, arena_string(emitter->arena, at, (size_t)(sign - at)));
    write_text(&expression, foreign_argument(emitter, call, *sign, strtol(sign + 1, &end, 10)));
    at = end;
  }
  LINE(emitter, "if (!(%s%s)) goto done;", writer_text(&expression), at);
}

static void emit_arrays(Emitter *emitter, const Segment *segment) {
  const char *arrays = "";
  FOR_EACH(use, segment->arrays) {
    const Array *array = use.shape->array;
    const char *rows = scalar_of(emitter, use.shape->sizes[0]);
    const char *buffer =
        use.role == ROLE_INTERNAL ? "NULL" : text(emitter, "&%s", array_name(emitter, array));
    arrays =
        with_item(emitter->arena, arrays,
                  text(emitter, "{%s, %s, %s}", buffer, rows, bytes_of(emitter, use.shape, 1)));
    forget_pointer(emitter, array);
  }
  LINE(emitter, "const hs_array_argument arrays[] = {%s};", arrays[0] ? arrays : "{0}");
}

static int series_capacity(const Segment *segment) {
  int capacity = MAX_SERIES_SCALARS / (segment->scalars.count + 1);
  return capacity < 1 ? 1 : capacity < LONGEST_SERIES ? capacity : LONGEST_SERIES;
}

static void emit_series_launch(Emitter *emitter, const Instruction *launch, int least) {
  LINE(emitter, "if (repeats >= %d) {", least);
  int scope = begin_scope(emitter);
  emit_arrays(emitter, launch->segment);
  LINE(emitter,
       "if (!hs_launch_series(context, &segment%d, %s, arrays, series, repeats)) goto done;",
       launch->segment->id, scalar_of(emitter, launch->value));
  LINE(emitter, "repeats = 0;");
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

static void emit_launch(Emitter *emitter, const Instruction *launch) {
  const Segment *segment = launch->segment;
  const char *extent = scalar_of(emitter, launch->value);
  LINE(emitter, "if (%s > 0) {", extent);
  int scope = begin_scope(emitter);
  const char *scalars = "";
  FOR_EACH(scalar, segment->scalars)
    scalars = with_item(
        emitter->arena, scalars,
        text(emitter, "{.%s = %s}", scalar_member(scalar->type), scalar_of(emitter, scalar)));
  LINE(emitter, "const hs_scalar scalars[] = {%s};", scalars[0] ? scalars : "{0}");
  if (launch == ((Host *)emitter->dialect_state)->series) {
    LINE(emitter, "__builtin_memcpy(series + %d * repeats++, scalars, sizeof scalars);",
         segment->scalars.count);
    emit_series_launch(emitter, launch, series_capacity(segment));
  } else {
    emit_arrays(emitter, segment);
    LINE(emitter, "if (!hs_launch(context, &segment%d, %s, arrays, scalars)) goto done;",
         segment->id, extent);
  }
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

// Whether the loop may be long, and needs nothing of the runtime once it has its pointers.
static bool can_be_step(Emitter *emitter, Instruction *loop) {
  Usages usages = find_usages(emitter->arena, &loop->body);
  FOR_EACH(usage, usages.all) {
    if (is_buffer(emitter, usage->array) && !stays_in_place(usage))
      return false;
  }
  Block all = flatten(emitter->arena, &(Block){&loop, 1, 1});
  bool is_open_ended = false;
  FOR_EACH(inner, all)
    is_open_ended |= inner->kind == DO_LOOP && !(inner->value && is_constant(inner->value));
  return !contains_kind(&loop->body, DO_PRINT) &&
         (is_open_ended ||
          total_cost(emitter->arena, &(Block){&loop, 1, 1}, loop->result->depth) > LEAST_STEP_COST);
}

static void emit_series(Emitter *emitter, const Instruction *loop, const Instruction *launch) {
  Host *host = emitter->dialect_state;
  const Segment *segment = launch->segment;
  LINE(emitter, "{");
  int scope = begin_scope(emitter);
  LINE(emitter, "hs_scalar series[%d];", series_capacity(segment) * segment->scalars.count + 1);
  LINE(emitter, "int repeats = 0;");
  host->series = launch;
  emit_instruction(emitter, loop);
  host->series = NULL;
  emit_series_launch(emitter, launch, 1);
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

static void emit_host_loop(Emitter *emitter, const Instruction *loop) {
  Host *host = emitter->dialect_state;
  prepare_pointers(emitter, loop);
  // A helper's arrays may be the same under two names.
  bool may_collect =
      emitter->module->options.optimise && !host->series && host->routine->kind != ROUTINE_HELPER;
  const Instruction *launch = may_collect ? find_series(emitter->arena, loop) : NULL;
  if (launch) {
    emit_series(emitter, loop, launch);
    return;
  }
  bool is_serial = host->overlaps && !contains_kind(&loop->body, DO_LAUNCH);
  bool is_step = is_serial && host->serial_depth == 0 && can_be_step(emitter, (Instruction *)loop);
  if (is_step)
    LINE(emitter, "step = hs_step_begin(context, %d);", host->steps++);
  host->serial_depth += is_serial;
  emit_instruction(emitter, loop);
  host->serial_depth -= is_serial;
  if (is_step) {
    LINE(emitter, "hs_step_end(step);");
    LINE(emitter, "step = NULL;");
  }
}

static bool emit_host_instruction(Emitter *emitter, const Instruction *instruction) {
  switch (instruction->kind) {
  case DO_CREATE:
    if (!is_buffer(emitter, instruction->access->array))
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
    (reaches_state(instruction) ? emit_call : emit_foreign_call)(emitter, instruction);
    return true;
  case DO_LAUNCH:
    emit_launch(emitter, instruction);
    return true;
  case DO_LOOP:
    emit_host_loop(emitter, instruction);
    return true;
  default:
    return false;
  }
}

static const char *signature(Arena *arena, const Routine *routine) {
  if (routine->is_serial)
    return "(void *restrict opaque, const void *restrict input_items, void *restrict output_items, "
           "int32_t count, const hs_scalar *instance)";
  static const char *const conventions[] = {
      [BY_TAPES] = ", hs_tape *input, hs_tape *output, int32_t count",
      [BY_FLOW] = ", hs_flow *flow",
      [BY_MESSAGE] = ", const void *bytes, const hs_part *parts"};
  const char *rest = routine->kind == ROUTINE_START ? ", const hs_option_value *options"
                                                    : conventions[routine->convention];
  if (routine->kind != ROUTINE_HELPER)
    rest = arena_format(arena, "%s, const hs_scalar *instance", rest);
  else if (routine->convention == BY_TAPES)
    rest = ", hs_tape *input, hs_tape *output";
  FOR_EACH(cell, routine->cells)
    rest = arena_format(arena, "%s, %s *cell%d", rest, c_type(cell->type), cell_at);
  FOR_EACH(array, routine->arrays) {
    (void)array;
    rest = arena_format(arena, "%s, hs_buffer **array%d", rest, array_at);
  }
  return arena_format(arena, "(hs_context *context, void *opaque%s)", rest);
}

// ---- State in registers ----

// Any store to a tape might change the state, for all that the C compiler knows. So a loop works on
// copies of its cells and small arrays.
static void borrow_cell(Emitter *emitter, const Cell *cell, bool is_changed) {
  Host *host = emitter->dialect_state;
  if (cell->home != HOME_STATE)
    return;
  const char *own = identifier(emitter, cell->name, cell->id);
  Loan **loan = (Loan **)id_slot(&host->loans, cell->id);
  if (!*loan) {
    LINE(emitter, "%s %s = %s;", c_type(cell->type), own, host_state_cell(emitter, cell));
    *loan = NEW(emitter->arena, Loan);
  }
  if (is_changed && !(*loan)->is_changed) {
    (*loan)->is_changed = true;
    APPEND(emitter->arena, host->endings,
           text(emitter, "%s = %s;", cell_in_state(emitter, cell), own));
  }
}

static void borrow_cells(Emitter *emitter, const Block *all) {
  FOR_EACH(instruction, *all) {
    if (instruction->cell)
      borrow_cell(emitter, instruction->cell, instruction->kind == DO_SET);
    if (instruction->kind == DO_CALL)
      FOR_EACH(cell, instruction->call.cells)
        borrow_cell(emitter, cell, true);
  }
}

// Whether the array is changed, and could live in registers.
static bool is_worth_borrowing(const Usage *usage, int64_t bytes) {
  FOR_EACH(mention, usage->mentions) {
    InstructionKind kind = mention.instruction->kind;
    if ((kind != DO_LOAD && kind != DO_STORE) ||
        constant_offset(mention.instruction->access, 0) < 0)
      return false;
  }
  return bytes <= MAX_BORROWED_BYTES && usage->counts[DO_STORE] > 0;
}

static void open_field(Emitter *emitter, const Usage *usage, bool borrows) {
  Host *host = emitter->dialect_state;
  const Array *array = usage->array;
  const Field *field = field_of(host->state, array->id);
  const char *name = identifier(emitter, array->name, array->id);
  Hole first_byte = {
      .type = "uchar", .text = text(emitter, "%s[0]", field->name), .is_state = true};
  const char *home = leave_hole(emitter, first_byte);
  if (!borrows || !is_worth_borrowing(usage, field->bytes)) {
    LINE(emitter, "uchar *const %s = &%s;", name, home);
    return;
  }
  Scalar type = array->scalar == SCALAR_COUNT ? SCALAR_UCHAR : array->scalar;
  int count = (int)field->bytes / scalar_info[type].bytes;
  LINE(emitter, "%s %s_memory[%d];", c_type(type), name, count);
  LINE(emitter, "uchar *const %s = (uchar *)%s_memory;", name, name);
  LINE(emitter, "HS_COPY_SCALARS(%s, %d, %s, &%s);", c_type(type), count, name, home);
  APPEND(emitter->arena, host->endings,
         text(emitter, "HS_COPY_SCALARS(%s, %d, &%s, %s);", c_type(type), count, home, name));
}

// ---- Routines ----

static void emit_variables(Emitter *emitter, const Block *body) {
  Host *host = emitter->dialect_state;
  Block all = flatten(emitter->arena, body);
  bool borrows =
      host->routine->kind == ROUTINE_FIRE && contains_kind(body, DO_LOOP) && !calls_helper(body);
  borrows &= !host->overlaps; // then each part of the body borrows for itself
  if (borrows)
    borrow_cells(emitter, &all);
  FOR_EACH(usage, emitter->usages.all) {
    const Array *array = usage->array;
    if (array->home == HOME_STATE && !is_buffer(emitter, array))
      open_field(emitter, usage, borrows);
    if (array->home != HOME_LOCAL || !usage->mentions.count || !is_buffer(emitter, array))
      continue;
    LINE(emitter, "hs_buffer *%s = NULL;", array_name(emitter, array));
    APPEND(emitter->arena, host->endings,
           text(emitter, "hs_buffer_assign(context, &%s, NULL);", array_name(emitter, array)));
  }
}

// Cells are borrowed for [begin, end) alone, so that a later firing finds them back in the state.
static void emit_part(Emitter *emitter, const Block *body, int begin, int end) {
  Host *host = emitter->dialect_state;
  if (begin == end)
    return;
  Block part = {body->items + begin, end - begin, end - begin};
  Block all = flatten(emitter->arena, &part);
  int kept = host->endings.count;
  borrow_cells(emitter, &all);
  emit_block(emitter, &part);
  for (int i = kept; i < host->endings.count; i++)
    LINE(emitter, "%s", host->endings.items[i]);
  host->endings.count = kept;
}

static void emit_overlapping(Emitter *emitter, const Block *body) {
  Turn turn = find_turn(emitter->arena, body);
  emit_part(emitter, body, 0, turn.begin);
  if (turn.end > 0)
    LINE(emitter, "if (!hs_turn_take(context)) goto done;");
  emit_part(emitter, body, turn.begin, turn.end);
  if (turn.end > 0 && turn.end < body->count)
    LINE(emitter, "hs_turn_pass(context);");
  emit_part(emitter, body, turn.end, body->count);
}

// Whether the routine needs nothing of the runtime but its tapes' items.
static bool can_be_serial(Emitter *emitter, const Routine *routine) {
  const Block *body = &routine->body;
  FOR_EACH(usage, emitter->usages.all) {
    if (usage->mentions.count && is_buffer(emitter, usage->array) &&
        !is_tape(usage->array, "input") && !is_tape(usage->array, "output"))
      return false;
  }
  return routine->is_batched && !contains_kind(body, DO_CALL) && !contains_kind(body, DO_PRINT) &&
         !contains_kind(body, DO_LAUNCH);
}

static Draft draft_routine(State *state, Routine *routine, const Block *body) {
  Arena *arena = state->module->arena;
  Draft draft = {.routine = routine,
                 .is_untimed = state->module->extent != WHOLE_PROGRAM &&
                               routine->convention == BY_TAPES && routine->kind != ROUTINE_HELPER &&
                               !contains_kind(body, DO_LOOP)};
  Writer out = {.arena = arena, .indent = 1};
  Host host = {.routine = routine, .state = state, .pointers.arena = arena, .loans.arena = arena};
  Emitter emitter = emitter_create(state->module, &out, HOST_CODE, body);
  emitter.instruction = emit_host_instruction;
  emitter.array_base = host_array_base;
  emitter.state_cell = host_state_cell;
  emitter.dialect_state = &host;
  if (routine->is_recursive) // it may be on the stack a thousand times
    emitter.stack_limit = 256;
  if (routine->kind != ROUTINE_HELPER)
    emitter.holes = &draft.holes;
  routine->is_serial = can_be_serial(&emitter, routine);
  draft.signature = signature(arena, routine);
  LINE(&emitter, routine->is_serial ? "const hs_tape input[1] = {0}, output[1] = {0};"
                                    : "bool succeeded = false;");
  LINE(&emitter, "int site = 0;");
  host.overlaps = may_overlap(arena, routine);
  if (host.overlaps)
    LINE(&emitter, "hs_firing *step = NULL;");
  emit_variables(&emitter, body);
  (host.overlaps ? emit_overlapping : emit_block)(&emitter, body);
  if (!routine->is_serial)
    LINE(&emitter, "succeeded = true;");
  LINE(&emitter, "done:");
  if (host.overlaps)
    LINE(&emitter, "hs_step_end(step);");
  if (!routine->is_serial)
    LINE(&emitter, "if (site) hs_fault(context, site);");
  FOR_EACH(ending, host.endings)
    LINE(&emitter, "%s", ending);
  LINE(&emitter, "return %s;", routine->is_serial ? "site" : "succeeded");
  draft.body = writer_text(&out);
  return draft;
}

static int occurrences(const char *body, const char *word) {
  int count = 0;
  for (const char *at = body; (at = strstr(at, word)); at++)
    count++;
  return count;
}

// The C compiler's time grows faster than a function's length, and much faster than its chains of
// conditions.
const char *effort_for(const Draft *draft) {
  if (draft->is_untimed)
    return "HS_NO_EFFORT ";
  int lines = occurrences(draft->body, "\n");
  if (lines > HUGE_LINES || occurrences(draft->body, " ? ") > MANY_CONDITIONS ||
      occurrences(draft->body, "_else:") > MANY_CONDITIONS)
    return "HS_LEAST_EFFORT ";
  int most = draft->routine->kind == ROUTINE_START ? LONG_START_LINES : LONG_LINES;
  return lines > most ? "HS_LESS_EFFORT " : "";
}

static void emit_helper(Writer *out, const Draft *draft) {
  write_blank_line(out);
  write_line(out, "// %s", quote(out->arena, draft->routine->title));
  write_line(out, "static HS_APART %sbool hs_%s%s {", effort_for(draft), draft->routine->name,
             draft->signature);
  write_line(out, "struct state *const state = opaque;");
  write_text(out, draft->body);
  write_line(out, "}");
}

static void emit_start(Writer *out, const Drafts *drafts) {
  write_blank_line(out);
  write_line(out, "static const hs_setup hs_setups[] = {");
  FOR_EACH(draft, *drafts) {
    if (draft.routine->kind == ROUTINE_START)
      write_line(out, "{%s, %s},", draft.routine->function, draft.routine->instance);
  }
  write_line(out, "{0},");
  write_line(out, "};");
  write_blank_line(out);
  write_line(out, "static bool hs_start_program(hs_context *context, void *state, "
                  "const hs_option_value *options) {");
  write_line(out, "return hs_load_tables(context, state, hs_tables) && "
                  "hs_run_setups(context, state, options, hs_setups);");
  write_line(out, "}");
}

void emit_routines(Module *module, Writer *out) {
  State state = state_lay_out(module);
  emit_state(&state, out);
  FOR_EACH(routine, module->routines) {
    if (routine->kind == ROUTINE_HELPER)
      write_line(out, "static bool hs_%s%s;", routine->name, signature(module->arena, routine));
  }
  Drafts drafts = {0};
  FOR_EACH(routine, module->routines) {
    const Block *body = &state.bodies[routine_at];
    if (routine->kind == ROUTINE_START && !body->count)
      continue;
    Draft draft = draft_routine(&state, routine, body);
    if (routine->kind == ROUTINE_HELPER)
      emit_helper(out, &draft);
    else
      APPEND(module->arena, drafts, draft);
  }
  emit_drafts(module, out, &drafts);
  emit_start(out, &drafts);
}

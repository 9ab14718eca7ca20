// A kernel has its stage twice. Where the guards hold for all the work items that run in step, the
// interior runs: it has no edges or checks, and its rows are unrolled, so that they share loads and
// wait for memory together. Elsewhere the stage runs as it was written.
#include "codegen/emit/kernel_body.h"

#include "codegen/analysis/channels.h"
#include "codegen/emit/emit.h"
#include "codegen/emit/kernel_guards.h"
#include "codegen/emit/kernel_reduce.h"

enum { MAX_UNROLLING = 8, MAX_UNROLLED_COST = 160 };
enum { MAX_ROWS = 4, MAX_REDUCING_ROWS = 16, MAX_ITEM_COST = 600 };
enum { MAX_BATCH = 16, MAX_BATCHED_LOADS = 48, MAX_BATCH_COST = 2000 };
enum { LOCKSTEP = 32, MAX_DOUBLED_INSTRUCTIONS = 1500 };

typedef struct Kernel {
  const Instruction *columns;
  Guards *guards; // in the interior; else NULL
  const Partials *partials;
  ValueTable early; // the text of each load that the batch in hand has already made
} Kernel;

bool uses_floats(const Value *value, int bytes, ValueTable *seen, int depth) {
  if (is_float(value->type) && scalar_info[value->type].bytes >= bytes)
    return true;
  if (value->depth < depth || table_get(seen, value))
    return false;
  table_set(seen, value, seen);
  for (int i = 0; i < value->operand_count; i++)
    if (uses_floats(value->operands[i], bytes, seen, depth))
      return true;
  return false;
}

// ---- Loops ----

static bool touches_floats(Arena *arena, const Block *block) {
  Block inside = flatten(arena, block);
  ValueTable seen = {.arena = arena};
  FOR_EACH(instruction, inside) {
    ValueList operands = operands_of(arena, instruction);
    FOR_EACH(operand, operands) {
      if (uses_floats(operand, 4, &seen, 0))
        return true;
    }
  }
  return false;
}

// NVIDIA's assembler (driver 580) unrolls loops and then folds float constants, rounding some ties
// the wrong way. It leaves a loop alone that says how far to unroll.
static void limit_unrolling(Emitter *emitter, const Instruction *loop) {
  if (emitter->module->options.fast_math || !touches_floats(emitter->arena, &loop->body))
    return;
  int factor = MAX_UNROLLING;
  while (factor > 1 &&
         factor * total_cost(emitter->arena, &loop->body, loop->result->depth) > MAX_UNROLLED_COST)
    factor /= 2;
  LINE(emitter, "#pragma unroll %d", factor);
}

static void emit_iteration(Emitter *emitter, const Instruction *loop, const Block *body,
                           const char *index) {
  int scope = begin_scope(emitter);
  const char *name = give_name(emitter, loop->result, FORM_SCALAR, fresh_name(emitter, "i"));
  LINE(emitter, "const %s %s = %s;", c_type(loop->result->type), name, index);
  emit_block(emitter, body);
  end_scope(emitter, scope);
}

static bool lie_apart(const Instruction *load, const Instruction *store) {
  const Access *left = load->access;
  const Access *right = store->access;
  for (int i = 0; i < left->index_count; i++)
    if (is_constant(left->indices[i]) && is_constant(right->indices[i]) &&
        left->indices[i] != right->indices[i])
      return true;
  if (!is_constant(left->offset) || !is_constant(right->offset))
    return false;
  Wide distance = right->offset->range.low - left->offset->range.low;
  return distance >= scalar_info[load->result->type].bytes ||
         -distance >= scalar_info[store->value->type].bytes;
}

// Whether no earlier instruction or iteration of the loop has a say in what the load gives.
static bool may_load_early(Emitter *emitter, const Instruction *loop, const Instruction *load) {
  Kernel *kernel = emitter->dialect_state;
  const Access *access = load->access;
  if (segment_array_number(emitter->segment, access->array) < 0)
    return false;
  ValueList operands = operands_of(emitter->arena, load);
  FOR_EACH(operand, operands) {
    if (!is_predictable(emitter->arena, operand, loop->result->depth))
      return false;
  }
  Block all = flatten(emitter->arena, &loop->body);
  FOR_EACH(store, all) {
    if (array_written(store) != access->array || lie_apart(load, store))
      continue;
    bool is_same_iteration = false;
    for (int i = 0; i < access->index_count; i++)
      is_same_iteration |= store->access->indices[i] == access->indices[i] &&
                           tells_iterations_apart(kernel->guards, access->indices[i], loop);
    if (!is_same_iteration || store_at < position_in_block(&all, load))
      return false;
  }
  return true;
}

// A recurrence has too few work items to hide the latency of memory behind each other.
static Block find_early_loads(Emitter *emitter, const Instruction *loop) {
  Kernel *kernel = emitter->dialect_state;
  Block loads = {0};
  bool is_scan = !kernel->columns;
  FOR_EACH(store, loop->body)
    is_scan |= store->kind == DO_STORE &&
               segment_array_number(emitter->segment, store->access->array) >= 0;
  if (!kernel->guards || !is_scan || !loop->value || loop->result->range.high < 4 * MAX_BATCH ||
      (is_constant(loop->value) && !kernel->columns) || contains_kind(&loop->body, DO_EXIT) ||
      contains_kind(&loop->body, DO_LOOP) || contains_kind(&loop->body, DO_FORALL))
    return loads;
  FOR_EACH(load, loop->body) {
    if (load->kind == DO_CHECK && !guards_remove_check(kernel->guards, load))
      break;
    if (load->kind == DO_LOAD && may_load_early(emitter, loop, load))
      APPEND(emitter->arena, loads, load);
  }
  return loads;
}

// Fills the arrays `next` with what the batch of iterations from `first` on loads.
static void emit_early_loads(Emitter *emitter, const Instruction *loop, const Block *loads,
                             const char *first, int batch) {
  LINE(emitter, "HS_UNROLLED for (int step = 0; step < %d; step++) {", batch);
  int scope = begin_scope(emitter);
  give_name(emitter, loop->result, FORM_SCALAR,
            text(emitter, "(%s)(%s + step)", c_type(loop->result->type), first));
  emit_block(emitter, loads);
  FOR_EACH(load, *loads)
    LINE(emitter, "next%d[step] = %s;", load_at, scalar_of(emitter, load->result));
  end_scope(emitter, scope);
  LINE(emitter, "}");
}

// Runs as many whole batches of iterations as there are. Each computes while the next one loads.
static void emit_batches(Emitter *emitter, const Instruction *loop, const char *counter,
                         const char *count) {
  Kernel *kernel = emitter->dialect_state;
  Block loads = find_early_loads(emitter, loop);
  if (!loads.count)
    return;
  double cost = total_cost(emitter->arena, &loop->body, loop->result->depth);
  int batch = MAX_BATCH;
  while (batch * loads.count > MAX_BATCHED_LOADS || batch * cost > MAX_BATCH_COST)
    batch /= 2;
  if (batch < 2)
    return;
  LINE(emitter, "if (%s >= %d) {", count, batch);
  FOR_EACH(load, loads)
    LINE(emitter, "%s next%d[%d], early%d[%d];", c_type(load->result->type), load_at, batch,
         load_at, batch);
  emit_early_loads(emitter, loop, &loads, "0", batch);
  LINE(emitter, "#pragma unroll 1");
  LINE(emitter, "for (; %s + %dL <= %s; %s += %d) {", counter, batch, count, counter, batch);
  for (int i = 0; i < loads.count; i++)
    LINE(emitter, "HS_UNROLLED for (int step = 0; step < %d; step++) early%d[step] = next%d[step];",
         batch, i, i);
  LINE(emitter, "if (%s + %dL <= %s) {", counter, 2 * batch, count);
  emit_early_loads(emitter, loop, &loads, text(emitter, "%s + %d", counter, batch), batch);
  LINE(emitter, "}");
  FOR_EACH(load, loads)
    table_set(&kernel->early, load->result, arena_format(emitter->arena, "early%d[step]", load_at));
  LINE(emitter, "HS_UNROLLED for (int step = 0; step < %d; step++) {", batch);
  emit_iteration(emitter, loop, &loop->body, text(emitter, "%s + step", counter));
  LINE(emitter, "}");
  LINE(emitter, "}");
  LINE(emitter, "}");
  FOR_EACH(load, loads)
    table_set(&kernel->early, load->result, NULL);
}

// A GPU takes two instructions for each one on longs.
static void emit_loop(Emitter *emitter, const Instruction *loop) {
  Value *limit = loop->value;
  const char *count = limit ? scalar_of(emitter, limit) : NULL;
  const char *counter = fresh_name(emitter, "counter");
  const Guards *guards = ((Kernel *)emitter->dialect_state)->guards;
  bool is_short =
      limit && (limit->range.high <= INT32_MAX || (guards && guards_keep_short(guards, loop)));
  if (is_short && limit->type == SCALAR_LONG && !is_constant(limit))
    count = text(emitter, "(int)max(%s, 0L)", count);
  LINE(emitter, "%s %s = 0;", is_short ? "int" : c_type(loop->result->type), counter);
  emit_batches(emitter, loop, counter, count);
  limit_unrolling(emitter, loop);
  LINE(emitter, "for (;%s; %s++) {", count ? text(emitter, " %s < %s", counter, count) : "",
       counter);
  emit_iteration(emitter, loop, &loop->body, counter);
  LINE(emitter, "}");
}

// ---- Instructions ----

static bool emit_device_instruction(Emitter *emitter, const Instruction *instruction) {
  Kernel *kernel = emitter->dialect_state;
  if (instruction->kind == DO_LOAD && table_get(&kernel->early, instruction->result)) {
    give_name(emitter, instruction->result, FORM_SCALAR,
              table_get(&kernel->early, instruction->result));
    return true;
  }
  if (kernel->guards && guards_remove_check(kernel->guards, instruction))
    return true;
  if (kernel->guards)
    apply_guards(kernel->guards, instruction);
  if (instruction->kind == DO_LOOP || instruction->kind == DO_FORALL) {
    emit_loop(emitter, instruction);
    return true;
  }
  if (instruction->kind == DO_CHECK && kernel->partials) {
    LINE(emitter, "if (!%s) { atomic_xchg(fault, %d); goto computed; }",
         scalar_of(emitter, instruction->value), instruction->site);
    return true;
  }
  return emit_shared_reduction(emitter, kernel->partials, instruction);
}

// ---- Work items ----

int rows_per_item(Emitter *emitter) {
  const Instruction *columns = column_forall(emitter->segment, emitter->stage);
  if (!columns || !emitter->module->options.optimise)
    return 1;
  double cost = total_cost(emitter->arena, &columns->body, columns->result->depth);
  int rows = shares_reductions(emitter) ? MAX_REDUCING_ROWS : MAX_ROWS;
  while (rows > 1 && rows * cost > MAX_ITEM_COST)
    rows /= 2;
  return rows;
}

// `head` begins the loop over the work item's rows, if it has several.
static void emit_rows(Emitter *emitter, int rows, const char *head) {
  const Instruction *columns = ((Kernel *)emitter->dialect_state)->columns;
  int scope = begin_scope(emitter);
  if (rows > 1)
    LINE(emitter, "%s {", head);
  LINE(emitter, "const int %s = row%s;",
       give_name(emitter, emitter->stage->result, FORM_SCALAR, "y"), rows > 1 ? " + down" : "");
  Block body = emitter->stage->body;
  body.count -= columns != NULL;
  emit_block(emitter, &body);
  if (columns) {
    give_name(emitter, columns->result, FORM_SCALAR, "x");
    emit_block(emitter, &columns->body);
  }
  if (rows > 1)
    LINE(emitter, "}");
  end_scope(emitter, scope);
}

static void declare_tile(Emitter *emitter, int rows) {
  const Instruction *columns = ((Kernel *)emitter->dialect_state)->columns;
  if (columns) {
    LINE(emitter, "const int first_row = row, last_row = row + min(end - row, %d) - 1;", rows);
    LINE(emitter, "const int first_column = x & %d, last_column = min(x | %d, (int)%s - 1);",
         -LOCKSTEP, LOCKSTEP - 1, scalar_of(emitter, columns->value));
  } else {
    LINE(emitter, "const int first_row = row - (row - begin) %% %d;", LOCKSTEP);
    LINE(emitter, "const int last_row = first_row + min(end - first_row, %d) - 1;", LOCKSTEP);
  }
}

static void emit_item(Emitter *emitter, int rows) {
  Kernel *kernel = emitter->dialect_state;
  const char *some_rows =
      text(emitter, "HS_ROLLED for (int down = 0; down < min(end - row, %d); down++)", rows);
  bool may_double =
      emitter->module->options.optimise &&
      flatten(emitter->arena, &emitter->stage->body).count <= MAX_DOUBLED_INSTRUCTIONS;
  Guards *guards = may_double ? find_guards(emitter, kernel->columns, true) : NULL;
  bool has_border = guards && (rows > 1 || guards_remove_any(guards));
  if (has_border) {
    declare_tile(emitter, rows);
    LINE(emitter, "if (end - row >= %d && %s) {", rows, guards_condition(guards));
  }
  kernel->guards = guards;
  emit_rows(emitter, rows,
            guards ? text(emitter, "HS_UNROLLED for (int down = 0; down < %d; down++)", rows)
                   : some_rows);
  kernel->guards = NULL;
  if (has_border) {
    LINE(emitter, "} else {");
    emit_rows(emitter, rows, some_rows);
    LINE(emitter, "}");
  }
}

int items_per_row(Emitter *emitter) {
  if (!emitter->module->options.optimise)
    return 1;
  return find_channels_of_lines(emitter->arena, emitter->stage, &(PlanesList){0}).count;
}

// An image has too few lines to fill a GPU, so each channel of one gets a work item.
static void choose_channel(Emitter *emitter) {
  PlanesList images = {0};
  Channels channels = find_channels_of_lines(emitter->arena, emitter->stage, &images);
  emitter->stage = channels.forall;
  LINE(emitter, "const uint channel = (uint)get_global_id(0) %% %d;", channels.count);
  FOR_EACH(image, images) {
    const char *name = emitter->array_base(emitter, image.of[0], true);
    if (!image.of[1])
      LINE(emitter, "%s += channel * %d;", name, scalar_info[image.of[0]->scalar].bytes);
    for (int i = 1; image.of[1] && i < channels.count; i++)
      LINE(emitter, "if (channel == %d) %s = %s;", i, name,
           emitter->array_base(emitter, image.of[i], true));
  }
}

void emit_kernel_body(Emitter *emitter) {
  int channels = items_per_row(emitter);
  if (channels > 1)
    choose_channel(emitter);
  Kernel kernel = {.columns = column_forall(emitter->segment, emitter->stage),
                   .partials = begin_partials(emitter),
                   .early.arena = emitter->arena};
  emitter->instruction = emit_device_instruction;
  emitter->dialect_state = &kernel;
  int rows = rows_per_item(emitter);
  const char *down = text(emitter, "(uint)get_global_id(%d) * %d", kernel.columns != NULL, rows);
  if (channels > 1)
    down = text(emitter, "%s / %d", down, channels);
  const char *is_inside = text(emitter, "%s < (uint)(end - begin)", down);
  if (kernel.columns)
    is_inside = text(emitter, "%s && (uint)get_global_id(0) < (uint)max(%s, 0)", is_inside,
                     scalar_of(emitter, kernel.columns->value));
  LINE(emitter, "if (%s) {", is_inside);
  int scope = begin_scope(emitter);
  LINE(emitter, "const int row = begin + (int)(%s);", down);
  if (kernel.columns)
    LINE(emitter, "const int x = (int)get_global_id(0);");
  emit_item(emitter, rows);
  end_scope(emitter, scope);
  LINE(emitter, "}");
  if (kernel.partials) {
    LINE(emitter, "computed:;");
    end_partials(emitter, kernel.partials);
  }
  emitter->dialect_state = NULL;
}

// Stages as OpenCL 1.2 kernels: a work item for each iteration of the outer one or two foralls.
#include "codegen/emit/emit.h"
#include "codegen/ir/operations.h"
#include "rt/program.h"

// Every device takes 1024 bytes of arguments.
enum { MAX_ARGUMENTS = 120 };
enum { MAX_UNROLLING = 8, MAX_UNROLLED_COST = 160 };

static const char kernel_prelude[] = {
#include "kernel.cl.bytes"
    0};

static const char scalar_prelude[] = {
#include "scalar.h.bytes"
    0};

static Role role_of(const Segment *segment, const Array *array) {
  int number = segment_array_number(segment, array);
  return number < 0 ? ROLE_UPDATE : segment->arrays.items[number].role;
}

// Whether the value is computed with floats of at least `bytes`.
static bool uses_floats(const Value *value, int bytes, ValueTable *seen, int depth) {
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

unsigned segment_needs(Module *module, const Segment *segment) {
  Emitter emitter = emitter_create(module, NULL, OPENCL_KERNEL, &segment->stages);
  ValueTable seen = {.arena = module->arena};
  unsigned needs =
      segment->arrays.count + segment->scalars.count > MAX_ARGUMENTS ? HS_NEEDS_HOST : 0;
  Block all = flatten(module->arena, &segment->stages);
  FOR_EACH(instruction, all) {
    if (instruction->kind == DO_DECLARE && instruction->array &&
        !is_on_stack(&emitter, instruction->array))
      needs |= HS_NEEDS_HOST;
    if (instruction->kind == DO_REDUCE && scalar_info[instruction->value->type].bytes == 8 &&
        role_of(segment, instruction->access->array) == ROLE_REDUCE)
      needs |= HS_NEEDS_LONG_ATOMICS;
    ValueList operands = operands_of(module->arena, instruction);
    FOR_EACH(operand, operands) {
      if (uses_floats(operand, 8, &seen, segment->stages.items[0]->result->depth))
        needs |= HS_NEEDS_DOUBLE;
    }
  }
  return needs;
}

// Columns would race if one changed what each reads before it starts, or if they reduced into one
// element without atomics.
const Instruction *column_forall(const Segment *segment, const Instruction *stage) {
  const Instruction *columns = inner_forall(stage);
  if (!columns || columns->value->depth >= stage->result->depth)
    return NULL;
  FOR_EACH(before, stage->body) {
    if (before->kind == DO_LOAD && role_of(segment, before->access->array) == ROLE_UPDATE)
      return NULL;
  }
  FOR_EACH(array, columns->shared) {
    if (role_of(segment, array) != ROLE_REDUCE && segment_array_number(segment, array) >= 0)
      return NULL;
  }
  return columns;
}

static bool emit_atomic(Emitter *emitter, const Instruction *reduce) {
  if (reduce->kind != DO_REDUCE || role_of(emitter->segment, reduce->access->array) != ROLE_REDUCE)
    return false;
  Scalar type = reduce->value->type;
  int bytes = scalar_info[type].bytes;
  const char *element = element_of(emitter, reduce->access, type, true);
  const char *value = scalar_of(emitter, reduce->value);
  if ((bytes == 4 && reduce->op != OP_MULTIPLY) || (bytes == 8 && reduce->op == OP_ADD))
    LINE(emitter, "%s_%s(&%s, (%s)%s);", bytes == 4 ? "atomic" : "atom",
         operations[reduce->op].name, element, c_type(type), value);
  else
    LINE(emitter, "HS_UPDATE%s(%s, (__global uchar *)&%s, %s);", bytes == 8 ? "_LONG" : "",
         c_type(type), element, combination(emitter, reduce->op, "old", reduce->value));
  return true;
}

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
  if (loop->value)
    scalar_of(emitter, loop->value); // nothing may come between the pragma and the loop
  int factor = MAX_UNROLLING;
  while (factor > 1 &&
         factor * total_cost(emitter->arena, &loop->body, loop->result->depth) > MAX_UNROLLED_COST)
    factor /= 2;
  LINE(emitter, "#pragma unroll %d", factor);
}

static bool emit_device_instruction(Emitter *emitter, const Instruction *instruction) {
  if (instruction->kind == DO_LOOP || instruction->kind == DO_FORALL)
    limit_unrolling(emitter, instruction);
  return emit_atomic(emitter, instruction);
}

static void emit_kernel(Module *module, Writer *out, const Segment *segment, int number) {
  Emitter emitter = stage_emitter(module, out, OPENCL_KERNEL, segment, number);
  emitter.instruction = emit_device_instruction;
  Instruction *stage = segment->stages.items[number];
  const char *parameters = "";
  FOR_EACH(use, segment->arrays) {
    if (usage_of(&emitter.usages, use.shape->array))
      parameters = text(&emitter, "%s__global %suchar *restrict array%d, ", parameters,
                        use.role == ROLE_READ ? "const " : "", use_at);
  }
  write_blank_line(out);
  LINE(&emitter,
       "__kernel void %s(%sstruct scalars%d scalars, int begin, int end, __global int *fault) {",
       stage_name(module->arena, segment, number), parameters, segment->id);
  take_scalars(&emitter, stage);
  const Instruction *columns = column_forall(segment, stage);
  const char *beyond = text(&emitter, "get_global_id(%d) >= (uint)(end - begin)", columns != NULL);
  if (columns)
    beyond = text(&emitter, "%s || get_global_id(0) >= (uint)max(%s, 0)", beyond,
                  scalar_of(&emitter, columns->value));
  LINE(&emitter, "if (%s) return;", beyond);
  LINE(&emitter, "const int %s = begin + (int)get_global_id(%d);",
       give_name(&emitter, stage->result, FORM_SCALAR, "y"), columns != NULL);
  Block body = stage->body;
  body.count -= columns != NULL;
  emit_block(&emitter, &body);
  if (columns) {
    LINE(&emitter, "const int %s = (int)get_global_id(0);",
         give_name(&emitter, columns->result, FORM_SCALAR, "x"));
    emit_block(&emitter, &columns->body);
  }
  LINE(&emitter, "}");
}

const char *emit_opencl(Module *module) {
  Writer out = {.arena = module->arena};
  FOR_EACH(segment, module->segments) {
    unsigned needs = segment_needs(module, segment);
    if (needs & HS_NEEDS_HOST)
      continue;
    if (!out.length) {
      write_text(&out, kernel_prelude);
      write_blank_line(&out);
      write_text(&out, scalar_prelude);
    }
    write_blank_line(&out);
    write_line(&out, "// %s", quote(module->arena, segment->name));
    if (needs)
      write_line(&out, "#if %s%s%s", needs & HS_NEEDS_DOUBLE ? "defined(cl_khr_fp64)" : "",
                 needs == (HS_NEEDS_DOUBLE | HS_NEEDS_LONG_ATOMICS) ? " && " : "",
                 needs & HS_NEEDS_LONG_ATOMICS ? "defined(cl_khr_int64_base_atomics)" : "");
    write_line(&out, "struct scalars%d { long at[%d]; };", segment->id,
               segment->scalars.count ? segment->scalars.count : 1);
    for (int number = 0; number < segment->stages.count; number++)
      emit_kernel(module, &out, segment, number);
    if (needs)
      write_line(&out, "#endif");
  }
  return writer_text(&out);
}

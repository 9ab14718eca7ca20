// Stages as OpenCL 1.2 kernels: their parameters, and what they need of a device.
#include "codegen/emit/emit.h"
#include "codegen/emit/kernel_body.h"
#include "rt/program.h"

// Every device takes 1024 bytes of arguments.
enum { MAX_ARGUMENTS = 120 };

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

bool has_too_many_arguments(const Segment *segment) {
  return segment->arrays.count + segment->scalars.count > MAX_ARGUMENTS;
}

unsigned segment_needs(Module *module, const Segment *segment) {
  Emitter emitter = emitter_create(module, NULL, OPENCL_KERNEL, &segment->stages);
  ValueTable seen = {.arena = module->arena};
  unsigned needs = has_too_many_arguments(segment) ? HS_NEEDS_HOST : 0;
  if (segment->placer && segment->placer->device == DEVICE_CPU)
    needs |= HS_NEEDS_HOST;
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

static void emit_kernel(Module *module, Writer *out, const Segment *segment, int number) {
  Emitter emitter = stage_emitter(module, out, OPENCL_KERNEL, segment, number);
  Instruction *stage = segment->stages.items[number];
  const char *parameters = "";
  FOR_EACH(use, segment->arrays) {
    const Usage *usage = usage_of(&emitter.usages, use.shape->array);
    if (usage)
      parameters = text(&emitter, "%s__global %suchar *restrict array%d, ", parameters,
                        only_loads(usage) ? "const " : "", use_at);
  }
  write_blank_line(out);
  LINE(&emitter,
       "__kernel void %s(%sstruct scalars%d scalars, int begin, int end, __global int *fault) {",
       stage_name(module->arena, segment, number), parameters, segment->id);
  take_scalars(&emitter, stage);
  emit_kernel_body(&emitter);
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

// Narrowing of arrays. A program may keep sums of bytes in an `int[][]`; the array then holds
// shorts, and loads from it have the range of what was stored, so the lanes after it stay narrow.
#include "codegen/analysis/range.h"
#include "codegen/analysis/usage.h"
#include "codegen/opt/passes.h"

static bool find_range(const Usage *usage, Range *range) {
  const Array *array = usage->array;
  if (array->home != HOME_LOCAL || array->scalar == SCALAR_COUNT || is_float(array->scalar) ||
      array->scalar == SCALAR_BOOLEAN)
    return false;
  *range = (Range){0, 0};
  FOR_EACH(mention, usage->mentions) {
    const Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_STORE)
      *range = range_union(*range, instruction->value->range);
    else if (instruction->kind != DO_LOAD && instruction->kind != DO_CREATE)
      return false;
  }
  return range_contains(array->range, *range) && !range_contains(*range, array->range);
}

// A load becomes a branch that is always taken, to make room for the conversion after it.
static void convert_load(Module *module, Instruction *load, Scalar type) {
  Instruction old = *load;
  *load = (Instruction){.kind = DO_IF, .value = value_boolean(&module->values, true)};
  Builder builder = {module, &load->body, old.result->depth, old.location, old.filter};
  Value *value =
      value_cast(&module->values, old.result->type, build_load(&builder, old.access, type));
  build(&builder, (Instruction){.kind = DO_BIND, .result = old.result, .value = value});
}

static void retype(Module *module, const Usage *usage, Scalar type) {
  Values *values = &module->values;
  Array *array = usage->array;
  int factor = scalar_info[array->scalar].bytes / scalar_info[type].bytes;
  array->scalar = type;
  array->element_bytes /= factor;
  FOR_EACH(mention, usage->mentions) {
    Instruction *instruction = mention.instruction;
    if (instruction->kind == DO_CREATE)
      continue;
    Access *access = instruction->access;
    access->offset = value_binary(values, OP_DIVIDE, access->offset, value_int(values, factor));
    if (instruction->kind == DO_STORE)
      instruction->value = value_cast(values, type, instruction->value);
    else
      convert_load(module, instruction, type);
  }
}

bool narrow_arrays(Module *module, Routine *routine) {
  Usages usages = find_usages(module->arena, &routine->body);
  bool changed = false;
  FOR_EACH(usage, usages.all) {
    Range range;
    if (!find_range(usage, &range))
      continue;
    usage->array->range = range;
    Scalar type = range_narrowest_type(range);
    if (scalar_info[type].bytes < scalar_info[usage->array->scalar].bytes)
      retype(module, usage, type);
    changed = true;
  }
  return changed;
}

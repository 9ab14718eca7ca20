// What a stage's CPU function and its OpenCL kernel have in common.
#include "codegen/emit/emit.h"

const char *stage_name(Arena *arena, const Segment *segment, int stage) {
  return arena_format(arena, "segment%d_stage%d", segment->id, stage);
}

const char *kernel_array_base(Emitter *emitter, const Array *array, bool writes) {
  (void)writes;
  int number = segment_array_number(emitter->segment, array);
  return number >= 0 ? text(emitter, "array%d", number)
                     : identifier(emitter, array->name, array->id);
}

Emitter stage_emitter(Module *module, Writer *out, Dialect dialect, const Segment *segment,
                      int stage) {
  Emitter emitter =
      emitter_create(module, out, dialect, &(Block){segment->stages.items + stage, 1, 1});
  emitter.segment = segment;
  emitter.stage = segment->stages.items[stage];
  emitter.array_base = kernel_array_base;
  return emitter;
}

void take_scalars(Emitter *emitter, Instruction *stage) {
  ValueList used = loop_inputs(emitter->arena, &(Block){&stage, 1, 1});
  FOR_EACH(scalar, emitter->segment->scalars) {
    if (!list_has_value(&used, scalar))
      continue;
    const char *type = c_type(scalar->type);
    const char *source = text(emitter, "scalars[%d].%s", scalar_at, scalar_member(scalar->type));
    if (emitter->dialect == OPENCL_KERNEL)
      source = text(emitter,
                    is_float(scalar->type) ? "hs_bits_%s(scalars.at[%d])" : "(%s)scalars.at[%d]",
                    type, scalar_at);
    const char *name = text(emitter, "scalar%d", scalar_at);
    LINE(emitter, "const %s %s = %s;", type, give_name(emitter, scalar, FORM_SCALAR, name), source);
  }
}

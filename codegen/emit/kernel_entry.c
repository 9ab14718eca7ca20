#include "codegen/emit/kernel_entry.h"

#include "codegen/emit/emit.h"
#include "codegen/emit/kernel_body.h"
#include "codegen/emit/kernel_guards.h"

// Returns false, and writes nothing, where only the data can tell whether a check holds.
static bool emit_safety_test(Module *module, Writer *out, const Segment *segment, int number) {
  Writer function = {.arena = module->arena};
  Emitter emitter = stage_emitter(module, &function, CPU_KERNEL, segment, number);
  write_blank_line(&function);
  LINE(&emitter, "static bool %s_is_safe(const hs_scalar *scalars, int32_t begin, int32_t end) {",
       stage_name(module->arena, segment, number));
  take_scalars(&emitter, segment->stages.items[number]);
  const Instruction *columns = column_forall(segment, emitter.stage);
  Guards *guards = find_guards(&emitter, columns, false);
  if (!guards_remove_all_checks(guards))
    return false;
  const char *width = columns ? scalar_of(&emitter, columns->value) : "1";
  LINE(&emitter, "if (%s <= 0) return false;", width);
  LINE(&emitter, "const int first_row = begin, last_row = end - 1;");
  LINE(&emitter, "const int first_column = 0, last_column = %s - 1;", width);
  LINE(&emitter, "return %s;", guards_condition(guards));
  LINE(&emitter, "}");
  write_text(out, writer_text(&function));
  return true;
}

const char *emit_kernel_shape(Module *module, const Segment *segment, int number) {
  Emitter emitter = stage_emitter(module, NULL, OPENCL_KERNEL, segment, number);
  return text(&emitter, ".kernel = \"%s\", .item_rows = %d, .row_items = %d",
              stage_name(module->arena, segment, number), rows_per_item(&emitter),
              items_per_row(&emitter));
}

const char *emit_kernel_entry(Module *module, Writer *out, const Segment *segment, int number) {
  const char *name = stage_name(module->arena, segment, number);
  const char *entry = emit_kernel_shape(module, segment, number);
  if (!contains_kind(&segment->stages.items[number]->body, DO_CHECK))
    return arena_format(module->arena, "%s, .never_faults = 1", entry);
  if (module->options.optimise && emit_safety_test(module, out, segment, number))
    return arena_format(module->arena, "%s, .is_safe = %s_is_safe", entry, name);
  return entry;
}

#include "codegen/emit/kernel_entry.h"

#include "codegen/emit/emit.h"

const char *emit_kernel_entry(Module *module, Writer *out, const Segment *segment, int number) {
  (void)out;
  return arena_format(module->arena, ".kernel = \"%s\"",
                      stage_name(module->arena, segment, number));
}

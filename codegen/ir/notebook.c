#include "codegen/ir/notebook.h"

#include "codegen/ir/build.h"

Notes *notes_of(Module *module, const char *filter) {
  const void *key = arena_copy(module->arena, &filter, sizeof filter);
  Notes **slot = (Notes **)text_slot(&module->notes, key, sizeof filter);
  if (!*slot)
    *slot = NEW(module->arena, Notes);
  return *slot;
}

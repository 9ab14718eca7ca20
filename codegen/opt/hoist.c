// Loads that are the same all along a row move ahead of the row's forall, and so does all that is
// computed from them. A C compiler cannot do this: for all it knows, each store changes them.
#include "codegen/analysis/stage.h"
#include "codegen/opt/tabulate.h"

// An index that went through an edge may rely on a check or a branch before it.
static bool is_same_along(Usages *usages, const Instruction *load, const Instruction *forall) {
  const Access *access = load->access;
  const Usage *usage = usage_of(usages, access->array);
  if (!only_loads(usage) || !is_constant(access->offset))
    return false;
  for (int i = 0; i < access->index_count; i++)
    if (access->indices[i]->depth >= forall->result->depth ||
        access->sizes[i]->depth >= forall->result->depth || access->indices[i]->kind == VALUE_EDGE)
      return false;
  return true;
}

static bool hoist_from(Module *module, Usages *usages, Instruction *outer) {
  Instruction *inner = inner_forall(outer);
  if (!inner)
    return false;
  bool changed = hoist_from(module, usages, inner);
  outer->body.count--;
  FOR_EACH(load, inner->body) {
    if (load->kind != DO_LOAD || !is_same_along(usages, load, inner))
      continue;
    Builder builder = {module, &outer->body, outer->result->depth, load->location, load->filter};
    Value *early = build_load(&builder, load->access, load->result->type);
    *load = (Instruction){.kind = DO_BIND, .result = load->result, .value = early};
    changed = true;
  }
  APPEND(module->arena, outer->body, inner);
  return changed;
}

static bool hoist_in(Module *module, const Block *block) {
  bool changed = false;
  FOR_EACH(instruction, *block) {
    if (instruction->kind == DO_FORALL) {
      Usages usages = outer_usages(module->arena, instruction);
      changed |= hoist_from(module, &usages, instruction);
    } else {
      changed |= hoist_in(module, &instruction->body);
      changed |= hoist_in(module, &instruction->otherwise);
    }
  }
  return changed;
}

bool hoist_loads(Module *module, Routine *routine) {
  return hoist_in(module, &routine->body);
}

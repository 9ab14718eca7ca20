// The order of the passes.
#include "codegen/codegen.h"

#include "codegen/emit/emit.h"
#include "codegen/ir/print.h"
#include "codegen/ir/verify.h"
#include "codegen/lower/lower.h"
#include "codegen/opt/passes.h"

// Far more than a routine needs to settle. It bounds the time that one which does not can take.
enum { MAX_REWRITES = 400 };

typedef struct Pass {
  const char *name;
  bool (*run)(Module *module, Routine *routine);
  bool is_required; // also under -O0
} Pass;

// Whenever a pass changes the routine, it is simplified and the list starts again.
static const Pass passes[] = {
    {"induction", find_induction, false}, {"demote", demote_foralls, true},
    {"copies", expand_copies, true},      {"promote", promote_arrays, false},
    {"inline", inline_stage, false},      {"narrow", narrow_arrays, false},
    {"planes", split_planes, false},
};

static bool is_sound(Diagnostics *diagnostics, const Routine *routine, const char *pass) {
  Violation violation = verify(routine);
  if (violation.rule) {
    report_error(diagnostics, violation.location, "internal error after the pass '%s': %s", pass,
                 violation.rule);
    report_hint(diagnostics, "this is a fault in hsc; `hsc run --interpret` can run the program");
  }
  return !violation.rule;
}

static const Pass *run_one_pass(Module *module, Routine *routine, bool is_optional_allowed) {
  for (size_t i = 0; i < sizeof passes / sizeof *passes; i++)
    if ((passes[i].is_required || is_optional_allowed) && passes[i].run(module, routine))
      return &passes[i];
  return NULL;
}

static bool settle(Module *module, Diagnostics *diagnostics, Routine *routine) {
  const Pass *pass = &(Pass){.name = "simplify"};
  for (int rewrites = 0; pass; rewrites++) {
    simplify(module, routine);
    prune(routine);
    if (!is_sound(diagnostics, routine, pass->name))
      return false;
    pass = run_one_pass(module, routine, module->options.optimise && rewrites < MAX_REWRITES);
  }
  return true;
}

Module *codegen_compile(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                        const CodegenOptions *options) {
  Module *module = NEW(arena, Module);
  *module = (Module){.arena = arena, .graph = graph, .options = *options, .values.arena = arena};
  if (!lower_module(module, diagnostics))
    return NULL;
  FOR_EACH(routine, module->routines) {
    if (!is_sound(diagnostics, routine, "lower"))
      return NULL;
    simplify(module, routine);
    prune(routine);
  }
  bound_state(module);
  FOR_EACH(routine, module->routines) {
    if (!settle(module, diagnostics, routine))
      return NULL;
    form_segments(module, routine);
    if (!is_sound(diagnostics, routine, "segment"))
      return NULL;
  }
  renumber_sites(module);
  share_segments(module);
  return module;
}

const char *codegen_ir(const Module *module) {
  return print_module(module);
}

// Emitting makes new values, but changes nothing that exists.
const char *codegen_opencl(const Module *module) {
  return emit_opencl((Module *)module);
}

const char *codegen_c(const Module *module) {
  return emit_program((Module *)module);
}

// The order of the passes.
#include "codegen/codegen.h"

#include "codegen/emit/emit.h"
#include "codegen/ir/print.h"
#include "codegen/ir/verify.h"
#include "codegen/lower/lower.h"
#include "codegen/opt/interchange.h"
#include "codegen/opt/passes.h"
#include "codegen/opt/searches.h"
#include "codegen/opt/tabulate.h"
#include "codegen/outline/notes.h"
#include "codegen/outline/outline.h"
#include "rt/program.h"

// Far more than a routine needs to settle. It bounds the time that one which does not can take.
enum { MAX_REWRITES = 400 };

// Loops in two-dimensional stages are unrolled only once the passes have seen them whole.
typedef enum Turn { ALWAYS, IF_OPTIMISING, BEFORE_UNROLLING, AFTER_UNROLLING } Turn;

typedef struct Pass {
  const char *name;
  bool (*run)(Module *module, Routine *routine);
  Turn turn;
} Pass;

static bool start_unrolling(Module *module, Routine *routine) {
  (void)module;
  routine->is_unrolled = true;
  return contains_kind(&routine->body, DO_FORALL);
}

// Whenever a pass changes the routine, it is simplified and the list starts again.
static const Pass passes[] = {
    {"induction", find_induction, IF_OPTIMISING},
    {"demote", demote_foralls, ALWAYS},
    {"copies", expand_copies, ALWAYS},
    {"promote", promote_arrays, IF_OPTIMISING},
    {"notes", take_notes, ALWAYS},
    {"inline", inline_stage, IF_OPTIMISING},
    {"interchange", interchange_loops, IF_OPTIMISING},
    {"sums", bound_sums, IF_OPTIMISING},
    {"narrow", narrow_arrays, IF_OPTIMISING},
    {"windows", split_windows, BEFORE_UNROLLING},
    {"searches", hoist_searches, BEFORE_UNROLLING},
    {"unroll", start_unrolling, BEFORE_UNROLLING},
    {"neighbours", share_with_neighbours, AFTER_UNROLLING},
    {"planes", split_planes, AFTER_UNROLLING},
    {"deinterleave", copy_to_planes, AFTER_UNROLLING},
    {"tabulate", tabulate, AFTER_UNROLLING},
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
  Turn past = routine->is_unrolled ? BEFORE_UNROLLING : AFTER_UNROLLING;
  for (size_t i = 0; i < sizeof passes / sizeof *passes; i++) {
    bool is_due = passes[i].turn == ALWAYS || (is_optional_allowed && passes[i].turn != past);
    if (is_due && passes[i].run(module, routine))
      return &passes[i];
  }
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

static bool has_kernels(Module *module, const Node *node) {
  bool has_any = false;
  FOR_EACH(segment, module->segments) {
    Block all = flatten(module->arena, &segment->stages);
    bool is_part = false;
    FOR_EACH(instruction, all)
      is_part |= instruction->filter == node->label;
    has_any |= is_part && !(segment_needs(module, segment) & HS_NEEDS_HOST);
  }
  FOR_EACH(child, node->children)
    has_any = has_any || has_kernels(module, child);
  return has_any;
}

static void check_pins(Module *module, Diagnostics *diagnostics, const Node *node) {
  if (node->added_by && check_add_device(node->added_by) == DEVICE_GPU &&
      !has_kernels(module, node))
    report_warning(diagnostics, node->added_by->location,
                   "'%s' has no work that a GPU can do, so it stays on the CPU",
                   node->stream->name);
  FOR_EACH(child, node->children)
    check_pins(module, diagnostics, child);
}

Module *codegen_compile(Arena *arena, Diagnostics *diagnostics, const Graph *graph,
                        const CodegenOptions *options) {
  Module *module = NEW(arena, Module);
  *module = (Module){.arena = arena, .graph = graph, .options = *options, .values.arena = arena};
  module->notes.arena = arena;
  module->values.has_loose_floats = options->fast_math;
  if (!lower_module(module, diagnostics))
    return NULL;
  FOR_EACH(routine, module->routines) {
    if (!is_sound(diagnostics, routine, "lower"))
      return NULL;
    simplify(module, routine);
    prune(routine);
  }
  bound_state(module);
  if (options->optimise)
    specialise_to_defaults(module);
  FOR_EACH(routine, module->routines) {
    if (!settle(module, diagnostics, routine))
      return NULL;
  }
  FOR_EACH(routine, module->routines) {
    form_segments(module, routine);
    if (!is_sound(diagnostics, routine, "segment"))
      return NULL;
  }
  check_pins(module, diagnostics, graph->top);
  renumber_sites(module);
  share_segments(module);
  find_seats(module);
  return module;
}

const char *codegen_ir(const Module *module) {
  return print_module(module);
}

// Emitting makes new values, but changes nothing that exists.
const char *codegen_opencl(const Module *module) {
  return emit_opencl((Module *)module);
}

const char *codegen_c(const Module *module, Extent extent) {
  ((Module *)module)->extent = extent;
  return emit_program((Module *)module, emit_outline);
}

const char *codegen_attachment(const Module *module, size_t *bytes) {
  *bytes = module->attachment.length;
  return writer_text(&module->attachment);
}

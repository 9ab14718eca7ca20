#include "cli/compile.h"

#include "cli/alternatives.h"
#include "cli/defaults.h"
#include "cli/entry.h"
#include "cli/interface.h"
#include "cli/interpret.h"
#include "cli/launch.h"
#include "cli/library.h"
#include "cli/mpi.h"
#include "cli/sketch.h"
#include "rt/app/report.h"
#include "rt/main/app.h"

#include <string.h>

typedef struct Compilation {
  Arena *arena;
  const Request *request;
  Diagnostics *diagnostics;
  Toolchain toolchain;
  char **arguments; // of the program that hsc becomes
  Origins origins;
  hs_overlap overlap; // under --mpi
  hs_error error;
} Compilation;

static bool emit(const Request *request, const char *text, hs_error *error) {
  const char *path = request->output && strcmp(request->output, "-") != 0 ? request->output : NULL;
  return files_write(path, (Bytes){text, text ? strlen(text) : 0}, false, error);
}

// Does what is asked with a compiled program. The code that is shown is its first alternative's,
// for any options.
static bool deliver(Compilation *compilation, Alternatives alternatives) {
  const Module *module = alternatives.items->module;
  Arena *arena = compilation->arena;
  const Request *request = compilation->request;
  hs_error *error = &compilation->error;
  if (request->goal == GOAL_CHECK)
    return true;
  if (request->goal == GOAL_EMIT_IR)
    return emit(request, codegen_ir(module), error);
  if (request->goal == GOAL_EMIT_OPENCL)
    return emit(request, codegen_opencl(module), error);
  if (request->goal == GOAL_EMIT_C) {
    const hs_interface *interface = interface_describe(arena, alternatives.items->graph);
    return emit(request, entry_append(arena, codegen_c(module, WHOLE_PROGRAM), interface), error);
  }
  if (request->goal == GOAL_LIBRARY)
    return library_build(arena, request, &compilation->toolchain, alternatives, error);
  Words code = alternatives_code(arena, request, alternatives, &compilation->toolchain.attachment);
  if (goal_is_run(request->goal)) {
    // A program with warnings goes through the front end each time, so that they are shown. So
    // does a sketch whose alternative is chosen by history.
    bool is_settled = !diagnostics_has_spoken(compilation->diagnostics) &&
                      (request->goal == GOAL_RUN || alternatives.count == 1);
    launch_program(arena, &compilation->toolchain, code, is_settled ? &compilation->origins : NULL,
                   compilation->arguments, error);
    return false;
  }
  if (request->is_for_mpi &&
      !mpi_attach(arena, &compilation->overlap, &compilation->toolchain, &code, error))
    return false;
  Bytes executable = {0};
  return toolchain_build(arena, &compilation->toolchain, code, &executable, error) &&
         files_write(request->output, executable, true, error);
}

static int interpret(Compilation *compilation, Checker *checker, const Graph *graph) {
  Arena *arena = compilation->arena;
  const Request *request = compilation->request;
  if (natives_are_given(&request->natives) &&
      !toolchain_load_natives(arena, &compilation->toolchain, &compilation->error))
    return hs_report_error(HSC_NAME, &compilation->error);
  hs_runner runner = interpret_runner(arena, compilation->diagnostics, checker, graph);
  return hs_app_main(interface_describe(arena, graph), &runner, request->program_argc,
                     request->program_argv);
}

static bool makes_program(Goal goal) {
  return goal != GOAL_CHECK && goal != GOAL_EMIT_IR && goal != GOAL_EMIT_OPENCL &&
         goal != GOAL_EMIT_C;
}

static int compile_graph(Compilation *compilation, Checker *checker, const Graph *graph) {
  Arena *arena = compilation->arena;
  const Request *request = compilation->request;
  Diagnostics *diagnostics = compilation->diagnostics;
  if (request->goal == GOAL_INTERPRET && !request->variant)
    return interpret(compilation, checker, graph);
  Alternatives alternatives =
      alternatives_find(arena, diagnostics, checker, request, &compilation->toolchain, graph);
  if (!alternatives.count)
    return HS_FAILED;
  if (!alternatives_keep_named(arena, request, &alternatives, &compilation->error))
    return hs_report_error(HSC_NAME, &compilation->error);
  if (request->goal == GOAL_INTERPRET)
    return interpret(compilation, checker, alternatives.items->graph);
  if (request->codegen.optimise && makes_program(request->goal))
    defaults_add_graphs(arena, checker, alternatives);
  if (request->is_for_mpi && !mpi_prepare(arena, diagnostics, alternatives, &compilation->overlap))
    return HS_FAILED;
  for (Alternative *at = alternatives.items; at < alternatives.items + alternatives.count; at++) {
    at->module = codegen_compile(arena, diagnostics, at->graph, &request->codegen);
    if (!at->module || diagnostics_error_count(diagnostics))
      return HS_FAILED;
  }
  defaults_compile(arena, &request->codegen, alternatives);
  return deliver(compilation, alternatives) ? HS_OK
                                            : hs_report_error(HSC_NAME, &compilation->error);
}

int compile_request(Arena *arena, const Request *request, const Chain *chain, const char *input) {
  Diagnostics *diagnostics = diagnostics_create(arena, stderr);
  Compilation compilation = {
      .arena = arena,
      .request = request,
      .diagnostics = diagnostics,
      .toolchain = toolchain_create(arena, request->home, &request->target, &request->natives),
      .arguments =
          request->goal == GOAL_EXPLAIN ? sketch_arguments(arena, request) : request->program_argv,
      .origins.request = request->identity};
  hs_hash_string(&compilation.origins.request, input ? input : "");
  if (goal_is_run(request->goal))
    launch_if_unchanged(arena, &compilation.toolchain, &compilation.origins.request,
                        compilation.arguments);

  SourcePaths sources = request->sources;
  sources.consulted = &compilation.origins.files;
  if (chain && !chain_declare(arena, diagnostics, chain, input, &sources))
    return HS_FAILED;
  Checker *checker = check_program(arena, diagnostics, &sources);
  const Stream *top = checker ? check_top(checker, request->graph.top) : NULL;
  if (top && !graph_check_definitions(arena, diagnostics, top, &request->graph))
    return HS_MISUSED;
  const Graph *graph = top ? graph_build(arena, diagnostics, checker, &request->graph) : NULL;
  if (!graph || diagnostics_error_count(diagnostics))
    return HS_FAILED;
  return compile_graph(&compilation, checker, graph);
}

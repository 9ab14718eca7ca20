// hsc: reads its command line, then takes the sources through each phase that the goal needs.
#include "cli/entry.h"
#include "cli/interface.h"
#include "cli/interpret.h"
#include "cli/launch.h"
#include "cli/request.h"
#include "rt/app/app.h"
#include "rt/app/report.h"
#include "rt/version.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

// The checker, the interpreter and the optimiser all recurse as deeply as a program nests.
enum { STACK_BYTES = 256 * 1024 * 1024 };

static const char NAME[] = "hsc";

static bool emit(const Request *request, const char *text, hs_error *error) {
  const char *path = request->output && strcmp(request->output, "-") != 0 ? request->output : NULL;
  return files_write(path, (Bytes){text, text ? strlen(text) : 0}, false, error);
}

// Does what is asked with a compiled program.
static bool deliver(Arena *arena, const Request *request, const char *home, const Graph *graph,
                    const Module *module, hs_error *error) {
  if (request->goal == GOAL_CHECK)
    return true;
  if (request->goal == GOAL_EMIT_IR)
    return emit(request, codegen_ir(module), error);
  if (request->goal == GOAL_EMIT_OPENCL)
    return emit(request, codegen_opencl(module), error);
  const char *code = entry_append(arena, codegen_c(module), interface_describe(arena, graph));
  if (request->goal == GOAL_EMIT_C)
    return emit(request, code, error);
  Toolchain toolchain = toolchain_create(arena, home, &request->target, &request->natives);
  if (request->goal == GOAL_RUN) {
    launch_program(arena, &toolchain, code, request->program_argv, error);
    return false;
  }
  Bytes executable = {0};
  return toolchain_build(arena, &toolchain, code, &executable, error) &&
         files_write(request->output, executable, true, error);
}

static int compile(Arena *arena, Request *request) {
  hs_error error = {0};
  const char *home = files_find_home(arena, &error);
  if (!home)
    return hs_report_error(NAME, &error);
  request->sources.library = arena_format(arena, "%s/stdlib", home);
  Diagnostics *diagnostics = diagnostics_create(arena, stderr);
  Checker *checker = check_program(arena, diagnostics, &request->sources);
  const Stream *top = checker ? check_top(checker, request->graph.top) : NULL;
  if (top && !graph_check_definitions(arena, diagnostics, top, &request->graph))
    return HS_MISUSED;
  const Graph *graph = top ? graph_build(arena, diagnostics, checker, &request->graph) : NULL;
  if (!graph || diagnostics_error_count(diagnostics))
    return HS_FAILED;
  if (request->goal == GOAL_INTERPRET) {
    Toolchain toolchain = toolchain_create(arena, home, &request->target, &request->natives);
    if (natives_are_given(&request->natives) && !toolchain_load_natives(arena, &toolchain, &error))
      return hs_report_error(NAME, &error);
    hs_runner runner = interpret_runner(arena, diagnostics, checker, graph);
    return hs_app_main(interface_describe(arena, graph), &runner, request->program_argc,
                       request->program_argv);
  }
  const Module *module = codegen_compile(arena, diagnostics, graph, &request->codegen);
  if (!module || diagnostics_error_count(diagnostics))
    return HS_FAILED;
  return deliver(arena, request, home, graph, module, &error) ? HS_OK
                                                              : hs_report_error(NAME, &error);
}

static int perform(Arena *arena, int argc, char **argv) {
  Request request;
  hs_error error = {0};
  if (argc < 2) {
    request_print_help(stderr);
    return HS_MISUSED;
  }
  if (!request_parse(arena, argc, argv, &request, &error))
    return hs_report_error(NAME, &error);
  if (request.goal == GOAL_HELP)
    request_print_help(stdout);
  else if (request.goal == GOAL_VERSION)
    printf("%s %s\n", NAME, HS_VERSION);
  else
    return compile(arena, &request);
  return hs_flush_standard_output(&error) ? HS_OK : hs_report_error(NAME, &error);
}

typedef struct Invocation {
  int argc, status;
  char **argv;
  sigset_t mask; // the signals that were blocked when hsc started
} Invocation;

static void *invoke(void *argument) {
  Invocation *invocation = argument;
  pthread_sigmask(SIG_SETMASK, &invocation->mask, NULL);
  Arena *arena = arena_create();
  invocation->status = perform(arena, invocation->argc, invocation->argv);
  arena_destroy(arena);
  return NULL;
}

// The work is done on a thread, for its stack. That thread alone receives signals.
int main(int argc, char **argv) {
  Invocation invocation = {.argc = argc, .argv = argv};
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &invocation.mask);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, invoke, &invocation) == 0)
    pthread_join(thread, NULL);
  else
    invoke(&invocation); // address space is limited; most programs need little
  pthread_attr_destroy(&attributes);
  return invocation.status;
}

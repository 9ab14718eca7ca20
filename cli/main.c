// hsc: reads its command line, and hands it to the command that it names.
#include "cli/compile.h"
#include "cli/list.h"
#include "cli/one_line.h"
#include "cli/tuner.h"
#include "rt/app/report.h"
#include "rt/version.h"

#include <pthread.h>
#include <signal.h>

// The checker, the interpreter and the optimiser all recurse as deeply as a program nests.
enum { STACK_BYTES = 256 * 1024 * 1024 };

static int work(Arena *arena, Request *request) {
  hs_error error = {0};
  request->home = files_find_home(arena, &error);
  if (!request->home)
    return hs_report_error(HSC_NAME, &error);
  request->sources.library = arena_format(arena, "%s/stdlib", request->home);
  if (goal_is_list(request->goal))
    return list_perform(arena, request);
  return request->pipeline ? one_line_perform(arena, request)
                           : compile_request(arena, request, NULL, NULL);
}

static int perform(Arena *arena, int argc, char **argv) {
  Request request;
  hs_error error = {0};
  if (argc < 2) {
    request_print_help(stderr);
    return HS_MISUSED;
  }
  if (tuner_has_command(argv[1])) {
    tuner_start(arena, argc, argv, &error);
    return hs_report_error(HSC_NAME, &error);
  }
  if (!request_parse(arena, argc, argv, &request, &error))
    return hs_report_error(HSC_NAME, &error);
  if (request.goal == GOAL_HELP)
    request_print_help(stdout);
  else if (request.goal == GOAL_VERSION)
    printf("%s %s\n", HSC_NAME, HS_VERSION);
  else
    return work(arena, &request);
  return hs_flush_standard_output(&error) ? HS_OK : hs_report_error(HSC_NAME, &error);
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

// A built program's entry point: the command line, over the engine.
#include "rt/app/chooser.h"
#include "rt/app/report.h"
#include "rt/engine/engine.h"
#include "rt/instructions.h"
#include "rt/main/app.h"

#include <unistd.h>

#include <malloc.h>

static void tune_allocator(void) {
#ifdef __GLIBC__
  // Kernels allocate and free their large arrays in each call, which must not cost page faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

// The work is done, and a driver that is still loading can be neither stopped nor unloaded.
static _Noreturn void leave_at_once(int status) {
  fflush(NULL);
  _exit(status);
}

int hs_main(const hs_program *program, int argc, char **argv) {
  tune_allocator();
  hs_runner runner;
  hs_error error = {0};
  if (!hs_check_instructions(program->interface->instructions, &error) ||
      !hs_engine_create(program, &runner, &error))
    return hs_report_error(program->interface->name, &error);
  int status = hs_app_main(program->interface, &runner, argc, argv);
  if (hs_engine_is_starting(&runner))
    leave_at_once(status);
  hs_engine_destroy(&runner);
  return status;
}

int hs_main_choosing(const hs_alternatives *alternatives, int argc, char **argv) {
  tune_allocator();
  const hs_interface *interface = alternatives->items->program->interface;
  hs_error error = {0};
  if (!hs_check_instructions(interface->instructions, &error))
    return hs_report_error(interface->name, &error);
  hs_chooser chooser;
  hs_runner runner = hs_chooser_create(&chooser, alternatives);
  int status = hs_app_main(interface, &runner, argc, argv);
  if (!hs_chooser_destroy(&chooser))
    leave_at_once(status);
  return status;
}

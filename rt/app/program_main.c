// A built program's entry point: the command line, over the engine.
#include "rt/app/app.h"
#include "rt/app/report.h"
#include "rt/engine/engine.h"

#include <unistd.h>

#include <malloc.h>

int hs_main(const hs_program *program, int argc, char **argv) {
#ifdef __GLIBC__
  // Kernels allocate and free their large arrays in each call, which must not cost page faults.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  hs_runner runner;
  hs_error error = {0};
  if (!hs_engine_create(program, &runner, &error))
    return hs_report_error(program->interface->name, &error);
  int status = hs_app_main(program->interface, &runner, argc, argv);
  if (hs_engine_is_starting(&runner)) {
    // The work is done, and a driver that is still loading can be neither stopped nor unloaded.
    fflush(NULL);
    _exit(status);
  }
  hs_engine_destroy(&runner);
  return status;
}

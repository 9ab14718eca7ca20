// hsc-tune: `hsc devices` and `hsc tune`. It is a program apart, so that hsc itself starts without
// loading libxml2, FANN and libsvm.
#include "rt/app/report.h"
#include "rt/version.h"
#include "tune/measure.h"
#include "tune/options.h"
#include "tune/platform.h"
#include "tune/program.h"
#include "tune/tune.h"

#include <signal.h>

static bool show_devices(const Options *options, hs_error *error) {
  hs_machine machine;
  hs_opencl_catalog catalog;
  if (!options->platform)
    measure_machine(&machine, &catalog);
  else if (!hs_machine_read(&machine, options->platform, error))
    return false;
  if (!options->platform)
    platform_save(&machine);
  platform_print(stdout, &machine);
  return true;
}

static bool perform(const Options *options, hs_error *error) {
  if (options->wants_help)
    options_print_help(stdout, options->command);
  else if (options->wants_version)
    printf("hsc %s\n", HS_VERSION);
  else if (options->command == COMMAND_DEVICES)
    return show_devices(options, error);
  else if (options->sources.count > 0)
    return tune_program(options, error);
  else
    return options->evaluates ? tune_evaluate(options, error) : tune_machine(options, error);
  return true;
}

int main(int argc, char **argv) {
  hs_opencl_prepare_environment();
  signal(SIGCHLD, SIG_DFL); // if our parent ignores it, there is no status to wait for
  Options options;
  hs_error error = {0};
  bool is_done = options_parse(argc, argv, &options, &error) && perform(&options, &error) &&
                 hs_flush_standard_output(&error);
  return is_done ? HS_OK : hs_report_error("hsc", &error);
}

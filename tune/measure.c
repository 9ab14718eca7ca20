#include "tune/measure.h"

#include "tune/status.h"
#include "tune/timing.h"

#include <errno.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OPENED, FAILED, ABSENT, WAS_LAST = 4 };

// A child process loads the drivers, opens one device, and ends, which also takes a GPU's driver a
// while. Returns its status, which is one of the above.
static int start_in_child(int index) {
  pid_t child = fork();
  if (child == 0) {
    static hs_opencl_catalog catalog;
    hs_opencl_discover(&catalog);
    if (index >= catalog.count)
      _exit(ABSENT | WAS_LAST);
    bool has_opened = measure_opencl_opens(&catalog.api, catalog.devices[index].id);
    _exit((has_opened ? OPENED : FAILED) | (index == catalog.count - 1 ? WAS_LAST : 0));
  }
  int status = -1;
  while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
    continue;
  return WIFEXITED(status) ? WEXITSTATUS(status) : FAILED | WAS_LAST;
}

// Sets `seconds` for each location, or leaves it 0. The very first start may read the drivers from
// a disk, so it is made twice.
static void measure_starts(double seconds[HS_MAX_DEVICES]) {
  int outcome = OPENED;
  for (int i = 0; i < HS_MAX_DEVICES - 1 && !(outcome & WAS_LAST); i++) {
    for (int tries = i == 0 ? 2 : 1; tries > 0; tries--) {
      double start = timing_now();
      outcome = start_in_child(i);
      double taken = timing_now() - start;
      if ((outcome & ~WAS_LAST) != OPENED)
        break;
      seconds[i + 1] = seconds[i + 1] > 0 ? fmin(seconds[i + 1], taken) : taken;
    }
  }
}

static void round_rates(hs_component *device) {
  double *values[] = {&device->integer_rate,       &device->float_rate,
                      &device->double_rate,        &device->slow_rate,
                      &device->gather_rate,        &device->atomic_rate,
                      &device->serial_rate,        &device->memory_rate,
                      &device->unit_memory_rate,   &device->launch_seconds,
                      &device->round_trip_seconds, &device->start_seconds,
                      &device->up.latency,         &device->up.bytes_per_second,
                      &device->down.latency,       &device->down.bytes_per_second,
                      &device->duplex_rate};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++)
    *values[i] = timing_round(*values[i]);
}

void measure_machine(hs_machine *machine, hs_opencl_catalog *catalog) {
  double starts[HS_MAX_DEVICES] = {0};
  status_show("Starting the OpenCL drivers");
  measure_starts(starts);
  hs_opencl_discover(catalog);
  hs_machine_guess(machine, catalog);
  machine->is_measured = true;
  for (int i = 0; i < machine->count; i++) {
    hs_component *device = &machine->devices[i];
    status_show("Measuring %s, %s", hs_device_name(i), device->model);
    hs_error error = {0};
    if (!(i == 0 ? measure_cpu(device, &error)
                 : measure_opencl(device, &catalog->api, &catalog->devices[i - 1], &error)))
      status_warn("%s could not be measured, so its rates are guesses: %s", hs_device_name(i),
                  error.message);
    if (starts[i] > 0)
      device->start_seconds = starts[i];
    round_rates(device);
  }
  status_clear();
}

// The engine runs a compiled program's jobs on the CPU and on OpenCL devices.
#ifndef RT_ENGINE_ENGINE_H
#define RT_ENGINE_ENGINE_H

#include "rt/job.h"
#include "rt/program.h"

// Makes `runner` run `program`. No thread is started and no driver is loaded until a job needs it.
// Each job gets fresh program state; threads, devices and pooled memory are kept between jobs.
bool hs_engine_create(const hs_program *program, hs_runner *runner, hs_error *error);

// Whether a GPU's driver is still starting in the background. Destroying the engine would wait for
// it, and exit handlers might pull the driver's state away, so a process that is done should flush
// its files and call _exit.
bool hs_engine_is_starting(const hs_runner *runner);

// Stops the engine's threads and frees its memory. No job may be running.
void hs_engine_destroy(hs_runner *runner);

#endif

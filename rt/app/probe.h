// `--hs-probe`: how `hsc tune` times a built program, whose devices stay open meanwhile. Each line
// of standard input gets one line in answer.
//
//   SIZE SPLIT SECONDS   Streams made-up items of that size for about so long. SPLIT is as for
//                        --split. Gives `seconds=S` for an item, and `NAME=VALUE` for each count.
//                        With a value of --devices for SPLIT, the planner chooses, and the first
//                        100 batches are not timed.
//
// A request that fails gives `error=MESSAGE`.
#ifndef RT_APP_PROBE_H
#define RT_APP_PROBE_H

#include "rt/app/command.h"

void hs_probe_serve(const hs_command_line *command, const hs_runner *runner);

#endif

// `--hs-tune SECONDS`, which `hsc tune pipeline.hs` gives a built program. It checks and times the
// program's variants on made-up items of --size, then places the fastest one's segments.
#ifndef RT_APP_TUNING_H
#define RT_APP_TUNING_H

#include "rt/app/command.h"

// Reports on standard output. Fails if a variant changes the output.
bool hs_tune(const hs_command_line *command, const hs_runner *runner, hs_error *error);

#endif

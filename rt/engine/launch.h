// The working memory of hs_launch, which splits a launch into shares and issues their commands.
#ifndef RT_ENGINE_LAUNCH_H
#define RT_ENGINE_LAUNCH_H

#include "rt/program.h"

// Releases it, along with the devices' internal arrays.
void hs_launcher_destroy(hs_context *context);

#endif

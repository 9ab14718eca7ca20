// Makes the machine's model from a profile.
#ifndef TUNE_TRAIN_H
#define TUNE_TRAIN_H

#include "tune/profile.h"

#include <stdio.h>

// Trains each learner, stores the best by validation in the cache as the model of the profile's
// machine, and says on `report` how each did. It takes a few seconds at most. It fails if the
// profile has too little to learn from, or the cache cannot be written.
bool train_and_install(const Profile *profile, FILE *report, hs_error *error);

#endif

// What a sweep measured: programs, at several sizes, under several splits. It may be partial.
#ifndef TUNE_PROFILE_H
#define TUNE_PROFILE_H

#include "rt/plan/counts.h"
#include "rt/plan/machine.h"

enum { PROFILE_VERSION = 1, PROFILE_MOST_SPLITS = 192, SPLIT_TEXT_SIZE = 10 * HS_MAX_DEVICES };

// Whole percentages by location, which sum to 100.
typedef struct Split {
  unsigned char percent[HS_MAX_DEVICES];
} Split;

// One program at one size.
typedef struct Case {
  char program[128], size[32];
  hs_counts counts;
  double seconds[PROFILE_MOST_SPLITS]; // for an item, by the profile's splits; 0 if not measured
} Case;

// It starts zeroed, but for the machine.
typedef struct Profile {
  hs_machine machine;
  int split_count, case_count;
  Split splits[PROFILE_MOST_SPLITS];
  Case *cases;
} Profile;

// The error names the file and what is wrong with it, and leaves nothing to free.
bool profile_read(Profile *profile, const char *path, hs_error *error);
// Replaces the file in one step. Numbers keep six digits.
bool profile_write(const Profile *profile, const char *path, hs_error *error);
void profile_free(Profile *profile);

// Adds or replaces a measurement, and the case's counts. False if a name is too long, there are
// too many splits, or the numbers could not be read back.
bool profile_record(Profile *profile, const char *program, const char *size,
                    const hs_counts *counts, const Split *split, double seconds);
// NULL if there is none. It lasts until the next record.
const Case *profile_case(const Profile *profile, const char *program, const char *size);
// 0 if it was not measured.
double profile_seconds(const Profile *profile, const char *program, const char *size,
                       const Split *split);
// The devices swept: a bit for each that has a share in some split.
unsigned profile_devices(const Profile *profile);

// As a value of --split, such as "cpu=30,cl0=70".
void split_text(const Split *split, char text[SPLIT_TEXT_SIZE]);
// Sets the count that HS_COUNTS calls `name`. False if there is none.
bool counts_set(hs_counts *counts, const char *name, double value);

#endif

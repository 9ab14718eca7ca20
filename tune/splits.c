#include "tune/splits.h"

// Shares out `left` among `devices` in every way. False if there are too many.
static bool share_out(Splits *splits, Split split, unsigned devices, int left) {
  int location = __builtin_ctz(devices);
  unsigned others = devices & (devices - 1);
  if (!others) {
    if (splits->count == PROFILE_MOST_SPLITS)
      return false;
    split.percent[location] = left;
    splits->all[splits->count++] = split;
    return true;
  }
  for (int share = left; share >= 0; share -= splits->step) {
    split.percent[location] = share;
    if (!share_out(splits, split, others, left - share))
      return false;
  }
  return true;
}

void splits_list(Splits *splits, unsigned devices) {
  static const int STEPS[] = {10, 20, 25, 50, 100};
  for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
    splits->count = 0;
    splits->step = STEPS[i];
    if (share_out(splits, (Split){0}, devices, 100))
      return;
  }
}

Split split_evenly(unsigned devices) {
  Split split = {0};
  for (int left = 100; devices; devices &= devices - 1) {
    int share = left / __builtin_popcount(devices);
    split.percent[__builtin_ctz(devices)] = share;
    left -= share;
  }
  return split;
}

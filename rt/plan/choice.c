#include "rt/plan/choice.h"

#include <math.h>

// Ratios of sizes. A time from within the first is trusted, and one from beyond the second is not.
static const double NEAR = 2, FAR = 32;

// One run may have been disturbed, so it counts for no more than the sizes around it suggest.
static hs_recollection estimate(const hs_history *history, uint64_t subject, double size) {
  const double step = 3;
  hs_recollection known = hs_history_recall(history, subject, size);
  if (known.runs == 1 && !known.is_only_size) {
    double smaller = hs_history_recall(history, subject, size / step).seconds;
    double larger = hs_history_recall(history, subject, size * step).seconds;
    known.seconds = fmin(known.seconds, fmin(larger, sqrt(smaller * larger)));
  }
  return known;
}

// Whether an estimate that came from another size leaves room for it to beat `best`.
static bool is_in_doubt(hs_recollection known, double best) {
  double leeway = pow(known.distance / NEAR, known.is_only_size ? 0.5 : 0.2);
  return known.distance > FAR || (known.distance > NEAR && known.seconds < best * leeway);
}

// A number from 0 to 1 that looks random, and moves on with every run that is recorded.
static double draw(uint64_t subject, uint64_t runs) {
  hs_hash hash = {subject, runs};
  hs_hash_bytes(&hash, &runs, sizeof runs);
  return ldexp((double)(hash.low >> 11), -53);
}

// A retry costs `regret` runs' worth of time, so the wait for one grows with that. A time that
// nothing else bears out is checked soon. Later retries each cost at most 1 part in 400 of all
// runs.
static bool is_due(hs_recollection known, hs_recollection best, double chance) {
  double regret = known.seconds / best.seconds - 1;
  if (known.latest_seconds < best.seconds && known.distance <= NEAR)
    return true;
  // An input's shape matters too, so where a size recurs, times from other sizes are not enough.
  const double same_size = 1.001, other_size = 1.2, hopeless = 2;
  bool is_borrowed = best.distance < same_size && known.distance > other_size;
  if (is_borrowed && regret < hopeless)
    return true;
  if (!is_borrowed && known.runs == 1)
    return best.runs >= (known.is_only_size ? 1 + 2 * regret : 2 + 60 * regret);
  if (!is_borrowed && known.runs == 2 && best.runs >= 4 + 250 * regret)
    return true;
  return chance * (20 + 400 * regret) < 1;
}

hs_choice hs_choose(const hs_history *history, const uint64_t *subjects, int count, double size) {
  hs_choice fastest = {0, HS_IS_FASTEST};
  hs_recollection best = {.seconds = INFINITY};
  uint64_t runs = 0;
  for (int i = 0; i < count; i++) {
    hs_recollection known = estimate(history, subjects[i], size);
    if (!known.runs)
      return (hs_choice){i, HS_IS_UNTIMED};
    runs += (uint64_t)known.runs;
    if (known.seconds < best.seconds) {
      best = known;
      fastest.index = i;
    }
  }
  if (best.distance > NEAR)
    return (hs_choice){fastest.index, best.distance > FAR ? HS_IS_UNTIMED : HS_IS_FASTEST};
  for (int i = 0; i < count; i++) {
    hs_recollection known = estimate(history, subjects[i], size);
    if (i != fastest.index && is_in_doubt(known, best.seconds))
      return (hs_choice){i, HS_IS_UNTIMED};
    if (i != fastest.index && is_due(known, best, draw(subjects[i], runs)))
      return (hs_choice){i, HS_IS_RETRIED};
  }
  return fastest;
}

// By the trapezium rule, over sizes that grow by one ratio. NaN where too little is known.
static double mean_seconds(const hs_history *history, uint64_t subject, double least, double most) {
  enum { STEPS = 64 };
  double area = 0, size = least, seconds = 0;
  for (int step = 0; step <= STEPS; step++) {
    double next = least * pow(most / least, (double)step / STEPS);
    hs_recollection known = hs_history_recall(history, subject, next);
    if (known.distance > FAR)
      return NAN;
    area += (next - size) * (seconds + known.seconds) / 2;
    size = next;
    seconds = known.seconds;
  }
  return most > least ? area / (most - least) : seconds;
}

int hs_choose_for_range(const hs_history *history, const uint64_t *subjects, int count,
                        double least, double most) {
  int fastest = -1;
  double best = INFINITY;
  for (int i = 0; i < count; i++) {
    double seconds = mean_seconds(history, subjects[i], least, most);
    if (isnan(seconds))
      return -1;
    if (seconds < best) {
      best = seconds;
      fastest = i;
    }
  }
  return fastest;
}

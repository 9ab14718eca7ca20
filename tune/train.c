#include "tune/train.h"

#include "tune/contest.h"

bool train_and_install(const Profile *profile, FILE *report, hs_error *error) {
  Examples examples;
  if (!examples_gather(&examples, profile, CONTEST_LEAST_PROGRAMS, error))
    return false;
  Contest contest;
  hs_model *model = hold_contest(&examples, &contest);
  bool is_stored = hs_model_store(model, &profile->machine);
  fprintf(report, "Speed against the best split's, validated on %d cases of %d programs:\n",
          examples.count, examples.programs);
  for (int i = 0; i < LEARNER_COUNT; i++)
    fprintf(report, "  %-14s %5.1f%%%s\n", learner_name(i), 100 * contest.scores[i],
            is_stored && i == (int)contest.winner ? "  now this machine's model" : "");
  hs_model_destroy(model);
  examples_free(&examples);
  return is_stored ||
         hs_fail(error, HS_FAILED, "cannot store the model, since the cache cannot be written");
}

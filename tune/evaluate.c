// Each program in turn is left out. Fitting, selection, scaling, PCA and the contest see only the
// others.
#include "tune/evaluate.h"

#include "rt/app/suggest.h"
#include "rt/device/cores.h"
#include "tune/contest.h"
#include "tune/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { CPU = 0, MOST_STRATEGIES = 4 + 4 * LEARNER_COUNT, MOST_THREADS = 64 };

typedef enum Way { ALL_ON_CPU, ALL_ON_GPU, AT_RANDOM, BY_METHOD, BY_CONTEST } Way;

typedef struct Strategy {
  char name[48];
  Way way;
  Method method;
  bool hides_divergence;
} Strategy;

typedef struct Strategies {
  int count;
  Strategy at[MOST_STRATEGIES];
} Strategies;

// ---- The strategies ----

static void add_variations(Strategies *all, Learner learner) {
  for (int hides = 0; hides <= 1; hides++) {
    for (int has_pca = 1; has_pca >= !learner_uses_features(learner); has_pca--) {
      Strategy *strategy = &all->at[all->count++];
      *strategy =
          (Strategy){.way = BY_METHOD, .method = {learner, has_pca}, .hides_divergence = hides};
      snprintf(strategy->name, sizeof strategy->name, "%s%s%s", learner_name(learner),
               has_pca ? "" : "-no-pca", hides ? "-no-divergence" : "");
    }
  }
}

static bool find_strategies(const char *name, Strategies *found, hs_error *error) {
  Strategies all = {3,
                    {{.name = "cpu", .way = ALL_ON_CPU},
                     {.name = "gpu", .way = ALL_ON_GPU},
                     {.name = "random", .way = AT_RANDOM}}};
  for (int learner = 0; learner < LEARNER_COUNT; learner++)
    add_variations(&all, learner);
  all.at[all.count++] = (Strategy){.name = "default", .way = BY_CONTEST};
  hs_suggestion suggestion = {.typed = name, .length = name ? strlen(name) : 0};
  found->count = 0;
  for (int i = 0; i < all.count; i++) {
    if (!name || strcmp(name, all.at[i].name) == 0)
      found->at[found->count++] = all.at[i];
    else
      hs_suggestion_consider(&suggestion, all.at[i].name);
  }
  if (found->count > 0)
    return true;
  return hs_fail(error, HS_MISUSED, "there is no strategy '%s'%s", name,
                 suggestion.best ? hs_suggestion_text(&suggestion)
                                 : "; without --strategy, all are listed");
}

bool evaluate_check_strategy(const char *strategy, hs_error *error) {
  Strategies found;
  return find_strategies(strategy, &found, error);
}

// The first GPU that was swept, or else the first OpenCL device.
static int first_gpu(const Examples *examples) {
  const hs_machine *machine = &examples->profile->machine;
  int found = CPU;
  for (int i = CPU + 1; i < machine->count; i++)
    if ((examples->devices >> i & 1) &&
        (found == CPU || machine->devices[i].is_gpu > machine->devices[found].is_gpu))
      found = i;
  return found;
}

static double score_device(const Examples *examples, int device) {
  double shares[HS_MAX_DEVICES] = {0};
  shares[device] = 1;
  double sum = 0;
  for (int i = 0; i < examples->count; i++)
    sum += example_score(examples, &examples->at[i], shares);
  return sum;
}

// What a choice among the measured splits is expected to score.
static double score_random(const Examples *examples) {
  double sum = 0;
  for (int i = 0; i < examples->count; i++) {
    const double *seconds = examples->at[i].measured->seconds;
    double scores = 0;
    int splits = 0;
    for (int split = 0; split < examples->profile->split_count; split++) {
      scores += seconds[split] > 0 ? seconds[examples->at[i].best] / seconds[split] : 0;
      splits += seconds[split] > 0;
    }
    sum += scores / splits;
  }
  return sum;
}

// ---- Folds ----

typedef struct Outcome {
  double sums[MOST_STRATEGIES]; // of the scores of the program that was left out
  Contest contest;
} Outcome;

typedef struct Evaluation {
  Examples examples;
  Strategies strategies;
  Outcome *outcomes; // by program, so that the result does not depend on the threads
  atomic_int next_program;
} Evaluation;

static double score(const Strategy *strategy, Study *study, const Examples *kept,
                    const Examples *held, Contest *contest) {
  if (strategy->way == AT_RANDOM)
    return score_random(held);
  if (strategy->way == ALL_ON_CPU || strategy->way == ALL_ON_GPU)
    return score_device(held, strategy->way == ALL_ON_CPU ? CPU : first_gpu(held));
  hs_model *model = strategy->way == BY_CONTEST ? hold_contest(kept, contest)
                                                : study_learn(study, strategy->method);
  double sum = model_score(model, held);
  hs_model_destroy(model);
  return sum;
}

static void leave_out(const Evaluation *evaluation, int program, bool hides_divergence) {
  Examples kept;
  Examples held;
  examples_divide(&evaluation->examples, evaluation->examples.programs, program, &kept, &held);
  if (hides_divergence) {
    examples_hide_divergence(&kept);
    examples_hide_divergence(&held);
  }
  Outcome *outcome = &evaluation->outcomes[program];
  Study *study = study_begin(&kept);
  for (int i = 0; i < evaluation->strategies.count; i++)
    if (evaluation->strategies.at[i].hides_divergence == hides_divergence)
      outcome->sums[i] =
          score(&evaluation->strategies.at[i], study, &kept, &held, &outcome->contest);
  study_end(study);
  examples_free(&kept);
  examples_free(&held);
}

static void *take_folds(void *argument) {
  Evaluation *evaluation = argument;
  for (int program; (program = evaluation->next_program++) < evaluation->examples.programs;) {
    leave_out(evaluation, program, false);
    leave_out(evaluation, program, true);
  }
  return NULL;
}

static void run_folds(Evaluation *evaluation) {
  pthread_t threads[MOST_THREADS];
  int wanted = hs_core_count() < evaluation->examples.programs ? hs_core_count()
                                                               : evaluation->examples.programs;
  int started = 0;
  while (started < wanted - 1 && started < MOST_THREADS &&
         pthread_create(&threads[started], NULL, take_folds, evaluation) == 0)
    started++;
  take_folds(evaluation);
  while (started > 0)
    pthread_join(threads[--started], NULL);
}

// ---- The report ----

static void describe(const Examples *examples, FILE *notes) {
  const Profile *profile = examples->profile;
  int on_cpu = 0;
  int on_gpu = 0;
  int partial = 0;
  for (int i = 0; i < examples->count; i++) {
    const Example *example = &examples->at[i];
    on_cpu += profile->splits[example->best].percent[CPU] == 100;
    on_gpu += profile->splits[example->best].percent[CPU] == 0;
    bool is_whole = true;
    for (int split = 0; split < profile->split_count; split++)
      is_whole &= example->measured->seconds[split] > 0;
    partial += !is_whole;
  }
  fprintf(notes, "The profile has %d cases of %d programs, under %d splits.\n", examples->count,
          examples->programs, profile->split_count);
  if (partial > 0)
    fprintf(notes, "Some splits were not measured in %d of the cases.\n", partial);
  fprintf(notes, "The CPU is best in %d cases, the GPU in %d, and a mix in %d.\n", on_cpu, on_gpu,
          examples->count - on_cpu - on_gpu);
}

static void name_winners(const Evaluation *evaluation, FILE *notes) {
  const char *separator = "The default strategy chose";
  for (int learner = 0; learner < LEARNER_COUNT; learner++) {
    int wins = 0;
    for (int i = 0; i < evaluation->examples.programs; i++)
      wins += (int)evaluation->outcomes[i].contest.winner == learner;
    if (wins > 0) {
      fprintf(notes, "%s %s in %d", separator, learner_name(learner), wins);
      separator = ",";
    }
  }
  fprintf(notes, " of the %d folds.\n", evaluation->examples.programs);
}

bool evaluate_profile(const Profile *profile, const char *strategy, FILE *table, FILE *notes,
                      hs_error *error) {
  Evaluation evaluation = {0};
  const Examples *examples = &evaluation.examples;
  const Strategies *strategies = &evaluation.strategies;
  if (!find_strategies(strategy, &evaluation.strategies, error) ||
      !examples_gather(&evaluation.examples, profile, CONTEST_LEAST_PROGRAMS + 1, error))
    return false;
  describe(examples, notes);
  evaluation.outcomes = allocate(examples->programs, sizeof(Outcome));
  run_folds(&evaluation);
  if (strategies->at[strategies->count - 1].way == BY_CONTEST)
    name_winners(&evaluation, notes);
  for (int i = 0; i < strategies->count; i++) {
    double sum = 0;
    for (int program = 0; program < examples->programs; program++)
      sum += evaluation.outcomes[program].sums[i];
    fprintf(table, "%-*s %5.1f%%\n", strategy ? 0 : 35, strategies->at[i].name,
            100 * sum / examples->count);
  }
  free(evaluation.outcomes);
  examples_free(&evaluation.examples);
  return true;
}

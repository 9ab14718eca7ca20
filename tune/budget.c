#include "tune/budget.h"

#include <math.h>

// A shorter measurement is mostly noise, and a longer one is worth less than another pass.
static const double shortest = 0.003, longest = 0.04;
static const double part_in_reserve = 0.15;
static const double usual_passes = 2.5;

Budget budget_create(double now, double deadline, int splits) {
  return (Budget){
      .deadline = deadline, .reserve = part_in_reserve * (deadline - now), .splits = splits};
}

double budget_for_case(const Budget *budget, double now, int cases, int programs) {
  double starts = programs * budget->program_overheads / fmax(budget->programs, 1);
  double left = fmax(budget->deadline - now - starts, 0);
  return fmax(left - budget->reserve, left / 2) / fmax(cases, 1);
}

double budget_for_measurement(const Budget *budget, double allowed) {
  double spare = allowed - budget->case_overheads / fmax(budget->cases, 1);
  return fmin(fmax(spare / (usual_passes * budget->splits), shortest), longest);
}

bool budget_allows_pass(double allowed, double spent, int passes) {
  return passes < LEAST_PASSES || (passes < MOST_PASSES && spent + spent / passes <= allowed);
}

void budget_note_case(Budget *budget, double spent, double each) {
  budget->case_overheads += fmax(spent - LEAST_PASSES * budget->splits * each, 0);
  budget->cases++;
}

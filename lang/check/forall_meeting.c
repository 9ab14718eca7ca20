// Supposes that two accesses touch one element, and sees what follows. Each pair of subscripts
// gives an equation, in which the second iteration has a twin for each unknown that varies. An
// equation `m * q + r = 0` with `|r| < |m|` falls apart into `q = 0` and `r = 0`, until one is
// impossible or says that an unknown equals its twin.
#include "lang/check/forall_meeting.h"

enum { MAX_SPLITS = 8 };

typedef struct Meeting {
  Arena *arena;
  const SurveyedForall *forall;
  const Access *first, *second;
  LIST(Unknown *) agreed; // unknowns that must be equal in the two iterations
  const Fact *facts;      // of both iterations
  bool is_impossible;
} Meeting;

static bool varies(const Meeting *meeting, const Unknown *unknown) {
  FOR_EACH(agreed, meeting->agreed)
    if (agreed == unknown)
      return false;
  return unknown->level >= meeting->forall->level;
}

static const Polynomial *second_unknown(void *context, Unknown *unknown) {
  Meeting *meeting = context;
  return polynomial_unknown(meeting->arena, varies(meeting, unknown) ? unknown->twin : unknown);
}

static const Polynomial *in_second(Meeting *meeting, const Polynomial *value) {
  return polynomial_substitute(meeting->arena, value, second_unknown, meeting);
}

static const Polynomial *difference(Meeting *meeting, const Polynomial *first,
                                    const Polynomial *second) {
  return polynomial_add(meeting->arena, first, -1, in_second(meeting, second));
}

static bool is_positive(Meeting *meeting, const Polynomial *value) {
  return facts_prove(meeting->arena, meeting->facts, value, 1);
}

static bool is_zero(const Polynomial *value) {
  return value && value->count == 0;
}

static const Polynomial *remainder_of(Arena *arena, const Polynomial *value,
                                      const Polynomial *modulus, const Polynomial *quotient) {
  return polynomial_add(arena, value, -1, polynomial_multiply(arena, modulus, quotient));
}

// Whether a modulus of unknown sign cannot be 0: it is like 2 * c - 1, or it is a factor of a size
// of the array, which has an element.
static bool is_nonzero(Meeting *meeting, const Polynomial *modulus) {
  Arena *arena = meeting->arena;
  int64_t stride = polynomial_stride(modulus);
  if (stride && modulus->terms[modulus->count - 1].coefficient % stride)
    return true;
  FOR_EACH(step, meeting->first->place.steps)
    if (is_zero(
            remainder_of(arena, step.size, modulus, polynomial_divide(arena, step.size, modulus))))
      return true;
  return false;
}

static bool is_smaller(Meeting *meeting, const Polynomial *rest, const Polynomial *modulus) {
  Arena *arena = meeting->arena;
  for (int sign = 1; sign >= -1; sign -= 2) {
    const Polynomial *limit = polynomial_affine(arena, sign, modulus, 0);
    if (is_positive(meeting, polynomial_add(arena, limit, -1, rest)) &&
        is_positive(meeting, polynomial_add(arena, limit, 1, rest)))
      return true;
  }
  return is_zero(rest) && is_nonzero(meeting, modulus);
}

static void solve(Meeting *meeting, const Polynomial *zero, int splits);

static bool split_by(Meeting *meeting, const Polynomial *zero, const Polynomial *modulus,
                     int splits) {
  Arena *arena = meeting->arena;
  int64_t constant;
  if (!modulus || (polynomial_is_constant(modulus, &constant) && constant >= -1 && constant <= 1))
    return false;
  static const int roundings[] = {0, -1, 1};
  for (int at = 0; at < 3; at++) {
    const Polynomial *quotient =
        polynomial_affine(arena, 1, polynomial_divide(arena, zero, modulus), roundings[at]);
    const Polynomial *rest = remainder_of(arena, zero, modulus, quotient);
    if (is_smaller(meeting, rest, modulus)) {
      solve(meeting, quotient, splits + 1);
      solve(meeting, rest, splits + 1);
      return true;
    }
  }
  return false;
}

// The unknown of an equation `unknown - twin = 0`, or NULL.
static Unknown *equated_unknown(const Polynomial *zero) {
  if (zero->count != 2)
    return NULL;
  const Term *twin = &zero->terms[0], *own = &zero->terms[1];
  bool is_pair = twin->degree == 1 && own->degree == 1 && own->factors[0]->twin == twin->factors[0];
  return is_pair && twin->coefficient == -own->coefficient ? own->factors[0] : NULL;
}

// An unknown that can have only one value, such as the counter of a loop that runs once, or NULL.
static Unknown *fixed_unknown(Meeting *meeting, const Polynomial *zero) {
  Arena *arena = meeting->arena;
  for (int at = 0; at < zero->count && zero->terms[at].degree; at++) {
    Unknown *unknown = zero->terms[at].factors[0];
    if (!unknown->twin || !varies(meeting, unknown))
      continue;
    const Polynomial *own = polynomial_unknown(arena, unknown);
    const Polynomial *apart = difference(meeting, own, own);
    if (facts_prove(arena, meeting->facts, apart, 0) &&
        facts_prove(arena, meeting->facts, polynomial_affine(arena, -1, apart, 0), 0))
      return unknown;
  }
  return NULL;
}

static void solve(Meeting *meeting, const Polynomial *zero, int splits) {
  Arena *arena = meeting->arena;
  if (!zero || is_zero(zero) || meeting->is_impossible || splits > MAX_SPLITS)
    return;
  Unknown *equated = equated_unknown(zero);
  if (!equated)
    equated = fixed_unknown(meeting, zero);
  if (equated) {
    if (varies(meeting, equated))
      APPEND(arena, meeting->agreed, equated);
    return;
  }
  if (is_positive(meeting, zero) || is_positive(meeting, polynomial_affine(arena, -1, zero, 0))) {
    meeting->is_impossible = true;
    return;
  }
  for (int at = 0; at < zero->count && zero->terms[at].degree; at++) {
    Unknown *unknown = zero->terms[at].factors[0];
    if (varies(meeting, unknown) &&
        split_by(meeting, zero, polynomial_coefficient(arena, zero, unknown), splits))
      return;
  }
  split_by(meeting, zero, polynomial_constant(arena, polynomial_stride(zero)), splits);
}

static bool is_result_of(const Unknown *unknown, Operator op) {
  return unknown->origin && unknown->origin->kind == EXPR_OPERATOR &&
         unknown->origin->operation.op == op;
}

// Iterations that agree in `i / w` and in `i % w` agree in `i`.
static void solve_divisions(Meeting *meeting) {
  FOR_EACH(quotient, meeting->agreed) {
    FOR_EACH(rest, meeting->agreed) {
      if (!is_result_of(quotient, OP_DIVIDE) || !is_result_of(rest, OP_REMAINDER))
        continue;
      const Polynomial *dividend = rest->operands.items[0], *divisor = rest->operands.items[1];
      if (polynomial_equal(quotient->operands.items[0], dividend) &&
          polynomial_equal(quotient->operands.items[1], divisor) &&
          is_zero(difference(meeting, divisor, divisor)))
        solve(meeting, difference(meeting, dividend, dividend), 0);
    }
  }
}

static void solve_subscripts(Meeting *meeting) {
  Place first = meeting->first->place, second = meeting->second->place;
  meeting->facts = meeting->first->facts;
  for (const Fact *fact = meeting->second->facts; fact; fact = fact->next) {
    const Fact *more = fact_add(meeting->arena, meeting->facts, in_second(meeting, fact->value));
    // The accesses may lie on opposite sides of a condition that is the same in both iterations.
    if (more != meeting->facts && polynomial_level(fact->value) < meeting->forall->level)
      meeting->is_impossible |=
          is_positive(meeting, polynomial_affine(meeting->arena, -1, fact->value, 0));
    meeting->facts = more;
  }
  for (int at = 0; at < first.steps.count && at < second.steps.count; at++)
    solve(meeting, difference(meeting, first.steps.items[at].index, second.steps.items[at].index),
          0);
  solve_divisions(meeting);
}

unsigned all_indices(const SurveyedForall *forall) {
  return (1U << forall->indices.count) - 1;
}

static unsigned agreed_indices(const Meeting *meeting) {
  if (meeting->is_impossible)
    return all_indices(meeting->forall);
  unsigned mask = 0;
  for (int at = 0; at < meeting->forall->indices.count; at++)
    if (!varies(meeting, meeting->forall->indices.items[at]))
      mask |= 1U << at;
  return mask;
}

unsigned separating_indices(const SurveyedForall *forall, const Access *first,
                            const Access *second) {
  Meeting meeting = {.arena = arena_create(), .forall = forall, .first = first, .second = second};
  int known;
  do {
    known = meeting.agreed.count;
    solve_subscripts(&meeting);
  } while (meeting.agreed.count > known && agreed_indices(&meeting) != all_indices(forall));
  unsigned mask = agreed_indices(&meeting);
  arena_destroy(meeting.arena);
  return mask;
}

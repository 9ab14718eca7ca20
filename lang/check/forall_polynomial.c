#include "lang/check/forall_polynomial.h"

#include <stdlib.h>
#include <string.h>

// Steps of search for one inequality. Real subscripts need a few dozen.
enum { PROOF_STEPS = 400 };

// A polynomial in the making.
typedef struct Sum {
  Term terms[MAX_TERMS];
  int count;
  bool is_too_large;
} Sum;

static int compare_unknowns(const Unknown *left, const Unknown *right) {
  return left->level != right->level ? left->level - right->level : left->id - right->id;
}

static int compare_factors(const Term *left, const Term *right) {
  for (int at = 0; at < left->degree && at < right->degree; at++)
    if (left->factors[at] != right->factors[at])
      return compare_unknowns(left->factors[at], right->factors[at]);
  return left->degree - right->degree;
}

static void sum_add(Sum *sum, Term term) {
  int at = 0;
  while (at < sum->count && compare_factors(&sum->terms[at], &term) > 0)
    at++;
  if (at < sum->count && compare_factors(&sum->terms[at], &term) == 0) {
    term.coefficient += sum->terms[at].coefficient;
    sum->count--;
    memmove(&sum->terms[at], &sum->terms[at + 1], sizeof(Term) * (sum->count - at));
  }
  if (term.coefficient == 0)
    return;
  if (llabs(term.coefficient) > INT32_MAX || sum->count == MAX_TERMS) {
    sum->is_too_large = true;
    return;
  }
  memmove(&sum->terms[at + 1], &sum->terms[at], sizeof(Term) * (sum->count - at));
  sum->terms[at] = term;
  sum->count++;
}

static void sum_add_product(Sum *sum, const Term *scale, const Polynomial *value) {
  for (int at = 0; at < value->count; at++) {
    const Term *term = &value->terms[at];
    Term product = {.coefficient = scale->coefficient * term->coefficient,
                    .degree = scale->degree + term->degree};
    if (product.degree > MAX_DEGREE) {
      sum->is_too_large = true;
      return;
    }
    for (int left = 0, right = 0; left + right < product.degree;) {
      Unknown **factor = &product.factors[left + right];
      bool takes_left = right == term->degree ||
                        (left < scale->degree &&
                         compare_unknowns(scale->factors[left], term->factors[right]) > 0);
      *factor = takes_left ? scale->factors[left++] : term->factors[right++];
    }
    sum_add(sum, product);
  }
}

static const Polynomial *sum_finish(Arena *arena, const Sum *sum) {
  if (sum->is_too_large)
    return NULL;
  Polynomial *result = arena_allocate(arena, sizeof(Polynomial) + sizeof(Term) * sum->count);
  result->count = sum->count;
  memcpy(result->terms, sum->terms, sizeof(Term) * sum->count);
  return result;
}

static const Polynomial *from_term(Arena *arena, Term term) {
  Sum sum = {0};
  sum_add(&sum, term);
  return sum_finish(arena, &sum);
}

const Polynomial *polynomial_constant(Arena *arena, int64_t value) {
  return from_term(arena, (Term){.coefficient = value});
}

const Polynomial *polynomial_unknown(Arena *arena, Unknown *unknown) {
  return from_term(arena, (Term){.coefficient = 1, .degree = 1, .factors = {unknown}});
}

const Polynomial *polynomial_add(Arena *arena, const Polynomial *left, int64_t scale,
                                 const Polynomial *right) {
  if (!left || !right)
    return NULL;
  Sum sum = {0};
  sum_add_product(&sum, &(Term){.coefficient = 1}, left);
  sum_add_product(&sum, &(Term){.coefficient = scale}, right);
  return sum_finish(arena, &sum);
}

const Polynomial *polynomial_affine(Arena *arena, int64_t scale, const Polynomial *value,
                                    int64_t offset) {
  return polynomial_add(arena, polynomial_constant(arena, offset), scale, value);
}

const Polynomial *polynomial_multiply(Arena *arena, const Polynomial *left,
                                      const Polynomial *right) {
  if (!left || !right)
    return NULL;
  Sum sum = {0};
  for (int at = 0; at < left->count; at++)
    sum_add_product(&sum, &left->terms[at], right);
  return sum_finish(arena, &sum);
}

// The coefficient of the result is 0 where `divisor` does not go into `dividend`.
static Term divide_terms(const Term *dividend, const Term *divisor) {
  Term quotient = {0};
  int matched = 0;
  for (int at = 0; at < dividend->degree; at++) {
    if (matched < divisor->degree && dividend->factors[at] == divisor->factors[matched])
      matched++;
    else
      quotient.factors[quotient.degree++] = dividend->factors[at];
  }
  if (matched == divisor->degree)
    quotient.coefficient = dividend->coefficient / divisor->coefficient;
  return quotient;
}

const Polynomial *polynomial_divide(Arena *arena, const Polynomial *dividend,
                                    const Polynomial *divisor) {
  if (!dividend || !divisor || divisor->count == 0)
    return NULL;
  Sum rest = {0}, quotient = {0};
  sum_add_product(&rest, &(Term){.coefficient = 1}, dividend);
  // Each subtraction changes only the term at hand and later ones.
  for (int at = 0; at < rest.count && !rest.is_too_large;) {
    Term part = divide_terms(&rest.terms[at], &divisor->terms[0]);
    if (part.coefficient == 0) {
      at++;
      continue;
    }
    sum_add(&quotient, part);
    part.coefficient = -part.coefficient;
    sum_add_product(&rest, &part, divisor);
  }
  return rest.is_too_large ? NULL : sum_finish(arena, &quotient);
}

const Polynomial *polynomial_coefficient(Arena *arena, const Polynomial *value, Unknown *unknown) {
  return polynomial_divide(arena, value, polynomial_unknown(arena, unknown));
}

const Polynomial *polynomial_substitute(Arena *arena, const Polynomial *value,
                                        const Polynomial *(*replace)(void *, Unknown *),
                                        void *context) {
  if (!value)
    return NULL;
  const Polynomial *result = polynomial_constant(arena, 0);
  for (int at = 0; at < value->count; at++) {
    const Term *term = &value->terms[at];
    const Polynomial *product = polynomial_constant(arena, term->coefficient);
    for (int factor = 0; factor < term->degree; factor++)
      product = polynomial_multiply(arena, product, replace(context, term->factors[factor]));
    result = polynomial_add(arena, result, 1, product);
  }
  return result;
}

bool polynomial_equal(const Polynomial *left, const Polynomial *right) {
  if (!left || !right || left->count != right->count)
    return false;
  for (int at = 0; at < left->count; at++)
    if (left->terms[at].coefficient != right->terms[at].coefficient ||
        compare_factors(&left->terms[at], &right->terms[at]) != 0)
      return false;
  return true;
}

// The innermost and newest unknown, or NULL for a constant.
static Unknown *polynomial_leader(const Polynomial *value) {
  return value && value->count && value->terms[0].degree ? value->terms[0].factors[0] : NULL;
}

bool polynomial_is_constant(const Polynomial *value, int64_t *constant) {
  if (!value || polynomial_leader(value))
    return false;
  *constant = value->count ? value->terms[0].coefficient : 0;
  return true;
}

int polynomial_level(const Polynomial *value) {
  const Unknown *leader = polynomial_leader(value);
  return leader ? leader->level : 0;
}

int64_t polynomial_stride(const Polynomial *value) {
  int64_t stride = 0;
  for (int at = 0; value && at < value->count && value->terms[at].degree; at++) {
    for (int64_t other = llabs(value->terms[at].coefficient); other;) {
      int64_t rest = stride % other;
      stride = other;
      other = rest;
    }
  }
  return stride;
}

const Fact *fact_add(Arena *arena, const Fact *facts, const Polynomial *value) {
  int64_t stride = polynomial_stride(value);
  if (stride == 0)
    return facts;
  // Unknowns are whole numbers, so 7 - 2 * t >= 0 says as much as 3 - t >= 0.
  Sum sum = {0};
  for (int at = 0; at < value->count; at++) {
    Term term = value->terms[at];
    term.coefficient = term.coefficient / stride - (term.coefficient % stride < 0);
    sum_add(&sum, term);
  }
  value = sum_finish(arena, &sum);
  for (const Fact *known = facts; known; known = known->next)
    if (polynomial_equal(known->value, value))
      return facts;
  return arena_copy(arena, &(Fact){value, facts}, sizeof(Fact));
}

typedef struct Search {
  Arena *arena;
  const Fact *facts;
  int steps_left;
} Search;

static bool is_natural(Search *search, const Polynomial *value);

// Takes away the multiple of `fact` that rids `value` of the leader that the two share.
static bool follows_from(Search *search, const Polynomial *value, const Polynomial *fact) {
  Arena *arena = search->arena;
  Unknown *leader = polynomial_leader(value);
  int64_t slope;
  if (polynomial_leader(fact) != leader ||
      !polynomial_is_constant(polynomial_coefficient(arena, fact, leader), &slope))
    return false;
  const Polynomial *weight =
      polynomial_affine(arena, slope > 0 ? 1 : -1, polynomial_coefficient(arena, value, leader), 0);
  const Polynomial *scaled = polynomial_affine(arena, llabs(slope), value, llabs(slope) - 1);
  return is_natural(search, weight) &&
         is_natural(search,
                    polynomial_add(arena, scaled, -1, polynomial_multiply(arena, weight, fact)));
}

// Eliminates unknowns from the innermost outwards, as bounds are written in terms of outer ones.
static bool is_natural(Search *search, const Polynomial *value) {
  int64_t constant;
  if (polynomial_is_constant(value, &constant))
    return constant >= 0;
  Unknown *leader = polynomial_leader(value);
  if (!leader || search->steps_left-- <= 0)
    return false;
  for (const Fact *fact = search->facts; fact; fact = fact->next)
    if (polynomial_equal(fact->value, value) || follows_from(search, value, fact->value))
      return true;
  return leader->is_size && follows_from(search, value, polynomial_unknown(search->arena, leader));
}

bool facts_prove(Arena *arena, const Fact *facts, const Polynomial *value, int64_t bound) {
  Search search = {arena, facts, PROOF_STEPS};
  return is_natural(&search, polynomial_affine(arena, 1, value, -bound));
}

// The algebra of the forall proof: integer polynomials over unknowns, and inequalities among them.
// NULL stands for a polynomial too large to keep. Every function passes it on, and proves nothing
// about it.
#ifndef LANG_CHECK_FORALL_POLYNOMIAL_H
#define LANG_CHECK_FORALL_POLYNOMIAL_H

#include "lang/check/tree.h"

typedef struct Polynomial Polynomial;
typedef LIST(const Polynomial *) PolynomialList;

// A value that the program computes and the proof does not know.
typedef struct Unknown {
  int id;
  int level;               // it is the same in all iterations of foralls nested deeper than this
  bool is_size;            // and so not negative
  bool is_index;           // of a forall
  const Polynomial *last;  // it certainly takes each value from 0 to this; or NULL
  const Expr *origin;      // the pure operation that gives it, or NULL
  PolynomialList operands; // of that operation
  struct Unknown *twin;    // the same value in another iteration
} Unknown;

enum { MAX_DEGREE = 5, MAX_TERMS = 32 };

typedef struct Term {
  int64_t coefficient;
  int degree;
  Unknown *factors[MAX_DEGREE]; // innermost and newest first
} Term;

// Terms are in the lexicographic order of their factors, so a constant comes last. Zero has none.
struct Polynomial {
  int count;
  Term terms[];
};

// What is known at a point of the program: each `value` in the list is at least 0.
typedef struct Fact {
  const Polynomial *value;
  const struct Fact *next;
} Fact;

const Polynomial *polynomial_constant(Arena *arena, int64_t value);
const Polynomial *polynomial_unknown(Arena *arena, Unknown *unknown);

// left + scale * right
const Polynomial *polynomial_add(Arena *arena, const Polynomial *left, int64_t scale,
                                 const Polynomial *right);
// scale * value + offset
const Polynomial *polynomial_affine(Arena *arena, int64_t scale, const Polynomial *value,
                                    int64_t offset);
const Polynomial *polynomial_multiply(Arena *arena, const Polynomial *left,
                                      const Polynomial *right);
// The quotient of long division, which leaves out the terms that `divisor` does not go into.
const Polynomial *polynomial_divide(Arena *arena, const Polynomial *dividend,
                                    const Polynomial *divisor);
// The quotient by one unknown.
const Polynomial *polynomial_coefficient(Arena *arena, const Polynomial *value, Unknown *unknown);
// Puts `replace(context, unknown)` in the place of each unknown.
const Polynomial *polynomial_substitute(Arena *arena, const Polynomial *value,
                                        const Polynomial *(*replace)(void *, Unknown *),
                                        void *context);

bool polynomial_equal(const Polynomial *left, const Polynomial *right);
bool polynomial_is_constant(const Polynomial *value, int64_t *constant);
int polynomial_level(const Polynomial *value);
// The greatest common divisor of the coefficients, the constant term aside; 0 for a constant.
int64_t polynomial_stride(const Polynomial *value);

const Fact *fact_add(Arena *arena, const Fact *facts, const Polynomial *value);
// Whether the facts show that `value` is at least `bound`. False may mean that it is too hard.
bool facts_prove(Arena *arena, const Fact *facts, const Polynomial *value, int64_t bound);

#endif

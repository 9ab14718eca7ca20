// trunc, fmod, hypot and cbrt.

float trunc(float x) { return x < 0.0 ? ceil(x) : floor(x); }
double trunc_double(double x) { return x < 0.0 ? ceil(x) : floor(x); }

// The exact remainder of a / b, for a quotient small enough that rounding adds at most 1 to it.
float remainder_(float a, float b) {
  float rest = a - floor(a / b) * b;
  return a < b ? a : rest < 0.0 ? rest + b : rest;
}

double remainder_double_(double a, double b) {
  double rest = a - floor(a / b) * b;
  return a < b ? a : rest < 0.0 ? rest + b : rest;
}

// A larger quotient is worked off as in long division, with digits of base `radix`.
float fmod(float x, float y) {
  float a = abs(x), b = abs(y), radix = 4194304.0;
  if (b * radix < a && b > 0.0 && a < infinity_()) {
    float multiple = b;
    while (multiple * radix < a) multiple *= radix;
    for (; multiple > b; multiple /= radix) a = remainder_(a, multiple);
  }
  return times_sign_(remainder_(a, b), x);
}

double fmod_double(double x, double y) {
  double a = abs(x), b = abs(y), radix = 1125899906842624.0;
  if (b * radix < a && b > 0.0 && a < infinity_()) {
    double multiple = b;
    while (multiple * radix < a) multiple *= radix;
    for (; multiple > b; multiple /= radix) a = remainder_double_(a, multiple);
  }
  return times_sign_double_(remainder_double_(a, b), x);
}

// Scaling by a power of two keeps the squares in range.
float hypot(float x, float y) {
  float up = 1.2379401e27, down = 8.077936e-28;
  float larger = max(abs(x), abs(y)), smaller = abs(x) > abs(y) ? y : x;
  float scale = larger > 1.0e15 ? down : larger < 1.0e-15 ? up : 1.0;
  float unscale = larger > 1.0e15 ? up : larger < 1.0e-15 ? down : 1.0;
  float a = larger * scale, b = smaller * scale;
  float value = sqrt(a * a + (b * b)) * unscale;
  return abs(x) == infinity_() || abs(y) == infinity_() ? infinity_() : value;
}

double hypot_double(double x, double y) {
  double up = 4.149515568880993e180, down = 2.409919865102884e-181, one = 1;
  double larger = max(abs(x), abs(y)), smaller = abs(x) > abs(y) ? y : x;
  double scale = larger > 1.0e140 ? down : larger < 1.0e-140 ? up : one;
  double unscale = larger > 1.0e140 ? up : larger < 1.0e-140 ? down : one;
  double a = larger * scale, b = smaller * scale;
  double value = sqrt(a * a + (b * b)) * unscale;
  return abs(x) == infinity_() || abs(y) == infinity_() ? (double)infinity_() : value;
}

// The cube root of 2^extra * (1 + f) to about 16 bits, for an `extra` of 0, 1 or 2.
float cbrt_estimate_(float f, int extra) {
  float p = -0.03715736;
  p = p * f + 0.06564335;
  p = p * f - 0.11161396;
  p = p * f + 0.3332253;
  p = p * f + 1.0000052;
  return p * (extra == 0 ? 1.0 : extra == 1 ? 1.2599211 : 1.587401);
}

// The exponent is divided by 3, and Newton's method refines the root of what is left.
float cbrt(float x) {
  float2 parts = decompose_(abs(x));
  int third = rounded_((parts.x - 1.0) * 0.33333334 + rounder_());
  int extra = (int)parts.x - 3 * third;
  float cube = (1.0 + parts.y) * (float)(1 << extra);
  float root = cbrt_estimate_(parts.y, extra);
  root -= (root * root * root - cube) / (3.0 * root * root);
  return x != 0.0 && abs(x) < infinity_() ? times_sign_(scale_(root, third), x) : x;
}

double cbrt_double(double x) {
  double2 parts = decompose_double_(abs(x));
  int third = rounded_(((float)parts.x - 1.0) * 0.33333334 + rounder_());
  int extra = (int)parts.x - 3 * third;
  double cube = (1.0 + parts.y) * (double)(1 << extra);
  double root = cbrt_estimate_((float)parts.y, extra);
  root -= (root * root * root - cube) / (3.0 * root * root);
  root -= (root * root * root - cube) / (3.0 * root * root);
  return x != 0.0 && abs(x) < infinity_() ? times_sign_double_(scale_double_(root, third), x) : x;
}

// log, log2 and log10: the exponent, plus a series for the fraction, summed smallest part first.

// log(1 + f) - f
float log_tail_(float f) {
  float p = -0.07479352;
  p = p * f + 0.12827516;
  p = p * f - 0.1326361;
  p = p * f + 0.14195393;
  p = p * f - 0.16608179;
  p = p * f + 0.20001237;
  p = p * f - 0.250016;
  p = p * f + 0.33333337;
  p = p * f - 0.49999988;
  return f * f * p;
}

// `value` where x is positive and finite, and elsewhere what every logarithm gives.
float log_cases_(float x, float value) {
  float special = x == 0.0 ? -infinity_() : x < 0.0 ? not_a_number_() : x;
  return x > 0.0 && x < infinity_() ? value : special;
}

float log(float x) {
  float2 parts = decompose_(x);
  float e = parts.x, f = parts.y;
  float small = log_tail_(f) - e * 1.9046542e-9;
  return log_cases_(x, e * 0.6931472 + (f + small));
}

float log2(float x) {
  float2 parts = decompose_(x);
  float e = parts.x, f = parts.y;
  float factor = 1.442695, factor_low = 1.925963e-8;
  float small = log_tail_(f) * factor + (f * factor_low);
  return log_cases_(x, e + (f * factor + small));
}

float log10(float x) {
  float2 parts = decompose_(x);
  float e = parts.x, f = parts.y;
  float factor = 0.4342945, factor_low = -1.010305e-8;
  float small = log_tail_(f) * factor + (f * factor_low);
  small -= e * 1.4320989e-8;
  return log_cases_(x, e * 0.30103 + (f * factor + small));
}

// log(1 + f) to about 64 bits, as a sum of two. With s = f / (2 + f) it is 2 s + 2/3 s^3 + ...
double2 log_fraction_double_(double f) {
  double divisor = 2.0 + f;
  double divisor_low = (2.0 - divisor) + f;
  double s = f / divisor;
  double s_low = ((f - s * divisor) - s * divisor_low) / divisor;
  double z = s * s;
  double cube = z * s;
  double cube_low = (s * s - z) * s + (z * s - cube);
  double two_thirds = 0.6666666666666666, two_thirds_low = 3.700743415417188e-17;
  double second = cube * two_thirds;
  double second_low = cube_low * two_thirds + (cube * two_thirds - second);
  second_low += cube * two_thirds_low;
  double p = 0.11998844174713265;
  p = p * z + 0.11673527832353815;
  p = p * z + 0.13336387637309277;
  p = p * z + 0.15384554830366254;
  p = p * z + 0.18181818904281935;
  p = p * z + 0.22222222217215662;
  p = p * z + 0.28571428571446683;
  p = p * z + 0.39999999999999974;
  double rest = cube * z * p + (2.0 * s_low * (z * z + z + 1.0) + second_low);
  double head = 2.0 * s + second;
  double tail = ((2.0 * s - head) + second) + rest;
  double sum = head + tail;
  return double2(sum, (head - sum) + tail);
}

// log(x) as a sum of two, for a positive finite x.
double2 log_wide_double_(double x) {
  double2 parts = decompose_double_(x);
  double2 fraction = log_fraction_double_(parts.y);
  double e = parts.x, ln2 = 0.6931471805599453, ln2_low = 2.3190468138462996e-17;
  double whole = e * ln2;
  double head = whole + fraction.x;
  double tail = ((whole - head) + fraction.x) + (e * ln2_low + (e * ln2 - whole) + fraction.y);
  return double2(head, tail);
}

// log(x) * (factor + factor_low)
double log_times_double_(double x, double factor, double factor_low) {
  double2 wide = log_wide_double_(x);
  double value = wide.x * factor + (wide.y * factor + (wide.x * factor_low));
  double special = x == 0.0 ? (double)(-infinity_()) : x < 0.0 ? (double)not_a_number_() : x;
  return x > 0.0 && x < infinity_() ? value : special;
}

double log_double(double x) { return log_times_double_(x, 1, 0); }

double log2_double(double x) {
  return log_times_double_(x, 1.4426950408889634, 2.0355273740931033e-17);
}

double log10_double(double x) {
  return log_times_double_(x, 0.4342944819032518, 1.098319650216765e-17);
}

// exp and exp2: a whole power of two, times a polynomial in what is left.

// e^x * 2^shift, for a shift of 0 or -1.
float exp_shifted_(float x, int shift) {
  float bounded = min(90.0, max(-104.0, x)); // in this order a NaN passes through
  float sum = bounded * 1.442695 + rounder_();
  float n = sum - rounder_();
  float r = bounded - n * 0.6931472;
  r += n * 1.9046542e-9;
  float p = 0.0013745041;
  p = p * r + 0.008368951;
  p = p * r + 0.041669652;
  p = p * r + 0.16666518;
  p = p * r + 0.49999988;
  p = p * r + 1.0;
  return scale_(p * r + 1.0, rounded_(sum) + shift);
}

// e^(x + x_low) * 2^shift. It carries rounding errors along, so that pow's exact cases are exact.
double exp_shifted_double_(double x, double x_low, int shift) {
  double bounded = x > 711.0 ? (double)711 : x < -746.0 ? (double)(-746) : x;
  double sum = bounded * 1.4426950408889634 + rounder_double_();
  double n = sum - rounder_double_();
  double high = bounded - n * 0.6931471805599453;
  double low = (bounded == x ? x_low : (double)0) - n * 2.3190468138462996e-17;
  double r = high + low;
  double r_low = (high - r) + low;
  double p = 2.087111625123361e-9;
  p = p * r + 2.5112611817337388e-8;
  p = p * r + 2.755741759400535e-7;
  p = p * r + 2.755723299554416e-6;
  p = p * r + 2.4801587155312948e-5;
  p = p * r + 0.0001984126989854846;
  p = p * r + 0.0013888888888967997;
  p = p * r + 0.008333333333315986;
  p = p * r + 0.041666666666666526;
  p = p * r + 0.16666666666666685;
  p = p * r + 0.5;
  double head = 1.0 + r;
  double tail = r * r * p + (r_low * head + ((1.0 - head) + r));
  return scale_double_(head + tail, rounded_double_(sum) + shift);
}

float exp(float x) { return exp_shifted_(x, 0); }
double exp_double(double x) { return exp_shifted_double_(x, 0, 0); }

float exp2(float x) {
  float bounded = min(129.0, max(-151.0, x));
  float sum = bounded + rounder_();
  float r = bounded - (sum - rounder_());
  float p = 0.00015238006;
  p = p * r + 0.0013391137;
  p = p * r + 0.009618841;
  p = p * r + 0.055503592;
  p = p * r + 0.24022645;
  p = p * r + 0.6931472;
  return scale_(p * r + 1.0, rounded_(sum));
}

double exp2_double(double x) {
  double bounded = min((double)1025, max((double)(-1076), x));
  double sum = bounded + rounder_double_();
  double r = bounded - (sum - rounder_double_());
  double p = 2.6633732948221953e-11;
  p = p * r + 4.465887336843144e-10;
  p = p * r + 7.054239355455903e-9;
  p = p * r + 1.0177983417908088e-7;
  p = p * r + 1.3215488580834757e-6;
  p = p * r + 1.5252734041783143e-5;
  p = p * r + 0.000154035303912216;
  p = p * r + 0.0013333558146159863;
  p = p * r + 0.0096181291076296;
  p = p * r + 0.05550410866482295;
  p = p * r + 0.2402265069591007;
  p = p * r + 0.6931471805599453;
  return scale_double_(p * r + 1.0, rounded_double_(sum));
}

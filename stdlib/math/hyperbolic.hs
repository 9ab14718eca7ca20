// sinh, cosh and tanh: from exp, but for a series near 0, where its terms would cancel.
// e^a / 2 is computed as such, because e^a overflows first.

float sinh(float x) {
  float a = abs(x), z = a * a;
  float p = 2.8518175e-6;
  p = p * z + 0.00019828745;
  p = p * z + 0.008333397;
  p = p * z + 0.16666666;
  float half = exp_shifted_(a, -1);
  return times_sign_(a < 1.25 ? a * z * p + a : half - 0.25 / half, x);
}

double sinh_double(double x) {
  double a = abs(x), z = a * a;
  double p = 7.821664201558841e-13;
  p = p * z + 1.6054694269610207e-10;
  p = p * z + 2.5052164379212327e-8;
  p = p * z + 2.755731882898239e-6;
  p = p * z + 0.0001984126984275526;
  p = p * z + 0.008333333333330696;
  p = p * z + 0.16666666666666682;
  double half = exp_shifted_double_(a, 0, -1);
  return times_sign_double_(a < 1.25 ? a * z * p + a : half - 0.25 / half, x);
}

float cosh(float x) {
  float half = exp_shifted_(abs(x), -1);
  return half + 0.25 / half;
}

double cosh_double(double x) {
  double half = exp_shifted_double_(abs(x), 0, -1);
  return half + 0.25 / half;
}

float tanh(float x) {
  float a = abs(x), z = a * a;
  float p = 0.0017285104;
  p = p * z - 0.0076428256;
  p = p * z + 0.02144275;
  p = p * z - 0.05388997;
  p = p * z + 0.13332658;
  p = p * z - 0.33333313;
  float far = 1.0 - 2.0 / (exp_shifted_(2.0 * a, 0) + 1.0);
  return times_sign_(a < 0.75 ? a * z * p + a : far, x);
}

double tanh_double(double x) {
  double a = abs(x), z = a * a;
  double p = -1.481151416427574e-6;
  p = p * z + 9.475734444646882e-6;
  p = p * z - 3.358980734401589e-5;
  p = p * z + 9.341703226009288e-5;
  p = p * z - 0.0002376041687451404;
  p = p * z + 0.0005895528682190714;
  p = p * z - 0.0014557293363984941;
  p = p * z + 0.003592111751965614;
  p = p * z - 0.008863233814680542;
  p = p * z + 0.021869488419521466;
  p = p * z - 0.05396825396355666;
  p = p * z + 0.13333333333323766;
  p = p * z - 0.33333333333333265;
  double far = 1.0 - 2.0 / (exp_shifted_double_(2.0 * a, 0, 0) + 1.0);
  return times_sign_double_(a < 0.75 ? a * z * p + a : far, x);
}

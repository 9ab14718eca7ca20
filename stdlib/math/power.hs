// pow, with C's special cases. The exponent magnifies the logarithm's error, so the logarithm is
// taken with more bits than the result has.

// a^y for a positive finite a.
float pow_positive_(float a, float y) {
  float2 parts = decompose_(a);
  double f = parts.y;
  double p = 0.07539635293377538;
  p = p * f - 0.14134210139643918;
  p = p * f + 0.14496738268258716;
  p = p * f - 0.14351601723375548;
  p = p * f + 0.15878436197239848;
  p = p * f - 0.18026873052486128;
  p = p * f + 0.206172657816688;
  p = p * f - 0.24045442908654507;
  p = p * f + 0.28853740150843865;
  p = p * f - 0.36067365375872096;
  p = p * f + 0.4808983600897154;
  p = p * f - 0.7213475209708017;
  p = p * f + 1.4426950408710328;
  double t = min((double)130, max((double)(-152), (p * f + parts.x) * y));
  float sum = (float)t + rounder_();
  return scale_((float)exp2_fraction_(t - (sum - rounder_())), rounded_(sum));
}

// 2^r to about 33 bits, for |r| <= 1/2.
double exp2_fraction_(double r) {
  double p = 1.5165811795958255e-5;
  p = p * r + 0.00015466918102001025;
  p = p * r + 0.0013334079942130953;
  p = p * r + 0.009618037520310393;
  p = p * r + 0.05550410157850253;
  p = p * r + 0.2402265107197923;
  p = p * r + 0.6931471807889881;
  return p * r + 1.0;
}

float pow(float x, float y) {
  float a = abs(x);
  boolean is_ordinary = a > 0.0 && a < infinity_();
  float extreme = (a == 0.0) == (y < 0.0) ? infinity_() : 0.0;
  float magnitude = pow_positive_(a, y);
  magnitude = is_ordinary ? magnitude : a != a || y != y ? not_a_number_() : extreme;
  magnitude = a == 1.0 && y == y ? 1.0 : magnitude;

  boolean is_whole = floor(y) == y;
  boolean is_odd = is_whole && floor(0.5 * y) != 0.5 * y;
  float value = is_odd ? times_sign_(magnitude, x) : magnitude;
  value = x < 0.0 && is_ordinary && !is_whole ? not_a_number_() : value;
  return y == 2.0 ? x * x : y == 0.0 || x == 1.0 ? 1.0 : value;
}

double pow_double(double x, double y) {
  double a = abs(x), one = 1, not_a_number = not_a_number_();
  boolean is_ordinary = a > 0.0 && a < infinity_();
  double extreme = (a == 0.0) == (y < 0.0) ? infinity_() : 0.0;
  double2 wide = log_wide_double_(a);
  double t = wide.x * y;
  double magnitude = exp_shifted_double_(t, wide.y * y + (wide.x * y - t), 0);
  magnitude = is_ordinary ? magnitude : a != a || y != y ? not_a_number : extreme;
  magnitude = a == 1.0 && y == y ? one : magnitude;

  boolean is_whole = floor(y) == y;
  boolean is_odd = is_whole && floor(0.5 * y) != 0.5 * y;
  double value = is_odd ? times_sign_double_(magnitude, x) : magnitude;
  value = x < 0.0 && is_ordinary && !is_whole ? not_a_number : value;
  return y == 2.0 ? x * x : y == 0.0 || x == 1.0 ? one : value;
}

// asin, acos, atan and atan2.

// quarters * pi/2 + head + tail, where the tail is the smallest.
float add_quarters_(float quarters, float head, float tail) {
  return (quarters * 1.5707964 + head) + (tail - quarters * 4.371139e-8);
}

double add_quarters_double_(double quarters, double head, double tail) {
  return (quarters * 1.5707963267948966 + head) + (tail + quarters * 6.123233995736766e-17);
}

// The arcsine of a if a <= 1/2, and else its arccosine, which is 2 asin(sqrt((1 - a) / 2)).
// The result is a sum of two.
float2 arc_(float a) {
  float z = a > 0.5 ? 0.5 - 0.5 * a : a * a;
  float head = a > 0.5 ? 2.0 * sqrt(z) : a;
  float p = 0.042108715;
  p = p * z + 0.024211599;
  p = p * z + 0.04546455;
  p = p * z + 0.07495334;
  p = p * z + 0.16666752;
  return float2(head, head * z * p);
}

double2 arc_double_(double a) {
  double z = a > 0.5 ? 0.5 - 0.5 * a : a * a;
  double head = a > 0.5 ? 2.0 * sqrt(z) : a;
  double p = 0.032511041925434414;
  p = p * z - 0.02080981246775407;
  p = p * z + 0.02157292878367737;
  p = p * z + 0.0037619687896042024;
  p = p * z + 0.010765491205053643;
  p = p * z + 0.011401549996406437;
  p = p * z + 0.013980498610070365;
  p = p * z + 0.017351638714397925;
  p = p * z + 0.022372213519528936;
  p = p * z + 0.0303819427587141;
  p = p * z + 0.04464285717359249;
  p = p * z + 0.07499999999971792;
  p = p * z + 0.16666666666666757;
  return double2(head, head * z * p);
}

float asin(float x) {
  float2 arc = arc_(abs(x));
  return times_sign_(abs(x) > 0.5 ? add_quarters_(1, -arc.x, -arc.y) : arc.x + arc.y, x);
}

double asin_double(double x) {
  double2 arc = arc_double_(abs(x));
  double value = abs(x) > 0.5 ? add_quarters_double_(1, -arc.x, -arc.y) : arc.x + arc.y;
  return times_sign_double_(value, x);
}

float acos(float x) {
  float2 arc = arc_(abs(x));
  float sign = (abs(x) > 0.5) == (x > 0.0) ? 1.0 : -1.0;
  return add_quarters_(x > 0.5 ? 0.0 : x < -0.5 ? 2.0 : 1.0, sign * arc.x, sign * arc.y);
}

double acos_double(double x) {
  double2 arc = arc_double_(abs(x));
  double sign = (abs(x) > 0.5) == (x > 0.0) ? 1.0 : -1.0;
  return add_quarters_double_(x > 0.5 ? 0.0 : x < -0.5 ? 2.0 : 1.0, sign * arc.x, sign * arc.y);
}

// atan(t) - t, for |t| <= 1.
float atan_tail_(float t) {
  float z = t * t;
  float p = -0.0017389732;
  p = p * z + 0.01066674;
  p = p * z - 0.030709004;
  p = p * z + 0.057478942;
  p = p * z - 0.08374951;
  p = p * z + 0.1094222;
  p = p * z - 0.1426229;
  p = p * z + 0.1999836;
  p = p * z - 0.33333293;
  return t * z * p;
}

double atan_tail_double_(double t) {
  double z = t * t;
  double p = 1.2851805242397334e-5;
  p = p * z - 0.00014841831625624026;
  p = p * z + 0.000813964717957847;
  p = p * z - 0.0028355190990207095;
  p = p * z + 0.007099985521128468;
  p = p * z - 0.013763346705652345;
  p = p * z + 0.021838074673802617;
  p = p * z - 0.02978335206593911;
  p = p * z + 0.03656514353516968;
  p = p * z - 0.04215367849911121;
  p = p * z + 0.047208494315127504;
  p = p * z - 0.052530783065543436;
  p = p * z + 0.058804272191223445;
  p = p * z - 0.06666386806559987;
  p = p * z + 0.07692277677819165;
  p = p * z - 0.09090906812665642;
  p = p * z + 0.11111110995908832;
  p = p * z - 0.14285714282181675;
  p = p * z + 0.19999999999944268;
  p = p * z - 0.3333333333333302;
  return t * z * p;
}

float atan(float x) {
  float a = abs(x);
  float t = a > 1.0 ? -1.0 / a : a;
  return times_sign_(add_quarters_(a > 1.0 ? 1.0 : 0.0, t, atan_tail_(t)), x);
}

double atan_double(double x) {
  double a = abs(x);
  double t = a > 1.0 ? -1.0 / a : a;
  return times_sign_double_(add_quarters_double_(a > 1.0 ? 1.0 : 0.0, t, atan_tail_double_(t)), x);
}

float atan2(float y, float x) {
  float rise = abs(y), run = abs(x);
  boolean is_steep = rise > run;
  float ratio = (is_steep ? run : rise) / (is_steep ? rise : run);
  ratio = rise != run ? ratio : rise == 0.0 ? 0.0 : 1.0; // two zeros or infinities gave NaN
  float t = is_steep == is_negative_(x) ? ratio : -ratio;
  float quarters = is_steep ? 1.0 : is_negative_(x) ? 2.0 : 0.0;
  return times_sign_(add_quarters_(quarters, t, atan_tail_(t)), y);
}

double atan2_double(double y, double x) {
  double rise = abs(y), run = abs(x);
  boolean is_steep = rise > run;
  double ratio = (is_steep ? run : rise) / (is_steep ? rise : run);
  ratio = rise != run ? ratio : rise == 0.0 ? (double)0 : (double)1;
  double t = is_steep == is_negative_double_(x) ? ratio : -ratio;
  double quarters = is_steep ? 1.0 : is_negative_double_(x) ? 2.0 : 0.0;
  return times_sign_double_(add_quarters_double_(quarters, t, atan_tail_double_(t)), y);
}

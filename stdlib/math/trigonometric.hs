// sin, cos and tan, of an angle that quadrant.hs has brought near 0.

// The next three take z = r^2. (sin(r) - r) / r^3
float sin_series_(float z) {
  float p = -0.00019495051;
  p = p * z + 0.008332011;
  p = p * z - 0.16666652;
  return p;
}

// (cos(r) - 1) / r^2
float cos_series_(float z) {
  float p = 2.4411222e-5;
  p = p * z - 0.0013887126;
  p = p * z + 0.04166664;
  p = p * z - 0.5;
  return p;
}

// (tan(r) - r) / r^3
float tan_series_(float z) {
  float p = 0.0047253277;
  p = p * z - 0.000620841;
  p = p * z + 0.011398233;
  p = p * z + 0.021064298;
  p = p * z + 0.05410239;
  p = p * z + 0.13332283;
  p = p * z + 0.3333336;
  return p;
}

// sin(a + quarters * pi/2)
float sin_turned_(float a, int quarters) {
  float3 angle = quadrant_(a);
  float r = angle.x, r_low = angle.y, z = r * r;
  int n = rounded_(angle.z) + quarters;
  float sine = r + (r * z * sin_series_(z) + r_low);
  float cosine = 1.0 + (z * cos_series_(z) - (r * r_low));
  return times_sign_((n & 1) == 0 ? sine : cosine, from_bits((uint)n << 30));
}

float sin(float x) { return times_sign_(sin_turned_(abs(x), 0), x); }
float cos(float x) { return sin_turned_(abs(x), 1); }

float tan(float x) {
  float3 angle = quadrant_(abs(x));
  float r = angle.x, z = r * r;
  float tail = r * z * tan_series_(z) + (angle.y * z + angle.y);
  float tangent = r + tail;
  // An odd quadrant needs -1 / tangent. A Newton step makes up for the rounding of that sum.
  float inverse = -1.0 / tangent;
  inverse += inverse * (inverse * ((r - tangent) + tail) + (inverse * tangent + 1.0));
  return times_sign_((rounded_(angle.z) & 1) == 0 ? tangent : inverse, x);
}

double sin_series_double_(double z) {
  double p = -7.509369993457353e-13;
  p = p * z + 1.6056719688676706e-10;
  p = p * z - 2.505208940696564e-8;
  p = p * z + 2.7557319141026118e-6;
  p = p * z - 0.00019841269841075596;
  p = p * z + 0.008333333333333111;
  p = p * z - 0.16666666666666666;
  return p;
}

double cos_series_double_(double z) {
  double p = -1.1350845754566435e-11;
  p = p * z + 2.0875549528508273e-9;
  p = p * z - 2.755731304346771e-7;
  p = p * z + 2.480158728482939e-5;
  p = p * z - 0.0013888888888866438;
  p = p * z + 0.04166666666666655;
  p = p * z - 0.5;
  return p;
}

double tan_series_double_(double z) {
  double p = 1.13271928003612e-5;
  p = p * z - 3.129754412266257e-5;
  p = p * z + 6.314077034728864e-5;
  p = p * z - 4.340923958897396e-5;
  p = p * z + 8.160215612043461e-5;
  p = p * z + 7.54758680977383e-5;
  p = p * z + 0.00024698667665236027;
  p = p * z + 0.0005879345649561818;
  p = p * z + 0.0014562366354612156;
  p = p * z + 0.003592073285656765;
  p = p * z + 0.008863240636237068;
  p = p * z + 0.021869488226823174;
  p = p * z + 0.05396825397939926;
  p = p * z + 0.1333333333331296;
  p = p * z + 0.33333333333333465;
  return p;
}

double sin_turned_double_(double a, int quarters) {
  double3 angle = quadrant_double_(a);
  double r = angle.x, r_low = angle.y, z = r * r;
  int n = rounded_double_(angle.z) + quarters;
  double sine = r + (r * z * sin_series_double_(z) + r_low);
  double cosine = 1.0 + (z * cos_series_double_(z) - (r * r_low));
  double value = (n & 1) == 0 ? sine : cosine;
  return (n & 2) == 0 ? value : -value;
}

double sin_double(double x) { return times_sign_double_(sin_turned_double_(abs(x), 0), x); }
double cos_double(double x) { return sin_turned_double_(abs(x), 1); }

double tan_double(double x) {
  double3 angle = quadrant_double_(abs(x));
  double r = angle.x, z = r * r;
  double tail = r * z * tan_series_double_(z) + (angle.y * z + angle.y);
  double tangent = r + tail;
  double inverse = -1.0 / tangent;
  inverse += inverse * (inverse * ((r - tangent) + tail) + (inverse * tangent + 1.0));
  return times_sign_double_((rounded_double_(angle.z) & 1) == 0 ? tangent : inverse, x);
}

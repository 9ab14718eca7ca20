// Taking floats apart and putting them together.

float infinity_() { return from_bits((uint)0x7f800000); }
float not_a_number_() { return from_bits((uint)0x7fc00000); }

// These count -0 as negative.
boolean is_negative_(float x) { return (int)bits(x) < 0; }
boolean is_negative_double_(double x) { return (long)bits(x) < 0; }

// -value if x is negative, else value.
float times_sign_(float value, float x) {
  return from_bits(bits(value) ^ (bits(x) & ((uint)1 << 31)));
}

double times_sign_double_(double value, double x) {
  return from_bits(bits(value) ^ (bits(x) & ((ulong)1 << 63)));
}

// Adding this rounds a small number to a whole one, and leaves that in the sum's low bits.
float rounder_() { return 12582912.0; }
double rounder_double_() { return 6755399441055744.0; }

int rounded_(float sum) { return (int)bits(sum) - 0x4b400000; }
int rounded_double_(double sum) { return (int)bits(sum); }

// x * 2^n. Two steps reach past both ends of the exponent's range, and only the second rounds.
float scale_(float x, int n) {
  int half = n >> 1;
  return x * from_bits((uint)(half + 127) << 23) * from_bits((uint)(n - half + 127) << 23);
}

double scale_double_(double x, int n) {
  int half = n >> 1;
  return x * from_bits((ulong)(half + 1023) << 52) * from_bits((ulong)(n - half + 1023) << 52);
}

// For a positive finite x = 2^e * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2): (e, f).
float2 decompose_(float x) {
  boolean is_subnormal = x < 1.1754944e-38;
  int word = (int)bits(is_subnormal ? x * 8388608.0 : x);
  int e = (word - 0x3f3504f3) >> 23;
  return float2((float)(is_subnormal ? e - 23 : e), from_bits((uint)(word - (e << 23))) - 1.0);
}

double2 decompose_double_(double x) {
  boolean is_subnormal = x < 2.2250738585072014e-308;
  long word = (long)bits(is_subnormal ? x * 4503599627370496.0 : x);
  long e = (word - 0x3fe6a09e667f3bcd) >> 52;
  return double2((double)(int)(is_subnormal ? e - 52 : e),
                 from_bits((ulong)(word - (e << 52))) - 1.0);
}

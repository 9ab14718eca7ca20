// Reduces an angle a >= 0 to a = n * pi/2 + r, with |r| at most a little over pi/4. The result is
// (r, r_low, n + rounder), in which only the last two bits of n count.
//
// A huge angle is a whole number times a power of two. Only a window of the bits of 2/pi matters to
// its product with 2/pi: earlier bits add whole turns, and later ones next to nothing.

// The 64 bits that start `shift` bits into `high`.
ulong window_(ulong high, ulong low, int shift) {
  return (high << shift) | ((low >> 1) >> (63 - shift));
}

// Word 0 is the whole part of 2/pi, and its fraction follows. A float needs five words.
ulong two_over_pi_word_(int index) {
  ulong first = 0xa2f9836e4e441529, second = 0xfc2757d1f534ddc0;
  ulong third = 0xdb6295993c439041, fourth = 0xfe5163abdebbc561;
  return index == 0 ? (ulong)0 : index == 1 ? first : index == 2 ? second
       : index == 3 ? third : fourth;
}

ulong two_over_pi_word_double_(int index) {
  ulong[16] later = {
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab, 0xf0cfbc209af4361d};
  return index < 5 ? two_over_pi_word_(index) : later[(index - 5) & 15];
}

float3 quadrant_huge_(float a) {
  int word = (int)bits(a);
  ulong mantissa = (ulong)((word & 0x7fffff) | 0x800000);
  int start = (word >> 23) - 88;
  int index = start >> 6, shift = start & 63;
  ulong middle = two_over_pi_word_(index + 1);
  ulong high = window_(two_over_pi_word_(index), middle, shift);
  ulong low = window_(middle, two_over_pi_word_(index + 2), shift);

  // Quarter turns, with 62 bits after the point.
  ulong turns = mantissa * high + ((mantissa * (low >> 32)) >> 32);
  int n = (int)(((turns >> 61) + 1) >> 1);
  long fraction = (long)(turns << 2) >> 2;
  float f = (float)fraction;
  float f_low = (float)(fraction - (long)f);
  float unit = 3.4061217e-19, unit_low = -9.4783964e-27;
  float r = f * unit;
  return float3(r, f_low * unit + (f * unit_low + (f * unit - r)), (float)n + rounder_());
}

float3 quadrant_(float a) {
  float sum = a * 0.63661975 + rounder_();
  float n = sum - rounder_();
  float first = 1.5707964, second = -4.371139e-8, third = -1.7151245e-15;
  float high = a - n * first;
  float middle = n * second;
  float r = high - middle;
  float low = n * third + (n * second - middle);
  float3 result = float3(r, ((high - r) - middle) - low, sum);
  if (a > 262144.0 && a < infinity_()) result = quadrant_huge_(a);
  return result;
}

// The upper half of a 128-bit product.
ulong multiply_high_(ulong a, ulong b) {
  ulong mask = ((ulong)1 << 32) - 1;
  ulong middle = (a >> 32) * (b & mask) + (((a & mask) * (b & mask)) >> 32);
  ulong carry = ((a & mask) * (b >> 32) + (middle & mask)) >> 32;
  return (a >> 32) * (b >> 32) + (middle >> 32) + carry;
}

double3 quadrant_huge_double_(double a) {
  ulong word = bits(a), leading = (ulong)1 << 52;
  ulong mantissa = (word & (leading - 1)) | leading;
  int start = (int)(word >> 52) - 1013;
  int index = start >> 6, shift = start & 63;
  ulong second = two_over_pi_word_double_(index + 1), third = two_over_pi_word_double_(index + 2);
  ulong high = window_(two_over_pi_word_double_(index), second, shift);
  ulong middle = window_(second, third, shift);
  ulong low = window_(third, two_over_pi_word_double_(index + 3), shift);

  // Quarter turns, with 62 bits after the point and 64 more in `rest`.
  ulong rest = mantissa * middle + multiply_high_(mantissa, low);
  ulong turns = mantissa * high + multiply_high_(mantissa, middle);
  turns += rest < mantissa * middle ? (ulong)1 : (ulong)0;
  int n = (int)(((turns >> 61) + 1) >> 1);
  long fraction = (long)(turns << 2) >> 2;

  // Three pieces that each fit a double, added without losing what cancels.
  double top = (double)(fraction >> 20) * 1048576.0;
  double centre = (double)(((fraction & 0xfffff) << 32) | (long)(rest >> 32)) / 4294967296.0;
  double bottom = (double)(uint)rest * 5.421010862427522e-20;
  double head = top + centre;
  double tail = ((top - head) + centre) + bottom;
  double f = head + tail;
  double f_low = (head - f) + tail;
  double unit = 3.4061215800865545e-19, unit_low = 1.3277647201629795e-35;
  double r = f * unit;
  return double3(r, f_low * unit + (f * unit_low + (f * unit - r)), n + rounder_double_());
}

double3 quadrant_double_(double a) {
  double sum = a * 0.6366197723675814 + rounder_double_();
  double n = sum - rounder_double_();
  double first = 1.5707963267948966, second = 6.123233995736766e-17;
  double third = -1.4973849048591698e-33;
  double high = a - n * first;
  double middle = n * second;
  double r = high - middle;
  double low = n * third + (n * second - middle);
  double3 result = double3(r, ((high - r) - middle) - low, sum);
  if (a > 1073741824.0 && a < infinity_()) result = quadrant_huge_double_(a);
  return result;
}

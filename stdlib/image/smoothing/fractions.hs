// Weights as shorts, in 32768ths. They are fine enough for 8-bit pixels, and half the work of floats.

short fraction_of_(float share) { return saturate<short>(32768 * share); }

short fraction_product_(short a, short b) { return (short)((a * b + 16384) >> 15); }

// exp(-u) within 0.0003, given 1 - u / 32 for u up to 24. It is the 32nd power of a parabola.
short fraction_decay_(short rest) {
  short power = (short)((fraction_product_(rest, rest) >> 1) + 16384);
  for (int k = 0; k < 5; k++) power = fraction_product_(power, power);
  return power;
}

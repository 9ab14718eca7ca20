// Complex arithmetic. The checker turns each operator on a complex into a call of one of these, and
// `f(z)` into `f_complex_(z)`.

complex make_complex_(float real, float imag) {
  complex z;
  z.real = real;
  z.imag = imag;
  return z;
}

// Other structs are passed by reference. A complex argument goes through this to be a value.
complex copy_complex_(complex z) { return z; }

complex negate_complex_(complex z) { return complex(-z.real, -z.imag); }
complex add_complex_(complex a, complex b) { return complex(a.real + b.real, a.imag + b.imag); }

complex subtract_complex_(complex a, complex b) {
  return complex(a.real - b.real, a.imag - b.imag);
}

complex multiply_complex_(complex a, complex b) {
  return complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real);
}

complex complex_times_real_(complex z, float x) { return complex(z.real * x, z.imag * x); }
complex real_times_complex_(float x, complex z) { return complex(x * z.real, x * z.imag); }
complex complex_over_real_(complex z, float x) { return complex(z.real / x, z.imag / x); }

// The divisor is brought near 1 by a power of two, which is exact, so that its square is in range.
complex divide_complex_(complex a, complex b) {
  int exponent = clamp((int)(bits(max(abs(b.real), abs(b.imag))) >> 23), 1, 253);
  float scale = from_bits((254 - exponent) << 23);
  float c = b.real * scale, d = b.imag * scale;
  float norm = c * c + d * d;
  return complex(a.real * c + a.imag * d, a.imag * c - a.real * d) / norm * scale;
}

// z + x * w, in each order that it can be written and so evaluated.
complex fused_zxw_(complex z, float x, complex w) {
  return complex(z.real + x * w.real, z.imag + x * w.imag);
}
complex fused_zwx_(complex z, complex w, float x) { return fused_zxw_(z, x, w); }
complex fused_xwz_(float x, complex w, complex z) { return fused_zxw_(z, x, w); }
complex fused_wxz_(complex w, float x, complex z) { return fused_zxw_(z, x, w); }

boolean equal_complex_(complex a, complex b) { return a.real == b.real && a.imag == b.imag; }
boolean unequal_complex_(complex a, complex b) { return a.real != b.real || a.imag != b.imag; }

float abs_complex_(complex z) { return hypot(z.real, z.imag); }
float arg(complex z) { return atan2(z.imag, z.real); }

complex exp_complex_(complex z) {
  float size = exp(z.real);
  return complex(size * cos(z.imag), z.imag == 0 ? z.imag : size * sin(z.imag));
}

complex log_complex_(complex z) { return complex(log(abs(z)), arg(z)); }

complex sin_complex_(complex z) {
  return complex(sin(z.real) * cosh(z.imag), cos(z.real) * sinh(z.imag));
}

complex cos_complex_(complex z) {
  return complex(cos(z.real) * cosh(z.imag), -sin(z.real) * sinh(z.imag));
}

// The larger part comes from a sum that cannot cancel, and the smaller from the larger.
complex csqrt(complex z) {
  float larger = sqrt(0.5 * abs(z.real) + 0.5 * abs(z));
  float smaller = larger == 0 ? 0 : abs(z.imag) / (2 * larger);
  return complex(z.real < 0 ? smaller : larger, times_sign_(z.real < 0 ? larger : smaller, z.imag));
}

complex sqrt_complex_(complex z) { return csqrt(z); }

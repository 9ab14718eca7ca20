// Blurs with a Gaussian of standard deviation `sigma` pixels, at the same cost for any `sigma`
// above 0 and up to 1000. It is Deriche's recursive filter of the fourth order, whose result is
// within 0.05% of white of a true Gaussian's. An infinite sample spoils the whole of its lane.
// Example: RecursiveGaussian(8)
T[][] -> T[][] pipeline RecursiveGaussian<T>(float sigma = 1.0) {
  assert(sigma > 0 && sigma <= 1000, "sigma must be above 0 and at most 1000");
  // Between the two passes, bytes need only 8 bits more.
  if (white<T> != 255) add RecursivePasses_<T, floats<T>>(sigma, 1);
  else if (lanes<T> == 1) add RecursivePasses_<T, ushort>(sigma, 256);
  else if (lanes<T> == 2) add RecursivePasses_<T, ushort2>(sigma, 256);
  else if (lanes<T> == 3) add RecursivePasses_<T, ushort3>(sigma, 256);
  else add RecursivePasses_<T, ushort4>(sigma, 256);
}

T[][] -> T[][] pipeline RecursivePasses_<T, M>(float sigma, float scale) {
  add RecursivePass_<T, M>(sigma, scale, true);
  add RecursivePass_<M, T>(sigma, 1 / scale, false);
}

// Blurs each column, or each row, and multiplies by `scale`.
T[][] -> U[][] filter RecursivePass_<T, U>(float sigma, float scale, boolean is_down) {
  // The samples drive two damped oscillators, first forwards and then backwards. The result is a
  // mix of their states: the position and the speed of the first, then those of the second.
  float[2] damping, stiffness;
  float[4] forward_mix, backward_mix;

  init {
    // The kernel at distance n is the real part of the sum of gain * pole^n.
    complex[2] gain = {1.68 - 3.735i, -0.6803 + 0.2598i};
    complex[2] pole = {-1.783 + 0.6318i, -1.723 + 1.997i};
    complex total;
    for (int k = 0; k < 2; k++) {
      pole[k] = exp(pole[k] / max(sigma, 0.01));
      total += gain[k] * (1 + pole[k]) / (1 - pole[k]);
    }
    for (int k = 0; k < 2; k++) {
      complex g = gain[k] * (scale / total.real);
      complex p = pole[k], conjugate = complex(p.real, -p.imag);
      damping[k] = (p * conjugate).real;
      stiffness[k] = ((1 - p) * (1 - conjugate)).real;
      forward_mix[2 * k] = (g / (1 - p)).real;
      forward_mix[2 * k + 1] = (g * conjugate).real;
      backward_mix[2 * k] = (g * p / (1 - p)).real;
      backward_mix[2 * k + 1] = g.real * damping[k];
    }
  }

  // Whole numbers are raised a little, or on black the state would decay into slow subnormals.
  floats<T> sample(T[][] src, int line, int i) {
    floats<T> level = is_down ? src[i][line] : src[line][i];
    return white<T> == 1 ? level : level + 1e-15;
  }

  void settle(floats<T>[4] state, floats<T> level) {
    for (int k = 0; k < 4; k++) state[k] = k % 2 == 0 ? level : (floats<T>)0;
  }

  void drive(floats<T>[4] state, floats<T> level) {
    for (int k = 0; k < 2; k++) {
      state[2 * k + 1] = (damping[k] * state[2 * k + 1] + level) - state[2 * k];
      state[2 * k] += stiffness[k] * state[2 * k + 1];
    }
  }

  floats<T> plus_mix(floats<T> sum, floats<T>[4] state, float[4] mix) {
    for (int k = 0; k < 4; k++) sum += mix[k] * state[k];
    return sum;
  }

  work pop 1 push 1 {
    auto src = pop();
    int count = is_down ? src.width : src.height, length = is_down ? src.height : src.width;
    floats<T>[length][count] causal;
    U[src.height][src.width] dst;
    forall (line : count) {
      floats<T>[4] state;
      settle(state, sample(src, line, 0));
      for (int i = 0; i < length; i++) {
        drive(state, sample(src, line, i));
        causal[i][line] = plus_mix(0, state, forward_mix);
      }
      settle(state, sample(src, line, length - 1));
      for (int i = length - 1; i >= 0; i--) {
        U blurred = saturate<U>(plus_mix(causal[i][line], state, backward_mix));
        if (is_down) dst[i][line] = blurred;
        else dst[line][i] = blurred;
        drive(state, sample(src, line, i));
      }
    }
    push(dst);
  }
}

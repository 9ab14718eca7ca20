// Serial state between parallel filters, on 16-bit samples: an IIR, an echo and a limiter.
// input: short signal
// output: raw

short -> float filter ToFloat {
  work pop 1 push 1 { push(pop() / 32768.0); }
}

float -> float stateful filter Biquad(float b0, float b1, float b2, float a1, float a2) {
  float first, second;

  work pop 1 push 1 {
    float in = pop();
    float out = b0 * in + first;
    first = b1 * in - a1 * out + second;
    second = b2 * in - a2 * out;
    push(out);
  }
}

float -> float stateful filter Echo(int delay) {
  float[delay] line;
  int place;

  work pop 1 push 1 {
    line[place] = pop() + 0.5 * line[place] + (random() - 0.5) / 1000;
    push(line[place]);
    place = (place + 1) % delay;
  }
}

float -> short2 filter LimitAndPan {
  work peek 8 pop 1 push 1 {
    float loudest = 0;
    for (int k = 0; k < 8; k++) loudest = max(loudest, abs(peek(k)));
    float sample = pop();
    if (loudest > 0.5) sample *= 0.6 / loudest;
    float pan = iter() % 100 / 100.0;
    push(saturate<short2>(65536 * sample * float2(pan, 1 - pan)));
  }
}

short -> short2 pipeline Audio(int delay = 37) {
  add ToFloat;
  add Biquad(0.2, 0.4, 0.2, -0.37, 0.2);
  add Echo(delay);
  add LimitAndPan;
}
